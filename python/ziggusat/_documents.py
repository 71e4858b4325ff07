"""Results that are the content of a file: pictures, booklets and formulas."""

from __future__ import annotations

import binascii
import operator
import os
import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Literal, SupportsIndex

from . import _native
from ._errors import InputError
from ._request import text_of
from ._results import Printer, Result


class Document(Result):
    """A file's `extension`, and its `text` or, for a PDF, its `base64`."""

    __slots__ = ()

    extension: str
    text: str
    base64: str

    def __bytes__(self) -> bytes:
        self._require_content()
        if "base64" in vars(self):
            return binascii.a2b_base64(self.base64)
        return self.text.encode()

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the file, whole or not at all. A name that ends in .xz or .gz is compressed."""
        content = bytes(self)
        _native.write_file(path, self.extension, content)

    def _require_content(self) -> None:
        if self.status != "document":
            raise InputError(f"{self!r} was not finished, and has no content")

    def __str__(self) -> str:
        return self.text if "text" in vars(self) else repr(self)

    def __repr__(self) -> str:
        if self.status != "document":
            return f"<{type(self).__name__} {self.status} ({self.reason})>"
        return f"<{type(self).__name__} .{self.extension}, {len(bytes(self))} bytes>"

    def _repr_pretty_(self, printer: Printer, cycle: bool) -> None:
        printer.text(repr(self))

    def _repr_svg_(self) -> str | None:
        return self.text if vars(self).get("extension") == "svg" else None


class Formula(Document):
    """A formula. One in DIMACS has clauses, and iterating over it gives them.

    Variables above `nv` are free for clauses of your own.
    """

    __slots__ = ()

    @cached_property
    def clauses(self) -> list[list[int]]:
        """Each clause as a list of literals, as PySAT takes it."""
        lines = (line for line in self._lines() if not line.startswith(("c", "p")))
        return [[int(literal) for literal in line.split()[:-1]] for line in lines]

    @cached_property
    def nv(self) -> int:
        """The number of variables."""
        return int(next(line for line in self._lines() if line.startswith("p")).split()[2])

    @cached_property
    def variables(self) -> dict[tuple[int, int, int], int]:
        """The variables that a solution is read from.

        For Towers the key is (row, column, height), with height 0 for a park. For the N-puzzle it
        is (step, row, column) of the blank, for the cells where that can be. Rows and columns count
        from 1, and steps from 0.
        """
        return self._map("cell") or self._map("blank")

    @cached_property
    def other_variables(self) -> dict[tuple[int, int, int], int]:
        """Those of the second grid, in a formula of `query="ambiguous"`."""
        return self._map("other-cell")

    def __iter__(self) -> Iterator[list[int]]:
        return iter(self.clauses)

    def _lines(self) -> list[str]:
        if vars(self).get("extension") != "cnf":
            raise InputError(f"only a whole formula in DIMACS has clauses, and this is {self!r}")
        return self.text.split("\n")[:-1]

    def _map(self, key: str) -> dict[tuple[int, int, int], int]:
        variables = {}
        for line in self._lines():
            if line.startswith(f"c {key} "):
                first, second, third, variable = map(int, line.split()[2:])
                variables[first, second, third] = variable
        return variables


FormulaSource = Formula | str | os.PathLike[str]
Model = Iterable[SupportsIndex] | Literal[False] | str | bytes | os.PathLike[str]


def decode_options(formula: FormulaSource, model: Model) -> dict[str, str]:
    """The options of either puzzle's `decode`."""
    if isinstance(formula, Formula):
        formula._require_content()
        text = formula.text
    elif isinstance(formula, str | bytes | os.PathLike):
        text = text_of(formula)
    else:
        raise InputError("a formula is what `encode` gave, its text, or its file")
    return {"formula": text, "answer": _answer(text, model)}


def _answer(formula: str, model: Model | bool | None) -> str:
    """The model as a solver prints it, without any variables that the user has added."""
    if model is None:
        raise InputError(
            "there is no model, and None does not say why",
            "pass False if the formula is proved unsatisfiable",
        )
    if model is False:
        return "s UNSATISFIABLE\n"
    if model is True:
        raise InputError("True is no model", "pass the solver's literals, as from `get_model()`")
    if isinstance(model, str | bytes | os.PathLike):
        return text_of(model)
    try:
        literals = [operator.index(literal) for literal in model]
    except TypeError as cause:
        raise InputError(f"a model is a list of literals: {cause}") from None
    header = re.search(r"^p cnf (\d+) ", formula, re.MULTILINE)
    if header:
        literals = [literal for literal in literals if abs(literal) <= int(header[1])]
    return f"s SATISFIABLE\nv {' '.join(map(str, literals))} 0\n"
