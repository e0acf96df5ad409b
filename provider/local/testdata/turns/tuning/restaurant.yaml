version: 1
name: restaurant
states:
  ask:
    reply: That is one margherita and a lemonade. Shall I place the order?
    to: [placed, change]
  placed:
    when: The customer confirms the order.
    examples:
      - Yes, place it
      - That is right
      - Send it through
    final: true
  change:
    when: The customer wants to change the items.
    examples:
      - Add garlic bread
      - Make it two
      - Swap the drink
    final: true
