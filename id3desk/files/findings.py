"""The notices that say where the table was found, and what was left out of it."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from id3desk.files.areas import Area
from id3desk.files.blocks import Block
from id3desk.files.locate import Located, area_of
from id3desk.i18n import N_, _, listed, ngettext, sentences
from id3desk.table.arrays import Ints
from id3desk.table.edits import set_role
from id3desk.table.notice import Notice, Remedy, showing
from id3desk.table.table import Role, Table

_CHOOSE = Remedy(lambda: _("Choose the range..."), options={"range": ""})


def about_place(located: Located, sheets: Sequence[str]) -> Iterator[Notice]:
    """`sheets` are those that the table's was chosen from."""
    sheet, area = located.sheet, located.area
    if located.on_its_side:
        turned = {"sheet": sheet or None, "range": str(located.on_its_side), "transpose": True}
        yield Notice(
            "side",
            lambda: _("The table seems to lie on its side, with a case in each column."),
            (Remedy(lambda: _("Transpose it"), options=turned),),
        )
    likely = dict.fromkeys([*(rival.sheet for rival in located.rivals), *sheets])
    if sheets and (others := [n for n in likely if n not in {sheet, *located.slight_sheets}]):
        yield Notice(
            "sheet",
            lambda: _(
                "This is {name}, one of the file's {count} sheets or tables.",
                name=sheet,
                count=len(sheets),
            ),
            tuple(
                Remedy(partial(_, N_("Open {name}"), name=name), options={"sheet": name})
                for name in others[:3]
            ),
        )
    rival = next((each for each in located.rivals if each.sheet == sheet), None)
    if rival:
        other = area_of(rival.block, located.transposed)
        yield Notice(
            "range",
            partial(
                _,
                N_("The table is taken from {range}; {other} holds another."),
                range=area,
                other=other,
            ),
            (_use(sheet, other), _CHOOSE),
        )
    elif located.crowded:
        yield Notice(
            "range",
            lambda: _("The table is taken from {range}, and the rest is set aside.", range=area),
            (_CHOOSE,),
        )


def _use(sheet: str, area: Area) -> Remedy:
    options = {"sheet": sheet or None, "range": str(area)}
    return Remedy(lambda: _("Use {range}", range=area), options=options)


def about_header(block: Block) -> Iterator[Notice]:
    if block.names is None:
        yield Notice(
            "header",
            lambda: _("The first row looks like data, so the columns are numbered."),
            (Remedy(lambda: _("It is the header"), options={"header": True}),),
        )
    elif block.header_in_doubt:
        yield Notice(
            "header",
            lambda: _("The first row is taken as the header."),
            (Remedy(lambda: _("It is data"), options={"header": False}),),
        )


def about_leavings(located: Located, table: Table) -> Iterator[Notice]:
    """What was set aside, skipped or hidden."""
    block, grid = located.block, located.block.grid
    if located.guessed and not located.crowded:
        yield from _set_aside(located)
    rows, columns = block.rows, block.columns
    spanned = (
        grid.used_rows[slice(*np.searchsorted(grid.used_rows, rows[[0, -1]]))]
        if len(rows)
        else rows
    )
    if len(columns) <= columns[-1] - columns[0] or (
        len(rows) and len(spanned) < rows[-1] - rows[0]
    ):
        yield Notice(
            "blank", lambda: _("Empty rows or columns in the table were skipped."), (_CHOOSE,)
        )
    if grid.hidden_rows and len(
        hidden := np.flatnonzero(np.isin(rows + grid.origin[0], grid.hidden_rows))
    ):
        yield Notice(
            "hidden rows",
            lambda: ngettext(
                "{n} row is hidden in the sheet, and is used all the same.",
                "{n} rows are hidden in the sheet, and are used all the same.",
                len(hidden),
            ),
            (showing(hidden),),
        )
    names = [table.names[place] for place in located.hidden_columns if place != table.target]
    if names:
        yield Notice(
            "hidden columns",
            lambda: _("Columns hidden in the sheet are ignored: {names}.", names=listed(names, 4)),
            (
                Remedy(
                    lambda: _("Use them"),
                    lambda now: set_role(
                        now, [n for n, name in enumerate(now.names) if name in names], Role.FEATURE
                    ),
                ),
            ),
        )


def _set_aside(located: Located) -> Iterator[Notice]:
    block, grid = located.block, located.block.grid
    kept = np.zeros(grid.rows, dtype=bool)
    kept[block.rows] = True
    if block.header is not None:
        kept[block.header] = True
    rows = grid.used_rows[~kept[grid.used_rows]] + grid.origin[0]
    others = np.setdiff1d(grid.used_columns, block.columns, assume_unique=True)
    columns = others[grid.filled[others][:, kept].any(axis=1)] + grid.origin[1]
    if located.transposed:
        rows, columns = columns, rows
    if len(rows) or len(columns):
        everything = {"whole": True, "sheet": located.sheet or None}
        yield Notice(
            "aside",
            lambda: _aside(rows, columns),
            (Remedy(lambda: _("Keep everything"), options=everything), _CHOOSE),
        )


def _aside(rows: Ints, columns: Ints) -> str:
    def spans(numbers: Ints, template: str) -> str:
        runs = np.split(numbers + 1, np.flatnonzero(np.diff(numbers) > 1)[:5] + 1)
        places = (f"{run[0]}–{run[-1]}" if len(run) > 1 else run[0] for run in runs if len(run))
        return listed((_(template, place=place) for place in places), 4)

    across, down = spans(rows, N_("row {place}")), spans(columns, N_("column {place}"))
    parts = [
        _("Set aside as titles, totals or notes: {rows}.", rows=across) * bool(len(rows)),
        _("Set aside as notes: {columns}.", columns=down) * bool(len(columns)),
    ]
    return sentences(parts)
