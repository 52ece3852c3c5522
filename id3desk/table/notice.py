"""A line about a guess that changes the result, with the ways to overrule it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from id3desk.i18n import _
from id3desk.table.arrays import Ints
from id3desk.table.edits import Edit
from id3desk.table.table import Table


@dataclass(frozen=True)
class Remedy:
    """One click: an edit, rows to show, or reading the file again with other options."""

    label: Callable[[], str]
    edit: Callable[[Table], Edit] | None = None
    rows: Ints | None = None
    options: Mapping[str, Any] | None = None
    column: int = 0
    """Where in the `rows` to start."""
    opens_bins: bool = False
    """Whether it asks for the ranges of `column`."""
    arguments: tuple[str, ...] = ()
    """What does the same on the command line."""


@dataclass(frozen=True)
class Notice:
    key: str
    """Stays the same across edits, so that a dismissed notice stays dismissed."""
    say: Callable[[], str]
    """Called when the notice is shown, so that it follows the language."""
    remedies: tuple[Remedy, ...] = ()
    tells_a_split: bool = False
    """If so, it would give a lesson's answer away."""


def showing(rows: Ints, column: int = 0) -> Remedy:
    return Remedy(lambda: _("Show"), rows=rows, column=column)
