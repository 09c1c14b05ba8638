"""Timing a call, and printing timings as a table."""

from collections.abc import Callable
from statistics import fmean, median
from time import perf_counter
from typing import ParamSpec, TypeVar

import numpy as np

Timings = dict[str, list[float]]
"""Seconds, by the name of a row."""

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


def timed(
    call: Callable[_Arguments, _Result], *args: _Arguments.args, **kwargs: _Arguments.kwargs
) -> tuple[float, _Result]:
    started = perf_counter()
    result = call(*args, **kwargs)
    return perf_counter() - started, result


def p95(seconds: list[float]) -> float:
    return float(np.percentile(seconds, 95))


def print_timings(
    title: str, rows: Timings, ratios: dict[str, Callable[[list[float]], float]]
) -> None:
    print_heading(title, "Count", "Mean ms", "Median ms", "p95 ms", *ratios)
    for name, seconds in rows.items():
        figures = (f"{1000 * figure(seconds):,.0f}" for figure in (fmean, median, p95))
        print_row(name, len(seconds), *figures, *(f"{r(seconds):.2f}" for r in ratios.values()))


def print_heading(*cells: str) -> None:
    print()
    print_row(*cells)
    print("|---" * len(cells) + "|")


def print_row(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)
