"""The nodes of one depth that are still growing, and the rows in them."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from id3desk.engine.criteria import TIE, Impurity
from id3desk.engine.dataset import Dataset, Sample
from id3desk.table.arrays import Floats, Ints, run_starts

BLOCK = 1 << 18
"""Features are scored together up to this many cells: few numpy calls, yet within the cache."""


@dataclass(frozen=True, eq=False)
class Level:
    """One entry per fragment: a row, or the share of it that a missing value sent to a node."""

    nodes: int
    classes: int
    row: Ints
    node: Ints
    label: Ints
    weight: Floats | None
    _terms: dict[Impurity, Floats] = field(default_factory=dict)

    @staticmethod
    def of(data: Dataset, sample: Sample) -> Level:
        node = np.zeros(len(sample.rows), dtype=np.intp)
        label = data.target.codes[sample.rows]
        return Level(1, len(data.classes), sample.rows, node, label, sample.weights)

    def __len__(self) -> int:
        return len(self.row)

    @cached_property
    def sizes(self) -> Ints:
        """Fragments in each node."""
        return np.bincount(self.node, minlength=self.nodes)

    @cached_property
    def totals(self) -> Floats:
        """The weight of each node."""
        if self.weight is None:
            return self.sizes.astype(np.float64)
        return np.bincount(self.node, self.weight, self.nodes).astype(np.float64)

    def terms(self, impurity: Impurity) -> Floats:
        """The term of every whole count that a node here can hold: looking up beats logarithms."""
        if impurity not in self._terms:
            self._terms[impurity] = impurity.term(np.arange(self.sizes.max() + 1, dtype=np.float64))
        return self._terms[impurity]

    @property
    def block(self) -> int:
        """How many features to score at once."""
        return max(1, BLOCK // len(self))


@dataclass(frozen=True, eq=False)
class Scores:
    """The best split of each feature (first axis) at each node (second axis)."""

    decrease: Floats
    """Gain or Gini decrease, times the known share; -inf where there is no allowed split."""
    split_info: Floats
    threshold: Floats
    charge: Floats
    """What C4.5 has taken off the decrease."""

    @staticmethod
    def blank(features: int, nodes: int) -> Scores:
        shape = (features, nodes)
        return Scores(
            np.full(shape, -np.inf), np.ones(shape), np.full(shape, np.nan), np.zeros(shape)
        )


@dataclass(frozen=True, eq=False)
class Descent:
    """How the fragments of one level became those of the next, in the same order."""

    copies: Ints
    """How many fragments each old one became: 0 if it reached a leaf, more if it was divided."""
    sibling: Ints
    """For each new fragment, its node's place among its growing siblings."""

    @cached_property
    def first(self) -> Ints:
        return np.cumsum(self.copies) - self.copies

    @cached_property
    def siblings(self) -> int:
        """The most growing children that a node has."""
        return int(self.sibling.max()) + 1

    @cached_property
    def divides(self) -> bool:
        return bool(self.copies.max() > 1)


def first_best(slot: Ints, score: Floats) -> Ints:
    """In each run of one slot, the place of the first score that ties with the highest."""
    starts = run_starts(slot)
    top = np.repeat(np.maximum.reduceat(score, starts), np.diff(starts, append=len(slot)))
    equals = np.flatnonzero(score >= top - TIE)
    return equals[run_starts(slot[equals])]


def tally(keys: Ints, weights: Floats | None, size: int) -> tuple[Ints, Floats]:
    """The keys that occur, ascending, and the weight of each."""
    if size <= 8 * len(keys) + 4096:
        sums = np.bincount(keys, weights, size)
        present = np.flatnonzero(sums != 0)
        return present, sums[present].astype(np.float64, copy=False)
    # Many values at many nodes: a full count array would be almost all zeros.
    if weights is None:
        present, counts = np.unique(keys, return_counts=True)
        return present, counts.astype(np.float64)
    present, inverse = np.unique(keys, return_inverse=True)
    return present, np.bincount(inverse, weights).astype(np.float64, copy=False)
