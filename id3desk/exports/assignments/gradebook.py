"""A class's marks as a workbook. Names, numbers and answers stay text."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import astuple
from pathlib import Path

from id3desk.explain.about_sitting import task_title
from id3desk.exports.assignments.marks import ClassMarks, Part, StudentMarks
from id3desk.exports.file_format import FileFormat, writer_for
from id3desk.exports.workbook.book import LEFT_HEADING, Book, Formula, Style, across, letter
from id3desk.files.atomic import write_bytes
from id3desk.i18n import N_, _, clauses, sentences

_Row = Sequence[Formula | float | str]
_LONGEST = 200
_WIDEST = 420
"""Of a column, in pixels."""
_TITLE = Style(align="center", is_heading=True)
_UNDER_HEADING = Style(align="left")
"""At the right of its wide column, a mark seems to belong to the next question."""


def _add_sheet(
    book: Book,
    name: str,
    header: Sequence[str],
    rows: Iterable[_Row],
    title: str = "",
    unprinted: int = 0,
) -> None:
    """The last `unprinted` columns are left off the paper, where they would shrink the rest."""
    sheet = book.add_sheet(name)
    top = last = 2 if title else 1
    if title:
        sheet.worksheet.merge_range(0, 0, 0, len(header) - 1 - unprinted, "")
        sheet.put(1, 1, title, _TITLE)
    for column, text in enumerate(header, 1):
        sheet.put(top, column, text, LEFT_HEADING)
    widths = list(map(_width, header))
    for last, row in enumerate(rows, top + 1):
        for place, content in enumerate(row):
            sheet.put(last, place + 1, content, _UNDER_HEADING)
            if isinstance(content, str):
                widths[place] = max(widths[place], _width(content))
    for place, width in enumerate(widths):
        sheet.worksheet.set_column_pixels(place, place, min(width, _WIDEST))
    sheet.worksheet.freeze_panes(top, 0)
    # On paper, a student's marks must be on the same page as their name.
    sheet.worksheet.set_landscape()
    sheet.worksheet.fit_to_pages(1, 0)
    sheet.worksheet.set_margins(0.4, 0.4)
    sheet.worksheet.repeat_rows(0, top - 1)
    sheet.worksheet.print_area(0, 0, last - 1, len(header) - 1 - unprinted)
    sheet.worksheet.autofilter(top - 1, 0, last - 1, len(header) - 1)
    sheet.worksheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})


def _width(text: str) -> int:
    """With room for the filter's arrow. GB18030 gives a Chinese character two bytes, as wide."""
    return 7 * len(text.encode("gb18030", "replace")) + 28


def _status(each: StudentMarks) -> str:
    if not each.scripts:
        return _("Sent the .id3a, with no answers") if each.has_original else _("Not handed in")
    count, signed = len(each.scripts), each.scripts[-1].student.name
    status = [
        _("Handed in {count} times; the latest counts", count=count)
        if count > 1
        else _("Handed in")
    ]
    if signed != each.student.name:
        status.append(_("under the name {name}", name=signed[:_LONGEST]))
    return clauses(status)


def _who(marks: ClassMarks, number: str, name: str, class_name: str) -> list[str]:
    has_classes = any(each.student.class_name for each in marks.students)
    return [number, name, *[class_name] * has_classes]


def _mark_rows(marks: ClassMarks) -> Iterator[_Row]:
    tasks = marks.tasks
    for row, each in enumerate(marks.students, 3):  # Under the title and the header.
        who = [*_who(marks, *astuple(each.student)), _status(each)]
        if not each.scripts:
            yield who
            continue
        total = f"{letter(len(who) + len(tasks) + 1)}{row}"
        yield [
            *who,
            *map(each.on, tasks),
            # Formulas, so that the teacher can change a mark.
            Formula(f"SUM({across(row, len(who) + 1, len(tasks))})", each.total),
            Formula(f"ROUND(100*{total}/{marks.most},1)", _out_of_100(each.total, marks.most)),
            sum(part.hints for part in each.parts),
            f"{each.scripts[-1].time:%Y-%m-%d %H:%M}",
            "; ".join(script.file for script in reversed(each.scripts)),
        ]


def _out_of_100(total: float, most: int) -> float:
    """A half is rounded up, as a spreadsheet does it."""
    return (round(100 * total) * 20 + most) // (2 * most) / 10


def _remark(part: Part) -> str:
    slip = part.grade.slip
    return sentences([part.reason, _("Slip: {slip}.", slip=_(slip.name)) if slip else ""])


def _mistake_rows(marks: ClassMarks) -> Iterator[_Row]:
    tasks = marks.tasks
    for each in marks.students:
        for part in each.parts:
            if part.grade.marks < 1 or part.grade.followed:
                tries = " | ".join(part.tries)[:_LONGEST].encode(errors="replace").decode()
                yield [
                    *_who(marks, *astuple(each.student)),
                    tasks.index(part.task) + 1,
                    *(part.where, part.name, tries, part.answer, part.grade.marks, _remark(part)),
                ]


def _out_of(title: str, marks: int) -> str:
    return _("{title} (out of {marks})", title=title, marks=marks)


def _workbook(marks: ClassMarks) -> bytes:
    book, who = Book(), _who(marks, _("Student number"), _("Student's name"), _("Student's class"))
    tasks = [
        f"{number}. {_out_of(task_title(task, marks.settings), task.marks)}"
        for number, task in enumerate(marks.tasks, 1)
    ]
    totals = [_out_of(_("Total mark"), marks.most), _("Out of 100")]
    header = [*who, _("Hand-in"), *tasks, *totals, _("Hints used"), _("Handed in at"), _("Files")]
    title = f"{marks.title} · {_('Gradebook')}"
    _add_sheet(book, _("Marks"), header, _mark_rows(marks), title, unprinted=3)
    _add_sheet(book, _("Slips"), [_("Slip"), _("How many students"), _("How often")], marks.slips())
    asked = [_("Question number"), _("Under the branch"), _("Asked for")]
    answered = [_("Tries"), _("Right answer"), _("Share earned"), _("Remark")]
    _add_sheet(book, _("Mistakes"), [*who, *asked, *answered], _mistake_rows(marks))
    _add_sheet(book, _("Not marked"), [_("Files"), _("Reason")], marks.refused)
    return book.content()


GRADEBOOK_FORMATS = {".xlsx": FileFormat(N_("Excel workbook"), _workbook)}


def write_gradebook(marks: ClassMarks, path: Path) -> None:
    write_bytes(path, writer_for(path, GRADEBOOK_FORMATS)(marks))
