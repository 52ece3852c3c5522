"""Take the screenshots in docs/ from the real window. Needs a display, such as xvfb-run's."""

import os
import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np
from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtGui import QAction, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QPlainTextEdit, QTabBar, QWidget

from id3desk.gui.filing.examples import EXAMPLES
from id3desk.gui.toolkit.look import look
from id3desk.gui.window import MainWindow
from id3desk.i18n import _
from id3desk.paths import RESOURCES

ROOT = Path(__file__).resolve().parent.parent
DOCS = ROOT / "docs"
TABLES = RESOURCES / "examples"

# What a program prints for play-tennis if it forgets to weight the branches.
UNWEIGHTED_GAINS = "Outlook 0.293\nTemperature 0.030\nHumidity 0.152\nWind 0.035"


def pause(milliseconds: int) -> None:
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def settle(window: MainWindow) -> None:
    QApplication.processEvents()
    while window.workspace.jobs.busy:
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    pause(50)


def opened(path: Path | None = None, language: str = "en") -> MainWindow:
    look().restore(language)
    window = MainWindow()
    window.show()
    if path:
        window.opener.open_path(path)
    else:
        window.opener.open_example(EXAMPLES[0])
    settle(window)
    return window


def shown(window: MainWindow, action: QAction, name: str) -> QWidget:
    """The dialog of this name, which the action opens."""
    action.trigger()
    settle(window)
    dialog = window.findChild(QWidget, name)
    assert dialog
    return dialog


def in_256_colours(image: QImage) -> QImage:
    """The commonest colours serve for a window, at about a third of the size."""
    image = image.convertToFormat(QImage.Format.Format_RGB32)
    pixels = np.frombuffer(image.constBits(), np.uint32)
    colours, counts = np.unique(pixels, return_counts=True)
    colours = colours[np.argsort(-counts, kind="stable")]
    # One of each group of like shades, or the greys at the edges of letters would take every place.
    firsts = np.unique(colours & 0xF0F0F0, return_index=True)[1]
    places = np.union1d(np.arange(min(48, len(colours))), firsts)[:256]
    return image.convertToFormat(QImage.Format.Format_Indexed8, colours[places].tolist())


def save(window: MainWindow, name: str, part: QWidget | None = None) -> None:
    settle(window)
    widget = part or window
    image = widget.grab().toImage()
    if not in_256_colours(image).save(str(DOCS / f"{name}.png")):
        raise OSError(f"Cannot write {name}.png")
    widget.close()
    window.workspace.document.history.setClean()
    window.close()


def the_map() -> None:
    window = opened(TABLES / "iris.csv")
    window.desk.fill(window.desk.tree)
    tabs = window.desk.tree.findChild(QTabBar)
    assert tabs
    tabs.setCurrentIndex(1)
    settle(window)
    pause(1500)  # Until the status bar has the accuracy on unseen rows.
    save(window, "map")


def slide() -> None:
    window = opened()
    page = shown(window, window.classroom.present, "presentation")
    page.resize(window.size())
    for _step in range(2):
        QTest.keyClick(page, Qt.Key.Key_PageDown)
        settle(window)
    pause(1500)  # Until the rows have moved into their branches.
    save(window, "slide", page)


def pruning() -> None:
    window = opened(TABLES / "watermelon-2-en.csv")
    dialog = shown(window, window.dialogs.open_settings, "settings")
    methods = dialog.findChild(QComboBox, "prune")
    assert methods
    methods.setCurrentText("Cost-complexity (CART)")
    dialog.resize(640, 660)
    settle(window)
    save(window, "pruning", dialog)


def evaluate() -> None:
    window = opened(TABLES / "iris.csv")
    dialog = shown(window, window.dialogs.open_evaluate, "evaluate-dialog")
    dialog.resize(640, 290)
    save(window, "evaluate", dialog)


def check() -> None:
    window = opened()
    dialog = shown(window, window.dialogs.open_check, "check")
    answer = dialog.findChild(QPlainTextEdit)
    assert answer
    answer.setPlainText(UNWEIGHTED_GAINS)
    dialog.resize(640, 388)
    dialog.activateWindow()
    QTest.qWaitForWindowActive(dialog)
    QTest.keyClick(answer, Qt.Key.Key_Return, Qt.KeyboardModifier.ControlModifier)
    save(window, "check", dialog)


def assignment(language: str) -> None:
    window = opened(language=language)
    title = _("Set an &Assignment...")
    action = next(each for each in window.findChildren(QAction) if each.text() == title)
    save(window, f"assignment-{language}", shown(window, action, "assignment"))


def table_among_working() -> None:
    window = opened(ROOT / "tests" / "fixtures" / "working_touching.xlsx")
    window.opener.reread({"range": ""})
    settle(window)
    dialog = window.findChild(QWidget, "range-dialog")
    assert dialog
    dialog.resize(900, 560)
    save(window, "range", dialog)


def regression() -> None:
    window = opened(TABLES / "regression.csv")
    document = window.workspace.document
    document.configure("", replace(document.settings, max_depth=2))
    settle(window)
    save(window, "regression", window.desk.tree)


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ["ID3DESK_HOME"] = home
        app = QApplication([])
        for language in ("zh", "en"):
            save(opened(language=language), f"window-{language}")
            assignment(language)
        for take in (the_map, slide, pruning, evaluate, check, table_among_working, regression):
            take()
        app.quit()


if __name__ == "__main__":
    main()
