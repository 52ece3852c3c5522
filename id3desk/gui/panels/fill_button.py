"""The button in a panel's corner that makes it fill the window, and brings the others back."""

from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from id3desk.gui.toolkit.look import follow, look
from id3desk.i18n import _


class FillButton(QPushButton):
    """A quiet sign while the pointer is over its panel, until it is the way back and says so."""

    def __init__(self, panel: QWidget) -> None:
        super().__init__()
        self._panel = panel
        panel.installEventFilter(self)
        self._filled = False
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # The keyboard has View > Fill the Window.
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        follow(self, self._reword)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Enter, QEvent.Type.Leave):
            self.update()
        return False

    def show_filled(self, filled: bool) -> None:
        self._filled = filled
        self._reword()

    def _reword(self) -> None:
        name = _("Restore") if self._filled else _("Fill the window")
        self.setText(name * self._filled)
        self.setAccessibleName(name)
        self.setToolTip(f"{name} (F12)")
        self.setProperty("look", "small" if self._filled else "link")
        self.style().polish(self)
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        return super().sizeHint() if self._filled else QSize(18, 18)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._filled:
            super().paintEvent(event)
        if self._filled or not self._panel.underMouse():
            return
        palette, centre = look().palette, QRectF(self.rect()).center()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(palette.accent if self.underMouse() else palette.muted), 1))
            for way in (1, -1):
                tip = centre + QPointF(4.5, -4.5) * way
                painter.drawLine(centre + QPointF(1, -1) * way, tip)
                painter.drawPolyline([tip - QPointF(4 * way, 0), tip, tip + QPointF(0, 4 * way)])
