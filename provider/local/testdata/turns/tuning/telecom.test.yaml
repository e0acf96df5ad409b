version: 1
cases:
  - name: telecom 1
    tags: [plain]
    turns:
      - say: Of course I want the same number
        state: keep_number
  - name: telecom 2
    tags: [negated]
    turns:
      - say: I don't want to lose my number
        state: keep_number
  - name: telecom 3
    tags: [negated]
    turns:
      - say: no, i dont want to keep it
        state: new_number
  - name: telecom 4
    tags: [implicit]
    turns:
      - say: Get rid of it, I'm sick of the spam calls
        state: new_number
  - name: telecom 5
    tags: [mixed]
    turns:
      - say: A new one is tempting but I'll stick with mine
        state: keep_number
  - name: telecom 6
    tags: [hedged]
    turns:
      - say: I'm in two minds about keeping it
        moved: false
  - name: telecom 7
    tags: [deferred]
    turns:
      - say: can we come back to the number later
        moved: false
  - name: telecom 8
    tags: [hedged]
    turns:
      - say: dunno
        moved: false
  - name: telecom 9
    tags: [deferred]
    turns:
      - say: I have to ask my boss whether to keep it
        moved: false
  - name: telecom 10
    tags: [refusal]
    turns:
      - say: I'm not answering that until you tell me who you are
        moved: false
