"""Sending cases down a tree, many at a time."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from id3desk.engine.dataset import sides
from id3desk.engine.tree import ROOT, Tree
from id3desk.table.arrays import Bools, Floats, Ints, ranges
from id3desk.table.values import UNKNOWN, UNSEEN, Categories

Columns = Sequence[Ints | Floats]
"""One array per feature, as its `encode` gives: codes for categories, floats for numbers."""

_MOST_FRAGMENTS = 1 << 20


@dataclass(frozen=True, eq=False)
class Visit:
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
        self._used = sorted(tree.used)
        # A leaf reads a last, extra slot, which holds no value that has a branch.
        slots = np.full(len(tree.data.features) + 1, len(self._used))
        slots[self._used] = np.arange(len(self._used))
        self._slot = slots[tree.feature]
        is_category = np.array([isinstance(each, Categories) for each in tree.data.features])
        self._has_cut = ~np.isnan(tree.threshold)
        self._one_value = self._has_cut & is_category[tree.feature]
        self._any_cut, self._any_one_value = self._has_cut.any(), self._one_value.any()
        self._only_numbers = not is_category[self._used].any()
        self._width = int(tree.branch.max()) + 2
        self._keys = tree.parent * self._width + tree.branch

    @property
    def features(self) -> int:
        return len(self._used)

    def _values(self, columns: Columns, cases: Ints) -> Floats:
        rows = [columns[feature].take(cases) for feature in self._used]
        return np.concatenate([*rows, np.full(len(cases), UNSEEN, dtype=np.int8)])

    @cached_property
    def _onward(self) -> tuple[Ints, Ints] | None:
        """The child by a branch is `children[start[node] + branch]`, or else the node itself."""
        tree = self.tree
        # With room for the codes below 0, and at a leaf for the 0 that a comparison gives.
        widths = np.maximum(tree.widths, 1) - UNSEEN
        if widths.sum() > 32 * len(tree):  # Many splits on a feature with very many values.
            return None
        start, children = (
            np.cumsum(widths) - widths - UNSEEN,
            np.repeat(np.arange(len(tree)), widths),
        )
        children[start[tree.parent[1:]] + tree.branch[1:]] = np.arange(1, len(tree))
        return start, children

    def leaves(self, columns: Columns, cases: Ints) -> Ints:
        """The quick way to each case's leaf. It gives -1 for those that need `visits`."""
        tree, ended = self.tree, np.full(len(cases), ROOT)
        if self._onward:
            start, children = self._onward
            values, case, node = self._values(columns, cases), np.arange(len(cases)), ended.copy()
            plain = self._only_numbers and not np.isnan(values).any()
            while len(case):
                for _step in range(3):  # Sorting out who has arrived costs more than a step.
                    value = values.take(self._slot.take(node) * len(cases) + case)
                    branch = (
                        value > tree.threshold.take(node) if plain else self._branches(node, value)
                    )
                    before, node = node, children.take(start.take(node) + branch)
                ended[case] = node
                going = np.flatnonzero(node != before)
                case, node = case.take(going), node.take(going)
        return np.where(tree.feature.take(ended) < 0, ended, -1)

    def visits(self, columns: Columns, cases: Ints) -> Iterator[Visit]:
        """Depth first, so that gaps never fill the memory."""
        tree, count = self.tree, len(cases)
        values = self._values(columns, cases)
        stack = [(np.arange(count), np.full(count, ROOT), np.ones(count))]
        while stack:
            case, node, weight = stack.pop()
            branch = self._branches(node, values.take(self._slot.take(node) * count + case))
            missing, first = branch == UNKNOWN, tree.child_start.take(node)
            child = self._children(node, first, branch)
            if not missing.any():
                yield Visit(case, node, weight, child < 0, missing)
                if len(going := np.flatnonzero(child >= 0)):
                    stack.append((case.take(going), child.take(going), weight.take(going)))
                continue
            copies = np.where(missing, tree.child_start[node + 1] - first, child >= 0)
            if copies.sum() > _MOST_FRAGMENTS and len(case) > 1:
                halves = (np.array_split(array, 2) for array in (case, node, weight))
                stack.extend(zip(*halves, strict=True))
                continue
            yield Visit(case, node, weight, copies == 0, missing)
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


def blend(tree: Tree, visit: Visit, into: Floats) -> None:
    """Add the class shares of the nodes where cases end to those cases' probabilities."""
    ends = np.flatnonzero(visit.ends)
    case, node, weight = visit.case[ends], visit.node[ends], visit.weight[ends]
    lengths = tree.count_start[node + 1] - tree.count_start[node]
    cells = ranges(tree.count_start[node], lengths)
    shares = tree.count_weight[cells] * np.repeat(weight / tree.weight[node], lengths)
    where = np.repeat(case, lengths) * into.shape[1] + tree.count_class[cells]
    np.add.at(into.reshape(-1), where, shares)
