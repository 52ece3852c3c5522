"""Finding the students in a class list. Numbers are text, so 007 stays 007."""

import re
from pathlib import Path

from id3desk.errors import InputError
from id3desk.files.assignment import Student
from id3desk.files.read import ReadOptions, load_bytes, read_bytes
from id3desk.i18n import _
from id3desk.progress import Progress, unwatched
from id3desk.table.text import tidy

_NUMBER_HEADINGS = (
    re.compile(r"(学生)?(学号|学籍号|考号)|(student|matric(ulation)?)(id|no|number)"),
    re.compile(r"id(number)?|(学生)?编号"),
    re.compile(r"number|no"),
)
"""The surest first, since the last may only count the rows."""
_NAME_HEADING = re.compile(
    r"(学生)?(姓名|名字)|姓|名|(student|full|first|last|given|family|sur)?name"
)
_CLASS_HEADING = re.compile(r"(行政|教学)?班级?(名称)?|class(name)?|section|group")
_TOTAL = re.compile(r"(合计|总计|共计|小计|总?人数|共(?=\d)|total)[\W\d]*[人名]?", re.IGNORECASE)
_ROWS_ABOVE = 20
_LONGEST = 80


def read_roster(path: Path, progress: Progress = unwatched) -> list[Student]:
    grid = read_bytes(load_bytes(path), ReadOptions(as_it_is=True), progress).grid
    texts = grid.texts(grid.used_rows, grid.used_columns) if grid else []
    rows = [[" ".join(cell.split()) for cell in row] for row in texts]
    if not (found := _by_headings(rows) or _by_content(rows)):
        raise _no_students(path)
    start, number_at, names_at = found
    headings = _words(rows[start - 1]) if start else []
    class_at = next((i for i, word in enumerate(headings) if _CLASS_HEADING.fullmatch(word)), None)
    students: dict[str, Student] = {}
    for row in rows[start:]:
        number = tidy(row[number_at])[:_LONGEST]
        name = " ".join(filter(None, (row[place] for place in names_at)))[:_LONGEST]
        # A long list repeats its headings on each page, and may have a footer.
        is_heading = start and row[number_at] == rows[start - 1][number_at]
        is_total = any(_TOTAL.fullmatch(cell.replace(" ", "")) for cell in row)
        is_code = number.isascii() and number.isalnum() and _has_digit(number)
        if is_heading or is_total or not (name or is_code):
            continue
        if not number:
            raise InputError(_("{name} has no student number in the roster.", name=name))
        student = Student(number, name, "" if class_at is None else row[class_at][:_LONGEST])
        if (earlier := students.setdefault(number, student)).name != name:
            raise InputError(
                _(
                    "{first} and {second} have the same number, {number}; correct the roster.",
                    first=earlier.name,
                    second=name,
                    number=number,
                )
            )
    if not students:
        raise _no_students(path)
    return list(students.values())


def _no_students(path: Path) -> InputError:
    return InputError(
        _(
            "No students were found in {name}; head two columns 'Student number' and 'Name'.",
            name=path.name,
        )
    )


def _has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))


def _words(row: list[str]) -> list[str]:
    return [re.sub(r"[\W_]", "", cell).lower() for cell in row]


def _by_headings(rows: list[list[str]]) -> tuple[int, int, list[int]] | None:
    """The first student's row, the column of numbers, and the columns of names."""
    for place, row in enumerate(rows[:_ROWS_ABOVE]):
        words = _words(row)
        numbers = [i for each in _NUMBER_HEADINGS for i, w in enumerate(words) if each.fullmatch(w)]
        names = [i for i, word in enumerate(words) if _NAME_HEADING.fullmatch(word)]
        if numbers and names:
            return place + 1, numbers[0], names
    return None


def _by_content(rows: list[list[str]]) -> tuple[int, int, list[int]] | None:
    """Numbers are the longest codes, and names the most varied of the other texts."""
    columns = [set(column) - {""} for column in zip(*rows, strict=True)]
    codes = [
        {each for each in column if re.fullmatch(r"[A-Za-z]{0,3}[\d-]+\w?", each)}
        for column in columns
    ]
    numbered = [i for i, each in enumerate(codes) if 2 * len(each) >= len(rows)]
    others = [i for i in range(len(columns)) if i not in numbered]
    if not (numbered and others):
        return None
    number_at = max(numbered, key=lambda i: sum(map(len, codes[i])))
    start = next(place for place, row in enumerate(rows) if row[number_at] in codes[number_at])
    return start, number_at, [max(others, key=lambda i: len(columns[i]))]
