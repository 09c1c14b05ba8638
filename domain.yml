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
  - action_cqg_turn: {send_domain: true}

responses:
  # Choosing a text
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
  utter_cqg_part_of_text:
    - text: "The text is long, so here is the part that we have reached:\n{text}"
  utter_cqg_started:
    - text: Answer in a few words, or say hint, skip, stop or help.
  utter_cqg_confirm_text:
    - text: >-
        That looks like a new text: "{title}". Shall I end this quiz and start on it? Say yes or no.
  utter_cqg_switched:
    - text: That quiz ended with a score of {right} out of {asked}.
  utter_cqg_text_kept:
    - text: We stay with this text. That message did not count as an answer.
  utter_cqg_empty_text:
    - text: That text is empty.
  utter_cqg_nothing_to_ask:
    - text: I found nothing to ask about in that text. I need full sentences in English that state facts.
  utter_cqg_unknown_text:
    - text: That is not the name of a text I have, and it is too short to ask about.
  utter_cqg_unusable_text:
    - text: "I cannot use that text. {cause}"

  # Asking. Each question can also use {total}, the planned number.
  utter_cqg_question:
    - text: "Question {number}: {question}"
  utter_cqg_question_in_full:
    - text: "Question {number}: {question} (That is: {full_question})"
  utter_cqg_review_begins:
    - text: Now another go at what you missed. This is practice, and does not change your score.
  utter_cqg_review_question:
    - text: "Question {number} again: {question}"
  utter_cqg_kind:
    - text: From the next question on, I will ask "{kind}" questions. Say "ask me any questions" for a mix.
  utter_cqg_any_kind:
    - text: From the next question on, I will ask all kinds of question.
  utter_cqg_kind_ran_out:
    - text: I cannot find a new "{kind}" question in this text, so I will ask other kinds.
  utter_cqg_length:
    - text: I will stop after question {count}.
  utter_cqg_length_later:
    - text: After this review, say "go on" and I will ask up to {count} more.
  utter_cqg_length_refused:
    - text: I can ask from 1 to {most} questions in a round.
  utter_cqg_text_ran_out:
    - text: That is all I can ask about this text.

  # A teacher's prepared quiz
  utter_cqg_prepared:
    - text: "This is a prepared quiz. Questions in all: {total}."
  utter_cqg_prepared_kind:
    - text: This is a prepared quiz, so I ask its questions as they are written.
  utter_cqg_prepared_done:
    - text: You have had every question of this prepared quiz. Choose it again to take it again.
  utter_cqg_no_evidence:
    - text: That answer came with the quiz. I found no sentence for it in the text.
  utter_cqg_no_hints:
    - text: I have no hint for this one. Have a guess, or say "show the text" or "skip".
  utter_cqg_why_open_own_words:
    - text: Your reply does not match the quiz's answer. If it is right all the same, say "I was right".
  utter_cqg_only_review:
    - text: Say "review" for another go at what you missed.

  # Verdicts
  utter_cqg_correct:
    - text: "Right! The answer is: {answer}"
  utter_cqg_try_again:
    - text: Not quite. Try once more.
  utter_cqg_ask_for_the_rest:
    - text: That is part of it. What is the rest?
  utter_cqg_partial:
    - text: "You had part of it. The whole answer is: {answer}"
  utter_cqg_incorrect:
    - text: "Not quite. The answer is: {answer}"
  utter_cqg_skipped:
    - text: "No problem. The answer is: {answer}"
  utter_cqg_asked_back:
    - text: "That is what I asked you, so I count it as skipped. The answer is: {answer}"
  utter_cqg_evidence:
    - text: "The text says: {evidence}"
  utter_cqg_evidence_withheld:
    - text: I will keep that sentence back for now, since it would give away the open question.
  utter_cqg_why:
    - text: "I asked: {question} The answer is: {answer}"
  utter_cqg_why_open:
    - text: I am looking for what goes in the gap below. If you gave me that, say "I was right".
  utter_cqg_no_verdict:
    - text: I have not judged an answer yet. Say "hint" if you would like one.

  # Hints
  utter_cqg_place:
    - text: Look at paragraph {paragraph}, sentence {sentence}.
  utter_cqg_place_and_opening:
    - text: Look in paragraph {paragraph}, at the sentence that begins "{opening}…"
  utter_cqg_hint_gap:
    - text: "Fill the gap: {sentence}"
  utter_cqg_hint_shape:
    - text: "The answer looks like this: {shape}"
  utter_cqg_no_more_hints:
    - text: Another hint would give it away. Have a guess, or say "show the text" or "skip".

  # Disputes
  utter_cqg_overridden:
    - text: "I will take your word, and count it as right. My answer was: {answer}"
  utter_cqg_last_overridden:
    - text: I will take your word, and count question {number} as right.
  utter_cqg_review_overridden:
    - text: I will take your word, and count your new try at question {number} as right.
  utter_cqg_already_right:
    - text: Your last answer already counts as right.
  utter_cqg_nothing_to_override:
    - text: There is no verdict to change. I can only change one on the last answer that you gave.
  utter_cqg_discarded:
    - text: "Sorry about that. This question will not count. The answer I had in mind: {answer}"
  utter_cqg_last_discarded:
    - text: Sorry about that. Question {number} is out of your score.
  utter_cqg_stopped_not_counted:
    - text: That question was still open when you stopped, so it is not in your score.
  utter_cqg_nothing_to_discard:
    - text: There is no earlier question to take out.

  # The learner's own questions
  utter_cqg_own_answer:
    - text: "From the text: {answer}"
  utter_cqg_closest:
    - text: "The closest that the text comes to it: {evidence}"
  utter_cqg_text_does_not_say:
    - text: The text does not say, as far as I can find.
  utter_cqg_would_give_away:
    - text: I cannot answer that without giving away my own question. Ask me again after it.

  # The score, and the end of a round
  utter_cqg_score:
    - text: "Your score: {right} out of {asked}."
  utter_cqg_score_parts:
    - text: "Right first time: {first_try}. With a hint or another try: {helped}."
  utter_cqg_score_overridden:
    - text: "Counted as right on your word: {count}."
  utter_cqg_score_discarded:
    - text: "Left out as bad questions: {count}."
  utter_cqg_score_reviewed:
    - text: "In the review: {right} out of {asked}."
  utter_cqg_score_in_all:
    - text: "All rounds on this text: {right} out of {asked}."
  utter_cqg_progress:
    - text: You are at question {number} of at most {total}.
  utter_cqg_reread:
    - text: "Worth reading again:\n{sentences}"
  utter_cqg_reread_more:
    - text: "Missed sentences not listed here: {count}."
  utter_cqg_what_next:
    - text: Say "go on" for new questions on the same text.
  utter_cqg_what_next_or_review:
    - text: Say "review" for another go at what you missed, or "go on" for new questions on the same text.
  utter_cqg_going_on:
    - text: Here is a new round on the same text, with a score of its own.
  utter_cqg_review_later:
    - text: What you miss comes back after the last question.
  utter_cqg_nothing_to_review:
    - text: You have nothing left to review.
  utter_cqg_goodbye:
    - text: Goodbye! Say "quiz me" when you want another quiz.

  # Everything else
  utter_cqg_help:
    - text: |-
        I ask questions about a text, and you answer in a few words. You can also say:
          "hint", or "skip" to see the answer
          "why?" for the evidence behind a verdict
          "I was right" or "bad question" when I slip up
          "repeat", "show the text" or "score"
          "5 questions" or "ask me why questions"
          "stop" to end with your score
        Or ask me your own question about the text.
  utter_cqg_quiz_running:
    - text: We are in the middle of a quiz. Say "stop" to end it, or paste a new text.
  utter_cqg_no_quiz:
    - text: No question is open.
  utter_cqg_unknown_command:
    - text: I do not know that command, so nothing has changed. Say "help" for what you can say.
  utter_cqg_cannot_undo:
    - text: >-
        A turn of the quiz cannot be taken back, so your score is still {right} out of {asked}.
        If I judged you unfairly, say "I was right" or "bad question".
  utter_cqg_restarting:
    - text: Your score was {right} out of {asked}.
  utter_cqg_failed:
    - text: Sorry, something went wrong on my side. Please send that again in a moment.
  utter_cqg_failed_in_quiz:
    - text: >-
        Sorry, something went wrong on my side, so that did not count. The same question is still
        open: please send your message again in a moment.
  utter_cqg_busy:
    - text: I am busy just now, so that did not count. Please send it again in a moment.
  utter_cqg_not_saved:
    - text: >-
        Something went wrong on the server, so that did not count. Nothing earlier is lost: please
        send it again in a moment.
  utter_cqg_unconfirmed:
    - text: >-
        Something went wrong on the server, and I cannot tell whether that was saved. In a moment,
        say "repeat" to see where we are.
  utter_cqg_moved_on:
    - text: The quiz had moved on, perhaps in another tab, so that was not counted.

  utter_welcome:
    - text: You are welcome!
  utter_restart:
    - text: I have forgotten this conversation, and any score with it. Say "quiz me" to begin again.
  utter_back:
    - text: I took back your last message. No score has changed.
