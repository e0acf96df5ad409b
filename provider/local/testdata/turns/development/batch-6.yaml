# Model-labelled turns, which the weights in clueweights.go are fitted on.
- options:
    - {id: sent, when: The customer made the transfer.}
  turns:
    Let me know as soon as the transfer has gone through.:
      sent: [it's gone through, transfer sent, "yes"]
      stay: [the transfer bounced, I'll make the transfer on payday, I can't make the transfer, I'm thinking about the transfer, the transfer is pending, no transfer yet]
- options:
    - {id: open, when: The door is open.}
  turns:
    Enter the code on the keypad. The door should unlock.:
      open: [door's open, "it unlocked, thanks", I'm in]
      stay: [the door is still shut, the door won't open, I'll try the door in a minute, door remains locked, if only the door would open]
- options:
    - {id: trial, when: The visitor starts the trial.}
  turns:
    "We have a free trial for 30 days. Interested?":
      trial: ["yes", "very, sign me up", I'll give it a go]
      stay: [no trial for me, I tried the trial last year and hated it, a trial sounds like hassle, maybe I'll do the trial in june, I doubt I'd use a trial, "no"]
- options:
    - {id: close, when: The customer confirms the closure.}
  turns:
    "To finish, please confirm that you want to close the account.":
      close: [I confirm, yes close it, go ahead, ok]
      stay: [don't close it, actually I'd like to keep it open, I'm having second thoughts about closing, "close it next month, not now", I can't confirm that, I'm in no hurry to close it]
- options:
    - {id: good, when: The repair was successful.}
    - {id: bad, when: The repair failed.}
  turns:
    "How did the repair go?":
      good: ["it went well, works like new", no problems at all]
      bad: [it's still broken, not well, they didn't manage to fix it]
      stay: [the repair is tomorrow, "don't know yet, haven't collected it", "the repair may have worked, too soon to know"]
- options:
    - {id: basic, when: The customer picks Basic.}
    - {id: plus, when: The customer picks Plus.}
    - {id: pro, when: The customer picks Pro.}
  turns:
    "Which plan would you like: Basic, Plus or Pro?":
      basic: [basic, "pro is overkill, basic will do"]
      plus: [plus please, "not basic, plus"]
      pro: [I'll go pro, "forget plus, give me pro"]
      stay: [none of them, definitely not pro, I'm leaning towards plus but need to think, plus is too expensive, I'll pick a plan after the trial, I doubt I need pro, "pro or plus, hard to choose"]
- options:
    - {id: cancel, when: The customer wants to cancel the order.}
    - {id: track, when: The customer wants to track the order.}
    - {id: return, when: The customer wants to return an item.}
  turns:
    "What would you like to do with your order?":
      cancel: [cancel it, I don't want it anymore]
      track: [where is it, "it hasn't come, where is it", "don't cancel, just tell me where it is"]
      return: [send it back, I'd like to return the shoes]
      stay: [I've decided against cancelling, "I'm keeping it, no return", cancelling is not what I want, I'm wondering whether to return it, I'd never cancel, there's no point returning it, I'll probably cancel next week, I nearly cancelled, please do not cancel my order, I have no intention of returning it, I'm not returning anything, hold the cancellation for now]
- options:
    - {id: noheat, when: There is no heating.}
    - {id: leak, when: The boiler is leaking.}
    - {id: noise, when: The boiler is making a noise.}
  turns:
    Tell me what is wrong with the boiler.:
      noheat: [the radiators are cold, heating won't come on]
      leak: [water is dripping from it, "no noise, but it leaks"]
      noise: [it bangs loudly]
      stay: [it isn't leaking, there is no leak, the heating is fine, it doesn't make any noise, the leak has stopped, "it might be leaking, can't tell", the noise went away]
- options:
    - {id: fine, when: The diner is happy.}
    - {id: problem, when: The diner has a complaint.}
  turns:
    "Is everything OK with your meal?":
      fine: [lovely thanks, "yes", no complaints, delicious]
      problem: [my soup is cold, "no", "not really, it's burnt"]
      stay: [haven't tasted it yet, ask me in five minutes]
- options:
    - {id: has, when: The caller has the reference.}
    - {id: lacks, when: The caller does not have the reference.}
  turns:
    "Do you have your booking reference to hand?":
      has: ["yes", got it here, "I do, it's AB123"]
      lacks: ["no", I've lost it, I don't have it, can't find it anywhere]
      stay: [let me dig it out, "it's somewhere, hang on", I might have it in my email]
- options:
    - {id: kids, when: The passenger is travelling with children.}
    - {id: alone, when: The passenger is travelling without children.}
  turns:
    "You're not travelling with children, are you?":
      kids: ["actually I am, two kids", my daughter is coming]
      alone: ["no, just me", no kids, I'm not]
      stay: ["the kids may come, undecided", not sure yet]
- options:
    - {id: survey, when: The customer will take the survey.}
    - {id: skip, when: The customer skips the survey.}
  turns:
    "Would you be willing to take a short survey?":
      survey: [sure, happy to, "if it's quick, yes"]
      skip: ["no", I haven't got time, skip it, I hate surveys]
      stay: [perhaps afterwards, "how short?"]
- options:
    - {id: agree, when: The client agrees.}
    - {id: object, when: The client objects to the contract.}
  turns:
    Please read the contract and say whether you agree.:
      agree: [I agree, looks fine to me, "yes"]
      object: [I don't agree, "no", I can't accept this]
      stay: [still reading, I'll agree once my solicitor has seen it, I'm inclined to agree but not yet, I neither agree nor disagree]
- options:
    - {id: keep, when: The patient will attend.}
    - {id: cancel, when: The patient no longer needs it.}
  turns:
    "Do you still need the appointment on Monday?":
      keep: ["yes", I'll be there, still need it]
      cancel: ["no", "I'm better now, don't need it", you can cancel it]
      stay: [I'll see how I feel on sunday, "probably, but I'll confirm tomorrow"]
- options:
    - {id: worse, when: The pain is worse.}
    - {id: better, when: The pain has improved.}
  turns:
    "Has the pain got worse?":
      worse: ["yes", much worse, it's unbearable now]
      better: [it's easing off, "no, it's better", "not worse, better actually"]
      stay: ["it comes and goes, hard to say", ask me after the tablets kick in]
- options:
    - {id: reset, when: The user has reset the password.}
    - {id: help, when: The user needs help.}
  turns:
    "Did you manage to reset your password, or do you need a hand?":
      reset: [I reset it, "managed it, thanks", "no help needed, it's reset"]
      help: [I need a hand, "couldn't reset it, help please"]
      stay: [I haven't tried yet, I'll reset it later, about to reset it]
