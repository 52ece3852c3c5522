"""Find and replace, in a bar under the table."""

from __future__ import annotations

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QBoxLayout, QCheckBox, QGridLayout, QLineEdit, QWidget

from id3desk.gui.panels.data.view import DataView
from id3desk.gui.state.document import Document
from id3desk.gui.state.jobs import Jobs
from id3desk.gui.toolkit.look import translated
from id3desk.gui.toolkit.widgets import Line, button, row, take_focus_after
from id3desk.i18n import N_, _, ngettext
from id3desk.progress import Progress
from id3desk.table.arrays import Ints
from id3desk.table.edits import Edit, Prepared
from id3desk.table.search import Search, find_next, replace_all


def _line(name: str, title: str) -> QLineEdit:
    line = QLineEdit()
    line.setObjectName(name)
    translated(line, line.setPlaceholderText, title)
    translated(line, line.setAccessibleName, title)
    return line


def _switch(title: str) -> QCheckBox:
    box = QCheckBox()
    translated(box, box.setText, title)
    return box


class FindBar(QWidget):
    def __init__(self, document: Document, jobs: Jobs, view: DataView, place: QBoxLayout) -> None:
        super().__init__()
        self._document, self._jobs, self._view, self._model = document, jobs, view, view.cells
        self._worker = jobs.new_worker()
        self._find, self._with = _line("find", N_("Find")), _line("replace", N_("Replace with"))
        self._case, self._whole = _switch(N_("Match case")), _switch(N_("Whole cell"))
        self._outcome = Line(right=True)
        self._outcome.setObjectName("found")
        close = button("", self._dismiss, "link")
        close.setText("×")
        translated(close, close.setAccessibleName, N_("Close"))
        grid = QGridLayout(self)
        grid.setContentsMargins(8, 2, 8, 2)
        grid.setSpacing(4)
        grid.addWidget(self._find, 0, 0)
        grid.addLayout(row(button(N_("Find Next"), self.find_next, "small"), None, close), 0, 1)
        grid.addWidget(self._with, 1, 0)
        replacing = (
            button(N_("Replace"), self._replace, "small"),
            button(N_("Replace All"), self._replace_all, "small"),
        )
        grid.addLayout(row(*replacing, spacing=4), 1, 1)
        grid.addLayout(row(self._case, self._whole, self._outcome), 2, 0, 1, 2)
        grid.setColumnStretch(0, 1)
        place.addWidget(self)
        take_focus_after(view, self)
        self.setTabOrder(self._find, self._with)
        self._find.returnPressed.connect(self.find_next)
        self._with.returnPressed.connect(self._replace)
        self._find.textChanged.connect(lambda: self._outcome.setText(""))
        for part in (self._with, *replacing):
            part.setDisabled(document.locked)
            document.lock_changed.connect(lambda part=part: part.setDisabled(document.locked))
        self.hide()

    def summon(self) -> None:
        self.show()
        self._find.setFocus()
        self._find.selectAll()

    def _dismiss(self) -> None:
        self.hide()
        self._view.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._dismiss()
        else:
            event.ignore()

    @property
    def _search(self) -> Search:
        return Search(self._find.text(), self._case.isChecked(), self._whole.isChecked())

    def _shown_rows(self) -> Ints:
        return self._model.rows_at(np.arange(self._model.shown))

    def find_next(self) -> None:
        table, search, rows, current = (
            self._model.table,
            self._search,
            self._shown_rows(),
            self._view.currentIndex(),
        )
        after = (
            (current.row(), current.column())
            if self._view.selectionModel().hasSelection()
            else (0, -1)
        )

        def done(outcome: tuple[tuple[int, int] | None, int]) -> None:
            place, total = outcome
            self._outcome.setText(ngettext("{n} cell matches", "{n} cells match", total))
            if place:
                self._view.select(place[0], place[0], place[1], place[1])

        self._worker.start(
            N_("Searching..."),
            lambda progress: find_next(table, search, rows, after, progress),
            done,
            self._jobs.failed.emit,
        )

    def _replace(self) -> None:
        current, search = self._view.currentIndex(), self._search
        text = self._model.text(current.row(), current.column())
        chosen = self._view.selectionModel().hasSelection() and current.row() < self._model.shown
        if chosen and search.pattern.search(text):
            self._model.setData(current, search.replaced(text, self._with.text()))
        self.find_next()

    def _replace_all(self) -> None:
        """Within the selection if it is more than a cell, and never in rows that are hidden."""
        table, search, replacement = self._model.table, self._search, self._with.text()
        columns = self._view.selected_columns()
        scope = {index: self._model.rows_at(self._view.selected_places(index)) for index in columns}
        if sum(map(len, scope.values())) <= 1:
            scope = dict.fromkeys(range(len(table.columns)), self._shown_rows())

        def done(outcome: tuple[Edit, int]) -> None:
            edit, count = outcome
            if table is not self._model.table:
                self._replace_all()
                return
            self._outcome.setText(ngettext("{n} cell changed", "{n} cells changed", count))
            if count:
                self._document.edit(_("Replace All"), edit)

        def work(progress: Progress) -> tuple[Edit, int]:
            edit, count = replace_all(table, search, replacement, scope, progress)
            return Prepared(edit, table), count

        self._worker.start(N_("Searching..."), work, done, self._jobs.failed.emit)
