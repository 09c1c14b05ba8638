version: "3.1"

# A quiz waits for its learner, however long the pause.
session_config:
  session_expiration_time: 0
  carry_over_slots_to_new_session: true

intents:
  - cqg_start
  - cqg_text
  - greet
  - goodbye
  - thank
  - ask_for_help

# The mappings are custom so that no typed `/intent{...}` can set these.
slots:
  cqg_passage:
    type: any
    influence_conversation: false
    mappings:
      - type: custom
  cqg_turn:
    type: any
    influence_conversation: false
    mappings:
      - type: custom

actions:
  - action_cqg_greet: {send_domain: true}
  - action_cqg_start: {send_domain: true}
  - action_cqg_reply: {send_domain: true}
  - action_cqg_skip: {send_domain: true}
  - action_cqg_repeat: {send_domain: true}
  - action_cqg_stop: {send_domain: true}
  - action_cqg_help: {send_domain: true}

responses:
  utter_cqg_greet:
    - text: Hello! Give me a text and I will ask you questions about it.
  utter_cqg_offer:
    - text: "Paste a text, or choose one by name or number:\n{names}"
  utter_cqg_more_texts:
    - text: The library has {count} more, which you can choose by name.
  utter_cqg_ask_for_text:
    - text: Paste a text to begin.
  utter_cqg_text:
    - text: "{text}"
  utter_cqg_started:
    - text: Answer in a few words, or say skip, repeat, stop or help.
  utter_cqg_question:
    - text: "Question {number}: {question}"
  utter_cqg_correct:
    - text: "Right! The answer is: {answer}"
  utter_cqg_incorrect:
    - text: "Not quite. The answer is: {answer}"
  utter_cqg_skipped:
    - text: "Skipped. The answer is: {answer}"
  utter_cqg_evidence:
    - text: "The text says: {evidence}"
  utter_cqg_kind:
    - text: From the next question on, I will ask "{kind}" questions. Say "ask me any questions" for a mix.
  utter_cqg_any_kind:
    - text: From the next question on, I will ask all kinds of question.
  utter_cqg_kind_ran_out:
    - text: I cannot find a new "{kind}" question in this text, so I will ask other kinds.
  utter_cqg_text_ran_out:
    - text: That is all I can ask about this text.
  utter_cqg_score:
    - text: "Your score: {right} out of {asked}."
  utter_cqg_help:
    - text: >-
        I ask questions about a text, and you answer in a few words. Say "skip" to see the answer
        and move on, "repeat" to see the question again, or "stop" to end with your score.
  utter_cqg_quiz_running:
    - text: We are in the middle of a quiz. Say "stop" to end it, and then choose another text.
  utter_cqg_no_quiz:
    - text: No question is open.
  utter_cqg_goodbye:
    - text: Goodbye! Say "quiz me" when you want another quiz.
  utter_cqg_empty_text:
    - text: That text is empty.
  utter_cqg_nothing_to_ask:
    - text: I found nothing to ask about in that text. I need full sentences in English that state facts.
  utter_cqg_unknown_text:
    - text: That is not the name of a text I have, and it is too short to ask about.
  utter_cqg_unusable_text:
    - text: "I cannot use that text. {cause}"
  utter_cqg_failed:
    - text: Sorry, something went wrong on my side. Please send that again in a moment.
  utter_cqg_failed_in_quiz:
    - text: >-
        Sorry, something went wrong on my side, so that did not count. The same question is still
        open: please send your message again in a moment.

  utter_welcome:
    - text: You are welcome! Say "quiz me" when you want another quiz.
  utter_restart:
    - text: I have forgotten this conversation. Say "quiz me" to begin again.
  utter_back:
    - text: I took back your last message, and any point it won or lost. Say "repeat" to go on.
