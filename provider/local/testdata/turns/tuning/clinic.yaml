version: 1
name: clinic
states:
  ask:
    reply: Have you had a fever in the last two days?
    to: [fever, no_fever]
  fever:
    when: The patient has had a fever.
    final: true
  no_fever:
    when: The patient has not had a fever.
    final: true
