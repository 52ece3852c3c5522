"""Measuring a sheet before it is loaded, since the reader allocates its whole rectangle."""

import posixpath
import re
import zipfile
from xml.etree import ElementTree

from id3desk.errors import InputError
from id3desk.i18n import _
from id3desk.progress import Progress
from id3desk.table.table import check_size

MAX_BYTES = 1 << 30

# Up to column Z, even a full sheet is within the limit, so only wider cells are looked at.
_WIDE_CELL = re.compile(rb' r="([A-Z]{2,3})\d+"[^>/]*>(?!</)')
_CELL = re.compile(rb' r="[A-Z]+(\d+)"[^>/]*>(?!</)')
_ODS_COLUMNS = re.compile(rb'number-columns-repeated="(\d+)"')
_ODS_ROWS = re.compile(rb'[^>]*number-rows-repeated="(\d+)"')


def too_large() -> InputError:
    return InputError(_("The file holds more than the limit of 1 GB; open a part of it."))


def scan_xlsx_sheet(archive: zipfile.ZipFile, name: str, progress: Progress) -> bool:
    """Refuse a sheet that is past the limits, and say whether it merges cells."""
    member = _sheet_member(archive, name)
    size = archive.getinfo(member).file_size
    columns, rows, merges, tail = 26, 0, False, b""
    with archive.open(member) as stream:
        while piece := stream.read(1 << 20):
            piece, tail = tail + piece, piece[-200:]
            for letters in set(_WIDE_CELL.findall(piece)):
                columns = max(columns, sum((c - 64) * 26**n for n, c in enumerate(letters[::-1])))
            found = _CELL.findall(piece, max(len(piece) - 2000, 0)) or _CELL.findall(piece)
            rows = max([rows, *map(int, found[-1:])])
            merges = merges or b"mergeCell " in piece
            check_size(rows - 1, columns)
            progress(0.1 * stream.tell() / size)
    return merges


def _sheet_member(archive: zipfile.ZipFile, name: str) -> str:
    sheets = ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
    sheet = next(each for each in sheets if each.get("name") == name)
    link = next(value for key, value in sheet.attrib.items() if key.endswith("}id"))
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    target = next(each.attrib["Target"] for each in links if each.get("Id") == link)
    return posixpath.normpath(posixpath.join("/xl", target)).lstrip("/")


def check_ods(content: bytes) -> None:
    """Refuse a workbook with a sheet past the limits. Its sheets are all loaded at once."""
    for sheet in content.split(b"<table:table ")[1:]:
        rows = columns = 0
        for row in re.split(rb"<table:table-row(?=[ >/])", sheet)[1:]:
            repeated = _ODS_ROWS.match(row)
            rows += int(repeated[1]) if repeated else 1
            if (last := row.rfind(b"office:value-type")) >= 0:
                used = row[: row.find(b">", last)]
                cells = used.count(b"<table:table-cell") + used.count(b"<table:covered-table-cell")
                columns = max(columns, cells + sum(int(n) - 1 for n in _ODS_COLUMNS.findall(used)))
                check_size(rows - 1, columns)
