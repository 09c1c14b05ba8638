"""The grader's scores. "Accepted" means the verdict `correct`."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean

from tqdm import tqdm

from rasa_cqg.grading.grader import Grader
from rasa_cqg.grading.verdicts import Verdict
from training.grading.replies import Reply, read_replies, read_scientsbank

KINDS = Path(__file__).with_name("kinds.jsonl")


def score_table(
    grader: Grader, *, coqa_replies: Path | None, nq301: Path | None, semeval: Path | None
) -> Iterator[str]:
    """Markdown, with a row for each file that is given and one for the project's own replies."""
    # All are read first, so that a bad path fails before the work.
    second_answers = read_replies(coqa_replies) if coqa_replies else []
    systems = read_replies(nq301) if nq301 else []
    students = read_scientsbank(semeval, "test-unseen-questions") if semeval else []

    yield "| Set | Measure | Replies | % |\n|---|---|---|---|"
    for kind, is_right in (("right", True), ("wrong", False)):
        if replies := [reply for reply in second_answers if reply.is_right == is_right]:
            accepted = [verdict is Verdict.CORRECT for _, verdict in _graded(grader, replies)]
            yield _row("CoQA replies", f"{kind} replies accepted", accepted)
    for name, replies in (("NQ301", systems), ("SciEntsBank, unseen questions", students)):
        if replies:
            graded = _graded(grader, replies)
            agreed = [(verdict is Verdict.CORRECT) == reply.is_right for reply, verdict in graded]
            yield _row(name, "agreement with people", agreed)
    same = [verdict == reply.label for reply, verdict in _graded(grader, read_replies(KINDS))]
    yield _row("Kinds of reply, model-labelled", "same verdict, of the three", same)


def _graded(grader: Grader, replies: Sequence[Reply]) -> Iterator[tuple[Reply, Verdict]]:
    for reply in tqdm(replies, leave=False, disable=None):
        yield reply, grader.grade(reply.question, reply.references, reply.text, reply.evidence)


def _row(name: str, measure: str, hits: Sequence[bool]) -> str:
    return f"| {name} | {measure} | {len(hits):,} | {100 * fmean(hits):.1f} |"
