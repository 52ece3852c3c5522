"""Starting and ending the program."""

import gc
import os
import sys
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from id3desk.errors import InputError
from id3desk.gui.look import look
from id3desk.gui.mishaps import Mishaps
from id3desk.gui.window import MainWindow
from id3desk.i18n import _

_SCREENS = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")


def _collect_on_this_thread(app: QApplication) -> None:
    """Python collects on whichever thread allocates, and Qt objects must not die on a worker."""

    def collect() -> None:
        # An older generation is collected every tenth time, as Python itself would.
        counts = gc.get_count()
        if counts[0] > 700:
            gc.collect(2 if counts[2] >= 10 else 1 if counts[1] >= 10 else 0)

    gc.disable()
    gc.freeze()
    timer = QTimer(app, interval=500)
    timer.timeout.connect(collect)
    timer.start()


def run(path: Path | None, language: str | None) -> int:
    if (
        sys.platform == "linux"
        and not any(map(os.environ.get, _SCREENS))
        and not QApplication.instance()
    ):
        raise InputError(
            _("There is no display for the window; try id3desk --help for the commands.")
        )
    app = QApplication.instance() or QApplication(["id3desk"])
    assert isinstance(app, QApplication)
    app.setApplicationName("ID3 Desk")
    # The window waits this long for the interpreter each time that a worker has it.
    sys.setswitchinterval(0.001)
    look().restore(language)
    window = MainWindow()
    Mishaps(window)
    app.setWindowIcon(window.windowIcon())
    if path:
        window.opener.open_path(path)
    room = window.screen().availableGeometry().size()
    if room.width() <= 1440 or room.height() <= 800:
        window.resize(window.size().boundedTo(room))
        window.showMaximized()
    else:
        window.show()
    QTimer.singleShot(0, window.recovery.offer)
    _collect_on_this_thread(app)
    try:
        return app.exec()
    finally:
        window.workspace.close()
