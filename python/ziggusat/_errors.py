"""The exceptions. The native module raises them too, with the same three arguments."""

from __future__ import annotations


class Error(Exception):
    """What went wrong, where, and what to do about it.

    `line` and `column` count from 1, and `excerpt` is the text around that place. Each is None
    where the error is about no place in a text, and so is `hint` where there is no advice.
    """

    __module__ = "ziggusat"

    line: int | None
    column: int | None
    excerpt: str | None

    def __init__(
        self, message: str, hint: str | None = None, place: tuple[int, int, str, int] | None = None
    ) -> None:
        super().__init__(message, hint, place)
        self.message = message
        self.hint = hint
        self.line, self.column, self.excerpt, self._offset = place or (None, None, None, 0)

    def __str__(self) -> str:
        lines = [self.message]
        if self.excerpt and self.excerpt.strip():
            lines += [f"  | {self.excerpt}", f"  | {' ' * self._offset}^"]
        if self.hint:
            lines.append(f"  {self.hint}")
        return "\n".join(lines)


class InputError(Error, ValueError):
    """A puzzle or an option is wrong, or past a limit."""

    __module__ = "ziggusat"


class ResourceError(Error):
    """A file, a program or a resource of the machine is missing or has failed."""

    __module__ = "ziggusat"


class SelfCheckError(Error):
    """An answer failed its check, or two engines disagree: a bug, here or in an outside solver."""

    __module__ = "ziggusat"


class InputWarning(UserWarning):
    """Something in the input was passed over or could mean something else, or a note on a cache."""

    __module__ = "ziggusat"
