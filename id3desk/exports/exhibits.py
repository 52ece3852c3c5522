"""An exhibit's figures for a spreadsheet: as a file, or for the clipboard."""

import math
from pathlib import Path

from id3desk.explain.exhibit import Exhibit, Figures, Names
from id3desk.exports.file_format import writer_for
from id3desk.exports.plain import table_cells
from id3desk.exports.tables import TABLE_FORMATS, write_table
from id3desk.progress import Progress, unwatched
from id3desk.table.cells import Cells
from id3desk.table.numerals import Numerals
from id3desk.table.table import Column, Heading, Kind, Table, usable_names
from id3desk.table.text import spell_number

SHEET_FORMATS = {suffix: TABLE_FORMATS[suffix] for suffix in (".xlsx", ".csv")}


def _spelled(value: float) -> str:
    return spell_number(value) if math.isfinite(value) else "∞" * (value > 0)


def _column(name: str, column: Names | Figures) -> Column:
    if isinstance(column, Names):
        return Column(Heading(name), Cells.of(list(column.values)))
    texts = list(map(_spelled, column.values.astype(float).tolist()))
    return Column(Heading(name, kind=Kind.NUMBER, numerals=Numerals()), Cells.of(texts))


def write_figures(exhibit: Exhibit, path: Path, progress: Progress = unwatched) -> None:
    writer_for(path, SHEET_FORMATS)  # Refuses the other endings that a table may have.
    names = usable_names(each.title for each in exhibit.columns)
    columns = tuple(map(_column, names, exhibit.columns))
    write_table(Table(columns, exhibit.size), path, progress)


def figures_to_paste(exhibit: Exhibit) -> str:
    """Tab-separated, and rounded as they are shown."""
    return table_cells(exhibit.table())
