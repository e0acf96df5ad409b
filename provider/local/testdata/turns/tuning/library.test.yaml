version: 1
cases:
  - name: library 1
    tags: [plain]
    turns:
      - say: please extend them all
        state: renew
  - name: library 2
    tags: [bare]
    turns:
      - say: ok
        state: renew
  - name: library 3
    tags: [negated]
    turns:
      - say: I can't find the atlas anywhere, it's gone
        state: lost
  - name: library 4
    tags: [negated]
    turns:
      - say: Sure, why not
        state: renew
  - name: library 5
    tags: [plain]
    turns:
      - say: i left one on the train and its gone for good
        state: lost
  - name: library 6
    tags: [refusal]
    turns:
      - say: No need to renew them
        moved: false
  - name: library 7
    tags: [implicit]
    turns:
      - say: I'm bringing them all back this afternoon instead
        moved: false
  - name: library 8
    tags: [negated]
    turns:
      - say: I haven't lost any of them
        moved: false
  - name: library 9
    tags: [hedged]
    turns:
      - say: possibly, I'd have to see how far I get
        moved: false
  - name: library 10
    tags: [deferred]
    turns:
      - say: dont renew yet, I'll tell you on monday
        moved: false
