"""Scoring the cuts of sorted numbers, by running sums along them.

A slot is one feature at one node. A block holds many slots end to end, so that one numpy call
serves them all. A cut is a place between two neighbouring entries of a slot.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial

import numpy as np

from id3desk.engine.criteria import Amounts, ClassImpurity
from id3desk.engine.frontier import Frontier
from id3desk.engine.search.branch_table import FEW_CLASSES
from id3desk.engine.search.many_classes import masses_by_runs
from id3desk.engine.search.scores import least_known
from id3desk.engine.search.sorted_columns import SortedBlock
from id3desk.engine.settings import Settings
from id3desk.engine.targets import Labels
from id3desk.table.arrays import Bools, Floats, Ints, ranges, run_lengths, sums_before

_CLOSE = 1e-5
"""C4.5 does not cut between numbers that differ by no more than this."""
_MOST_NEEDED = 25
"""C4.5 asks more rows of each side at a large node, but never more than this."""


@dataclass(frozen=True, eq=False)
class Cuts:
    """The scored cuts of a block, by slot and then by threshold.

    `position`, `removed` and `below` have one entry a cut, and the rest one a slot.
    """

    position: Ints
    """A cut lies just before this place in the block."""
    removed: Floats
    """The weight × impurity that it removes; -inf if it is listed but not allowed."""
    below: Amounts
    """The weight below it."""
    start: Ints
    """The slot's first cut."""
    known: Amounts
    """The weight of the slot's rows, which are those that know the feature."""
    allowed: Ints | None
    """How many cuts the limits allow, where C4.5 charges for them."""


def score_cuts(
    block: SortedBlock, frontier: Frontier, settings: Settings, every: bool
) -> Cuts | None:
    """Score the cuts that can be best, or `every` one that the limits allow."""
    first, size, outcomes = block.first, block.size, frontier.outcomes.take(block.fragment)
    weight = None if frontier.weight is None else frontier.weight.take(block.fragment)
    known = size if weight is None else np.add.reduceat(weight, first)

    # Each flag is about the place just before an entry. `steps`: the number rises there, and the
    # limits allow a cut. `changes`: the class does. `is_cut`: a cut there is to be scored.
    steps = np.ones(len(block.fragment), dtype=bool)
    if block.number is not None:
        lower = block.number[:-1] + _CLOSE if settings.follows_c45 else block.number[:-1]
        np.greater(block.number[1:], lower, out=steps[1:])
        steps[first] = True
    changes = outcomes.changes()
    is_cut = steps
    if changes is not None:
        changes[first] = False
        is_cut = steps if every else _class_boundaries(steps, changes, block.number is not None)
    steps[first] = False
    if settings.restricts_splits:
        forbid_small_sides(steps, block, weight, least_side(settings, known, block, frontier))
    if is_cut is not steps:
        # Where no boundary is allowed, or every gain is zero, the best cut is at an end.
        _mark_ends(is_cut, steps, first, size, both=settings.restricts_splits)
        is_cut &= steps
    if not len(position := np.flatnonzero(is_cut)):
        return None

    start, cuts = position.searchsorted(first), len(position)
    per_slot = run_lengths(start, cuts)
    add = partial(_sums_on_each_side, first=first, position=position, per_slot=per_slot)
    weights = add(weight) if weight is not None else _sides(position, first, size, per_slot)
    impurity = settings.impurity
    if (
        isinstance(outcomes, Labels)
        and outcomes.classes > FEW_CLASSES
        and isinstance(impurity, ClassImpurity)
        and impurity.combine is np.add
        and changes is not None
    ):
        masses = masses_by_runs(outcomes.label, weight, weights, changes, is_cut, first, impurity)
    else:
        masses = impurity.varying_mass(weights, outcomes.sums(add, weight, weights))
    removed = np.repeat(masses[2 * cuts :], per_slot)
    removed -= masses[:cuts]
    removed -= masses[cuts : 2 * cuts]
    allowed = np.add.reduceat(steps, first, dtype=np.intp) if settings.follows_c45 else None
    return Cuts(position, removed, weights[:cuts], start, known, allowed)


def _sides(through: Amounts, before: Amounts, whole: Amounts, per_slot: Ints) -> Amounts:
    """End to end: the sum below each cut, the sum above each cut, and each slot's whole sum.

    `through` is a running sum at each cut, and `before` what it stood at when each slot began.
    `per_slot` counts each slot's cuts.
    """
    cuts = len(through)
    sides = np.empty(2 * cuts + len(whole), dtype=through.dtype)
    np.subtract(through, np.repeat(before, per_slot), out=sides[:cuts])
    np.subtract(np.repeat(whole, per_slot), sides[:cuts], out=sides[cuts : 2 * cuts])
    sides[2 * cuts :] = whole
    return sides


def _sums_on_each_side(amounts: Amounts, first: Ints, position: Ints, per_slot: Ints) -> Amounts:
    """From an amount for each entry to its sums, laid out as by `_sides`."""
    running: Amounts = np.empty(
        len(amounts) + 1, dtype=np.intp if amounts.dtype == bool else np.float64
    )
    running[0], running[1:] = 0, amounts
    if amounts.dtype == bool:
        np.cumsum(running, out=running)
        before = running.take(first)
        return _sides(
            running.take(position), before, run_lengths(before, running.item(-1)), per_slot
        )
    # Returning to zero at each slot keeps a large node's rounding out of its small neighbours.
    whole = np.add.reduceat(amounts, first)
    running[first[1:] + 1] -= whole[:-1]
    np.cumsum(running, out=running)
    before = running.take(first)
    before[1:] -= whole[:-1]
    return _sides(running.take(position), before, whole, per_slot)


def _class_boundaries(steps: Bools, changes: Bools, has_equals: bool) -> Bools:
    """The steps where the class changes, among which a best cut lies (Fayyad and Irani, 1992)."""
    if not has_equals:
        return changes.copy()
    boundaries = steps & changes
    if len(within := np.flatnonzero(changes & ~steps)):
        # Equal numbers of mixed classes make a boundary at each of their ends.
        edges = np.flatnonzero(steps)
        after = edges.searchsorted(within)
        boundaries[edges[after - 1]] = True
        boundaries[edges[after[after < len(edges)]]] = True
    return boundaries


def least_side(
    settings: Settings, known: Amounts, block: SortedBlock, frontier: Frontier
) -> Floats:
    """For each slot, the weight that a cut must leave on each side."""
    least = least_known(settings, known, frontier.totals[block.node])
    if settings.follows_c45:
        tenth = 0.1 * known / frontier.statistics.outputs
        least = np.maximum(least, np.minimum(tenth, _MOST_NEEDED))
    return least - settings.tie


def forbid_small_sides(
    steps: Bools, block: SortedBlock, weight: Floats | None, least: Floats
) -> None:
    first, size = block.first, block.size
    if weight is None:
        short = np.clip(np.ceil(least), 1, size).astype(np.intp) - 1
        steps[ranges(np.append(first + 1, first + size - short), np.tile(short, 2))] = False
    else:
        below = sums_before(weight, first)
        above = np.repeat(np.add.reduceat(weight, first), size) - below
        steps &= np.minimum(below, above) >= np.repeat(least, size)


def _mark_ends(is_cut: Bools, allowed: Bools, first: Ints, size: Ints, both: bool) -> None:
    """Add each slot's first allowed cut to `is_cut`, and with `both` its last too."""
    second = np.minimum(first + 1, len(allowed) - 1)
    if not both and (allowed[second] | (size < 2)).all():
        is_cut[second] = True
    elif len(places := np.flatnonzero(allowed)):
        following = places.searchsorted(first)
        is_cut[places.take(following, mode="clip")] = True
        if both:
            is_cut[places[following - 1]] = True
