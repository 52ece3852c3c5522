"""The four panels, side by side."""

from functools import partial

import numpy as np
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QSplitter, QWidget

from id3desk.gui.panels.data.panel import DataPanel
from id3desk.gui.panels.fill_button import FillButton
from id3desk.gui.panels.ranking import RankingPanel
from id3desk.gui.panels.tree.panel import TreePanel
from id3desk.gui.panels.working import WorkingPanel
from id3desk.gui.state.workspace import Workspace
from id3desk.gui.toolkit.actions import action
from id3desk.gui.toolkit.widgets import Card
from id3desk.i18n import N_

_GAP = 8


def _split(splitter: QSplitter, first: QWidget, second: QWidget) -> None:
    splitter.setHandleWidth(_GAP)
    splitter.setChildrenCollapsible(False)
    splitter.addWidget(first)
    splitter.addWidget(second)


class Desk(QSplitter):
    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent)
        document, results, jobs = workspace.document, workspace.results, workspace.jobs
        selection, lesson = workspace.selection, workspace.lesson
        self.data = DataPanel(document, results, selection, jobs)
        self.ranking = RankingPanel(selection, lesson, jobs)
        self.tree = TreePanel(document, results, selection, lesson, jobs)
        self.working = WorkingPanel(selection, lesson)
        self.panels = (self.data, self.ranking, self.tree, self.working)
        self._left, self._right = (QSplitter(Qt.Orientation.Vertical) for _side in range(2))
        # From the outside in: each move to a new parent styles all of a widget's children again.
        _split(self, self._left, self._right)
        _split(self._left, self.data, self.ranking)
        _split(self._right, self.tree, self.working)
        self.setContentsMargins(_GAP, _GAP, _GAP, 0)
        for splitter, grows in ((self, 1), (self._left, 0), (self._right, 0)):
            splitter.setStretchFactor(grows, 1)
        self._arranged_by_hand = False
        self.tree.row_picked.connect(self._select_row)
        selection.focus_changed.connect(self._make_room_for_ranking)
        # Later, once the new column has been measured.
        self.data.view.cells.columnsInserted.connect(
            lambda: QTimer.singleShot(0, self, self.share_room)
        )
        for splitter in (self, self._left, self._right):
            splitter.splitterMoved.connect(self._keep_arrangement)

        self.filled: Card | None = None
        """The panel that fills the window."""
        self._shared: dict[QSplitter, list[int]] = {}
        """The sizes to come back to."""
        self.fill_action = action(self, N_("Fill the &Window"), self._toggle_focused, "F12")
        self.fill_action.setCheckable(True)
        self._fill_buttons = {panel: FillButton(panel) for panel in self.panels}
        for panel, made in self._fill_buttons.items():
            panel.heading.addWidget(made)
            made.clicked.connect(partial(self._toggle, panel))
            panel.title_double_clicked.connect(partial(self._toggle, panel))
        document.replaced.connect(partial(self.fill, None))
        # A lesson's controls are under the tree.
        lesson.changed.connect(lambda: self.fill(self.tree if self.filled is self.tree else None))

    def fill(self, panel: Card | None) -> None:
        """Let one panel fill the window, or with None bring them all back."""
        if panel is self.filled:
            return
        if self.filled is None:
            self._shared = {each: each.sizes() for each in (self, self._left, self._right)}
        self.filled = panel
        for each, made in self._fill_buttons.items():
            each.setVisible(panel in (None, each))
            made.show_filled(panel is each)
        for side in (self._left, self._right):
            side.setVisible(panel is None or side.isAncestorOf(panel))
        for each in self.panels:
            if each is panel:
                each.view.setFocus()
        if panel is None:
            for splitter, sizes in self._shared.items():
                splitter.setSizes(sizes)
            self.share_room()
        self.fill_action.setChecked(panel is not None)
        self.tree.view.suit_room()

    def _toggle(self, panel: Card) -> None:
        self.fill(None if self.filled else panel)

    def _toggle_focused(self) -> None:
        place = self._focused_place()
        self._toggle(self.tree if place < 0 else self.panels[place])

    def _focused_place(self) -> int:
        focused = QApplication.focusWidget()
        return next(
            (n for n, panel in enumerate(self.panels) if focused and panel.isAncestorOf(focused)),
            -1,
        )

    def _select_row(self, row: int) -> None:
        """Wherever a sort has put it. A row that is filtered out has no place."""
        view = self.data.view
        places = np.flatnonzero(view.cells.rows_at(np.arange(view.cells.shown)) == row)
        for place in places.tolist():
            view.select(place, place, 0, view.cells.columnCount() - 1)
            view.scrollTo(view.cells.index(place, 0))

    def _keep_arrangement(self) -> None:
        self._arranged_by_hand = True
        self.tree.view.suit_room()

    def share_room(self) -> None:
        """Give the table and the ranking what they need, within reason, and the tree the rest."""
        if self._arranged_by_hand or self.filled:
            return
        width, height = self.width(), self.height()
        needed = self.data.view.needed_width + 20
        left = int(max(needed if needed < 0.49 * width else 0.42 * width, 0.34 * width))
        ranking = int(min(max(self.ranking.needed_height(left), 150), 0.46 * height))
        working = int(min(max(0.325 * height, 200), 330, 0.38 * height))
        self.setSizes([left, width - left - 3 * _GAP])
        self._left.setSizes([height - ranking - 2 * _GAP, ranking])
        self._right.setSizes([height - working - 2 * _GAP, working])

    def _make_room_for_ranking(self) -> None:
        """It only ever grows, so that the table does not jump about from node to node."""
        table, ranking = self._left.sizes()
        needed = int(min(self.ranking.needed_height(self._left.width()), 0.46 * self.height()))
        if needed > ranking > 0 and not self._arranged_by_hand and not self.filled:
            self._left.setSizes([table + ranking - needed, needed])

    def focus_next_panel(self, step: int) -> None:
        panels, place = self.panels, self._focused_place()
        if self.filled:
            self.fill(panels[(panels.index(self.filled) + step) % len(panels)])
            return
        for turn in range(1, len(panels) + 1):
            panel = panels[(place + turn * step) % len(panels)]
            if panel.view.isVisible():
                panel.view.setFocus()
                panel.mark_focus()
                return
