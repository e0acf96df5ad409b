# What each message gives, in Go and in an exported project's values.ts alike. It is Wednesday 2027-03-10.
fields:
  - {name: guests, type: number, ask: "How many guests?"}
  - {name: nights, type: number}
  - {name: party_size, type: number}
  - {name: days, type: number}
  - {name: amount, type: money, about: the amount to refund}
  - {name: day, type: date}
  - {name: arrival, type: date, about: the day of arrival}
  - {name: departure, type: date, about: the day of departure}
  - {name: birthday, type: date}
  - {name: email, type: email}
  - {name: phone, type: phone}
  - {name: order, type: pattern, pattern: '^(B|C)-\d+$'}
  - {name: zip, type: pattern, pattern: '\d{5}'}
  - {name: locator, type: pattern, pattern: '(?i)X[A-Z]{3}'}
  - {name: voucher, type: pattern, pattern: '[A-Z]{6}'}
  - {name: name, type: text}
  - {name: size, type: choice, choices: [small, large, extra large]}
  - {name: payment, type: choice, choices: [credit card, bank transfer, cash]}
  - {name: from, type: choice, choices: [Paris, São Paulo]}
  - {name: to, type: choice, choices: [Paris, São Paulo]}

# One field, which was asked for: each message and its value.
answers:
  guests:
    "4": 4
    twenty-five: 25
    a dozen: 12
    two dozen please: 24
    one hundred and five: 105
    two thousand three hundred: 2300
    1.5 million: 1500000
    "1,200.50": 1200.5
    "1.200,50": 1200.5
    "1,200": 1200
    "-3": -3
    we are 4 people: 4
    "not 30, 40": 40
    not 30 but 40: 40
    "40, not 30": 40
    "1.200": null
    "1,2,3": null
    two fifty: null
    two and three: null
    two and a half: null
    half a dozen: null
    not 30: null
    not 30 or 40: null
    30 is wrong: null
    3 or 4: null
    3-4: null
    3 to 4: null
    more than 5: null
    one moment: null
    at 7 pm: null
    "$30": null
    it is booking 48213: null
  amount:
    "$30": 30
    "-20": null
    30 euros: 30
    "12,50 €": 12.5
    EUR 45: 45
    twenty bucks: 20
    "19.99": 19.99
    "$25 for order 48213": 25
    "order B-77, 30": 30
    order 48213: null
    "#48213": null
    B-77: null
    "$5k": null
    1 200 euros: null
    12 dollars and 50 cents: null
    I have waited 2 weeks: null
    "is $30 the limit?": null
  day:
    "2027-03-14": "2027-03-14"
    14th of March: "2027-03-14"
    "March 14, 2028": "2028-03-14"
    2 Feb: "2028-02-02"
    I bought it on 28 December: "2026-12-28"
    25/4/2027: "2027-04-25"
    4/25/2027: "2027-04-25"
    4.4.2027: "2027-04-04"
    Today: "2027-03-10"
    the day after tomorrow: "2027-03-12"
    Friday: "2027-03-12"
    last Friday: "2027-03-05"
    next Monday: "2027-03-15"
    next Wednesday: "2027-03-17"
    Sunday 14 March: "2027-03-14"
    "I can't do Friday, Saturday then": "2027-03-13"
    in 3 days: "2027-03-13"
    in twenty-one days please: "2027-03-31"
    in a week: "2027-03-17"
    two weeks from now: "2027-03-24"
    a week from today: "2027-03-17"
    I ordered it 10 days ago: "2027-02-28"
    the 15th: "2027-03-15"
    "the 2nd, at 7 pm": "2027-04-02"
    it came on the 28th: "2027-02-28"
    "not the 14th, the 15th": "2027-03-15"
    Friday the 19th: "2027-03-19"
    "Friday, on the 2nd floor": "2027-03-12"
    in 3 or 4 days: null
    in a day or two: null
    within 3 days: null
    in 3 business days: null
    not in 3 days: null
    it arrived in 3 days: null
    in 2 weeks and 3 days: null
    in 2 weeks on Friday: null
    Friday in 2 weeks: null
    in 2 weeks from Friday: null
    a few days ago: null
    in a million days: null
    the 10th: null
    the 32nd: null
    Friday the 18th: null
    the 14th or 15th: null
    14th or 15th of March: null
    "in June, the 15th": null
    the 15th of next month: null
    the 2nd one: null
    3/4/2027: null
    30 February: null
    Monday 14 March: null
    Wednesday: null
    next Friday: null
    Friday next week: null
    a week from tomorrow: null
    Friday doesn't work: null
    Friday or Saturday: null
    3 to 5 April: null
    before Friday: null
  birthday: {4 May 1990: "1990-05-04", 4 May: null, the 4th: null}
  days: {in 3 days: 3}
  email:
    "It’s ada@example.org.": ada@example.org
    "not a@example.org, b@example.org": b@example.org
    ada at example: null
  phone:
    "+44 (0)20 7946 0958": "+442079460958"
    "(555) 010-4477": "5550104477"
    06 12 34 56 78: "0612345678"
    "5550104477": "5550104477"
    "12345": null
    "2027-03-14": null
  order:
    where is b-77?: B-77
    I never received B-77: B-77
    "not B-77, C-78": C-78
    AB-77: null
    B-77x: null
  zip: {"94110": "94110", "9411012": null, "$12000": null, B-12345: null}
  locator: {it is xabc: xabc}
  voucher: {SPRING please: SPRING}
  name:
    "  Ada   Lovelace ": Ada Lovelace
    My name is Ada.: Ada
    why do you ask?: null
    I don't know: null
  size:
    Extra Large please: extra large
    "not small, large": large
    no small: null
    small or large: null
    not the big kind: null

# What the application supplies for a field, and the value that it makes, if any.
supplied:
  day: {"2027-03-14": "2027-03-14", "2027-02-30": null, "2027-3-14": null, tomorrow: null, "": null}
  email: {" ada@example.org ": ada@example.org, ada: null, ada@example: null}
  phone: {"+44 (0)20 7946 0958": "+442079460958", "12345": null, call me: null, "": null}
  order: {b-77: B-77, "order B-77": null}
  size: {LARGE: large, huge: null}
  name: {" any  text": " any  text"}

# `wants` are the fields, `asked` one of them. `after` is the last reply. `picks` is the model's sure answer to each question that must be put.
cases:
  - {say: "30", wants: [amount]}
  - {say: the amount is 30, wants: [amount], values: {amount: 30}}
  - {say: I have 2 questions, wants: [guests]}
  - {say: a table for 4, wants: [guests], values: {guests: 4}}
  - {say: "table for two at 7 tomorrow", wants: [party_size, day], values: {party_size: 2, day: "2027-03-11"}}
  - {say: a party of 6 people, wants: [guests, nights], values: {guests: 6}}
  - {say: there are 4 of us, wants: [party_size], values: {party_size: 4}}
  - {say: 4 guests, wants: [party_size], asked: party_size, values: {party_size: 4}}
  - {say: a table for 4, wants: [nights]}
  - {say: a room for 2 nights, wants: [guests, nights], values: {nights: 2}}
  - {say: we are 5 minutes late, wants: [guests]}
  - {say: 2 of us are vegan, wants: [guests], known: {guests: 4}}
  - {say: in 3 days, wants: [day, guests], values: {day: "2027-03-13"}}
  - {say: in 3 days, wants: [day, days], asked: days, values: {days: 3}}
  - {say: I will take the 2nd, wants: [day]}
  - {say: book it for the 2nd, wants: [day], values: {day: "2027-04-02"}}
  - {say: "not the 14th, the 15th", wants: [day], known: {day: "2027-06-14"}, after: "2027-06-14, right?", values: {day: "2027-06-15"}}
  - {say: change it from the 14th to the 12th, wants: [day], known: {day: "2027-06-14"}, values: {day: "2027-06-12"}}
  - {say: make it the 1st, wants: [day], known: {day: "2027-06-30"}}
  - {say: make it the 2nd, wants: [day], known: {day: "2027-03-14"}}
  - {say: the 15th, wants: [day], asked: day, after: "Which day in June?"}
  - {say: the 15th, wants: [day], asked: day, after: "May I have the day?", values: {day: "2027-03-15"}}
  - {say: the 9th, wants: [arrival, departure], asked: departure, known: {arrival: "2027-06-05"}}
  - {say: Ada, wants: [name]}
  - {say: something big, wants: [size]}
  - {say: "refund $30 on B-77 to a@example.org", wants: [amount, order, email], values: {amount: 30, order: B-77, email: a@example.org}}
  - {say: 4 guests for 2 nights, wants: [guests, nights], values: {guests: 4, nights: 2}}
  - {say: 2 nights, wants: [guests, nights], asked: guests, values: {nights: 2}}
  - {say: "2", wants: [guests, nights], asked: nights, known: {guests: 4}, values: {nights: 2}}
  - {say: "94110", wants: [zip, amount], asked: zip, values: {zip: "94110"}}
  - {say: to Paris from são paulo, wants: [from, to], values: {from: São Paulo, to: Paris}}
  - {say: "actually, make it 40", wants: [amount], known: {amount: 30}, values: {amount: 40}}
  - {say: "yes, but we are 5 now", wants: [guests], known: {guests: 4}, values: {guests: 5}}
  - {say: "not 30, 40", wants: [amount, guests], asked: guests, known: {amount: 30}, values: {amount: 40}}
  - {say: change it from 30 to 40, wants: [amount], known: {amount: 30}, values: {amount: 40}}
  - {say: "$40", wants: [amount], known: {amount: 30}, values: {amount: 40}}
  - {say: "$30", wants: [amount], known: {amount: 30}}
  - {say: "actually, the postage was $5", wants: [amount], known: {amount: 30}, picks: {amount: none_of_these}}
  - {say: "actually I want it on Friday", wants: [day], known: {day: "2027-03-14"}, values: {day: "2027-03-12"}}
  - {say: shipping cost me $5, wants: [amount], known: {amount: 30}}
  - {say: "sorry, are you open tomorrow?", wants: [day], known: {day: "2027-03-14"}}
  - {say: "no, B-78", wants: [order, name], asked: name, known: {order: B-77}, values: {order: B-78}}
  - {say: I have 2 questions, wants: [guests], asked: guests, picks: {guests: none_of_these}}
  - {say: "I paid $80 and want $30.50 back", wants: [amount], picks: {amount: "30.50"}, values: {amount: 30.5}}
  - {say: "3/4/2027 until 20/4/2027", wants: [arrival], asked: arrival, picks: {arrival: none_of_these}}
  - {say: the big kind, wants: [size], asked: size, picks: {size: large}, values: {size: large}}
  - {say: 5 April, wants: [arrival, departure], picks: {arrival: "2027-04-05", departure: "2027-04-05"}}
  - say: we arrive on 5 April and leave on 9 April
    wants: [arrival, departure]
    picks: {arrival: "2027-04-05", departure: "2027-04-09"}
    values: {arrival: "2027-04-05", departure: "2027-04-09"}
