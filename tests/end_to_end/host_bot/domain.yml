version: "3.1"
intents: [ask_hours, book_table]
slots:
  guest:
    type: text
    influence_conversation: false
    mappings:
      - type: from_text
        conditions: [{active_loop: booking_form, requested_slot: guest}]
  day:
    type: text
    influence_conversation: false
    mappings:
      - type: from_text
        conditions: [{active_loop: booking_form, requested_slot: day}]
forms:
  booking_form:
    required_slots: [guest, day]
actions: [action_book]
responses:
  utter_hours: [{text: We open at nine.}]
  utter_ask_guest: [{text: "In whose name?"}]
  utter_ask_day: [{text: "For which day?"}]
