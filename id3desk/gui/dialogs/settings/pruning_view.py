"""Why the tree was pruned as it was: a table, one row's working, and the subtrees' chart."""

from collections.abc import Iterable
from dataclasses import replace

from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QWidget

from id3desk.drawing.fonts import font, text_width
from id3desk.drawing.typeset import Typesetter
from id3desk.engine.fit import prunings_for
from id3desk.engine.same_node import nearest
from id3desk.engine.settings import Settings
from id3desk.explain.about_pruning import PRUNINGS
from id3desk.explain.blocks import Block, Equation, Heading, Note
from id3desk.explain.formula import CountTable
from id3desk.explain.pruning_tables import DecisionTable, PruningTable, SubtreeTable, pruning_table
from id3desk.exports.plain_blocks import blocks_text
from id3desk.gui.state.document import Document
from id3desk.gui.state.jobs import Jobs
from id3desk.gui.state.methods import in_force
from id3desk.gui.state.selection import Selection
from id3desk.gui.toolkit.chart_view import ChartView
from id3desk.gui.toolkit.look import follow, look
from id3desk.gui.toolkit.symbols import SymbolCells
from id3desk.gui.toolkit.text_table import TextTable
from id3desk.gui.toolkit.widgets import column, label
from id3desk.i18n import N_, _, sentences
from id3desk.table.arrays import Floats
from id3desk.table.table import Table

_MOST_ROWS, _ROW_HEIGHT = 1000, 22


class _Working(QWidget):
    """A few blocks, one under another."""

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("pruning-working")
        self._blocks: list[Block] = []
        self._page = Typesetter(0, look().palette)

    def depict(self, blocks: Iterable[Block]) -> None:
        self._blocks = list(blocks)
        self.setAccessibleDescription(blocks_text(self._blocks))
        self._typeset()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._typeset()

    def _typeset(self) -> None:
        palette, y, widest = look().palette, 0.0, 0.0
        page = self._page = Typesetter(self.width(), palette)
        for block in self._blocks:
            match block:
                case Heading(text):
                    y = page.paragraph(text, 0, y, palette.text, bold=True)
                case Note(text):
                    y = page.paragraph(text, 0, y, palette.muted)
                case str():
                    y = page.paragraph(block, 0, y, palette.text)
                case Equation(formula):
                    y = page.formula(formula, 0, y)
                case CountTable():
                    widest, y = page.table(block, y)
        self.setMinimumSize(int(widest), int(y) + 2)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._page.paint(painter)


class PruningView(QWidget):
    alpha_found = Signal(float)
    """An α that gives the subtree on show."""

    def __init__(self, document: Document, selection: Selection, jobs: Jobs) -> None:
        super().__init__()
        self._document, self._selection, self._worker = document, selection, jobs.new_worker()
        self._shown: PruningTable | None = None
        self._is_filling = False
        self._tested: tuple[Table, Settings, Floats] | None = None
        """The last test of the subtrees, which stays in sight while the user tries others."""
        self._chart = ChartView("pruning-chart", N_("Error against the number of leaves"))
        self._chart.setFixedHeight(150)
        self._table = TextTable("pruning-table", N_("Pruning"))
        self._table.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self._table.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self._table.horizontalHeader().setMinimumSectionSize(42)
        self._table.setItemDelegateForColumn(0, SymbolCells(self._table))
        self._table.setFont(font(13))
        self._table.verticalHeader().setMinimumSectionSize(_ROW_HEIGHT)
        self._table.verticalHeader().setDefaultSectionSize(_ROW_HEIGHT)
        self._working, self._caption = _Working(), label(style="muted", wrap=True)
        self._caption.setObjectName("pruning-caption")
        self._column = column(self._chart, self._table, self._working, self._caption, spacing=4)
        self.setLayout(self._column)
        self._chart.picked.connect(self._take)
        self._table.selectionModel().currentRowChanged.connect(self._select)
        self._table.clicked.connect(self._select)
        selection.tree_changed.connect(self._refresh)
        follow(self, self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        selection, table = self._selection, self._document.table
        self._worker.cancel()
        if not self.isVisible() or not (tree := selection.whole_tree):
            # While a large tree regrows the chart stays, or it would lose the arrow keys.
            if not (self.isVisible() and selection.tree and selection.tree.is_growing):
                self._show(None)
            return
        summary, untested = (
            tree.pruning.summary if tree.pruning else {},
            replace(tree.settings, alpha=None),
        )
        if "test_loss" in summary:
            self._tested = table, untested, summary["test_loss"]
        elif self._tested and not (
            self._tested[0] is table
            and self._tested[1] == untested
            and len(self._tested[2]) == len(summary.get("alphas", ()))
        ):
            self._tested = None
        test_loss = self._tested[2] if self._tested else None
        self._worker.start(
            N_("Writing..."),
            lambda _progress: pruning_table(tree, _MOST_ROWS, test_loss=test_loss),
            self._show,
            self._caption.setText,
            at_once=len(tree.unpruned) < 200,
        )

    def add_under_table(self, row: QWidget) -> None:
        self._column.insertWidget(self._column.indexOf(self._working), row)

    def _show(self, shown: PruningTable | None) -> None:
        self._shown = shown
        self._chart.setVisible(isinstance(shown, SubtreeTable))
        for each in (self._table, self._working):
            each.setVisible(shown is not None)
        self._caption.setText(sentences([shown.lead, shown.note]) if shown else self._instead())
        if not shown:
            return
        if isinstance(shown, SubtreeTable):
            chart = shown.chart
            self._chart.depict(chart, chart.series[0].x[shown.current])
            self.alpha_found.emit(shown.alpha_for(shown.current))
        self._is_filling = True
        self._fill(shown.table, shown.current, in_view=5 if isinstance(shown, SubtreeTable) else 8)
        self._is_filling = False
        self._working.depict(shown.working(shown.current))

    def _fill(self, table: CountTable, current: int, in_view: int) -> None:
        """The figures are never cut short. The names get the room that is left."""
        view, header = self._table, self._table.horizontalHeader()
        view.depict(table)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        for place, (title, *cells) in list(enumerate(zip(*table.lines, strict=True)))[1:]:
            widest = max(text_width(title, 12), text_width(max(cells, key=len), 13))
            view.setColumnWidth(place, int(widest) + 10)
        rows = min(len(table.rows), in_view)
        view.setFixedHeight(header.sizeHint().height() + rows * _ROW_HEIGHT + 2)
        view.selectRow(current)
        view.scrollTo(view.currentIndex(), QAbstractItemView.ScrollHint.PositionAtCenter)

    def _instead(self) -> str:
        """Where there is no table: the other prunings to choose from, or why."""
        if in_force(self._document).prune == "none":
            others = (
                PRUNINGS[name] for name in prunings_for(self._document.table.is_regression)[1:]
            )
            return "".join(f"\n{_(each.title)}\n{_(each.line)}\n" for each in others)
        selection = self._selection
        if selection.tree and not selection.tree.is_growing and not selection.whole_tree:
            return _("The figures are hidden until you leave Step Through or Practise.")
        return _("The figures appear here once there is a finished tree with a split to prune.")

    def _select(self, index: QModelIndex) -> None:
        shown, tree = self._shown, self._selection.whole_tree
        if self._is_filling or not shown or not index.isValid():
            return
        self._working.depict(shown.working(index.row()))
        if isinstance(shown, DecisionTable) and tree:
            self._selection.select_node(nearest(shown.full, tree, shown.nodes[index.row()]))
        elif index.row() != shown.current:
            self._take(index.row())

    def _take(self, row: int) -> None:
        if isinstance(self._shown, SubtreeTable):
            settings = replace(self._document.settings, alpha=self._shown.alpha_for(row))
            self._document.configure(_("Change Setting"), settings)
