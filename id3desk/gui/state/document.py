"""The open table and its settings, changed only through the undo stack."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from id3desk.engine.settings import Settings
from id3desk.errors import InputError
from id3desk.files.project import Project
from id3desk.files.read import Reading, ReadOptions
from id3desk.gui.state.saved_view import SavedView
from id3desk.i18n import _
from id3desk.progress import Progress
from id3desk.table.edits import Edit, perform
from id3desk.table.guess import empty_table
from id3desk.table.table import Table


@dataclass(frozen=True)
class Source:
    """Where a table came from, so that it can be read again with a guess overruled."""

    name: str = ""
    path: Path | None = None
    read: Callable[[ReadOptions, Progress], Reading] | None = None
    options: ReadOptions = field(default_factory=ReadOptions)


def stamp_of(path: Path | None) -> int | None:
    try:
        return path.stat().st_mtime_ns if path else None
    except OSError:
        return None


class _Step(QUndoCommand):
    """A change that has already been made. Undo and redo both swap it for its opposite."""

    def __init__(self, title: str, swap: Callable[[], None]) -> None:
        super().__init__(title)
        self._swap, self._pushed = swap, False

    def undo(self) -> None:
        self._swap()

    def redo(self) -> None:
        if self._pushed:
            self._swap()
        self._pushed = True


class Document(QObject):
    replaced = Signal()
    """Another table is open. `changed` follows."""
    edited = Signal(object, int)
    """The edit, and how many rows there were before it. `changed` follows."""
    changed = Signal()
    annotated = Signal()
    """Words that are saved with the project have changed. No result depends on them."""
    stepped = Signal()
    """An undo or a redo. `changed` follows."""
    refused = Signal(str)
    """Why a change was not made."""
    source_changed = Signal()
    """The same table now comes from a project, so the notices about its reading are gone."""
    lock_changed = Signal()
    finish_typing = Signal()
    """Asks the editor to commit the cell that is being typed."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.is_open = False
        self._refusal = ""
        self.source = Source()
        self.project_stamp: int | None = None
        """When the project file was last changed, as far as this window knows."""
        self.project_path: Path | None = None
        """Where Save writes. Never an opened spreadsheet."""
        self.reading = Reading(empty_table())
        self.table = self.reading.table
        self.settings = Settings()
        self.history = QUndoStack(self)
        self.view = SavedView()

    @property
    def is_modified(self) -> bool:
        return not self.history.isClean()

    def project(self) -> Project:
        return Project(self.table, self.settings, self.view.records())

    def replace(self, source: Source, reading: Reading, saved: bool = True) -> None:
        """Open another table. Work that is not `saved` is in no file of the user's yet."""
        self.is_open = True
        self.project_path = source.path if reading.project and saved else None
        self.project_stamp = stamp_of(self.project_path)
        self.source, self.reading, self.table = source, reading, reading.table
        self.settings = reading.settings
        self.view.waiting = reading.project.view if reading.project else {}
        self.history.clear()
        if not saved:
            self.history.resetClean()
        self.replaced.emit()
        self.changed.emit()

    @property
    def locked(self) -> bool:
        return bool(self._refusal)

    def lock(self, refusal: str) -> None:
        """Refuse every change with this message, or none if it is empty."""
        if refusal != self._refusal:
            self._refusal = refusal
            self.lock_changed.emit()

    def allows_change(self) -> bool:
        """If it does not, the user is told why."""
        if self.locked:
            self.refused.emit(_(self._refusal))
        return not self.locked

    def edit(self, title: str, edit: Edit) -> bool:
        if not self.allows_change():
            return False
        try:
            table, back = perform(self.table, edit)
        except InputError as error:
            self.refused.emit(str(error))
            return False

        def swap() -> None:
            nonlocal back
            applied, (table, back) = back, back.apply(self.table)
            self._take(table, applied)

        self.history.push(_Step(title, swap))
        self._take(table, edit)
        self.changed.emit()
        return True

    def configure(self, title: str, settings: Settings) -> None:
        if settings == self.settings or not self.allows_change():
            return
        other, self.settings = self.settings, settings

        def swap() -> None:
            nonlocal other
            other, self.settings = self.settings, other

        self.history.push(_Step(title, swap))
        self.changed.emit()

    def undo(self) -> None:
        self._step(self.history.undo)

    def redo(self) -> None:
        self._step(self.history.redo)

    def _step(self, move: Callable[[], None]) -> None:
        if self.allows_change():
            self.finish_typing.emit()
            move()
            self.stepped.emit()
            self.changed.emit()

    def _take(self, table: Table, edit: Edit) -> None:
        rows, self.table = self.table.rows, table
        self.edited.emit(edit, rows)
