"""Keeping a copy of unsaved work, and offering it back after a crash."""

import os
import time
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer
from PySide6.QtWidgets import QMessageBox, QWidget

from id3desk.files.drafts import clear_abandoned
from id3desk.files.project import SUFFIX, Project, damaged, read_project, read_view, write_project
from id3desk.files.read import Reading, load_bytes
from id3desk.gui.filing.saving import Saver
from id3desk.gui.state.document import Document, Source
from id3desk.gui.state.jobs import Jobs, Worker
from id3desk.gui.toolkit import storage
from id3desk.gui.toolkit.widgets import ask
from id3desk.i18n import N_, _
from id3desk.progress import Progress

_DELAY_MS = 500
_Role = QMessageBox.ButtonRole


def _claim(copy: Path) -> QLockFile | None:
    """The lock on a copy, unless a running program holds it."""
    lock = QLockFile(str(copy.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # Only its owner's death frees a lock, never its age.
    # Qt cannot tell that an owner on another computer has died, so tryLock alone is not enough.
    # The system refuses to remove the lock file of one that still runs.
    return lock if lock.tryLock(0) or (lock.removeStaleLockFile() and lock.tryLock(0)) else None


class Recovery(QObject):
    def __init__(self, document: Document, jobs: Jobs, saver: Saver, window: QWidget) -> None:
        super().__init__(window)
        self._document, self._jobs, self._saver, self._window = document, jobs, saver, window
        self._folder = storage.home() / "recovery"
        self._copy = self._folder / (os.urandom(8).hex() + SUFFIX)
        self._lock: QLockFile | None = None
        self._offered: list[QLockFile] = []
        # Not one of `jobs`: this work shows no progress, and Cancel must not stop it.
        self._writer, self._reader = Worker(self), jobs.new_worker()
        self._timer = QTimer(self, interval=_DELAY_MS, singleShot=True)
        self._timer.timeout.connect(self._update_copy)
        self._document.changed.connect(self._schedule)
        self._document.annotated.connect(self._schedule)
        saver.saved.connect(self._update_copy)

    def close(self) -> None:
        """The user has saved the work or let it go."""
        self._timer.stop()
        self._writer.close()
        with suppress(OSError):
            self._copy.unlink()
        for lock in filter(None, (self._lock, *self._offered)):
            lock.unlock()

    def _schedule(self) -> None:
        # Not restarted, so that steady typing is copied too.
        if not self._timer.isActive():
            self._timer.start()

    def _update_copy(self) -> None:
        if self._writer.job:
            self._schedule()
        elif self._document.is_modified:
            source, project = self._document.source, self._document.project()
            origin = {"name": source.name, "path": str(source.path or "")}
            if not self._lock:
                with suppress(OSError):
                    self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                self._lock = _claim(self._copy)
            work = partial(
                write_project, replace(project, view={**project.view, "origin": origin}), self._copy
            )
            self._writer.start("", work, lambda _nothing: None, self._warn)
        else:
            with suppress(OSError):
                self._copy.unlink()

    def _warn(self, _problem: str) -> None:
        self._jobs.announced.emit(_("No recovery copy can be kept, so save your work often."))

    def start(self) -> None:
        """Deal with whatever a program that was killed has left."""
        folders = [self._folder]
        if path := storage.file_being_written():
            folders += [path.parent, path]  # A set of exercises is itself a folder.
        self._writer.start(
            "",
            lambda _progress: list(map(clear_abandoned, folders)),
            lambda _none: None,
            self._warn,
        )
        self.offer()

    def offer(self) -> None:
        """Offer the newest copy that a program which no longer runs has left behind."""
        with suppress(OSError):
            for copy in sorted(self._folder.glob("*" + SUFFIX), key=lambda c: -c.stat().st_mtime):
                if copy != self._copy and (lock := _claim(copy)):
                    self._offered.append(lock)
                    self._ask(copy)
                    return

    def _ask(self, copy: Path) -> None:
        origin = read_view(copy).get("origin", {})
        path = Path(origin["path"]) if origin.get("path") else None
        source = Source(origin.get("name") or _("Untitled"), path)
        moment = time.strftime("%Y-%m-%d %H:%M", time.localtime(copy.stat().st_mtime))
        ask(
            self._window,
            _(
                "ID3 Desk ended without saving {name} ({time}). Restore that work?",
                name=source.name,
                time=moment,
            ),
            (_("&Restore"), _Role.AcceptRole, partial(self._restore, copy, source)),
            (_("&Discard"), _Role.DestructiveRole, partial(self._discard, copy)),
            (_("Ask &Next Time"), _Role.RejectRole, self.offer),
        )

    def _discard(self, copy: Path) -> None:
        with suppress(OSError):
            copy.unlink()
        self.offer()

    def _restore(self, copy: Path, source: Source) -> None:
        def read(progress: Progress) -> Project:
            project = read_project(load_bytes(copy), progress)
            if project is None:
                raise damaged()
            return project

        def adopt(project: Project) -> None:
            self._document.replace(source, Reading(project.table, project=project), saved=False)
            # Taken over in one step, so that there is a copy at every moment.
            self._lock = self._lock or _claim(self._copy)
            with suppress(OSError):
                copy.replace(self._copy)

        self._reader.start(
            N_("Reading the table..."),
            read,
            lambda project: self._saver.when_safe(partial(adopt, project)),
            self._jobs.failed.emit,
        )
