version: 1
cases:
  - name: waste 1
    tags: [negated]
    turns:
      - say: nobody emptied our bin on thursday
        state: missed
  - name: waste 2
    tags: [plain]
    turns:
      - say: I need an old sofa taken away
        state: bulky
  - name: waste 3
    tags: [negated]
    turns:
      - say: We just moved in and don't have a recycling bin
        state: new_bin
  - name: waste 4
    tags: [plain]
    turns:
      - say: somone has dumped tyres in the lane
        state: dumping
  - name: waste 5
    tags: [mixed]
    turns:
      - say: The bin was emptied fine but it's split and needs replacing
        state: new_bin
  - name: waste 6
    tags: [refusal]
    turns:
      - say: I don't need a replacement bin
        moved: false
  - name: waste 7
    tags: [implicit]
    turns:
      - say: Our bin was emptied right on time, thank you
        moved: false
  - name: waste 8
    tags: [hedged]
    turns:
      - say: might have a mattress to collect one day, or I may keep it
        moved: false
  - name: waste 9
    tags: [deferred]
    turns:
      - say: Give me a moment, I'll tell you in a bit
        moved: false
  - name: waste 10
    tags: [negated]
    turns:
      - say: nothing to report
        moved: false
