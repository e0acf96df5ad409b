version: 1
name: airline
states:
  ask:
    reply: "There is a seat on the 18:40 flight. Shall I move you to it?"
    to: [rebook, other_flights]
  rebook:
    when: The passenger accepts the new flight.
    examples:
      - Yes, book it
      - That flight works
      - Put me on it
    final: true
  other_flights:
    when: The passenger turns this flight down or wants a different one.
    examples:
      - No thanks
      - Is there anything earlier?
      - That time is bad for me
    final: true
