version: 1
name: saas
states:
  ask:
    reply: Would you like to start a free trial of the Team plan?
    to: [trial, pricing, sales]
  trial:
    when: The visitor wants to start the trial.
    final: true
  pricing:
    when: The visitor asks about prices.
    final: true
  sales:
    when: The visitor wants to talk to a salesperson.
    final: true
