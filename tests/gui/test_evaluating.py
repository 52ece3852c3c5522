import numpy as np
import pytest
from PySide6.QtWidgets import QApplication, QFileDialog, QTabWidget
from support import TENNIS

from id3desk.drawing.diagram import Shape


def test_the_textbooks_post_pruning_is_ghosted_and_stepped_through(app):
    app.open("watermelon-2.csv")
    app.table.select_all_of([(row - 1, row - 1, 0, 0) for row in (4, 5, 8, 9, 11, 12, 13)])
    app.choose("Table", "Hold Out")
    app.press("Take 脐部 instead")
    assert "3 of 7 held-out rows right" in app.find("tree-size").text()
    app.choose("Tree", "Limits")
    app.find("prune").setCurrentIndex(2)
    app.settle()
    assert "5 of 7 validation rows right" in app.find("tree-size").text()
    assert any(box.shape is Shape.GHOST for box in app.tree.diagram.boxes)
    app.click_node("凹陷")
    assert "come out wrong: 1 as a leaf, 2 when split" in app.working()
    app.choose("Tree", "Show Pruned")
    final, said = app.boxes(), []
    app.press("Step Through")
    app.press("Skip to Pruning")
    said.append(app.find("sentence").text())
    while not app.window.classroom.stepper.at_end:
        app.press("Forward ›")
        said.append(app.find("sentence").text())
    assert (sum("is pruned" in text for text in said), app.boxes()) == (2, final)
    assert any("is kept" in text for text in said)


@pytest.mark.parametrize(("place", "first"), [(4, "Sunny"), (5, "= Overcast")])
def test_methods_are_presets(tennis, place, first):
    tennis.find("criterion").setCurrentIndex(place)
    tennis.settle()
    assert (tennis.boxes()[1][0], tennis.find("criterion").currentIndex()) == (first, place)
    tennis.click_node(first)
    tennis.edit(0, 2, "Mild")
    assert tennis.lit() == [first]


def test_many_cases_and_rows_without_a_class(tennis, tmp_path, monkeypatch):
    tennis.edit(14, 1, "Overcast")
    assert tennis.results.summary.guessed.tolist() == pytest.approx(
        [np.nan] * 14 + [1], nan_ok=True
    )
    tennis.choose("Tree", "Predict")
    dialog = tennis.find("predict-dialog")
    dialog.findChild(QTabWidget).setCurrentIndex(2)
    QApplication.clipboard().setText("Wind\tOutlook\nWeak\tRain\n")
    tennis.press("Paste Cases")
    assert "no column Humidity" in tennis.find("bulk-note").text()
    QApplication.clipboard().setText(TENNIS.replace("D1,Sunny", "D1,Fog"))
    tennis.press("Paste Cases")
    assert "13 of the 14" in tennis.find("bulk-note").text()
    first, second = tennis.cells("predictions")[:2]
    assert (first[0], "no branch" in first[-1], second[-2]) == (
        "Yes",
        True,
        "Outlook = Sunny → Humidity = High",
    )
    view = tennis.find("predictions")
    view.clicked.emit(view.model().index(3, 0))
    tennis.settle()
    assert tennis.lit() == ["Rain", "Weak"]
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "out.csv"), ""))
    tennis.press("Export...", dialog)
    assert "Predicted PlayTennis" in (tmp_path / "out.csv").read_text(encoding="utf-8")


def test_a_file_to_submit_has_one_column_and_the_answers(tennis, qtbot):
    tennis.window.dialogs.open_predict.trigger()
    bulk = tennis.window.dialogs.predict.bulk
    bulk.parent().parent().setCurrentWidget(bulk)
    QApplication.clipboard().setText(
        "Id,Outlook,Humidity,Wind\n7,Sunny,High,Weak\n9,Overcast,High,Weak\n"
    )
    bulk.actions()[0].trigger()
    tennis.settle()
    menu = tennis.find("to-submit").menu()
    menu.aboutToShow.emit()
    assert [each.text() for each in menu.actions()] == ["With Id as the ID..."]
    bulk.export_requested.disconnect()
    with qtbot.waitSignal(bulk.export_requested) as asked:
        menu.actions()[0].trigger()
    assert [list(each.cells.texts()) for each in asked.args[0].columns] == [
        ["7", "9"],
        ["No", "Yes"],
    ]
