import datetime
import io
import os
import subprocess
import sys

import openpyxl
import pytest
from spreadsheets import ods, read, xls, xlsx
from support import EXAMPLES, TENNIS_GAINS, TENNIS_ROWS, gains, texts

from id3desk.errors import InputError
from id3desk.files.read import load_bytes


@pytest.mark.parametrize("write", [xls, xlsx])
def test_cells_read_as_the_sheet_shows_them(write):
    rows = [
        ["n", "b", "d", "y"],
        [1, True, datetime.date(2024, 1, 5), "a"],
        [0.1 + 0.2, 1, "2024/1/5", "a"],
    ]
    table = read(write({"S": rows}), header=True).table
    assert texts(table) == [["1", "TRUE", "2024-01-05", "a"], ["0.3", "1", "2024/1/5", "a"]]
    assert table.columns[2].categories.values == ("2024-01-05",)


@pytest.mark.parametrize("write", [xls, xlsx])
def test_the_first_sheet_with_a_table_opens_and_the_others_are_offered(write):
    placed = [[], ["", "", "Weather"], [], *(["", "", *row] for row in TENNIS_ROWS)]
    data = write({"Blank": [], "Cover": [["Lab 1"]], "Data": placed, "More": TENNIS_ROWS[:5]})
    reading = read(data)
    assert (reading.sheet, gains(reading.table)) == ("Data", TENNIS_GAINS)
    assert reading.notices[1].say() == "Set aside as titles, totals or notes: row 2."
    (offered,) = reading.notices[0].remedies
    assert read(data, **offered.options).table.rows == 4
    assert read(data, sheet="4").sheet == "More"
    with pytest.raises(InputError, match="Blank, Cover, Data, More"):
        read(data, sheet="Other")


def test_a_cell_merged_downwards_counts_on_each_row_and_errors_are_missing():
    table = read(
        xlsx({"S": [["a", "b", "y"], ["p", "#N/A", 1], [None, "q", 2], ["r", "q", 2]]}, ["A2:A3"])
    ).table
    assert [row[0] for row in texts(table)] == ["p", "p", "r"]
    assert table.columns[1].categories.codes.tolist() == [-1, 0, 0]


def test_ods():
    padding = '<table:table-row table:number-rows-repeated="1048000"><table:table-cell table:number-columns-repeated="16384"/></table:table-row>'  # noqa: E501
    assert gains(read(ods(TENNIS_ROWS, padding)).table) == TENNIS_GAINS


def stray(address):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active[address] = "x"
    book.save(stream := io.BytesIO())
    return stream.getvalue()


def bomb():
    data = bytearray(xlsx({"S": TENNIS_ROWS}))
    size = data.index(b"PK\x01\x02") + 24
    data[size : size + 4] = (2 << 30).to_bytes(4, "little")
    return bytes(data)


XLS = (EXAMPLES / "data.xls").read_bytes()
FAR = '<table:table-row table:number-rows-repeated="1000000"><table:table-cell/></table:table-row><table:table-row><table:table-cell table:number-columns-repeated="80"/>CELL</table:table-row>'  # noqa: E501
REFUSED = {
    "empty": (lambda: b"", "nothing in it"),
    "empty workbook": (lambda: xlsx({"S": []}), "nothing in it"),
    "binary": (lambda: bytes(range(256)) * 40, "not a table"),
    "short xlsx": (lambda: xlsx({"S": TENNIS_ROWS})[:2000], "cut short"),
    "short xls": (lambda: XLS[:2500], "cut short"),
    "protected xlsx": (lambda: XLS[:512] + "EncryptedPackage".encode("utf-16-le"), "password"),
    # A FILEPASS record in place of the one that follows the first.
    "protected xls": (lambda: XLS[:532] + b"\x2f\x00" + XLS[534:], "password"),
    "protected ods": (lambda: ods([], manifest="<manifest:encryption-data/>"), "password"),
    "last cell": (lambda: stray("XFD1048576"), "limit"),
    "far cell": (lambda: stray("CB1048576"), "50,000,000"),
    "far ods cell": (lambda: ods(TENNIS_ROWS, FAR), "50,000,000"),
    "unpacks too large": (bomb, "1 GB"),
    "too wide": (lambda: b"a," * 2500 + b"y\n", "2,000"),
    "too many cells": (lambda: b"a," * 999 + b"y\n" + b"1,2\n" * 60_000, "50,000,000"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_file_that_cannot_open_gets_one_sentence(name):
    make, cause = REFUSED[name]
    with pytest.raises(InputError, match=cause):
        read(make())


@pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's memory cap and sparse files")
def test_oversized_files_are_refused_before_memory_is_spent(tmp_path):
    (tmp_path / "far.xlsx").write_bytes(stray("CB1048576"))
    with (tmp_path / "huge.csv").open("wb") as huge:
        huge.truncate(3 << 30)
    for name in ("far.xlsx", "huge.csv"):
        capped = ["sh", "-c", 'ulimit -v 1500000; exec "$@"', "sh", sys.executable, "-m", "id3desk"]
        done = subprocess.run(
            [*capped, "gains", tmp_path / name],
            capture_output=True,
            text=True,
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        )
        assert (done.returncode, done.stderr.count("\n"), "limit" in done.stderr) == (2, 1, True)


def test_a_locked_file_says_so(monkeypatch):
    def refuse(*arguments):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(type(EXAMPLES), "open", refuse)
    with pytest.raises(InputError, match="locked"):
        load_bytes(EXAMPLES / "data.xls")


def test_a_stored_decimal_stays_one_past_a_blank_row_or_on_its_side():
    rows = [["x", "y"], ["0,5", "a"], ["2,5", "a"], [1.125, "b"], ["3,5", "b"]]
    for reading in (
        read(xls({"S": [[], *rows]})),
        read(xlsx({"S": list(zip(*rows, strict=True))}), transpose=True),
    ):
        assert reading.table.columns[0].feature.numbers.tolist() == [0.5, 2.5, 1.125, 3.5]
