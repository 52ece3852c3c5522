"""The notices and the accuracy, which are worked out after the tree is shown."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from id3desk.engine.classify import classify_rows, held_right, rows_right
from id3desk.engine.pruning import grow
from id3desk.engine.tree import Tree
from id3desk.progress import Progress
from id3desk.table.arrays import Ints
from id3desk.table.notices import Notice, notices_about
from id3desk.table.table import Table


@dataclass(frozen=True, eq=False)
class Summary:
    """What takes longer than the tree, and is shown a moment after it."""

    table: Table | None = None
    notices: Sequence[Notice] = ()
    tree: Tree | None = None
    rows_right: int = 0
    unaided: tuple[Tree, int, int] | None = None
    """Beside a tree made by hand: the method's own, and its training and held-out rows right."""
    held_right: int = 0
    guessed: Ints | None = None
    """For each row, the class that the tree gives it if it has none of its own; else -1."""


def summarise(table: Table, tree: Tree | None, progress: Progress) -> Summary:
    if tree is None:
        return Summary(table, notices_about(table))
    unaided = None
    if tree.hand or not tree.settings.finish:
        own = grow(tree.data, tree.settings.unaided, progress)
        unaided = own, rows_right(own, progress), held_right(own, progress)
    unlabelled = np.flatnonzero(tree.data.target.codes < 0)
    guessed = np.full(table.rows, -1, dtype=np.int16)
    guessed[unlabelled] = classify_rows(tree, unlabelled, progress)
    right = rows_right(tree, progress)
    return Summary(
        table, notices_about(table), tree, right, unaided, held_right(tree, progress), guessed
    )
