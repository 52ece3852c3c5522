"""`--self-test`: a tour of the real window, so that a build that lacks a part cannot pass."""

# Each check is run before its loop moves on.
# ruff: noqa: B023

import io
import json
import os
import sys
import tempfile
import time
import traceback
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from PySide6.QtCore import QEventLoop, QLibraryInfo, QLoggingCategory
from PySide6.QtWidgets import QApplication, QDialog, QLabel, QTabBar, QWidget

from id3desk.engine.pruning.methods import PRUNERS
from id3desk.explain.checking.check import check
from id3desk.explain.checking.finding import Verdict
from id3desk.explain.exercises import make_exercises
from id3desk.explain.worksheets import Paper
from id3desk.exports.assignments.gradebook import write_gradebook
from id3desk.exports.assignments.marks import mark_class
from id3desk.exports.assignments.setting import Plan, numbered_students, set_assignment
from id3desk.exports.documents import (
    DOCUMENT_FORMATS,
    REPORT_FORMATS,
    write_exercises,
    write_report,
)
from id3desk.exports.formats import TREE_FORMATS
from id3desk.exports.pictures import PICTURE_FORMATS, write_picture
from id3desk.exports.rows import delimited_lines
from id3desk.exports.slides import write_slides
from id3desk.exports.tables import TABLE_FORMATS, write_table
from id3desk.files.delimited import SMALL
from id3desk.files.project import write_project
from id3desk.gui.app import start
from id3desk.gui.filing.examples import EXAMPLES
from id3desk.gui.toolkit.look import look
from id3desk.gui.window import MainWindow
from id3desk.i18n import LANGUAGES, _
from id3desk.paths import RESOURCES
from id3desk.progress import unwatched

_TABLE = RESOURCES / "examples" / "data.xls"
_GAINS = [("天气", 0.247), ("湿度", 0.152), ("是否有风", 0.048), ("温度", 0.029)]
"""Quinlan (1986)."""
_SCREEN_PLUGINS = {"win32": "qwindows", "darwin": "qcocoa", "linux": "qxcb"}
_SIGNATURES = {
    ".png": b"\x89PNG",
    ".svg": b"<?xml",
    ".pdf": b"%PDF",
    ".docx": b"PK",
    ".xlsx": b"PK",
}
_PATIENCE = 120

Check = tuple[str, Callable[[], object]]
"""A name, and work that gives something true if all is well."""


def _ods(rows: list[list[str]]) -> bytes:
    space = "urn:oasis:names:tc:opendocument:xmlns"
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    lines = (f"<table:table-row>{''.join(map(cell.format, row))}</table:table-row>" for row in rows)
    names = " ".join(f'xmlns:{each}="{space}:{each}:1.0"' for each in ("office", "table", "text"))
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {names}><office:body><office:spreadsheet>"
            f'<table:table table:name="1">{"".join(lines)}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return stream.getvalue()


def _docx(rows: list[list[str]]) -> bytes:
    import docx

    document = docx.Document()
    table = document.add_table(0, len(rows[0]))
    for row in rows:
        for cell, text in zip(table.add_row().cells, row, strict=True):
            cell.text = text
    document.save(stream := io.BytesIO())
    return stream.getvalue()


class _Tour:
    def __init__(self, window: MainWindow, folder: Path) -> None:
        self._window, self._workspace, self._folder = window, window.workspace, folder

    def settle(self) -> None:
        deadline = time.monotonic() + _PATIENCE
        QApplication.processEvents()
        while self._workspace.jobs.busy:
            if time.monotonic() > deadline:
                raise TimeoutError
            QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)

    def checks(self) -> Iterator[Check]:
        yield "the gains of data.xls", lambda: self._has_the_gains(_TABLE)
        yield "a prediction", self._predicts
        yield from self._teaching()
        yield from self._reading()
        for language in LANGUAGES:
            look().restore(language)
            yield from ((f"{name} ({language})", work) for name, work in self._writing())
        yield from self._resources()

    def _opens(self, path: Path) -> bool:
        before = self._workspace.selection.tree
        self._window.opener.open_path(path)
        self.settle()
        return (
            self._workspace.selection.tree not in (None, before)
            and not self._window.grab().isNull()
        )

    def _has_the_gains(self, path: Path) -> bool:
        focus = self._workspace.selection.focus if self._opens(path) else None
        candidates = focus.ranking.candidates if focus else ()
        return [(each.name, round(each.merit, 3)) for each in candidates] == _GAINS

    def _predicts(self) -> bool:
        """The first row's own class."""
        *features, target = self._workspace.document.table.columns
        dialogs = self._window.dialogs
        dialogs.open_predict.trigger()
        self._workspace.case.fill({column.name: column.cells[0] for column in features})
        self.settle()
        answer = dialogs.predict.findChild(QLabel, "answer")
        dialogs.predict.close()
        return answer is not None and answer.text() == f"{target.name} = {target.cells[0]}"

    def _teaching(self) -> Iterator[Check]:
        table, tree = self._workspace.document.table, self._workspace.selection.whole_tree
        assert tree
        yield "the map", self._shows_the_map
        yield from self._screens()
        write_slides(tree, path := self._folder / "slides.pdf", unwatched)
        yield "the slides", lambda: path.read_bytes().startswith(_SIGNATURES[".pdf"])
        gains = "\n".join(f"{name} {gain}" for name, gain in _GAINS)
        yield "checking a result", lambda: check(table, tree, gains).verdict is Verdict.SAME
        yield from self._methods()
        yield "an assignment", self._marks_an_assignment
        yield "data.xls after an assignment", lambda: self._has_the_gains(_TABLE)

    def _screens(self) -> Iterator[Check]:
        """Each is imported only when it is first opened."""
        window, dialogs, classroom = self._window, self._window.dialogs, self._window.classroom
        setting, marking = window.exporter.for_a_class
        for name, opens in (
            ("entropy", dialogs.open_entropy.trigger),
            ("check", dialogs.open_check.trigger),
            ("presentation", classroom.present.trigger),
            ("entry", classroom.practise.trigger),
            ("find", window.desk.data.finding[0].trigger),
            ("summary", partial(window.desk.data.summary.present, 0)),
            ("range-dialog", partial(window.opener.reread, {"range": ""})),
            ("lab-report", window.exporter.menu.actions()[0].trigger),
            ("assignment", setting.trigger),
            ("marking", marking.trigger),
            ("rules", partial(self._show_tab, 2)),
            ("code", partial(self._show_tab, 3)),
        ):
            opens()
            self.settle()
            shown = window.findChild(QWidget, name)
            yield f"the screen {name}", lambda: shown and shown.isVisible() and shown.grab()
            if isinstance(shown, QDialog):
                shown.close()
            self._workspace.lesson.end()
            self.settle()
        self._show_tab(0)

    def _methods(self) -> Iterator[Check]:
        document, selection = self._workspace.document, self._workspace.selection
        for name, pruner in PRUNERS.items():
            document.configure(name, replace(document.settings, prune=name))
            self.settle()
            tree = selection.whole_tree
            yield f"pruning by {name}", lambda: tree and bool(tree.pruning) == bool(pruner)
        document.history.setClean()

    def _show_tab(self, place: int) -> None:
        tabs = self._window.desk.tree.findChild(QTabBar)
        assert tabs
        tabs.setCurrentIndex(place)

    def _shows_the_map(self) -> bool:
        panel = self._window.desk.tree
        self._show_tab(1)
        self.settle()
        is_shown = bool(panel.map and panel.map.view.shown and not panel.map.grab().isNull())
        self._show_tab(0)
        return is_shown

    def _marks_an_assignment(self) -> bool:
        """Set, answered in the window, and marked from the work that the window saved."""
        plan = Plan(numbered_students(1), "weather", asks=["choice"], depth=1, seed=1)
        set_assignment(plan, folder := self._folder / "assignment")
        (given,), (teacher,) = folder.glob("*/*.id3a"), folder.glob("*.id3t")
        self._window.opener.open_path(given)
        self.settle()
        coursework = self._window.classroom.coursework
        assert coursework.question
        coursework.answer(coursework.question.answer)
        self.settle()
        marks = mark_class(teacher, given.parent)
        write_gradebook(marks, gradebook := folder / "marks.xlsx")
        return marks.students[0].total == 1 and zipfile.is_zipfile(gradebook)

    def _reading(self) -> Iterator[Check]:
        lines = list(delimited_lines(self._workspace.document.table, ",", True, unwatched))
        text, rows = "\n".join(lines), [line.split(",") for line in lines]
        markdown = "\n".join([lines[0], "---,---", *lines[1:]]).replace(",", "|")
        records = [dict(zip(rows[0], row, strict=True)) for row in rows[1:]]
        page = "<table>" + "".join("<tr><td>" + "<td>".join(row) for row in rows)
        samples = {
            "gb18030.csv": text.encode("gb18030"),
            "utf-16.txt": text.replace(",", "\t").encode("utf-16"),
            "long.csv": "\n".join([lines[0], *lines[1:] * (2 * SMALL // len(text))]).encode(),
            "markdown.txt": markdown.encode(),
            "list.txt": str(rows).encode(),
            "table.ods": _ods(rows),
            "table.docx": _docx(rows),
            "page.html": page.encode(),
            "records.json": json.dumps(records).encode(),
        }
        project = self._workspace.document.project()
        for name, content in samples.items():
            (path := self._folder / name).write_bytes(content)
            yield f"reading {name}", lambda: self._has_the_gains(path)
        write_project(project, path := self._folder / "project.id3")
        yield "saving and opening a project", lambda: self._has_the_gains(path)

    def _writing(self) -> Iterator[Check]:
        def is_written(path: Path) -> bool:
            content = path.read_bytes()
            path.unlink()
            return len(content) > 500 and content.startswith(_SIGNATURES.get(path.suffix, b""))

        table, tree = self._workspace.document.table, self._workspace.selection.tree
        self.settle()
        diagram = self._window.desk.tree.view.diagram
        assert tree and diagram
        for suffix in TABLE_FORMATS:
            write_table(table, path := self._folder / f"table{suffix}")
            yield f"a table as {suffix}", lambda: self._has_the_gains(path)
        for name, each in TREE_FORMATS.items():
            yield f"the tree as {name}", lambda: _GAINS[0][0] in each.render(tree)
        for suffix in PICTURE_FORMATS:
            write_picture(diagram, path := self._folder / f"tree{suffix}")
            yield f"the tree as {suffix}", lambda: is_written(path)
        for suffix in REPORT_FORMATS:
            write_report(table, _TABLE.name, tree, [], path := self._folder / f"report{suffix}")
            yield f"a report as {suffix}", lambda: is_written(path)
        for suffix in DOCUMENT_FORMATS:
            path = Path(tempfile.mkdtemp(dir=self._folder))
            write_exercises(make_exercises("weather", 1, 1, 2, "gain"), path, Paper(suffix))
            yield f"exercises as {suffix}", lambda: is_written(path / (_("answer-key") + suffix))
        for example in EXAMPLES:
            yield f"the example {example.path.name}", lambda: self._opens(example.path)
        yield "data.xls again", lambda: self._has_the_gains(_TABLE)

    def _resources(self) -> Iterator[Check]:
        window, dialogs = self._window, self._window.dialogs
        look().restore("zh")
        yield "the translation", lambda: _("Close") != "Close"
        yield "Qt's translation", lambda: QApplication.translate("QPlatformTheme", "Save") != "Save"
        yield "the icon", lambda: not window.windowIcon().pixmap(32).isNull()
        yield "the licences", lambda: "GNU LESSER" in dialogs.about.licence.toPlainText()
        yield "printing", lambda: find_spec("PySide6.QtPrintSupport")
        plugins = Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath), "platforms")
        yield "the screen plug-in", lambda: any(plugins.glob(f"*{_SCREEN_PLUGINS[sys.platform]}.*"))
        for each in (dialogs.open_evaluate, dialogs.open_settings, dialogs.open_guide):
            each.trigger()
        self.settle()
        yield "an evaluation", lambda: self._workspace.evaluator.findings.result


def self_test() -> int:
    """The exit code."""
    failures: list[str] = []

    def fail(kind: type[BaseException], error: BaseException, trace: object) -> None:
        traceback.print_exception(error)
        failures.append(kind.__name__)

    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    QLoggingCategory.setFilterRules("default.warning=false")  # It lists what off screen lacks.
    sys.excepthook = fail  # Qt passes on what its callbacks raise, and carries on.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.environ["ID3DESK_HOME"] = folder
        window, count = start(None, "zh"), 0
        window.workspace.jobs.failed.connect(failures.append)
        try:
            for name, work in _Tour(window, Path(folder)).checks():
                count += 1
                failures += [] if work() else [name]
        except Exception as error:
            fail(type(error), error, None)
        window.close()
    for failure in failures:
        print("Failed:", failure)
    print("The self-test failed." if failures else f"The self-test passed all {count} checks.")
    return 1 if failures else 0
