"""Finding the best threshold of a number, or the best cut along an order."""

from __future__ import annotations

import numpy as np

from id3desk import parallel
from id3desk.engine.criteria import xlog2x
from id3desk.engine.data import Dataset
from id3desk.engine.frontier import Frontier, first_best_in_runs
from id3desk.engine.search.cuts import Cuts, score_cuts
from id3desk.engine.search.scores import (
    Descent,
    Scores,
    Search,
    Tick,
    Tried,
    split_info,
)
from id3desk.engine.search.sorted_columns import SortedBlock, SortedColumns
from id3desk.engine.search.variance_cuts import VarianceCuts
from id3desk.engine.settings import Settings
from id3desk.engine.splits import OrdinalCut, Threshold, ValueSets
from id3desk.table.arrays import Bools, Floats, Ints, groups_of, run_lengths
from id3desk.table.values import Categories, Feature, Numbers


class ThresholdSearch(Search):
    kind = Threshold

    def __init__(
        self, data: Dataset, indexes: list[int], settings: Settings, root: Frontier, tick: Tick
    ) -> None:
        super().__init__(data, indexes, settings, root, tick)
        self._columns = SortedColumns(data, indexes, root, settings.follows_c45, tick)

    @staticmethod
    def suits(feature: Feature, settings: Settings) -> bool:
        return isinstance(feature, Numbers)

    def follow(self, descent: Descent, frontier: Frontier) -> None:
        self._columns.follow(descent, frontier)

    def score(self, frontier: Frontier, settings: Settings, scores: Scores) -> None:
        neighbours = np.empty((2, *scores.decrease.shape), dtype=np.intp)
        """The fragments on either side of each best cut."""
        _outcomes = frontier.outcomes  # Worked out once, before the threads need it.
        quick = VarianceCuts.of(frontier, settings)

        def score(block: SortedBlock) -> None:
            self.tick()
            if scores.given[block.feature].all():
                return
            scores.varies[block.feature, block.node] = _varies(block)
            cuts = quick and quick.score(block)
            if cuts := cuts or score_cuts(block, frontier, settings, every=False):
                _keep_best(cuts, block, frontier, settings, scores, neighbours)

        def operands(feature: Ints, node: Ints, sets: ValueSets) -> Floats:
            sides = np.empty((2, len(node)))
            for index, places in groups_of(feature):
                fragments = neighbours[:, index, node[places]]
                sides[:, places] = frontier.values(self.data.features[index], fragments)
            return self._between(feature, sides[0], sides[1], settings)

        parallel.each(score, self._columns.blocks)
        scored = [index for index in self.indexes if not scores.given[index]]
        scores.operand_sources.append((scored, operands))

    def tried(self, root: Frontier, settings: Settings) -> Tried | None:
        (index,), (block,) = self.indexes, self._columns.blocks
        if not (cuts := score_cuts(block, root, settings, every=True)):
            return None
        feature = self.data.features[index]
        sides = root.values(feature, block.fragment[[cuts.position - 1, cuts.position]])
        low, high = sides.astype(np.float64)
        thresholds = self._between(np.full(len(low), index), low, high, settings)
        return Tried(
            cuts.removed / root.totals[0],
            lambda place: self.kind.of(feature.attribute, thresholds.item(place), ValueSets()),
            thresholds,
        )

    def _between(self, feature: Ints, low: Floats, high: Floats, settings: Settings) -> Floats:
        """The threshold that parts each pair of neighbouring values of a feature."""
        threshold = midpoints(low, high)
        if not settings.follows_c45:
            return threshold
        # C4.5 steps down to a value that the training table has.
        for index, places in groups_of(feature):
            seen = self.data.training_numbers(index)
            above = seen.searchsorted(threshold[places] + settings.tie, side="right")
            threshold[places] = seen[np.maximum(above - 1, 0)]
        return np.where((low <= threshold) & (threshold < high), threshold, low)


class OrdinalSearch(ThresholdSearch):
    kind = OrdinalCut  # type: ignore[assignment]

    @staticmethod
    def suits(feature: Feature, settings: Settings) -> bool:
        return isinstance(feature, Categories) and feature.ordinal

    def _between(self, feature: Ints, low: Floats, high: Floats, settings: Settings) -> Floats:
        return (low + high) // 2


def midpoints(low: Floats, high: Floats) -> Floats:
    """Midpoints as a person would write them: 0.126, not 0.12599999999999997."""
    exact = low / 2 + high / 2
    scale = 10.0 ** np.clip(14 - np.ceil(np.log10(np.maximum(abs(low), abs(high)))), 0, 22)
    rounded = np.round(exact * scale) / scale
    exact = np.where((low <= exact) & (exact < high), exact, low)
    return np.where((low < rounded) & (rounded < high), rounded, exact)


def _varies(block: SortedBlock) -> Bools:
    if block.number is None:
        return block.size > 1
    return block.number[block.first] < block.number[block.first + block.size - 1]


def _keep_best(
    cuts: Cuts,
    block: SortedBlock,
    frontier: Frontier,
    settings: Settings,
    scores: Scores,
    neighbours: Ints,
) -> None:
    """Write each slot's best cut, the lowest of equals, into `scores` and `neighbours`."""
    slots = np.flatnonzero(run_lengths(cuts.start, len(cuts.position)))
    where = block.feature[slots], block.node[slots]
    total = frontier.totals[where[1]]
    best = first_best_in_runs(cuts.start[slots], cuts.removed, settings.tie * total)
    decrease = cuts.removed[best] / total
    if cuts.allowed is not None:
        scores.charge[where] = charge = np.log2(cuts.allowed[slots]) / total
        decrease = np.where(decrease - charge > settings.tie, decrease - charge, -np.inf)
    scores.decrease[where] = decrease
    position = cuts.position[best]
    neighbours[0][where], neighbours[1][where] = (
        block.fragment[position - 1],
        block.fragment[position],
    )
    if settings.rule.uses_split_info:
        below, known = cuts.below[best], cuts.known[slots]
        scores.split_info[where] = split_info(xlog2x(below) + xlog2x(known - below), known, total)
