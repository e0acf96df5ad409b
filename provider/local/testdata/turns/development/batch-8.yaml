# Model-labelled turns, which the weights in clueweights.go are fitted on.
- options:
    - {id: extend, when: The customer agrees to the extension.}
    - {id: return, when: The customer will return the car as planned.}
  turns:
    "I can extend your car hire until Sunday for 60 pounds. Would that work?":
      extend: [that works, "sixty's fine, do it", a bit dear but alright, yes please]
      return: ["no, I'll bring it back today", I don't need it till sunday after all]
      stay: [let me see when my flight is, "maybe, I don't know my plans", "does that include insurance?", I'll phone you tonight about it]
- options:
    - {id: shown, when: The ticket is showing.}
  turns:
    "Scan the QR code, then tell me when the ticket shows.":
      shown: [it's showing, got the ticket up now, done]
      stay: [it isn't showing, the camera won't scan it, scanning now, I'll scan it at the station, still a spinning wheel, it flashed up and vanished]
- options:
    - {id: came, when: The technician came.}
    - {id: no_show, when: The technician did not come.}
  turns:
    "Did the technician turn up?":
      came: [he did, "yes, this morning", "late, but he came"]
      no_show: [nobody came, "no", waited all day for nothing, he never showed]
      stay: [I was out so I can't say, I'll ask my lodger]
- options:
    - {id: paper, when: The customer wants paper bills.}
    - {id: online, when: The customer wants online bills.}
  turns:
    "Do you want a paper bill or an online one?":
      paper: [paper please, "not online, paper", I can't use a computer so paper]
      online: [online, "no more paper, go online", paper was fine before but I'd like online now]
      stay: [no bills at all ha, I can't choose, let me ask my daughter, "yes"]
- options:
    - {id: swim, when: The caller wants to book a swim., examples: [Book a lane]}
    - {id: tennis, when: The caller wants a tennis court., examples: ["Is a court free?"]}
    - {id: lost, when: The caller has lost something., examples: [I left my bag there]}
  turns:
    "Leisure centre, how may I help?":
      swim: [I'd like a swim at six, "no tennis today, just a swim"]
      tennis: [can I get a tennis court tomorrow]
      lost: ["I can't find my goggles, did anyone hand them in"]
      stay: [I don't want a court, I haven't lost anything, I might swim later in the week, we won't be playing tennis, I found my bag in the end, swimming is not for me]
- options:
    - {id: right, when: The caller confirms the spelling.}
    - {id: wrong, when: The caller corrects the spelling.}
  turns:
    "Is your name spelled K-A-T-E?":
      right: [that's right, yep, it is]
      wrong: ["no, with a C", that's not it, "no"]
      stay: ["sorry, could you repeat that?", hang on a sec]
- options:
    - {id: donate, when: The supporter agrees to donate.}
    - {id: decline, when: The supporter declines.}
  turns:
    "Would you like to donate five pounds today?":
      donate: [happy to, "sure, why not", money's tight but okay]
      decline: [not this time, I can't afford it, I already give monthly, no sorry]
      stay: ["where does the money go?", I'll think about it, possibly after payday]
- options:
    - {id: yes_error, when: The error is still appearing.}
    - {id: no_error, when: The error has stopped.}
  turns:
    "Are you still getting the error?":
      yes_error: [yep, every time I save, it's back again]
      no_error: ["no", not since the update, "it's gone, thanks"]
      stay: [haven't had a chance to check, dunno]
