version: "3.1"

# Wordings that the training data does not have.
nlu:
  - intent: greet
    examples: |
      - hello hello
      - hey again
  - intent: cqg_start
    examples: |
      - start quiz please
      - begin the quiz
  - intent: goodbye
    examples: |
      - bye then
      - ok quit
  - intent: thank
    examples: |
      - thanks very much
      - great, thank you
  - intent: ask_for_help
    examples: |
      - please help me
      - need some help
  - intent: cqg_text
    examples: |
      - Thank you notes were sent by post until email took over, and many people still say hello or goodbye in them.
