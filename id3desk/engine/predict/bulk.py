"""The answers to many cases, and what those answers cost."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from id3desk import parallel
from id3desk.engine.data import Sample
from id3desk.engine.grown import GrownTree
from id3desk.engine.predict.routing import Columns, Router
from id3desk.engine.tree import Tree
from id3desk.progress import Progress, stage, unwatched
from id3desk.table.arrays import Floats, Ints

T = TypeVar("T")

_BATCH = 1 << 15
_FEW = 100
"""For so few cases, trying `find_leaves` first costs more than it saves."""


def _batch_size(router: Router, cases: int) -> int:
    widest = max(router.features, router.tree.statistics.outputs)
    most = max(256, min(_BATCH, (1 << 22) // widest))
    return parallel.even_share(cases, most)


def find_leaves(router: Router, columns: Columns, cases: Ints, progress: Progress) -> Ints:
    """Each case's leaf; or -1, as for one that meets a gap or a value with no branch."""
    size = _batch_size(router, len(cases))

    def work(start: int) -> Ints:
        progress(start / len(cases))
        return router.leaves(columns, cases[start : start + size])

    return np.concatenate([cases[:0], *parallel.each(work, range(0, len(cases), size))])


def _blended(
    router: Router, columns: Columns, cases: Ints, keep: Callable[[Floats], T], progress: Progress
) -> list[T]:
    """What `keep` makes of each batch's outputs."""
    if not len(cases):
        return []
    tree, size = router.tree, _batch_size(router, len(cases))

    def work(start: int) -> T:
        batch = cases[start : start + size]
        result = np.zeros((len(batch), tree.statistics.outputs))
        for visit in router.visits(columns, batch):
            progress(start / len(cases))
            visit.add_outputs(tree, result)
        return keep(result)

    return parallel.each(work, range(0, len(cases), size))


def outputs(
    tree: Tree, columns: Columns, cases: Ints | None = None, progress: Progress = unwatched
) -> Floats:
    """Cases × outputs: each class's probability, or the one mean."""
    cases = np.arange(len(columns[0])) if cases is None else cases
    router = Router(tree)
    if 0 < len(cases) <= _FEW:
        return np.concatenate(_blended(router, columns, cases, np.asarray, progress))
    leaves = find_leaves(router, columns, cases, stage(progress, 0, 0.2))
    result, arrived = np.zeros((len(cases), tree.statistics.outputs)), np.flatnonzero(leaves >= 0)
    tree.statistics.add_outputs(leaves[arrived], np.ones(len(arrived)), arrived, result)
    unplaced = leaves < 0
    if batches := _blended(router, columns, cases[unplaced], np.asarray, stage(progress, 0.2, 1)):
        result[unplaced] = np.concatenate(batches)
    return result


def answers(
    tree: Tree, columns: Columns, cases: Ints | None = None, progress: Progress = unwatched
) -> NDArray[Any]:
    """Each case's likeliest class, the first among equals; or its mean."""
    cases = np.arange(len(columns[0])) if cases is None else cases
    leaves = find_leaves(router := Router(tree), columns, cases, stage(progress, 0, 0.2))
    found, unplaced = tree.statistics.answer.take(leaves), leaves < 0
    keep = tree.schema.target_kind.answers
    if batches := _blended(router, columns, cases[unplaced], keep, stage(progress, 0.2, 1)):
        found[unplaced] = np.concatenate(batches)
    return found


def loss_on(
    tree: Tree, columns: Columns, truth: NDArray[Any], cases: Sample, progress: Progress = unwatched
) -> float:
    """The weight of the cases that the tree gets wrong, or their squared error."""
    losses = tree.schema.target_kind.loss(
        truth[cases.rows], answers(tree, columns, cases.rows, progress)
    )
    return float(losses.sum() if cases.weights is None else losses @ cases.weights)


def held_loss(tree: GrownTree, progress: Progress = unwatched) -> float:
    return loss_on(tree, tree.data.columns, tree.data.truth.values, tree.data.held, progress)


def training_loss(tree: GrownTree, progress: Progress = unwatched) -> float:
    data = tree.data
    if any(data.features[index].has_missing for index in tree.used):
        return loss_on(tree, data.columns, data.truth.values, data.training, progress)
    # With nothing missing, each row ends in the leaf that counted it.
    return float(tree.statistics.loss[tree.feature < 0].sum())


def losses_by_node(
    tree: Tree, columns: Columns, truth: NDArray[Any], cases: Sample, progress: Progress = unwatched
) -> tuple[Floats, Floats]:
    """What each node's own answer costs: on the cases that reach it, and on those that end there.

    A case with a gap counts in each branch by its share.
    """
    router, answer, loss = Router(tree), tree.statistics.answer, tree.schema.target_kind.loss
    reaching, ending = np.zeros((2, len(tree)))
    for start in range(0, len(cases), 20_000):
        batch = cases.take(slice(start, start + 20_000))
        for visit in router.visits(columns, batch.rows):
            progress(start / len(cases))
            cost = visit.share * loss(truth[batch.rows[visit.case]], answer[visit.node])
            if batch.weights is not None:
                cost *= batch.weights[visit.case]
            np.add.at(reaching, visit.node, cost)
            np.add.at(ending, visit.node, cost * visit.ends)
    return reaching, ending


def losses_as_cut(
    tree: Tree, by_node: tuple[Floats, Floats], cut_from: Floats, points: Floats
) -> Floats:
    """The loss of each of a family of subtrees, from `losses_by_node`.

    At each of the `points`, the splits whose `cut_from` is at most that point are leaves. A split
    is never cut later than its parent.
    """
    reaching, ending = by_node
    splits = np.flatnonzero(tree.feature >= 0)
    splits = splits[np.argsort(cut_from[splits], kind="stable")]
    rise = (reaching - ending - tree.sum_over_children(reaching))[splits]
    steps = np.append(0, np.cumsum(rise)) + ending.sum()
    return np.asarray(np.maximum(steps[cut_from[splits].searchsorted(points, side="right")], 0))
