from class_work import hand_in, sheets_of
from PySide6.QtWidgets import QCheckBox, QFileDialog, QPlainTextEdit

from id3desk.files.assignment import read_set


def test_a_teacher_sets_an_assignment_and_marks_it(app, tmp_path, monkeypatch, answer):
    def choose(path):
        monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(path), ""))
        monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(path))

    roster = tmp_path / "roster.csv"
    roster.write_text("学号,姓名\n007,学生1\n007,学生2\n", encoding="utf-8")
    app.choose("Learn", "Set an Assignment")
    choose(roster)
    app.press("Choose a Roster...")
    assert "same number" in app.message()
    roster.write_text("学号,姓名\n007,学生1\n008,学生2\n", encoding="utf-8")
    app.press("Choose a Roster...")
    assert "007 学生1, 008 学生2" in app.texts()
    app.find("assignment").findChildren(QCheckBox)[3].setChecked(False)
    choose(tmp_path)
    app.press("Create the Assignment...")
    assert "Keep to yourself: answer-key.pdf, and teacher.id3t" in app.message()
    teacher = tmp_path / "Decision-Trees" / "teacher.id3t"
    (tmp_path / "in").mkdir()
    hand_in(read_set(teacher).assignments[0], tmp_path / "in" / "007.id3h")

    app.choose("Learn", "Mark Hand-ins")
    assert "Decision-Trees/teacher.id3t" in app.texts()
    choose(teacher)
    app.press("Choose...")
    choose(tmp_path / "in")
    app.press("A Folder...")
    summary = app.find("marking").findChild(QPlainTextEdit).toPlainText()
    assert summary == (
        "Handed in: 1 of 2.\nMean mark of those handed in: 9 of 9.\nMissing (1): 008 学生2"
    )
    answer(tmp_path / "marks.xlsx")
    app.press("Save the Gradebook...")
    assert sheets_of(tmp_path / "marks.xlsx")["Marks"][2][:4] == ["007", "学生1", "Handed in", 1]
