# yaml-language-server: $schema=../docs/suite.schema.json
version: 1
cases:
  - name: A small order is refunded
    stubs:
      - {action: find_order, data: {order: {total: 30}}}
    turns:
      - say: I'd like my money back
        state: ask
        reply_contains: order number
      - say: It is B-1042
        state: confirm
        values: {number: B-1042}
        actions: [find_order]
        reply_contains: $30
      - say: Yes, please do
        state: refunded
        actions: [refund_order]

  - name: A large order needs approval
    turns:
      - say: Please refund order B-77
        state: looking
        values: {number: B-77}
      - event: done.find_order
        data: {order: {total: 400}}
        state: human
        reply_contains: approval

  - name: A VIP needs none, and keeps the order
    data: {vip: true}
    stubs:
      - {action: find_order, data: {order: {total: 400}}}
    turns:
      - say: Please refund order B-77
        state: confirm
      - say: No, I think I'll keep it
        state: kept

  - name: An order that is not found is asked for again
    stubs:
      - {action: find_order, event: error.find_order}
    turns:
      - say: I need a refund for B-9
        state: ask
        values: {number: null}
        reply_contains: [cannot find B-9, order number]

  - name: The order system does not answer
    turns:
      - say: Please refund order B-77
        state: looking
      - wait: 9s
        moved: false
      - wait: 1s
        state: human
        reply_contains: not answering

  - name: A question on the side
    turns:
      - say: I'd like my money back
        state: refund
      - say: By the way, what are your opening hours?
        state: ask
        reply_contains: [9 to 5, order number]

  - name: Text messages, without losing the topic
    turns:
      - say: I'd like my money back
        state: [refund, by_email]
      - say: Could you send me updates by SMS?
        state: [ask, by_text]
        actions: [prefer_texts]

  - name: The customer asks for a person
    turns:
      - say: Can I speak to a human?
        state: human

  - name: Three messages that fit nothing
    turns:
      - say: What is the capital of Peru?
        moved: false
      - say: Tell me a joke about penguins
        moved: false
      - say: Who won the football?
        state: human
