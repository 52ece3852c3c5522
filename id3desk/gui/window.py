"""The main window, which only puts the parts together."""

from functools import cached_property

from PySide6.QtCore import QPoint
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QResizeEvent
from PySide6.QtWidgets import QDialog, QMainWindow, QStackedWidget

from id3desk.gui.classroom.controls import Classroom
from id3desk.gui.desk import Desk
from id3desk.gui.evaluate_dialog import EvaluateDialog
from id3desk.gui.exporting import Exporter
from id3desk.gui.help_window import HelpWindow
from id3desk.gui.limits_dialog import LimitsDialog
from id3desk.gui.look import translated
from id3desk.gui.menus import Menus
from id3desk.gui.opening import Opener, dropped_path
from id3desk.gui.predict_dialog import PredictDialog
from id3desk.gui.recovery import Recovery
from id3desk.gui.saving import Saver
from id3desk.gui.status import StatusBar
from id3desk.gui.toolbar import Toolbar
from id3desk.gui.welcome import Welcome, program_icon
from id3desk.gui.widgets import action, message_box
from id3desk.gui.workspace import Workspace
from id3desk.i18n import N_


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.setWindowTitle("ID3 Desk")
        self.setAcceptDrops(True)
        self.setWindowIcon(program_icon())
        self.workspace = workspace = Workspace(self)
        self.saver = saver = Saver(workspace, self)
        self.opener, self.recovery = (
            Opener(workspace, saver, self),
            Recovery(workspace, saver, self),
        )
        self.welcome, self.desk = Welcome(self.opener), Desk(workspace)
        self._pages = QStackedWidget()
        self._pages.addWidget(self.welcome)
        self._pages.addWidget(self.desk)
        self.setCentralWidget(self._pages)
        status = StatusBar(workspace)
        self.setStatusBar(status)

        predict = action(self, N_("&Predict..."), lambda: self._present(self.predict_dialog), "F5")
        predict.setObjectName("predict")
        translated(predict, predict.setIconText, N_("Predict..."))
        limits = action(
            self, N_("&Limits and Pruning..."), lambda: self._present(self.limits_dialog), "Ctrl+L"
        )
        guide = action(self, N_("&Guide"), lambda: self._present(self.help_window), "F1")
        self.classroom = classroom = Classroom(workspace, self.desk, self)
        self.evaluate_dialog = EvaluateDialog(workspace, self)
        self.evaluate_dialog.rows_chosen.connect(self.desk.data.select_rows)
        self._evaluate = action(
            self,
            N_("&Evaluate..."),
            lambda: self._present(self.evaluate_dialog, low=True),
            "F7",
        )
        translated(self._evaluate, self._evaluate.setIconText, N_("Evaluate"))
        self._exporter = exporter = Exporter(
            workspace,
            saver,
            self.desk,
            self._record_case,
            lambda: self.evaluate_dialog.result_shown,
            self,
        )
        self._predict = predict
        workspace.guide_changed.connect(self._allow_predicting)
        self.menus = menus = Menus(
            self,
            workspace,
            self.desk,
            self.opener,
            saver,
            exporter,
            classroom,
            [predict, self._evaluate, limits, status.stop],
            guide,
        )
        self.toolbar = Toolbar(
            workspace.document,
            [menus.open, menus.examples, saver.save, menus.undo, menus.redo],
            limits,
            [self._evaluate, classroom.practise, exporter.menu, predict],
        )
        self.addToolBar(self.toolbar)
        self.toolbar.hide()

        self.desk.data.reread_requested.connect(self.opener.reread)
        self.desk.data.table_pasted.connect(self.opener.open_clipboard)
        saver.saved.connect(self._entitle)
        saver.saved.connect(status.refresh)
        workspace.document.changed.connect(self._entitle)
        workspace.keep(
            "case",
            self._record_case,
            lambda case: self.predict_dialog.restore(case) if case else None,
        )
        self._leaving = False
        workspace.failed.connect(lambda problem: message_box(self, problem).open())
        workspace.document.replaced.connect(self._show_desk)
        workspace.focus_changed.connect(self._settle)
        self._settled = True
        self.welcome.first.setFocus()
        self.resize(1366, 768)

    @cached_property
    def predict_dialog(self) -> PredictDialog:
        dialog = PredictDialog(self.workspace, self)
        dialog.bulk.export_requested.connect(self._exporter.export_table)
        return dialog

    @cached_property
    def limits_dialog(self) -> LimitsDialog:
        return LimitsDialog(self.workspace.document, self)

    @cached_property
    def help_window(self) -> HelpWindow:
        return HelpWindow(self)

    def _allow_predicting(self) -> None:
        """A part of a tree would give wrong answers, and the whole would give them away."""
        self._predict.setEnabled(not self.workspace.guide)
        self._evaluate.setEnabled(not self.workspace.hides_answers)
        if self.workspace.hides_answers:
            self.evaluate_dialog.close()
        if self.workspace.guide and "predict_dialog" in vars(self):
            self.predict_dialog.close()

    def _present(self, dialog: QDialog, low: bool = False) -> None:
        self.desk.data.view.finish_editing()
        if not dialog.isVisible():
            # On the left, so that the tree stays in sight.
            dialog.move(
                self.desk.mapToGlobal(
                    QPoint(20, max(self.desk.height() - dialog.height() - 30, 0) if low else 20)
                )
            )
        dialog.show()
        dialog.raise_()
        dialog.activateWindow()

    def _record_case(self) -> dict[str, str] | None:
        return self.predict_dialog.case if "predict_dialog" in vars(self) else None

    def _entitle(self) -> None:
        document = self.workspace.document
        self.setWindowTitle(f"{document.source.name.replace('[*]', '[*][*]')}[*] – ID3 Desk")
        self.setWindowModified(document.is_modified)

    def _show_desk(self) -> None:
        self.toolbar.show()
        self._pages.setCurrentWidget(self.desk)
        self._settled = False
        view = self.desk.data.view
        if self.workspace.document.table.rows:
            self.desk.tree.view.setFocus()
        else:
            view.setFocus()
            view.select(0, 0, 0, 0)
        self.desk.share_room()

    def _settle(self) -> None:
        """Size the panels for a new table's first result, and then leave them be."""
        if not self._settled and self.workspace.focus:
            self._settled = True
            self.desk.share_room()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.desk.share_room()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if dropped_path(event.mimeData()) or (event.mimeData().hasText() and not event.source()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.opener.open_mime(event.mimeData())

    def _leave(self) -> None:
        self._leaving = True
        self.close()

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._leaving and not self.saver.is_safe():
            event.ignore()
            self.saver.when_safe(self._leave)
            return
        self.hide()  # A library call in a worker may take a moment more to return.
        self.workspace.close()
        self.recovery.close()
        for dialog in self.findChildren(QDialog):
            dialog.close()
        event.accept()
