"""Training and test accuracy against depth, where overfitting shows."""

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from id3desk.drawing.fonts import font, text_width
from id3desk.drawing.palette import class_colours
from id3desk.engine.evaluation import DepthCurve
from id3desk.explain import figures
from id3desk.gui.toolkit.look import look, translated
from id3desk.i18n import N_, _, listed


class DepthPlot(QWidget):
    depth_chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("depth-plot")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        translated(self, self.setAccessibleName, N_("By depth"))
        self.curve: DepthCurve | None = None
        self._limit: int | None = None
        self._name = ""

    def depict(self, curve: DepthCurve | None, limit: int | None, name: str) -> None:
        self.curve, self._limit, self._name = curve, limit, name
        pairs = zip(curve.depths, curve.test, strict=True) if curve else ()
        self.setAccessibleDescription(
            listed(f"{depth}: {figures.percent(share)}" for depth, share in pairs)
        )
        self.update()

    @property
    def _frame(self) -> QRectF:
        return QRectF(self.rect()).adjusted(48, 26, -16, -36)

    def x_of(self, place: int) -> float:
        assert self.curve
        return self._frame.x() + (place + 0.5) * self._frame.width() / len(self.curve.depths)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.curve:
            nearest = min(
                range(len(self.curve.depths)),
                key=lambda place: abs(self.x_of(place) - event.position().x()),
            )
            self.depth_chosen.emit(self.curve.depths[nearest])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self.curve or event.key() not in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            event.ignore()
            return
        depths = self.curve.depths
        now = depths[-1] if self._limit is None else self._limit
        if event.key() == Qt.Key.Key_Left:
            self.depth_chosen.emit(max((depth for depth in depths if depth < now), default=0))
        else:
            self.depth_chosen.emit(min((depth for depth in depths if depth > now), default=now))

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (curve := self.curve):
            return
        palette, frame, centre = look().palette, self._frame, Qt.AlignmentFlag.AlignCenter
        low = min(int(10 * min(curve.training.min(), curve.test.min())), 8)

        def y_of(share: float) -> float:
            return frame.bottom() - (10 * share - low) / (10 - low) * frame.height()

        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(font(12))
            painter.setPen(QColor(palette.muted))
            for place, depth in enumerate(curve.depths):
                if depth == self._limit:
                    painter.fillRect(
                        QRectF(self.x_of(place) - 12, frame.y(), 24, frame.height()),
                        QColor(palette.selected),
                    )
                painter.drawText(
                    QRectF(self.x_of(place) - 25, frame.bottom() + 2, 50, 16), centre, str(depth)
                )
            painter.drawText(
                QRectF(frame.x(), frame.bottom() + 18, frame.width(), 16),
                centre,
                _("Maximum depth"),
            )
            for tenth in range(low, 11):
                painter.fillRect(
                    QRectF(frame.x(), round(y_of(tenth / 10)), frame.width(), 1),
                    QColor(palette.rule),
                )
                painter.drawText(QRectF(0, y_of(tenth / 10) - 8, 44, 16), centre, f"{tenth * 10}%")
            x = frame.x()
            lines = (_("Training accuracy"), curve.training), (self._name, curve.test)
            for (name, shares), colour in zip(
                dict(lines).items(), class_colours(("a", "b")), strict=False
            ):
                points = [
                    QPointF(self.x_of(place), y_of(share)) for place, share in enumerate(shares)
                ]
                painter.setPen(QPen(colour, 2))
                painter.setBrush(colour)
                painter.drawPolyline(points)
                for point in (*points, QPointF(x + 4, 9)):
                    painter.drawEllipse(point, 3, 3)
                painter.setPen(QColor(palette.text))
                painter.drawText(QPointF(x + 14, 13), name)
                x += text_width(name, 12) + 34
