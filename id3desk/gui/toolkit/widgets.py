"""Small building blocks. They show users' text as text, never as markup."""

import html
from collections.abc import Callable, Sequence

from PySide6.QtCore import QRectF, QSize, Qt, Signal, Slot
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QApplication,
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMessageBox,
    QPushButton,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from id3desk.drawing.legend import Key, Scale, paint_legend
from id3desk.gui.toolkit.look import look, translated
from id3desk.i18n import N_, listed

Item = QWidget | QLayout | None
"""None stands for stretch."""
_WINDOW_FRAME = QSize(16, 64)


def tooltip(text: str) -> str:
    return "<qt>" + html.escape(text).replace("\n", "<br>") + "</qt>" if text else ""


def label(template: str = "", style: str = "", wrap: bool = False) -> QLabel:
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setProperty("look", style)
    made.setWordWrap(wrap)
    if wrap:
        made.setMinimumWidth(60)  # Or one very long word would widen the whole window.
    if template:
        translated(made, made.setText, template)
    return made


def button(template: str, pressed: Callable[[], object], style: str = "") -> QPushButton:
    made = QPushButton()
    made.setProperty("look", style)
    made.setAutoDefault(False)
    made.clicked.connect(lambda: pressed())
    if style in ("link", "tile"):
        made.setCursor(Qt.CursorShape.PointingHandCursor)
    if template:
        translated(made, made.setText, template)
    return made


def take_focus_after(first: QWidget, part: QWidget) -> None:
    """A part that is made late would otherwise come last in the window's order for Tab."""
    for each in part.findChildren(QWidget):
        if each.focusPolicy() & Qt.FocusPolicy.TabFocus and each.window() is part.window():
            QWidget.setTabOrder(first, each)
            first = each


def _fill(layout: QBoxLayout, items: Sequence[Item], spacing: int, margins: Sequence[int]) -> None:
    layout.setSpacing(spacing)
    layout.setContentsMargins(*margins)
    for item in items:
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, QLayout):
            layout.addLayout(item)
        else:
            layout.addWidget(item)


def row(*items: Item, spacing: int = 8, margins: Sequence[int] = (0, 0, 0, 0)) -> QHBoxLayout:
    layout = QHBoxLayout()
    _fill(layout, items, spacing, margins)
    return layout


def column(*items: Item, spacing: int = 8, margins: Sequence[int] = (0, 0, 0, 0)) -> QVBoxLayout:
    layout = QVBoxLayout()
    _fill(layout, items, spacing, margins)
    return layout


def clear(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()


def fit_to_screen(dialog: QWidget) -> None:
    """A projector, or a screen scaled to 200%, may be smaller than the size that it asks for."""
    room = dialog.screen().availableGeometry()
    dialog.resize(dialog.size().boundedTo(room.size() - _WINDOW_FRAME))
    if not dialog.testAttribute(Qt.WidgetAttribute.WA_Moved):
        # Qt centres it before it knows the frame, which can leave the title bar off the screen.
        spare = (room.size() - _WINDOW_FRAME - dialog.size()) / 2
        dialog.move(room.left() + spare.width(), room.top() + spare.height())


def message_box(parent: QWidget | None, text: str) -> QMessageBox:
    box = QMessageBox(QMessageBox.Icon.Warning, "ID3 Desk", text, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return box


def ask(
    parent: QWidget,
    text: str,
    *answers: tuple[str, QMessageBox.ButtonRole, Callable[[], object] | None],
    icon: QMessageBox.Icon = QMessageBox.Icon.Warning,
) -> None:
    """Put a question without blocking. The first answer is the default."""
    box = message_box(parent, text)
    box.setIcon(icon)
    buttons = [box.addButton(title, role) for title, role, _run in answers]
    box.setDefaultButton(buttons[0])

    def answered() -> None:
        for made, (_title, _role, run) in zip(buttons, answers, strict=True):
            if run and made is box.clickedButton():
                run()

    box.finished.connect(answered)
    box.open()


class Legend(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._key: Key = ()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        translated(self, self.setAccessibleName, N_("Legend"))

    def depict(self, key: Key) -> None:
        self._key = key
        self.setAccessibleDescription(
            f"{key.name}: {' – '.join(key.ends)}" if isinstance(key, Scale) else listed(key)
        )
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_legend(painter, QRectF(self.rect()), self._key, look().palette)


class Card(QFrame):
    """A titled panel."""

    title_double_clicked = Signal()

    def __init__(self, title: str, caption: QWidget | None = None) -> None:
        super().__init__()
        self.setProperty("look", "card")
        self.heading = row(caption or label(title, "title"), spacing=12, margins=(11, 0, 11, 0))
        self.body = column(self.heading, spacing=4, margins=(1, 7, 1, 5))
        self.setLayout(self.body)
        translated(self, self.setAccessibleName, title)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.position().y() <= self.heading.geometry().bottom():
            self.title_double_clicked.emit()

    def mark_focus(self) -> None:
        """Show where the keyboard has come, until it moves on."""
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        self._outline(True)
        app.focusChanged.connect(self._unmark, Qt.ConnectionType.SingleShotConnection)

    @Slot()
    def _unmark(self) -> None:
        self._outline(False)

    def _outline(self, focused: bool) -> None:
        self.setProperty("focused", focused)
        self.style().polish(self)
        self.update()


class Line(QLabel):
    """One line that gives way with … instead of widening the window."""

    def __init__(self, right: bool = False, style: str = "muted") -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("look", style)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        side = Qt.AlignmentFlag.AlignRight if right else Qt.AlignmentFlag.AlignLeft
        self.setAlignment(side | Qt.AlignmentFlag.AlignVCenter)
        self._elide = Qt.TextElideMode.ElideLeft if right else Qt.TextElideMode.ElideRight

    def setText(self, text: str) -> None:
        super().setText(" ".join(text.splitlines()))
        self.setToolTip(tooltip(text))

    def minimumSizeHint(self) -> QSize:
        return QSize(20, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(self.text(), self._elide, self.width() + 1)
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment(), text)
