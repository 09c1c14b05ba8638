version: "3.1"

# Test stories run no custom actions, so each sets the record that its action would have set.
stories:
  - story: A quiz from the greeting to the score
    steps:
      - user: hello
        intent: greet
      - action: action_cqg_turn
      - slot_was_set:
          - cqg_turn: {v: 1, offered: [honeybees]}
      - user: Owls hunt mice at night. They sleep in barns during the day.
        intent: cqg_text
      - action: action_cqg_turn
      - slot_was_set:
          - cqg_passage: Owls hunt mice at night. They sleep in barns during the day.
          - cqg_turn:
              v: 1
              title: Owls
              start: {length: 10}
              question: {text: "What do owls hunt?", answer: [10, 14], evidence: [0, 24]}
      - user: help
        intent: ask_for_help
      - action: action_cqg_turn
      - slot_was_set:
          - cqg_turn: {v: 1}
      - user: thanks to their wings
        intent: thank
      - action: action_cqg_turn
      - slot_was_set:
          - cqg_turn:
              v: 1
              attempt: {reply: thanks to their wings, verdict: incorrect}
              hints: 1
      - user: stop
        intent: goodbye
      - action: action_cqg_turn
      - slot_was_set:
          - cqg_turn: {v: 1, stopped: true, offered: [honeybees]}
      - user: thank you
        intent: thank
      - action: utter_welcome

  - story: An action that leaves no record has failed
    steps:
      - user: quiz me
        intent: cqg_start
      - action: action_cqg_turn
      - action: utter_cqg_failed
