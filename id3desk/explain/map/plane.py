"""The two columns that a map is drawn over, and the values at which the others are held."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from id3desk.engine.data import Sample
from id3desk.engine.grown import GrownTree
from id3desk.engine.tree import ROOT
from id3desk.errors import InputError
from id3desk.explain.chart import Axis
from id3desk.i18n import _
from id3desk.table.arrays import Floats, Ints
from id3desk.table.dates import DAY
from id3desk.table.table import find_column
from id3desk.table.values import Categories, Feature

_MARGIN, _MOST_NAMES = 0.05, 60
_SCATTER = 0.7548776662, 0.5698402910
"""The multiples of these two, less their whole parts, fill a square evenly."""


@dataclass(frozen=True, eq=False)
class Side:
    """A column along an axis. A category has a band for each value, around 0, 1, 2..."""

    column: Feature
    index: int | None
    """Among the features; None for the target."""
    dimension: int
    """0 across, 1 up."""

    @cached_property
    def ends(self) -> tuple[float, float]:
        if isinstance(self.column, Categories):
            return -0.5, max(len(self.column.values), 1) - 0.5
        low, high = self.column.extent or (0.0, 1.0)
        room = _MARGIN * high - _MARGIN * low or (DAY if self.column.are_dates else abs(low) or 1)
        return low - room, high + room

    @cached_property
    def step(self) -> float:
        """What a value that is placed by hand is a multiple of."""
        column = self.column
        if isinstance(column, Categories):
            return 1
        if column.are_dates:
            return 60 if column.has_times else DAY
        step = 10.0 ** math.floor(math.log10(max(self.ends[1] / 50 - self.ends[0] / 50, 1e-300)))
        return step if (column.array[column.known] % 1).any() else max(step, 1)

    @cached_property
    def axis(self) -> Axis:
        column = self.column
        if isinstance(column, Categories):
            count = len(column.values)
            ticks = tuple(range(0, count, count // _MOST_NAMES + 1))
            return Axis(column.name, *self.ends, ticks, column.spell, banded=count <= _MOST_NAMES)
        if column.are_dates:
            moments = np.unique(np.linspace(*(column.extent or self.ends), 5) // self.step)
            return Axis(column.name, *self.ends, tuple(moments * self.step), column.spell)
        return Axis(column.name, *self.ends)

    def places(self, rows: Ints) -> Floats:
        """NaN for a gap. Rows are scattered in their band, each always to the same spot."""
        values = self.column.array[rows].astype(np.float64)
        if isinstance(self.column, Categories):
            values += ((rows + 1) * _SCATTER[self.dimension] % 1 - 0.5) * 0.7
        return np.where(self.column.known[rows], values, np.nan)

    def rounded(self, place: float) -> float:
        """The value that a place on the axis stands for."""
        if isinstance(self.column, Categories):
            return min(max(round(place), 0), len(self.column.values) - 1)
        steps = round(min(max(place, self.ends[0]), self.ends[1]) / self.step)
        return float(f"{steps * self.step:.15g}")


Plane = tuple[Side, Side]


def plane_of(tree: GrownTree, across: str | None = None, up: str | None = None) -> Plane:
    """By default the root's feature and the next in importance. The target may go up."""
    data = tree.data
    columns, target = [*data.features, data.target], len(data.features)
    names = [each.name for each in columns]
    x, y = (None if name is None else find_column(name, names) for name in (across, up))
    if x == target or (x is not None and x == y):
        raise InputError(_("Put a feature across, and another feature or the target up."))
    ranked = np.argsort(-tree.importances, kind="stable").tolist()
    ranked.sort(key=lambda each: each != tree.feature[ROOT])
    # An empty column on an axis would leave no row to draw.
    ranked = [each for each in ranked if columns[each].known.any()] or ranked
    if x is None:
        x = next((each for each in ranked if each != y), ranked[0])
    if y is None or y == x:
        shows_steps = data.is_regression and tree.used in ([], [x])
        y = target if shows_steps else next((each for each in ranked if each != x), target)
    return Side(columns[x], x, 0), Side(columns[y], None if y == target else y, 1)


def typical(column: Feature, sample: Sample) -> float:
    """The commonest value or the median, by weight. NaN if no row has a value."""
    sample = sample.take(column.known[sample.rows])
    if not len(sample):
        return math.nan
    values = column.array[sample.rows]
    if isinstance(column, Categories):
        return float(np.bincount(values, sample.weights).argmax())
    weights = sample.each_weight
    return float(np.quantile(values, 0.5, weights=weights, method="inverted_cdf"))


def slice_of(tree: GrownTree, plane: Plane, node: int, row: int | None) -> Mapping[int, float]:
    """A value for each feature that the tree asks about and the plane lacks.

    It is the row's own if it has one. Else it is typical of all rows; or, where that would not
    lead to the node, of the node's rows.
    """
    data, shown = tree.data, [side.index for side in plane]
    held = {i: typical(data.features[i], data.training) for i in tree.used if i not in shown}
    sample = None
    for child in tree.path(node)[1:]:
        parent = tree.parent.item(child)
        if (index := tree.feature.item(parent)) in held:
            value = np.array([held[index]]).astype(data.features[index].array.dtype)
            if tree.split(parent).branches(value)[0] != tree.branch[child]:
                sample = sample or tree.sample(node)
                own = typical(data.features[index], sample)
                held[index] = held[index] if math.isnan(own) else own
    for index in held:
        if row is not None and data.features[index].known[row]:
            held[index] = float(data.features[index].array[row])
    return held
