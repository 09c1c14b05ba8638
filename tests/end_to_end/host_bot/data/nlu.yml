version: "3.1"
nlu:
  - intent: ask_hours
    examples: |
      - when do you open
      - what are your hours
  - intent: book_table
    examples: |
      - book a table
      - I need a table
