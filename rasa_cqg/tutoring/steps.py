"""What a turn gives back: a record of the change, and what to say."""

from dataclasses import dataclass, field, fields, replace
from typing import NamedTuple

from rasa_cqg.tutoring.state import Record


@dataclass(frozen=True)
class Say:
    """A response by name, with values for its blanks. The bot's domain has the wording."""

    response: str
    values: dict[str, object] = field(default_factory=dict)


class Step(NamedTuple):
    record: Record
    replies: list[Say]

    def then(self, following: "Step") -> "Step":
        """Both as one turn. Where both set a field, `following` wins."""
        changes = {
            part.name: value
            for part in fields(Record)
            if (value := getattr(following.record, part.name)) is not part.default
        }
        return Step(replace(self.record, **changes), [*self.replies, *following.replies])


def saying(*replies: Say) -> Step:
    """A step that changes nothing."""
    return Step(Record(), list(replies))
