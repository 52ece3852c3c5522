"""Telling formats apart by their content, and turning each into grids of text."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from id3desk.errors import InputError, Overrulable
from id3desk.files.cell_columns import columns_of
from id3desk.files.delimited import parse_delimited
from id3desk.files.grid import Grid
from id3desk.files.json_tables import json_grid
from id3desk.files.literals import list_rows, markdown_rows, unfence
from id3desk.files.raw import XLS, ZIP
from id3desk.i18n import _, is_simplified_chinese, system_locale
from id3desk.progress import Progress

if TYPE_CHECKING:
    from id3desk.files.workbooks import Workbook

ENDINGS = (
    *("xls", "xlsx", "xlsm", "ods", "csv", "tsv", "tab", "txt", "data", "dat", "arff"),
    *("docx", "html", "htm", "json", "jsonl", "md"),
)
"""What tables are usually called. The content alone decides how one is read."""

_UNICODE = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
_CONTROL = re.compile(rb"[\x01-\x08\x0e-\x1a\x1c-\x1f\x7f]")
_TABLE_TAG = r"<table\b[^<]*+<(t[rhb]|c[ao])"
# A table's tag after other text must start a line, outside quotes: a CSV's cell may hold markup.
_WEB_PAGE = re.compile(
    r"\s*<(!doctype|html|table|\?xml|meta|head)\b"
    rf"|\s*<[a-z!].{{0,200000}}?{_TABLE_TAG}"
    rf'|[^"]{{0,2000}}?[\r\n][ \t]*{_TABLE_TAG}',
    re.IGNORECASE | re.DOTALL,
)


def open_sheets(data: bytes) -> Workbook | None:
    """The sheets of a file that is not text."""
    if not data.startswith((ZIP, *XLS)):
        return None
    from id3desk.files.word_files import open_word_file
    from id3desk.files.workbooks import open_workbook

    return open_word_file(data) or open_workbook(data)


def decode(data: bytes, encoding: str | None) -> tuple[str, str]:
    """The text and its encoding, which is guessed unless it is given."""
    encoding = encoding or _guess_encoding(data)
    if encoding is None:
        raise InputError(
            _("The file is damaged or is not a table; open an Excel, Word, CSV, JSON or ARFF file.")
        )
    try:
        return data.decode(encoding), encoding
    except LookupError:
        raise InputError(
            _("There is no encoding {name}; try utf-8 or gb18030.", name=encoding)
        ) from None
    except UnicodeError:
        raise Overrulable(
            _(
                "The text is not valid {name}; choose its encoding, or save it as UTF-8.",
                name=encoding,
            ),
            "encoding",
        ) from None


def _guess_encoding(data: bytes) -> str | None:
    """None if the bytes are not text."""
    import chardet  # Here, because workbooks open sooner without it.

    # No detector can tell 是 from ÊÇ under English headings, so the system decides, as in Excel.
    chinese = is_simplified_chinese(system_locale())
    if len(data) < 100_000:
        # To chardet, one control character in a hundred is no text; a short file may have a few.
        data = _CONTROL.sub(b" ", data[:1000], count=10) + data[1000:]
    return chardet.detect(
        data,
        max_bytes=len(data) + 1,
        include_encodings=[*_UNICODE, "gb18030"] if chinese else None,
        no_match_encoding="gb18030" if chinese else "cp1252",
        prefer_superset=False,
    )["encoding"]


def unwrapped(text: str) -> str:
    """The text without a byte-order mark, an end-of-file mark or a code fence."""
    return unfence(text.removeprefix("\ufeff").removesuffix("\x1a"))


def text_sheets(text: str, progress: Progress) -> Grid | Workbook:
    """A text's one grid, or its several tables as the sheets of a workbook."""
    if grid := json_grid(text, progress):
        return grid
    if _WEB_PAGE.match(text):
        from id3desk.files.web_pages import read_web_page  # Here, as few files need the parser.

        return read_web_page(text, progress)
    if rows := markdown_rows(text):
        return Grid(columns_of(rows), has_header=True)
    if rows := list_rows(text):
        return Grid(columns_of(rows))
    return parse_delimited(text, progress)
