"""Scoring categories: one count over (node, value, class) serves a whole level."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from id3desk import parallel
from id3desk.engine.criteria import TIE, xlog2x
from id3desk.engine.level import Level, Scores, first_best, tally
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

    @lru_cache(maxsize=2)
    def base(width: int) -> Ints:
        return level.node * (width * level.classes) + level.label

    def score(start: int) -> None:
        tick()
        block = indexes[start : start + level.block]
        chosen = [features[index] for index in block]
        gaps = any(feature.has_missing for feature in chosen)
        width = len(chosen[-1].values) + gaps
        if width < 2:
            return
        keys = np.empty((len(block), len(level)), dtype=np.intp)
        for place, feature in enumerate(chosen):
            np.multiply(feature.codes.take(level.row), level.classes, keys[place], dtype=np.intp)
        keys += base(width)
        if gaps or len(block) > 1:
            # Adding `gaps` moves the missing code from -1 to 0.
            keys += (np.arange(len(block))[:, None] * level.nodes * width + gaps) * level.classes
        _score_block(np.array(block), keys, width, gaps, level, settings, scores)

    parallel.each(score, range(0, len(indexes), level.block))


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

    cell_class = cell + (slot - branch) * classes
    class_key, class_count = tally(cell_class, count, slots * classes)
    terms = np.bincount(class_key // classes, impurity.term(class_count), slots).astype(np.float64)

    starts = run_starts(branch)
    size, slot = np.add.reduceat(count, starts), slot[starts]
    after = impurity.mass(size, np.add.reduceat(impurity.term(count), starts))
    weight = np.bincount(slot, size, slots).astype(np.float64)
    total = np.tile(level.totals, len(block))
    allowed = np.bincount(slot, minlength=slots) >= 2
    shape = (len(block), level.nodes)

    if settings.binary:
        # The rest differs from the whole node only in the classes that the value has.
        whole = class_count[np.searchsorted(class_key, cell_class)]
        change = np.add.reduceat(impurity.term(whole - count) - impurity.term(whole), starts)
        rest = weight[slot] - size
        after += impurity.mass(rest, terms[slot] + change)
        smaller = np.minimum(size, rest)
        fits = (smaller * total[slot] / weight[slot] >= settings.min_leaf - TIE) & (
            smaller >= settings.min_branch - TIE
        )
        picked = first_best(slot, np.where(fits, -after / total[slot], -np.inf))
        values = np.full(slots, np.nan)
        values[slot[picked]] = branch[starts[picked]] % width - gaps
        scores.threshold[block] = values.reshape(shape)
        size, slot = np.concatenate([size[picked], rest[picked]]), np.tile(slot[picked], 2)
        after = np.concatenate([after[picked], np.zeros(len(picked))])

    if settings.min_leaf:
        allowed[slot[size * total[slot] / weight[slot] < settings.min_leaf - TIE]] = False
    if settings.min_branch:
        allowed &= np.bincount(slot[size >= settings.min_branch - TIE], minlength=slots) >= 2
    mass = impurity.mass(weight, terms) - np.bincount(slot, after, slots)
    scores.decrease[block] = np.where(allowed, mass / total, -np.inf).reshape(shape)
    if settings.rule.is_ratio:
        parts = np.bincount(slot, xlog2x(size), slots) + xlog2x(np.maximum(total - weight, 0))
        scores.split_info[block] = ((xlog2x(total) - parts) / total).reshape(shape)
