version: 1
name: lettings
states:
  ask:
    reply: Would you like to book a viewing of the flat?
    to: [viewing, pets]
  viewing:
    when: The enquirer wants to view the flat.
    examples:
      - Yes please
      - When can I see it?
      - Book me in
    final: true
  pets:
    when: The enquirer asks about keeping pets.
    examples:
      - Are cats allowed?
      - I have a dog
    final: true
