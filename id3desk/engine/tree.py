"""A grown tree, frozen into flat arrays."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import filterfalse, islice, pairwise

import numpy as np

from id3desk.engine.criteria import TIE
from id3desk.engine.dataset import Dataset, Sample, is_multiway
from id3desk.engine.hand import Choice, Route, branch_key
from id3desk.engine.settings import Settings
from id3desk.engine.stopping import Reason
from id3desk.table.arrays import Bools, Floats, Ints, ranges
from id3desk.table.values import Categories, Feature

ROOT = 0


@dataclass(frozen=True, eq=False)
class Pruning:
    """What was decided at each node of the unpruned tree."""

    unpruned: Tree
    pruned: Bools
    as_leaf: Floats
    as_split: Floats
    """Wrong validation rows, or estimated errors, either way."""
    origin: Ints
    """For each node of the pruned tree, its node in the unpruned one."""


@dataclass(frozen=True, eq=False)
class Tree:
    """One entry per node, level by level, with each node's children side by side."""

    data: Dataset
    settings: Settings
    parent: Ints
    branch: Ints
    """What leads here from the parent: a value's code, or 0 for `<=` and 1 for `>`."""
    depth: Ints
    weight: Floats
    label: Ints
    reason: Ints
    feature: Ints
    """-1 at a leaf."""
    threshold: Floats
    merit: Floats
    """The chosen feature's gain, gain ratio or Gini decrease."""
    rival_node: Ints
    rival_feature: Ints
    """Pairs, by node: a feature that tied with the one chosen there."""
    count_start: Ints
    """Node n's classes and their weights lie from `count_start[n]` to `count_start[n + 1]`."""
    count_class: Ints
    count_weight: Floats
    hand: Mapping[int, Choice]
    """The nodes that the user decided."""
    pruning: Pruning | None = None

    def __len__(self) -> int:
        return len(self.parent)

    @cached_property
    def child_start(self) -> Ints:
        """Node n's children are `child_start[n]` up to `child_start[n + 1]`."""
        return np.searchsorted(self.parent, np.arange(len(self) + 1))

    @cached_property
    def share(self) -> Floats:
        """The part of its parent's weight that each node has, and gets of a missing value."""
        return self.weight / self.weight[np.maximum(self.parent, ROOT)]

    @property
    def leaves(self) -> int:
        return int(np.count_nonzero(self.feature < 0))

    @property
    def widths(self) -> Ints:
        """How many branches each node has, the empty ones included."""
        values = [
            len(each.values) if isinstance(each, Categories) else 2 for each in self.data.features
        ]
        return np.where(np.isnan(self.threshold), np.array([*values, 0])[self.feature], 2)

    @property
    def empty_leaves(self) -> int:
        """How many empty branches there are in all."""
        return int(self.widths.sum()) - (len(self) - 1)

    @property
    def height(self) -> int:
        return int(self.depth[-1])

    def is_leaf(self, node: int) -> bool:
        return bool(self.feature.item(node) < 0)

    def children(self, node: int) -> range:
        return range(self.child_start.item(node), self.child_start.item(node + 1))

    def child(self, node: int, branch: int) -> int | None:
        children = self.children(node)
        found = children.start + int(
            self.branch[children.start : children.stop].searchsorted(branch)
        )
        return found if found in children and self.branch[found] == branch else None

    def split_feature(self, node: int) -> Feature:
        return self.data.features[int(self.feature.item(node))]

    def class_of(self, node: int) -> str:
        return self.data.classes[int(self.label.item(node))]

    def counts(self, node: int) -> Floats:
        """The weight of each class at a node."""
        part = slice(self.count_start[node], self.count_start[node + 1])
        counts = np.zeros(len(self.data.classes))
        counts[self.count_class[part]] = self.count_weight[part]
        return counts

    def class_weights(self, node: int) -> dict[str, float]:
        """The classes that a node has, by name. A whole weight is an int."""
        part = slice(self.count_start.item(node), self.count_start.item(node + 1))
        pairs = zip(self.count_class[part].tolist(), self.count_weight[part].tolist(), strict=True)
        return {self.data.classes[label]: int(w) if w.is_integer() else w for label, w in pairs}

    def rivals(self, node: int) -> list[int]:
        start, stop = self.rival_start.item(node), self.rival_start.item(node + 1)
        return list(self.rival_feature[start:stop].tolist()) if stop > start else []

    @cached_property
    def rival_start(self) -> Ints:
        return self.rival_node.searchsorted(np.arange(len(self) + 1))

    def empty_branches(self, node: int, most: int | None = None) -> list[int]:
        """The first values that the table has but no row at this node has."""
        feature, children = self.split_feature(node), self.children(node)
        if not children or not is_multiway(feature, self.threshold.item(node)):
            return []
        assert isinstance(feature, Categories)
        taken = set(self.branch[children.start : children.stop].tolist())
        return list(islice(filterfalse(taken.__contains__, range(len(feature.values))), most))

    def path(self, node: int) -> list[int]:
        """The nodes from the root down to this one."""
        path = [node]
        while path[-1] != ROOT:
            path.append(self.parent.item(path[-1]))
        return path[::-1]

    def walk(self) -> list[int]:
        """Every node, each before its children and in their order."""
        nodes = np.empty(len(self), dtype=np.intp)
        nodes[self.visit] = np.arange(len(self))
        return list(nodes.tolist())

    def route(self, node: int) -> Route:
        return tuple(
            (self.split_feature(self.parent[each]).name, self.key(each))
            for each in self.path(node)[1:]
        )

    def key(self, node: int) -> str:
        """The value or sign on the branch that leads to a node."""
        parent = self.parent[node]
        return branch_key(self.split_feature(parent), self.threshold[parent], self.branch[node])

    def costs(self, node: int) -> tuple[float, float] | None:
        """What pruning found a node to cost as a leaf and as a split, if it weighed it."""
        if not self.pruning or self.pruning.unpruned.is_leaf(origin := self.pruning.origin[node]):
            return None
        return float(self.pruning.as_leaf[origin]), float(self.pruning.as_split[origin])

    def levels(self) -> list[slice]:
        bounds = self.depth.searchsorted(np.arange(self.height + 2)).tolist()
        return [slice(start, stop) for start, stop in pairwise(bounds)]

    def survivors(self, leaves: Bools) -> Ints:
        """The nodes that remain if these are made leaves."""
        keep = np.ones(len(self), dtype=bool)
        for level in self.levels()[1:]:
            keep[level] = keep[self.parent[level]] & ~leaves[self.parent[level]]
        return np.flatnonzero(keep)

    @cached_property
    def majorities(self) -> Floats:
        """The weight of each node's own class."""
        return np.maximum.reduceat(self.count_weight, self.count_start[:-1])

    @cached_property
    def may_tie(self) -> Bools:
        """The nodes where no class has more than half."""
        return 2 * self.majorities <= self.weight + 1e-6

    @cached_property
    def visit(self) -> Ints:
        """Each node's place in `walk`."""
        sizes, levels = np.ones(len(self), dtype=np.intp), self.levels()[1:]
        for level in reversed(levels):
            np.add.at(sizes, self.parent[level], sizes[level].copy())
        before = np.cumsum(sizes) - sizes
        visit = before - before[self.child_start[np.maximum(self.parent, ROOT)] % len(self)] + 1
        visit[ROOT] = 0
        for level in levels:
            visit[level] += visit[self.parent[level]]
        return visit

    def cut(self, leaves: Bools, reason: Reason) -> Tree:
        """The tree with these nodes made leaves, and without what was below them."""
        kept, keep = self.survivors(leaves), np.zeros(len(self), dtype=bool)
        keep[kept] = True
        number = np.cumsum(keep) - 1
        ended, lengths = leaves[kept], np.diff(self.count_start)[kept]
        cells, rivals = ranges(self.count_start[kept], lengths), (keep & ~leaves)[self.rival_node]
        return replace(
            self,
            parent=np.where(kept == ROOT, -1, number[self.parent[kept]]),
            pruning=self.pruning and replace(self.pruning, origin=self.pruning.origin[kept]),
            branch=self.branch[kept],
            depth=self.depth[kept],
            weight=self.weight[kept],
            label=self.label[kept],
            reason=np.where(ended, reason, self.reason[kept]),
            feature=np.where(ended, -1, self.feature[kept]),
            threshold=np.where(ended, np.nan, self.threshold[kept]),
            merit=np.where(ended, 0, self.merit[kept]),
            rival_node=number[self.rival_node[rivals]],
            rival_feature=self.rival_feature[rivals],
            count_start=np.concatenate([[0], np.cumsum(lengths)]),
            count_class=self.count_class[cells],
            count_weight=self.count_weight[cells],
            hand={int(number[n]): c for n, c in self.hand.items() if keep[n] and not leaves[n]},
        )

    def sample(self, node: int) -> Sample:
        """The training rows that reach a node."""
        sample = Sample(self.data.rows)
        for child in self.path(node)[1:]:
            parent = self.parent[child]
            feature = self.split_feature(parent)
            sample = sample.narrow(feature, self.threshold[parent], self.branch[child])
        return sample

    @cached_property
    def order(self) -> list[list[int]]:
        """The order of selection: features grouped by the depth of their first use."""
        used, first = np.unique(self.feature, return_index=True)
        groups: dict[int, list[int]] = {}
        for node, feature in sorted(zip(first.tolist(), used.tolist(), strict=True)):
            if feature >= 0:
                groups.setdefault(int(self.depth[node]), []).append(feature)
        return list(groups.values())

    @cached_property
    def used(self) -> list[int]:
        """The features that the tree splits on, in the order of selection."""
        return [feature for group in self.order for feature in group]

    @cached_property
    def never_used(self) -> list[int]:
        used = set(self.used)
        return [index for index in range(len(self.data.features)) if index not in used]


def majority(counts: Floats) -> list[int]:
    """The classes that share the greatest weight. The first of them wins."""
    return [int(label) for label in np.flatnonzero(counts >= counts.max() - TIE)]
