"""Pruning a grown tree: against validation rows, or by C4.5's estimate of the errors."""

from dataclasses import replace
from statistics import NormalDist

import numpy as np

from id3desk.engine.criteria import TIE
from id3desk.engine.dataset import Dataset, values_of
from id3desk.engine.grow import grow_unpruned
from id3desk.engine.routing import Router
from id3desk.engine.sampling import share_of
from id3desk.engine.settings import Settings
from id3desk.engine.stopping import Reason
from id3desk.engine.tree import Pruning, Tree
from id3desk.progress import Progress, unwatched
from id3desk.table.arrays import Floats

ERROR_SLACK = 0.1
"""As in C4.5, a subtree must save this many estimated errors to be kept."""


def with_validation(data: Dataset, settings: Settings) -> Dataset:
    """Where pruning needs validation rows and none is marked, a third are set aside."""
    if not settings.validates or len(data.held):
        return data
    held = share_of(data.rows, data.target.codes, 1 / 3, settings.seed)
    return replace(data, rows=np.setdiff1d(data.rows, held, assume_unique=True), held=held)


def grow(
    data: Dataset, settings: Settings, progress: Progress = unwatched, earlier: Tree | None = None
) -> Tree:
    full = grow_unpruned(with_validation(data, settings), settings, progress, earlier)
    return prune(full, progress)


def prune(tree: Tree, progress: Progress = unwatched) -> Tree:
    method = tree.settings.prune
    if method == "none" or not tree.settings.finish:  # A half-built tree cannot be judged.
        return tree
    # Costs are wrong validation rows, or estimated errors.
    as_leaf, stopped = _wrong(tree, progress) if tree.settings.validates else (_estimated(tree), 0)
    as_split, best = np.zeros(len(tree)) + stopped, as_leaf.copy()
    pruned = np.zeros(len(tree), dtype=bool)
    margin = {"pre": TIE, "post": -TIE, "error": ERROR_SLACK}[method]
    for level in reversed(tree.levels()):
        pruned[level] = (tree.feature[level] >= 0) & (as_leaf[level] <= as_split[level] + margin)
        if method != "pre":
            best[level] = np.where(
                pruned[level] | (tree.feature[level] < 0), as_leaf[level], as_split[level]
            )
        if level.start:
            np.add.at(as_split, tree.parent[level], best[level])
    record = Pruning(tree, pruned, as_leaf, as_split, tree.survivors(pruned))
    return replace(tree.cut(pruned, Reason.PRUNED), pruning=record)


def _wrong(tree: Tree, progress: Progress) -> tuple[Floats, Floats]:
    """By node: the validation rows that its class gets wrong, and those of them with no branch."""
    data, router = tree.data, Router(tree)
    columns = [values_of(each) for each in data.features]
    wrong, stopped = np.zeros((2, len(tree)))
    for start in range(0, len(data.held), 20_000):
        cases = data.held[start : start + 20_000]
        for visit in router.visits(columns, cases):
            progress(1)
            weight = visit.weight * (data.target.codes[cases[visit.case]] != tree.label[visit.node])
            np.add.at(wrong, visit.node, weight)
            np.add.at(stopped, visit.node, weight * visit.ends)
    return wrong, stopped


def _estimated(tree: Tree) -> Floats:
    """Each node's rows times the upper confidence limit of its error rate as a leaf."""
    confidence, rows = tree.settings.confidence, tree.weight
    errors = np.maximum(rows - tree.majorities, 0)
    z = -NormalDist().inv_cdf(confidence)

    def normal(errors: Floats) -> Floats:
        rate = np.minimum((errors + 0.5) / rows, 1)
        spread = z * np.sqrt(rate * (1 - rate) / rows + z**2 / (4 * rows**2))
        return np.asarray(rows * (rate + z**2 / (2 * rows) + spread) / (1 + z**2 / rows))

    # The normal approximation fails below one error, where the limit for none is exact.
    none = rows * (1 - confidence ** (1 / rows))
    return np.where(errors < 1, none + errors * (normal(np.ones(len(rows))) - none), normal(errors))
