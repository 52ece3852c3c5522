"""The one toolbar: open, undo, the target and the criterion, predict."""

from dataclasses import replace

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QComboBox, QMenu, QSizePolicy, QToolBar, QToolButton, QWidget

from id3desk.engine.criteria import CRITERIA
from id3desk.engine.settings import Settings
from id3desk.gui.state.document import Document
from id3desk.gui.toolkit.look import follow, translated
from id3desk.gui.toolkit.widgets import label
from id3desk.i18n import N_, _
from id3desk.table.edits import set_role
from id3desk.table.table import Role

METHOD_TITLES = {
    **{name: each.title for name, each in CRITERIA.items()},
    "c4.5": N_("C4.5"),
    "cart": N_("CART"),
}
"""ID3 under each criterion, and then the other methods."""


def method_of(settings: Settings) -> str:
    return settings.criterion if settings.method == "id3" else settings.method


def _with_criterion(settings: Settings, name: str) -> Settings:
    return replace(
        settings if settings.method == "id3" else settings.as_method("id3"), criterion=name
    )


def with_method(settings: Settings, name: str) -> Settings:
    return _with_criterion(settings, name) if name in CRITERIA else settings.as_method(name)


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
            self._combo(N_("Method"), "criterion"),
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
        self.criterion.addItems(list(METHOD_TITLES))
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
        for place, title in enumerate(METHOD_TITLES.values()):
            self.criterion.setItemText(place, _(title))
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
        self.criterion.setCurrentIndex(list(METHOD_TITLES).index(method_of(settings)))
        for combo in (self.target, self.criterion):
            combo.blockSignals(False)
        limited = settings.max_depth is not None or settings.min_leaf or settings.min_gain
        text = _("Limits: on") if limited else _("Pruning...")
        self._limits.defaultAction().setIconText(
            text if settings.prune == "none" else _("Pruning: on")
        )

    def _choose_target(self, index: int) -> None:
        self._document.edit(
            _("Change Target"), set_role(self._document.table, [index], Role.TARGET)
        )

    def _choose_criterion(self, index: int) -> None:
        settings = with_method(self._document.settings, list(METHOD_TITLES)[index])
        self._document.configure(_("Change Method"), settings)
