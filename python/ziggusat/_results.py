"""What every result has: the record's fields, its verdict, and its text."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypeVar

from . import _native


class Printer(Protocol):
    """What IPython gives to `_repr_pretty_`."""

    def text(self, text: str) -> None: ...


class _PickledRecord(NamedTuple):
    """All that a result asks of a native record, which cannot itself leave its process."""

    json: str
    verdict: bool | None
    printed: str
    picture: str | None

    def fields(self) -> dict[str, Any]:
        fields: dict[str, Any] = json.loads(self.json)
        return fields

    def text(self) -> str:
        return self.printed

    def animation(self) -> str | None:
        return self.picture


class Result:
    """One answer. Its attributes are the fields of the command's JSON record.

    `status` says which fields there are; `vars(result)` lists them. `print` shows what the command
    would. A result is true for a yes, and false for a proved no. An `unknown` is neither, so `bool`
    raises a ValueError for it. A result that holds a puzzle can be given to any function as one.
    """

    __slots__ = ("__dict__", "_picture", "_record")

    schema: int
    id: int | str
    status: str
    warnings: list[str]
    #: With `unknown`: time, memory, attempts or solver. With some other statuses, a sentence.
    reason: str
    hint: str

    def __init__(self, record: _native.Record | _PickledRecord, picture: str | None = None) -> None:
        self._record = record
        self._picture = picture
        self.__dict__ = record.fields()

    def to_dict(self) -> dict[str, Any]:
        """A copy of the record, as `--json` prints it."""
        return self._record.fields()

    def __bool__(self) -> bool:
        verdict = self._record.verdict
        if verdict is None:
            raise ValueError(f"the answer is unknown ({self.reason}), and neither true nor false")
        return verdict

    def __str__(self) -> str:
        return self._record.text()

    def __repr__(self) -> str:
        first, *others = str(self).splitlines() or [""]
        return f"<{type(self).__name__} {self.status}{'' if others else f': {first}'}>"

    def _repr_pretty_(self, printer: Printer, cycle: bool) -> None:
        printer.text(str(self))

    def __reduce__(self) -> tuple[Any, ...]:
        record = self._record
        pickled = _PickledRecord(record.json, record.verdict, record.text(), self._animation())
        return type(self), (pickled, self._picture)

    def _animation(self) -> str | None:
        try:
            return self._record.animation()
        except ValueError:
            # It has too many moves to be drawn.
            return None

    if not TYPE_CHECKING:
        # A type checker that saw this would accept any misspelt field.
        def __getattr__(self, name: str) -> Any:
            fields = vars(self)
            raise AttributeError(
                f"this result, whose status is {fields.get('status')!r}, has no {name!r}; "
                f"it has {', '.join(fields)}"
            )


R = TypeVar("R", bound=Result)


class Table(list[R]):
    """A list of results that prints as the command's table."""

    def __init__(self, rows: list[R], is_comparison: bool = False) -> None:
        super().__init__(rows)
        self._is_comparison = is_comparison
        #: Pickled rows cannot be laid out again, so a copy keeps its rows and their table.
        self._printed: tuple[list[R], str] | None = None

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_printed": (list(self), str(self))}

    def __str__(self) -> str:
        if self._printed and self._printed[0] == self:
            return self._printed[1]
        records = [row._record for row in self if isinstance(row._record, _native.Record)]
        is_one_table = self._is_comparison or all(row.status != "unknown" for row in self)
        if records and len(records) == len(self) and is_one_table:
            return _native.table(records, self._is_comparison)
        return "\n".join(map(str, self))

    def _repr_pretty_(self, printer: Printer, cycle: bool) -> None:
        printer.text(str(self))
