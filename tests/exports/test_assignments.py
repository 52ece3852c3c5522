import io
import json
import re
import zipfile
from collections import Counter
from dataclasses import replace
from datetime import UTC, datetime

import pytest
from class_work import hand_in, questions_of, sheets_of
from support import EXAMPLES, example, texts

from id3desk.engine.data import Dataset
from id3desk.errors import InputError
from id3desk.explain.blocks import Heading
from id3desk.explain.exercises import make_exercises
from id3desk.explain.slips import NATURAL_LOG
from id3desk.explain.worksheets import Sheet, overview, worksheet
from id3desk.files.assignment import Student, assignment_bytes, read_assignment, read_set, write_set
from id3desk.files.roster import read_roster
from id3desk.progress import unwatched

ROSTER = "Class list\nNo.,Student ID,Name\n1,007,Student 1\n2,008,=1+1\n3,a/9,学生3\n4,A:9,学生3\n"


@pytest.fixture
def assign(qapp, run, tmp_path):
    def assign(*words, folder="set"):
        (tmp_path / "roster.csv").write_text(ROSTER, encoding="utf-8")
        code, _, err = run(
            "assign", *words, "--roster", tmp_path / "roster.csv", "-o", tmp_path / folder
        )
        assert code == 0, err
        return read_set(tmp_path / folder / "teacher.id3t")

    return assign


@pytest.fixture
def mark(run, tmp_path):
    def mark(place):
        book = tmp_path / "marks.xlsx"
        code, out, err = run("mark", tmp_path / "set" / "teacher.id3t", place, "-o", book)
        assert code == 0, err
        return out, sheets_of(book)

    (tmp_path / "in").mkdir()
    return mark


@pytest.mark.parametrize(
    "text",
    [
        "2026 秋 点名册,,,\n序号,班级,姓名,学号\n1,一班,学生1,007\n2,一班,学生2,012\n"
        "序号,班级,姓名,学号\n3,一班,学生1,007\n共 2 人,,,\n",
        "1\t学生1\t007\tA\n2\t学生2\t012\tA\n",
        "Code,Pupil\n007,学生1\n012,学生2\n",
    ],
)
def test_a_roster_is_any_table_of_numbers_and_names(tmp_path, text):
    (tmp_path / "r.csv").write_text(text, encoding="utf-8")
    group = "一班" * ("班级" in text)
    expected = [Student("007", "学生1", group), Student("012", "学生2", group)]
    assert read_roster(tmp_path / "r.csv") == expected


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("ID,Name\n1,Student 1\n1,Student 2\n", "same number, 1"),
        ("ID,Name\n1,Student 1\n,Student 2\n", "Student 2 has no student number"),
        ("a,b\nx,y\n", "No students"),
    ],
)
def test_a_roster_that_would_lose_a_student_is_refused(tmp_path, text, said):
    (tmp_path / "r.csv").write_text(text)
    with pytest.raises(InputError, match=said):
        read_roster(tmp_path / "r.csv")


@pytest.mark.parametrize(("source", "depth"), [("fruit", 3), ("watermelon-3.csv", 2)])
def test_an_even_set_has_equal_trees_and_classes(source, depth):
    source = Dataset.from_table(example(source)) if "." in source else source
    made = make_exercises(source, 12, 5, depth, "gain", even=True)
    assert {len(each.tree) - each.tree.leaves for each in made} == {depth}
    assert len({str(texts(each.table)) for each in made}) == 12
    for each in made:
        sizes = Counter(each.table.columns[-1].cells.texts())
        assert 3 * min(sizes.values()) >= each.table.rows


def test_each_student_gets_a_file_without_the_seed_and_a_sheet(assign, run, tmp_path):
    whole = assign("--seed", 987654321)
    files = sorted((tmp_path / "set" / "students").iterdir())
    assert len({each.name.lower() for each in files}) == 4
    assert read_assignment(files[0]).student == Student("007", "Student 1")
    assert texts(read_assignment(files[0]).table) == texts(whole.assignments[0].table)
    assert whole.seed == 987654321
    assert not any(b"987654321" in each.read_bytes() for each in files)
    assert len(re.findall(rb"/Type /Page\b", (tmp_path / "set/worksheets.pdf").read_bytes())) == 8
    assert assign(folder="second").seed != assign(folder="third").seed
    again = run("assign", "--roster", tmp_path / "roster.csv", "-o", tmp_path / "set")
    assert (again[0], read_set(tmp_path / "set/teacher.id3t").set_id) == (2, whole.set_id)


def test_the_key_answers_what_the_sheet_asks_under_its_numbers():
    (exercise,) = make_exercises("loan", 1, 2, 2, "gain", even=True)

    def numbered(blocks):
        return [each for each in blocks if isinstance(each, str) and re.match(r"\d\. ", each)]

    for topics, count in [(Sheet(exercise).topics, 5), (("impurity", "prediction"), 3)]:
        sheet = Sheet(exercise, topics)
        *_opening, answers = overview([sheet], unwatched)
        asked, told = numbered(worksheet(sheet, 2)), numbered(answers.paragraphs)
        assert len(asked) == len(told) == count
        assert ("H(D)" in asked[0], "[1\u00a0mark]" in asked[0], "H(D) = " in told[0]) == (
            True,
        ) * 3
        assert ("Predict Granted" in asked[-1], "Granted = " in told[-1]) == (True, True)


def test_marks_are_worked_out_again_and_bad_files_stop_nothing(assign, mark, tmp_path):
    first, second, third, _absent = assign(EXAMPLES / "watermelon-3.csv", "--seed", 1).assignments
    place = tmp_path / "in"
    hand_in(first, place / "z-early.id3h", {0: ["9"]}, datetime(2026, 1, 1, tzinfo=UTC))
    hand_in(first, place / "late.id3h")
    in_nats = f"{questions_of(second)[0].value * 0.693147:.3f}"
    hand_in(second, place / "slip.id3h", {0: [in_nats]})
    hand_in(third, place / "claims.id3h")
    record = json.loads((place / "claims.id3h").read_bytes())
    (place / "claims.id3h").write_text(json.dumps(record | {"sitting": {}, "marks": 10}))
    hand_in(replace(first, set_id="other"), place / "foreign.id3h")
    hand_in(replace(first, student=Student("999", "Student 9")), place / "stranger.id3h")
    for name, content in {
        "cut": json.dumps(record)[:50],
        "deep": "[" * 100_000,
        "huge": " " * 2**21,
        "newer": json.dumps(record | {"version": 2}),
        "tries": json.dumps(record | {"sitting": {"a": 1}}),
        "time": json.dumps(record | {"time": "0001-01-01T00:00:00+23:00"}),
    }.items():
        (place / f"{name}.id3h").write_text(content)
    out, book = mark(place)
    assert [row[:9] for row in book["Marks"][2:]] == [
        ["007", "Student 1", "Handed in 2 times; the latest counts", 1, 3, 1, 4, 1, 10],
        ["008", "=1+1", "Handed in", 0, 3, 1, 4, 1, 9],
        ["a/9", "学生3", "Handed in", 0, 0, 0, 0, 0, 0],
        ["A:9", "学生3", "Not handed in", *[""] * 6],
    ]
    assert book["Slips"][1:] == [[NATURAL_LOG.name, 1, 1]]
    refused = dict(book["Not marked"][1:])
    assert len(refused) == 8
    for name, said in {
        "foreign": "another",
        "stranger": "roster",
        "huge": "large",
        "newer": "newer",
    }.items():
        assert said in refused[f"{name}.id3h"]
    assert "Handed in: 3 of 4." in out


def test_a_step_that_follows_from_a_wrong_figure_earns_its_mark(assign, mark, tmp_path):
    first = assign("--seed", 1).assignments[0]
    impurity, _remainder, gain = questions_of(first)[:3]
    wrong = {0: [f"{impurity.value + 0.2:.3f}"], 2: [f"{gain.value + 0.2:.3f}"]}
    hand_in(first, tmp_path / "in" / "a.id3h", wrong)
    book = mark(tmp_path / "in")[1]
    assert book["Marks"][2][3:5] == [0, 3]
    assert book["Mistakes"][2][-2] == 1
    assert "follows rightly" in book["Mistakes"][2][-1]


def test_a_windows_zip_with_folders_and_a_zip_inside(assign, mark, tmp_path):
    first, second = assign("--ask", "choice", "--depth", 1).assignments[:2]
    inner = io.BytesIO()
    with zipfile.ZipFile(inner, "w") as archive:
        archive.writestr("b.id3h", hand_in(second, tmp_path / "b").read_bytes())
    with zipfile.ZipFile(path := tmp_path / "all.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("NNNN/NNNN1.id3h", hand_in(first, tmp_path / "a").read_bytes())
        archive.writestr("more.zip", inner.getvalue())
        archive.writestr("__MACOSX/._a.id3h", "litter")
        archive.writestr("big.id3h", bytes(3 << 20))
        archive.writestr("broken.zip", "PK")
    path.write_bytes(path.read_bytes().replace(b"NNNN", "学生".encode("gbk")))
    book = mark(path)[1]
    assert [(row[3], row[-1]) for row in book["Marks"][2:4]] == [
        (1, "all.zip/学生/学生1.id3h"),
        (1, "all.zip/more.zip/b.id3h"),
    ]
    assert [row[0] for row in book["Not marked"][1:]] == ["all.zip/big.id3h", "all.zip/broken.zip"]


def test_worked_solutions_and_tables_come_when_asked_for(assign, tmp_path):
    assign("--seed", 1, "--depth", 1, "--worked", "--tables")
    key = (tmp_path / "set" / "answer-key.pdf").read_bytes()
    assert len(re.findall(rb"/Type /Page\b", key)) > 4
    assert len(list((tmp_path / "set" / "students").glob("*.csv"))) == 4


@pytest.mark.parametrize(
    "footer", ["合计,120人,", "合 计,120,", ",总人数：,2", ",,共2人", ",Total,2"]
)
def test_a_roster_s_total_is_no_student(tmp_path, footer):
    path = tmp_path / "roster.csv"
    path.write_text(f"序号,学号,姓名\n1,007,学生1\n2,008,学生2\n{footer}\n", encoding="utf-8")
    assert [each.number for each in read_roster(path)] == ["007", "008"]


def test_work_in_progress_is_marked_only_without_a_hand_in(assign, mark, tmp_path):
    first, second = assign("--ask", "choice", "--depth", 1).assignments[:2]
    for each, name in ((first, "a.id3h"), (first, "a.id3w"), (second, "b.id3w")):
        hand_in(each, tmp_path / "in" / name)
    rows = mark(tmp_path / "in")[1]["Marks"][2:4]
    assert [(row[2], row[-1]) for row in rows] == [("Handed in", "a.id3h"), ("Handed in", "b.id3w")]


def test_the_gradebook_has_a_title_classes_reasons_and_marks_out_of_100(assign, mark, tmp_path):
    whole = assign("--ask", "choice", "--ask", "impurity", "--depth", 1, "--title", "Week 5")
    first, second = whole.assignments[:2]
    first = replace(first, student=replace(first.student, class_name="A"))
    write_set(replace(whole, assignments=(first, second)), tmp_path / "set" / "teacher.id3t")
    choice = questions_of(first)[1]
    wrong = next(each for each in choice.options if each != choice.answer)
    hand_in(first, tmp_path / "in" / "a.id3h", {1: [wrong, choice.answer]})
    (tmp_path / "in" / "b.id3a").write_bytes(assignment_bytes(second))
    (tmp_path / "in" / "note.txt").write_text("Away this week")
    out, book = mark(tmp_path / "in")
    title, header, marked, mistaken = book["Marks"]
    assert (title[0], header[6:8]) == (
        "Week 5 · Gradebook",
        ["Total mark (out of 2)", "Out of 100"],
    )
    assert marked[:8] == ["007", "Student 1", "A", "Handed in", 1, 0, 1, 50]
    assert ".id3a" in mistaken[3]
    assert "first choice was wrong" in book["Mistakes"][1][-1]
    assert "note.txt: It is not a hand-in" in out


def test_the_case_to_predict_is_new_and_both_sides_are_named():
    made = make_exercises("weather", 12, 1, 2, "gain", even=True)
    for each in made:
        rows = zip(*(column.cells.texts() for column in each.table.columns[:-1]), strict=True)
        assert tuple(each.case.values()) not in set(rows)
    blocks = worksheet(Sheet(made[0], title="Week 5", student="007"), 2)
    titles = [each.text for each in blocks if isinstance(each, Heading)]
    assert titles == ["Week 5 · 007", "Week 5 · 007 (continued)"]
