"""The Map tab: the choice of axes, the map, and its link to the selection and the document."""

from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox, QWidget

from id3desk.engine.tree import ROOT
from id3desk.explain.map.boundary import Boundary, boundary_of
from id3desk.explain.map.picture import DecisionMap, decision_map
from id3desk.explain.map.plane import plane_of
from id3desk.gui.panels.map.depth import DepthSlider, cut_at
from id3desk.gui.panels.map.editing import Spot, add_point, move_point, roughly_typical
from id3desk.gui.panels.map.view import MapView
from id3desk.gui.state.deciding import decide
from id3desk.gui.state.document import Document
from id3desk.gui.state.jobs import Jobs
from id3desk.gui.state.map_axes import MapAxes
from id3desk.gui.state.selection import Selection
from id3desk.gui.toolkit.choices import drop_down, offer
from id3desk.gui.toolkit.look import follow
from id3desk.gui.toolkit.widgets import Line, button, column, label, row, tooltip
from id3desk.i18n import N_, _
from id3desk.progress import Progress


def _chooser(name: str, title: str) -> QComboBox:
    made = drop_down(name, title)
    made.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    made.setMinimumContentsLength(12)
    made.setMinimumWidth(70)
    return made


class MapPage(QWidget):
    row_picked = Signal(int)

    def __init__(self, document: Document, selection: Selection, jobs: Jobs, axes: MapAxes) -> None:
        super().__init__()
        self._document, self._selection, self._jobs = document, selection, jobs
        self._worker = jobs.new_worker()
        self._axes = axes
        self._asked: object = None
        self._is_behind = False
        self._across, self._up = _chooser("map-across", N_("Across")), _chooser("map-up", N_("Up"))
        self._adding = button(N_("Add Points"), self._toggle_adding, "small")
        self._adding.setCheckable(True)
        self._target = _chooser("map-target", N_("The target of new points"))
        self._target.hide()
        self.view = view = MapView()
        self._depth, self._result = DepthSlider(document, jobs), Line(right=True, style="small")
        self._caption, self._hint = label(style="muted", wrap=True), Line()
        choices = row(
            label(N_("Across"), "muted"), self._across, label(N_("Up"), "muted"), self._up
        )
        layout = column(
            row(choices, None, self._target, self._adding),
            view,
            self._caption,
            self._hint,
            row(self._depth, self._result),
            spacing=2,
            margins=(10, 0, 10, 0),
        )
        layout.setStretchFactor(view, 1)
        self.setLayout(layout)

        self._across.activated.connect(self._choose_axes)
        self._up.activated.connect(self._choose_axes)
        self._depth.moved.connect(self._preview)
        view.trying_changed.connect(self._preview)
        view.node_picked.connect(self._pick_node)
        view.node_stepped.connect(self._step)
        view.row_picked.connect(self._pick_row)
        view.threshold_chosen.connect(self._decide)
        view.point_moved.connect(self._move)
        view.point_added.connect(self._add)
        view.released.connect(self._show_caption)
        self._worker.stopped.connect(self._clear)
        view.told.connect(self._tell)
        axes.restored.connect(self._refresh)
        document.replaced.connect(self._start_afresh)
        selection.tree_changed.connect(self._follow_tree)
        selection.focus_changed.connect(self._refresh)
        selection.trace_changed.connect(self._refresh)
        follow(self, self._follow_tree)

    def showEvent(self, event: QShowEvent) -> None:
        self._follow_tree()

    def _start_afresh(self) -> None:
        self._adding.setChecked(False)
        self._toggle_adding()

    def _follow_tree(self) -> None:
        if self.view.adding:
            self._tell("")
        else:
            self.view.let_go()
        if (tree := self._selection.whole_tree) and self.isVisible():
            self._depth.follow(tree)
        # Until the new map comes, the old one's nodes are not those of the selection.
        self._is_behind = True
        self._asked = None
        self._refresh()

    def _refresh(self) -> None:
        selection, view = self._selection, self.view
        focus, followed = selection.focus, selection.followed
        if not focus or not selection.whole_tree or not self.isVisible():
            self._worker.cancel()
            self._clear()
            return
        rows = len(focus.tree.data.target.array)
        chosen = followed if isinstance(followed, int) and followed < rows else None
        names, depth, unlimited = (
            self._axes.names_in(focus.tree),
            self._depth.held_depth,
            self._depth.unlimited,
        )
        tried, known = view.tried, view.boundary
        if (asked := (focus, chosen, names, depth, tried)) == self._asked:
            return
        self._asked = asked

        def work(progress: Progress) -> tuple[DecisionMap, Boundary | None, int | None]:
            tree, node = focus.tree, focus.node
            if depth is not None and unlimited:
                tree = cut_at(unlimited, depth)
                return decision_map(tree, plane_of(tree, *names), ROOT, None, progress), None, None
            plane = plane_of(tree, *names)
            if tried is not None and known and known.ranking is focus.ranking:
                boundary: Boundary | None = known
                tree = replace(tree, operand=tree.operand.copy())
                tree.operand[node] = tried
            else:
                boundary = None if tree.is_leaf(node) else boundary_of(plane, node, focus.ranking)
            return decision_map(tree, plane, node, chosen, progress), boundary, chosen

        self._worker.start(
            N_("Drawing the map..."), work, lambda made: self._show(*made), self._jobs.failed.emit
        )

    def _clear(self) -> None:
        self._asked = None
        self._show(None, None, None)

    def _show(self, shown: DecisionMap | None, boundary: Boundary | None, at: int | None) -> None:
        self._is_behind = False
        self._result.setText(shown.result if shown else "")
        if shown:
            data, (across, up) = shown.tree.data, shown.plane
            offer(self._across, data.names, across.column.name)
            offer(self._up, [*data.names, data.target.name], up.column.name)
            target = self._target.currentText()
            if data.is_regression and not self._target.isEditable():
                target = data.target.as_cell(roughly_typical(data.target, data))
            self._target.setEditable(data.is_regression)
            offer(self._target, list(data.classes), target)
            self._target.setVisible(self.view.adding and up.index is not None)
        self.view.depict(shown, boundary, at)
        self._show_caption()

    def _show_caption(self) -> None:
        # Not during a drag: a caption of another height would move the map under the pointer.
        if not self.view.is_pressed:
            self._caption.setText(self.view.shown.caption if self.view.shown else "")
            self._caption.setVisible(bool(self._caption.text()))
            if self.view.tried is None and self.view.spot is None and not self.view.hasFocus():
                self._tell("")

    def _tell(self, text: str) -> None:
        keys = _(
            "Arrows go from point to point, and Page Up and Page Down from node to node. "
            "Shift+arrows move the point, and Ctrl+arrows the boundary; Enter keeps the change."
        )
        if self.view.adding:
            hint = _("Click to add a row, or place it with the arrows and press Enter.")
        elif self.view.shown and not self.view.cuts_numbers:
            hint = _("Click a region to select its leaf, or drag a point to move it.")
        else:
            hint = _("Drag a boundary to try another threshold, or a point to move it.")
        self._hint.setText(text or hint)
        self._hint.setToolTip(tooltip(keys))
        self._hint.setAccessibleDescription(keys)

    def _keep_axes(self) -> None:
        if self.view.shown:
            across, up = self.view.shown.plane
            self._axes.names = across.column.name, up.column.name

    def _choose_axes(self) -> None:
        across, up = self._across.currentText(), self._up.currentText()
        if across == up and self.view.shown:
            # Choosing the other axis's feature swaps the two.
            old_across, old_up = self.view.shown.plane
            if old_up.index is not None:
                across, up = old_up.column.name, old_across.column.name
            else:
                up = old_up.column.name
        self._axes.names, self._asked = (across, up), None
        self._refresh()

    def _preview(self) -> None:
        self._keep_axes()
        self._refresh()

    def _toggle_adding(self) -> None:
        self.view.adding, shown = self._adding.isChecked(), self.view.shown
        self._adding.setProperty("look", "primary" if self.view.adding else "small")
        self._adding.style().polish(self._adding)
        self._target.setVisible(
            self.view.adding and bool(shown and shown.plane[1].index is not None)
        )
        self.view.let_go()

    def _step(self, direction: int) -> None:
        if tree := self._selection.whole_tree:
            place = tree.preorder[self._selection.node] + direction
            self._selection.select_node(tree.walk()[place % len(tree)])

    def _pick_node(self, node: int) -> None:
        if not self._is_behind:
            self._selection.select_node(node)

    def _pick_row(self, picked: int) -> None:
        self.row_picked.emit(picked)
        self._selection.follow_case(picked)

    def _decide(self, threshold: float) -> None:
        focus, boundary = self._selection.focus, self.view.boundary
        if focus and boundary and boundary.node == focus.node and not self._is_behind:
            decide(self._document, self._selection, boundary.side.column.name, threshold)

    def _move(self, moved: int, spot: Spot) -> None:
        if self.view.shown:
            self._keep_axes()
            move_point(self._document, self.view.shown, moved, spot)

    def _add(self, spot: Spot) -> None:
        if self.view.shown:
            self._keep_axes()
            add_point(self._document, self.view.shown, spot, self._target.currentText())
