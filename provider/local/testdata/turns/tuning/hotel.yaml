version: 1
name: hotel
states:
  ask:
    reply: Front desk here. What can we do for you?
    to: [housekeeping, maintenance, checkout, taxi]
  housekeeping:
    when: The guest needs towels, bedding or cleaning.
    examples:
      - Fresh towels please
      - Can you make up the room?
    final: true
  maintenance:
    when: Something in the room is broken.
    examples:
      - The tap is leaking
      - The TV is dead
      - My lamp flickers
    final: true
  checkout:
    when: The guest wants to check out now.
    examples:
      - Check me out
      - We are leaving, can I have the bill?
    final: true
  taxi:
    when: The guest wants a taxi.
    examples:
      - Call me a cab
      - I need a ride to the station
    final: true
