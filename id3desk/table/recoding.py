"""A column's values as a whole: counting, renaming, merging, marking as missing, and binning."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from id3desk.errors import InputError
from id3desk.i18n import _
from id3desk.table.arrays import Floats, Ints
from id3desk.table.cells import Cells
from id3desk.table.edits import Edit, SetCells, SpliceColumns, describe
from id3desk.table.table import Column, Heading, Kind, Role, Table, usable_names
from id3desk.table.text import MISSING, key_of, number_of, spell_number
from id3desk.table.values import Categories, Matching

_MOST_LISTED_NUMBERS = 30
_HISTOGRAM_RANGES = 10


def numbers_of(column: Column) -> Floats:
    return column.census.numbers[column.cells.codes]


def cuts_for(numbers: Floats, ranges: int, equal_counts: bool) -> list[float]:
    """Round bounds that part the numbers into at most so many ranges."""
    known = numbers[~np.isnan(numbers)]
    if not len(known) or known.min() == known.max():
        return []
    low, high, steps = float(known.min()), float(known.max()), np.arange(1, ranges) / ranges
    cuts = np.quantile(known, steps) if equal_counts else low * (1 - steps) + high * steps
    gaps = np.diff([low, *cuts, high])
    decimals = 1 - int(np.floor(np.log10(gaps[gaps > 0].min())))
    return sorted({cut for each in cuts if low <= (cut := round(float(each), decimals)) < high})


def range_names(cuts: Sequence[float]) -> list[str]:
    texts = [spell_number(cut) for cut in cuts]
    between = [f"({low}, {high}]" for low, high in pairwise(texts)]
    return [f"≤ {texts[0]}", *between, f"> {texts[-1]}"] if cuts else [_("All")]


def range_codes(numbers: Floats, cuts: Sequence[float]) -> Ints:
    """A range includes its upper bound, as a threshold does. A missing number gets -1."""
    return np.where(np.isnan(numbers), -1, np.searchsorted(cuts, numbers)).astype(np.int8)


def _has_many_numbers(column: Column) -> bool:
    distinct = int(np.count_nonzero(~np.isnan(column.census.numbers)))
    return column.heading.kind is Kind.NUMBER and distinct > _MOST_LISTED_NUMBERS


def groups(column: Column) -> Categories:
    """A column's values; or, where it has too many different numbers to list, their ranges."""
    if not _has_many_numbers(column):
        return column.categories
    cuts = cuts_for(column.census.numbers, _HISTOGRAM_RANGES, equal_counts=False)
    return Categories(
        column.name, range_codes(numbers_of(column), cuts), tuple(range_names(cuts)), Matching()
    )


@dataclass(frozen=True, eq=False)
class Summary:
    values: tuple[str, ...]
    are_ranges: bool
    classes: tuple[str, ...]
    counts: Ints
    """Values by classes. The last row and column count the missing ones."""


def summarise(table: Table, index: int) -> Summary:
    column = table.columns[index]
    found = groups(column)
    classes: tuple[str, ...] = ()
    labels: Ints = np.zeros(table.rows, dtype=np.intp)
    if table.target is not None:
        target = table.columns[table.target].categories
        if len(target.values) * len(found.values) <= 2_000_000 and len(target.values) <= 256:
            classes, labels = target.values, target.codes.astype(np.intp) % (len(target.values) + 1)
    height, width = len(found.values) + 1, len(classes) + 1
    cells = found.codes.astype(np.intp) % height * width + labels
    counts = np.bincount(cells, minlength=height * width).reshape(height, width)
    values = found.values
    if found.matching.numeric:
        order = np.argsort([number_of(value, found.matching.decimal_comma) for value in values])
        values, counts = tuple(values[place] for place in order), counts[[*order, -1]]
    return Summary(values, _has_many_numbers(column), classes, counts)


def rename_values(table: Table, index: int, values: Collection[str], name: str) -> Edit:
    """Give some values one name. If another value has it already, they merge with that."""
    found = table.columns[index].categories
    rows = np.flatnonzero(
        np.isin(found.codes, [code for code in found.encode(values) if code >= 0])
    )
    return SetCells(rows, {index: Cells.repeated(name, len(rows))})


def mark_missing(table: Table, index: int, values: Collection[str]) -> Edit:
    """The cells keep their text, so that the mark can be taken off again."""
    marked = table.columns[index].heading.missing | set(map(key_of, values))
    return describe(table, index, missing=marked)


def bin_column(table: Table, index: int, cuts: Sequence[float], names: Sequence[str]) -> Edit:
    """Put named ranges in a number's place. The numbers stay beside them, ignored."""
    if not cuts or not all(low < high for low, high in pairwise([-np.inf, *cuts, np.inf])):
        raise InputError(_("Each bound must be a number larger than the one before."))
    keys = {key_of(name) for name in names}
    if len(keys) < len(names) or keys & (MISSING | {"-"}):
        raise InputError(_("Give each range a name of its own."))
    old = table.columns[index]
    role = Role.TARGET if old.heading.role is Role.TARGET else Role.FEATURE
    cells = Cells.merged(range_codes(numbers_of(old), cuts), [*names, ""])
    (aside,) = usable_names([_("{name} (numbers)", name=old.name)], table.names)
    numbers = old.headed(replace(old.heading, name=aside, role=Role.IGNORED, settled=True))
    return SpliceColumns(index, index + 1, (numbers, Column(Heading(old.name, role), cells)))
