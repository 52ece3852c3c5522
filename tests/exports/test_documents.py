import json
import re
import sys
import zipfile
from datetime import UTC, datetime, timedelta
from xml.etree import ElementTree

import docx
import openpyxl
import pytest
from support import AWKWARD, EXAMPLES, alternating, example, gains, ranking_of, table_of, texts

from id3desk.engine.data import Dataset
from id3desk.explain.exercises import make_exercises
from id3desk.explain.working import feature_working
from id3desk.exports.documents import REPORT_FORMATS
from id3desk.exports.latex import working_latex
from id3desk.exports.pictures import PICTURE_FORMATS
from id3desk.exports.tables import TABLE_FORMATS

pytestmark = pytest.mark.usefixtures("qapp")
TENNIS = EXAMPLES / "play-tennis.csv"
MATH = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"


def pages(path):
    return len(re.findall(rb"/Type /Page\b", path.read_bytes()))


def word_xml(path):
    return ElementTree.fromstring(zipfile.ZipFile(path).read("word/document.xml"))


def test_the_chinese_report_has_the_usual_headings_and_native_equations(run, tmp_path):
    assert (
        run(
            "report",
            EXAMPLES / "data.xls",
            "天气=阴",
            "-o",
            tmp_path / "r.docx",
            "--lang",
            "zh",
            "--notation",
            "ent",
        )[0]
        == 0
    )
    report = docx.Document(tmp_path / "r.docx")
    assert [p.text for p in report.paragraphs if p.style.name == "Heading 1"] == [
        "1  实验目的",
        "2  实验原理",
        "3  实验内容",
        "4  实验结果",
        "5  实验结论",
    ]
    assert any("为“Yes”" in p.text for p in report.paragraphs)
    assert (len(report.inline_shapes), len(report.tables[0].rows)) == (1, 15)
    equations = [
        "".join(each.itertext()) for each in word_xml(tmp_path / "r.docx").iter(MATH + "oMath")
    ]
    assert "Gain(D, 天气) = 0.940 − 0.694 = 0.247" in equations
    assert "Ent(D) = − 514 log2 514 − 914 log2 914 = 0.940" in equations


def test_a_large_report_is_short_and_says_what_it_left_out(run, tmp_path):
    (table := tmp_path / "deep.csv").write_text(alternating(400))
    for name in ("r.pdf", "r.docx"):
        run("report", table, "-o", tmp_path / name)
    text = "".join(word_xml(tmp_path / "r.docx").itertext())
    assert 2 < pages(tmp_path / "r.pdf") < 8
    for said in (
        "15 of the 400 rows",
        "for the root alone",
        "first 30 of 400 rules",
        "folded away",
    ):
        assert said in text


def test_a_wide_report_says_how_many_candidates_it_works_out(run, tmp_path):
    rows = [",".join(f"v{row * n % 7}" for n in range(1, 41)) + f",{row % 2}" for row in range(30)]
    (table := tmp_path / "wide.csv").write_text("\n".join(rows))
    run("report", table, "-o", tmp_path / "r.docx")
    assert "of 35 candidates" in "".join(word_xml(tmp_path / "r.docx").itertext())


def test_awkward_values_stay_text(run, tmp_path):
    (table := tmp_path / "t.csv").write_text(AWKWARD)
    for name in ("r.docx", "r.xlsx"):
        run("report", table, "-o", tmp_path / name)
    assert {"<=30", "<b>", "it's", "=1+1", "&gt;40"} <= set(
        word_xml(tmp_path / "r.docx").itertext()
    )
    cells = [cell for row in openpyxl.load_workbook(tmp_path / "r.xlsx")["Data"] for cell in row]
    assert ({cell.data_type for cell in cells}, cells[2].value) == ({"s"}, "=1+1")
    ranking = ranking_of(table_of(AWKWARD))
    latex = working_latex(feature_working(ranking, ranking.chosen))
    assert r"\textless{}b\textgreater{} & 2" in latex
    assert r"\&gt;40" in latex
    assert r"-\frac{2}{4}\log_{\text{2}}\frac{2}{4}" in latex


@pytest.mark.parametrize(
    ("lang", "tag", "title"), [("en", "en-US", "lab report"), ("zh", "zh-CN", "实验报告")]
)
def test_a_word_file_keeps_nothing_of_its_template(run, tmp_path, lang, tag, title):
    run("report", EXAMPLES / "xor.csv", "-o", tmp_path / "r.docx", "--lang", lang)
    report = docx.Document(tmp_path / "r.docx")
    about, settings = report.core_properties, report.settings.element
    assert (about.language, about.author, title in about.title.lower()) == (tag, "", True)
    assert abs(datetime.now(UTC) - about.created) < timedelta(minutes=5)
    assert report.styles.element.xpath("//w:lang/@w:val | //w:lang/@w:eastAsia") == [tag, "zh-CN"]
    assert settings.xpath("w:themeFontLang/@w:eastAsia") == ["zh-CN"]
    assert settings.xpath("//*[@w:name='compatibilityMode']/@w:val") == ["15"]
    parts = zipfile.ZipFile(tmp_path / "r.docx").namelist()
    assert [name for name in parts if name.startswith("docProps")] == ["docProps/core.xml"]


@pytest.mark.parametrize(
    "words",
    [
        *(["report", "-o", f"out{suffix}"] for suffix in REPORT_FORMATS),
        *(["tree", "-o", f"out{suffix}"] for suffix in (*PICTURE_FORMATS, ".dot")),
        *(["predict", "--cases", TENNIS, "-o", f"out{suffix}"] for suffix in TABLE_FORMATS),
        ["exercise", "--count", 1, "-o", "."],
    ],
    ids=lambda words: f"{words[0]} {words[-1]}",
)
def test_a_disk_without_room_gets_the_usual_advice(run, tmp_path, monkeypatch, words):
    resource = pytest.importorskip("resource")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)  # It would be cut short too.
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, limits[1]))
    try:
        code, _, err = run(words[0], TENNIS, *words[1:])
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert (code, "could not be written" in err, list(tmp_path.iterdir())) == (2, True, [])


@pytest.mark.parametrize(
    ("source", "depth"), [([], 1), (["--theme", "fruit"], 3), ([EXAMPLES / "watermelon-3.csv"], 2)]
)
def test_exercises_differ_have_the_depth_and_no_ties(run, tmp_path, source, depth):
    assert run("exercise", *source, "--count", 4, "--depth", depth, "-o", tmp_path / "set")[0] == 0
    tables = sorted((tmp_path / "set").glob("*.csv"))
    assert (
        len({table.read_bytes() for table in tables})
        == pages(tmp_path / "set" / "worksheets.pdf")
        == 4
    )
    assert pages(tmp_path / "set" / "answer-key.pdf") <= 2
    for table in tables:
        out = run("tree", table)[1]
        assert (f"depth {depth}" in out, "tie" in out) == (True, False)
        assert json.loads(run("gains", table, "--json")[1])["rows"] <= 18


def test_a_seed_gives_the_same_exercises():
    def tables(count, seed):
        return [texts(each.table) for each in make_exercises("loan", count, seed, 2, "gini")]

    assert tables(3, 7) == tables(5, 7)[:3] != tables(3, 8)
    (drawn,) = make_exercises(
        Dataset.from_table(example("watermelon-2-alpha.csv")), 1, 1, 2, "gain"
    )
    assert gains(drawn.table)[0] > gains(drawn.table)[1]


def test_a_failed_export_says_why_and_leaves_nothing(run, tmp_path):
    code, _, err = run("exercise", EXAMPLES / "xor.csv", "--count", 2, "-o", tmp_path / "set")
    assert (code, "Only 0 different" in err) == (2, True)
    assert run("report", EXAMPLES / "xor.csv", "-o", tmp_path / "r.txt")[0] == 2
    assert list(tmp_path.iterdir()) == []
    assert [run("exercise", "-o", tmp_path / "set")[0] for _ in range(2)] == [0, 2]


def test_exercises_do_not_write_over_an_answer_key(run, tmp_path):
    (key := tmp_path / "answer-key.pdf").write_text("mine")
    code, _, err = run("exercise", "--count", 1, "-o", tmp_path)
    assert (code, "choose another folder" in err, key.read_text()) == (2, True, "mine")
