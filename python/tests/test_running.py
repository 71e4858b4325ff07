"""Threads, laziness and Ctrl-C. No test here has a limit on time that it is expected to near."""

import _thread
import itertools
import os
import subprocess
import sys
import threading
import time

import pytest

from ziggusat import npuzzle, towers

#: Each would run for hours.
ENDLESS_COUNT = {"top": [3, 2, 4, 3, 1, 2, 5, 3, 2, 4, 3]}
ENDLESS_BOARD = list(range(24, -1, -1))


@pytest.mark.parametrize(
    "ask",
    [
        lambda: towers.count(ENDLESS_COUNT, timeout=60),
        lambda: towers.count(ENDLESS_COUNT, timeout=60, jobs=2),
        lambda: towers.count(size=7, engine="sat", timeout=60),
        lambda: sum(1 for _ in towers.solve(size=9, all=True, timeout=60)),
        lambda: npuzzle.solve(ENDLESS_BOARD, heuristic="manhattan", timeout=60),
        lambda: npuzzle.solve(ENDLESS_BOARD, heuristic=lambda tiles: 0, timeout=60),
        lambda: npuzzle.solve("15 14 13 12/11 10 9 8/7 6 5 4/3 1 2 0", engine="sat", timeout=60),
    ],
)
def test_ctrl_c_ends_a_search(ask):
    # The timer's thread runs only if the search has let go of the GIL.
    threading.Timer(0.2, _thread.interrupt_main).start()
    start = time.monotonic()
    with pytest.raises(KeyboardInterrupt):
        ask()
    assert time.monotonic() - start < 30, "it was the timeout that ended the search"
    assert towers.count(size=3).count == 12


def test_a_stream_is_lazy():
    solutions = towers.solve(size=9, all=True)
    assert len({str(solution.grid) for solution in itertools.islice(solutions, 50)}) == 50


@pytest.mark.skipif(sys.platform != "linux", reason="it counts threads in /proc")
def test_a_dropped_stream_ends_its_thread():
    def threads():
        return set(os.listdir("/proc/self/task"))

    before = threads()
    solutions = npuzzle.solve(ENDLESS_BOARD, all=True)
    started = threads() - before
    assert started
    del solutions
    for _ in range(3000):
        if not started & threads():
            return
        time.sleep(0.01)
    pytest.fail("the search goes on")


def test_threads_ask_at_once():
    counts = {}

    def ask(size):
        counts[size] = towers.count(size=size, engine="native").count

    threads = [threading.Thread(target=ask, args=(size,)) for size in range(1, 6)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert counts == {1: 1, 2: 2, 3: 12, 4: 576, 5: 161280}


def test_the_interpreter_exits_while_searches_run():
    program = f"""
import threading
from ziggusat import npuzzle, towers
steps = npuzzle.solve({ENDLESS_BOARD}, heuristic=lambda tiles: 0, trace=True)
next(steps)
threading.Thread(target=lambda: towers.count({ENDLESS_COUNT}), daemon=True).start()
"""
    ended = subprocess.run([sys.executable, "-c", program], capture_output=True, check=False)
    assert (ended.returncode, ended.stderr) == (0, b"")
