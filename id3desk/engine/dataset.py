"""What a tree is grown from."""

from __future__ import annotations

import math
from dataclasses import dataclass, field, replace

import numpy as np

from id3desk.errors import InputError
from id3desk.i18n import _
from id3desk.progress import Progress, unwatched
from id3desk.table.arrays import Floats, Ints
from id3desk.table.table import Role, Table
from id3desk.table.values import Categories, Feature, Numbers

MAX_CLASSES = 256


@dataclass(frozen=True, eq=False)
class Dataset:
    features: tuple[Feature, ...]
    target: Categories
    rows: Ints
    """The table rows to learn from, ascending. Each has a class."""
    held: Ints = field(default_factory=lambda: np.empty(0, dtype=np.intp))
    """Rows with a class that are kept from growing."""

    @staticmethod
    def of(features: tuple[Feature, ...], target: Categories) -> Dataset:
        if not len(target.codes):
            raise InputError(_("The table has no rows; add some under the column names."))
        if not target.values:
            raise InputError(
                _(
                    "No row has a class in {name}; fill it in or choose another target.",
                    name=target.name,
                )
            )
        if len(target.values) > MAX_CLASSES:
            raise InputError(
                _(
                    "{name} has {count:,} different values and the limit is {limit} classes; "
                    "choose another target.",
                    name=target.name,
                    count=len(target.values),
                    limit=MAX_CLASSES,
                )
            )
        if not features:
            raise InputError(
                _("There is no feature to split on; add a column or use an ignored one.")
            )
        return Dataset(features, target, np.flatnonzero(target.codes >= 0))

    @staticmethod
    def from_table(table: Table, progress: Progress = unwatched) -> Dataset:
        if table.target is None:
            raise InputError(_("No column is the target; choose the one that holds the class."))
        features = []
        for index in table.having(Role.FEATURE):
            progress(index / len(table.columns))
            features.append(table.columns[index].feature)
        data = Dataset.of(tuple(features), table.columns[table.target].categories)
        held = np.zeros(len(data.rows), dtype=bool)
        for index in table.having(Role.HELD_OUT):
            held |= table.columns[index].categories.codes[data.rows] >= 0
        if held.all():
            raise InputError(_("Every row is held out; leave some to grow the tree from."))
        return replace(data, rows=data.rows[~held], held=data.rows[held])

    @property
    def classes(self) -> tuple[str, ...]:
        return self.target.values

    @property
    def names(self) -> list[str]:
        return [feature.name for feature in self.features]


@dataclass(frozen=True, eq=False)
class Sample:
    """The rows at one node. Without `weights`, every row is whole."""

    rows: Ints
    weights: Floats | None = None
    depth: int = 0

    def narrow(self, feature: Feature, threshold: float | None, branch: int) -> Sample:
        """The rows that take one branch, with their share of the rows whose value is missing."""
        taken = branches_of(feature, self.rows, threshold)
        here, missing = taken == branch, taken < 0
        if not missing.any() or not here.any():
            return Sample(
                self.rows[here],
                None if self.weights is None else self.weights[here],
                self.depth + 1,
            )
        weights = np.ones(len(taken)) if self.weights is None else self.weights.copy()
        weights[missing] *= weights[here].sum() / weights[~missing].sum()
        return Sample(self.rows[here | missing], weights[here | missing], self.depth + 1)


def values_of(feature: Feature) -> Floats | Ints:
    return feature.numbers if isinstance(feature, Numbers) else feature.codes


def is_multiway(feature: Feature, threshold: float | None) -> bool:
    """A category with a threshold splits in two: the value with that code, and the rest."""
    return isinstance(feature, Categories) and (threshold is None or math.isnan(threshold))


def lone_value(feature: Feature, threshold: float | None) -> str | None:
    """In a two-way split of a category, the value that stands alone."""
    if isinstance(feature, Numbers) or threshold is None or math.isnan(threshold):
        return None
    return feature.values[int(threshold)]


def branches_of(feature: Feature, rows: Ints, threshold: float | Floats | None) -> Ints:
    """The branch that each row takes: its value's code, or 0 or 1 of two; -1 if missing."""
    cut = np.nan if threshold is None else threshold
    if isinstance(feature, Numbers):
        return sides(feature.numbers[rows], cut)
    codes = feature.codes[rows]
    return codes if np.isnan(cut).all() else np.where(codes < 0, -1, codes != cut)


def sides(numbers: Floats, threshold: float | Floats) -> Ints:
    """0 for `<=`, 1 for `>` and -1 for missing."""
    return (numbers > threshold).view(np.int8) - np.isnan(numbers).view(np.int8)
