# Model-labelled turns that are negated, hedged or bare. The cues were written
# with these in view, so they guard against regressions and measure nothing.
- options:
    - {id: solved, when: The customer confirms that the problem is solved., examples: [it works, fixed, all good now]}
    - {id: person, when: The customer asks for a person., examples: [human, agent]}
    - {id: refund, when: The customer wants a refund., examples: [refund, money back]}
  turns:
    Please restart the router. Does it work now?:
      solved: [It works now, "That fixed it, thanks", "Fixed, no problem", "It wasn't working before but it is fixed now", "yes", yep it does]
      stay: [It is not fixed, It still doesn't work, far from fixed, the problem is back, I need this fixed, It no longer works, "Is it fixed?", "I thought it was fixed", "It worked, but then it failed again", "no", nope, ok, "I don't want a refund", "No need for a human"]
      person: ["It's not fixed, get me a human", "I don't want a refund, I want to talk to a person"]
      refund: [I haven't received my refund]
    Is it still broken?: {stay: ["yes", yeah]}
    Are you using Chrome?: {stay: ["yes", "no"]}
    What do you see on the screen?: {stay: ["yes", done]}
    Would you like to talk to a person?: {person: [yes please, sure, ok], stay: ["no", maybe later]}
    Would you like a refund or a person?: {stay: ["yes"]}
    "": {stay: ["yes", "no", done]}
- options:
    - {id: trial, when: The visitor wants to start a free trial., examples: [trial, try it]}
    - {id: leave, when: The visitor says they are not interested., examples: [not interested, no thanks]}
  turns:
    Shall I start your free trial?:
      trial: ["yes", "Can I get a trial?", start my trial]
      leave: ["I'm not interested", no thanks]
      stay: [I am not ready for a trial yet, "I'll start the trial later", "I'd like a trial, but not now", I am interested]
- options:
    - {id: uploaded, when: The user confirms that the file is uploaded.}
  turns:
    Upload the file, and let me know when that's done.:
      uploaded: [done, "yes", I uploaded the file]
      stay: [I haven't uploaded the file, "How do I upload the file?", the upload failed, I want to upload the file, I will upload the file, ok, not yet]
- options:
    - {id: agreed, when: The customer agrees to the new price.}
    - {id: declined, when: The customer declines the new price.}
  turns:
    It comes to 40 euros. Shall I go ahead?:
      agreed: ["yes", go ahead]
      declined: ["no"]
- options:
    - {id: better, when: The patient says that the pain is gone., examples: [the pain is gone]}
    - {id: worse, when: The patient says that the pain is not gone., examples: [it still hurts]}
  turns:
    How is your back?:
      better: [The pain is gone now]
      worse: [The pain is not gone, it still hurts a lot]
