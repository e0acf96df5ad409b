# yaml-language-server: $schema=../docs/flow.schema.json
version: 1
name: Shop support
description: Sorts a customer's problem into refund, delivery or sign-in, and closes or hands it on.
instructions: Close the conversation only when the customer says that they need nothing more.
initial: welcome
threshold: 0.7

# Reachable from every state.
to: [refund, delivery, sign_in, human]

stay:
  reply: Sorry, I did not follow. I can help with refunds, deliveries and signing in.
  handoff: {after: 3, target: human}

states:
  welcome:
    reply: Hello! What can I help you with?

  refund:
    when: The customer wants money back or disputes a charge.
    examples:
      - I was charged twice
      - Cancel it and refund me
      - The jacket is the wrong size and I would like to return it
      - There is a payment on my card that I do not recognise
    reply: Refunds reach your card within five days of asking at Orders › Return. Does that settle it?
    to: [done]

  delivery:
    when: The customer asks where a parcel is or when it will arrive.
    examples:
      - Where is my order?
      - The package still has not come
      - Tracking has not changed since Monday
      - Can I change the delivery address?
    reply: You can follow and redirect the parcel at Orders › Track. Does that settle it?
    to: [done]

  sign_in:
    when: The customer cannot get into their account.
    examples:
      - I forgot my password
      - It says my account is locked
      - The login page rejects my email
    reply: Choose "Forgot password" and we will email you a link. Does that settle it?
    to: [done]

  done:
    when: The customer says that the problem is solved.
    examples:
      - Yes, thanks
      - That worked
      - Great, that is all I needed
    reply: Glad to help. Goodbye!
    final: true

  human:
    when: The customer asks for a person.
    examples:
      - Let me talk to someone
      - I want a real agent
      - Put me through to your manager
    reply: I am passing you to a colleague, who will see this conversation.
    final: true
