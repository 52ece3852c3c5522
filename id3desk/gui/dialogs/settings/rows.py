"""One setting on screen: its control, and under it the line that explains it."""

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QWidget

from id3desk.gui.dialogs.settings.fields import Field, Number, Option, Situation
from id3desk.gui.dialogs.settings.number_box import NumberBox
from id3desk.gui.toolkit.choices import offer
from id3desk.gui.toolkit.look import translated
from id3desk.gui.toolkit.widgets import column, label, row
from id3desk.i18n import N_, _


class SettingRow(QWidget):
    chosen = Signal(object)
    """The new values, by the settings' names."""

    def __init__(self, field: Field, control: QWidget, *beside: QWidget) -> None:
        super().__init__()
        self.field = field
        control.setObjectName(field.name)
        self._line = label(style="muted", wrap=True)
        if isinstance(control, QCheckBox):
            translated(control, control.setText, field.title)
            top = row(control)
        else:
            caption = label(field.title)
            caption.setBuddy(control)
            top = row(caption, None, *beside, control)
        self.setLayout(column(top, self._line, spacing=1))

    def depict(self, now: Situation) -> None:
        self._line.setText(_(self.field.line) if self.field.line else "")


class SwitchRow(SettingRow):
    def __init__(self, field: Field) -> None:
        switch = QCheckBox()
        super().__init__(field, switch)
        self._switch = switch
        switch.clicked.connect(lambda checked: self.chosen.emit({field.name: checked}))

    def depict(self, now: Situation) -> None:
        super().depict(now)
        self._switch.setChecked(getattr(now.settings, self.field.name))


class ChoiceRow(SettingRow):
    def __init__(self, field: Field, options: tuple[Option, ...]) -> None:
        combo = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
        super().__init__(field, combo)
        self._combo, self._options, self._offered = combo, options, options
        combo.currentIndexChanged.connect(
            lambda place: self.chosen.emit(self._offered[place].values)
        )

    def depict(self, now: Situation) -> None:
        current = next(
            option
            for option in self._options
            if option.values.items() <= vars(now.settings).items()
        )
        self._offered = tuple(o for o in self._options if o is current or o.applies(now))
        offer(self._combo, (_(option.title) for option in self._offered), _(current.title))
        self._line.setText(_(current.line))


class NumberRow(SettingRow):
    def __init__(self, field: Field, number: Number, *beside: QWidget) -> None:
        box = NumberBox(number)
        super().__init__(field, box, *beside)
        self._box, self._number = box, number
        box.valueChanged.connect(self._choose)
        box.refused.connect(lambda problem: self._line.setText("⚠ " + problem))

    def _choose(self, value: float) -> None:
        number = self._number
        is_none = number.whole and number.is_limit and value == number.low
        self.chosen.emit(
            {self.field.name: None if is_none else int(value) if number.whole else value}
        )

    def depict(self, now: Situation) -> None:
        super().depict(now)
        value = getattr(now.settings, self.field.name)
        self._show(self._number.low if value is None else value)

    def _show(self, value: float) -> None:
        if value != self._box.value():  # Or what is being typed would be rewritten.
            with QSignalBlocker(self._box):
                self._box.setValue(value)


class AlphaRow(NumberRow):
    """While α is chosen by testing, the box shows the one that was found."""

    def __init__(self, field: Field, number: Number) -> None:
        tested = QCheckBox()
        tested.setObjectName("alpha-tested")
        super().__init__(field, number, tested)
        self._tested = tested
        translated(tested, tested.setText, N_("Choose by &testing"))
        tested.clicked.connect(
            lambda checked: self.chosen.emit({"alpha": None if checked else self._box.value()})
        )

    def depict(self, now: Situation) -> None:
        SettingRow.depict(self, now)
        self._tested.setChecked(now.settings.alpha is None)
        if now.settings.alpha is not None:
            self._show(now.settings.alpha)

    def show_found(self, alpha: float) -> None:
        if self._tested.isChecked():
            self._show(alpha)


def row_for(field: Field) -> SettingRow:
    if isinstance(field.control, Number):
        return (AlphaRow if field.name == "alpha" else NumberRow)(field, field.control)
    return ChoiceRow(field, field.control) if field.control else SwitchRow(field)
