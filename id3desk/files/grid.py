"""What every format is read into: rows and columns of text, with no header yet."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from id3desk.files.areas import Area
from id3desk.table.arrays import Bools, Ints
from id3desk.table.cells import Cells
from id3desk.table.table import check_size
from id3desk.table.text import key_of


@dataclass(frozen=True, eq=False)
class Grid:
    columns: list[Cells]
    origin: tuple[int, int] = (0, 0)
    """The row and column of the source at which the grid starts."""
    widths: Sequence[int] = ()
    """For text, how many fields each of the first lines had."""
    spaced: bool = False
    """Whether single spaces part the cells."""
    has_header: bool = False
    """Whether the format itself says that the first row names the columns."""
    hidden_rows: Sequence[int] = ()
    hidden_columns: Sequence[int] = ()
    """Rows and columns of the source, from 0."""
    hidden: bool = False
    """Whether the whole sheet is hidden."""

    @property
    def rows(self) -> int:
        return len(self.columns[0]) if self.columns else 0

    @cached_property
    def filled(self) -> Bools:
        """Which cells hold more than spaces, by column and then by row."""
        filled = np.zeros((len(self.columns), self.rows), dtype=bool)
        for index, cells in enumerate(self.columns):
            texts = cells.vocabulary.texts
            written = np.fromiter(map(bool, map(str.strip, texts)), bool, len(texts))
            if written.any():
                filled[index] = written[cells.codes]
        return filled

    @cached_property
    def used_rows(self) -> Ints:
        return np.flatnonzero(self.filled.any(axis=0))

    @cached_property
    def used_columns(self) -> Ints:
        return np.flatnonzero(self.filled.any(axis=1))

    def texts(self, rows: Ints, columns: Ints) -> list[list[str]]:
        """Some of the cells, row by row."""
        taken = (self.columns[index].take(rows).texts() for index in columns)
        return [list(row) for row in zip(*taken, strict=True)]

    def keys(self, rows: Ints, columns: Ints) -> list[list[str]]:
        """As `texts`, in the form in which values are compared."""
        texts = self.texts(rows, columns)
        keys = {text: key_of(text) for text in set().union(*texts)}
        return [[keys[text] for text in row] for row in texts]

    def cropped(self, area: Area) -> Grid:
        top, left = self.origin
        rows = slice(max(area.top - top, 0), max(area.bottom + 1 - top, 0))
        columns = slice(max(area.left - left, 0), max(area.right + 1 - left, 0))
        return replace(
            self,
            columns=[cells.take(rows) for cells in self.columns[columns]],
            origin=(top + rows.start, left + columns.start),
            widths=(),
            has_header=self.has_header and not rows.start,
        )

    def transposed(self) -> Grid:
        rows = np.arange(self.used_rows[-1] + 1 if len(self.used_rows) else 0)
        check_size(len(self.columns), len(rows))
        columns = [Cells.of(row) for row in self.texts(rows, np.arange(len(self.columns)))]
        stored = frozenset[str]().union(*(cells.vocabulary.stored for cells in self.columns))
        for cells in columns:
            cells.vocabulary.stored = stored.intersection(cells.vocabulary.texts)
        return Grid(
            columns,
            origin=(self.origin[1], self.origin[0]),
            hidden_rows=self.hidden_columns,
            hidden_columns=self.hidden_rows,
            hidden=self.hidden,
        )
