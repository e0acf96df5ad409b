# yaml-language-server: $schema=../docs/suite.schema.json
version: 1
cases:
  - name: A refund, settled
    tags: [refund]
    turns:
      - say: You billed me two times for one order
        state: refund
        reply_contains: five days
      - say: Perfect, thank you
        state: done

  - name: A late parcel, settled
    tags: [delivery]
    turns:
      - say: My parcel should have arrived last week
        state: delivery
      - say: That solved it, thanks
        state: done

  - name: Locked out, settled
    turns:
      - say: I can't log in to my account
        state: sign_in
      - say: It worked, I'm in
        state: done

  - name: The customer changes the subject
    tags: [refund, delivery]
    turns:
      - say: When will my shoes be delivered?
        state: delivery
      - say: Actually, I would rather have my money back
        state: refund

  - name: The customer asks for a person
    start: refund
    turns:
      - say: Can I speak to a human being please?
        state: human

  - name: Small talk stays, and the third in a row is handed off
    turns:
      - say: What is the capital of Peru?
        moved: false
        reply_contains: did not follow
      - say: Tell me a joke about penguins
        moved: false
      - say: Who won the football last night?
        state: human
