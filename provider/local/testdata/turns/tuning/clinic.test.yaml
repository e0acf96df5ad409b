version: 1
cases:
  - name: clinic 1
    tags: [plain]
    turns:
      - say: I was running 39 degrees last night
        state: fever
  - name: clinic 2
    tags: [bare]
    turns:
      - say: yeah
        state: fever
  - name: clinic 3
    tags: [bare]
    turns:
      - say: "No"
        state: no_fever
  - name: clinic 4
    tags: [negated]
    turns:
      - say: havent had a fever at all
        state: no_fever
  - name: clinic 5
    tags: [implicit]
    turns:
      - say: My temperature has been normal all week
        state: no_fever
  - name: clinic 6
    tags: [mixed]
    turns:
      - say: Not today, but I had a fever yesterday
        state: fever
  - name: clinic 7
    tags: [hedged]
    turns:
      - say: I honestly don't know if it was a fever
        moved: false
  - name: clinic 8
    tags: [deferred]
    turns:
      - say: let me go find the thermometer first
        moved: false
  - name: clinic 9
    tags: [refusal]
    turns:
      - say: I'd rather not answer that
        moved: false
  - name: clinic 10
    tags: [hedged]
    turns:
      - say: cant remember
        moved: false
