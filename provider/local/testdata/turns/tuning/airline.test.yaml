version: 1
cases:
  - name: airline 1
    tags: [plain]
    turns:
      - say: "Great, switch me to the 18:40"
        state: rebook
  - name: airline 2
    tags: [bare]
    turns:
      - say: yep
        state: rebook
  - name: airline 3
    tags: [negated]
    turns:
      - say: that flight doesnt work for me
        state: other_flights
  - name: airline 4
    tags: [bare]
    turns:
      - say: nope
        state: other_flights
  - name: airline 5
    tags: [implicit]
    turns:
      - say: "18:40 is far too late"
        state: other_flights
  - name: airline 6
    tags: [mixed]
    turns:
      - say: Not ideal, but go ahead and book it
        state: rebook
  - name: airline 7
    tags: [hedged]
    turns:
      - say: might work, might not, hard to say
        moved: false
  - name: airline 8
    tags: [deferred]
    turns:
      - say: Hang on while I ask my wife about that flight
        moved: false
  - name: airline 9
    tags: [hedged]
    turns:
      - say: I can't make up my mind
        moved: false
  - name: airline 10
    tags: [deferred]
    turns:
      - say: give me a minute to check my calendar
        moved: false
