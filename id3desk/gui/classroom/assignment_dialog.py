"""Setting an assignment: a table for each student, with worksheets and an answer key."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Qt, Signal, Slot
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QFormLayout,
    QLineEdit,
    QMessageBox,
    QSpinBox,
    QWidget,
)

from id3desk.explain.exercise_tables import THEMES
from id3desk.explain.exercises import MOST_DEPTH, MOST_STUDENTS
from id3desk.explain.tasks import ASKS
from id3desk.explain.worksheets import Paper
from id3desk.exports.assignments.setting import (
    Plan,
    new_folder,
    numbered_students,
    set_assignment,
    teacher_file,
)
from id3desk.files.assignment import Student
from id3desk.files.roster import read_roster
from id3desk.gui.classroom.marking_dialog import remember_teacher_file
from id3desk.gui.state.jobs import Worker
from id3desk.gui.state.workspace import Workspace
from id3desk.gui.toolkit.widgets import Line, ask, button, column, label, message_box, row
from id3desk.i18n import N_, _, listed
from id3desk.progress import Progress


class _Setting(QObject):
    """Outlives the dialog, to say what to do with the folder once a worker has written it."""

    _written = Signal()

    def __init__(self, plan: Plan, folder: Path, window: QWidget) -> None:
        super().__init__(window)
        self._plan, self._folder, self._window = plan, folder, window
        self._written.connect(self._tell)

    def write(self, progress: Progress) -> None:
        set_assignment(self._plan, self._folder, progress)
        self._written.emit()

    @Slot()
    def _tell(self) -> None:
        teacher, suffix = teacher_file(self._folder), self._plan.paper.suffix
        remember_teacher_file(teacher)
        paragraphs = [
            _("The assignment is in {folder}", folder=self._folder),
            _(
                "Send out: each student's own file from the folder “{students}”, "
                "or print {sheets}.",
                students=_("students"),
                sheets=_("worksheets") + suffix,
            ),
            _(
                "Keep to yourself: {key}, and {teacher}, which marking needs.",
                key=_("answer-key") + suffix,
                teacher=teacher.name,
            ),
        ]
        close = _("Close"), QMessageBox.ButtonRole.RejectRole, None
        ask(self._window, "\n\n".join(paragraphs), close, icon=QMessageBox.Icon.Information)


class AssignmentDialog(QDialog):
    def __init__(
        self,
        workspace: Workspace,
        worker: Worker,
        write: Callable[[Callable[[Progress], object], Path], None],
        parent: QWidget,
    ) -> None:
        super().__init__(parent)
        self.setObjectName("assignment")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(_("Set an Assignment"))
        self.setMinimumWidth(520)
        self._worker, self._write, self._window = worker, write, parent
        self._roster: list[Student] = []
        self._title = QLineEdit(placeholderText=_("Decision Trees"), maxLength=60)
        self._count = QSpinBox(minimum=1, maximum=MOST_STUDENTS, value=40)
        self._names = Line()
        self._names.setText(_("With no roster, the sheets are numbered."))
        self._source, self._format = QComboBox(), QComboBox()
        for name, (title, _columns) in THEMES.items():
            self._source.addItem(_(title), name)
        grown = workspace.results.tree
        self._criterion = "gain"
        if grown and not grown.schema.is_regression:
            self._source.addItem(_("Rows of the open table"), grown.data)
            self._criterion = grown.settings.criterion
        self._depth = QSpinBox(minimum=1, maximum=MOST_DEPTH, value=2)
        self._asks = {name: QCheckBox(_(ASKS[name][0])) for name in ASKS}
        self._format.addItem("PDF", ".pdf")
        self._format.addItem("Word", ".docx")
        self._worked = QCheckBox(_("Worked solutions in the key (about four pages a student)"))
        self._tables = QCheckBox(_("Each student's table as CSV too"))
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self._go = buttons.addButton(
            _("Create the Assignment..."), QDialogButtonBox.ButtonRole.AcceptRole
        )
        buttons.accepted.connect(self._make)
        buttons.rejected.connect(self.reject)
        for box in self._asks.values():
            box.setChecked(True)
            box.toggled.connect(self._allow)
        worker.stopped.connect(self._allow)
        self.finished.connect(worker.cancel)
        self._lay_out(buttons)

    def _lay_out(self, buttons: QDialogButtonBox) -> None:
        form = QFormLayout(self)
        roster = row(self._count, button(N_("Choose a &Roster..."), self._choose_roster), None)
        asks = list(self._asks.values())
        for title, buddy, field in (
            (N_("&Title"), self._title, row(self._title)),
            (N_("&Students"), self._count, column(roster, self._names, spacing=4)),
            (N_("&About"), self._source, row(self._source)),
            (N_("&Depth of the tree"), self._depth, row(self._depth, None)),
            (N_("As&k for"), asks[0], column(*asks, spacing=4)),
            (
                N_("&Format of the sheets"),
                self._format,
                column(self._format, self._worked, self._tables),
            ),
        ):
            form.addRow(caption := label(title), field)
            caption.setBuddy(buddy)
        caution = N_(
            "This is for coursework, not for exams: a student can type the table into the program."
        )
        form.addRow(label(caution, "muted", wrap=True))
        form.addRow(buttons)

    def _asked(self) -> list[str]:
        return [name for name, box in self._asks.items() if box.isChecked()]

    def _allow(self) -> None:
        self._go.setEnabled(bool(self._asked()))

    def _choose_roster(self) -> None:
        if name := QFileDialog.getOpenFileName(self, _("A table of student numbers and names"))[0]:
            self._go.setEnabled(False)
            reading = partial(read_roster, Path(name))
            self._worker.start(N_("Reading the table..."), reading, self._take, self._refuse)

    def _take(self, students: list[Student]) -> None:
        self._roster = students
        self._count.setRange(len(students), len(students))
        self._count.setEnabled(False)
        self._names.setText(listed(students, 12))
        self._allow()

    def _refuse(self, problem: str) -> None:
        self._allow()
        message_box(self, problem).open()

    def _make(self) -> None:
        place = QFileDialog.getExistingDirectory(self, _("Where to put the assignment's folder"))
        if not place:
            return
        plan = Plan(
            self._roster or numbered_students(self._count.value()),
            self._source.currentData(),
            self._title.text(),
            self._asked(),
            self._depth.value(),
            self._criterion,
            paper=Paper(self._format.currentData(), sides=2, worked=self._worked.isChecked()),
            tables=self._tables.isChecked(),
        )
        folder = new_folder(plan, Path(place))
        self._write(_Setting(plan, folder, self._window).write, folder)
        self.accept()
