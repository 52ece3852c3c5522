"""Testing the settings by a plan, and the figures that sum up the answers."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from itertools import tee
from typing import Any

import numpy as np
from numpy.typing import NDArray

from id3desk.engine.criteria import TIE
from id3desk.engine.data import Dataset
from id3desk.engine.evaluate.plans import Plan, trials_of
from id3desk.engine.fit import fit, fit_each, methods_for, suited
from id3desk.engine.frontier import Frontier
from id3desk.engine.grown import GrownTree
from id3desk.engine.predict.bulk import outputs
from id3desk.engine.predict.cases import find_columns, mostly_unmatched
from id3desk.engine.settings import METHODS, Settings
from id3desk.progress import Progress, stage, unwatched
from id3desk.table.arrays import Floats, Ints, run_starts, sums_by

_MOST_PROBABILITIES = 1 << 25


@dataclass(frozen=True, eq=False)
class Evaluation:
    plan: Plan
    settings: Settings
    trials: int
    rows: Ints
    weights: Floats
    truth: NDArray[Any]
    predicted: NDArray[Any]
    """These four have one entry for each case that was tested."""
    usual: float
    """What the table as a whole answers: its majority class, or its mean."""
    unmatched: list[str]
    """The columns of a test file whose values mostly are not the table's."""

    @property
    def weight(self) -> float:
        return float(self.weights.sum())

    def _mean(self, values: NDArray[Any]) -> float:
        return float(values @ self.weights) / self.weight


@dataclass(frozen=True, eq=False)
class ClassEvaluation(Evaluation):
    classes: list[str]
    probabilities: Floats | None
    """Cases × the table's classes. None if there would be too many to keep."""
    ties: float
    """The weight of the cases whose answer a tie between classes decided."""

    @property
    def right(self) -> float:
        return float(self.confusion.trace())

    @property
    def accuracy(self) -> float:
        return self.right / self.weight

    @property
    def baseline(self) -> float:
        return self._mean(self.truth == self.usual)

    @cached_property
    def confusion(self) -> Floats:
        """True classes × predicted classes."""
        size = len(self.classes)
        cells = self.truth.astype(np.intp) * size + self.predicted
        return sums_by(cells, self.weights, size**2).reshape(size, size)

    @cached_property
    def scores(self) -> Floats:
        """Classes × (precision, recall, F1); NaN where there is nothing to divide by."""
        hits, said, were = (
            np.diag(self.confusion),
            self.confusion.sum(axis=0),
            self.confusion.sum(axis=1),
        )
        with np.errstate(invalid="ignore"):
            return np.stack([hits / said, hits / were, 2 * hits / (said + were)], axis=1)

    @property
    def kappa(self) -> float:
        """Cohen's. NaN where chance alone would get everything right."""
        chance = float(self.confusion.sum(axis=0) @ self.confusion.sum(axis=1)) / self.weight**2
        return (self.accuracy - chance) / (1 - chance) if chance < 1 - 1e-12 else np.nan

    def roc(self, label: int) -> tuple[Floats, Floats, Floats] | None:
        """Of one class against the rest: thresholds from the top, false and true positive rates."""
        is_it = self.truth == label
        if self.probabilities is None or label >= self.probabilities.shape[1]:
            return None
        if is_it.all() or not is_it.any():
            return None
        chances = self.probabilities[:, label].round(12)
        order = np.argsort(-chances)
        starts = run_starts(chances[order])  # type: ignore[arg-type]
        false, true = (
            np.append(0, np.cumsum(np.add.reduceat((self.weights * each)[order], starts)))
            for each in (~is_it, is_it)
        )
        return np.append(np.inf, chances[order[starts]]), false / false[-1], true / true[-1]

    @cached_property
    def auc(self) -> Floats:
        """For each class against the rest; NaN where it has no ROC curve."""
        curves = map(self.roc, range(len(self.classes)))
        return np.array([np.trapezoid(each[2], each[1]) if each else np.nan for each in curves])

    def rows_in(self, truth: int, predicted: int) -> Ints:
        return np.unique(self.rows[(self.truth == truth) & (self.predicted == predicted)])


@dataclass(frozen=True, eq=False)
class NumberEvaluation(Evaluation):
    def errors(self, predicted: Floats | float) -> tuple[float, float, float]:
        """RMSE, MAE and R² of these answers. R² is NaN where the true values are all equal."""
        squared = self._mean(np.square(self.truth - predicted))
        spread = self._mean(np.square(self.truth - self._mean(self.truth)))
        r2 = 1 - squared / spread if np.ptp(self.truth) else np.nan
        return squared**0.5, self._mean(abs(self.truth - predicted)), r2


def evaluate(
    data: Dataset, settings: Settings, plan: Plan, progress: Progress = unwatched
) -> Evaluation:
    """A fresh tree is grown and pruned for each trial."""
    trials, settings = trials_of(data, plan), suited(settings, data)
    keeps = len(trials.truth) * len(data.classes) <= _MOST_PROBABILITIES
    rows, weights, predicted, chances, ties = [], [], [], [], 0.0
    step = _MOST_PROBABILITIES // max(len(data.classes), 1)
    each, ahead = tee(trials.each)
    fitted = fit_each((trial.data for trial in ahead), trials.count, settings, progress)
    for trial, (tree, report) in zip(each, fitted, strict=True):
        tested = trial.tested(tree)
        for cases in (tested.take(slice(n, n + step)) for n in range(0, len(tested), step)):
            found = outputs(tree, trials.columns, cases.rows, report)
            rows.append(cases.rows)
            weights.append(cases.each_weight)
            predicted.append(data.target_kind.answers(found))
            if keeps:
                chances.append(found)
            by_class = np.ascontiguousarray(found.T)
            ties += weights[-1] @ ((by_class >= by_class.max(axis=0) - TIE).sum(axis=0) > 1)
    truth, unmatched = trials.truth[np.concatenate(rows)], []
    if plan.kind == "file" and plan.test:
        unmatched = mostly_unmatched(find_columns(plan.test, data, ()), data, tree.used)
        if data.classes and np.mean(truth >= len(data.classes)) > 0.5:
            unmatched.append(data.target.name)
    # Not each fold's own majority: leaving one row out of a balanced table would make that 0%.
    usual = Frontier.of(data, data.training, settings.missing).statistics.answer.item()
    arrays = np.concatenate(rows), np.concatenate(weights), truth, np.concatenate(predicted)
    if data.is_regression:
        return NumberEvaluation(plan, settings, trials.count, *arrays, usual, unmatched)
    kept = np.concatenate(chances) if keeps else None
    return ClassEvaluation(
        plan, settings, trials.count, *arrays, usual, unmatched, trials.classes, kept, float(ties)
    )


def compare(
    data: Dataset, plan: Plan, progress: Progress = unwatched
) -> dict[str, tuple[GrownTree, Evaluation]]:
    """Each method as it comes: its tree of the whole table, and its results on the same folds."""
    names = methods_for(data.is_regression)
    results = {}
    for number, name in enumerate(names):
        report = stage(progress, number / len(names), (number + 1) / len(names))
        tree = fit(data, METHODS[name], stage(report, 0, 0.1))
        results[name] = tree, evaluate(data, METHODS[name], plan, stage(report, 0.1, 1))
    return results
