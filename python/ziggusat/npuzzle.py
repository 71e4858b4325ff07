"""The N-puzzle: a function for each question of `ziggusat npuzzle`.

A board is a text in any format, its rows or its tiles as lists or a numpy array, a dict of JSON
keys, a `pathlib.Path` to a file, or an earlier result. The blank is 0. These keywords go with it:

    size                      (width, height), or one number; a flat list needs it unless square
    goal                      "blank-last", "blank-first", "snail", "first-row", "fringe", or a
                              board in which None or * is any tile
    scramble, scramble_notation
                              instead of a board, the moves that make it out of the goal
    from_                     the text's format, instead of detecting it

A move is U, D, L or R, the way that its tile slides. These say what moves cost:

    metric                    "single", or "multi", in which a run of tiles is one move
    cost                      a price for each direction, such as {"left": 0.5}

Every function takes `timeout` in seconds for each board, `memory` in MB, and `jobs`, the number of
threads, which is 1 unless it is given. At a timeout the result's status is "unknown". Pattern
databases are kept in the command's cache folder, or in the folder `cache`.

A heuristic is a name, or your own function. That gets the tiles as a tuple, row by row, and returns
a number from 0 up. An exception in it ends the search, and comes out as itself.
"""

from __future__ import annotations

import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, overload

from ._asking import Heuristic, Question
from ._documents import Document, Formula, FormulaSource, Model, decode_options
from ._errors import InputError
from ._fields import BoardResult, EncodingResult
from ._request import listed
from ._results import Table

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from . import _options as kinds

__all__ = [
    "audit",
    "check",
    "compare",
    "convert",
    "decode",
    "depths",
    "encode",
    "encodings",
    "generate",
    "heuristics",
    "read",
    "solve",
    "successors",
    "tables_build",
    "tables_clear",
    "tables_list",
]


def _question(
    command: str, puzzle: object, shared: Mapping[str, object], **own: Any
) -> Question[BoardResult]:
    keywords = {**shared, **own}
    is_own = command in ("solve", "audit") and callable(keywords.get("heuristic"))
    functions = [keywords.pop("heuristic")] if is_own else []
    return Question(BoardResult, "npuzzle", command, puzzle, keywords, functions)


@overload
def solve(
    puzzle: kinds.Puzzle | None = None,
    *,
    heuristic: str | Heuristic | None = None,
    all: Literal[False] = False,
    limit: None = None,
    trace: Literal[False] = False,
    tree: bool | kinds.Path = False,
    **options: Unpack[kinds.BoardSolve],
) -> BoardResult: ...
@overload
def solve(
    puzzle: kinds.Puzzle | None = None,
    *,
    heuristic: str | Heuristic | None = None,
    all: bool = False,
    limit: int | None = None,
    trace: bool = False,
    tree: bool | kinds.Path = False,
    **options: Unpack[kinds.BoardSolve],
) -> Iterator[BoardResult]: ...
def solve(
    puzzle: kinds.Puzzle | None = None,
    *,
    heuristic: str | Heuristic | None = None,
    all: bool = False,
    limit: int | None = None,
    trace: bool = False,
    tree: bool | kinds.Path = False,
    **options: Unpack[kinds.BoardSolve],
) -> BoardResult | Iterator[BoardResult]:
    """Find a cheapest solution's `moves`, or prove it `impossible`. `optimal` is true if proved.

    At a timeout the result has a `lower_bound`, and perhaps the `best` moves so far.

    engine: "auto", "idastar", "astar", "astar-path", "bfs", "greedy", "sat" or "quick"
    heuristic: a name or a function; weight: what A* multiplies it by
    all, limit: give an iterator of the cheapest solutions
    trace: give an iterator with a result for each expansion, and then the answer
    tree: True makes the search tree the result's picture; a path writes it to that file
    tree_nodes: how many nodes the tree shows
    svg: a file for the solution as an animation
    notation: "blank", "tiles" or "runs", for the result's `notated`
    tables: "default" or "large"
    encoding, solver, solver_cmd, cross_check, proof, proof_format: as in `towers`

    >>> solve("8 6 7/2 5 4/3 0 1").length
    31
    """
    keywords = dict(options, heuristic=heuristic, all=all, limit=limit, trace=trace)
    if all or trace or limit is not None:
        if tree is True:
            raise InputError("`tree=True` is for one result, and not for an iterator")
        return _question("solve", puzzle, keywords, tree=tree).stream()
    if tree is not True:
        return _question("solve", puzzle, keywords, tree=tree).one()

    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "tree.svg")
        result = _question("solve", puzzle, keywords, tree=file).one()
        if file.exists():
            result._picture = file.read_text(encoding="utf-8")
        return result


def check(
    puzzle: kinds.Puzzle | None = None,
    moves: kinds.Moves | None = None,
    *,
    notation: str | None = None,
    analyse: bool = False,
    cache: kinds.Path | None = None,
    **options: Unpack[kinds.Boards],
) -> BoardResult:
    """Say whether the moves solve the board: `valid`, or `invalid` with `violations`.

    moves: by default those of the result that is given as the board
    notation: "blank" if they name the blank's way, or "tiles" if the tiles moved
    analyse: add the `optimum`, and the numbers of the `wasted` moves, from 1

    >>> check("1 2 3/4 8 5/7 0 6", "LRDLU", analyse=True).wasted
    [1]
    """
    own = {"moves": moves, "notation": notation, "analyse": analyse, "cache": cache}
    return _question("check", puzzle, options, **own).one()


@overload
def generate(*, count: None = None, **options: Unpack[kinds.Scramble]) -> BoardResult: ...
@overload
def generate(*, count: int, **options: Unpack[kinds.Scramble]) -> Iterator[BoardResult]: ...
def generate(
    *, count: int | None = None, **options: Unpack[kinds.Scramble]
) -> BoardResult | Iterator[BoardResult]:
    """Make a random solvable board of a `size`. With `count`, give an iterator of so many.

    seed: the same one gives the same boards
    walk: make so many random moves from the goal, instead of drawing uniformly
    """
    question = _question("generate", None, options, count=count)
    return question.one() if count is None else question.stream()


def heuristics(
    puzzle: kinds.Puzzle | None = None,
    *,
    tables: Literal["default", "large"] | None = None,
    cache: kinds.Path | None = None,
    **options: Unpack[kinds.Boards],
) -> BoardResult:
    """Give every built-in heuristic's value on the board, by name, as `values`."""
    return _question("heuristics", puzzle, options, tables=tables, cache=cache).one()


def successors(
    puzzle: kinds.Puzzle | None = None, **options: Unpack[kinds.BoardsAndPrices]
) -> list[BoardResult]:
    """List each `move` with its `cost`, and the `tiles` after it."""
    return _question("successors", puzzle, options).all()


def compare(
    puzzle: kinds.Puzzle | None = None,
    *,
    engines: kinds.Names | None = None,
    heuristics: str | Heuristic | Iterable[str | Heuristic] | None = None,
    weights: float | Sequence[float] | None = None,
    cache: kinds.Path | None = None,
    **options: Unpack[kinds.BoardsAndPrices],
) -> Table[BoardResult]:
    """Run each search with each heuristic, and list how many nodes it `expanded` and `generated`.

    Each gets 10 seconds, unless there is a `timeout`.

    engines: by default "astar", "astar-path" and "idastar"; also "bfs" and "greedy"
    heuristics: names and functions, of which the functions run last; by default all built-in ones
    weights: run A* with each of these
    """
    chosen = [] if heuristics is None else listed(heuristics)
    names = [heuristic for heuristic in chosen if not callable(heuristic)]
    functions = [heuristic for heuristic in chosen if callable(heuristic)]
    keywords = dict(options, engines=engines, heuristics=names, weights=weights, cache=cache)
    rows = Question(BoardResult, "npuzzle", "compare", puzzle, keywords, functions).all()
    return Table(rows, is_comparison=True)


@overload
def audit(
    *,
    heuristic: Heuristic | None = None,
    beats: None = None,
    cache: kinds.Path | None = None,
    **options: Unpack[kinds.FamilyAndPrices],
) -> Table[BoardResult]: ...
@overload
def audit(
    *,
    heuristic: str | Heuristic,
    beats: kinds.Names,
    limit: int | None = None,
    cache: kinds.Path | None = None,
    **options: Unpack[kinds.FamilyAndPrices],
) -> BoardResult: ...
def audit(
    *,
    heuristic: str | Heuristic | None = None,
    beats: kinds.Names | None = None,
    limit: int | None = None,
    cache: kinds.Path | None = None,
    **options: Unpack[kinds.FamilyAndPrices],
) -> Table[BoardResult] | BoardResult:
    """Sweep every board of a `size` of up to 10 cells, and list what holds of each heuristic.

    Each row says if it is `admissible` and `consistent`, and which others it `dominates`.

    heuristic: your own function, whose row is the last
    beats: instead, give one result with `examples` on which `heuristic` is larger than all of these
    limit: how many examples

    >>> audit(size=(3, 2), heuristic=lambda tiles: 1)[-1].admissible
    False
    """
    own = {"heuristic": heuristic, "beats": beats, "limit": limit, "cache": cache}
    question = _question("audit", None, options, **own)
    return question.one() if beats else Table(question.all())


def depths(
    *, metric: Literal["single", "multi"] | None = None, **options: Unpack[kinds.Family]
) -> BoardResult:
    """Count the boards of a `size` at each distance from the goal, and list the `farthest`."""
    return _question("depths", None, options, metric=metric).one()


def encode(
    puzzle: kinds.Puzzle | None = None,
    *,
    depth: int | None = None,
    to: Literal["dimacs", "pddl", "pddl-domain", "pddl-problem"] | None = None,
    cubes: int | None = None,
    projection: str | None = None,
    **options: Unpack[kinds.BoardsAndParts],
) -> Formula:
    """Give a formula that is satisfiable exactly when `depth` moves or fewer are enough.

    PySAT takes its `clauses`, and `variables` maps the blank's places.

    to: PDDL instead, which needs no depth
    cubes, projection: as in `towers.encode`
    """
    keywords = dict(options, depth=depth, to=to, cubes=cubes, projection=projection)
    return Question(Formula, "npuzzle", "encode", puzzle, keywords).one()


def decode(formula: FormulaSource, model: Model, **options: Unpack[kinds.Budget]) -> BoardResult:
    """Turn a model of what `encode` gave into checked `moves`.

    model: a list of literals, False if there is proved to be none, or a solver's output
    """
    return _question("decode", None, options, **decode_options(formula, model)).one()


def encodings() -> Table[EncodingResult]:
    """List the planning encodings, each with its `name` and `summary`."""
    return Table(Question(EncodingResult, "npuzzle", "encodings", None, {}).all())


@overload
def convert(  # type: ignore[overload-overlap]
    puzzle: kinds.Puzzle | None = None, *, to: Literal["svg"], **options: Unpack[kinds.Boards]
) -> Document: ...
@overload
def convert(
    puzzle: kinds.Puzzle | None = None, *, to: str = "json", **options: Unpack[kinds.Boards]
) -> BoardResult: ...
def convert(
    puzzle: kinds.Puzzle | None = None, *, to: str = "json", **options: Unpack[kinds.Boards]
) -> BoardResult | Document:
    """Write a board in another format, as `text`, or as an "svg". Without `to`, just read it."""
    if str(to).lower() == "svg":
        return Question(Document, "npuzzle", "convert", puzzle, dict(options, to=to)).one()
    return _question("convert", puzzle, options, to=to).one()


def read(puzzles: kinds.Puzzle, **options: Unpack[kinds.Boards]) -> Iterator[BoardResult]:
    """Give each board of a text or a file. After a bad one's exception, the iterator goes on."""
    return _question("convert", puzzles, options).stream()


def tables_build(
    *, large: bool = False, cache: kinds.Path | None = None, **options: Unpack[kinds.Family]
) -> list[BoardResult]:
    """Build and save the pattern databases of a `size`. Searches prefer `large` ones from then on."""
    return _question("tables-build", None, options, large=large, cache=cache).all()


def tables_list(*, cache: kinds.Path | None = None) -> list[BoardResult]:
    """List the saved pattern databases, each with its `path` and `bytes`."""
    return _question("tables-list", None, {}, cache=cache).all()


def tables_clear(*, cache: kinds.Path | None = None) -> list[BoardResult]:
    """Delete the saved pattern databases, and list them."""
    return _question("tables-clear", None, {}, cache=cache).all()
