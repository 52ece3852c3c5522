"""The few strokes that every part of a slide is drawn with."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from id3desk.drawing.fonts import CENTRE, elided, font, text_width
from id3desk.drawing.legend import Key, Scale
from id3desk.drawing.palette import SCALE_COLOURS, Palette, class_colours, mix
from id3desk.explain.slide import Chip

_LEAST_TYPE = 11


class Pencil:
    def __init__(self, painter: QPainter, palette: Palette, key: Key) -> None:
        self.painter, self.palette, self._key = painter, palette, key

    def colour(self, target: float) -> QColor:
        if isinstance(self._key, Scale):
            return SCALE_COLOURS[self._key.shade(np.array([target])).item()]
        return class_colours(self._key)[int(target)]

    @contextmanager
    def at(self, x: float, y: float, scale: float = 1) -> Iterator[None]:
        self.painter.save()
        self.painter.translate(x, y)
        self.painter.scale(scale, scale)
        yield
        self.painter.restore()

    def text(
        self,
        text: str,
        area: QRectF,
        size: int,
        colour: QColor | str = "",
        bold: bool = False,
        align: Qt.AlignmentFlag = CENTRE,
    ) -> None:
        """One line, made smaller and then cut short until it fits."""
        while size > _LEAST_TYPE and text_width(text, size, bold) > area.width():
            size -= 1
        self.painter.setFont(font(size, bold))
        self.painter.setPen(QColor(colour or self.palette.text))
        shown = elided(text, area.width() + 1, size, bold)
        self.painter.drawText(area, align | Qt.TextFlag.TextDontClip, shown)

    def box(self, area: QRectF, radius: float, fill: QColor | str, edge: str = "") -> None:
        self.painter.setPen(QPen(QColor(edge), 1.5) if edge else QPen(Qt.PenStyle.NoPen))
        self.painter.setBrush(QColor(fill))
        self.painter.drawRoundedRect(area, radius, radius)

    def chip(self, chip: Chip, centre: QPointF, size: float, is_faded: bool = False) -> None:
        """A share of a row is that share of a disc."""
        colour, palette = self.colour(chip.target), self.palette
        disc = QRectF(centre.x() - size / 2, centre.y() - size / 2, size, size)
        is_pale = is_faded or chip.is_wrong or chip.share < 1
        self.box(disc, size / 2, mix(colour, palette.card, 0.25) if is_pale else colour)
        if chip.share < 1 and not is_faded:
            self.painter.setBrush(mix(colour, palette.card, 0.8))
            self.painter.drawPie(disc, 90 * 16, -round(chip.share * 360 * 16))
        ink = "#ffffff" if colour.lightnessF() < 0.42 else "#14161c"
        ink = palette.muted if is_faded else palette.text if is_pale else ink
        self.text(str(chip.row + 1), disc, round(size * 0.48), ink, True)
        if chip.is_wrong:
            mark = QRectF(disc.right() - 11, disc.top() - 4, 15, 15)
            self.box(mark, 7.5, palette.text)
            self.text("×", mark, 14, palette.card, True)
