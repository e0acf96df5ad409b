# yaml-language-server: $schema=../docs/flow.schema.json
version: 1
name: IT help desk
description: Triage from descriptions alone, with no examples. A good way to start a flow.
initial: triage

stay:
  handoff: {after: 2, target: ticket}

states:
  triage:
    reply: IT help desk. What is the trouble?
    stay: {reply: "Is it about the network, a printer, a password or new equipment?"}
    to: [network, printer, password, equipment]

  network:
    when: The Wi-Fi, VPN or internet connection is down or slow.
    reply: Turn Wi-Fi off and on, then reconnect the VPN. Tell me when it is working.
    to: [solved]

  printer:
    when: A printer or scanner is jammed, offline or out of toner.
    reply: Power the printer off for ten seconds and send the job again. Tell me when it is working.
    to: [solved]

  password:
    when: The employee forgot a password or is locked out of an account.
    reply: Reset it from the sign-in page with your security key. Tell me when it is working.
    to: [solved]

  equipment:
    when: The employee asks for a new laptop, monitor, keyboard or headset.
    reply: Order it from the equipment catalogue; your manager approves it there.
    final: true

  solved:
    when: The employee says that it works now or the problem is fixed.
    reply: Good to hear.
    final: true

  ticket:
    reply: This needs a technician. Open a ticket and paste this conversation into it.
    final: true
