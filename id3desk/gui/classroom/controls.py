"""The classroom's actions, and the bars that it puts under the tree."""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, Slot
from PySide6.QtWidgets import QMenu, QWidget

from id3desk.gui.classroom.building import fill_building_menu
from id3desk.gui.panels.desk import Desk
from id3desk.gui.state.deciding import decide
from id3desk.gui.state.workspace import Workspace
from id3desk.gui.toolkit.actions import action, add_entries, live_menu
from id3desk.gui.toolkit.look import translated
from id3desk.gui.toolkit.widgets import button
from id3desk.i18n import N_, _

if TYPE_CHECKING:
    from id3desk.gui.classroom.coursework import Coursework
    from id3desk.gui.classroom.guessing import Guessing
    from id3desk.gui.classroom.practising import Practice
    from id3desk.gui.classroom.quiz_bar import QuizBar
    from id3desk.gui.classroom.stepping import StepBar, Stepper


class Classroom(QObject):
    def __init__(self, workspace: Workspace, desk: Desk, window: QWidget) -> None:
        super().__init__(window)
        self._desk, self._window = desk, window
        self._selection, self.lesson = selection, lesson = workspace.selection, workspace.lesson
        self._document = document = workspace.document
        self._jobs = workspace.jobs
        self._step_bar: StepBar | None = None
        self._bars: dict[object, QWidget] = {}
        """For each lesson that has been used."""
        self._quiz_bar: QuizBar | None = None
        self.step = action(self, N_("&Step Through"), lambda: self._toggle(self.stepper), "F8")
        self.present = action(self, N_("Step Through on the &Full Screen"), self._present, "F11")
        self.practise = action(self, N_("&Practise"), lambda: self._toggle(self.practice), "F9")
        translated(self.practise, self.practise.setIconText, N_("Practise"))
        self.build = live_menu(
            window,
            N_("&Build by Hand"),
            partial(fill_building_menu, document, selection, lesson, self._guess),
        )

        builder = button(N_("Build by Hand"), lambda: None, "menu")
        builder.setMenu(self.build)
        desk.tree.add_tools(button(N_("Step Through"), self.step.trigger, "small"), builder)
        view = desk.tree.view
        view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        view.customContextMenuRequested.connect(
            lambda at: self._node_menu().popup(view.mapToGlobal(at))
        )
        desk.ranking.split_requested.connect(partial(decide, document, selection))
        desk.working.split_requested.connect(partial(decide, document, selection))
        # On the change that follows, so that what a new table switches on is switched off again.
        once = Qt.ConnectionType.SingleShotConnection
        document.replaced.connect(lambda: document.changed.connect(self._take_assignment, once))
        lesson.changed.connect(self._switch)
        selection.tree_changed.connect(self._allow)
        self._switch()

    @cached_property
    def stepper(self) -> Stepper:
        from id3desk.gui.classroom.stepping import StepBar, Stepper

        stepper = Stepper(self._selection, self.lesson, self._jobs)
        self._bars[stepper] = self._step_bar = bar = StepBar(stepper)
        bar.full_screen.clicked.connect(self.present.trigger)
        bar.hide()
        self._desk.tree.body.addWidget(bar)
        return stepper

    @cached_property
    def _quizzes(self) -> tuple[Practice, Coursework]:
        from id3desk.gui.classroom.coursework import Coursework
        from id3desk.gui.classroom.practising import Practice
        from id3desk.gui.classroom.quiz_bar import QuizBar

        parts = self._selection, self.lesson, self._jobs
        quizzes = Practice(self._document, *parts), Coursework(*parts)
        self._quiz_bar = bar = QuizBar(*quizzes)
        self._bars |= dict.fromkeys(quizzes, bar)
        self._desk.tree.body.addWidget(bar)
        self._desk.data.answer_pasted.connect(bar.entry.take_clipboard)
        return quizzes

    @property
    def practice(self) -> Practice:
        return self._quizzes[0]

    @property
    def coursework(self) -> Coursework:
        return self._quizzes[1]

    @cached_property
    def _guessing(self) -> Guessing:
        from id3desk.gui.classroom.guessing import GuessBar, Guessing

        guessing = Guessing(self._document, self._selection, self.lesson, self._jobs)
        split = partial(decide, self._document, self._selection)
        self._bars[guessing] = bar = GuessBar(guessing, split, self.build)
        self._desk.tree.body.addWidget(bar)
        return guessing

    def _guess(self) -> None:
        bare = replace(self._document.settings, hand=(), finish=False)
        self._document.configure(_("Build by Hand"), bare)
        self._guessing.begin()

    @Slot()
    def _take_assignment(self) -> None:
        reading, path = self._document.reading, self._document.source.path
        if path and path.suffix.lower() == ".id3a":
            from id3desk.files.student_work import AssignedReading

            assert isinstance(reading, AssignedReading)
            self.coursework.take(reading.assignment, path)

    def _toggle(self, lesson: Stepper | Practice) -> None:
        if lesson.active:
            lesson.end()
        else:
            lesson.begin()

    def _present(self) -> None:
        from id3desk.gui.classroom.presentation import Presentation

        was_stepping = self.stepper.active
        if not was_stepping:
            self.stepper.begin()
        shown = Presentation(self.stepper, self.lesson, self._window)
        if not was_stepping:
            shown.finished.connect(self.stepper.end)
        shown.setGeometry(self._window.screen().geometry())
        shown.showFullScreen()

    def _node_menu(self) -> QMenu:
        menu = QMenu(self._window)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        add_entries(menu, [self.build, None, *self._desk.tree.fold_actions])
        return menu

    def _allow(self) -> None:
        for each in (self.step, self.present, self.practise, self.build.menuAction()):
            each.setEnabled(self.lesson.can_begin)
        for each in (self.step, self.present):
            each.setEnabled(each.isEnabled() and not self.lesson.allowed.lock)

    def _switch(self) -> None:
        wanted = self._bars.get(self.lesson.current)
        if not wanted and any(bar.isVisible() for bar in self._bars.values()):
            # Or the focus would pass to the target, which a clicker's next press would change.
            self._desk.tree.view.setFocus()
        for bar in self._bars.values():
            bar.setVisible(bar is wanted)
        if quiz_bar := self._quiz_bar:
            quiz_bar.refresh()
            # The views use some characters themselves. Other widgets pass theirs up to the window.
            for each in (self._window, *(panel.view for panel in self._desk.panels)):
                if wanted is quiz_bar:
                    each.installEventFilter(quiz_bar.entry)
                else:
                    each.removeEventFilter(quiz_bar.entry)
        self._allow()
        if self._step_bar and wanted is self._step_bar:
            self._step_bar.forward.setFocus()
