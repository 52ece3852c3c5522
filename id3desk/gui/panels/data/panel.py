"""The data card: notices, the grid with its menus, and which of its rows are in view."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu

from id3desk.engine.tree import ROOT
from id3desk.gui.panels.data.arrangement import Arrangement
from id3desk.gui.panels.data.clipboard import Clipboard
from id3desk.gui.panels.data.commands import TableCommands, view_action
from id3desk.gui.panels.data.notice_bar import NoticeBar
from id3desk.gui.panels.data.view import DataView
from id3desk.gui.state.document import Document
from id3desk.gui.state.jobs import Jobs
from id3desk.gui.state.results import Results
from id3desk.gui.state.selection import Selection
from id3desk.gui.toolkit.actions import Entry, action, add_choice, add_entries
from id3desk.gui.toolkit.look import follow
from id3desk.gui.toolkit.widgets import Card, Line, button, label
from id3desk.i18n import N_, _, ngettext
from id3desk.table.arrays import Ints
from id3desk.table.notice import Remedy
from id3desk.table.table import Kind

if TYPE_CHECKING:
    from id3desk.gui.panels.data.find_bar import FindBar
    from id3desk.gui.panels.data.summary_dialog import SummaryDialog

_Key = QKeySequence.StandardKey


class DataPanel(Card):
    reread_requested = Signal(object)
    table_pasted = Signal()
    """The clipboard is meant as a whole new table, not as cells of this one."""
    answer_pasted = Signal()
    """The table is locked for practice, so the clipboard is meant as the answer."""

    def __init__(
        self, document: Document, results: Results, selection: Selection, jobs: Jobs
    ) -> None:
        super().__init__(N_("Data"))
        self._document, self._results = document, results
        self._selection, self._jobs = selection, jobs
        self._worker = jobs.new_worker()
        self.view = view = DataView(document, results, selection)
        self.notices = NoticeBar(document, results, selection)
        self._count = Line(right=True)
        self._show_all = button(N_("Show all"), lambda: self.arrange(Arrangement()), "link")
        self._locked = label(N_("Locked while you answer"), "muted")
        self.heading.addWidget(self._locked)
        self.heading.addWidget(self._count)
        self.heading.addWidget(self._show_all)
        self.body.addWidget(self.notices)
        self.body.addWidget(view, 1)

        self.commands, self._clipboard = (
            TableCommands(document, view),
            Clipboard(document, jobs, view),
        )
        self.paste = action(self, N_("&Paste"), self._paste, _Key.Paste)
        cut = view_action(view, N_("Cu&t"), self._cut, _Key.Cut)
        self.on_cells = [
            cut,
            view_action(view, N_("&Copy"), self._clipboard.copy, _Key.Copy),
            self.paste,
            self.commands.clear,
            self.commands.fill,
            self.commands.mark,
            view_action(view, N_("&Select All"), view.selectAll, _Key.SelectAll),
        ]
        # Keys with no menu entry. Chinese input methods take the second of each for themselves.
        view_action(view, N_("Select the Ro&w"), view.select_row, "Ctrl+J", "Shift+Space")
        view_action(view, N_("Select the Co&lumn"), view.select_column, "Ctrl+K", "Ctrl+Space")
        self.changing = [cut, *self.commands.every]
        """The actions that only ever change the table."""
        self.finding = [
            action(
                self,
                N_("&Find and Replace..."),
                lambda: self._find_bar.summon(),
                _Key.Find,
                _Key.Replace,
                "Ctrl+H",
            ),
            action(self, N_("Find &Next"), lambda: self._find_bar.find_next(), _Key.FindNext),
        ]
        self._only_node = action(self, N_("Only the Selected &Node's Rows"), self._toggle_only_node)
        self._only_node.setCheckable(True)
        self.showing = [
            self._only_node,
            action(self, N_("Show &All Rows in Order"), self._show_all.click),
        ]

        self._node_moved = False
        for part in (view, view.verticalHeader()):
            part.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        view.customContextMenuRequested.connect(self._cell_menu)
        view.verticalHeader().customContextMenuRequested.connect(self._row_menu)
        view.header.menu_requested.connect(self._column_menu)
        view.header.sectionDoubleClicked.connect(self.commands.rename_column)
        view.cells.arranged.connect(self._describe)
        self.notices.remedy_chosen.connect(self._remedy)
        self._document.replaced.connect(self._worker.cancel)
        self._document.stepped.connect(self._arrange_again)
        self._document.changed.connect(self._describe)
        self._document.lock_changed.connect(self._describe)
        selection.node_selected.connect(lambda: setattr(self, "_node_moved", True))
        selection.focus_changed.connect(self._follow_node)
        document.view.keep("rows", lambda: view.cells.arrangement.record(), self._restore)
        follow(self, self._describe)

    @cached_property
    def _find_bar(self) -> FindBar:
        from id3desk.gui.panels.data.find_bar import FindBar

        return FindBar(self._document, self._jobs, self.view, self.body)

    @cached_property
    def summary(self) -> SummaryDialog:
        from id3desk.gui.panels.data.summary_dialog import SummaryDialog

        return SummaryDialog(self._document, self._jobs, self.view.cells, self.arrange, self)

    def select_rows(self, rows: Ints) -> None:
        """Show these rows alone, selected: scattered over a long table they would not be seen."""
        self.view.cells.arrange(Arrangement(only_rows=rows), rows)
        self.view.clearSelection()
        if len(rows):
            self.view.select(0, len(rows) - 1, 0, self.view.cells.columnCount() - 1)

    def arrange(
        self, arrangement: Arrangement, afterwards: Callable[[], object] = lambda: None
    ) -> None:
        self.view.finish_editing()
        table, focus = self._document.table, self._selection.focus

        def done(order: Ints | None) -> None:
            if table is self._document.table:
                self.view.rearrange(arrangement, order)
                afterwards()
            else:
                self.arrange(arrangement, afterwards)

        self._worker.start(
            N_("Arranging the rows..."),
            lambda _progress: arrangement.order(table, focus.reached if focus else None),
            done,
            self._jobs.failed.emit,
        )

    def _arrange_again(self) -> None:
        """Rows that an undo brings back belong in their places, not at the end."""
        arrangement = self.view.cells.arrangement
        if not arrangement.is_plain:
            self.arrange(arrangement)

    def _restore(self, record: Any) -> None:
        self._node_moved = True
        self.arrange(Arrangement.from_record(record))

    def _toggle_only_node(self) -> None:
        self.arrange(replace(self.view.cells.arrangement, only_node=self._only_node.isChecked()))

    def _follow_node(self) -> None:
        """Only on choosing a node: were it on every edit, a row could vanish while being typed."""
        if self._node_moved and self.view.cells.arrangement.only_node:
            self.arrange(self.view.cells.arrangement)
        self._node_moved = False
        self._describe()

    def _cut(self) -> None:
        if clearing := self.commands.clearing():
            self._clipboard.cut(clearing)

    def _paste(self) -> None:
        if self._document.locked:
            self.answer_pasted.emit()
            return
        self.view.finish_editing()
        in_cells = self._document.is_open and (
            self.view.hasFocus() or self.view.selectionModel().hasSelection()
        )
        if in_cells and (
            self._document.table.rows
            or self._document.is_modified
            or not self._clipboard.holds_lines()
        ):
            self._clipboard.paste()
        else:
            self.table_pasted.emit()

    def _remedy(self, remedy: Remedy) -> None:
        from id3desk.gui.panels.data.bin_dialog import BinDialog

        if remedy.options is not None:
            if self._document.allows_change():
                self.reread_requested.emit(remedy.options)
        elif self._results.summary.table is not self._document.table:
            return  # The notice is of an earlier table, and is about to be replaced.
        elif remedy.opens_bins:
            if self._document.allows_change():
                BinDialog(self._document, remedy.column, self).open()
        elif remedy.edit:
            self._document.edit(remedy.label(), remedy.edit(self._document.table))
        else:
            self.view.setFocus()
            first = partial(self.view.select, 0, 0, remedy.column, remedy.column)
            self.arrange(Arrangement(only_rows=remedy.rows), first)

    def fill_column_menu(self, menu: QMenu, index: int) -> None:
        from id3desk.gui.panels.data.bin_dialog import BinDialog
        from id3desk.gui.panels.data.column_menu import add_role_and_kind
        from id3desk.gui.panels.data.order_dialog import MOST_VALUES, OrderDialog
        from id3desk.table.recoding import can_be_binned, has_numbers

        column, now = self._document.table.columns[index], self.view.cells.arrangement
        add_role_and_kind(menu, self._document, index)
        changing = menu.actions()
        menu.addSeparator()
        for text, down in ((_("Sort &Ascending"), False), (_("Sort De&scending"), True)):
            chosen = (now.sort, now.descending) == (column.name, down)
            wanted = replace(now, sort=None if chosen else column.name, descending=down)
            add_choice(menu, text, chosen, partial(self.arrange, wanted))
        menu.addAction(_("S&ummary and Filter..."), partial(self.summary.present, index))
        binning = menu.addAction(
            _("&Bin into Ranges..."), lambda: BinDialog(self._document, index, self).open()
        )
        binning.setEnabled(can_be_binned(column))
        ordering = menu.addAction(
            _("Order the Values..."), lambda: OrderDialog(self._document, index, self).open()
        )
        is_category = column.heading.kind is Kind.CATEGORY
        ordering.setEnabled(is_category and 1 < len(column.categories.values) <= MOST_VALUES)
        selected = [self._document.table.columns[n] for n in self.view.selected_columns()]
        if 1 < len(selected) < len(self._document.table.columns) and all(
            map(has_numbers, selected)
        ):
            menu.addAction(self.commands.class_counts)
        renaming = menu.addAction(_("Rena&me"), partial(self.commands.rename_column, index))
        if self._document.locked:
            for each in (*changing, binning, ordering, renaming):
                each.setEnabled(False)

    def _popup(self, position: QPoint, entries: Sequence[Entry], column: int | None = None) -> None:
        self.view.finish_editing()
        self.view.setFocus()
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if column is not None:
            self.fill_column_menu(menu, column)
        add_entries(menu, entries)
        menu.popup(position)

    def _column_menu(self, index: int, position: QPoint) -> None:
        columns = self.view.selected_columns()
        if index not in columns or len(columns) == self.view.cells.columnCount():
            self.view.selectColumn(index)
        self._popup(position, [None, *self.commands.on_columns], index)

    def _row_menu(self, position: QPoint) -> None:
        header = self.view.verticalHeader()
        if (
            place := header.logicalIndexAt(position)
        ) >= 0 and place not in self.view.selected_places():
            self.view.selectRow(place)
        self._popup(
            header.mapToGlobal(position), [*self.on_cells[:4], None, *self.commands.on_rows]
        )

    def _cell_menu(self, position: QPoint) -> None:
        rows, columns = self.commands.on_rows, self.commands.on_columns
        entries = [*self.on_cells[:6], None, *rows, None, *columns[:3], None, self._only_node]
        self._popup(self.view.viewport().mapToGlobal(position), entries)

    def _describe(self) -> None:
        focus, model, rows = self._selection.focus, self.view.cells, self._document.table.rows
        text = ngettext("{n} row", "{n} rows", rows)
        if self._document.table.weight is not None:
            text = ngettext("{n} weighted row", "{n} weighted rows", rows)
        if model.arrangement.filters:
            text = _("{shown:,} of {rows:,} rows shown", shown=model.shown, rows=rows)
        elif focus and focus.node != ROOT:
            reaching = len(focus.ranking.sample.rows)
            text = _("{reaching:,} of {rows:,} rows reach this node", reaching=reaching, rows=rows)
        self._count.setText(text)
        self._locked.setVisible(self._document.locked)
        self._show_all.setText(_("Show all") if model.arrangement.filters else _("Unsort"))
        self._show_all.setVisible(not model.arrangement.is_plain)
        self._only_node.setChecked(model.arrangement.only_node)
