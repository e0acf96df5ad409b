# Model-labelled turns, which the weights in clueweights.go are fitted on.
- options:
    - {id: mine, when: The customer recognises the payment., examples: [That was me, "Yes, I made it"]}
    - {id: fraud, when: The customer did not make the payment., examples: [That was not me, It is fraud]}
  turns:
    "Was it you who made the payment of 310 euros in Lisbon?":
      mine: [yeah that's mine, I was in Lisbon so yes, didn't recognise it at first but it was me]
      fraud: [nope, I've never been to Lisbon, wasn't me, someone must have stolen my card]
      stay: [could have been my husband, I'd have to look at my receipts, honestly couldn't tell you, not discussing this over chat]
- options:
    - {id: outside, when: The customer has put the parcel outside.}
  turns:
    Please put the parcel outside and message me when it's there.:
      outside: [it's outside, left it by the gate, done, it was heavy but I've put it out]
      stay: [it isn't outside, I'll put it out in ten minutes, still taping it up, no way am I leaving it outside, it's sitting in my hallway, "might do, depends on the rain"]
- options:
    - {id: full, when: The customer pays in full.}
    - {id: split, when: The customer pays in instalments.}
  turns:
    "Do you want to pay in full or in instalments?":
      full: [all at once, in full please, "no instalments, I'll pay the lot", instalments are tempting but I'll pay in full]
      split: [monthly instalments, "I can't pay in full, so spread it out", instalments]
      stay: [I'm not paying either way, not decided between full and instalments, I'll answer once I've been paid, ok, "no"]
- options:
    - {id: mot, when: The driver wants to book an inspection.}
    - {id: tyres, when: The driver needs new tyres.}
    - {id: breakdown, when: The car has broken down., examples: [It won't start, I'm stuck on the motorway]}
  turns:
    "Garage here. What do you need?":
      mot: [book my annual inspection, "not a repair, only the inspection"]
      tyres: [I need two tyres, the brakes are fine but the tyres are bald]
      breakdown: [the engine won't turn over, my car died on the ring road]
      stay: [the car hasn't broken down, I don't need tyres after all, the inspection can wait, it's starting fine again, "perhaps tyres, at some stage", no inspection for now thanks]
- options:
    - {id: in, when: The user can sign in.}
    - {id: locked, when: The user still cannot sign in.}
  turns:
    "I have unlocked your account. Can you sign in now?":
      in: [I'm in, "yes", signed in no problem, not at first but now it lets me in, "all working, ta"]
      locked: ["no", still says locked, it won't let me, same message as earlier, got in and was thrown straight out]
      stay: [I'll try from the office, typing my password now, "can't say, my laptop's off"]
- options:
    - {id: signup, when: The reader wants the newsletter.}
  turns:
    "Shall I sign you up for the newsletter?":
      signup: [ok, "go on, add me", wouldn't hurt, I don't see why not, yes pls]
      stay: [nah, don't sign me up, my inbox is full enough, I'm subscribed already, I'll sign up myself some other time, "could be interesting, dunno", I never read newsletters, the last thing I need is a newsletter]
- options:
    - {id: received, when: The customer has received the refund.}
    - {id: waiting, when: The customer has not received the refund.}
  turns:
    "Haven't you received the refund yet?":
      received: [it landed this morning, actually I have, "I did get it, sorry"]
      waiting: [no I haven't, not a penny, still waiting for it, it never came]
      stay: [let me open my banking app, "not certain, I'd have to check"]
- options:
    - {id: happy, when: The client approves the design., examples: [Looks great, Approved]}
    - {id: revise, when: The client wants changes., examples: [Change the logo, Make it bigger]}
  turns:
    "Are you happy with the new design?":
      happy: [love it, couldn't be happier, wasn't sure about the blue but it's grown on me, no complaints]
      revise: [not really, the font is too small, "nice, but change the header colour", I don't like it]
      stay: [I need to show the team, can't open the file right now, I keep changing my mind, give me till friday]
- options:
    - {id: meds, when: The patient takes medication.}
    - {id: none, when: The patient takes no medication.}
  turns:
    "Are you taking any medication?":
      meds: ["yes, for blood pressure", I take insulin, "only an inhaler, but yes"]
      none: [nothing at all, "no", I'm not on anything, I stopped taking it last year]
      stay: ["I forget what they're called, let me look", that's between me and my doctor, not sure whether vitamins count]
- options:
    - {id: nurse, when: The patient wants to speak to a nurse., examples: [Get me a nurse]}
    - {id: visit, when: The patient wants to book a visit., examples: [Book me in]}
  turns:
    "Would you like to speak to a nurse, or book a visit?":
      nurse: [nurse please, "I don't need a visit, just a word with the nurse"]
      visit: [I'd like to come in, "no nurse, book the visit", a visit]
      stay: [I want neither a nurse nor a visit, "either maybe, I can't think straight", I'll ring back later, sure]
- options:
    - {id: erase, when: The user agrees to erase the phone.}
    - {id: abort, when: The user wants to stop.}
  turns:
    "This will erase all data on the phone. Do you want to continue?":
      erase: [yes wipe it, continue, I've backed up so go ahead, "nothing on it I need, do it"]
      abort: [no stop, cancel that, don't erase anything, god no]
      stay: ["wait, let me copy my photos first", "will it erase my contacts too?", "I'm scared to, not sure", only once the backup finishes]
- options:
    - {id: porter, when: The guest wants help with the luggage.}
    - {id: self, when: The guest does not need help.}
  turns:
    "Your room is ready. Would you like help with your bags?":
      porter: [yes they're heavy, that would be kind, "please, there are four of them"]
      self: [we can manage, no thanks, I'll carry them myself, I've only got a backpack]
      stay: ["hold on, my wife is parking", "which floor is it on?"]
