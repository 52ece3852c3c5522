"""Random actions that overlap with running jobs must leave what a fresh calculation gives."""

import gc
import os
import random
from collections import Counter

import pytest
from driver import Driver
from PySide6.QtCore import QObject, QPoint, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QCheckBox,
    QComboBox,
    QDialog,
    QDoubleSpinBox,
    QLineEdit,
    QMessageBox,
    QPushButton,
    QTabBar,
)
from support import EXAMPLES, example

from id3desk.engine.data import Dataset
from id3desk.engine.evaluate.metrics import evaluate
from id3desk.engine.fit import fit
from id3desk.engine.search.ranking import rank_at
from id3desk.engine.settings import Settings
from id3desk.engine.tree import Reason
from id3desk.errors import InputError
from id3desk.explain.about_evaluation import headline
from id3desk.explain.about_ranking import candidate_name
from id3desk.explain.checking.check import check as check_answer
from id3desk.explain.questions import TOPICS
from id3desk.exports.formats import TREE_FORMATS
from id3desk.exports.plain import tree_text
from id3desk.exports.records import tree_dict, tree_json
from id3desk.files.assignment import Assignment, Student, assignment_bytes
from id3desk.gui.classroom.guessing import GuessBar
from id3desk.gui.classroom.quiz_bar import QuizBar
from id3desk.gui.state.deciding import decide
from id3desk.gui.toolkit.look import look
from id3desk.i18n import _
from id3desk.table.edits import set_role
from id3desk.table.table import Kind, Role

BURSTS = int(os.environ.get("SHAKE_BURSTS", "14"))
ACTIONS = 8
TABLES = ["watermelon-3.csv", "watermelon-2-alpha.csv", "data.xls", "absent.csv"]
ASKS_OR_LEAVES = (
    "Open",
    "Save",
    "Quit",
    "About",
    "Report",
    "Picture",
    "Print",
    "Table...",
    "New",
    "Full Screen",
    "Assignment",
    "Hand-ins",
    "Slides",
)
TEXTS = ["", "是", "否", "0.5", "x", "青绿", "1"]
JUNK = ["", "{", "{'纹理': {}}", "纹理 0.381\n根蒂 1e999", "0 1 2", "a\tb\n1\t2\n", '"\n\t', "1/0"]
SLIDE_KEYS = [Qt.Key_Right] * 4 + [Qt.Key_Left, Qt.Key_Home, Qt.Key_End, Qt.Key_C, Qt.Key_P]


def visible(widget):
    return widget is not None and widget.isVisible()


def usable(root, kind):
    return [each for each in root.findChildren(kind) if each.isVisible() and each.isEnabled()]


def pick(rng, combo):
    if combo.count():
        combo.setCurrentIndex(rng.randrange(combo.count()))


def press_any(rng, root, but=()):
    """Not a button with a menu, which would wait for a choice."""
    buttons = [
        each
        for each in usable(root, QAbstractButton)
        if each.text() not in but and not (isinstance(each, QPushButton) and each.menu())
    ]
    if buttons:
        rng.choice(buttons).click()


def spot(rng, widget):
    return QPoint(rng.randrange(widget.width()), rng.randrange(widget.height()))


def summon(app, action, name):
    """The dialog, if the window offers it now."""
    if not visible(app.find(name)):
        action.trigger()
    return app.find(name) if visible(app.find(name)) else None


def dialog_actions(app, rng):
    dialogs, qtbot = app.window.dialogs, app.qtbot

    def check_my_result():
        if dialog := summon(app, dialogs.open_check, "check"):
            answers = [rng.choice(JUNK)]
            if tree := app.results.tree:
                right = tree_dict(tree)
                names = rng.sample(tree.data.names, len(tree.data.names))
                gains = "\n".join(f"{name} {rng.random():.3f}" for name in names)
                wrong = right.replace(names[0], names[-1])
                answers += [right, right, wrong, right[: len(right) // 2], gains, ", ".join(names)]
            QApplication.clipboard().setText(rng.choice(answers))
            app.find("check-answer").selectAll()
            app.find("check-answer").paste()
            press_any(rng, dialog)

    def play_with_entropy():
        if dialog := summon(app, dialogs.open_entropy, "entropy"):
            press_any(rng, dialog)
            rng.choice(usable(dialog, QDoubleSpinBox)).setValue(rng.choice([0, 0, 1, 2.5, 1e7]))
            qtbot.mouseClick(dialog._curves, Qt.LeftButton, pos=spot(rng, dialog._curves))

    def use_evaluate():
        if not (dialog := summon(app, dialogs.open_evaluate, "evaluate-dialog")):
            return
        if (chance := rng.random()) < 0.35:
            app.find("evaluation-tabs").setCurrentIndex(rng.choice([0, 0, 1, 1, 2, 3]))
        elif chance < 0.65:
            pick(rng, rng.choice(usable(dialog, QComboBox)))
        elif chance < 0.75:
            app.find(rng.choice(["folds", "share", "seed"])).setValue(rng.choice([1, 3, 99]))
        elif chance < 0.8:
            app.workspace.evaluator.choose(kind="file", file=EXAMPLES / rng.choice(TABLES))
        elif visible(view := app.find(rng.choice(["evaluation-chart", "evaluation-table"]))):
            view = view.viewport() if hasattr(view, "viewport") else view
            qtbot.mouseClick(view, Qt.LeftButton, pos=spot(rng, view))

    def close_a_dialog():
        if shown := usable(app.window, QDialog):
            rng.choice(shown).close()

    def choose_the_range():
        if app.document.locked or not app.document.reading.area or rng.random() < 0.5:
            return
        app.window.opener.reread({"range": ""})
        dialog = usable(app.window, QDialog)[-1]
        if rng.random() < 0.8:
            app.settle()
            view = app.find("sheet").viewport()
            qtbot.mousePress(view, Qt.LeftButton, pos=spot(rng, view) / 4)
            qtbot.mouseMove(view, end := spot(rng, view))
            qtbot.mouseRelease(view, Qt.LeftButton, pos=end)
            if rng.random() < 0.3:
                (line := dialog.findChild(QLineEdit)).selectAll()
                qtbot.keyClicks(line, rng.choice(["b1:h9", "A1:ZZ99", "X50:Z60", "A1:"]))
            dialog.findChild(QCheckBox).setChecked(rng.random() < 0.2)
            qtbot.keyClick(dialog, Qt.Key_Return)
        dialog.close()

    return [
        *[check_my_result] * 2,
        play_with_entropy,
        *[use_evaluate] * 3,
        *[close_a_dialog] * 2,
        choose_the_range,
    ]


def text_actions(app, rng):
    desk = app.window.desk

    def read_rules_or_code():
        if usable(desk.tree, QTabBar):
            desk.tree.findChild(QTabBar).setCurrentIndex(tab := rng.choice([0, 2, 3]))
            if tab:
                page = app.find("rules" if tab == 2 else "code").parent()
                pick(rng, page.findChild(QComboBox))
                press_any(rng, page, but=[_("Save...")])

    def find_and_replace():
        desk.data.finding[0].trigger()
        app.find("find").setText(rng.choice(TEXTS))
        app.find("replace").setText(rng.choice(TEXTS))
        press_any(rng, app.find("find").parent())

    def copy_and_paste():
        model = app.table.model()
        for command in (rng.choice(desk.data.on_cells[:2]), desk.data.paste):
            row, column = rng.randrange(model.rowCount()), rng.randrange(model.columnCount())
            app.table.select(row, row + rng.randrange(3), max(column - rng.randrange(2), 0), column)
            if rng.random() < 0.2:
                QApplication.clipboard().setText(rng.choice(JUNK))
            command.trigger()

    return [read_rules_or_code, find_and_replace, copy_and_paste]


def lesson_actions(app, rng):
    window, classroom, lesson = app.window, app.window.classroom, app.workspace.lesson

    def guess():
        if not usable(window, GuessBar):
            classroom.build.aboutToShow.emit()
            if classroom.build.menuAction().isEnabled():
                classroom.build.actions()[-1].trigger()
            app.settle()
        for bar in usable(window, GuessBar):
            press_any(rng, bar)

    def present():
        summon(app, classroom.present, "presentation")
        for key in [*rng.choices(SLIDE_KEYS, k=3), *[Qt.Key_Escape] * rng.randrange(2)]:
            # A table that was still being read ends the lesson, and its slides with it.
            if visible(slides := app.find("presentation")):
                app.qtbot.keyClick(slides, key)
                QApplication.processEvents()

    def answer_a_question():
        """In Practise or in an assignment."""
        if not usable(window, QuizBar):
            classroom.practise.trigger()
            app.settle()
        for bar in usable(window, QuizBar):
            question = lesson.current.question
            if question and rng.random() < 0.7:
                wrong = rng.choice(question.options or ["0.5", "-3/8*log2(3/8)", *JUNK])
                lesson.current.answer(rng.choice([question.answer, wrong]))
            else:
                press_any(rng, bar, but=[_("Save the Summary...")])

    def open_an_assignment():
        if rng.random() < 0.5:
            student, cases = Student(str(rng.randrange(20)), ""), ({0: "1", 1: "0"},)
            table = example("fish-en.csv")
            given = Assignment("set", "Lab", student, table, Settings(), TOPICS, cases)
            (path := app.folder / f"{student.number}.id3a").write_bytes(assignment_bytes(given))
            app.document.history.setClean()
            window.opener.open_path(path)

    def leave_the_lesson():
        """Only another table ends an assignment."""
        lesson.end()
        if lesson.current:
            window.opener.open_path(EXAMPLES / rng.choice(TABLES))

    return [guess, present, *[answer_a_question] * 2, open_an_assignment, *[leave_the_lesson] * 4]


def actions(app, rng, closes):
    window, model, classroom = app.window, app.table.model(), app.window.classroom
    desk, app.map_was_stopped = window.desk, False
    named = [
        each for each in window.findChildren(QAction) if each.text() and not QAction.menu(each)
    ]
    commands = [
        each
        for each in named
        if not any(word in each.text().replace("&", "") for word in ASKS_OR_LEAVES)
    ]

    def cell():
        return rng.randrange(model.rowCount()), rng.randrange(model.columnCount())

    def select():
        row, column = cell()
        app.table.select(row, row + rng.randrange(3), column, column)

    def split():
        focus = app.selection.focus
        if focus and focus.ranking.candidates and not app.workspace.lesson.current:
            decide(app.document, app.selection, rng.choice(focus.ranking.candidates).name)

    def change_a_setting():
        dialog = window.dialogs.settings
        if (kind := rng.randrange(3)) == 0:
            pick(rng, rng.choice(dialog.findChildren(QComboBox)))
        elif kind == 1:
            rng.choice(dialog.findChildren(QCheckBox)).click()
        else:
            rng.choice(dialog.findChildren(QDoubleSpinBox)).stepBy(rng.choice([1, 2, -1]))

    def give_a_role():
        """A number as the target makes a regression tree."""
        table = app.document.table
        numbers = [n for n, each in enumerate(table.columns) if each.heading.kind is Kind.NUMBER]
        if numbers:
            role = rng.choice([Role.TARGET, Role.WEIGHT, Role.FEATURE])
            app.document.edit("Role", set_role(table, [rng.choice(numbers)], role))

    def use_the_map():
        tabs = desk.tree.findChild(QTabBar)
        if tabs.isVisible():
            tabs.setCurrentIndex(1)
        page = desk.tree.map
        if not page or not page.isVisible() or not page.view.shown:
            return
        view, chance = page.view, rng.random()
        start, end = spot(rng, view), spot(rng, view)
        if chance < 0.15:
            combo = app.find(rng.choice(["map-across", "map-up"]))
            pick(rng, combo)
            combo.activated.emit(combo.currentIndex())
        elif chance < 0.25:
            app.find("map-depth").setValue(rng.randrange(4))
        elif chance < 0.35:
            page.findChild(QPushButton).click()
        else:
            if chance < 0.6 and len(view.shown.rows):
                start = view.place_of(rng.choice(view.shown.rows.tolist())).toPoint()
            elif chance < 0.85 and view.handle():
                start = view.handle()[0].center().toPoint()
            app.qtbot.mousePress(view, Qt.LeftButton, pos=start)
            app.qtbot.mouseMove(view, end)
            app.qtbot.mouseRelease(view, Qt.LeftButton, pos=end)

    def stop():
        if rng.random() < 0.2:
            app.map_was_stopped |= bool(desk.tree.map and desk.tree.map._worker.job)
            app.workspace.jobs.stop()

    def answer():
        """Drop the work or cancel, if a question is up. Saving would ask for a name."""
        for box in window.findChildren(QMessageBox):
            roles = (QMessageBox.DestructiveRole, QMessageBox.RejectRole)
            buttons = [each for each in box.buttons() if box.buttonRole(each) in roles]
            if box.isVisible() and buttons:
                rng.choice(buttons).click()

    return [
        answer,
        lambda: rng.random() < 0.3 and window.opener.open_path(EXAMPLES / rng.choice(TABLES)),
        lambda: closes and rng.random() < 0.3 and window.close(),
        app.document.undo,
        *[lambda: rng.choice(commands).trigger()] * 5,
        *[lambda: model.setData(model.index(*cell()), rng.choice(TEXTS))] * 2,
        *[
            lambda: (
                app.selection.tree
                and app.selection.select_node(rng.randrange(len(app.selection.tree)))
            )
        ]
        * 2,
        select,
        split,
        lambda: pick(rng, app.find("criterion")),
        lambda: rng.random() < 0.3 and pick(rng, app.find("target")),
        *[change_a_setting] * 2,
        *[use_the_map] * 4,
        give_a_role,
        lambda: desk.fill(rng.choice([None, None, None, *desk.panels])),
        lambda: app.tree.choose_direction(rng.choice([None, "down", "across"])),
        lambda: classroom.stepper.step(rng.choice([1, 1, -1])),
        lambda: rng.random() < 0.3 and look().choose("language", rng.choice(["en", "zh"])),
        stop,
        *dialog_actions(app, rng),
        *text_actions(app, rng),
        *lesson_actions(app, rng),
    ]


def check_pages(app, fresh, seen):
    """A page whose job was stopped is blank, but none may show what no longer holds."""
    for name, is_code in (("rules", False), ("code", True)):
        # Without Copy, the text is blank or says why there is none.
        if visible(view := app.find(name)) and usable(page := view.parent(), QPushButton):
            formats = [each for each in TREE_FORMATS.values() if each.is_code == is_code]
            right = formats[page.findChild(QComboBox).currentIndex()].render(fresh)
            if any(box.isChecked() for box in usable(page, QCheckBox)):
                right = tree_text(fresh, counts=True)
            # Qt gives back a no-break space as a plain one.
            assert view.toPlainText() == right.replace("\N{NO-BREAK SPACE}", " ")
            seen[name] += 1
    if visible(verdict := app.find("check-verdict")) and verdict.text():
        text = app.find("check-answer").toPlainText()
        assert verdict.text() == check_answer(app.document.table, fresh, text).headline
        seen["check"] += 1
    if visible(line := app.find("headline")) and line.text():
        plan = app.workspace.evaluator.findings.result.plan
        assert plan.kind == app.find("test-on").currentData()
        data = Dataset.from_table(app.document.table)
        assert line.text() == headline(evaluate(data, app.document.settings, plan))
        seen["evaluate"] += 1


def check(app, seen):
    workspace = app.workspace
    assert not app.window.grab().isNull()
    if workspace.results.was_stopped or not app.document.is_open:
        return
    try:
        fresh = fit(Dataset.from_table(app.document.table), app.document.settings)
    except InputError:
        assert workspace.selection.tree is None
        return
    assert tree_json(workspace.results.tree) == tree_json(fresh)
    seen[type(workspace.lesson.current or workspace).__name__] += 1
    check_pages(app, fresh, seen)
    if str(app.document.source.path).endswith(".id3a"):
        assert app.window.classroom.coursework.active
        assert tree_json(fresh) == tree_json(
            fit(Dataset.from_table(example("fish-en.csv")), Settings())
        )
    if not workspace.lesson.current:
        assert workspace.selection.focus.tree is workspace.selection.tree is workspace.results.tree
        assert app.tree.diagram.tree is workspace.selection.tree
        assert workspace.selection.focus.node == workspace.selection.node
        # Stop leaves the map blank.
        if visible(page := app.window.desk.tree.map) and (
            page.view.shown or not app.map_was_stopped
        ):
            assert page.view.shown.tree is workspace.selection.tree
            app.map_was_stopped = False
        ranking = rank_at(fresh, workspace.selection.node)
        on_show = workspace.selection.focus.ranking.statistics
        if fresh.schema.is_regression:
            assert on_show.mean == pytest.approx(ranking.statistics.mean)
            assert on_show.variance == pytest.approx(ranking.statistics.variance)
        else:
            assert on_show.of(0) == pytest.approx(ranking.statistics.of(0))
        if ranking.reason is Reason.SPLIT:
            shown = [row[0] for row in app.cells("gain-ranking")]
            assert shown == list(map(candidate_name, ranking.candidates))


def alive(app):
    gc.collect()
    return (
        len(gc.get_objects()),
        len(QApplication.allWidgets()),
        len(app.window.findChildren(QObject)),
    )


@pytest.mark.parametrize("closes", [False, True])
def test_what_is_shown_equals_a_fresh_calculation(qtbot, tmp_path, closes):
    rng, app, census, seen = random.Random(int(closes)), None, [], Counter()
    for burst in range(BURSTS):
        if app is None:
            look().restore("en")  # The commands are picked by their English names.
            app = Driver(qtbot, tmp_path)
            choices = actions(app, rng, closes)
            app.open(TABLES[closes])
        for _action in range(ACTIONS):
            if app.window.isVisible():
                rng.choice(choices)()
                seen["actions"] += 1
            if rng.random() < 0.5:
                QApplication.processEvents()
        app.settle()
        if app.window.isVisible():
            for box in app.window.findChildren(QMessageBox):
                box.close()
            check(app, seen)
            if burst % 8 == 7:  # Or the table would wear away to nothing.
                app.document.history.setClean()
                app.open(TABLES[closes])
                if burst >= 100 * len(census):
                    census.append(alive(app))
        if not app.window.isVisible() or burst == BURSTS - 1:
            app.close()
            app = choices = None
    print("Done and checked:", dict(seen))
    print("Python objects, widgets and Qt objects:", census)
    # The first count comes before every dialog has been opened.
    for later in census[2:]:
        grown = [now / then for now, then in zip(later, census[1], strict=True)]
        # A new window has yet to build its dialogs, so the widgets of two cannot be compared.
        assert (grown[0] if closes else max(grown)) < 1.2
