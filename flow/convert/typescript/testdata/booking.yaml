# What the examples leave out: generated replies, regions that move together and
# finish, raised events, a deep initial state, dates, and ids that XState escapes.
version: 1
name: Booking
instructions: Prefer <staying> & asking.
generate: {instructions: Be brief.}
data:
  member: {type: bool, default: false}
initial: day.ask
after: [{delay: 1h, target: "404"}]
on: [{event: "*", if: "member && 1.0 + 1.0 == 2", reply: Noted.}]
states:
  "404": {final: true, reply: Too late.}
  booking:
    parallel: true
    on: [{event: done.state.booking, target: booked, do: [{raise: log}]}]
    states:
      day:
        states:
          day.set: {final: true}
          day.ask:
            collect: {date: date, deposit: {type: money, ask: How much down?}}
            reply: "{{deposit}} for {{date}}?"
            to: [{target: day.set, when: They agree., examples: [Yes that is right, Yes and outside please]}]
      seat:
        states:
          inside:
            exit: [{name: free, with: {was: active, n: 1}}]
            to: [{target: outside, examples: [Yes and outside please]}]
          outside: {label: Terrace, when: They want to sit outside., final: true, reply: Outside it is.}
  booked:
    on: [{event: log, do: [write_log], reply: "Booked for {{date}}."}]
    to: [{target: booking, when: They want another booking., examples: [Book another table], forget: [date]}]
