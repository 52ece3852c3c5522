"""The parts of a slide other than its chips: the table, the areas, the scores, code and tree."""

import math
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainterPath, QPen

from id3desk.drawing.diagram import Diagram
from id3desk.drawing.folding import Folding
from id3desk.drawing.fonts import LEFT, text_width
from id3desk.drawing.painter import Emphasis, TreePainter
from id3desk.drawing.palette import mix
from id3desk.drawing.pencil import Pencil
from id3desk.drawing.readable import zoom_to_fit
from id3desk.drawing.typeset import Typesetter
from id3desk.explain.slide import Areas, CodeLine, Rows, Slide
from id3desk.i18n import _

_TYPE, _WIDEST_CELL = 18, 190
_LEAST_TYPE, _EASY_TYPE = 10, 14
_LEAST_TREE_SCALE, _FINISHED_TREE_SCALE, _EASY_TREE_SCALE = 0.65, 0.75, 0.85
SCORE_HEIGHT, SCORE_WIDTH = 28, 200


def _column_widths(rows: Rows) -> list[float]:
    return [
        min(max(text_width(cell, _TYPE, True) for cell in column), _WIDEST_CELL) + 12
        for column in zip(rows.header, *rows.cells, strict=True)
    ]


def table_scale(rows: Rows, area: QRectF) -> float:
    """How much smaller the table must be to fit."""
    height = (len(rows.cells) + 1) * 25 + 40 * bool(rows.note)
    return min(1, area.width() / sum(_column_widths(rows)), area.height() / height)


def table_width(rows: Rows, area: QRectF) -> float:
    rows = readable_rows(rows, area)
    return max(sum(_column_widths(rows)) * table_scale(rows, area), 240 * bool(rows.note))


def readable_rows(rows: Rows, area: QRectF) -> Rows:
    """A table that cannot be read whole gives up features until the rest are easy to read."""
    if _TYPE * table_scale(rows, area) < _LEAST_TYPE or rows.features >= rows.target:
        while rows.target > 2 and sum(_column_widths(rows)) * _EASY_TYPE > area.width() * _TYPE:
            rows = rows.narrower()
    return rows


def paint_rows(pencil: Pencil, rows: Rows, area: QRectF) -> None:
    right = area.x() + table_width(rows, area)
    rows = readable_rows(rows, area)
    palette, widths, scale = pencil.palette, _column_widths(rows), table_scale(rows, area)
    lines = len(rows.cells) + 1
    pitch = min((area.height() - 40 * bool(rows.note)) / lines, 36) / scale
    lefts = np.cumsum([0, *widths]).tolist()
    with pencil.at(area.x(), area.y(), scale):
        if rows.lit is not None:
            pencil.box(
                QRectF(lefts[rows.lit], 0, widths[rows.lit], lines * pitch), 6, palette.marked
            )
        for down, (chip, line) in enumerate(
            zip((None, *rows.chips), (rows.header, *rows.cells), strict=True)
        ):
            if down:
                pencil.painter.fillRect(QRectF(0, down * pitch, lefts[-1], 1), QColor(palette.rule))
            for column, cell in enumerate(line):
                is_lit, ink = column == rows.lit, QColor(palette.text)
                bold = is_lit and (not chip or cell == "?")
                if chip and chip.row in rows.absent:
                    ink = mix(palette.muted, palette.card, 0.35)
                elif bold:
                    ink = QColor(palette.accent)
                elif chip and column == rows.target:
                    ink, bold = mix(pencil.colour(chip.target), palette.text, 0.8), True
                elif not chip or (rows.lit and 0 < column < rows.target and not is_lit):
                    ink = QColor(palette.muted)
                box = QRectF(lefts[column] + 4, down * pitch, widths[column] - 8, pitch)
                pencil.text(cell, box, _TYPE, ink, bold)
    note = Typesetter(right, palette)
    note.paragraph(rows.note, area.x(), area.y() + lines * pitch * scale + 4, palette.muted, 14)
    note.paint(pencil.painter)


def paint_areas(pencil: Pencil, areas: Areas, area: QRectF) -> None:
    """A branch that is more mixed than its node stands above the line, and is hatched."""
    painter, palette = pencil.painter, pencil.palette
    words = Typesetter(area.right(), palette)
    top = words.paragraph(areas.caption, area.x(), area.y(), palette.muted, 14) + 6
    words.paint(painter)
    keys_height = 66 + 19 * bool(areas.missing)
    plot = QRectF(area.x(), top, area.width(), min(area.bottom() - top - keys_height, 150))
    unit = plot.height() / (max(areas.before, *areas.heights) or 1)
    level, x = plot.bottom() - areas.before * unit, plot.x()
    removed = QBrush(mix(palette.accent, palette.card, 0.8))
    added = QBrush(QColor(palette.text), Qt.BrushStyle.BDiagPattern)
    for share, height, label in zip(areas.widths, areas.heights, areas.labels, strict=True):
        width, y = share * plot.width(), plot.bottom() - height * unit
        inner = max(width - 1, 0.5)
        painter.fillRect(QRectF(x, y, inner, height * unit), QColor(palette.rule))
        painter.fillRect(
            QRectF(x, min(y, level), inner, abs(y - level)), added if y < level else removed
        )
        if text_width(label, 11) + 6 < width:
            pencil.text(label, QRectF(x + 3, plot.bottom() + 2, width - 6, 20), 15, palette.muted)
        x += width
    unknown = QBrush(QColor(palette.edge), Qt.BrushStyle.CrossPattern)
    if areas.missing:
        painter.fillRect(QRectF(x, level, plot.right() - x, plot.bottom() - level), unknown)
    painter.setPen(QPen(QColor(palette.muted), 1, Qt.PenStyle.DashLine))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRect(QRectF(plot.x(), level, plot.width(), plot.bottom() - level))
    keys = [(removed, areas.name)]
    if (max(areas.heights) - areas.before) * unit > 1:
        keys.append((added, _("more mixed: subtract")))
    if areas.missing:
        keys.append((unknown, areas.missing))
    for place, (brush, name) in enumerate(keys):
        y = plot.bottom() + 25 + 19 * place
        painter.fillRect(QRectF(plot.x(), y + 2, 14, 14), brush)
        pencil.text(name, QRectF(plot.x() + 20, y, plot.width() - 20, 18), 15, align=LEFT)


def scores_height(slide: Slide, width: float) -> float:
    lines = math.ceil(len(slide.scores) / max(int(width // SCORE_WIDTH), 1))
    return (1 + lines + bool(slide.scores_note)) * SCORE_HEIGHT


def paint_scores(pencil: Pencil, slide: Slide, area: QRectF) -> None:
    palette, across = pencil.palette, max(int(area.width() // SCORE_WIDTH), 1)
    width = area.width() / across
    heading = QRectF(area.x(), area.y(), area.width(), SCORE_HEIGHT)
    pencil.text(slide.scores_title, heading, 16, palette.muted, align=LEFT)
    for place, score in enumerate(slide.scores):
        x, y = area.x() + place % across * width, area.y() + (place // across + 1) * SCORE_HEIGHT
        ink = palette.text if score.text else palette.muted
        # The bar runs under the name and the figure, so that it has the whole width.
        bar = QRectF(x, y + 20, width - 16 * (across > 1), 6)
        figure = text_width(score.text, 16, True) + 2
        pencil.text(
            score.name, QRectF(x, y, bar.width() - figure - 6, 20), 16, ink, score.is_lit, LEFT
        )
        pencil.text(score.text, QRectF(bar.right() - figure, y, figure, 20), 16, ink, score.is_lit)
        pencil.box(bar, 3, palette.rule)
        bar.setWidth(bar.width() * score.length)
        pencil.box(bar, 3, palette.accent if score.is_lit else palette.edge)
    if slide.scores_note:
        last = heading.translated(0, scores_height(slide, area.width()) - SCORE_HEIGHT)
        pencil.text(slide.scores_note, last, 14, palette.muted, align=LEFT)


def paint_code(pencil: Pencil, code: tuple[CodeLine, ...], area: QRectF) -> None:
    palette, y = pencil.palette, area.y() + 12
    pencil.box(area, 10, palette.window)
    words = Typesetter(area.right() - 8, palette)
    for line in code:
        ink = palette.accent if line.is_lit else palette.text
        below = words.paragraph(line.text, area.x() + 12 + 14 * line.indent, y, ink, 15)
        if line.is_lit:
            pencil.box(
                QRectF(area.x() + 4, y - 4, area.width() - 8, below - y + 6), 6, palette.selected
            )
        y = below + 8
    words.paint(pencil.painter)


def _fit(diagram: Diagram, area: QRectF) -> float:
    return min(1.6, zoom_to_fit(diagram, area.size()))


def slide_diagram(slide: Slide, area: QRectF) -> Diagram:
    """The tree, folded as far as it must be to be read."""
    tree, node = slide.tree, slide.node
    folding = Folding().revealing(tree, node).choosing([node], True)
    diagram = Diagram(tree, folding)
    if slide.parent or slide.branches or slide.formulas or node:
        # The branches that do not lead to the node are folded.
        is_easy = _fit(diagram, area) >= _EASY_TREE_SCALE
        return diagram if is_easy else Diagram(tree, replace(folding, fitted=True))
    splits = [box for box in diagram.boxes if box.is_split]
    for depth in range(max((box.depth for box in splits), default=0), 0, -1):
        if _fit(diagram, area) >= _FINISHED_TREE_SCALE:
            break
        deepest = (box.node for box in splits if box.depth == depth)
        diagram = Diagram(tree, folding.choosing(deepest, False))
    return diagram


def _without_cut_boxes(diagram: Diagram, view: QRectF, node: int) -> QPainterPath:
    shown, cut = QPainterPath(), QPainterPath()
    shown.addRect(view)
    cut.setFillRule(Qt.FillRule.WindingFill)
    for box in diagram.boxes:
        whole = box.rect.united(box.label_rect)
        if box.node != node and view.intersects(whole) and not view.contains(whole):
            cut.addRect(whole.adjusted(-3, -3, 3, 18))
    return shown.subtracted(cut)


def paint_tree(pencil: Pencil, slide: Slide, area: QRectF) -> None:
    tree, node, painter = slide.tree, slide.node, pencil.painter
    diagram = slide_diagram(slide, area)
    bounds, scale = diagram.bounds, _fit(diagram, area)
    centre = bounds.center()
    if scale < _LEAST_TREE_SCALE:
        # Too large to read whole, so the part round the node is shown.
        scale, spot = _EASY_TREE_SCALE, diagram.boxes[diagram.box_of[node]].rect.center()
        across = max(bounds.width() - area.width() / scale, 0) / 2
        down = max(bounds.height() - area.height() / scale, 0) / 2
        centre.setX(float(np.clip(spot.x(), centre.x() - across, centre.x() + across)))
        centre.setY(float(np.clip(spot.y(), centre.y() - down, centre.y() + down)))
    painter.save()
    painter.translate(area.center())
    painter.scale(scale, scale)
    painter.translate(-centre)
    view = QRectF(0, 0, area.width() / scale, area.height() / scale)
    view.moveCenter(centre)
    painter.setClipPath(_without_cut_boxes(diagram, view, node))
    emphasis = Emphasis(node, frozenset(tree.path(node)))
    TreePainter(diagram, pencil.palette, emphasis).paint(painter, view, scale)
    painter.restore()
