"""Python's values as a request's JSON."""

from __future__ import annotations

import io
import json
import numbers
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from . import _native
from ._errors import InputError, ResourceError
from ._results import Result


def _plain(value: object) -> object:
    """What JSON can hold of a value that it does not know."""
    if isinstance(value, Result):
        return vars(value)
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    # Arrays and scalars of numpy, which need not be installed.
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    # A set would lose the order of counts or tiles, and a file's lines are no rows.
    if isinstance(value, range | Iterator) and not isinstance(value, io.IOBase):
        return list(value)
    raise TypeError(f"a value of type {type(value).__name__} is of no use here")


# A circular value ends in a RecursionError.
_encode = json.JSONEncoder(
    default=_plain, allow_nan=False, check_circular=False, separators=(",", ":")
).encode

#: Keys of a request that no keyword may set.
_RESERVED = frozenset(["puzzle", "command", "input", "out_dir"])


def to_json(value: object, what: str) -> str:
    try:
        return _encode(value)
    except (TypeError, ValueError, RecursionError) as cause:
        raise InputError(f"{what} cannot be read: {cause}") from None


def text_of(source: object) -> str:
    """The text of a puzzle: as it is given, from the file at a path, or as JSON."""
    if isinstance(source, str):
        return source
    if isinstance(source, bytes):
        return _native.read_file("puzzle", source)
    if not isinstance(source, os.PathLike):
        return to_json(source, "the puzzle")
    name = os.fsdecode(source)
    try:
        with open(source, "rb") as file:
            return _native.read_file(name, file.read())
    except OSError as cause:
        raise ResourceError(f"cannot read {name}: {cause.strerror}") from cause


def _is_list(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping)


def listed(value: Any) -> list[Any]:
    return list(value) if _is_list(value) else [value]


def _with_commas(value: Any) -> object:
    return ",".join(map(str, value)) if _is_list(value) else value


def _counts(value: Any) -> object:
    """An array of numpy holds floats unless it is told otherwise."""
    if getattr(value, "ndim", None) != 1:
        return value
    return [int(n) if isinstance(n, float) and n.is_integer() else n for n in value.tolist()]


def _shape(value: Any) -> object:
    """A width and a height, from a pair, from one number, or from a text such as `4x3`."""
    if isinstance(value, str):
        sides = [
            int(side) if side.strip().isdecimal() else side for side in value.lower().split("x")
        ]
        return sides * 2 if len(sides) == 1 else sides
    return value if _is_list(value) else [value, value]


def _goal(value: Any) -> object:
    return value if isinstance(value, str) else text_of(value)


def _costs(value: Any) -> object:
    if isinstance(value, Mapping):
        return ",".join(f"{direction}={cost}" for direction, cost in value.items())
    return value


def _scores(value: Any) -> object:
    if isinstance(value, range):
        if value.step != 1:
            raise ValueError("a range of scores has no step")
        value = (value.start, value.stop - 1)
    if _is_list(value):
        least, most = ("" if end is None else end for end in value)
        return f"{least}..{most}"
    return str(value)


def _moves(value: Any) -> object:
    if isinstance(value, Result):
        if "moves" not in vars(value):
            raise ValueError(f"a result whose status is {value.status!r} has no moves")
        return vars(value)["moves"]
    return " ".join(map(str, value)) if _is_list(value) else text_of(value)


#: The keywords that take more kinds of value than the request's options do.
_SPELLINGS: dict[str, dict[str, Callable[[Any], object]]] = {
    "towers": {
        **dict.fromkeys(("top", "bottom", "left", "right"), _counts),
        "where": listed,
        "counts": listed,
        "candidates_at": listed,
        "project": _with_commas,
        "places": _with_commas,
        "keep": _with_commas,
        "boxes": _shape,
        "score": _scores,
    },
    "npuzzle": {
        "size": _shape,
        "goal": _goal,
        "cost": _costs,
        "moves": _moves,
        "scramble": _moves,
        "engines": listed,
        "weights": listed,
        "beats": listed,
    },
    "": {},
}


def _spelt(name: str, value: object, spell: Callable[[Any], object]) -> object:
    try:
        return spell(value)
    except InputError:
        raise
    except (TypeError, ValueError, RecursionError) as cause:
        raise InputError(f"`{name}` cannot be read: {cause}") from None


def request_json(family: str, command: str, puzzle: object, options: Mapping[str, Any]) -> str:
    """The request. An option that is None or False is left to its default."""
    request: dict[str, object] = {}
    spellings = _SPELLINGS[family]
    for name, value in options.items():
        if value is None or value is False:
            continue
        if name in spellings:
            value = _spelt(name, value, spellings[name])
        request["from" if name == "from_" else name] = value
    if not _RESERVED.isdisjoint(request):
        raise InputError(f"there is no option `{min(_RESERVED.intersection(request))}`")
    if isinstance(puzzle, (str, dict)):
        request["input"] = puzzle
    elif isinstance(puzzle, numbers.Number):
        raise InputError("a number is no puzzle", "give a size with `size`")
    elif puzzle is not None:
        request["input"] = text_of(puzzle)
    if family:
        request["puzzle"] = family
    request["command"] = command
    try:
        return to_json(request, "an option")
    except InputError:
        # Name the keyword, if it fails again on its own.
        for name, value in request.items():
            to_json(value, "the puzzle" if name == "input" else f"`{name}`")
        raise
