#!/usr/bin/env python3
"""Measure ziggusat on large sliding boards, and print the tables of results/sliding.md."""

import argparse
import math
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import mean

from speed import OPTIONS, Puzzle, data, expect, ours

TIMEOUTS = (0.01, 0.1, 1.0, 10.0)
COLOURS = {5: "#0072b2", 6: "#d55e00", 7: "#009e73"}
PUBLISHED_NODES = "published_nodes_korf_felner_6666"

# A time in seconds, and a length over DeepCubeA's.
Point = tuple[float, float]


def mean_length(boards: Sequence[Puzzle], timeout: float, program: Sequence[str] = ()) -> float:
    words = f"npuzzle solve --engine quick --timeout {timeout}"
    lengths: list[float] = ours(words, boards, program=program).column("length")
    return mean(lengths)


def plot(curves: dict[int, list[Point]], published_seconds: dict[int, float]) -> str:
    def x(seconds: float) -> int:
        return round(70 + 110 * math.log10(seconds / TIMEOUTS[0]))

    def y(ratio: float) -> int:
        return round(290 - 1100 * (ratio - 1))

    def text(left: int, baseline: int, words: str, more: str = "") -> str:
        return f'<text x="{left}" y="{baseline}" {more}>{words}</text>'

    parts = [
        (
            '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 640 400" width="640" height="400"'
            ' font-family="Helvetica, Arial, sans-serif" font-size="13" text-anchor="middle">'
        ),
        '<rect width="640" height="400" fill="white"/>',
        text(320, 22, "Mean length over DeepCubeA's: quick (lines) and DeepCubeA (squares)"),
        text(320, 390, "seconds a board"),
    ]
    for seconds in (*TIMEOUTS, 100.0):
        parts.append(f'<path d="M{x(seconds)} 40V350" stroke="#ddd"/>')
        parts.append(text(x(seconds), 368, f"{seconds:g}"))
    for ratio in (0.95, 1.0, 1.05, 1.1, 1.15, 1.2):
        parts.append(f'<path d="M60 {y(ratio)}H600" stroke="{"#888" if ratio == 1 else "#ddd"}"/>')
        parts.append(text(36, y(ratio) + 4, f"{ratio:.2f}"))
    for side, points in curves.items():
        colour = COLOURS[side]
        line = " ".join(f"{x(seconds)},{y(ratio)}" for seconds, ratio in points)
        parts.append(f'<polyline points="{line}" fill="none" stroke="{colour}" stroke-width="2"/>')
        for seconds, ratio in points:
            parts.append(f'<circle cx="{x(seconds)}" cy="{y(ratio)}" r="3" fill="{colour}"/>')
        left = x(published_seconds[side])
        parts.append(
            f'<rect x="{left - 5}" y="{y(1) - 5}" width="10" height="10" fill="{colour}"/>'
        )
        parts.append(text(left, y(1) - 12, f"{side}×{side}", f'fill="{colour}"'))
    return "\n".join([*parts, "</svg>\n"])


def against_time() -> Iterator[str]:
    curves: dict[int, list[Point]] = {}
    published_seconds: dict[int, float] = {}
    for side in COLOURS:
        boards = [board for board in data("npuzzle-deepcubea") if board["width"] == side]
        published = mean(board["published_length"] for board in boards)
        published_seconds[side] = mean(board["published_seconds"] for board in boards)
        lengths = [mean_length(boards, timeout) for timeout in TIMEOUTS]
        curves[side] = [(timeout, length / published) for timeout, length in zip(TIMEOUTS, lengths)]
        cells = " | ".join(f"{length:.1f} ({length / published:.3f})" for length in lengths)
        yield f"| {side}×{side} | {cells} | {published:.1f} in {published_seconds[side]:.0f} s |"
    Path(OPTIONS.plot).write_text(plot(curves, published_seconds), encoding="utf-8")


def against_size() -> Iterator[str]:
    for side in (6, 8, 10, 12, 13, 16, 20, 30, 50, 100):
        boards = ours(f"npuzzle generate --size {side}x{side} --count 2 --seed 1").records
        bound = mean(ours("npuzzle solve --engine quick", boards).column("lower_bound"))
        own = mean_length(boards, 2)
        earlier = mean_length(boards, 2, [OPTIONS.earlier])
        yield f"| {side}×{side} | {own:,.0f} | {own / bound:.2f} | {own / earlier:.2f} |"


def easiest_first() -> list[Puzzle]:
    return sorted(data("npuzzle-korf-felner-24"), key=lambda board: board[PUBLISHED_NODES])


def twenty_four() -> Iterator[str]:
    boards = easiest_first()[:10]
    for name, program in (("now", OPTIONS.program), ("earlier", OPTIONS.earlier)):
        built = ours("npuzzle tables build --size 5x5 --large", cache=name, program=[program])
        solved = ours("npuzzle solve", boards, cache=name, program=[program])
        expect(solved.column("length"), [board["optimal"] for board in boards], "lengths")
        tables = f"{sum(built.column('bytes')) / 1e6:,.0f} MB | {built.seconds:.0f} s"
        work = f"{solved.seconds:.0f} s | {sum(solved.column('generated')):,}"
        yield f"| {name} | {tables} | {work} | {solved.megabytes:,.0f} MB |"


def half_hour() -> Iterator[str]:
    boards = easiest_first()
    ours("npuzzle tables build --size 5x5 --large", cache="now", jobs=2)
    interrupted = ["timeout", "--signal=INT", "1800", OPTIONS.program]
    records = ours("npuzzle solve", boards, cache="now", jobs=2, program=interrupted).records
    solved = 0
    for board, record in zip(boards, records):
        if record["status"] == "solved":
            expect(record["length"], board["optimal"], "length")
            solved += 1
    yield f"Two threads solve {solved} of {len(boards)} in half an hour."


SECTIONS = {f.__name__: f for f in (against_time, against_size, twenty_four, half_hour)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="+", choices=SECTIONS)
    parser.add_argument("--program", default="ziggusat", help="the ziggusat to measure")
    parser.add_argument("--earlier", help="an earlier one, for against_size and twenty_four")
    parser.add_argument("--data", required=True, help="the folder of puzzle sets")
    parser.add_argument("--plot", default="results/sliding.svg", help="where against_time draws")
    parser.parse_args(namespace=OPTIONS)
    if OPTIONS.earlier is None and {"against_size", "twenty_four"} & set(OPTIONS.sections):
        parser.error("these sections need --earlier")
    for name in OPTIONS.sections:
        for line in SECTIONS[name]():
            print(line, flush=True)


if __name__ == "__main__":
    main()
