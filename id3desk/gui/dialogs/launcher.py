"""The actions that open the dialogs. Each dialog is made on first use, so the start is quick."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import QObject, QPoint, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QDialog, QWidget

from id3desk.gui.panels.desk import Desk
from id3desk.gui.state.workspace import Workspace
from id3desk.gui.toolkit.actions import action
from id3desk.gui.toolkit.look import translated
from id3desk.gui.toolkit.widgets import fit_to_screen
from id3desk.i18n import N_

if TYPE_CHECKING:
    from id3desk.gui.dialogs.about import AboutDialog
    from id3desk.gui.dialogs.check import CheckDialog
    from id3desk.gui.dialogs.entropy.dialog import EntropyDialog
    from id3desk.gui.dialogs.evaluate import EvaluateDialog
    from id3desk.gui.dialogs.guide import GuideWindow
    from id3desk.gui.dialogs.predict import PredictDialog
    from id3desk.gui.dialogs.settings.dialog import SettingsDialog

_Dialog = TypeVar("_Dialog", bound=QDialog)


class Dialogs(QObject):
    export_requested = Signal(object)
    """A table of predictions."""

    def __init__(self, workspace: Workspace, desk: Desk, window: QWidget) -> None:
        super().__init__(window)
        self._workspace, self._desk, self._window = workspace, desk, window
        self.open_predict = action(
            window, N_("&Predict..."), lambda: self._present(self.predict, margin=4), "F5"
        )
        self.open_evaluate = action(
            window, N_("&Evaluate..."), lambda: self._present(self.evaluate, low=True), "F7"
        )
        self.open_unseen = action(
            window, N_("Test on &Unseen Rows..."), self._show_estimate, "Shift+F7"
        )
        self.open_entropy = action(
            window, N_("Entropy from &Zero..."), lambda: self._raise(self.entropy)
        )
        self.open_check = action(
            window, N_("&Check My Result..."), lambda: self._present(self.check, margin=4)
        )
        self.open_settings = action(
            window,
            N_("&Limits, Splits and Pruning..."),
            lambda: self._present(self.settings, margin=4),
            "Ctrl+L",
        )
        self.open_guide = action(window, N_("&Guide"), lambda: self._raise(self.guide), "F1")
        self.open_about = action(window, N_("&About ID3 Desk"), lambda: self.about.open())
        self.open_about.setMenuRole(QAction.MenuRole.AboutRole)
        self.open_predict.setObjectName("predict")
        translated(self, self.open_predict.setIconText, N_("Predict..."))
        translated(self, self.open_evaluate.setIconText, N_("Evaluate"))
        workspace.lesson.changed.connect(self._allow)

    @cached_property
    def predict(self) -> PredictDialog:
        from id3desk.gui.dialogs.predict import PredictDialog

        state = self._workspace
        dialog = PredictDialog(
            state.document, state.results, state.selection, state.case, state.jobs, self._window
        )
        dialog.bulk.export_requested.connect(self.export_requested)
        return self._over_the_left(dialog, 450)

    @cached_property
    def evaluate(self) -> EvaluateDialog:
        from id3desk.gui.dialogs.evaluate import EvaluateDialog

        dialog = EvaluateDialog(self._workspace.document, self._workspace.evaluator, self._window)
        dialog.rows_chosen.connect(self._desk.data.select_rows)
        return dialog

    @cached_property
    def settings(self) -> SettingsDialog:
        from id3desk.gui.dialogs.settings.dialog import SettingsDialog

        state = self._workspace
        dialog = SettingsDialog(state.document, state.selection, state.jobs, self._window)
        return self._over_the_left(dialog, 440)

    @cached_property
    def check(self) -> CheckDialog:
        from id3desk.gui.dialogs.check import CheckDialog

        state = self._workspace
        dialog = CheckDialog(state.document, state.selection, state.jobs, self._window)
        return self._over_the_left(dialog, 470)

    @cached_property
    def guide(self) -> GuideWindow:
        from id3desk.gui.dialogs.guide import GuideWindow

        return GuideWindow(self._workspace.jobs, self._window)

    @cached_property
    def entropy(self) -> EntropyDialog:
        from id3desk.gui.dialogs.entropy.dialog import EntropyDialog

        return EntropyDialog(self._workspace.selection, self._window)

    @cached_property
    def about(self) -> AboutDialog:
        from id3desk.gui.dialogs.about import AboutDialog

        return AboutDialog(self._window)

    def _over_the_left(self, dialog: _Dialog, least_width: int) -> _Dialog:
        """It covers the table and the ranking, and leaves the tree and its working in sight."""
        dialog.resize(max(self._desk.data.width(), least_width), min(self._desk.height() - 30, 760))
        return dialog

    def _is_made(self, dialog: str) -> bool:
        return dialog in vars(self)

    def _allow(self) -> None:
        allowed = self._workspace.lesson.allowed
        self.open_predict.setEnabled(allowed.predicting)
        # The page on entropy would work out a practice question's answer.
        for each in (self.open_evaluate, self.open_unseen, self.open_entropy, self.open_check):
            each.setEnabled(allowed.evaluating)
        for name, may_stay in (
            ("predict", allowed.predicting),
            ("evaluate", allowed.evaluating),
            ("check", allowed.evaluating),
            ("entropy", allowed.evaluating),
            ("settings", not allowed.lock),
        ):
            if not may_stay and self._is_made(name):
                getattr(self, name).close()

    def _show_estimate(self) -> None:
        self._desk.data.view.finish_editing()
        self._workspace.estimate.hand_over()
        self.evaluate.show_first_tab()
        self._present(self.evaluate, low=True)

    def _present(self, dialog: QDialog, low: bool = False, margin: int = 20) -> None:
        self._desk.data.view.finish_editing()
        if not dialog.isVisible():
            # On the left, so that the tree stays in sight.
            top = max(self._desk.height() - dialog.height() - 30, 0) if low else margin
            dialog.move(self._desk.mapToGlobal(QPoint(margin, top)))
        self._raise(dialog)

    @staticmethod
    def _raise(dialog: QDialog) -> None:
        if not dialog.isVisible():
            fit_to_screen(dialog)
        dialog.show()
        dialog.raise_()
        dialog.activateWindow()
