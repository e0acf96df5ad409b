version: 1
name: waste
states:
  ask:
    reply: City waste services. What would you like to report or request?
    to: [missed, new_bin, bulky, dumping]
  missed:
    when: The resident's bin was not emptied.
    final: true
  new_bin:
    when: The resident needs a new or replacement bin.
    final: true
  bulky:
    when: The resident wants a large item collected.
    final: true
  dumping:
    when: The resident reports illegally dumped rubbish.
    final: true
