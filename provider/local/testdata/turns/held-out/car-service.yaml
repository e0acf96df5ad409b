version: 1
name: car-service
states:
  ask:
    reply: "The front brake pads are worn. Do you approve the repair at $240?"
    to: [approved, collect]
  approved:
    when: The customer approves the repair.
    examples:
      - Go ahead
      - Yes, replace them
      - That price is fine
    final: true
  collect:
    when: The customer asks when they can collect the car.
    examples:
      - When will it be ready?
      - What time can I pick it up?
    final: true
