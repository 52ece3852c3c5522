"""The notices and the accuracy, which are worked out after the tree is shown."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from id3desk.engine.fit import fit
from id3desk.engine.grown import GrownTree
from id3desk.engine.predict.bulk import answers, held_loss, training_loss
from id3desk.explain.many_values import about_splits
from id3desk.progress import Progress
from id3desk.table.arrays import Floats
from id3desk.table.notice import Notice
from id3desk.table.notices import notices_about
from id3desk.table.table import Table


@dataclass(frozen=True, eq=False)
class Summary:
    """What takes longer than the tree, and is shown a moment after it."""

    table: Table | None = None
    notices: Sequence[Notice] = ()
    tree: GrownTree | None = None
    training_loss: float = 0
    unaided: tuple[GrownTree, float, float] | None = None
    """Beside a tree made by hand: the method's own, and its two losses."""
    held_loss: float = 0
    guessed: Floats | None = None
    """For each row, the tree's answer if it has no target of its own; else NaN."""


def summarise(table: Table, tree: GrownTree | None, progress: Progress) -> Summary:
    if tree is None:
        return Summary(table, notices_about(table))
    unaided = None
    if tree.hand or not tree.settings.finish:
        own = fit(tree.data, tree.settings.unaided, progress)
        unaided = own, training_loss(own, progress), held_loss(own, progress)
    unlabelled = np.flatnonzero(~tree.data.target.known)
    guessed = np.full(table.rows, np.nan)
    guessed[unlabelled] = answers(tree, tree.data.columns, unlabelled, progress)
    loss = training_loss(tree, progress)
    notices = [*about_splits(table, tree), *notices_about(table)]
    return Summary(table, notices, tree, loss, unaided, held_loss(tree, progress), guessed)
