"""Predicting a case: from a form, or one question at a time."""

from functools import partial

import numpy as np
from PySide6.QtCore import QEvent, QObject, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QHideEvent, QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QFormLayout,
    QGridLayout,
    QLineEdit,
    QScrollArea,
    QTabWidget,
    QWidget,
)

from id3desk.drawing.fonts import elided, font
from id3desk.drawing.palette import class_colours
from id3desk.engine.grown import GrownTree
from id3desk.engine.predict.path import Prediction, next_question, predict_named
from id3desk.explain import about_prediction, rounding
from id3desk.gui.dialogs.bulk import BulkPage
from id3desk.gui.state.case import Case
from id3desk.gui.state.document import Document
from id3desk.gui.state.jobs import Jobs
from id3desk.gui.state.results import Results
from id3desk.gui.state.selection import Selection
from id3desk.gui.toolkit.actions import menu_text
from id3desk.gui.toolkit.look import follow, look, translated
from id3desk.gui.toolkit.widgets import button, clear, column, label, row
from id3desk.i18n import N_, _, listed
from id3desk.progress import Progress
from id3desk.table.values import Attribute, Nominal

_MOST_INPUTS = 150
_MOST_LISTED = 500
_MOST_BUTTONS = 9
_MOST_BARS = 5
_BAR_HEIGHT = 22


class _ListOpener(QObject):
    """A click anywhere in an empty field opens its list."""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        combo = self.parent()
        clicked = event.type() == QEvent.Type.MouseButtonRelease
        if clicked and isinstance(combo, QComboBox) and not combo.currentText():
            combo.showPopup()
        return False


def _input_for(feature: Attribute) -> tuple[QWidget, QLineEdit]:
    """An input and the line in it. Empty means unknown, and any text may be typed."""
    widget: QWidget
    if isinstance(feature, Nominal):
        widget = QComboBox(editable=True)
        widget.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        widget.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        widget.setCompleter(None)  # type: ignore[arg-type]
        widget.addItems([_("(unknown)"), *feature.values[:_MOST_LISTED]])
        line = widget.lineEdit()
        assert line
        line.setPlaceholderText(_("(unknown)"))
        # The placeholder says the same, and leaves nothing to delete before typing.
        widget.activated.connect(lambda index: None if index else line.clear())
        line.clear()
        line.installEventFilter(_ListOpener(widget))
    else:
        widget = line = QLineEdit()
        span = feature.extent
        hint = (
            _(
                "(unknown); the table has {low} to {high}",
                low=feature.brief(span[0]),
                high=feature.brief(span[1]),
            )
            if span
            else ""
        )
        line.setPlaceholderText(hint or _("(unknown)"))
    widget.setAccessibleName(feature.name)
    return widget, line


def _typed(line: QLineEdit) -> str:
    return "" if line.text() == _("(unknown)") else line.text()


class _Form(QScrollArea):
    changed = Signal()

    def __init__(self, case: dict[str, str]) -> None:
        super().__init__(widgetResizable=True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.case = case

    def rebuild(self, tree: GrownTree | None) -> None:
        page = QWidget()
        page.setProperty("look", "plain")
        layout = QFormLayout(page)
        layout.setContentsMargins(0, 10, 0, 0)
        layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        features = tree.schema.features if tree else ()
        if tree and len(features) > _MOST_INPUTS:
            features = tuple(features[i] for i in tree.used)[:_MOST_INPUTS]
        for feature in features:
            widget, line = _input_for(feature)
            line.setText(self.case.get(feature.name, ""))
            line.textChanged.connect(partial(self._set, feature.name, line))
            name = label()
            name.setText(elided(feature.name, 160, 14))
            layout.addRow(name, widget)
        self.setWidget(page)

    def _set(self, name: str, line: QLineEdit, _text: str) -> None:
        self.case[name] = _typed(line)
        self.changed.emit()


class _Questions(QWidget):
    changed = Signal()

    def __init__(self, case: dict[str, str]) -> None:
        super().__init__()
        self.case = case
        self._history, self._question = (
            label(style="muted", wrap=True),
            label(style="title", wrap=True),
        )
        self._question.setObjectName("question")
        self._choices = QGridLayout()
        self._back = button(N_("&Back"), self._retract)
        self._again = button(N_("&Start Again"), self._restart)
        buttons = row(self._back, self._again, None)
        self.setLayout(
            column(
                self._history, self._question, self._choices, None, buttons, margins=(0, 10, 0, 0)
            )
        )

    def ask(self, prediction: Prediction | None) -> bool:
        """Put the next question, and say whether there is one."""
        clear(self._choices)
        given = (f"{name} = {text or _('(unknown)')}" for name, text in self.case.items())
        self._history.setText(listed(given))
        self._back.setEnabled(bool(self.case))
        self._again.setEnabled(bool(self.case))
        node = next_question(prediction) if prediction else None
        if prediction is None or node is None:
            self._question.setText(_("The tree needs nothing more.") if prediction else "")
            return False
        feature = prediction.tree.split_feature(node)
        self._question.setText(_("{feature}?", feature=feature.name))
        choices: list[QWidget] = []
        if isinstance(feature, Nominal) and len(feature.values) <= _MOST_BUTTONS:
            for value in feature.values:
                choices.append(made := button("", partial(self._answer, feature.name, value)))
                made.setText(menu_text(value))
                made.setAutoDefault(True)
        else:
            widget, line = _input_for(feature)
            submit = lambda: self._answer(feature.name, _typed(line))  # noqa: E731
            line.returnPressed.connect(submit)
            self._choices.addWidget(widget, 0, 0, 1, 3)
            choices.append(button(N_("&Next"), submit))
        choices.append(button(N_("Don't Know"), partial(self._answer, feature.name, "")))
        for place, choice in enumerate(choices):
            self._choices.addWidget(choice, 1 + place // 3, place % 3)
        if self.isVisible() and (first := self._choices.itemAt(0)) and (target := first.widget()):
            target.show()
            target.setFocus()
        return True

    def _answer(self, name: str, text: str) -> None:
        self.case[name] = text
        self.changed.emit()

    def _retract(self) -> None:
        if self.case:
            self.case.popitem()
            self.changed.emit()

    def _restart(self) -> None:
        self.case.clear()
        self.changed.emit()


class _Bars(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("probabilities")
        self._bars: list[tuple[str, float, QColor]] = []
        translated(self, self.setAccessibleName, N_("Probabilities"))

    def depict(self, prediction: Prediction | None) -> None:
        self._bars = []
        if prediction and not prediction.tree.schema.is_regression:
            classes, shares = prediction.tree.schema.classes, prediction.outputs
            likeliest = np.sort(np.argsort(-shares, kind="stable")[:_MOST_BARS])
            self._bars = [(classes[i], shares[i], class_colours(classes)[i]) for i in likeliest]
        self.setAccessibleDescription(
            listed(f"{n} {rounding.percent(p)}" for n, p, _c in self._bars)
        )
        self.setFixedHeight(len(self._bars) * _BAR_HEIGHT)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        palette, middle = look().palette, Qt.AlignmentFlag.AlignVCenter
        with QPainter(self) as painter:
            painter.setFont(font(13))
            painter.setPen(QColor(palette.text))
            for place, (name, share, colour) in enumerate(self._bars):
                line = QRectF(0, place * _BAR_HEIGHT, self.width(), _BAR_HEIGHT)
                painter.drawText(line, middle, elided(name, 84, 13))
                painter.drawText(
                    line, middle | Qt.AlignmentFlag.AlignRight, rounding.percent(share)
                )
                track = line.adjusted(90, 6, -52, -6)
                painter.fillRect(track, QColor(palette.rule))
                track.setWidth(track.width() * share)
                painter.fillRect(track, colour)


class PredictDialog(QDialog):
    def __init__(
        self,
        document: Document,
        results: Results,
        selection: Selection,
        case: Case,
        jobs: Jobs,
        parent: QWidget,
    ) -> None:
        super().__init__(parent)
        self.setObjectName("predict-dialog")
        self._results, self._selection, self._case = results, selection, case
        self._form, self._questions = _Form(case.typed), _Questions(case.answered)
        self._tabs = QTabWidget()
        translated(
            self._tabs.tabBar(), self._tabs.tabBar().setAccessibleName, N_("How to give the case")
        )
        for page, title in (
            (self._form, N_("All features")),
            (self._questions, N_("One question at a time")),
        ):
            translated(self, partial(self._tabs.setTabText, self._tabs.addTab(page, "")), title)
        self.bulk = BulkPage(document, selection, jobs)
        translated(
            self, partial(self._tabs.setTabText, self._tabs.addTab(self.bulk, "")), N_("Many cases")
        )
        self._what_if = label(style="small", wrap=True)
        self._what_if.setObjectName("what-if")
        self._answer, self._bars = label(style="display", wrap=True), _Bars()
        self._answer.setObjectName("answer")
        self._path, self._reason = label(style="small", wrap=True), label(style="muted", wrap=True)
        self._reason.setObjectName("reason")
        layout = column(
            self._tabs,
            self._answer,
            self._bars,
            self._path,
            self._reason,
            self._what_if,
            margins=(16, 10, 16, 14),
        )
        layout.setStretchFactor(self._tabs, 1)
        self.setLayout(layout)
        self.resize(450, 520)
        translated(self, self.setWindowTitle, N_("Predict"))

        for signal in (self._form.changed, self._questions.changed, self._tabs.currentChanged):
            signal.connect(self._ask)
        case.filled.connect(self._rebuild)
        selection.tree_changed.connect(self._rebuild)
        self._worker = jobs.new_worker()
        follow(self, self._rebuild)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._rebuild()
        if first := self._tabs.currentWidget().findChild(QLineEdit):
            first.setFocus()

    def hideEvent(self, event: QHideEvent) -> None:
        self._selection.follow_case(None)

    def changeEvent(self, event: QEvent) -> None:
        if (
            event.type() == QEvent.Type.ActivationChange
            and self.isActiveWindow()
            and self.isVisible()
        ):
            self._light_path()
        super().changeEvent(event)

    def _rebuild(self) -> None:
        if self.isVisible():
            self._form.rebuild(self._selection.tree)
            self._predict()

    def _light_path(self) -> None:
        self._selection.follow_case(
            None if self._tabs.currentWidget() is self.bulk else self._case.values
        )

    def _ask(self) -> None:
        self._case.by_questions = self._tabs.currentWidget() is self._questions
        self._light_path()
        self._predict()

    def _predict(self) -> None:
        tree, case = self._selection.whole_tree, self._case.values
        if tree is None or self._tabs.currentWidget() is self.bulk:
            self._worker.cancel()
            self._show(None, self._results.problem)
            return

        def work(_progress: Progress) -> tuple[Prediction, str]:
            prediction = predict_named(tree, case)
            return prediction, about_prediction.what_if(prediction) if any(case.values()) else ""

        self._worker.start(
            N_("Predicting..."),
            work,
            lambda found: self._show(found[0], what_if=found[1]),
            self._refuse,
        )

    def _refuse(self, problem: str) -> None:
        if self._case.by_questions and self._case.answered:
            self._case.answered.popitem()  # The question stays up, for another try.
            self._selection.follow_case(dict(self._case.answered))
            self._reason.setText(problem)
        else:
            self._show(None, problem)

    def _show(self, prediction: Prediction | None, problem: str = "", what_if: str = "") -> None:
        asking = self._case.by_questions and self._questions.ask(prediction)
        # With nothing given, the majority would pass for an answer.
        is_blank = not self._case.by_questions and not any(self._case.typed.values())
        asking = asking or bool(prediction and len(prediction.blended) and is_blank)
        self._bars.depict(prediction)
        self._path.setText(about_prediction.prediction_path(prediction) if prediction else "")
        if prediction and not asking:
            answer = about_prediction.answer(prediction)
            self._answer.setText(f"{prediction.tree.schema.target.name} = {answer}")
            self._reason.setText(about_prediction.prediction_reason(prediction))
        else:
            self._answer.setText("")
            has_bars = asking and prediction and prediction.tree.schema.classes
            so_far = _("The bars show each class's probability, given what is known so far.")
            self._reason.setText(problem or (so_far if has_bars else ""))
        self._what_if.setText("" if asking else what_if)
        for text in (self._answer, self._path, self._what_if):
            text.setVisible(bool(text.text()))
