import openpyxl
import pytest
from support import TEXTBOOK, example, gains, texts

from id3desk.exports.tables import TABLE_FORMATS, write_table
from id3desk.files.read import ReadOptions, read_bytes
from id3desk.table.cells import Cells
from id3desk.table.guess import new_table

AWKWARD = [
    "=1+1",
    "'=1+1",
    "@a",
    "-b",
    "+",
    "-",
    "-5",
    "007",
    "0.460",
    "1e5",
    "it's",
    'say "hi"',
    "a,b;c",
    "a\nb",
    "a\\n",
    "_x0041_",
    "中文",
    "<b>",
    "%",
    "{1}",
    "1234567890123456789",
    "True",
]


def round_trip(table, path):
    write_table(table, path)
    return read_bytes(path.read_bytes(), ReadOptions()).table


def awkward(extra=()):
    cells = Cells.of([*AWKWARD, *extra] * 2)
    return new_table(
        ["=name", "2", "y y"], [cells, cells, Cells.of(["p", "q"] * (len(cells) // 2))]
    )


@pytest.mark.parametrize("suffix", TABLE_FORMATS)
def test_tables_read_back_the_same(suffix, tmp_path):
    # ARFF has one spelling for each value, and one for a gap.
    table = awkward(
        [] if suffix == ".arff" else [" padded ", "", "#N/A", "a\r\nb", "a\x07b", "\tx"]
    )
    back = round_trip(table, tmp_path / f"t{suffix}")
    assert (back.names, texts(back)) == (table.names, texts(table))
    for name in TEXTBOOK:
        back = round_trip(example(name), tmp_path / f"t{suffix}")
        assert (back.names, gains(back)) == (example(name).names, gains(example(name)))


def test_nothing_runs_as_a_formula(tmp_path):
    write_table(awkward(), tmp_path / "t.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "t.xlsx").active
    assert {cell.data_type for row in sheet for cell in row} == {"s", "n"}
    write_table(awkward(), tmp_path / "t.csv")
    assert (
        (tmp_path / "t.csv")
        .read_bytes()
        .startswith(b"\xef\xbb\xbf'=name,2,y y\r\n'=1+1,'=1+1,p\r\n''=1+1,")
    )
    assert b"\n+,+,p\r\n-,-,q\r\n-5,-5,p" in (tmp_path / "t.csv").read_bytes()
