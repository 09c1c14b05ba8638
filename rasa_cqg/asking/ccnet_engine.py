"""CCNet as an engine."""

from collections.abc import Sequence

import torch

from rasa_cqg.asking.ccnet_inputs import CcnetInputs, feature_classes
from rasa_cqg.asking.cores import threads_per_question
from rasa_cqg.asking.engines import BARRED_IN_FULL, Draft
from rasa_cqg.asking.questions import Cue, Style
from rasa_cqg.asking.tagging import Tagger
from rasa_cqg.asking.wording import Request, Wording, word_vectors
from rasa_cqg.model_folders import ModelFolder
from rasa_cqg.networks.ccnet import Ccnet
from rasa_cqg.networks.wording_settings import CcnetSettings

# Names are respelt from this much text on each side of what is asked about.
_RESPELLING_CHARACTERS = 1000


class CcnetEngine:
    """It chooses no answer of its own: a draft's answer is its cue's."""

    def __init__(self, folder: ModelFolder, tagger: Tagger | None = None) -> None:
        torch.set_num_threads(min(torch.get_num_threads(), threads_per_question()))
        self.settings = settings = CcnetSettings(**folder.settings["model"])
        vectors, tagger = word_vectors(settings), tagger or Tagger()
        list(tagger.tag(["Ready."]))  # A missing spaCy model should fail now, not in a dialogue.
        self.inputs = CcnetInputs(settings, vectors.tokenizer, tagger)
        network = Ccnet(torch.from_numpy(vectors.table), settings, feature_classes(settings))
        self.wording = Wording(network, folder, vectors.tokenizer)

    def draft(self, cues: Sequence[Cue], *, count: int = 1) -> list[list[Draft]]:
        requests = [Request(self.inputs(cue), cue.opening, self._seen(cue)) for cue in cues]
        barred = BARRED_IN_FULL if all(cue.style is Style.FULL for cue in cues) else ()
        return [
            [Draft(question, cue.answer, fluency) for question, fluency in questions]
            for cue, questions in zip(cues, self.wording(requests, count, barred), strict=True)
        ]

    def _seen(self, cue: Cue) -> list[str]:
        centre, reach = (
            (cue.answer_span or cue.rationale or cue.focus).start,
            _RESPELLING_CHARACTERS,
        )
        turns = (" ".join(turn) for turn in cue.history[-self.settings.history_turns :])
        return [*turns, cue.passage.text[max(0, centre - reach) : centre + reach]]
