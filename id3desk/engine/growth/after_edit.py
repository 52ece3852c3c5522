"""After an edit, keeping the subtrees of the earlier tree whose rows it did not touch."""

from __future__ import annotations

import numpy as np

from id3desk.engine.data import Dataset
from id3desk.engine.grown import GrownTree
from id3desk.engine.predict.routing import Router
from id3desk.engine.search.scores import Scores
from id3desk.engine.settings import Settings
from id3desk.engine.tree import ROOT, Nodes, Reason
from id3desk.table.arrays import Ints
from id3desk.table.values import Categories, Feature, Numbers

_MOST_CHANGED = 1000


def _same_meaning(before: Feature, after: Feature) -> bool:
    if isinstance(before, Categories) and isinstance(after, Categories):
        return (before.values, before.ordinal) == (after.values, after.ordinal)
    return type(before) is type(after)


def _changed_rows(old: Dataset, new: Dataset) -> Ints | None:
    """None unless both have the same rows, weights and columns, and a code means the same."""
    if len(old.features) != len(new.features) or not np.array_equal(old.rows, new.rows):
        return None
    if not np.array_equal(old.training.weights, new.training.weights):  # type: ignore[arg-type]
        return None
    changed = np.zeros(len(new.rows), dtype=bool)
    for before, after in zip((*old.features, old.target), (*new.features, new.target), strict=True):
        if before is after:
            continue
        if not _same_meaning(before, after):
            return None
        was, now = before.array[new.rows], after.array[new.rows]
        changed |= (was != now) & ~(np.isnan(was) & np.isnan(now))
    return new.rows[changed]


class Reuse:
    """Follows the earlier tree down the levels, for as long as the splits are the same."""

    def __init__(self, earlier: GrownTree, data: Dataset, changed: Ints) -> None:
        self.earlier, self._touched = earlier, np.zeros(len(earlier), dtype=bool)
        router = Router(earlier)
        for version in (earlier.data, data):
            for visit in router.visits(version.columns, changed):
                self._touched[visit.node] = True
        self._origin = np.array([ROOT])
        """For each node of the last level, its node in the earlier tree, or -1."""
        self._kept: list[tuple[Ints, Ints]] = []

    @staticmethod
    def of(earlier: GrownTree | None, data: Dataset, settings: Settings) -> Reuse | None:
        if earlier is None or earlier.settings != settings or settings != settings.unaided:
            return None
        # Which leaves are allowed, and C4.5's thresholds, depend on rows elsewhere in the table.
        has_numbers = not all(isinstance(each, Categories) for each in data.features)
        if settings.max_leaves is not None or (settings.follows_c45 and has_numbers):
            return None
        earlier = earlier.unpruned
        changed = _changed_rows(earlier.data, data)
        if changed is None or len(changed) > _MOST_CHANGED or earlier.is_growing:
            return None
        # A split on a feature with gaps shares them out, so any row alters every branch.
        versions = earlier.data, data
        if any(each.features[index].has_missing for each in versions for index in earlier.used):
            return None
        return Reuse(earlier, data, changed)

    def spare(self, level: Nodes, offset: int) -> None:
        """Stop the untouched nodes from growing. `graft` gives them their earlier subtrees."""
        kept = np.flatnonzero((self._origin >= 0) & ~self._touched[self._origin])
        level.reason[kept] = Reason.UNDECIDED
        self._kept.append((kept + offset, self._origin[kept]))

    def root_scores(self, data: Dataset) -> Scores | None:
        """While the target stays, a number that was not edited scores at the root as it did."""
        old, scores = self.earlier.data, self.earlier.root_scores
        if scores is None or old.target is not data.target:
            return None
        pairs = zip(old.features, data.features, strict=True)
        return scores.of_only(np.flatnonzero([a is b and isinstance(a, Numbers) for a, b in pairs]))

    def follow(self, level: Nodes, parent: Ints, branch: Ints) -> None:
        """Go down from `level` to its children, which have these parents and branches."""
        old, origin = self.earlier, self._origin
        same = (origin >= 0) & (old.feature[origin] == level.feature)
        same &= old.operand[origin] == level.operand
        found = old.children_by(np.maximum(origin[parent], ROOT), branch)
        self._origin = np.where(same[parent], found, -1)

    def graft(self, top: GrownTree) -> GrownTree:
        nodes, origins = map(np.concatenate, zip(*self._kept, strict=True))
        return top.spliced([self.earlier], nodes, origins)
