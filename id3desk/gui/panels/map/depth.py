"""The slider that limits the tree's depth. While it is held, the tree is only cut for show."""

from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QSlider, QWidget

from id3desk.engine.data import Dataset
from id3desk.engine.fit import fit
from id3desk.engine.grown import GrownTree
from id3desk.engine.settings import Settings
from id3desk.engine.tree import Reason
from id3desk.gui.state.document import Document
from id3desk.gui.state.jobs import Jobs
from id3desk.gui.toolkit.look import translated
from id3desk.gui.toolkit.widgets import label, row
from id3desk.i18n import N_, _
from id3desk.table.table import Table


class DepthSlider(QWidget):
    moved = Signal()

    def __init__(self, document: Document, jobs: Jobs) -> None:
        super().__init__()
        self._document, self._worker = document, jobs.new_worker()
        self.unlimited: GrownTree | None = None
        self._grown_from: tuple[Table, Settings] | None = None
        self.slider, self._figure = QSlider(Qt.Orientation.Horizontal), label(style="small")
        self.slider.setObjectName("map-depth")
        self.slider.setPageStep(1)
        self.slider.setFixedWidth(130)
        translated(self, self.slider.setAccessibleName, N_("Depth"))
        self.setLayout(row(label(N_("Depth"), "muted"), self.slider, self._figure, None))
        self.slider.valueChanged.connect(self._move)
        self.slider.sliderReleased.connect(self._move)

    @property
    def held_depth(self) -> int | None:
        return self.slider.value() if self.slider.isSliderDown() and self.unlimited else None

    def follow(self, tree: GrownTree) -> None:
        table, settings = self._document.table, replace(self._document.settings, max_depth=None)
        known = self._grown_from
        if tree.settings.max_depth is None:
            self._worker.cancel()
            self._take(tree, None)
        elif known and known[0] is table and known[1] == settings and self.unlimited:
            self._take(self.unlimited, known)
        else:
            self._worker.start(
                N_("Drawing the map..."),
                lambda progress: fit(Dataset.from_table(table), settings, progress),
                lambda grown: self._take(grown, (table, settings)),
                # The tree's own panel says what is wrong with the table.
                lambda _problem: None,
            )

    def _take(self, unlimited: GrownTree, grown_from: tuple[Table, Settings] | None) -> None:
        self.unlimited, self._grown_from = unlimited, grown_from
        limit = self._document.settings.max_depth
        if not self.slider.isSliderDown():
            with QSignalBlocker(self.slider):
                self.slider.setRange(0, unlimited.height)
                self.slider.setValue(unlimited.height if limit is None else limit)
        self._describe()

    def _describe(self) -> None:
        depth, most = self.slider.value(), self.slider.maximum()
        self._figure.setText(_("{depth} of {most}", depth=depth, most=most))

    def _move(self) -> None:
        self._describe()
        self.moved.emit()
        if not self.slider.isSliderDown():
            depth = self.slider.value()
            limit = None if depth == self.slider.maximum() else depth
            settings = replace(self._document.settings, max_depth=limit)
            self._document.configure(_("Change the Depth"), settings)


def cut_at(tree: GrownTree, depth: int) -> GrownTree:
    return tree.cut((tree.depth == depth) & (tree.feature >= 0), Reason.MAX_DEPTH)
