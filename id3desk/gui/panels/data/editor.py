"""The line that a cell is typed into, with completion from its column."""

import numpy as np
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QCompleter,
    QLineEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from id3desk.drawing.fonts import font
from id3desk.gui.panels.data.model import DataModel, Index
from id3desk.gui.panels.data.painting import TEXT_SIZE
from id3desk.table.cells import Cells

_Key = Qt.Key
_LEAVING = (_Key.Key_Return, _Key.Key_Enter, _Key.Key_Tab, _Key.Key_Backtab)
_ARROWS = (_Key.Key_Up, _Key.Key_Down, _Key.Key_Left, _Key.Key_Right)
_MOST_COMPLETIONS = 2000
_LONGEST = 10_000_000


def _completions(cells: Cells) -> list[str]:
    """The column's words, shortest first. Numbers are left out: 1 must not become 10."""
    if len(cells.vocabulary) > 50 * _MOST_COMPLETIONS:
        return []
    used = np.flatnonzero(cells.counts)[:_MOST_COMPLETIONS]
    texts = {text.strip() for text in cells.vocabulary.texts[used]}
    return sorted(
        (text for text in texts if text[:1].isalpha()), key=lambda text: (len(text), text)
    )


class CellDelegate(QStyledItemDelegate):
    def __init__(self, parent: QWidget, model: DataModel) -> None:
        super().__init__(parent)
        self._model = model

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        editor = QLineEdit(parent, maxLength=_LONGEST)
        editor.setFont(font(TEXT_SIZE))
        column = self._model.table.columns[index.column()]
        editor.setAccessibleName(column.name)
        completer = QCompleter(_completions(column.cells), editor)
        completer.setCompletionMode(QCompleter.CompletionMode.InlineCompletion)
        if not column.heading.keep_case and not _case_matters(column.cells):
            completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        editor.setCompleter(completer)
        return editor

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if (
            isinstance(watched, QLineEdit)
            and isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.KeyPress
        ):
            key = event.key()
            if key in _LEAVING or (key in _ARROWS and not watched.property("mending")):
                if _is_completed(watched):
                    # A completion keeps the letters as typed; the column's own spelling is meant.
                    watched.setText(watched.completer().currentCompletion())
                shifted = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
                watched.setProperty("leaving", int(key))
                watched.setProperty("backwards", shifted or key == _Key.Key_Backtab)
                self.commitData.emit(watched)
                self.closeEditor.emit(watched, QStyledItemDelegate.EndEditHint.NoHint)
                return True
        return super().eventFilter(watched, event)


def _is_completed(editor: QLineEdit) -> bool:
    completer = editor.completer()
    offered = completer.currentCompletion() if completer.completionPrefix() else ""
    return editor.hasSelectedText() and offered.casefold() == editor.text().casefold()


def _case_matters(cells: Cells) -> bool:
    """As in AA, Aa and aa, where completing across case would change what was typed."""
    words = _completions(cells)
    return len({word.casefold() for word in words}) < len(words)
