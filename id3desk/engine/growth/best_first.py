"""Keeping a tree to `max_leaves`, by making its best splits first."""

import heapq

import numpy as np

from id3desk.engine.grown import GrownTree
from id3desk.engine.tree import ROOT, Reason


def limit_leaves(tree: GrownTree) -> GrownTree:
    """No split depends on another branch, so the tree is grown first and then chosen from."""
    most = tree.settings.max_leaves
    if most is None or tree.leaves <= most:
        return tree
    own = tree.statistics.impurity(tree.settings.impurity)
    # Rounded, each to its own size, so that falls that tie go by the order of the nodes.
    digits, power = np.frexp(tree.weight * tree.decrease * (tree.decrease > 1e-12 * own))
    priority = -np.ldexp(digits.round(10), power)
    forced = {step for node in tree.hand if not tree.is_leaf(node) for step in tree.path(node)}
    priority[list(forced)] = -np.inf
    unsplit, leaves, waiting = tree.feature >= 0, 1, [(priority.item(ROOT), ROOT)]
    while waiting:
        _priority, node = heapq.heappop(waiting)
        children = tree.children(node)
        if node in forced or leaves + len(children) - 1 <= most:
            unsplit[node], leaves = False, leaves + len(children) - 1
            for child in children:
                if not tree.is_leaf(child):
                    heapq.heappush(waiting, (priority.item(child), child))
    return tree.cut(unsplit, Reason.MAX_LEAVES)
