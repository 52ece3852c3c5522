"""The student's side of an assignment, and what Practise tells of an answer."""

import shutil

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMessageBox, QPushButton, QTabBar
from support import example

from id3desk.engine.settings import Settings
from id3desk.explain.about_node import node_summary
from id3desk.explain.questions import TOPICS
from id3desk.explain.sitting import Sitting, grade
from id3desk.exports.assignments.marks import mark_class
from id3desk.files.assignment import (
    Assignment,
    AssignmentSet,
    Student,
    assignment_bytes,
    parse_hand_in,
    read_assignment,
    write_set,
)
from id3desk.gui.classroom import coursework as coursework_module
from id3desk.gui.toolkit import storage

ENTER = Qt.Key_Return


def give(folder, number="01", topics=TOPICS):
    folder.mkdir(exist_ok=True)
    table, cases = example("fish-en.csv"), ({0: "1", 1: "0"},)
    given = Assignment("set", "Lab 3", Student(number, ""), table, Settings(), topics, cases)
    (folder / f"{number}.id3a").write_bytes(assignment_bytes(given))
    return folder / f"{number}.id3a"


@pytest.fixture
def path(tmp_path):
    return give(tmp_path / "stick")


def how_far(app):
    return app.find("how-far").text()


def test_an_assignment_hides_its_answers_until_another_table_is_opened(app, path):
    app.open(path)
    app.keys(Qt.Key_F9, Qt.Key_F8, "0.5", ENTER)
    app.workspace.lesson.end()
    for name in ("Hint", "Give Up This Part"):
        app.press(name)
    app.keys("0.3", ENTER)
    app.press("Give Up This Part")
    seen = " ".join([*app.texts(), *app.working().split()])
    assert not any(figure in seen for figure in ("0.971", "0.551", "0.420"))
    assert (app.ranking(), app.boxes(), "0.3 (wrong)" in seen) == ([], [("", "?")], True)
    window = app.window
    shut = [window.saver.save, window.dialogs.open_predict, window.findChild(QTabBar)]
    shut += [window.classroom.step, *window.saver.actions]
    assert [each for each in shut if each.isEnabled()] == []
    app.open("fish-en.csv")
    assert all(each.isEnabled() for each in shut)


def test_the_work_survives_and_is_handed_in(start, path):
    app = start()
    app.open(path)
    app.keys("0.5", ENTER)
    app.press("Hint")
    app.press("Give Up This Part")
    app.keys("0.551", ENTER, "0.5-0.551", ENTER)
    assert "follows rightly" in app.find("feedback").text()
    shutil.rmtree(storage.home() / "assignments")  # The stick is taken to another computer.
    app = start()
    app.open(give(path.parent, "02"))
    assert how_far(app).startswith("Question 1 ")
    app.open(path)
    assert how_far(app) == "Question 2 of 5, part 3 of 4"
    assert app.find("feedback").text().startswith("Your earlier work has been restored.")
    app.press("Hand In")
    assert "no answer yet" in app.message("Cancel")
    coursework = app.window.classroom.coursework
    while coursework.question:
        coursework.answer(coursework.question.answer)
    app.press("Hand In")
    assert str(path.with_suffix(".id3h")) in app.message()
    sitting = Sitting.from_record(parse_hand_in(path.with_suffix(".id3h").read_bytes()).sitting)
    assert sitting.attempts[coursework.items[0].key].hints == 1
    assert [each.marks for each in grade(coursework.items, sitting).values()][:4] == [0, 1, 1, 1]
    app.open(path.with_suffix(".id3h"))
    assert "hand-in" in app.message()


def test_a_stick_that_is_pulled_out_or_damaged_loses_nothing(app, path):
    app.open(path)
    app.keys("0.971", ENTER)
    (copy,) = path.parent.glob("*.id3w")
    shutil.rmtree(path.parent)
    app.keys("0.551", ENTER)
    assert "on this computer only" in app.message()
    give(path.parent)
    copy.write_text("{")
    app.open(path)
    assert how_far(app) == "Question 2 of 5, part 2 of 4"
    assert copy.with_suffix(".damaged").read_text() == "{"


def test_practice_takes_sums_counts_the_questions_and_saves_a_summary(tennis, answer, tmp_path):
    tennis.press("Practise")
    tennis.keys("-5/14*log2(5/14)", ENTER)
    assert tennis.find("verdict").text() == "× Not yet"
    assert "0.5305" in tennis.find("feedback").text()
    tennis.keys("-5/14*log2(5/14)-9/14*log2(9/14)", ENTER)
    assert tennis.find("verdict").text() == "√ Right"
    assert how_far(tennis) == "Node 1 of 3, question 2 of 10"
    tennis.keys("0.247", ENTER)
    assert "That is Gain(D, Outlook)" in tennis.find("feedback").text()
    tennis.press("Finish")
    answer(tmp_path / "summary.txt")
    tennis.press("Save the Summary...")
    assert "√ H(D)  ·  -5/14*log2(5/14) → " in (tmp_path / "summary.txt").read_text("utf-8")


def test_the_scores_wait_for_a_guess(tennis):
    tennis.choose("Learn", "Build by Hand", "Guess")
    assert (tennis.ranking(), "0.247" in tennis.working()) == ([], False)
    tennis.press("Wind")
    assert tennis.ranking()[0] == ("Outlook", "0.247")
    assert tennis.find("feedback").text() == "Outlook scores better here."
    tennis.press("Next Node")
    assert tennis.ranking() == []
    tennis.choose("Learn", "Build by Hand", "Let ID3 Finish")
    assert tennis.selection.whole_tree


def test_an_assignment_s_tree_shows_no_score_and_its_lock_tells_the_way_out(app, path):
    app.open(path)
    coursework = app.window.classroom.coursework
    while coursework.question:
        coursework.answer(coursework.question.answer)
    app.settle()
    diagram = app.tree.diagram
    assert [box.figure for box in diagram.boxes if box.is_split] == ["", ""]
    assert "0." not in node_summary(diagram.tree, 0) + app.tree.accessibleDescription()
    app.document.undo()
    assert "open another table to leave" in app.message()


def test_a_prediction_alone_does_not_show_the_tree(app, tmp_path):
    app.open(give(tmp_path, topics=("prediction",)))
    assert app.boxes() == [("", "?")]


def test_a_second_window_on_the_same_file_loses_no_work(start, path):
    stale, app = start(), start()
    stale.open(path)
    app.open(path)
    for text in ("0.5", "0.971", "0.551"):
        app.window.classroom.coursework.answer(text)
    app.settle()
    stale.window.classroom.coursework.answer("0.971")
    stale.settle()
    (copy,) = path.parent.glob("*.id3w")
    kept = parse_hand_in(copy.read_bytes()).sitting
    assert [each["tries"] for each in kept.values()][:2] == [["0.5", "0.971"], ["0.551"]]
    assert path not in storage.recent_files()


def test_the_student_is_told_the_rules_and_the_mark_that_the_teacher_sees(app, path, tmp_path):
    app.open(path)
    said, coursework = app.find("feedback").text, app.window.classroom.coursework
    assert ("two decimals" in said(), "earns half" in said()) == (True, True)
    app.keys("0.971", ENTER, "0.3", ENTER, "0.551", ENTER)
    assert "earns half marks" in said()
    while not coursework.question.options:
        coursework.answer(coursework.question.answer)
    app.settle()
    app.press("Flippers")
    app.press("Lives under water")
    assert "earns no marks" in said()
    while coursework.question:
        coursework.answer(coursework.question.answer)
    assert said().endswith("Your mark is 8.62 of 10. Now press Hand In.")
    app.press("Hand In")
    assert app.window.findChild(QMessageBox).icon() == QMessageBox.Icon.Information
    app.message()
    assert said() == "Your mark is 8.62 of 10. Give 01.id3h to your teacher."
    app.open("fish-en.csv")
    app.open(path)
    assert said().endswith("Give 01.id3h to your teacher.")
    write_set(AssignmentSet("set", "Lab 3", 1, (read_assignment(path),)), tmp_path / "t.id3t")
    assert mark_class(tmp_path / "t.id3t", path.parent).students[0].total == 8.62


def test_what_only_follows_from_a_wrong_figure_is_not_called_right(app, path):
    app.open(path)
    app.keys("0.971", ENTER)
    assert app.find("verdict").text() == "√ Last part: right"
    app.keys("0.9", ENTER)
    app.press("Give Up This Part")
    app.keys("0.071", ENTER, "0.8", ENTER, "0.171", ENTER)
    assert "0.071 (right method)" in app.working()
    app.press("Flippers")
    assert app.find("verdict").text() == "√ Last part: right method"
    assert "choose another feature" in app.find("feedback").text()


def test_a_double_click_costs_no_question(app, tmp_path):
    def double_click(text):
        buttons = app.window.findChildren(QPushButton)
        (button,) = [each for each in buttons if each.text() == text and each.isVisible()]
        spot = button.mapTo(app.window, button.rect().center())
        QTest.mouseDClick(app.window.windowHandle(), Qt.LeftButton, Qt.NoModifier, spot)
        app.settle()
        return button, spot

    app.open(give(tmp_path, topics=("choice",)))
    attempts = app.window.classroom.coursework.sitting.attempts
    app.press("Flippers")
    hint, spot = double_click("Hint")
    assert hint.rect().contains(hint.mapFrom(app.window, spot))
    assert (hint.isVisible(), how_far(app)) == (True, "Question 1 of 2")
    double_click("Lives under water")
    assert [each.tries for each in attempts.values()] == [["Flippers", "Lives under water"], []]


def test_a_right_answer_is_saved_once(app, path, monkeypatch):
    app.open(path)
    written = []
    monkeypatch.setattr(coursework_module, "write_hand_in", lambda _work, to: written.append(to))
    app.keys("0.971", ENTER)
    assert len(written) == len(set(written)) == 2
