import math

import pytest
from support import TENNIS, example, table_of, tree_of

from id3desk.errors import InputError
from id3desk.table.cells import Cells
from id3desk.table.edits import perform
from id3desk.table.guess import new_table
from id3desk.table.notices import notices_about
from id3desk.table.text import number_of
from id3desk.table.values import Numbers


def table(cells, name="x", first=False):
    cells = cells.split("|")
    columns = [
        Cells.of(cells),
        Cells.repeated("k", len(cells)),
        Cells.of(["p", "q"] * 50).take(slice(len(cells))),
    ]
    order = [0, 1, 2] if first else [1, 0, 2]
    return new_table([[name, "other", "y"][i] for i in order], [columns[i] for i in order])


def column(cells, name="x", first=False):
    return table(cells, name, first).columns[0 if first else 1]


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("45%", 0.45),
        ("$1,200.50", 1200.5),
        ("-¥3", -3),
        ("1.234,5 €", 1234.5),
        ("0,697", 0.697),
        ("１２", 12),
        ("1 200", 1200),
        ("−2e3", -2000),
    ],
)
def test_numbers_as_people_write_them(text, number):
    assert number_of(text) == number


@pytest.mark.parametrize("text", ["1,2,3", "0-10", "<=30", "$$", "1_000", "inf", "10²", "1.2.3"])
def test_what_is_not_a_number(text):
    assert math.isnan(number_of(text))


@pytest.mark.parametrize(
    ("cells", "values", "missing"),
    [
        ("sunny| Sunny|Sunny|Rain|Sunny", ("Sunny", "Rain"), 0),
        ("AA|Aa|aa|AA", ("AA", "Aa", "aa"), 0),
        ("a||?|-|#DIV/0!|None|NA|a", ("a", "None", "NA"), 4),
        ("+|-|+", ("+", "-"), 0),
        ("1|1.0|2|NA|null|1", ("1", "2"), 2),
    ],
)
def test_which_cells_are_one_value_and_which_are_missing(cells, values, missing):
    feature = column(cells).feature
    assert (feature.values, (feature.codes < 0).sum()) == (values, missing)


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        ("1|2|3|4|5|6|6", None),
        ("1|2|3", [1, 2, 3]),
        ("0.5|0.5|1", [0.5, 0.5, 1]),
        ("0,5|1,250|2", [0.5, 1.25, 2]),
        ("0|1|2|3+|1|0", None),
    ],
)
def test_numbers_are_categories_only_when_few_whole_and_repeated(cells, numbers):
    feature = column(cells).feature
    assert (feature.numbers.tolist() if isinstance(feature, Numbers) else None) == numbers


@pytest.mark.parametrize(
    ("cells", "name", "first", "ignored"),
    [
        ("3|4|5|6|7", "x", True, True),
        ("3|4|5|6|7", "x", False, False),
        ("1|2|3|4", "x", True, False),
        ("a|b|c|d|e", "x", False, True),
        ("1.5|9|4.2|7|3", "x", True, False),
        ("70|12|12|55|31|8", "学号", False, True),
        ("1|1|2|2|1|2", "ID", True, False),
        ("70|12|13|55|31|8", "Humid", False, False),
    ],
)
def test_identifiers(cells, name, first, ignored):
    assert (column(cells, name, first).heading.role == "ignored") == ignored


def remedied(before, key):
    notice = next(each for each in notices_about(before) if each.key.startswith(key))
    edit = next(remedy.edit for remedy in notice.remedies if remedy.edit)
    return notice, perform(before, edit(before))[0]


def test_one_typo_does_not_turn_a_measurement_into_a_category():
    before = table("1.5|2.5|oops|4.5|5.5|6.5")
    notice, after = remedied(before, "words")
    assert isinstance(before.columns[1].feature, Numbers)
    assert ("oops" in notice.say(), notice.remedies[0].rows.tolist()) == (True, [2])
    assert len(after.columns[1].feature.values) == 6


def test_notices_overrule_their_guesses():
    assert remedied(table("1,250|2,500|3,750"), "comma")[1].columns[1].feature.numbers[0] == 1.25
    assert remedied(table("a|A|b|a"), "case")[1].columns[1].feature.values == ("a", "A", "b")
    titanic = table_of(TENNIS.replace("Outlook", "Class"))
    assert (titanic.target, remedied(titanic, "target")[1].target) == (5, 1)


def test_rows_without_a_class_and_rows_that_conflict_can_be_shown():
    found = notices_about(
        table_of(TENNIS + "D15,Sunny,Hot,High,Weak,Yes\nD16,Rain,Hot,High,Weak,?\n")
    )
    assert {n.key: n.remedies[0].rows.tolist() for n in found[::2]} == {
        "unlabelled": [15],
        "conflicts": [0, 14],
    }
    assert notices_about(example("data.xls")) == []


def test_too_many_classes_open_but_ask_for_another_target():
    opened = table_of("x,y\n" + "".join(f"{n % 3},c{n}\n" for n in range(300)))
    with pytest.raises(InputError, match="256 classes; choose another target"):
        tree_of(opened)
