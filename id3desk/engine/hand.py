"""Decisions that the user has made at nodes. They go by names, so they outlast edits."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from id3desk.engine.dataset import is_multiway
from id3desk.table.values import Categories, Feature

Route = tuple[tuple[str, str], ...]
"""From the root: each feature asked about, and the value or sign that is followed."""


@dataclass(frozen=True)
class Choice:
    """Split on `feature`, at its best threshold unless one is given; with none, make a leaf."""

    route: Route
    feature: str | None = None
    threshold: float | None = None

    @staticmethod
    def from_record(record: Any) -> Choice:
        route = tuple((str(name), str(key)) for name, key in record["route"])
        threshold = record["threshold"]
        return Choice(route, record["feature"], None if threshold is None else float(threshold))

    def branch(self, depth: int, feature: Feature, threshold: float) -> int | None:
        """The branch that the route takes at a node of this depth which splits on `feature`."""
        if depth >= len(self.route) or self.route[depth][0] != feature.name:
            return None
        return branch_for(feature, threshold, self.route[depth][1])


def _keys(feature: Feature, threshold: float) -> tuple[str, str]:
    """The value is part of the key, so that a split on another value is another branch."""
    if not isinstance(feature, Categories):
        return "<=", ">"
    value = feature.values[int(threshold)]
    return f"= {value}", f"!= {value}"


def branch_key(feature: Feature, threshold: float, branch: int) -> str:
    if isinstance(feature, Categories) and is_multiway(feature, threshold):
        return feature.values[branch]
    return _keys(feature, threshold)[branch]


def branch_for(feature: Feature, threshold: float, key: str) -> int | None:
    if is_multiway(feature, threshold):
        return int(feature.encode([key])[0])
    keys = _keys(feature, threshold)
    return keys.index(key) if key in keys else None
