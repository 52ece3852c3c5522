import docx
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QStyleOptionViewItem

HOUSES = "Area,Price\n" + "".join(f"{n % 6 + 0.5},{n * 1000.5}\n" for n in range(60))


def test_a_report_has_the_estimate_and_says_that_the_table_was_edited(app, answer, qtbot, tmp_path):
    app.open_text(HOUSES)
    app.edit(0, 0, "2.5")
    qtbot.waitUntil(lambda: app.window.workspace.estimate.result is not None)
    answer(path := tmp_path / "report.docx")
    app.choose("File", "Export", "Lab Report...")
    app.press("Save...", app.find("lab-report"))
    app.settle()
    text = "\n".join(each.text for each in docx.Document(path).paragraphs)
    assert "An edited copy of table.csv has 60 rows" in text
    assert "Always answering the mean has an RMSE" in text


def test_typing_a_conclusion_keeps_the_tree_and_the_estimate(app, answer, qtbot, tmp_path):
    app.open_text(HOUSES)
    workspace = app.window.workspace
    qtbot.waitUntil(lambda: workspace.estimate.result is not None)
    tree = workspace.results.tree
    answer(path := tmp_path / "report.docx")
    app.choose("File", "Export", "Lab Report...")
    app.find("conclusion").setPlainText("Area says little.")
    app.press("Save...", app.find("lab-report"))
    app.settle()
    text = "\n".join(each.text for each in docx.Document(path).paragraphs)
    assert "Always answering the mean has an RMSE" in text
    assert text.endswith("Area says little.")
    assert workspace.results.tree is tree


def test_many_cases_are_shown_rounded_and_always_with_a_rule(app):
    app.open_text("Area,Price\n0.5,1.5\n0.5,2.5\n0.5,4.5\n1.5,9.5\n2.5,12.5\n")
    app.window.dialogs.open_predict.trigger()
    bulk = app.window.dialogs.predict.bulk
    bulk.parent().parent().setCurrentWidget(bulk)
    QApplication.clipboard().setText("Id,Area,Notes\n1,0.5,x\n2,,x\n")
    bulk.actions()[0].trigger()
    app.settle()
    view, option = app.find("predictions"), QStyleOptionViewItem()
    view.itemDelegate().initStyleOption(option, view.model().index(0, 0))
    assert option.text == "2.833"
    assert option.displayAlignment & Qt.AlignRight
    assert app.cells("predictions")[1][-2] == "Area unknown: all branches"
    (menu := app.find("to-submit").menu()).aboutToShow.emit()
    assert [each.text() for each in menu.actions()] == ["With Id as the ID..."]
