"""The one painter of charts, which also maps between their values and their pixels."""

import math
from itertools import pairwise

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPen

from id3desk.drawing import legend
from id3desk.drawing.fonts import elided, font, text_width
from id3desk.drawing.palette import SCALE_COLOURS, Palette, class_colours, distinct_colour, mix
from id3desk.drawing.scales import Scale, extent, round_ticks, thinned_line, thinned_points
from id3desk.explain.chart import (
    Axis,
    Chart,
    ClassColour,
    Colour,
    Ink,
    Mark,
    Region,
    ScaleColour,
    ScaleKey,
    Series,
    Style,
)
from id3desk.table.arrays import Floats

_MOST_DOTTED = 40
"""A line of more points than this has no dots on it."""
_TICK_WIDTH, _TICK_HEIGHT = 70, 26
"""The least room for each number along an axis."""
_WIDEST_LABEL = 140
_LABEL_LINE = 12
"""The further room under the heading for a mark's label."""
_DOTS = Style.POINTS, Style.SQUARES, Style.RINGS


def natural_size(chart: Chart) -> QSizeF:
    """Its size on a page or in a picture."""
    if chart.compact:
        return QSizeF(250, 86)  # With a table of two branches, it fits a laptop's working panel.
    if chart.is_map:
        return QSizeF(560, 400 + _caption_height(chart, 560))
    bars = [len(each.x) for each in chart.series if each.style is Style.BARS]
    return QSizeF(560, min(70 + 28 * max(bars), 320) if bars else 320)


def _caption_height(chart: Chart, width: float) -> float:
    if not chart.caption:
        return 0
    room, wrap = QRectF(0, 0, width, 0), Qt.TextFlag.TextWordWrap
    return QFontMetricsF(font(12)).boundingRect(room, wrap, chart.caption).height() + 6


class ChartPainter:
    """A chart laid out in an area. The series go in `frame`, and the text around it."""

    def __init__(
        self, chart: Chart, area: QRectF, palette: Palette, left: float | None = None
    ) -> None:
        """`left` is the room beside the frame, to line it up with another chart's."""
        self.chart, self._area, self._palette = chart, area, palette
        self._size = 11 if chart.compact else 12
        marked_x = [mark.x for mark in chart.marks]
        marked_y = [mark.y for mark in chart.marks if mark.y is not None]
        bars_from = [0.0 for each in chart.series if each.style is Style.BARS]
        all_x = np.concatenate([*(each.x for each in chart.series), marked_x, bars_from])
        all_y = np.concatenate([*(each.y for each in chart.series), marked_y])
        across, up = (
            extent(chart.x, all_x, not chart.compact),
            extent(chart.y, all_y, not chart.compact),
        )

        above, below, right = (18, 18, 6) if chart.compact else (28, 38, 18)
        if chart.is_map:
            above = above if chart.key else 22 if chart.y.title else 6
            below = below if chart.x.title else 4 if chart.x.ticks == () else 20
            right = 8
            self._point_count = sum(len(each.x) for each in chart.series if each.style in _DOTS)
        elif not chart.compact and any(mark.label for mark in chart.marks):
            above += _LABEL_LINE
        below += math.ceil(_caption_height(chart, area.width()))
        self._y_ticks = self._ticks(chart.y, *up, (area.height() - above - below) / _TICK_HEIGHT)
        if left is None:
            left = max((self._width(text) for _value, text in self._y_ticks), default=0) + 10
        self.frame = area.adjusted(left, above, -right, -below)
        self._x_ticks = self._ticks(chart.x, *across, self.frame.width() / _TICK_WIDTH)
        self._x = Scale(*across, self.frame.left(), self.frame.right())
        self._y = Scale(*up, self.frame.bottom(), self.frame.top())

    def to_pixel(self, x: float, y: float) -> QPointF:
        return QPointF(self._x.pixel(x), self._y.pixel(y))

    def to_values(self, pixel: QPointF) -> tuple[float, float]:
        return self._x.value(pixel.x()), self._y.value(pixel.y())

    def nearest(self, series: Series, pixel: QPointF) -> int | None:
        """The index of the point that a click means. On a line only x counts, on bars only y."""
        across, up = self._x.pixel(series.x) - pixel.x(), self._y.pixel(series.y) - pixel.y()
        if series.style is Style.BARS:
            across *= 0
        elif series.style not in _DOTS:
            up *= 0
        distances = np.hypot(across, up)
        return int(np.nanargmin(distances)) if np.isfinite(distances).any() else None

    def paint(self, painter: QPainter) -> None:
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(font(self._size))
        self._tiles(painter)
        for region in self.chart.regions:
            if not region.outlined:
                shade = mix(self._colour(region.colour), self._palette.card, 0.22)
                painter.fillRect(self._box(region), shade)
        if self.chart.compact:
            self._compact_axes(painter)
        else:
            self._full_axes(painter)
        taken = self._heading(painter)
        for series in self.chart.series:
            self._series(painter, series)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for region in self.chart.regions:
            if region.outlined:
                painter.setPen(QPen(self._colour(region.colour), 2))
                painter.drawRect(self._box(region))
        for mark in self.chart.marks:
            self._mark(painter, mark, taken)
        if height := _caption_height(self.chart, self._area.width()):
            painter.setPen(self._colour(Ink.MUTED))
            room = self._area.adjusted(0, self._area.height() - height + 4, 0, 4)
            painter.drawText(room, Qt.TextFlag.TextWordWrap, self.chart.caption)
        painter.restore()

    def _tiles(self, painter: QPainter) -> None:
        painter.save()
        # Smoothed edges would leave seams between neighbours.
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        for tiles in self.chart.tiles:
            strength = 0.38 if isinstance(tiles.colour, ScaleColour) else 0.22
            shade = mix(
                self._colour(tiles.colour), self._palette.card, strength / (1 + 1.2 * tiles.faint)
            )
            x, y = self._x.pixel(tiles.boxes[:, :2]), self._y.pixel(tiles.boxes[:, 2:])
            for left, right, bottom, top in np.hstack([x, y]).tolist():
                painter.fillRect(QRectF(left, top, right - left, bottom - top), shade)
        painter.restore()

    def _band_lines(self) -> list[QRectF]:
        frame, across, up = self.frame, self.chart.x, self.chart.y
        lefts = [self._x.pixel(tick - 0.5) for tick in (across.ticks or ())[1:] if across.banded]
        tops = [self._y.pixel(tick - 0.5) for tick in (up.ticks or ())[1:] if up.banded]
        return [
            *(QRectF(round(x), frame.top(), 1, frame.height()) for x in lefts),
            *(QRectF(frame.left(), round(y), frame.width(), 1) for y in tops),
        ]

    def _ticks(self, axis: Axis, low: float, high: float, room: float) -> list[tuple[float, str]]:
        if axis.ticks is not None:
            values = list(axis.ticks)
        elif self.chart.compact:
            values = [low, high]
        else:
            values = round_ticks(low, high, min(max(int(room), 2), 10))
        widest = min(_WIDEST_LABEL, self._area.width() / 2.5)
        return [(value, elided(axis.format(value), widest, self._size)) for value in values]

    def _width(self, text: str) -> float:
        return text_width(text, self._size)

    def _colour(self, colour: Colour) -> QColor:
        if isinstance(colour, Ink):
            return QColor(getattr(self._palette, colour.value))
        if isinstance(colour, ClassColour):
            return class_colours(colour.classes)[colour.label]
        if isinstance(colour, ScaleColour):
            return SCALE_COLOURS[round(colour.share * (len(SCALE_COLOURS) - 1))]
        return distinct_colour(colour)

    def _text(
        self, painter: QPainter, text: str, at: QPointF, anchor: float, colour: Colour = Ink.MUTED
    ) -> None:
        """`anchor` is the share of the text that lies left of `at`. It is kept inside the area."""
        width = self._width(text)
        x = max(min(at.x() - anchor * width, self._area.right() - width), self._area.left())
        painter.setPen(self._colour(colour))
        painter.drawText(QPointF(x, at.y() + self._size * 0.36), text)

    def _y_numbers(self, painter: QPainter) -> None:
        places = [self._y.pixel(value) for value, _text in self._y_ticks]
        for place, (_value, text) in list(zip(places, self._y_ticks, strict=True))[
            :: _stride(places, self._size + 2)
        ]:
            self._text(painter, text, QPointF(self.frame.left() - 6, place), 1)

    def _compact_axes(self, painter: QPainter) -> None:
        frame, y = self.frame, self.frame.bottom() + 11
        painter.setPen(QPen(QColor(self._palette.edge), 1))
        painter.drawPolyline([frame.topLeft(), frame.bottomLeft(), frame.bottomRight()])
        self._y_numbers(painter)
        first, last = self._x_ticks[0][1], self._x_ticks[-1][1]
        self._text(painter, first, QPointF(frame.left(), y), 0)
        self._text(painter, last, QPointF(frame.right(), y), 1)
        left, right = frame.left() + self._width(first), frame.right() - self._width(last)
        title = elided(self.chart.x.title, right - left - 12, self._size)
        self._text(painter, title, QPointF((left + right) / 2, y), 0.5)

    def _full_axes(self, painter: QPainter) -> None:
        frame = self.frame
        if self.chart.is_map:
            grid = self._band_lines()
        elif any(each.style is Style.BARS for each in self.chart.series):
            lefts = (round(self._x.pixel(value)) for value, _text in self._x_ticks)
            grid = [QRectF(x, frame.top(), 1, frame.height()) for x in lefts]
        else:
            tops = (round(self._y.pixel(value)) for value, _text in self._y_ticks)
            grid = [QRectF(frame.left(), y, frame.width(), 1) for y in tops]
        for line in grid:
            painter.fillRect(line, QColor(self._palette.rule))
        painter.fillRect(
            QRectF(frame.left(), round(frame.bottom()), frame.width(), 1),
            QColor(self._palette.edge),
        )
        self._y_numbers(painter)
        room = max((self._width(text) for _value, text in self._x_ticks), default=0) + 8
        last = -math.inf
        for value, text in self._x_ticks:
            if (place := self._x.pixel(value)) - last >= room:
                self._text(painter, text, QPointF(last := place, frame.bottom() + 12), 0.5)
        title = elided(self.chart.x.title, frame.width(), self._size)
        self._text(painter, title, QPointF(frame.center().x(), frame.bottom() + 29), 0.5)

    def _heading(self, painter: QPainter) -> float:
        """The y axis's title and then the legend, above the frame. Returns where they end."""
        x, y = self._area.left(), self._area.top() + (6 if self.chart.compact else 9)
        is_alone = self.chart.is_map and not self.chart.key
        title = elided(self.chart.y.title, self._area.width() / (2 - is_alone), self._size)
        self._text(painter, title, QPointF(x, y), 0)
        x += self._width(title)
        if key := self.chart.key:
            room = QRectF(x + 20, y - 9, self._area.right() - x - 20, 18)
            meaning = (
                legend.Scale(key.name, key.low, key.high) if isinstance(key, ScaleKey) else key
            )
            legend.paint_legend(painter, room, meaning, self._palette)
            painter.setFont(font(self._size))
        named = [each for each in self.chart.series if each.name]
        for place, series in enumerate(named):
            x = max(x + 20, self.frame.left())
            name = elided(series.name, _WIDEST_LABEL, self._size)
            if x + self._width(name) + 14 + 30 * (place < len(named) - 1) > self._area.right():
                self._text(painter, "…", QPointF(x, y), 0)
                break
            self._dots(painter, [QPointF(x + 4, y)], series, 3.5)
            self._text(painter, name, QPointF(x + 14, y), 0, Ink.TEXT)
            x += 14 + self._width(name)
        return x

    def _box(self, region: Region) -> QRectF:
        left, right = np.clip(region.x, self._x.low, self._x.high)
        bottom, top = np.clip(region.y, self._y.low, self._y.high)
        return QRectF(self.to_pixel(left, top), self.to_pixel(right, bottom))

    def _series(self, painter: QPainter, series: Series) -> None:
        x, y = self._x.pixel(series.x), self._y.pixel(series.y)
        known = np.isfinite(x) & np.isfinite(y)
        x, y = x[known], y[known]
        painter.save()
        painter.setClipRect(self.frame.adjusted(-6, -6, 6, 6), Qt.ClipOperation.IntersectClip)
        if series.style is Style.BARS:
            self._bars(painter, x, y, series)
        elif series.style is Style.SEGMENTS:
            ends = _points(x, y)
            painter.setPen(QPen(mix(self._colour(series.colour), self._palette.card, 0.7), 1))
            painter.drawLines(list(map(QLineF, ends[::2], ends[1::2])))
        elif series.style in _DOTS and self.chart.is_map:
            radius = 4 if self._point_count < 400 else 3 if self._point_count < 1500 else 2
            sizes = np.ones(len(x)) if series.sizes is None else series.sizes[known].round(1)
            painter.setOpacity(0.35 if series.faint else 0.9)
            for size in np.unique(sizes).tolist():
                self._dots(
                    painter, _points(x[sizes == size], y[sizes == size]), series, radius * size
                )
        elif series.style in _DOTS:
            kept = thinned_points(x, y)
            self._dots(painter, _points(x[kept], y[kept]), series, 3 if len(x) < 2000 else 1.5)
        else:
            self._line(painter, x, y, series)
        painter.restore()

    def _dots(
        self, painter: QPainter, points: list[QPointF], series: Series, radius: float
    ) -> None:
        colour, is_ring = self._colour(series.colour), series.style is Style.RINGS
        painter.setPen(QPen(colour, 1.2) if is_ring else Qt.PenStyle.NoPen)
        painter.setBrush(Qt.BrushStyle.NoBrush if is_ring else colour)
        radius += 2.5 * is_ring
        for point in points:
            if series.style is Style.SQUARES:
                painter.drawRect(
                    QRectF(point.x() - radius, point.y() - radius, 2 * radius, 2 * radius)
                )
            else:
                painter.drawEllipse(point, radius, radius)

    def _line(self, painter: QPainter, x: Floats, y: Floats, series: Series) -> None:
        is_thin = self.chart.compact or (self.chart.is_map and series.style is Style.LINE)
        pen = QPen(self._colour(series.colour), 1.2 if is_thin else 2)
        if series.style is Style.DASHES:
            pen.setStyle(Qt.PenStyle.DashLine)
        elif len(x) < _MOST_DOTTED and series.style is not Style.PATH:
            self._dots(painter, _points(x, y), series, pen.widthF() * 1.75)
        if series.style is Style.STEPS:
            x, y = np.repeat(x, 2)[1:], np.repeat(y, 2)[:-1]
        kept = thinned_line(x, y)
        painter.setPen(pen)
        if series.style is Style.DASHES or len(kept) < _MOST_DOTTED:
            painter.drawPolyline(_points(x[kept], y[kept]))
        else:
            # Qt takes very long to fill the outline of one thick line that zigzags.
            painter.drawLines([QLineF(*ends) for ends in pairwise(_points(x[kept], y[kept]))])

    def _bars(self, painter: QPainter, x: Floats, y: Floats, series: Series) -> None:
        half = min(0.35 * abs(self._y.pixel(1.0) - self._y.pixel(0.0)), 11)
        for end in _points(x, y):
            bar = QRectF(QPointF(self._x.pixel(0.0), end.y() - half), end + QPointF(0, half))
            painter.fillRect(bar.normalized(), self._colour(series.colour))

    def _mark(self, painter: QPainter, mark: Mark, heading_end: float) -> None:
        frame, colour = self.frame, self._colour(mark.colour)
        x = self._x.pixel(mark.x)
        y = frame.top() if mark.y is None else self._y.pixel(mark.y)
        painter.setPen(QPen(colour, 1, Qt.PenStyle.DashLine))
        painter.drawLine(QLineF(x, y, x, frame.bottom()))
        if mark.y is not None:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colour)
            radius = 3.5 if self.chart.compact else 5
            painter.drawEllipse(QPointF(x, y), radius, radius)
        # Above the frame no curve can cross the label. A small chart has only the heading's line.
        rise, gap = (11, 8) if self.chart.compact else (13, 12)
        if self.chart.compact or self.chart.is_map:
            x = max(x, heading_end + self._width(mark.label) / 2 + gap)
        self._text(painter, mark.label, QPointF(x, frame.top() - rise), 0.5, mark.colour)


def _points(x: Floats, y: Floats) -> list[QPointF]:
    return list(map(QPointF, x.tolist(), y.tolist()))


def _stride(places: list[float], room: float) -> int:
    """Every how many ticks to number, so that each number has `room` pixels."""
    closest = min((abs(after - before) for before, after in pairwise(places)), default=room)
    return math.ceil(room / max(closest, 1e-3))
