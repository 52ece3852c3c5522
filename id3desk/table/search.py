"""Finding and replacing text, tested once per distinct text."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from id3desk.progress import Progress
from id3desk.table.arrays import Bools, Ints
from id3desk.table.cells import Cells
from id3desk.table.edits import Batch, Edit, SetCells
from id3desk.table.table import Table


@dataclass(frozen=True)
class Search:
    text: str
    match_case: bool = False
    whole_cell: bool = False

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        """An empty search finds the empty cells."""
        source = re.escape(self.text)
        if self.whole_cell or not self.text:
            source = rf"\A\s*+{re.escape(self.text.strip())}\s*+\Z"
        return re.compile(source, 0 if self.match_case else re.IGNORECASE)

    def matches(self, cells: Cells, rows: Ints) -> Bools:
        texts = cells.vocabulary.texts
        found = np.fromiter((bool(self.pattern.search(text)) for text in texts), bool, len(texts))
        return found[cells.codes[rows]]

    def replaced(self, text: str, replacement: str) -> str:
        return self.pattern.sub(lambda _match: replacement, text)


def find_next(
    table: Table, search: Search, rows: Ints, after: tuple[int, int], progress: Progress
) -> tuple[tuple[int, int] | None, int]:
    """The first match after a place in `rows` and a column, wrapping round; and how many match."""
    firsts, nexts, total = [], [], 0
    for index, column in enumerate(table.columns):
        progress(index / len(table.columns))
        places = np.flatnonzero(search.matches(column.cells, rows))
        total += len(places)
        later = places[places.searchsorted(after[0] + (index <= after[1])) :]
        firsts += [(int(place), index) for place in places[:1]]
        nexts += [(int(place), index) for place in later[:1]]
    return min(nexts or firsts, default=None), total


def replace_all(
    table: Table, search: Search, replacement: str, scope: Mapping[int, Ints], progress: Progress
) -> tuple[Edit, int]:
    """The edit, and how many cells it changes. `scope` has the rows to search, by column."""
    edits = []
    for place, (index, rows) in enumerate(scope.items()):
        progress(place / len(scope))
        cells = table.columns[index].cells
        if len(found := rows[search.matches(cells, rows)]):
            old = cells.take(found).compact()
            texts = [search.replaced(text, replacement) for text in old.vocabulary.texts]
            edits.append(SetCells(found, {index: Cells.merged(old.codes, texts)}))
    return Batch(tuple(edits)), sum(len(edit.rows) for edit in edits)
