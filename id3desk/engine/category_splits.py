"""Scoring categories: one count over (node, value, class) serves a whole level."""

from collections.abc import Callable

import numpy as np

from id3desk.engine.criteria import TIE, xlog2x
from id3desk.engine.level import Level, Scores, tally
from id3desk.engine.settings import Settings
from id3desk.table.arrays import Ints, run_starts
from id3desk.table.values import Categories


def score_categories(
    features: dict[int, Categories],
    level: Level,
    settings: Settings,
    scores: Scores,
    tick: Callable[[], None],
) -> None:
    """Fill in `scores` for these features, keyed by their place in the dataset."""
    # Features with a like number of values share a block, so that little of it is padding.
    indexes = sorted(features, key=lambda index: len(features[index].values))
    bases: dict[int, Ints] = {}
    for start in range(0, len(indexes), level.block):
        tick()
        block = indexes[start : start + level.block]
        chosen = [features[index] for index in block]
        gaps = any(feature.has_missing for feature in chosen)
        width = len(chosen[-1].values) + gaps
        if width < 2:
            continue
        if width not in bases:
            bases = {width: level.node * (width * level.classes) + level.label}
        keys = np.empty((len(block), len(level)), dtype=np.intp)
        for place, feature in enumerate(chosen):
            np.multiply(feature.codes.take(level.row), level.classes, keys[place], dtype=np.intp)
        keys += bases[width]
        if gaps or len(block) > 1:
            # Adding `gaps` moves the missing code from -1 to 0.
            keys += (np.arange(len(block))[:, None] * level.nodes * width + gaps) * level.classes
        _score_block(np.array(block), keys, width, gaps, level, settings, scores)


def _score_block(
    block: Ints,
    keys: Ints,
    width: int,
    gaps: bool,
    level: Level,
    settings: Settings,
    scores: Scores,
) -> None:
    """A slot is one feature at one node; a cell is one class in one branch of a slot."""
    impurity, classes, slots = settings.rule.impurity, level.classes, len(block) * level.nodes
    weights = None if level.weight is None else np.tile(level.weight, len(block))
    cell, count = tally(keys.ravel(), weights, slots * width * classes)
    branch = cell // classes
    slot = branch // width
    if gaps:
        known = np.flatnonzero(branch != slot * width)
        cell, count, branch, slot = cell[known], count[known], branch[known], slot[known]
    if not len(cell):
        return

    class_key, class_count = tally(cell + (slot - branch) * classes, count, slots * classes)
    terms = np.bincount(class_key // classes, impurity.term(class_count), slots)

    starts = run_starts(branch)
    size, slot = np.add.reduceat(count, starts), slot[starts]
    after = impurity.mass(size, np.add.reduceat(impurity.term(count), starts))
    weight = np.bincount(slot, size, slots).astype(np.float64)
    total = np.tile(level.totals, len(block))
    mass = impurity.mass(weight, terms.astype(np.float64)) - np.bincount(slot, after, slots)

    allowed = np.bincount(slot, minlength=slots) >= 2
    if settings.min_leaf:
        allowed[slot[size * total[slot] / weight[slot] < settings.min_leaf - TIE]] = False
    shape = (len(block), level.nodes)
    scores.decrease[block] = np.where(allowed, mass / total, -np.inf).reshape(shape)
    if settings.rule.is_ratio:
        parts = np.bincount(slot, xlog2x(size), slots) + xlog2x(np.maximum(total - weight, 0))
        scores.split_info[block] = ((xlog2x(total) - parts) / total).reshape(shape)
