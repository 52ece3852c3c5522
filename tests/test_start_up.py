"""What may be loaded before the first tree. Each module costs every start about a millisecond."""

import os
import subprocess
import sys

from support import EXAMPLES

TENNIS = str(EXAMPLES / "play-tennis.csv")
WINDOW = f"""
import os, sys
from id3desk.cli.main import main
from id3desk.drawing.painter import TreePainter

def tell(*_arguments):
    print(*sys.modules, flush=True)
    os._exit(0)

TreePainter.paint = tell
main([{TENNIS!r}])
"""
COMMAND = f"""
import sys
from id3desk.cli.main import main

assert main(["tree", {TENNIS!r}]) == 0
print(*sys.modules)
"""
LIBRARIES = ("pandas", "sklearn", "numpy.ma", "xlrd", "xlsxwriter", "docx", "pypdf", "xml")
NEEDED_BY_NEITHER = (
    "drawing.chart",
    "engine.evaluate.metrics",
    "explain.chart",
    "explain.exercises",
    "explain.map",
    "explain.practice",
    "explain.steps",
    "exports.documents",
    "exports.pictures",
    "exports.tables",
    "files.word_files",
    "files.workbooks",
)


def loaded_by(script, home):
    settings = {"QT_QPA_PLATFORM": "offscreen", "ID3DESK_HOME": str(home)}
    done = subprocess.run(
        [sys.executable, "-c", script],
        capture_output=True,
        check=True,
        encoding="utf-8",
        env=os.environ | settings,
        timeout=60,
    )
    names = done.stdout.splitlines()[-1].split()
    ours = sum(name.startswith("id3desk.") for name in names)
    return {name.removeprefix("id3desk.") for name in names}, ours


def test_the_window_loads_only_what_its_first_screen_shows(tmp_path):
    loaded, ours = loaded_by(WINDOW, tmp_path)
    assert "gui.window" in loaded
    unseen = (
        "PySide6.QtPrintSupport",
        "cli.commands",
        "exports.formats",
        "gui.classroom.practising",
        "gui.classroom.stepping",
        "gui.dialogs.evaluate",
        "gui.dialogs.predict",
        "gui.dialogs.settings",
        "gui.panels.data.find_bar",
        "gui.panels.data.summary_dialog",
        "gui.panels.tree.text_page",
        "gui.panels.map",
    )
    assert not loaded & {*LIBRARIES, *NEEDED_BY_NEITHER, *unseen}
    assert ours <= 202


def test_a_command_loads_no_other_commands_code(tmp_path):
    loaded, ours = loaded_by(COMMAND, tmp_path)
    assert "cli.commands" in loaded
    others = ("PySide6", "cli.evaluating", "engine.evaluate", "explain.working", "gui")
    assert not loaded & {*LIBRARIES, *NEEDED_BY_NEITHER, *others}
    assert ours <= 130


def test_the_program_ends_cleanly_with_its_cells_on_the_clipboard(tmp_path):
    script = f"""
import pathlib, sys
from PySide6.QtWidgets import QApplication
from id3desk.gui.app import start

window = start(pathlib.Path({TENNIS!r}), "en")
while window.workspace.jobs.busy:
    QApplication.processEvents()
window.desk.data.view.select(0, 0, 1, 1)
window.desk.data.on_cells[1].trigger()
window.close()
print(QApplication.clipboard().text())
"""
    assert loaded_by(script, tmp_path)[0] == {"Sunny"}
