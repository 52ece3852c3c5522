"""Guessing each column's role and kind from its heading and its cells."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from id3desk.progress import Progress, unwatched
from id3desk.table.cells import Cells
from id3desk.table.table import Column, Heading, Kind, Role, Table, usable_names
from id3desk.table.text import key_of, tidy
from id3desk.table.values import Census

_LEAST_IDENTIFIER_ROWS = 5
_NEARLY_ALWAYS = 0.8
_ID_HEADING = re.compile(
    r"(?i:r?id|no\.?|nr\.?|#|index|idx|unnamed: 0|serial|s/n|s\.? ?no\.?|.*[ _.-]id|id[ _.-].*)"
    r"|.*[a-z]I[Dd]|.*(编号|序号|学号|工号|行号|[\u4e00-\u9fff](?i:id))"
)
_REMARKS = re.compile("notes?|remarks?|comments?|备注|说明")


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
        # pandas writes its index first and gives it no heading.
        is_index = index == 0 and not names[0].strip() and any(names)
        guessed.append(column.headed(guess(table, index, is_index)))
    return Table(tuple(guessed), table.rows)


def empty_table(features: int = 5) -> Table:
    """A table to type into."""
    names = usable_names([""] * (features + 1))
    roles = [Role.FEATURE] * features + [Role.TARGET]
    return Table(tuple(empty_column(n, 0, r) for n, r in zip(names, roles, strict=True)), 0)


def empty_column(name: str, rows: int, role: Role = Role.FEATURE) -> Column:
    return Column(Heading(name, role, settled=False), Cells.repeated("", rows))


def guess(table: Table, index: int, is_index: bool = False) -> Heading:
    column = table.columns[index]
    heading = column.heading
    only_feature = len(table.columns) <= 2
    if heading.role is not Role.TARGET:
        if not only_feature and _identifies(column, first=index == 0, headed=is_index):
            return replace(heading, role=Role.IGNORED, kind=Kind.CATEGORY, identifier=True)
        heading = replace(heading, role=Role.FEATURE, identifier=False)
    return replace(heading, kind=Kind.NUMBER if column.census.measures else Kind.CATEGORY)


def _identifies(column: Column, first: bool, headed: bool) -> bool:
    census, cells = column.census, column.cells
    known = census.number_rows + census.word_rows
    if known < 2:
        return False
    distinct = np.count_nonzero(census.is_word | ~np.isnan(census.numbers))
    if (headed or _ID_HEADING.fullmatch(tidy(column.name))) and distinct >= _NEARLY_ALWAYS * known:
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


def is_empty(column: Column) -> bool:
    return not column.census.number_rows and not column.census.word_rows


def guess_unsettled(table: Table) -> dict[int, Heading]:
    """New headings for the columns being typed in. The last with values is the target."""
    unsettled = [index for index, column in enumerate(table.columns) if not column.heading.settled]
    headings = {index: guess(table, index) for index in unsettled}
    used = [index for index in unsettled if not is_empty(table.columns[index])]
    if table.target in unsettled and len(used) > 1:
        for index in unsettled:
            if index >= used[-1] or index == table.target:
                role = (
                    Role.TARGET
                    if index == used[-1]
                    else Role.IGNORED
                    if index > used[-1]
                    else Role.FEATURE
                )
                headings[index] = replace(headings[index], role=role, identifier=False)
    return headings


def last_with_classes(names: Sequence[str], cells: Sequence[Cells]) -> int:
    """The last column, passing over empty ones and thinly filled remarks."""
    for index in range(len(cells) - 1, 0, -1):
        census = Census(cells[index].take(slice(5000)), frozenset(), None)
        share = (census.number_rows + census.word_rows) / max(len(census.cells), 1)
        if share > (0.5 if _REMARKS.fullmatch(key_of(names[index])) else 0):
            return index
    return len(cells) - 1


def sounds_like_target(name: str) -> bool:
    key = key_of(name)
    return key in ("class", "classes", "label", "target", "类别", "标签", "分类", "类标", "目标")
