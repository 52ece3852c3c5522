"""A shorter way to score cuts by variance, where every row counts once and has no gap.

A node's residuals add up to 0. So if the first k of its n rows have the sum S, the rest have −S,
and the cut removes S² × n ÷ (k × (n − k)). Only S differs from one feature to the next.
"""

from __future__ import annotations

import numpy as np

from id3desk.engine.criteria import VARIANCE, Amounts
from id3desk.engine.frontier import Frontier
from id3desk.engine.search.cuts import Cuts, forbid_small_sides, least_side
from id3desk.engine.search.sorted_columns import SortedBlock
from id3desk.engine.settings import Settings
from id3desk.engine.targets import Residuals
from id3desk.table.arrays import Floats, Ints, sums_by


class VarianceCuts:
    def __init__(self, frontier: Frontier, settings: Settings, residual: Floats) -> None:
        self._frontier, self._settings = frontier, settings
        node, nodes = frontier.node, frontier.nodes
        residual = residual - (sums_by(node, residual, nodes) / frontier.totals).take(node)
        # numpy runs a sum along integers five times as fast as along floats, and never rounds it.
        self._scale = 2.0**61 / max(abs(residual).sum(), 1)
        self._units = np.rint(residual * self._scale).astype(np.int64)
        # One row of each node takes up what rounding left, so that the sum ends at exactly 0.
        left, example = np.zeros(nodes, dtype=np.int64), np.empty(nodes, dtype=np.intp)
        np.add.at(left, node, self._units)
        example[node] = np.arange(len(node))
        self._units[example] -= left
        self._layouts: dict[bytes, tuple[Ints, Amounts, Floats, Ints]] = {}

    @staticmethod
    def of(frontier: Frontier, settings: Settings) -> VarianceCuts | None:
        outcomes = frontier.outcomes
        suits = settings.impurity is VARIANCE and not settings.follows_c45
        is_plain = frontier.weight is None and frontier.totals.min() > 1
        if suits and is_plain and isinstance(outcomes, Residuals):
            return VarianceCuts(frontier, settings, outcomes.residual)
        return None

    def score(self, block: SortedBlock) -> Cuts | None:
        """The cut after each entry, with -inf where none is allowed. None if there are gaps."""
        if (block.size != self._frontier.totals[block.node]).any():
            return None
        if (key := block.size.tobytes()) not in self._layouts:
            self._layouts[key] = self._layout(block)
        position, below, factor, forbidden = self._layouts[key]
        sums = self._units.take(block.fragment)
        removed = np.square(sums.cumsum(out=sums), dtype=np.float64)
        removed *= factor
        removed[forbidden] = -np.inf
        if block.number is not None:
            removed[np.flatnonzero(block.number[1:] == block.number[:-1])] = -np.inf
        return Cuts(position, removed, below, block.first, block.size, None)

    def _layout(self, block: SortedBlock) -> tuple[Ints, Amounts, Floats, Ints]:
        """What all blocks with the same sizes of slots share."""
        first, size, settings = block.first, block.size, self._settings
        position = np.arange(1, len(block.fragment) + 1)
        below = position - np.repeat(first.astype(np.float64), size)
        rows = np.repeat(size.astype(np.float64), size)
        factor = rows / (np.maximum(below * (rows - below), 1) * self._scale**2)
        allowed = np.ones(len(position), dtype=bool)
        allowed[first] = False
        forbid_small_sides(allowed, block, None, least_side(settings, size, block, self._frontier))
        # The place before an entry is the cut after the one before. So 0 forbids -1, the last.
        return position, below, factor, np.flatnonzero(~allowed) - 1
