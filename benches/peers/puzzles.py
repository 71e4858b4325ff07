"""The puzzles, all made from one seed by ziggusat's own generator."""

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from tasks import Board, Puzzle, Question, Task, heights_seen
from ziggusat import Record, Ziggusat, from_record, records, to_record

# Gives a solved grid some constraints that it keeps.
Variant = Callable[[Puzzle, random.Random], Puzzle]


def with_comparisons(solved: Puzzle, rng: random.Random) -> Puzzle:
    """A third of the pairs of neighbours are compared."""
    pairs = []
    for r, c in solved.cells():
        for neighbour in [(r, c + 1), (r + 1, c)]:
            if neighbour in solved.givens:
                lower, higher = sorted([(r, c), neighbour], key=solved.givens.__getitem__)
                pairs.append((lower, higher))
    return replace(solved, comparisons=rng.sample(pairs, len(pairs) // 3))


def with_parities(solved: Puzzle, _: random.Random) -> Puzzle:
    """Each count gives way to whether it is odd."""
    parities = {view: count % 2 for view, count in solved.counts.items()}
    return replace(solved, counts={}, parities=parities)


def with_haido(solved: Puzzle, rng: random.Random) -> Puzzle:
    """Each count gives way to a height that is seen. The tallest always is, so it is no clue."""
    haido = {}
    for view in solved.views():
        seen = heights_seen([solved.givens[cell] for cell in solved.line(view)])
        if len(seen) > 1:
            haido[view] = rng.choice(seen[:-1])
    return replace(solved, counts={}, haido=haido)


@dataclass
class Generator:
    ziggusat: Ziggusat
    seed: int

    def seeded(self, words: str, *inputs: Record) -> list[Record]:
        return records(self.ziggusat.ask([*words.split(), "--seed", str(self.seed)], inputs))

    def generated(self, count: int, flags: str) -> list[Puzzle]:
        made = self.seeded(f"towers generate --count {count} {flags}")
        return [from_record(record) for record in made]

    def solved_grids(self, count: int, size: int) -> list[Puzzle]:
        """Uniformly random grids, with every cell and count given."""
        made = self.seeded(f"towers sample --engine native --count {count} --size {size}")
        return [from_record(record) for record in made]

    def counts_only(self, count: int, size: int) -> list[Puzzle]:
        return [replace(solved, givens={}) for solved in self.solved_grids(count, size)]

    def constrained(self, count: int, size: int, variant: Variant) -> list[Puzzle]:
        """Puzzles of a variant, from which no cell or count can go without a second solution."""
        rng = random.Random(self.seed)
        full = [variant(solved, rng) for solved in self.solved_grids(count, size)]
        made = self.seeded("towers minimize", *map(to_record, full))
        puzzles = []
        for puzzle, record in zip(full, made, strict=True):
            minimal = from_record(record)
            puzzles.append(replace(puzzle, givens=minimal.givens, counts=minimal.counts))
        return puzzles

    def weighted_counts(self, count: int, size: int) -> list[Puzzle]:
        rng = random.Random(self.seed)
        views = Puzzle(size).views()
        return [
            Puzzle(size, count_weights={view: rng.randint(1, 9) for view in views})
            for _ in range(count)
        ]

    def weighted_cells(self, count: int, size: int) -> list[Puzzle]:
        rng = random.Random(self.seed)
        cells = Puzzle(size).cells()
        return [
            Puzzle(size, cell_weights={cell: rng.randint(1, 9) for cell in cells})
            for _ in range(count)
        ]

    def tasks(self) -> Iterator[Task]:
        hard = self.generated(50, "--size 9 --level hard")
        yield Task("Prove unique: 50 hard 9×9", Question.UNIQUE, hard)
        minimal = self.generated(10, "--size 10 --minimal")
        yield Task("Prove unique: 10 minimal 10×10", Question.UNIQUE, minimal)
        yield Task("Count: 20 7×7 with all counts", Question.COUNT, self.counts_only(20, 7))
        variants = [
            ("comparisons", 9, with_comparisons),
            ("parities", 8, with_parities),
            ("Haido", 7, with_haido),
        ]
        for name, size, variant in variants:
            puzzles = self.constrained(20, size, variant)
            yield Task(f"Prove unique: 20 {size}×{size} with {name}", Question.UNIQUE, puzzles)
        yield Task("Maximise weighted counts: 5 5×5", Question.MAXIMUM, self.weighted_counts(5, 5))
        yield Task("Maximise weighted cells: 3 5×5", Question.MAXIMUM, self.weighted_cells(3, 5))

    def boards(self, count: int) -> list[Board]:
        """Uniformly random solvable 15-puzzles."""
        made = self.seeded(f"npuzzle generate --size 4x4 --count {count}")
        return [record["tiles"] for record in made]
