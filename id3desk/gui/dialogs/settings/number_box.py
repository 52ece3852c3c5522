"""A spin box for a number of any size, which may be typed as 0.25, 1/4 or 2.5e-1."""

import math
import sys
import unicodedata
from fractions import Fraction

from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QValidator
from PySide6.QtWidgets import QDoubleSpinBox

from id3desk.gui.dialogs.settings.fields import Number
from id3desk.gui.toolkit.look import translated
from id3desk.i18n import N_, _


class NumberBox(QDoubleSpinBox):
    refused = Signal(str)
    """Why what was typed is not taken."""

    def __init__(self, number: Number) -> None:
        super().__init__()
        self._number = number
        self.setDecimals(sys.float_info.max_10_exp)  # Qt rounds the value itself to this many.
        self.setRange(number.low, number.high)
        if number.is_limit:
            translated(self, self.setSpecialValueText, N_("no limit"))

    def sizeHint(self) -> QSize:
        return QSize(110, super().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def stepBy(self, steps: int) -> None:
        value = self.value()
        step = self._number.step or (10 ** math.floor(math.log10(value) - 1) if value else 0.001)
        self.setValue(float(f"{value + steps * step:.12g}"))
        self.selectAll()

    def textFromValue(self, value: float) -> str:
        if self._number.whole or 1e6 <= value < 1e11:
            return f"{value:.0f}"
        text, fraction = f"{value:.6g}", Fraction(value).limit_denominator(12)
        return str(fraction) if float(text) != value == float(fraction) and value < 1 else text

    def valueFromText(self, text: str) -> float:
        # A value that is shown rounded must not change just because the focus passed through.
        if text == self.textFromValue(self.value()):
            return self.value()
        if self._number.is_limit and text.strip() in ("", self.specialValueText()):
            return self.minimum()
        top, stroke, bottom = unicodedata.normalize("NFKC", text).replace("。", ".").partition("/")
        try:
            return float(top) / float(bottom) if stroke else float(top)
        except (ValueError, ZeroDivisionError):
            return math.nan

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        value = self.valueFromText(text)
        fits = self.minimum() <= value <= self.maximum()
        fits = fits and (value.is_integer() or not self._number.whole)
        return (
            QValidator.State.Acceptable if fits else QValidator.State.Intermediate,
            text,
            position,
        )

    def fixup(self, text: str) -> str:
        number = self._number
        if not number.whole and number.high < 1:
            problem = _(
                "Enter a number from {low:g} to {high:g}.", low=number.low, high=number.high
            )
        elif not number.whole:
            problem = _("Enter a number that is 0 or more, such as 2, 0.05 or 1e-6.")
        else:
            problem = _(
                "Enter a whole number from {low:,.0f} to {high:,.0f}.",
                low=number.low + number.is_limit,
                high=number.high,
            )
        self.refused.emit(problem)
        return text
