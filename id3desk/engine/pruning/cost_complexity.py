"""Cost-complexity pruning: cutting the weakest link, again and again (Breiman and others, 1984)."""

from __future__ import annotations

import heapq
from dataclasses import dataclass, replace

import numpy as np

from id3desk.engine.criteria import TIE
from id3desk.engine.grown import GrownTree
from id3desk.engine.growth.batches import grow_each
from id3desk.engine.predict.bulk import losses_as_cut, losses_by_node
from id3desk.engine.pruning.pruner import Decisions, Pruner
from id3desk.engine.sampling import folds_of, size_of
from id3desk.engine.tree import ROOT, Tree
from id3desk.progress import Progress
from id3desk.table.arrays import Bools, Floats, Ints

FOLDS = 10


@dataclass(frozen=True, eq=False)
class WeakestLinks:
    """The whole sequence of subtrees. All arrays but `links` have one entry a node."""

    as_leaf: Floats
    """R(t)."""
    as_split: Floats
    leaves: Floats
    """R and the leaves of the node's subtree, as it stands when the node's turn comes."""
    g: Floats
    cut_from: Floats
    """The least α at which the node is not split. It is below g if an ancestor goes first."""
    links: Ints
    """The nodes that are cut as weakest links, in order."""

    @staticmethod
    def of(tree: Tree, progress: Progress) -> WeakestLinks:
        statistics, settings = tree.statistics, tree.settings
        by_error = settings.cost == "error"
        mass = statistics.loss if by_error else tree.weight * statistics.impurity(settings.impurity)
        cost = mass / tree.weight[ROOT]
        # g = saved ÷ extra: the cost that a subtree saves, over the leaves that it adds. Both start
        # from the node's own split, and take in each link below that outlasts the node.
        saved = (cost - tree.sum_over_children(cost)).tolist()
        extra, g = (np.diff(tree.child_start) - 1).tolist(), [np.nan] * len(tree)
        # For each node, the links below it that would be cut before it, the strongest on top.
        below: dict[int, list[tuple[float, int]]] = {}
        for count, node in enumerate(np.flatnonzero(tree.feature >= 0)[::-1].tolist()):
            if not count % 4096:
                progress(1)
            heap = below.pop(node, [])
            while heap and -heap[0][0] >= saved[node] / extra[node] * (1 - TIE):
                link = heapq.heappop(heap)[1]
                saved[node] += saved[link]
                extra[node] += extra[link]
            g[node] = max(saved[node] / extra[node], 0.0)
            heapq.heappush(heap, (-g[node], node))
            parent = tree.parent.item(node)
            smaller, below[parent] = sorted((heap, below.get(parent, [])), key=len)
            for entry in smaller:
                heapq.heappush(below[parent], entry)
        strength = np.array(g)
        strength[strength < 1e-14 * cost] = 0
        cut_from = strength.copy()
        for level in tree.levels()[1:]:
            np.minimum(cut_from[level], cut_from[tree.parent[level]], out=cut_from[level])
        links = np.array([node for _g, node in below.get(-1, [])], dtype=np.intp)
        links = links[np.lexsort((-links, strength[links]))]
        is_split = tree.feature >= 0
        as_leaf, leaves = (
            np.where(is_split, cost, np.nan),
            np.where(is_split, np.add(extra, 1), np.nan),
        )
        # Rounding leaves a pure subtree's cost a hair from 0.
        as_split = np.where(abs(as_leaf - saved) < 1e-14 * cost, 0, as_leaf - saved)
        return WeakestLinks(as_leaf, as_split, leaves, strength, cut_from, links)

    @property
    def alphas(self) -> Floats:
        """The least α of each different subtree, from 0 up."""
        alphas = np.append(0, self.g[self.links])
        return np.asarray(alphas[np.append(np.diff(alphas) > TIE * alphas[1:], True)])

    def pruned(self, alpha: float) -> Bools:
        return np.asarray(self.cut_from <= alpha * (1 + TIE))

    def leaves_at(self, alphas: Floats) -> Ints:
        removed = np.append(0, np.cumsum(self.leaves[self.links] - 1))
        cut = self.g[self.links].searchsorted(alphas * (1 + TIE), side="right")
        return np.asarray(1 + removed[-1] - removed[cut]).astype(np.intp)


def typical(alphas: Floats) -> Floats:
    """An α in the middle of each subtree's range, at which to prune trees of other rows."""
    return np.append(np.sqrt(alphas[:-1]) * np.sqrt(alphas[1:]), np.inf)


def _test_losses(tree: GrownTree, links: WeakestLinks, progress: Progress) -> Floats:
    """Each subtree's mean loss: on the held-out rows, or else in cross-validation."""
    data, settings, points = tree.data, tree.settings, typical(links.alphas)
    columns, truth = data.columns, data.truth.values
    if len(data.held):
        by_node = losses_by_node(tree, columns, truth, data.held, progress)
        return losses_as_cut(tree, by_node, links.cut_from, points) / data.held.weight
    losses, count = np.zeros(len(points)), min(FOLDS, size_of(data.training))
    folds = folds_of(data, count, settings.seed) if count > 1 else ()
    parts = (replace(data, training=rest, held=fold) for rest, fold in folds)
    for other, report in grow_each(parts, count, settings, progress):
        by_node = losses_by_node(other, columns, truth, other.data.held, report)
        losses += losses_as_cut(other, by_node, WeakestLinks.of(other, report).cut_from, points)
    return losses / data.training.weight


def _decide(tree: GrownTree, progress: Progress) -> Decisions:
    links, alpha = WeakestLinks.of(tree, progress), tree.settings.alpha
    alphas = links.alphas
    summary = {
        "alphas": alphas,
        "leaves": links.leaves_at(alphas).astype(np.float64),
        "order": links.links.astype(np.float64),
    }
    errors = tree.statistics.loss
    own = errors, np.where(tree.feature < 0, errors, 0)
    summary["training_loss"] = (
        losses_as_cut(tree, own, links.cut_from, typical(alphas)) / tree.weight[ROOT]
    )
    if alpha is None:
        losses = summary["test_loss"] = _test_losses(tree, links, progress)
        alpha = alphas[np.flatnonzero(losses <= losses.min() + TIE * losses.max())[-1]]
    evidence = {
        "as_leaf": links.as_leaf,
        "as_split": links.as_split,
        "leaves": links.leaves,
        "g": links.g,
        "alpha": np.where(tree.feature >= 0, alpha, np.nan),
    }
    return Decisions(links.pruned(alpha), evidence, summary | {"alpha": np.array([alpha])})


COST_COMPLEXITY = Pruner(_decide, uses_held=lambda settings: settings.alpha is None)
