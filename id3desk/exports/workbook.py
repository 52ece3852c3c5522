"""The data and the root's working as a workbook of live formulas."""

import io
from typing import Any

from openpyxl import Workbook
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter as letter
from openpyxl.worksheet.formula import ArrayFormula

from id3desk.engine.criteria import ENTROPY, Impurity
from id3desk.engine.dataset import Dataset, Sample
from id3desk.engine.ranking import Candidate, rank
from id3desk.engine.settings import Settings
from id3desk.errors import InputError
from id3desk.explain.notation import decimals, inline, notation, signs_of
from id3desk.exports.sheet import xml_safe
from id3desk.i18n import _, listed
from id3desk.progress import Progress
from id3desk.table.values import Categories, Feature

_MOST_ROWS, _MOST_FEATURES, _MOST_VALUES, _MOST_CLASSES = 5000, 25, 40, 12
_MOST_SEARCHED_ROWS = 300
"""The search for a threshold costs the square of the rows."""
_SPARE_ROWS, _SPARE_VALUES = 20, 3


def _put(sheet: Any, row: int, column: int, text: str, bold: bool = False) -> None:
    """Text, even if it starts like a formula."""
    cell = sheet.cell(row, column, xml_safe(text))
    cell.data_type = "s"
    if bold:
        cell.font, cell.fill = Font(bold=True), PatternFill("solid", fgColor="EEF0FF")
        cell.alignment = Alignment(horizontal="left" if column == 1 else "right")


def _impurity(measure: Impurity, counts: str, total: str) -> str:
    return f"IF({total}=0,0,{measure.wording.in_sheet.format(counts=counts, total=total)})"


def _same(feature: Categories, cells: str, value: str) -> str:
    """Never COUNTIF, which would take a value such as <=30 for a test."""
    if feature.matching.keep_case:
        return f"EXACT({cells},{value})"
    return f'({cells}&""={value}&"")'


class _Book:
    def __init__(
        self, data: Dataset, settings: Settings, candidates: list[Candidate], rows: list[int]
    ) -> None:
        self.book = Workbook()
        self.sheet: Any = self.book.worksheets[0]
        self.sheet.title = _("Working")
        self.data, self.candidates, self.rule = data, candidates, settings.rule
        self.classes = len(data.classes) + 1
        """One more than there are, for a class that is typed in later."""
        self.height, self.live_thresholds = (
            len(rows) + _SPARE_ROWS,
            len(rows) <= _MOST_SEARCHED_ROWS,
        )
        self.cells = self.book.create_sheet(_("Data"))
        self.cells.freeze_panes = "A2"
        for column, feature in enumerate([*(each.feature for each in candidates), data.target], 1):
            self._write_column(column, feature, rows)
        self.labels = self._range(len(candidates) + 1)

    def _write_column(self, column: int, feature: Feature, rows: list[int]) -> None:
        _put(self.cells, 1, column, feature.name, bold=True)
        self.cells.cell(1, column).alignment = Alignment(horizontal="left")
        self.cells.column_dimensions[letter(column)].width = 14
        for place, row in enumerate(rows, 2):
            if feature.is_missing(row):
                continue
            if isinstance(feature, Categories):
                _put(self.cells, place, column, feature.values[feature.codes[row]])
            else:
                self.cells.cell(place, column, float(feature.numbers[row]))

    def _range(self, column: int) -> str:
        return f"'{self.cells.title}'!${letter(column)}$2:${letter(column)}${self.height + 1}"

    def _figure(self, row: int, column: int, formula: str) -> str:
        cell = self.sheet.cell(row, column, "=" + formula)
        cell.number_format = "0." + "0" * decimals()
        return f"${letter(column)}${row}"

    def _next_value(self, row: int, column: int, cells: str, known: str) -> None:
        """The first value of `cells` that `known` lacks, so that new values count by themselves."""
        plain = f'SUBSTITUTE(SUBSTITUTE(SUBSTITUTE({cells}&"","~","~~"),"*","~*"),"?","~?")'
        new = f'({cells}<>"")*({cells}<>"?")*ISNA(MATCH({plain},{known},0))'
        address = f"{letter(column)}{row}"
        self.sheet[address] = ArrayFormula(
            address, f'=IFERROR(INDEX({cells},MATCH(1,{new},0))&"","")'
        )

    def _counts(self, sheet: Any, row: int, first: int, test: str) -> str:
        """Write the class counts of the rows that pass `test`, and return their range."""
        for place in range(self.classes):
            label = f"'{self.sheet.title}'!{letter(2 + place)}${self.class_row}"
            same = _same(self.data.target, self.labels, label)
            sheet.cell(row, first + place, f'=IF({label}="",0,SUMPRODUCT({test}*{same}))')
            sheet.cell(row, first + place).number_format = (
                "0;;" if place == self.classes - 1 else "0"
            )
        return f"{letter(first)}{row}:{letter(first + self.classes - 1)}{row}"

    def _total(self, row: int, counts: str) -> str:
        size = f"${letter(2 + self.classes)}${row}"
        self.sheet[size.replace("$", "")] = f"=SUM({counts})"
        return self._figure(row, 3 + self.classes, _impurity(self.rule.impurity, counts, size))

    def _header(self, row: int, corner: str) -> None:
        impurity = inline(signs_of(self.rule.impurity).impurity)
        for column, text in enumerate([corner, *[""] * self.classes, _("Rows"), impurity], 1):
            _put(self.sheet, row, column, text, bold=True)
            if not text and row != self.class_row:
                self.sheet.cell(row, column, f"={letter(column)}${self.class_row}")

    def fill(self, notes: list[str]) -> None:
        sheet, signs = self.sheet, signs_of(self.rule.impurity)
        sheet.page_setup.orientation, sheet.page_setup.fitToHeight = "landscape", 0
        sheet.sheet_properties.pageSetUpPr.fitToPage = True
        for row, note in enumerate(notes, 1):
            _put(sheet, row, 1, note)
        top = len(notes) + 2
        titles = [signs.remainder, signs.decrease]
        titles += [notation().split_info, notation().ratio] * self.rule.is_ratio
        for column, title in enumerate([_("Feature"), *map(inline, titles), ""], 1):
            _put(sheet, top, column, title, bold=True)
        self.class_row = row = top + len(self.candidates) + 2
        self._header(row, self.data.target.name)
        for column, name in enumerate(self.data.classes, 2):
            _put(sheet, row, column, name, bold=True)
        self._next_value(row, self.classes + 1, self.labels, f"B{row}:{letter(self.classes)}{row}")
        _put(sheet, row + 1, 1, _("All"))
        self._total(row + 1, self._counts(sheet, row + 1, 2, "1"))
        row += 3
        for place, each in enumerate(self.candidates, 1):
            row, scores = self._feature(row, place, each)
            _put(sheet, top + place, 1, each.name)
            for column, formula in enumerate(scores[: len(titles)], 2):
                self._figure(top + place, column, formula)
        self._mark_chosen(top + 1, len(titles) + 2)
        for column in range(1, self.classes + 6):
            sheet.column_dimensions[letter(column)].width = 22 if column == 1 else 15

    def _mark_chosen(self, first: int, column: int) -> None:
        """The leftmost of the best. A hidden column holds the merits of those that may win."""
        last, merit, helper = (
            first + len(self.candidates) - 1,
            letter(column - 1),
            letter(self.classes + 8),
        )
        self.sheet.column_dimensions[helper].hidden = True
        merits = f"${helper}${first}:${helper}${last}"
        for row in range(first, last + 1):
            allowed = f"C{row}>=AVERAGE($C${first}:$C${last})-1E-9" if self.rule.is_ratio else "1=1"
            self.sheet[f"{helper}{row}"] = f"=IF({allowed},ROUND({merit}{row},9),-1)"
            wins = f"MATCH(MAX({merits}),{merits},0)={row - first + 1}"
            self.sheet.cell(row, column, f'=IF({wins},"{_("best")}","")').alignment = Alignment(
                horizontal="right"
            )

    def _feature(self, row: int, column: int, candidate: Candidate) -> tuple[int, list[str]]:
        """Write a feature's count table. Returns the next free row and its scores' formulas."""
        sheet, feature, cells, first = self.sheet, candidate.feature, self._range(column), row + 1
        self._header(row, feature.name)
        if isinstance(feature, Categories):
            count = len(feature.values) + _SPARE_VALUES
            for at in range(first, first + count):
                if at - first < len(feature.values):
                    _put(sheet, at, 1, feature.values[at - first])
                else:
                    self._next_value(at, 1, cells, f"A{first}:A{at - 1}")
            tests = [
                f'($A{at}<>"")*{_same(feature, cells, f"$A{at}")}'
                for at in range(first, first + count)
            ]
        else:
            cut = f"${letter(self.classes + 5)}${row}"
            _put(sheet, row, self.classes + 4, _("Threshold"), bold=True)
            sheet[cut.replace("$", "")] = (
                self._best_cut(column, row) if self.live_thresholds else candidate.threshold
            )
            tests = [f"ISNUMBER({cells})*({cells}{sign}{cut})" for sign in ("<=", ">")]
            for at, sign in enumerate("≤>", first):
                sheet.cell(at, 1, f'="{sign} "&{cut}')
        for at, test in enumerate(tests, first):
            self._total(at, self._counts(sheet, at, 2, test))
            if isinstance(feature, Categories) and at - first >= len(feature.values):
                for spare in sheet[at][1 : self.classes + 3]:
                    spare.number_format += ";;" * (";" not in spare.number_format)  # Blank while 0.
        end, size, within = first + len(tests), letter(2 + self.classes), letter(3 + self.classes)
        _put(sheet, end, 1, _("Known"))
        for place in range(2, 2 + self.classes):
            sheet.cell(end, place, f"=SUM({letter(place)}{first}:{letter(place)}{end - 1})")
        sheet.cell(end, 1 + self.classes).number_format = "0;;"
        before = self._total(end, f"B{end}:{letter(1 + self.classes)}{end}")
        sizes, known, everything = (
            f"{size}{first}:{size}{end - 1}",
            f"{size}{end}",
            f"{size}{self.class_row + 1}",
        )
        after = f"IF({known}=0,0,SUMPRODUCT({sizes},{within}{first}:{within}{end - 1})/{known})"
        gain = f"{known}/{everything}*({before}-{after})"
        gap = f"(1-{known}/{everything})"
        split = f"({_impurity(ENTROPY, sizes, everything)}-{gap}*LN({gap}+({gap}=0))/LN(2))"
        return end + 2, [after, gain, split, f"IF({split}=0,0,{gain}/{split})"]

    def _best_cut(self, column: int, row: int) -> ArrayFormula:
        """Score the midpoint above each row's number, on a sheet of its own, and take the best."""
        cells, k = self._range(column), self.classes
        cuts: Any = self.book.create_sheet(_("Thresholds") + f" {column}")
        for place, title in enumerate([_("Threshold"), _("Score"), *["≤"] * k, *[">"] * k], 1):
            _put(cuts, 1, place, title, bold=True)
        for at in range(2, self.height + 2):
            number = f"'{self.cells.title}'!{letter(column)}{at}"
            above = f"MIN(IF(ISNUMBER({cells})*({cells}>{number}),{cells}))"
            cuts[f"A{at}"] = ArrayFormula(
                f"A{at}",
                f'=IF(ISNUMBER({number}),IF({number}<MAX({cells}),({number}+{above})/2,""),"")',
            )
            sides = [
                self._counts(
                    cuts, at, start, f'($A{at}<>"")*ISNUMBER({cells})*({cells}{sign}$A{at})'
                )
                for start, sign in ((3, "<="), (3 + k, ">"))
            ]
            mass = "+".join(
                f"SUM({side})*{_impurity(self.rule.impurity, side, f'SUM({side})')}"
                for side in sides
            )
            cuts[f"B{at}"] = f'=IF(A{at}="","",ROUND(({mass})/SUM({",".join(sides)}),9))'
        thresholds, scores = (f"'{cuts.title}'!{c}2:{c}{self.height + 1}" for c in "AB")
        return ArrayFormula(
            f"{letter(k + 5)}{row}", f"=MIN(IF({scores}=MIN({scores}),{thresholds}))"
        )


def formula_workbook(data: Dataset, settings: Settings, progress: Progress) -> bytes:
    if len(data.classes) > _MOST_CLASSES:
        raise InputError(
            _(
                "A workbook of formulas takes at most {count} classes; use .docx or .pdf.",
                count=_MOST_CLASSES,
            )
        )
    rows = data.rows[:_MOST_ROWS]
    ranked = rank(data, Settings(settings.criterion), Sample(rows), progress).candidates
    usable = [
        each
        for each in ranked
        if not isinstance(each.feature, Categories) or len(each.feature.values) <= _MOST_VALUES
    ]
    candidates = sorted(usable[:_MOST_FEATURES], key=lambda each: each.index)
    book = _Book(data, settings, candidates, rows.tolist())
    notes = [
        _(
            "Change a cell on the Data sheet, and every figure here follows. "
            "Leave a missing value empty."
        )
    ]
    if len(rows) < len(data.rows):
        notes.append(
            _(
                "Only the first {shown:,} of {rows:,} rows are here, so the figures are theirs.",
                shown=len(rows),
                rows=len(data.rows),
            )
        )
    if left_out := [name for name in data.names if name not in {each.name for each in candidates}]:
        notes.append(_("Left out: {names}.", names=listed(left_out, 12)))
    if not book.live_thresholds and any(each.threshold is not None for each in candidates):
        notes.append(
            _("With this many rows the thresholds are fixed numbers, which you can overtype.")
        )
    if settings != Settings(settings.criterion):
        notes.append(
            _(
                "This is the plain criterion, without the tree's limits, "
                "other rules or choices by hand."
            )
        )
    if any(each.missing for each in candidates):
        notes.append(
            _(
                "With missing values, a feature is scored on the Known rows, "
                "and scaled by their share."
            )
        )
    book.fill(notes)
    book.book.save(stream := io.BytesIO())
    return stream.getvalue()
