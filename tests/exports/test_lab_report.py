import io
from collections import Counter

import docx
import pytest
from pypdf import PdfReader
from support import EXAMPLES, alternating, example, table_of, tree_of

from id3desk.drawing.fonts import text_width
from id3desk.drawing.pages import strips
from id3desk.drawing.palette import LIGHT
from id3desk.engine.predict import bulk
from id3desk.explain.blocks import Captioned, Equation, Heading, NamedTree, Together, WritingRoom
from id3desk.explain.chart import Chart
from id3desk.explain.formula import CountTable
from id3desk.explain.map import picture
from id3desk.explain.notation import set_notation
from id3desk.explain.report import lab_report
from id3desk.explain.solution import worked_solution
from id3desk.exports.pdf import _pages, pdf_document
from id3desk.exports.plain_blocks import blocks_text
from id3desk.exports.word import word_document
from id3desk.progress import unwatched

pytestmark = pytest.mark.usefixtures("qapp")


def test_a_pruned_report_is_signed_numbered_and_compares_before_and_after(run, tmp_path):
    signed = "--student-name", "<b>", "--student-number", "007", "--conclusion", "One.\nTwo."
    run("report", EXAMPLES / "watermelon-2-pruned-en.id3", *signed, "-o", tmp_path / "r.docx")
    report = docx.Document(tmp_path / "r.docx")
    texts = [each.text for each in report.paragraphs]
    assert texts[1].startswith("Name: <b>    Student number: 007    Class: ___")
    assert texts[-3:] == ["5  Conclusions", "One.", "Two."]
    assert texts[texts.index("4  Results") + 2].startswith("The features are selected in this")
    captions = [
        each.text.split(".")[0] for each in report.paragraphs if each.style.name == "Caption"
    ]
    for kind, count in (("Table", len(report.tables)), ("Figure", len(report.inline_shapes))):
        assert [each for each in captions if kind in each] == [
            f"{kind} {n + 1}" for n in range(count)
        ]
    (compared,) = (each for each in report.tables if each.cell(1, 0).text == "Before pruning")
    # Zhou Zhihua's figures.
    assert [cell.text for cell in compared.columns[4].cells][1:] == ["42.9% (3/7)", "71.4% (5/7)"]
    heading = next(each for each in report.paragraphs if each.text.startswith("3.3  Node D1"))
    assert [each.text for each in heading.runs if each.font.subscript] == ["1"]
    assert report.sections[0].footer._element.xpath("//w:fldSimple/@w:instr") == ["PAGE"]


@pytest.mark.parametrize(
    ("notation", "formulas"),
    [
        ("h-gain", ["Gain(D[1], D) =", "H(D[1] | D) =", "H(D[1,p]) ="]),
        ("info", ["Gain(D) =", "Info[D](D[1]) ="]),
    ],
)
def test_a_node_has_its_own_name_and_a_feature_called_d_keeps_its(notation, formulas):
    tree = tree_of(table_of("C,D,y\na,p,no\na,q,yes\nb,p,yes\nb,q,yes\n"))
    set_notation(notation)
    try:
        below = blocks_text(worked_solution(tree)).partition("Node D_1")[2]
    finally:
        set_notation()
    assert [each for each in formulas if each not in below] == []


def test_a_report_explains_what_its_rankings_and_its_order_leave_out(run, tmp_path):
    run("report", EXAMPLES / "watermelon-2.csv", "--student-name", "A", "-o", tmp_path / "r.docx")
    paragraphs = docx.Document(tmp_path / "r.docx").paragraphs
    text = "\n".join(each.text for each in paragraphs)
    assert "has 色泽 = 浅白, so that branch is a leaf with the majority" in text
    assert "only one value at D3: 敲声, 脐部." in text
    assert "deeper levels use 触感 again" in text
    assert len(paragraphs[1]._p.xpath(".//w:noBreakHyphen")) == 2


def test_pages_may_go_unnumbered():
    pages = (PdfReader(io.BytesIO(pdf_document(["x"], each))).pages[0] for each in (True, False))
    assert ["1" in each.extract_text() for each in pages] == [True, False]
    footer = docx.Document(io.BytesIO(word_document(["x"], numbered=False))).sections[0].footer
    assert not footer._element.xpath("//w:fldSimple")


def test_bookmarks_nest_and_lead_to_their_pages(tmp_path):
    blocks = [Heading("一", 0), "x", Heading("A", 2), "word " * 2000, Heading("B", 2), "y"]
    (path := tmp_path / "k.pdf").write_bytes(pdf_document([*blocks, Heading("二", 0), "z"]))
    reader = PdfReader(path)
    first, (a, b), second = reader.outline
    found = [
        (each.title, reader.get_destination_page_number(each)) for each in (first, a, b, second)
    ]
    assert found == [("一", 0), ("A", 0), ("B", 1), ("二", 2)]


def test_the_last_ruled_lines_never_have_a_page_to_themselves():
    for count in range(25, 55):
        blocks = [*["words"] * count, Heading("Conclusions"), WritingRoom(7, is_last=True)]
        *_others, last = _pages(strips(blocks, 683, LIGHT))
        (place,) = (place for place, strip in enumerate(last) if strip.heading)
        assert place > 0
        assert len(last) - place > 3


def test_a_pruned_report_predicts_its_rows_once_for_each_tree(monkeypatch):
    predicted, answers = Counter(), bulk.answers

    def counting(tree, columns, rows, *rest):
        predicted[len(tree)] += len(rows)
        return answers(tree, columns, rows, *rest)

    for module in (bulk, picture):
        monkeypatch.setattr(module, "answers", counting)
    table = example("watermelon-2-alpha.csv")
    tree = tree_of(table, prune="cost", alpha=0.08)
    predicted.clear()
    list(lab_report(table, "", tree, [], None, [], unwatched))
    assert predicted == {len(tree): table.rows, len(tree.unpruned): table.rows}


def test_a_report_on_leaves_of_equal_values_has_no_error():
    table = table_of("x,y\n" + "".join(f"{n},{n // 3 * 0.7 + 0.1:.1f}\n" for n in range(90)))
    tree = tree_of(table, criterion="variance")
    assert "RMSE 0.000 on 90" in blocks_text(lab_report(table, "", tree, [], None, [], unwatched))


def test_paragraphs_that_belong_together_share_a_page_if_they_fit_on_one():
    groups = [Together(Heading(f"{n}", 2), ("answer",) * 12) for n in range(9)]
    pages = list(_pages(strips(groups, 683, LIGHT)))
    assert len(pages) > 1
    assert all(page[0].heading and len(page) % 13 == 0 for page in pages)
    long = list(_pages(strips([Together(Heading("A", 2), ("answer",) * 120)], 683, LIGHT)))
    assert sum(map(len, long)) == 121
    assert max(sum(strip.height for strip in page) for page in long) <= 1020
    paragraphs = docx.Document(io.BytesIO(word_document(groups[:1]))).paragraphs
    assert [each.paragraph_format.keep_with_next for each in paragraphs[1:]] == [True] * 11 + [
        False
    ]


def captioned(blocks, kind):
    return [
        each for each in blocks if isinstance(each, Captioned) and isinstance(each.content, kind)
    ]


@pytest.mark.parametrize(("name", "charts"), [("loan.csv", 1), ("play-tennis.csv", 0)])
def test_the_only_chart_is_a_map_that_shows_the_whole_tree(name, charts):
    table = example(name)
    blocks = list(lab_report(table, "", tree_of(table), [], None, [], unwatched))
    assert len(captioned(blocks, Chart)) == charts
    assert all(all(each.content.header) for each in captioned(blocks, CountTable))


def test_a_large_table_has_a_short_report():
    rows = (f"{n},{n % 23},{n % 7},{n * n % 31 if n > 2 else ''}\n" for n in range(260))
    table = table_of("Id,a,b,y\n" + "".join(rows), target="y")
    tree = tree_of(table, criterion="variance", prune="cost", alpha=1.0)
    blocks = list(lab_report(table, "", tree, [], None, [], unwatched))
    text = blocks_text(blocks)
    assert "Node D:" in text
    assert "Node D_1" not in text
    assert "Rows left out for having no y: 3." in text
    assert captioned(blocks, CountTable)[0].content.header == ("Row", "a", "b", "y")
    assert len(captioned(blocks, NamedTree)) == 1


@pytest.mark.parametrize("columns", [6, 12])
def test_a_wide_table_in_word_has_room_for_each_word(columns):
    row = ("some words that may wrap " * 3, *["2024-07-21"] * (columns - 1))
    (table,) = docx.Document(io.BytesIO(word_document([CountTable(row, (row,))]))).tables
    assert sum(each.width.cm for each in table.columns) < 16.7
    cell = table.cell(1, 1)
    size = cell.paragraphs[0].runs[0].font.size
    needed = text_width("2024-07-21", 12, True) / 12 * (size.pt if size else 9)
    assert cell.width.pt - 10.8 >= needed


def test_a_formula_stands_apart_from_the_next_paragraph():
    formula = Equation((("x",),))
    heights = [
        sum(each.height for each in strips(blocks, 683, LIGHT))
        for blocks in (["words", formula], [formula, "words"])
    ]
    assert heights[1] > heights[0] + 7


def test_a_small_table_has_six_splits_worked_out():
    text = blocks_text(worked_solution(tree_of(table_of(alternating(12)))))
    assert "top 6 of the tree's 11 splits" in text
