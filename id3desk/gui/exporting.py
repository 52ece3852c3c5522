"""Taking the results away: reports, pictures, text, assignments and the table."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QKeySequence, QPageLayout
from PySide6.QtWidgets import QApplication, QWidget

from id3desk.drawing.diagram import Diagram
from id3desk.drawing.painter import page_of
from id3desk.engine.data import Dataset
from id3desk.engine.fit import fit
from id3desk.errors import InputError
from id3desk.explain.authorship import CONCLUSION_RECORD, Authorship
from id3desk.files.atomic import write_bytes
from id3desk.gui.filing.saving import Saver
from id3desk.gui.panels.desk import Desk
from id3desk.gui.state.workspace import Workspace
from id3desk.gui.toolkit.actions import action, menu
from id3desk.gui.toolkit.look import translated
from id3desk.i18n import N_, _
from id3desk.progress import Progress, stage
from id3desk.table.table import Table

if TYPE_CHECKING:
    from id3desk.explain.exhibit import Exhibit
    from id3desk.exports.file_format import FileFormat


class Exporter(QObject):
    def __init__(
        self,
        workspace: Workspace,
        saver: Saver,
        desk: Desk,
        window: QWidget,
    ) -> None:
        super().__init__(window)
        self._workspace, self._saver, self._desk = workspace, saver, desk
        self._window = window
        self._worker = workspace.jobs.new_worker()
        self._print_worker = workspace.jobs.new_worker()
        self._conclusion, self._author = "", Authorship()
        document = workspace.document
        document.view.keep(CONCLUSION_RECORD, lambda: self._conclusion or None, self._recall)
        document.replaced.connect(self._recall)
        self._of_the_tree = [
            action(self, N_("Lab &Report..."), self._ask_for_report, "Ctrl+R"),
            action(self, N_("&Slides..."), lambda: self._slides(False)),
            action(self, N_("Slides with Pseu&docode..."), lambda: self._slides(True)),
            action(self, N_("&Picture of the Tree..."), self._picture),
            action(self, N_("&Copy the Picture"), self._copy_picture, "Ctrl+Shift+C"),
            action(self, N_("Pri&nt the Tree..."), self._print, QKeySequence.StandardKey.Print),
        ]
        self._map = action(self, N_("Picture of the &Map..."), self._map_picture)
        # The report takes in what the dialogs show, so its key works from them too.
        self._of_the_tree[0].setShortcutContext(Qt.ShortcutContext.ApplicationShortcut)
        self._table = action(self, N_("&Table..."), self._export_table, "Ctrl+E")
        self._class_worker = workspace.jobs.new_worker()
        self.for_a_class = [
            action(self, N_("Set an &Assignment..."), self._set_assignment),
            action(self, N_("&Mark Hand-ins..."), self._mark_hand_ins),
        ]
        self.menu = menu(
            window,
            N_("&Export"),
            [*self._of_the_tree, self._map, None, self._table],
        )
        translated(self.menu, self.menu.menuAction().setIconText, N_("Export"))
        desk.tree.save_requested.connect(self._save_text)
        workspace.evaluator.export_requested.connect(self._export_exhibit)
        for signal in (
            workspace.selection.tree_changed,
            workspace.lesson.changed,
            workspace.jobs.busy_changed,
        ):
            signal.connect(self._allow)
        self._allow()

    def _allow(self) -> None:
        workspace, free = self._workspace, not self._saver.busy
        for each in self._of_the_tree:
            each.setEnabled(free and workspace.lesson.allowed.exporting)
        self._map.setEnabled(free and workspace.selection.whole_tree is not None)
        self._table.setEnabled(free and workspace.document.is_open)
        for each in self.for_a_class:
            each.setEnabled(free)

    def _export(
        self,
        title: str,
        kind: str,
        formats: Mapping[str, FileFormat[Any]],
        write: Callable[[Path, Progress], object],
    ) -> None:
        # Never the opened file's own name: that may hold other sheets and formulas.
        stem = f"{Path(self._workspace.document.source.name).stem}-{kind}"
        filters = {suffix: _(each.title) for suffix, each in formats.items()}
        self._saver.choose(
            title, stem, filters, lambda path: self._saver.export(partial(write, path), path)
        )

    def _export_table(self) -> None:
        from id3desk.exports.tables import TABLE_FORMATS, write_table

        self._workspace.document.finish_typing.emit()
        write = partial(write_table, self._workspace.document.table)
        self._export(_("Export the Table"), _("export"), TABLE_FORMATS, write)

    def export_predictions(self, table: Table) -> None:
        from id3desk.exports.tables import TABLE_FORMATS, write_table

        self._export(_("Predictions"), _("predictions"), TABLE_FORMATS, partial(write_table, table))

    def _export_exhibit(self, exhibit: Exhibit, way: str) -> None:
        from id3desk.exports.exhibits import SHEET_FORMATS, figures_to_paste, write_figures
        from id3desk.exports.pictures import PICTURE_FORMATS, picture_image, write_picture

        # A class's name may hold what a file's name cannot.
        kind = "-".join(re.findall(r"\w+", exhibit.title.lower()))[:60]
        if way == "save-table":
            self._export(exhibit.title, kind, SHEET_FORMATS, partial(write_figures, exhibit))
        elif way == "copy-table":
            self._copy(
                lambda _progress: figures_to_paste(exhibit), QApplication.clipboard().setText
            )
        elif exhibit.chart and way == "save-chart":
            self._export(
                exhibit.title, kind, PICTURE_FORMATS, partial(write_picture, exhibit.chart)
            )
        elif exhibit.chart:
            self._copy(partial(picture_image, exhibit.chart), QApplication.clipboard().setImage)

    def _copy(self, make: Callable[[Progress], Any], put: Callable[[Any], object]) -> None:
        self._worker.start(N_("Copying..."), make, put, self._workspace.jobs.failed.emit)

    def _recall(self, conclusion: object = None) -> None:
        self._conclusion = conclusion if isinstance(conclusion, str) else ""
        self._author = Authorship()  # The next table may be another student's.

    def _ask_for_report(self) -> None:
        from id3desk.gui.dialogs.report import ReportDialog

        self._workspace.document.finish_typing.emit()
        last = replace(self._author, conclusion=self._conclusion)
        dialog = ReportDialog(last, self._window)

        def finished(is_accepted: int) -> None:
            self._author = authorship = dialog.authorship
            dialog.deleteLater()
            if authorship.conclusion != self._conclusion:  # Even on Cancel: typing is work.
                self._conclusion = authorship.conclusion
                self._workspace.document.history.resetClean()
                self._workspace.document.annotated.emit()
            if is_accepted:
                self._report(authorship)

        dialog.finished.connect(finished)
        dialog.open()

    def _report(self, authorship: Authorship) -> None:
        from id3desk.engine.predict.path import predict_named
        from id3desk.explain.exhibits import exhibit_of
        from id3desk.exports.documents import DOCUMENT_FORMATS, REPORT_FORMATS, write_report

        document, case = self._workspace.document, self._workspace.case.values
        evaluator = self._workspace.evaluator
        topics = [topic for topic in evaluator.reported if topic not in ("result", "importance")]
        # The result says how the curves were tested, so it comes with any of them.
        is_tested = bool(topics) or "result" in evaluator.reported
        test, positive = evaluator.test_of(["result"] * is_tested + topics), evaluator.positive
        table, settings, source = document.table, document.settings, document.source.name
        cells, read = ([each.cells for each in t.columns] for t in (table, document.reading.table))
        if (
            document.source.path
            and document.is_modified
            and list(map(id, cells)) != list(map(id, read))
        ):
            source = _("An edited copy of {name}", name=source)
        estimate = self._workspace.estimate.result
        diagram = self._desk.tree.view.diagram
        across = diagram is not None and diagram.direction == "across"

        def write(path: Path, progress: Progress) -> None:
            # Grown here, since the tree on screen may still be that of an earlier edit.
            tree = fit(Dataset.from_table(table), settings, stage(progress, 0, 0.2))
            predictions = [predict_named(tree, case)] if any(case.values()) else []
            result, exhibits = None, []
            if is_tested and path.suffix.lower() in DOCUMENT_FORMATS:
                found = test(stage(progress, 0.2, 0.7))
                result = found.result
                exhibits = [exhibit_of(each, found, settings, tree, positive) for each in topics]
            rest = stage(progress, 0.7, 1)
            write_report(
                table,
                source,
                tree,
                predictions,
                path,
                rest,
                result,
                exhibits,
                across,
                authorship,
                estimate,
            )

        self._export(_("Lab Report"), _("report"), REPORT_FORMATS, write)

    def _slides(self, with_code: bool) -> None:
        from id3desk.exports.slides import SLIDE_FORMATS, write_slides

        document = self._workspace.document
        document.finish_typing.emit()
        table, settings = document.table, document.settings

        def write(path: Path, progress: Progress) -> None:
            tree = fit(Dataset.from_table(table), settings, stage(progress, 0, 0.2))
            write_slides(tree, path, stage(progress, 0.2, 1), with_code)

        self._export(_("Slides"), _("slides"), SLIDE_FORMATS, write)

    def _picture(self) -> None:
        from id3desk.exports.pictures import PICTURE_FORMATS, write_picture

        if diagram := self._desk.tree.view.diagram:
            self._export(
                _("Picture of the Tree"),
                _("tree"),
                PICTURE_FORMATS,
                partial(write_picture, diagram),
            )

    def _map_picture(self) -> None:
        """The map as it is on show, or else as its tab would first show it."""
        from id3desk.explain.map.picture import decision_map
        from id3desk.explain.map.plane import plane_of
        from id3desk.exports.pictures import PICTURE_FORMATS, write_picture

        tree, page = self._workspace.selection.whole_tree, self._desk.tree.map
        assert tree
        shown = page.view.shown if page and page.isVisible() else None
        names = self._desk.tree.map_axes.names_in(tree)

        def write(path: Path, progress: Progress) -> None:
            made = shown or decision_map(tree, plane_of(tree, *names), progress=progress)
            write_picture(made.captioned, path)

        self._export(_("Picture of the Map"), _("map"), PICTURE_FORMATS, write)

    def _save_text(self, suffix: str, text: str) -> None:
        from id3desk.exports.file_format import FileFormat

        self._export(
            _("Save"),
            _("tree"),
            {suffix: FileFormat(suffix[1:].upper(), None)},
            lambda path, _progress: write_bytes(path, text.encode()),
        )

    def _copy_picture(self) -> None:
        from id3desk.exports.pictures import picture_image

        if diagram := self._desk.tree.view.diagram:
            self._copy(partial(picture_image, diagram), QApplication.clipboard().setImage)

    def _print(self) -> None:
        from PySide6.QtPrintSupport import QPrintDialog, QPrinter

        from id3desk.exports.pictures import paint_scaled

        diagram: Diagram | None = self._desk.tree.view.diagram
        if not diagram:
            return
        page, printer = page_of(diagram), QPrinter(QPrinter.PrinterMode.HighResolution)
        if page.width() > page.height():
            printer.setPageOrientation(QPageLayout.Orientation.Landscape)
        if QPrintDialog(printer, self._window).exec():
            scale = min(
                printer.width() / page.width(),
                printer.height() / page.height(),
                printer.resolution() / 60,
            )

            def paint(_progress: Progress) -> None:
                # Not to be stopped midway, which would print a part of the page.
                if not paint_scaled(printer, diagram, scale):
                    raise InputError(_("The printer could not be used; check it, or export a PDF."))

            failed = self._workspace.jobs.failed.emit
            self._print_worker.start(N_("Printing..."), paint, lambda _nothing: None, failed)

    def _set_assignment(self) -> None:
        from id3desk.gui.classroom.assignment_dialog import AssignmentDialog

        write = self._saver.export
        AssignmentDialog(self._workspace, self._class_worker, write, self._window).open()

    def _mark_hand_ins(self) -> None:
        from id3desk.gui.classroom.marking_dialog import MarkingDialog

        MarkingDialog(self._class_worker, self._saver, self._window).open()
