import os
import re
import subprocess
import sys
import threading

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QAction, QDropEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QLabel,
    QTabBar,
    QToolButton,
    QWidget,
)
from support import AWKWARD, EXAMPLES, TENNIS, alternating

from id3desk.engine.settings import Settings
from id3desk.gui.filing import examples
from id3desk.gui.mishaps import Mishaps
from id3desk.gui.state import results, selection
from id3desk.gui.toolkit import storage
from id3desk.gui.toolkit.look import look


def test_data_xls_shows_everything_with_no_click(app):
    app.open("data.xls")
    assert app.cells()[0] == ["晴", "热", "高", "无", "No"]
    assert app.ranking() == [
        ("天气", "0.247"),
        ("湿度", "0.152"),
        ("是否有风", "0.048"),
        ("温度", "0.029"),
    ]
    assert "5/14 × 0.971 + 4/14 × 0.000 + 5/14 × 0.971 = 0.694" in app.working()
    assert app.boxes()[:4] == [("", "天气?"), ("晴", "湿度?"), ("阴", "Yes"), ("雨", "是否有风?")]
    assert "1.\u00a0天气 · 2.\u00a0湿度, 是否有风 · never used: 温度" in app.texts()
    assert app.tree.visible.contains(app.tree.bounds.adjusted(2, 2, -2, -2))
    assert app.lit() == []


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_example_opens_to_a_tree(app, language):
    app.press("Play tennis")
    assert len(app.boxes()) == 8
    look().choose("language", language)
    for each in examples.EXAMPLES:
        app.window.opener.open_example(each)
        app.settle()
        assert app.tree.diagram.tree is app.selection.tree is not None
        assert language == "zh" or "".join(app.document.table.names).isascii()
    assert storage.recent_files() == []


def test_paste_drop_and_recent_files(app, start):
    QApplication.clipboard().setText(TENNIS.replace(",", "\t"))
    app.press("Paste a Table")
    assert app.ranking()[0] == ("Outlook", "0.247")
    mime = QMimeData()
    mime.setUrls([QUrl.fromLocalFile(str(EXAMPLES / "loan.csv"))])
    app.window.dropEvent(QDropEvent(QPointF(), Qt.CopyAction, mime, Qt.LeftButton, Qt.NoModifier))
    app.settle()
    later = start()
    later.press("loan.csv")
    assert later.ranking()[0] == ("有自己的房子", "0.420")


def test_an_edit_regrows_off_the_windows_thread_and_keeps_zoom_and_selection(tennis, monkeypatch):
    threads, grow = [], results.fit
    monkeypatch.setattr(
        results, "fit", lambda *args: threads.append(threading.current_thread()) or grow(*args)
    )
    tennis.click_node("Rain")
    tennis.tree.zoom_by(1.5)
    zoom = tennis.tree.zoom
    tennis.edit(0, 2, "Cool")
    assert tennis.ranking()[0] == ("Wind", "0.971")
    assert (tennis.tree.zoom, tennis.lit()) == (zoom, ["Rain"])
    assert threads
    assert threading.main_thread() not in threads
    tennis.control("z")
    assert tennis.cells()[0][2] == "Hot"


def test_the_header_changes_roles_and_kinds_and_notices_overrule_guesses(app):
    app.open("watermelon-3.csv")
    app.press("Use it anyway")
    assert app.ranking()[0] == ("编号", "0.998")
    app.column_menu(0, "Ignored")
    app.column_menu(7, "Category")
    assert app.ranking()[0] == ("密度", "0.998")
    app.column_menu(6, "Target")
    assert app.find("target").currentText() == "触感"
    assert "好瓜" in dict(app.ranking())
    for _ in range(4):
        app.choose("Edit", "Undo")
    assert app.ranking()[:2] == [("纹理", "0.381"), ("含糖率 ≤ 0.126", "0.349")]


def test_criterion_and_limits_are_live_and_undoable(tennis):
    tennis.find("criterion").setCurrentIndex(2)
    tennis.settle()
    assert tennis.ranking()[0] == ("Outlook", "0.343")
    tennis.choose("Tree", "Limits")
    tennis.find("max_depth").setValue(1)
    tennis.settle()
    tennis.click_node("Sunny")
    assert "maximum depth of 1" in tennis.working()
    tennis.choose("Edit", "Undo")
    assert (len(tennis.boxes()), tennis.find("max_depth").text()) == (8, "no limit")


def test_the_working_follows_the_ranking_and_ties_are_said(app, qtbot):
    app.open("watermelon-3.csv")
    view = app.find("gain-ranking")
    qtbot.mouseClick(
        view.viewport(), Qt.LeftButton, pos=view.visualRect(view.model().index(3, 0)).center()
    )
    app.settle()
    assert "Gain(D, 密度) = 0.998 − 0.735 = 0.262" in app.working()
    assert len(app.selection.focus.working.chart.series[0].x) == 16
    app.click_node("稍糊")
    assert [row[-1] for row in app.cells("gain-ranking")[:3]] == ["chosen", "tied", ""]
    assert "触感, 密度 tie; 触感 wins as the leftmost column." in app.texts()


def test_an_unreadable_file_gets_a_sentence_and_what_is_open_stays(tennis, tmp_path):
    (tmp_path / "bad.xlsx").write_bytes(b"PK\x03\x04 cut short")
    tennis.open(tmp_path / "bad.xlsx")
    assert "damaged" in tennis.message()
    assert tennis.ranking()[0] == ("Outlook", "0.247")


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("a,b\n", "add some"),
        ("a,y\np,1\nq,1\n", "another class"),
        ("y\np\nq\nq\n", "add a column"),
    ],
)
def test_a_table_with_no_tree_says_what_to_do(app, text, advice):
    app.open_text(text)
    assert app.find("problem").isVisible()
    assert advice in app.find("problem").text()


def test_long_work_shows_progress_and_can_be_cancelled(app, qtbot, monkeypatch):
    app.open("data.xls")

    def endless(data, settings, progress, earlier, watch):
        while not threading.Event().wait(0.005):
            progress(0.5)

    with monkeypatch.context() as patch:
        patch.setattr(results, "fit", endless)
        app.table.model().setData(app.table.model().index(0, 4), "Yes")
        qtbot.waitUntil(app.find("cancel").isVisible)
        app.press("Cancel")
    assert app.tree.diagram is None
    assert app.ranking() == []
    app.press("Grow it now")
    assert len(app.ranking()) == 4


@pytest.mark.parametrize("slow", ["rank", "summarise"])
def test_cancelling_later_work_keeps_the_tree_and_a_matching_selection(
    tennis, qtbot, monkeypatch, slow
):
    def endless(*arguments):
        while not threading.Event().wait(0.005):
            arguments[-1](0.5)

    monkeypatch.setattr(
        *{"rank": (selection, "explain"), "summarise": (results, "summarise")}[slow], endless
    )
    if slow == "rank":
        qtbot.keyClick(tennis.tree, Qt.Key_Down)
    else:
        tennis.results.regrow()
    qtbot.waitUntil(tennis.find("cancel").isVisible)
    tennis.press("Cancel")
    assert (len(tennis.boxes()), tennis.lit(), tennis.ranking()[0][0]) == (8, [], "Outlook")


def test_an_unexpected_error_is_shown_and_logged(tennis, monkeypatch):
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    Mishaps(tennis.window)
    monkeypatch.setattr(results, "fit", lambda *args: 1 / 0)
    tennis.edit(0, 1, "Rain")
    assert "went wrong" in tennis.message()
    assert "ZeroDivisionError" in (storage.home() / "id3desk.log").read_text()
    assert tennis.window.isVisible()


def test_closing_during_a_long_job_exits_cleanly(tmp_path):
    (tmp_path / "deep.csv").write_text(alternating(60_000))
    script = """
import sys
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
from id3desk.cli.main import main
app = QApplication([])
def close_when_growing():
    for window in app.topLevelWidgets():
        if hasattr(window, "workspace") and window.workspace.document.is_open:
            print("busy" if window.workspace.jobs.busy else "idle")
            timer.stop()
            window.close()
timer = QTimer(interval=300, timeout=close_when_growing)
timer.start()
sys.exit(main([sys.argv[1]]))
"""
    command = [sys.executable, "-c", script, tmp_path / "deep.csv"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=30, env=os.environ)
    assert (done.returncode, done.stdout.strip()) == (0, "busy")
    assert "Traceback" not in done.stderr


def test_language_and_colours_switch_at_once_and_are_remembered(tennis):
    light = tennis.window.grab().toImage().pixelColor(2, 300).lightness()
    tennis.choose("View", "Colours", "Dark")
    tennis.choose("View", "Language", "简体中文")
    assert tennis.window.grab().toImage().pixelColor(2, 300).lightness() < 60 < light
    assert "选择“Outlook”" in tennis.working()
    shown = tennis.texts() + [
        b.text() for b in tennis.window.findChildren(QAbstractButton) if b.isVisible()
    ]
    words = set(re.findall(r"[A-Za-z]{3,}", " ".join(shown)))
    assert words <= {*tennis.document.table.names, "play", "tennis", "csv"}
    look().restore()
    assert (look().language, look().theme) == ("zh", "dark")


def test_users_text_is_never_markup_and_controls_have_names(app):
    app.open_text(AWKWARD)
    app.choose("Tree", "Predict")
    assert all(
        each.textFormat() == Qt.PlainText for each in app.window.findChildren(QLabel) if each.text()
    )
    assert "a&lt;b" in app.table.model().headerData(0, Qt.Horizontal, Qt.ToolTipRole)
    for kind in (QAbstractButton, QComboBox, QAbstractItemView):
        for each in app.window.findChildren(kind):
            if each.isVisible() and each.focusPolicy() != Qt.NoFocus:
                assert each.accessibleName() or each.text()


def test_f6_reaches_every_panel(tennis):
    reached = set()
    for _ in range(4):
        tennis.keys(Qt.Key_F6)
        reached.add(QApplication.focusWidget().objectName())
    assert reached == {"data-table", "gain-ranking", "tree-view", "working"}


def test_about_shows_each_licence(app):
    app.choose("Help", "About")
    about = app.find("about")
    assert "LESSER GENERAL PUBLIC LICENSE" in about.licence.toPlainText()
    about.components.setCurrentText("WenQuanYi Micro Hei")
    assert "Apache License" in about.licence.toPlainText()


def test_a_mac_keeps_its_own_keys(start, monkeypatch):
    monkeypatch.setattr("sys.platform", "darwin")
    window = start().window
    monkeypatch.undo()
    keys = {key.toString() for each in window.findChildren(QAction) for key in each.shortcuts()}
    assert {"Ctrl+Backspace", "Ctrl+Shift+M"} <= keys
    assert not keys & {"Ctrl+M", "F11"}


def test_a_narrow_window_keeps_the_buttons_on_the_right(tennis):
    tennis.window.resize(900, 540)
    tennis.choose("View", "Language", "简体")
    tennis.choose("视图", "语言", "English")
    tennis.settle()
    tennis.document.configure("", Settings(prune="error"))
    tennis.settle()
    buttons = tennis.window.toolbar.findChildren(QToolButton)
    shown = [each.text() for each in buttons if each.isVisible()]
    assert (shown[-1], "Redo" in shown) == ("Predict...", False)
    assert tennis.window.menus.redo.isVisible()
    assert "Redo" in {each.text() for each in buttons if not each.isEnabled()}


def test_leaving_step_through_gives_back_the_tabs_and_the_tree(tennis):
    tennis.choose("Learn", "Step Through")
    tennis.press("Done")
    tabs = tennis.window.desk.tree.findChild(QTabBar)
    assert (tennis.tree.hasFocus(), tabs.rect().contains(tabs.tabRect(2).center())) == (True, True)


@pytest.mark.parametrize("name", ["西瓜.csv", "caf\udce9.csv"])
def test_qt_is_given_the_arguments_that_a_mac_would_send_again_as_files(tmp_path, name):
    (launcher := tmp_path / "launcher.py").write_text(
        "from PySide6.QtWidgets import QApplication\n"
        "from id3desk.gui.app import start\n"
        "window = start(None, 'en')\n"
        "print(ascii(QApplication.arguments()[1:]))\n"
        "window.close()\n"
    )
    found = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    done = subprocess.run(
        [sys.executable, launcher, name], capture_output=True, text=True, env=found
    )
    assert done.stdout.strip() == ascii([str(launcher), name.replace("\udce9", "?")])


def test_the_welcome_page_comes_only_if_the_first_file_cannot_be_read(app, qtbot, tmp_path):
    for path, is_read in ((EXAMPLES / "play-tennis.csv", True), (tmp_path / "gone.csv", False)):
        window = type(app.window)(path)
        qtbot.addWidget(window)
        window.show()
        assert not window.findChild(QWidget, "welcome")
        qtbot.waitUntil(lambda jobs=window.workspace.jobs: not jobs.busy)
        welcome = window.findChild(QWidget, "welcome")
        assert window.desk.isVisible() == is_read
        assert not welcome if is_read else welcome.isVisible()
