"""Running a question, for one result, a list of them, or a stream."""

from __future__ import annotations

import itertools
import numbers
import os
import sys
import warnings
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Generic

from . import _native
from ._advice import advise_of_keywords, advise_of_puzzle
from ._errors import InputError, InputWarning
from ._request import request_json
from ._results import R

Heuristic = Callable[[tuple[int, ...]], float]

_BUDGET_KEYWORDS = frozenset(["timeout", "memory", "jobs"])
_MOST_JOBS = 1024
_MOST_MEGABYTES = 2**32 - 1


class Question(Generic[R]):
    """A command with its puzzle and keywords. `family` is `towers`, `npuzzle`, or empty."""

    __slots__ = ("_jobs", "_puzzle", "_result", "call")

    def __init__(
        self,
        result: type[R],
        family: str,
        command: str,
        puzzle: object,
        options: dict[str, Any],
        heuristics: Sequence[Heuristic] = (),
    ) -> None:
        seconds, memory, self._jobs = _take_budget(options)
        self._result = result
        self._puzzle = puzzle
        try:
            self.call = _native.Call(
                request_json(family, command, puzzle, options),
                os.fsdecode(puzzle) if isinstance(puzzle, os.PathLike) else "puzzle",
                [(getattr(function, "__name__", "own"), function) for function in heuristics],
                seconds,
                memory,
                self._jobs,
            )
        except InputError as error:
            advise_of_keywords(error)
            raise

    def one(self) -> R:
        """The result of the one puzzle."""
        records = self._run(most=2)
        if len(records) == 1:
            return self._result_of(records[0])
        if not records:
            raise InputError("no puzzle falls to this shard")
        raise InputError(
            "there are several puzzles here, and this function answers one",
            "`read` gives them one by one",
        )

    def all(self) -> list[R]:
        results = [self._result_of(record) for record in self._run(most=None)]
        _warn(self.call.take_notes())
        return results

    def stream(self) -> Iterator[R]:
        """Unlike a generator, the iterator can go on after a bad puzzle's exception."""
        records = _records(self.call.stream())
        return iter(lambda: self._next(records), None)

    def _run(self, most: int | None) -> list[_native.Record]:
        try:
            if self._jobs == 1:
                return self.call.records(most)
            return list(itertools.islice(_records(self.call.stream()), most))
        except InputError as error:
            advise_of_puzzle(error, self._puzzle)
            raise

    def _next(self, records: Iterator[_native.Record]) -> R | None:
        try:
            record = next(records, None)
        except InputError as error:
            advise_of_puzzle(error, self._puzzle)
            raise
        if record is None:
            _warn(self.call.take_notes())
            return None
        return self._result_of(record)

    def _result_of(self, record: _native.Record) -> R:
        result = self._result(record)
        _warn(self.call.take_notes() + result.warnings)
        return result


def _warn(sentences: list[str]) -> None:
    for sentence in sentences:
        warnings.warn(sentence, InputWarning, stacklevel=_frames_in_package())


def _records(stream: _native.Stream) -> Iterator[_native.Record]:
    """The stream, except that a heuristic's StopIteration does not pass for its end."""

    def take() -> _native.Record | None:
        try:
            return next(stream)
        except StopIteration as stop:
            if stop.__traceback__ and stop.__traceback__.tb_next:
                raise RuntimeError("the heuristic raised StopIteration") from stop
            return None

    return iter(take, None)


def _frames_in_package() -> int:
    """The stack level at which a warning points at the user's own line."""
    level, frame = 1, sys._getframe(1)
    while frame.f_back and frame.f_globals.get("__package__") == __package__:
        level, frame = level + 1, frame.f_back
    return level


def _take_budget(options: dict[str, Any]) -> tuple[float | None, int | None, int]:
    """Remove the budget's keywords, and give its seconds, bytes and threads."""
    if _BUDGET_KEYWORDS.isdisjoint(options):
        return None, None, 1
    seconds = _seconds(options.pop("timeout", None))
    megabytes = _whole("memory", options.pop("memory", None), _MOST_MEGABYTES)
    jobs = _whole("jobs", options.pop("jobs", None), _MOST_JOBS)
    return seconds, megabytes and min(megabytes << 20, sys.maxsize), jobs or 1


def _seconds(value: object) -> float | None:
    if value is None:
        return None
    if isinstance(value, int):
        # A larger one has no float.
        value = max(-sys.maxsize, min(value, sys.maxsize))
    if not isinstance(value, numbers.Real) or not float(value) > 0:
        raise InputError("`timeout` must be a number of seconds above 0")
    return float(value)


def _whole(name: str, value: object, most: int) -> int | None:
    if value is None:
        return None
    if not isinstance(value, numbers.Integral) or not 1 <= int(value) <= most:
        raise InputError(f"`{name}` must be a whole number from 1 to {most}")
    return int(value)
