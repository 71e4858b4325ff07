"""Towers in MiniZinc with Gecode. The time in the solver leaves out compiling and posting."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import permutations
from pathlib import Path
from tempfile import TemporaryDirectory

from process import run
from tasks import Cell, Puzzle, Question, Timing, View, heights_seen

MODEL = Path(__file__).with_name("towers.mzn")
FLAGS = {Question.UNIQUE: ["-n", "2"], Question.COUNT: ["-a"], Question.MAXIMUM: []}
SEARCH_IS_COMPLETE = re.compile("^(==========|=====UNSATISFIABLE=====)$", re.MULTILINE)


@cache
def lines_by_counts(n: int) -> dict[tuple[int, int], list[int]]:
    """For the counts at its two ends, every line that has them, one after another."""
    tables: dict[tuple[int, int], list[int]] = defaultdict(list)
    for line in permutations(range(1, n + 1)):
        tables[len(heights_seen(line)), len(heights_seen(line[::-1]))] += line
    return tables


def cell_text(cell: Cell) -> str:
    return f"grid[{cell[0]}, {cell[1]}]"


def line_text(puzzle: Puzzle, view: View) -> str:
    return f"[{', '.join(map(cell_text, puzzle.line(view)))}]"


def tables(puzzle: Puzzle) -> Iterator[str]:
    """A table for each row and column, when all counts are given."""
    for near, far in (("top", "bottom"), ("left", "right")):
        for i in range(1, puzzle.n + 1):
            table = lines_by_counts(puzzle.n)[puzzle.counts[near, i], puzzle.counts[far, i]]
            yield f"constraint gecode_table_int({line_text(puzzle, (near, i))}, {table})"


def automata(puzzle: Puzzle) -> Iterator[str]:
    for view in puzzle.used_views():
        count = f"{view[0]}{view[1]}"
        haido = puzzle.haido.get(view, 0)
        yield f"var {set(puzzle.allowed_counts(view))}: {count}"
        yield f"constraint view({line_text(puzzle, view)}, {count}, {haido})"


def items(puzzle: Puzzle, question: Question) -> Iterator[str]:
    yield f"n = {puzzle.n}"
    for cell, height in puzzle.givens.items():
        yield f"constraint {cell_text(cell)} = {height}"
    for lower, higher in puzzle.comparisons:
        yield f"constraint {cell_text(lower)} < {cell_text(higher)}"

    # Tables are twice as fast in a long search, and too large where counts are missing.
    has_all_counts = len(puzzle.counts) == len(puzzle.views())
    has_only_counts = not (puzzle.parities or puzzle.haido or puzzle.count_weights)
    if question is Question.COUNT and has_all_counts and has_only_counts:
        yield from tables(puzzle)
    else:
        yield from automata(puzzle)

    if question is Question.MAXIMUM:
        terms = [f"{weight} * {side}{i}" for (side, i), weight in puzzle.count_weights.items()]
        terms += [f"{weight} * {cell_text(cell)}" for cell, weight in puzzle.cell_weights.items()]
        yield "var int: total"
        yield f"constraint total = {' + '.join(terms)}"
        yield "output [show(total)]"
        yield "solve :: tallest_first maximize total"
    else:
        yield "output []"
        yield "solve :: tallest_first satisfy"


def solve(puzzle: Puzzle, question: Question, limit: int) -> Timing:
    text = MODEL.read_text() + "".join(f"{item};\n" for item in items(puzzle, question))
    with TemporaryDirectory() as folder:
        source = Path(folder, "puzzle.mzn")
        source.write_text(text)
        run(["minizinc", "--compile", "--solver", "gecode", str(source)])
        flags = ["-p", "1", "-s", "-time", str(1000 * limit), *FLAGS[question]]
        output = run(["fzn-gecode", *flags, str(source.with_suffix(".fzn"))])

    statistics = dict(re.findall(r"mzn-stat: (\w+)=(\S+)", output.text))
    seconds = output.cpu_seconds_within(float(statistics["solveTime"]))
    solutions = int(statistics["solutions"])
    is_ambiguous = question is Question.UNIQUE and solutions == 2
    if not is_ambiguous and not SEARCH_IS_COMPLETE.search(output.text):
        return Timing([None], seconds)
    if question is Question.MAXIMUM:
        return Timing([int(re.findall(r"total = (\d+)", output.text)[-1])], seconds)
    return Timing([solutions], seconds)
