version: 1
cases:
  - name: gym 1
    tags: [plain]
    turns:
      - say: Positive, close my membership
        state: cancel
  - name: gym 2
    tags: [bare]
    turns:
      - say: yup
        state: cancel
  - name: gym 3
    tags: [refusal]
    turns:
      - say: wait no dont cancel it
        state: keep
  - name: gym 4
    tags: [bare]
    turns:
      - say: nah
        state: keep
  - name: gym 5
    tags: [mixed]
    turns:
      - say: I love the classes but I have to cancel
        state: cancel
  - name: gym 6
    tags: [negated]
    turns:
      - say: I don't want to be a member any more
        state: cancel
  - name: gym 7
    tags: [hedged]
    turns:
      - say: I'm not really sure
        moved: false
  - name: gym 8
    tags: [deferred]
    turns:
      - say: Ask me again on Friday
        moved: false
  - name: gym 9
    tags: [hedged]
    turns:
      - say: torn between cancelling and staying tbh
        moved: false
  - name: gym 10
    tags: [deferred]
    turns:
      - say: let me think it over
        moved: false
