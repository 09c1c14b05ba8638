"""The peer: flan-t5-base through Transformers, as today's open question generators run it."""

from collections.abc import Sequence

import transformers

from rasa_cqg.asking.questions import HISTORY_TURNS, Exchange
from rasa_cqg.model_folders import ModelFolder
from rasa_cqg.pretrained import pretrained_folder


class Peer:
    def __init__(self) -> None:
        settings = ModelFolder.find("t5").settings["model"]
        base = pretrained_folder(settings["base_model"], settings["base_revision"])
        transformers.logging.set_verbosity_error()
        self._tokenizer = transformers.AutoTokenizer.from_pretrained(base)
        self._model = transformers.T5ForConditionalGeneration.from_pretrained(base, dtype="float32")

    def question(self, text: str, history: Sequence[Exchange], answer: str) -> str:
        turns = "".join(f"Q: {asked}\nA: {given}\n" for asked, given in history[-HISTORY_TURNS:])
        prompt = f'{text}\n{turns}Write the next short question, whose answer is "{answer}".'
        inputs = self._tokenizer(prompt, return_tensors="pt")
        [ids] = self._model.generate(**inputs, num_beams=3, max_new_tokens=24)
        return str(self._tokenizer.decode(ids, skip_special_tokens=True))
