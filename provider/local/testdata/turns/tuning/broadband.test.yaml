version: 1
cases:
  - name: broadband 1
    tags: [plain]
    turns:
      - say: ok I rebooted it
        state: restarted
  - name: broadband 2
    tags: [bare]
    turns:
      - say: done
        state: restarted
  - name: broadband 3
    tags: [plain]
    turns:
      - say: unplugged it and plugged it back in just now
        state: restarted
  - name: broadband 4
    tags: [mixed]
    turns:
      - say: Couldn't find the plug at first but it's restarted now
        state: restarted
  - name: broadband 5
    tags: [bare]
    turns:
      - say: did it
        state: restarted
  - name: broadband 6
    tags: [negated]
    turns:
      - say: i havent restarted it
        moved: false
  - name: broadband 7
    tags: [deferred]
    turns:
      - say: I'll restart it after my meeting
        moved: false
  - name: broadband 8
    tags: [refusal]
    turns:
      - say: I'm not going to restart the router again
        moved: false
  - name: broadband 9
    tags: [implicit]
    turns:
      - say: still looking for the power cable
        moved: false
  - name: broadband 10
    tags: [bare]
    turns:
      - say: not yet
        moved: false
