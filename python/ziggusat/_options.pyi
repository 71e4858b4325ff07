# The keywords that several functions share. The modules `towers` and `npuzzle` describe them.

from collections.abc import Iterable, Iterator, Mapping, Sequence
from os import PathLike
from typing import Any, Literal, Protocol, TypeAlias, TypedDict

from ._results import Result

class Array(Protocol):
    def tolist(self) -> Any: ...

Path: TypeAlias = str | PathLike[str]
Puzzle: TypeAlias = (
    str | bytes | PathLike[str] | Mapping[str, Any] | Sequence[Any] | Iterator[Any] | Array | Result
)
Counts: TypeAlias = str | Sequence[int | None] | Iterator[int | None] | Array
Shape: TypeAlias = int | str | Sequence[int]
Names: TypeAlias = str | Iterable[str]
Moves: TypeAlias = str | Iterable[str | int] | PathLike[str] | Result
Level: TypeAlias = Literal["easy", "hard", "extreme", "unreasonable"]

class Budget(TypedDict, total=False):
    timeout: float | None
    memory: int | None
    jobs: int | None

class Sharded(Budget, total=False):
    shard: str | None

class EncodingParts(TypedDict, total=False):
    encoding: str | None
    amo: str | None
    cardinality: str | None
    no_redundant: bool

class Method(EncodingParts, total=False):
    engine: str | None
    solver: str | None
    solver_cmd: str | None
    proof: Path | None
    proof_format: str | None
    cross_check: bool

class Clues(Sharded, total=False):
    from_: str | None
    size: int | None
    top: Counts | None
    bottom: Counts | None
    left: Counts | None
    right: Counts | None
    parks: int | None
    diagonals: bool
    sums: bool
    boxes: Shape | None
    where: Names | None

class CluesAndParts(Clues, EncodingParts, total=False): ...
class CluesAndMethod(Clues, Method, total=False): ...
class BudgetAndMethod(Budget, Method, total=False): ...

class TowersSolve(CluesAndMethod, total=False):
    project: Names | None
    minimize: str | None
    maximize: str | None
    why: bool

class Recipe(Clues, total=False):
    level: Level | None
    score: str | int | range | tuple[int | None, int | None] | None
    seed: int | None
    edges_only: bool
    minimal: bool
    symmetry: Literal["rotate", "mirror"] | None
    places: Names | None
    counts: int | Iterable[int] | None

class Sample(CluesAndMethod, total=False):
    seed: int | None
    why: bool

class Printing(Clues, total=False):
    solution: bool
    title: str | None
    paper: Literal["a4", "letter"] | None
    per_page: int | None
    ink: Literal["colour", "black"] | None

class Family(Budget, total=False):
    size: Shape | None
    goal: Puzzle | None

class Boards(Family, Sharded, total=False):
    from_: str | None
    scramble: Moves | None
    scramble_notation: str | None

class BoardsAndParts(Boards, EncodingParts, total=False): ...

class Prices(TypedDict, total=False):
    metric: Literal["single", "multi"] | None
    cost: str | Mapping[str, float] | None

class BoardsAndPrices(Boards, Prices, total=False): ...
class FamilyAndPrices(Family, Prices, total=False): ...

class BoardSolve(BoardsAndPrices, Method, total=False):
    weight: float | None
    tables: Literal["default", "large"] | None
    cache: Path | None
    notation: str | None
    svg: Path | None
    tree_nodes: int | None

class Scramble(Family, Sharded, total=False):
    seed: int | None
    walk: int | None
