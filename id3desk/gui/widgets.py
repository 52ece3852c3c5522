"""Small building blocks. They show users' text as text, never as markup."""

import html
from collections.abc import Callable, Sequence

from PySide6.QtCore import QObject, QSize, Qt
from PySide6.QtGui import QAction, QKeySequence, QPainter, QPaintEvent
from PySide6.QtWidgets import (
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

from id3desk.gui.look import translated

Shortcut = QKeySequence.StandardKey | str
Item = QWidget | QLayout | None
"""None stands for stretch."""


def tooltip(text: str) -> str:
    return "<qt>" + html.escape(text).replace("\n", "<br>") + "</qt>" if text else ""


def menu_text(text: str) -> str:
    """Users' text for a menu or button, where & would otherwise mark a shortcut."""
    line = " ".join(text.split())
    return (line if len(line) <= 60 else line[:59] + "…").replace("&", "&&")


def label(template: str = "", look: str = "", wrap: bool = False) -> QLabel:
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setProperty("look", look)
    made.setWordWrap(wrap)
    if template:
        translated(made, made.setText, template)
    return made


def button(template: str, pressed: Callable[[], object], look: str = "") -> QPushButton:
    made = QPushButton()
    made.setProperty("look", look)
    made.setAutoDefault(False)
    made.clicked.connect(lambda: pressed())
    if look in ("link", "tile"):
        made.setCursor(Qt.CursorShape.PointingHandCursor)
    if template:
        translated(made, made.setText, template)
    return made


def action(owner: QObject, template: str, run: Callable[[], object], *keys: Shortcut) -> QAction:
    made = QAction(owner)
    translated(made, made.setText, template)
    made.triggered.connect(lambda: run())
    sequences = [
        sequence
        for key in keys
        for sequence in (
            [QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key)
        )
    ]
    # A sequence that is listed twice would be ambiguous, and never fire.
    made.setShortcuts(list({sequence.toString(): sequence for sequence in sequences}.values()))
    return made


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


def message_box(parent: QWidget | None, text: str) -> QMessageBox:
    box = QMessageBox(QMessageBox.Icon.Warning, "ID3 Desk", text, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return box


class Card(QFrame):
    """A titled panel."""

    def __init__(self, title: str) -> None:
        super().__init__()
        self.setProperty("look", "card")
        self.heading = row(label(title, "title"), spacing=12, margins=(11, 0, 11, 0))
        self.body = column(self.heading, spacing=4, margins=(1, 7, 1, 5))
        self.setLayout(self.body)
        translated(self, self.setAccessibleName, title)


class Line(QLabel):
    """One line that gives way with … instead of widening the window."""

    def __init__(self, right: bool = False, look: str = "muted") -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("look", look)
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
