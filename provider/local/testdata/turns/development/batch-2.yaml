# Model-labelled turns, which the weights in clueweights.go are fitted on.
- options:
    - {id: book, when: The customer accepts the slot.}
    - {id: other, when: The customer wants a different time.}
  turns:
    "We can send an engineer on Thursday at 8am. Does that suit you?":
      book: [thursday's fine, "perfect, see him then", bit early but ok, that works, no problem at all, I can do that, book it in]
      other: [I'm at work on thursday, "8 is way too early", can't do thursday, could we do friday instead, "no, sorry", that doesn't suit me]
      stay: [let me check my shifts, "possibly, I'd need to ask my neighbour", "how long will it take?", I'll ring you back about it, "is there a call-out fee", my dog just barked]
- options:
    - {id: back, when: The connection is working again., examples: [It's back, All working]}
    - {id: down, when: The connection is still down., examples: [Still nothing, No internet]}
  turns:
    "I've reset the modem from our side. Is your internet back?":
      back: [yep we're online, pages are loading now, "seems fine, ta", it dropped at first but it's stable now, no more dropouts, back up and running]
      down: [red light is still flashing, "nope, dead as before", it came back for a minute and went again, it's not back, no change, can't load anything]
      stay: ["hang on, it's rebooting", I'm not home to check, "hard to say, it's always patchy", I'll test it tonight, what did you reset exactly]
- options:
    - {id: uploaded, when: The applicant has uploaded their ID.}
    - {id: help, when: The applicant needs help with the upload.}
  turns:
    Please upload a photo of your ID and tell me when it's done.:
      uploaded: [uploaded, just sent the photo, it's up there now, first try failed but it's uploaded now, "there you go, passport attached", ok I've done it]
      help: [how do I upload it, "I can't find the upload button, help", can you walk me through it]
      stay: [I haven't uploaded it, I'll do it tomorrow, looking for my passport, I'm not giving you my ID, almost done, ok, uploading now, I meant to upload it yesterday, give me five minutes]
- options:
    - {id: allergic, when: The diner has an allergy.}
    - {id: clear, when: The diner has no allergies.}
  turns:
    "Do you have any allergies?":
      allergic: ["yes, peanuts", I'm allergic to shellfish, my son has a nut allergy, "nothing major, but I am allergic to eggs"]
      clear: [none, no allergies here, I'm not allergic to anything, not that I know of, "no, we eat everything"]
      stay: [I'd have to ask the others, "not sure, never been tested", why do you need that, maybe]
- options:
    - {id: refund, when: The customer wants a refund.}
    - {id: replace, when: The customer wants a replacement.}
  turns:
    "Would you like a refund or a replacement?":
      refund: [money back please, refund, "I don't want another one, just refund me", a replacement would be nice but I need the cash back, I'll take the refund, "no replacement, refund"]
      replace: [send me a new one, replace it, "not a refund, a replacement", I'd rather have another one, swap it please]
      stay: ["neither, I'll keep it", I don't want a refund or a replacement, "which is quicker?", can't decide between a refund and a new one, I'll tell you tomorrow, ok, "how long does a refund take?", either]
- options:
    - {id: accepted, when: The user accepts the terms.}
    - {id: rejected, when: The user rejects the terms.}
  turns:
    "Do you accept the terms and conditions?":
      accepted: [I accept, agreed, "fine, whatever", I don't love them but I accept, no objections, "read them, all fine", yeah I'm happy with those]
      rejected: [I do not accept, no way am I signing that, I can't agree to clause 4, these terms are outrageous, I reject them, "I'd like to, but I can't accept them"]
      stay: [I haven't read them yet, my lawyer needs to see them first, "where can I read the terms?", still reading, I might accept if you drop the fee, not sure]
- options:
    - {id: transfer, when: The caller wants to speak to a person.}
  turns:
    "Shall I transfer you to a colleague?":
      transfer: [please, yes put me through, that would help, "I'd rather talk to a human, yes", transfer me, go for it]
      stay: [no need, don't transfer me, I'd rather sort it out here, "how long is the wait?", not right now, I already spoke to a colleague, maybe in a bit, no thanks I'm good]
- options:
    - {id: answered, when: The customer is satisfied with the answer.}
    - {id: unanswered, when: The customer is not satisfied with the answer.}
  turns:
    "Did that answer your question?":
      answered: ["it did, thanks", that's exactly what I needed, all clear now, yes very helpful, "makes sense, cheers", no more questions]
      unanswered: [not really, that's not what I asked, I'm more confused than before, no that didn't help, useless answer, "thanks, but it doesn't cover my case"]
      stay: [let me read it first, "sort of, maybe", one sec]
- options:
    - {id: pay, when: The customer agrees to pay with the saved card., examples: ["Yes, charge it", Use that card]}
    - {id: card, when: The customer wants to use another card., examples: [Use a different card, I have a new card]}
  turns:
    "Your total is 84 pounds. Shall I charge the card ending 4412?":
      pay: [go ahead and charge it, that card's fine, yep take it, "steep, but fine", sure thing]
      card: ["not that one, use my amex", that card has expired, can I pay with another card]
      stay: [don't charge anything yet, "why is it 84?", wait, I need to check my balance, I'm not paying that, charge it only after it ships, forget the whole thing]
- options:
    - {id: adult, when: The visitor is an adult.}
    - {id: minor, when: The visitor is under 18.}
  turns:
    "Are you over 18?":
      adult: [yes I am, "yep, 34", of course, I'm over 18]
      minor: ["no", "no, I'm 16", I'm not 18 yet, I'm under 18]
      stay: [none of your business, "why?", I'd rather not say]
- options:
    - {id: trouble, when: The heating is still not working.}
    - {id: sorted, when: The heating works now.}
  turns:
    "Are you still having trouble with the heating?":
      trouble: ["yes, it's freezing", radiators are still cold, afraid so, it won't come on at all, same as yesterday]
      sorted: ["no, all good", "it's warm again, thanks", not any more, the plumber fixed it, no trouble since monday]
      stay: [I've been away so I don't know, I'll find out tonight, let me feel the radiator]
- options:
    - {id: personal, when: It is for personal use.}
    - {id: business, when: It is for a business.}
  turns:
    "Is this for personal or business use?":
      personal: [personal, just for me at home, "not business, personal", I have a company but this one is personal]
      business: [it's for my company, business use, for work, "no, not personal, it's for the office"]
      stay: ["does it matter?", not sure yet, "yes", a bit of both maybe, what's the difference between personal and business]
- options:
    - {id: join, when: The visitor wants to join.}
    - {id: freeze, when: The member wants to pause their membership.}
    - {id: cancel, when: The member wants to cancel.}
    - {id: locker, when: The member has a problem with a locker.}
  turns:
    "Welcome to the gym. How can I help?":
      join: [I'd like a membership, I'm not a member yet and want to sign up]
      freeze: [can I put my membership on hold, "I don't want to cancel, just pause it for a month"]
      cancel: [cancel my membership, I no longer want my membership]
      locker: [my locker won't open, I can't get into my locker]
      stay: [I'm not looking to join, I'm not cancelling, don't pause anything, my locker is fine now, I may join in the spring, I was thinking of cancelling but I'll stay]
- options:
    - {id: hear, when: The customer wants to hear more.}
    - {id: no_thanks, when: The customer is not interested.}
    - {id: later, when: The customer wants to be contacted later.}
  turns:
    "Would you like to hear about our savings account?":
      hear: [go on then, tell me more, I'm listening, ok what's the rate, "sure, quickly"]
      no_thanks: [not interested, I've got one already, I'll pass, stop selling me things, no I would not, savings accounts aren't for me]
      later: [call me next week, "not now, I'm driving", maybe another time]
      stay: ["who is this?", what a lovely day]
- options:
    - {id: green, when: The customer says that the light is green.}
  turns:
    Hold the power button for ten seconds. Let me know when the light turns green.:
      green: [it's green, green now, went orange first but it's green now, yep green]
      stay: [it's not green, still red, it's flashing orange, holding it now, which button is the power button, it was green for a second then went off, "should it be green already?", nothing yet]
- options:
    - {id: receipt, when: The customer wants a receipt.}
    - {id: none, when: The customer does not want a receipt.}
  turns:
    "You don't need a receipt, do you?":
      receipt: [actually I do, "yes please, email me one", I do need one, I need it for expenses]
      none: [no I don't, no need, don't bother, nah save the paper]
      stay: ["um, let me think", I don't know]
- options:
    - {id: start, when: The student is ready to begin.}
  turns:
    "Are you ready to start the quiz?":
      start: [ready, let's go, bring it on, as ready as I'll ever be, a bit nervous but yes, start it]
      stay: [not yet, I'm not ready, nearly ready, give me two minutes, "how many questions are there?", I need to revise first, I'll be ready after lunch, far from ready]
- options:
    - {id: paid, when: The client has paid., examples: [I paid it, Payment sent]}
    - {id: unpaid, when: The client has not paid., examples: [I haven't paid, Not paid yet]}
  turns:
    "Have you paid the invoice?":
      paid: [paid it on friday, "yes, by bank transfer", it went out this morning, sorry it was late but it's paid, already settled]
      unpaid: ["no, I forgot", haven't got round to it, it's still outstanding, I tried but the payment failed, I didn't pay it]
      stay: [I'd need to ask accounts, "which invoice?", can't remember if I did, I think my partner might have]
