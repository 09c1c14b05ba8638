import textwrap
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rasa_cqg.asking.reading_order import askable_sentences
from rasa_cqg.errors import TextError
from rasa_cqg.passages.cleaning import clean_text
from rasa_cqg.passages.passage import Passage

BEES = "Bees dance to share directions. The dance was decoded in 1946 by Karl von Frisch."
HIVE = "A hive holds one queen. She lays up to 2,000 eggs a day."
PARAGRAPHS = [
    BEES,
    HIVE,
    "Zoë’s café – a well-known place – opened in 1998. It sold “the best” crêpes for £2.",
    *(Path(__file__).parents[1] / "texts" / "expenses.txt").read_text().splitlines(),
]
TITLES = [
    "Bees",
    "The Secret Life of the Honeybee",
    "How the smallest animals find their way back home",
    "Why Do Bees Dance?",
    "CHAPTER IV.",
    "1. Introduction",
    "# What bees know.",
    "Honeybees\n=========",
    "Honeybees\nby Jane Doe\n3 May 2020",
]
texts = st.lists(st.sampled_from(PARAGRAPHS), min_size=1, max_size=4).map("\n\n".join)


def asked_about(text):
    passage = Passage(clean_text(text))
    return [sentence.of(passage.text) for sentence in askable_sentences(passage)]


@given(texts, st.integers(32, 120))
def test_wrapping_at_any_width_changes_nothing(text, width):
    assert clean_text("\n\n".join(textwrap.fill(p, width) for p in text.split("\n\n"))) == text


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize("title", TITLES)
@pytest.mark.parametrize("body", [BEES, textwrap.fill(BEES, 72)], ids=["line", "wrapped"])
def test_a_title_on_top_changes_nothing(title, gap, body):
    assert clean_text(title + gap + body) == BEES


@given(st.lists(st.sampled_from([*PARAGRAPHS, *TITLES, "- Drones have no sting", "Hives[1]"])))
def test_a_clean_text_is_left_alone(parts):
    clean = clean_text("\n\n".join([BEES, *parts]))
    assert clean_text(clean) == clean


@given(st.text())
def test_any_text_is_cleaned_or_refused_and_cannot_drive_a_terminal(text):
    try:
        clean = clean_text(f"{text}\x1b[31m\x07")
    except TextError as error:
        clean = str(error)
    assert not any(ord(character) < 32 for character in clean.replace("\n", ""))


@pytest.mark.parametrize("marker", ["- ", "* ", "• ", "•", "\uf0b7 ", "1. ", "a) ", "  + ", ""])
def test_listed_facts_become_sentences(marker):
    facts = ["The queen lays the eggs", "Drones have no sting", "Founded in 1903 for $28,000"]
    text = f"{BEES}\n\nKey Facts\n" + "\n".join(marker + fact for fact in facts)
    assert asked_about(text)[2:] == [f"{fact}." for fact in facts]


@pytest.mark.parametrize(
    "heading",
    [
        "The long history of the hive and of all its keepers",
        "2. How bees find their food",
        "## Bees are in decline.",
        "Chapter 3: The Battle of the Hives.",
        "Home | About us | Contact the team | Log in or sign up",
    ],
)
def test_a_heading_is_not_asked_about(heading):
    assert asked_about(f"{BEES}\n\n{heading}\n\n{HIVE}") == asked_about(f"{BEES}\n\n{HIVE}")


def test_colour_codes_go_whole():
    assert clean_text("Red\x1b[31m alert\x1b[0m\x07") == "Red alert"


def test_one_sentence_needs_no_full_stop():
    assert asked_about("Marie Curie discovered radium") == ["Marie Curie discovered radium."]


@pytest.mark.parametrize(
    ("split", "whole"),
    [
        ("photo-\nsynthesis", "photosynthesis"),
        ("chloro\xad\nplasts", "chloroplasts"),
        ("chloro\xadplasts", "chloroplasts"),
        ("well-\nknown", "well-known"),
        ("twenty-\nfive", "twenty-five"),
        ("anti-\nAmerican", "anti-American"),
        ("pre-\nand post-war", "pre- and post-war"),
        ("1914-\n18", "1914-18"),
        ("co-operate and co-\noperate", "co-operate and co-operate"),
        ("so-\ncalled", "so-called"),
        ("sister-in-\nlaw", "sister-in-law"),
        ("sun-\nlight", "sunlight"),
        ("\ufb01sh", "fish"),
    ],
)
def test_a_split_word_is_joined_and_a_compound_keeps_its_hyphen(split, whole):
    assert clean_text(f"They wrote {split} there.") == f"They wrote {whole} there."


LONG = " ".join([BEES, HIVE] * 8)


def test_a_text_that_splits_no_other_word_keeps_the_hyphen_of_a_compound():
    assert clean_text(f"{LONG} It is a year-\nlong job.") == f"{LONG} It is a year-long job."
    assert clean_text(f"{LONG} So is photo-\nsynthesis.") == f"{LONG} So is photosynthesis."
    hyphenated = f"{LONG} It is a year-\nlong occu-\npation."
    assert clean_text(hyphenated) == f"{LONG} It is a yearlong occupation."


@pytest.mark.parametrize(
    "text",
    [
        "For many years she owned and published The Washington Post, a paper that she loved.",
        "The police are still looking for the driver, Quentin Thompson, 18. He left the town.",
        "They sat by the fire for an hour-- then they went home to bed--and slept until noon.",
        "On the day that they were all walking along the river to\n\nschool, Harry fell in.",
        "It is an island (Greek: Kipros; Turkish: Kibris) in the east of the Mediterranean.",
    ],
)
def test_no_place_of_a_line_break_changes_a_sentence(text):
    paragraphs = f"{BEES} {text} {HIVE}".split("\n")
    for width in range(40, 100):
        wrapped = "\n".join(textwrap.fill(paragraph, width) for paragraph in paragraphs)
        assert clean_text(wrapped) == clean_text("\n".join(paragraphs)), width


def test_a_short_line_at_the_foot_of_a_column_goes_on():
    assert clean_text(f"{BEES}\n\nIt was taken by a\n\nkeeper.").endswith("taken by a keeper.")


@pytest.mark.parametrize(
    "cited",
    [
        "Bees dance.[1][2] They also sing.[citation needed]",
        "Bees dance [3, 4]. They also sing [5–7].",
        "Bees dance.11 They also sing.12",
        "Bees[12] dance.¹² They also sing.[^note]",
        "Bees dance (Frisch, 1967). They also sing (Lee et al., 2020; Ng & Fox, 2001, p. 3).",
    ],
)
def test_citation_marks_go(cited):
    assert clean_text(cited) == "Bees dance. They also sing."


@pytest.mark.parametrize("heading", ["References", "7. Bibliography", "## Works Cited"])
def test_a_reference_list_goes_and_what_follows_it_stays(heading):
    entries = [
        "Frisch, K. (1967). The dance is a language. Harvard University Press.",
        "Seeley, Thomas. Honeybee Democracy. Princeton, 2010.",
        "An undated leaflet on keeping bees.",
        "[4] J. Riley et al., “The flight paths of honeybees,” Nature, pp. 205–207.",
        "“How they fly.” Bee World, 5 Mar. 2021. Accessed 3 May 2022.",
        "U.S. Bee Survey. (2020). What is a drone? https://example.org/drones",
    ]
    assert clean_text("\n\n".join([BEES, heading, *entries, HIVE])) == f"{BEES}\n\n{HIVE}"


@pytest.mark.parametrize(
    "prose",
    [
        "Pick a number in the range [1, 5]. The first item is items[0] and the next is items[1].",
        "As shown in [3], he “wrote [sic] it” in the case reported [1932] at the time.",
        "The tower (Paris, 1889) covers 100 m² and weighs 10⁷ kg.",
        f"{BEES}\n\nReferences\n\nGive two references. They must know your work well.",
        f"{BEES}\n\nSources\n\nThe Nile rises in Burundi. Speke reached it on July 28, 1862.",
        "Roses are red\n\nViolets are blue\n\nSugar is sweet\n\nAnd so are you.",
        f"Have you ever watched a bee?\n\n{BEES}",
        "The answer is:\n\n42\n\nNobody knows the question.",
        "-5 degrees is too cold for bees. A. Lincoln kept none.",
        "The winter was hard.30 Americans died of the cold.",
        "Metformin lowers hepatic gluconeogenesis.",
        "José Núñez visited São Paulo.",
        "She said “je ne sais quoi” and left the room.",
    ],
)
def test_prose_that_only_looks_like_clutter_stays(prose):
    assert clean_text(prose) == prose


@pytest.mark.parametrize("footer", ["\n\n{}\n\n", "\nPage {} of 3\n", "\n\n{}\n\f"])
def test_copied_pages_lose_their_numbers_and_headers(footer):
    text = " ".join(PARAGRAPHS)
    lines = textwrap.wrap(text, 60)
    size = -(-len(lines) // 3)
    pages = ["\n".join(lines[start : start + size]) for start in range(0, len(lines), size)]
    copied = "".join(f"Bee Notes\n{page}{footer.format(n)}" for n, page in enumerate(pages, 1))
    assert clean_text(copied) == text


def test_pasted_markdown_loses_its_code_and_its_stars():
    text = f"{BEES}\n```python\nprint('the bees are here today.')\n```\nA **hive** holds one queen."
    assert clean_text(text) == f"{BEES}\n\nA hive holds one queen."


@pytest.mark.parametrize(
    "text",
    [
        "Les abeilles dansent pour indiquer où se trouvent les fleurs.",
        "Die Bienen tanzen, um den anderen den Weg zu zeigen.",
        "Las abejas bailan para mostrar dónde están las flores.",
        "De bijen dansen om te laten zien waar de bloemen zijn.",
        "Пчёлы танцуют, чтобы показать дорогу.",
        "蜜蜂通过跳舞来指示方向。",
    ],
)
def test_another_language_is_named_as_the_cause(text):
    with pytest.raises(TextError, match="English"):
        clean_text(text)
