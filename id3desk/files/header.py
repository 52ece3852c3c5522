"""Telling titles and headings from the first rows of data."""

import math
from collections import Counter
from dataclasses import dataclass

from id3desk.table.text import MISSING, MISSING_AMONG_NUMBERS, key_of, number_of

_GAPS = MISSING | MISSING_AMONG_NUMBERS | {"-"}
_MOST_HEADING_ROWS = 40
_ENOUGH_ROWS = 5


@dataclass(frozen=True)
class Top:
    """Places count the rows that are not blank."""

    names: list[str] | None
    header: int | None
    """The place of the row that gave the names."""
    start: int
    """The place of the first row of data."""
    in_doubt: bool = False
    """Nothing but its place says that the header is one."""


class _Column:
    """What the rows below lead one to expect in a column."""

    def __init__(self, texts: list[str]) -> None:
        self.counts = Counter(key for text in texts if (key := key_of(text)) not in _GAPS)
        numbers = [n for key in self.counts.elements() if not math.isnan(n := number_of(key))]
        total = self.counts.total()
        self.numeric = len(numbers) > 0.7 * total
        self.repeats = len(self.counts) <= 0.6 * total
        self.low, self.high = min(numbers, default=0), max(numbers, default=0)

    def likeness(self, text: str) -> int:
        """1 if the cell is like those below, -1 if unlike, 0 if that says nothing."""
        key = key_of(text)
        if key in _GAPS:
            return 0
        if key in self.counts:
            return 1
        if not self.numeric:
            return -1 if self.repeats else 0
        reach = 10 * (self.high - self.low) or abs(self.high) + 1
        return 1 if self.low - reach <= number_of(key) <= self.high + reach else -1


class _Rows:
    def __init__(self, rows: list[list[str]], breaks: list[int]) -> None:
        self.rows, self.breaks = rows, breaks
        self.filled = [sum(map(bool, map(str.strip, row))) for row in rows]
        self._votes: dict[int, tuple[int, int]] = {}

    def votes(self, place: int) -> tuple[int, int]:
        """How many of a row's cells are like the rows below it, and how many unlike."""
        if place not in self._votes:
            row = self.rows[place]
            # Scratch work after a gap is no guide, unless there is too little before it.
            stop = next((end for end in self.breaks if end > place + _ENOUGH_ROWS), len(self.rows))
            below = self.rows[place + 1 : stop]
            others = [other for other in below if other != row]
            if below[:1] != [row] and len(others) >= 0.8 * len(below) > _ENOUGH_ROWS:
                below = others  # A header may be repeated on every page.
            columns = zip(*below, strict=True)
            found = [_Column(list(c)).likeness(text) for text, c in zip(row, columns, strict=False)]
            self._votes[place] = found.count(1), found.count(-1)
        return self._votes[place]

    def is_data(self, place: int) -> bool:
        like, unlike = self.votes(place)
        keys = [key_of(text) for text in self.rows[place]]
        # 0, 1, 2, … across the top is what pandas calls columns that have no names.
        counts = len(keys) > 3 and keys == [str(n) for n in range(len(keys))]
        return like > 0 and like >= unlike and not (counts and unlike)

    def is_surely_heading(self, place: int) -> bool:
        if len(self.rows) - place <= _ENOUGH_ROWS:
            return False
        like, unlike = self.votes(place)
        signs = all(key_of(text) in _GAPS for text in self.rows[place])
        return signs or (like == 0 and unlike >= max(2, 0.75 * self.filled[place]))


def find_top(rows: list[list[str]], breaks: list[int], header: bool | None, whole: bool) -> Top:
    """`rows` are the first that are not blank; blank rows come before the places in `breaks`."""
    seen = _Rows(rows, breaks)
    weights = Counter(seen.filled)
    typical = max(weights, key=lambda count: (count * weights[count], count))
    first = 0 if whole else next(n for n, count in enumerate(seen.filled) if count > typical / 2)
    last = first
    if not whole and header is not False:
        full = next(n for n, count in enumerate(seen.filled) if count >= typical)
        if first < full < _MOST_HEADING_ROWS and seen.is_surely_heading(full):
            last = full
    if header is False or (header is None and last == first and seen.is_data(first)):
        while first and seen.is_data(first - 1):
            first -= 1
        return Top(None, None, first)
    while not whole and last < _MOST_HEADING_ROWS and seen.is_surely_heading(last + 1):
        last += 1

    # Of several heading rows, units and group names repeat, and the names do not.
    def naming(place: int) -> tuple[int, int]:
        block = sum(place >= end for end in breaks)
        return len(set(map(str.strip, rows[place])) - {"", "-"}), block

    best = max(range(first, last + 1), key=naming)
    names = rows[best]
    if best and best not in breaks and seen.filled[best - 1] > 1:
        above = rows[best - 1]  # A heading merged over two rows sits in the upper one.
        names = [name if name.strip() else upper for name, upper in zip(names, above, strict=True)]
    return Top(names, best, last + 1, len(rows) > last + 1 and not seen.votes(best)[1])
