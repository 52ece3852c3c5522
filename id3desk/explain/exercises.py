"""Small tables to solve by hand, one per student, the same for the same seed."""

import random
from collections import Counter
from dataclasses import dataclass
from itertools import chain

import numpy as np

from id3desk.engine.data import Dataset
from id3desk.engine.fit import criteria_for, fit
from id3desk.engine.grown import GrownTree
from id3desk.engine.predict.path import predict
from id3desk.engine.search.ranking import rank_at
from id3desk.engine.settings import Settings, require_one_of
from id3desk.engine.statistics import majority
from id3desk.errors import InputError
from id3desk.explain.exercise_tables import Draw, TableRows, ThemeRows
from id3desk.i18n import _
from id3desk.progress import Progress, unwatched
from id3desk.table.cells import Cells
from id3desk.table.guess import new_table
from id3desk.table.table import Role, Table

MOST_STUDENTS, MOST_DEPTH = 500, 4

_MARGIN = 0.01
"""The lead that a choice must have, so that rounding by hand cannot change it."""
_MOST_SPLITS = 6
_CASE_TRIES = 200
_PATIENCE = 4000
"""Draws in a row that may fail before the search gives up."""
_VARIED, _RECENT = 0.85, 8
"""In an even set: the share of draws that vary one of the latest few. Fresh ones seldom pass."""
_FRESH_TRIES = 60
"""Fresh draws before one of the first few is varied, so that a small class gets unlike tables."""


@dataclass(frozen=True, eq=False)
class Exercise:
    number: int
    table: Table
    tree: GrownTree
    case: dict[int, str]


def _is_clear_cut(tree: GrownTree) -> bool:
    """Whether every choice has one answer that rounding cannot change."""
    for node in range(len(tree)):
        answers = tree.is_leaf(node) or len(tree.empty_branches(node))
        if tree.rivals(node) or (answers and len(majority(tree.class_counts.of(node))) > 1):
            return False
    for node in np.flatnonzero(tree.feature >= 0).tolist():
        ranking = rank_at(tree, node)
        best, *others = ranking.candidates
        if best.merit < _MARGIN or any(abs(best.merit - each.merit) < _MARGIN for each in others):
            return False
        tried = ranking.tried(best)
        if tried and np.count_nonzero(tried.decrease > tried.decrease.max() - _MARGIN) > 1:
            return False
        if (
            (mean := ranking.mean_gain) is not None
            and others
            and any(abs(each.decrease - mean) < _MARGIN / 2 for each in ranking.candidates)
        ):
            return False
    return True


def _has_fit_classes(draw: Draw, even: bool) -> bool:
    sizes = Counter(row[-1] for row in draw.rows).values()
    # A class is too rare with under two thirds of an equal share: of two, a third of the rows.
    is_lopsided = 3 * min(sizes) * len(sizes) < 2 * len(draw.rows)
    return 2 <= len(sizes) <= 4 and not (even and is_lopsided)


def _grown(
    draw: Draw, settings: Settings, depth: int, most_splits: int
) -> tuple[Table, GrownTree] | None:
    """None if the rows make no good exercise."""
    # Guessed afresh, so that the key is for the table as a student's copy will open.
    table = new_table(draw.names, [Cells.of(column) for column in zip(*draw.rows, strict=True)])
    if len(table.having(Role.FEATURE)) < len(draw.names) - 1:
        return None
    tree = fit(Dataset.from_table(table), settings)
    has_shape = tree.height == depth and len(tree) - tree.leaves <= most_splits
    is_good = not tree.schema.is_regression and has_shape and _is_clear_cut(tree)
    return (table, tree) if is_good else None


def _case(rng: random.Random, draw: Draw) -> dict[int, str]:
    return {
        i: rng.choice([row[i] for row in draw.rows if row[i] != "?"] or ["?"])
        for i in range(len(draw.names) - 1)
    }


def _new_case(
    rng: random.Random, draw: Draw, tree: GrownTree, first: dict[int, str]
) -> dict[int, str]:
    """One whose class cannot be read off a row; `first` if the rows seem to hold every case."""
    rows = {tuple(row[:-1]) for row in draw.rows}
    for case in chain([first], (_case(rng, draw) for _try in range(_CASE_TRIES))):
        if tuple(case.values()) not in rows and len(predict(tree, case).labels) == 1:
            return case
    return first


def make_exercises(
    source: Dataset | str,
    count: int,
    seed: int,
    depth: int,
    criterion: str,
    progress: Progress = unwatched,
    even: bool = False,
) -> list[Exercise]:
    """`source` is a dataset to draw rows from, or the name of a theme.

    In an `even` set each tree has one split a level, and no table's classes are lopsided.
    """
    if not (1 <= count <= MOST_STUDENTS and 1 <= depth <= MOST_DEPTH):
        raise InputError(
            _(
                "Ask for 1 to {count} exercises, of depth 1 to {depth}.",
                count=MOST_STUDENTS,
                depth=MOST_DEPTH,
            )
        )
    rows = ThemeRows(source, depth) if isinstance(source, str) else TableRows(source, depth, even)
    require_one_of("criterion", criterion, criteria_for(is_regression=False))
    rng, settings = random.Random(seed), Settings(criterion)
    made: list[Exercise] = []
    passed: list[tuple[Draw, GrownTree]] = []
    seen, failures = set(), 0
    while len(made) < count:
        progress(len(made) / count)
        if (failures := failures + 1) > _PATIENCE:
            raise InputError(
                _(
                    "Only {count} different exercises of depth {depth} without ties were found; "
                    "ask for fewer, for another depth, or for a theme.",
                    count=len(made),
                    depth=depth,
                )
            )
        may_vary = len(passed) >= _RECENT or (passed and failures > _FRESH_TRIES)
        if even and may_vary and rng.random() < _VARIED:
            draw = rows.varied(rng, *rng.choice(passed[-_RECENT:]))
        else:
            draw = rows.fresh(rng)
        key = (*draw.names, *sorted(map(tuple, draw.rows)))
        if key in seen or not _has_fit_classes(draw, even):
            continue
        seen.add(key)
        if not (grown := _grown(draw, settings, depth, depth if even else _MOST_SPLITS)):
            continue
        table, tree = grown
        case = _case(rng, draw)
        if len(predict(tree, case).labels) == 1:
            # With a generator of its own, so that a seed's tables do not depend on this search.
            case = _new_case(random.Random(f"{seed} {len(made)}"), draw, tree, case)
            made.append(Exercise(len(made) + 1, table, tree, case))
            passed.append((draw, tree))
            failures = 0
    return made
