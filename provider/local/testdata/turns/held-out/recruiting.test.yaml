version: 1
cases:
  - name: recruiting 1
    tags: [plain]
    turns:
      - say: Delighted to accept!
        state: accepted
  - name: recruiting 2
    tags: [bare]
    turns:
      - say: I do
        state: accepted
  - name: recruiting 3
    tags: [refusal]
    turns:
      - say: I won't be accepting the offer
        state: declined
  - name: recruiting 4
    tags: [implicit]
    turns:
      - say: I have taken a job elsewhere
        state: declined
  - name: recruiting 5
    tags: [negated]
    turns:
      - say: The pay isn't enough, could you go to 60k?
        state: salary
  - name: recruiting 6
    tags: [mixed]
    turns:
      - say: It's a generous offer, but my answer is no
        state: declined
  - name: recruiting 7
    tags: [deferred]
    turns:
      - say: I need until Monday before I accept or decline
        moved: false
  - name: recruiting 8
    tags: [hedged]
    turns:
      - say: leaning towards accepting but dont hold me to it
        moved: false
  - name: recruiting 9
    tags: [negated]
    turns:
      - say: I haven't decided
        moved: false
  - name: recruiting 10
    tags: [negated]
    turns:
      - say: I'm not turning it down, I'm just still reading it
        moved: false
