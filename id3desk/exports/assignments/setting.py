"""Writing an assignment's folder: the students' files, the sheets, the key and the teacher's."""

import random
import secrets
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from id3desk.engine.data import Dataset
from id3desk.explain.exercises import make_exercises
from id3desk.explain.tasks import ASKS, topics_of
from id3desk.explain.worksheets import Paper, Sheet
from id3desk.exports.documents import printed, require_no_set
from id3desk.exports.tables import csv_bytes
from id3desk.files.assignment import (
    ASSIGNMENT_SUFFIX,
    SET_SUFFIX,
    Assignment,
    AssignmentSet,
    Student,
    assignment_bytes,
    file_stem,
    write_set,
)
from id3desk.files.atomic import filling
from id3desk.i18n import _
from id3desk.progress import Progress, stage, unwatched

_SEEDS = 10**9
_BOTH_SIDES = Paper(sides=2)


@dataclass(frozen=True)
class Plan:
    students: Sequence[Student]
    source: Dataset | str
    """A table to draw rows from, or a theme."""
    title: str = ""
    asks: Collection[str] = tuple(ASKS)
    depth: int = 2
    criterion: str = "gain"
    seed: int | None = None
    paper: Paper = _BOTH_SIDES
    tables: bool = False
    """Whether each student also gets the table as CSV, for a program of their own."""

    @property
    def heading(self) -> str:
        return " ".join(self.title.split()) or _("Decision Trees")


def new_folder(plan: Plan, place: Path) -> Path:
    """Named for the assignment, and not there yet."""
    stem = file_stem(plan.heading)
    names = chain([stem], (f"{stem} ({number})" for number in range(2, 1 << 30)))
    return next(place / name for name in names if not (place / name).exists())


def teacher_file(folder: Path) -> Path:
    return folder / (_("teacher") + SET_SUFFIX)


def numbered_students(count: int) -> list[Student]:
    """For a class with no roster."""
    return [Student(str(number).zfill(len(str(count))), "") for number in range(1, count + 1)]


def set_assignment(plan: Plan, folder: Path, progress: Progress = unwatched) -> AssignmentSet:
    given = _("students")
    require_no_set(folder, plan.paper, given)
    seed = secrets.randbelow(_SEEDS) if plan.seed is None else plan.seed
    count, finding = len(plan.students), stage(progress, 0, 0.5)
    made = make_exercises(plan.source, count, seed, plan.depth, plan.criterion, finding, even=True)
    random.Random(seed).shuffle(made)  # Tables that were found in turn are alike.
    # The id is in every student's file, so it must say nothing of the seed.
    set_id, topics = secrets.token_hex(8), topics_of(plan.asks)
    title = plan.heading
    assignments, sheets = [], []
    for student, each in zip(plan.students, made, strict=True):
        cases = (each.case,) * ("prediction" in topics)
        settings = each.tree.settings
        assignments.append(Assignment(set_id, title, student, each.table, settings, topics, cases))
        sheets.append(Sheet(each, topics, title, str(student)))
    whole = AssignmentSet(set_id, title, seed, tuple(assignments))
    documents = printed(sheets, plan.paper, stage(progress, 0.5, 1))
    with filling(folder) as draft:
        write_set(whole, teacher_file(draft))
        for name, content in documents.items():
            (draft / name).write_bytes(content)
        (draft / given).mkdir()
        for stem, assignment in zip(_stems(plan.students), assignments, strict=True):
            path = draft / given / (stem + ASSIGNMENT_SUFFIX)
            path.write_bytes(assignment_bytes(assignment))
            if plan.tables:
                path.with_suffix(".csv").write_bytes(csv_bytes(assignment.table))
    return whole


def _stems(students: Sequence[Student]) -> Iterator[str]:
    """All different, also where the disk takes no notice of case."""
    taken = set()
    for place, student in enumerate(students, 1):
        stem = file_stem(str(student))
        stem += f" ({place})" * (stem.casefold() in taken)
        taken.add(stem.casefold())
        yield stem
