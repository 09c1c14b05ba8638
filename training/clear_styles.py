"""Which of a corpus's questions are fit to teach a clear style.

CoQA's askers could not see the text, so many of their questions are guesses or fragments. A clear
style is learnt only from questions that are whole, and that use only words the model is shown.
"""

from rasa_cqg.asking import question_form as form
from rasa_cqg.asking.questions import HISTORY_TURNS, Cue, Style
from rasa_cqg.passages.words import content_words, words
from training.corpora.targets import Target

_MIN_ANSWER_F1 = 0.75
_MAX_ANSWER_WORDS = 16
_SHOWN_CHARACTERS_BEFORE = 160


def has_a_clear_answer(target: Target, question: str) -> bool:
    answer = target.answer.of(target.dialogue.passage.text)
    return (
        target.answer_f1 >= _MIN_ANSWER_F1
        and len(words(answer)) <= _MAX_ANSWER_WORDS
        and form.asks_for_a_span(question)
        and bool(content_words(answer) - content_words(question))
    )


def clear_style(cue: Cue, question: str) -> Style | None:
    if form.points_elsewhere(question):
        return None
    if form.leans_on_a_pronoun(question):
        is_clear = len(words(question)) >= 4 and is_grounded(cue, question, in_focus=1)
        return Style.FOLLOW_UP if is_clear and cue.history else None
    is_clear = len(words(question)) >= 5 and is_grounded(cue, question, in_focus=2)
    return Style.FULL if is_clear else None


def is_grounded(cue: Cue, question: str, *, in_focus: int) -> bool:
    """Whether all that the question is about is shown, and `in_focus` words of it in the focus."""
    text, topic = cue.passage.text, form.topic_words(question)
    shown = text[max(0, cue.focus.start - _SHOWN_CHARACTERS_BEFORE) : cue.focus.end]
    turns = " ".join(" ".join(turn) for turn in cue.history[-HISTORY_TURNS:])
    unseen = topic - content_words(f"{shown} {turns}")
    # A long question may reword one thing, but never brings in a name. A "no" needs a false word.
    may_reword = len(topic) >= 4 or cue.answer == "no"
    names = content_words(" ".join(word for word in question.split()[1:] if word[0].isupper()))
    is_shown = len(unseen) <= may_reword and unseen.isdisjoint(names)
    return is_shown and len(topic & content_words(cue.focus.of(text))) >= in_focus
