"""A stray key or paste must lose neither the table nor a sitting of practice."""

from dataclasses import replace

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication, QMenu, QMessageBox

from id3desk.table.operations import delete_columns

ENTER = Qt.Key_Return
OTHER = "a\ty\np\tyes\nq\tno\n"


@pytest.fixture
def practising(tennis):
    """With an edit to undo, and one right answer given. Neither may be lost."""
    tennis.edit(0, 0, "first")
    tennis.press("Practise")
    tennis.keys("0.94", ENTER)
    table, settings = tennis.document.table, tennis.document.settings
    yield tennis
    assert (tennis.document.table is table, tennis.document.settings) == (True, settings)
    assert sum(each.is_at_once for each in tennis.window.classroom.practice.outcomes.values()) == 1


@pytest.mark.parametrize("place", ["data-table", "tree-view", "gain-ranking", "working"])
def test_typing_and_pasting_go_to_the_answer(practising, place):
    app, entry = practising, practising.find("entry")
    app.click_cell(0, 1)
    app.find(place).setFocus()
    app.keys("0.1")
    app.find(place).setFocus()
    app.keys("2")
    assert (entry.text(), entry.hasFocus()) == ("0.12", True)
    app.keys(ENTER)
    QApplication.clipboard().setText("0.3\r\n")
    app.find(place).setFocus()
    app.control("v")
    assert (entry.text(), entry.hasFocus()) == ("0.3", True)


def test_no_key_or_menu_changes_the_table_in_practice(practising):
    app = practising
    app.click_cell(0, 1)
    app.keys(Qt.Key_F2, Qt.Key_Backspace, Qt.Key_Delete)
    for key in "xdimzy":
        app.control(key)
    app.qtbot.mouseDClick(app.table.viewport(), Qt.LeftButton)
    assert (app.table.editor, app.window.findChildren(QMessageBox)) == (None, [])
    assert "Locked while you answer" in app.texts()
    app.choose("Edit", "Find and Replace")
    assert not any(app.find(name).isEnabled() for name in ("target", "criterion", "replace"))
    app.window.desk.data.fill_column_menu(menu := QMenu(), 1)
    assert [a.text().replace("&", "") for a in menu.actions() if a.text() and a.isEnabled()] == [
        "Sort Ascending",
        "Sort Descending",
        "Summary and Filter...",
    ]


def test_the_document_itself_refuses_and_says_why(practising):
    app, document = practising, practising.document
    for change in (
        document.undo,
        document.redo,
        lambda: document.edit("", delete_columns(document.table, [1])),
        lambda: document.configure("", replace(document.settings, max_depth=1)),
        lambda: app.table.header.sectionDoubleClicked.emit(1),
    ):
        change()
        assert "locked while you practise" in app.message()


def test_a_notice_cannot_read_the_file_again_in_practice(app):
    app.open_text("My homework\n\na,y\np,yes\nq,no\np,yes\n")
    app.press("Practise")
    (remedy, *_) = (r for n in app.document.reading.notices for r in n.remedies if r.options)
    app.press(remedy.label())
    assert "locked" in app.message()


def test_saving_unlocks_nothing_and_leaving_unlocks_all(tennis, answer, tmp_path):
    dialogs, redo = tennis.window.dialogs, tennis.window.menus.redo
    tennis.choose("Tree", "Limits")
    tennis.choose("Learn", "Practise")
    answer(tmp_path / "lab.id3")
    tennis.choose("File", "Save")
    shut = (dialogs.open_settings, dialogs.open_evaluate, dialogs.open_predict)
    assert not any([dialogs.settings.isVisible(), *(each.isEnabled() for each in shut)])
    tennis.choose("Learn", "Practise")
    assert (all(each.isEnabled() for each in shut), redo.isEnabled()) == (True, False)
    tennis.window.activateWindow()
    tennis.settle()
    tennis.click_cell(0, 1)
    tennis.keys("Fog", ENTER)
    assert tennis.cells()[0][1] == "Fog"


def drop(app):
    mime = QMimeData()
    mime.setText(OTHER)
    app.window.dropEvent(QDropEvent(QPointF(), Qt.CopyAction, mime, Qt.LeftButton, Qt.NoModifier))
    app.settle()


@pytest.mark.parametrize(
    "paste", [lambda app: app.control("v"), lambda app: app.choose("File", "New from"), drop]
)
def test_no_paste_replaces_a_table_unasked(tennis, paste):
    QApplication.clipboard().setText(OTHER)
    paste(tennis)
    assert "Close play-tennis.csv" in tennis.message("Cancel")
    assert tennis.document.table.rows == 14
    paste(tennis)
    tennis.message("Open as a New Table")
    assert tennis.document.table.names == ["a", "y"]


def test_pasting_asks_once_over_unsaved_work_and_never_over_nothing(app):
    QApplication.clipboard().setText(OTHER)
    app.press("Start an Empty Table")
    app.control("v")
    app.edit(0, 0, "mine")
    drop(app)
    app.message("Don't Save")
    assert app.cells()[0] == ["p", "yes"]
