"""When a node is a leaf. Growing asks for a whole level, and ranking for one node."""

from enum import IntEnum

import numpy as np

from id3desk.engine.criteria import TIE
from id3desk.engine.settings import Settings
from id3desk.table.arrays import Bools, Floats, Ints


class Reason(IntEnum):
    SPLIT = 0
    ONE_CLASS = 1
    NO_CANDIDATE = 2
    LIGHT = 3
    MAX_DEPTH = 4
    MIN_LEAF = 5
    MIN_GAIN = 6
    BY_HAND = 7
    PRUNED = 9
    UNDECIDED = 8
    """Not built yet, or not yet shown."""


def before_scoring(weight: Floats, classes_present: Ints, depth: int, settings: Settings) -> Ints:
    deep = settings.max_depth is not None and depth >= settings.max_depth
    reason = np.full(len(weight), Reason.MAX_DEPTH if deep else Reason.SPLIT, dtype=np.int8)
    reason[weight <= 1 + TIE] = Reason.LIGHT
    reason[classes_present == 1] = Reason.ONE_CLASS
    return reason


def after_scoring(decrease: Floats, has_candidate: Bools, settings: Settings) -> Ints:
    """`decrease` is that of each node's best allowed split, or -inf if it has none."""
    reason = np.where(decrease < settings.min_gain - TIE, Reason.MIN_GAIN, Reason.SPLIT)
    reason[decrease == -np.inf] = Reason.MIN_LEAF
    reason[~has_candidate] = Reason.NO_CANDIDATE
    return reason
