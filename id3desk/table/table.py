"""An immutable table. An edit makes a new one that shares every column it left alone."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property

from id3desk.errors import InputError
from id3desk.i18n import _, listed
from id3desk.table.cells import Cells
from id3desk.table.text import key_of
from id3desk.table.values import Categories, Census, Feature

MAX_CELLS = 50_000_000
MAX_COLUMNS = 2_000


class Role(StrEnum):
    FEATURE = "feature"
    TARGET = "target"
    IGNORED = "ignored"
    HELD_OUT = "held-out"
    """Rows with anything in this column are kept from growing, to validate or test on."""


class Kind(StrEnum):
    CATEGORY = "category"
    NUMBER = "number"


@dataclass(frozen=True)
class Heading:
    """Everything about a column but its cells. None leaves a choice to the values."""

    name: str
    role: Role = Role.FEATURE
    kind: Kind = Kind.CATEGORY
    identifier: bool = False
    keep_case: bool | None = None
    decimal_comma: bool | None = None
    missing: frozenset[str] = frozenset()
    settled: bool = True
    """False while the column is being typed in, so that its role and kind follow its cells."""


@dataclass(frozen=True, eq=False)
class Column:
    heading: Heading
    cells: Cells

    @property
    def name(self) -> str:
        return self.heading.name

    @cached_property
    def census(self) -> Census:
        return Census(self.cells, self.heading.missing, self.heading.decimal_comma)

    @cached_property
    def categories(self) -> Categories:
        return self.census.as_categories(self.name, self.heading.keep_case)

    @cached_property
    def feature(self) -> Feature:
        is_number = self.heading.kind is Kind.NUMBER
        return self.census.as_numbers(self.name) if is_number else self.categories

    def headed(self, heading: Heading) -> Column:
        """The same cells under another heading, keeping the work that still holds."""
        if heading == self.heading:
            return self
        column, old = Column(heading, self.cells), self.heading
        if replace(heading, role=old.role, kind=old.kind, identifier=old.identifier) == old:
            for cached in {"census", "categories"} & vars(self).keys():
                vars(column)[cached] = vars(self)[cached]
        return column


@dataclass(frozen=True, eq=False)
class Table:
    columns: tuple[Column, ...]
    rows: int

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    def having(self, role: Role) -> list[int]:
        return [index for index, column in enumerate(self.columns) if column.heading.role is role]

    @property
    def target(self) -> int | None:
        return next(iter(self.having(Role.TARGET)), None)


def find_name(name: str, names: list[str], numbered: bool = False) -> int | None:
    """The place of a name, spelled exactly or as cells are matched, or else `numbered` from 1."""
    if name in names:
        return names.index(name)
    keys = [key_of(other) for other in names]
    if key_of(name) in keys:
        return keys.index(key_of(name))
    numbers = [str(number + 1) for number in range(len(names))]
    return numbers.index(name) if numbered and name in numbers else None


def find_column(name: str, names: list[str]) -> int:
    found = find_name(name, names, numbered=True)
    if found is None:
        raise InputError(
            _(
                "There is no column '{name}'; the columns are {names}.",
                name=name,
                names=listed(names, 20),
            )
        )
    return found


def usable_names(names: Iterable[str], taken: Iterable[str] = (), start: int = 0) -> list[str]:
    """The names with the empty ones filled in and the repeated ones numbered."""
    wanted = [" ".join(name.split()) for name in names]
    seen, reserved = set(taken), set(wanted)
    usable = []
    for number, name in enumerate(wanted, start + 1):
        stem = choice = name or _("Column {number}", number=number)
        copy = 1
        while choice in seen or (choice != name and choice in reserved):
            copy += 1
            choice = f"{stem} ({copy})"
        seen.add(choice)
        usable.append(choice)
    return usable


def check_size(rows: int, columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise InputError(
            _(
                "The table has {count:,} columns and the limit is {limit:,}; "
                "delete the columns and stray cells that you do not need.",
                count=columns,
                limit=MAX_COLUMNS,
            )
        )
    if rows * columns > MAX_CELLS:
        raise InputError(
            _(
                "The table has more than the limit of {limit:,} cells; "
                "delete the rows, columns and stray cells that you do not need.",
                limit=MAX_CELLS,
            )
        )
