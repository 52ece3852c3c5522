import io
import json

import numpy as np
import openpyxl
import pytest
from support import table_of

from id3desk.files.read import ReadOptions, read_bytes
from id3desk.table.cells import Cells
from id3desk.table.dates import moment_of
from id3desk.table.edits import perform
from id3desk.table.guess import new_table
from id3desk.table.notices import notices_about
from id3desk.table.operations import write_cells
from id3desk.table.values import Numbers

NAN = float("nan")


def table(cells, name="x"):
    cells = cells.split("|")
    classes = Cells.of(["p", "q"] * 50).take(slice(len(cells)))
    return new_table(["k", name, "y"], [Cells.repeated("k", len(cells)), Cells.of(cells), classes])


def feature(cells):
    return table(cells).columns[1].feature


def said(table):
    return [notice.say() for notice in notices_about(table) if notice.key != "conflicts"]


@pytest.mark.parametrize(
    ("cells", "numbers", "notice"),
    [
        ("0,5|1,25|1.200", [0.5, 1.25, 1200], None),
        ("0.5|1.25|1.200|1,200", [0.5, 1.25, 1.2, 1200], None),
        ("950.000|1.200.000|2.500.000", [950e3, 1.2e6, 2.5e6], None),
        ("800|950|1.200|12.000", [800, 950, 1200, 12000], "1.200 is read as 1200"),
        ("2|3|1,125|4", [2, 3, 1.125, 4], "1,125 is read as 1.1250"),
        ("1.125|2|2,25|3.125", [1.125, 2, 2.25, 3.125], "1.125 is read as 1.1250"),
        ("1|2|3|5|800|1,200", [1, 2, 3, 5, 800, 1200], "1,200 is read as 1200"),
        ("<0.5|<0.5|1|2|3|4|5|>100", [0.5, 0.5, 1, 2, 3, 4, 5, 100], None),
        ("(200)|(50)|100|300|1|2|3|.", [-200, -50, 100, 300, 1, 2, 3, NAN], None),
        ("170cm|171 cm|172cm|173CM|174cm|175|176cm", list(range(170, 177)), None),
        ("25岁|26岁|27岁|28岁|29岁|30岁|31岁", list(range(25, 32)), None),
        (
            "|".join(f"Rp {n}50.000" for n in range(1, 7)) + "|Rp 1.200.000|Rp 2.000.000",
            [*range(150_000, 750_000, 100_000), 1.2e6, 2e6],
            None,
        ),
        ("1|2|3|4|5|6|7" + "|none" * 6, [*range(1, 8), *[NAN] * 6], "6 cells in x are not numbers"),
        ("3000|3000|5000|8000", [3000, 3000, 5000, 8000], None),
        ("2021|2022|2021|2023", [2021, 2022, 2021, 2023], None),
        ("|".join(map(str, range(10, 50))) + "|05", [*range(10, 50), 5], None),
    ],
)
def test_columns_of_numbers(cells, numbers, notice):
    np.testing.assert_array_equal(feature(cells).numbers, numbers)
    assert [notice in text for text in said(table(cells))] == [True] * bool(notice)


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        ("-1|0|10|0", 3),
        ("0100|100|0100|0200", 3),
        ("<=30|31...40|>40|<=30", 3),
        ("5k|6k|7k|8k|9k|10k|11k|500|5k", 8),
        ("1|2|3|4|5|6|7|A/5|PC 17|STON", 10),
        ("123456789012345678|123456789012345679|123456789012345678", 2),
    ],
)
def test_columns_that_only_look_like_numbers(cells, values):
    assert len(feature(cells).values) == values


def test_editing_one_cell_never_changes_how_another_is_read():
    for cells, typed in (("1.125|2.375|3.625", "2,5"), ("0,5|1,5|1.200", "2.5"), ("1|1.0|NA", "x")):
        before = table(cells)
        edit = write_cells(before, np.array([3, 4]), {1: Cells.of([typed, typed])})
        old, new = before.columns[1].feature, perform(before, edit)[0].columns[1].feature
        assert [new.text(row) for row in range(3)] == [old.text(row) for row in range(3)]


def workbook(*rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(stream := io.BytesIO())
    return stream.getvalue()


def test_a_stored_number_is_that_number_whatever_its_neighbours_show(run, tmp_path):
    data = workbook(["x", "y"], ["0,5", "a"], ["2,5", "a"], [1.125, "b"], ["1.200", "b"])
    found = read_bytes(data, ReadOptions()).table.columns[0].feature
    assert found.numbers.tolist() == [0.5, 2.5, 1.125, 1200]
    alone = read_bytes(workbook(["x", "y"], [900, "a"], [1.125, "b"]), ReadOptions()).table
    assert (alone.columns[0].cells[1], said(alone)) == ("1.125", [])

    (training := tmp_path / "t.csv").write_text("x;y\n700;low\n800;low\n1.100;high\n2.500;high\n")
    (cases := tmp_path / "c.xlsx").write_bytes(workbook(["x"], [1.125]))
    assert json.loads(run("predict", training, "--cases", cases, "--json")[1])[0]["class"] == "low"
    assert json.loads(run("predict", training, "x=1.125", "--json")[1])["class"] == "high"


@pytest.mark.parametrize("cells", ["0,95|1,20|1,25|1,55", "0,5|1,20|1,25|5000", "0.95|1.2|1.25"])
def test_a_printed_threshold_reads_back_as_itself(cells):
    numbers = feature(cells)
    assert numbers.encode([numbers.spell(1.225)])[0] == 1.225


def test_a_typed_number_takes_the_nearer_reading():
    assert feature("0,95|1,20|1,55").encode(["1.125", "1,125"]).tolist() == [1.125, 1.125]
    assert feature("170cm|171cm|172cm|173cm|174cm|175cm|176cm").encode(["188", "188cm"])[1] == 188


@pytest.mark.parametrize(
    ("cells", "dates", "notices"),
    [
        ("2024-01-05|2024年2月1日|5 Jan 2024", ["2024-01-05", "2024-02-01", "2024-01-05"], 0),
        ("01/02/2024|13/02/2024", ["2024-02-01", "2024-02-13"], 0),
        ("01/02/2024|01/13/2024", ["2024-01-02", "2024-01-13"], 0),
        ("01.02.2024|03.02.2024", ["2024-02-01", "2024-02-03"], 0),
        ("01/02/2024|03/02/2024", ["2024-01-02", "2024-03-02"], 1),
        ("2024-01-05 1:30 pm|2024-01-05", ["2024-01-05 13:30:00", "2024-01-05 00:00:00"], 0),
    ],
)
def test_dates(cells, dates, notices):
    found = feature(cells)
    assert isinstance(found, Numbers)
    assert [found.text(row) for row in range(len(dates))] == dates
    assert len(said(table(cells))) == notices


def test_dates_split_at_a_date(run, tmp_path):
    rows = ["2024-01-10,no", "2024/1/10,no", "2024-02-01,no", "2024-02-04,yes", "2024-04-01,yes"]
    (path := tmp_path / "t.csv").write_text("\n".join(["day,y", *rows]))
    assert json.loads(run("tree", path, "--format", "json")[1])["tree"]["threshold"] == "2024-02-02"
    assert "day ≤ 2024-02-02" in run("tree", path)[1]
    for case, answer in (("2024-02-02 23:00", "no"), ("3 Feb 2024", "yes"), ("2030-01-01", "yes")):
        assert json.loads(run("predict", path, f"day={case}", "--json")[1])["class"] == answer
    assert json.loads(run("gains", path, "--at", "day<=2024-02-02", "--json")[1])["rows"] == 3
    assert "takes a date" in run("predict", path, "day=soon")[2]


def test_a_first_column_of_dates_that_all_differ_is_an_identifier():
    rows = "".join(f"2024-01-0{n},{n % 2},2024-02-0{n},{'ab'[n > 3]}\n" for n in range(1, 7))
    headings = [column.heading for column in table_of("when,k,due,y\n" + rows).columns]
    assert (headings[0].role, headings[2].role, headings[2].kind) == ("ignored", "feature", "date")


@pytest.mark.parametrize(
    ("cells", "kind"),
    [
        ("2009-10|2010-11|2011-12|2009-10", "category"),
        ("2007-08|2008-09|2009-10|2010-11|2011-12|2012-13", "category"),
        ("2009-10|2010-11|2011-11", "date"),
        ("|".join(f"{n}A" for n in range(1, 9)), "category"),
        ("|".join(f"{n}班" for n in [*range(1, 9), 1]), "category"),
        ("|".join(f"{n}A" for n in [0.5, *range(1, 9)]), "number"),
        ("|".join(f"{n}C" for n in range(10, 19)), "number"),
        ("|".join(f"{n}K" for n in range(1, 9)), "number"),
    ],
)
def test_seasons_and_school_classes_are_no_months_or_amounts(cells, kind):
    assert table(cells).columns[1].heading.kind == kind


def test_the_minutes_of_a_zone_west_of_greenwich_count_westward():
    assert moment_of("2024-01-05 08:30-03:30") == moment_of("2024-01-05 12:00Z")
    assert moment_of("2024-01-05 17:30+05:30") == moment_of("2024-01-05 12:00Z")
