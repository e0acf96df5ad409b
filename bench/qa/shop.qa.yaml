# The journeys of peer/shop.spec.js, step for step. The benchmark repeats the cases, each time with a new number for NUMBER.
version: 1
name: Benchmark
facts: {email: demo@example.com, password: steep-4-minutes}
cases:
  - name: Search NUMBER
    steps:
      - type kettle into Search products
      - click Search
    expect: {text: [Showing 1 product, Gooseneck Kettle], no_text: Stoneware Mug}
  - name: Browse NUMBER
    steps:
      - click Tea
      - expect: {text: Tea Caddy, no_text: Burr Grinder}
      - click Cast Iron Teapot
    expect: {url: /products/teapot, text: $58.00}
  - name: Cart NUMBER
    steps:
      - click Stoneware Mug
      - type 2 into Quantity
      - click Add to cart
      - expect: {text: Added 2 × Stoneware Mug}
      - click Cart
    expect: {text: Total $41.00, controls: {Quantity: {value: "2"}}}
  - name: Coupon NUMBER
    start: /products/grinder
    steps:
      - click Add to cart
      - expect: {text: Added 1 × Burr Grinder}
      - click Cart
      - type WELCOME10 into Coupon
      - click Apply
      - expect: {text: Total $108.00}
      - tick Gift wrap
    expect: {text: Total $112.00, controls: {Gift wrap: checked}}
  - name: Sign in NUMBER
    start: /sign-in
    steps:
      - type {email} into Email
      - type {password} into Password
      - click the Sign in button
      - expect: {text: "Hello, Demo customer"}
      - click Orders
      - expect: {url: /orders}
      - click Sign out
    expect: {no_text: "Hello,"}
