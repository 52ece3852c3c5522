"""An unexpected error is logged and shown. It never closes the program."""

import logging
import sys
import traceback
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from types import TracebackType

from PySide6.QtCore import QObject, Qt, Signal, Slot
from PySide6.QtWidgets import QMessageBox, QWidget

from id3desk.gui.toolkit import storage
from id3desk.gui.toolkit.widgets import message_box
from id3desk.i18n import _

_log = logging.getLogger("id3desk")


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
            handler = RotatingFileHandler(
                self._path, maxBytes=500_000, backupCount=1, encoding="utf-8"
            )
            handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
            _log.addHandler(handler)
            _log.error("%s", details)
            _log.removeHandler(handler)
            handler.close()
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
