version: "3.1"
rules:
  - rule: Tell the hours
    steps:
      - intent: ask_hours
      - action: utter_hours
  - rule: Begin a booking
    steps:
      - intent: book_table
      - action: booking_form
      - active_loop: booking_form
  - rule: Finish a booking
    condition:
      - active_loop: booking_form
    steps:
      - action: booking_form
      - active_loop: null
      - slot_was_set:
          - requested_slot: null
      - action: action_book
