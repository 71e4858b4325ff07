"""Runs a program and measures its CPU time."""

import resource
import shlex
import subprocess
import time
from collections.abc import Container, Sequence
from dataclasses import dataclass


@dataclass
class Output:
    text: str
    cpu_seconds: float
    clock_seconds: float

    def cpu_seconds_within(self, clock_seconds: float) -> float:
        """The CPU time of a phase that the program timed by the clock: its share of the whole."""
        return self.cpu_seconds * clock_seconds / self.clock_seconds


def cpu_seconds_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def cpu_seconds_so_far() -> float:
    """Of this process and the programs that it has run."""
    return time.process_time() + cpu_seconds_of_children()


def run(command: Sequence[str], text: str = "", exit_codes: Container[int] = (0,)) -> Output:
    """Gives `text` to a command, which must end with one of `exit_codes`."""
    before = cpu_seconds_of_children()
    start = time.perf_counter()
    ended = subprocess.run(command, input=text, capture_output=True, text=True, check=False)
    clock_seconds = time.perf_counter() - start
    cpu_seconds = cpu_seconds_of_children() - before
    if ended.returncode not in exit_codes:
        said = ended.stderr or ended.stdout
        raise SystemExit(f"{shlex.join(command)} ended with {ended.returncode}:\n{said}")
    return Output(ended.stdout, cpu_seconds, clock_seconds)
