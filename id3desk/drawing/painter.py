"""The one painter of trees, behind the screen, the minimap, PNG, SVG and PDF."""

import math
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from id3desk.drawing.diagram import (
    BEND,
    CAPTION,
    LABEL,
    LABEL_RISE,
    LEAF_HEIGHT,
    SPLIT_HEIGHT,
    TITLE,
    Box,
    Diagram,
    Shape,
)
from id3desk.drawing.fonts import CENTRE, LEFT, RIGHT, font, text_width
from id3desk.drawing.legend import Scale, key_of, paint_legend
from id3desk.drawing.palette import LIGHT, SCALE_COLOURS, Palette, class_colours, mix
from id3desk.engine.tree import ROOT
from id3desk.i18n import _
from id3desk.progress import Progress, unwatched
from id3desk.table.arrays import Ints

_LEGEND_HEIGHT = 30
_SKETCH_SCALE, _CROWDED_SKETCH_SCALE = 0.22, 0.4
_CROWDED = 1000
"""With more boxes than this, hundreds would be in view with text too small to read."""


@dataclass(frozen=True)
class Emphasis:
    selected: int | None = None
    lit: frozenset[int] = frozenset()
    """The nodes on a path."""
    faint: frozenset[int] = frozenset()
    """The nodes that only a share of a case reaches."""


class TreePainter:
    def __init__(
        self, diagram: Diagram, palette: Palette, emphasis: Emphasis | None = None
    ) -> None:
        self.diagram, self.palette, self.emphasis = diagram, palette, emphasis or Emphasis()
        self._key, answers = key_of(diagram.tree.schema), diagram.tree.statistics.answer
        if isinstance(self._key, Scale):
            self.colours, self._shade = SCALE_COLOURS, self._key.shade(answers)
        else:
            self.colours, self._shade = class_colours(self._key), answers
        self._title, self._label, self._caption = font(TITLE, True), font(LABEL), font(CAPTION)

    def paint(
        self,
        painter: QPainter,
        exposed: QRectF,
        scale: float = 1.0,
        down: float | None = None,
        progress: Progress = unwatched,
    ) -> None:
        """Paint what lies in `exposed`. Where `scale` makes text unreadable, only sketch.

        `down` is the vertical scale, where that differs.
        """
        diagram = self.diagram
        crossing = np.ones(len(diagram.boxes), dtype=bool)
        for low, high, start, stop in (
            (diagram.left, diagram.right, exposed.left(), exposed.right()),
            (diagram.top, diagram.bottom, exposed.top(), exposed.bottom()),
        ):
            crossing &= np.maximum(high, high[diagram.parent]) >= start
            crossing &= np.minimum(low, low[diagram.parent]) <= stop
        edges, boxes = np.flatnonzero(crossing), np.flatnonzero(diagram.touching(exposed))
        edges = edges[edges > 0]
        if scale < (_CROWDED_SKETCH_SCALE if len(diagram.boxes) > _CROWDED else _SKETCH_SCALE):
            self._sketch(painter, edges, boxes, scale, down or scale)
            return
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        steps = len(edges) + len(boxes)
        lit_last = sorted((diagram.boxes[index] for index in edges), key=self._is_lit)
        for step, box in enumerate(lit_last):
            progress(step / steps)
            self._edge(painter, box)
        for step, index in enumerate(boxes, len(edges)):
            progress(step / steps)
            self._box(painter, diagram.boxes[index])
        painter.setOpacity(1)

    def _is_lit(self, box: Box) -> bool:
        return box.is_node and box.node in self.emphasis.lit

    def _route(self, box: Box) -> QPainterPath:
        """From the box above, through the label."""
        start = self.diagram.boxes[box.parent].handle
        path = QPainterPath(start)
        if box.across:
            elbow, y = self.diagram.elbows[box.depth - 1], box.rect.center().y()
            path.lineTo(elbow, start.y())
            path.cubicTo(elbow + BEND * 0.7, start.y(), elbow + BEND * 0.1, y, elbow + BEND, y)
            path.lineTo(box.rect.left(), y)
        else:
            bend = (start.y() + box.y - LABEL_RISE - 6) / 2
            path.cubicTo(start.x(), bend + 4, box.x, bend - 4, box.x, box.y - LABEL_RISE - 4)
            path.lineTo(box.x, box.y)
        return path

    def _edge(self, painter: QPainter, box: Box) -> None:
        tree, palette = self.diagram.tree, self.palette
        pen = QPen(QColor(palette.edge), 1.2, Qt.PenStyle.DashLine, Qt.PenCapStyle.FlatCap)
        if box.is_node:
            pen.setStyle(Qt.PenStyle.SolidLine)
            pen.setWidthF(1 + 6 * math.sqrt(tree.weight[box.node] / tree.weight[ROOT]) ** 1.5)
            if self._is_lit(box):
                pen.setColor(QColor(palette.accent))
                pen.setWidthF(max(pen.widthF(), 3.5))
            elif box.node in self.emphasis.faint:
                pen.setColor(mix(palette.accent, palette.card, 0.5))
        painter.strokePath(self._route(box), pen)

    def _box(self, painter: QPainter, box: Box) -> None:
        painter.setOpacity(0.55 if box.shape is Shape.GHOST else 1)
        palette, rect, lit = self.palette, box.rect, self._is_lit(box)
        if box.label:
            painter.setPen(QPen(QColor(palette.accent if lit else palette.rule), 1))
            painter.setBrush(QColor(palette.card))
            painter.drawRoundedRect(box.label_rect, 10, 10)
            painter.setFont(self._label)
            painter.setPen(QColor(palette.accent if lit else palette.text))
            painter.drawText(box.label_rect, CENTRE, box.label)

        colour = self.colours[self._shade[box.node]]
        radius = 9 if box.has_bar else LEAF_HEIGHT / 2
        pen, fill = QPen(QColor(palette.edge), 1.1), QColor(palette.card)
        if box.shape is Shape.LEAF:
            pen, fill = QPen(colour, 1.3), mix(colour, palette.card, 0.16)
        elif not box.is_node:
            pen = QPen(
                colour if box.shape is Shape.EMPTY else pen.color(), 1.2, Qt.PenStyle.DashLine
            )
        if box.shape is Shape.FOLDED:
            painter.setPen(pen)
            painter.setBrush(fill)
            painter.drawRoundedRect(rect.adjusted(5, 5, -5, 5), radius, radius)
        if box.is_node and box.node == self.emphasis.selected:
            pen = QPen(QColor(palette.accent), 3)
        elif lit:
            pen = QPen(QColor(palette.accent), 1.8)
        painter.setPen(pen)
        painter.setBrush(fill)
        painter.drawRoundedRect(rect, radius, radius)

        painter.setFont(self._title)
        painter.setPen(QColor(palette.text if box.is_node else palette.muted))
        painter.drawText(QRectF(rect.x(), rect.y() + 4, rect.width(), 24), CENTRE, box.title)
        painter.setFont(self._caption)
        painter.setPen(QColor(palette.muted))
        if box.is_node and box.node in self.diagram.tree.hand:
            self._hand_mark(painter, rect)
        if box.pruned:
            painter.drawText(box.tag_rect, CENTRE, box.pruned)
        if not box.has_bar:
            painter.drawText(QRectF(rect.x(), rect.y() + 26, rect.width(), 16), CENTRE, box.caption)
            return
        line = QRectF(rect.x() + 13, rect.y() + 42, rect.width() - 26, 17)
        painter.drawText(line, LEFT, box.caption)
        painter.drawText(line, RIGHT, box.figure)
        self._bar(painter, box.node, QRectF(line.x(), rect.y() + 32, line.width(), 7))
        if box.shape is Shape.FOLDED or (box.is_split and box.node == self.emphasis.selected):
            self._handle(painter, box)

    def _hand_mark(self, painter: QPainter, rect: QRectF) -> None:
        text = _("by hand")
        tag = QRectF(0, 0, text_width(text, 11) + 10, 15)
        tag.moveTopRight(rect.topRight() + QPointF(6, -10))
        painter.save()
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(self.palette.accent))
        painter.drawRoundedRect(tag, 7, 7)
        painter.setFont(font(11))
        painter.setPen(QColor(self.palette.on_accent))
        painter.drawText(tag, CENTRE, text)
        painter.restore()

    def _bar(self, painter: QPainter, node: int, bar: QRectF) -> None:
        """The classes' shares; or where the mean ± the standard deviation lies on the scale."""
        if isinstance(self._key, Scale):
            moments = self.diagram.tree.moments
            ends = moments.mean[node] + np.array([-1, 1]) * moments.variance[node] ** 0.5
            left, right = self._key.place(ends) * (bar.width() - 3)
            painter.fillRect(bar, QColor(self.palette.rule))
            span = QRectF(bar.x() + left, bar.y(), right - left + 3, bar.height())
            painter.fillRect(span, self.colours[self._shade[node]])
            return
        counts, x = self.diagram.tree.class_counts.of(node), bar.x()
        for label in np.flatnonzero(counts):
            width = bar.width() * counts[label] / counts.sum()
            painter.fillRect(QRectF(x, bar.y(), width, bar.height()), self.colours[label])
            x += width

    def _handle(self, painter: QPainter, box: Box) -> None:
        centre = box.handle
        painter.setPen(QPen(QColor(self.palette.accent), 1.3))
        painter.setBrush(QColor(self.palette.card))
        painter.drawEllipse(centre, 6.5, 6.5)
        painter.drawLine(centre - QPointF(3.5, 0), centre + QPointF(3.5, 0))
        if box.shape is Shape.FOLDED:
            painter.drawLine(centre - QPointF(0, 3.5), centre + QPointF(0, 3.5))

    def _sketch(
        self, painter: QPainter, edges: Ints, boxes: Ints, scale: float, down: float
    ) -> None:
        diagram = self.diagram

        def distinct(indexes: Ints) -> Ints:
            """One for each few pixels: the rest would only paint over it."""
            column, row = diagram.x[indexes] * scale // 3, diagram.y[indexes] * down // 2
            return indexes[np.unique(row * 1e8 + column, return_index=True)[1]]

        def lines(indexes: Ints) -> list[QLineF]:
            above = diagram.parent[indexes]
            if diagram.direction == "across":
                middle = (diagram.y + diagram.bottom) / 2
                ends = diagram.right[above], middle[above], diagram.left[indexes], middle[indexes]
            else:
                ends = (
                    diagram.x[above],
                    diagram.bottom[above],
                    diagram.x[indexes],
                    diagram.y[indexes],
                )
            return list(map(QLineF, *(each.tolist() for each in ends)))

        painter.setRenderHint(QPainter.RenderHint.Antialiasing, len(edges) < 300)
        painter.setPen(QPen(QColor(self.palette.edge), 0))
        painter.drawLines(lines(distinct(edges)))
        boxes = distinct(boxes)
        labels = self._shade[diagram.node[boxes]]
        height = max(SPLIT_HEIGHT, 2 / down)
        painter.setPen(Qt.PenStyle.NoPen)
        for label in np.flatnonzero(np.bincount(labels)):
            chosen = boxes[labels == label]
            half = np.maximum(diagram.right[chosen] - diagram.x[chosen], 1 / scale)
            corners = zip(
                (diagram.x[chosen] - half).tolist(), diagram.y[chosen].tolist(), strict=True
            )
            painter.setBrush(self.colours[label])
            painter.drawRects(
                [
                    QRectF(x, y, 2 * h, height)
                    for (x, y), h in zip(corners, half.tolist(), strict=True)
                ]
            )
        lit = [
            diagram.box_of[node] for node in self.emphasis.lit - {ROOT} if node in diagram.box_of
        ]
        pen = QPen(QColor(self.palette.accent), 2)
        pen.setCosmetic(True)
        painter.setPen(pen)
        painter.drawLines(lines(distinct(np.array(lit, dtype=np.intp))))


def page_of(diagram: Diagram) -> QRectF:
    """The picture with room for its legend."""
    spare = max(240 - diagram.bounds.width(), 0) / 2
    return diagram.bounds.adjusted(-spare, -_LEGEND_HEIGHT, spare, 0)


def paint_page(painter: QPainter, diagram: Diagram, progress: Progress = unwatched) -> None:
    """For paper and files, so always light, and with the page's corner at the origin."""
    page = page_of(diagram)
    painter.translate(-page.topLeft())
    painter.fillRect(page, QColor(LIGHT.card))
    legend = QRectF(page.x(), page.y() + 6, page.width(), _LEGEND_HEIGHT - 6)
    paint_legend(painter, legend, key_of(diagram.tree.schema), LIGHT)
    TreePainter(diagram, LIGHT).paint(painter, page, progress=progress)
