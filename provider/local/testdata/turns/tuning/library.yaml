version: 1
name: library
states:
  ask:
    reply: Shall I renew your books for three more weeks?
    to: [renew, lost]
  renew:
    when: The reader wants the loan renewed.
    final: true
  lost:
    when: The reader has lost a book.
    final: true
