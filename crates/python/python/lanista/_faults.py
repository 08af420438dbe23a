"""The one exception, and the one kind of warning."""

import warnings
from collections.abc import Iterable
from inspect import currentframe

from .types import ErrorKind


class LanistaError(ValueError):
    """Why something was refused. A fault in a rule file has its `line` and `column`, each from 1."""

    __module__ = "lanista"

    def __init__(
        self,
        text: str,
        kind: ErrorKind = "invalid",
        message: str | None = None,
        line: int | None = None,
        column: int | None = None,
        suggestion: str | None = None,
    ) -> None:
        super().__init__(text)
        self.kind = kind
        self.message = message or text
        """The cause, without the line or the suggestion."""
        self.line = line
        self.column = column
        self.suggestion = suggestion


class LanistaWarning(UserWarning):
    """A notice: something was skipped, guessed or estimated, or the rules run but cannot be meant."""

    __module__ = "lanista"


def warn(notices: Iterable[str]) -> None:
    """Gives each notice once, as from the line that called this package."""
    frame, level = currentframe(), 1
    while frame and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    for notice in dict.fromkeys(notices):
        warnings.warn(notice, LanistaWarning, stacklevel=level)
