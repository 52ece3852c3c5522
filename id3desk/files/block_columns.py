"""How wide a table is: which columns are its own, and which are working beside it."""

from collections import Counter

import numpy as np

from id3desk.files.block_rows import (
    judged,
)
from id3desk.files.hand_working import (
    is_working,
    lists_measures,
    names_count,
    names_measure,
    total_word,
)
from id3desk.files.pattern import (
    ENOUGH_ROWS,
    Values,
    columns_in,
    is_fraction,
    is_number,
    starts_with_heading,
)
from id3desk.files.sheet_lines import SAMPLE_ROWS, SheetLines, runs_of
from id3desk.table.arrays import Floats, Ints


def block_columns(sheet: SheetLines, top: int, stop: int, run: Ints) -> Ints:
    """The columns of the block whose first line holds `run`, across any spacers."""
    body = sheet.free[:, top + 1 : stop]
    share = body[:, body[run].any(axis=0)].mean(axis=1)
    runs_on = sheet.filled[:, stop : stop + 2].sum(axis=1) == 2
    pieces = runs_of(sheet.free[:, top] | ((share > share[run].mean() / 2) & ~runs_on))
    place = next(n for n, piece in enumerate(pieces) if run[0] in piece)
    piece = pieces[place]
    columns = _without_working(sheet, top, stop, piece, share)
    for step, edge in ((1, -1), (-1, 0)):
        beside = pieces[place + 1 :] if step == 1 else pieces[:place][::-1]
        for other in beside if columns[edge] == piece[edge] else ():
            inner = _without_working(sheet, top, stop, other, share)
            if step == 1 and _is_class_before_working(sheet, top, stop, inner, share):
                inner = inner[:1]
            if inner[-1 - edge] != other[-1 - edge] or not _joins(sheet, top, columns, inner):
                break
            span = np.arange(min(columns[0], inner[0]), max(columns[-1], inner[-1]) + 1)
            columns = span[sheet.free[span, top:stop].any(axis=1)]
            if inner[edge] != other[edge]:
                break
    return columns


def _is_class_before_working(
    sheet: SheetLines, top: int, stop: int, piece: Ints, share: Floats
) -> bool:
    if len(piece) < 3 or share[piece[0]] < 1 or share[piece[1]] == 1:
        return False
    (first,) = columns_in(sheet.keys(top + 1, stop, piece[:1]))
    rest = sheet.keys(top, stop, judged(piece[1:]))
    return first.repeats and len(first.counts) <= 3 and is_working(rest)


def _without_working(sheet: SheetLines, top: int, stop: int, piece: Ints, share: Floats) -> Ints:
    """The part of some touching columns that is one block."""
    headed = piece[sheet.free[piece, top]]
    if len(piece) < 3 or not len(headed) or len(piece) > 10 * SAMPLE_ROWS:
        return piece
    keys = sheet.keys(top, stop, piece)
    cells = dict(zip(piece.tolist(), zip(*keys, strict=True), strict=True))
    names = [cells[index][0] for index in headed]
    named = 2 * sum(
        not is_number(cells[index][0]) and cells[index][0] not in cells[index][1:6]
        for index in headed
    ) > len(headed)

    def is_aside(side: Ints) -> bool:
        """Whether columns with no heading are working, or a copy that starts lower down."""
        words = {key for index in side for key in cells[index] if key}
        ragged = len(side) > 1 and share[side].min() < 0.85
        return any(map(names_measure, words)) or (named and (ragged or bool(words & {*names})))

    left, right = piece[piece < headed[0]], piece[piece > headed[-1]]
    piece = piece[len(left) * is_aside(left) : len(piece) - len(right) * is_aside(right)]
    for place, index in enumerate(piece):
        if place and sum(map(names_measure, cells[index][:4])) > 1 and len(keys) > 4:
            if lists_measures([k for k in cells[index] if k]) and not any(
                map(names_measure, cells[piece[0]][:4])
            ):
                piece = piece[:place]  # A list of entropies starts here.
            break
    if named and len(headed) >= 4 and len(keys) > 3:
        for place in range(2, len(piece) - 1):
            pair = {cells[index][0] for index in piece[place : place + 2]} - {""}
            if len(pair) == 2 and pair <= {cells[index][0] for index in piece[:place]}:
                piece = piece[:place]  # The headings start again.
                break
    return _aligned(sheet, top, piece, cells, named)


def _aligned(
    sheet: SheetLines, top: int, piece: Ints, cells: dict[int, tuple[str, ...]], named: bool
) -> Ints:
    """Working that shares a table's first line gives itself away by ending elsewhere."""
    classes = {key for keys in cells.values() for key in keys[1:] if key and keys.count(key) > 1}

    def is_figures(keys: tuple[str, ...]) -> bool:
        values = Values(keys[1:])
        if lists_measures([key for key in keys if key]):
            return True
        return (values.numeric or not values.known) and (
            names_measure(keys[0])
            or (named and (names_count(keys[0]) or is_fraction(keys[0]) or keys[0] in classes))
        )

    # A first column headed No numbers the rows.
    figures = np.array([is_figures(cells[index]) for index in piece])
    figures[0] &= not names_count(cells[piece[0]][0])
    plain = [part for part in runs_of(~figures) if len(part) > 1]
    if not figures.any() or not plain:
        return piece
    filled = sheet.free[piece, top : sheet.stop(top, piece)]
    counts = filled.sum(axis=1)
    # A column ends at its last cell, or before two blank ones.
    blank = ~np.pad(filled, ((0, 0), (0, 2)))
    ends = (blank[:, 1:-1] & blank[:, 2:]).argmax(axis=1) + 1
    core = max(plain, key=lambda part: counts[part].sum())
    solid = core[counts[core] >= 0.8 * ends[core]]
    if len(solid) < 2:
        return piece
    usual = Counter(ends[solid].tolist()).most_common(1)[0][0]
    end = min(usual, sheet.end(top, piece[solid]) - top)
    full = filled[:, :end].sum(axis=1) >= 0.8 * end
    level = full & ((ends == end) | ((ends == usual) & (usual - end < 3)))
    # Working under the table lengthens its first columns, or all of them.
    last = core[level[core]][-1] if level[core].any() else core[-1]
    level[core[0] : last + 1] = full[core[0] : last + 1]
    inside = core[level[core]]
    if len(inside) < 2 or is_working(sheet.keys(top, top + end, piece[inside])):
        return piece
    stop = inside[-1] + 1
    while stop < len(piece) - 1 and level[stop] and not figures[stop + 1]:
        stop += 1
    # Figures with gaps inside a table are followed by more of the table.
    if stop == len(piece) or (level[-1] and not figures[-1]) or level[stop:].all():
        return piece
    headings = {cells[index][0] for index in piece[stop:][figures[stop:]]}
    aside = len(headings & classes) > 1 or is_working(sheet.keys(top, top + end, piece[stop:]))
    return piece[:stop] if aside else piece


def _joins(sheet: SheetLines, top: int, columns: Ints, other: Ints) -> bool:
    """Whether columns across a spacer are more of the same table."""
    stop = sheet.stop(top, columns)
    end = sheet.end(top, columns)
    ours, theirs = sheet.keys(top, end, judged(columns)), sheet.keys(top, end, judged(other))
    if not theirs or is_working(ours) or is_working(theirs):
        return False
    named = starts_with_heading(ours)
    repeated = len((set(ours[0]) & set(theirs[0])) - {""})
    if named and 2 * repeated > min(len(ours[0]), len(theirs[0])):
        return False
    words = {key for row in theirs[1:] for key in row if key}
    if any(map(names_measure, words)):
        return False
    between = slice(min(columns[-1], other[-1]) + 1, max(columns[0], other[0]))
    # Columns with many gaps and no heading are not spacers.
    touching = sheet.free[between, top:stop].any(axis=1).all()
    if touching and not (named and sheet.free[columns, top:end].mean() > 0.9):
        return True
    if named and words & set(ours[0]):
        return False
    # One more line may be a total.
    after = [key for row in sheet.keys(stop, stop + 1, other) for key in row if key]
    runs_on = sheet.filled[other, stop : stop + 2].sum() > len(other) or (
        len(after) > 1 and not any(map(total_word, after))
    )
    if runs_on and not (len(other) == 1 and any(map(names_measure, after))):
        return False
    lines = top + np.flatnonzero(sheet.free[columns, top:end].any(axis=0))[1:]
    used = np.asarray(sheet.free[other][:, lines].any(axis=0))
    if not len(used) or used.mean() <= (0.5 if len(other) == 1 else 0.9):
        return False
    starts = sheet.free[other, top].mean() >= 0.5 and not (
        top > 1
        and sheet.filled[other, top - 2 : top].all()
        and not sheet.filled[columns, top - 1].any()
    )
    # A column of classes stops short of the rows that are to be predicted.
    ends = used[-3:].any() if len(other) == 1 else used[-1]
    return bool(starts and ends) and not _is_coded_copy(ours[1:], theirs[1:])


def _is_coded_copy(ours: list[list[str]], theirs: list[list[str]]) -> bool:
    """Whether one side only spells the other's values another way, as 0 and 1 for no and yes."""
    if len(ours) != len(theirs) or len(ours) < ENOUGH_ROWS:
        return False

    def groupings(rows: list[list[str]]) -> dict[tuple[int, ...], bool]:
        pairs = zip(zip(*rows, strict=True), columns_in(rows), strict=True)
        return {
            tuple(map(keys.index, keys)): values.numeric
            for keys, values in pairs
            if values.repeats and len(values.counts) > 1
        }

    one, other = groupings(ours), groupings(theirs)
    same = [grouping for grouping in other if grouping in one]
    if len(same) == 1:
        return len(theirs[0]) == 1 and other[same[0]] and not one[same[0]]
    return len(same) > min(len(one), len(other)) / 2
