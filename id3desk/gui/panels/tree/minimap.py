"""The whole picture in a corner, with the part in view framed. Drag in it to move."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen, QPixmap, QTransform
from PySide6.QtWidgets import QWidget

from id3desk.drawing.painter import TreePainter
from id3desk.gui.panels.tree.canvas import Canvas
from id3desk.gui.toolkit.look import look, translated
from id3desk.i18n import N_

_WIDTH, _HEIGHT, _INSET = 150, 76, 5


class Minimap(QWidget):
    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas)
        self.setObjectName("minimap")
        self._canvas = canvas
        self._painter: TreePainter | None = None
        self._sketch: QPixmap | None = None
        self.setFixedSize(_WIDTH, _HEIGHT)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        translated(self, self.setAccessibleName, N_("Map of the tree"))
        canvas.moved.connect(self.update)
        self.hide()

    def depict(self, painter: TreePainter | None) -> None:
        self._painter, self._sketch = painter, None
        self.update()

    def _transform(self) -> QTransform:
        """Each way is scaled alone: a tree can be a thousand times wider than it is deep."""
        bounds = self._canvas.bounds
        across = min((_WIDTH - 2 * _INSET) / bounds.width(), 0.2)
        down = min((_HEIGHT - 2 * _INSET) / bounds.height(), 0.2)
        transform = QTransform.fromTranslate(_WIDTH / 2, _HEIGHT / 2).scale(across, down)
        return transform.translate(-bounds.center().x(), -bounds.center().y())

    def paintEvent(self, event: QPaintEvent) -> None:
        palette, transform = look().palette, self._transform()
        if self._sketch is None:
            self._sketch = QPixmap(self.size() * self.devicePixelRatioF())
            self._sketch.setDevicePixelRatio(self.devicePixelRatioF())
            self._sketch.fill(QColor(palette.window))
            if self._painter:
                with QPainter(self._sketch) as painter:
                    painter.setTransform(transform)
                    self._painter.paint(
                        painter, self._canvas.bounds, transform.m11(), transform.m22()
                    )
        frame = QRectF(self.rect()).adjusted(0, 0, -1, -1)
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._sketch)
            painter.setPen(QColor(palette.edge))
            painter.drawRect(frame)
            painter.setPen(QPen(QColor(palette.accent), 1))
            painter.drawRect(transform.mapRect(self._canvas.visible) & frame.adjusted(2, 2, -2, -2))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._go(event.position())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._go(event.position())

    def _go(self, position: QPointF) -> None:
        self._canvas.fitting = False
        self._canvas.centre(self._transform().inverted()[0].map(position))
