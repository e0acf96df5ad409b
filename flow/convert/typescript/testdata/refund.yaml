data: {order: object}
states:
  looking:
    on:
      - {event: found, if: "order.total > 50", target: review}
      - {event: found, target: other}
  review: {final: true}
  other: {final: true, reply: "It is {{order.total * 2.0}}{{order.items[1].name}}{{order.buyer.name}}."}
