"""Which nodes of a tree are unfolded."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import TypeVar

import numpy as np

from id3desk.engine.same_node import counterparts
from id3desk.engine.tree import ROOT, Tree
from id3desk.table.arrays import Bools

BIG_TREE = 45
"""A tree with more nodes than this opens folded."""
BRANCHES_AT_ONCE = 30

_OPENING_TIPS = 9
_OPENING_DEPTH = 3
_T = TypeVar("_T")


@dataclass(frozen=True)
class Folding:
    everything: bool = False
    choices: Mapping[int, bool] = field(default_factory=dict)
    """The nodes that the user has unfolded or folded."""
    branches: Mapping[int, int] = field(default_factory=dict)
    """For nodes with very many branches, how many are shown."""

    ghosts: bool = False
    """Whether pruned splits are drawn. Their branches fold like any others."""
    fitted: bool = False
    """Whether `opened` says what is unfolded, and not the size of the tree."""
    opened: Mapping[int, bool] = field(default_factory=dict)
    """The nodes that were unfolded or folded to suit the room. The user's choices come first."""

    def unfolded(self, tree: Tree) -> Bools:
        unfolded = np.ones(len(tree), dtype=bool)
        if self.fitted:
            unfolded = (tree.feature >= 0) & self.everything
            unfolded[[node for node, is_open in self.opened.items() if is_open]] = True
        elif not self.everything and len(tree) > BIG_TREE:
            unfolded = _opening(tree)
        unfolded[list(self.choices)] = list(self.choices.values())
        return unfolded

    def shown(self, node: int) -> int:
        return sys.maxsize if self.everything else self.branches.get(node, BRANCHES_AT_ONCE)

    def revealing(self, tree: Tree, node: int) -> Folding:
        """With everything that hides a node opened."""
        path, branches = tree.path(node), dict(self.branches)
        for parent, child in pairwise(path):
            if (needed := child - tree.children(parent).start + 1) > self.shown(parent):
                branches[parent] = needed
        return replace(self.choosing(path[:-1], True), branches=branches)

    def choosing(self, nodes: Iterable[int], unfold: bool) -> Folding:
        return replace(self, choices={**self.choices, **dict.fromkeys(nodes, unfold)})

    def showing_more(self, node: int) -> Folding:
        return replace(self, branches={**self.branches, node: self.shown(node) * 3})

    def carried(self, old: Tree, new: Tree) -> Folding:
        """The same choices on the nodes of a regrown tree."""
        found = {
            node: match
            for node, match in counterparts(
                old, new, [*self.choices, *self.branches, *self.opened]
            ).items()
            if old.is_leaf(node) == new.is_leaf(match)
        }

        def moved(by_node: Mapping[int, _T]) -> dict[int, _T]:
            return {found[node]: value for node, value in by_node.items() if node in found}

        return replace(
            self,
            choices=moved(self.choices),
            branches=moved(self.branches),
            opened=moved(self.opened),
        )

    def over(self, earlier: Folding) -> Folding:
        """With the earlier choices wherever it has none."""
        return replace(
            self,
            choices={**earlier.choices, **self.choices},
            branches={**earlier.branches, **self.branches},
            opened={**self.opened, **earlier.opened},
        )


def _opening(tree: Tree) -> Bools:
    """Unfold from the top, heaviest first, for as long as the picture stays readable."""
    unfolded = np.zeros(len(tree), dtype=bool)
    tips, waiting = 1, [ROOT]
    while waiting:
        node = min(waiting, key=lambda each: (tree.depth[each], -tree.weight[each]))
        waiting.remove(node)
        children = tree.children(node)
        fits = tips + len(children) - 1 <= _OPENING_TIPS and tree.depth[node] < _OPENING_DEPTH
        if children and (fits or node == ROOT):
            unfolded[node] = True
            tips += len(children) - 1
            waiting += children[:_OPENING_TIPS]
    return unfolded
