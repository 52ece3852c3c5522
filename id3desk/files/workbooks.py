"""The sheets of .xls, .xlsx and .ods workbooks, as grids of the text that they show."""

import io
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Protocol

import numpy as np

from id3desk.errors import Cancelled, InputError
from id3desk.files.cell_columns import columns_of
from id3desk.files.extents import (
    Layout,
    close_up_xlsx,
    repacked,
    scan_ods,
    scan_xlsx_sheet,
)
from id3desk.files.grid import Grid
from id3desk.files.raw import MAX_BYTES, XLS, too_large
from id3desk.i18n import _
from id3desk.progress import Progress
from id3desk.table.cells import Cells
from id3desk.table.text import spell_value


class Workbook(Protocol):
    names: list[str]
    """Visible sheets first."""

    def grid(self, name: str, progress: Progress) -> Grid: ...


def open_workbook(data: bytes) -> Workbook:
    with _reading():
        return _Xls(data) if data.startswith(XLS) else _Zipped(data)


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except (InputError, Cancelled, MemoryError, KeyboardInterrupt):
        raise
    # The readers fail on damaged files in every way, and Rust's panics are not Exceptions.
    except BaseException as error:
        if any(word in str(error).lower() for word in ("encrypted", "password")):
            raise _protected() from error
        raise InputError(
            _(
                "The file is damaged, cut short or not a workbook; "
                "open it in a spreadsheet program and save it again as .xlsx."
            )
        ) from error


def _protected() -> InputError:
    return InputError(_("The workbook is protected by a password; save a copy without one."))


def _fill_merged(columns: list[Cells], merged: Iterable[tuple[int, int, int]]) -> list[Cells]:
    """A cell merged down a column shows its value on every row: (column, first, last)."""
    codes = [column.codes for column in columns]
    for column, first, last in merged:
        if 0 <= column < len(codes) and 0 <= first < len(codes[column]) and columns[column][first]:
            codes[column][first : last + 1] = codes[column][first]
    return [Cells(np.asarray(new), old.vocabulary) for new, old in zip(codes, columns, strict=True)]


def _spread(columns: list[Cells], rows: Sequence[int]) -> list[Cells]:
    """Columns that were read without their blank rows, with each row back in its place."""
    if not columns or len(rows) == rows[-1] + 1:
        return columns
    places = np.array(rows[: len(columns[0])])
    blank = Cells.repeated("", int(places[-1]) + 1)

    def spread(cells: Cells) -> Cells:
        codes = np.zeros(len(blank), cells.codes.dtype)
        codes[places] = cells.codes
        return Cells(codes, cells.vocabulary)

    return [spread(cells) if any(cells.vocabulary.texts) else blank for cells in columns]


class _Xls:
    def __init__(self, data: bytes) -> None:
        import xlrd

        if "EncryptedPackage".encode("utf-16-le") in data:
            raise _protected()
        self._book = xlrd.open_workbook(
            file_contents=data, logfile=io.StringIO(), formatting_info=True, ragged_rows=True
        )
        self.names = [
            sheet.name for sheet in sorted(self._book.sheets(), key=lambda s: s.visibility)
        ]

    def grid(self, name: str, progress: Progress) -> Grid:
        with _reading():
            sheet = self._book.sheet_by_name(name)
            used = [row for row in range(sheet.nrows) if sheet.row_len(row)]
            rows = (
                list(map(self._value, sheet.row_types(row), sheet.row_values(row))) for row in used
            )
            columns = columns_of(rows, spell_value, lambda done: progress(done / sheet.nrows))
            merged = (
                (left, top, bottom - 1)
                for top, bottom, left, right in sheet.merged_cells
                if right == left + 1
            )
            return Grid(
                _fill_merged(_spread(columns, used), merged),
                hidden_rows=sorted(n for n, row in sheet.rowinfo_map.items() if row.hidden),
                hidden_columns=sorted(n for n, each in sheet.colinfo_map.items() if each.hidden),
                hidden=bool(sheet.visibility),
            )

    def _value(self, kind: int, value: Any) -> Any:
        if kind < 3:  # Empty, text or a number.
            return value
        import xlrd

        if kind == xlrd.XL_CELL_DATE and 0 <= value < 2_950_000:
            moment = xlrd.xldate_as_datetime(value, self._book.datemode)
            return moment.time() if value < 1 else moment
        if kind == xlrd.XL_CELL_ERROR:
            return xlrd.error_text_from_code[value]
        return bool(value) if kind == xlrd.XL_CELL_BOOLEAN else value


class _Zipped:
    def __init__(self, data: bytes) -> None:
        from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

        self._archive = zipfile.ZipFile(io.BytesIO(data))
        if sum(member.file_size for member in self._archive.infolist()) > MAX_BYTES:
            raise too_large()
        members = self._archive.namelist()
        self._is_xlsx = "xl/workbook.xml" in members
        self._layouts: dict[str, Layout] = {}
        if "content.xml" in members:
            if b"encryption-data" in self._archive.read("META-INF/manifest.xml"):
                raise _protected()
            self._layouts, closed_up = scan_ods(self._archive.read("content.xml"))
            if closed_up:
                data = repacked(self._archive, "content.xml", closed_up)
        elif "encrypted-package" in members:
            raise _protected()
        self._book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [s for s in self._book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
        sheets.sort(key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible)
        self.names = [sheet.name for sheet in sheets]
        self._hidden = {s.name for s in sheets if s.visible != SheetVisibleEnum.Visible}

    def grid(self, name: str, progress: Progress) -> Grid:
        with _reading():
            book, layout = self._book, self._layouts.get(name, Layout())
            if self._is_xlsx:
                layout = scan_xlsx_sheet(self._archive, name, progress)
                if layout.mostly_blank:
                    data, layout.rows = close_up_xlsx(self._archive, name)
                    book = type(book).from_filelike(io.BytesIO(data))
            merges = layout.merges
            sheet = book.get_sheet_by_name(name, load_merged_cells=merges)
            if sheet.start is None or sheet.end is None:
                return Grid([])
            # `iter_rows` starts at the sheet's first row, but at the first column that is used.
            left, height = sheet.start[1], sheet.end[0] + 1
            columns = columns_of(
                sheet.iter_rows(), spell_value, lambda done: progress(0.5 + done / height / 2)
            )
            merged = (
                (column - left, top, bottom)
                for (top, column), (bottom, right) in (sheet.merged_cell_ranges if merges else ())
                if right == column
            )
            return Grid(
                _fill_merged(_spread(columns, layout.rows) if layout.rows else columns, merged),
                origin=(0, left),
                hidden_rows=sorted(layout.hidden_rows),
                hidden_columns=sorted(layout.hidden_columns),
                hidden=name in self._hidden,
            )
