"""What the student is told of an answer: by a sign, a word and a border, not by colour alone."""

from dataclasses import dataclass

from PySide6.QtWidgets import QFrame

from id3desk.drawing.palette import mix
from id3desk.gui.toolkit.look import look
from id3desk.gui.toolkit.symbols import set_text
from id3desk.gui.toolkit.widgets import label, row
from id3desk.i18n import _

_BORDERS = {True: ("solid", "#009e73"), False: ("dashed", "#d55e00")}


@dataclass(frozen=True)
class Feedback:
    text: str = ""
    right: bool | None = None
    """None where it judges no answer."""
    word: str = ""
    """Said in place of a plain "Right"."""


class Verdict(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self._word, self._text = label(style="title"), label(style="small", wrap=True)
        self._word.setObjectName("verdict")
        self._text.setObjectName("feedback")
        line = row(self._word, spacing=10, margins=(6, 1, 6, 1))
        line.addWidget(self._text, 1)
        self.setLayout(line)
        self.setMinimumHeight(28)  # So that the question does not jump as verdicts come and go.

    def tell(self, feedback: Feedback, wrong: str = "") -> None:
        """`wrong` is said in place of "Not yet"."""
        set_text(self._text, feedback.text)
        right = feedback.word or _("Right")
        words = {True: "√ " + right, False: "× " + (wrong or _("Not yet")), None: ""}
        self._word.setText(words[feedback.right])
        self._word.setVisible(feedback.right is not None)
        style = ""
        if feedback.right is not None:
            line, colour = _BORDERS[feedback.right]
            ground = mix(colour, look().palette.card, 0.14).name()
            style = f"border: 2px {line} {colour}; border-radius: 6px; background: {ground};"
        self.setStyleSheet(f"Verdict {{ {style} }}")
