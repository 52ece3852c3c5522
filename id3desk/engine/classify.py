"""The classes and probabilities of many cases."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

import numpy as np

from id3desk import parallel
from id3desk.engine.criteria import TIE
from id3desk.engine.dataset import values_of
from id3desk.engine.routing import Columns, Router, Visit, blend
from id3desk.engine.tree import Tree
from id3desk.progress import Progress, stage, unwatched
from id3desk.table.arrays import Floats, Ints

T = TypeVar("T")

_BATCH = 1 << 15


def _batch_size(router: Router) -> int:
    return max(256, min(_BATCH, (1 << 22) // max(router.features, len(router.tree.data.classes))))


def find_leaves(tree: Tree, columns: Columns, cases: Ints, progress: Progress) -> Ints:
    """Each case's leaf; or -1, as for one that meets a gap or a value with no branch."""
    router = Router(tree)
    size = _batch_size(router)

    def work(start: int) -> Ints:
        progress(start / len(cases))
        return router.leaves(columns, cases[start : start + size])

    return np.concatenate([cases[:0], *parallel.each(work, range(0, len(cases), size))])


def _blended(
    tree: Tree, columns: Columns, cases: Ints, keep: Callable[[Floats], T], progress: Progress
) -> list[T]:
    """What `keep` makes of each batch's probabilities."""
    if not len(cases):
        return []
    router = Router(tree)
    size = _batch_size(router)

    def work(start: int) -> T:
        batch = cases[start : start + size]
        result = np.zeros((len(batch), len(tree.data.classes)))
        for visit in router.visits(columns, batch):
            progress(start / len(cases))
            blend(tree, visit, result)
        return keep(result)

    return parallel.each(work, range(0, len(cases), size))


def _likeliest(shares: Floats) -> Ints:
    # Turned, because numpy is slow along a short last axis.
    by_class = np.ascontiguousarray(shares.T)
    return np.asarray((by_class >= by_class.max(axis=0) - TIE).argmax(axis=0))


def probabilities(tree: Tree, columns: Columns) -> Floats:
    """Cases by classes."""
    leaves = find_leaves(tree, columns, np.arange(len(columns[0])), unwatched)
    result, cases = np.zeros((len(leaves), len(tree.data.classes))), np.arange(len(leaves))
    arrived = leaves >= 0
    blend(tree, Visit(cases, leaves, np.ones(len(leaves)), arrived, ~arrived), result)
    if batches := _blended(tree, columns, cases[~arrived], np.asarray, unwatched):
        result[~arrived] = np.concatenate(batches)
    return result


def classify(
    tree: Tree, columns: Columns, cases: Ints | None = None, progress: Progress = unwatched
) -> Ints:
    """The likeliest class of each case; the table's first among equals."""
    cases = np.arange(len(columns[0])) if cases is None else cases
    leaves = find_leaves(tree, columns, cases, stage(progress, 0, 0.2))
    labels, astray = tree.label.take(leaves), leaves < 0
    if batches := _blended(tree, columns, cases[astray], _likeliest, stage(progress, 0.2, 1)):
        labels[astray] = np.concatenate(batches)
    return labels


def classify_rows(tree: Tree, rows: Ints, progress: Progress = unwatched) -> Ints:
    """The class that the tree gives some rows of its own table."""
    return classify(tree, [values_of(each) for each in tree.data.features], rows, progress)


def _right(tree: Tree, rows: Ints, progress: Progress) -> int:
    labels = classify_rows(tree, rows, progress)
    return int(np.count_nonzero(labels == tree.data.target.codes[rows]))


def held_right(tree: Tree, progress: Progress = unwatched) -> int:
    return _right(tree, tree.data.held, progress)


def rows_right(tree: Tree, progress: Progress = unwatched) -> int:
    """How many of its training rows the tree gets right."""
    data = tree.data
    if any(data.features[index].has_missing for index in tree.used):
        return _right(tree, data.rows, progress)
    # With nothing missing, each row ends in the leaf that counted it.
    return round(float(tree.majorities[tree.feature < 0].sum()))
