"""The one toolbar: open, undo, the target and the criterion, predict."""

from dataclasses import replace

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QComboBox, QMenu, QSizePolicy, QToolBar, QToolButton, QWidget

from id3desk.engine.criteria import CRITERIA
from id3desk.engine.settings import Settings
from id3desk.gui.document import Document
from id3desk.gui.look import follow, translated
from id3desk.gui.widgets import label
from id3desk.i18n import N_, _
from id3desk.table.edits import set_role
from id3desk.table.table import Role


class Toolbar(QToolBar):
    def __init__(
        self,
        document: Document,
        left: list[QAction | QMenu],
        limits: QAction,
        right: list[QAction | QMenu],
    ) -> None:
        super().__init__(movable=False)
        self.toggleViewAction().setVisible(False)
        translated(self, self.setAccessibleName, N_("Toolbar"))
        self._document = document
        self._add(left)
        self.target, self.criterion = (
            self._combo(N_("Target"), "target"),
            self._combo(N_("Criterion"), "criterion"),
        )
        self.target.setMaximumWidth(190)
        self.addAction(limits)
        self._limits = self._button(limits)
        spacer = QWidget()
        spacer.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.addWidget(spacer)
        self._add(right)
        self._button(self.actions()[-1]).setProperty("look", "primary")
        self._names: list[str] = []
        self.criterion.addItems(list(CRITERIA))
        follow(self, self._reword)
        self.target.currentIndexChanged.connect(self._choose_target)
        self.criterion.currentIndexChanged.connect(self._choose_criterion)
        document.changed.connect(self._refresh)

    def _add(self, entries: list[QAction | QMenu]) -> None:
        for each in entries:
            self.addAction(each.menuAction() if isinstance(each, QMenu) else each)
            if isinstance(each, QMenu):
                self._button(each.menuAction()).setPopupMode(
                    QToolButton.ToolButtonPopupMode.InstantPopup
                )

    def _button(self, action: QAction) -> QToolButton:
        widget = self.widgetForAction(action)
        assert isinstance(widget, QToolButton)
        return widget

    def _combo(self, title: str, name: str) -> QComboBox:
        caption, combo = label(title, "muted"), QComboBox()
        combo.setObjectName(name)
        caption.setContentsMargins(12, 0, 2, 0)
        combo.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        translated(combo, combo.setAccessibleName, title)
        self.addWidget(caption)
        self.addWidget(combo)
        return combo

    def _reword(self) -> None:
        for place, criterion in enumerate(CRITERIA.values()):
            self.criterion.setItemText(place, _(criterion.title))
        self._refresh()

    def _refresh(self) -> None:
        table, settings = self._document.table, self._document.settings
        for combo in (self.target, self.criterion):
            combo.blockSignals(True)
        if table.names != self._names:
            self._names = table.names
            self.target.clear()
            self.target.addItems(self._names)
        self.target.setCurrentIndex(-1 if table.target is None else table.target)
        self.criterion.setCurrentIndex(list(CRITERIA).index(settings.criterion))
        for combo in (self.target, self.criterion):
            combo.blockSignals(False)
        limited = settings.unaided != Settings(settings.criterion)
        self._limits.defaultAction().setIconText(_("Limits: on") if limited else _("Limits..."))

    def _choose_target(self, index: int) -> None:
        self._document.edit(
            _("Change Target"), set_role(self._document.table, [index], Role.TARGET)
        )

    def _choose_criterion(self, index: int) -> None:
        settings = replace(self._document.settings, criterion=list(CRITERIA)[index])
        self._document.configure(_("Change Criterion"), settings)
