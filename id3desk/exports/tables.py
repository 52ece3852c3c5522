"""A table as .xlsx, CSV or ARFF. Whatever a cell says, it stays text and never runs."""

import codecs
import io
import math
import re
import zipfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from html import escape
from itertools import chain
from pathlib import Path
from typing import BinaryIO

import numpy as np

from id3desk.errors import InputError
from id3desk.exports.file_format import FileFormat, writer_for
from id3desk.files.atomic import replacing
from id3desk.files.delimited import field
from id3desk.i18n import N_, _
from id3desk.progress import Progress, unwatched
from id3desk.table.cells import Cells
from id3desk.table.table import Column, Kind, Role, Table
from id3desk.table.text import key_of, spell_number

_SHEET = "xl/worksheets/sheet1.xml"
_SHEET_XML = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
_SHEET_ROWS = 1_048_576
_SHEET_CELL_LENGTH = 32_767
_NOT_XML = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_PLAIN_NUMBER = re.compile(r"-?[0-9]+(\.[0-9]+)?")
_ARFF_PLAIN = re.compile(r"""[^\s,'"%{}\\]+""")


def _is_number(column: Column) -> bool:
    return column.heading.kind is Kind.NUMBER and column.heading.role is not Role.TARGET


def _rows(
    table: Table, spell: Callable[[Column], Callable[[str], str]], progress: Progress
) -> Iterator[Sequence[str]]:
    """Rows of converted cells. Each distinct text is converted once."""
    spelled = []
    for column in table.columns:
        progress(0)
        cells = column.cells.compact()
        values = np.fromiter(map(spell(column), cells.vocabulary.texts), object)
        spelled.append((values, cells.codes))
    step = 20_000 // len(table.columns) + 1
    for start in range(0, table.rows, step):
        progress(start / table.rows)
        yield from zip(
            *(values[codes[start : start + step]] for values, codes in spelled), strict=True
        )


def delimited_lines(
    table: Table, delimiter: str, header: bool, progress: Progress
) -> Iterator[str]:
    if header:
        yield delimiter.join(field(name, delimiter) for name in table.names)
    yield from map(
        delimiter.join, _rows(table, lambda _column: partial(field, delimiter=delimiter), progress)
    )


def _write_csv(table: Table, stream: BinaryIO, progress: Progress) -> None:
    # Without the byte-order mark, Excel reads Chinese in the system's own encoding.
    stream.write(codecs.BOM_UTF8)
    stream.writelines(
        f"{line}\r\n".encode() for line in delimited_lines(table, ",", True, progress)
    )


def xml_safe(text: str) -> str:
    """With the characters that XML cannot hold written as spreadsheets escape them."""
    return _NOT_XML.sub(lambda char: f"_x{ord(char[0]):04X}_", text)


def _sheet_cell(letter: str, measured: bool, text: str) -> str:
    """A null, which no text can hold here, stands for the row's number."""
    if len(text) > _SHEET_CELL_LENGTH:
        raise InputError(_("A cell is too long for a sheet; export CSV instead."))
    # Among categories only what reads back the same is a number, so 007 keeps its zeros.
    plain = len(text) < 16 and _PLAIN_NUMBER.fullmatch(text)
    if plain and (measured or spell_number(float(text)) == text):
        return f'<c r="{letter}\0"><v>{text}</v></c>'
    space = ' xml:space="preserve"' * (text != text.strip() or "\n" in text)
    content = f"<is><t{space}>{escape(xml_safe(text), quote=False)}</t></is>"
    return f'<c r="{letter}\0" t="inlineStr">{content}</c>' if text else ""


def _write_xlsx(table: Table, stream: BinaryIO, progress: Progress) -> None:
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
        measured = _is_number(column) and not column.census.decimal_comma
        return partial(_sheet_cell, letters[column.name], measured)

    rows = chain(
        [[_sheet_cell(letters[name], False, name) for name in table.names]],
        _rows(table, spell, progress),
    )
    corner = f"{letters[table.names[-1]]}{table.rows + 1}"
    with (
        zipfile.ZipFile(empty) as parts,
        zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=2) as archive,
    ):
        for name in parts.namelist():
            if name != _SHEET:
                archive.writestr(name, parts.read(name))
        with io.TextIOWrapper(archive.open(_SHEET, "w"), "utf-8", newline="") as sheet:
            sheet.write(
                f'<worksheet xmlns="{_SHEET_XML}"><dimension ref="A1:{corner}"/><sheetData>'
            )
            for number, row in enumerate(rows, 1):
                sheet.write(f'<row r="\0">{"".join(row)}</row>'.replace("\0", str(number)))
            sheet.write("</sheetData></worksheet>")


def _arff_quoted(text: str) -> str:
    if _ARFF_PLAIN.fullmatch(text):
        return text
    escapes = {"\\": "\\\\", "'": "\\'", "\n": "\\n", "\r": "\\r", "\t": "\\t"}
    return f"'{text.translate(str.maketrans(escapes))}'"


def _write_arff(table: Table, stream: BinaryIO, progress: Progress) -> None:
    def spell(column: Column, text: str) -> str:
        if _is_number(column):
            if _PLAIN_NUMBER.fullmatch(text) and not column.census.decimal_comma:
                return text
            number = float(column.feature.encode([text])[0])
            return "?" if math.isnan(number) else repr(number).removesuffix(".0")
        code = column.categories.encode([text])[0]
        return "?" if code < 0 else _arff_quoted(column.categories.values[int(code)])

    stream.write(b"@relation table\n\n")
    for column in table.columns:
        values = () if _is_number(column) else map(_arff_quoted, column.categories.values)
        kind = "numeric" if _is_number(column) else f"{{{','.join(values)}}}"
        stream.write(f"@attribute {_arff_quoted(column.name)} {kind}\n".encode())
    stream.write(b"\n@data\n")
    stream.writelines(
        f"{','.join(row)}\n".encode() for row in _rows(table, lambda c: partial(spell, c), progress)
    )


TABLE_FORMATS = {
    ".xlsx": FileFormat(N_("Excel workbook"), _write_xlsx),
    ".csv": FileFormat(N_("CSV text"), _write_csv),
    ".arff": FileFormat(N_("Weka ARFF"), _write_arff),
}


def _with_gaps_spelled(column: Column) -> Column:
    """No other format can mark a value as missing, so a marked one is written as ?."""
    if not column.heading.missing:
        return column
    texts = [
        "?" if key_of(text) in column.heading.missing else text
        for text in column.cells.vocabulary.texts
    ]
    return Column(
        replace(column.heading, missing=frozenset()), Cells.merged(column.cells.codes, texts)
    )


def write_table(table: Table, path: Path, progress: Progress = unwatched) -> None:
    write = writer_for(path, TABLE_FORMATS)
    with replacing(path) as stream:
        write(Table(tuple(map(_with_gaps_spelled, table.columns)), table.rows), stream, progress)
