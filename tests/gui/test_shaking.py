"""Random actions that overlap with running jobs must leave what a fresh calculation gives."""

import os
import random

import pytest
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication, QMessageBox
from support import EXAMPLES

from id3desk.engine.dataset import Dataset
from id3desk.engine.pruning import grow
from id3desk.engine.ranking import rank_at
from id3desk.errors import InputError
from id3desk.exports.records import tree_json
from id3desk.gui.classroom.building import decide
from id3desk.gui.toolkit.look import look

BURSTS = int(os.environ.get("SHAKE_BURSTS", "25"))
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
    "Exercises",
)


def actions(app, rng):
    window, model, classroom = app.window, app.table.model(), app.window.classroom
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
        focus = app.workspace.focus
        if focus and focus.ranking.candidates and not app.workspace.guide:
            decide(app.workspace, rng.choice(focus.ranking.candidates).name)

    def pick(combo):
        combo.setCurrentIndex(rng.randrange(combo.count()))

    return [
        *[lambda: rng.choice(commands).trigger()] * 5,
        *[lambda: model.setData(model.index(*cell()), rng.choice(["", "是", "否", "0.5", "x"]))]
        * 2,
        *[
            lambda: (
                app.workspace.tree
                and app.workspace.select_node(rng.randrange(len(app.workspace.tree)))
            )
        ]
        * 2,
        select,
        split,
        lambda: pick(app.find("criterion")),
        lambda: rng.random() < 0.3 and pick(app.find("target")),
        lambda: pick(window.dialogs.limits.findChild(type(app.find("target")))),
        lambda: classroom.stepper.step(rng.choice([1, 1, -1])),
        lambda: (
            classroom.practice.question
            and classroom.practice.answer(classroom.practice.question.answer)
        ),
        lambda: rng.random() < 0.3 and look().choose("language", rng.choice(["en", "zh"])),
        lambda: rng.random() < 0.2 and [worker.stop() for worker in app.workspace.workers],
    ]


@pytest.mark.parametrize("name", ["watermelon-3.csv", "watermelon-2-alpha.csv"])
def test_what_is_shown_equals_a_fresh_calculation(app, name):
    rng, workspace = random.Random(name), app.workspace
    choices = actions(app, rng)
    for burst in range(BURSTS):
        if burst % 8 == 0:
            app.document.history.setClean()
            app.open(EXAMPLES / name)
        for _ in range(8):
            rng.choice(choices)()
            if rng.random() < 0.5:
                QApplication.processEvents()
        app.settle()
        for box in app.window.findChildren(QMessageBox):
            box.close()
        assert not app.window.grab().isNull()
        if workspace.was_stopped:
            continue
        try:
            fresh = grow(Dataset.from_table(app.document.table), app.document.settings)
        except InputError:
            assert workspace.tree is None
            continue
        assert tree_json(workspace.grown) == tree_json(fresh)
        if not workspace.guide:
            assert (
                app.tree.diagram.tree is workspace.focus.tree is workspace.tree is workspace.grown
            )
            assert workspace.focus.node == workspace.node
            assert workspace.focus.ranking.counts == pytest.approx(
                rank_at(fresh, workspace.node).counts
            )
