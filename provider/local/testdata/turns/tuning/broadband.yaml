version: 1
name: broadband
states:
  ask:
    reply: Unplug the router, plug it back in, and tell me when you have restarted it.
    to: [restarted]
  restarted:
    when: The customer has restarted the router.
    final: true
