"""Sending cases down a tree, many at a time."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from id3desk.engine import parallel
from id3desk.engine.criteria import TIE
from id3desk.engine.dataset import Dataset, sides, values_of
from id3desk.engine.tree import ROOT, Tree, majority
from id3desk.errors import InputError
from id3desk.i18n import _
from id3desk.progress import Progress, unwatched
from id3desk.table.arrays import Bools, Floats, Ints, ranges
from id3desk.table.cells import Cells
from id3desk.table.table import Table, find_name
from id3desk.table.values import UNKNOWN, UNSEEN, Categories, Numbers

Columns = Sequence[Ints | Floats]
"""One array per feature, as its `encode` gives: codes for categories, floats for numbers."""

T = TypeVar("T")

_BATCH = 1 << 16
_MOST_FRAGMENTS = 1 << 20


@dataclass(frozen=True, eq=False)
class _Visit:
    """Cases at nodes of one depth."""

    case: Ints
    node: Ints
    weight: Floats
    ends: Bools
    """At a leaf, or where the case's value has no branch."""
    missing: Bools


class Router:
    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self._used = sorted(feature for group in tree.order for feature in group)
        # A leaf reads a last, extra slot, which holds no value that has a branch.
        slots = np.full(len(tree.data.features) + 1, len(self._used))
        slots[self._used] = np.arange(len(self._used))
        self._slot = slots[tree.feature]
        is_category = np.array([isinstance(each, Categories) for each in tree.data.features])
        self._has_cut = ~np.isnan(tree.threshold)
        self._one_value = self._has_cut & is_category[tree.feature]
        self._any_cut, self._any_one_value = self._has_cut.any(), self._one_value.any()
        self._width = int(tree.branch.max()) + 2
        self._keys = tree.parent * self._width + tree.branch

    @property
    def features(self) -> int:
        return len(self._used)

    def visits(self, columns: Columns, cases: Ints) -> Iterator[_Visit]:
        """Depth first, so that cases with many gaps never fill the memory."""
        tree, count = self.tree, len(cases)
        rows = [columns[feature].take(cases) for feature in self._used]
        values = np.concatenate([*rows, np.full(count, UNSEEN, dtype=np.int8)])
        stack = [(np.arange(count), np.full(count, ROOT), np.ones(count))]
        while stack:
            case, node, weight = stack.pop()
            branch = self._branches(node, values.take(self._slot.take(node) * count + case))
            missing, first = branch == UNKNOWN, tree.child_start.take(node)
            child = self._children(node, first, branch)
            if not missing.any():
                yield _Visit(case, node, weight, child < 0, missing)
                if len(going := np.flatnonzero(child >= 0)):
                    stack.append((case.take(going), child.take(going), weight.take(going)))
                continue
            copies = np.where(missing, tree.child_start[node + 1] - first, child >= 0)
            if copies.sum() > _MOST_FRAGMENTS and len(case) > 1:
                halves = (np.array_split(array, 2) for array in (case, node, weight))
                stack.extend(zip(*halves, strict=True))
                continue
            yield _Visit(case, node, weight, copies == 0, missing)
            child = ranges(np.where(missing, first, child), copies)
            share = np.where(np.repeat(missing, copies), tree.share[child], 1.0)
            stack.append((np.repeat(case, copies), child, np.repeat(weight, copies) * share))

    def _branches(self, node: Ints, value: Floats) -> Ints:
        branch = value
        if self._any_cut:
            threshold = self.tree.threshold.take(node)
            branch = np.where(self._has_cut.take(node), sides(value, threshold), value)
            if self._any_one_value:
                other = np.where(value == UNKNOWN, UNKNOWN, value != threshold)
                branch = np.where(self._one_value.take(node), other, branch)
        return branch.astype(np.intp)

    def _children(self, node: Ints, first: Ints, branch: Ints) -> Ints:
        """The child for each branch, or -1."""
        wanted = node * self._width + np.minimum(branch, self._width - 1)
        # Most nodes have every branch, and then the child is found without a search.
        child, valid = first + branch, branch >= 0
        astray = np.flatnonzero(valid & (self._keys.take(child, mode="clip") != wanted))
        last = len(self._keys) - 1
        np.minimum(child, last, out=child)
        child[astray] = np.searchsorted(self._keys, wanted[astray])
        valid[astray] = self._keys.take(child[astray], mode="clip") == wanted[astray]
        child[~valid] = -1
        return child


def _blend(tree: Tree, case: Ints, node: Ints, weight: Floats, into: Floats) -> None:
    """Add the class shares of `node` to the probabilities of `case`."""
    lengths = tree.count_start[node + 1] - tree.count_start[node]
    cells = ranges(tree.count_start[node], lengths)
    shares = tree.count_weight[cells] * np.repeat(weight / tree.weight[node], lengths)
    where = np.repeat(case, lengths) * into.shape[1] + tree.count_class[cells]
    np.add.at(into.reshape(-1), where, shares)


def _batches(
    tree: Tree, columns: Columns, cases: Ints, keep: Callable[[Floats], T], progress: Progress
) -> list[T]:
    """What `keep` makes of each batch's probabilities."""
    router = Router(tree)
    size = max(256, min(_BATCH, (1 << 22) // max(router.features, len(tree.data.classes))))

    def work(start: int) -> T:
        batch = cases[start : start + size]
        result = np.zeros((len(batch), len(tree.data.classes)))
        for visit in router.visits(columns, batch):
            progress(start / len(cases))
            if len(ends := np.flatnonzero(visit.ends)):
                _blend(tree, visit.case[ends], visit.node[ends], visit.weight[ends], result)
        return keep(result)

    return parallel.each(work, range(0, len(cases), size))


def _likeliest(shares: Floats) -> Ints:
    # Turned, because numpy is slow along a short last axis.
    by_class = np.ascontiguousarray(shares.T)
    return np.asarray((by_class >= by_class.max(axis=0) - TIE).argmax(axis=0))


def probabilities(tree: Tree, columns: Columns) -> Floats:
    """Cases by classes."""
    batches = _batches(tree, columns, np.arange(len(columns[0])), np.asarray, unwatched)
    return np.concatenate([np.empty((0, len(tree.data.classes))), *batches])


def classify(
    tree: Tree, columns: Columns, cases: Ints | None = None, progress: Progress = unwatched
) -> Ints:
    """The likeliest class of each case; the table's first among equals."""
    cases = np.arange(len(columns[0])) if cases is None else cases
    labels = _batches(tree, columns, cases, _likeliest, progress)
    return np.concatenate([np.empty(0, dtype=np.intp), *labels])


def find_columns(table: Table, data: Dataset, needed: Iterable[int]) -> dict[int, Cells]:
    """The cells of another table that hold each feature, matched by name."""
    places = {index: find_name(name, table.names) for index, name in enumerate(data.names)}
    for index in needed:
        if places[index] is None:
            raise InputError(_("The cases have no column {name}; add it.", name=data.names[index]))
    return {
        index: table.columns[place].cells for index, place in places.items() if place is not None
    }


def columns_in(table: Table, data: Dataset, needed: Iterable[int]) -> Columns:
    found, blank = find_columns(table, data, needed), Cells.repeated("", table.rows)
    columns = (found.get(index, blank).compact() for index in range(len(data.features)))
    return [
        each.encode(cells.vocabulary.texts)[cells.codes]
        for each, cells in zip(data.features, columns, strict=True)
    ]


def classify_rows(tree: Tree, rows: Ints, progress: Progress = unwatched) -> Ints:
    """The class that the tree gives some rows of its own table."""
    return classify(tree, [values_of(each) for each in tree.data.features], rows, progress)


def held_right(tree: Tree, progress: Progress = unwatched) -> int:
    held = tree.data.held
    return int(
        np.count_nonzero(classify_rows(tree, held, progress) == tree.data.target.codes[held])
    )


def rows_right(tree: Tree, progress: Progress = unwatched) -> int:
    """How many of its training rows the tree gets right."""
    data = tree.data
    if any(data.features[index].has_missing for group in tree.order for index in group):
        labels = classify_rows(tree, data.rows, progress)
        return int(np.count_nonzero(labels == data.target.codes[data.rows]))
    # With nothing missing, each row ends in the leaf that counted it.
    majorities = tree.majorities
    return round(float(majorities[tree.feature < 0].sum()))


@dataclass(frozen=True, eq=False)
class Prediction:
    """One case's answer and its way there."""

    tree: Tree
    case: Mapping[int, str]
    """The text given for each feature, by the feature's place."""
    probabilities: Floats
    visited: list[int]
    """Every node that the case reached, from the root down."""
    ends: list[int]
    blended: list[int]
    """The nodes where a missing value followed every branch."""

    @property
    def labels(self) -> list[int]:
        """The likeliest classes. The first is the answer."""
        return majority(self.probabilities)

    @property
    def answer(self) -> str:
        return self.tree.data.classes[self.labels[0]]

    @property
    def path(self) -> list[int]:
        """From the root to where the case ends, or first meets an unknown value."""
        return self.tree.path((self.blended or self.ends)[0])

    @property
    def stopped(self) -> list[int]:
        """The nodes where the case's value had no branch."""
        return [node for node in self.ends if not self.tree.is_leaf(node)]

    def value(self, node: int) -> str | None:
        """The case's value for a node's feature as the table spells it, or None if missing."""
        feature, text = (
            self.tree.split_feature(node),
            self.case.get(int(self.tree.feature[node]), ""),
        )
        if feature.matching.is_missing(text):
            return None
        if isinstance(feature, Categories) and (code := feature.encode([text])[0]) >= 0:
            return feature.values[int(code)]
        return text.strip()


def predict_each(tree: Tree, cases: Sequence[Mapping[int, str]]) -> Iterator[Prediction]:
    """Explained predictions for cases given as text. A feature that is left out is missing."""
    router = Router(tree)
    for start in range(0, len(cases), 1024):
        batch = cases[start : start + 1024]
        columns = [
            feature.encode(case.get(index, "") for case in batch)
            for index, feature in enumerate(tree.data.features)
        ]
        result = np.zeros((len(batch), len(tree.data.classes)))
        traces: list[tuple[list[int], list[int], list[int]]] = [([], [], []) for _case in batch]
        for visit in router.visits(columns, np.arange(len(batch))):
            if len(ends := np.flatnonzero(visit.ends)):
                _blend(tree, visit.case[ends], visit.node[ends], visit.weight[ends], result)
            for kind, which in enumerate(
                (np.arange(len(visit.case)), ends, np.flatnonzero(visit.missing))
            ):
                pairs = zip(visit.case[which].tolist(), visit.node[which].tolist(), strict=True)
                for case_number, node in pairs:
                    traces[case_number][kind].append(node)
        for case, shares, trace in zip(batch, result, traces, strict=True):
            yield Prediction(tree, case, shares, *trace)


def predict(tree: Tree, case: Mapping[int, str]) -> Prediction:
    return next(predict_each(tree, [case]))


def predict_named(tree: Tree, case: Mapping[str, str]) -> Prediction:
    names = enumerate(tree.data.names)
    return predict(tree, {index: case[name] for index, name in names if name in case})


def next_question(prediction: Prediction) -> int | None:
    """The first node on the case's way whose feature has not been asked about."""
    feature = prediction.tree.feature
    return next((node for node in prediction.blended if feature[node] not in prediction.case), None)


def number_range(feature: Numbers) -> tuple[float, float] | None:
    known = feature.numbers[~np.isnan(feature.numbers)]
    return (float(known.min()), float(known.max())) if len(known) else None
