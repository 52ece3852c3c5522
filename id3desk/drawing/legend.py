"""What a tree's colours mean: its classes, or a scale of its target's values."""

import math
import os
import re
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from id3desk.drawing.diagram import LABEL
from id3desk.drawing.fonts import LEFT, elided, font, text_width
from id3desk.drawing.palette import SCALE_COLOURS, Palette, class_colours
from id3desk.engine.data import Schema
from id3desk.i18n import _
from id3desk.table.arrays import Floats, Ints
from id3desk.table.values import Numeric

_STEP_WIDTH = 3
_MOST_CUT = 4


@dataclass(frozen=True)
class Scale:
    name: str
    low: float
    high: float

    @property
    def ends(self) -> tuple[str, str]:
        """Rounded to a thousandth of the distance between them."""
        places = 2 - math.floor(math.log10(self.high - self.low or 1))
        low, high = (f"{round(end, max(places, 0)):.15g}" for end in (self.low, self.high))
        return low, high

    def place(self, numbers: Floats) -> Floats:
        """From 0 at the lowest value to 1 at the highest."""
        return np.clip((numbers - self.low) / (self.high - self.low or 1), 0, 1)

    def shade(self, numbers: Floats) -> Ints:
        """The place of each in `SCALE_COLOURS`."""
        return (self.place(numbers) * (len(SCALE_COLOURS) - 1)).round().astype(np.intp)


Key = tuple[str, ...] | Scale


def key_of(schema: Schema) -> Key:
    if isinstance(target := schema.target, Numeric):
        return Scale(target.name, *(target.extent or (0, 0)))
    return schema.classes


def _paint_scale(painter: QPainter, area: QRectF, scale: Scale, palette: Palette) -> None:
    (low, high), length = scale.ends, _STEP_WIDTH * len(SCALE_COLOURS)
    start = area.right() - text_width(high, LABEL) - length - 18
    name = elided(scale.name, min(start - area.left() - text_width(low, LABEL) - 18, 140), LABEL)
    for place, colour in enumerate(SCALE_COLOURS):
        step = QRectF(start + place * _STEP_WIDTH, area.center().y() - 5, _STEP_WIDTH + 0.7, 10)
        painter.fillRect(step, colour)
    painter.setFont(font(LABEL))
    painter.setPen(QColor(palette.text))
    before = f"{name}   {low}"
    for text, x in ((before, start - text_width(before, LABEL) - 6), (high, start + length + 6)):
        painter.drawText(QRectF(x, area.y(), area.width(), area.height()), LEFT, text)


def _short_names(classes: tuple[str, ...], most: float) -> list[str]:
    """Cut where that lets every class be named: first the words that all begin with."""
    if len(classes) > _MOST_CUT:
        return list(classes)
    whole = [elided(name, 140, LABEL) for name in classes]
    # Only words: a minus sign or the start of a range is part of the name.
    start = os.path.commonprefix(classes)  # noqa: RUF071 - these are not paths
    shared = re.match(r"([^\W\d_]+[-_ ])+", start)
    own = [name.removeprefix(shared[0] if shared else "") or name for name in classes]
    cuts = ([elided(name, width, LABEL) for name in own] for width in range(140, 39, -4))
    for names in (whole, *cuts):
        if sum(text_width(name, LABEL) + 30 for name in names) <= most:
            return names if len(set(names)) == len(names) else whole
    return whole


def legend_entries(classes: tuple[str, ...], most: float) -> list[tuple[str, QColor | None, float]]:
    """Text, colour and width for as many classes as fit in `most` pixels."""
    entries: list[tuple[str, QColor | None, float]] = []
    names = _short_names(classes, most)
    for place, (name, colour) in enumerate(zip(names, class_colours(classes), strict=True)):
        text = elided(name, 140, LABEL)
        width = text_width(text, LABEL) + 30
        # What must still fit: the other classes, or the count of those left out.
        after = min(sum(text_width(each, LABEL) + 30 for each in names[place + 1 : place + 4]), 70)
        if sum(entry[2] for entry in entries) + width + after > most:
            rest = _("{count:,} more", count=len(classes) - place)
            return [*entries, (rest, None, text_width(rest, LABEL) + 4)]
        entries.append((text, colour, width))
    return entries


def paint_legend(painter: QPainter, area: QRectF, key: Key, palette: Palette) -> None:
    """Against the right edge of `area`."""
    if isinstance(key, Scale):
        _paint_scale(painter, area, key, palette)
        return
    entries = legend_entries(key, area.width())
    x = area.right() - sum(width for _text, _colour, width in entries)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setFont(font(LABEL))
    for text, colour, width in entries:
        if colour:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colour)
            painter.drawEllipse(QPointF(x + 5, area.center().y()), 5, 5)
        painter.setPen(QColor(palette.text))
        painter.drawText(
            QRectF(x + (15 if colour else 0), area.y(), width, area.height()), LEFT, text
        )
        x += width
