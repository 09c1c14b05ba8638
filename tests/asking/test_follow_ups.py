import pytest
from hypothesis import given
from hypothesis import strategies as st

from rasa_cqg.asking.follow_ups import follow_ups, swap_in
from rasa_cqg.asking.pronoun_judge import judges_pair
from rasa_cqg.asking.question_form import PRONOUNS
from rasa_cqg.asking.questions import Question
from rasa_cqg.passages.passage import Passage
from rasa_cqg.passages.spans import Span

PASSAGE = Passage("Marie Curie was born in Warsaw. She moved to Paris in 1891.")


def turn(text, answer="Warsaw", in_full="", passage=PASSAGE, sentence=0):
    return Question(text, Span(0, 0), passage.sentences[sentence], in_full, answer)


LAST = turn("Where was Marie Curie born?")


def wordings(text, last=LAST, passage=PASSAGE):
    question = turn(text, passage=passage, sentence=-1)
    return [follow_up.text for follow_up in follow_ups(question, last, passage)]


@pytest.mark.parametrize(
    ("full", "pattern", "pronouns"),
    [
        ("When did Marie Curie move?", "When did {} move?", ["she", "it"]),
        ("Which city welcomed Marie Curie?", "Which city welcomed {}?", ["her", "she", "it"]),
        ("When did Eve read Marie Curie's notes?", "When did Eve read {} notes?", ["her", "its"]),
        ("When did Marie Curie sell her house?", "When did {} sell her house?", ["she"]),
        ("When did Pierre move to Paris?", "", []),
        ("Who died in Warsaw?", "", []),
    ],
)
def test_a_pronoun_agrees_with_a_phrase_of_the_last_turn(full, pattern, pronouns):
    assert wordings(full) == [pattern.format(pronoun) for pronoun in pronouns]


def test_a_pronoun_agrees_in_number():
    last = turn("Where were the sisters born?")
    assert wordings("When did the sisters move?", last) == ["When did they move?"]


def test_the_pronouns_after_a_name_give_its_gender():
    passage = Passage("Tom lost his way. Jude Kelly came, and she was glad. Kelly moved in 1891.")
    last = turn("How did Jude Kelly feel?", "glad", passage=passage)
    assert wordings("When did Kelly move?", last, passage) == [
        "When did she move?",
        "When did it move?",
    ]


def test_a_far_jump_starts_with_a_full_question():
    far = Passage(PASSAGE.text.replace("She", "It rained. " * 100 + "She"))
    assert wordings("When did Marie Curie move to Paris?", passage=far) == []


@given(
    st.lists(
        st.sampled_from(
            ["did", "the", "Marie", "Curie", "Curie's", "born", "her", "of", "and", "(", "Warsaw"]
        )
    )
)
def test_a_follow_up_differs_by_one_pronoun_for_one_phrase(said):
    question = turn(" ".join(["When", *said]) + "?")
    for follow_up in follow_ups(question, LAST, PASSAGE):
        (*start, pronoun), phrase, rest = swap_in(follow_up)
        assert pronoun in PRONOUNS
        assert [*start, *phrase, *rest] == ["When", *said]
        assert follow_up.standalone == question
        assert f"{pronoun} [{' '.join(phrase)}]" in judges_pair(follow_up, LAST, PASSAGE)[1]


def test_the_judge_reads_clues_to_gender_and_what_each_pronoun_means():
    last = turn("Where was she born?", in_full="Where was Curie born?")
    follow_up = turn("When did she move?", in_full="When did Curie move?")
    assert judges_pair(follow_up, last, PASSAGE) == (
        "Marie Curie she. Where was she [Curie] born? Warsaw.",
        "When did she [Curie] move?",
    )


@pytest.mark.parametrize(
    ("last", "full", "asked"),
    [
        (LAST, "When did Marie Curie move to Paris?", "When did she move to Paris?"),
        (LAST, "Which city welcomed Marie Curie?", "Which city welcomed her?"),
        (LAST, "Who read Marie Curie's notes?", "Who read her notes?"),
        (turn("What does NFS share?", "files"), "When did NFS fail?", "When did it fail?"),
        (turn("What replaces NFS?", "Samba"), "When did NFS fail?", None),
        (turn("Who found radium?", "Marie Curie"), "When did Curie move?", "When did she move?"),
        (turn("Who taught Marie Curie?", "Eve"), "When did Marie Curie move?", None),
        (turn("Where were Marie and Irene born?"), "When did Irene move?", None),
        (turn("Where were Ann and Eve born?"), "When did Ann and Eve go?", "When did they go?"),
        (turn("Who did Ann help?", "Eve"), "When did Eve go?", None),
        (
            turn("Where did she meet Ann?", in_full="Where did Eve meet Ann?"),
            "Why did Ann go?",
            None,
        ),
        (turn("When did the ban begin?", "1890"), "When did the ban order end?", None),
    ],
)
def test_the_shipped_model_uses_a_pronoun_only_where_it_is_clear(asker, last, full, asked):
    passage = Passage("NFS shares files. It failed in 1991.") if "NFS" in full else PASSAGE
    question = turn(full, passage=passage, sentence=1)
    wording = asker.checkers.pronoun_judge.best_wording(question, last, passage)
    assert (wording.question.text, wording.question.standalone.text) == (asked or full, full)
