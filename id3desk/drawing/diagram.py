"""The boxes of a tree's picture: what each says and where it stands."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from itertools import groupby
from typing import Literal

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF

from id3desk.drawing.folding import BIG_TREE, BRANCHES_AT_ONCE, Folding
from id3desk.drawing.fonts import elided, text_width
from id3desk.drawing.layout import tidy_layout
from id3desk.engine.tree import ROOT, Reason, Tree
from id3desk.explain import about_node, rounding
from id3desk.i18n import _
from id3desk.progress import Progress, unwatched
from id3desk.table.arrays import Bools

Direction = Literal["down", "across"]
DIRECTIONS: tuple[Direction, ...] = ("down", "across")

TITLE, LABEL, CAPTION = 17, 14, 13
"""Text sizes in pixels."""
LEVEL = 116
SPLIT_HEIGHT, LEAF_HEIGHT = 66, 46
LABEL_RISE = 17
"""From the top of a box up to the middle of its branch's label."""
BEND = 24
"""In a tree that runs across, the room in which branches fan out."""

_LABEL_GAP = 5
_GAP_ACROSS = 8
_GHOST_DEPTH = 4
_GAP = 16
_MARGIN = 14
_WIDEST_TEXT = 220
_EMPTY_BRANCHES_SHOWN = 2


class Shape(Enum):
    SPLIT = auto()
    FOLDED = auto()
    LEAF = auto()
    UNDECIDED = auto()
    EMPTY = auto()
    """A branch that no row takes."""
    MORE = auto()
    """Stands for the branches that are too many to show."""
    GHOST = auto()
    """A node that pruning removed."""


@dataclass(slots=True)
class Box:
    shape: Shape
    node: int
    """For an empty branch or a stub for more branches, the node that they leave from."""
    parent: int
    depth: int
    label: str
    title: str
    caption: str
    figure: str = ""
    width: float = 0
    x: float = 0
    """Of its middle."""
    y: float = 0
    """Of its top."""
    across: bool = False
    pruned: str = ""
    """Under a leaf that was a split, the tag that names the feature."""

    @property
    def is_node(self) -> bool:
        return self.shape not in (Shape.EMPTY, Shape.MORE, Shape.GHOST)

    @property
    def is_split(self) -> bool:
        return self.shape in (Shape.SPLIT, Shape.FOLDED)

    @property
    def has_bar(self) -> bool:
        return self.is_split or self.shape is Shape.UNDECIDED

    @property
    def height(self) -> float:
        """With its tag."""
        return SPLIT_HEIGHT if self.has_bar or self.pruned else LEAF_HEIGHT

    @property
    def rect(self) -> QRectF:
        height = SPLIT_HEIGHT if self.has_bar else LEAF_HEIGHT
        return QRectF(self.x - self.width / 2, self.y, self.width, height)

    @property
    def label_width(self) -> float:
        return text_width(self.label, LABEL) + 16 if self.label else 0

    @property
    def label_rect(self) -> QRectF:
        width = self.label_width
        if self.across:
            rect = self.rect
            return QRectF(rect.left() - _LABEL_GAP - width, rect.center().y() - 10, width, 20)
        return QRectF(self.x - width / 2, self.y - LABEL_RISE - 10, width, 20)

    @property
    def tag_rect(self) -> QRectF:
        return QRectF(self.x - self.width / 2, self.y + LEAF_HEIGHT + 2, self.width, 18)

    @property
    def handle(self) -> QPointF:
        """Where its branches leave, and the centre of the knob that folds them."""
        if self.across:
            rect = self.tag_rect if self.pruned else self.rect
            return QPointF(rect.right() + 2 * self.has_bar, rect.center().y())
        return QPointF(self.x, self.y + self.height + 2 * self.has_bar)


def _question(tree: Tree, node: int) -> str:
    return _("{feature}?", feature=tree.split_feature(node).name.rstrip("?？"))


class Diagram:
    """Boxes stand level by level, and in the order of their branches within a level."""

    def __init__(
        self,
        tree: Tree,
        folding: Folding,
        progress: Progress = unwatched,
        direction: Direction = "down",
        names: Mapping[int, str] | None = None,
    ) -> None:
        """`names` go before the titles of those nodes."""
        self.tree, self.folding, self.direction = tree, folding, direction
        unfolded = folding.unfolded(tree)
        self.boxes = [self._node_box(ROOT, -1, unfolded[ROOT])]
        self._origins: dict[int, int] = {}
        """For each ghost, its node in the unpruned tree."""
        for index, box in enumerate(self.boxes):  # The list grows as it is read.
            if folding.ghosts and box.is_node and tree.reason[box.node] == Reason.PRUNED:
                box.pruned = self._pruned_tag(box.node)
            if box.shape is Shape.GHOST or (box.pruned and unfolded[box.node]):
                self._add_ghosts(box, index)
            if box.shape is Shape.SPLIT:
                progress(index / len(tree))
                children = tree.children(box.node)
                shown = children[: folding.shown(box.node)]
                self.boxes += [self._node_box(child, index, unfolded[child]) for child in shown]
                self.boxes += self._stubs(box, index, len(children) - len(shown))
        for box in self.boxes:
            if names and box.is_node and box.node in names:
                box.title = _("{node}: {subject}", node=names[box.node], subject=box.title)
            self._measure(box)
        parents = [box.parent for box in self.boxes]
        self.elbows: list[float] = []
        """Across: for each level, the x from which its branches fan out."""
        if direction == "across":
            self._place_across(parents)
        else:
            self._place_down(parents)
        sizes = ((box.x, box.y, box.width, box.height, box.label_width) for box in self.boxes)
        self.x, self.y, width, height, label = np.fromiter(sizes, (np.float64, 5)).T
        # The four sides of each box, taken together with its label.
        self.bottom = self.y + height
        if direction == "across":
            self.left = self.x - width / 2 - label - _LABEL_GAP * (label > 0)
            self.right, self.top = self.x + width / 2, self.y
        else:
            half = np.maximum(width, label) / 2
            self.left, self.right = self.x - half, self.x + half
            self.top = self.y - (LABEL_RISE + 10) * (label > 0)
        self.parent = np.maximum(parents, 0)
        self.node = np.array([box.node for box in self.boxes])
        self.box_of = {box.node: index for index, box in enumerate(self.boxes) if box.is_node}
        self.bounds = QRectF(
            QPointF(self.left.min(), self.top.min()), QPointF(self.right.max(), self.bottom.max())
        ).adjusted(-_MARGIN, -_MARGIN, _MARGIN, _MARGIN)

    def _place_down(self, parents: list[int]) -> None:
        widths = [max(box.width, box.label_width) for box in self.boxes]
        xs = tidy_layout(parents, widths, _GAP if len(parents) > 10 else 2.5 * _GAP)
        for box, x in zip(self.boxes, xs, strict=True):
            box.x, box.y = x, box.depth * LEVEL

    def _place_across(self, parents: list[int]) -> None:
        """Each level is a column, as wide as its widest label and its widest box."""
        ys = tidy_layout(parents, [box.height for box in self.boxes], _GAP_ACROSS)
        for box, y in zip(self.boxes, ys, strict=True):
            box.y, box.across = y - box.height / 2, True
        for _depth, boxes in groupby(self.boxes, lambda box: box.depth):
            level, left = list(boxes), 0.0
            if self.elbows:
                left = self.elbows[-1] + BEND + max(box.label_width for box in level) + _LABEL_GAP
            for box in level:
                box.x = left + box.width / 2
            self.elbows.append(left + max(box.width for box in level) + 2)

    def touching(self, area: QRectF) -> Bools:
        """Which boxes, with their labels and knobs, reach into an area."""
        touching: Bools = (
            (self.right + _MARGIN >= area.left())
            & (self.left - 2 <= area.right())
            & (self.bottom + _MARGIN >= area.top())
            & (self.top - 8 <= area.bottom())
        )
        return touching

    def box_at(self, point: QPointF) -> Box | None:
        near = [self.boxes[index] for index in np.flatnonzero(self.touching(QRectF(point, point)))]
        for box in near:
            if (
                box.rect.contains(point)
                or (box.label and box.label_rect.contains(point))
                or (box.pruned and box.tag_rect.contains(point))
                or (box.is_split and QLineF(box.handle, point).length() <= 10)
            ):
                return box
        return None

    def _pruned_tag(self, node: int) -> str:
        record = self.tree.pruning
        if not record or record.unpruned.is_leaf(record.origin[node]):
            return ""
        name = record.unpruned.split_feature(record.origin[node]).name
        return _("pruned: {feature}", feature=elided(name, _WIDEST_TEXT / 2, CAPTION))

    def _node_box(self, node: int, parent: int, unfolded: bool) -> Box:
        tree = self.tree
        depth = int(tree.depth[node])
        label = about_node.branch_label(tree, node) if node != ROOT else ""
        undecided = tree.reason[node] in (Reason.UNDECIDED, Reason.GROWING)
        if tree.is_leaf(node) and not undecided:
            caption = about_node.leaf_caption(tree, node)
            return Box(
                Shape.LEAF, node, parent, depth, label, about_node.answer(tree, node), caption
            )
        if tree.schema.is_regression and tree.reason[node] == Reason.UNDECIDED:
            caption = about_node.make_up(tree, node)
        elif tree.schema.is_regression:
            spread = about_node.deviation(tree, node)
            caption = f"{about_node.answer(tree, node)} ± {spread}"
        elif about_node.shows_counts(tree, node):
            caption = " : ".join(map(rounding.weight, tree.class_counts.of(node).tolist()))
        else:
            caption = about_node.rows_text(round(tree.weight[node], 1))
        if undecided:
            title = _("growing…") if tree.reason[node] == Reason.GROWING else "?"
            return Box(Shape.UNDECIDED, node, parent, depth, label, title, caption)
        figure = about_node.split_caption(tree, node)
        shape = Shape.SPLIT if unfolded else Shape.FOLDED
        title = _question(tree, node)
        return Box(shape, node, parent, depth, label, title, caption, figure)

    def _add_ghosts(self, box: Box, index: int) -> None:
        record = self.tree.pruning
        if not record:
            return
        full = record.unpruned
        # Under a big tree, whole pruned subtrees would crowd out what is left.
        if box.depth - self.tree.depth[box.node] >= (_GHOST_DEPTH if len(full) <= BIG_TREE else 1):
            return
        for child in full.children(self._origins.get(index, record.origin[box.node]))[
            :BRANCHES_AT_ONCE
        ]:
            title = (
                about_node.answer(full, child) if full.is_leaf(child) else _question(full, child)
            )
            self._origins[len(self.boxes)] = child
            self.boxes.append(
                Box(
                    Shape.GHOST,
                    box.node,
                    index,
                    box.depth + 1,
                    about_node.branch_label(full, child),
                    title,
                    _("pruned"),
                )
            )

    def _stubs(self, box: Box, index: int, hidden: int) -> list[Box]:
        tree, node, depth = self.tree, box.node, box.depth + 1
        stubs = []
        if hidden:
            stubs.append(
                Box(Shape.MORE, node, index, depth, "", "…", _("{count:,} more", count=hidden))
            )
        empty = tree.empty_branches(node, _EMPTY_BRANCHES_SHOWN + 1)
        labels = [_("other values")]
        if len(empty) <= _EMPTY_BRANCHES_SHOWN:
            labels = list(map(tree.split(node).label, empty))
        answer = about_node.answer(tree, node)
        return stubs + [
            Box(Shape.EMPTY, node, index, depth, label, answer, _("no rows")) for label in labels
        ]

    @staticmethod
    def _measure(box: Box) -> None:
        """Size the box to its text."""
        box.title = elided(box.title, _WIDEST_TEXT, TITLE, True)
        box.label = elided(box.label, _WIDEST_TEXT, LABEL)
        captions = text_width(box.caption, CAPTION) + text_width(box.figure, CAPTION)
        inner = max(text_width(box.title, TITLE, True), captions + (12 if box.figure else 0))
        box.width = max(inner + 26, 128 if box.is_split else 96 if box.has_bar else 80)
        box.width = max(box.width, text_width(box.pruned, CAPTION) + 14)
