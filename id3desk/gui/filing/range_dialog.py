"""Choose the Range: the user shows where on which sheet the table is."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QLineEdit, QWidget

from id3desk.errors import InputError
from id3desk.files.areas import Area
from id3desk.files.read import Reading, ReadOptions
from id3desk.gui.filing.sheet_view import SheetView
from id3desk.gui.state.document import Source
from id3desk.gui.state.jobs import Worker
from id3desk.gui.toolkit.widgets import button, column, fit_to_screen, label, row
from id3desk.i18n import N_, _


class RangeDialog(QDialog):
    chosen = Signal(object)
    """The options with which to read the source."""

    def __init__(
        self, source: Source, sheet: str | None, area: Area | None, worker: Worker, parent: QWidget
    ) -> None:
        """Without an `area`, the block that is most like a table is outlined."""
        super().__init__(parent)
        self.setObjectName("range-dialog")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(_("Choose the Range"))
        self._source, self._worker = source, worker
        self._view, self._sheets, self._range = SheetView(), QComboBox(), QLineEdit()
        self._sheets.setMaximumWidth(220)
        self._range.setFixedWidth(130)
        self._range.setPlaceholderText("B3:G17")
        self._transpose = QCheckBox(_("The table lies on its &side"))
        self._transpose.setChecked(source.options.transpose)
        self._hint, self._size = label(wrap=True), label(style="muted")
        self._sheet_title, range_title = label(N_("S&heet")), label(N_("&Range"))
        self._sheet_title.setBuddy(self._sheets)
        range_title.setBuddy(self._range)
        self._open = button(N_("&Open"), self.accept, "primary")
        self._open.setDefault(True)
        self.setLayout(
            column(
                self._hint,
                row(self._sheet_title, self._sheets, range_title, self._range, self._size, None),
                self._view,
                row(self._transpose, None, button(N_("Cancel"), self.reject), self._open),
                spacing=10,
                margins=(14, 14, 14, 14),
            )
        )
        self._sheets.hide()
        self._sheet_title.hide()
        self.resize(900, 600)
        fit_to_screen(self)
        self._view.dragged.connect(self._name)
        self._range.textEdited.connect(self._typed)
        self._sheets.textActivated.connect(partial(self._load, area=None))
        self._load(sheet, area)

    def _load(self, sheet: str | None, area: Area | None) -> None:
        read = self._source.read
        assert read
        options = ReadOptions(sheet=sheet, encoding=self._source.options.encoding, as_it_is=True)
        self._view.setEnabled(False)
        self._name(None)
        self._hint.setText(_("Reading the table..."))
        self._worker.start(
            N_("Reading the table..."),
            partial(read, options),
            lambda reading: self._show(reading, area or reading.area),
            self._hint.setText,
        )

    def _show(self, reading: Reading, area: Area | None) -> None:
        if not reading.grid:
            self.reject()  # The file has become a project or an ARFF file since it was opened.
            return
        self._hint.setText(
            _("Drag over the table with its headings, or hold Shift and press the arrow keys.")
        )
        self._sheets.clear()
        self._sheets.addItems(reading.sheets)
        self._sheets.setCurrentText(reading.sheet or "")
        for each in (self._sheets, self._sheet_title):
            each.setVisible(len(reading.sheets) > 1)
        self._view.depict(reading.grid)
        self._view.setEnabled(True)
        self._view.setFocus()
        self._view.outline(area)
        self._name(area)

    def _name(self, area: Area | None) -> None:
        self._range.setText(str(area or ""))
        self._measure(area)

    def _typed(self, text: str) -> None:
        area = None
        with suppress(InputError):  # It is only half typed.
            area = Area.named(text)
        self._view.outline(area)
        self._measure(area)

    def _measure(self, area: Area | None) -> None:
        rows, columns = area.size if area else (0, 0)
        self._size.setText(f"{rows:,} × {columns:,}" if area else "")
        self._open.setEnabled(min(rows, columns) > 1 and self._view.isEnabled())

    def done(self, result: int) -> None:
        self._worker.cancel()
        super().done(result)
        if result == QDialog.DialogCode.Accepted:
            self.chosen.emit(
                replace(
                    self._source.options,
                    sheet=self._sheets.currentText() or None,
                    range=str(self._view.area),
                    transpose=self._transpose.isChecked(),
                    header=None,
                    target=None,
                    whole=False,
                )
            )
