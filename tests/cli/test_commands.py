import ast
import io
import json
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from PySide6.QtGui import QImage
from support import AWKWARD, EXAMPLES, alternating, texts

from id3desk.files.read import ReadOptions, read_bytes

TENNIS, MELONS = EXAMPLES / "play-tennis.csv", EXAMPLES / "watermelon-3.csv"


def test_gains_go_to_standard_output_and_notices_to_standard_error(run):
    code, out, err = run("gains", TENNIS, "--working")
    assert (code, err) == (
        0,
        "'Day' only identifies the rows, so it is not a feature. (Use it anyway: --use Day)\n",
    )
    assert ["1", "Outlook", "0.694", "0.247", "chosen"] in [
        line.split() for line in out.splitlines()
    ]
    assert "H(D) = − 5/14 log₂ 5/14 − 9/14 log₂ 9/14 = 0.940" in out
    assert "选择“Outlook”" in run("gains", TENNIS, "--working", "--lang", "zh")[1]


@pytest.mark.parametrize(
    ("file", "words", "rows", "chosen"),
    [
        (TENNIS, ["--at", "outlook=SUNNY"], 5, "Humidity"),
        (TENNIS, ["--at", "Outlook!=Overcast", "--method", "cart"], 10, "Humidity"),
        (TENNIS, ["--use", "Day"], 14, "Day"),
        (TENNIS, ["--ignore", "2", "--ignore", "Humidity,Wind"], 14, "Temperature"),
        (TENNIS, ["--target", "Humidity"], 14, "Temperature"),
        (MELONS, ["--criterion", "ratio"], 17, "含糖率"),
        (MELONS, ["--at", "纹理=清晰", "--at", "密度>0.3"], 8, "密度"),
        (EXAMPLES / "watermelon-2-alpha.csv", ["--at", "纹理=清晰"], 7 + 14 / 15, "根蒂"),
    ],
)
def test_options_choose_the_rows_and_columns(run, file, words, rows, chosen):
    found = json.loads(run("gains", file, *words, "--json")[1])
    assert (found["rows"], found["chosen"]) == (pytest.approx(rows), chosen)


@pytest.mark.parametrize(
    "words", [["--at", "Outlook=Overcast"], ["--min-gain", "0.9"], ["--max-depth", "0"]]
)
def test_a_leaf_chooses_no_feature(run, words):
    _, out, err = run("gains", TENNIS, *words, "--json")
    assert (json.loads(out)["chosen"], "This is a leaf" in err) == (None, True)


def test_ties_are_told_in_every_format(run):
    for name in ("json", "dict", "python", "rules", "dot"):
        assert "A, B tie" in run("tree", EXAMPLES / "xor.csv", "--format", name)[2]


def test_tree_formats(run):
    assert ast.literal_eval(run("tree", EXAMPLES / "fish.csv", "--format", "dict")[1]) == {
        "水下": {"1": {"脚蹼": {"1": "1", "0": "0"}}, "0": "0"}
    }
    assert json.loads(run("tree", TENNIS, "--format", "json")[1])["order"] == [
        ["Outlook"],
        ["Humidity", "Wind"],
    ]
    assert "└─ Wind = Strong: No (2 of 2)" in run("tree", TENNIS)[1]
    assert len(run("tree", TENNIS, "--format", "rules")[1].splitlines()) == 5
    assert run("tree", TENNIS, "--format", "dot")[1].count("->") == 7


def test_awkward_text_stays_text_in_code_and_pictures(run, tmp_path, qapp):
    (table := tmp_path / "t.csv").write_text(AWKWARD)
    for name in ("t.py", "t.svg", "t.png", "t.pdf"):
        assert run("tree", table, "-o", tmp_path / name)[0] == 0
    module = {}
    exec(source := (tmp_path / "t.py").read_text(encoding="utf-8"), module)
    assert module["predict"]({"a<b": "<=30", "it's": "x\\y"}) == "<i>no"
    assert not any(isinstance(n, ast.Import | ast.ImportFrom) for n in ast.walk(ast.parse(source)))
    drawn = {text.strip() for text in ElementTree.parse(tmp_path / "t.svg").getroot().itertext()}
    assert {"it's?", "<b>", "&gt;40", "=2+2", "<i>no"} <= drawn
    assert QImage(str(tmp_path / "t.png")).width() > 400
    assert (tmp_path / "t.pdf").read_bytes().startswith(b"%PDF")
    assert json.loads(run("predict", table, "a<b=<=30", "it's=<b>", "--json")[1])["class"] == "=2+2"


def test_a_deep_tree_is_written_or_clearly_refused(run, tmp_path, qapp):
    (table := tmp_path / "deep.csv").write_text(alternating(1200))
    for name in ("text", "rules", "dot"):
        assert run("tree", table, "--format", name)[1].count("\n") >= 1200
    for words in (["--format", "json"], ["--format", "dict"], ["-o", tmp_path / "t.png"]):
        code, out, err = run("tree", table, *words)
        assert (code, out, "maximum depth" in err) == (2, "", True)
    module = {}
    exec(run("tree", table, "--format", "python")[1], module)
    assert [module["predict"]({"x": x}) for x in (1198, "1199")] == ["a", "b"]


def test_predict_from_values_questions_and_a_file(run, tmp_path, monkeypatch):
    assert json.loads(run("predict", TENNIS, "Outlook=rain", "--json", "Wind=Strong")[1]) == {
        "class": "No",
        "probabilities": {"No": 1.0, "Yes": 0.0},
        "path": [{"feature": "Outlook", "value": "Rain"}, {"feature": "Wind", "value": "Strong"}],
        "note": "",
    }
    monkeypatch.setattr(sys, "stdin", io.StringIO("清晰\nheavy\n0.2\n"))
    _, out, err = run("predict", MELONS)
    assert (out.splitlines()[0], err.count("密度?"), "色泽" in err) == ("好瓜: 否", 2, False)

    (cases := tmp_path / "cases.csv").write_text("wind,Humidity,Outlook\nWeak,High,Sunny\n,,Fog\n")
    found = json.loads(run("predict", TENNIS, "--cases", cases, "--json")[1])
    assert [(each["class"], bool(each["note"])) for each in found] == [("No", False), ("Yes", True)]
    run("predict", TENNIS, "--cases", cases, "-o", tmp_path / "out.xlsx")
    written = read_bytes((tmp_path / "out.xlsx").read_bytes(), ReadOptions()).table
    assert [row[3] for row in texts(written)] == ["No", "Yes"]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["gains", "nowhere.csv"], "no file"),
        (["gains", EXAMPLES], "folder"),
        (["gains", TENNIS, "--target", "Mood"], "no column 'Mood'"),
        (["gains", TENNIS, "--at", "Outlook=Fog"], "no value 'Fog'"),
        (["gains", TENNIS, "--ignore", "2,3,4,5"], "no feature"),
        (["gains", TENNIS, "--encoding", "klingon"], "no encoding"),
        (["tree", TENNIS, "--max-depth", "-1"], "0 or more"),
        (["tree", TENNIS, "--format", "poem"], "invalid choice"),
        (["tree", TENNIS, "-o", "/no/such/folder/t.txt"], "could not be written"),
        (["tree", TENNIS, "-o", TENNIS], "is an input"),
        (["tree", TENNIS, "-o", "tree.jpg"], "must end in"),
        (["gains", MELONS, "--at", "密度>=0.5"], "<= or >"),
        (["predict", TENNIS, "Wind=Weak", "wind=Strong"], "more than once"),
        (["predict", TENNIS, "Sunny"], "COLUMN=VALUE"),
        (["predict", MELONS, "密度=heavy"], "takes a number"),
        (["predict", TENNIS, "--cases", MELONS], "no column Outlook"),
    ],
)
def test_bad_input_exits_with_2_and_one_line(run, words, cause):
    code, out, err = run(*words)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_commands_and_the_api_need_no_qt():
    script = f"""
import sys, id3desk
from id3desk.cli.main import main
main(["tree", {str(TENNIS)!r}])
assert "pandas" not in sys.modules
id3desk.ID3Classifier
assert not {{"PySide6", "sklearn"}} & sys.modules.keys()
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).returncode == 0


def test_cases_under_a_title_each_keep_their_own_values(run, tmp_path):
    rows = "x,z,y\n" + "".join(f"{n}.5,k,{'ab'[n > 4]}\n" for n in range(9))
    (table := tmp_path / "table.csv").write_text("Results for May\n\n" + rows)
    found = json.loads(run("predict", table, "--cases", table, "--json")[1])
    assert [each["path"][0]["value"] for each in found] == [f"{n}.5" for n in range(9)]


@pytest.mark.parametrize(("language", "heading"), [("en", "usage: "), ("zh", "用法：")])
def test_the_help_starts_with_the_whole_command(run, capsys, language, heading):
    with pytest.raises(SystemExit):
        run("tree", "--lang", language, "--help")
    assert capsys.readouterr().out.startswith(heading + "id3desk tree [-h]")
