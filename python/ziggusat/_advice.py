"""Hints for the errors whose way out is different in Python."""

from __future__ import annotations

import os

from ._errors import InputError


def advise_of_puzzle(error: InputError, puzzle: object) -> None:
    """Say how a file or several puzzles are given, where the puzzle looks like an attempt."""
    is_list_of_texts = isinstance(puzzle, list | tuple) and all(isinstance(p, str) for p in puzzle)
    if isinstance(puzzle, str) and os.path.isfile(puzzle):
        error.hint = "a string is the puzzle's own text; give a file as a pathlib.Path"
    elif error.hint and "`out_dir" in error.hint:
        error.hint = "`read` gives them one by one"
    elif error.excerpt and not error.hint and is_list_of_texts:
        error.hint = "a list of texts is one puzzle; for several, list results or dicts"


def advise_of_keywords(error: InputError) -> None:
    """Turn a list of the request's options into one of the function's keywords."""
    before, found, listing = (error.hint or "").partition("its options are: ")
    if found:
        names = {"from_" if name == "from" else name for name in listing.split(", ")}
        names = (names - {"input", "out_dir"}) | {"jobs", "memory", "timeout"}
        error.hint = before + found + ", ".join(sorted(names))
