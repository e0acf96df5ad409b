# Model-labelled messages for options that have descriptions. Each flow's
# misfits are the other options' messages, when those options are not offered,
# and the list at the end.
flows:
  - - id: delivery
      when: The customer asks where a parcel is.
      keywords: [parcel, tracking, delivery]
      messages: [where's my package, my order still hasn't turned up, can you track my shipment, when will the box get here, the courier never came, "any news on my delivery?"]
    - id: returns
      when: The customer wants to return or exchange an item.
      keywords: [return, exchange, send back]
      messages: [these shoes are too small and I'd like a bigger pair, how do I send this back, I'd like to return the lamp, can I swap it for the blue one, need a returns label please]
    - id: discount
      when: The customer asks about coupons, discounts or sales.
      keywords: [coupon, discount, sale]
      messages: [my promo code was rejected, do students get money off, "any deals on this week?", have you got a voucher for me, when is your next sale]
    - id: stock
      when: The customer asks whether a product is in stock.
      keywords: [in stock, available, sold out]
      messages: [do you have this in medium, when will the kettle be available again, is the red one sold out, have you got any left, will you restock the desk]
    - id: person
      when: The customer asks for a person.
      keywords: [human, agent, person]
      messages: [let me talk to someone real, get me a representative, I want a human, put me through to your staff, can I speak to a manager]
  - - id: book
      when: The patient wants to book an appointment.
      keywords: [book, appointment, see a doctor]
      messages: [can I see the doctor on Friday, I need to schedule a check-up, "any free slots tomorrow morning?", I'd like to make an appointment, could you fit me in this week]
    - id: prescription
      when: The patient needs a prescription renewed or asks about medication.
      keywords: [prescription, refill, medicine]
      messages: [I've run out of my pills, need a refill of my inhaler, can I take ibuprofen with these tablets, please renew my prescription, what dose of the antibiotic should I take]
    - id: results
      when: The patient asks for test results.
      keywords: [results, lab, blood test]
      messages: [has my blood work come back, what did the x-ray show, I'm waiting to hear about my biopsy, are my lab results ready, did the scan find anything]
    - id: hours
      when: Questions about opening hours or the address.
      keywords: [open, hours, address]
      messages: [what time do you close, are you open on Sundays, where is the clinic, how do I find you, when do you open tomorrow]
    - id: insurance
      when: The conversation is about insurance, coverage, or fees.
      keywords: [insurance, covered, fee]
      messages: [do you take my health plan, how much does a visit cost, is physio covered by my policy, what's the copay, I changed insurers]
  - - id: password
      when: The user cannot sign in or has forgotten a password.
      keywords: [password, login, locked out]
      messages: [I'm locked out of my account, can't remember my passcode, it says my credentials are wrong, reset my password please, I can't log in]
    - id: network
      when: The user reports a problem with Wi-Fi, the VPN, or the internet connection.
      keywords: [wifi, vpn, internet]
      messages: [the wireless keeps dropping, I can't get online, vpn won't connect from home, websites take forever to load, no network in the meeting room]
    - id: printer
      when: The user has trouble printing or scanning.
      keywords: [printer, print, scanner]
      messages: [paper jam on the second floor, we're out of toner, my document won't print, the scanner gives blank pages, the copier is stuck]
    - id: equipment
      when: The user requests new hardware, such as a laptop, monitor or keyboard.
      keywords: [laptop, monitor, keyboard]
      messages: [could I get a second screen, I need a new computer, please order me a mouse, my new hire needs a macbook, can I have a headset]
    - id: phishing
      when: The user reports a suspicious email or a virus.
      keywords: [phishing, virus, suspicious]
      messages: [I think I clicked a scam link, got a weird message asking for my bank details, my pc has malware, "is this email genuine?", someone may have hacked me]
  - - id: table
      when: The guest wants to reserve a table.
      keywords: [reserve, table, booking]
      messages: [dinner for four at eight please, can we get a table tonight, I'd like to make a reservation, do you have room for a party of six, book us in for lunch]
    - id: diet
      when: The guest asks about allergies, vegan dishes or other dietary needs.
      keywords: [allergy, vegan, gluten]
      messages: [does the curry contain nuts, "anything without meat?", my son is coeliac, is the soup dairy free, do you serve halal food]
    - id: complaint
      when: The guest complains about the food or the service.
      keywords: [complaint, rude, cold food]
      messages: [the waiter was so rude, my steak was cold and tough, we waited an hour for our mains, worst meal I've ever had, there was a hair in my salad]
    - id: parking
      when: The guest asks where to park.
      keywords: [parking, car park, valet]
      messages: [is there a garage nearby, where can I leave my car, do you have valet, is parking free, "any spaces for a van?"]
    - id: lost
      when: The guest left something behind.
      keywords: [lost, left, forgot]
      messages: [I forgot my umbrella there last night, did anyone hand in a wallet, I think I left my coat, lost my phone at your place, do you have a lost and found]
  - - id: leave
      when: The employee wants time off.
      keywords: [holiday, vacation, day off]
      messages: [I'd like to take next week off, how many vacation days do I have left, can I book annual leave, I need Friday free for a wedding, requesting PTO in May]
    - id: pay
      when: Salary, payslips or tax forms.
      keywords: [salary, payslip, tax]
      messages: [my wages were short this month, when is payday, where do I download my W-2, I haven't been paid, can I get last month's pay stub]
    - id: sick
      when: The employee is ill and cannot work.
      keywords: [sick, ill, unwell]
      messages: [I've got the flu so I'm staying home, calling in sick today, I have a fever, not feeling well this morning, the doctor signed me off for a week]
    - id: resign
      when: The employee wants to resign.
      keywords: [resign, quit, notice]
      messages: [I quit, I'm handing in my notice, I've accepted a job elsewhere, how do I leave the company, I want to end my employment]
    - id: expenses
      when: The employee asks to be reimbursed for an expense.
      keywords: [expense, receipt, reimburse]
      messages: [how do I claim for my train ticket, I paid for the client lunch myself, where do I submit receipts, can I get my hotel costs back, mileage claim for March]
  - - id: baggage
      when: The traveller's luggage is lost or damaged.
      keywords: [bag, luggage, suitcase]
      messages: [my suitcase never came out, the wheel on my bag is broken, you lost my stuff, my backpack went to the wrong airport, baggage missing since Tuesday]
    - id: change
      when: The traveller wants to change or cancel a flight.
      keywords: [change flight, cancel, rebook]
      messages: [can I fly a day later, please call off my trip, I need to rebook, move me to the evening departure, cancel my ticket]
    - id: seat
      when: The traveller asks about seats or upgrades.
      keywords: [seat, upgrade, legroom]
      messages: [I'd like to be by the window, how much is business class, can we sit together, I need extra legroom, is an aisle free]
    - id: pets
      when: The traveller asks about bringing an animal.
      keywords: [pet, dog, cat]
      messages: [can my dog come in the cabin, I'm flying with a kitten, what are your rules on pets, is a parrot allowed on board, I have a guide dog]
    - id: status
      when: The traveller asks whether a flight is on time.
      keywords: [delayed, on time, status]
      messages: [is BA117 delayed, when does the plane land, has the Paris flight left yet, are we running late, what's the new departure time]
  - - id: leak
      when: The tenant reports a leak, a blocked drain or another plumbing problem.
      keywords: [leak, drain, toilet]
      messages: [water is dripping through the ceiling, the toilet won't flush, kitchen sink is clogged, a pipe has burst, the tap keeps running]
    - id: heating
      when: The heating or air conditioning does not work.
      keywords: [heating, boiler, air conditioning]
      messages: [the radiators are stone cold, it's freezing in the flat, AC blows warm air, the boiler has died, thermostat does nothing]
    - id: rent
      when: The tenant asks about paying rent.
      keywords: [rent, payment, due]
      messages: [can I pay a week late this month, how much do I owe, where do I send the rent, set up a direct debit, why did the rent go up]
    - id: noise
      when: The tenant complains about noisy neighbours.
      keywords: [noise, loud, neighbour]
      messages: [upstairs is blasting music again, the dog next door barks all night, there's a party and I can't sleep, people shouting in the hallway, the neighbors are too loud]
    - id: keys
      when: The tenant has lost a key or is locked out.
      keywords: [key, locked out, fob]
      messages: [I can't get into my apartment, my fob has gone missing, left my keys inside, need a spare key, the door shut behind me and I'm stuck outside]
  - - id: cancel
      when: The user wants to cancel their subscription.
      keywords: [cancel, unsubscribe, close account]
      messages: [end my membership, I'd like to unsubscribe, stop renewing my plan, close my account please, how do I cancel]
    - id: invoice
      when: The user needs an invoice or a receipt.
      keywords: [invoice, receipt, VAT]
      messages: [send me last month's bill, I need proof of payment, can you add our VAT number to the invoice, where are my receipts, my accountant wants a statement]
    - id: idea
      when: The user suggests a new feature.
      keywords: [feature, suggestion, idea]
      messages: [it would be great if you had dark mode, I have an idea for the app, please add calendar sync, feature request - bulk editing, here's a suggestion]
    - id: export
      when: The user wants to export or download their data.
      keywords: [export, download, backup]
      messages: [can I get everything as a CSV, how do I back up my notes, I want a copy of my files, export to excel, save my records to my computer]
    - id: bye
      when: The user says goodbye or has no more questions.
      keywords: [bye, that's all, thanks]
      messages: [that's all for today, see you later, bye now, nothing else thanks, have a good evening]
misfits: [hello, hi there, hmm, asdf qwer, what's the weather like, tell me a joke, who won the match last night, I have a question, can you help me, I like turtles, what is the capital of Peru, are you a robot, my cousin is getting married, one moment, what do you mean, I'm a customer, I want something, the user, testing 123, what can you do, write me a poem about the sea, how tall is Everest, good morning, I need to ask you something, bananas are yellow, "42", what's your favourite film, play some jazz, sorry wrong chat, how do I bake bread]
