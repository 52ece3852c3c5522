import csv
import json
import shutil

import docx
import openpyxl
import pytest
from support import EXAMPLES

TENNIS = EXAMPLES / "play-tennis.csv"


def rows_of(path):
    return list(csv.reader(path.read_text("utf-8-sig").splitlines()))


def test_each_depth_of_the_curve_is_what_that_limit_gives(run):
    found = json.loads(run("evaluate", TENNIS, "--by", "depth", "--json")[1])
    assert [(each["depth"], each["leaves"]) for each in found["curve"]] == [(0, 1), (1, 3), (2, 5)]
    for point in found["curve"]:
        limited = json.loads(run("evaluate", TENNIS, "--max-depth", point["depth"], "--json")[1])
        assert point["test"] == pytest.approx(limited["accuracy"])
    assert found["accuracy"] == limited["accuracy"]


@pytest.mark.parametrize("by", ["depth", "alpha", "rows"])
def test_a_curve_has_the_same_figures_in_every_format(run, tmp_path, qapp, by):
    curve = json.loads(run("evaluate", TENNIS, "--by", by, "--json")[1])["curve"]
    assert list(curve[0]) == [by, "leaves", "train", "test"]
    expected = [pytest.approx(list(point.values())) for point in curve]
    for suffix in ("csv", "xlsx", "svg"):
        assert run("evaluate", TENNIS, "--by", by, "-o", tmp_path / f"c.{suffix}")[:2] == (0, "")
    assert [list(map(float, row)) for row in rows_of(tmp_path / "c.csv")[1:]] == expected
    assert (
        list(map(list, openpyxl.load_workbook(tmp_path / "c.xlsx").active.values))[1:] == expected
    )
    assert "Test accuracy" in (tmp_path / "c.svg").read_text("utf-8")
    assert len(run("evaluate", TENNIS, "--by", by)[1].splitlines()) == 2 + len(curve)


def test_roc_is_of_the_named_class(run):
    words = "evaluate", TENNIS, "--training", "--max-depth", 1, "--roc", "yes"
    roc = json.loads(run(*words, "--json")[1])["roc"]
    # Overcast has 4 Yes and no No, Rain 3 and 2, and Sunny 2 and 3.
    assert [tuple(each.values()) for each in roc["points"]] == [
        (None, 0, 0),
        *map(pytest.approx, [(1, 0, 4 / 9), (0.6, 0.4, 7 / 9), (0.4, 1, 1)]),
    ]
    assert (roc["class"], roc["auc"]) == ("Yes", pytest.approx(7 / 9))
    assert "With Yes as the positive class, the AUC is 0.778" in run(*words)[1]


def test_importance_is_ranked(run):
    shares = json.loads(run("evaluate", TENNIS, "--importance", "--json")[1])["importance"]
    assert list(shares) == ["Humidity", "Wind", "Outlook", "Temperature"]
    assert shares["Outlook"] == pytest.approx(0.24675 / 0.94029, abs=1e-4)


def test_the_matrix_and_the_methods_are_tables(run, tmp_path):
    run("evaluate", TENNIS, "--training", "-o", out := tmp_path / "out.csv")
    assert [row[:3] for row in rows_of(out)[1:]] == [["No", "5", "0"], ["Yes", "0", "9"]]
    run("evaluate", TENNIS, "--compare", "-o", out)
    assert [row[0] for row in rows_of(out)] == ["Method", "ID3", "C4.5", "CART"]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("evaluate --by depth --roc", "only one"),
        ("evaluate --by depth --by rows", "only one"),
        ("evaluate --roc Maybe", "no value 'Maybe'"),
        ("evaluate -o out.png", "no chart"),
        ("evaluate --by rows -o out.docx", "must end in"),
        ("evaluate --json -o out.csv", "drop --json"),
        ("evaluate -o table.csv", "is an input"),
        ("evaluate --test test.csv -o test.csv", "is an input"),
        ("report --by depth -o out.xlsx", ".docx or .pdf"),
        ("predict Wind=Weak --keep Day", "--cases"),
        ("predict --cases test.csv --keep Night", "no column 'Night'"),
        ("predict --cases test.csv --keep PlayTennis", "keep another"),
    ],
)
def test_a_refusal_names_its_cause_and_writes_nothing(run, tmp_path, monkeypatch, words, cause):
    monkeypatch.chdir(tmp_path)
    copies = [shutil.copy(TENNIS, tmp_path / name) for name in ("table.csv", "test.csv")]
    command, *rest = words.split()
    code, out, err = run(command, "table.csv", *rest)
    assert (code, out, cause in err) == (2, "", True)
    assert {each.read_bytes() for each in copies} == {TENNIS.read_bytes()}
    assert not list(tmp_path.glob("out.*"))


def test_a_file_to_submit_has_the_kept_columns_and_the_targets_name(run, tmp_path):
    (cases := tmp_path / "cases.csv").write_text(
        "Outlook,Id,Humidity,Wind\nOvercast,007,High,Weak\nSunny,008,High,Weak\n"
    )
    run("predict", TENNIS, "--cases", cases, "--keep", "id", "-o", out := tmp_path / "out.csv")
    assert rows_of(out) == [["Id", "PlayTennis"], ["007", "Yes"], ["008", "No"]]


def test_a_report_takes_the_options_of_evaluate(run, tmp_path, qapp):
    words = ["--folds", "3", "--by", "rows", "--by", "alpha", "--roc", "Yes", "--compare"]
    run("report", TENNIS, *words, "-o", out := tmp_path / "lab.docx")
    texts = [each.text.split("  ")[-1] for each in docx.Document(out).paragraphs]
    titles = ["Accuracy by α", "Accuracy by training rows", "ROC curve of Yes", "Methods"]
    assert [text for text in texts if text in titles] == titles
    assert any("3-fold" in text and "kappa" in text for text in texts)
    assert len(docx.Document(out).inline_shapes) == 4  # With the tree.


@pytest.fixture
def prices(tmp_path):
    rows = "".join(f"{n},{'ab'[n % 2]},{n * n / 7:.3f}\n" for n in range(0, 180, 3))
    (path := tmp_path / "prices.csv").write_text("Area,Street,Price\n" + rows)
    return path


@pytest.mark.parametrize("words", ["", "--by depth", "--by alpha", "--importance", "--compare"])
def test_a_regression_is_never_spoken_of_as_classes(run, prices, words):
    code, out, _err = run("evaluate", prices, "--use", "Area", "--folds", 3, *words.split())
    assert (code, "accura" in out.lower(), "class" in out.lower()) == (0, False, False)
    assert "R²" in out or "Importance" in out


def test_a_regression_has_a_picture_and_no_roc_curve(run, prices, tmp_path, qapp):
    run("evaluate", prices, "-o", out := tmp_path / "fit.svg")
    assert "Predicted value" in out.read_text("utf-8")
    code, _out, err = run("evaluate", prices, "--roc")
    assert (code, "needs classes" in err) == (2, True)


def test_a_report_keeps_the_smallest_trees_of_a_long_curve(run, prices, tmp_path, qapp):
    words = prices, "--use", "Area", "--folds", 3, "--by", "alpha"
    leaves = [each["leaves"] for each in json.loads(run("evaluate", *words, "--json")[1])["curve"]]
    run("report", *words, "-o", out := tmp_path / "lab.docx")
    shown = [int(row.cells[1].text) for row in docx.Document(out).tables[-1].rows[1:]]
    assert (len(shown), shown[0], shown[-10:]) == (20, leaves[0], leaves[-10:])
    assert len(leaves) > 30
