"""A model's card, written from its settings so that the two cannot disagree."""

from typing import Any

CARD_FILE = "README.md"


def named_base(model: str, revision: str | None) -> str:
    return f"`{model}` at revision `{revision}`" if revision else f"`{model}`"


def render_card(settings: dict[str, Any]) -> str:
    lines = [f"# The `{settings['name']}` model", "", settings["description"]]
    for run in settings["runs"]:
        lines += ["", "## Training", "", "| | |", "|---|---|", *_run_rows(run)]
    for heading, scores in settings["scores"].items():
        lines += ["", f"## Scores: {heading}", "", f"| {' | '.join(scores)} |"]
        lines += ["|---" * len(scores) + "|", f"| {' | '.join(map(str, scores.values()))} |"]
    return "\n".join(lines) + "\n"


def _run_rows(run: dict[str, Any]) -> list[str]:
    data, progress = run["data"], run["progress"]
    rows = {
        "Data": f"`{data['file']}`: {data['training']['examples']:,} examples from "
        f"{data['training']['dialogues']:,} dialogues; {data['held_out']['dialogues']:,} more "
        "dialogues are held out",
        "Licences of the texts": "; ".join(f"{k}: {v}" for k, v in data["licences"].items()),
        "Budget": f"{run['schedule']['budget_minutes']:g} minutes on {run['hardware']}",
        "These weights": f"after {progress['seconds'] / 60:.1f} minutes and "
        f"{progress['examples']:,} examples",
        "Held-out loss": f"{progress['best_loss']:.4f}",
    }
    return [f"| {name} | {value} |" for name, value in rows.items()]
