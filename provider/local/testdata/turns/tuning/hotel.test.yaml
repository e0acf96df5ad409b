version: 1
cases:
  - name: hotel 1
    tags: [plain]
    turns:
      - say: can u get us a car to the airport
        state: taxi
  - name: hotel 2
    tags: [negated]
    turns:
      - say: The air conditioning won't turn on
        state: maintenance
  - name: hotel 3
    tags: [negated]
    turns:
      - say: there are no towels in 412
        state: housekeeping
  - name: hotel 4
    tags: [mixed]
    turns:
      - say: No taxi needed, just two more pillows
        state: housekeeping
  - name: hotel 5
    tags: [plain]
    turns:
      - say: I'd like to settle up and hand in my key
        state: checkout
  - name: hotel 6
    tags: [negated]
    turns:
      - say: We're not checking out today
        moved: false
  - name: hotel 7
    tags: [refusal]
    turns:
      - say: I don't need a taxi after all
        moved: false
  - name: hotel 8
    tags: [implicit]
    turns:
      - say: the shower works perfectly now
        moved: false
  - name: hotel 9
    tags: [hedged]
    turns:
      - say: might want a cab at some point, too early to say
        moved: false
  - name: hotel 10
    tags: [refusal]
    turns:
      - say: No housekeeping today, thanks
        moved: false
