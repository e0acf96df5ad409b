version: 1
name: bank
states:
  ask:
    reply: Would you like me to freeze your card?
    to: [freeze, dispute]
  freeze:
    when: The customer wants the card frozen.
    final: true
  dispute:
    when: The customer reports a payment that they did not make.
    final: true
