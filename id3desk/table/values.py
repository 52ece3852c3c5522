"""A column as the algorithm sees it: categories or numbers, with the gaps marked."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from id3desk.errors import InputError
from id3desk.i18n import _
from id3desk.table.arrays import Bools, Floats, Ints, code_type, first_rows
from id3desk.table.cells import Cells
from id3desk.table.text import MISSING, MISSING_AMONG_NUMBERS, key_of, number_of, spell_number, tidy

UNKNOWN = -1
"""The code of a missing value."""
UNSEEN = -2
"""The code of a value that the table does not have."""

_MOST_NUMERIC_CATEGORIES = 6
_STRAY_SHARE = 0.2


@dataclass(frozen=True)
class Matching:
    """How one column's texts become values. Typed cases go through the same rules."""

    missing: frozenset[str] = MISSING | {"-"}
    keep_case: bool = False
    numeric: bool = False
    decimal_comma: bool = False

    def is_missing(self, text: str) -> bool:
        return key_of(text) in self.missing

    def key(self, text: str) -> str | float | None:
        """What identifies the value, or None where it is missing."""
        folded = key_of(text)
        if folded in self.missing:
            return None
        # Long codes, such as identity numbers, have more digits than a float tells apart.
        if self.numeric and abs(number := number_of(text, self.decimal_comma)) < 2**53:
            return number
        return key_of(text, keep_case=True) if self.keep_case else folded


@dataclass(frozen=True, eq=False)
class Categories:
    """`codes` index `values`, which stand in the order of their first appearance."""

    name: str
    codes: Ints
    values: tuple[str, ...]
    matching: Matching

    @cached_property
    def has_missing(self) -> bool:
        return bool(len(self.codes) and self.codes.min() < 0)

    def is_missing(self, row: int) -> bool:
        return bool(self.codes[row] < 0)

    def text(self, row: int) -> str:
        return "?" if self.is_missing(row) else self.values[int(self.codes[row])]

    @cached_property
    def _index(self) -> dict[str | float | None, int]:
        keys = map(self.matching.key, self.values)
        return {**dict(zip(keys, range(len(self.values)), strict=True)), None: UNKNOWN}

    def encode_cells(self, cells: Cells) -> Ints:
        return self.encode(cells.vocabulary.texts).take(cells.codes)

    def encode(self, texts: Iterable[str]) -> Ints:
        codes = [self._index.get(self.matching.key(text), UNSEEN) for text in texts]
        return np.array(codes, dtype=code_type(len(self.values)))


@dataclass(frozen=True, eq=False)
class Numbers:
    """NaN marks a missing number."""

    name: str
    numbers: Floats
    matching: Matching

    @cached_property
    def has_missing(self) -> bool:
        return bool(np.isnan(self.numbers).any())

    def is_missing(self, row: int) -> bool:
        return math.isnan(self.numbers[row])

    def text(self, row: int) -> str:
        return "?" if self.is_missing(row) else spell_number(float(self.numbers[row]))

    @property
    def extent(self) -> tuple[float, float] | None:
        known = self.numbers[~np.isnan(self.numbers)]
        return (float(known.min()), float(known.max())) if len(known) else None

    def encode_cells(self, cells: Cells) -> Floats:
        """As `encode`, with the parsing that the cells have done already."""
        numbers = cells.vocabulary.numbers(self.matching.decimal_comma).copy()
        marked = not all(map(math.isnan, map(number_of, self.matching.missing)))
        for code in np.flatnonzero((marked | np.isnan(numbers)) & (cells.counts > 0)).tolist():
            try:
                numbers[code] = self._number(cells.vocabulary.texts[code])
            except InputError as error:
                row = int(np.argmax(cells.codes == code)) + 1
                raise InputError(_("Case {row}: {problem}", row=row, problem=error)) from None
        return numbers[cells.codes]

    def encode(self, texts: Iterable[str]) -> Floats:
        return np.array([self._number(text) for text in texts], dtype=np.float64)

    def _number(self, text: str) -> float:
        if self.matching.is_missing(text):
            return math.nan
        number = number_of(text, self.matching.decimal_comma)
        if math.isnan(number):
            raise InputError(
                _(
                    "{name} takes a number, not '{text}'. Leave it empty if it is unknown.",
                    name=self.name,
                    text=text,
                )
            )
        return number


Feature = Categories | Numbers


def are_categories(numbers: Floats, rows: int) -> bool:
    """Whether the known `numbers` of `rows` rows are a few whole codes, not measurements."""
    # Measurements show themselves within the first few, which spares sorting the rest.
    for part in (numbers[:100], numbers):
        distinct = np.unique_counts(part).values  # Plain `unique` imports numpy.ma, at 20 ms.
        if len(distinct) > _MOST_NUMERIC_CATEGORIES or (distinct % 1).any():
            return False
    return len(distinct) < rows


class Census:
    """Sorts a column's distinct texts into numbers, words and gaps."""

    def __init__(self, cells: Cells, marked: frozenset[str], decimal_comma: bool | None) -> None:
        self.cells = cells
        vocabulary = cells.vocabulary
        if decimal_comma is None:
            decimal_comma = cells.use_decimal_comma
        self.decimal_comma = decimal_comma
        self.numbers = vocabulary.numbers(decimal_comma).copy()
        used = cells.counts > 0
        # Numbers need no key unless the user has marked values, which may be numbers.
        keyed = np.flatnonzero(used if marked else used & np.isnan(self.numbers))
        self._keys = dict(zip(keyed.tolist(), map(key_of, vocabulary.texts[keyed]), strict=True))
        self.missing = MISSING | marked | (set() if "+" in self._keys.values() else {"-"})
        self.numbers[self._having(self.missing.__contains__) | ~used] = np.nan
        self._is_number = ~np.isnan(self.numbers)
        gaps = self.missing | MISSING_AMONG_NUMBERS
        self.is_word = self._having(lambda key: key not in gaps) & ~self._is_number
        self.number_rows = int(cells.counts[self._is_number].sum())
        self.word_rows = int(cells.counts[self.is_word].sum())

    def _having(self, test: Callable[[str], bool]) -> Bools:
        found = np.zeros(len(self.numbers), dtype=bool)
        found[[code for code, key in self._keys.items() if test(key)]] = True
        return found

    @property
    def all_numbers(self) -> bool:
        return self.number_rows > 0 and self.word_rows == 0

    @property
    def measures(self) -> bool:
        """Whether the column is best read as a number."""
        numbers = self.numbers[self._is_number]
        if not self.number_rows or are_categories(numbers, self.number_rows):
            return False
        few_strays = self.word_rows <= _STRAY_SHARE * (self.number_rows + self.word_rows)
        return self.word_rows == 0 or (few_strays and len(numbers) >= 4)

    def as_numbers(self, name: str) -> Numbers:
        strays = {self._keys[code] for code in np.flatnonzero(self.is_word).tolist()}
        missing = self.missing | MISSING_AMONG_NUMBERS | strays
        matching = Matching(missing, numeric=True, decimal_comma=self.decimal_comma)
        return Numbers(name, self.numbers[self.cells.codes], matching)

    def as_categories(self, name: str, keep_case: bool | None) -> Categories:
        missing = self.missing | MISSING_AMONG_NUMBERS if self.all_numbers else self.missing
        if keep_case is None:
            keep_case = len(set(self._keys.values()) - missing) == 1 and not self.number_rows
        matching = Matching(missing, keep_case, self.all_numbers, self.decimal_comma)
        return categories(name, self.cells, matching)


def categories(name: str, cells: Cells, matching: Matching) -> Categories:
    """Group the texts that match into values, each shown in its commonest spelling."""
    texts, counts = cells.vocabulary.texts, cells.counts.tolist()
    used = np.flatnonzero(cells.counts)
    appearing = used[np.argsort(first_rows(cells.codes, used))]
    index: dict[str | float, int] = {}
    commonest: list[int] = []
    recode = [UNKNOWN] * len(texts)
    for code in appearing.tolist():
        key = matching.key(texts[code])
        if key is None:
            continue
        value = recode[code] = index.setdefault(key, len(index))
        if value == len(commonest):
            commonest.append(code)
        elif counts[code] > counts[commonest[value]]:
            commonest[value] = code
    values = tuple(texts[code].strip() or tidy(texts[code]) for code in commonest)
    codes = np.array(recode, dtype=code_type(len(values))).take(cells.codes)
    return Categories(name, codes, values, matching)
