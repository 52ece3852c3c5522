"""The tree as text, to read, copy or save."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QApplication, QCheckBox, QComboBox, QPlainTextEdit, QWidget

from id3desk.exports.formats import TREE_FORMATS
from id3desk.exports.plain import tree_text
from id3desk.gui.state.jobs import Jobs
from id3desk.gui.state.selection import Selection
from id3desk.gui.toolkit.look import follow, translated
from id3desk.gui.toolkit.widgets import Line, button, column, row
from id3desk.i18n import N_, _

_MOST_SHOWN = 60_000


class TextPage(QWidget):
    save_requested = Signal(str, str)
    """The file's ending, and the text."""

    def __init__(self, selection: Selection, jobs: Jobs, code: bool) -> None:
        super().__init__()
        self._selection, self._worker = selection, jobs.new_worker()
        self._text = ""
        self._choice, self._note = QComboBox(), Line()
        self._choice.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        translated(self._choice, self._choice.setAccessibleName, N_("Format"))
        self._counts = QCheckBox()
        self._counts.setObjectName("counts" * (not code))
        translated(self._counts, self._counts.setText, N_("Counts at every node"))
        self._counts.toggled.connect(self._refresh)
        self.view = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.view.setObjectName("code" if code else "rules")
        self.setFocusProxy(self.view)
        self._buttons = (
            button(N_("Copy"), lambda: QApplication.clipboard().setText(self._text), "small"),
            button(
                N_("Save..."),
                self._save,
                "small",
            ),
        )
        self.setLayout(
            column(
                self.view,
                row(self._choice, self._counts, self._note, *self._buttons, spacing=4),
                margins=(8, 0, 8, 2),
            )
        )
        formats = {name: each.title for name, each in TREE_FORMATS.items() if each.is_code == code}
        self._formats = list(formats)
        self._choice.addItems(self._formats)
        for place, title in enumerate(formats.values()):
            translated(self, partial(self._choice.setItemText, place), title)
        translated(self.view, self.view.setAccessibleName, next(iter(formats.values())))
        self._choice.currentIndexChanged.connect(self._refresh)
        self._selection.tree_changed.connect(self._refresh)
        follow(self, self._refresh)

    def _save(self) -> None:
        self.save_requested.emit(TREE_FORMATS[self._format].suffix, self._text)

    @property
    def _format(self) -> str:
        return self._formats[self._choice.currentIndex()]

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        tree, render = self._selection.whole_tree, TREE_FORMATS[self._format].render
        self._counts.setVisible(is_outline := self._format == "text")
        if is_outline:
            render = partial(tree_text, counts=self._counts.isChecked())
        self._worker.cancel()
        self._show("")
        if tree and self.isVisible():
            self._worker.start(
                N_("Writing..."),
                lambda _progress: render(tree),
                self._show,
                self.view.setPlainText,
                at_once=len(tree) < 200,
            )

    def _show(self, text: str) -> None:
        self._text = text
        self.view.setPlainText(text[:_MOST_SHOWN])
        self._note.setText(
            _("Only the start is shown; Copy and Save take it all.") * (len(text) > _MOST_SHOWN)
        )
        for each in self._buttons:
            each.setEnabled(bool(text))
