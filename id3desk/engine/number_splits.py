"""Scoring numbers, which need be cut only where the class changes."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from id3desk import parallel
from id3desk.engine.criteria import ENTROPY, TIE, Impurity, xlog2x
from id3desk.engine.level import Level, Scores, first_best
from id3desk.engine.settings import Settings
from id3desk.engine.sorted_numbers import SortedBlock
from id3desk.table.arrays import Bools, Floats, Ints, run_starts

_FEW_CLASSES = 6


def score_numbers(
    blocks: list[SortedBlock],
    level: Level,
    settings: Settings,
    scores: Scores,
    tick: Callable[[], None],
) -> None:
    def score(block: SortedBlock) -> None:
        tick()
        cuts = score_cuts(block, level, settings)
        if cuts is not None:
            _keep_best(cuts, block, level, settings, scores)

    parallel.each(score, blocks)


@dataclass(frozen=True, eq=False)
class Cuts:
    """Scored cuts, by slot (one feature at one node) and then by threshold."""

    slot: Ints
    decrease: Floats
    below: Floats
    above: Floats
    number: Floats
    tried: Ints | None
    """How many cuts the slot allows, where its gain is charged for them."""
    position: Ints
    """The cut lies between `number[position - 1]` and `number[position]`."""

    def thresholds(self, which: Ints | slice = slice(None)) -> Floats:
        position = self.position[which]
        return midpoints(self.number[position - 1], self.number[position])


def midpoints(low: Floats, high: Floats) -> Floats:
    """Midpoints as a person would write them: 0.126, not 0.12599999999999997."""
    exact = low / 2 + high / 2
    scale = 10.0 ** np.clip(14 - np.ceil(np.log10(np.maximum(abs(low), abs(high)))), 0, 22)
    rounded = np.round(exact * scale) / scale
    exact = np.where((low <= exact) & (exact < high), exact, low)
    return np.where((low < rounded) & (rounded < high), rounded, exact)


def score_cuts(
    block: SortedBlock, level: Level, settings: Settings, every: bool = False
) -> Cuts | None:
    """Score the cuts that can be best, or `every` cut."""
    count = len(block.features)
    fragment, number = block.fragment.ravel(), block.number.ravel()
    sizes, slots = np.tile(level.sizes, count), np.arange(count * level.nodes)
    first = np.cumsum(sizes) - sizes
    if np.isnan(number[first + sizes - 1]).any():
        known = ~np.isnan(number)
        sizes = np.add.reduceat(known, first, dtype=np.intp)
        fragment, number = fragment[known], number[known]
        slots, sizes = slots[sizes > 0], sizes[sizes > 0]
        first = np.cumsum(sizes) - sizes
    if not len(number):
        return None
    label = level.label.take(fragment)
    weight = None if level.weight is None else level.weight.take(fragment)
    totals = level.totals[slots % level.nodes]

    # Each flag says something of the gap before an element.
    steps, changes = np.empty(len(number), dtype=bool), np.empty(len(number), dtype=bool)
    np.not_equal(number[1:], number[:-1], out=steps[1:])
    np.not_equal(label[1:], label[:-1], out=changes[1:])
    steps[first], changes[first] = True, False
    is_cut = steps.copy() if every else _class_boundaries(steps, changes)
    steps[first] = False
    limited = bool(settings.min_leaf or settings.min_branch)
    if limited:
        steps &= _leaves_enough(weight, first, sizes, totals, settings)
    # Where no boundary is allowed, or every gain is zero, the best cut is at an end.
    _mark_ends(is_cut, steps, first, sizes, both=limited)
    is_cut &= steps

    position = np.flatnonzero(is_cut)
    if not len(position):
        return None
    each = np.diff(np.searchsorted(position, first), append=len(position))
    impurity = settings.rule.impurity
    if weight is None and level.classes <= _FEW_CLASSES:
        below, above, decrease = _by_counting(label, position, first, sizes, each, level, impurity)
    else:
        below, above, decrease = _by_runs(label, weight, changes, is_cut, first, impurity)
    decrease /= np.repeat(totals, each)
    charged = settings.charge and impurity is ENTROPY
    tried = np.repeat(np.add.reduceat(steps, first, dtype=np.intp), each) if charged else None
    return Cuts(np.repeat(slots, each), decrease, below, above, number, tried, position)


def _by_counting(
    label: Ints,
    position: Ints,
    first: Ints,
    sizes: Ints,
    each: Ints,
    level: Level,
    impurity: Impurity,
) -> tuple[Floats, Floats, Floats]:
    """As `_by_runs` for whole rows, with a pass per class. `each` counts each slot's cuts."""
    term = level.terms(impurity).take
    below = position - np.repeat(first, each)
    above = np.repeat(sizes, each) - below
    # The first class has what the others leave.
    other_left, other_whole = below.copy(), sizes.copy()
    left_terms, right_terms, terms = (
        np.zeros(len(below)),
        np.zeros(len(below)),
        np.zeros(len(sizes)),
    )
    seen = np.zeros(len(label) + 1, dtype=np.intp)
    for of_class in reversed(range(level.classes)):
        left, whole = other_left, other_whole
        if of_class:
            np.cumsum(label == of_class, out=seen[1:])
            left = seen.take(position) - np.repeat(seen[first], each)
            whole = seen[first + sizes] - seen[first]
            other_left -= left
            other_whole -= whole
        left_terms += term(left)
        right_terms += term(np.repeat(whole, each) - left)
        terms += term(whole)
    weights = below.astype(np.float64), above.astype(np.float64)
    decrease = np.repeat(impurity.mass(sizes.astype(np.float64), terms), each)
    if impurity is ENTROPY:
        decrease -= (term(below) - left_terms) + (term(above) - right_terms)
    else:
        decrease -= impurity.mass(weights[0], left_terms) + impurity.mass(weights[1], right_terms)
    return *weights, decrease


def _by_runs(
    label: Ints,
    weight: Floats | None,
    changes: Bools,
    is_cut: Bools,
    first: Ints,
    impurity: Impurity,
) -> tuple[Floats, Floats, Floats]:
    """For each cut: the weight below it and above it, and the mass of impurity that it removes."""
    # Between these marks lie runs of one class that no cut divides.
    changes = changes | is_cut
    changes[first] = True
    runs = np.flatnonzero(changes)
    cut = np.flatnonzero(is_cut.take(runs))
    if weight is None:
        run_weight = np.diff(runs, append=len(label)).astype(np.float64)
    else:
        run_weight = np.add.reduceat(weight, runs)
    starts = np.searchsorted(runs, first)
    place = np.repeat(np.arange(len(starts)), np.diff(starts, append=len(runs)))
    left, right, terms = _class_terms(label.take(runs), run_weight, place, starts, impurity)

    place, mass = place.take(cut), impurity.mass
    known_weight = np.add.reduceat(run_weight, starts)
    below = _sums_before(run_weight, starts).take(cut)
    above = known_weight.take(place) - below
    decrease = mass(known_weight, terms).take(place)
    decrease -= mass(below, left.take(cut)) + mass(above, terms.take(place) + right.take(cut))
    return below, above, decrease


def _class_boundaries(steps: Bools, changes: Bools) -> Bools:
    """Steps between numbers, but for those with one and the same class on both sides."""
    boundaries = steps & changes
    within = np.flatnonzero(changes & ~steps)
    if len(within):
        # Equal numbers of mixed classes make a boundary at each of their ends.
        edges = np.flatnonzero(steps)
        after = np.searchsorted(edges, within)
        boundaries[edges[after - 1]] = True
        boundaries[edges[after[after < len(edges)]]] = True
    return boundaries


def _leaves_enough(
    weight: Floats | None, first: Ints, sizes: Ints, totals: Floats, settings: Settings
) -> Bools:
    """Where a cut leaves enough on both sides. A leaf also gets its share of the missing rows."""
    weight = np.ones(sizes.sum()) if weight is None else weight
    known = np.add.reduceat(weight, first)
    least = np.maximum(settings.min_leaf * known / totals, settings.min_branch)
    below = _sums_before(weight, first)
    return np.asarray(
        np.minimum(below, np.repeat(known, sizes) - below) >= np.repeat(least, sizes) - TIE
    )


def _mark_ends(is_cut: Bools, allowed: Bools, first: Ints, sizes: Ints, both: bool) -> None:
    second = np.minimum(first + 1, len(allowed) - 1)
    if not both and (allowed[second] | (sizes < 2)).all():
        is_cut[second] = True
    elif len(places := np.flatnonzero(allowed)):
        following = np.searchsorted(places, first)
        is_cut[places.take(following, mode="clip")] = True
        if both:
            is_cut[places[following - 1]] = True


def _class_terms(
    label: Ints, weight: Floats, place: Ints, starts: Ints, impurity: Impurity
) -> tuple[Floats, Floats, Floats]:
    """The sums of class terms around each run, at a cost that the number of classes leaves alone.

    Returns the sum left of each run, the change so far in the sum to its right, and each slot's
    whole sum. Moving a run from right to left changes only its own class's term on each side.
    """
    term = impurity.term
    order = np.argsort(label, kind="stable")
    moved, owner = weight.take(order), place.take(order)
    groups = run_starts(label.take(order).astype(np.intp) * len(starts) + owner)
    whole = np.add.reduceat(moved, groups)
    before = _sums_before(moved, groups)
    rest = np.repeat(whole, np.diff(groups, append=len(moved))) - before
    left, right = np.empty(len(order)), np.empty(len(order))
    left[order] = term(before + moved) - term(before)
    right[order] = term(rest - moved) - term(rest)
    terms = np.bincount(owner.take(groups), term(whole), len(starts)).astype(np.float64)
    return _sums_before(left, starts), _sums_before(right, starts), terms


def _sums_before(values: Floats, starts: Ints) -> Floats:
    """The sum of the earlier values in each segment."""
    shifted = np.empty(len(values))
    shifted[1:] = values[:-1]
    # Returning to zero at each start keeps a large node's rounding out of its small neighbours.
    shifted[starts[1:]] -= np.add.reduceat(values, starts)[:-1]
    shifted[0] = 0
    sums = np.cumsum(shifted)
    sums -= np.repeat(sums.take(starts), np.diff(starts, append=len(values)))
    return sums


def _keep_best(
    cuts: Cuts, block: SortedBlock, level: Level, settings: Settings, scores: Scores
) -> None:
    lowest = first_best(cuts.slot, cuts.decrease)
    place, node = np.divmod(cuts.slot[lowest], level.nodes)
    where = block.features[place], node
    scores.decrease[where] = cuts.decrease[lowest]
    if cuts.tried is not None:
        scores.charge[where] = charge = np.log2(cuts.tried[lowest]) / level.totals[node]
        left = cuts.decrease[lowest] - charge
        scores.decrease[where] = np.where(left > TIE, left, -np.inf)
    scores.threshold[where] = cuts.thresholds(lowest)
    if settings.rule.is_ratio:
        total, below, above = level.totals[node], cuts.below[lowest], cuts.above[lowest]
        parts = xlog2x(below) + xlog2x(above) + xlog2x(np.maximum(total - below - above, 0))
        scores.split_info[where] = (xlog2x(total) - parts) / total
