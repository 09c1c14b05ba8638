import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from rasa_cqg.cli.grade import print_verdicts
from rasa_cqg.errors import TextError

ROW = {"id": 7, "question": "What do they sell?", "references": ["crêpes and tea"]}


def test_every_row_comes_back_and_a_bad_one_is_named_by_line_and_field(tmp_path):
    good = [
        ROW | {"answer": "tea, crepes", "evidence": None},
        ROW | {"answer": "tea"},
        ROW | {"answer": ""},
        {"question": "When?", "references": "1905", "answer": 1905},
    ]
    bad = [ROW, ROW | {"answer": ["tea"]}, ROW | {"references": [], "answer": "tea"}]
    lines = [*map(json.dumps, bad), "", '{"question": ', *map(json.dumps, good)]
    file = tmp_path / "replies.jsonl"
    file.write_bytes("\r\n".join(lines).encode("utf-8-sig"))
    result = subprocess.run(
        [Path(sys.executable).with_name("rasa-cqg"), "grade", file],
        capture_output=True,
        text=True,
        env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"},
    )

    assert result.returncode == 1
    rows = [json.loads(line) for line in result.stdout.splitlines()]
    verdicts = ["correct", "partial", "incorrect", "correct"]
    assert rows[4:] == [row | {"verdict": v} for row, v in zip(good, verdicts, strict=True)]
    assert rows[0] == ROW | {"verdict": None, "error": '"answer" is missing.'}
    assert rows[3]["line"] == '{"question": '
    assert f'{file}, line 1: "answer" is missing.' in result.stderr
    assert f'{file}, line 2: "answer" should hold text' in result.stderr
    assert f'{file}, line 3: "references" is empty.' in result.stderr
    assert f"{file}, line 5: It is not JSON" in result.stderr
    if "This happens once" not in result.stderr:  # The converter is allowed them.
        imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
        assert "onnxruntime" in imported
        assert imported.isdisjoint({"rasa", "torch", "transformers", "huggingface_hub"})


@pytest.mark.parametrize(
    ("content", "cause"),
    [(None, "cannot be opened"), (b" \n", "has no rows"), (bytes(range(256)), "is not text")],
)
def test_a_file_that_cannot_be_used_is_named(tmp_path, content, cause):
    file = tmp_path / "replies.jsonl"
    if content is not None:
        file.write_bytes(content)
    with pytest.raises(TextError, match=f"replies.jsonl {cause}"):
        print_verdicts(file)
