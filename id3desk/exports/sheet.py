"""A table as an .xlsx workbook of one sheet."""

import io
import re
import zipfile
from collections.abc import Callable
from functools import partial
from html import escape
from itertools import chain
from typing import BinaryIO

from id3desk.errors import InputError
from id3desk.exports.rows import PLAIN_NUMBER, is_number, spelled_rows
from id3desk.i18n import _
from id3desk.progress import Progress
from id3desk.table.table import Column, Table
from id3desk.table.text import spell_number

_SHEET = "xl/worksheets/sheet1.xml"
_SHEET_XML = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
_SHEET_ROWS = 1_048_576
_SHEET_BYTES = 2_000_000_000
_SHEET_CELL_LENGTH = 32_767
_NOT_XML = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")


def xml_safe(text: str) -> str:
    """With the characters that XML cannot hold written as spreadsheets escape them."""
    return _NOT_XML.sub(lambda char: f"_x{ord(char[0]):04X}_", text)


def _sheet_cell(letter: str, measured: bool, text: str) -> str:
    """A null, which no text can hold here, stands for the row's number."""
    if len(text) > _SHEET_CELL_LENGTH:
        raise InputError(_("A cell is too long for a sheet; export CSV instead."))
    # Among categories only what reads back the same is a number, so 007 keeps its zeros.
    plain = len(text) < 16 and PLAIN_NUMBER.fullmatch(text)
    if plain and (measured or spell_number(float(text)) == text):
        return f'<c r="{letter}\0"><v>{text}</v></c>'
    space = ' xml:space="preserve"' * (text != text.strip() or "\n" in text)
    content = f"<is><t{space}>{escape(xml_safe(text), quote=False)}</t></is>"
    return f'<c r="{letter}\0" t="inlineStr">{content}</c>' if text else ""


def write_xlsx(table: Table, stream: BinaryIO, progress: Progress) -> None:
    """openpyxl makes the workbook, but not its rows, which would take it twenty times as long."""
    from openpyxl import Workbook
    from openpyxl.utils import get_column_letter

    if table.rows >= _SHEET_ROWS:
        raise InputError(_("A sheet holds only 1,048,576 rows; export CSV instead."))
    book = Workbook()
    book.worksheets[0].title = "Sheet1"
    book.save(empty := io.BytesIO())

    letters = {name: get_column_letter(place) for place, name in enumerate(table.names, 1)}

    def spell(column: Column) -> Callable[[str], str]:
        measured = is_number(column) and not column.census.decimal_comma
        return partial(_sheet_cell, letters[column.name], measured)

    rows = chain(
        [[_sheet_cell(letters[name], False, name) for name in table.names]],
        spelled_rows(table, spell, progress),
    )
    corner = f"{letters[table.names[-1]]}{table.rows + 1}"
    opening = f'<worksheet xmlns="{_SHEET_XML}"><dimension ref="A1:{corner}"/>'
    widths = "".join(
        f'<col min="{n}" max="{n}" customWidth="1" '
        f'width="{min(max(len(name.encode()) + 2, 10), 40)}"/>'
        for n, name in enumerate(table.names, 1)
    )
    with (
        zipfile.ZipFile(empty) as parts,
        zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=2) as archive,
    ):
        for name in parts.namelist():
            if name != _SHEET:
                archive.writestr(name, parts.read(name))
        with archive.open(_SHEET, "w") as sheet:
            size = sheet.write(f"{opening}<cols>{widths}</cols><sheetData>".encode())
            for number, row in enumerate(rows, 1):
                line = f'<row r="\0">{"".join(row)}</row>'.replace("\0", str(number)).encode()
                if (size := size + len(line)) > _SHEET_BYTES:
                    raise InputError(_("The table is too large for a sheet; export CSV instead."))
                sheet.write(line)
            sheet.write(b"</sheetData></worksheet>")
