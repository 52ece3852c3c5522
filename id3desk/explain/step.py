"""One step of the algorithm, and which part of the algorithm it is."""

from dataclasses import dataclass
from enum import Enum, auto

from id3desk.engine.grown import GrownTree
from id3desk.engine.search.candidates import Candidate
from id3desk.engine.search.ranking import Ranking
from id3desk.explain.formula import Formula, Working


class Stage(Enum):
    ROWS = auto()
    LEAF = auto()
    IMPURITY = auto()
    SORTED = auto()
    MIDPOINTS = auto()
    CURVE = auto()
    VALUES = auto()
    """Every value or set that a split in two is tried on."""
    SCORE = auto()
    CHOICE = auto()
    CHECK = auto()
    """Pre-pruning weighs the split before it is made."""
    SHARES = auto()
    """The rows with a missing value are divided among the branches."""
    SPLIT = auto()
    GROWN = auto()
    PRUNING = auto()


@dataclass(frozen=True, eq=False)
class Trial:
    """A tree with a split and without it, tested on the validation rows."""

    feature: str
    trees: tuple[GrownTree, GrownTree]
    figures: tuple[str, str]
    """The accuracy of each, or its RMSE."""
    node: int
    """Where the split is in the first tree."""


@dataclass(frozen=True, eq=False)
class Step:
    """What is on the board once the sentence has been said."""

    sentence: str
    ranking: Ranking
    working: Working
    candidate: Candidate | None = None
    impurity_shown: bool = True
    view: tuple[GrownTree, int] | None = None
    """The tree and node to show, where that is not the tree so far."""
    node_shown: bool = False
    """Whether the tree shows yet what becomes of the node."""
    stage: Stage = Stage.ROWS
    trial: Trial | None = None
    formulas: tuple[Formula, ...] = ()
    notes: tuple[str, ...] = ()
    """What stands behind a short sentence about pruning."""
