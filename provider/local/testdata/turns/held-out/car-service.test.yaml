version: 1
cases:
  - name: car-service 1
    tags: [plain]
    turns:
      - say: Please do the brakes
        state: approved
  - name: car-service 2
    tags: [bare]
    turns:
      - say: sure
        state: approved
  - name: car-service 3
    tags: [mixed]
    turns:
      - say: More than I hoped to pay, but do it
        state: approved
  - name: car-service 4
    tags: [negated]
    turns:
      - say: no problem, go for it
        state: approved
  - name: car-service 5
    tags: [plain]
    turns:
      - say: what time can i come get the car
        state: collect
  - name: car-service 6
    tags: [refusal]
    turns:
      - say: I do not approve that repair
        moved: false
  - name: car-service 7
    tags: [deferred]
    turns:
      - say: I'll get back to you on the brakes tomorrow
        moved: false
  - name: car-service 8
    tags: [hedged]
    turns:
      - say: hmm I might get them replaced, depends on payday
        moved: false
  - name: car-service 9
    tags: [implicit]
    turns:
      - say: Leave the old pads on
        moved: false
  - name: car-service 10
    tags: [mixed]
    turns:
      - say: The price is fair, but don't do the work
        moved: false
