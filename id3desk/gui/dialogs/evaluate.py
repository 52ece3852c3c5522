"""Is the tree any good? Its result, its curves, its features' importance, and other methods."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QModelIndex, QSignalBlocker, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QCheckBox, QDialog, QSpinBox, QTabBar, QWidget

from id3desk.engine.evaluate.metrics import ClassEvaluation
from id3desk.explain import about_evaluation
from id3desk.explain.curves import point_of
from id3desk.explain.exhibits import exhibit_of, in_force, positive_class
from id3desk.gui.dialogs.exhibit_view import MOST_ROWS, ExhibitView
from id3desk.gui.filing.opening import ask_for_table
from id3desk.gui.state.document import Document
from id3desk.gui.state.evaluator import PLAN_TITLES, RANGES, Evaluator
from id3desk.gui.toolkit.actions import menu_text
from id3desk.gui.toolkit.choices import drop_down, offer
from id3desk.gui.toolkit.look import follow, translated
from id3desk.gui.toolkit.widgets import button, column, label, row
from id3desk.i18n import N_, _, sentences

_TABS = {
    "result": N_("Test result"),
    "curves": N_("Curves"),
    "importance": N_("Importance"),
    "methods": N_("Methods"),
}
_CURVES = {
    "depth": N_("By depth"),
    "alpha": N_("By α"),
    "rows": N_("By training rows"),
    "roc": N_("ROC curve"),
}
_PICKING = {
    "depth": N_("Click a point to apply that depth."),
    "alpha": N_("Click a point to prune with that α."),
}


class EvaluateDialog(QDialog):
    rows_chosen = Signal(object)

    def __init__(self, document: Document, evaluator: Evaluator, parent: QWidget) -> None:
        super().__init__(parent)
        self.setObjectName("evaluate-dialog")
        translated(self, self.setWindowTitle, N_("Evaluate"))
        self._document, self._evaluator = document, evaluator
        self._kind = drop_down("test-on", N_("Test on"))
        self._folds = self._spin("folds", N_(" folds"))
        self._share = self._spin("percent", N_("% held out"))
        self._share.setObjectName("share")
        self._seed = self._spin("seed", "")
        translated(self._seed, self._seed.setPrefix, N_("seed "))
        self._browse = button("", self._choose_file)

        self._how, self._hint = label(style="muted", wrap=True), label(style="muted", wrap=True)
        self._headline = label(style="sentence", wrap=True)
        self._how.setObjectName("procedure")
        self._headline.setObjectName("headline")
        self._hint.setObjectName("evaluation-hint")
        self._tabs = QTabBar(expanding=False, drawBase=False)
        self._tabs.setObjectName("evaluation-tabs")
        for title in _TABS.values():
            translated(self, partial(self._tabs.setTabText, self._tabs.addTab("")), title)
        self._curve = drop_down("curve", N_("Curves"))
        self._positive = drop_down("positive-class", N_("Positive class"))
        self._positive.setMaximumWidth(170)
        self._view = ExhibitView()
        self._in_report = QCheckBox()
        self._in_report.setObjectName("in-report")
        translated(self, self._in_report.setText, N_("In the lab report"))
        controls = row(
            label(N_("Test on")),
            self._kind,
            self._folds,
            self._share,
            self._seed,
            self._browse,
            None,
        )
        choices = row(self._tabs, None, self._curve, self._positive)
        footer = row(self._hint, self._in_report, self._view.export, spacing=12)
        footer.setStretch(0, 1)
        parts = controls, self._how, choices, self._headline, self._view, footer
        self.setLayout(layout := column(*parts, margins=(14, 12, 14, 12)))
        layout.setStretchFactor(self._view, 1)
        self.resize(760, 440)

        self._kind.currentIndexChanged.connect(self._pick)
        self._tabs.currentChanged.connect(self._refresh)
        self._curve.currentIndexChanged.connect(self._refresh)
        self._positive.currentIndexChanged.connect(self._take_positive)
        self._in_report.clicked.connect(self._report_topic)
        for signal in (self._view.table.clicked, self._view.table.activated):
            signal.connect(self._show_rows)
        self._view.picked.connect(self._apply)
        self._view.export_requested.connect(evaluator.export_requested)
        evaluator.outdated.connect(self._refresh)
        evaluator.finished.connect(self._show_findings)
        follow(self, self._refresh)

    def _spin(self, field: str, suffix: str) -> QSpinBox:
        box = QSpinBox()
        box.setRange(*RANGES[field])
        box.setKeyboardTracking(False)
        box.setObjectName(field)
        translated(box, box.setAccessibleName, suffix or N_("seed "))
        if suffix:
            translated(box, box.setSuffix, suffix)
        box.valueChanged.connect(lambda value: self._evaluator.choose(**{field: value}))
        return box

    def _pick(self) -> None:
        self._evaluator.choose(kind=self._kind.currentData())

    def _choose_file(self) -> None:
        if path := ask_for_table(self):
            self._evaluator.choose(file=path)

    def show_first_tab(self) -> None:
        self._tabs.setCurrentIndex(0)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if self._evaluator.kind == "file" and not event.spontaneous():
            self._evaluator.choose()  # The file may have changed since it was read.
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self._evaluator.cancel()

    @property
    def _topic(self) -> str:
        tab = list(_TABS)[self._tabs.currentIndex()]
        return self._curve.currentData() if tab == "curves" else tab

    def _refresh(self) -> None:
        self._show_plan()
        suited = (key for key in _CURVES if key != "roc" or not self._evaluator.is_regression)
        offer(
            self._curve, {key: _(_CURVES[key]) for key in suited}, self._curve.currentData() or ""
        )
        self._curve.setVisible(self._topic in _CURVES)
        if self.isVisible():
            self._evaluator.start(self._topic)
            self._show_findings()

    def _show_plan(self) -> None:
        choice, kind = self._evaluator.choice, self._evaluator.kind
        offer(self._kind, {key: _(title) for key, title in PLAN_TITLES.items()}, kind)
        for box, value, kinds in (
            (self._folds, choice.folds, ["folds"]),
            (self._share, choice.percent, ["holdout"]),
            (self._seed, choice.seed, ["folds", "holdout"]),
        ):
            with QSignalBlocker(box):
                box.setValue(value)
            box.setVisible(kind in kinds)
        self._browse.setVisible(kind == "file")
        self._browse.setText(menu_text(choice.file.name[:24]) if choice.file else _("Choose..."))

    def _show_findings(self) -> None:
        if not self.isVisible():
            return
        evaluator, topic, settings = self._evaluator, self._topic, self._document.settings
        found, tree = evaluator.findings, evaluator.tree
        tested = found.tested(topic)
        if topic == "importance":
            self._how.setText(_("Importance is that of the tree in the window, and needs no test."))
        else:
            waiting = evaluator.problem or _("Testing...")
            self._how.setText(about_evaluation.procedure(tested) if tested else waiting)
        result = tested if topic == "result" else None
        self._headline.setText(about_evaluation.headline(result) if result else "")
        self._headline.setVisible(topic == "result")
        is_found = tree if topic == "importance" else tested
        exhibit = exhibit_of(topic, found, settings, tree, evaluator.positive) if is_found else None
        current = None
        if topic in _PICKING and tested:
            curve = found.curves[topic][0]
            chosen = in_force(topic, settings, tree)
            # With no limit in force, the point is that of the whole tree.
            current = int(curve.leaves.argmax()) if chosen is None else point_of(curve, chosen)
        is_matrix = isinstance(result, ClassEvaluation)
        self._view.depict(exhibit, topic in _PICKING, current, diagonal=is_matrix)

        hints = [exhibit.caption, exhibit.left_out(MOST_ROWS)] if exhibit else []
        if exhibit and topic in _PICKING:
            hints.append(_(_PICKING[topic]))
        if result:
            hints.append(about_evaluation.further(result))
        if is_matrix and evaluator.kind != "file":  # A file's rows are not in the table.
            hints.append(_("Click a count to see its rows in the table."))
        self._hint.setText(sentences(hints))
        self._in_report.setVisible(topic not in ("result", "importance"))
        self._in_report.setChecked(evaluator.in_report.get(topic, False))
        self._positive.setVisible(topic == "roc" and tested is not None)
        if topic == "roc" and isinstance(tested, ClassEvaluation):
            positive = tested.classes[positive_class(tested, evaluator.positive)]
            offer(self._positive, tested.classes, positive)

    def _take_positive(self) -> None:
        self._evaluator.positive = self._positive.currentData()
        self._show_findings()

    def _report_topic(self, wanted: bool) -> None:
        self._evaluator.in_report[self._topic] = wanted

    def _show_rows(self, index: QModelIndex) -> None:
        result = self._evaluator.findings.result
        if (
            self._topic == "result"
            and isinstance(result, ClassEvaluation)
            and 0 < index.column() <= len(result.classes)
            and result.plan.kind != "file"
        ):
            self.rows_chosen.emit(result.rows_in(index.row(), index.column() - 1))

    def _apply(self, point: int) -> None:
        curve, settings = self._evaluator.findings.curves[self._topic][0], self._document.settings
        if curve.by == "depth":
            settings = replace(settings, max_depth=int(curve.x[point]))
        else:
            settings = replace(settings, prune="cost", alpha=float(curve.x[point]))
        title = _("Change Limit") if curve.by == "depth" else _("Prune by α")
        self._document.configure(title, settings)
