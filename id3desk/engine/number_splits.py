"""Scoring numbers: sorted once, kept partitioned by node, and cut only where the class changes."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from id3desk.engine import parallel
from id3desk.engine.criteria import ENTROPY, TIE, xlog2x
from id3desk.engine.level import BLOCK, Descent, Level, Scores, first_best
from id3desk.engine.settings import Settings
from id3desk.table.arrays import Bools, Floats, Ints, ranges, run_starts
from id3desk.table.values import Numbers


@dataclass(frozen=True, eq=False)
class SortedBlock:
    """For each of some features, the level's fragments by node, then by number, gaps last."""

    features: Ints
    fragment: Ints
    number: Floats

    def descend(self, descent: Descent, key: Ints) -> SortedBlock:
        fragment, number = self.fragment, self.number
        count, size = len(self.features), len(descent.sibling)
        if descent.divides:
            copies = descent.copies[fragment.ravel()]
            fragment = ranges(descent.first[fragment.ravel()], copies).reshape(count, size)
            number = np.repeat(number, copies).reshape(count, size)
        order = np.argsort(key.take(fragment), axis=1, kind="stable")[:, :size]
        if count > 1:
            order = order + np.arange(count)[:, None] * fragment.shape[1]
        fragment = fragment.take(order)
        if not descent.divides:
            fragment = descent.first.take(fragment)
        return SortedBlock(self.features, fragment, number.take(order))


class SortedNumbers:
    """The numeric features of a dataset, following the levels down."""

    def __init__(self, features: dict[int, Numbers], root: Level, tick: Callable[[], None]) -> None:
        self._tick = tick
        indexes = list(features)

        def sort(start: int) -> SortedBlock:
            tick()
            block = indexes[start : start + root.block]
            numbers = np.stack([features[index].numbers.take(root.row) for index in block])
            order = np.argsort(numbers, axis=1)
            return SortedBlock(np.array(block), order, np.take_along_axis(numbers, order, axis=1))

        self.blocks = parallel.each(sort, range(0, len(indexes), root.block))

    def score(self, level: Level, settings: Settings, scores: Scores) -> None:
        def score(block: SortedBlock) -> None:
            self._tick()
            cuts = score_cuts(block, level, settings)
            if cuts is not None:
                _keep_best(cuts, block, level, settings, scores)

        parallel.each(score, self.blocks)

    def descend(self, descent: Descent) -> None:
        if not self.blocks:
            return
        # A stable sort by sibling keeps each child's numbers in order. Small keys sort by radix.
        last = int(descent.sibling.max()) + 1
        key = descent.sibling.astype(np.min_scalar_type(last))
        if not descent.divides:
            key = np.where(descent.copies, key.take(descent.first, mode="clip"), last)
            key = key.astype(np.min_scalar_type(last), copy=False)
        blocks, self.blocks = self.blocks, []

        def descend(place: int) -> None:
            self._tick()
            blocks[place] = blocks[place].descend(descent, key)  # In place, to free the old one.

        parallel.each(descend, range(len(blocks)))
        while blocks:
            self._append(blocks.pop(0))

    def _append(self, block: SortedBlock) -> None:
        """Blocks shrink as rows reach leaves; joining them keeps numpy calls few."""
        if self.blocks and self.blocks[-1].number.size + block.number.size <= BLOCK:
            last = self.blocks.pop()
            block = SortedBlock(
                np.concatenate([last.features, block.features]),
                np.concatenate([last.fragment, block.fragment]),
                np.concatenate([last.number, block.number]),
            )
        self.blocks.append(block)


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

    # Between these marks lie runs of one class that no cut divides.
    changes |= is_cut
    changes[first] = True
    runs = np.flatnonzero(changes)
    cut = np.flatnonzero(is_cut.take(runs))
    if not len(cut):
        return None
    if weight is None:
        run_weight = np.diff(runs, append=len(number)).astype(np.float64)
    else:
        run_weight = np.add.reduceat(weight, runs)
    starts = np.searchsorted(runs, first)
    place = np.repeat(np.arange(len(starts)), np.diff(starts, append=len(runs)))
    left, right, terms = _class_terms(label.take(runs), run_weight, place, starts, settings)

    place, mass = place.take(cut), settings.rule.impurity.mass
    known_weight = np.add.reduceat(run_weight, starts)
    below = _sums_before(run_weight, starts).take(cut)
    above = known_weight.take(place) - below
    decrease = mass(known_weight, terms).take(place)
    decrease -= mass(below, left.take(cut)) + mass(above, terms.take(place) + right.take(cut))
    decrease /= totals.take(place)
    charged = settings.charge and settings.rule.impurity is ENTROPY
    tried = np.add.reduceat(steps, first, dtype=np.intp).take(place) if charged else None
    return Cuts(slots.take(place), decrease, below, above, number, tried, runs.take(cut))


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
    label: Ints, weight: Floats, place: Ints, starts: Ints, settings: Settings
) -> tuple[Floats, Floats, Floats]:
    """The sums of class terms around each run, at a cost that the number of classes leaves alone.

    Returns the sum left of each run, the change so far in the sum to its right, and each slot's
    whole sum. Moving a run from right to left changes only its own class's term on each side.
    """
    term = settings.rule.impurity.term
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
