"""The three files of an assignment, all plain JSON. docs/assignments.md describes them."""

import json
import re
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass
from datetime import datetime
from pathlib import Path
from typing import Any, TypeVar

from id3desk.engine.settings import Settings
from id3desk.errors import InputError
from id3desk.files.atomic import system_reason, write_bytes
from id3desk.i18n import _
from id3desk.table.cells import Cells
from id3desk.table.table import Column, Decider, Heading, Kind, Role, Table

ASSIGNMENT_SUFFIX, HAND_IN_SUFFIX, SET_SUFFIX = ".id3a", ".id3h", ".id3t"
VERSION = 1
MOST_BYTES = 1 << 20
"""Of a student's file or a hand-in; real ones have a few thousand."""

_ASSIGNMENT, _HAND_IN, _SET = "id3desk-assignment", "id3desk-hand-in", "id3desk-teacher"
_MOST_SET_BYTES = 32 << 20
_MOST_ROWS, _MOST_COLUMNS = 200, 20
_T = TypeVar("_T")


@dataclass(frozen=True)
class Student:
    number: str
    name: str
    class_name: str = ""

    def __str__(self) -> str:
        return f"{self.number} {self.name}".strip()


@dataclass(frozen=True, eq=False)
class Assignment:
    """What one student is given. It holds no seed and no answers."""

    set_id: str
    title: str
    student: Student
    table: Table
    """Its last column is the target, and the rest are features."""
    settings: Settings
    topics: tuple[str, ...]
    cases: tuple[Mapping[int, str], ...]
    """To predict: each gives a value for each feature, by the feature's place."""

    @property
    def named_cases(self) -> list[dict[str, str]]:
        names = self.table.names
        return [{names[place]: text for place, text in case.items()} for case in self.cases]


@dataclass(frozen=True, eq=False)
class AssignmentSet:
    """What the teacher keeps."""

    set_id: str
    title: str
    seed: int
    assignments: tuple[Assignment, ...]


@dataclass(frozen=True, eq=False)
class HandIn:
    set_id: str
    student: Student
    time: datetime
    """By the student's own clock."""
    sitting: Any
    """A `Sitting`'s record."""


def file_stem(text: str) -> str:
    """A name for a file or a folder that every system accepts."""
    stem = "-".join("".join(each if each.isalnum() else " " for each in text).split())[:60]
    # Windows keeps a few words for devices.
    return f"{stem}_" if re.fullmatch(r"(?i)|con|prn|aux|nul|(com|lpt).", stem) else stem


def assignment_bytes(assignment: Assignment) -> bytes:
    head = {"set": assignment.set_id, "title": assignment.title}
    return _encoded(_ASSIGNMENT, head | _record(assignment))


def write_set(whole: AssignmentSet, path: Path) -> None:
    head = {"set": whole.set_id, "title": whole.title, "seed": whole.seed}
    write_bytes(path, _encoded(_SET, head | {"students": list(map(_record, whole.assignments))}))


def write_hand_in(hand_in: HandIn, path: Path) -> None:
    record = {
        "set": hand_in.set_id,
        "student": asdict(hand_in.student),
        "time": hand_in.time.astimezone().isoformat(timespec="seconds"),
        "sitting": hand_in.sitting,
    }
    write_bytes(path, _encoded(_HAND_IN, record))


def read_assignment(path: Path) -> Assignment:
    return parse_assignment(read_bounded(path, MOST_BYTES))


def parse_assignment(data: bytes) -> Assignment:
    return _parsed(data, _ASSIGNMENT, lambda record: _assignment(record, record))


def read_set(path: Path) -> AssignmentSet:
    def whole(record: Any) -> AssignmentSet:
        assignments = tuple(_assignment(record, each) for each in record["students"])
        if not 0 < len({each.student.number for each in assignments}) == len(assignments):
            raise ValueError("each student needs a number of their own")
        return AssignmentSet(record["set"], record["title"], int(record["seed"]), assignments)

    return _parsed(read_bounded(path, _MOST_SET_BYTES), _SET, whole)


def parse_hand_in(data: bytes) -> HandIn:
    def hand_in(record: Any) -> HandIn:
        time = datetime.fromisoformat(record["time"]).astimezone()
        return HandIn(_text(record["set"]), _student(record["student"]), time, record["sitting"])

    return _parsed(data, _HAND_IN, hand_in)


def read_bounded(path: Path, most: int) -> bytes:
    try:
        with path.open("rb") as stream:
            data = stream.read(most + 1)
    except OSError as error:
        reason = system_reason(error) if path.exists() else _("there is no such file")
        raise InputError(
            _("{name} could not be read ({reason}).", name=path.name, reason=reason)
        ) from error
    if len(data) > most:
        raise oversized()
    return data


def oversized() -> InputError:
    return InputError(_("The file is too large to belong to an assignment."))


def damaged() -> InputError:
    return InputError(_("The file is damaged, or is no part of an assignment; get another copy."))


def _encoded(kind: str, record: dict[str, Any]) -> bytes:
    text = json.dumps({"format": kind, "version": VERSION} | record, ensure_ascii=False)
    return text.encode(errors="backslashreplace") + b"\n"


def _record(assignment: Assignment) -> dict[str, Any]:
    table = assignment.table
    return {
        "student": asdict(assignment.student),
        "columns": [{"name": each.name, "kind": each.heading.kind} for each in table.columns],
        "rows": [[each.cells[row] for each in table.columns] for row in range(table.rows)],
        "settings": {"criterion": assignment.settings.criterion},
        "topics": assignment.topics,
        "cases": [[case[place] for place in sorted(case)] for case in assignment.cases],
    }


def _parsed(data: bytes, kind: str, read: Callable[[Any], _T]) -> _T:
    others = {
        _ASSIGNMENT: _("That is the assignment as it was given out, and holds no answers."),
        _HAND_IN: _("That is a student's hand-in, which the teacher opens with Mark Hand-ins."),
        _SET: _("That is the teacher's file, which is opened with Mark Hand-ins."),
    }
    try:
        record = json.loads(data)
        if record["format"] != kind:
            raise InputError(others[record["format"]])
        if record["version"] > VERSION:
            raise InputError(
                _("The file was made by a newer version of ID3 Desk; update the program.")
            )
        return read(record)
    except InputError:
        raise
    except (ArithmeticError, LookupError, OSError, RecursionError, TypeError, ValueError) as error:
        raise damaged() from error


def _text(value: Any) -> str:
    if not isinstance(value, str):
        raise TypeError("text was expected")
    return value.encode().decode()  # Refuses half a surrogate pair, which nothing can print.


def _student(record: Any) -> Student:
    return Student(*map(_text, (record["number"], record["name"], record.get("class_name", ""))))


def _assignment(head: Any, record: Any) -> Assignment:
    columns, rows, cases = record["columns"], record["rows"], record["cases"]
    names = [_text(each["name"]) for each in columns]
    if not (2 <= len(set(names)) == len(names) <= _MOST_COLUMNS and 0 < len(rows) <= _MOST_ROWS):
        raise ValueError("the table is not one to work by hand")
    if len(cases) > _MOST_ROWS or any(len(case) != len(names) - 1 for case in cases):
        raise ValueError("a case needs a value for each feature")
    roles = [Role.FEATURE] * (len(names) - 1) + [Role.TARGET]
    headings = (
        Heading(name, role, Kind(each["kind"]), role_chosen=True, kind_by=Decider.FILE)
        for name, role, each in zip(names, roles, columns, strict=True)
    )
    cells = (Cells.of(list(map(_text, column))) for column in zip(*rows, strict=True))
    return Assignment(
        _text(head["set"]),
        _text(head["title"]),
        _student(record["student"]),
        Table(tuple(Column(*pair) for pair in zip(headings, cells, strict=True)), len(rows)),
        Settings(_text(record["settings"]["criterion"])),
        tuple(map(_text, record["topics"])),
        tuple(dict(enumerate(map(_text, case))) for case in cases),
    )
