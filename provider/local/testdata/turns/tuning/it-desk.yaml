version: 1
name: it-desk
states:
  ask:
    reply: I have cleared the print queue. Is the printer working now?
    to: [resolved, ticket]
  resolved:
    when: The employee says that the printer works.
    final: true
  ticket:
    when: The employee asks for a technician to visit.
    final: true
