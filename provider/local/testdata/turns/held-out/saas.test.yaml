version: 1
cases:
  - name: saas 1
    tags: [plain]
    turns:
      - say: Sign me up for the trial
        state: trial
  - name: saas 2
    tags: [bare]
    turns:
      - say: go on then
        state: trial
  - name: saas 3
    tags: [negated]
    turns:
      - say: I can't see anywhere how much it costs per seat
        state: pricing
  - name: saas 4
    tags: [mixed]
    turns:
      - say: No trial, I just want a call with your sales team
        state: sales
  - name: saas 5
    tags: [plain]
    turns:
      - say: whats the monthly price
        state: pricing
  - name: saas 6
    tags: [refusal]
    turns:
      - say: I don't want any salespeople calling me
        moved: false
  - name: saas 7
    tags: [deferred]
    turns:
      - say: We'll start a trial next quarter, not now
        moved: false
  - name: saas 8
    tags: [hedged]
    turns:
      - say: a trial could perhaps be useful, who knows
        moved: false
  - name: saas 9
    tags: [implicit]
    turns:
      - say: I'll pass on the trial
        moved: false
  - name: saas 10
    tags: [bare]
    turns:
      - say: No thanks
        moved: false
