"""Step through on the whole screen, as slides."""

from PySide6.QtCore import QEasingCurve, QSizeF, Qt, QVariantAnimation
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QDialog, QWidget

from id3desk.drawing.slide import paint_slide
from id3desk.explain.slide import Slide
from id3desk.explain.slides import slide_of
from id3desk.explain.step import Step
from id3desk.gui.classroom.stepping import Stepper
from id3desk.gui.state.lesson import LessonState
from id3desk.gui.toolkit.look import look
from id3desk.i18n import _

_Key = Qt.Key
_FORWARD = (_Key.Key_PageDown, _Key.Key_Right, _Key.Key_Down, _Key.Key_Space, _Key.Key_Return)
_BACK = (_Key.Key_PageUp, _Key.Key_Left, _Key.Key_Up, _Key.Key_Backspace)
_MOVE_MS = 800


class Presentation(QDialog):
    def __init__(self, stepper: Stepper, lesson: LessonState, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setObjectName("presentation")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(_("Step Through"))
        self._stepper = stepper
        self._step: Step | None = None
        self.slide: Slide | None = None
        self._with_code = False
        self.motion = QVariantAnimation(self)
        self.motion.setStartValue(0.0)
        self.motion.setEndValue(1.0)
        self.motion.setDuration(_MOVE_MS)
        self.motion.setEasingCurve(QEasingCurve.Type.InOutCubic)
        self.motion.valueChanged.connect(self._repaint)
        stepper.moved.connect(self._follow)
        lesson.changed.connect(self.close)
        self._follow()

    def _repaint(self) -> None:
        self.update()

    def _follow(self) -> None:
        stepper = self._stepper
        if not stepper.tree or not stepper.items or stepper.items[stepper.place] is self._step:
            return
        self._step = stepper.items[stepper.place]
        self.slide = slide_of(stepper.tree, stepper.node, stepper.items, stepper.place)
        self.setAccessibleDescription(self.slide.title)
        self.motion.stop()
        if self.slide.moves:
            self.motion.start()
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (*_FORWARD, *_BACK):
            self._stepper.step(1 if event.key() in _FORWARD else -1)
        elif event.key() == _Key.Key_Home:
            self._stepper.go_to_start()
        elif event.key() == _Key.Key_End:
            self._stepper.go_to_end()
        elif event.key() == _Key.Key_S:
            self._stepper.skip_to_pruning()
        elif event.key() == _Key.Key_P:
            self._stepper.play_or_pause()
        elif event.key() == _Key.Key_C:
            self._with_code = not self._with_code
            self.update()
        elif event.key() in (_Key.Key_Escape, _Key.Key_F11):
            self.close()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._stepper.step(1 if event.button() == Qt.MouseButton.LeftButton else -1)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.slide:
            return
        hint = _("← →: step. End: the finished tree. C: pseudocode. Esc: leave.")
        if self._stepper.prunes_later:
            hint = _("← →: step. S: pruning. End: finished tree. C: pseudocode. Esc: leave.")
        size, moment = QSizeF(self.size()), self.motion.currentValue()
        with QPainter(self) as painter:
            paint_slide(painter, self.slide, size, look().palette, self._with_code, moment, hint)
