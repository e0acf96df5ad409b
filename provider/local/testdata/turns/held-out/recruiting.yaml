version: 1
name: recruiting
states:
  ask:
    reply: Do you accept the offer for the analyst role?
    to: [accepted, declined, salary]
  accepted:
    when: The candidate accepts the offer.
    final: true
  declined:
    when: The candidate declines the offer.
    final: true
  salary:
    when: The candidate wants to negotiate the pay.
    final: true
