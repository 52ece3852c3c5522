"""Marking a class: the teacher's file and the hand-ins go in, and a gradebook comes out."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QFormLayout,
    QPlainTextEdit,
    QWidget,
)

from id3desk.exports.assignments.gradebook import write_gradebook
from id3desk.exports.assignments.marks import ClassMarks, mark_class
from id3desk.files.assignment import SET_SUFFIX
from id3desk.gui.filing.saving import Saver
from id3desk.gui.state.jobs import Worker
from id3desk.gui.toolkit import storage
from id3desk.gui.toolkit.widgets import Line, button, label, row
from id3desk.i18n import N_, _

_LATEST = "teacher_file"


def remember_teacher_file(path: Path) -> None:
    """The dialog opens with it."""
    storage.preferences().setValue(_LATEST, str(path.absolute()))


class MarkingDialog(QDialog):
    def __init__(self, worker: Worker, saver: Saver, parent: QWidget) -> None:
        super().__init__(parent)
        self.setObjectName("marking")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(_("Mark Hand-ins"))
        self.resize(620, 400)
        self._worker, self._saver = worker, saver
        self._teacher: Path | None = None
        self._hand_ins: Path | None = None
        self._marks: ClassMarks | None = None
        self._teacher_name, self._hand_ins_name = Line(), Line()
        self._summary = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self._summary.setAccessibleName(_("Marks"))
        self._summary.setPlaceholderText(
            _("Choose the teacher's file that was written with the assignment, and the hand-ins.")
        )
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        role = QDialogButtonBox.ButtonRole.AcceptRole
        self._save = buttons.addButton(_("Save the Gradebook..."), role)
        self._save.setEnabled(False)
        buttons.accepted.connect(self._choose_gradebook)
        buttons.rejected.connect(self.reject)
        self.finished.connect(worker.cancel)
        form = QFormLayout(self)
        teacher = button(N_("&Choose..."), self._choose_teacher)
        folder = button(N_("A &Folder..."), self._choose_folder)
        archive = button(N_("A &Zip..."), self._choose_zip)
        form.addRow(label(N_("Teacher's file")), row(teacher, self._teacher_name))
        form.addRow(label(N_("Hand-ins")), row(folder, archive, self._hand_ins_name))
        form.addRow(self._summary)
        form.addRow(buttons)
        if (latest := Path(str(storage.preferences().value(_LATEST, "")))).is_file():
            self._take_teacher(latest)

    def _start(self) -> str:
        return str(self._teacher.parent) if self._teacher else ""

    def _choose_teacher(self) -> None:
        title = _("Teacher's file")
        filters = f"{title} (*{SET_SUFFIX})"
        if name := QFileDialog.getOpenFileName(self, title, self._start(), filters)[0]:
            remember_teacher_file(Path(name))
            self._take_teacher(Path(name))

    def _take_teacher(self, path: Path) -> None:
        self._teacher = path
        self._teacher_name.setText(f"{path.parent.name}/{path.name}")
        self._summary.setPlaceholderText(_("Choose the folder or the zip of hand-ins."))
        self._mark()

    def _choose_folder(self) -> None:
        self._take(QFileDialog.getExistingDirectory(self, _("Hand-ins"), self._start()))

    def _choose_zip(self) -> None:
        self._take(QFileDialog.getOpenFileName(self, _("Hand-ins"), self._start(), "*.zip")[0])

    def _take(self, name: str) -> None:
        if name:
            self._hand_ins = Path(name)
            self._hand_ins_name.setText(self._hand_ins.name)
            self._mark()

    def _mark(self) -> None:
        if self._teacher and self._hand_ins:
            self._save.setEnabled(False)
            self._summary.setPlainText(_("Marking..."))
            work = partial(mark_class, self._teacher, self._hand_ins)
            self._worker.start(N_("Marking..."), work, self._show, self._summary.setPlainText)

    def _show(self, marks: ClassMarks) -> None:
        self._marks = marks
        self._summary.setPlainText("\n".join(marks.summary()))
        self._save.setEnabled(True)

    def _choose_gradebook(self) -> None:
        marks, saver = self._marks, self._saver
        assert marks and self._teacher

        def write(path: Path) -> None:
            saver.export(lambda _progress: write_gradebook(marks, path), path)
            self.accept()

        # A whole path, so that it is offered beside the teacher's file.
        stem = str(self._teacher.absolute().with_name(_("gradebook")))
        saver.choose(_("Gradebook"), stem, {".xlsx": _("Excel workbook")}, write)
