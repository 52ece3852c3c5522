"""Guessing each column's role and kind from its heading and its cells."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from id3desk.progress import Progress, unwatched
from id3desk.table.cells import Cells
from id3desk.table.table import Column, Heading, Kind, Role, Table, usable_names
from id3desk.table.text import key_of, tidy

_LEAST_IDENTIFIER_ROWS = 5
_NEARLY_ALWAYS = 0.8
_ID_HEADING = re.compile(
    r"(?i:r?id|no\.?|nr\.?|#|index|idx|serial|s/n|s\.? ?no\.?|.*[ _.-]id|id[ _.-].*)"
    r"|.*[a-z]I[Dd]|.*(编号|序号|学号|工号|行号|[\u4e00-\u9fff](?i:id))"
)


def new_table(
    names: Sequence[str], cells: Sequence[Cells], target: int = -1, progress: Progress = unwatched
) -> Table:
    """A table with its roles and kinds guessed."""
    roles = [Role.FEATURE] * len(cells)
    roles[target] = Role.TARGET
    columns = [
        Column(Heading(name, role), column)
        for name, role, column in zip(usable_names(names), roles, cells, strict=True)
    ]
    table = Table(tuple(columns), len(cells[0]))
    guessed = []
    for index, column in enumerate(columns):
        progress(index / len(columns))
        guessed.append(column.headed(guess(table, index)))
    return Table(tuple(guessed), table.rows)


def empty_table(features: int = 3) -> Table:
    """A table to type into."""
    names = usable_names([""] * (features + 1))
    roles = [Role.FEATURE] * features + [Role.TARGET]
    return Table(tuple(empty_column(n, 0, r) for n, r in zip(names, roles, strict=True)), 0)


def empty_column(name: str, rows: int, role: Role = Role.FEATURE) -> Column:
    return Column(Heading(name, role, settled=False), Cells.repeated("", rows))


def guess(table: Table, index: int) -> Heading:
    column = table.columns[index]
    heading = column.heading
    only_feature = len(table.columns) <= 2
    if heading.role is not Role.TARGET:
        if not only_feature and _identifies(column, first=index == 0):
            return replace(heading, role=Role.IGNORED, kind=Kind.CATEGORY, identifier=True)
        heading = replace(heading, role=Role.FEATURE, identifier=False)
    return replace(heading, kind=Kind.NUMBER if column.census.measures else Kind.CATEGORY)


def _identifies(column: Column, first: bool) -> bool:
    census, cells = column.census, column.cells
    known = census.number_rows + census.word_rows
    if known < 2:
        return False
    distinct = np.count_nonzero(census.is_word | ~np.isnan(census.numbers))
    if _ID_HEADING.fullmatch(tidy(column.name)) and distinct >= _NEARLY_ALWAYS * known:
        return not (census.measures and (np.nan_to_num(census.numbers) % 1).any())
    if known < _LEAST_IDENTIFIER_ROWS or distinct < known:
        return False
    if census.measures:
        if not first:
            return False
        numbers = census.numbers[cells.codes]
        rows = np.flatnonzero(~np.isnan(numbers))
        return bool((np.diff(numbers[rows]) == np.diff(rows)).all() and numbers[rows[0]] % 1 == 0)
    return len(column.categories.values) == known


def sounds_like_target(name: str) -> bool:
    key = key_of(name)
    return key in ("class", "classes", "label", "target", "类别", "标签", "分类", "类标", "目标")
