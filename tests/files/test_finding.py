"""The table is found among the working, or taken from the range that the user names."""

import io
import random
import time
import tracemalloc

import openpyxl
import pytest
import xlwt
from hand_worked import hand_worked, only_working
from spreadsheets import ods, read, xls, xlsx
from support import FIXTURES, TENNIS, TENNIS_GAINS, TENNIS_ROWS, gains, table_of, texts

from id3desk.errors import InputError, Overrulable
from id3desk.files.areas import Area
from id3desk.files.read import ReadOptions, read_text
from id3desk.table.text import spell_value

HEAD, BODY = TENNIS_ROWS[0], TENNIS_ROWS[1:]
SUNNY = [row for row in BODY if row[1] == "Sunny"]


def csv(rows, separator=","):
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)


def notice(reading, key):
    return next(each for each in reading.notices if each.key == key)


def roles(table):
    return [column.heading.role for column in table.columns]


def is_found(seed):
    worked = hand_worked(seed)
    try:
        reading = read(xls(worked.sheets))
    except InputError:
        return False
    wanted = [list(map(spell_value, row)) for row in worked.table]
    return [reading.table.names, *texts(reading.table)] == wanted


@pytest.mark.parametrize("seed", [309, 342, 480, 489, 630, 805, 1417, 1494, 1815])
def test_working_under_the_table_that_might_pass_for_cases(seed):
    assert is_found(seed)


def test_hand_worked_sheets():
    assert [seed for seed in range(100) if not is_found(seed)] == []


@pytest.mark.parametrize("name", ["below", "beside", "spacer_columns", "touching"])
def test_working_around_the_table(name):
    reading = read((FIXTURES / f"working_{name}.xlsx").read_bytes())
    assert reading.table.rows == 12
    assert gains(reading.table) == pytest.approx([0.19571, 0.19571, 0.168591], abs=1e-5)
    assert notice(reading, "range").remedies[-1].options == {"range": ""}


PROSE = [
    "Lab 3 is due on Friday, at noon.\nWork out the gain of each feature.\nThen draw the tree.\n",
    "本实验要求计算信息增益，并画出决策树。\n请在周五之前提交，逾期不收。\n如有疑问，请联系助教。\n",
]


def test_prose_and_bare_working_get_no_tree():
    counts = "soil,oak,elm,n\nclay,1,3,4\nsand,2,5,7\n"
    for text in (*PROSE, counts, *(csv(only_working(seed)) for seed in range(30))):
        with pytest.raises(Overrulable, match="choose the range") as refusal:
            table_of(text)
        assert refusal.value.option == "range"


@pytest.mark.parametrize(
    "text",
    [
        "variance,entropy,class\n" + csv([n / 7, n / 9, n % 2] for n in range(9)),
        "No,total,count,y\n" + csv([n, n * 3, n % 4, n % 2] for n in range(9)),
        "A,B,Yes,No\n" + csv(["TF"[n % 2], "abc"[n % 3], n, 9 - n] for n in range(9)),
        "a,b,gain,y\n"
        + csv(["pq"[n % 2], n, n / 7 if n < 6 else "", "st"[n % 2]] for n in range(9)),
    ],
)
def test_words_of_the_working_may_also_name_features(text):
    table = table_of(text)
    assert (table.rows, table.names) == (9, text.split("\n")[0].split(","))


def test_a_branch_copied_out_without_its_header_is_not_more_rows():
    assert table_of(csv([*TENNIS_ROWS, [], *SUNNY])).rows == 14
    assert table_of(csv(row[1:] for row in [*TENNIS_ROWS, [], *SUNNY])).rows == 14


def test_a_second_table_is_offered_but_a_copy_is_not():
    text = csv([HEAD, *BODY[:9], [], HEAD, *BODY[9:]])
    offer = notice(read_text(text, ReadOptions()), "range")
    assert offer.say() == "The table is taken from A1:F10; A12:F17 holds another."
    assert texts(table_of(text, **offer.remedies[0].options)) == BODY[9:]
    copied = read_text(csv([HEAD, *SUNNY, [], *TENNIS_ROWS]), ReadOptions())
    assert notice(copied, "range").say().startswith("The table is taken from A8:F22, and")


def test_a_range_is_read_as_it_is(run):
    path = FIXTURES / "working_touching.xlsx"
    assert read(path.read_bytes(), range="$d$9：b2").table.names == ["soil", "light", "watered"]
    assert '"rows": 7' in run("gains", path, "--range", "B2:E9", "--json")[1]
    for cells, cause in (("B2", "not a range"), ("A0:B2", "not a range"), ("X1:Z9", "empty")):
        with pytest.raises(InputError, match=cause):
            read(path.read_bytes(), range=cells)
    assert str(Area.named("z1:aaa10")) == "Z1:AAA10"


def test_a_table_on_its_side():
    text = "Weather\n" + csv(zip(*TENNIS_ROWS, strict=True))
    turn = notice(read_text(text, ReadOptions()), "side").remedies[0].options
    for options in (turn, {"transpose": True}):
        reading = read_text(text, ReadOptions(**options))
        assert (texts(reading.table), str(reading.area)) == (BODY, "A2:O7")
    assert not read_text(TENNIS, ReadOptions()).notices


def hiding_xlsx():
    book = openpyxl.load_workbook(io.BytesIO(xlsx({"S": TENNIS_ROWS})))
    book.active.column_dimensions["C"].hidden = book.active.row_dimensions[4].hidden = True
    book.save(stream := io.BytesIO())
    return stream.getvalue()


def hiding_xls():
    sheet = (book := xlwt.Workbook()).add_sheet("S")
    for r, row in enumerate(TENNIS_ROWS):
        for c, value in enumerate(row):
            sheet.write(r, c, value)
    sheet.col(2).hidden = sheet.row(3).hidden = True
    book.save(stream := io.BytesIO())
    return stream.getvalue()


def hiding_ods():
    columns = (
        '<table:table-column table:number-columns-repeated="2"/>'
        '<table:table-column table:visibility="collapse"/>'
    )
    return ods(TENNIS_ROWS, columns=columns, hidden=3)


@pytest.mark.parametrize("make", [hiding_xlsx, hiding_xls, hiding_ods])
def test_hidden_rows_are_used_and_hidden_columns_ignored(make):
    reading = read(make())
    assert (reading.table.rows, roles(reading.table)[1:4]) == (
        14,
        ["feature", "ignored", "feature"],
    )
    assert notice(reading, "hidden rows").remedies[0].rows.tolist() == [2]
    use = notice(reading, "hidden columns").remedies[0].edit
    assert gains(use(reading.table).apply(reading.table)[0]) == TENNIS_GAINS


def test_a_hidden_last_column_is_not_the_target_nor_a_hidden_sheet_the_table():
    sheets = {"S": [[*row, row[1]] for row in TENNIS_ROWS], "Old": [HEAD, *BODY * 3]}
    book = openpyxl.load_workbook(io.BytesIO(xlsx(sheets)))
    book["S"].column_dimensions["G"].hidden, book["Old"].sheet_state = True, "hidden"
    book["Old"]["B1"] = book["Old"]["C1"] = "x"
    book.save(stream := io.BytesIO())
    reading = read(stream.getvalue())
    assert (reading.sheet, roles(reading.table)[-2:]) == ("S", ["target", "ignored"])


def test_orange_declares_kinds_and_roles():
    rows = [["ab"[n % 2], n % 2, n * n, "pq"[n % 2], "rs"[n % 2]] for n in range(9)]
    head = [list("yabcd"), ["d", "c", "discrete", "d", "p q"], ["class", "", "", "meta", ""]]
    table = table_of(csv([*head, *rows], "\t"))
    assert roles(table) == ["target", "feature", "feature", "ignored", "feature"]
    assert (table.rows, [c.heading.kind for c in table.columns[1:3]]) == (9, ["number", "category"])


@pytest.mark.parametrize("separator", ["\t", ",", ";", " "])
@pytest.mark.parametrize("name", [lambda n: 3 * n + 2, lambda n: "abcdefghijklmn"[n] * 3])
def test_row_names_as_r_writes_them(separator, name):
    rows = [HEAD[1:], *([name(n), *row[1:]] for n, row in enumerate(BODY))]
    table = table_of(csv(rows, separator))
    assert (table.names[1:], gains(table)) == (HEAD[1:], TENNIS_GAINS)


def test_a_line_of_dashes_is_no_case_unless_minus_is_a_class():
    assert table_of(csv([HEAD, *BODY[:5], ["-"] * 6, *BODY[5:], ["----"]])).rows == 14
    assert table_of("a,b,y\n+,-,+\n-,-,-\n+,+,+\n-,+,+\n").rows == 4


def stray_xlsx():
    book = openpyxl.load_workbook(io.BytesIO(xlsx({"S": [[], *TENNIS_ROWS[:7]]}, ["B3:B4"])))
    book.active["AS1048576"] = "x"
    book.save(stream := io.BytesIO())
    return stream.getvalue()


def stray_ods():
    row = '<table:table-row table:number-rows-repeated="{}">{}</table:table-row>'
    blanks = '<table:table-cell table:number-columns-repeated="44"/>'
    gap, far = row.format(1048567, blanks), row.format(1, blanks + "CELL")
    return ods([[""], *TENNIS_ROWS[:7]], gap + far)


@pytest.mark.parametrize("make", [stray_xlsx, stray_ods])
def test_a_stray_cell_far_away_costs_little(make):
    data, start = make(), time.process_time()
    tracemalloc.start()
    reading = read(data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (texts(reading.table), str(reading.area)) == (BODY[:6], "A2:F8")
    assert notice(reading, "aside").say() == "Set aside as titles, totals or notes: row 1048576."
    assert (peak < 150e6, time.process_time() - start < 2) == (True, True)


def test_rows_that_recur_by_chance_after_gaps_are_cases():
    rng = random.Random(1)
    rows = [rng.choices("abc", k=4) for _ in range(600)]
    text = "w,x,y,z\n" + csv(rows).replace("a\nb", "a\n\nb")
    assert texts(table_of(text)) == rows


def test_a_table_that_is_mostly_gaps_is_one_block():
    rng = random.Random(1)
    rows = [[*rng.choices(["", "", "1"], k=12), rng.choice("pq")] for _ in range(80)]
    assert texts(table_of(csv(rows))) == rows


@pytest.mark.parametrize(("target", "rows"), [("y", 4), ("y", 12), ("price", 12)])
def test_a_target_may_be_the_sum_of_the_features(target, rows):
    body = [[f"item {chr(97 + n)}", n + 2, n * 7 % 5, n + 2 + n * 7 % 5] for n in range(rows)]
    assert table_of(csv([["name", "a", "b", target], *body])).rows == rows
    with pytest.raises(Overrulable):
        table_of(csv([["soil", "oak", "elm", "total"], *body]))
