"""How training and test scores go with the tree's depth, with α, and with the training rows."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from id3desk.engine.data import Dataset, Sample
from id3desk.engine.evaluate.plans import Plan, Trial, Trials, trials_of
from id3desk.engine.fit import fit, suited, with_validation
from id3desk.engine.grown import GrownTree
from id3desk.engine.growth.grower import grow_unpruned
from id3desk.engine.predict.bulk import loss_on, losses_as_cut, losses_by_node
from id3desk.engine.predict.routing import Columns
from id3desk.engine.pruning.cost_complexity import WeakestLinks, typical
from id3desk.engine.pruning.methods import prune, pruner_of
from id3desk.engine.sampling import set_aside, size_of
from id3desk.engine.settings import Settings
from id3desk.engine.tree import Reason
from id3desk.progress import Progress, stage, unwatched
from id3desk.table.arrays import Floats
from id3desk.table.values import UNKNOWN

_ROW_STEPS = 10
_MOST_ALPHAS = 100
"""Where cases have gaps, each subtree is tested apart, and so only this many are."""


@dataclass(frozen=True, eq=False)
class Curve:
    """Each array has one entry a point. Scores are accuracy, or for a number R²."""

    by: str
    """depth, alpha or rows."""
    x: Floats
    leaves: Floats
    """Of the whole table's tree; by rows, the mean over the trials."""
    training: Floats
    test: Floats


class _RunningScore:
    """Adds up each point's loss over the trials."""

    def __init__(
        self, points: int, columns: Columns, truth: NDArray[Any], is_regression: bool, pooled: bool
    ) -> None:
        """Test rows are `pooled`. Each trial's training rows spread about their own mean."""
        self.columns, self.truth, self._is_regression = columns, truth, is_regression
        self._loss, self._sums = np.zeros(points), np.zeros((3, points))
        """The sums are Σw, Σwy and Σwy² of the true values, from which R² takes their spread."""
        self._centre, self._pooled = float(np.nanmean(truth)), pooled

    def has_gaps(self, tree: GrownTree) -> bool:
        columns = (self.columns[index] for index in tree.used)
        return any((np.isnan(c) if c.dtype.kind == "f" else c == UNKNOWN).any() for c in columns)

    def add(self, points: int | slice, loss: Floats | float, cases: Sample) -> None:
        weights = cases.each_weight
        offset = self.truth[cases.rows] - self._centre
        if not self._pooled:
            offset -= np.average(offset, weights=weights)
        self._loss[points] += loss
        for power, sums in enumerate(self._sums):
            sums[points] += weights @ offset**power

    def add_tree(self, point: int, tree: GrownTree, cases: Sample, progress: Progress) -> None:
        self.add(point, loss_on(tree, self.columns, self.truth, cases, progress), cases)

    def result(self) -> Floats:
        weight, total, squares = self._sums
        with np.errstate(invalid="ignore", divide="ignore"):
            worst = squares - total**2 / weight if self._is_regression else weight
            return np.where(worst > 0, 1 - self._loss / worst, np.nan)


class _CurveBuilder:
    """Keeps the training score and the test score of every point."""

    def __init__(self, data: Dataset, trials: Trials, points: int, progress: Progress) -> None:
        self._trials, self._progress = trials, progress
        is_number, truth = data.is_regression, data.truth.values
        self.training = _RunningScore(points, data.columns, truth, is_number, pooled=False)
        self.test = _RunningScore(points, trials.columns, trials.truth, is_number, pooled=True)

    def trials(self) -> Iterator[tuple[Trial, Progress]]:
        for number, trial in enumerate(self._trials.each):
            done = number / self._trials.count
            yield trial, lambda _share, done=done: self._progress(done)  # type: ignore[misc]

    def add_tree(self, point: int, tree: GrownTree, trial: Trial, tick: Progress) -> None:
        self.training.add_tree(point, tree, tree.data.training, tick)
        self.test.add_tree(point, tree, trial.tested(tree), tick)

    def add_subtrees(
        self, tree: GrownTree, trial: Trial, cut_from: Floats, points: Floats, tick: Progress
    ) -> None:
        """As `add_tree` for each subtree that `losses_as_cut` describes."""
        for score, cases in ((self.training, tree.data.training), (self.test, trial.tested(tree))):
            if score.has_gaps(tree):  # Blended answers are not the sum of their parts.
                for place, point in enumerate(points):
                    cut = tree.cut((tree.feature >= 0) & (cut_from <= point), Reason.PRUNED)
                    score.add_tree(place, cut, cases, tick)
            else:
                by_node = losses_by_node(tree, score.columns, score.truth, cases, tick)
                score.add(slice(None), losses_as_cut(tree, by_node, cut_from, points), cases)

    def curve(self, by: str, x: NDArray[Any], leaves: NDArray[Any]) -> Curve:
        return Curve(
            by, x.astype(float), leaves.astype(float), self.training.result(), self.test.result()
        )


def by_depth(
    data: Dataset, settings: Settings, plan: Plan, progress: Progress = unwatched
) -> Curve:
    """At every maximum depth up to the tree's own. Each trial is grown once, and then cut."""
    settings, trials = suited(settings, data), trials_of(data, plan)
    is_plain = not (pruner_of(settings) or settings.hand or settings.max_leaves)

    def grown(data: Dataset, tick: Progress) -> GrownTree:
        return grow_unpruned(with_validation(data, settings), settings, tick)

    def at_depth(full: GrownTree, depth: int, tick: Progress) -> GrownTree:
        limited = replace(settings, max_depth=depth)
        if settings.hand or settings.max_leaves:  # A limit on depth may change their other splits.
            return fit(full.data, limited, tick)
        cut = full.cut((full.depth >= depth) & (full.feature >= 0), Reason.MAX_DEPTH)
        return prune(replace(cut, settings=limited), tick)

    whole = grown(data, stage(progress, 0, 0.1))
    depths = np.arange(whole.height + 1)
    if is_plain:
        ended = np.bincount(whole.depth[whole.feature < 0], minlength=len(depths))
        leaves = np.cumsum(ended) - ended + np.bincount(whole.depth)
    else:
        leaves = np.array(
            [at_depth(whole, d, stage(progress, 0.1, 0.1)).leaves for d in depths.tolist()]
        )
    scores = _CurveBuilder(data, trials, len(depths), stage(progress, 0.1, 1))
    for trial, tick in scores.trials():
        full = whole if trial.data is data else grown(trial.data, tick)
        if is_plain:
            # A smaller depth cuts more, as a larger α does, so the depths are negated.
            scores.add_subtrees(full, trial, -full.depth.astype(float), -depths.astype(float), tick)
        else:
            for depth in depths.tolist():
                scores.add_tree(depth, at_depth(full, depth, tick), trial, tick)
    return scores.curve("depth", depths, leaves)


def by_alpha(
    data: Dataset, settings: Settings, plan: Plan, progress: Progress = unwatched
) -> Curve:
    """At each subtree of the cost-complexity sequence, whatever pruning is in force."""
    settings, trials = suited(settings, data), trials_of(data, plan)
    whole = grow_unpruned(data, settings, stage(progress, 0, 0.1))
    links = WeakestLinks.of(whole, stage(progress, 0.1, 0.1))
    alphas, points = links.alphas, typical(links.alphas)
    scores = _CurveBuilder(data, trials, len(alphas), stage(progress, 0.1, 1))
    if len(alphas) > _MOST_ALPHAS and (
        scores.training.has_gaps(whole) or scores.test.has_gaps(whole)
    ):
        # Most are kept among the small trees, where each step matters.
        kept = np.unique(
            len(alphas) - np.geomspace(1, len(alphas), _MOST_ALPHAS).round().astype(int)
        )
        alphas, points = alphas[kept], points[kept]
        scores = _CurveBuilder(data, trials, len(alphas), stage(progress, 0.1, 1))
    for trial, tick in scores.trials():
        full = whole if trial.data is data else grow_unpruned(trial.data, settings, tick)
        cut_from = (links if full is whole else WeakestLinks.of(full, tick)).cut_from
        scores.add_subtrees(full, trial, cut_from, points, tick)
    return scores.curve("alpha", alphas, links.leaves_at(alphas))


def by_rows(data: Dataset, settings: Settings, plan: Plan, progress: Progress = unwatched) -> Curve:
    """The learning curve: each trial grows from a tenth of its rows, then two tenths, and so on."""
    trials = trials_of(data, plan)
    steps = min(_ROW_STEPS, max(size_of(data.training) // 2, 1))
    scores, (rows, leaves) = _CurveBuilder(data, trials, steps, progress), np.zeros((2, steps))
    for trial, tick in scores.trials():
        for step in range(steps):
            part = trial.data
            if step + 1 < steps and size_of(part.training) > 1:
                part = replace(part, training=set_aside(part, (step + 1) / steps, plan.seed)[1])
            tree = fit(part, settings, tick)
            scores.add_tree(step, tree, trial, tick)
            rows[step] += size_of(part.training) / trials.count
            leaves[step] += tree.leaves / trials.count
    return scores.curve("rows", rows.round(), leaves)


CURVES: dict[str, Callable[[Dataset, Settings, Plan, Progress], Curve]] = {
    "depth": by_depth,
    "alpha": by_alpha,
    "rows": by_rows,
}
