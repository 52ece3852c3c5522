"""The choices that decide which tree grows."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from numbers import Integral
from typing import Any

from id3desk.engine.criteria import CRITERIA, Criterion
from id3desk.engine.hand import Choice, Route
from id3desk.errors import InputError
from id3desk.i18n import N_, _, listed

PARAMETERS = (
    "criterion",
    "max_depth",
    "min_leaf",
    "min_gain",
    "binary",
    "min_branch",
    "charge",
    "prune",
    "confidence",
    "seed",
)
"""The settings that the command line and the estimator take."""
PRUNINGS = {
    "none": N_("None"),
    "pre": N_("Pre-pruning"),
    "post": N_("Post-pruning"),
    "error": N_("Error-based (C4.5)"),
}


@dataclass(frozen=True)
class Settings:
    criterion: str = "gain"
    max_depth: int | None = None
    min_leaf: float = 0
    """The least weight of rows that every branch of a split must get."""
    min_gain: float = 0
    """The least gain, or decrease in Gini impurity, that a split must bring."""

    binary: bool = False
    """A category splits into one value and the rest."""
    min_branch: float = 0
    """C4.5's rule: at least two branches must get this many rows whose value is known."""
    charge: bool = False
    """C4.5's rule: a number's gain pays for the thresholds that were tried."""
    prune: str = "none"
    confidence: float = 0.25
    seed: int = 1
    """For the validation rows, where none are marked."""
    hand: tuple[Choice, ...] = ()
    finish: bool = True
    """Whether ID3 decides the nodes that the user has not."""

    def __post_init__(self) -> None:
        if self.criterion not in CRITERIA:
            raise InputError(_("The criterion must be one of {names}.", names=listed(CRITERIA)))
        if not all(
            0 <= n < math.inf
            for n in (self.max_depth or 0, self.min_leaf, self.min_gain, self.min_branch)
        ):
            raise InputError(_("The limits on depth, leaf size and gain must be 0 or more."))

        if not isinstance(self.seed, Integral):
            raise InputError(_("The seed must be a whole number."))
        if self.prune not in PRUNINGS:
            raise InputError(_("The pruning must be one of {names}.", names=listed(PRUNINGS)))
        if not 0 < self.confidence <= 0.5:
            raise InputError(_("The confidence must be above 0 and at most 0.5."))

    @property
    def validates(self) -> bool:
        return self.prune in ("pre", "post")

    @property
    def restricts_splits(self) -> bool:
        return bool(self.min_leaf or self.min_branch or self.charge)

    @property
    def unrestricted(self) -> Settings:
        return replace(self, min_leaf=0, min_branch=0, charge=False)

    @property
    def method(self) -> str:
        """The preset that these settings most resemble."""
        return (
            "c4.5"
            if self.charge and self.rule.is_ratio
            else "cart"
            if self.binary and self.criterion == "gini"
            else "id3"
        )

    def as_method(self, name: str) -> Settings:
        """With a method's own settings, and the user's limits as they were."""
        keeps_pruning = "c4.5" not in (name, self.method)
        fields = (
            "criterion",
            "binary",
            "min_branch",
            "charge",
            *(() if keeps_pruning else ("prune",)),
        )
        return replace(self, **{field: getattr(METHODS[name], field) for field in fields})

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


METHODS = {
    "id3": Settings(),
    "c4.5": Settings("ratio", min_branch=2, charge=True, prune="error"),
    "cart": Settings("gini", binary=True),
}
