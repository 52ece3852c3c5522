"""Sorting a column's distinct texts into numbers, words and gaps."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from id3desk.table.arrays import Bools, Floats
from id3desk.table.cells import Cells
from id3desk.table.numerals import Form, Numerals, guess_numerals, sampled
from id3desk.table.text import ANY_GAP, DASHES, MISSING, key_of, tidy
from id3desk.table.values import CODE, Numbers

MOST_CODES = 6
"""With more different numbers than this, a column measures something."""
_STRAY_SHARE = 0.2


def look_like_codes(numbers: Floats, rows: int) -> bool:
    """Whether the known `numbers` of `rows` rows are a few small whole ones, with a repeat."""
    if not len(numbers) or numbers.min() < -1 or numbers.max() > 10 or (numbers % 1).any():
        return False
    distinct = np.count_nonzero(np.bincount(numbers.astype(np.intp) + 1))
    return bool(distinct <= MOST_CODES and distinct < rows)


class Census:
    """Its arrays have one entry for each text of the cells' vocabulary."""

    def __init__(
        self,
        cells: Cells,
        marked: frozenset[str] = frozenset(),
        numerals: Numerals | None = None,
        form: Form = Form.PLAIN,
    ) -> None:
        self.cells, self.form = cells, form
        self.numerals = numerals or guess_numerals(cells)
        self.numbers = self.numerals.read_all(cells, form)
        used = cells.counts > 0
        # Numbers need no key unless the user has marked values, which may be numbers.
        keyed = np.flatnonzero(used if marked else used & np.isnan(self.numbers))
        texts = cells.vocabulary.texts[keyed]
        self.keys = dict(zip(keyed.tolist(), map(key_of, texts), strict=True))
        self.numbers[self.having((MISSING | marked).__contains__)] = np.nan
        self._is_number = ~np.isnan(self.numbers)
        self.gaps = ANY_GAP | marked
        self.is_word = self.having(lambda key: key not in self.gaps) & ~self._is_number
        self.number_rows = int(cells.counts[self._is_number].sum())
        self.word_rows = int(cells.counts[self.is_word].sum())

    def having(self, test: Callable[[str], bool]) -> Bools:
        """Which texts have a key that passes. Numbers that are not marked never do."""
        found = np.zeros(len(self.numbers), dtype=bool)
        found[[code for code, key in self.keys.items() if test(key)]] = True
        return found

    @property
    def filled_rows(self) -> int:
        return self.number_rows + self.word_rows

    @property
    def all_numbers(self) -> bool:
        return self.number_rows > 0 and self.word_rows == 0

    @cached_property
    def has_signed_values(self) -> bool:
        """As in a graded test, where - means negative beside + and ±."""
        if DASHES.isdisjoint(self.keys.values()):
            return False
        texts = self.cells.vocabulary.texts[self.cells.counts > 0]
        return any(sign in text for text in texts for sign in "+＋±")

    @cached_property
    def has_many_numbers(self) -> bool:
        numbers = self.numbers[self._is_number]
        return any(len(set(part.tolist())) > MOST_CODES for part in (numbers[:100], numbers))

    @cached_property
    def _has_coded_digits(self) -> bool:
        """One 05 among many numbers is a slip of the finger, but postcodes have one width."""
        if self.form is Form.DATE or (self.numbers[self._is_number] % 1).any():
            return False
        texts = [text for text in map(tidy, sampled(self.cells)) if text.isdecimal()]
        is_short = max(map(len, texts), default=0) <= 2 and self.has_many_numbers
        if is_short and len(set(map(int, texts))) == len(texts):
            return False  # Hours or months, padded to two digits.
        coded = sum(bool(CODE.fullmatch(text)) for text in texts)
        widths = set(map(len, texts))
        alike = (len(widths) == 1 and min(widths) > 3) or not self.has_many_numbers
        return coded > 0 and (alike or 10 * coded >= len(texts))

    @property
    def measures(self) -> bool:
        """Whether the column is best read as a number."""
        numbers = self.numbers[self._is_number]
        if not self.number_rows or self._has_coded_digits:
            return False
        few_strays = self.word_rows <= _STRAY_SHARE * self.filled_rows
        if self.has_many_numbers:
            # Words that mostly differ are not notes on missing numbers: think of ticket numbers.
            words_differ = 2 * np.count_nonzero(self.is_word) > self.word_rows
            return few_strays or (self.number_rows >= self.word_rows and not words_differ)
        if look_like_codes(numbers, self.number_rows):
            return False
        return self.word_rows == 0 or (few_strays and len(numbers) >= 4)

    def as_numbers(self, name: str) -> Numbers:
        strays = {self.keys[code] for code in np.flatnonzero(self.is_word).tolist()}
        numbers, dates = self.numbers[self.cells.codes], self.form is Form.DATE
        return Numbers(
            name, self.gaps | strays, self.numerals, dates, numbers=numbers, cells=self.cells
        )
