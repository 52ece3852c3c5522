"""Lines of text that are parted by another separator than most, as typed or joined files have."""

import csv
import math
import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from id3desk.progress import Progress
from id3desk.table.arrays import Bools, Ints, distinct
from id3desk.table.cells import Cells
from id3desk.table.text import ANY_GAP, key_of, number_of

_MARKS = ("\t", ";；", ",，", "|", "、", "\t;；,，|、")
_ANY_SEPARATOR = re.compile(r"\S[\s;；,，|、]|[;；,，|、]\S")
_EVIDENCE = 500


class _Expected:
    """What the whole lines have in one column."""

    def __init__(self, texts: Sequence[str]) -> None:
        self._counts = Counter(map(key_of, texts))
        numbers = sum(n for key, n in self._counts.items() if not math.isnan(number_of(key)))
        self._numeric = numbers > 0.7 * len(texts)
        self._repeats = len(self._counts) <= 0.7 * len(texts)

    def vote(self, text: str) -> int:
        """1 if the text belongs in the column, -1 if it does not, 0 if there is no telling."""
        if (key := key_of(text)) in ANY_GAP:
            return 0
        if key in self._counts or (self._numeric and not math.isnan(number_of(key))):
            return 1
        return -1 if self._numeric or self._repeats else 0


def part_odd_lines(
    columns: list[Cells], widths: list[int], progress: Progress
) -> tuple[list[Cells], list[int]]:
    """Part the lines that fall short, where another separator makes them like the rest.

    `widths` has the number of fields on each of the first lines.
    """
    width = _usual_width(columns, len(widths))
    if width < 2:
        return columns, widths
    whole = _filled(columns[width - 1])
    short = ~whole
    short[: len(widths)] &= (np.array(widths) < width)[: len(short)]
    # Further down, a short line looks like one with empty cells, unless it is all in one cell.
    for cells in columns[1 : width - 1] if short[len(widths) :].any() else ():
        short[len(widths) :] &= ~_filled(cells)[len(widths) :]
    odd = _holding_separators(columns[: width - 1], np.flatnonzero(short))
    if not len(odd):
        return columns, widths

    def texts(row: int) -> list[str]:
        return [cells[row] for cells in columns[:width]]

    top, *below = np.flatnonzero(whole)[:_EVIDENCE].tolist()
    expected = [
        _Expected(c.take(np.array(below or [top])).texts().tolist()) for c in columns[:width]
    ]
    parted: dict[int, list[str]] = {}
    # From the bottom up, since a header is known by standing on the first line of data.
    for row in odd[::-1].tolist():
        progress(1)
        heads = row < top and not any(any(texts(n)) for n in range(row + 1, top))
        heads = heads and sum(map(_Expected.vote, expected, parted.get(top) or texts(top))) > 0
        if fields := _parted(texts(row), expected, heads):
            parted[row], top = fields, min(top, row)
    if not parted:
        return columns, widths
    rows = np.array(list(parted))
    changed = [
        cells.with_rows(rows, Cells.of(texts)).compact()
        for cells, texts in zip(columns, zip(*parted.values(), strict=True), strict=False)
    ]
    return changed + columns[width:], [width if n in parted else w for n, w in enumerate(widths)]


def _filled(cells: Cells) -> Bools:
    return np.asarray(cells.vocabulary.texts != "")[cells.codes]


def _usual_width(columns: list[Cells], lines: int) -> int:
    """Up to the last column that is filled on a good part of the first lines that are parted."""
    counts = [sum(map(bool, cells.take(slice(lines)).texts())) for cells in columns]
    most = max(counts[1:], default=0)
    return max((n for n, count in enumerate(counts, 1) if count > most / 2 > 0), default=0)


def _holding_separators(columns: list[Cells], rows: Ints) -> Ints:
    holds = np.zeros(len(rows), dtype=bool)
    for cells in columns if len(rows) else ():
        codes, texts = cells.codes[rows], cells.vocabulary.texts
        suspects = [code for code in distinct(codes).tolist() if _ANY_SEPARATOR.search(texts[code])]
        holds |= np.isin(codes, suspects)
    return rows[holds]


def _parted(texts: list[str], expected: list[_Expected], is_header: bool) -> list[str] | None:
    while not texts[-1]:
        texts = texts[:-1]
    for marks in (*_MARKS, " "):
        cells = [cell for text in texts for cell in _split(text, marks)]
        if len(cells) == len(expected) + 1 and not cells[-1]:
            cells.pop()
        if len(cells) != len(expected):
            continue
        # A title or a note may have as many words as the table has columns.
        votes = [e.vote(cell) for e, cell in zip(expected, cells, strict=True) if cell not in texts]
        if len(texts) > 1:
            fits = 1 in votes and -1 not in votes
        else:
            fits = sum(votes) > 0 or (marks == "\t" or (marks != " " and len(cells) > 3))
        if fits or is_header:
            return cells
    return None


def _split(text: str, marks: str) -> list[str]:
    separator = r"\s+" if marks == " " else f"[{marks}]"
    line = re.sub(rf'("[^"]*")|{separator}', lambda m: m[1] or "\t", text.strip(" "))
    if "\n" in line or "\r" in line or (marks != " " and "\t" not in marks and "\t" in text):
        return [text]
    return next(csv.reader([line], delimiter="\t", skipinitialspace=True)) or [""]
