"""The choices that decide which tree grows."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from typing import Any

from id3desk.engine.criteria import CRITERIA, Criterion
from id3desk.engine.hand import Choice, Route
from id3desk.errors import InputError
from id3desk.i18n import _, listed

PARAMETERS = ("criterion", "max_depth", "min_leaf", "min_gain")
"""The settings that the command line and the estimator take."""


@dataclass(frozen=True)
class Settings:
    criterion: str = "gain"
    max_depth: int | None = None
    min_leaf: float = 0
    """The least weight of rows that every branch of a split must get."""
    min_gain: float = 0
    """The least gain, or decrease in Gini impurity, that a split must bring."""

    hand: tuple[Choice, ...] = ()
    finish: bool = True
    """Whether ID3 decides the nodes that the user has not."""

    def __post_init__(self) -> None:
        if self.criterion not in CRITERIA:
            raise InputError(_("The criterion must be one of {names}.", names=listed(CRITERIA)))
        if not all(0 <= n < math.inf for n in (self.max_depth or 0, self.min_leaf, self.min_gain)):
            raise InputError(_("The limits on depth, leaf size and gain must be 0 or more."))

    @staticmethod
    def from_record(record: Any) -> Settings:
        return Settings(**{**record, "hand": tuple(map(Choice.from_record, record["hand"]))})

    @property
    def unaided(self) -> Settings:
        """The same, with ID3 making every decision."""
        return replace(self, hand=(), finish=True)

    def deciding(self, route: Route, choice: Choice | None) -> Settings:
        """With another choice at a node, or ID3's own. Choices below the node lapse."""
        kept = tuple(each for each in self.hand if each.route[: len(route)] != route)
        return replace(self, hand=(*kept, choice) if choice else kept)

    @property
    def rule(self) -> Criterion:
        return CRITERIA[self.criterion]
