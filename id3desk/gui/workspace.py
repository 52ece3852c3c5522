"""The open document, its tree and the selection. Panels watch this, never each other."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import QObject, Signal

from id3desk.engine.dataset import Dataset
from id3desk.engine.grow import grow
from id3desk.engine.matching import nearest
from id3desk.engine.predict import Prediction, predict_named, rows_right
from id3desk.engine.ranking import Candidate, Ranking, rank
from id3desk.engine.stopping import Reason
from id3desk.engine.tree import ROOT, Tree
from id3desk.explain.formula import Working
from id3desk.explain.working import feature_working, leaf_working
from id3desk.files.project import Project
from id3desk.gui.document import Document
from id3desk.gui.jobs import Worker
from id3desk.gui.look import follow
from id3desk.i18n import N_, _
from id3desk.progress import Progress, stage
from id3desk.table.arrays import Bools
from id3desk.table.notices import Notice, notices_about
from id3desk.table.table import Table


@dataclass(frozen=True, eq=False)
class Focus:
    """The selected node and feature, explained."""

    tree: Tree
    node: int
    ranking: Ranking
    candidate: Candidate | None
    working: Working
    reached: Bools
    """For each row of the table, whether it reaches the node."""


def _explain(
    tree: Tree, node: int, name: str | None, old: Focus | None, progress: Progress
) -> Focus:
    if old and old.tree is tree and old.node == node:
        ranking = old.ranking
    else:
        ranking = rank(tree.data, tree.settings, tree.sample(node), progress)
    if ranking.reason is Reason.ONE_CLASS:
        ranking = replace(ranking, tiers=())
    candidate = next((each for each in ranking.candidates if each.name == name), ranking.chosen)
    working = feature_working(ranking, candidate) if candidate else leaf_working(ranking)
    reached = np.zeros(len(tree.data.target.codes), dtype=bool)
    reached[ranking.sample.rows] = True
    return Focus(tree, node, ranking, candidate, working, reached)


class Workspace(QObject):
    tree_changed = Signal()
    focus_changed = Signal()
    summary_changed = Signal()
    trace_changed = Signal()
    busy_changed = Signal()
    node_selected = Signal()
    failed = Signal(str)
    announced = Signal(str)
    """News for the status bar."""

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.document = Document(self)
        self.tree: Tree | None = None
        self.problem = ""
        """Why there is no tree."""
        self.was_stopped = False
        self.node = ROOT
        self.focus: Focus | None = None
        self.notices: list[Notice] = []
        self.summarised: Table | None = None
        """The table that the notices are about."""
        self.rows_right: int | None = None
        self.trace: Prediction | None = None
        """The case whose path is lit."""
        self._feature: str | None = None
        self.case: Mapping[str, str] | int | None = None
        self._keepers: dict[str, tuple[Callable[[], object], Callable[[Any], object]]] = {}
        self._saved_view: Mapping[str, Any] = {}
        self.keep("selection", lambda: [int(self.node), self._feature], self._restore_selection)
        self.workers: list[Worker] = []
        self._grower, self._checker, self._explainer, self._tracer = (
            self.new_worker() for _lane in range(4)
        )
        self._explainer.stopped.connect(self._keep_focus)
        self._grower.stopped.connect(self._stopped)
        self.document.replaced.connect(self._forget)
        self.document.changed.connect(self.regrow)
        self.document.refused.connect(self.failed)
        follow(self, self._reword)

    def new_worker(self) -> Worker:
        worker = Worker(self)
        worker.busy_changed.connect(self.busy_changed)
        self.workers.append(worker)
        return worker

    def keep(
        self, name: str, record: Callable[[], object], restore: Callable[[Any], object]
    ) -> None:
        """Have a panel's choices saved with the project, and given back once its tree has grown."""
        self._keepers[name] = record, restore

    def project(self) -> Project:
        view = self._saved_view or {
            name: record() for name, (record, _back) in self._keepers.items()
        }
        return Project(self.document.table, self.document.settings, view)

    def _restore_view(self) -> None:
        view, self._saved_view = self._saved_view, {}
        for name, (_record, restore) in self._keepers.items():
            # A view that does not fit is no reason to withhold the table.
            with suppress(AttributeError, LookupError, TypeError, ValueError):
                restore(view[name])

    def _restore_selection(self, record: Any) -> None:
        node, feature = record
        if self.tree and node in range(len(self.tree)):
            self.node, self._feature = int(node), feature
            self._refocus()

    @property
    def busy(self) -> bool:
        return any(worker.job for worker in self.workers)

    def close(self) -> None:
        for worker in self.workers:
            worker.cancel()
        for worker in self.workers:
            worker.close()

    def regrow(self) -> None:
        table, settings = self.document.table, self.document.settings
        self._checker.cancel()
        old, node, feature = self.tree, self.node, self._feature

        def work(progress: Progress) -> Focus:
            data = Dataset.from_table(table, stage(progress, 0, 0.1))
            tree = grow(data, settings, stage(progress, 0.1, 0.9))
            same = nearest(old, tree, node) if old else ROOT
            return _explain(tree, same, feature, None, stage(progress, 0.9, 1))

        def done(focus: Focus) -> None:
            moved = old is not None and (self.node, self._feature) != (node, feature)
            self.node = nearest(old, focus.tree, self.node) if old and moved else focus.node
            self._show(table, focus)
            if moved:
                self._refocus()

        self._grower.start(N_("Growing the tree..."), work, done, partial(self._show, table, None))

    def select_node(self, node: int) -> None:
        self.node, self._feature = node, None
        self.node_selected.emit()
        self.follow_case(None)
        self._refocus()

    def select_feature(self, name: str) -> None:
        self._feature = name
        self._refocus()

    def follow_case(self, case: Mapping[str, str] | int | None) -> None:
        """Light the path of a row of the table, or of values by feature name."""
        self.case, tree, table = case, self.tree, self.document.table
        if isinstance(case, int):
            in_table = case < table.rows
            case = (
                {column.name: column.cells[case] for column in table.columns} if in_table else None
            )
        if tree is None or case is None:
            self._tracer.cancel()
            self._traced(None)
            return
        values = case
        self._tracer.start(
            N_("Predicting..."),
            lambda _progress: predict_named(tree, values),
            self._traced,
            lambda _message: self._traced(None),
        )

    def _traced(self, prediction: Prediction | None) -> None:
        self.trace = prediction
        self.trace_changed.emit()

    def _refocus(self) -> None:
        if self.tree is not None:
            work = partial(_explain, self.tree, self.node, self._feature, self.focus)
            self._explainer.start(
                N_("Ranking the features..."), work, self._focused, self.failed.emit
            )

    def _keep_focus(self) -> None:
        """The selection goes back to the node whose figures are still on show."""
        self.node = self.focus.node if self.focus else ROOT
        self.focus_changed.emit()

    def _focused(self, focus: Focus | None) -> None:
        self.focus = focus
        self.focus_changed.emit()

    def _publish(self, focus: Focus | None, problem: str) -> None:
        self._explainer.cancel()
        self.tree, self.focus, self.problem = focus.tree if focus else None, focus, problem
        self.node = self.node if focus else ROOT
        self.rows_right = self.trace = None
        self.tree_changed.emit()
        self.focus_changed.emit()
        self.follow_case(self.case)

    def _show(self, table: Table, focus: Focus | None, problem: str = "") -> None:
        self.was_stopped = False
        self._publish(focus, problem)
        self._restore_view()

        def work(progress: Progress) -> tuple[list[Notice], int | None]:
            return notices_about(table), rows_right(focus.tree, progress) if focus else None

        self._checker.start(
            N_("Checking the table..."), work, partial(self._summarise, table), self.failed.emit
        )

    def _summarise(self, table: Table | None, summary: tuple[list[Notice], int | None]) -> None:
        self.summarised = table
        self.notices, self.rows_right = summary
        self.summary_changed.emit()

    def _stopped(self) -> None:
        """The old tree must not stay up beside a table that no longer gives it."""
        self.was_stopped = True
        self._publish(None, _("The tree was not grown, because the work was stopped."))

    def _forget(self) -> None:
        project = self.document.reading.project
        self._saved_view = project.view if project else {}
        self._feature = self.case = None
        self.was_stopped = False
        self._publish(None, "")
        self._summarise(None, ([], None))

    def _reword(self) -> None:
        if self.problem:
            self.regrow()
        self._refocus()
