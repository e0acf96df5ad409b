# A browser suite for the demo shop. Start the shop with `turnout demo`, then:
#
#   turnout qa shop.qa.yaml
#
# The first run records each case, and later runs replay it with no model.
version: 1
name: Kettle & Cup
base_url: http://127.0.0.1:7421

facts:
  email: customer-{run}@example.com # {run} is new for each run, so runs never meet
  password: {value: pour-over-93, env: SHOP_PASSWORD}

setup:
  - send: POST /api/accounts
    json: {email: "{email}", password: "{password}", name: Test customer}
cleanup:
  - {send: DELETE /api/account, user: "{email}", password: "{password}"}

# A role signs in once, and its cases start signed in.
roles:
  customer:
    start: /sign-in
    steps:
      - sign in
    expect: {text: "Hello, Test customer"}

cases:
  - name: Search finds a product
    tags: [catalogue, smoke]
    steps:
      - search for kettle
    expect:
      text: [Showing 1 product, Gooseneck Kettle]
      no_text: Stoneware Mug
      no_console_errors: true

  - name: A category shows only its products
    tags: [catalogue]
    steps:
      - click Tea
    expect:
      text: [Cast Iron Teapot, Tea Caddy]
      no_text: [Burr Grinder, Stoneware Mug]

  - name: Products can be sorted by price
    tags: [catalogue]
    steps:
      - choose Lowest price from Sort by
    expect:
      text:
        - Stoneware Mug $18.00 Tea Caddy $22.00
        - Gooseneck Kettle $64.00 Burr Grinder $120.00

  - name: A sold-out product cannot be bought
    tags: [product]
    start: /products/flask
    expect:
      controls: {Sold out: disabled, Quantity: absent}

  - name: The cart adds up
    tags: [product, cart, smoke]
    steps:
      - open Stoneware Mug
      - set Quantity to 2
      - click Add to cart
      - expect: {text: Added 2 × Stoneware Mug}
      - open Cart
    expect:
      text: [Subtotal $36.00, Delivery $5.00, Total $41.00]
      controls:
        Quantity: {value: "2", in: Stoneware Mug}
      no_console_errors: true

  - name: Lines can be changed and removed
    tags: [cart]
    start: /products/kettle
    irreversible: allow # a button that says Remove is refused without it
    steps:
      - click Add to cart
      - go to {base_url}/products/caddy
      - click Add to cart
      - open Cart
      - type 2 into Quantity in the row for Gooseneck Kettle
      - click Update in the row for Gooseneck Kettle
      - expect: {text: [Subtotal $150.00, Delivery Free]}
      - click Remove in the row for Tea Caddy
    expect:
      text: [Gooseneck Kettle, Total $128.00]
      no_text: Tea Caddy

  - name: A coupon and gift wrap change the total
    tags: [cart, coupon]
    start: /products/grinder
    facts: {coupon: WELCOME10}
    steps:
      - click Add to cart
      - open Cart
      - type {coupon} into Coupon
      - click Apply
      - expect: {text: Total $108.00}
      - tick Gift wrap
    expect:
      text: Total $112.00
      controls: {Gift wrap: checked}

  - name: A wrong password is refused
    tags: [sign-in]
    start: /sign-in
    steps:
      - type {email} into Email
      - type not-the-right-one into Password
      - click the Sign in button
    expect:
      error: That email and password do not match
      no_text: Hello,

  # It signs in for itself, as signing out would end the role's session for every case.
  - name: Signing out ends the session
    tags: [sign-in, smoke]
    steps:
      - click Sign in
      - sign in
      - expect: {text: "Hello, Test customer"}
      - click Sign out
      - go to {base_url}/orders
    expect: {url: /sign-in, no_text: "Hello,"}

  - name: Checkout asks for an address
    tags: [checkout]
    role: customer
    start: /products/dripper
    irreversible: allow
    steps:
      - click Add to cart
      - go to {base_url}/checkout
      - click Place order
    expect:
      error: Enter the street and number
      url: /checkout

  # Cases of one group run in order. The second finds the order that the first placed.
  - name: A customer places an order
    tags: [checkout, orders, smoke]
    role: customer
    group: purchase
    start: /products/teapot
    irreversible: allow
    facts: {recipient: "Parcel desk {unique}"}
    steps:
      - click Add to cart
      - open Cart
      - click Checkout
      - expect: {text: [1 × Cast Iron Teapot, Total $63.00]}
      - type {recipient} into Full name
      - type 12 Mill Lane into Street address
      - type Leeds into City
      - type LS1 4AB into Postcode
      - click Place order
      - read the order number
    expect:
      text: [Thank you, "{recipient} 12 Mill Lane Leeds LS1 4AB", Total $63.00]
      answer: KC-
      no_console_errors: true

  - name: The order is in the history
    tags: [orders]
    role: customer
    group: purchase
    steps:
      - open Orders
    expect: {text: 1 × Cast Iron Teapot $63.00 Being packed}

  - name: An order can be canceled
    tags: [cancel]
    role: customer
    irreversible: allow
    setup:
      - send: POST /api/orders
        user: "{email}"
        password: "{password}"
        json: {product: carafe}
        save: {order: number}
    start: /orders/{order}
    steps:
      - click Cancel order
      - expect: {text: "Cancel order {order}?"}
      - click "Yes, cancel it"
    expect:
      text: Status Canceled
      controls: {Cancel order: absent}

  # It has an account of its own, as other cases look for the shared one's name.
  - name: Settings are kept
    tags: [settings]
    facts: {email: "settings-{unique}@example.com"}
    setup:
      - send: POST /api/accounts
        json: {email: "{email}", password: "{password}"}
    cleanup:
      - {send: DELETE /api/account, user: "{email}", password: "{password}"}
    start: /sign-in
    steps:
      - sign in
      - open Settings
      - type Night owl into Display name
      - tick Monthly newsletter
      - click Save changes
      - expect: {text: Your changes have been saved}
      - reload
    expect:
      text: Hello, Night owl
      controls: {Monthly newsletter: checked}
