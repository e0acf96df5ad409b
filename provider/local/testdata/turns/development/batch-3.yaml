# Model-labelled turns, which the weights in clueweights.go are fitted on.
- options:
    - {id: stays, when: The customer takes the offer and stays., examples: [I'll take the discount, OK I will stay]}
    - {id: leaves, when: The customer still wants to cancel., examples: [Cancel anyway, "No, just cancel"]}
  turns:
    "I can offer you 20% off for six months. Would you like to stay with us?":
      stays: ["alright, you've got a deal", "20% sounds fair", I was set on leaving but that'll do, "fine, I'll stay", I don't want to miss that discount]
      leaves: ["not enough, cancel it", nice offer but I'm leaving, I don't want a discount, "no, I've made my mind up", "20% won't cut it"]
      stay: ["what happens after six months?", I need to do the maths, could you ask me tomorrow, I'm torn, "perhaps, if it was 30"]
- options:
    - {id: fixed, when: The user confirms that the problem is fixed.}
    - {id: human, when: The user asks for a support agent.}
  turns:
    "Try clearing your browser cache. Did that fix it?":
      fixed: ["sorted, thank you", yes that did it, page loads properly now, the error's gone, wow it actually worked, no issues now]
      human: ["no, get me an agent", "still broken, can I talk to someone", I want a human]
      stay: [it didn't, same thing, not fixed, it's worse now, I wish, how do I clear the cache, clearing it now, it fixed one page but the others fail, I don't need an agent yet, I'd love it to be fixed]
- options:
    - {id: drivable, when: The car can be driven.}
    - {id: tow, when: The car cannot be driven.}
  turns:
    "Is the car drivable?":
      drivable: [yes it drives ok, it's drivable, dented but drivable, I drove it home]
      tow: ["no, the wheel's come off", it won't start, not drivable at all, I can't drive it]
      stay: [I haven't tried, "no idea, the police have it", possibly]
- options:
    - {id: window, when: The passenger wants a window seat.}
    - {id: aisle, when: The passenger wants an aisle seat.}
  turns:
    "Window or aisle?":
      window: [window pls, "I like to look out, so window", anything but the aisle, not aisle]
      aisle: [aisle, I usually go window but aisle this time, "aisle, I've got long legs", "no window for me, aisle"]
      stay: [I don't mind, let me ask my husband, "is the window extra?", "no", "maybe window, not sure"]
- options:
    - {id: confirm, when: The guest confirms the booking.}
    - {id: amend, when: The guest wants to change the booking.}
  turns:
    "So that's two adults for Saturday at 7. Is that right?":
      confirm: [spot on, that's all correct, perfect, yes see you then, exactly right, no mistakes there]
      amend: ["no, three adults", it should be sunday, "almost, but make it 8", that's wrong, yes but can we change it to 7.30]
      stay: ["hold on, checking with my friend", I think so but let me double check, "do you have parking?", don't confirm it yet]
- options:
    - {id: opt_in, when: The customer consents to marketing emails.}
    - {id: opt_out, when: The customer refuses marketing emails.}
  turns:
    "May we send you marketing emails?":
      opt_in: [that's fine, "sure, I like offers", I don't mind, ok but not too many, feel free]
      opt_out: [please don't, I get enough spam, no emails thank you, absolutely not, I'd rather you didn't, keep me off the list]
      stay: [how often would you send them, I'll decide later, "what kind of emails?"]
- options:
    - {id: installed, when: The update has been installed.}
    - {id: failed, when: The update failed.}
  turns:
    "Install the update, then reply when it has finished.":
      installed: [installed, update's finished, took ages but it's installed, all up to date now, that's done]
      failed: ["it failed at 80%", got an error halfway, the install crashed, it won't install]
      stay: ["it's at 40%", downloading, I'll install it overnight, I haven't started, still installing, "where's the update?", I don't want to update]
- options:
    - {id: returning, when: The customer has used the service before.}
    - {id: new, when: The customer is new.}
  turns:
    "Have you used our service before?":
      returning: ["yes, last year", I've used it loads, "once, ages ago", I'm a regular]
      new: ["no, first time", never used it, I haven't, I'm new here, my wife has but I haven't]
      stay: [I don't recall, might have, why do you ask]
- options:
    - {id: block, when: The customer wants the card blocked.}
    - {id: found, when: The customer has found the card.}
  turns:
    "Do you want me to block the card?":
      block: [block it now, yes quickly, "please, before someone uses it", better had, I think it's at home but block it anyway]
      found: [oh wait I found it, "no, it was in my coat", it just turned up]
      stay: [don't block it, no not yet, "can I unblock it afterwards?", let me search the car first, I'm not sure I want it blocked, blocking it would be a nightmare]
- options:
    - {id: email, when: The client wants it by email., examples: [Email it, Send a PDF]}
    - {id: post, when: The client wants it by post., examples: [Post it, Send a paper copy]}
  turns:
    "Should I email the report or post it?":
      email: [email's fine, to my inbox please, "don't post it, email it", post is too slow so email]
      post: [I'd like a printed copy, "I don't use email, post it", by mail to my house, email would be easier but I need it on paper]
      stay: [don't send it at all, neither thanks, I'll let you know, no need to email or post it, hmm, how big is the report]
- options:
    - {id: sees, when: The user can see the settings page.}
    - {id: lost, when: The user cannot find the settings page.}
  turns:
    "Can you see the settings page now?":
      sees: [yes I see it, got it, I'm on it now, there it is]
      lost: [no I can't see it, "where is it, I can't find it", just a blank screen, it's not there]
      stay: [loading, one moment, my phone is ringing]
- options:
    - {id: close, when: The customer has no further questions., examples: [That's all, No thanks]}
    - {id: more, when: The customer has another question., examples: [One more thing, I have another question]}
  turns:
    "Do you need anything else today?":
      close: [no that's everything, I'm all set, "nothing more, bye", think that covers it]
      more: [yes one more question, actually there is something else]
      stay: [hmm let me see, not sure]
- options:
    - {id: bins, when: A missed bin collection.}
    - {id: tax, when: The resident wants to pay council tax.}
    - {id: noise, when: The resident reports a noise problem.}
  turns:
    "Hello, this is the council. What is your call about?":
      bins: [my bins weren't collected, nobody took the recycling]
      tax: [I need to pay my council tax, "it's not about bins, I want to pay my tax"]
      noise: [next door's music never stops, can't sleep for the noise]
      stay: [I'm not calling about council tax, I've already paid my council tax, I'll pay the tax later, there's no noise problem, ok]
- options:
    - {id: cancel, when: The patient wants to cancel.}
    - {id: keep, when: The patient wants to keep the appointment.}
  turns:
    "Shall I cancel your appointment?":
      cancel: [yes cancel it, I'm afraid so, "please do, I can't come", "shame, but go ahead"]
      keep: ["no, keep it", don't cancel, no I'll be there, leave it as it is, I don't want to lose it]
      stay: ["is there a cancellation fee?", let me see if I can get a lift, I might be able to make it]
- options:
    - {id: works, when: The replacement works.}
    - {id: faulty, when: The replacement is faulty too.}
  turns:
    "Isn't the replacement working either?":
      works: [it's working fine, "no no, it works", the new one is perfect]
      faulty: ["no, it's dead too", same fault, it doesn't work either, broken as well]
      stay: [haven't opened the box, I'll plug it in later]
- options:
    - {id: promoter, when: The customer would recommend the company.}
    - {id: detractor, when: The customer would not recommend the company.}
  turns:
    "Would you recommend us to a friend?":
      promoter: [definitely would, I already have, "yes, great service", without a doubt]
      detractor: [not a chance, I wouldn't, never again, the staff were nice but no]
      stay: [depends on the friend, too early to say, skip this question]
