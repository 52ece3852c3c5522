"""The data card: notices, the grid, and which of its rows are in view."""

from dataclasses import replace

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtWidgets import QMenu

from id3desk.engine.tree import ROOT
from id3desk.gui.data.arrangement import Arrangement
from id3desk.gui.data.column_menu import add_role_and_kind
from id3desk.gui.data.notice_bar import NoticeBar
from id3desk.gui.data.view import DataView
from id3desk.gui.look import follow
from id3desk.gui.widgets import Card, Line, button
from id3desk.gui.workspace import Workspace
from id3desk.i18n import N_, _, ngettext
from id3desk.table.arrays import Ints
from id3desk.table.notices import Remedy


class DataPanel(Card):
    reread_requested = Signal(object)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(N_("Data"))
        self._workspace, self._document = workspace, workspace.document
        self._worker = workspace.new_worker()
        self.view = DataView(workspace)
        self.notices = NoticeBar(workspace)
        self._count = Line(right=True)
        self._show_all = button(N_("Show all"), lambda: self.arrange(Arrangement()), "link")
        self.heading.addWidget(self._count)
        self.heading.addWidget(self._show_all)
        self.body.addWidget(self.notices)
        self.body.addWidget(self.view, 1)
        self.notices.remedy_chosen.connect(self._remedy)
        self.view.header.menu_requested.connect(self._column_menu)
        self.view.cells.arranged.connect(self._describe)
        self._document.changed.connect(self._describe)
        workspace.focus_changed.connect(self._describe)
        follow(self, self._describe)

    def arrange(self, arrangement: Arrangement) -> None:
        self.view.finish_editing()
        table, focus = self._document.table, self._workspace.focus

        def done(order: Ints | None) -> None:
            if table is self._document.table:
                self.view.cells.arrange(arrangement, order)
            else:
                self.arrange(arrangement)

        self._worker.start(
            N_("Arranging the rows..."),
            lambda _progress: arrangement.order(table, focus.reached if focus else None),
            done,
            self._workspace.failed.emit,
        )

    def _remedy(self, remedy: Remedy) -> None:
        if remedy.options is not None:
            self.reread_requested.emit(replace(self._document.source.options, **remedy.options))
        elif self._workspace.summarised is not self._document.table:
            return  # The notice is of an earlier table, and is about to be replaced.
        elif remedy.edit:
            self._document.edit(remedy.label(), remedy.edit(self._document.table))
        else:
            self.arrange(Arrangement(only_rows=remedy.rows))

    def fill_column_menu(self, menu: QMenu, index: int) -> None:
        add_role_and_kind(menu, self._document, index)

    def _column_menu(self, index: int, position: QPoint) -> None:
        self.view.finish_editing()
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.fill_column_menu(menu, index)
        menu.popup(position)

    def _describe(self) -> None:
        focus, model, rows = self._workspace.focus, self.view.cells, self._document.table.rows
        text = ngettext("{n} row", "{n} rows", rows)
        if model.arrangement.filters:
            text = _("{shown:,} of {rows:,} rows shown", shown=model.shown, rows=rows)
        elif focus and focus.node != ROOT:
            reaching = len(focus.ranking.sample.rows)
            text = _("{reaching:,} of {rows:,} rows reach this node", reaching=reaching, rows=rows)
        self._count.setText(text)
        self._show_all.setVisible(not model.arrangement.is_plain)
