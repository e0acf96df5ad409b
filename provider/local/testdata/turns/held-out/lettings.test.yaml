version: 1
cases:
  - name: lettings 1
    tags: [plain]
    turns:
      - say: I'd love to look round on Saturday
        state: viewing
  - name: lettings 2
    tags: [bare]
    turns:
      - say: absolutely
        state: viewing
  - name: lettings 3
    tags: [negated]
    turns:
      - say: Can't wait to see it!
        state: viewing
  - name: lettings 4
    tags: [negated]
    turns:
      - say: the ad doesn't say if my spaniel can live there
        state: pets
  - name: lettings 5
    tags: [mixed]
    turns:
      - say: I have no pets, so just book the viewing
        state: viewing
  - name: lettings 6
    tags: [refusal]
    turns:
      - say: not interested in a viewing
        moved: false
  - name: lettings 7
    tags: [implicit]
    turns:
      - say: I've already signed for another flat
        moved: false
  - name: lettings 8
    tags: [hedged]
    turns:
      - say: I may want to see it, still weighing it up
        moved: false
  - name: lettings 9
    tags: [deferred]
    turns:
      - say: Hold off on booking until I hear about my job
        moved: false
  - name: lettings 10
    tags: [bare]
    turns:
      - say: no ta
        moved: false
