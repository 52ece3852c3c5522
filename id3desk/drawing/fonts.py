"""The bundled font, which has Chinese and the signs that the formulas use."""

from functools import cache, lru_cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontDatabase, QFontMetricsF

from id3desk.paths import RESOURCES

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter


@cache
def _family() -> str:
    # Off screen on Windows, Qt cannot itself open a font whose path has Chinese in it.
    content = (RESOURCES / "fonts" / "wqy-microhei.ttc").read_bytes()
    number = QFontDatabase.addApplicationFontFromData(content)
    return QFontDatabase.applicationFontFamilies(number)[0]


@cache
def font(pixels: int, bold: bool = False) -> QFont:
    """Shared, so not to be changed."""
    made = QFont(_family())
    made.setPixelSize(pixels)
    made.setBold(bold)
    # Unhinted text keeps its width at every zoom and in every picture format.
    made.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    return made


@lru_cache(maxsize=1 << 15)
def text_width(text: str, pixels: int, bold: bool = False) -> float:
    return QFontMetricsF(font(pixels, bold)).horizontalAdvance(text)


@lru_cache(maxsize=1 << 15)
def elided(text: str, most: float, pixels: int, bold: bool = False) -> str:
    """The text on one line, cut short with … if it is wider than `most`."""
    text = " ".join(text[:400].split())
    if text_width(text, pixels, bold) <= most:
        return text
    return QFontMetricsF(font(pixels, bold)).elidedText(text, Qt.TextElideMode.ElideRight, most)
