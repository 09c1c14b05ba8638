import pytest

from rasa_cqg.asking.questions import Kind
from rasa_cqg.asking.reasons import clauses
from rasa_cqg.passages.spans import Span


@pytest.mark.parametrize(
    ("sentence", "kind", "found"),
    [
        ("It shut because 1,200 pipes broke, sadly.", Kind.WHY, ["because 1,200 pipes broke"]),
        ("They begin to fly out to collect nectar.", Kind.WHY, ["to collect nectar"]),
        ("He rowed to the island in order to thank her.", Kind.WHY, ["in order to thank her"]),
        ("She wanted to go to Paris.", Kind.WHY, []),
        ("He fought it by draining the pools.", Kind.HOW, ["by draining the pools"]),
        ("It was built by France.", Kind.HOW, []),
    ],
)
def test_a_reason_runs_from_its_sign_to_the_end_of_its_clause(sentence, kind, found):
    assert [span.of(sentence) for span in clauses(sentence, Span(0, len(sentence)), kind)] == found
