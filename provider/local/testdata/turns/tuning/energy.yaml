version: 1
name: energy
states:
  ask:
    reply: Do you want to pay by direct debit or by card?
    to: [debit, card]
  debit:
    when: The customer chooses direct debit.
    final: true
  card:
    when: The customer chooses to pay by card.
    final: true
