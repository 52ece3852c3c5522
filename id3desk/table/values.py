"""A column as the algorithm sees it: categories or numbers, with the gaps marked."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property

import numpy as np

from id3desk.errors import InputError
from id3desk.i18n import _, listed
from id3desk.table.arrays import Bools, Floats, Ints, code_type, first_rows
from id3desk.table.cells import Cells
from id3desk.table.dates import DAY, proven_day_first, spell_moment
from id3desk.table.numerals import Form, Numerals, proven_comma, sampled, unmistakable
from id3desk.table.text import ANY_GAP, DASHES, MISSING, key_of, spell_number, tidy

UNKNOWN = -1
"""The code of a missing value."""
UNSEEN = -2
"""The code of a value that the table does not have."""

CODE = re.compile(r"0\d+|\d{16,}")
"""Digits that are no quantity: 0100 is not 100, and a float cannot tell long ones apart."""

Key = str | float | None


@dataclass(frozen=True)
class Matching:
    """Which texts of a category are one value. Cases go through the same rules."""

    missing: frozenset[str] = MISSING | DASHES
    keep_case: bool = False
    numerals: Numerals | None = None
    """Where the values are numbers, so that 1 and 1.0 are one."""
    declared: frozenset[str] = frozenset()
    """Texts that are values exactly as they are spelled."""
    renames: tuple[tuple[str, str], ...] = ()
    """Old and new names. No new name is also an old name of another value."""

    def key(self, text: str) -> Key:
        """What identifies the value, or None where it is missing."""
        key = self.key_as_spelled(text)
        return self._renamed.get(key, key) if self.renames else key

    def key_as_spelled(self, text: str) -> Key:
        if text in self.declared:
            return f"\0{text}"
        key = self._loose_key(text)
        return self._like_declared.get(key, key) if self.declared else key

    def _loose_key(self, text: str) -> Key:
        folded = key_of(text)
        if folded in self.missing:
            return None
        if self.numerals and not CODE.fullmatch(folded):
            number = self.numerals.read(text, Form.PLAIN)
            if abs(number) < 2**53:
                return number
        return key_of(text, keep_case=True) if self.keep_case else folded

    @cached_property
    def _like_declared(self) -> dict[Key, Key]:
        """A text that is like just one declared value, as sunny is like Sunny, means that one."""
        like: dict[Key, list[str]] = {}
        for text in self.declared:
            like.setdefault(self._loose_key(text), []).append(text)
        return {k: f"\0{one[0]}" for k, one in like.items() if k is not None and len(one) == 1}

    @cached_property
    def _renamed(self) -> dict[Key, Key]:
        pairs = (map(self.key_as_spelled, pair) for pair in self.renames)
        return {old: new for old, new in pairs if old is not None}


@dataclass(frozen=True, eq=False)
class Numeric:
    """The description of a column of numbers. Dates are seconds since 1970."""

    name: str
    missing: frozenset[str] = ANY_GAP
    numerals: Numerals = field(default_factory=Numerals)
    are_dates: bool = False
    has_times: bool = False
    has_missing: bool = False
    extent: tuple[float, float] | None = None
    sizes: tuple[float, float] = (1.0, 1.0)
    """The least and the greatest absolute value, 0 apart."""

    def means_missing(self, text: str) -> bool:
        return key_of(text) in self.missing

    def spell(self, threshold: float) -> str:
        """Exact, so that a reader who follows the tree by hand gets the same answer."""
        if self.are_dates:
            return spell_moment(threshold, self.has_times)
        text = spell_number(float(threshold))
        text = text if float(text) == threshold else repr(float(threshold))
        # A fourth decimal keeps 1.225 from being read back as 1225.
        is_misread = text[-4:-3] == "." and "e" not in text and self._read(text) != threshold
        return text + "0" if is_misread else text

    def as_cell(self, number: float) -> str:
        """With the column's decimal mark and multiple, so that the column stays of one kind."""
        if self.are_dates:
            return self.spell(number)
        numerals, text = self.numerals, self.spell(number)
        text = text.replace(".", ",") if numerals.decimal_comma else text
        return text + numerals.unit.upper() if numerals.lacks_multiple(text) else text

    def brief(self, number: float) -> str:
        """For an axis or a hint."""
        return self.spell(number) if self.are_dates else f"{number:g}"

    def encode(self, texts: Iterable[str]) -> Floats:
        return np.array([self._number(text) for text in texts], dtype=np.float64)

    def encode_cells(self, cells: Cells) -> Floats:
        """As `encode`, with the parsing that the cells have done already."""
        cells, numbers = self.read_cells(cells)
        for code in np.flatnonzero(np.isnan(numbers) & (cells.counts > 0)).tolist():
            if not self.means_missing(text := cells.vocabulary.texts[code]):
                row = int(np.argmax(cells.codes == code)) + 1
                raise InputError(_("Case {row}: {problem}", row=row, problem=self._refusal(text)))
        return numbers[cells.codes]

    def read_cells(self, cells: Cells) -> tuple[Cells, Floats]:
        """Another table's cells, and the number of each of their texts; NaN for gaps and words."""
        if self.are_dates:
            own = replace(self.numerals, day_first=self._day_first(cells))
            numbers = self._whole_days(own.read_all(cells, Form.DATE))
        elif (comma := proven_comma(cells := unmistakable(cells), self.numerals)) is not None:
            numbers = replace(self.numerals, decimal_comma=comma).read_all(cells, Form.LOOSE)
        else:
            numbers = self.numerals.read_all(cells, Form.LOOSE)
            for code in np.flatnonzero(self._is_far(numbers)).tolist():
                numbers[code] = self._read(cells.vocabulary.texts[code])
        if any(char.isdigit() for key in self.missing - ANY_GAP for char in key):
            numbers[[self.means_missing(text) for text in cells.vocabulary.texts]] = np.nan
        return cells, numbers

    def _day_first(self, cells: Cells) -> bool:
        proven = proven_day_first(sampled(cells))
        return self.numerals.day_first if proven is None else proven

    def _whole_days(self, moments: Floats) -> Floats:
        """Where the table has no times of day, its thresholds mean whole days."""
        return moments if self.has_times else moments - moments % DAY

    def _distance(self, numbers: Floats) -> Floats:
        """By what ratio each lies outside the sizes of the table's own numbers."""
        sizes = np.maximum(abs(numbers), 1e-300)
        with np.errstate(over="ignore"):
            return np.maximum(self.sizes[0] / sizes, sizes / self.sizes[1])

    def _is_far(self, numbers: Floats) -> Bools:
        return self._distance(numbers) > 10

    def _read(self, text: str) -> float:
        """1.125 goes by the column's decimal mark, unless the other brings it far nearer."""
        if self.are_dates:
            return float(self._whole_days(np.array([self.numerals.read(text, Form.DATE)]))[0])
        usual = self.numerals.read(text, Form.LOOSE)
        if usual > 10 * self.sizes[1] and self.numerals.lacks_multiple(text):
            return math.nan  # Beside 125K, 90000 is hardly 90000K.
        if not self.numerals.is_ambiguous(text):
            return usual
        both = np.array([usual, self.numerals.other_mark.read(text, Form.LOOSE)])
        return float(both[self._distance(both).argmin()]) if self._is_far(both)[0] else usual

    def _number(self, text: str) -> float:
        if self.means_missing(text):
            return math.nan
        if math.isnan(number := self._read(text)):
            raise InputError(self._refusal(text))
        return number

    def _refusal(self, text: str) -> str:
        if self.numerals.lacks_multiple(text):
            return _(
                "{name} is written in {unit}, and {text} is far from its values; "
                "write the unit too.",
                name=self.name,
                unit=self.numerals.unit.upper(),
                text=text,
            )
        if self.are_dates:
            return _(
                "{name} takes a date such as 2024-01-31, not '{text}'. "
                "Leave it empty if it is unknown.",
                name=self.name,
                text=text,
            )
        return _(
            "{name} takes a number, not '{text}'. Leave it empty if it is unknown.",
            name=self.name,
            text=text,
        )


@dataclass(frozen=True, eq=False, kw_only=True)
class Numbers(Numeric):
    """With each row's number. NaN marks a gap."""

    numbers: Floats
    cells: Cells | None = None
    """What they were read from."""

    def __post_init__(self) -> None:
        known = self.numbers[self.known] if (gaps := not self.known.all()) else self.numbers
        vars(self).update(has_missing=gaps, has_times=self.are_dates and bool((known % DAY).any()))
        if len(known):
            vars(self)["extent"] = float(known.min()), float(known.max())
        if known.any():
            sizes = abs(known) if known.all() else abs(known[known != 0])
            vars(self)["sizes"] = float(sizes.min()), float(sizes.max())

    @cached_property
    def attribute(self) -> Numeric:
        return Numeric(**{each.name: getattr(self, each.name) for each in fields(Numeric)})

    @property
    def array(self) -> Floats:
        return self.numbers

    @cached_property
    def known(self) -> Bools:
        return ~np.isnan(self.numbers)

    @cached_property
    def ascending(self) -> tuple[Ints, bool]:
        """The rows that have a number, from the least; and whether any two are equal."""
        if self.has_missing:
            rows = np.flatnonzero(self.known)
            order = rows[np.argsort(self.numbers[rows])]
        else:
            order = np.argsort(self.numbers)
        numbers = self.numbers.take(order)
        return order, bool((numbers[1:] == numbers[:-1]).any())

    def is_missing(self, row: int) -> bool:
        return math.isnan(self.numbers[row])

    def text(self, row: int) -> str:
        if self.is_missing(row):
            return "?"
        number = float(self.numbers[row])
        return self.spell(number) if self.are_dates else spell_number(number)


@dataclass(frozen=True)
class Bins:
    """Named ranges. Each includes its upper bound, as the left side of a threshold does."""

    cuts: tuple[float, ...]
    names: tuple[str, ...]

    def apply(self, cells: Cells, numbers: Floats) -> Cells:
        """The cells with each number's range in its place. `numbers` has one entry a text."""
        texts, codes = list(self.names), np.searchsorted(self.cuts, numbers)
        # A range's own name may look like a bound, as "> 30" does.
        named = {key_of(name).replace(" ", ""): code for code, name in enumerate(self.names)}
        plain = ~np.isnan(cells.vocabulary.numbers(False)) & ~np.isnan(numbers)
        for code in np.flatnonzero(~plain & (cells.counts > 0)).tolist():
            text = cells.vocabulary.texts[code]
            if (key := key_of(text).replace(" ", "")) in named:
                codes[code] = named[key]
            elif math.isnan(numbers[code]):
                codes[code] = len(texts)
                texts.append(text)
        return Cells.merged(codes[cells.codes], texts)


@dataclass(frozen=True, eq=False)
class Nominal:
    """The description of a category. A value's code is its place in the order of values."""

    name: str
    values: tuple[str, ...]
    matching: Matching
    binned: tuple[Numeric, Bins] | None = None
    """How numbers become values, where those are ranges."""
    ordinal: bool = False
    has_missing: bool = False

    def means_missing(self, text: str) -> bool:
        return bool(self.encode([text])[0] == UNKNOWN)

    def spell(self, code: float) -> str:
        return self.values[min(max(int(code), 0), len(self.values) - 1)]

    def as_cell(self, code: float) -> str:
        """For a range, a number within it, so that the column stays one of numbers."""
        if self.binned:
            numbers, bins = self.binned
            beyond = max(bins.cuts, default=0) + (DAY if numbers.are_dates else 1)
            for number in (*map(math.floor, (*bins.cuts, beyond)), *bins.cuts):
                if self.encode([text := numbers.as_cell(float(number))])[0] == code:
                    return text
        return self.spell(code)

    def brief(self, code: float) -> str:
        return self.spell(code)

    @cached_property
    def _index(self) -> dict[Key, int]:
        keys = map(self.matching.key, self.values)
        return {**dict(zip(keys, range(len(self.values)), strict=True)), None: UNKNOWN}

    def encode(self, texts: Iterable[str]) -> Ints:
        return self.encode_cells(Cells.of(list(texts))) if self.binned else self._codes(texts)

    def code_of(self, text: str) -> int:
        """For a value that the user names, which must be one of the column's."""
        if (code := int(self.encode([text])[0])) < 0:
            raise InputError(
                _(
                    "{name} has no value '{value}'; its values are {values}.",
                    name=self.name,
                    value=text,
                    values=listed(self.values, 12),
                )
            )
        return code

    def encode_cells(self, cells: Cells) -> Ints:
        cells = self.in_ranges(cells)
        return self._codes(cells.vocabulary.texts).take(cells.codes)

    def in_ranges(self, cells: Cells) -> Cells:
        if not self.binned:
            return cells
        numbers, bins = self.binned
        return bins.apply(*numbers.read_cells(cells))

    def _codes(self, texts: Iterable[str]) -> Ints:
        codes = [self._index.get(self.matching.key(text), UNSEEN) for text in texts]
        return np.array(codes, dtype=code_type(len(self.values)))


@dataclass(frozen=True, eq=False, kw_only=True)
class Categories(Nominal):
    """With each row's code."""

    codes: Ints
    cells: Cells | None = None
    """What they were read from."""

    def __post_init__(self) -> None:
        vars(self)["has_missing"] = bool(len(self.codes) and self.codes.min() < 0)

    @cached_property
    def attribute(self) -> Nominal:
        return Nominal(**{each.name: getattr(self, each.name) for each in fields(Nominal)})

    @property
    def array(self) -> Ints:
        return self.codes

    @cached_property
    def known(self) -> Bools:
        return self.codes >= 0

    def is_missing(self, row: int) -> bool:
        return bool(self.codes[row] < 0)

    def text(self, row: int) -> str:
        return "?" if self.is_missing(row) else self.values[int(self.codes[row])]


Attribute = Nominal | Numeric
"""A column's description, which is all that a tree keeps of it."""
Feature = Categories | Numbers
"""A column with its rows."""


def categories(
    name: str, cells: Cells, matching: Matching, order: Sequence[str] = ()
) -> Categories:
    """Group the texts that match into values, each shown in its commonest spelling.

    The values in `order` come first, and the rest as they appear. A declared one needs no row.
    """
    texts, counts = cells.vocabulary.texts, cells.counts.tolist()
    used = np.flatnonzero(cells.counts)
    appearing = used[np.argsort(first_rows(cells.codes, used))].tolist()
    keys = [matching.key(texts[code]) for code in appearing]
    commonest: dict[Key, int] = {}
    for code, key in zip(appearing, keys, strict=True):
        if counts[code] > counts[commonest.setdefault(key, code)]:
            commonest[key] = code
    names = {key: texts[code].strip() or tidy(texts[code]) for key, code in commonest.items()}
    names.update((matching.key(text), text) for text in sorted(matching.declared))
    renamed = {matching.key(new): new for _old, new in matching.renames}
    names.update((key, new) for key, new in renamed.items() if key in names)
    names.pop(None, None)
    ordered = dict.fromkeys([*(key for key in map(matching.key, order) if key in names), *names])
    index = {key: code for code, key in enumerate(ordered)}
    recode = np.full(len(texts), UNKNOWN, dtype=code_type(len(index)))
    recode[appearing] = [index.get(key, UNKNOWN) for key in keys]
    values = tuple(names[key] for key in index)
    return Categories(name, values, matching, codes=recode.take(cells.codes), cells=cells)
