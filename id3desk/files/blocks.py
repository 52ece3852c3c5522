"""Finding the rectangular blocks on a sheet, each of which may be the table."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from id3desk.files.block_columns import block_columns
from id3desk.files.block_rows import (
    has_own_heading,
    judged,
    table_rows,
    without_rules,
)
from id3desk.files.grid import Grid
from id3desk.files.hand_working import (
    is_working,
    names_measure,
)
from id3desk.files.header import find_top, is_form
from id3desk.files.pattern import (
    ENOUGH_ROWS,
    Pattern,
    starts_with_heading,
)
from id3desk.files.sheet_lines import SAMPLE_ROWS, SheetLines, runs_of
from id3desk.progress import Progress
from id3desk.table.arrays import Ints

_SAMPLE_CELLS = 6_000
_MOST_BLOCKS = 150


@dataclass(frozen=True, eq=False)
class Block:
    """Rows and columns are the grid's."""

    grid: Grid
    columns: Ints
    rows: Ints
    """Those that hold cases."""
    header: int | None
    names: list[str] | None
    header_in_doubt: bool
    outline: Ints
    """The first rows as they stand, with no heading or total told apart."""


def whole_block(grid: Grid, header: bool | None) -> Block | None:
    """All that a grid holds, or None if it is blank."""
    rows, columns = grid.used_rows, grid.used_columns
    return _headed(grid, columns, rows, header, whole=True) if len(rows) else None


def _headed(grid: Grid, columns: Ints, rows: Ints, header: bool | None, whole: bool) -> Block:
    sample = rows[: max(30, _SAMPLE_CELLS // len(columns))]
    breaks = (np.flatnonzero(np.diff(sample) > 1) + 1).tolist()
    if grid.has_header and header is None:
        header = True
    top = find_top(grid.texts(sample, columns), breaks, header, whole, grid.spaced)
    return Block(
        grid,
        columns,
        rows[top.start :],
        None if top.header is None else int(rows[top.header]),
        top.names,
        top.in_doubt and not header,
        rows[:SAMPLE_ROWS],
    )


def find_blocks(grid: Grid, header: bool | None, progress: Progress) -> list[Block]:
    """In reading order."""
    if not len(grid.used_rows):
        return []
    blocks = []
    for block in _Search(grid, header).blocks():
        progress(1)
        blocks.append(block)
        if len(blocks) == _MOST_BLOCKS:
            break
    return sorted(blocks, key=lambda block: (block.outline[0], block.columns[0]))


class _Search:
    """Blocks start among a sheet's lines, and may run on past them."""

    def __init__(self, grid: Grid, header: bool | None) -> None:
        self.grid, self.header, self.sheet = grid, header, SheetLines(grid)

    def blocks(self) -> Iterator[Block]:
        sheet = self.sheet
        if self._is_one_sparse_table():
            yield self._block(0, self.grid.used_columns)
            return
        # Lone cells come last, since most of them are captions.
        for least in (2, 1):
            for top in range(len(sheet.lines)):
                tried = np.zeros(len(sheet.free), dtype=bool)
                while sheet.free[:, top].any() and (runs := runs_of(sheet.free[:, top] & ~tried)):
                    run = runs[0]
                    if len(run) >= least and (block := self._grow(top, run)):
                        yield block
                    if sheet.free[run, top].all():
                        tried[run] = True

    def _is_one_sparse_table(self) -> bool:
        """Whether gaps are strewn evenly over the sheet, so that they part nothing."""
        sheet = self.sheet
        columns = self.grid.used_columns
        filled = sheet.filled[columns[0] : columns[-1] + 1]
        if len(sheet.lines) < SAMPLE_ROWS or filled.mean() > 0.6 or not filled.any(axis=0).all():
            return False
        quarters = np.array_split(filled, 4, axis=1)
        return all(each.any(axis=1).all() for each in quarters) and not any(
            names_measure(key) for row in sheet.keys(1, SAMPLE_ROWS, judged(columns)) for key in row
        )

    def _is_title(self, top: int, stop: int, run: Ints) -> bool:
        sheet = self.sheet
        below = top + 1 if sheet.free[run, top + 1].any() else top + 2
        if is_form(sheet.keys(top, top + 1, judged(run))[0]):
            return True
        wider = max(
            (
                each
                for each in runs_of(sheet.free[:, below])
                if each[0] <= run[-1] and run[0] <= each[-1]
            ),
            key=len,
        )
        if len(wider) <= len(run):
            return False
        if starts_with_heading(sheet.keys(below, stop, judged(wider))):
            return True
        return len(wider) >= 2 * len(run) and not starts_with_heading(sheet.keys(top, stop, run))

    def _grow(self, top: int, run: Ints) -> Block | None:
        """The block whose first line holds `run`."""
        sheet = self.sheet
        stop = sheet.stop(top, run)
        if stop == top + 1:
            if is_working(sheet.keys(top, stop, judged(run))):
                sheet.take(run, top)
            return None
        if self._is_title(top, stop, run):
            return None
        end = sheet.end(top, run) if len(run) > 2 else stop
        columns = block_columns(sheet, top, end, run)
        while (longer := sheet.end(top, columns)) > end:
            end, columns = longer, block_columns(sheet, top, longer, run)
        block = self._block(top, columns)
        last = block.rows[-1] if len(block.rows) else block.outline[-1]
        lines = slice(*np.searchsorted(sheet.lines, [block.outline[0], last + 1]))
        sheet.take(slice(columns[0], columns[-1] + 1), lines)
        return block

    def _block(self, top: int, columns: Ints) -> Block:
        sheet = self.sheet
        grid, seen = self.grid, judged(columns)
        stop = sheet.stop(top, columns)
        end = sheet.end(top, columns)
        keys = sheet.keys(top, end, seen)
        first = top
        # Headings may stand on several lines, or apart from the rows.
        taken = np.asarray((sheet.filled[columns, :top] & ~sheet.free[columns, :top]).any(axis=0))
        touching = starts_with_heading(keys) or is_working(keys)
        while first and not taken[first - 1] and top - first < SAMPLE_ROWS:
            if touching and not sheet.filled[columns, first - 1].any():
                break
            first -= 1
        rows = grid.used_rows[np.searchsorted(grid.used_rows, sheet.lines[first]) :]
        if len(columns) < len(grid.used_columns):
            rows = rows[np.asarray(grid.filled[columns].any(axis=0))[rows]]
        if not len(rows := without_rules(grid, columns, rows)):
            rows = sheet.lines[top : top + 1]
        head = rows[: self._head_length(rows, end, keys, seen)]
        block = _headed(grid, columns, head, self.header, whole=False)
        below = rows[len(head) - len(block.rows) :]
        cases = block.rows if is_working(keys) else table_rows(grid, columns, below, block.names)
        outline = sheet.lines[top:stop][sheet.filled[columns, top:stop].any(axis=0)][:SAMPLE_ROWS]
        return Block(
            grid, columns, cases, block.header, block.names, block.header_in_doubt, outline
        )

    def _head_length(self, rows: Ints, stop: int, keys: list[list[str]], columns: Ints) -> int:
        """How many rows the header is judged by: a short first run needs those after its gap."""
        if stop >= len(self.sheet.lines):
            return len(rows)
        length = max(int(np.searchsorted(rows, self.sheet.lines[stop])), 1)
        if len(keys) > ENOUGH_ROWS or is_working(keys):
            return length
        pattern = Pattern(len(columns), keys[1:])
        more = rows[length : length + SAMPLE_ROWS]
        for part in np.split(more, np.flatnonzero(np.diff(more) > 1) + 1):
            following = self.grid.keys(part, columns)
            if not following or has_own_heading(following, pattern) or is_working(following):
                break
            length += len(part)
        return length
