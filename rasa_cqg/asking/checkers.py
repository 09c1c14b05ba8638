"""The models that both engines' questions pass through."""

from typing import NamedTuple

from rasa_cqg.asking.critic import Critic
from rasa_cqg.asking.pronoun_judge import PronounJudge
from rasa_cqg.asking.reader import Reader
from rasa_cqg.model_folders import ModelFolder


class Checkers(NamedTuple):
    reader: Reader
    critic: Critic
    pronoun_judge: PronounJudge

    @classmethod
    def load(cls) -> "Checkers":
        return cls(
            Reader(ModelFolder.find("answers")),
            Critic(ModelFolder.find("critic")),
            PronounJudge(ModelFolder.find("pronouns")),
        )
