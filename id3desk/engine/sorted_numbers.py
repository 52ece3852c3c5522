"""Numbers are sorted once, and then kept in order as their rows go down the tree."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from id3desk import parallel
from id3desk.engine.level import BLOCK, Descent, Level
from id3desk.table.arrays import Floats, Ints, ranges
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
        keys = key.take(fragment)
        if descent.siblings <= 4:  # Then picking out each sibling's own is quicker than sorting.
            parts = (np.flatnonzero(keys == sibling) for sibling in range(descent.siblings))
            order = np.hstack([part.reshape(count, -1) for part in parts])
        else:
            order = np.argsort(keys, axis=1, kind="stable")[:, :size]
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

    def descend(self, descent: Descent) -> None:
        if not self.blocks:
            return
        # A stable sort by sibling keeps each child's numbers in order. Small keys sort by radix.
        last = descent.siblings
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
