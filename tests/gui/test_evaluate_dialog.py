import docx
import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QDialog
from support import alternating

TABLE = "evaluation-table"


def show(app, topic):
    if not (app.find("evaluate-dialog") and app.find("evaluate-dialog").isVisible()):
        app.choose("Tree", "Evaluate")
    curves = app.find("curve")
    if curves.findData(topic) >= 0:
        curves.setCurrentIndex(curves.findData(topic))
    app.find("evaluation-tabs").setCurrentIndex(
        {"result": 0, "importance": 2, "methods": 3}.get(topic, 1)
    )
    app.settle()
    return app.find("evaluation-chart")


def export(app, entry):
    app.choose(entry, menu=app.find("export-exhibit").menu())


def headings(app, answer):
    answer(path := app.folder / "lab.docx")
    app.choose("File", "Export", "Lab")
    app.press("Save...", app.window.findChildren(QDialog, "lab-report")[-1])
    paragraphs = docx.Document(path).paragraphs
    found = [each.text.split("  ")[1] for each in paragraphs if each.style.name == "Heading 2"]
    return found[found.index("Rules") + 1 :]


def test_the_matrix_selects_rows_the_plot_applies_a_depth_and_methods_compare(tennis, qtbot):
    tennis.press("Evaluate")
    assert "10-fold" in tennis.find("procedure").text()
    tennis.find("test-on").setCurrentIndex(5)
    tennis.settle()
    assert tennis.find("headline").text().startswith("Training accuracy: 100% (14 of 14)")
    assert "Cohen's kappa: 1.000" in tennis.find("evaluation-hint").text()
    plot = show(tennis, "depth")
    qtbot.mouseClick(plot, Qt.LeftButton, pos=plot.laid_out().to_pixel(1.3, 0.7).toPoint())
    show(tennis, "result")
    assert (len(tennis.boxes()), tennis.cells(TABLE)[0]) == (
        4,
        ["No", "3", "2", "0.600", "0.600", "0.600", "0.778"],
    )
    matrix = tennis.find(TABLE)
    qtbot.mouseClick(
        matrix.viewport(), Qt.LeftButton, pos=matrix.visualRect(matrix.model().index(0, 2)).center()
    )
    assert [row[0] for row in tennis.cells()] == ["D6", "D14", ""]
    show(tennis, "methods")
    assert [row[:2] for row in tennis.cells(TABLE)] == [
        [name, "Outlook"] for name in ("ID3", "C4.5", "CART")
    ]


def test_the_arrow_keys_walk_the_depths_without_testing_again(tennis, qtbot):
    view = show(tennis, "depth")
    training, test = view.chart.series
    assert (training.name, test.name) == ("Training accuracy", "Test accuracy")
    assert test.y[-1] < 0.9 < training.y[-1]
    image = view.grab().toImage()
    spots = (view.laid_out().to_pixel(2, each.y[2]).toPoint() for each in (training, test))
    assert [image.pixelColor(spot).name() for spot in spots] == ["#0072b2", "#e69f00"]
    depths = []
    for key in (Qt.Key_Left, Qt.Key_Left, Qt.Key_Left, Qt.Key_Right):
        qtbot.keyClick(view, key)
        depths.append(tennis.document.settings.max_depth)
    assert depths == [1, 0, 0, 1]
    assert ([mark.x for mark in view.chart.marks], view.chart.series[1].y is test.y) == ([1], True)
    tennis.edit(0, 1, "Rain")
    assert view.chart.series[1].y is not test.y


def test_each_alpha_gives_the_subtree_of_its_row(app, qtbot):
    app.open("watermelon-2.csv")
    view = show(app, "alpha")
    leaves = [int(row[1]) for row in app.cells(TABLE)]
    assert len(leaves) > 2
    for expected in leaves[1:]:
        qtbot.keyClick(view, Qt.Key_Right)
        app.settle()
        assert (app.document.settings.prune, app.results.tree.leaves) == ("cost", expected)
    table = app.find(TABLE)
    spot = table.visualRect(table.model().index(0, 1)).center()
    qtbot.mouseClick(table.viewport(), Qt.LeftButton, pos=spot)
    app.settle()
    assert app.results.tree.leaves == leaves[0]


def test_a_click_on_the_learning_curve_changes_nothing(tennis, qtbot):
    settings = tennis.document.settings
    qtbot.mouseClick(show(tennis, "rows"), Qt.LeftButton)
    assert (tennis.document.settings, tennis.cells(TABLE)[-1][0]) == (settings, "13")


def test_tables_and_charts_are_saved_and_copied(tennis, answer, tmp_path):
    show(tennis, "importance")
    export(tennis, "Copy the Table")
    assert QApplication.clipboard().text().splitlines()[:2] == [
        "Feature\tImportance",
        "Humidity\t0.369",
    ]
    export(tennis, "Copy the Chart")
    assert QApplication.clipboard().image().width() > 1000
    show(tennis, "roc")
    tennis.find("positive-class").setCurrentIndex(0)
    suggested = answer(tmp_path / "roc.csv")
    export(tennis, "Save the Table")
    lines = (tmp_path / "roc.csv").read_text("utf-8-sig").splitlines()
    assert ("P(No)" in lines[0], lines[1], lines[-1]) == (True, "∞,0,0", "0,1,1")
    answer(tmp_path / "roc.png")
    export(tennis, "Save the Chart")
    assert not QImage(str(tmp_path / "roc.png")).isNull()
    assert suggested[0] == "play-tennis-roc-curve-of-no"


def test_the_report_has_what_was_looked_at_and_not_unticked(tennis, answer):
    assert headings(tennis, answer) == ["Feature importance", "Evaluation"]
    for topic in ("roc", "depth", "rows"):
        show(tennis, topic)
    tennis.find("in-report").click()
    tennis.find("evaluate-dialog").close()
    tennis.edit(0, 1, "Rain")
    assert headings(tennis, answer)[2:] == ["Accuracy by depth", "ROC curve of Yes"]
    tennis.workspace.evaluator.choose(kind="file")
    show(tennis, "result")
    assert headings(tennis, answer)[2:] == []


def test_a_class_with_no_roc_curve_says_why(app):
    app.open_text("x,y\na,p\nb,p\na,p\n")
    assert show(app, "roc").chart is None
    assert "both of p and of another class" in app.find("evaluation-hint").text()


def test_a_long_curve_has_every_depth_and_few_ticks(app):
    app.open_text(alternating(150))
    app.workspace.evaluator.choose(kind="training")
    chart = show(app, "depth").chart
    assert np.array_equal(chart.series[0].x, np.arange(150))
    assert chart.x.ticks == pytest.approx(range(0, 150, 20))


def test_a_regression_has_errors_and_a_plot_and_no_word_of_classes(tennis):
    show(tennis, "roc")
    tennis.open_text("x,Price\n" + "".join(f"{n % 7 / 2},{n * n / 7:.3f}\n" for n in range(30)))
    assert tennis.find("curve").findData("roc") < 0
    assert len(show(tennis, "result").chart.series[0].x) == 30
    assert [row[0] for row in tennis.cells(TABLE)] == ["The tree", "Always the mean"]
    for topic in ("result", "depth", "alpha", "rows", "importance", "methods"):
        show(tennis, topic)
        model = tennis.find(TABLE).model()
        titles = [model.headerData(n, Qt.Horizontal) for n in range(model.columnCount())]
        said = " ".join([*titles, *tennis.texts(tennis.find("evaluate-dialog"))]).lower()
        assert (bool(titles), "accura" in said, "class" in said) == (True, False, False)
