"""The limits on growth. The tree follows each change at once."""

from dataclasses import replace

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QDoubleSpinBox, QFormLayout, QWidget

from id3desk.gui.document import Document
from id3desk.gui.look import translated
from id3desk.gui.widgets import label
from id3desk.i18n import N_, _

_LIMITS = {
    # setting: (title, the value that means no limit, most, step, decimals)
    "max_depth": (N_("Maximum &depth"), -1, 100_000, 1, 0),
    "min_leaf": (N_("Least &rows in a leaf"), 0, 50_000_000, 1, 0),
    "min_gain": (N_("Least &gain"), 0, 8, 0.01, 3),
}


class LimitsDialog(QDialog):
    def __init__(self, document: Document, parent: QWidget) -> None:
        super().__init__(parent)
        self.setObjectName("limits")
        translated(self, self.setWindowTitle, N_("Limits"))
        self._document = document
        self._typing = False
        self._boxes: dict[str, QDoubleSpinBox] = {}
        form = QFormLayout(self)
        for name, (title, none, most, step, decimals) in _LIMITS.items():
            box = self._boxes[name] = QDoubleSpinBox(decimals=decimals, singleStep=step)
            box.setObjectName(name)
            box.setRange(none, most)
            translated(box, box.setSpecialValueText, N_("no limit"))
            caption = label(title)
            caption.setBuddy(box)
            form.addRow(caption, box)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.close)
        form.addRow(buttons)
        self._refresh()
        for name, box in self._boxes.items():
            box.valueChanged.connect(lambda value, name=name: self._apply(name, value))
        document.changed.connect(self._refresh)

    def _refresh(self) -> None:
        for name, box in () if self._typing else self._boxes.items():
            value = getattr(self._document.settings, name)
            box.blockSignals(True)
            box.setValue(box.minimum() if value is None else value)
            box.blockSignals(False)

    def _apply(self, name: str, value: float) -> None:
        settings = self._document.settings
        if name == "max_depth":
            settings = replace(settings, max_depth=None if value < 0 else int(value))
        else:
            settings = replace(settings, **{name: value})  # type: ignore[arg-type]
        self._typing = True
        self._document.configure(_("Change Limit"), settings)
        self._typing = False
