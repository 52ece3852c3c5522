"""A student's assignment as it is opened, and the copies of the work done on it so far."""

import hashlib
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from id3desk.engine.settings import Settings
from id3desk.errors import InputError
from id3desk.explain.sitting import Sitting
from id3desk.files.assignment import (
    MOST_BYTES,
    Assignment,
    HandIn,
    file_stem,
    parse_hand_in,
    read_assignment,
    read_bounded,
)
from id3desk.files.read import Reading

WORK_SUFFIX = ".id3w"


@dataclass(frozen=True, eq=False, kw_only=True)
class AssignedReading(Reading):
    assignment: Assignment

    @property
    def settings(self) -> Settings:
        return self.assignment.settings


def read_assigned(path: Path) -> AssignedReading:
    assignment = read_assignment(path)
    return AssignedReading(assignment.table, assignment=assignment)


def work_name(assignment: Assignment) -> str:
    """Differs for each student and each set, so that many can share a folder."""
    owner = repr((assignment.set_id, assignment.student.number)).encode()
    stem = file_stem(str(assignment.student))
    return f"{stem}-{hashlib.sha256(owner).hexdigest()[:8]}{WORK_SUFFIX}"


def hand_in_of(assignment: Assignment, sitting: Sitting) -> HandIn:
    """The work so far is kept in the same form."""
    return HandIn(assignment.set_id, assignment.student, datetime.now(), sitting.record())


def is_handed_in(work: HandIn, path: Path) -> bool:
    """Whether the file holds just this work."""
    try:
        found = parse_hand_in(read_bounded(path, MOST_BYTES))
    except InputError:
        return False
    return (found.set_id, found.student, found.sitting) == (work.set_id, work.student, work.sitting)


def _extent(sitting: Sitting) -> int:
    return sum(1 + len(each.tries) + each.hints for each in sitting.attempts.values())


def latest_work(copies: Iterable[Path]) -> tuple[Sitting, list[Path]]:
    """The copy that has come furthest, since clocks differ; and those that could not be read."""
    found, unread = [Sitting()], []
    for path in copies:
        with suppress(OSError):  # A folder that may not be entered holds no work.
            if not path.exists():
                continue
            try:
                data = read_bounded(path, MOST_BYTES)
                found.append(Sitting.from_record(parse_hand_in(data).sitting))
            except InputError:
                unread.append(path)
                path.replace(path.with_suffix(".damaged"))  # Or the next try would overwrite it.
    return max(found, key=_extent), unread
