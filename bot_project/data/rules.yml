version: "3.1"

# What this bot does between quizzes. QuizPolicy needs none of these.
rules:
  - rule: Greet, and offer the texts
    steps:
      - intent: greet
      - action: action_cqg_turn

  - rule: Quiz on a text that came unasked
    steps:
      - intent: cqg_text
      - action: action_cqg_turn

  - rule: Try anything else as a text or the name of one
    steps:
      - intent: nlu_fallback
      - action: action_cqg_turn

  - rule: Explain
    steps:
      - intent: ask_for_help
      - action: action_cqg_turn

  - rule: Say goodbye
    steps:
      - intent: goodbye
      - action: action_cqg_turn

  - rule: Answer thanks
    steps:
      - intent: thank
      - action: utter_welcome
