"""Asks the ziggusat command, on one thread."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any

from process import Output, run
from tasks import SIDES, Board, Puzzle, Question, Task, Timing, total

Record = dict[str, Any]

# Yes, proved no, and out of time.
EXIT_CODES = (0, 1, 3)
SOLUTIONS_UP_TO_TWO = {"impossible": 0, "unique": 1, "ambiguous": 2}


def constraints(puzzle: Puzzle) -> list[str]:
    texts = [f"r{r}c{c} < r{s}c{d}" for (r, c), (s, d) in puzzle.comparisons]
    for (side, i), parity in puzzle.parities.items():
        texts.append(f"{side}[{i}] mod 2 = {parity}")
    for view, height in puzzle.haido.items():
        names = [f"r{r}c{c}" for r, c in puzzle.line(view)]
        for nearer, farther in combinations(names, 2):
            texts.append(f"{farther} = {height} -> {nearer} < {height}")
    return texts


def objective(puzzle: Puzzle) -> str:
    terms = [f"{weight} * {side}[{i}]" for (side, i), weight in puzzle.count_weights.items()]
    terms += [f"{weight} * r{r}c{c}" for (r, c), weight in puzzle.cell_weights.items()]
    return f"sum([{', '.join(terms)}])"


def to_record(puzzle: Puzzle) -> Record:
    numbers = range(1, puzzle.n + 1)
    record: Record = {"n": puzzle.n, "where": constraints(puzzle)}
    record["grid"] = [[puzzle.givens.get((r, c), 0) for c in numbers] for r in numbers]
    for side in SIDES:
        record[side] = [puzzle.counts.get((side, i), 0) for i in numbers]
    return record


def from_record(record: Record) -> Puzzle:
    """The record's given cells and counts."""
    puzzle = Puzzle(record["n"])
    for r, c in puzzle.cells():
        if height := record["grid"][r - 1][c - 1]:
            puzzle.givens[r, c] = height
    for side, i in puzzle.views():
        if count := record[side][i - 1]:
            puzzle.counts[side, i] = count
    return puzzle


def records(output: Output) -> list[Record]:
    return [json.loads(line) for line in output.text.splitlines()]


def timing(output: Output, key: str) -> Timing:
    """The answers under `key`, and the time in the solver, with encoding and checking."""
    answers: list[int | None] = []
    clock_seconds = 0
    for record in records(output):
        clock_seconds += record["seconds"]
        if record["status"] == "unknown":
            answers.append(None)
        elif key == "status":
            answers.append(SOLUTIONS_UP_TO_TWO[record["status"]])
        else:
            answers.append(record[key])
    return Timing(answers, output.cpu_seconds_within(clock_seconds))


@dataclass
class Ziggusat:
    program: str

    def ask(self, words: Sequence[str], inputs: Sequence[Record] = ()) -> Output:
        lines = "".join(json.dumps(record) + "\n" for record in inputs)
        return run([self.program, *words, "--json", "--jobs", "1"], lines, EXIT_CODES)

    def solve(self, task: Task, limit: int) -> Timing:
        timeout = ["--timeout", str(limit)]
        inputs = [to_record(puzzle) for puzzle in task.puzzles]
        if task.question is Question.UNIQUE:
            return timing(self.ask(["towers", "unique", *timeout], inputs), "status")
        if task.question is Question.COUNT:
            return timing(self.ask(["towers", "count", *timeout], inputs), "count")
        # The objective is a flag, so each puzzle needs a process of its own.
        timings = []
        for puzzle, record in zip(task.puzzles, inputs):
            output = self.ask(
                ["towers", "solve", "--maximize", objective(puzzle), *timeout], [record]
            )
            timings.append(timing(output, "objective"))
        return total(timings)

    def build_tables(self) -> float:
        return self.ask(["npuzzle", "tables", "build", "--size", "4x4"]).cpu_seconds

    def solve_boards(self, metric: str, boards: Sequence[Board]) -> Timing:
        """Its time is that of the whole process, which loads or builds the tables too."""
        inputs = [{"width": 4, "height": 4, "tiles": tiles} for tiles in boards]
        output = self.ask(["npuzzle", "solve", "--metric", metric], inputs)
        return Timing([int(record["cost"]) for record in records(output)], output.cpu_seconds)
