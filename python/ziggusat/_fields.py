"""The results of each puzzle: the types of their fields, and their pictures.

`docs/commands.md` says which status has which fields.
"""

from __future__ import annotations

from typing import Any

from ._asking import Question
from ._documents import Document
from ._results import Result

#: A notebook shows a picture instead of text, so only these have one: their answer is a grid.
_DRAWN = {"solved", "generated", "minimized", "converted", "listed"}


def _picture(family: str, puzzle: Result) -> str:
    # A player's work is not drawn, and the warning that says so is of no use here.
    fields = {key: value for key, value in vars(puzzle).items() if key not in ("entries", "marks")}
    # A number would become the picture's heading.
    if isinstance(puzzle.id, int):
        del fields["id"]
    return Question(Document, family, "convert", fields, {"to": "svg"}).one().text


class _WithPuzzle(Result):
    __slots__ = ()

    n: int
    top: list[int]
    bottom: list[int]
    left: list[int]
    right: list[int]
    grid: list[list[int]]
    parks: int
    diagonals: bool
    sums: bool
    boxes: list[int]
    where: list[str]


class _WithBoard(Result):
    __slots__ = ()

    width: int
    height: int
    tiles: list[int]
    goal: str | list[int | None]


class TowersResult(_WithPuzzle):
    """An answer about Towers. In a grid, 0 is unknown and -1 a park. Places count from 1."""

    __slots__ = ()

    title: str
    entries: list[list[int]]
    marks: list[list[list[int]]]
    text: str

    engine: str
    solver: str
    encoding: str
    seconds: float

    objective: int
    optimal: bool
    best: dict[str, Any]
    project: str
    values: list[int]
    seed: int
    draw: int
    bindings: dict[str, Any]
    query: str

    count: int
    count_text: str
    complete: bool
    past_limit: bool
    at_least: int
    shard: str
    candidates: dict[str, Any]
    tallies: dict[str, Any]

    grids: list[list[list[int]]]
    suggestion: dict[str, Any]
    makes_unique: bool
    conflict: list[dict[str, Any]]
    conflict_where: list[str]

    solution: list[list[int]]
    level: str
    score: int
    rules: list[str]
    uses: dict[str, int]
    clues: int
    clues_before: int
    keep: str
    redundant: list[dict[str, Any]]

    steps: list[dict[str, Any]]
    guessing: bool
    final_candidates: list[list[list[int]]]
    standing: str
    violations: list[str]
    broken_rules: list[str]
    mistakes: list[list[int]]
    reasons: list[str]

    speedup: float
    plain_seconds: float
    sat_seconds: float
    plain_runs: int
    sat_runs: int

    def _repr_svg_(self) -> str | None:
        fields = vars(self)
        # The answer of these is beside the grid.
        is_beside = "objective" in fields or ("redundant" in fields and "optimal" not in fields)
        if self.status not in _DRAWN or "text" in fields or is_beside:
            return None
        return _picture("towers", self)


class BoardResult(_WithBoard):
    """An answer about the N-puzzle. Tiles run row by row, and 0 is the blank."""

    __slots__ = ()

    text: str
    seed: int

    moves: str
    length: int
    cost: float
    metric: str
    optimal: bool
    notation: str
    notated: str
    cross_checked: bool
    lower_bound: float
    best: str
    best_cost: float
    depth: int

    engine: str
    solver: str
    encoding: str
    heuristic: str
    weight: float
    expanded: int
    generated: int
    branching: float
    seconds: float

    number: int
    g: float
    h: float
    f: float
    parent: int | None
    frontier: int
    children: list[dict[str, Any]]
    move: str
    values: dict[str, int]

    violations: list[str]
    multi_length: int
    optimum: int
    wasted: list[int]

    states: int
    admissible: bool
    overestimates: int
    counterexample: dict[str, Any] | None
    consistent: bool
    inconsistency: dict[str, Any] | None
    dominates: list[str]
    below: list[dict[str, Any]]
    beats: list[str]
    wins: int
    examples: list[dict[str, Any]]

    counts: list[int]
    farthest: list[list[int]]
    path: str
    bytes: int

    def _repr_svg_(self) -> str | None:
        if self._picture is not None:
            return self._picture
        if self.status == "solved":
            return self._animation()
        if self.status not in _DRAWN or "tiles" not in vars(self) or "text" in vars(self):
            return None
        return _picture("npuzzle", self)


class EncodingResult(Result):
    """One of a puzzle's encodings."""

    __slots__ = ()

    name: str
    format: str
    default: bool
    summary: str


class ProofResult(_WithPuzzle, _WithBoard):
    """Whether one proof holds. If it does, the result has its puzzle and its claim too."""

    __slots__ = ()

    path: str
    claim: str

    count: int
    count_text: str
    project: str
    expression: str
    objective: int
    moves: str
    length: int
