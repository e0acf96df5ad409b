version: 1
name: pharmacy
states:
  ask:
    reply: Will you collect your prescription, or should we deliver it?
    to: [pickup, delivery]
  pickup:
    when: The customer will collect it.
    examples:
      - I will pick it up
      - I can come in
    final: true
  delivery:
    when: The customer wants it delivered.
    examples:
      - Send it to my house
      - Delivery please
    final: true
