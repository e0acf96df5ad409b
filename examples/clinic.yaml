# yaml-language-server: $schema=../docs/flow.schema.json
version: 1
name: Dental reception
description: Books, moves and cancels appointments. The same words lead to different states, depending on the question asked.
instructions: Pain, bleeding or swelling comes before anything else in the message.
initial: welcome

to: [urgent]

states:
  welcome:
    reply: Dental reception. Would you like to book, move or cancel an appointment?
    to: [book, move, cancel, hours]

  book:
    when: The caller wants a new appointment.
    examples: [I need a check-up, Can I book a cleaning?, I would like to see the dentist]
    reply: Does the morning or the afternoon suit you better?
    to: [morning, afternoon]

  move:
    when: The caller wants to change the time of an appointment that they have.
    examples: [Can I reschedule?, I need to come on a different day, Please push my visit back a week]
    reply: Of course. Does the morning or the afternoon suit you better?
    to: [morning, afternoon]

  morning:
    when: The caller prefers the morning.
    examples: [Before lunch, As early as possible, Around 9 am]
    reply: We will text you the next free morning slots.
    final: true

  afternoon:
    when: The caller prefers the afternoon.
    examples: [After lunch, Late in the day, Around 4 pm]
    reply: We will text you the next free afternoon slots.
    final: true

  cancel:
    when: The caller wants to cancel an appointment.
    examples: [Cancel my visit, Please take me off the list for Friday, Call off my check-up]
    reply: Shall I cancel it, or would you rather pick another time?
    to:
      # Criteria on a transition replace the state's own, on that way alone.
      - target: cancelled
        when: The caller confirms the cancellation.
        examples: [Cancel it, "Yes, go ahead and cancel"]
      - target: move
        when: The caller would rather pick another time.
        examples: [Another time please, Let us find a new day]

  cancelled:
    reply: Reception will cancel it and text you to confirm.
    final: true

  hours:
    when: The caller asks when the practice is open.
    examples: [What are your opening hours?, Are you open on Saturdays?, When do you close?]
    reply: We are open from 8 to 6, Monday to Friday. Would you like to book?
    to: [book]

  urgent:
    when: The caller is in pain, is bleeding or has broken a tooth.
    examples: [I have a terrible toothache, My gum will not stop bleeding, My face is swollen, I knocked a tooth out]
    reply: Please ring our emergency line now. A dentist answers it day and night.
    final: true
