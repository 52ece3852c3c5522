"""Every setting but the method. The tree follows each change at once."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QDialog, QScrollArea, QTabWidget, QWidget

from id3desk.gui.dialogs.settings.fields import LIMITS, PRUNING, SPLITS, Situation
from id3desk.gui.dialogs.settings.pruning_view import PruningView
from id3desk.gui.dialogs.settings.rows import AlphaRow, SettingRow, row_for
from id3desk.gui.state.document import Document
from id3desk.gui.state.jobs import Jobs
from id3desk.gui.state.methods import in_force
from id3desk.gui.state.selection import Selection
from id3desk.gui.toolkit.actions import action
from id3desk.gui.toolkit.look import follow, translated
from id3desk.gui.toolkit.widgets import button, column
from id3desk.i18n import N_, _

_GROUPS = {N_("Pruning"): PRUNING, N_("Limits"): LIMITS, N_("Splits"): SPLITS}


class SettingsDialog(QDialog):
    def __init__(
        self, document: Document, selection: Selection, jobs: Jobs, parent: QWidget
    ) -> None:
        super().__init__(parent)
        self.setObjectName("settings")
        translated(self, self.setWindowTitle, N_("Limits, Splits and Pruning"))
        self._document, self._selection = document, selection
        self.tabs = QTabWidget()
        self._pages: list[list[SettingRow]] = []
        why = PruningView(document, selection, jobs)
        for place, (title, fields) in enumerate(_GROUPS.items()):
            rows = list(map(row_for, fields))
            self._pages.append(rows)
            main = [each for each in rows if not each.field.is_minor]
            minor = [each for each in rows if each.field.is_minor]
            self.tabs.addTab(self._scrolling(*main, *[why] * (fields is PRUNING), *minor), "")
            translated(self, partial(self.tabs.setTabText, place), title)
            for each in rows:
                each.chosen.connect(self._apply)
                if isinstance(each, AlphaRow):
                    why.add_under_table(each)  # The chart and the table set it too.
                    why.alpha_found.connect(each.show_found)
        self.tabs.setCornerWidget(button(N_("Close"), self.close, "small"))
        self.setLayout(column(self.tabs, margins=(12, 8, 6, 6)))
        # The main window's keys do not reach a dialog.
        self.addAction(action(self, N_("&Undo"), document.undo, "Ctrl+Z"))
        self.addAction(action(self, N_("&Redo"), document.redo, "Ctrl+Y", "Ctrl+Shift+Z"))
        document.changed.connect(self._refresh)
        selection.tree_changed.connect(self._refresh)
        follow(self, self._refresh)

    @staticmethod
    def _scrolling(*widgets: QWidget) -> QScrollArea:
        page, area = QWidget(), QScrollArea(widgetResizable=True)
        page.setProperty("look", "plain")
        page.setLayout(column(*widgets, None, spacing=7, margins=(0, 8, 6, 0)))
        area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        area.setWidget(page)
        return area

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._refresh()

    def _refresh(self) -> None:
        document, tree = self._document, self._selection.tree
        now = Situation.of(in_force(document), document.table, tree.data if tree else None)
        for place, rows in enumerate(self._pages):
            for each in rows:
                each.setVisible(each.field.applies(now))
                each.depict(now)
            self.tabs.setTabVisible(place, not all(each.isHidden() for each in rows))

    def _apply(self, values: Mapping[str, Any]) -> None:
        self._document.configure(_("Change Setting"), replace(self._document.settings, **values))
