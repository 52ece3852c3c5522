"""A read-only view of rows of text."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QAbstractItemView, QTableView, QWidget

from id3desk.drawing.fonts import text_width
from id3desk.explain.formula import CountTable
from id3desk.gui.toolkit.look import look, translated
from id3desk.gui.toolkit.widgets import tooltip
from id3desk.table.table import Table

_Index = QModelIndex | QPersistentModelIndex
_Role, _Align = Qt.ItemDataRole, Qt.AlignmentFlag
_ROLES = frozenset(
    map(int, (_Role.DisplayRole, _Role.ToolTipRole, _Role.BackgroundRole, _Role.TextAlignmentRole))
)
_TOP = QModelIndex()


class _Texts(QAbstractTableModel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.header: Sequence[str] = ()
        self.rows, self.labels, self.diagonal = 0, 0, False
        self.figures = range(0)
        """Columns of numbers among the labels."""
        self.cell: Callable[[int, int], str] = lambda _row, _column: ""

    def rowCount(self, parent: _Index = _TOP) -> int:
        return 0 if parent.isValid() else self.rows

    def columnCount(self, parent: _Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self.header)

    def _alignment(self, column: int) -> Qt.AlignmentFlag:
        is_label = column < self.labels and column not in self.figures
        return _Align.AlignVCenter | (_Align.AlignLeft if is_label else _Align.AlignRight)

    def data(self, index: _Index, role: int = _Role.DisplayRole) -> Any:
        if role not in _ROLES:
            return None
        if role in (_Role.DisplayRole, _Role.ToolTipRole):
            text = self.cell(index.row(), index.column())
            return text if role == _Role.DisplayRole else tooltip(text * (len(text) > 20))
        if role == _Role.BackgroundRole and self.diagonal and index.column() == index.row() + 1:
            return QColor(look().palette.marked)
        return self._alignment(index.column()) if role == _Role.TextAlignmentRole else None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole
    ) -> Any:
        if orientation != Qt.Orientation.Horizontal or section >= len(self.header):
            return None
        if role == _Role.TextAlignmentRole:
            return self._alignment(section)
        return self.header[section] if role == _Role.DisplayRole else None


class TextTable(QTableView):
    def __init__(self, name: str, title: str) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self.setTabKeyNavigation(False)
        self.setObjectName(name)
        translated(self, self.setAccessibleName, title)
        self._texts = _Texts(self)
        self.setModel(self._texts)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.horizontalHeader().setHighlightSections(False)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(26)

    def depict(
        self, table: CountTable | Table | None, diagonal: bool = False, figures: range = range(0)
    ) -> None:
        model = self._texts
        model.beginResetModel()
        model.figures = figures
        model.header, model.rows, model.diagonal = (), 0, diagonal
        if isinstance(table, Table):
            model.header, model.rows, model.labels = table.names, table.rows, len(table.columns)
            model.cell = lambda row, column: table.columns[column].cells[row]
        elif table:
            model.header, model.rows, model.labels = table.header, len(table.rows), table.labels
            model.cell = lambda row, column: table.rows[row][column]
        model.endResetModel()
        for column, title in enumerate(model.header[:300]):
            texts = (model.cell(row, column)[:50] for row in range(min(model.rows, 20)))
            widest = max([text_width(title, 12), *(text_width(text, 14) for text in texts)])
            self.setColumnWidth(column, int(min(max(widest, 32), 280)) + 18)
