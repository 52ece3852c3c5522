"""After an edit, keeping the subtrees of the earlier tree whose rows it did not touch."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from id3desk.engine.dataset import Dataset, values_of
from id3desk.engine.generation import Generation
from id3desk.engine.routing import Router
from id3desk.engine.settings import Settings
from id3desk.engine.stopping import Reason
from id3desk.engine.tree import ROOT, Tree
from id3desk.table.arrays import Ints, ranges
from id3desk.table.values import Categories

_MOST_CHANGED = 1000
_PER_NODE = ("branch", "depth", "weight", "label", "reason", "feature", "threshold", "merit")


def _changed_rows(old: Dataset, new: Dataset) -> Ints | None:
    """None unless both have the same rows and columns, and a code means the same in both."""
    if len(old.features) != len(new.features) or not np.array_equal(old.rows, new.rows):
        return None
    changed = np.zeros(len(new.rows), dtype=bool)
    for before, after in zip((*old.features, old.target), (*new.features, new.target), strict=True):
        if before is after:
            continue
        if type(before) is not type(after) or (
            isinstance(before, Categories)
            and isinstance(after, Categories)
            and before.values != after.values
        ):
            return None
        was, now = values_of(before)[new.rows], values_of(after)[new.rows]
        changed |= (was != now) & ~(np.isnan(was) & np.isnan(now))
    return new.rows[changed]


class Reuse:
    """Follows the earlier tree down the generations, for as long as the splits are the same."""

    def __init__(self, old: Tree, data: Dataset, changed: Ints) -> None:
        self._old, self._touched = old, np.zeros(len(old), dtype=bool)
        router = Router(old)
        for version in (old.data, data):
            for visit in router.visits(list(map(values_of, version.features)), changed):
                self._touched[visit.node] = True
        self._origin = np.array([ROOT])
        """For each node of the latest generation, its node in the earlier tree, or -1."""
        self._kept: list[tuple[Ints, Ints]] = []

    @staticmethod
    def of(old: Tree | None, data: Dataset, settings: Settings) -> Reuse | None:
        if old is None or old.settings != settings or settings != settings.unaided:
            return None
        old = old.pruning.unpruned if old.pruning else old
        changed = _changed_rows(old.data, data)
        if changed is None or len(changed) > _MOST_CHANGED:
            return None
        # A split on a feature with gaps shares them out, so any row alters every branch.
        if any(each.features[index].has_missing for each in (old.data, data) for index in old.used):
            return None
        return Reuse(old, data, changed)

    def spare(self, nodes: Generation, offset: int) -> None:
        """Stop the untouched nodes from growing. `graft` gives them their earlier subtrees."""
        kept = np.flatnonzero((self._origin >= 0) & ~self._touched[self._origin])
        nodes.reason[kept] = Reason.UNDECIDED
        self._kept.append((kept + offset, self._origin[kept]))

    def descend(self, parents: Generation, children: Generation, offset: int) -> None:
        old, origin, parent = self._old, self._origin, children.parent - offset
        cuts = old.threshold[origin], parents.threshold
        same = (origin >= 0) & (old.feature[origin] == parents.feature)
        same &= (cuts[0] == cuts[1]) | (np.isnan(cuts[0]) & np.isnan(cuts[1]))
        self._origin = np.full(len(parent), -1)
        for child in np.flatnonzero(same[parent]).tolist():
            found = old.child(origin.item(parent[child]), children.branch.item(child))
            self._origin[child] = -1 if found is None else found

    def graft(self, top: Tree) -> Tree:
        both = (top, self._old)

        def joined(name: str) -> Ints:
            return np.concatenate([getattr(tree, name) for tree in both])

        def spans(starts: list[Ints], shift: int) -> tuple[Ints, Ints]:
            """Where each node's entries begin in a joined array, and how many there are."""
            begin = np.concatenate([starts[0][:-1], starts[1][:-1] + shift])
            return begin, np.concatenate([np.diff(each) for each in starts])

        # The nodes of both are numbered as one, the earlier tree's last.
        stand_in = np.arange(len(top) + len(self._old))
        for nodes, origins in self._kept:
            stand_in[nodes] = origins + len(top)
        first, children = spans([tree.child_start for tree in both], len(top))
        levels = [stand_in[:1]]
        while len(level := levels[-1]):
            levels.append(stand_in[ranges(first[level], children[level])])
        order = np.concatenate(levels)
        numbers = np.arange(len(order))
        start, classes = spans([tree.count_start for tree in both], len(top.count_class))
        cells = ranges(start[order], classes[order])
        start, rivals = spans([tree.rival_start for tree in both], len(top.rival_node))
        return replace(
            top,
            parent=np.append(-1, np.repeat(numbers, children[order])),
            count_start=np.append(0, np.cumsum(classes[order])),
            count_class=joined("count_class")[cells],
            count_weight=np.concatenate([tree.count_weight for tree in both])[cells],
            rival_node=np.repeat(numbers, rivals[order]),
            rival_feature=joined("rival_feature")[ranges(start[order], rivals[order])],
            **{name: joined(name)[order] for name in _PER_NODE},  # type: ignore[arg-type]
        )
