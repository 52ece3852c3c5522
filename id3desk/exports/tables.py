"""A table as .xlsx, CSV or ARFF. Whatever a cell says, it stays text and never runs."""

import codecs
import io
import math
import re
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import BinaryIO

from id3desk.exports.file_format import FileFormat, writer_for
from id3desk.exports.rows import PLAIN_NUMBER, delimited_lines, spelled_rows
from id3desk.exports.sheet import write_xlsx
from id3desk.files.atomic import replacing
from id3desk.i18n import N_
from id3desk.progress import Progress, unwatched
from id3desk.table.cells import Cells
from id3desk.table.dates import spell_moment
from id3desk.table.table import Column, Kind, Table
from id3desk.table.text import key_of

_ARFF_PLAIN = re.compile(r"""[^\s,'"%{}\\]+""")


def _write_csv(table: Table, stream: BinaryIO, progress: Progress) -> None:
    # Without the byte-order mark, Excel reads Chinese in the system's own encoding.
    stream.write(codecs.BOM_UTF8)
    stream.writelines(
        f"{line}\r\n".encode() for line in delimited_lines(table, ",", True, progress)
    )


def _arff_quoted(text: str) -> str:
    if _ARFF_PLAIN.fullmatch(text):
        return text
    escapes = {"\\": "\\\\", "'": "\\'", "\n": "\\n", "\r": "\\r", "\t": "\\t"}
    return f"'{text.translate(str.maketrans(escapes))}'"


def _write_arff(table: Table, stream: BinaryIO, progress: Progress) -> None:
    def spell(column: Column, text: str) -> str:
        if column.heading.kind is not Kind.CATEGORY:
            number = column.census.numerals.read(text, column.census.form)
            if math.isnan(number):
                return "?"
            if column.heading.kind is Kind.DATE:
                return spell_moment(number, with_time=True).replace(" ", "T")
            plain = PLAIN_NUMBER.fullmatch(text) and float(text) == number
            return text if plain else repr(number).removesuffix(".0")
        code = column.categories.encode([text])[0]
        return "?" if code < 0 else _arff_quoted(column.categories.values[int(code)])

    stream.write(b"@relation table\n\n")
    for column in table.columns:
        if column.heading.kind is Kind.CATEGORY:
            kind = f"{{{','.join(map(_arff_quoted, column.categories.values))}}}"
        else:
            kind = "date" if column.heading.kind is Kind.DATE else "numeric"
        stream.write(f"@attribute {_arff_quoted(column.name)} {kind}\n".encode())
    stream.write(b"\n@data\n")
    stream.writelines(
        f"{','.join(row)}\n".encode()
        for row in spelled_rows(table, lambda c: partial(spell, c), progress)
    )


TABLE_FORMATS = {
    ".xlsx": FileFormat(N_("Excel workbook"), write_xlsx),
    ".csv": FileFormat(N_("CSV text"), _write_csv),
    ".arff": FileFormat(N_("Weka ARFF"), _write_arff),
}


def _as_read(column: Column) -> Column:
    """No other format keeps rules, so ranges and new names are written out, and a gap as ?."""
    heading, cells = column.heading, column.shown
    if cells is column.cells and not heading.missing:
        return column
    texts = ["?" if key_of(text) in heading.missing else text for text in cells.vocabulary.texts]
    order = column.categories.values if heading.declared or heading.bins else heading.order
    declared = frozenset(order if heading.declared else ())
    plain = replace(
        heading, missing=frozenset(), bins=None, renames=(), declared=declared, order=order
    )
    return Column(plain, Cells.merged(cells.codes, texts))


def _without_rules(table: Table) -> Table:
    return Table(tuple(map(_as_read, table.columns)), table.rows)


def csv_bytes(table: Table) -> bytes:
    _write_csv(_without_rules(table), stream := io.BytesIO(), unwatched)
    return stream.getvalue()


def write_table(table: Table, path: Path, progress: Progress = unwatched) -> None:
    write = writer_for(path, TABLE_FORMATS)
    with replacing(path) as stream:
        write(_without_rules(table), stream, progress)
