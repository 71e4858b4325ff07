"""Towers (Skyscrapers): a function for each question of `ziggusat towers`.

A puzzle is a text in any format, a dict of JSON keys, the rows of its grid as lists or a numpy
array, a `pathlib.Path` to a file, or an earlier result. These keywords add to it, or state one:

    size                      cells along a side
    top, bottom, left, right  lists of counts, with 0 or None for an unknown one
    parks, diagonals, sums, boxes
                              the variants
    where                     a constraint such as "r1c1 < r1c2", or a list of them
    from_                     the text's format, instead of detecting it

These choose how it is solved:

    engine                    "auto", "native", "sat", "z3" or "plain"
    encoding, amo, cardinality, no_redundant
                              the formula; see `encodings`
    solver, solver_cmd        "varisat" or "cadical"; or any DIMACS solver's command line
    cross_check               True asks both SAT and the native engine
    proof, proof_format       a folder for the proof of each "no", and "drat" or "lrat"

Every function takes `timeout` in seconds for each puzzle, `memory` in MB, and `jobs`, the number of
threads, which is 1 unless it is given. At a timeout the result's status is "unknown".
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, overload

from ._asking import Question
from ._documents import Document, Formula, FormulaSource, Model, decode_options
from ._fields import EncodingResult, TowersResult
from ._results import Table

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from . import _options as kinds

__all__ = [
    "ambiguous",
    "candidates",
    "check",
    "convert",
    "count",
    "decode",
    "encode",
    "encodings",
    "explain",
    "generate",
    "grade",
    "hint",
    "minimize",
    "query",
    "read",
    "sample",
    "solve",
    "speedup",
    "unique",
]

_PICTURES = ("svg", "sheet", "pdf")


def _question(
    command: str, puzzle: object, shared: Mapping[str, object], **own: Any
) -> Question[TowersResult]:
    return Question(TowersResult, "towers", command, puzzle, {**shared, **own})


@overload
def solve(
    puzzle: kinds.Puzzle | None = None,
    *,
    all: Literal[False] = False,
    limit: None = None,
    **options: Unpack[kinds.TowersSolve],
) -> TowersResult: ...
@overload
def solve(
    puzzle: kinds.Puzzle | None = None,
    *,
    all: bool = False,
    limit: int | None = None,
    **options: Unpack[kinds.TowersSolve],
) -> Iterator[TowersResult]: ...
def solve(
    puzzle: kinds.Puzzle | None = None,
    *,
    all: bool = False,
    limit: int | None = None,
    **options: Unpack[kinds.TowersSolve],
) -> TowersResult | Iterator[TowersResult]:
    """Fill in the `grid` and all four sides. The status is `solved` or `impossible`.

    With `all` or `limit` it gives an iterator of solutions. That holds one `impossible` result if
    there are none, and ends in an `unknown` one at a timeout.

    project: expressions such as "top,r1c1+r1c2"; of the solutions that agree on them, list one
    minimize, maximize: an expression, whose best value is the result's `objective`
    why: name the clues in `conflict` if there is no solution

    >>> solve(top=[1, 2, 3], left=[1, 0, 0]).grid[0]
    [3, 2, 1]
    """
    question = _question("solve", puzzle, options, all=all, limit=limit)
    return question.stream() if all or limit is not None else question.one()


def count(
    puzzle: kinds.Puzzle | None = None,
    *,
    limit: int | None = None,
    project: kinds.Names | None = None,
    **options: Unpack[kinds.CluesAndMethod],
) -> TowersResult:
    """Count the solutions, as `count`. At a timeout the result has `at_least` instead.

    limit: stop at this many; `past_limit` says whether there are more
    project: expressions; solutions that agree on them count once

    >>> count(size=8).count
    108776032459082956800
    """
    # A request takes a limit of more than 64 bits as its digits.
    is_large = isinstance(limit, int) and 2**64 <= limit < 2**128
    written = str(limit) if is_large else limit
    return _question("count", puzzle, options, limit=written, project=project).one()


def unique(
    puzzle: kinds.Puzzle | None = None,
    *,
    why: bool = False,
    **options: Unpack[kinds.CluesAndMethod],
) -> TowersResult:
    """Say whether the puzzle is `unique`, `ambiguous` or `impossible`, with up to two `grids`.

    An ambiguous one has a `suggestion`: a clue that tells the two apart.

    why: name the clues in `conflict` if there is no solution
    """
    return _question("unique", puzzle, options, why=why).one()


def candidates(
    puzzle: kinds.Puzzle | None = None,
    *,
    tally: bool = False,
    why: bool = False,
    **options: Unpack[kinds.CluesAndMethod],
) -> TowersResult:
    """Give `candidates`: for `grid` and each side, exactly the values that some solution has.

    tally: add `tallies`, the number of solutions with each value
    why: name the clues in `conflict` if there is no solution
    """
    return _question("candidates", puzzle, options, tally=tally, why=why).one()


@overload
def sample(
    puzzle: kinds.Puzzle | None = None, *, count: None = None, **options: Unpack[kinds.Sample]
) -> TowersResult: ...
@overload
def sample(
    puzzle: kinds.Puzzle | None = None, *, count: int, **options: Unpack[kinds.Sample]
) -> Iterator[TowersResult]: ...
def sample(
    puzzle: kinds.Puzzle | None = None, *, count: int | None = None, **options: Unpack[kinds.Sample]
) -> TowersResult | Iterator[TowersResult]:
    """Draw a solution, each as likely as any other. With `count`, give an iterator of so many.

    seed: the same one gives the same draws
    why: name the clues in `conflict` if there is no solution
    """
    question = _question("sample", puzzle, options, count=count)
    return question.one() if count is None else question.stream()


def query(
    goals: str, *, limit: int | None = None, **options: Unpack[kinds.BudgetAndMethod]
) -> Iterator[TowersResult]:
    """Answer Prolog goals: a result with `bindings` for each answer, or one that is `impossible`.

    >>> [answer.bindings["T"] for answer in query("ntower(2, T, counts([1, _], _, _, _)).")]
    [[[2, 1], [1, 2]]]
    """
    return _question("query", None, options, goals=goals, limit=limit).stream()


@overload
def ambiguous(
    puzzle: kinds.Puzzle | None = None,
    *,
    all: Literal[False] = False,
    limit: None = None,
    **options: Unpack[kinds.CluesAndMethod],
) -> TowersResult: ...
@overload
def ambiguous(
    puzzle: kinds.Puzzle | None = None,
    *,
    all: bool = False,
    limit: int | None = None,
    **options: Unpack[kinds.CluesAndMethod],
) -> Iterator[TowersResult]: ...
def ambiguous(
    puzzle: kinds.Puzzle | None = None,
    *,
    all: bool = False,
    limit: int | None = None,
    **options: Unpack[kinds.CluesAndMethod],
) -> TowersResult | Iterator[TowersResult]:
    """Find a full set of counts that two `grids` share, or prove that to be `impossible`.

    With `all` or `limit` it gives an iterator, with a result for each set of counts.
    """
    question = _question("ambiguous", puzzle, options, all=all, limit=limit)
    return question.stream() if all or limit is not None else question.one()


def speedup(
    puzzle: kinds.Puzzle | None = None,
    *,
    solver: str | None = None,
    **options: Unpack[kinds.CluesAndParts],
) -> TowersResult:
    """Time the plain backtracker against SAT, on a built-in puzzle if none is given."""
    return _question("speedup", puzzle, options, solver=solver).one()


def check(puzzle: kinds.Puzzle | None = None, **options: Unpack[kinds.Clues]) -> TowersResult:
    """Say whether a full grid is `valid`. If not, `standing` says whether it is right so far.

    A player's work goes in the puzzle's keys `entries` and `marks`.
    """
    return _question("check", puzzle, options).one()


def hint(
    puzzle: kinds.Puzzle | None = None,
    *,
    candidates: bool = False,
    candidates_at: int | Sequence[int] | None = None,
    **options: Unpack[kinds.Clues],
) -> TowersResult:
    """Give the `steps` to one new tower, or the `mistakes` in the puzzle's `entries` and `marks`.

    candidates, candidates_at: add the heights left before each step, or before those steps
    """
    return _question(
        "hint", puzzle, options, candidates=candidates, candidates_at=candidates_at
    ).one()


def explain(
    puzzle: kinds.Puzzle | None = None,
    *,
    short: bool = False,
    trials: bool = False,
    limit: int | None = None,
    candidates: bool = False,
    candidates_at: int | Sequence[int] | None = None,
    **options: Unpack[kinds.Clues],
) -> TowersResult:
    """Solve as a person would, in `steps`.

    short: drop the steps that lead nowhere, and group the singles
    trials: go on where only guessing is left
    limit: stop once so many towers are placed
    candidates, candidates_at: add the heights left before each step, or before those steps
    """
    shown = {"candidates": candidates, "candidates_at": candidates_at}
    return _question(
        "explain", puzzle, options, short=short, trials=trials, limit=limit, **shown
    ).one()


def grade(puzzle: kinds.Puzzle | None = None, **options: Unpack[kinds.Clues]) -> TowersResult:
    """Give a unique puzzle's `level`, its `score` in our own model, and the techniques it `uses`."""
    return _question("grade", puzzle, options).one()


@overload
def generate(
    puzzle: kinds.Puzzle | None = None, *, count: None = None, **options: Unpack[kinds.Recipe]
) -> TowersResult: ...
@overload
def generate(
    puzzle: kinds.Puzzle | None = None, *, count: int, **options: Unpack[kinds.Recipe]
) -> Iterator[TowersResult]: ...
def generate(
    puzzle: kinds.Puzzle | None = None, *, count: int | None = None, **options: Unpack[kinds.Recipe]
) -> TowersResult | Iterator[TowersResult]:
    """Make a puzzle with one `solution`, of a `size` or by adding to a puzzle's clues.

    With `count` it gives an iterator of so many.

    level: "easy", "hard", "extreme" or "unreasonable"
    score: the least and the most, as a pair
    seed: the same one gives the same puzzles
    edges_only: give no cells
    minimal: leave no clue that could go
    symmetry: "rotate" or "mirror"
    places: where clues may stand, such as "top,left[2],r3c3"
    counts: the only values that a count may have
    """
    question = _question("generate", puzzle, options, count=count)
    return question.one() if count is None else question.stream()


def minimize(
    puzzle: kinds.Puzzle | None = None,
    *,
    fewest: bool = False,
    redundant: bool = False,
    keep: kinds.Names | None = None,
    level: kinds.Level | None = None,
    seed: int | None = None,
    **options: Unpack[kinds.CluesAndMethod],
) -> TowersResult:
    """Drop the clues that a unique puzzle does not need.

    fewest: find a smallest set of the clues, and prove it
    redundant: name the clues that could each go on their own
    keep: places whose clues stay, such as "top[1],r2c3"
    level: keep the puzzle at this level or below
    seed: the order in which clues are tried
    """
    own = {"fewest": fewest, "redundant": redundant, "keep": keep, "level": level, "seed": seed}
    return _question("minimize", puzzle, options, **own).one()


def encode(
    puzzle: kinds.Puzzle | None = None,
    *,
    to: Literal["dimacs", "smtlib", "minizinc"] | None = None,
    query: Literal["solve", "unique", "ambiguous"] | None = None,
    cubes: int | None = None,
    projection: str | None = None,
    **options: Unpack[kinds.CluesAndParts],
) -> Formula:
    """Give the puzzle's formula. PySAT takes its `clauses`, and `variables` maps its cells.

    query: what a model is: a solution, a second solution, or two grids with the same counts
    cubes: write iCNF in about so many parts
    projection: "ind" names the cells as older model counters want them

    >>> encode(size=2).variables[1, 1, 2]
    2
    """
    keywords = dict(options, to=to, query=query, cubes=cubes, projection=projection)
    return Question(Formula, "towers", "encode", puzzle, keywords).one()


def decode(formula: FormulaSource, model: Model, **options: Unpack[kinds.Budget]) -> TowersResult:
    """Turn a model of what `encode` gave into a checked grid.

    model: a list of literals, False if there is proved to be none, or a solver's output
    """
    return _question("decode", None, options, **decode_options(formula, model)).one()


def encodings() -> Table[EncodingResult]:
    """List the encodings, each with its `name` and `summary`."""
    return Table(Question(EncodingResult, "towers", "encodings", None, {}).all())


@overload
def convert(  # type: ignore[overload-overlap]
    puzzle: kinds.Puzzle | None = None,
    *,
    to: Literal["svg", "sheet", "pdf"],
    **options: Unpack[kinds.Printing],
) -> Document: ...
@overload
def convert(
    puzzle: kinds.Puzzle | None = None, *, to: str = "json", **options: Unpack[kinds.Printing]
) -> TowersResult: ...
def convert(
    puzzle: kinds.Puzzle | None = None, *, to: str = "json", **options: Unpack[kinds.Printing]
) -> TowersResult | Document:
    """Write a puzzle in another format, as `text`. Without `to`, just read it.

    "svg" gives a picture. "pdf" and "sheet" give a booklet, and take a list of results or dicts.

    solution: fill in the solution
    title, paper, per_page, ink: how a booklet is printed

    >>> convert(top=[2, 0, 1], to="tatham").text
    '3:2//1/////////'
    """
    if str(to).lower() in _PICTURES:
        return Question(Document, "towers", "convert", puzzle, dict(options, to=to)).one()
    return _question("convert", puzzle, options, to=to).one()


def read(puzzles: kinds.Puzzle, **options: Unpack[kinds.Clues]) -> Iterator[TowersResult]:
    """Give each puzzle of a text or a file. After a bad one's exception, the iterator goes on."""
    return _question("convert", puzzles, options).stream()
