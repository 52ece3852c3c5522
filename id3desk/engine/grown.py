"""A tree beside the rows that it was grown from, as explaining and pruning it need."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any

import numpy as np

from id3desk.engine.data import Dataset, Sample
from id3desk.engine.partition import narrow
from id3desk.engine.search.scores import Scores
from id3desk.engine.tree import ROOT, Nodes, Tree
from id3desk.table.arrays import Ints, ranges


@dataclass(frozen=True, eq=False)
class GrownTree(Tree):
    data: Dataset
    root_scores: Scores | None = None
    """Kept from growing, so that the root is not scored again to be ranked."""

    def _own_fields(self, tree: Tree) -> dict[str, Any]:
        return {each.name: getattr(tree, each.name) for each in fields(Tree)}

    def without_rows(self) -> Tree:
        return Tree(**self._own_fields(self))

    @cached_property
    def _unpruned(self) -> GrownTree | None:
        return replace(self, **self._own_fields(self.pruning.unpruned)) if self.pruning else None

    @property
    def unpruned(self) -> GrownTree:
        return self if self._unpruned is None else self._unpruned

    def sample(self, node: int) -> Sample:
        """The training rows that reach a node."""
        sample = self.data.training
        for child in self.path(node)[1:]:
            parent = self.parent.item(child)
            feature, split = self.data.features[self.feature[parent]], self.split(parent)
            branch = self.branch.item(child)
            sample = narrow(self.data, sample, feature, split, branch, self.settings.missing)
        return sample

    def spliced(
        self, others: Sequence[Tree], nodes: Ints, sources: Ints, top: int = ROOT
    ) -> GrownTree:
        """The tree from `top` down, with subtrees of `others` in the place of some `nodes`.

        `sources` has each subtree's root. It counts the nodes of all the `others` end to end.
        """
        parts = [self, *others]
        offsets = np.cumsum([0, *map(len, parts)])
        stand_in = np.arange(offsets[-1])
        stand_in[nodes] = sources + len(self)
        first = np.concatenate(
            [p.child_start[:-1] + n for p, n in zip(parts, offsets, strict=False)]
        )
        children = np.concatenate([np.diff(part.child_start) for part in parts])
        levels = [np.array([top])]
        while len(level := stand_in[levels[-1]]):
            levels.append(ranges(first[level], children[level]))
        places = np.concatenate(levels)
        order, joined = stand_in[places], Nodes.joined(parts)
        arrays: dict[str, Any] = joined.arrays(order) | {
            "parent": np.append(-1, np.repeat(np.arange(len(order)), children[order])),
            "branch": np.append(self.branch[ROOT], joined.branch[places[1:]]),
            "depth": np.repeat(np.arange(len(levels)), list(map(len, levels))),
        }
        by_hand = np.flatnonzero(np.isin(order, list(self.hand))).tolist()
        hand = {node: self.hand[order.item(node)] for node in by_hand}
        return replace(self, **arrays, hand=hand, pruning=None)
