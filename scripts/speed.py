#!/usr/bin/env python3
"""Measure ziggusat on published sets of puzzles, and print those rows of results/speed.md.

The sets and SkyscraperSolver are given as paths; results/speed.md says what each must be.
"""

import argparse
import json
import os
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Puzzle = dict[str, Any]
SIDES = ("top", "bottom", "left", "right")
OPTIONS = argparse.Namespace()
SCRATCH = tempfile.TemporaryDirectory()


@dataclass
class Run:
    seconds: float
    megabytes: float
    out: str
    err: str

    @property
    def records(self) -> list[Puzzle]:
        return [json.loads(line) for line in self.out.splitlines()]

    def column(self, key: str) -> list[Any]:
        return [record.get(key) for record in self.records]


def run(command: Sequence[str], text: str = "", cache: str = "usual") -> Run:
    """Times a command on `text`. Runs that name the same `cache` share their tables."""
    folder = Path(SCRATCH.name)
    (folder / "in").write_text(text)
    environment = {**os.environ, "ZIGGUSAT_CACHE": str(folder / cache)}
    with (
        open(folder / "in") as source,
        open(folder / "out", "w") as out,
        open(folder / "err", "w") as err,
    ):
        start = time.perf_counter()
        process = subprocess.Popen(command, stdin=source, stdout=out, stderr=err, env=environment)
        _, _, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
    return Run(
        seconds, usage.ru_maxrss / 1000, (folder / "out").read_text(), (folder / "err").read_text()
    )


def ours(
    words: str,
    puzzles: Sequence[Puzzle] = (),
    cache: str = "usual",
    jobs: int = 1,
    program: Sequence[str] = (),
) -> Run:
    """Asks the ziggusat that is measured, or the one that `program` starts."""
    keys = ("n", *SIDES, "grid", "width", "height", "tiles", "goal")
    lines = "".join(json.dumps({key: p[key] for key in keys if key in p}) + "\n" for p in puzzles)
    command = [*(program or [OPTIONS.program]), *words.split(), "--json", "-j", str(jobs)]
    own = run(command, lines, cache)
    if not own.out:
        raise SystemExit(f"`{words}` gave no answer: {own.err}")
    return own


def fastest_runs(*runners: Callable[[], Run], rounds: int = 3) -> list[Run]:
    """Each runner's fastest run, taken in turns so that all meet the same noise."""
    runs_by_round = [[runner() for runner in runners] for _ in range(rounds)]
    return [min(runs, key=lambda one: one.seconds) for runs in zip(*runs_by_round)]


def data(name: str) -> list[Puzzle]:
    return [
        json.loads(line) for line in (Path(OPTIONS.data) / f"{name}.jsonl").read_text().splitlines()
    ]


def expect(found: object, wanted: object, what: str) -> None:
    if found != wanted:
        raise SystemExit(f"wrong {what}: {found} instead of {wanted}")


def time_row(what: str, seconds: float) -> str:
    return f"| {what} | {seconds:.3g} s |"


def row(what: str, own: float, other: float) -> str:
    return f"| {what} | {own:.3g} s | {other:.3g} s | {other / own:.3g} |"


def orientations(p: Puzzle) -> Iterator[Puzzle]:
    """The eight turned and mirrored copies, by flipping and transposing in turn."""
    for _ in range(4):
        flipped = (p["bottom"], p["top"], p["left"][::-1], p["right"][::-1])
        p = {"n": p["n"], **dict(zip(SIDES, flipped)), "grid": p["grid"][::-1]}
        yield p
        transposed = (p["left"], p["right"], p["top"], p["bottom"])
        p = {"n": p["n"], **dict(zip(SIDES, transposed)), "grid": list(zip(*p["grid"]))}
        yield p


def unique() -> Iterator[str]:
    puzzles = data("towers-plain") + data("towers-tatham")
    copies = [copy for p in puzzles for copy in orientations(p)]
    once, turned = fastest_runs(
        lambda: ours("towers unique", puzzles), lambda: ours("towers unique", copies), rounds=15
    )
    yield time_row(f"`unique`, {len(puzzles)} puzzles", once.seconds)
    yield time_row("`unique`, the same in 8 orientations", turned.seconds)


def count() -> Iterator[str]:
    puzzles = [p for p in data("towers-counting") if p["n"] <= 8]
    own = ours("towers count", puzzles)
    expect(own.column("count"), [p["published_count"] for p in puzzles], "counts")
    yield time_row(f"`count`, {len(puzzles)} puzzles of 7x7 and 8x8", own.seconds)


def wang() -> Iterator[str]:
    sets = [
        ("benchmarkSet7_easy500", "count", 1),
        ("benchmarkSet8_easy50", "count", 1),
        ("calibrated_all_solutions/benchmarkSet8_medium", "count", 20),
        ("calibrated_all_solutions/benchmarkSet8_hard", "count", 50),
        ("calibrated_all_solutions/benchmarkSet8_xhard", "count", 64),
        ("calibrated_all_solutions/benchmarkSet9_easy", "count", 12),
        ("benchmarkSetInfeasible8", "solve", 1),
        ("calibrated_single_solution/size9_lvl3", "solve", 16),
    ]
    for name, question, step in sets:
        path = Path(OPTIONS.wang_sets) / f"{name}.txt"
        every = path.read_text().splitlines()
        lines = every[::step]
        own = run(
            [OPTIONS.program, "towers", question, "--from", "sides", "--json", "-j", "1"],
            "\n".join(lines),
        )
        other = run(
            [OPTIONS.wang, "--stdin", "-s", "0" if question == "count" else "1"],
            "\n".join(lines) + "\n",
        )
        expect(
            (len(own.records), other.out.count("END_OF_INSTANCE")),
            (len(lines), len(lines)),
            "number of answers",
        )
        if question == "count":
            published = (
                path.with_name(f"_num_solutions_{path.name}").read_text().splitlines()[::step]
            )
            expect(own.column("count"), [int(line.split()[-1]) for line in published], "counts")
        yield row(
            f"`{question}`, {len(lines)} of {len(every)} in `{Path(name).name}`",
            own.seconds,
            other.seconds,
        )


def auto() -> Iterator[str]:
    def seconds(flags: str, puzzles: Sequence[Puzzle]) -> float:
        return min(
            sum(ours(f"towers unique --timeout 5 {flags}", puzzles).column("seconds"))
            for _ in range(3)
        )

    for size in range(4, 21):
        made = ours(f"towers generate --size {size} --level easy --count 10 --seed 1").records
        puzzles = made + [{side: p[side] for side in SIDES} for p in made]
        times = [
            seconds(flags, puzzles)
            for flags in ("", "--engine native", "--solver varisat", "--solver cadical")
        ]
        milliseconds = " | ".join(f"{1000 * total / len(puzzles):.3g}" for total in times)
        yield f"| {size} | {milliseconds} | {times[0] / min(times[1:]):.2f} |"


def korf() -> Iterator[str]:
    boards = data("npuzzle-korf100")
    solved = ours("npuzzle solve", boards)
    expect(solved.column("length"), [board["optimal"] for board in boards], "lengths")
    cold, warm, start = fastest_runs(
        lambda: ours("npuzzle solve", boards, cache=f"cold-{time.time_ns()}"),
        lambda: ours("npuzzle solve", boards),
        lambda: ours("npuzzle solve", boards[54:55]),
    )
    yield time_row("Korf's 100, 6-6-3 tables built first", cold.seconds)
    yield time_row("Korf's 100, 6-6-3 tables cached", warm.seconds)
    nodes = sum(warm.column("generated"))
    yield f"Warm start: {start.seconds * 1000:.0f} ms. Nodes generated: {nodes}."


def large() -> Iterator[str]:
    built = ours("npuzzle tables build --size 4x4 --large", cache="large")
    [own] = fastest_runs(lambda: ours("npuzzle solve", data("npuzzle-korf100"), "large"))
    expect(sum(own.column("length")), 5305, "total length")
    yield time_row("Korf's 100, 7-8 tables built first", built.seconds + own.seconds)
    yield time_row("Korf's 100, 7-8 tables cached", own.seconds)
    yield f"Memory: {built.megabytes:.0f} MB to build, {own.megabytes:.0f} to solve."
    hardest = ours("npuzzle solve", data("npuzzle-antipodes"), "large")
    expect(hardest.column("length"), [80] * 17, "lengths")
    nodes = sum(hardest.column("generated"))
    yield f"The 17 boards of 80 moves: {hardest.seconds:.1f} s, {nodes} nodes."


def threads() -> Iterator[str]:
    def gain(what: str, words: str, puzzles: Sequence[Puzzle], rounds: int) -> str:
        one, two = fastest_runs(
            lambda: ours(words, puzzles), lambda: ours(words, puzzles, jobs=2), rounds=rounds
        )
        return row(f"two threads against one: {what}", two.seconds, one.seconds)

    ours("npuzzle tables build --size 4x4")
    yield gain("Korf's 100", "npuzzle solve", data("npuzzle-korf100"), 7)
    yield gain("one board of 80 moves", "npuzzle solve", data("npuzzle-antipodes")[:1], 2)
    largest = max(
        (p for p in data("towers-counting") if p["n"] == 8), key=lambda p: p["published_count"]
    )
    yield gain("the largest 8x8 count", "towers count", [largest], 7)


def planning() -> Iterator[str]:
    boards = data("npuzzle-korf100")
    nodes = [record["generated"] for record in ours("npuzzle solve", boards).records]
    easiest = sorted(range(len(boards)), key=nodes.__getitem__)[: OPTIONS.plans]
    for board in (boards[position] for position in easiest):
        [record] = ours("npuzzle solve --engine sat --timeout 60", [board]).records
        expect(record.get("length", board["optimal"]), board["optimal"], "length")
        result = f"{record['status']} in {record['seconds']:.1f} s"
        yield f"{board['id']}: {board['optimal']} moves, {result}"


SECTIONS = {f.__name__: f for f in (unique, count, wang, auto, korf, large, threads, planning)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="+", choices=SECTIONS)
    parser.add_argument("--program", default="ziggusat", help="the ziggusat to measure")
    parser.add_argument("--data", required=True, help="the folder of puzzle sets")
    parser.add_argument("--wang", help="SkyscraperSolver's program, for wang")
    parser.add_argument("--wang-sets", help="its benchmark_sets folder")
    parser.add_argument(
        "--plans", type=int, default=10, help="how many of Korf's easiest boards to plan"
    )
    parser.parse_args(namespace=OPTIONS)
    for name in OPTIONS.sections:
        for line in SECTIONS[name]():
            print(line, flush=True)


if __name__ == "__main__":
    main()
