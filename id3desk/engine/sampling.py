"""Seeded, stratified parts of a dataset's rows."""

import numpy as np

from id3desk.table.arrays import Ints


def _dealt(rows: Ints, labels: Ints, seed: int) -> Ints:
    """The rows shuffled, and then gathered by class. This generator's stream never changes."""
    shuffled = np.random.RandomState(int(seed) % 2**32).permutation(rows)
    return shuffled[np.argsort(labels[shuffled], kind="stable")]


def folds_of(rows: Ints, labels: Ints, count: int, seed: int) -> list[Ints]:
    dealt = _dealt(rows, labels, seed)
    return [np.sort(dealt[fold::count]) for fold in range(count)]


def share_of(rows: Ints, labels: Ints, share: float, seed: int) -> Ints:
    """At least one row, and never all of them."""
    count = min(max(round(share * len(rows)), 1), len(rows) - 1)
    places = ((np.arange(count) + 0.5) * len(rows) / max(count, 1)).astype(np.intp)
    return np.sort(_dealt(rows, labels, seed)[places])
