"""The gain ranking of the selected node, and the order of selection."""

import re
from functools import partial
from typing import Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QModelIndex,
    QPersistentModelIndex,
    QRect,
    QRectF,
    QSignalBlocker,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QPainter, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from id3desk.drawing.fonts import elided, font, text_width
from id3desk.drawing.palette import mix
from id3desk.drawing.subscripts import line_width
from id3desk.engine.grown import GrownTree
from id3desk.engine.search.candidates import Candidate
from id3desk.engine.search.ranking import Ranking
from id3desk.engine.tree import Reason
from id3desk.explain import about_choice, about_node, about_ranking, about_tree
from id3desk.explain.criteria import Column, telling_of
from id3desk.explain.subscripts import as_plain, has_subscript
from id3desk.gui.state.focus import Focus
from id3desk.gui.state.jobs import Jobs
from id3desk.gui.state.lesson import LessonState
from id3desk.gui.state.selection import Selection
from id3desk.gui.toolkit.actions import menu_text
from id3desk.gui.toolkit.look import follow, look, translated
from id3desk.gui.toolkit.symbols import SYMBOL_ROLE, SymbolHeader, set_text
from id3desk.gui.toolkit.widgets import Card, Line, button, clear, label, row, tooltip
from id3desk.i18n import N_, _

_Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_NAME, _BAR = 0, 1
_ROW_HEIGHT, _TWO_LINE_HEIGHT = 25, 31
_LEAST_NAME = 110
_BESIDE_THE_COLUMNS = 64
"""The places, the shortest bar and a scroll bar."""
_SELECTED = QStyle.StateFlag.State_Selected
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


def _is_out(ranking: Ranking, candidate: Candidate) -> bool:
    """Until the node is decided, being ruled out would give part of the answer away."""
    return candidate.ruled_out and ranking.reason is not Reason.UNDECIDED


def _lines(standing: str) -> list[str]:
    """A reason goes under the standing, where it leaves room for the bars."""
    return re.split(": |：", standing, maxsplit=1)


class RankingModel(QAbstractTableModel):
    """Columns: the name, a bar, the criterion's figures, and the candidate's standing."""

    def __init__(self, parent: Card) -> None:
        super().__init__(parent)
        self.focus: Focus | None = None
        self.hides_bars = False
        self.rows: list[list[str]] = []
        self._places: list[str] = []
        self.figures: list[Column] = []

    def show(self, focus: Focus | None) -> None:
        self.beginResetModel()
        self.focus, self.rows, self.figures = focus, [], []
        if focus:
            ranking = focus.ranking
            self.figures = about_ranking.columns(ranking)
            self._places = about_ranking.places(ranking)
            self.rows = [
                [
                    about_ranking.candidate_name(each),
                    "",
                    *(figure.text(each) for figure in self.figures),
                    about_choice.standing(ranking, each),
                ]
                for each in ranking.candidates
            ]
        self.endResetModel()

    def rowCount(self, parent: _Index = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: _Index = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else len(self.figures) + 3

    def data(self, index: _Index, role: int = _Role.DisplayRole) -> Any:
        if not self.focus or not index.isValid():
            return None
        ranking, column = self.focus.ranking, index.column()
        candidate = ranking.candidates[index.row()]
        if role == _Role.DisplayRole:
            return self.rows[index.row()][column]
        if role == _Role.ToolTipRole:
            return tooltip(about_choice.verdict(ranking, candidate))
        return None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole
    ) -> Any:
        if orientation == Qt.Orientation.Vertical:
            return self._places[section] if role == _Role.DisplayRole else None
        figure = dict(enumerate(self.figures, _BAR + 1)).get(section)
        title = figure.title if figure else ""
        if role == (SYMBOL_ROLE if has_subscript(title) else _Role.DisplayRole):
            return title
        if role == _Role.AccessibleTextRole:
            return as_plain(title)
        if role == _Role.ToolTipRole and figure:
            return tooltip(figure.meaning)
        return None


class _Cells(QStyledItemDelegate):
    """Paints each cell in one call: Qt's own way would ask the model seven questions for it."""

    def __init__(self, model: RankingModel) -> None:
        super().__init__(model)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        palette, focus, rect = look().palette, self._model.focus, option.rect
        if option.state & _SELECTED:
            active = option.widget.hasFocus()
            painter.fillRect(rect, QColor(palette.selected if active else palette.marked))
        if not focus:
            return
        ranking, column, last = focus.ranking, index.column(), len(self._model.figures) + 2
        candidate = ranking.candidates[index.row()]
        if column == _BAR:
            if not self._model.hides_bars:
                self._bar(painter, rect, ranking, candidate)
            return
        size = 12 if column == last else 14
        bold = candidate is ranking.chosen and column in (_NAME, last - 1)
        muted = _is_out(ranking, candidate) or _BAR < column < last - 1
        colour = palette.muted if muted else palette.accent if column == last else palette.text
        painter.setFont(font(size, bold))
        painter.setPen(QColor(colour))
        if column == last and len(lines := _lines(self._model.rows[index.row()][last])) > 1:
            painter.setFont(font(11))
            if candidate not in ranking.leaders:
                painter.setPen(QColor(palette.muted))
            for line, baseline in zip(lines, (13, 26), strict=True):
                painter.drawText(rect.x() + 3, rect.y() + baseline, line)
            return
        text = elided(self._model.rows[index.row()][column], rect.width() - 6, size, bold)
        painter.drawText(
            rect.adjusted(3, 0, -3, 0), _RIGHT if _BAR < column < last else _LEFT, text
        )

    @staticmethod
    def _bar(painter: QPainter, cell: QRect, ranking: Ranking, candidate: Candidate) -> None:
        palette, top = look().palette, max(each.merit for each in ranking.candidates)
        colour = mix(palette.accent, palette.card, 1 if candidate in ranking.leaders else 0.5)
        track = QRectF(cell).adjusted(4, 7, -4, -7)
        bar = QRectF(track)
        bar.setWidth(track.width() * candidate.merit / top if top > 1e-9 else 0)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        for rect, fill in (
            (track, palette.rule),
            (bar, palette.edge if _is_out(ranking, candidate) else colour),
        ):
            painter.setBrush(QColor(fill))
            painter.drawRoundedRect(rect, 3, 3)


class RankingPanel(Card):
    split_requested = Signal(str)

    def __init__(self, selection: Selection, lesson: LessonState, jobs: Jobs) -> None:
        title = label(style="title")
        super().__init__(N_("Ranking"), title)
        self._title = title
        self._selection, self._lesson, self._jobs = selection, lesson, jobs
        self._model = RankingModel(self)
        self._trail, self._impurity = Line(right=True), label(style="small")
        self._remark, self._order = label(style="muted", wrap=True), label(style="small", wrap=True)
        self._remark.setContentsMargins(11, 0, 11, 0)
        self.view = view = QTableView(showGrid=False, wordWrap=False)
        self.view.setObjectName("gain-ranking")
        translated(view, view.setAccessibleName, N_("Ranking"))
        view.setHorizontalHeader(SymbolHeader(view))
        view.setModel(self._model)
        view.setItemDelegate(_Cells(self._model))
        view.setTabKeyNavigation(False)
        view.setCornerButtonEnabled(False)
        view.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        view.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        view.setMinimumHeight(2 * _ROW_HEIGHT)
        for header in (view.horizontalHeader(), view.verticalHeader()):
            header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
            header.setSectionsClickable(False)
            header.setHighlightSections(False)
            header.setMinimumSectionSize(16)
            header.setDefaultAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        view.verticalHeader().setDefaultSectionSize(_ROW_HEIGHT)
        view.verticalHeader().setMinimumWidth(24)
        view.horizontalHeader().setFixedHeight(18)
        view.selectionModel().currentRowChanged.connect(self._picked)

        self.heading.addWidget(self._trail)
        self.heading.addWidget(self._impurity)
        self.body.addWidget(view, 1)
        self.body.addWidget(self._remark)
        self._rivals = row(spacing=4, margins=(7, 0, 7, 0))
        self.body.addLayout(self._rivals)
        self._caption = label(N_("Order of selection"), "muted")
        translated(self, self._order.setToolTip, N_("Each feature stands where it is first used."))
        footer = row(self._caption, spacing=10, margins=(11, 2, 11, 3))
        footer.addWidget(self._order, 1)
        self.body.addLayout(footer)
        selection.focus_changed.connect(self._refresh)
        follow(self, self._refresh)

    def needed_height(self, width: int) -> int:
        rows = 20 + self.view.verticalHeader().defaultSectionSize() * max(len(self._model.rows), 2)
        remark = self._remark.heightForWidth(width - 4) + 4 if self._remark.text() else 0
        order = self._order.heightForWidth(width - self._caption.sizeHint().width() - 36)
        return 48 + rows + remark + order + 26 * (self._rivals.count() > 1)

    def _picked(self, index: QModelIndex) -> None:
        focus = self._model.focus
        if focus and index.isValid():
            candidate = focus.ranking.candidates[index.row()]
            if candidate is not focus.candidate or self._jobs.busy:
                self._selection.select_feature(candidate.name)

    def _refresh(self) -> None:
        tree = self._selection.tree
        self._title.setText(
            telling_of(tree.settings).ranking_title if tree else _("Feature ranking")
        )
        focus, old = self._selection.focus, self._model.focus
        if focus and old and focus is not old and focus.ranking is old.ranking and focus.candidate:
            self._model.focus = focus  # Only the feature changed, and the user's row is current.
            is_current = self.view.currentIndex().row() == focus.ranking.candidates.index(
                focus.candidate
            )
            if is_current and focus.tree is old.tree:
                return
        self._model.hides_bars = not self._lesson.allowed.score_bars
        self._model.show(focus)
        self._trail.setText(about_node.trail(focus.tree, focus.node) if focus else "")
        self._impurity.setText(
            about_ranking.node_impurity(focus.ranking) if focus and focus.impurity_shown else ""
        )
        remark = about_ranking.remark(focus.ranking) if focus else ""
        if focus and not focus.ranking.candidates and focus.ranking.reason is not Reason.UNDECIDED:
            remark = _("There is nothing to rank at this leaf.")
        if focus and not focus.ranking.candidates and self._lesson.allowed.lock:
            remark = _("The scores are hidden, since you are working them out.")
        if focus and focus.ranking.reason is Reason.UNDECIDED and self._lesson.allowed.building:
            remark = _("Decide this node with Build by Hand, under the tree.")
        set_text(self._remark, remark)
        self.view.horizontalHeader().setVisible(bool(self._model.rows))
        has_reasons = any(_lines(cells[-1])[1:] for cells in self._model.rows)
        self.view.verticalHeader().setDefaultSectionSize(
            _TWO_LINE_HEIGHT if has_reasons else _ROW_HEIGHT
        )
        self._offer_rivals(focus)
        self._size_columns()
        self._fit_notes()
        if focus and focus.candidate:
            with QSignalBlocker(self.view.selectionModel()):
                self.view.selectRow(focus.ranking.candidates.index(focus.candidate))
            self.view.scrollTo(self.view.currentIndex())

    def _offer_rivals(self, focus: Focus | None) -> None:
        """A textbook may have broken a tie the other way."""
        clear(self._rivals)
        if focus and self._lesson.allowed.building:
            leaders = focus.ranking.leaders
            for each in [
                each for each in leaders if leaders[1:] and each is not focus.ranking.chosen
            ][:3]:
                link = button("", partial(self.split_requested.emit, each.name), "link")
                link.setText(_("Take {name} instead", name=menu_text(each.name[:14])))
                self._rivals.addWidget(link)
            self._rivals.addStretch()

    def _size_columns(self) -> None:
        header = self.view.horizontalHeader()
        titles = dict(enumerate((each.title for each in self._model.figures), _BAR + 1))
        for column, texts in enumerate(zip(*self._model.rows[:200], strict=True)):
            size = 12 if column == header.count() - 1 else 14
            widest = max(
                max(text_width(line, 11) - 8 for line in _lines(text))
                if column == header.count() - 1 and _lines(text)[1:]
                else text_width(text, size, True)
                for text in texts
            )
            widest = max(widest, line_width(titles.get(column, ""), 12) - 6)
            header.showSection(column)
            header.setSectionResizeMode(column, QHeaderView.ResizeMode.Fixed)
            header.resizeSection(column, int(min(widest, 190)) + 16)
        # In a narrow panel the figures on the way to the score give way, and then long names.
        others = sum(map(header.sectionSize, range(_BAR + 1, header.count())))
        spare, name = self.width() - others - _BESIDE_THE_COLUMNS, header.sectionSize(_NAME)
        for column in range(_BAR + 1, header.count() - 2):
            if spare < min(name, _LEAST_NAME):
                spare += header.sectionSize(column)
                header.hideSection(column)
        header.resizeSection(_NAME, min(name, max(spare, _LEAST_NAME)))
        header.setSectionResizeMode(_BAR, QHeaderView.ResizeMode.Stretch)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._size_columns()
        self._fit_notes()

    def _fit_notes(self) -> None:
        """In a low panel the remark gives way to the rows; their tooltips say as much."""
        focus, room = self._model.focus, self.width() - self._caption.sizeHint().width() - 36
        self._order.setText(_order_within(focus.tree, max(room, 360)) if focus else "")
        self._caption.setVisible(bool(self._order.text()))
        rows = max(len(self._model.rows), 2)
        beyond_three = self.view.verticalHeader().defaultSectionSize() * max(rows - 3, 0)
        has_room = self.needed_height(self.width()) - beyond_three <= self.height() + 4
        self._remark.setVisible(bool(self._remark.text()) and (has_room or not self._model.rows))


def _order_within(tree: GrownTree, width: float) -> str:
    """Long names are fewer, or the order would crowd out the ranking above it."""
    for most in (12, 8, 6, 4, 2):
        order = about_tree.order_of_selection(tree, most)
        if (needed := text_width(order, 13)) <= 3 * width:
            break
    if width < needed <= 1.5 * width:
        order = about_tree.order_of_selection(tree, most, two_lines=True)
    # Word joiners, or a line could break inside a Chinese name.
    return re.sub("[\u4e00-\u9fff]{2,8}", lambda found: "\u2060".join(found[0]), order)
