"""C4.5's pruning by estimated errors, with subtree raising, as Weka's J48 does it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from id3desk.engine.frontier import Frontier
from id3desk.engine.grown import GrownTree
from id3desk.engine.partition import NodeSplits, partition
from id3desk.engine.pruning.pruner import Decisions, Pruner, Rebuilt
from id3desk.engine.search.branch_table import tabulate
from id3desk.engine.search.every_value import score_branches
from id3desk.engine.search.scores import Scores
from id3desk.engine.statistics import Statistics
from id3desk.engine.tree import ROOT, Nodes, Reason
from id3desk.progress import Progress
from id3desk.table.arrays import Floats, Ints, Ragged, run_starts, sums_by
from id3desk.table.values import UNKNOWN

SLACK = 0.1
"""A subtree must save this many estimated errors to be kept."""
_COLLAPSE_SLACK = 1e-3
_EQUAL = 1e-6


def estimated_errors(statistics: Statistics, confidence: float) -> Floats:
    """Each node's rows times the upper confidence limit of its error rate as a leaf."""
    from statistics import NormalDist

    rows, errors, z = statistics.weight, statistics.loss, -NormalDist().inv_cdf(confidence)

    def normal(errors: Floats) -> Floats:
        rate = np.minimum((errors + 0.5) / rows, 1)
        spread = z * np.sqrt(rate * (1 - rate) / rows + z**2 / (4 * rows**2))
        limit = rows * (rate + z**2 / (2 * rows) + spread) / (1 + z**2 / rows)
        return np.asarray(np.maximum(limit, errors))

    # The normal approximation fails below one error, where the limit for none is exact.
    none = rows * (1 - confidence ** (1 / rows))
    return np.where(errors < 1, none + errors * (normal(np.ones(len(rows))) - none), normal(errors))


@dataclass(frozen=True, eq=False)
class _Level:
    """The nodes that some rows reach at one depth. Up to `splits`, fields have one entry a node."""

    node: Ints
    """In the grown tree; -1 for a branch that was empty there."""
    parent: Ints
    """A place in the level above."""
    branch: Ints
    statistics: Statistics
    splits: Ints
    """The places of those that are split, which are the nodes of `rows`."""
    rows: Frontier


def _parting(rows: Frontier, branch: Ints) -> Ints:
    """The nodes whose rows with a known value take at least two branches."""
    known = np.flatnonzero(branch != UNKNOWN)
    node, branch, example = rows.node.take(known), branch.take(known), np.empty(rows.nodes, np.intp)
    example[node] = branch
    return np.flatnonzero(np.bincount(node, branch != example.take(node)))


class _Pruning:
    """The grown tree as pruning has left it so far. Arrays have a last entry for node -1."""

    def __init__(self, tree: GrownTree, progress: Progress) -> None:
        self._tree, self._progress = tree, progress
        self._has_gaps = any(tree.data.features[index].has_missing for index in tree.used)
        is_split = tree.feature >= 0
        as_subtree = tree.sum_over_subtrees(np.where(is_split, 0, tree.statistics.loss))
        self.collapsed = is_split & (as_subtree >= tree.statistics.loss - _COLLAPSE_SLACK)
        self.is_leaf = np.append(~is_split | self.collapsed, True)
        self.successor = np.append(np.arange(len(tree)), -1)
        """What stands in each node's place: itself, or a branch that was raised."""
        names = "as_leaf", "as_split", "as_raised", "raised"
        self.evidence = {name: np.full(len(tree), np.nan) for name in names}
        self.evidence["wrong_as_leaf"] = np.where(self.collapsed, tree.statistics.loss, np.nan)
        self.evidence["wrong_as_split"] = np.where(self.collapsed, as_subtree, np.nan)
        self.latest = {name: figures.copy() for name, figures in self.evidence.items()}
        self.first_pruned = self.collapsed.copy()

    def _standing_for(self, nodes: Ints) -> Ints:
        """Each node, or the branch that has been raised into its place."""
        while ((successors := self.successor[nodes]) != nodes).any():
            nodes = successors
        return nodes

    def splits_of(self, nodes: Ints) -> NodeSplits:
        tree = self._tree
        return NodeSplits(
            tree.data.features, tree.kinds, tree.sets, tree.feature[nodes], tree.operand[nodes]
        )

    def flow(self, rows: Frontier, nodes: Ints) -> Iterator[_Level]:
        """Send each node of `rows` down the subtree of one of the `nodes`, counting afresh."""
        parent = branch = np.full(len(nodes), -1)
        while True:
            self._progress(1)
            nodes = self._standing_for(nodes)
            splits, statistics = np.flatnonzero(~self.is_leaf[nodes]), rows.statistics
            rows = rows.select(splits)[0] if len(splits) < len(nodes) else rows
            taken = self.splits_of(nodes[splits]).branches(rows)
            # A raised branch treats gaps afresh, which may leave one of its splits nothing to part.
            if self._has_gaps and len(parting := _parting(rows, taken)) < len(splits):
                rows, kept = rows.select(parting)
                splits, taken = splits[parting], taken[kept]
            yield _Level(nodes, parent, branch, statistics, splits, rows)
            if not len(splits):
                return
            parts = partition(rows, taken)
            parent, branch, rows = splits[parts.parent], parts.branch, parts.children
            nodes = self._tree.children_by(nodes[parent], branch)

    def _estimate(self, rows: Frontier, nodes: Ints) -> Floats:
        """The estimated errors of each subtree, if it were given these rows."""
        errors, owner = np.zeros(len(nodes)), np.arange(len(nodes))
        for depth, level in enumerate(self.flow(rows, nodes)):
            owner = owner[level.parent] if depth else owner
            own = estimated_errors(level.statistics, self._tree.settings.confidence)
            own[level.splits] = 0
            errors += sums_by(owner, own, len(errors))
        return errors

    def prune(self, rows: Frontier, nodes: Ints, is_first: bool) -> Floats:
        """Prune these subtrees from the bottom up, and give the estimated errors that are left.

        `is_first` is False where a raised branch is pruned again.
        """
        levels = list(self.flow(rows, nodes))
        below = levels.pop()
        best = estimated_errors(below.statistics, self._tree.settings.confidence)
        while levels:
            level = levels.pop()
            best, below = self._prune_level(level, below, best, is_first), level
        return best

    def _prune_level(
        self, level: _Level, below: _Level, best_below: Floats, is_first: bool
    ) -> Floats:
        """Make each split a leaf, raise its heaviest branch, or keep it. Gives the errors left."""
        best = estimated_errors(level.statistics, self._tree.settings.confidence)
        nodes, as_leaf = level.node[level.splits], best[level.splits]
        starts = run_starts(below.parent)
        as_split, weight = np.add.reduceat(best_below, starts), below.statistics.weight
        least = (np.maximum.reduceat(weight, starts) - _EQUAL)[
            level.splits.searchsorted(below.parent)
        ]
        last_heaviest = np.maximum.reduceat(np.arange(len(weight)) * (weight >= least), starts)
        heaviest, as_raised = self._standing_for(below.node[last_heaviest]), as_leaf.copy()
        if len(tried := np.flatnonzero(~self.is_leaf[heaviest])):
            as_raised[tried] = self._estimate(level.rows.select(tried)[0], heaviest[tried])

        pruned = as_leaf <= np.minimum(as_split, as_raised) + SLACK + _EQUAL
        raised = ~pruned & (as_raised <= as_split + SLACK + _EQUAL)
        self.is_leaf[nodes[pruned]] = True
        self.first_pruned[nodes[pruned]] |= is_first
        as_raised[self.is_leaf[heaviest]] = np.nan
        figures = {
            "as_leaf": as_leaf,
            "as_split": as_split,
            "as_raised": as_raised,
            "raised": raised,
        }
        for record in (self.latest, self.evidence) if is_first else (self.latest,):
            for name, values in figures.items():
                record[name][nodes] = values
        outcome = np.where(pruned, as_leaf, as_split)
        if len(lifted := np.flatnonzero(raised)):
            self.successor[nodes[lifted]] = heaviest[lifted]
            outcome[lifted] = self.prune(level.rows.select(lifted)[0], heaviest[lifted], False)
        best[level.splits] = outcome
        return best


def _rebuilt(tree: GrownTree, pruning: _Pruning, root: Frontier) -> Rebuilt:
    """The pruned tree, with the nodes of each raised branch counted again."""
    levels: list[Nodes] = []
    origins: list[Ints] = []
    recounted, offset = np.zeros(len(tree) + 1, dtype=bool), 0
    recounted[pruning.successor[pruning.successor != np.append(np.arange(len(tree)), -1)]] = True
    for depth, level in enumerate(pruning.flow(root, np.array([ROOT]))):
        moved = recounted[level.node] | (level.node < 0)
        if depth:
            moved |= recounted[origins[-1]][level.parent]
        recounted[level.node[moved]] = True
        nodes = Nodes.leaves_of(level.parent + offset, level.branch, depth, level.statistics)
        nodes.reason[:] = np.where(moved, Reason.RAISED, tree.reason[level.node])
        nodes.reason[(level.node >= 0) & (tree.feature[level.node] >= 0)] = Reason.PRUNED
        nodes.reason[level.statistics.is_pure] = Reason.PURE
        splits, old = level.splits, level.node[level.splits]
        for name in ("reason", "feature", "operand", "merit", "decrease", "gap_branch"):
            getattr(nodes, name)[splits] = getattr(tree, name)[old]
        if moved[splits].any():
            again, made = np.flatnonzero(moved[splits]), pruning.splits_of(old)
            decrease, merit = _measured(tree, level.rows, made.branches(level.rows))
            nodes.decrease[splits[again]] = decrease[again]
            nodes.merit[splits[again]] = merit[again]
            nodes.gap_branch[splits] = made.gap_branches(level.rows)
        kept = splits[~moved[splits]]
        tied = tree.tied.take(level.node[kept])
        levels.append(replace(nodes, tied=Ragged.of(kept[tied.owner], tied.items, len(nodes))))
        offset += len(origins[-1]) if depth else 0
        origins.append(level.node)
    origin = np.concatenate(origins)
    arrays = Nodes.joined(levels).arrays()
    hand = {
        node: tree.hand[old]
        for node, old in enumerate(origin.tolist() if tree.hand else ())
        if old in tree.hand and not recounted[old] and arrays["reason"][node] != Reason.PRUNED
    }
    return Rebuilt(replace(tree, **arrays, hand=hand), origin, pruning.latest, recounted[:-1])


def _measured(tree: GrownTree, rows: Frontier, branch: Ints) -> tuple[Floats, Floats]:
    """The fall in impurity and the merit of each node's split, on the rows that it has now."""
    scores, settings = Scores(1, rows.nodes), tree.settings.unrestricted
    score_branches(
        tabulate([branch], int(branch.max()) + 1, True, rows, rows.outcomes), settings, scores
    )
    decrease = np.maximum(scores.decrease[0], 0)
    return decrease, settings.rule.merit(decrease, scores.split_info[0])


def _decide(tree: GrownTree, progress: Progress) -> Decisions:
    pruning = _Pruning(tree, progress)
    root = Frontier.of(tree.data, tree.data.training, tree.settings.missing)
    pruning.prune(root, np.array([ROOT]), is_first=True)
    rebuilt = _rebuilt(tree, pruning, root) if (pruning.evidence["raised"] == 1).any() else None
    return Decisions(pruning.first_pruned, pruning.evidence, rebuilt=rebuilt)


ERROR_BASED = Pruner(_decide, for_numbers=False)
