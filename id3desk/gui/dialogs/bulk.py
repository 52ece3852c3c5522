"""Predicting many cases at once, from a file or the clipboard."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, Signal
from PySide6.QtGui import QKeySequence, QShowEvent
from PySide6.QtWidgets import (
    QApplication,
    QMenu,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from id3desk.engine.grown import GrownTree
from id3desk.engine.predict.cases import find_columns
from id3desk.explain import rounding
from id3desk.exports.predictions import BulkResult, predict_table
from id3desk.files.cases import read_cases
from id3desk.files.read import Reading, ReadOptions, load_bytes, read_bytes, read_text
from id3desk.gui.filing.opening import ask_for_table
from id3desk.gui.state.document import Document
from id3desk.gui.state.jobs import Jobs
from id3desk.gui.state.selection import Selection
from id3desk.gui.toolkit.actions import action, menu_text
from id3desk.gui.toolkit.look import follow
from id3desk.gui.toolkit.text_table import TextTable
from id3desk.gui.toolkit.widgets import button, column, label, row
from id3desk.i18n import N_, _
from id3desk.progress import Progress, stage
from id3desk.table.table import Table

_MOST_OFFERED = 20
_Reader = Callable[[ReadOptions, Progress], Reading]


def _predict(tree: GrownTree, training: Table, read: _Reader, progress: Progress) -> BulkResult:
    reading = read_cases(lambda options: read(options, stage(progress, 0, 0.3)), training, True)
    cases = reading.table
    return predict_table(tree, cases, stage(progress, 0.3, 1))


class _Figures(QStyledItemDelegate):
    """Rounds the answers' figures on the screen alone: an export keeps every digit."""

    columns = range(0)
    rounded: Callable[[float], str] = staticmethod(rounding.amount)

    def initStyleOption(
        self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        super().initStyleOption(option, index)
        if index.column() in self.columns:
            option.text = self.rounded(float(index.data()))


class BulkPage(QWidget):
    export_requested = Signal(object)

    def __init__(self, document: Document, selection: Selection, jobs: Jobs) -> None:
        super().__init__()
        self._document, self._selection, self._worker = document, selection, jobs.new_worker()
        self._cases: _Reader | None = None
        self._result: BulkResult | None = None
        self._note, self._view = (
            label(style="small", wrap=True),
            TextTable("predictions", N_("Predictions")),
        )
        self._note.setObjectName("bulk-note")
        self._figures = _Figures(self)
        self._view.setItemDelegate(self._figures)
        self._export, menu = button(N_("Export..."), self._export_all), QMenu(self)
        self._submit = button(N_("Export IDs and Answers"), lambda: None)
        self._submit.setObjectName("to-submit")
        self._submit.setMenu(menu)
        menu.aboutToShow.connect(partial(self._offer_columns, menu))
        sources = row(
            button(N_("Open Cases..."), self._open), button(N_("Paste Cases"), self._paste), None
        )
        exports = row(None, self._submit, self._export)
        self.setLayout(column(sources, self._note, self._view, exports, margins=(0, 10, 0, 0)))
        self.addAction(action(self, N_("Paste Cases"), self._paste, QKeySequence.StandardKey.Paste))
        self._view.clicked.connect(self._light_path)
        selection.tree_changed.connect(self._refresh)
        document.replaced.connect(partial(self._take, None))
        follow(self, self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _export_all(self) -> None:
        self.export_requested.emit(self._result and self._result.table)

    def _offer_columns(self, menu: QMenu) -> None:
        """A file to submit has one column that names the cases, and the answers."""
        menu.clear()
        if not (result := self._result) or not (tree := self._selection.whole_tree):
            return
        target = tree.schema.target.name
        for index in result.identifiers[:_MOST_OFFERED]:
            text = _("With {name} as the ID...", name=menu_text(result.table.names[index]))
            table = result.to_submit([index], target)
            menu.addAction(text, partial(self.export_requested.emit, table))

    def _light_path(self, index: QModelIndex) -> None:
        if self._result and (tree := self._selection.whole_tree):
            cases = Table(self._result.table.columns[: self._result.given], self._result.table.rows)
            found = find_columns(cases, tree.data, ())
            self._selection.follow_case(
                {tree.schema.names[i]: cells[index.row()] for i, cells in found.items()}
            )

    def _open(self) -> None:
        if path := ask_for_table(self):
            self._take(lambda options, progress: read_bytes(load_bytes(path), options, progress))

    def _paste(self) -> None:
        self._take(partial(read_text, QApplication.clipboard().text()))

    def _take(self, cases: _Reader | None) -> None:
        self._cases = cases
        self._refresh()

    def _refresh(self) -> None:
        tree, cases = self._selection.whole_tree, self._cases
        self._worker.cancel()
        self._show(None, _("The first row must name the columns, in any order."))
        if tree and cases and self.isVisible():
            self._worker.start(
                N_("Predicting..."),
                partial(_predict, tree, self._document.table, cases),
                self._show,
                partial(self._show, None),
            )

    def _show(self, result: BulkResult | None, problem: str = "") -> None:
        self._result = result
        tree = self._selection.whole_tree
        classes = len(tree.schema.classes) if tree else 0
        self._figures.columns = range(1, 1 + classes) if classes else range(1)
        self._figures.rounded = rounding.score if classes else rounding.amount
        self._view.depict(result.answers_first if result else None, figures=self._figures.columns)
        self._note.setText(result.summary if result else problem)
        self._export.setEnabled(result is not None)
        self._submit.setVisible(bool(result and result.identifiers))
