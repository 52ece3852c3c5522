"""Opening a table: from a file, an example, the clipboard, or nothing."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, QObject, Signal
from PySide6.QtWidgets import QApplication, QFileDialog, QWidget

from id3desk.files.read import Reading, ReadOptions, load_bytes, read_bytes, read_text
from id3desk.gui import storage
from id3desk.gui.document import Source
from id3desk.gui.examples import Example
from id3desk.gui.workspace import Workspace
from id3desk.i18n import N_, _
from id3desk.progress import Progress
from id3desk.table.guess import empty_table


def dropped_path(mime: QMimeData) -> Path | None:
    return next((Path(url.toLocalFile()) for url in mime.urls() if url.isLocalFile()), None)


def _file_source(path: Path) -> Source:
    def read(options: ReadOptions, progress: Progress) -> Reading:
        return read_bytes(load_bytes(path), options, progress)

    return Source(path.name, path, read)


class Opener(QObject):
    """What is open stays open until the new table has been read."""

    recent_changed = Signal()

    def __init__(self, workspace: Workspace, window: QWidget) -> None:
        super().__init__(window)
        self._workspace, self._window = workspace, window
        self._worker = workspace.new_worker()

    def choose_file(self) -> None:
        recent = storage.recent_files()
        tables = "*.xls *.xlsx *.xlsm *.ods *.csv *.tsv *.txt *.data *.arff"
        name, _filter = QFileDialog.getOpenFileName(
            self._window,
            _("Open a Table"),
            str(recent[0].parent) if recent else "",
            f"{_('Tables')} ({tables});;{_('All files')} (*)",
        )
        if name:
            self.open_path(Path(name))

    def open_path(self, path: Path) -> None:
        self._load(_file_source(path))

    def open_example(self, example: Example) -> None:
        self._load(replace(_file_source(example.path), path=None))

    def open_clipboard(self) -> None:
        self.open_mime(QApplication.clipboard().mimeData())

    def open_mime(self, mime: QMimeData | None) -> None:
        if mime and (path := dropped_path(mime)):
            self.open_path(path)
        else:
            self._load(
                Source(_("Pasted table"), None, partial(read_text, mime.text() if mime else ""))
            )

    def open_empty(self) -> None:
        self._load(Source(_("Untitled"), None, lambda _options, _progress: Reading(empty_table())))

    def reread(self, options: ReadOptions) -> None:
        self._load(replace(self._workspace.document.source, options=options))

    def _load(self, source: Source) -> None:
        assert source.read
        self._worker.start(
            N_("Reading the table..."),
            partial(source.read, source.options),
            partial(self._loaded, source),
            self._workspace.failed.emit,
        )

    def _loaded(self, source: Source, reading: Reading) -> None:
        if source.path:
            storage.remember_file(source.path)
            self.recent_changed.emit()
        self._workspace.document.replace(source, reading)
