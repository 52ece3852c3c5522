"""Growing a tree, a whole level at a time."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from id3desk.engine.criteria import TIE, best
from id3desk.engine.dataset import Dataset, Sample, branches_of
from id3desk.engine.hand import Choice
from id3desk.engine.level import Descent, Level, tally
from id3desk.engine.ranking import Candidate, Ranking, rank
from id3desk.engine.scoring import Scorer
from id3desk.engine.settings import Settings
from id3desk.engine.stopping import Reason, after_scoring, before_scoring
from id3desk.engine.tree import Tree
from id3desk.errors import InputError
from id3desk.i18n import _
from id3desk.progress import Progress, unwatched
from id3desk.table.arrays import Floats, Ints, ranges, run_starts

MAX_FRAGMENT_CELLS = 200_000_000
"""Bounds fragments × (features + 10) on one level, and so its time and memory."""


class _Generation:
    """The nodes of one depth, leaves included, as they will stand in the tree."""

    def __init__(self, parent: Ints, branch: Ints, cell: Ints, count: Floats, classes: int) -> None:
        """`cell` is node × classes + class, ascending, and `count` is its weight."""
        size = len(parent)
        owner, self.count_class = np.divmod(cell, classes)
        starts = run_starts(owner)
        self.parent, self.branch, self.count_weight = parent, branch, count
        self.classes_present = np.diff(starts, append=len(cell))
        self.weight = np.add.reduceat(count, starts)
        leading = np.flatnonzero(count >= np.maximum.reduceat(count, starts)[owner] - TIE)
        self.label = self.count_class[leading[run_starts(owner[leading])]]
        self.reason: Ints = np.zeros(size, dtype=np.int8)
        self.feature = np.full(size, -1)
        self.rival_node: Ints = np.empty(0, dtype=np.int32)
        self.rival_feature: Ints = np.empty(0, dtype=np.int16)
        self.threshold, self.merit = np.full(size, np.nan), np.zeros(size)

    def overrule(self, node: int, offset: int, split: Candidate) -> None:
        self.reason[node], self.feature[node], self.merit[node] = (
            Reason.SPLIT,
            split.index,
            split.merit,
        )
        self.threshold[node] = np.nan if split.cut is None else split.cut
        others = self.rival_node != node + offset
        self.rival_node, self.rival_feature = self.rival_node[others], self.rival_feature[others]


@dataclass(frozen=True, eq=False)
class _Divided:
    """The fragments of a level, sent to their children."""

    parent: Ints
    branch: Ints
    """These two describe the children, by parent and then by branch."""
    source: Ints
    child: Ints
    weight: Floats | None
    """These three describe the new fragments, in the order of the old ones."""


class _Hand:
    """Follows the routes of the user's choices down the generations."""

    def __init__(self, data: Dataset, settings: Settings) -> None:
        self._data, self._settings = data, settings
        self._heading = [(0, Sample(data.rows), choice) for choice in settings.hand]
        self.made: dict[int, Choice] = {}

    def decide(self, nodes: _Generation, offset: int) -> dict[int, Ranking]:
        """The choices that can be made in this generation. The other nodes may wait for one."""
        rankings = {}
        for node, sample, choice in self._heading:
            is_here = len(choice.route) == sample.depth and nodes.reason[node] != Reason.ONE_CLASS
            if is_here and (ranking := rank(self._data, self._settings, sample).following(choice)):
                rankings[node], self.made[node + offset] = ranking, choice
        if not self._settings.finish:
            nodes.reason[nodes.reason == Reason.SPLIT] = Reason.UNDECIDED
        for node, ranking in rankings.items():
            nodes.reason[node] = ranking.reason
        return rankings

    def descend(self, parents: _Generation, children: _Generation, offset: int) -> None:
        heading, self._heading = self._heading, []
        for node, sample, choice in heading:
            feature = self._data.features[parents.feature[node]]
            branch = (
                choice.branch(sample.depth, feature, parents.threshold[node])
                if parents.feature[node] >= 0
                else None
            )
            for child in np.flatnonzero(
                (children.parent == node + offset) & (children.branch == branch)
            ):
                assert branch is not None
                self._heading.append(
                    (int(child), sample.narrow(feature, parents.threshold[node], branch), choice)
                )


def grow_unpruned(data: Dataset, settings: Settings, progress: Progress = unwatched) -> Tree:
    level = Level.of(data, Sample(data.rows))
    cell, count = tally(level.label.astype(np.intp), None, level.classes)
    generations = [_Generation(np.array([-1]), np.array([-1]), cell, count, level.classes)]
    hand, done, offset = _Hand(data, settings), 0.0, 0

    def open_nodes() -> tuple[Ints, dict[int, Ranking]]:
        nodes = generations[-1]
        nodes.reason = before_scoring(
            nodes.weight, nodes.classes_present, len(generations) - 1, settings
        )
        decided = hand.decide(nodes, offset)
        return np.flatnonzero(nodes.reason == Reason.SPLIT), decided

    growing, decided = open_nodes()
    scorer = Scorer(data, level, lambda: progress(done))
    while len(growing):
        parents = generations[-1]
        _choose(scorer, level, settings, parents, growing, offset)
        for node, ranking in decided.items():
            if ranking.by_hand:
                parents.overrule(node, offset, ranking.by_hand)
        divided = _divide(data, level, parents, growing)
        if divided is None:
            break
        keys = divided.child * level.classes + level.label[divided.source]
        cell, count = tally(keys, divided.weight, len(divided.parent) * level.classes)
        children = _Generation(divided.parent + offset, divided.branch, cell, count, level.classes)
        hand.descend(parents, children, offset)
        offset += len(parents.parent)
        generations.append(children)
        previous, (growing, decided) = growing, open_nodes()
        if len(growing):
            growing, level, descent = _descend(level, divided, growing, children_of=previous)
            scorer.descend(descent)
            placed = 1 - float(level.totals.sum()) / len(data.rows)
            done = (placed + len(generations) / (len(generations) + 8)) / 2
    return _freeze(data, settings, generations, hand.made)


def _choose(
    scorer: Scorer, level: Level, settings: Settings, nodes: _Generation, growing: Ints, offset: int
) -> None:
    """Give each growing node its split, or its reason to be a leaf."""
    scores = scorer.score(level, settings)
    allowed = scores.decrease > -np.inf
    merit, eligible = settings.rule.merits(scores.decrease, scores.split_info, allowed)
    winners = best(merit, eligible)
    chosen = winners.argmax(axis=0), np.arange(level.nodes)
    has_candidate = np.asarray(allowed.any(axis=0))
    if settings.restricts_splits and not has_candidate.all():
        unlimited = scorer.score(level, settings.unrestricted)
        has_candidate = np.asarray((unlimited.decrease > -np.inf).any(axis=0))
    reason = after_scoring(scores.decrease[chosen], has_candidate, settings)
    splits = reason == Reason.SPLIT
    nodes.reason[growing] = reason
    nodes.feature[growing] = np.where(splits, chosen[0], -1)
    nodes.threshold[growing] = np.where(splits, scores.threshold[chosen], np.nan)
    nodes.merit[growing] = np.where(splits, np.maximum(merit[chosen], 0), 0)
    winners[chosen] = False
    order = np.argsort(growing)
    place, rival = np.nonzero((winners & splits).T[order])
    nodes.rival_node = (growing[order][place] + offset).astype(np.int32)
    nodes.rival_feature = rival.astype(np.int16)


def _divide(data: Dataset, level: Level, nodes: _Generation, growing: Ints) -> _Divided | None:
    feature = nodes.feature[growing].astype(np.int16)
    if (feature < 0).all():
        return None
    splitting = feature[level.node]
    branch = np.zeros(len(level), dtype=np.int32)
    by_feature = np.argsort(splitting, kind="stable")
    owner = growing[level.node]
    for members in np.split(by_feature, run_starts(splitting[by_feature])[1:]):
        if (index := int(splitting[members[0]])) >= 0:
            threshold = nodes.threshold[owner[members]]
            branch[members] = branches_of(data.features[index], level.row[members], threshold)

    source = np.flatnonzero(splitting >= 0)
    owner, branch = owner[source], branch[source]
    weight = None if level.weight is None else level.weight[source]
    width, missing = int(branch.max()) + 1, branch < 0
    keys, size = owner * width + branch, len(nodes.parent) * width
    if not missing.any():
        present, _known = tally(keys, weight, size)
        return _Divided(
            present // width, present % width, source, _find(present, keys, size), weight
        )

    # A row whose value is missing goes down every branch, divided as the known rows are.
    present, known = tally(keys[~missing], None if weight is None else weight[~missing], size)
    parent = present // width
    siblings = np.bincount(parent, minlength=len(nodes.parent))
    copies = np.where(missing, siblings[owner], 1)
    if copies.sum() > max(2 * len(data.rows), MAX_FRAGMENT_CELLS // (len(data.features) + 10)):
        raise InputError(
            _(
                "So many cells are missing that the rows divide without end; set a maximum depth "
                "or a least number of rows in a leaf, or ignore the emptiest columns."
            )
        )
    first = np.searchsorted(present, np.where(missing, owner * width, keys))
    child = ranges(first, copies)
    share = known / np.bincount(parent, known)[parent]
    shared = np.where(np.repeat(missing, copies), share[child], 1.0)
    if weight is not None:
        shared *= np.repeat(weight, copies)
    return _Divided(parent, present % width, np.repeat(source, copies), child, shared)


def _find(present: Ints, keys: Ints, size: int) -> Ints:
    """The place of each key among the ascending `present`."""
    if size > 8 * len(keys):
        return np.searchsorted(present, keys)
    place = np.empty(size, dtype=np.intp)
    place[present] = np.arange(len(present))
    return place[keys]


def _descend(
    level: Level, divided: _Divided, growing: Ints, children_of: Ints
) -> tuple[Ints, Level, Descent]:
    """The next level. Its nodes are numbered first children first, as sorted numbers fall."""
    parent = divided.parent[growing]
    starts = run_starts(parent)
    sibling = np.arange(len(growing)) - np.repeat(starts, np.diff(starts, append=len(growing)))
    parent_number = np.empty(children_of.max() + 1, dtype=np.intp)
    parent_number[children_of] = np.arange(len(children_of))
    order = np.argsort(sibling * len(children_of) + parent_number[parent])
    growing, sibling = growing[order], sibling[order]

    number = np.full(len(divided.parent), -1)
    number[growing] = np.arange(len(growing))
    node = number[divided.child]
    alive = np.flatnonzero(node >= 0)
    node, source = node[alive], divided.source[alive]
    weight = None if divided.weight is None else divided.weight[alive]
    below = Level(len(growing), level.classes, level.row[source], node, level.label[source], weight)
    return growing, below, Descent(np.bincount(source, minlength=len(level)), sibling[node])


def _freeze(
    data: Dataset, settings: Settings, generations: list[_Generation], hand: dict[int, Choice]
) -> Tree:
    arrays = {
        name: np.concatenate([getattr(generation, name) for generation in generations])
        for name in vars(generations[0])
    }
    count_start = np.concatenate([[0], np.cumsum(arrays.pop("classes_present"))])
    depth = np.repeat(np.arange(len(generations)), [len(each.parent) for each in generations])
    return Tree(
        data, settings, depth=depth, count_start=count_start, hand=hand, pruning=None, **arrays
    )
