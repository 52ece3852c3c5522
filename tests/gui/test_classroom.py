from dataclasses import replace
from xml.etree import ElementTree

import pytest
from PySide6.QtCore import Qt
from PySide6.QtPrintSupport import QPrintDialog
from PySide6.QtWidgets import (
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QInputDialog,
    QTabBar,
)

from id3desk.table.operations import rename_column

ENTER = Qt.Key_Return


def sentence(app):
    return app.find("sentence").text()


def test_stepping_reveals_one_thing_at_a_time(tennis):
    whole = tennis.boxes()
    tennis.press("Step Through")
    assert (sentence(tennis), tennis.boxes(), tennis.ranking()) == (
        "Start with all 14 rows: No 5, Yes 9.",
        [("", "?")],
        [],
    )
    tennis.keys(*[Qt.Key_PageDown] * 3)
    assert tennis.ranking() == [("Outlook", "0.247"), ("Temperature", "0.029")]
    assert "Gain(D, Temperature)" in tennis.working()
    tennis.keys(*[Qt.Key_PageDown] * 5)
    assert sentence(tennis) == "Follow Outlook = Sunny, which leaves 5 rows: No 3, Yes 2."
    assert "5 of 14 rows reach this node" in tennis.texts()
    assert [title for _, title in tennis.boxes()] == ["Outlook?", "?", "?", "?"]
    tennis.press("‹ Back")
    assert sentence(tennis).startswith("Split on Outlook")
    tennis.edit(2, 5, "No")
    assert sentence(tennis).startswith("Split on Humidity")
    tennis.choose("Edit", "Undo")
    stepper = tennis.window.classroom.stepper
    stepper.timer.setInterval(1)
    tennis.press("Play")
    tennis.qtbot.waitUntil(lambda: not stepper.timer.isActive())
    tennis.settle()
    assert ("The tree is complete" in sentence(tennis), tennis.boxes()) == (True, whole)
    tennis.press("Done")
    assert len(tennis.ranking()) == 4


@pytest.mark.parametrize("name", ["watermelon-3.csv", "watermelon-2-alpha.csv"])
def test_the_presentation_follows_a_clicker(app, qtbot, name):
    app.open(name)
    app.choose("Learn", "Step Through on")
    shown, said = app.find("presentation"), []
    assert shown.isFullScreen()
    for key in [Qt.Key_PageDown] * 24 + [Qt.Key_PageUp]:
        qtbot.keyClick(shown, key)
        app.settle()
        said.append(shown.accessibleDescription())
        assert not shown.grab().isNull()
    assert said[-1] == said[-3] != said[-2]
    qtbot.keyClick(shown, Qt.Key_Escape)
    assert not app.window.classroom.stepper.active


def test_the_full_screen_skips_to_the_pruning_and_returns_to_step_through(tennis, qtbot):
    tennis.document.configure("", replace(tennis.document.settings, prune="error"))
    tennis.settle()
    tennis.press("Step Through")
    tennis.press("Full Screen")
    shown = tennis.find("presentation")
    qtbot.keyClick(shown, Qt.Key_S)
    tennis.settle()
    assert shown.slide.title == "Error-based pruning begins."
    qtbot.keyClick(shown, Qt.Key_Escape)
    assert tennis.window.classroom.stepper.active


def test_building_by_hand_is_marked_compared_and_undoable(tennis):
    tennis.choose("Learn", "Build by Hand", "Split on Temperature")
    assert (tennis.boxes()[0][1], tennis.cells("gain-ranking")[3][-1]) == (
        "Temperature?",
        "by hand",
    )
    yours, own = tennis.find("comparison").text().splitlines()
    assert ("depth 4" in yours or "depth 3" in yours, "8 nodes, depth 2" in own) == (
        True,
        True,
    )
    tennis.click_node("Hot")
    tennis.choose("Learn", "Build by Hand", "Make a Leaf")
    assert "by hand" in tennis.working()
    assert "12 of 14" in tennis.find("comparison").text()
    tennis.choose("Learn", "Build by Hand", "Start from")
    assert tennis.boxes() == [("", "?")]
    tennis.choose("Learn", "Build by Hand", "Split on Wind")
    assert [title for _, title in tennis.boxes()] == ["Wind?", "?", "?"]
    tennis.choose("Learn", "Build by Hand", "Let ID3")
    assert len(tennis.boxes()) > 8
    for _ in range(5):
        tennis.choose("Edit", "Undo")
    assert (len(tennis.boxes()), tennis.find("comparison").isVisible()) == (8, False)


def test_a_tie_is_taken_the_other_way_in_one_click_and_a_threshold_is_typed(app):
    app.open("watermelon-3.csv")
    app.click_node("稍糊")
    app.press("Take 密度 instead")
    assert ("稍糊", "密度?") in app.boxes()
    for typed in ("9", "0.65"):
        app.choose("Learn", "Build by Hand", "Split at Another", "密度")
        dialog = app.window.findChild(QInputDialog)
        dialog.setTextValue(typed)
        dialog.accept()
        app.settle()
        assert typed != "9" or "no rows" in app.message()
    assert "≤ 0.65" in dict(app.boxes())


def test_practice_hides_names_slips_helps_and_sums_up(app):
    app.open("fish-en.csv")
    app.press("Practise")
    everything = " ".join([*app.texts(), app.working(), app.tree.accessibleDescription()])
    assert ("0.971" in everything, "0.420" in everything, app.ranking(), app.boxes()) == (
        False,
        False,
        [],
        [("", "?")],
    )
    assert not app.window.findChild(QTabBar).isEnabled()
    app.keys("0.673", ENTER)
    assert "natural logarithms" in app.find("feedback").text()
    app.keys("0.97", ENTER)
    app.press("Hint")
    assert "weight it" in app.working()
    assert "0.551" not in app.working()
    app.press("Show the Working")
    assert ("= 0.551" in app.working(), "0.420" in app.working()) == (True, False)
    app.press("Next Question")
    app.keys("0.42", ENTER, "4/5", ENTER, "0.171", ENTER)
    app.press("Flippers")
    assert "lowest gain" in app.find("feedback").text()
    app.press("Lives under water")
    assert [title for _, title in app.boxes()] == ["Lives under water?", "?", "0"]
    app.keys("0.918", ENTER, "0", ENTER, "0.918", ENTER)
    app.press("Flippers")
    assert (
        app.find("feedback")
        .text()
        .startswith(
            "Questions: 10. Right at once: 7. Right after another try or a hint: 2. Shown: 1."
        )
    )
    app.press("Done")
    assert (len(app.boxes()), len(app.ranking())) == (5, 2)


def test_rules_code_and_copies_follow_the_tree_and_the_notation(tennis):
    tabs, clipboard = tennis.window.findChild(QTabBar), QApplication.clipboard()
    tabs.setCurrentIndex(2)
    tennis.edit(2, 1, "Cloudy")
    assert (
        "IF Outlook = Cloudy THEN PlayTennis = Yes  (1 of 1)" in tennis.find("rules").toPlainText()
    )
    tabs.setCurrentIndex(3)
    tennis.find("code").parent().findChild(QComboBox).setCurrentText("Nested dictionary")
    tennis.press("Copy", tennis.find("code").parent())
    assert clipboard.text().startswith("{'Outlook': {'Sunny':")
    tennis.choose("View", "Notation", "H and g")
    tennis.choose("View", "Notation", "2 Decimals")
    tennis.choose("Edit", "Copy Results", "Working as Text")
    assert "g(D, Outlook) = 0.94 − 0.69 = 0.25" in clipboard.text()
    tennis.choose("Edit", "Copy Results", "Ranking")
    assert clipboard.text().splitlines()[1] == "1\tOutlook\t0.69\t0.25\tchosen"
    tennis.choose("Help", "Guide")
    assert "Entropy measures" in tennis.find("guide").accessibleDescription()


def test_exports_from_the_window(tennis, tmp_path, monkeypatch):
    for entry, name in (
        ("Lab Report", "r.docx"),
        ("Lab Report", "r.pdf"),
        ("Picture", "t.svg"),
        ("Slides", "s.pdf"),
    ):
        monkeypatch.setattr(
            QFileDialog, "getSaveFileName", lambda *_, name=name: (str(tmp_path / name), "")
        )
        tennis.choose("File", "Export", entry)
        if entry == "Lab Report":
            tennis.press("Save...", tennis.window.findChildren(QDialog, "lab-report")[-1])
        assert (tmp_path / name).stat().st_size > 5000
    tennis.choose("File", "Export", "Copy the Picture")
    assert QApplication.clipboard().image().width() > 800
    monkeypatch.setattr(
        QPrintDialog,
        "exec",
        lambda self: self.printer().setOutputFileName(str(tmp_path / "p.pdf")) or 1,
    )
    tennis.choose("File", "Export", "Print")
    assert (tmp_path / "p.pdf").stat().st_size > 5000


def test_chips_move_the_pseudocode_comes_and_goes_and_end_and_home_jump(tennis, qtbot):
    whole = tennis.boxes()
    tennis.choose("Learn", "Step Through on")
    shown = tennis.find("presentation")

    def press(key):
        qtbot.keyClick(shown, key)
        tennis.settle()
        return shown.grab().toImage()

    press(Qt.Key_Right)
    press(Qt.Key_Right)
    shown.motion.setCurrentTime(0)
    before = shown.grab().toImage()
    shown.motion.setCurrentTime(shown.motion.duration())
    after = shown.grab().toImage()
    assert before != after != press(Qt.Key_C)
    assert press(Qt.Key_C) == after
    press(Qt.Key_End)
    assert (shown.slide.title.startswith("The tree is complete"), tennis.boxes()) == (True, whole)
    press(Qt.Key_Home)
    assert shown.slide.title.startswith("Start with all 14 rows")


def test_an_svg_is_valid_whatever_the_names_and_has_fonts_to_fall_back_on(tennis, answer, tmp_path):
    tennis.document.edit("", rename_column(tennis.document.table, 5, "Play\x07<&>"))
    tennis.edit(2, 1, "Fog\x01\uffff")
    answer(tmp_path / "tree.svg")
    tennis.choose("File", "Export", "Picture")
    svg = ElementTree.parse(tmp_path / "tree.svg")
    assert svg.find("{*}title").text == "Play <&>"
    texts = {each.text.strip(): each.get("font-family") for each in svg.findall(".//{*}text")}
    assert "Fog" in texts
    assert all("YaHei" in fonts and fonts.endswith("sans-serif") for fonts in texts.values())
