"""Step through: play, pause, forward and back."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from id3desk.engine.grown import GrownTree
from id3desk.engine.same_node import nearest
from id3desk.engine.search.ranking import rank_at
from id3desk.engine.tree import ROOT
from id3desk.explain.pruning_steps import grown_first
from id3desk.explain.step import Step
from id3desk.explain.steps import closing_steps, position, steps_at
from id3desk.gui.classroom.node_by_node import NodeByNode, neighbour
from id3desk.gui.state.jobs import Jobs
from id3desk.gui.state.lesson import LessonState
from id3desk.gui.state.selection import Selection
from id3desk.gui.toolkit.actions import action
from id3desk.gui.toolkit.look import follow
from id3desk.gui.toolkit.widgets import button, column, label, row
from id3desk.i18n import N_, _
from id3desk.progress import Progress

PLAY_MS = 3000


def _steps(tree: GrownTree, node: int, progress: Progress) -> tuple[GrownTree, int, Sequence[Step]]:
    """After the last node come the pruning decisions, if they are made last."""
    full = grown_first(tree)
    steps = steps_at(full, node, rank_at(full, node, progress), progress)
    if neighbour(full, node, 1) is None:
        steps += closing_steps(tree, progress)
    return full, node, steps


def _last_steps(tree: GrownTree, progress: Progress) -> tuple[GrownTree, int, Sequence[Step]]:
    return _steps(tree, int(grown_first(tree).preorder.argmax()), progress)


class Stepper(NodeByNode[Step]):
    def __init__(self, selection: Selection, lesson: LessonState, jobs: Jobs) -> None:
        super().__init__(selection, lesson, jobs)
        self.timer = QTimer(self, interval=PLAY_MS)
        self.timer.timeout.connect(partial(self._move, 1))
        self._final: GrownTree
        self._waiting: deque[int] = deque()
        """Presses that came while a node was being ranked."""

    @property
    def at_start(self) -> bool:
        return (self.node, self.place) == (ROOT, 0)

    @property
    def at_end(self) -> bool:
        last = self.place == len(self.items) - 1
        return last and self.tree is not None and neighbour(self.tree, self.node, 1) is None

    @property
    def position(self) -> str:
        if not self.tree or not self.items:
            return ""
        return position(self.tree, self.node, self.items, self.place)

    def restart(self, tree: GrownTree) -> None:
        node = nearest(self.tree, grown_first(tree), self.node) if self.tree else ROOT
        self._final = tree
        self.load(partial(_steps, tree, node), self.place)

    def pick(self, node: int) -> None:
        if self.tree and self._selection.tree:
            self.load(
                partial(_steps, self._final, nearest(self._selection.tree, self.tree, node)), 0
            )

    def leave(self) -> None:
        super().leave()
        self.timer.stop()
        self._waiting.clear()

    def step(self, by: int) -> None:
        self.timer.stop()
        self._move(by)

    @property
    def prunes_later(self) -> bool:
        return bool(self.items) and self.tree is not self._final and not self.items[self.place].view

    def skip_to_pruning(self) -> None:
        if self.prunes_later:
            # The last node is a leaf: its two steps and the grown tree come before the pruning.
            self._jump(partial(_last_steps, self._final), 3)

    def go_to_start(self) -> None:
        self._jump(lambda progress: _steps(self._final, ROOT, progress), 0)

    def go_to_end(self) -> None:
        self._jump(lambda progress: _last_steps(self._final, progress), -1)

    def _jump(
        self, work: Callable[[Progress], tuple[GrownTree, int, Sequence[Step]]], place: int
    ) -> None:
        if self.active and self.tree:
            self.timer.stop()
            self._waiting.clear()
            self.load(work, place)

    def play_or_pause(self) -> None:
        if self.timer.isActive():
            self.timer.stop()
        else:
            self.timer.start()
            self._move(1)
        self.moved.emit()

    def _move(self, by: int) -> None:
        if not self.ready or not self.tree:
            self._waiting.extend([by] * self.active)
        elif 0 <= self.place + by < len(self.items):
            self.place += by
            self.arrive()
        elif (node := neighbour(self.tree, self.node, by)) is not None:
            self.load(partial(_steps, self._final, node), 0 if by > 0 else -1)

    def arrive(self) -> None:
        if self.at_end:
            self.timer.stop()
        self.show(self.items[self.place])
        while self._waiting and self.ready:
            self._move(self._waiting.popleft())


class StepBar(QWidget):
    def __init__(self, stepper: Stepper) -> None:
        super().__init__()
        self._stepper = stepper
        self._sentence, self._position = label(style="sentence", wrap=True), label(style="muted")
        self._sentence.setObjectName("sentence")
        self._back = button(N_("‹ Back"), partial(stepper.step, -1), "small")
        self._play = button("", stepper.play_or_pause, "small")
        self.forward = button(N_("Forward ›"), partial(stepper.step, 1), "small")
        self.full_screen = button(N_("Full Screen"), lambda: None, "small")
        self._skip = button(N_("Skip to Pruning"), stepper.skip_to_pruning, "small")
        done = button(N_("Done"), stepper.end, "small")
        controls = row(
            self._back,
            self._play,
            self.forward,
            self._position,
            None,
            self._skip,
            self.full_screen,
            done,
            spacing=4,
        )
        self.setLayout(column(self._sentence, controls, spacing=4, margins=(11, 0, 8, 2)))
        self.addActions(
            [
                action(self, N_("Forward ›"), partial(stepper.step, 1), "PgDown"),
                action(self, N_("‹ Back"), partial(stepper.step, -1), "PgUp"),
                action(self, N_("To the Start"), stepper.go_to_start, "Home"),
                action(self, N_("To the Finished Tree"), stepper.go_to_end, "End"),
            ]
        )
        stepper.moved.connect(self._refresh)
        follow(self, self._refresh)

    def _refresh(self) -> None:
        stepper = self._stepper
        self._play.setText(_("Pause") if stepper.timer.isActive() else _("Play"))
        self._sentence.setText(stepper.items[stepper.place].sentence if stepper.items else "")
        self._position.setText(" " + stepper.position)
        self._skip.setVisible(stepper.prunes_later)
        self._back.setEnabled(not stepper.at_start)
        self._play.setEnabled(not stepper.at_end)
