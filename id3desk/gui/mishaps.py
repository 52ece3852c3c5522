"""An unexpected error is logged and shown. It never closes the program."""

import sys
import time
import traceback
from contextlib import suppress
from types import TracebackType

from PySide6.QtCore import QObject, Qt, Signal, Slot
from PySide6.QtWidgets import QMessageBox, QWidget

from id3desk.gui.toolkit import storage
from id3desk.gui.toolkit.widgets import message_box
from id3desk.i18n import _

_MOST_LOGGED = 500_000
"""Bytes, past which the log starts again."""


class Mishaps(QObject):
    _happened = Signal(str)

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._path = storage.home() / "id3desk.log"
        # Queued, because the error may come from another thread or the middle of a paint.
        self._happened.connect(self._show, Qt.ConnectionType.QueuedConnection)
        self._seen: set[str] = set()
        sys.excepthook = self._hook

    def _hook(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        if isinstance(error, KeyboardInterrupt):
            self._window.close()
            return
        details = "".join(traceback.format_exception(kind, error, trace))
        with suppress(OSError):  # With no folder to write in, the dialog still has the details.
            self._path.parent.mkdir(parents=True, exist_ok=True)
            full = self._path.exists() and self._path.stat().st_size > _MOST_LOGGED
            with self._path.open("w" if full else "a", encoding="utf-8") as log:
                log.write(f"{time.strftime('%Y-%m-%d %H:%M:%S')} {details}\n")
        self._happened.emit(details)

    @Slot(str)
    def _show(self, details: str) -> None:
        # An error in painting comes again with every repaint, the dialog's own included.
        if self._window.findChild(QMessageBox, "mishap") or (
            "paint" in details and details in self._seen
        ):
            return
        self._seen.add(details)
        box = message_box(
            self._window,
            _(
                "Something went wrong inside ID3 Desk. Your table is still open. "
                "The details are in {path}.",
                path=self._path,
            ),
        )
        box.setObjectName("mishap")
        box.setDetailedText(details)
        box.open()
