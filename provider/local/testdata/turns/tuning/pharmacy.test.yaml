version: 1
cases:
  - name: pharmacy 1
    tags: [plain]
    turns:
      - say: I'll swing by after work
        state: pickup
  - name: pharmacy 2
    tags: [bare]
    turns:
      - say: deliver
        state: delivery
  - name: pharmacy 3
    tags: [mixed]
    turns:
      - say: I can't collect it, so please post it
        state: delivery
  - name: pharmacy 4
    tags: [mixed]
    turns:
      - say: dont deliver, im coming to get it
        state: pickup
  - name: pharmacy 5
    tags: [implicit]
    turns:
      - say: I'm housebound, somebody will have to bring it
        state: delivery
  - name: pharmacy 6
    tags: [hedged]
    turns:
      - say: Not sure if I'll collect or need it delivered
        moved: false
  - name: pharmacy 7
    tags: [deferred]
    turns:
      - say: Let me check with my carer and get back to you
        moved: false
  - name: pharmacy 8
    tags: [refusal]
    turns:
      - say: Don't send it and I won't be collecting it either
        moved: false
  - name: pharmacy 9
    tags: [bare]
    turns:
      - say: hmm
        moved: false
  - name: pharmacy 10
    tags: [deferred]
    turns:
      - say: can i decide about delivery tomorow
        moved: false
