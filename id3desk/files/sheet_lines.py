"""The first rows of a sheet, here called lines, among which blocks start."""

import numpy as np

from id3desk.files.block_rows import (
    data_length,
    has_own_heading,
    is_double_spaced,
    judged,
)
from id3desk.files.grid import Grid
from id3desk.files.hand_working import (
    is_working,
)
from id3desk.files.pattern import (
    Pattern,
)
from id3desk.table.arrays import Bools, Ints, distinct

_SEARCHED_CELLS = 100_000
_SEARCHED_ROWS = 3000
SAMPLE_ROWS = 40


def runs_of(marked: Bools) -> list[Ints]:
    """The places of each run of marks."""
    places = np.flatnonzero(marked)
    return np.split(places, np.flatnonzero(np.diff(places) > 1) + 1) if len(places) else []


class SheetLines:
    """`filled` and `free` are columns × lines. `top` and `stop` are places in `lines`."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        most = min(max(60, _SEARCHED_CELLS // len(grid.used_columns)), _SEARCHED_ROWS)
        used = grid.used_rows[:most]
        # One blank line stands for any number of them.
        self.lines = used if is_double_spaced(grid) else distinct(np.append(used, used[:-1] + 1))
        self.filled = grid.filled[:, self.lines]
        self.free = self.filled.copy()
        """The cells that no block has taken."""
        self._ends: dict[tuple[int, bytes], int] = {}

    def take(self, columns: Ints | slice, lines: int | slice) -> None:
        self.free[columns, lines] = False
        self._ends.clear()

    def keys(self, top: int, stop: int, columns: Ints) -> list[list[str]]:
        """The first lines from `top` to `stop` that hold something in the columns."""
        rows = self.lines[top:stop][self.filled[columns, top:stop].any(axis=0)]
        return self.grid.keys(rows[:SAMPLE_ROWS], columns)

    def stop(self, top: int, columns: Ints) -> int:
        """The first blank line under `top`, passing over one that sets off a header."""
        used = np.r_[self.free[columns, top:].any(axis=0), False, False, False]
        if used[1] or not used[2]:
            return top + 1 + int(used[1:].argmin())
        stop = top + 2 + int(used[2:].argmin())
        first, *below = self.keys(top, stop, judged(columns))
        apart = is_working([first]) or has_own_heading(below, Pattern(len(first)))
        return top + 1 if apart or len(columns) < 2 else stop

    def end(self, top: int, columns: Ints) -> int:
        """As `stop`, but before any totals or working that touch the rows from below."""
        if (key := (top, columns.tobytes())) not in self._ends:
            self._ends[key] = self._find_end(top, columns)
        return self._ends[key]

    def _find_end(self, top: int, columns: Ints) -> int:
        stop, seen = self.stop(top, columns), judged(columns)
        lines = top + np.flatnonzero(self.free[columns, top:stop].any(axis=0))[1:]
        length = data_length(self.grid, seen, self.lines[lines], Pattern(len(seen)))
        return int(lines[length]) if length < len(lines) else stop
