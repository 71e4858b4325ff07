"""What is asked of every solver, and what each one gives back."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import Enum

SIDES = ("top", "bottom", "left", "right")

# A row and a column, counted from 1.
Cell = tuple[int, int]
# A side, and a row or column counted from 1.
View = tuple[str, int]
# The tiles row by row, with 0 for the blank, which the goal has last.
Board = list[int]


class Question(Enum):
    """Each is answered by one number."""

    UNIQUE = "the number of solutions, up to 2"
    COUNT = "the number of solutions"
    MAXIMUM = "the greatest weighted sum of counts and cells"


@dataclass
class Puzzle:
    n: int
    givens: dict[Cell, int] = field(default_factory=dict)
    counts: dict[View, int] = field(default_factory=dict)
    # The first cell of each pair is lower than the second.
    comparisons: list[tuple[Cell, Cell]] = field(default_factory=list)
    # The count modulo 2.
    parities: dict[View, int] = field(default_factory=dict)
    # A height that can be seen, as in the variant Haido.
    haido: dict[View, int] = field(default_factory=dict)
    count_weights: dict[View, int] = field(default_factory=dict)
    cell_weights: dict[Cell, int] = field(default_factory=dict)

    def cells(self) -> list[Cell]:
        """Row by row."""
        return [(r, c) for r in range(1, self.n + 1) for c in range(1, self.n + 1)]

    def views(self) -> list[View]:
        return [(side, i) for side in SIDES for i in range(1, self.n + 1)]

    def used_views(self) -> list[View]:
        """Those of which something is said. A model need not describe the others."""
        used = {*self.counts, *self.parities, *self.haido, *self.count_weights}
        return [view for view in self.views() if view in used]

    def allowed_counts(self, view: View) -> list[int]:
        counts = list(range(1, self.n + 1))
        if view in self.counts:
            counts = [self.counts[view]]
        if view in self.parities:
            counts = [count for count in counts if count % 2 == self.parities[view]]
        return counts

    def line(self, view: View) -> list[Cell]:
        """The cells of a view, nearest first."""
        side, i = view
        positions = list(range(1, self.n + 1))
        if side in ("bottom", "right"):
            positions.reverse()
        if side in ("top", "bottom"):
            return [(p, i) for p in positions]
        return [(i, p) for p in positions]


def heights_seen(line: Sequence[int]) -> list[int]:
    return [height for p, height in enumerate(line) if height == max(line[: p + 1])]


@dataclass
class Task:
    title: str
    question: Question
    puzzles: list[Puzzle]


@dataclass
class Timing:
    """One solver's work on some puzzles."""

    # One for each puzzle, which is None if the solver ran out of time.
    answers: list[int | None]
    # CPU time, with that spent on the puzzles that it did not finish.
    seconds: float

    @property
    def timeouts(self) -> int:
        return self.answers.count(None)


def total(timings: Iterable[Timing]) -> Timing:
    whole = Timing([], 0)
    for timing in timings:
        whole.answers += timing.answers
        whole.seconds += timing.seconds
    return whole
