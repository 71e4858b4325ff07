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
        seconds = _seconds(options.pop("timeout", None))
        megabytes = _whole("memory", options.pop("memory", None), _MOST_MEGABYTES)
        self._jobs = _whole("jobs", options.pop("jobs", None), _MOST_JOBS) or 1
        self._result = result
        self._puzzle = puzzle
        try:
            self.call = _native.Call(
                request_json(family, command, puzzle, options),
                os.fsdecode(puzzle) if isinstance(puzzle, os.PathLike) else "puzzle",
                [(getattr(function, "__name__", "own"), function) for function in heuristics],
                seconds,
                megabytes and min(megabytes << 20, sys.maxsize),
                self._jobs,
            )
        except InputError as error:
            advise_of_keywords(error)
            raise

    def one(self) -> R:
        """The result of the one puzzle."""
        results = self.all(most=2)
        if len(results) == 1:
            return results[0]
        if not results:
            raise InputError("no puzzle falls to this shard")
        raise InputError(
            "there are several puzzles here, and this function answers one",
            "`read` gives them one by one",
        )

    def all(self, most: int | None = None) -> list[R]:
        try:
            if self._jobs == 1:
                records = self.call.records(most)
            else:
                records = list(itertools.islice(_records(self.call.stream()), most))
        except InputError as error:
            advise_of_puzzle(error, self._puzzle)
            raise
        results = [self._result(record) for record in records]
        self._warn(results)
        return results

    def stream(self) -> Iterator[R]:
        """Unlike a generator, the iterator can go on after a bad puzzle's exception."""
        records = _records(self.call.stream())
        return iter(lambda: self._next(records), None)

    def _next(self, records: Iterator[_native.Record]) -> R | None:
        try:
            record = next(records, None)
        except InputError as error:
            advise_of_puzzle(error, self._puzzle)
            raise
        results = [] if record is None else [self._result(record)]
        self._warn(results)
        return results[0] if results else None

    def _warn(self, results: list[R]) -> None:
        sentences = self.call.take_notes()
        for result in results:
            sentences += result.warnings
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
