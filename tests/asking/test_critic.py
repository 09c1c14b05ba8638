import pytest

from rasa_cqg.asking.critic import Critic, critics_pair
from rasa_cqg.asking.questions import Question
from rasa_cqg.model_folders import ModelFolder
from rasa_cqg.passages.passage import Passage
from rasa_cqg.passages.spans import Span

PASSAGE = Passage("Ida owns a mill.\nShe sold the flour to Jon in 1902, because the roof leaked.")


@pytest.fixture(scope="module")
def critic():
    return Critic(ModelFolder.find("critic"))


def asked(text, answer):
    start = PASSAGE.text.index(answer)
    return Question(text, Span(start, start + len(answer)), PASSAGE.sentences[1])


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("When did Jon sell the flour to Ida?", "1902"),
        ("When did the flour sold Jon?", "1902"),
        ("Who did Ida sell the flour to?", "Jon in 1902, because the roof"),
        ("Why does Ida own a mill?", "because the roof leaked"),
    ],
)
def test_a_faulty_question_is_rated_below_a_sound_one(critic, text, answer):
    sound = asked("When did Ida sell the flour to Jon?", "1902")
    assert critic.log_odds(sound, PASSAGE) > max(0, critic.log_odds(asked(text, answer), PASSAGE))


def test_the_text_before_is_shown_only_where_the_question_draws_on_it():
    sentence = PASSAGE.sentences[1].of(PASSAGE.text)
    pair = critics_pair(asked("When was the flour sold?", "1902"), PASSAGE)
    assert pair == (sentence, "When was the flour sold? 1902.")
    shown, _ = critics_pair(asked("When did Ida sell the flour?", "1902"), PASSAGE)
    assert shown == f"Ida owns a mill. {sentence}"
