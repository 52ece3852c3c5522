"""Reading a file of cases, or of test rows, the way that the training table was read."""

from collections.abc import Callable
from dataclasses import replace

from id3desk.files.columns import LAST_COLUMN
from id3desk.files.read import Reading, ReadOptions
from id3desk.table.table import Column, Table, find_name, usable_names


def read_cases(read: Callable[[ReadOptions], Reading], training: Table, whole: bool) -> Reading:
    """With `whole`, every row is a case, unless the names of the columns stand under a title."""
    reading = read(ReadOptions(header=True, whole=whole))
    if not _names_columns(reading.table, training):
        names = _names_by_place(training, len(reading.table.columns))
        if whole:
            reading = read(ReadOptions(header=True))
        if names and not _names_columns(reading.table, training):
            reading = read(ReadOptions(header=False, whole=True))
            if len(names) == len(reading.table.columns):
                pairs = zip(names, reading.table.columns, strict=True)
                columns = tuple(
                    Column(replace(each.heading, name=name), each.cells) for name, each in pairs
                )
                reading = replace(reading, table=Table(columns, reading.table.rows))
    # Which of its columns would be the target has no bearing on cases.
    return replace(reading, notices=tuple(n for n in reading.notices if n.key != LAST_COLUMN))


def _names_columns(cases: Table, training: Table) -> bool:
    named = sum(find_name(name, cases.names) is not None for name in training.names)
    # An empty heading is numbered as a table with no header is, so one match proves little there.
    bare = any(column.heading.place for column in training.columns)
    return named > 0 and (not bare or 2 * named >= len(cases.columns))


def _names_by_place(training: Table, width: int) -> list[str] | None:
    """The names for cases with as many columns as a file with no header, or all but the target."""
    placed = {c.heading.place: index for index, c in enumerate(training.columns) if c.heading.place}
    if not placed:
        return None
    count = next(iter(placed))[1]
    indexes = [placed.get((place, count)) for place in range(count)]
    if width == count - 1:
        indexes = [index for index in indexes if index != training.target]
    if len(indexes) != width:
        return None
    spare = iter(usable_names([""] * width, training.names))
    return [next(spare) if index is None else training.names[index] for index in indexes]
