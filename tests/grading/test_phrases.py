import pytest

from rasa_cqg.grading.phrases import Phrase


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Three hundred and twenty-four", "324"),
        ("nineteen oh five", "1905"),
        ("one and a half billion", "1500000000"),
        ("$1.2m", "1200000 dollar"),
        ("£2,500.50", "2500.5 pound"),
        ("a quarter of a mile", "0.25 mile"),
        ("two dozen eggs", "24 eggs"),
        ("thousands", "thousands"),
        ("-40 °C", "-40 celsius"),
        ("20–30", "20 30"),
        ("Louis XIV", "louis 14"),
        ("2001-09-03", "3 september 2001"),
        ("Feb. 2nd", "february 2"),
        ("Jan", "jan"),
        ("19:30", "7 30 pm"),
        ("7:00 a.m.", "7 am"),
        ("99/99/2001", "99 99 2001"),
        ("the U.S. didn’t", "the us did not"),
        ("CO₂ & Café", "co2 and cafe"),
    ],
)
def test_each_thing_has_one_spelling(text, expected):
    assert str(Phrase.read(text)) == expected


def test_a_numeric_date_can_be_read_either_way():
    assert str(Phrase.read("05/07/1967")) == "7 may 1967"
    assert str(Phrase.read("05/07/1967", day_first=True)) == "5 july 1967"
