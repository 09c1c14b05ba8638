"""For reading in a terminal."""

from collections.abc import Sequence

from rasa_cqg.exports.quiz import Quiz


def write(quizzes: Sequence[Quiz]) -> bytes:
    lines = []
    for quiz in quizzes:
        lines += [quiz.source_name, ""]
        for row in quiz.rows():
            indent = " " * len(f"{row.number}. ")
            lines += [
                f"{row.number}. {row.question}",
                f"{indent}Answer: {row.answer}",
                f"{indent}Evidence: {row.evidence}",
                "",
            ]
    return "".join(f"{line}\n" for line in lines).encode()
