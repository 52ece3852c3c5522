"""Turning rows of values into columns of cells, a batch at a time."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import count, islice, zip_longest
from typing import Any

import numpy as np

from id3desk.table.arrays import Floats, Ints
from id3desk.table.cells import Cells
from id3desk.table.table import check_size
from id3desk.table.text import SPELLED_IN_BULK, spell_numbers

_BATCH_CELLS = 40_000


class _ColumnBuilder:
    def __init__(self, blank_rows: int) -> None:
        self.index: dict[Any, int] = {"": 0}
        self.parts: list[Ints | Floats] = [np.zeros(blank_rows, dtype=np.int32)]

    def add(self, values: Sequence[Any], spell: Callable[[Any], str] | None) -> None:
        kinds = set(map(type, values)) if spell else ()
        if kinds == {float} and abs(numbers := np.array(values)).max() < SPELLED_IN_BULK:
            self.parts.append(numbers)  # Far quicker to tell apart and to spell all at once.
            return
        # As dictionary keys, TRUE is 1 and FALSE is 0.
        if spell and bool in kinds:
            values = [spell(value) for value in values]
        index, distinct = self.index, dict.fromkeys(values)
        index.update(zip([value for value in distinct if value not in index], count(len(index))))
        self.parts.append(np.fromiter(map(index.__getitem__, values), np.int32, len(values)))

    def cells(self, spell: Callable[[Any], str] | None) -> Cells:
        texts = list(map(spell, self.index)) if spell else list(self.index)
        is_number = np.concatenate([np.full(len(p), p.dtype.kind == "f") for p in self.parts])
        entries = np.concatenate(self.parts)
        numbers, places = np.unique(entries[is_number], return_inverse=True)
        entries[is_number] = places + len(texts)
        cells = Cells.merged(entries.astype(np.int32), [*texts, *spell_numbers(numbers.tolist())])
        floats = np.append(numbers, [value for value in self.index if isinstance(value, float)])
        floats = floats[(abs(floats) > 1) & (abs(floats) < 1000)]
        floats = floats[abs(floats.round(3) - floats) < 1e-11]
        cells.vocabulary.stored = frozenset(
            t for t in spell_numbers(floats.tolist()) if t[-4:-3] == "."
        )
        return cells


def columns_of(
    rows: Iterable[Sequence[Any]],
    spell: Callable[[Any], str] | None = None,
    tick: Callable[[int], None] = lambda done: None,
) -> list[Cells]:
    """Columns from rows of any length. In each, code 0 is the empty text.

    `spell` gives the text of values that are not text.
    """
    builders: list[_ColumnBuilder] = []
    remaining, done = iter(rows), 0
    while batch := list(islice(remaining, _BATCH_CELLS // len(builders) + 1 if builders else 20)):
        width = max(len(builders), *map(len, batch))
        check_size(done + len(batch) - 1, width)
        builders += [_ColumnBuilder(done) for _column in range(len(builders), width)]
        blank = ("",) * len(batch)
        columns = zip_longest(*batch, fillvalue="")
        for builder in builders:
            builder.add(next(columns, blank), spell)
        done += len(batch)
        tick(done)
    columns_made = []
    for builder in builders:
        tick(done)
        columns_made.append(builder.cells(spell))
    return columns_made
