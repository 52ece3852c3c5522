"""The choices that decide which tree grows."""

import math
from dataclasses import dataclass

from id3desk.engine.criteria import CRITERIA, Criterion
from id3desk.errors import InputError
from id3desk.i18n import _, listed


@dataclass(frozen=True)
class Settings:
    criterion: str = "gain"
    max_depth: int | None = None
    min_leaf: float = 0
    """The least weight of rows that every branch of a split must get."""
    min_gain: float = 0
    """The least gain, or decrease in Gini impurity, that a split must bring."""

    def __post_init__(self) -> None:
        if self.criterion not in CRITERIA:
            raise InputError(_("The criterion must be one of {names}.", names=listed(CRITERIA)))
        if not all(0 <= n < math.inf for n in (self.max_depth or 0, self.min_leaf, self.min_gain)):
            raise InputError(_("The limits on depth, leaf size and gain must be 0 or more."))

    @property
    def rule(self) -> Criterion:
        return CRITERIA[self.criterion]
