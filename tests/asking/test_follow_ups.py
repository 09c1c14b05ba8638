import pytest

from rasa_cqg.asking.engines import Draft, load_engine
from rasa_cqg.asking.follow_ups import as_follow_up
from rasa_cqg.asking.questions import Question
from rasa_cqg.passages.passage import Passage
from rasa_cqg.passages.spans import Span

PASSAGE = Passage("Marie Curie was born in Warsaw. She moved to Paris in 1891.")
LAST = Question("Where was Marie Curie born?", Span(24, 30), PASSAGE.sentences[0])


def followed_up(text, engine, passage=PASSAGE, last=LAST):
    end = len(passage.text) - 1
    question = Question(text, Span(end - 4, end), passage.sentences[-1])
    return as_follow_up(question, last, passage, engine)


class Saying:
    def __init__(self, question):
        self.question = question

    def draft(self, cues, count):
        return [[Draft(self.question, cue.answer, 1.0)] for cue in cues]


def test_the_shipped_model_chooses_the_pronoun_and_the_full_wording_is_kept():
    question = followed_up("When did Marie Curie move to Paris?", load_engine("t5"))
    assert question.text == "When did she move to Paris?"
    assert question.standalone.text == "When did Marie Curie move to Paris?"


@pytest.mark.parametrize(
    ("full", "draft"),
    [
        ("When did Pierre move to Paris?", "When did he move to Paris?"),
        ("When did Marie Curie's sister move?", "When did she move?"),
        ("When was Marie Curie in Warsaw?", "When was she?"),
        ("When did Marie Curie move to Paris?", "When did she travel?"),
        ("When did Marie Curie move to Paris?", "When did they move to Paris?"),
        ("When did Marie Curie move to Paris?", "When did Curie move to Paris?"),
    ],
)
def test_a_pronoun_replaces_the_last_turns_topic_and_nothing_else(full, draft):
    assert followed_up(full, Saying(draft)).text == full


@pytest.mark.parametrize(
    ("shown", "in_full", "is_clear"),
    [
        ("Where was she born?", "Where was Marie Curie born?", True),
        ("Who taught Marie Curie?", "", False),
        ("Where did they live?", "Where did Marie Curie and Pierre live?", False),
        ("Where did she meet Marie Curie?", "Where did Irene meet Marie Curie?", False),
    ],
)
def test_a_pronoun_needs_one_meaning_in_the_last_turn_as_it_was_shown(shown, in_full, is_clear):
    last = Question(shown, LAST.answer, LAST.evidence, in_full)
    question = followed_up("When did Marie Curie move?", Saying("When did she move?"), last=last)
    assert (question.text == "When did she move?") == is_clear


def test_a_far_jump_starts_with_a_full_question():
    far = Passage(PASSAGE.text.replace("She", "It rained. " * 100 + "She"))
    full = "When did Marie Curie move to Paris?"
    assert followed_up(full, Saying("When did she move to Paris?"), far).text == full


@pytest.mark.parametrize(("pronoun", "agrees"), [("they", True), ("it", False), ("she", False)])
def test_a_pronoun_agrees_in_number(pronoun, agrees):
    last = Question("Where were the sisters born?", LAST.answer, LAST.evidence)
    draft = Saying(f"When did {pronoun} move?")
    assert bool(followed_up("When did the sisters move?", draft, last=last).full_text) == agrees


@pytest.mark.parametrize(
    ("full", "draft", "agrees"),
    [
        ("When did Marie Curie's move come?", "When did her move come?", True),
        ("When did Marie Curie's move come?", "When did she move come?", False),
    ],
)
def test_only_a_possessive_stands_for_a_possessive(full, draft, agrees):
    assert followed_up(full, Saying(draft)).text == (draft if agrees else full)


@pytest.mark.parametrize(
    ("full", "draft", "is_clear"),
    [
        ("When did Marie move?", "When did she move?", False),
        ("When did Irene move?", "When did she move?", False),
        ("When did Marie and Irene move?", "When did they move?", True),
    ],
)
def test_a_pronoun_cannot_pick_one_of_a_pair(full, draft, is_clear):
    last = Question("Where were Marie and Irene born?", LAST.answer, LAST.evidence)
    assert followed_up(full, Saying(draft), last=last).text == (draft if is_clear else full)


@pytest.mark.parametrize(
    ("full", "draft", "is_kept"),
    [
        ("Which city welcomed Marie Curie?", "Which city welcomed her?", True),
        ("When did the prize go to Marie Curie?", "When did the prize go to her?", True),
        ("When did Pierre read Marie Curie's notes?", "When did Pierre read her notes?", True),
        ("Which city welcomed Marie Curie?", "Which city welcomed her Curie?", False),
        ("Which city welcomed Marie Curie?", "Which city welcomed its?", False),
        ("When did Marie Curie sell her house?", "When did it sell her house?", False),
        ("When did Pierre meet Marie Curie?", "When did he meet Marie Curie?", False),
    ],
)
def test_a_pronoun_may_stand_anywhere_for_a_whole_phrase(full, draft, is_kept):
    assert followed_up(full, Saying(draft)).text == (draft if is_kept else full)


def after(text, answer):
    return Question(text, Span(0, 0), LAST.evidence, written_answer=answer)


@pytest.mark.parametrize(
    ("last", "full", "draft", "is_clear"),
    [
        (after("What does NFS share?", "files"), "When did NFS fail?", "When did it fail?", True),
        (after("What replaces NFS?", "Samba"), "When did NFS fail?", "When did it fail?", False),
        (after("What replaces NFS?", "Samba"), "When did Samba win?", "When did it win?", True),
        (after("Who did Ann help?", "Eve"), "When did Ann go?", "When did she go?", True),
        (after("Who did Ann help?", "Eve"), "When did Eve go?", "When did she go?", False),
        (after("How does the story end?", "well"), "Are the stories old?", "Are they old?", False),
        (
            after("Is RPC a standard for remote services?", "yes"),
            "When do RPC services start?",
            "When do they start?",
            False,
        ),
        (after("Where is the camp?", "Berga"), "Who died in the camp?", "Who died in it?", False),
    ],
)
def test_a_pronoun_stands_for_what_the_last_turn_put_foremost(last, full, draft, is_clear):
    assert followed_up(full, Saying(draft), last=last).text == (draft if is_clear else full)


def test_the_text_outweighs_the_engines_guess_at_a_gender():
    full = "When did Marie Curie move to Paris?"
    assert followed_up(full, Saying("When did he move to Paris?")).text == full
