# yaml-language-server: $schema=../docs/flow.schema.json
version: 1
name: Order desk
description: Looks an order up in the shop's own system, refunds a small one at once, and answers a question on the side.

# What the application may supply: vip at the start, and order once it has looked.
data:
  vip: {type: bool, default: false}
  order: object

to: [human]
stay:
  handoff: {after: 3, target: human}

states:
  desk:
    parallel: true
    states:
      # The first region is what the conversation is about.
      topic:
        states:
          helping:
            to: [hours] # from every state inside
            states:
              welcome:
                reply: Hello! I can refund an order for you.
                to: [refund]

              refund:
                when: The customer wants money back for an order.
                examples:
                  - I want a refund
                  - I would like to return my order
                  - It arrived broken, please give me my money back
                states:
                  ask:
                    collect:
                      number: {type: pattern, pattern: 'B-\d+', about: the order number, ask: "What is the order number?"}
                    always: looking

                  looking:
                    reply: One moment, I am looking up {{number}}.
                    entry: [{name: find_order, with: {id: number}}]
                    on:
                      - {event: done.find_order, if: "order.total <= 50 || vip", target: confirm}
                      - {event: done.find_order, target: human, reply: A refund of that size needs approval.}
                      - {event: error.find_order, target: ask, forget: [number], reply: "I cannot find {{number}}."}
                    after:
                      - {delay: 10s, target: human, reply: Our order system is not answering.}

                  confirm:
                    reply: Order {{number}} came to ${{order.total}}. Shall I refund it?
                    to: [refunded, kept]

              back: {history: deep}

          # A digression: it answers, and goes back to wherever helping was left.
          hours:
            when: The customer asks about opening hours.
            examples:
              - When are you open?
              - What time do you close today?
              - Are you open on Sundays?
            reply: We are open from 9 to 5, Monday to Friday.
            always: back

      # The second region runs beside it, and leaves the topic where it is.
      updates:
        states:
          by_email:
            to: [by_text]
          by_text:
            when: The customer wants updates by text message.
            examples:
              - Text me the updates
              - Send me an SMS instead of an email
              - I prefer text messages
            reply: I will send updates by text message.
            entry: [prefer_texts]

  refunded:
    when: The customer agrees to the refund.
    examples:
      - Yes please
      - Yes, go ahead
      - Sure, do it
    reply: Done. The money will reach your card within five days.
    entry: [{name: refund_order, with: {id: number, amount: order.total}}]
    final: true

  kept:
    when: The customer declines the refund.
    examples:
      - No thanks
      - No, I will keep it
      - I have changed my mind
    reply: All right, the order stays as it is.
    final: true

  human:
    when: The customer asks for a person.
    examples:
      - Let me talk to someone
      - I want a real agent
      - Put me through to your manager
    reply: I am passing you to a colleague.
    final: true
