version: 1
cases:
  - name: Two regions finish at once
    now: 2027-03-01T23:30:00-05:00
    turns:
      - {say: tomorrow, values: {date: "2027-03-02", deposit: null}}
      - {say: $20.50, reply_contains: "20.50"}
      - {say: "Actually make it $30", values: {deposit: 30}, moved: false}
      - {say: Yes and outside please, state: booked, actions: [free, write_log], reply_matches: "(?i)BOOKED"}
      - {say: Book another table, state: [day.set, inside]}
  - name: Events and timers
    turns:
      - {event: note, actions: []}
      - {event: note, data: {member: true}, values: {member: true}}
      - {wait: 59m30s, state: day.ask}
      - {wait: 30s, state: "404"}
  - name: A start elsewhere
    start: inside
    turns:
      - {say: Yes and outside please, state: booked}
  - name: A value that the application supplies
    data: {date: " 2027-06-14"}
    turns:
      - {say: $20, values: {date: "2027-06-14", deposit: 20}}
      - {say: "not the 14th, the 15th", values: {date: "2027-06-15"}}
