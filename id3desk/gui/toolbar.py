"""The one toolbar: open, undo, the target, the method and the pruning, predict."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QComboBox, QMenu, QSizePolicy, QToolBar, QToolButton, QWidget

from id3desk.engine.settings import Settings
from id3desk.explain.about_pruning import PRUNINGS
from id3desk.gui.state.document import Document
from id3desk.gui.state.methods import choose_method, in_force, method_in_force, methods_offered
from id3desk.gui.toolkit.choices import drop_down, offer
from id3desk.gui.toolkit.look import follow, translated
from id3desk.gui.toolkit.widgets import label, row
from id3desk.i18n import N_, _
from id3desk.table.edits import set_role
from id3desk.table.table import Role


class Toolbar(QToolBar):
    def __init__(
        self,
        document: Document,
        left: list[QAction | QMenu],
        pruning: QAction,
        right: list[QAction | QMenu],
    ) -> None:
        super().__init__(movable=False)
        self.toggleViewAction().setVisible(False)
        translated(self, self.setAccessibleName, N_("Toolbar"))
        self._document = document
        opening, examples, save, undo, redo = map(self._add, left)
        self._spared = [redo, save]
        """What gives way in a narrow window, first to last. All of it is in the menus too."""
        self.target, self.criterion = (
            self._combo(N_("Target"), "target"),
            self._combo(N_("Method"), "criterion"),
        )
        self._spared += [undo, examples, opening]
        self.target.setMaximumWidth(190)
        self._add(pruning)
        self._pruning = pruning
        spacer = QWidget()
        spacer.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.addWidget(spacer)
        self._spared += map(self._add, right[:-1])
        self._add(right[-1], "primary")
        follow(self, self._reword)
        self.target.currentIndexChanged.connect(self._choose_target)
        self.criterion.currentIndexChanged.connect(self._choose_method)
        document.changed.connect(self._refresh)
        document.lock_changed.connect(self._refresh)

    def _add(self, entry: QAction | QMenu, style: str = "") -> QAction:
        """Gives the button's own slot, which can be hidden while the entry stays in its menu."""
        button = QToolButton()
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        button.setDefaultAction(entry.menuAction() if isinstance(entry, QMenu) else entry)
        if isinstance(entry, QMenu):
            button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        button.setProperty("look", style)
        holder = QWidget()  # Showing a slot enables its widget, which must not be the button.
        holder.setLayout(row(button))
        return self.addWidget(holder)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        """Left to itself, Qt would hide the buttons on the right, which matter most."""
        for each in self._spared:
            each.setVisible(True)
        for each in self._spared:
            each.setVisible(self.sizeHint().width() <= self.width())

    def _combo(self, title: str, name: str) -> QComboBox:
        caption, combo = label(title, "muted"), drop_down(name, title)
        caption.setContentsMargins(12, 0, 2, 0)
        self._spared.append(self.addWidget(caption))
        self.addWidget(combo)
        return combo

    def _reword(self) -> None:
        self._refresh()
        QTimer.singleShot(0, self, self._fit)

    def _refresh(self) -> None:
        document = self._document
        table, methods = document.table, methods_offered(document)
        target = None if table.target is None else table.names[table.target]
        resized = offer(self.target, table.names, target)
        resized |= offer(self.criterion, methods, method_in_force(document))
        for combo in (self.target, self.criterion):
            combo.setEnabled(not document.locked)
        text = _pruning_text(in_force(document))
        if resized or text != self._pruning.iconText():
            self._pruning.setIconText(text)
            QTimer.singleShot(0, self, self._fit)  # Once the new sizes have reached the layout.

    def _choose_target(self, index: int) -> None:
        self._document.edit(
            _("Change Target"), set_role(self._document.table, [index], Role.TARGET)
        )

    def _choose_method(self) -> None:
        choose_method(self._document, self.criterion.currentData())


def _pruning_text(settings: Settings) -> str:
    if settings.prune != "none":
        return _(PRUNINGS[settings.prune].short_title)
    is_capped = settings.max_depth is not None or settings.max_leaves is not None
    least = (settings.min_leaf, settings.min_gain, settings.min_split, settings.min_branch)
    return _("Limits: on") if is_capped or any(least) else _("Pruning...")
