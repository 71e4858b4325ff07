"""Towers in clingo. The time in the solver leaves out grounding and preprocessing."""

import json
from collections.abc import Iterator
from pathlib import Path

from process import run
from tasks import Cell, Puzzle, Question, Timing, View

MODEL = Path(__file__).with_name("towers.lp")
FLAGS = ["--heuristic=Domain", "--parallel-mode=1", "--quiet", "--outf=2", "--warn=none"]
# The sum of 1 for a timeout, 10 for a solution, and 20 for a complete search.
EXIT_CODES = (1, 10, 11, 20, 30)


def term(pair: Cell | View) -> str:
    return f"({pair[0]}, {pair[1]})"


def facts(puzzle: Puzzle) -> Iterator[str]:
    yield f"#const n = {puzzle.n}."
    for view in puzzle.used_views():
        for p, cell in enumerate(puzzle.line(view), 1):
            yield f"line({term(view)}, {p}, {term(cell)})."
    for lower, higher in puzzle.comparisons:
        yield f"lower({term(lower)}, {term(higher)})."
    for name, of_cells in {"given": puzzle.givens, "cell_weight": puzzle.cell_weights}.items():
        for cell, value in of_cells.items():
            yield f"{name}({term(cell)}, {value})."
    for name, of_views in {
        "count": puzzle.counts,
        "parity": puzzle.parities,
        "haido": puzzle.haido,
        "count_weight": puzzle.count_weights,
    }.items():
        for view, value in of_views.items():
            yield f"{name}({term(view)}, {value})."


def solve(puzzle: Puzzle, question: Question, limit: int) -> Timing:
    models = 2 if question is Question.UNIQUE else 0
    command = ["clingo", *FLAGS, f"--models={models}", f"--time-limit={limit}", str(MODEL), "-"]
    output = run(command, "\n".join(facts(puzzle)), EXIT_CODES)

    report = json.loads(output.text)
    seconds = output.cpu_seconds_within(report["Time"]["Solve"])
    solutions = report["Models"]["Number"]
    is_ambiguous = question is Question.UNIQUE and solutions == 2
    if not is_ambiguous and report["Models"]["More"] == "yes":
        return Timing([None], seconds)
    if question is Question.MAXIMUM:
        weights = [*puzzle.count_weights.values(), *puzzle.cell_weights.values()]
        [shortfall] = report["Models"]["Costs"]
        return Timing([puzzle.n * sum(weights) - shortfall], seconds)
    return Timing([solutions], seconds)
