"""Asking who hands the lab report in, and for their conclusions."""

from PySide6.QtWidgets import QCheckBox, QDialog, QFormLayout, QLineEdit, QPlainTextEdit, QWidget

from id3desk.explain.authorship import Authorship
from id3desk.gui.toolkit.look import look
from id3desk.gui.toolkit.storage import preferences
from id3desk.gui.toolkit.widgets import button, column, label, row
from id3desk.i18n import N_, _

_FIELDS = {
    "student-name": N_("Your &name"),
    "student-number": N_("Student n&umber"),
    "student-class": N_("Your c&lass"),
}


class ReportDialog(QDialog):
    """It opens for every report, so that on a shared computer nobody hands in another's name."""

    def __init__(self, last: Authorship, parent: QWidget) -> None:
        super().__init__(parent)
        self.setObjectName("lab-report")
        self.setWindowTitle(_("Lab Report"))
        form = QFormLayout()
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        kept = [str(preferences().value(key, "")) for key in _FIELDS]
        texts = kept if any(kept) else (last.name, last.number, last.class_name)
        self._fields = {key: QLineEdit(text) for key, text in zip(_FIELDS, texts, strict=True)}
        for key, field in self._fields.items():
            field.setObjectName(key)
            field.setMaxLength(60)
            form.addRow(_(_FIELDS[key]), field)
        self._is_kept = QCheckBox(_("Remember them on this computer"))
        self._is_kept.setObjectName("remember-student")
        self._is_kept.setChecked(any(kept))
        self._is_kept.toggled.connect(self._remember)
        form.addRow("", self._is_kept)
        self._conclusion = QPlainTextEdit(last.conclusion)
        self._conclusion.setObjectName("conclusion")
        self._conclusion.setTabChangesFocus(True)
        # The style sheet leaves text areas unframed, as they usually fill a panel.
        colour = look().palette.rule
        self._conclusion.setStyleSheet(
            f"QPlainTextEdit {{ border: 1px solid {colour}; border-radius: 6px; padding: 4px }}"
        )
        self._conclusion.setPlaceholderText(
            _("Kept with the project. Leave it empty for ruled lines to write on.")
        )
        form.addRow(_("&Conclusions"), self._conclusion)
        formats = label(
            N_("You can save it as Word or PDF, or save the calculation alone as Excel formulas."),
            "muted",
            wrap=True,
        )
        save = button(N_("Save..."), self.accept)
        buttons = row(None, button(N_("Cancel"), self.reject), save)
        self.setLayout(column(form, formats, buttons, spacing=12, margins=(16, 14, 16, 14)))
        save.setDefault(True)
        self.accepted.connect(self._remember)
        self.resize(560, 400)

    @property
    def authorship(self) -> Authorship:
        name, number, class_name = (each.text().strip() for each in self._fields.values())
        return Authorship(name, number, class_name, self._conclusion.toPlainText())

    def _remember(self) -> None:
        for key, field in self._fields.items():
            preferences().setValue(key, field.text().strip() * self._is_kept.isChecked())
