"""An exhibit's chart beside its table, and a menu that takes either away."""

from functools import partial

from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtWidgets import QWidget

from id3desk.explain.exhibit import Exhibit
from id3desk.gui.toolkit.actions import action, menu
from id3desk.gui.toolkit.chart_view import ChartView
from id3desk.gui.toolkit.text_table import TextTable
from id3desk.gui.toolkit.widgets import button, row
from id3desk.i18n import N_

MOST_ROWS = 2500
_WAYS = {
    "save-table": N_("Save the Table..."),
    "save-chart": N_("Save the Chart..."),
    "copy-table": N_("Copy the Table"),
    "copy-chart": N_("Copy the Chart"),
}


class ExhibitView(QWidget):
    picked = Signal(int)
    """The row, which is also the chart's point."""
    export_requested = Signal(object, str)

    def __init__(self) -> None:
        super().__init__()
        self._exhibit: Exhibit | None = None
        self._pickable = False
        self.chart = ChartView("evaluation-chart", N_("Chart"))
        self.table = TextTable("evaluation-table", N_("Figures"))
        self._ways = {
            way: action(self, text, partial(self._ask, way)) for way, text in _WAYS.items()
        }
        self.export = button(N_("Export"), lambda: None, "menu")
        """It is for the owner to place."""
        self.export.setObjectName("export-exhibit")
        self.export.setMenu(menu(self, N_("Export"), self._ways.values()))
        self.setLayout(layout := row(self.chart, self.table, spacing=12))
        layout.setStretchFactor(self.chart, 1)
        self.chart.picked.connect(self._pick)
        for signal in (self.table.clicked, self.table.activated):
            signal.connect(self._pick_row)

    def depict(
        self, exhibit: Exhibit | None, pickable: bool, current: int | None, diagonal: bool
    ) -> None:
        """`current` is the point whose tree is in the window."""
        self._exhibit, self._pickable = exhibit, pickable
        chart, table = exhibit.chart if exhibit else None, self.table
        self.export.setEnabled(bool(exhibit and exhibit.size))
        for way in ("save-chart", "copy-chart"):
            self._ways[way].setVisible(chart is not None)
        scrolled = table.verticalScrollBar().value()
        table.depict(exhibit.table(MOST_ROWS) if exhibit else None, diagonal)
        table.verticalScrollBar().setValue(scrolled)
        self.chart.depict(chart, chart.series[0].x[current or 0] if chart else 0)
        self.chart.setCursor(
            Qt.CursorShape.PointingHandCursor if pickable else Qt.CursorShape.ArrowCursor
        )
        if not exhibit:
            return  # The layout stays as it is while the next figures are found.
        behaviour = table.SelectionBehavior
        table.setSelectionBehavior(behaviour.SelectRows if pickable else behaviour.SelectItems)
        if current in (rows := exhibit.rows(MOST_ROWS)):
            table.setCurrentIndex(table.model().index(rows.index(current), 0))
        if exhibit.in_view in rows:
            best = table.model().index(rows.index(exhibit.in_view), 0)
            table.scrollTo(best, table.ScrollHint.PositionAtCenter)
        self.chart.setVisible(chart is not None)
        width = table.horizontalHeader().length() + table.verticalScrollBar().sizeHint().width() + 4
        table.setMinimumWidth(min(width, 420) if chart else 0)
        table.setMaximumWidth(min(width, 420) if chart else 1 << 20)

    def _ask(self, way: str) -> None:
        self.export_requested.emit(self._exhibit, way)

    def _pick(self, point: int) -> None:
        if self._pickable:
            self.picked.emit(point)

    def _pick_row(self, index: QModelIndex) -> None:
        if self._exhibit:
            self._pick(self._exhibit.rows(MOST_ROWS)[index.row()])
