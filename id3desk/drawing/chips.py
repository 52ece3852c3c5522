"""Rows as chips: in a node and its branches, or along a number."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainterPath, QPen

from id3desk.drawing.fonts import LEFT, text_width
from id3desk.drawing.pencil import Pencil
from id3desk.drawing.typeset import Typesetter
from id3desk.explain.slide import Chip, Group, NumberLine, Slide

_PITCH, _PAD, _GAP, _FORK, _CAPTIONS = 40, 9, 12, 76, 56
_ROOMY_PITCH = 30
"""Three classes share lines before their chips get smaller than this."""


def _lines(group: Group, width: float, pitch: float) -> list[list[Chip]]:
    """Each class starts a line of its own, where there are few."""
    across = max(int((width - 2 * _PAD) // pitch), 1)
    classes = sorted({chip.target for chip in group.chips})
    runs = [sorted(group.chips, key=lambda chip: chip.target)]
    if 1 < len(group.parts) <= (3 if pitch >= _ROOMY_PITCH else 2):
        runs = [[chip for chip in group.chips if chip.target == each] for each in classes]
    elif not group.parts:
        runs = [list(group.chips)]
    return [run[start : start + across] for run in runs for start in range(0, len(run), across)]


def _height(groups: tuple[Group, ...], width: float, pitch: float) -> float:
    return max(1, *(len(_lines(each, width, pitch)) for each in groups)) * pitch + 2 * _PAD


def _places(group: Group, box: QRectF, pitch: float) -> dict[Chip, QPointF]:
    lines = _lines(group, box.width(), pitch)
    left = box.center().x() - (max(map(len, lines), default=0) - 1) * pitch / 2
    return {
        chip: QPointF(left + across * pitch, box.y() + _PAD + (down + 0.5) * pitch)
        for down, line in enumerate(lines)
        for across, chip in enumerate(line)
    }


def _box(pencil: Pencil, group: Group, box: QRectF, edge: str) -> None:
    if not group.chips and not group.parts:
        return
    pencil.box(box, 13, pencil.palette.card, edge)
    if not group.chips:
        bar, total = box.adjusted(12, 16, -12, -16), sum(weight for _, weight in group.parts)
        x = bar.x()
        for target, weight in group.parts:
            width = bar.width() * weight / total
            pencil.painter.fillRect(QRectF(x, bar.y(), width, bar.height()), pencil.colour(target))
            x += width


def _fork(pencil: Pencil, start: QPointF, end: QPointF) -> None:
    path, bend = QPainterPath(start), start.y() + 26
    path.cubicTo(start.x(), bend, end.x(), bend - 16, end.x(), end.y() - 30)
    path.lineTo(end)
    pen = QPen(QColor(pencil.palette.edge), 4, Qt.PenStyle.SolidLine, Qt.PenCapStyle.FlatCap)
    pencil.painter.strokePath(path, pen)


def _branch(pencil: Pencil, group: Group, box: QRectF) -> None:
    palette = pencil.palette
    _box(pencil, group, box, palette.accent)
    width = min(text_width(group.label, 18) + 26, box.width() + _GAP - 2)
    pill = QRectF(box.center().x() - width / 2, box.y() - 38, width, 29)
    pencil.box(pill, 14, palette.card, palette.rule)
    pencil.text(group.label, pill.adjusted(5, 0, -5, 0), 18)
    below = QRectF(box.x() - 4, box.bottom() + 4, box.width() + 8, 24)
    pencil.text(group.caption, below, 17)
    pencil.text(group.figure, below.translated(0, 26), 20, bold=True)


def _beside(pencil: Pencil, group: Group, area: QRectF, height: float) -> None:
    """A node's counts, on as many lines as they need, and its impurity."""
    words = Typesetter(area.width(), pencil.palette)
    below = words.paragraph(group.caption, 0, 0, pencil.palette.muted, 16)
    with pencil.at(area.x(), area.y() + max(height - below - 26, 0) / 2):
        words.paint(pencil.painter)
        pencil.text(group.figure, QRectF(0, below, area.width(), 26), 20, align=LEFT)


def paint_groups(pencil: Pencil, slide: Slide, area: QRectF, moment: float) -> float:
    """Returns how far down they reach. `moment` runs from 0 to 1 as the chips move."""
    parent, branches, palette = slide.parent, slide.branches, pencil.palette
    count = max(len(branches), 1)
    width = min((area.width() - _GAP * (count - 1)) / count, 300)
    top_width = min(area.width() * 0.6, 420)
    between = (_FORK if parent else 40) + _CAPTIONS if branches else 0
    for pitch in range(_PITCH, 17, -2):
        upper = _height((parent,), top_width, pitch) if parent else 0
        lower = _height(branches, width, pitch) if branches else 0
        if upper + between + lower <= area.height():
            break
    size, homes = pitch * 0.86, {}
    left = min(area.center().x() - top_width / 2, area.right() - top_width - 210)
    top = QRectF(max(left, area.x()), area.y(), top_width, upper)
    x = area.center().x() - (count * (width + _GAP) - _GAP) / 2
    y = top.bottom() + between - _CAPTIONS
    boxes = [QRectF(x + place * (width + _GAP), y, width, lower) for place in range(len(branches))]
    if parent:
        for box in boxes:
            _fork(pencil, QPointF(top.center().x(), top.bottom()), QPointF(box.center().x(), y))
        _box(pencil, parent, top, palette.edge)
        _beside(pencil, parent, QRectF(top.topRight() + QPointF(12, 0), area.bottomRight()), upper)
        gone = {chip.row for group in branches for chip in group.chips}
        for chip, centre in _places(parent, top, pitch).items():
            homes[chip.row] = centre
            pencil.chip(chip, centre, size, chip.row in gone)
    for group, box in zip(branches, boxes, strict=True):
        _branch(pencil, group, box)
    for group, box in zip(branches, boxes, strict=True):
        for chip, end in _places(group, box, pitch).items():
            start = homes.get(chip.row, end)
            pencil.chip(chip, start + (end - start) * moment, size)
    return top.bottom() + between + lower


def paint_line(pencil: Pencil, line: NumberLine, area: QRectF) -> float:
    """On as many lines as the values need to be read. Returns how far down they reach."""
    palette = pencil.palette
    widest = max(text_width(text, 15) for text in (*line.values, *line.midpoints))
    fitting = max(int((area.width() - 30) // min(max(widest + 14, 46), 110)), 2)
    lines = math.ceil(len(line.chips) / fitting)
    across, height = math.ceil(len(line.chips) / lines), 92
    scale = min(1, area.height() / (lines * height))
    pitch = min(area.width() / scale / (across + 0.5), 110)
    with pencil.at(area.x(), area.y(), scale):
        for place, (chip, value) in enumerate(zip(line.chips, line.values, strict=True)):
            x, y = place % across * pitch, place // across * height
            pencil.painter.fillRect(QRectF(x, y + 17, pitch + 0.5, 2), QColor(palette.rule))
            pencil.chip(chip, QPointF(x + pitch / 2, y + 18), 34)
            pencil.text(value, QRectF(x + 4, y + 37, pitch - 8, 20), 15)
            if place < len(line.midpoints) and line.midpoints[place]:
                is_best = place == line.best
                label = QRectF(x + pitch / 2 + 2, y + 61, pitch - 4, 22)
                tick = QRectF(x + pitch - 0.5 - is_best, y + 4, 1 + 2 * is_best, 57)
                pencil.painter.fillRect(tick, QColor(palette.accent))
                pencil.box(label, 8, palette.accent if is_best else palette.marked)
                ink = palette.on_accent if is_best else palette.accent
                pencil.text(line.midpoints[place], label, 15, ink, is_best)
    return area.y() + lines * height * scale
