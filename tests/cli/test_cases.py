"""Cases go through whatever was done to the training table, in the program and in its code."""

import json
import random

import numpy as np
import pytest
from support import FIXTURES, table_of, texts, tree_of

from id3desk import ID3Classifier
from id3desk.engine.predict.path import predict_named
from id3desk.engine.settings import Settings
from id3desk.errors import InputError
from id3desk.exports.python import tree_python
from id3desk.exports.tables import write_table
from id3desk.files.project import Project, read_project, write_project
from id3desk.table import recoding
from id3desk.table.edits import perform

FARES = "Fare,Port,Lived\n" + "".join(
    f"{fare},{port},{lived}\n"
    for fare, port, lived in zip(
        [5, 8, 12, 20, 35, 45, 50, 55, 80, 90, 99, 120],
        ["S", "C", "Q", "S", "C", "Q", "S", "x", "S", "C", "Q", "S"],
        ["0", "0", "0", "0", "1", "1", "0", "0", "1", "1", "1", "1"],
        strict=True,
    )
)


def recoded():
    table = table_of(FARES)
    for edit in (
        lambda table: recoding.bin_column(table, 0, [30, 60], ["low", "mid", "high"]),
        lambda table: recoding.rename_values(table, 1, ["C", "Q"], "abroad"),
        lambda table: recoding.mark_missing(table, 1, ["x"]),
        lambda table: recoding.rename_values(table, 2, ["1"], "yes"),
    ):
        table = perform(table, edit(table))[0]
    return table


def test_bins_merges_and_renames_reach_every_case(run, tmp_path):
    (source := tmp_path / "fares.csv").write_text(FARES)
    write_project(Project(recoded(), Settings()), project := tmp_path / "p.id3")
    back = read_project(project.read_bytes()).table
    assert texts(back) == texts(table_of(FARES))
    assert [c.heading for c in back.columns] == [c.heading for c in recoded().columns]

    def result(*words):
        return json.loads(run(words[0], project, *words[1:], "--json")[1])

    assert result("evaluate", "--test", source) == result("evaluate", "--training")
    for fare, value in (("70", "high"), ("high", "high"), ("30", "low")):
        answer = result("predict", f"Fare={fare}")
        assert (answer["path"], answer["note"]) == ([{"feature": "Fare", "value": value}], "")
    assert result("predict", "Fare=40", "Port=q")["class"] == "yes"
    assert result("predict", "--cases", source)[8]["class"] == "yes"


def test_a_name_never_comes_to_mean_two_values():
    table = recoded()
    with pytest.raises(InputError, match="'C' already stands for 'abroad'"):
        recoding.rename_values(table, 1, ["S"], "C")
    with pytest.raises(InputError, match="named by a number"):
        recoding.bin_column(table, 0, [30], ["1", "2"])
    table = perform(table, recoding.rename_values(table, 1, ["abroad"], "C"))[0]
    table = perform(table, recoding.rename_values(table, 1, ["S"], "abroad"))[0]
    assert table.columns[1].categories.values == ("abroad", "C")


def test_an_exported_table_has_the_values_that_the_tree_saw(tmp_path):
    write_table(recoded(), path := tmp_path / "t.csv")
    rows = texts(table_of(path.read_text(encoding="utf-8-sig")))
    assert rows[5:8] == [["mid", "abroad", "yes"], ["mid", "S", "0"], ["mid", "?", "0"]]


def test_bins_saved_in_format_1_become_rules(run):
    project = FIXTURES / "version-1-bins.id3"
    table = read_project(project.read_bytes()).table
    assert texts(table)[4] == ["35", "(30, 60]", "0,35", "light", "1"]
    assert table.columns[1].heading.bins.cuts == (30, 60)
    assert table.columns[3].categories.encode(["0,2", "1,1"]).tolist() == [0, 1]
    answer = json.loads(run("predict", project, "Fare=70", "--json")[1])
    assert answer["path"][0] == {"feature": "Fare", "value": "> 60"}


def test_cases_have_no_header_where_the_table_had_none(run, tmp_path):
    rows = ["clay,sun,no", "sand,sun,yes", "clay,shade,no", "sand,shade,yes", "sand,sun,yes"]
    (training := tmp_path / "t.csv").write_text("\n".join(rows))
    for text, answers in (
        ("sand,sun,yes\nclay,sun,no", ["yes", "no"]),
        ("sand,sun\nclay,sun", ["yes", "no"]),
        ("clay,sun", ["no"]),
        ("Column 2,Column 1\nsun,sand", ["yes"]),
    ):
        (cases := tmp_path / "c.csv").write_text(text)
        found = json.loads(run("predict", training, "--cases", cases, "--json")[1])
        assert [each["class"] for each in found] == answers
    result = json.loads(run("evaluate", training, "--test", training, "--json")[1])
    assert np.sum(result["confusion"]) == 5


def test_cases_that_match_nothing_say_so(run, tmp_path):
    (training := tmp_path / "t.csv").write_text("sky,y\nsun,a\nrain,b\nsun,a\nrain,b\n")
    (cases := tmp_path / "c.csv").write_text("sky,y\n晴,a\n雨,b\nsun,a\n")
    for words in (["predict", "--cases"], ["evaluate", "--test"]):
        for form in ([], ["--json"]):
            assert "values in sky are not" in "".join(run(*words, cases, training, *form)[1:])
            assert "are not" not in "".join(run(*words, training, training, *form)[1:])


SPELLINGS = [
    ["2024-01-05", "2024/1/5", "6 Jan 2024", "2024-03-01", "NA"],
    ["123456789012345678", "123456789012345679", "?"],
    ["Sunny", " sunny", "ＳＵＮＮＹ", "Rain", "-", "#N/A"],
    ["1", "1.0", "2", "null"],
    ["0,5", "1,25", "1.200", "7%", "€3", "4", "5", "<0,1", "lost"],
]


@pytest.mark.parametrize("seed", range(12))
def test_exported_python_is_right_on_every_row_as_the_table_spells_it(seed):
    rng = random.Random(seed)
    rows = [[*map(rng.choice, SPELLINGS), rng.choice("xyz")] for _ in range(70)]
    table = table_of("\n".join(map("\t".join, [list("abcdey"), *rows])))
    if seed % 3 == 0:
        table = perform(table, recoding.bin_column(table, 4, [1, 4], ["lo", "mid", "hi"]))[0]
        table = perform(table, recoding.rename_values(table, 4, ["lo", "hi"], "ends"))[0]
    tree, module = tree_of(table, binary=seed % 2 == 1), {}
    exec(tree_python(tree), module)
    for row in texts(table):
        case = dict(zip(table.names, row, strict=True))
        expected = predict_named(tree, case).outputs
        assert list(module["probabilities"](case).values()) == pytest.approx(expected)


def test_exported_python_takes_the_unit_off_and_names_a_feature_that_it_cannot_read():
    rows = "".join(f"{n * 150:,} sq ft\t{'ab'[n > 9]}\n" for n in range(1, 30))
    module = {}
    exec(tree_python(tree_of(table_of("Area\ty\n" + rows))), module)
    assert module["SPELLINGS"] == {}
    cases = "757 sq ft", "2,001 sq ft", 2001
    assert [module["predict"]({"Area": each}) for each in cases] == ["a", "b", "b"]
    for text in ("70 m2", "1,5 sq ft"):
        with pytest.raises(ValueError, match="Area takes a number"):
            module["predict"]({"Area": text})


def test_more_than_32767_features():
    X = np.full((4, 33_000), 0.5)
    X[2:, -2:] = 1.5
    assert ID3Classifier().fit(X, list("aabb")).predict(X).tolist() == list("aabb")


def test_a_feature_is_ruled_out_for_the_right_reason(run, tmp_path):
    rows = "".join(f"{n + 0.5},{'pq'[n == 0]},{'ab'[n % 2]}\n" for n in range(12))
    (path := tmp_path / "t.csv").write_text("x,k,y\n" + rows)
    text = run("gains", path, "--method", "c4.5", "--min-leaf", 1, "--working")[1]
    assert "x is ruled out: its gain does not pay for the thresholds tried." in text
    assert "k is ruled out: no two of its branches would have 2 rows each." in text
    assert "fewer than 1" not in text
