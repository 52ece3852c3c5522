"""The tree on its canvas: selecting, folding and moving about by mouse and keys."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, QSizeF, Qt, QTimer
from PySide6.QtGui import QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QShowEvent
from PySide6.QtWidgets import (
    QApplication,
    QGraphicsItem,
    QStyleOptionGraphicsItem,
    QToolTip,
    QWidget,
)

from id3desk.drawing.diagram import DIRECTIONS, Box, Diagram, Direction, Shape
from id3desk.drawing.folding import BIG_TREE, Folding
from id3desk.drawing.painter import Emphasis, TreePainter
from id3desk.drawing.readable import READABLE_ZOOM, readable_diagram, zoom_to_fit
from id3desk.engine.grown import GrownTree
from id3desk.engine.tree import ROOT
from id3desk.explain import about_node
from id3desk.gui.panels.tree.canvas import ZOOM_STEP, Canvas
from id3desk.gui.panels.tree.minimap import Minimap
from id3desk.gui.state.document import Document
from id3desk.gui.state.jobs import Jobs
from id3desk.gui.state.selection import Selection
from id3desk.gui.toolkit.look import follow, look, translated
from id3desk.gui.toolkit.widgets import tooltip
from id3desk.i18n import N_, _
from id3desk.progress import Progress

_Key = Qt.Key
_DRAWN_AT_ONCE = 300
"""Up to this many nodes, laying out is quicker than a trip to the worker."""
_PAN_STEP = 80
_LEEWAY = 1.4
"""A tree that was shown whole may shrink by this much before an edit's new nodes are folded."""


class _Picture(QGraphicsItem):
    """One item for the whole tree: an item per node would make a large tree slow to show."""

    def __init__(self) -> None:
        super().__init__()
        self.painter: TreePainter | None = None
        self.setFlag(QGraphicsItem.GraphicsItemFlag.ItemUsesExtendedStyleOption)

    def depict(self, painter: TreePainter | None) -> None:
        self.prepareGeometryChange()
        self.painter = painter
        self.update()

    def boundingRect(self) -> QRectF:
        return self.painter.diagram.bounds if self.painter else QRectF()

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        if self.painter:
            self.painter.paint(painter, option.exposedRect, painter.worldTransform().m11())


class TreeView(Canvas):
    def __init__(self, document: Document, selection: Selection, jobs: Jobs) -> None:
        super().__init__()
        self.setObjectName("tree-view")
        translated(self, self.setAccessibleName, N_("Tree"))
        self._selection, self._jobs = selection, jobs
        self._worker = jobs.new_worker()
        self.diagram: Diagram | None = None
        self._tree: GrownTree | None = None
        self._folding = Folding()
        """What is wanted for `_tree`; the diagram may still be on its way."""
        self._last_whole: tuple[GrownTree, Folding] | None = None
        """What to come back to, while a lesson or the top of a growing tree is shown."""
        self._is_whole = False
        self.chosen_direction: Direction | None = None
        """None leaves it to the room."""
        self._direction: Direction | None = None
        """The one in force, which edits keep. None until the tree has opened."""
        self._room = QSizeF()
        """What the tree was opened for."""
        self._room_check = QTimer(self, singleShot=True, interval=0)
        self._room_check.timeout.connect(self._reopen_if_resized)
        self.ghosts = True
        self._to_reveal: int | None = None
        self._traced: object = None
        self.emphasis = Emphasis()
        self._picture = _Picture()
        self.scene().addItem(self._picture)
        self.minimap = Minimap(self)
        self._pressed: QPointF | None = None
        self._dragged = False
        self._spot: tuple[QPointF, float] | None = None
        """A saved centre and zoom, to go to when the picture is ready."""
        document.view.keep("tree", self._record, self._restore)
        self.moved.connect(self._place_minimap)
        self._worker.stopped.connect(self._abandon)
        document.replaced.connect(self._start_afresh)
        selection.tree_changed.connect(self._redraw)
        selection.focus_changed.connect(self._emphasise)
        selection.trace_changed.connect(self._follow_trace)
        follow(self, self._redraw)

    def fold_all(self) -> None:
        self.fitting = True
        self._selection.select_node(ROOT)
        self._reopen(Folding())

    def choose_direction(self, direction: Direction | None) -> None:
        self.chosen_direction, self.fitting = direction, True
        self._reopen(self._folding)

    def suit_room(self) -> None:
        """Open the tree anew for its room, once the panels have taken their sizes."""
        self._room_check.start()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.suit_room()

    def _reopen_if_resized(self) -> None:
        is_free = self.fitting and not self._spot and self.isVisible()
        if is_free and self._room != self.viewport().size().toSizeF():
            self._reopen(self._folding)

    def _reopen(self, folding: Folding) -> None:
        self._direction = None
        self._redraw(replace(folding, opened={}))

    def unfold_all(self) -> None:
        self._redraw(Folding(everything=True))

    def show_ghosts(self, shown: bool) -> None:
        self.ghosts = shown
        self._redraw()

    def toggle(self) -> None:
        if (diagram := self._current) and ((box := self._selected_box()).is_split or box.pruned):
            is_open = diagram.box_of[box.node] in diagram.parent[1:]
            self._redraw(self._folding.choosing([box.node], not is_open))

    def position_of(self, node: int) -> QPointF:
        """Where a node that is not folded away stands in the viewport."""
        assert self.diagram
        box = self.diagram.boxes[self.diagram.box_of[node]]
        return self.viewportTransform().map(box.rect.center())

    @property
    def _current(self) -> Diagram | None:
        """The diagram, unless it is of an earlier tree and its successor is on the way."""
        return self.diagram if self.diagram and self.diagram.tree is self._selection.tree else None

    def _selected_box(self) -> Box:
        assert self.diagram
        shown, path = self.diagram.box_of, self.diagram.tree.path(self._selection.node)
        return self.diagram.boxes[next(shown[node] for node in reversed(path) if node in shown)]

    def _start_afresh(self) -> None:
        self.fitting = True
        self.chosen_direction = self._direction = self._last_whole = None

    def _abandon(self) -> None:
        if not self._current:
            self._show(None)

    def _carried(self, old: GrownTree | None, tree: GrownTree) -> Folding:
        """The folding of the tree on show, for the one that follows it."""
        if old is tree and self._is_whole == (self._selection.whole_tree is not None):
            return self._folding
        if old is None or old.schema.target.name != tree.schema.target.name:
            self._direction = self._last_whole = None
            return Folding()
        if self._is_whole:
            self._last_whole = old, self._folding
        folding = self._folding.carried(old, tree)
        if self._last_whole and not self._is_whole:
            whole, earlier = self._last_whole
            earlier = earlier.carried(whole, tree)
            # What a lesson unfolded was not the user's choice.
            folding = folding.over(earlier) if self._folding.fitted else earlier
        return folding.revealing(tree, self._selection.node)

    def _redraw(self, folding: Folding | None = None) -> None:
        selection = self._selection
        tree, old, self._tree = selection.tree, self._tree, selection.tree
        self._worker.cancel()
        if tree is None:
            self._show(None)
            return
        if folding is None:
            folding = self._carried(old, tree)
            if selection.is_led:
                folding = folding.choosing([selection.node], True)
                self._to_reveal = selection.node
        self._is_whole = selection.whole_tree is not None
        if self._is_whole:
            self._last_whole = None
        # Whoever builds a tree or steps through it needs to see every node so far.
        fitted = tree.settings.finish and not selection.is_led
        self._folding = wanted = replace(folding, ghosts=self.ghosts, fitted=fitted)
        direction, room = self.chosen_direction or self._direction, self.viewport().size().toSizeF()
        if self._direction is None:
            self._room = room
        elif old and old is not tree and self.diagram and len(self.diagram.box_of) == len(old):
            room = room * _LEEWAY if self._is_whole and not old.is_growing else room

        def lay_out(progress: Progress) -> Diagram:
            if fitted:
                return readable_diagram(tree, wanted, room, direction, progress)
            ways = [direction] if direction else DIRECTIONS
            drawn = (Diagram(tree, wanted, progress, way) for way in ways)
            return max(drawn, key=lambda each: min(zoom_to_fit(each, room), READABLE_ZOOM))

        self._worker.start(
            N_("Laying out the tree..."),
            lay_out,
            self._show,
            self._jobs.failed.emit,
            at_once=len(tree) <= _DRAWN_AT_ONCE,
        )

    def _record(self) -> dict[str, object]:
        folding, centre = self._folding, self.visible.center()
        record: dict[str, object] = {
            "everything": folding.everything,
            "unfolded": [int(node) for node, unfolded in folding.choices.items() if unfolded],
            "folded": [int(node) for node, unfolded in folding.choices.items() if not unfolded],
            "direction": self.chosen_direction,
            "zoom": None if self.fitting else [self.zoom, centre.x(), centre.y()],
        }
        if not self.fitting:  # The centre is a place in this very picture.
            record["shown"] = self._direction
            record["opened"] = [[int(node), is_open] for node, is_open in folding.opened.items()]
        return record

    def _restore(self, record: Any) -> None:
        nodes = range(len(self._selection.tree or ()))
        opened = {int(n): bool(is_open) for n, is_open in record.get("opened", ()) if n in nodes}
        folding = Folding(bool(record["everything"]), opened=opened)
        for key in ("unfolded", "folded"):
            folding = folding.choosing(
                (int(n) for n in record[key] if n in nodes), key == "unfolded"
            )
        known = {each: each for each in DIRECTIONS}
        self.chosen_direction, self._direction = known.get(record.get("direction")), None
        if record["zoom"]:
            zoom, x, y = map(float, record["zoom"])
            self._spot = QPointF(x, y), min(max(zoom, 1e-6), 4)
            self._direction = known.get(record.get("shown"), "down")
        self._redraw(folding)

    def _show(self, diagram: Diagram | None) -> None:
        # The selected node stays where it is on screen while the rest moves round it.
        held = self._selected_box().node if self._current else ROOT
        position = self.position_of(held) if self.diagram else None
        old, self.diagram = self.diagram, diagram
        self._emphasise()
        if diagram:
            is_opening = self._direction is None
            self._folding, self._direction = diagram.folding, diagram.direction
            self.origin = diagram.boxes[0].rect.center()
            self.overflows = diagram.boxes[-1].depth <= 1 and len(diagram.boxes) > 4
            # While a tree regrows, its top stands in the old one's place, and nothing moves.
            self.will_grow = diagram.tree.is_growing
            stands_in = bool(self._last_whole) and self.will_grow and not is_opening
            has_grown = old and old.tree is not diagram.tree and old.tree.is_growing
            self.bounds = diagram.bounds | self.bounds if stands_in else diagram.bounds
            has_room = zoom_to_fit(diagram, self.viewport().size().toSizeF()) >= self.zoom
            stays = stands_in or (has_grown and not is_opening and has_room)
            if self._spot:
                self.fitting = False
                self.centre(*self._spot)
            elif position is None or (self.fitting and not stays):
                self.refit()
            else:
                self.place(diagram.boxes[diagram.box_of.get(held, 0)].rect.center(), position)
                if self.fitting and not stands_in:
                    self.bring_into_view(self.bounds.adjusted(2, 2, -2, -2))
            node = (
                self._selection.node
                if self._to_reveal is None and self.fitting
                else self._to_reveal
            )
            if node in diagram.box_of:
                self._reveal(node)
        self._spot = self._to_reveal = None
        self._place_minimap()

    @property
    def _shows_every_box(self) -> bool:
        return self.visible.contains(self.bounds.adjusted(12, 12, -12, -12))

    def _emphasise(self) -> None:
        diagram, selection = self._current, self._selection
        if self.diagram and not diagram:
            return
        painter = None
        if diagram:
            trace, node = selection.trace, selection.node
            emphasis = Emphasis(node, frozenset(diagram.tree.path(node) if node != ROOT else ()))
            if trace:
                sure = frozenset(trace.path)
                anything_known = any(map(str.strip, trace.case.values()))
                faint = frozenset(
                    diagram.box_of.keys() & trace.visited.tolist() if anything_known else ()
                )
                emphasis = replace(emphasis, lit=sure, faint=faint)
            self.emphasis = emphasis
            painter = TreePainter(diagram, look().palette, emphasis)
            self.setAccessibleDescription(about_node.node_summary(diagram.tree, node))
        self._picture.depict(painter)
        self.minimap.depict(painter)

    def _follow_trace(self) -> None:
        self._emphasise()
        trace, diagram = self._selection.trace, self._current
        # An edit traces the same case again, and must leave the view where the user put it.
        is_new, self._traced = self._selection.followed != self._traced, self._selection.followed
        if trace and trace.tree is self._tree:
            end = trace.path[-1]
            if not diagram or end not in diagram.box_of:
                self._to_reveal = end if is_new else None
                self._redraw(self._folding.revealing(trace.tree, end))
            elif is_new:
                self._reveal(end)

    def _reveal(self, node: int) -> None:
        assert self.diagram
        rect = self.diagram.boxes[self.diagram.box_of[node]].rect
        self.bring_into_view(rect.adjusted(-10, -10, 10, 10))

    def _place_minimap(self) -> None:
        diagram, minimap = self.diagram, self.minimap
        if not diagram:
            minimap.hide()
            return
        low, far = self.height() - minimap.height() - 4, self.width() - minimap.width() - 8
        to_scene, size = self.viewportTransform().inverted()[0], minimap.size().toSizeF()
        clear = [
            corner
            for corner in (QPointF(8, low), QPointF(8, 4), QPointF(far, 4), QPointF(far, low))
            if self.fitting and not diagram.touching(to_scene.mapRect(QRectF(corner, size))).any()
        ]
        # Where the whole picture is in view, the map is not worth covering a node for.
        is_welcome = len(diagram.tree) > BIG_TREE and bool(clear or not self.fitting)
        minimap.setVisible(is_welcome or not self._shows_every_box)
        minimap.move(next(iter(clear), QPointF(8, 4)).toPoint())

    def _select(self, node: int) -> None:
        self._selection.select_node(node)
        if self.diagram and node in self.diagram.box_of:
            self._reveal(node)

    def _box_at(self, position: QPointF) -> Box | None:
        return self._current.box_at(self.to_scene(position)) if self._current else None

    def _on_handle(self, box: Box, position: QPointF) -> bool:
        return box.is_split and QLineF(box.handle, self.to_scene(position)).length() <= 10

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed, self._dragged = event.position(), False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed is None:
            return
        moved = event.position() - self._pressed
        if self._dragged or moved.manhattanLength() >= QApplication.startDragDistance():
            self.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)
            self._pressed, self._dragged = event.position(), True
            self.pan(moved)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        clicked, self._pressed = self._pressed is not None and not self._dragged, None
        self.viewport().unsetCursor()
        if not clicked or not self._current:
            return
        box = self._box_at(event.position())
        if box is None:
            self._selection.select_node(ROOT)
            return
        self._select(box.node)
        if box.shape is Shape.MORE:
            self._redraw(self._folding.showing_more(box.node))
        elif self._on_handle(box, event.position()):
            self.toggle()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        box = self._box_at(event.position())
        if box and (box.is_split or box.pruned) and not self._on_handle(box, event.position()):
            self._select(box.node)
            self.toggle()

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            box = self._box_at(QPointF(event.pos()))
            QToolTip.showText(event.globalPos(), tooltip(self._about(box) if box else ""), self)
            return True
        return super().viewportEvent(event)

    def _about(self, box: Box) -> str:
        assert self.diagram
        if box.shape is Shape.MORE:
            return _("Click to show more branches.")
        if box.shape is Shape.GHOST:
            return about_node.leaf_reason(self.diagram.tree, box.node)
        if box.shape is Shape.EMPTY:
            return _("No row takes this branch, so it answers with the class of the node above.")
        return about_node.node_summary(self.diagram.tree, box.node)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        across = (key == _Key.Key_Right) - (key == _Key.Key_Left)
        down = (key == _Key.Key_Down) - (key == _Key.Key_Up)
        if (across or down) and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.pan(QPointF(-across * _PAN_STEP, -down * _PAN_STEP))
        elif (across or down) and self._current:
            is_turned = self._current.direction == "across"
            self._step(self._current, *((down, across) if is_turned else (across, down)))
        elif key in (_Key.Key_Space, _Key.Key_Return, _Key.Key_Enter):
            self.toggle()
        elif key == _Key.Key_Home and self._current:
            self._select(ROOT)
        elif key in (_Key.Key_Plus, _Key.Key_Equal, _Key.Key_Minus):
            self.zoom_by(1 / ZOOM_STEP if key == _Key.Key_Minus else ZOOM_STEP)
        elif key == _Key.Key_0:
            self.fit()
        else:
            event.ignore()

    def _step(self, diagram: Diagram, aside: int, deeper: int) -> None:
        box = self._selected_box()
        if deeper < 0 and box.node != ROOT:
            self._select(int(diagram.tree.parent[box.node]))
        elif deeper > 0 and box.is_split:
            if box.shape is Shape.FOLDED:
                self.toggle()
            self._select(diagram.tree.children(box.node)[0])
        elif aside:
            start = diagram.box_of[box.node]
            for other in diagram.boxes[start::aside][1:]:
                if other.depth != box.depth:
                    break
                if other.shape is Shape.MORE and aside > 0:
                    self._redraw(self._folding.showing_more(other.node))
                    break
                if other.is_node:
                    self._select(other.node)
                    break
