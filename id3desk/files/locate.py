"""Finding the table among a file's sheets, or taking it from where the user says it is."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, cached_property

import numpy as np

from id3desk.errors import InputError, Overrulable
from id3desk.files.areas import Area
from id3desk.files.block_rows import repeated_header, without_rules
from id3desk.files.blocks import Block, find_blocks, whole_block
from id3desk.files.columns import Declaration
from id3desk.files.dialects import orange_declarations
from id3desk.files.grid import Grid
from id3desk.files.rating import Rated, choose, lies_on_its_side
from id3desk.files.widths import check_widths
from id3desk.i18n import _
from id3desk.progress import Progress
from id3desk.table.cells import Cells
from id3desk.table.table import Role

_BEYOND_HAND_WORK = 2000
"""After a table of this many rows, no further sheet is loaded."""


@dataclass(frozen=True, eq=False)
class Located:
    block: Block
    sheet: str
    transposed: bool = False
    guessed: bool = False
    """Whether the block was searched for."""
    rivals: Sequence[Rated] = ()
    crowded: bool = False
    """Whether the sheet holds other blocks."""
    on_its_side: Area | None = None
    """The cells to transpose, if they look as if they need it."""
    orange: Sequence[Declaration] = ()
    slight_sheets: frozenset[str] = frozenset()
    """Those with only a few cells, such as the box for a name and a mark."""

    @property
    def area(self) -> Area:
        return area_of(self.block, self.transposed)

    @cached_property
    def hidden_columns(self) -> list[int]:
        """Places in the table. With under two columns left, hiding means nothing."""
        grid, columns = self.block.grid, self.block.columns
        hidden = np.isin(columns + grid.origin[1], grid.hidden_columns)
        return np.flatnonzero(hidden).tolist() if np.count_nonzero(~hidden) > 1 else []

    @property
    def declared(self) -> Sequence[Declaration]:
        if not self.orange and not self.hidden_columns:
            return ()
        return self.orange or [
            Declaration(role=Role.IGNORED if place in self.hidden_columns else None)
            for place in range(len(self.block.columns))
        ]

    def cells(self) -> list[Cells]:
        grid, rows = self.block.grid, self.block.rows
        span = slice(rows[0], rows[-1] + 1) if len(rows) else slice(0, 0)
        unbroken = span.stop - span.start == len(rows)
        return [
            grid.columns[index].take(span if unbroken else rows) for index in self.block.columns
        ]


def area_of(block: Block, transposed: bool) -> Area:
    """Where a block is on the sheet as the user sees it."""
    rows = [*([] if block.header is None else [block.header]), *block.rows[:1], *block.rows[-1:]]
    area = _area(block, int(rows[0]), int(rows[-1]))
    return area.transposed() if transposed else area


def _area(block: Block, first: int, last: int) -> Area:
    top, left = block.grid.origin
    columns = block.columns
    return Area(top + first, left + int(columns[0]), top + last, left + int(columns[-1]))


def _nothing() -> InputError:
    return InputError(_("There is nothing in it; open or paste a table that has some rows."))


class Finder:
    """`load` gives the grid of one of the `sheets`, and is called at most once for each."""

    def __init__(
        self,
        sheets: Sequence[str],
        load: Callable[[str], Grid],
        header: bool | None,
        transposed: bool,
        progress: Progress,
    ) -> None:
        self._sheets, self._load = sheets, cache(load)
        self._header, self._transposed, self._progress = header, transposed, progress
        self._searched: list[str] = []

    def best(self) -> Located:
        chosen = choose(self._rated)
        if not chosen:
            if not self._rated:
                raise _nothing()
            raise Overrulable(
                _(
                    "Nothing in it looks like a table of cases; "
                    "choose the range that holds one (--range in a command)."
                ),
                "range",
            )
        block, sheet = chosen[0].block, chosen[0].sheet
        if orange := self._orange(block.grid, sheet):
            return orange
        sideways = not self._transposed and lies_on_its_side(block)
        check_widths(block)
        return Located(
            block,
            sheet,
            self._transposed,
            guessed=True,
            rivals=chosen[1:],
            crowded=sum(each.sheet == sheet and each.is_sizeable for each in self._rated) > 1,
            on_its_side=_area(block, *block.outline[[0, -1]].tolist()) if sideways else None,
            slight_sheets=frozenset(self._searched)
            - {e.sheet for e in self._rated if e.is_sizeable},
        )

    def everything(self) -> Located:
        sheet = self._likeliest_sheet()
        grid = self._turned(self._load(sheet))
        if not (block := whole_block(grid, self._header)):
            raise _nothing()
        return self._orange(grid, sheet) or Located(block, sheet, self._transposed)

    def within(self, area: Area) -> Located:
        sheet = self._likeliest_sheet()
        grid = self._turned(self._load(sheet).cropped(area))
        if not (block := whole_block(grid, self._header)):
            raise Overrulable(
                _("The cells {range} are empty; choose another range.", range=area), "range"
            )
        rows = without_rules(grid, block.columns, block.rows)
        if block.names:
            rows = rows[~repeated_header(grid, block.columns, rows, block.names)]
        block = replace(block, rows=rows)
        return self._orange(grid, sheet) or Located(block, sheet, self._transposed)

    def survey(self) -> tuple[str, Grid, Area | None]:
        """A sheet as it is, and the block on it that is most like a table."""
        sheet, area = self._likeliest_sheet(), None
        grid = self._load(sheet)
        with suppress(InputError):  # It may be too long to lie on its side.
            if chosen := choose(self._rated):
                area = area_of(chosen[0].block, self._transposed)
        return sheet, grid, area

    def _turned(self, grid: Grid) -> Grid:
        return grid.transposed() if self._transposed else grid

    def _orange(self, grid: Grid, sheet: str) -> Located | None:
        if self._header is False or not (declared := orange_declarations(grid)):
            return None
        columns, rows = np.arange(len(grid.columns)), grid.used_rows
        (names,) = grid.texts(rows[:1], columns)
        block = Block(grid, columns, rows[rows > 2], 0, names, False, rows[:1])
        return Located(block, sheet, self._transposed, orange=declared)

    def _likeliest_sheet(self) -> str:
        if len(self._sheets) == 1:
            return self._sheets[0]
        return next((each.sheet for each in choose(self._rated) or self._rated), self._sheets[0])

    @cached_property
    def _rated(self) -> list[Rated]:
        rated: list[Rated] = []
        refusal = None
        for sheet in self._sheets:
            try:
                grid = self._load(sheet)
                grid = self._turned(_without_titles(grid) if self._transposed else grid)
            except InputError as error:
                refusal = refusal or error
                continue
            blocks = find_blocks(grid, self._header, self._progress)
            if not blocks and (only := whole_block(grid, self._header)):
                blocks = [only]
            self._searched.append(sheet)
            found = [Rated(block, sheet) for block in blocks]
            rated += found
            if any(len(each.block.rows) > _BEYOND_HAND_WORK and each.convincing for each in found):
                break
        # A sheet that cannot be loaded may be the very one that is meant.
        if refusal and not any(each.convincing and each.stands_alone for each in rated):
            raise refusal
        return rated


def _without_titles(grid: Grid) -> Grid:
    """Turned on its side, a title would become a column."""
    wide = np.flatnonzero(grid.filled.sum(axis=0) > 1)
    if not len(wide):
        return grid
    top, left = grid.origin
    return grid.cropped(
        Area(top + int(wide[0]), left, top + int(wide[-1]), left + len(grid.columns))
    )
