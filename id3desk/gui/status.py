"""The status bar: what is open, the tree's size and accuracy, and work in progress."""

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QProgressBar, QSizePolicy, QStatusBar, QWidget

from id3desk.drawing.fonts import text_width
from id3desk.explain import about_tree, rounding
from id3desk.gui.state.document import Document
from id3desk.gui.state.estimate import Estimate
from id3desk.gui.state.jobs import Jobs
from id3desk.gui.state.results import Results
from id3desk.gui.state.selection import Selection
from id3desk.gui.toolkit.actions import action
from id3desk.gui.toolkit.look import follow, translated
from id3desk.gui.toolkit.widgets import Line, button, label, row, tooltip
from id3desk.i18n import N_, _, listed, ngettext, sentences
from id3desk.table.table import Role

_TICK_MS = 200
"""Work that ends sooner is never shown."""


class StatusBar(QStatusBar):
    evaluation_requested = Signal()

    def __init__(
        self,
        document: Document,
        results: Results,
        selection: Selection,
        estimate: Estimate,
        jobs: Jobs,
    ) -> None:
        super().__init__(sizeGripEnabled=False)
        self._document, self._results = document, results
        self._selection, self._estimate, self._jobs = selection, estimate, jobs
        self._source, self._size = Line(), Line(right=True)
        self._size.setObjectName("tree-size")
        self._parts: list[str] = []
        self._unseen = button("", self.evaluation_requested.emit, "link")
        self._unseen.setObjectName("unseen")
        self._doing, self._bar = label(style="small"), QProgressBar(textVisible=False)
        self._bar.setFixedWidth(160)
        translated(self._bar, self._bar.setAccessibleName, N_("Progress"))
        self.stop = action(self, N_("&Stop the Work"), jobs.stop, "Esc")
        self.stop.setEnabled(False)
        cancel = button(N_("Cancel"), jobs.stop, "link")
        cancel.setObjectName("cancel")
        self._progress = QWidget()
        self._progress.setLayout(row(self._doing, self._bar, cancel))
        self._progress.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self._progress.hide()
        line = QWidget()
        line.setLayout(
            row(self._source, self._progress, self._size, self._unseen, margins=(10, 0, 10, 0))
        )
        line.setFixedHeight(22)
        self.addPermanentWidget(line, 1)
        self._timer = QTimer(self, interval=_TICK_MS)
        self._timer.timeout.connect(self._tick)
        jobs.announced.connect(self._source.setText)
        jobs.busy_changed.connect(self._watch)
        for signal in (document.changed, selection.tree_changed, results.summary_changed):
            signal.connect(self.refresh)
        estimate.changed.connect(self._show_estimate)
        follow(self, self.refresh)

    def _watch(self) -> None:
        if not self._jobs.busy:
            self._timer.stop()
            self._tick()
        elif not self._timer.isActive():
            self._timer.start()

    def _tick(self) -> None:
        job = self._jobs.running
        self._progress.setVisible(job is not None)
        self.stop.setEnabled(job is not None)
        if job:
            self._doing.setText(_(job.title))
            self._bar.setValue(round(100 * job.share))

    def refresh(self) -> None:
        document, tree, summary = self._document, self._selection.whole_tree, self._results.summary
        table, parts = document.table, []
        shape = [
            self._rows(),
            ngettext("{n} feature", "{n} features", len(table.having(Role.FEATURE))),
        ]
        self._source.setText(
            f"{document.source.name}  ·  {listed(shape)}" if document.is_open else ""
        )
        if tree:
            parts.append(about_tree.tree_size(tree))
            if summary.tree is tree:
                parts.append(about_tree.on_training_rows(tree, summary.training_loss))
                parts += [about_tree.on_held_rows(tree, summary.held_loss)] * bool(
                    len(tree.data.held)
                )
        self._parts = parts
        self._show_estimate()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        """In a narrow window the tree's size gives way whole, and not in the middle of a word."""
        beside = self._source.sizeHint().width() + 40
        beside += self._unseen.sizeHint().width() * self._unseen.isVisibleTo(self)
        fits = text_width("  ·  ".join(self._parts), 13) <= self.width() - beside
        self._size.setText("  ·  ".join(self._parts if fits else self._parts[1:] or self._parts))

    def _rows(self) -> str:
        """With weights, every other figure counts weight, so this says how much there is."""
        table, tree = self._document.table, self._results.tree
        if table.weight is None or not tree or not tree.data.weighted_by:
            return ngettext("{n} row", "{n} rows", table.rows)
        total = rounding.count(tree.data.training.weight + tree.data.held.weight)
        return ngettext(
            "{n} row (weighted: {total})", "{n} rows (weighted: {total})", table.rows, total=total
        )

    def _show_estimate(self) -> None:
        """The link keeps its place while the figure is on the way, so an edit moves little."""
        tree, result = self._selection.whole_tree, self._estimate.result
        self._unseen.setVisible(bool(tree and self._estimate.kind))
        figure, tip = "…", [_("Click, or press Shift+F7, to open Evaluate.")]
        if result:
            from id3desk.engine.evaluate.metrics import ClassEvaluation, NumberEvaluation
            from id3desk.explain.about_evaluation import procedure

            if isinstance(result, ClassEvaluation):
                figure = rounding.percent(result.accuracy)
            elif isinstance(result, NumberEvaluation):
                figure = rounding.amount(result.errors(result.predicted)[0])
            tip.insert(0, procedure(result))
        if not result and self._estimate.is_given_up:
            self._unseen.setText(_("Test on unseen rows..."))
        elif tree and tree.schema.is_regression:
            self._unseen.setText(_("RMSE on unseen rows: {figure}", figure=figure))
        else:
            self._unseen.setText(_("Accuracy on unseen rows: {figure}", figure=figure))
        self._unseen.setToolTip(tooltip(sentences(tip)))
        self._fit()
