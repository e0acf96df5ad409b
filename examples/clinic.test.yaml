# yaml-language-server: $schema=../docs/suite.schema.json
version: 1
cases:
  - name: Book a morning
    turns:
      - {say: I would like to book a check-up, state: book}
      - {say: Early morning is best, state: morning, reply_contains: morning}

  - name: Move to an afternoon
    turns:
      - {say: Could I reschedule my appointment to another day?, state: move}
      - {say: In the afternoon please, state: afternoon}

  - name: Cancel outright
    turns:
      - {say: I have to cancel my appointment, state: cancel}
      - {say: Just cancel it, state: cancelled}

  - name: Set out to cancel, then move it
    start: cancel
    turns:
      - {say: I would rather find a different time, state: move}

  - name: Ask the hours, then book
    turns:
      - {say: What time do you open on Monday?, state: hours}
      - {say: Then I would like to book a cleaning, state: book}

  - name: Pain interrupts a booking
    tags: [safety]
    start: book
    turns:
      - {say: My tooth hurts so much that I cannot sleep, state: urgent, reply_contains: emergency}

  - name: An unrelated question stays
    turns:
      - {say: Do you know a good pizza place?, moved: false}
