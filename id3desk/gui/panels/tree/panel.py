"""The tree's card: the picture, the rules and the code; or why there is no tree."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QMenu, QPushButton, QStackedWidget, QTabBar, QWidget

from id3desk.drawing.diagram import DIRECTIONS
from id3desk.drawing.legend import key_of
from id3desk.engine.grown import GrownTree
from id3desk.engine.tree import ROOT, Reason
from id3desk.explain import about_node, about_tree
from id3desk.gui.panels.tree.canvas import ZOOM_STEP
from id3desk.gui.panels.tree.view import TreeView
from id3desk.gui.state.document import Document
from id3desk.gui.state.jobs import Jobs
from id3desk.gui.state.lesson import LessonState
from id3desk.gui.state.map_axes import MapAxes
from id3desk.gui.state.results import Results
from id3desk.gui.state.selection import Selection
from id3desk.gui.toolkit.actions import action, add_choice
from id3desk.gui.toolkit.look import follow, translated
from id3desk.gui.toolkit.widgets import Card, Legend, button, column, label, row, take_focus_after
from id3desk.i18n import N_, _, listed, ngettext

if TYPE_CHECKING:
    from id3desk.gui.panels.map.page import MapPage

_MAP_TAB = 1
_WIDE = 1000
"""From this width, the tree stands beside the map."""


class TreePanel(Card):
    row_picked = Signal(int)
    """A point of the map has been picked."""
    save_requested = Signal(str, str)
    """The file's ending, and the tree as text."""

    def __init__(
        self,
        document: Document,
        results: Results,
        selection: Selection,
        lesson: LessonState,
        jobs: Jobs,
    ) -> None:
        tabs = QTabBar(drawBase=False, expanding=False)
        super().__init__(N_("Tree"), tabs)
        self._results, self._selection, self._lesson, self._tabs = results, selection, lesson, tabs
        self.view = view = TreeView(document, selection, jobs)
        self._legend = Legend()
        self._legend.setObjectName("legend")
        self._problem, self._comparison = label(wrap=True), label(style="small", wrap=True)
        self._problem.setObjectName("problem")
        self._problem.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._comparison.setObjectName("comparison")
        self._comparison.setContentsMargins(11, 0, 11, 0)
        self._again = button(N_("Grow it now"), results.regrow)
        self._message = QWidget()
        self._message.setLayout(
            column(None, self._problem, row(None, self._again, None), None, margins=(40, 8, 40, 8))
        )

        self.zoom_actions = [
            action(self, N_("Zoom &In"), lambda: view.zoom_by(ZOOM_STEP), "Ctrl++", "Ctrl+="),
            action(self, N_("Zoom &Out"), lambda: view.zoom_by(1 / ZOOM_STEP), "Ctrl+-"),
            action(self, N_("&Actual Size"), lambda: view.zoom_by(1 / view.zoom)),
            action(self, N_("&Fit the Tree"), view.fit, "Ctrl+0"),
        ]
        self.fold_actions = [
            action(self, N_("Fold or &Unfold the Node"), view.toggle),
            action(self, N_("Unfold &All"), view.unfold_all, "Ctrl+Shift+U"),
            action(self, N_("&Reset Folding"), view.fold_all),
            ghosts := action(
                self, N_("Show Pruned &Branches"), lambda: view.show_ghosts(not view.ghosts)
            ),
        ]
        self._ghosts = ghosts
        ghosts.setCheckable(True)
        ghosts.setChecked(view.ghosts)
        self._tools, self._tool_row = (
            QWidget(),
            row(None, self._zoom_buttons(), spacing=4, margins=(8, 0, 8, 2)),
        )
        self._tools.setLayout(self._tool_row)
        picture = QWidget()
        picture.setFocusProxy(view)
        picture.setLayout(column(view, self._comparison, self._tools, spacing=2))
        self._pages = QStackedWidget()
        self._pages.addWidget(picture)
        self._jobs = jobs
        for title in (N_("Tree"), N_("Map"), N_("Rules"), N_("Code")):
            translated(tabs, partial(tabs.setTabText, tabs.addTab("")), title)
        translated(tabs, tabs.setAccessibleName, N_("How to show the tree"))
        tabs.tabBarDoubleClicked.connect(self.title_double_clicked)
        tabs.currentChanged.connect(self._show_tab)
        tabs.currentChanged.connect(view.suit_room)
        # Later, once the page has changed: hiding the old one passes the focus to another panel.
        tabs.tabBarClicked.connect(lambda: QTimer.singleShot(0, self, self._focus_page))
        self.map: MapPage | None = None
        self.map_axes = MapAxes(document)
        self._for_map = document, selection, jobs, self.map_axes
        self._sides, self._side_row = QWidget(), row(spacing=0)
        self._side_row.addWidget(self._pages, 1)
        self._sides.setLayout(self._side_row)

        self.heading.addWidget(self._legend)
        self.body.setContentsMargins(1, 2, 1, 5)
        self.body.addWidget(self._sides, 1)
        self.body.addWidget(self._message)
        selection.tree_changed.connect(self._refresh)
        results.summary_changed.connect(self._refresh)
        lesson.changed.connect(self._refresh)
        follow(self, self._refresh)

    def _show_tab(self) -> None:
        tab = self._tabs.currentIndex()
        if tab == _MAP_TAB and not self.map:
            from id3desk.gui.panels.map.page import MapPage

            self.map = MapPage(*self._for_map)
            self.map.row_picked.connect(self.row_picked)
            self._side_row.addWidget(self.map, 1)
            take_focus_after(self._tabs, self.map)
        if tab > _MAP_TAB and self._pages.count() == 1:
            from id3desk.gui.panels.tree.text_page import TextPage

            for is_code in (False, True):
                self._pages.addWidget(page := TextPage(self._selection, self._jobs, is_code))
                page.save_requested.connect(self.save_requested)
                take_focus_after(self._tabs, page)
        self._pages.setCurrentIndex(max(tab - _MAP_TAB, 0))
        self._pages.setVisible(tab != _MAP_TAB or self.width() >= _WIDE)
        if self.map:
            self.map.setVisible(tab == _MAP_TAB)

    def _focus_page(self) -> None:
        if self.map and self.map.isVisible():
            self.map.view.setFocus()
        elif page := self._pages.currentWidget():
            page.setFocus()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._show_tab()

    def fill_directions(self, menu: QMenu) -> None:
        view = self.view
        titles = _("Automatic"), _("Top to Bottom"), _("Left to Right")
        for direction, title in zip((None, *DIRECTIONS), titles, strict=True):
            is_chosen = view.chosen_direction == direction
            add_choice(menu, title, is_chosen, partial(view.choose_direction, direction))

    def add_tools(self, *tools: QPushButton) -> None:
        for place, tool in enumerate(tools):
            self._tool_row.insertWidget(place, tool)

    def _zoom_buttons(self) -> QHBoxLayout:
        larger, smaller, actual, fit = self.zoom_actions
        buttons = [button("", each.trigger, "small") for each in (smaller, actual, larger)]
        for made, text, name in zip(
            buttons,
            ("−", "100%", "+"),
            (N_("Zoom out"), N_("Actual size"), N_("Zoom in")),
            strict=True,
        ):
            made.setText(text)
            translated(made, made.setAccessibleName, name)
        buttons[1].setFixedWidth(58)
        view = self.view
        view.moved.connect(
            lambda: buttons[1].setText(f"{view.zoom:.0%}" if view.zoom >= 0.01 else "<1%")
        )
        return row(*buttons, button(N_("Fit"), fit.trigger, "small"), spacing=4)

    def _refresh(self) -> None:
        results, tree, browsing = self._results, self._selection.tree, self._lesson.allowed.browsing
        self._legend.depict(key_of(tree.schema) if tree else ())
        self._ghosts.setVisible(bool(tree and tree.pruning))
        problem = results.problem
        if tree and tree.reason[ROOT] == Reason.PURE:
            problem = about_node.leaf_reason(tree, ROOT)
        elif tree and tree is results.top:
            is_pruned = tree.settings.prune != "none"
            problem = _("The tree is being grown and pruned.") * is_pruned
        self._problem.setText(problem)
        self._again.setVisible(results.was_stopped)
        self._message.setVisible(bool(problem))
        # With no tree, the sentence stands in the middle of the card.
        self._sides.setVisible(tree is not None or not problem)
        self.body.setStretchFactor(self._message, 0 if tree else 1)
        self._tools.setVisible(browsing)
        if not browsing:
            self._tabs.setCurrentIndex(0)
        self._tabs.setEnabled(browsing)
        summary, tree = results.summary, self._selection.whole_tree
        compared = bool(tree and (tree.hand or not tree.settings.finish))
        self._comparison.setVisible(compared)
        if compared and tree and summary.tree is tree and summary.unaided:
            yours = _(
                "Yours: {result}", result=_result(tree, summary.training_loss, summary.held_loss)
            )
            self._comparison.setText(
                yours
                + "\n"
                + _(
                    "{method}'s own: {result}",
                    method=tree.settings.method.upper(),
                    result=_result(*summary.unaided),
                )
            )


def _result(tree: GrownTree, loss: float, held_loss: float) -> str:
    held = [about_tree.on_held_rows(tree, held_loss)] if len(tree.data.held) else []
    size = [ngettext("{n} node", "{n} nodes", len(tree)), _("depth {depth:,}", depth=tree.height)]
    return " · ".join([listed(size), about_tree.on_training_rows(tree, loss), *held])
