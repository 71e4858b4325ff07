#!/usr/bin/env python3
"""Time calls from Python beside the library's own, as results/python.md shows them.

It needs the module, built for release: `pip install .`. The library's time is that of `api::run` on
the same request, already parsed, in a loop in Rust inside the same module.
"""

import statistics
import time
from collections.abc import Callable
from typing import Any

from ziggusat import Result, npuzzle, towers
from ziggusat._asking import Question

ROUNDS = 21
CALLS = 500

COUNTS = {"top": [2, 3, 2, 1, 4], "bottom": [3, 1, 3, 3, 2], "left": [4, 1, 2, 5, 2]}
Case = tuple[str, Callable[..., object], object, dict[str, Any]]
CASES: list[Case] = [
    ("a 5×5 as text", towers.solve, "5:2/3/2/1/4/3/1/3/3/2/4/1/2/5/2/2/4/2/1/2", {}),
    ("a 5×5 as a dict", towers.solve, COUNTS, {}),
    ("a 5×5 as keywords", towers.unique, None, COUNTS),
    ("a 3×3 with a constraint", towers.count, None, {"size": 3, "where": ["r1c1 < r1c2"]}),
    ("an 8-puzzle as text", npuzzle.solve, "1 2 3/4 8 5/7 0 6", {}),
    ("an 8-puzzle as lists", npuzzle.heuristics, [[1, 2, 3], [4, 8, 5], [7, 0, 6]], {}),
]


def measure(case: Case) -> tuple[float, float, float]:
    """The medians, in microseconds, of the library's time, of Python's, and of their difference."""
    _, function, puzzle, options = case
    family = function.__module__.rpartition(".")[2]
    call = Question(Result, family, function.__name__, puzzle, dict(options)).call
    library, python = [], []
    # The two take turns, so that a change in the machine's speed falls on both.
    for _ in range(ROUNDS):
        library.append(call.time_library(CALLS) / CALLS * 1e6)
        start = time.perf_counter()
        for _ in range(CALLS):
            function(puzzle, **options)
        python.append((time.perf_counter() - start) / CALLS * 1e6)
    extra = [whole - own for whole, own in zip(python, library, strict=True)]
    return statistics.median(library), statistics.median(python), statistics.median(extra)


def main() -> None:
    print("| call | library | Python | more |\n|---|---:|---:|---:|")
    for case in CASES:
        name, function, _, _ = case
        times = " | ".join(f"{microseconds:.0f} µs" for microseconds in measure(case))
        print(f"| `{function.__name__}`, {name} | {times} |")


if __name__ == "__main__":
    main()
