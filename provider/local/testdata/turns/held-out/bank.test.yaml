version: 1
cases:
  - name: bank 1
    tags: [plain]
    turns:
      - say: Block it right away please
        state: freeze
  - name: bank 2
    tags: [bare]
    turns:
      - say: "yes"
        state: freeze
  - name: bank 3
    tags: [negated]
    turns:
      - say: I never made that 90 dollar payment to the petrol station
        state: dispute
  - name: bank 4
    tags: [mixed]
    turns:
      - say: It's a pain, but yes, freeze it
        state: freeze
  - name: bank 5
    tags: [negated]
    turns:
      - say: theres a charge from tuesday that isn't mine
        state: dispute
  - name: bank 6
    tags: [refusal]
    turns:
      - say: Please don't freeze my card
        moved: false
  - name: bank 7
    tags: [bare]
    turns:
      - say: "no"
        moved: false
  - name: bank 8
    tags: [implicit]
    turns:
      - say: leave the card active
        moved: false
  - name: bank 9
    tags: [deferred]
    turns:
      - say: let me search the car first before you freeze anything
        moved: false
  - name: bank 10
    tags: [hedged]
    turns:
      - say: Not sure freezing it is necessary
        moved: false
