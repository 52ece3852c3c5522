"""The text of a column: one code per row into the column's distinct texts."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from id3desk.table.arrays import Floats, Ints, Objects, code_type
from id3desk.table.dates import moment_of
from id3desk.table.text import number_of

# Small enough that one C call never holds the interpreter for a visible time.
_CHUNK = 4096
_FEW = 128
_NOT_PLAIN = re.compile(r"[^-+.0-9eE\n]")
_DIGIT = re.compile(r"\d")


class Vocabulary:
    """Distinct texts. Edits only add to them, so revisions share the parsing."""

    def __init__(
        self, texts: Sequence[str] | Objects, stored: frozenset[str] = frozenset()
    ) -> None:
        self.texts: Objects = np.asarray(texts, dtype=object)
        self.stored = stored
        """Spellings such as 1.125 that a workbook stored as numbers, so the point is decimal."""
        self._numbers: dict[bool, Floats] = {}
        self._moments: dict[bool, Floats] = {}

    def __len__(self) -> int:
        return len(self.texts)

    def chunks(self) -> Iterable[Objects]:
        return (self.texts[start : start + _CHUNK] for start in range(0, len(self), _CHUNK))

    def numbers(self, decimal_comma: bool) -> Floats:
        """The number that each text spells, or NaN."""
        if decimal_comma not in self._numbers:
            parts = [_parse(chunk, decimal_comma) for chunk in self.chunks()]
            self._numbers[decimal_comma] = np.concatenate([np.empty(0), *parts])
        return self._numbers[decimal_comma]

    def moments(self, day_first: bool) -> Floats:
        """The date that each text spells, or NaN."""
        if day_first not in self._moments:
            self._moments[day_first] = np.array([moment_of(text, day_first) for text in self.texts])
        return self._moments[day_first]

    def including(self, texts: Objects) -> tuple[Vocabulary, Ints]:
        """A vocabulary that also has these distinct texts, and their codes in it."""
        codes: dict[str, int] = {}
        for chunk in Vocabulary(texts).chunks():
            codes.update(dict.fromkeys(chunk, -1))
        suspects = np.arange(len(self))
        if len(texts) <= 8 and self._numbers:
            # A text can only be among those that spell the same number, or none.
            comma, numbers = next(iter(self._numbers.items()))
            suspects = np.flatnonzero(np.isin(numbers, _parse(texts, comma)) | np.isnan(numbers))
        for start in range(0, len(suspects), _CHUNK):
            part = suspects[start : start + _CHUNK]
            if not codes.keys().isdisjoint(self.texts[part]):
                pairs = zip(self.texts[part], part.tolist(), strict=True)
                codes.update((text, code) for text, code in pairs if text in codes)
        added = Vocabulary([text for text, code in codes.items() if code < 0])
        for code, text in enumerate(added.texts, len(self)):
            codes[text] = code
        found = np.fromiter(codes.values(), dtype=np.int32, count=len(codes))
        if not len(added):
            return self, found
        grown = Vocabulary(np.concatenate([self.texts, added.texts]))
        for comma, numbers in list(self._numbers.items()):
            grown._numbers[comma] = np.concatenate([numbers, added.numbers(comma)])
        for day_first, moments in list(self._moments.items()):
            grown._moments[day_first] = np.concatenate([moments, added.moments(day_first)])
        return grown, found


def _parse(texts: Objects, decimal_comma: bool) -> Floats:
    joined = "\n".join(texts)
    if not _DIGIT.search(joined):
        return np.full(len(texts), np.nan)
    if not decimal_comma and not _NOT_PLAIN.search(joined):
        try:
            numbers = texts.astype(np.float64)
        except ValueError:
            pass  # Such as an empty cell or 0-10.
        else:
            return np.where(np.isfinite(numbers), numbers, np.nan)
    if len(texts) > _FEW and not decimal_comma:
        # One odd text, such as the column's name, sends only its neighbours the slow way.
        parts = np.split(texts, range(_FEW, len(texts), _FEW))
        return np.concatenate([_parse(part, decimal_comma) for part in parts])
    return np.array([number_of(text, decimal_comma) for text in texts])


@dataclass(frozen=True, eq=False)
class Cells:
    codes: Ints
    vocabulary: Vocabulary

    @staticmethod
    def of(texts: Sequence[str]) -> Cells:
        index = {text: code for code, text in enumerate(dict.fromkeys(texts))}
        codes = np.fromiter(map(index.__getitem__, texts), code_type(len(index)), len(texts))
        return Cells(codes, Vocabulary(list(index)))

    @staticmethod
    def merged(codes: Ints, texts: Sequence[str]) -> Cells:
        """Cells from codes into texts that may repeat."""
        if len(set(texts)) == len(texts):
            own = np.arange(len(texts), dtype=code_type(len(texts)))
            return Cells(own[codes], Vocabulary(texts))
        return Cells.of(texts).take(codes)

    @staticmethod
    def repeated(text: str, count: int) -> Cells:
        return Cells(np.broadcast_to(np.int8(0), count), Vocabulary([text]))

    def __len__(self) -> int:
        return len(self.codes)

    def __getitem__(self, row: int) -> str:
        text: str = self.vocabulary.texts[self.codes[row]]
        return text

    def texts(self) -> Objects:
        return self.vocabulary.texts[self.codes]

    @cached_property
    def counts(self) -> Ints:
        """How many rows hold each text of the vocabulary."""
        return np.bincount(self.codes, minlength=len(self.vocabulary))

    def take(self, rows: Ints | slice) -> Cells:
        return Cells(self.codes[rows], self.vocabulary)

    def compact(self) -> Cells:
        """The same cells with only the texts that they use."""
        used = self.counts > 0
        if used.all():
            return self
        recode = (np.cumsum(used) - 1).astype(code_type(int(used.sum())))
        return Cells(
            recode[self.codes], Vocabulary(self.vocabulary.texts[used], self.vocabulary.stored)
        )

    def with_rows(self, rows: Ints, cells: Cells | Ints) -> Cells:
        """These cells with `rows` overwritten."""
        vocabulary, incoming = self._admit(cells)
        codes = self.codes.astype(code_type(len(vocabulary)))
        codes[rows] = incoming
        return Cells(codes, vocabulary)

    def with_inserted(self, rows: Ints, cells: Cells | Ints) -> Cells:
        """These cells with new ones that end up at the ascending `rows`."""
        vocabulary, incoming = self._admit(cells)
        codes = self.codes.astype(code_type(len(vocabulary)), copy=False)
        return Cells(np.insert(codes, rows - np.arange(len(rows)), incoming), vocabulary)

    def _admit(self, cells: Cells | Ints) -> tuple[Vocabulary, Ints]:
        """Bare codes are this column's own, which stay valid because its vocabulary only grows."""
        if not isinstance(cells, Cells):
            return self.vocabulary, cells
        vocabulary, codes = self.vocabulary.including(cells.vocabulary.texts)
        return vocabulary, codes[cells.codes]
