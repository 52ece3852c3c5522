"""The main window, which only puts the parts together."""

from pathlib import Path

from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QDialog, QMainWindow, QStackedWidget, QWidget

from id3desk.gui.classroom.controls import Classroom
from id3desk.gui.dialogs.launcher import Dialogs
from id3desk.gui.exporting import Exporter
from id3desk.gui.filing.opening import Opener, dropped_path
from id3desk.gui.filing.pasting import Paster
from id3desk.gui.filing.recovery import Recovery
from id3desk.gui.filing.saving import Saver
from id3desk.gui.menus import Menus
from id3desk.gui.panels.desk import Desk
from id3desk.gui.state.workspace import Workspace
from id3desk.gui.status import StatusBar
from id3desk.gui.toolbar import Toolbar
from id3desk.gui.toolkit.widgets import message_box
from id3desk.gui.welcome import Welcome, program_icon


class MainWindow(QMainWindow):
    def __init__(self, path: Path | None = None) -> None:
        """The file at `path` is read while the window is being built."""
        super().__init__()
        self.setWindowTitle("ID3 Desk")
        self.setAcceptDrops(True)
        self.setWindowIcon(program_icon())
        self.workspace = workspace = Workspace(self)
        document, jobs = workspace.document, workspace.jobs
        self.saver = saver = Saver(document, jobs, self)
        self.opener = Opener(document, jobs, saver, self)
        if path:
            self.opener.open_path(path)
        self.recovery = Recovery(document, jobs, saver, self)
        self._paster = Paster(document, self.opener, saver, self)
        self._pages = QStackedWidget()
        self.setCentralWidget(self._pages)
        self._pages.addWidget(QWidget())  # Blank, while the first file is read.
        self.desk = Desk(workspace, self._pages)
        self._pages.addWidget(self.desk)
        status = StatusBar(
            document, workspace.results, workspace.selection, workspace.estimate, jobs
        )
        self.setStatusBar(status)

        self.classroom = classroom = Classroom(workspace, self.desk, self)
        self.dialogs = dialogs = Dialogs(workspace, self.desk, self)
        status.evaluation_requested.connect(dialogs.open_unseen.trigger)
        self.exporter = exporter = Exporter(workspace, saver, self.desk, self)
        dialogs.export_requested.connect(exporter.export_predictions)
        self.menus = menus = Menus(
            self,
            document,
            self.desk,
            self.opener,
            self._paster,
            saver,
            exporter,
            classroom,
            dialogs,
            status.stop,
        )
        self.toolbar = Toolbar(
            document,
            [menus.open, menus.examples, saver.save, menus.undo, menus.redo],
            dialogs.open_settings,
            [dialogs.open_evaluate, classroom.practise, exporter.menu, dialogs.open_predict],
        )
        self.addToolBar(self.toolbar)
        self.toolbar.hide()

        self.desk.data.reread_requested.connect(self.opener.reread)
        self.desk.data.table_pasted.connect(self._paster.open_clipboard)
        saver.saved.connect(self._entitle)
        saver.saved.connect(status.refresh)
        document.changed.connect(self._entitle)
        document.annotated.connect(self._entitle)
        self._leaving = False
        jobs.failed.connect(lambda problem: message_box(self, problem).open())
        document.replaced.connect(self._show_desk)
        workspace.selection.focus_changed.connect(self._settle)
        self._settled = True
        jobs.busy_changed.connect(self._welcome)
        if path:
            jobs.busy_changed.emit()  # For the parts that were made after the reading began.
        self.resize(1366, 768)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._welcome()

    def _welcome(self) -> None:
        """The page is made only if no table is open, and none is on its way."""
        if self._pages.currentIndex() == 0 and self.isVisible() and not self.workspace.jobs.busy:
            welcome = Welcome(self.opener)
            self._pages.setCurrentIndex(self._pages.addWidget(welcome))
            welcome.first.setFocus()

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
        self.desk.tree.view.suit_room()

    def _settle(self) -> None:
        """Size the panels for a new table's first result, and then leave them be."""
        if not self._settled and self.workspace.selection.focus:
            self._settled = True
            self.desk.share_room()
            self.desk.tree.view.suit_room()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.desk.share_room()
        self.desk.tree.view.suit_room()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if dropped_path(event.mimeData()) or (event.mimeData().hasText() and not event.source()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self._paster.open_dropped(event.mimeData())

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
