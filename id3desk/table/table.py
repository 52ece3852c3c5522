"""An immutable table. An edit makes a new one that shares every column it left alone."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property

import numpy as np

from id3desk.errors import InputError
from id3desk.i18n import _, listed
from id3desk.table.cells import Cells
from id3desk.table.census import Census
from id3desk.table.numerals import Form, Numerals
from id3desk.table.text import DASHES, MISSING, MISSING_AMONG_NUMBERS, key_of
from id3desk.table.values import Bins, Categories, Feature, Matching, categories

MAX_CELLS = 50_000_000
MAX_COLUMNS = 2_000
MAX_CLASSES = 256


class Role(StrEnum):
    FEATURE = "feature"
    TARGET = "target"
    IGNORED = "ignored"
    HELD_OUT = "held-out"
    """Rows with anything in this column are kept from growing, to validate or test on."""
    WEIGHT = "weight"
    """How many times each row counts."""


class Kind(StrEnum):
    CATEGORY = "category"
    NUMBER = "number"
    DATE = "date"


class Decider(StrEnum):
    GUESS = "guess"
    FILE = "file"
    USER = "user"


@dataclass(frozen=True)
class Heading:
    """Everything about a column but its cells. None leaves a choice to the values."""

    name: str
    role: Role = Role.FEATURE
    kind: Kind = Kind.CATEGORY
    identifier: bool = False
    keep_case: bool | None = None
    numerals: Numerals | None = None
    numeric: bool | None = None
    """Whether a category's values are numbers, so that 1 is 1.0 and NA is missing."""
    dash_is_value: bool | None = None
    missing: frozenset[str] = frozenset()
    declared: frozenset[str] = frozenset()
    """The values that the file lists, which are kept exactly as it spells them."""
    order: tuple[str, ...] = ()
    """The values that come first. The rest follow as they appear."""
    renames: tuple[tuple[str, str], ...] = ()
    """Old and new names of values. Those with the same new name are merged."""
    bins: Bins | None = None
    place: tuple[int, int] | None = None
    """In a file with no header: which column this was, from 0, and of how many."""
    settled: bool = True
    """False while the column is being typed in, so that its role and kind follow its cells."""
    ordinal: bool = False
    """Whether a category splits in two along its order."""
    role_chosen: bool = False
    kind_by: Decider = Decider.GUESS
    kind_as_feature: Kind | None = None
    """The kind that it gets back, while being the target or the weight gives it another."""

    @property
    def form(self) -> Form:
        """Which texts are read as numbers."""
        if self.kind is Kind.DATE:
            return Form.DATE
        return Form.LOOSE if self.bins or self.kind is Kind.NUMBER else Form.PLAIN


@dataclass(frozen=True, eq=False)
class Column:
    heading: Heading
    cells: Cells

    @property
    def name(self) -> str:
        return self.heading.name

    @cached_property
    def census(self) -> Census:
        heading = self.heading
        return Census(self.cells, heading.missing, heading.numerals, heading.form)

    @cached_property
    def categories(self) -> Categories:
        heading = self.heading
        if not heading.bins:
            found = categories(self.name, self.cells, self._matching(), heading.order)
            return replace(found, ordinal=True) if heading.ordinal else found
        numbers, bins = self.census.as_numbers(self.name).attribute, heading.bins
        missing = numbers.missing - (set(map(key_of, bins.names)) - heading.missing)
        matching = Matching(missing, bool(heading.keep_case), renames=heading.renames)
        ranges = bins.apply(self.cells, self.census.numbers)
        found = categories(self.name, ranges, matching, (*heading.order, *bins.names))
        return replace(found, binned=(numbers, bins), ordinal=heading.ordinal, cells=self.cells)

    def _matching(self) -> Matching:
        heading, census = self.heading, self.census
        numeric = census.all_numbers if heading.numeric is None else heading.numeric
        numeric = numeric and heading.kind is not Kind.DATE
        missing = MISSING | heading.missing | (MISSING_AMONG_NUMBERS if numeric else set())
        words = set(census.keys.values()) - missing - DASHES
        dash_is_value = heading.dash_is_value
        if dash_is_value is None:
            alone = len(words) + len(set(census.numbers[~np.isnan(census.numbers)][:9])) == 1
            dash_is_value = census.has_signed_values or (heading.role is Role.TARGET and alone)
        keep_case = heading.keep_case
        if keep_case is None:
            keep_case = len(words) == 1 and not census.number_rows
        return Matching(
            missing if dash_is_value else missing | DASHES,
            keep_case,
            census.numerals if numeric else None,
            frozenset(text for text in heading.declared if key_of(text) not in heading.missing),
            heading.renames,
        )

    @cached_property
    def feature(self) -> Feature:
        is_category = self.heading.kind is Kind.CATEGORY
        return self.categories if is_category else self.census.as_numbers(self.name)

    @cached_property
    def shown(self) -> Cells:
        """The cells, with a value's name in place of each text that is binned or renamed."""
        if self.heading.kind is not Kind.CATEGORY or not (
            self.heading.bins or self.heading.renames
        ):
            return self.cells
        found, texts = self.categories, self.cells.vocabulary.texts
        codes = np.full(len(texts), -1)
        codes[self.cells.codes] = found.codes
        old = {found.matching.key_as_spelled(old) for old, _new in self.heading.renames}
        return Cells.merged(
            self.cells.codes,
            [
                found.values[code]
                if code >= 0 and (found.binned or found.matching.key_as_spelled(text) in old)
                else text
                for text, code in zip(texts, codes.tolist(), strict=True)
            ],
        )

    def headed(self, heading: Heading) -> Column:
        """The same cells under another heading, keeping the work that still holds."""
        if heading == self.heading:
            return self
        column, old = Column(heading, self.cells), self.heading
        bookkeeping = ("role", "identifier", "role_chosen", "kind_by", "kind_as_feature")
        if replace(heading, **{name: getattr(old, name) for name in bookkeeping}) == old:
            same_values = (heading.role is Role.TARGET) == (old.role is Role.TARGET)
            still_true = {"census", "categories"} if same_values else {"census"}
            for cached in still_true & vars(self).keys():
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

    @property
    def weight(self) -> int | None:
        return next(iter(self.having(Role.WEIGHT)), None)

    @property
    def is_regression(self) -> bool:
        return self.target is not None and self.columns[self.target].heading.kind is Kind.NUMBER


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
