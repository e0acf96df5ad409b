# Model-labelled turns, which the weights in clueweights.go are fitted on.
- options:
    - {id: renew, when: The customer wants to renew.}
    - {id: lapse, when: The customer does not want to renew.}
  turns:
    "Your policy ends on Friday. Shall I renew it for another year?":
      renew: [yes renew it, "might as well, thanks", it's gone up a lot but go on, no reason not to, please, keep me covered]
      lapse: [no thanks, I've found a cheaper insurer, don't renew, I sold the car so no, let it run out]
      stay: [I'm still comparing quotes, "what's the new price?", I'll call back on thursday, haven't made up my mind, "could be, depends on the excess"]
- options:
    - {id: got, when: The user has received the code.}
    - {id: resend, when: The user did not receive the code.}
  turns:
    "I've sent a six-digit code by text. Did you get it?":
      got: [yep just came, got the code, it took a while but it's here, I have it]
      resend: [nothing yet, no text here, didn't get anything, my phone shows no messages, nope]
      stay: [let me grab my phone, I'm not sure which number you have, checking]
- options:
    - {id: leaking, when: The pipe is still leaking., examples: [It still drips, Water everywhere]}
    - {id: dry, when: The leak has stopped., examples: [It is dry now, No more water]}
  turns:
    "Is the leak still there?":
      leaking: ["yes", dripping as we speak, it stopped for an hour then started again, worse than before]
      dry: ["no, all dry", it isn't leaking any more, tightening it did the trick]
      stay: [I'll look when I'm back, can't tell in the dark, "maybe a little, hard to see"]
- options:
    - {id: standard, when: The customer picks standard shipping.}
    - {id: express, when: The customer picks express shipping.}
  turns:
    "Do you want the standard or the express service?":
      standard: [standard is fine, "no rush, standard", express is too dear so standard, just the normal one]
      express: [express, I need it fast, "not standard, I need express", standard is cheaper but I'll go express]
      stay: [what's the price difference, "neither, I'll collect", I have to ask my boss, "perhaps express, I don't know", yes please]
- options:
    - {id: signed, when: The tenant has signed and returned the form.}
  turns:
    Sign the form and tell me once you've sent it back.:
      signed: [signed and sent, done, posted it back this morning, had no printer but I signed it online, it's signed]
      stay: [I haven't signed it, I'll sign it tonight, I refuse to sign that, "where do I sign?", printing it now, I was going to send it yesterday, not yet sorry, my partner still has to sign]
- options:
    - {id: student, when: The caller is a student.}
    - {id: other, when: The caller is not a student.}
  turns:
    "Are you a current student?":
      student: [yes second year, I am, I'm a student at Leeds, "part time, but yes"]
      other: ["no", I'm not a student, no I graduated, I used to be but not now]
      stay: ["does evening class count?", I'd rather not say, not sure if I count]
- options:
    - {id: complaint, when: The customer wants to make a formal complaint.}
    - {id: refund, when: The customer asks for a refund.}
  turns:
    "Would you like me to raise a complaint?":
      complaint: [yes I would, raise it, "absolutely, this is a disgrace", I hate to but yes]
      refund: ["no, just give me my money back", "I don't want to complain, I want a refund"]
      stay: ["no, leave it", I don't want to complain, "what would that achieve?", let me cool off first, not at this stage, maybe if it happens again]
- options:
    - {id: approve, when: The owner approves the repair., examples: [Go ahead, Fix it]}
    - {id: refuse, when: The owner declines the repair., examples: [Don't fix it, Too expensive]}
  turns:
    "The repair will cost 240. Do you want us to go ahead?":
      approve: ["ouch, but do it", "240 is ok", yeah get it fixed, I can't do without the car so yes, sounds reasonable]
      refuse: [that's more than it's worth, no I'll take it elsewhere, I can't afford 240, don't touch it]
      stay: ["can you do it cheaper?", I'll phone you after lunch, need to speak to my dad, "hmm, I really don't know"]
- options:
    - {id: appointment, when: The owner wants an appointment., examples: ["Book a check-up"]}
    - {id: emergency, when: The animal is seriously ill or hurt., examples: [My dog was hit by a car]}
    - {id: food, when: The owner wants to order pet food., examples: [Order more kibble]}
  turns:
    "Thanks for calling the vet. How can we help?":
      appointment: [can I bring my cat in on monday, I haven't got an appointment and need one]
      emergency: [my dog isn't breathing properly, she can't stand up]
      food: [I need another bag of food, "no appointment, just some food please"]
      stay: [I don't need an appointment, it's not an emergency, I'll order the food another time, we don't need any food]
- options:
    - {id: on_time, when: The driver was on time.}
    - {id: late, when: The driver was late.}
  turns:
    "Was the driver on time?":
      on_time: [yes bang on, he was early actually, right on time]
      late: ["no", twenty minutes late, he wasn't on time]
      stay: ["I wasn't the passenger, no idea", I didn't look at the clock]
- options:
    - {id: warranty, when: The customer wants the warranty.}
    - {id: none, when: The customer declines the warranty.}
  turns:
    "Don't you want the extended warranty?":
      warranty: [actually yes I do, oh go on then, I do want it]
      none: [no I don't, I never buy those, not worth the money]
      stay: [how long does it last, let me think it over]
- options:
    - {id: ok, when: The screen works.}
    - {id: repair, when: The customer wants to send it for repair.}
  turns:
    "Switch it off and on again. Is the screen working now?":
      ok: [yes it's on, picture's back, all good now thanks, no flicker any more, it was slow to start but works fine]
      repair: ["no, I want it repaired", just book a repair]
      stay: [still black, it isn't, flickers like before, restarting now, "it worked, then went dark again", I wouldn't call it working, don't send it for repair]
- options:
    - {id: book, when: The guest agrees to the booking.}
    - {id: menu, when: The guest asks about the menu.}
    - {id: parking, when: The guest asks about parking.}
    - {id: person, when: The guest wants to speak to a member of staff.}
  turns:
    "Shall I book the table for eight o'clock?":
      book: [eight is lovely, I'd like that table, "yep, that'll do"]
      menu: ["do you have vegan dishes?", "before that, what's on the menu", "no, I only wanted to see the menu"]
      parking: [is there a car park nearby, "where can I park?"]
      person: [can I talk to someone there, put me through to the staff please, "I don't want a bot, get me a waiter"]
      stay: [the train was packed today, my phone is nearly flat, who won the football, I bought a new coat, asdf, "no, forget it", I have two dogs]
- options:
    - {id: gone, when: The problem has gone.}
    - {id: ticket, when: The user wants a ticket raised.}
    - {id: password, when: The user has forgotten their password.}
  turns:
    "Restart the laptop. Has the problem gone?":
      gone: ["gone, thanks", it boots normally now, I can work again]
      ticket: [just raise a ticket, "no, please log a ticket for me", "it hasn't, can you open a ticket"]
      password: [now I can't remember my password, I forgot my password]
      stay: [no it hasn't, the kettle is boiling, my manager is called Priya, it's tuesday today, I like turtles, it's exactly the same, we ordered pizza]
- options:
    - {id: savings, when: The customer wants a savings account.}
    - {id: current, when: The customer wants a current account.}
    - {id: agent, when: The customer asks for an adviser.}
  turns:
    "Would you like to open a savings account or a current account?":
      savings: [savings, somewhere to put my savings, "the first, savings", "no current account, just savings"]
      current: [a current one, current account please, "I have savings already, so I need a current account"]
      agent: [can I speak to an adviser, I'd like an adviser to help me pick]
      stay: [my bus is here, I like the colour green, what's the weather tomorrow, I don't want an account, I'm just browsing, happy birthday, I need a haircut]
- options:
    - {id: owner, when: The applicant owns their home.}
    - {id: renter, when: The applicant rents.}
  turns:
    "Do you own your home?":
      owner: [I own it outright, "yes, with a mortgage", we own it, I do own it]
      renter: ["no, I rent", we're renting, I don't own it, I rent a flat]
      stay: [what a nosy question, the sky is clear tonight, I went swimming, I'm hungry, "it's complicated, let me check"]
- options:
    - {id: paired, when: The speaker is connected.}
    - {id: returns, when: The customer wants to return the speaker.}
  turns:
    "Tap Pair on the speaker, and tell me when it is connected.":
      paired: [it's connected, paired ok, "connected now, thanks"]
      returns: ["I give up, I want to send it back", can I just return this thing]
      stay: [it's searching, not connected, I had a sandwich, the postman came, it connected and then dropped, I painted the fence yesterday, I'm trying to connect it, it says pairing failed]
