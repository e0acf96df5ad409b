version: 1
cases:
  - name: insurance 1
    tags: [bare]
    turns:
      - say: correct
        state: no_injuries
  - name: insurance 2
    tags: [negated]
    turns:
      - say: no one got hurt
        state: no_injuries
  - name: insurance 3
    tags: [implicit]
    turns:
      - say: We all walked away fine
        state: no_injuries
  - name: insurance 4
    tags: [plain]
    turns:
      - say: My passenger broke her wrist
        state: injuries
  - name: insurance 5
    tags: [mixed]
    turns:
      - say: I'm okay but the other driver left in an ambulance
        state: injuries
  - name: insurance 6
    tags: [negated]
    turns:
      - say: That's not right, I hurt my neck
        state: injuries
  - name: insurance 7
    tags: [hedged]
    turns:
      - say: I don't know whether anyone was injured
        moved: false
  - name: insurance 8
    tags: [deferred]
    turns:
      - say: I need to ring the other driver before I answer that
        moved: false
  - name: insurance 9
    tags: [refusal]
    turns:
      - say: I won't discuss injuries without my lawyer
        moved: false
  - name: insurance 10
    tags: [hedged]
    turns:
      - say: hard to say
        moved: false
