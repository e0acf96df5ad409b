# Model-labelled turns, which the weights in clueweights.go are fitted on.
- options:
    - {id: upgrade, when: The member wants the premium plan.}
    - {id: decline, when: The member declines the upgrade.}
  turns:
    Premium is 9 euros more a month. Would you like to upgrade?:
      upgrade: [yeah go on, "Sounds great, put me on premium", I'd love to, "It's pricey but I'll take it", "can't see why not", upgrade me]
      decline: [nah, I don't want premium, nine euros is too steep, I'm fine with the basic plan thanks, "Tempting, but no", not for me]
      stay: ["what does premium include?", I need to talk to my wife first, maybe next month, "hmm, not sure premium is worth it", ask me after the holidays]
- options:
    - {id: arrived, when: The customer has received the parcel.}
    - {id: missing, when: The parcel has not arrived.}
  turns:
    Has your parcel arrived yet?:
      arrived: [yup, it came this morning, "Got it, thanks", "It was late but it's here now", the neighbour just handed it over]
      missing: ["no", nothing so far, still waiting, it hasn't arrived, "Tracking says delivered but I don't have it", not yet]
      stay: [I'll check the porch when I'm home, no idea I'm at work, "which parcel do you mean?"]
- options:
    - {id: verified, when: The user has clicked the verification link., examples: [I clicked it, Email verified]}
    - {id: resend, when: The user wants the email sent again., examples: [Send it again, I never got the email]}
  turns:
    We have emailed you a link. Click it and let me know once you have.:
      verified: [all done, just clicked the link, "ok, verified", "Took a while to show up but I've clicked it"]
      resend: [no email here, could you resend it]
      stay: [I haven't clicked it yet, will do, opening my inbox now, I'm about to click the link, I won't click links in emails, one sec]
- options:
    - {id: morning, when: The patient prefers the morning.}
    - {id: afternoon, when: The patient prefers the afternoon.}
  turns:
    Would you prefer a morning or an afternoon appointment?:
      morning: [morning, "9am if possible", "not the afternoon, morning please", "Afternoons are usually good but this week make it morning"]
      afternoon: [after lunch is best, "I can't do mornings, so afternoon", afternoon pls]
      stay: [sure, neither works, I can't do mornings or afternoons, let me look at my rota, "could be morning, could be afternoon"]
- options:
    - {id: cancel, when: The customer wants to cancel their subscription., examples: [Cancel my plan, I want to leave]}
    - {id: invoice, when: The customer needs a copy of an invoice., examples: [Send me my invoice]}
    - {id: login, when: The customer cannot log in., examples: [My password is rejected, I'm locked out]}
    - {id: agent, when: The customer asks for a human agent.}
  turns:
    Hi! What can I do for you today?:
      cancel: [I don't want this subscription any more, please end my subscription, "I like the service but I have to cancel"]
      invoice: [I never got last month's invoice, "I'm not cancelling, I only need the invoice"]
      login: [it won't let me sign in, I don't know my password]
      agent: ["no more bots, get me a real person"]
      stay: [I do not want to cancel, I can log in fine now, no need for an agent, I might cancel one day, "I was going to cancel but changed my mind", "yes", I already have the invoice]
- options:
    - {id: smoker, when: The applicant smokes.}
    - {id: non_smoker, when: The applicant does not smoke.}
  turns:
    Do you smoke?:
      smoker: [I do, "yes, about ten a day", I smoke at weekends, "I tried to quit but I still smoke"]
      non_smoker: [never, I don't smoke, never smoked in my life, "nope, hate it", I quit five years ago]
      stay: ["why does that matter?", I'd prefer not to say, "does vaping count?"]
- options:
    - {id: fixed, when: The app works again.}
    - {id: failing, when: The app is still crashing.}
  turns:
    Is the app still crashing?:
      fixed: ["no", "no, it's fine now", it hasn't crashed since, works perfectly]
      failing: ["yes", every single time, it crashed again just now, "It opened once but then crashed"]
      stay: [haven't tried it yet, let me open it and see]
- options:
    - {id: confirmed, when: The caller confirms the address.}
    - {id: wrong, when: The caller says that the address is wrong.}
  turns:
    I have 14 Mill Lane, York. Is that correct?:
      confirmed: [that's it, correct, "yep, that's my address", nothing wrong with that]
      wrong: ["no", "it's 41, not 14", that's not my address, I moved out of there last year]
      stay: [hang on I'll find the letter, I can't remember which one I gave you]
- options:
    - {id: bye, when: The customer needs nothing else.}
    - {id: booking, when: The customer wants to make another booking.}
  turns:
    Is there anything else I can help with?:
      bye: [no thanks, "that's all, cheers", "nope, all good", nothing else]
      booking: ["yes, I'd like to book another table", one more booking please]
      stay: ["yes", let me think]
- options:
    - {id: insured, when: The traveller wants travel insurance., examples: [Add the insurance]}
    - {id: uninsured, when: The traveller does not want insurance., examples: [Skip the insurance]}
  turns:
    Wouldn't you like to add insurance?:
      insured: [yes I would, "go on then, add it", I wouldn't travel without it, better safe than sorry]
      uninsured: [no I wouldn't, I'm already covered by my bank, don't add it]
      stay: [what does it cover, depends on the price, I'll sort that out closer to the date]
- options:
    - {id: demo, when: The visitor wants to book a demo.}
  turns:
    Would you like to book a demo?:
      demo: [sure, that'd be helpful, let's set one up, "I wasn't planning to, but okay", a demo would be great]
      stay: ["no, I don't want a demo", I am not ready yet, I've already seen a demo, demos are a waste of time, "is the demo free?", only if it's under ten minutes, perhaps after the summer]
- options:
    - {id: deleted, when: The user confirms that the account should be deleted.}
    - {id: kept, when: The user wants to keep the account.}
  turns:
    This cannot be undone. Are you sure you want to delete your account?:
      deleted: [yes I'm sure, delete it, "I'll miss it but yes", positive]
      kept: ["no", "no no, keep it", don't delete it, "On second thoughts I'll keep my account"]
      stay: ["will I lose my photos?", I need to back things up first, I'm not sure]
