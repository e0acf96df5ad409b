version: 1
name: insurance
states:
  ask:
    reply: Nobody was injured in the accident, is that right?
    to: [no_injuries, injuries]
  no_injuries:
    when: The caller confirms that nobody was hurt.
    final: true
  injuries:
    when: The caller says that somebody was hurt.
    final: true
