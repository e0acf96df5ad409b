version: 1
cases:
  - name: restaurant 1
    tags: [plain]
    turns:
      - say: looks good, order it
        state: placed
  - name: restaurant 2
    tags: [bare]
    turns:
      - say: yes pls
        state: placed
  - name: restaurant 3
    tags: [negated]
    turns:
      - say: not lemonade, I asked for cola
        state: change
  - name: restaurant 4
    tags: [negated]
    turns:
      - say: No changes, go ahead
        state: placed
  - name: restaurant 5
    tags: [mixed]
    turns:
      - say: The pizza's right but add some fries too
        state: change
  - name: restaurant 6
    tags: [refusal]
    turns:
      - say: Do not place that order
        moved: false
  - name: restaurant 7
    tags: [deferred]
    turns:
      - say: wait, my flatmate isnt home yet
        moved: false
  - name: restaurant 8
    tags: [hedged]
    turns:
      - say: not sure i even want to order tonight
        moved: false
  - name: restaurant 9
    tags: [implicit]
    turns:
      - say: Forget it, we're going out to eat
        moved: false
  - name: restaurant 10
    tags: [mixed]
    turns:
      - say: That's all correct, but don't send it until I say
        moved: false
