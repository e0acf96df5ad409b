version: 1
cases:
  - name: course 1
    tags: [plain]
    turns:
      - say: just got to the end, quiz me
        state: quiz
  - name: course 2
    tags: [bare]
    turns:
      - say: finished
        state: quiz
  - name: course 3
    tags: [negated]
    turns:
      - say: I don't understand the part about osmosis
        state: explain
  - name: course 4
    tags: [mixed]
    turns:
      - say: It wasn't easy but I've read the whole thing
        state: quiz
  - name: course 5
    tags: [plain]
    turns:
      - say: can you explain the diagram on page 4
        state: explain
  - name: course 6
    tags: [negated]
    turns:
      - say: I haven't finished the reading
        moved: false
  - name: course 7
    tags: [implicit]
    turns:
      - say: only halfway through
        moved: false
  - name: course 8
    tags: [deferred]
    turns:
      - say: ill do the quiz tonight
        moved: false
  - name: course 9
    tags: [refusal]
    turns:
      - say: Don't start the quiz
        moved: false
  - name: course 10
    tags: [deferred]
    turns:
      - say: almost done, two more pages
        moved: false
