version: 1
name: gym
states:
  ask:
    reply: Are you sure you want to cancel your membership?
    to: [cancel, keep]
  cancel:
    when: The member confirms the cancellation.
    examples:
      - Yes, cancel it
      - I am sure
      - End my membership
    final: true
  keep:
    when: The member wants to keep the membership.
    examples:
      - No, keep it
      - I changed my mind
      - I will stay
    final: true
