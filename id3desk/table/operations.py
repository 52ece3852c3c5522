"""What a user does to a table, each as one reversible edit."""

from collections.abc import Mapping

import numpy as np

from id3desk.table.arrays import Ints
from id3desk.table.cells import Cells
from id3desk.table.edits import Batch, Edit, InsertRows, SetCells, SpliceColumns
from id3desk.table.guess import empty_column
from id3desk.table.table import Table, usable_names


def insert_columns(table: Table, at: int, count: int) -> Edit:
    names = usable_names([""] * count, table.names, len(table.columns))
    return SpliceColumns(at, at, tuple(empty_column(name, table.rows) for name in names))


def write_cells(table: Table, rows: Ints, cells: Mapping[int, Cells]) -> Edit:
    """Set cells, first adding the rows and columns that they reach beyond the table."""
    edits: list[Edit] = []
    if (wider := max(cells) + 1 - len(table.columns)) > 0:
        edits.append(insert_columns(table, len(table.columns), wider))
    if (end := int(rows.max()) + 1) > table.rows:
        edits.append(InsertRows(np.arange(table.rows, end)))
    return Batch((*edits, SetCells(rows, cells)))
