"""The nodes of one depth that are still to be split, and the rows in them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from id3desk.engine.criteria import TIE
from id3desk.engine.data import Dataset, Sample
from id3desk.engine.splits import Values
from id3desk.engine.statistics import Statistics
from id3desk.engine.targets import Labels, Outcomes, Target
from id3desk.table.arrays import Bools, Floats, Ints, run_lengths, run_starts, sums_before, tally
from id3desk.table.values import Categories, Feature


@dataclass(frozen=True, eq=False)
class Frontier:
    """A fragment is a row, or the share of one that a missing value sent to a node.

    `row`, `node`, `weight` and `share` have one entry a fragment, in no particular order.
    """

    target: Target
    missing_rule: str
    statistics: Statistics
    """One entry a node."""
    row: Ints
    node: Ints
    weight: Floats | None
    """None where every fragment counts once."""
    share: Floats | None
    """How much of its row each is; None where all are whole."""
    _filled: dict[Feature, Values] = field(default_factory=dict)

    @staticmethod
    def of(data: Dataset, sample: Sample, missing_rule: str) -> Frontier:
        """A frontier of one node."""
        node = np.zeros(len(sample), dtype=np.intp)
        statistics = data.truth.summarise(sample.rows, sample.weights, node, 1)
        return Frontier(
            data.truth, missing_rule, statistics, sample.rows, node, sample.weights, sample.shares
        )

    @staticmethod
    def joined(roots: Sequence[Frontier]) -> Frontier:
        """Frontiers of one node and whole rows, side by side. A row may be in several."""
        if len(roots) == 1:
            return roots[0]
        first, weights = roots[0], [root.weight for root in roots if root.weight is not None]
        return Frontier(
            first.target,
            first.missing_rule,
            first.statistics.joined([root.statistics for root in roots]),
            np.concatenate([root.row for root in roots]),
            np.repeat(np.arange(len(roots)), [len(root) for root in roots]),
            np.concatenate(weights) if weights else None,
            None,
        )

    def __len__(self) -> int:
        return len(self.row)

    @property
    def nodes(self) -> int:
        return len(self.statistics)

    @property
    def totals(self) -> Floats:
        return self.statistics.weight

    @cached_property
    def outcomes(self) -> Outcomes:
        return self.target.outcomes(self.row, self.node, self.statistics)

    def select(self, nodes: Ints) -> tuple[Frontier, Ints]:
        """Only these nodes, renumbered in that order; and which fragments are left."""
        if np.array_equal(nodes, np.arange(self.nodes)):
            return self, np.arange(len(self))
        number = np.full(self.nodes, -1)
        number[nodes] = np.arange(len(nodes))
        node = number.take(self.node)
        kept = np.flatnonzero(node >= 0)
        weight, share = (None if a is None else a.take(kept) for a in (self.weight, self.share))
        statistics, row = self.statistics.take(nodes), self.row.take(kept)
        frontier = Frontier(
            self.target, self.missing_rule, statistics, row, node.take(kept), weight, share
        )
        return frontier, kept

    def fills_gaps(self, feature: Feature) -> bool:
        return self.missing_rule != "share" and feature.has_missing

    def values(self, feature: Feature, fragments: Ints | None = None) -> Values:
        """A feature's value for each fragment, with the gaps filled if the rule fills them."""
        if self.fills_gaps(feature):
            if feature not in self._filled:
                self._filled[feature] = self._fill(feature)
            values = self._filled[feature]
        elif self._is_whole_table:
            values = feature.array
        else:
            return feature.array.take(self.row if fragments is None else self.row.take(fragments))
        return values if fragments is None else values.take(fragments)

    @cached_property
    def _is_whole_table(self) -> bool:
        """Whether the fragments are all rows in order, as they are until the first leaf."""
        rows = len(self.target.values)
        return len(self) == rows and bool((self.row[1:] > self.row[:-1]).all())

    def _fill(self, feature: Feature) -> Values:
        values, known = feature.array.take(self.row), feature.known.take(self.row)
        gaps = np.flatnonzero(~known)
        values[gaps] = self._commonest(feature, known, self.node, self.nodes)[self.node[gaps]]
        if self.missing_rule == "commonest-in-class" and isinstance(
            labels := self.outcomes, Labels
        ):
            pairs, group = np.unique(self.node * labels.classes + labels.label, return_inverse=True)
            # A class with no known value at the node keeps the node's own.
            gaps = gaps[np.bincount(group[known], minlength=len(pairs))[group[gaps]] > 0]
            values[gaps] = self._commonest(feature, known, group, len(pairs))[group[gaps]]
        return values

    def commonest(self, feature: Feature) -> Values:
        """Each node's heaviest value, the first of equals, or its median; a gap if it has none."""
        return self._commonest(feature, feature.known.take(self.row), self.node, self.nodes)

    def _commonest(self, feature: Feature, known: Bools, group: Ints, groups: int) -> Values:
        values, group = feature.array.take(self.row[known]), group[known]
        weight = np.ones(len(group)) if self.weight is None else self.weight[known]
        found = np.full(groups, -1 if isinstance(feature, Categories) else np.nan, values.dtype)
        if not len(group):
            return found
        if isinstance(feature, Categories):
            width = len(feature.values)
            cell, count = tally(group * width + values.astype(np.intp), weight, groups * width)
            heaviest = cell[first_best(cell // width, count, TIE)]
            found[heaviest // width] = heaviest % width
            return found
        order = np.lexsort((values, group))
        values, group, weight = values[order], group[order], weight[order]
        starts = run_starts(group)
        half = np.repeat(np.add.reduceat(weight, starts) / 2, run_lengths(starts, len(group)))
        through = sums_before(weight, starts) + weight
        # The two differ only where exactly half of the weight lies on each side of a gap.
        low, high = (
            starts + np.add.reduceat(through < half * factor, starts, dtype=np.intp)
            for factor in (1 - TIE, 1 + TIE)
        )
        found[group[starts]] = values[low] / 2 + values[high] / 2
        return found


def first_best(group: Ints, score: Floats, tie: float) -> Ints:
    """In each run of one group, the place of the first score that ties with the highest."""
    return first_best_in_runs(run_starts(group), score, tie)


def first_best_in_runs(starts: Ints, score: Floats, tie: Floats | float) -> Ints:
    """As `first_best`, given where each run begins."""
    least = np.repeat(np.maximum.reduceat(score, starts) - tie, run_lengths(starts, len(score)))
    equals = np.flatnonzero(score >= least)
    return equals[equals.searchsorted(starts)]
