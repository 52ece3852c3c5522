"""A notation's terms and subscripts, and Chinese in whole sentences."""

import zipfile

import pytest
from PySide6.QtCore import Qt

from id3desk.explain.subscripts import runs
from id3desk.gui.toolkit.look import look
from id3desk.gui.toolkit.symbols import SYMBOL_ROLE

# The names are the very words that a notation replaces.
TABLE = "特征,增益率,类别\n甲,高,是\n甲,高,否\n甲,低,是\n乙,低,否\n乙,高,否\n"


@pytest.fixture
def table(tmp_path):
    (path := tmp_path / "table.csv").write_text(TABLE, encoding="utf-8")
    return path


@pytest.mark.parametrize(
    ("notation", "headings"),
    [
        ("h-g", ["特征", "H(D|A)", "信息增益", "H_A(D)", "信息增益比"]),
        ("ent", ["属性", "加权信息熵", "信息增益", "IV", "增益率"]),
    ],
)
def test_a_notation_has_its_books_terms_and_leaves_the_users_names(run, table, notation, headings):
    _code, out, _err = run(
        "gains", table, "--criterion", "ratio", "--lang", "zh", "--notation", notation
    )
    header, *rows = (line.split() for line in out.splitlines()[2:5])
    assert header == headings
    assert [row[1] for row in rows] == ["特征", "增益率"]


def test_a_report_has_whole_sentences_and_real_subscripts(run, table, tmp_path, qapp):
    out = tmp_path / "report.docx"
    assert run("report", table, "-o", out, "--lang", "zh", "--notation", "ent")[0] == 0
    xml = zipfile.ZipFile(out).read("word/document.xml").decode()
    for sentence in (
        "“是”类 2 个，“否”类 3 个",
        "“特征 = 乙”的样本均为“否”类，标记为叶结点。",
        "“是”“否”两类样本数相同",
        "第 2 层选择“增益率”",
        "属性有“特征”“增益率”",
    ):
        assert sentence in xml
    assert '<w:vertAlign w:val="subscript"/>' in xml
    assert runs(xml) == [(xml, False)] and "Dv" not in xml


def test_the_window_sets_subscripts_and_shows_a_name_as_text(app):
    app.open_text("<b>x,class\na,yes\na,yes\nb,no\nb,yes\n")
    look().choose("notation", "info")
    app.settle()
    title = app.find("gain-ranking").model().headerData(2, Qt.Horizontal, SYMBOL_ROLE)
    assert runs(title) == [("Info", False), ("A", True), ("(D)", False)]
    app.choose("Learn", "Practise")
    app.settle()
    app.press("Hint")
    app.press("Show the Working")
    app.press("Next Question")
    assert app.find("prompt").text() == "What is Info<sub>&lt;b&gt;x</sub>(D)?"


def test_the_order_of_selection_names_its_levels_where_one_is_skipped(run, tmp_path):
    rows = [
        f"{x},{c},{'yes' if x > 20 or (x > 15 and c == 'p') else 'no'}"
        for x in range(1, 41)
        for c in "pqr"
    ]
    (path := tmp_path / "table.csv").write_text("\n".join(["x,c,class", *rows]))
    assert "Level\u00a01: x · Level\u00a03: c" in run("tree", path)[1]
