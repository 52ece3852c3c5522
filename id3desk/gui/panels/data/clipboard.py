"""Copying and pasting ranges, as tab-separated text that spreadsheets exchange."""

import atexit
import os
from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import islice

import numpy as np
from PySide6.QtCore import QByteArray, QMimeData
from PySide6.QtWidgets import QApplication

from id3desk.gui.panels.data.view import DataView
from id3desk.gui.state.document import Document
from id3desk.gui.state.jobs import Jobs
from id3desk.i18n import N_, _
from id3desk.progress import Progress
from id3desk.table.cells import Cells
from id3desk.table.edits import Edit, Prepared
from id3desk.table.operations import write_cells
from id3desk.table.table import Column, Table
from id3desk.table.text import key_of

_QUICK_CELLS = 20_000
_MARK = "application/x-id3desk-copy"
"""Tells a copy of our own, whose cells are at hand, from any other text."""
_THIS_PROCESS = os.urandom(8)


def _put(text: QByteArray, mark: bytes) -> None:
    """As bytes, since making one Qt string of a long table would freeze the window."""
    mime = QMimeData()
    mime.setData("text/plain", text)
    mime.setData(_MARK, mark)
    QApplication.clipboard().setMimeData(mime)
    _hand_over_at_exit()


@cache
def _hand_over_at_exit() -> None:
    """Qt crashes if it ends while the clipboard holds an object that Python made."""

    def hand_over() -> None:
        mime = QApplication.clipboard().mimeData() if QApplication.instance() else None
        if mime and mime.data(_MARK).startsWith(_THIS_PROCESS):
            QApplication.clipboard().setText(mime.text())

    atexit.register(hand_over)


def _repeats_names(pasted: list[Cells], columns: Sequence[Column]) -> bool:
    """Whether the first line is the columns' names. A name that is also a value proves nothing."""
    pairs = list(zip(pasted, columns, strict=False))
    return all(key_of(cells[0]) == key_of(column.name) for cells, column in pairs) and any(
        cells.counts[cells.codes[0]] == 1 and column.categories.encode([cells[0]])[0] < 0
        for cells, column in pairs
    )


class Clipboard:
    def __init__(self, document: Document, jobs: Jobs, view: DataView) -> None:
        self._document, self._jobs, self._view, self._model = document, jobs, view, view.cells
        self._copier, self._worker = jobs.new_worker(), jobs.new_worker()
        document.replaced.connect(self._worker.cancel)
        self._mark = b""
        self._copied: list[Cells] = []

    def copy(self, afterwards: Callable[[], object] = lambda: None) -> None:
        """Whole columns take their names along. Separate ranges close up, as in a spreadsheet."""
        from id3desk.exports.rows import delimited_lines

        spans, table = self._view.selected_ranges(), self._model.table
        rows = self._model.rows_at(self._view.selected_places())
        columns = [table.columns[index] for index in self._view.selected_columns()]
        if not len(rows):
            return
        named = all(top == 0 and bottom == self._model.shown for top, bottom, _l, _r in spans)

        def work(progress: Progress) -> tuple[QByteArray, list[Cells]]:
            part = Table(tuple(Column(c.heading, c.cells.take(rows)) for c in columns), len(rows))
            lines, pieces = delimited_lines(part, "\t", named, progress), []
            end = "\n" * (named or len(rows) * len(columns) > 1)
            while batch := list(islice(lines, 1000)):
                pieces.append(("\n".join(batch) + end).encode(errors="replace"))
            # One join, or one move to more room, would hold the interpreter for too long.
            text = QByteArray()
            text.reserve(sum(map(len, pieces)))
            for piece in pieces:
                text.append(piece)
            return text, [column.cells.compact() for column in part.columns]

        def done(copy: tuple[QByteArray, list[Cells]]) -> None:
            self._mark, self._copied = _THIS_PROCESS + os.urandom(8), copy[1]
            _put(copy[0], self._mark)
            afterwards()

        quick = len(rows) * len(columns) <= _QUICK_CELLS
        self._copier.start(N_("Copying..."), work, done, self._jobs.failed.emit, at_once=quick)

    def cut(self, clearing: Edit) -> None:
        """The cells are cleared only once they are on the clipboard."""
        table = self._model.table
        self.copy(partial(self._apply, _("Cut"), clearing, table))

    def _apply(self, title: str, edit: Edit, table: Table) -> bool:
        """An edit names its cells by place, so it cannot be made on a table that has changed."""
        if table is self._model.table:
            return self._document.edit(title, edit)
        self._jobs.failed.emit(_("The table changed in the meantime; do that again."))
        return False

    @staticmethod
    def holds_lines() -> bool:
        text = QApplication.clipboard().text().strip()
        return "\n" in text or "\r" in text or text.startswith("[")

    def paste(self) -> None:
        from id3desk.files.ranges import parse_range

        mime, table = QApplication.clipboard().mimeData(), self._model.table
        if self._copier.job:
            self._jobs.failed.emit(_("The cells are still being copied; paste in a moment."))
            return
        span = (self._view.selected_ranges() or [(self._model.shown,) * 2 + (0, 0)])[-1]
        left = span[2]
        if mime and self._copied and mime.data(_MARK).data() == self._mark:
            self._write(table, self._copied, *span)
            return
        if not (text := QApplication.clipboard().text()):
            return

        def work(_progress: Progress) -> list[Cells]:
            columns = parse_range(text, len(table.columns) if left == 0 else 0)
            if columns and len(columns[0]) > 1 and _repeats_names(columns, table.columns[left:]):
                return [cells.take(slice(1, None)).compact() for cells in columns]
            return columns

        self._worker.start(
            N_("Pasting..."),
            work,
            lambda columns: self._write(table, columns, *span),
            self._jobs.failed.emit,
            at_once=len(text) <= 10 * _QUICK_CELLS,
        )

    def _write(
        self, table: Table, columns: list[Cells], top: int, bottom: int, left: int, right: int
    ) -> None:
        if not columns:
            return
        height, width = len(columns[0]), len(columns)
        bottom = max(top, min(bottom, self._model.shown - 1))
        # A range that the clipboard fits a whole number of times is filled with copies.
        down, spare_rows = divmod(bottom - top + 1, height)
        across, spare_columns = divmod(right - left + 1, width)
        down, across = (down, across) if not (spare_rows or spare_columns) else (1, 1)
        rows = self._model.rows_at(top + np.arange(height * down))

        def work(_progress: Progress) -> Edit:
            tiled = [cells.take(np.tile(np.arange(height), down)) for cells in columns] * across
            return Prepared(write_cells(table, rows, dict(enumerate(tiled, left))), table)

        def done(edit: Edit) -> None:
            if self._apply(_("Paste"), edit, table):
                self._view.select(top, top + len(rows) - 1, left, left + width * across - 1)

        quick = len(rows) * width * across <= _QUICK_CELLS
        self._worker.start(N_("Pasting..."), work, done, self._jobs.failed.emit, at_once=quick)
