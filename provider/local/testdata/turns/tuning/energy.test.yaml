version: 1
cases:
  - name: energy 1
    tags: [plain]
    turns:
      - say: Set up a direct debit please
        state: debit
  - name: energy 2
    tags: [plain]
    turns:
      - say: ill use my visa
        state: card
  - name: energy 3
    tags: [mixed]
    turns:
      - say: Not direct debit, card
        state: card
  - name: energy 4
    tags: [mixed]
    turns:
      - say: I used to pay by card but I want direct debit from now on
        state: debit
  - name: energy 5
    tags: [bare]
    turns:
      - say: card
        state: card
  - name: energy 6
    tags: [refusal]
    turns:
      - say: I don't want to pay by card or by direct debit
        moved: false
  - name: energy 7
    tags: [bare]
    turns:
      - say: neither
        moved: false
  - name: energy 8
    tags: [hedged]
    turns:
      - say: maybe card, maybe direct debit, i dunno
        moved: false
  - name: energy 9
    tags: [deferred]
    turns:
      - say: I'll choose once I have spoken to my bank
        moved: false
  - name: energy 10
    tags: [bare]
    turns:
      - say: "yes"
        moved: false
