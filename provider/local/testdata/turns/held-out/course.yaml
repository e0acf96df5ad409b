version: 1
name: course
states:
  ask:
    reply: Tell me once you have finished the reading and I will start the quiz.
    to: [quiz, explain]
  quiz:
    when: The student has finished the reading and is ready for the quiz.
    examples:
      - I have read it
      - Ready
      - Start the quiz
    final: true
  explain:
    when: The student needs something in the reading explained.
    examples:
      - What does this term mean?
      - I am confused by section two
    final: true
