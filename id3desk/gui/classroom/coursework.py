"""An assignment: the teacher's questions, whose answers are never shown, and handing them in."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from id3desk.engine.grown import GrownTree
from id3desk.engine.tree import ROOT
from id3desk.errors import InputError
from id3desk.explain.about_sitting import Outcome, precision, reason_for_marks, rule_on_tries
from id3desk.explain.criteria import telling_of
from id3desk.explain.formula import CountTable
from id3desk.explain.practice import all_questions
from id3desk.explain.questions import Mark, Question
from id3desk.explain.sitting import MOST_TRIES, Grade, grade
from id3desk.explain.step import Step
from id3desk.explain.tasks import Task, task_of, total_marks
from id3desk.explain.working import counts_only, node_working
from id3desk.files.assignment import HAND_IN_SUFFIX, Assignment, HandIn, write_hand_in
from id3desk.files.atomic import writing
from id3desk.files.student_work import hand_in_of, is_handed_in, latest_work, work_name
from id3desk.gui.classroom.practising import Quiz
from id3desk.gui.classroom.verdict import Feedback
from id3desk.gui.state.jobs import Jobs
from id3desk.gui.state.lesson import DURING_AN_ASSIGNMENT, LessonState
from id3desk.gui.state.selection import Selection
from id3desk.gui.toolkit import storage
from id3desk.gui.toolkit.widgets import ask
from id3desk.i18n import N_, _, ngettext, sentences
from id3desk.progress import Progress

_Role, _Icon = QMessageBox.ButtonRole, QMessageBox.Icon


def _questions(
    assignment: Assignment, tree: GrownTree, progress: Progress
) -> tuple[GrownTree, int, Sequence[Question]]:
    return tree, ROOT, all_questions(tree, (), assignment.topics, progress, assignment.named_cases)


def _as_given(outcome: Outcome) -> str:
    text = outcome.attempt.tries[-1]
    if outcome.grade.followed:
        return _("{answer} (right method)", answer=text)
    return (
        _("{answer} (right)", answer=text)
        if outcome.grade.right
        else _("{answer} (wrong)", answer=text)
    )


def _table_of(cells: dict[tuple[str, str], str]) -> CountTable | None:
    """The student's scores, with a row for each feature."""
    columns = dict.fromkeys(column for _feature, column in cells)
    rows = tuple(
        (feature, *(cells.get((feature, column), "") for column in columns))
        for feature in dict.fromkeys(feature for feature, _column in cells)
    )
    return CountTable((_("Your answers"), *columns), rows) if rows else None


class Coursework(Quiz):
    """The work is kept beside the student's file, which may be on a stick, and on this computer."""

    allowed = DURING_AN_ASSIGNMENT
    _assignment: Assignment
    _path: Path

    def __init__(self, selection: Selection, lesson: LessonState, jobs: Jobs) -> None:
        super().__init__(selection, lesson, jobs)
        self._writer = jobs.new_worker()
        self._warning = ""

    def take(self, assignment: Assignment, path: Path) -> None:
        self._assignment, self._path, self._warning = assignment, path, ""
        sitting, unread = latest_work(self._copies)
        self._start(sitting)
        self.tree, self.items = None, ()
        self._lesson.bind(self)
        if unread and not sitting.attempts:
            self._jobs.failed.emit(
                _(
                    "Your earlier work in {name} could not be read, "
                    "so the assignment starts again.",
                    name=unread[0].name,
                )
            )

    @property
    def _copies(self) -> tuple[Path, Path]:
        name = work_name(self._assignment)
        return self._path.parent / name, storage.home() / "assignments" / name

    @property
    def heading(self) -> str:
        return f"{self._assignment.student}  ·  {self._assignment.title}"

    @property
    def _tasks(self) -> list[Task]:
        """For each part: the numbered question of the sheet and the gradebook that it is in."""
        depth = self.tree.height if self.tree else 0
        return [task_of(each.topic, each.node == ROOT, depth) for each in self.items]

    @property
    def progress(self) -> tuple[str, float]:
        if not (tasks := self._tasks):
            return "", 0
        task, numbered = tasks[self.place], list(dict.fromkeys(tasks))
        text = _(
            "Question {number} of {count}", number=numbered.index(task) + 1, count=len(numbered)
        )
        if (parts := tasks.count(task)) > 1:
            part = tasks[: self.place + 1].count(task)
            text = _("{question}, part {part} of {parts}", question=text, part=part, parts=parts)
        return text, (self.place + self.finished) / len(tasks)

    @property
    def may_go_on(self) -> bool:
        return bool(self.attempt.tries)

    def end(self) -> None:
        """Only reached when the user stops the making of the questions."""
        self.feedback = Feedback(_("The work was stopped; open the assignment again to go on."))
        self.moved.emit()

    def restart(self, tree: GrownTree) -> None:
        self._worker.start(
            N_("Ranking the features..."),
            partial(_questions, self._assignment, tree),
            self._resume,
            self._jobs.failed.emit,
        )

    def _resume(self, found: tuple[GrownTree, int, Sequence[Question]]) -> None:
        """At the last question that was reached, or after it if that one is right."""
        self.tree, self.node, self.items = found
        was_finished = self.finished
        self._start(self.sitting)
        reached = [n for n, each in enumerate(self.items) if each.key in self.sitting.attempts]
        grades = [self._note(self.items[place]) for place in reached]
        place = reached[-1] + grades[-1].right if reached else 0
        self.finished = was_finished or place == len(self.items)
        self.place = max(min(place, len(self.items) - 1), 0)
        restored = _("Your earlier work has been restored.") * bool(reached)
        warning = _("There is no way back.") * (not reached)
        self.feedback = Feedback(sentences([restored, precision(), rule_on_tries(), warning]))
        if self.finished:
            path = self._path.with_suffix(HAND_IN_SUFFIX)
            is_done = is_handed_in(hand_in_of(self._assignment, self.sitting), path)
            self.feedback = Feedback(self._closing(path if is_done else None))
        self.arrive()

    def _closing(self, handed_in: Path | None = None) -> str:
        """The mark is worked out as the gradebook's is."""
        tasks, grades = self._tasks, grade(self.items, self.sitting).values()
        mark = _(
            "Your mark is {mark:g} of {most}.",
            mark=total_marks(zip(tasks, (each.marks for each in grades), strict=True)),
            most=sum(task.marks for task in set(tasks)),
        )
        if not handed_in:
            return sentences([mark, _("Now press Hand In.")])
        return sentences([mark, _("Give {name} to your teacher.", name=handed_in.name)])

    def arrive(self) -> None:
        if self.items:
            self.node = self.items[self.place].node
            self.show(self._board(self.items[self.place]))
        else:
            self.moved.emit()

    def _board(self, question: Question) -> Step:
        """The node's rows and the student's own answers, but no figure of ours."""
        blank = question.before.ranking.undecided(())
        is_case = question.topic == "prediction"
        working = counts_only(node_working(blank))
        hint = question.hint
        if question.topic == "choice":
            hint = _(
                "Take the feature with the highest {merit}.",
                merit=telling_of(blank.settings).merit_name,
            )
        if self.attempt.hints and question.topic == "scores":
            working = counts_only(question.solution)
        own = [
            (each, _as_given(outcome))
            for each in self.items[: self.place]
            if each.node == question.node and not each.options and not is_case
            if (outcome := self.outcomes.get(each.key)) and outcome.attempt.tries
        ]
        yours = [
            _("You gave {name} = {answer}.", name=each.name, answer=text)
            for each, text in own
            if not each.cell
        ]
        working = replace(
            working,
            subject=_("Root") if question.node == ROOT else working.subject,
            lead=sentences([hint * bool(self.attempt.hints), *yours]),
            tried=_table_of({each.cell: text for each, text in own if each.cell}),
        )
        # A case is sent down the tree that the student has been through, if they were asked to.
        view = (self.tree, ROOT) if self.tree and is_case and self._asks_for_tree else None
        return Step("", blank, working, impurity_shown=False, view=view)

    @property
    def _asks_for_tree(self) -> bool:
        return any(each.topic != "prediction" for each in self.items)

    def _praise(self, question: Question, grade: Grade) -> Feedback:
        """It is read above the next question."""
        reason = reason_for_marks(question, self.attempt, grade)
        if not grade.followed:
            return Feedback(reason, True, _("Last part: right"))
        differs = _("The right figures choose another feature, and the tree splits on that.")
        text = sentences([reason, differs * bool(question.options)])
        return Feedback(text, True, _("Last part: right method"))

    def _correction(self, mark: Mark) -> str:
        if self.question and self.question.options:
            slip = _(mark.slip.advice) if mark.slip else ""
            return sentences([slip, _("Another choice will earn no marks.")])
        return sentences([super()._correction(mark), _("Another try can earn half marks.")])

    def answer(self, text: str) -> None:
        question = self.question
        if len(self.attempt.tries) >= MOST_TRIES:
            self.feedback = Feedback(_("There are no more tries; give up this part to go on."))
            self.moved.emit()
        elif self.ready:
            super().answer(text)
            if self.question is question:  # Going on has saved the work already.
                self._keep()

    def help(self) -> None:
        if self.ready and (question := self.question):
            self.sitting.at(question.key).hints = 1
            self.feedback = Feedback(_("There is a hint below."))
            self._keep()
            self.arrive()

    def advance(self, feedback: Feedback = Feedback()) -> None:  # noqa: B008
        if not self.ready or self.finished:
            return
        self.feedback, self.finished = feedback, self.place + 1 == len(self.items)
        if not self.finished:
            self.place += 1
            # A question that has been left stays closed after a restart.
            self.sitting.at(self.items[self.place].key)
        self._keep()
        if self.finished:
            self.feedback = replace(feedback, text=sentences([feedback.text, self._closing()]))
        self.arrive()

    def _work(self) -> HandIn:
        """With whatever another window has saved since this one opened the assignment."""
        _beside, here = self._copies
        self.sitting.take_in(latest_work([here])[0])
        return hand_in_of(self._assignment, self.sitting)

    def _keep(self) -> None:
        work, (beside, here) = self._work(), self._copies
        warning = _(
            "Your work is saved on this computer only, because {folder} cannot be written to.",
            folder=beside.parent,
        )
        try:
            with writing(here):
                here.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            write_hand_in(work, here)
        except InputError:
            warning = _("Your work cannot be saved. Press Hand In before you close the program.")
        # A stick or a network folder may be slow.
        self._writer.start(
            N_("Saving..."),
            lambda _progress: write_hand_in(work, beside),
            lambda _nothing: None,
            lambda _problem: self._warn(warning),
        )

    def _warn(self, warning: str) -> None:
        if warning != self._warning:
            self._warning = warning
            self._jobs.failed.emit(warning)

    def hand_in(self, parent: QWidget) -> None:
        write = partial(self._write, parent, self._path.with_suffix(HAND_IN_SUFFIX))
        answered = sum(bool(each.attempt.tries) for each in self.outcomes.values())
        if not (left := len(self.items) - answered):
            write()
            return
        ask(
            parent,
            ngettext(
                "{n} part has no answer yet. Hand in anyway?",
                "{n} parts have no answer yet. Hand in anyway?",
                left,
            ),
            (_("Cancel"), _Role.RejectRole, None),
            (_("Hand In"), _Role.AcceptRole, write),
            icon=_Icon.Question,
        )

    def _write(self, parent: QWidget, path: Path) -> None:
        try:
            write_hand_in(self._work(), path)
        except InputError as error:
            text, icon = str(error), _Icon.Warning
        else:
            text = _("Give this file to your teacher; nothing has been sent:") + f"\n\n{path}"
            icon, self.feedback = _Icon.Information, Feedback(self._closing(path))
            self.moved.emit()
        ask(
            parent,
            text,
            (_("Close"), _Role.RejectRole, None),
            (_("Save &Elsewhere..."), _Role.ActionRole, partial(self._write_elsewhere, parent)),
            icon=icon,
        )

    def _write_elsewhere(self, parent: QWidget) -> None:
        if folder := QFileDialog.getExistingDirectory(parent, _("Hand In"), str(Path.home())):
            self._write(parent, Path(folder, self._path.stem + HAND_IN_SUFFIX))
