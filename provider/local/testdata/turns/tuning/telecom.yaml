version: 1
name: telecom
states:
  ask:
    reply: Don't you want to keep your current number?
    to: [keep_number, new_number]
  keep_number:
    when: The customer wants to keep their number.
    examples:
      - I want to keep it
      - Bring my number over
    final: true
  new_number:
    when: The customer wants a new number.
    examples:
      - Give me a new one
      - A fresh number please
    final: true
