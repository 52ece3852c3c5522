"""The bar under the tree in which a question is put and answered."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QProgressBar, QPushButton, QWidget

from id3desk.explain.questions import Question
from id3desk.gui.classroom.answer_line import AnswerLine
from id3desk.gui.classroom.coursework import Coursework
from id3desk.gui.classroom.options import Options
from id3desk.gui.classroom.practising import Practice, Quiz
from id3desk.gui.classroom.verdict import Verdict
from id3desk.gui.toolkit.look import follow, translated
from id3desk.gui.toolkit.symbols import set_text
from id3desk.gui.toolkit.widgets import Line, button, column, label, row
from id3desk.i18n import N_, _


class _SingleClicks(QObject):
    """The second click of a double click would land on the next question, unseen."""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        return event.type() == QEvent.Type.MouseButtonDblClick


class QuizBar(QWidget):
    def __init__(self, practice: Practice, coursework: Coursework) -> None:
        super().__init__()
        self._practice, self._coursework = practice, coursework
        self._single_clicks = _SingleClicks(self)
        self._asked: Question | None = None
        self._verdict, self._prompt = Verdict(), label(style="sentence", wrap=True)
        self._prompt.setObjectName("prompt")
        self._owner, self._count = Line(), label(style="muted")
        self._count.setObjectName("how-far")
        self._share = QProgressBar(textVisible=False)
        self._share.setFixedWidth(110)
        translated(self._share, self._share.setAccessibleName, N_("Progress"))
        self.entry, self._options = AnswerLine(), Options()
        self.entry.returnPressed.connect(self._submit)
        self._check = button(N_("Check"), self._submit, "small")
        self._help = button("", lambda: self._quiz.help(), "small")
        self._next = button("", lambda: self._quiz.advance(), "small")
        self._finish = button(N_("Finish"), practice.finish, "small")
        self._save = button(N_("Save the Summary..."), lambda: practice.save_summary(self), "small")
        self._done = button(N_("Done"), practice.end, "small")
        self._hand_in = button(N_("Hand In"), lambda: coursework.hand_in(self), "small")
        # The button that comes and goes is next to the gap, so that it moves no other.
        controls = row(
            *(self.entry, self._check, self._options),
            None,
            *(self._next, self._help, self._finish, self._save, self._done, self._hand_in),
            spacing=4,
        )
        heading = row(self._owner, self._count, self._share)
        self.setLayout(
            column(heading, self._verdict, self._prompt, controls, spacing=3, margins=(11, 0, 8, 2))
        )
        self.hide()
        for quiz in (practice, coursework):
            quiz.moved.connect(self.refresh)
        follow(self, self.refresh)

    @property
    def _quiz(self) -> Quiz:
        return self._coursework if self._coursework.active else self._practice

    def _submit(self) -> None:
        self._quiz.answer(self.entry.submit())

    def refresh(self) -> None:
        quiz = self._quiz
        question, attempt, is_set = quiz.question, quiz.attempt, quiz is self._coursework
        if question is not self._asked:
            self._asked = question
            self.entry.clear()
            labels = {each: question.label(each) for each in question.options} if question else {}
            self._options.offer(labels, quiz.answer)
            for each in self.findChildren(QPushButton):
                each.installEventFilter(self._single_clicks)
        is_open = question is not None and not attempt.shown
        typed = is_open and question is not None and not question.options
        set_text(self._prompt, question.prompt if question else "")
        self._verdict.tell(quiz.feedback)
        how_far, share = quiz.progress
        self._owner.setText(self._coursework.heading if is_set else "")
        self._count.setText(how_far)
        self._share.setValue(round(100 * share))
        self._help.setText(_("Show the Working") if attempt.hints and not is_set else _("Hint"))
        self._help.setEnabled(is_open and not (is_set and attempt.hints))
        self._next.setText(_("Give Up This Part") if is_set else _("Next Question"))
        shown = {
            self._prompt: question is not None,
            self._share: bool(how_far),
            self.entry: typed,
            self._check: typed,
            self._help: question is not None,
            self._next: question is not None and quiz.may_go_on,
            self._finish: question is not None and not is_set,
            self._save: quiz.finished and not is_set,
            self._done: question is None and not is_set,
            self._hand_in: is_set and quiz.tree is not None,
        }
        for widget, visible in shown.items():
            widget.setVisible(bool(visible))
        first = self._options.itemAt(0)
        answering = self.entry if typed else first.widget() if first and is_open else self._next
        wanted = answering if question else self._hand_in if is_set else self._done
        if wanted and quiz.active and quiz.tree:
            wanted.show()
            wanted.setFocus()
            self.entry.selectAll()
