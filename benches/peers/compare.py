"""Measure ziggusat beside CP-SAT, Gecode, clingo and slidy, and print tables in Markdown."""

import argparse
import os
import re
from collections.abc import Callable, Iterable
from functools import partial
from importlib.metadata import version
from tempfile import TemporaryDirectory

import clingo
import cpsat
import gecode
from process import cpu_seconds_so_far, run
from puzzles import Generator
from tasks import Board, Puzzle, Question, Task, Timing, total
from ziggusat import Ziggusat

# Answers a question about a puzzle, within a limit in seconds.
Peer = Callable[[Puzzle, Question, int], Timing]

TOWERS_PEERS: dict[str, Peer] = {
    "CP-SAT": cpsat.solve,
    "Gecode": gecode.solve,
    "clingo": clingo.solve,
}
BOARDS = 100
MULTI_BOARDS = 10


def check_agreement(title: str, timings: dict[str, Timing]) -> None:
    """Ends the run if two solvers that finished a puzzle gave different answers."""
    by_puzzle = zip(*(timing.answers for timing in timings.values()), strict=True)
    for number, answers in enumerate(by_puzzle, 1):
        if len(set(answers) - {None}) > 1:
            raise SystemExit(f"{title}, puzzle {number}: {dict(zip(timings, answers))}")


def two_digits(number: float) -> str:
    return f"{float(f'{number:.2g}'):,.10f}".rstrip("0").rstrip(".")


def time_text(timing: Timing) -> str:
    text = f"{two_digits(timing.seconds)} s"
    if timing.timeouts:
        return f"> {text}, {timing.timeouts} stopped"
    return text


def ratio_text(own: Timing, peer: Timing) -> str:
    """The peer's time over ours. A timeout on one side makes it a bound, and on both unknown."""
    ratio = f"{two_digits(peer.seconds / own.seconds)}×"
    if own.timeouts and peer.timeouts:
        return "unknown"
    if peer.timeouts:
        return f"> {ratio}"
    if own.timeouts:
        return f"< {ratio}"
    return ratio


def print_head(*names: str) -> None:
    print(f"\n| {' | '.join(names)} |\n|---|{'---:|' * (len(names) - 1)}")


def print_row(title: str, own: Timing, *peers: Timing) -> None:
    cells = [f"{time_text(peer)} ({ratio_text(own, peer)})" for peer in peers]
    print(f"| {' | '.join([title, time_text(own), *cells])} |", flush=True)


def solve_each(solve: Peer, task: Task, limit: int) -> Timing:
    return total(solve(puzzle, task.question, limit) for puzzle in task.puzzles)


def compare_towers(ziggusat: Ziggusat, tasks: Iterable[Task], limit: int) -> None:
    """Prints the times inside the solvers as they come, and then the times of everything."""
    solvers: dict[str, Callable[[Task, int], Timing]] = {"ziggusat": ziggusat.solve}
    for name, solve in TOWERS_PEERS.items():
        solvers[name] = partial(solve_each, solve)

    print_head("Towers, in the solver", *solvers)
    whole_rows = {}
    for task in tasks:
        in_solver = {}
        whole = []
        for name, solve_task in solvers.items():
            start = cpu_seconds_so_far()
            in_solver[name] = solve_task(task, limit)
            whole.append(Timing(in_solver[name].answers, cpu_seconds_so_far() - start))
        check_agreement(task.title, in_solver)
        print_row(task.title, *in_solver.values())
        whole_rows[task.title] = whole

    print_head("Towers, from puzzle to answer", *solvers)
    for title, whole in whole_rows.items():
        print_row(title, *whole)


def run_slidy(program: str, metric: str, boards: list[Board]) -> tuple[float, Timing]:
    """The CPU seconds of its tables, and its searches."""
    text = ""
    for tiles in boards:
        rows = [" ".join(map(str, tiles[start : start + 4])) for start in range(0, 16, 4)]
        text += "/".join(rows) + "\n"
    tables, *searches = run([program, metric], text).text.splitlines()
    pairs = map(str.split, searches)
    return float(tables), total(Timing([int(moves)], float(seconds)) for moves, seconds in pairs)


def compare_boards(ziggusat: Ziggusat, slidy: str, boards: list[Board]) -> None:
    with TemporaryDirectory() as empty_cache:
        os.environ["ZIGGUSAT_CACHE"] = empty_cache
        own_tables = ziggusat.build_tables()
        own = ziggusat.solve_boards("single", boards)
    peer_tables, peer = run_slidy(slidy, "single", boards)
    check_agreement("15-puzzles", {"ziggusat": own, "slidy": peer})
    print_head("15-puzzle", "ziggusat", "slidy")
    print_row("Build the tables", Timing([], own_tables), Timing([], peer_tables))
    print_row(f"Solve {len(boards)} random boards optimally", own, peer)


def compare_multi(ziggusat: Ziggusat, slidy: str, boards: list[Board]) -> None:
    """ziggusat builds its tables as it goes, so only the whole times can be compared."""
    own = ziggusat.solve_boards("multi", boards)
    peer_tables, peer = run_slidy(slidy, "multi", boards)
    check_agreement("15-puzzles, multi-tile", {"ziggusat": own, "slidy": peer})
    print_head("15-puzzle, multi-tile metric", "ziggusat", "slidy")
    whole = total([Timing([], peer_tables), peer])
    print_row(f"Build tables and solve {len(boards)} random boards optimally", own, whole)
    print(f"\nOf slidy's time, its table takes {two_digits(peer_tables)} s.")


def versions() -> str:
    commands = {
        "MiniZinc": ["minizinc", "--version"],
        "Gecode": ["minizinc", "--solvers"],
        "clingo": ["clingo", "--version"],
    }
    texts = [f"OR-Tools {version('ortools')}"]
    for name, command in commands.items():
        numbers = re.findall(rf"{name}\D*([\d.]+)", run(command).text)
        texts.append(f"{name} {numbers[0]}")
    return ", ".join(texts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", required=True, help="the ziggusat to measure")
    parser.add_argument("--slidy", required=True, help="the program built from the folder slidy")
    parser.add_argument("--seed", type=int, default=1, help="decides all the puzzles")
    parser.add_argument(
        "--limit", type=int, default=10, help="seconds by the clock for each Towers puzzle"
    )
    options = parser.parse_args()
    ziggusat = Ziggusat(options.program)
    generator = Generator(ziggusat, options.seed)

    print(f"{versions()}; seed {options.seed}, limit {options.limit} s.")
    compare_towers(ziggusat, generator.tasks(), options.limit)
    compare_boards(ziggusat, options.slidy, generator.boards(BOARDS))
    compare_multi(ziggusat, options.slidy, generator.boards(MULTI_BOARDS))


if __name__ == "__main__":
    main()
