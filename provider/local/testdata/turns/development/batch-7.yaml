# Model-labelled turns, which the weights in clueweights.go are fitted on.
- options:
    - {id: submitted, when: The customer submitted the reading.}
  turns:
    Type the meter reading into the app and let me know.:
      submitted: [reading's in, submitted it just now, done]
      stay: [the app refused my reading, I can't get to the meter, the reading will have to wait, reading the meter as we speak, "I was supposed to submit it, oops", no reading from me today]
- options:
    - {id: coming, when: The guest is on the way.}
    - {id: not_coming, when: The guest is not coming.}
  turns:
    "Your table is held for ten more minutes. Are you on your way?":
      coming: [yes nearly there, five minutes out, on my way]
      not_coming: [no sorry, we can't make it, we're not coming after all]
      stay: ["we might come, still arguing", let me ask the others]
- options:
    - {id: loan, when: The customer wants a loan., examples: [I'd like to borrow money]}
    - {id: mortgage, when: The customer wants a mortgage., examples: [I'm buying a house]}
    - {id: stolen, when: The customer's card was stolen., examples: [Someone took my card]}
  turns:
    "What brings you to the bank today?":
      loan: [I need a loan for a car, "no mortgage, a personal loan"]
      mortgage: [I'm after a mortgage, I haven't got a mortgage yet and want one]
      stolen: [my card's been nicked, "I can't find my wallet, I think it was stolen"]
      stay: [a loan is the last thing I want, my card wasn't stolen, I've gone off the idea of a loan, I might look at mortgages next year, thankfully I got my card back, "I've paid off the loan, no need for another", I'm undecided about the mortgage, loans don't interest me]
- options:
    - {id: allow, when: The caller allows recording.}
    - {id: deny, when: The caller objects to recording.}
  turns:
    "May I record this call?":
      allow: [that's fine, no problem, go right ahead, I have nothing against it]
      deny: [I'd prefer you didn't, no you may not, please don't record, I'm not ok with that]
      stay: ["what's it used for?", "um, I'm not sure about that"]
- options:
    - {id: green, when: The light is green.}
    - {id: red, when: The light is red.}
  turns:
    "Is the light on the box green or red?":
      green: [green, "it was red, now it's green", "not red, green"]
      red: [it's red, "red, not green"]
      stay: [it's off altogether, can't see it from here, "neither, it's blue", I'm colour blind so no idea, I'll go and look]
- options:
    - {id: resolved, when: The issue was resolved.}
    - {id: open, when: The issue remains open.}
  turns:
    "Was your issue resolved today?":
      resolved: [yes all sorted, took a while but yes, it's no longer a problem]
      open: ["no", far from it, I'm where I started, it's only half fixed]
      stay: [remains to be seen, I'll know tomorrow]
- options:
    - {id: ok, when: The client accepts Friday.}
    - {id: no, when: The client cannot do Friday.}
  turns:
    "Do you mind if we reschedule to Friday?":
      ok: [friday is fine, not at all, I don't mind]
      no: [I can't do friday, friday's no good, I'm away on friday]
      stay: [need to check with work, "friday might be ok, not sure"]
- options:
    - {id: checkout, when: The shopper wants to pay now.}
    - {id: more, when: The shopper wants to keep shopping.}
  turns:
    "Your basket comes to 52 pounds. Ready to check out?":
      checkout: [yep, let's pay, take me to checkout]
      more: ["no, I want to look around more", I need a few more things]
      stay: [I'll check out after dinner, I'm not ready to pay, "52? that can't be right", hang on]
- options:
    - {id: tried, when: The user has already restarted the device.}
    - {id: not_tried, when: The user has not restarted the device.}
  turns:
    "Have you tried turning it off and on?":
      tried: [yes twice, tried that already, "I did, no difference"]
      not_tried: ["no", not yet, I haven't tried that]
      stay: [my son may have, "how do I turn it off?"]
