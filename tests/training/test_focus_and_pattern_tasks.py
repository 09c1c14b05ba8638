"""Both models from examples to served predictions, on a tiny made-up base model."""

import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
import torch
from safetensors.numpy import save_file
from tokenizers import Tokenizer, models, pre_tokenizers

from rasa_cqg.asking.focus_networks import trained_network
from rasa_cqg.asking.focus_predictor import FocusPredictor
from rasa_cqg.asking.focus_settings import FocusSettings, PatternSettings
from rasa_cqg.asking.pattern_predictor import PatternPredictor
from rasa_cqg.asking.questions import Exchange
from rasa_cqg.asking.tokens import VOCABULARY_SIZE
from rasa_cqg.errors import CqgError
from rasa_cqg.model_folders import ModelFolder
from rasa_cqg.passages.passage import Passage
from rasa_cqg.passages.spans import Span
from training.arrays import Examples
from training.checkpoints import trained_weights
from training.corpora.dialogues import Dialogue, Turn
from training.focus.baselines import just_past_last_rationale, middle_of_last_rationale
from training.focus.targets import focus_targets
from training.focus.task import FocusTask
from training.model_writer import write_model
from training.pattern.task import PatternTask

# Five sentences of four words, so each is a chunk.
TEXT = (
    "Anna lives in Paris. She has two cats. They sleep all day. Tom feeds them fish. "
    "It costs very little."
)
PASSAGE, WHOLE = Passage(TEXT), Span(0, len(TEXT))


def span(words):
    return Span(TEXT.index(words), TEXT.index(words) + len(words))


DIALOGUE = Dialogue(
    "cats",
    PASSAGE,
    (
        Turn(1, "Who lives in Paris?", "Anna", span("Anna lives")),
        Turn(2, "Is she old?", "unknown", None),
        Turn(3, "What sleeps?", "cats", span("cats. They sleep all")),
        Turn(4, "Who feeds them?", "Tom", span("Tom")),
        Turn(5, "What?", "fish", span("fish")),
        Turn(6, "What does it cost?", "little", span("little")),
    ),
)
TARGETS = list(focus_targets([DIALOGUE], 5))


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """Holds the base model, the cache and the trained models."""
    home = tmp_path_factory.mktemp("home")
    words = ["<pad>", "</s>", "<unk>", ".", *sorted(set(TEXT.replace(".", "").split()))]
    tokenizer = Tokenizer(models.WordLevel({word: n for n, word in enumerate(words)}, "<unk>"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.save(str(home / "tokenizer.json"))
    table = np.random.default_rng(0).normal(size=(VOCABULARY_SIZE, 4)).astype(np.float32)
    save_file({"shared.weight": table}, home / "model.safetensors")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("RASA_CQG_CACHE", str(home / "cache"))
        patch.setenv("RASA_CQG_MODELS", str(home))
        yield home


@pytest.fixture(scope="module")
def tasks(home):
    shared = {"base_model": str(home), "base_revision": None, "vector_size": 4, "state_size": 8}
    classes = {"who": 2, "what": 3, "other": 0}
    tasks = {
        "focus": FocusTask(FocusSettings(**shared)),
        "pattern": PatternTask(PatternSettings(**shared, pattern_set="words-10", classes=classes)),
    }
    torch.manual_seed(0)
    for name, task in tasks.items():
        weights = trained_weights(task.network(frozen_dtype=torch.float32))
        # Larger than fresh weights, so that a wrong input shows in the probabilities.
        write_model(home / name, name, task, {key: 2 * w for key, w in weights.items()}, [])
    return tasks


@pytest.fixture(scope="module")
def predictor(tasks):
    return FocusPredictor(ModelFolder.find("focus"))


def by_torch(name, task, dialogue=DIALOGUE):
    examples = Examples.collect(task.examples([dialogue]))
    with torch.no_grad():
        return trained_network(ModelFolder.find(name))(examples.batch(range(len(examples)))).exp()


def test_targets_and_baselines():
    assert [target.turn.turn_id for target in TARGETS] == [1, 3, 4, 5, 6]
    assert [TARGETS[1].is_right(chunk) for chunk in range(5)] == [False, True, True, False, False]
    assert TARGETS[1].gold_chunk.of(TEXT) == "They sleep all day."
    assert list(map(middle_of_last_rationale, TARGETS)) == [0, 0, 2, 3, 3]
    assert list(map(just_past_last_rationale, TARGETS)) == [0, 1, 3, 4, 4]


def test_a_focus_example_counts_in_tokens(tasks):
    example = list(tasks["focus"].examples([DIALOGUE]))[2]
    assert example["chunk_ends"] == [5, 10, 15, 20, 25]
    assert example["sentence_starts"] == [5, 10, 15, 20]
    assert (example["evidence_starts"], example["evidence_ends"]) == ([8, 0, 0], [13, 2, 0])
    assert (example["turn"], example["rationale"]) == ([3], (15, 16))


def test_a_pattern_example_has_its_chunks_entities(tasks):
    examples = list(tasks["pattern"].examples([DIALOGUE]))
    assert [bool(entity) for entity in examples[0]["entities"][1:]] == [False, False, True, False]
    assert [example["pattern"] for example in examples] == [[0], [1], [0], [1], [1]]


@pytest.mark.parametrize("text", [TEXT, TEXT + " Tom has fish, cats, Paris." * 30])
def test_the_served_focus_is_the_trained_one(tasks, predictor, text):
    dialogue = replace(DIALOGUE, passage=Passage(text))
    served = [
        predictor.predict(dialogue.passage, Span(0, len(text)), target.history, target.evidence)
        for target in TARGETS
    ]
    probabilities = torch.tensor([[chunk.probability for chunk in row] for row in served])
    torch.testing.assert_close(probabilities, by_torch("focus", tasks["focus"], dialogue))


def test_the_served_pattern_is_the_trained_one(tasks):
    predictor = PatternPredictor(ModelFolder.find("pattern"))
    served = [predictor.predict(PASSAGE, target.gold_chunk, target.history) for target in TARGETS]
    probabilities = torch.tensor([[row["who"], row["what"], row["other"]] for row in served])
    torch.testing.assert_close(probabilities, by_torch("pattern", tasks["pattern"]))


def test_a_section_is_read_as_a_passage_of_its_own(predictor):
    before, turn = "Tom has fish. Anna has cats.\n", Exchange("Who?", "Anna")
    book, shift = Passage(f"{before}{TEXT}\n{before}"), len(before)
    alone = predictor.predict(PASSAGE, WHOLE, [turn], [Span(0, 4)])
    within = predictor.predict(
        book,
        Span(shift, shift + len(TEXT)),
        [Exchange("Who has fish?", "Tom"), turn],
        [Span(0, 3), Span(shift, shift + 4)],
    )
    assert [(c.span.of(book.text), c.probability) for c in within] == [
        (c.span.of(TEXT), c.probability) for c in alone
    ]


@pytest.mark.parametrize(
    ("text", "chunks"),
    [("", 0), ("Anna", 1), ("Anna has cats.", 3), ("Tom " + "a." * 50_000, 2)],
    ids=["empty", "one word", "three words", "no spaces"],
)
def test_texts_with_fewer_words_than_chunks(predictor, text, chunks):
    chances = predictor.predict(Passage(text), Span(0, len(text)), [], [])
    assert len(chances) == chunks
    assert sum(chunk.probability for chunk in chances) == pytest.approx(min(chunks, 1), abs=1e-5)


def test_serving_the_focus_imports_neither_torch_nor_spacy(predictor):
    script = (
        "import sys; from rasa_cqg.asking.focus_predictor import *;"
        "model = FocusPredictor(ModelFolder.find('focus'));"
        "chunks = model.predict(Passage('Anna has cats'), Span(0, 13), [], []);"
        "print(len(chunks), {'torch', 'spacy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "3 set()\n"


def test_the_focus_report(tasks):
    report = tasks["focus"].evaluate(ModelFolder.find("focus"), [DIALOGUE], None)
    chunks = by_torch("focus", tasks["focus"]).argmax(1).tolist()
    assert report.rows == [
        {"id": "cats", "turn_id": turn, "chunk": chunk}
        for turn, chunk in zip([1, 3, 4, 5, 6], chunks, strict=True)
    ]
    right = [{0}, {1, 2}, {3}, {3}, {4}]
    accuracy = 20 * sum(map(set.__contains__, right, chunks))
    assert list(report.scores.values()) == [accuracy, 40, 80]


@pytest.mark.parametrize("focus", ["gold", "predicted"])
def test_the_pattern_report(tasks, focus):
    report = tasks["pattern"].evaluate(ModelFolder.find("pattern"), [DIALOGUE], f"{focus}-focus")
    predicted = [row["pattern"] for row in report.rows]
    right = sum(map(str.__eq__, predicted, ["who", "what", "who", "what", "what"]))
    assert report.setting == f"words-10, given the {focus} focus"
    assert (report.scores["Accuracy"], report.scores['Baseline, always "what"']) == (20 * right, 60)


@pytest.mark.parametrize(
    ("name", "given", "message"),
    [
        ("focus", "answer", "leave out --given"),
        ("pattern", "answer", "one of: gold-focus, predicted-focus"),
        ("focus", None, "nothing to score"),
    ],
)
def test_evaluation_errors(tasks, name, given, message):
    with pytest.raises(CqgError, match=message):
        tasks[name].evaluate(ModelFolder.find(name), [], given)


@pytest.mark.parametrize("setting", [{"chunks": 0}, {"state_size": 7}, {"dropout": 1.0}])
def test_a_bad_setting_is_named(setting):
    with pytest.raises(CqgError, match=next(iter(setting))):
        FocusSettings(**setting)
