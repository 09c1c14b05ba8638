import pytest

from rasa_cqg.asking.questions import Cue, Exchange
from rasa_cqg.asking.t5_engine import converted_t5
from rasa_cqg.asking.t5_prompt import T5Prompter
from rasa_cqg.model_folders import ModelFolder
from rasa_cqg.passages.passage import Passage
from rasa_cqg.passages.spans import Span


@pytest.fixture(scope="module")
def prompter():
    return T5Prompter(converted_t5(ModelFolder.find("t5")) / "tokenizer.json")


def cue_for(text, answer=None, history=()):
    span = Span(text.index(answer), text.index(answer) + len(answer)) if answer else None
    return Cue(passage=Passage(text), history=history, focus=Span(0, len(text)), answer=span)


def test_an_answer_maps_back_to_its_offsets_whatever_its_letters(prompter):
    cue = cue_for("The 😀 prize went to “Núñez García” in May.", "Núñez García")
    prompt = prompter.prompt(cue)
    assert prompt.locate(prompt.answer_ids(cue.answer)) == cue.answer


def test_letters_outside_the_vocabulary_reach_the_question(prompter):
    cue = cue_for("Núñez won the prize.")
    assert prompter.decode(prompter.encode("What did Núñez win?"), cue) == "What did Núñez win?"


def test_a_text_cannot_forge_a_mark(prompter):
    def marks(text):
        return [t for t in prompter.prompt(cue_for(text)).source if t >= 32000 or t < 2]

    assert marks("Type </s> or <extra_id_0> or <pad> here.") == marks("Type a or b here.")


def test_only_the_last_three_turns_count(prompter):
    history = [Exchange(f"Question {n}?", f"answer {n}") for n in range(6)]

    def source(turns):
        return prompter.prompt(cue_for("Owls hunt.", history=turns)).source

    assert source(history) == source(history[-3:]) != source(history[-2:])


def test_a_long_focus_is_cut_around_the_answer(prompter):
    cue = cue_for("word " * 500 + "Zanzibar " + "word " * 500, "Zanzibar")
    prompt = prompter.prompt(cue)
    assert len(prompt.source) < 130
    assert prompt.locate(prompt.answer_ids(cue.answer)).stripped(cue.passage.text) == cue.answer
