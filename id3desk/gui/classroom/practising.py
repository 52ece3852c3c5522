"""Practise: the student gives each figure and each choice, and the tree grows as they do."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from id3desk.engine.fit import fit
from id3desk.engine.grown import GrownTree
from id3desk.engine.search.ranking import rank_at
from id3desk.engine.tree import ROOT, Reason
from id3desk.errors import InputError
from id3desk.explain import about_node, about_sitting
from id3desk.explain.about_sitting import Outcome
from id3desk.explain.marking import Entry
from id3desk.explain.practice import questions_at
from id3desk.explain.questions import Mark, Question
from id3desk.explain.sitting import Attempt, Grade, Grader, Sitting
from id3desk.explain.step import Step
from id3desk.explain.working import counts_only
from id3desk.files.atomic import write_bytes
from id3desk.gui.classroom.node_by_node import NodeByNode, neighbour
from id3desk.gui.classroom.verdict import Feedback
from id3desk.gui.state.document import Document
from id3desk.gui.state.jobs import Jobs
from id3desk.gui.state.lesson import WHILE_PRACTISING, LessonState
from id3desk.gui.state.selection import Selection
from id3desk.i18n import _, sentences
from id3desk.progress import Progress
from id3desk.table.arrays import Bools
from id3desk.table.table import Role


def _questions(
    tree: GrownTree, start: int | None, identifiers: list[str], progress: Progress
) -> tuple[GrownTree, int, Sequence[Question]]:
    """The first node from `start` on that has anything to ask."""
    if tree.settings != tree.settings.unaided:
        tree = fit(tree.data, tree.settings.unaided, progress)
    node = start
    while node is not None and tree.reason[node] == Reason.PURE:
        node = neighbour(tree, node, 1)
    if node is None:
        return tree, ROOT, ()
    ranking = rank_at(tree, node, progress)
    root = ranking if node == ROOT else rank_at(tree, ROOT, progress)
    questions = questions_at(tree, node, ranking, root, identifiers)
    # Worked out here, off the window's thread.
    _ready = tree.preorder, [(each.before, each.solution) for each in questions]
    return tree, node, questions


class Quiz(NodeByNode[Question]):
    """Asks one question after another, and keeps what is answered."""

    allowed = WHILE_PRACTISING

    def __init__(self, selection: Selection, lesson: LessonState, jobs: Jobs) -> None:
        super().__init__(selection, lesson, jobs)
        self._start(Sitting())

    def _start(self, sitting: Sitting) -> None:
        self.sitting, self.feedback, self.finished = sitting, Feedback(), False
        self.outcomes: dict[str, Outcome] = {}
        self._grader = Grader()

    @property
    def question(self) -> Question | None:
        return self.items[self.place] if self.items and not self.finished else None

    @property
    def attempt(self) -> Attempt:
        """At the open question."""
        return self.sitting.attempts.get(self.question.key if self.question else "", Attempt())

    @property
    def progress(self) -> tuple[str, float]:
        """In words, and as the share that is done."""
        raise NotImplementedError

    @property
    def may_go_on(self) -> bool:
        """Whether the open question may be left without a right answer."""
        raise NotImplementedError

    def hidden(self, tree: GrownTree, node_shown: bool) -> Bools:
        is_mixed: Bools = tree.reason != Reason.PURE
        return super().hidden(tree, node_shown) & is_mixed

    def answer(self, text: str) -> None:
        question = self.question
        if not self.ready or not question or self.attempt.shown:
            return
        if (mark := question.mark(text)) is None:
            self.feedback = Feedback(
                _("Type a decimal such as 0.123, or a sum such as -3/8*log2(3/8).")
            )
            self.moved.emit()
            return
        attempt = self.sitting.at(question.key)
        if text not in attempt.tries:
            attempt.tries.append(text)
        entry = None if question.options else Entry.parse(text)
        worth = (
            _("That comes to {value:.4g}.", value=entry.value) if entry and not entry.unit else ""
        )
        if (grade := self._note(question)).right:
            self.advance(self._praise(question, grade))
        else:
            self.feedback = Feedback(sentences([worth, self._correction(mark)]), False)
            self.arrive()

    def _note(self, question: Question) -> Grade:
        assert self.tree
        attempt = self.sitting.at(question.key)
        grade = self._grader.grade(question, attempt)
        where = about_node.trail(self.tree, question.node)
        self.outcomes[question.key] = Outcome(where, question.name, attempt, grade)
        return grade

    def _praise(self, question: Question, grade: Grade) -> Feedback:
        raise NotImplementedError

    def _correction(self, mark: Mark) -> str:
        return _(mark.slip.advice) if mark.slip else _("Check your working, and try again.")

    def help(self) -> None:
        raise NotImplementedError

    def advance(self, feedback: Feedback = Feedback()) -> None:  # noqa: B008
        raise NotImplementedError


class Practice(Quiz):
    """On the open table. A node's questions are made when it is reached, as a tree may be huge."""

    def __init__(
        self, document: Document, selection: Selection, lesson: LessonState, jobs: Jobs
    ) -> None:
        super().__init__(selection, lesson, jobs)
        self._document = document
        self._grown: GrownTree | None = None

    @property
    def progress(self) -> tuple[str, float]:
        if not self.tree or not self.question:
            return "", 1
        order = self.tree.preorder[self.tree.reason != Reason.PURE]
        done = int((order < self.tree.preorder[self.node]).sum())
        text = _(
            "Node {node:,} of {nodes:,}, question {number} of {count}",
            node=done + 1,
            nodes=len(order),
            number=self.place + 1,
            count=len(self.items),
        )
        return text, (done + self.place / len(self.items)) / len(order)

    @property
    def may_go_on(self) -> bool:
        return self.attempt.shown

    def restart(self, tree: GrownTree) -> None:
        """Another table or other settings start again; another language only words it anew."""
        if tree is self._grown and self.tree:
            self.feedback = Feedback()
            self._ask(self.tree, None if self.finished else self.node, self.place)
            return
        self.tree, self.items, self._grown = None, (), tree
        self._start(Sitting())
        self._ask(tree, ROOT, 0)

    def _ask(self, tree: GrownTree, node: int | None, place: int) -> None:
        table = self._document.table
        ignored = (table.columns[index].heading for index in table.having(Role.IGNORED))
        self.load(
            partial(_questions, tree, node, [each.name for each in ignored if each.identifier]),
            place,
        )

    def arrive(self) -> None:
        if question := self.question:
            self.show(self._board(question))
        else:
            self.finish()

    def _board(self, question: Question) -> Step:
        if self.attempt.shown:
            return replace(question.before, working=question.solution)
        if self.attempt.hints:
            # The branches' counts would name the threshold that is asked for.
            given = question.before.working if question.topic == "threshold" else question.solution
            return replace(question.before, working=replace(counts_only(given), lead=question.hint))
        return question.before

    def _praise(self, question: Question, grade: Grade) -> Feedback:
        text = sentences(
            [_("The last answer was {answer}.", answer=question.answer), question.aside]
        )
        return Feedback(text, True, _("Right method") * grade.followed)

    def _correction(self, mark: Mark) -> str:
        if mark.mistaken_for:
            return _("That is {name}, which is not what is asked for.", name=mark.mistaken_for)
        return super()._correction(mark)

    def help(self) -> None:
        """First a hint, then the working."""
        if self.ready and (question := self.question):
            attempt = self.sitting.at(question.key)
            attempt.shown, attempt.hints = bool(attempt.hints), 1
            self._note(question)
            shown = _("The answer is {answer}. The working is below.", answer=question.answer)
            self.feedback = Feedback(shown if attempt.shown else _("There is a hint below."))
            self.arrive()

    def advance(self, feedback: Feedback = Feedback()) -> None:  # noqa: B008
        if not self.ready or not self.tree:
            return
        self.feedback = feedback
        if self.place + 1 < len(self.items):
            self.place += 1
            self.arrive()
        else:
            self._ask(self.tree, neighbour(self.tree, self.node, 1), 0)

    def finish(self) -> None:
        self.finished, self.feedback = True, Feedback(about_sitting.summary(self.outcomes.values()))
        if not self.items and self.tree:
            self._selection.present_root(self.tree)
        self.moved.emit()

    def save_summary(self, parent: QWidget) -> None:
        source = self._document.source
        folder = source.path.parent if source.path else Path.home()
        suggested = folder / f"{Path(source.name).stem}-{_('practice')}.txt"
        name, _filter = QFileDialog.getSaveFileName(
            parent, _("Save the Summary"), str(suggested), _("Text") + " (*.txt)"
        )
        if not name:
            return
        title = _("Practice on {name}", name=source.name)
        text = about_sitting.summary_in_full(title, self.outcomes.values())
        try:
            write_bytes(Path(name), text.encode(errors="replace"))
        except InputError as error:
            self._jobs.failed.emit(str(error))
        else:
            self._jobs.announced.emit(_("Exported to {name}", name=name))
