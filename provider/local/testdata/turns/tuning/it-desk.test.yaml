version: 1
cases:
  - name: it-desk 1
    tags: [plain]
    turns:
      - say: its printing again, cheers
        state: resolved
  - name: it-desk 2
    tags: [bare]
    turns:
      - say: "Yes"
        state: resolved
  - name: it-desk 3
    tags: [negated]
    turns:
      - say: No more errors, the pages came right out
        state: resolved
  - name: it-desk 4
    tags: [mixed]
    turns:
      - say: Thanks for trying, but please send a technician up
        state: ticket
  - name: it-desk 5
    tags: [plain]
    turns:
      - say: can someone from IT come and look at it
        state: ticket
  - name: it-desk 6
    tags: [negated]
    turns:
      - say: the printer isnt working
        moved: false
  - name: it-desk 7
    tags: [implicit]
    turns:
      - say: Same error as before
        moved: false
  - name: it-desk 8
    tags: [bare]
    turns:
      - say: nope
        moved: false
  - name: it-desk 9
    tags: [deferred]
    turns:
      - say: I'll test whether it works after lunch
        moved: false
  - name: it-desk 10
    tags: [mixed]
    turns:
      - say: It worked for a second and then jammed again
        moved: false
