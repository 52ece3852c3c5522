from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QScrollArea, QTabBar

from id3desk.engine.settings import PARAMETERS, Settings
from id3desk.gui.dialogs.settings.fields import LIMITS, PRUNING, SPLITS
from id3desk.gui.state.methods import in_force
from id3desk.gui.toolkit.look import look

FIELDS = (*PRUNING, *LIMITS, *SPLITS)
PRICES = "Area,Town,Price\n" + "".join(
    f"{n % 7}.5,{'abc'[n % 3]},{n * n % 23}.25\n" for n in range(20)
)


def offered(combo):
    return [combo.itemText(place) for place in range(combo.count())]


def pick(app, name, text):
    app.find(name).setCurrentIndex(offered(app.find(name)).index(text))
    app.settle()


def open_dialog(app, pruning=None):
    app.choose("Tree", "Limits")
    if pruning:
        pick(app, "prune", pruning)
    return app.window.dialogs.settings


def shown(app, fields):
    return [each.name for each in fields if not app.find(each.name).parent().isHidden()]


def type_in(app, name, text):
    box = app.find(name)
    box.selectAll()
    app.qtbot.keyClicks(box, text)
    app.qtbot.keyClick(box, Qt.Key_Return)
    app.settle()


def test_every_parameter_has_a_control():
    names = {"criterion"}
    for field in FIELDS:
        is_choice = isinstance(field.control, tuple)
        names |= {n for o in field.control for n in o.values} if is_choice else {field.name}
    assert names == set(PARAMETERS)


def test_only_what_suits_the_target_is_offered_and_named(app):
    app.open_text(PRICES)
    pick(app, "target", "Town")
    pick(app, "criterion", "C4.5")
    assert "Variance" not in offered(app.find("criterion"))
    assert app.window.dialogs.open_settings.iconText() == "Error-based pruning"
    pick(app, "target", "Price")
    assert offered(app.find("criterion")) == ["Variance", "Standard deviation", "CART"]
    assert app.find("criterion").currentText() == "Variance"
    assert in_force(app.document) == app.results.tree.settings
    assert app.window.dialogs.open_settings.iconText() == "Limits: on"
    open_dialog(app)
    assert app.find("prune").currentText() == "None"
    assert not {"χ² test", "Error-based (C4.5)"} & set(offered(app.find("prune")))
    for title in ("CART", "Standard deviation", "CART", "Variance"):
        pick(app, "criterion", title)
        assert app.find("criterion").currentText() == title


def test_a_setting_that_does_not_apply_is_not_shown(tennis):
    open_dialog(tennis)
    assert (shown(tennis, PRUNING), shown(tennis, SPLITS)) == (["prune"], ["categories"])
    tennis.edit(0, 1, "")
    pick(tennis, "criterion", "C4.5")
    assert shown(tennis, PRUNING) == ["prune", "confidence"]
    assert shown(tennis, SPLITS) == ["categories", "missing", "mean_filter", "charge"]
    pick(tennis, "prune", "Post-pruning")
    assert shown(tennis, PRUNING) == ["prune", "validation_share", "seed"]
    tennis.table.select_all_of([(0, 3, 0, 0)])
    tennis.choose("Table", "Hold Out")
    assert shown(tennis, PRUNING) == ["prune"]


def test_an_ordinal_category_is_set_as_a_number_is(app):
    app.open_text("Size,Buy\nS,no\nM,no\nL,yes\nS,no\n")
    size, buy = app.document.table.columns
    ordinal = size.headed(replace(size.heading, ordinal=True))
    table = replace(app.document.table, columns=(ordinal, buy))
    app.document.replace(app.document.source, replace(app.document.reading, table=table))
    app.settle()
    open_dialog(app)
    assert shown(app, SPLITS) == ["charge"]


@pytest.mark.parametrize(
    ("name", "text", "value"),
    [("alpha", "2.5e-12", 2.5e-12), ("alpha", "3e20", 3e20), ("min_leaf", "1/8", 0.125)],
)
def test_a_number_of_any_size_is_taken(tennis, name, text, value):
    open_dialog(tennis, "Cost-complexity (CART)")
    type_in(tennis, name, text)
    assert getattr(tennis.results.tree.settings, name) == value


def test_a_bad_number_is_named_and_changes_nothing(tennis):
    dialog = open_dialog(tennis, "Post-pruning")
    before = tennis.document.settings
    tennis.qtbot.keyClick(tennis.find("validation_share"), Qt.Key_Return)
    type_in(tennis, "validation_share", "30")
    assert tennis.document.settings == before
    assert "⚠ Enter a number from 0.001 to 0.999." in tennis.texts(dialog)


def test_the_chart_and_the_table_take_a_subtree(app):
    app.open("watermelon-2-en.csv")
    open_dialog(app, "Cost-complexity (CART)")
    chart, rows = app.find("pruning-chart"), app.cells("pruning-table")
    assert (app.results.tree.leaves, app.find("alpha-tested").isChecked()) == (4, True)
    spot = chart.laid_out().to_pixel(chart.chart.series[0].x[0], 0.2).toPoint()
    app.qtbot.mouseClick(chart, Qt.LeftButton, pos=spot)
    app.settle()
    assert (app.results.tree.leaves, app.find("alpha-tested").isChecked()) == (8, False)
    app.qtbot.keyClick(chart, Qt.Key_Right)
    app.settle()
    assert app.results.tree.leaves == 6
    assert "Stem = bent" in app.find("pruning-working").accessibleDescription()
    assert app.cells("pruning-table") == rows  # The test errors stay in sight.
    app.find("pruning-table").selectRow(3)
    app.settle()
    assert app.results.tree.leaves == 1
    app.choose("Edit", "Undo")
    assert (app.results.tree.leaves, app.find("pruning-table").currentIndex().row()) == (6, 1)
    app.edit(0, 1, "dark")
    assert len(app.cells("pruning-table")[0]) == len(rows[0]) - 1
    app.find("alpha-tested").click()
    assert app.document.settings == Settings(prune="cost")


def test_a_selected_test_is_worked_out_and_a_lesson_hides_them(app):
    app.open("restaurant.csv")
    open_dialog(app, "χ² test")
    app.find("pruning-table").selectRow(2)
    app.settle()
    assert "(2 − 1.333)²/1.333" in app.find("pruning-working").accessibleDescription()
    assert "Pat = Full" in app.window.desk.working.findChild(type(app.find("tree-size"))).text()
    app.press("Step Through")
    assert not app.find("pruning-table").isVisible()
    assert "until you leave Step Through" in app.find("pruning-caption").text()


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_dialog_fits_beside_the_tree(app, language):
    app.open("watermelon-2-alpha.csv")
    app.document.configure("", replace(Settings(), criterion="ratio", prune="cost"))
    dialog = open_dialog(app)
    look().restore(language)
    app.settle()
    assert dialog.geometry().right() < app.tree.mapToGlobal(app.tree.rect().topLeft()).x()
    for place in range(dialog.tabs.count()):
        dialog.tabs.setCurrentIndex(place)
        app.settle()
        assert isinstance(page := dialog.tabs.currentWidget(), QScrollArea)
        assert not page.horizontalScrollBar().maximum()


def test_the_outline_can_show_the_counts(tennis):
    tennis.window.desk.tree.findChild(QTabBar).setCurrentIndex(2)
    page = tennis.find("rules").parent()
    page.findChild(type(tennis.find("target"))).setCurrentIndex(1)
    tennis.press("Counts at every node")
    tennis.press("Copy", page)
    assert "Outlook = Sunny  [No 3, Yes 2]" in QApplication.clipboard().text()


def test_a_small_screen_shows_the_chart_and_the_table_before_the_fields(app):
    app.open_text(PRICES)
    dialog = open_dialog(app, "Cost-complexity (CART)")
    names = "pruning-chart", "pruning-table", "alpha", "seed"
    tops = [app.find(name).mapTo(dialog, app.find(name).rect().topLeft()).y() for name in names]
    assert tops == sorted(tops)
    assert "rows that choose α" in app.find("pruning-caption").text()
    texts = [app.find("alpha").textFromValue(each) for each in (4634500.0, 1 / 3, 0.25)]
    assert texts == ["4634500", "1/3", "0.25"]
