"""A document's blocks as strips of a given width, for a page or for the help window."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QTextLayout

from id3desk.drawing.chart import natural_size
from id3desk.drawing.diagram import Diagram, Direction
from id3desk.drawing.folding import Folding
from id3desk.drawing.painter import page_of, paint_page
from id3desk.drawing.palette import Palette
from id3desk.drawing.subscripts import line_width, wrapped
from id3desk.drawing.typeset import Typesetter
from id3desk.engine.tree import Tree
from id3desk.explain.blocks import (
    Block,
    Captioned,
    Equation,
    Heading,
    NamedTree,
    Note,
    Picture,
    Together,
    WritingRoom,
)
from id3desk.explain.chart import Chart
from id3desk.explain.formula import CountTable
from id3desk.explain.node_names import node_name, with_low_digits
from id3desk.i18n import _

_HEADINGS = {0: (22, 0), 1: (17, 14), 2: (15, 10), 3: (13, 6)}
"""By level: the size, and the room above."""
_TREE_HEIGHT = 520
_INDENT = 14
_BODY, _SMALL = 13, 12
_TALL_PARAGRAPH = 120
"""A taller one may break between pages."""
_TABLE_ROWS = 40
"""As many as fit on a page under a heading."""
_LEAST_LINES = 3
_AFTER_FORMULAS = 12
"""So that they stand nearer to the words that lead to them than to those that follow."""


@dataclass(frozen=True)
class Strip:
    height: float
    paint: Callable[[QPainter], None]
    starts_page: bool = False
    keeps_next: bool = False
    keeps_previous: bool = False
    is_spare: bool = False
    """It is left out if the page is full."""
    heading: Heading | None = None


def strips(blocks: Iterable[Block], width: float, palette: Palette) -> Iterator[Strip]:
    previous: Block | None = None
    for block in blocks:
        setter = Typesetter(width, palette)
        strip = Strip(0, setter.paint)
        if isinstance(previous, Equation) and isinstance(block, str):
            yield Strip(_AFTER_FORMULAS, lambda _painter: None, is_spare=True)
        previous = block
        match block:
            case Heading(text, level):
                size, above = _HEADINGS[level]
                height = setter.paragraph(text, 0, above, palette.text, size, bold=True) + (
                    3 if level else 10
                )
                yield Strip(
                    height, setter.paint, starts_page=not level, keeps_next=True, heading=block
                )
            case Note(text):
                yield replace(strip, height=setter.paragraph(text, 0, 0, palette.muted, _SMALL) + 3)
            case Equation(formula):
                yield replace(strip, height=setter.formula(formula, _INDENT, 0))
            case Captioned(CountTable() as table, caption):
                yield replace(_caption(caption, width, palette, 2), keeps_next=True)
                yield from _table(table, width, palette, centred=True)
            case Captioned(Chart() | NamedTree() as picture, caption):
                drawn, *notes = _picture(picture, width, palette, centred=True)
                yield replace(drawn, keeps_next=True)
                yield from (_caption(caption, width, palette, 10), *notes)
            case CountTable():
                yield from _table(block, width, palette, centred=False)
            case Chart() | Tree() | NamedTree():
                yield from _picture(block, width, palette, centred=False)
            case Together(heading, paragraphs):
                *kept, last = strips([heading, *paragraphs], width, palette)
                yield from (*(replace(each, keeps_next=True) for each in kept), last)
            case WritingRoom(lines, is_last):
                setter.line(0, 29, width, palette.edge)
                line = replace(strip, height=30)
                if is_last:
                    yield from [replace(line, keeps_next=True)] * (_LEAST_LINES - 1)
                    yield replace(line, keeps_previous=True)
                    yield from [replace(line, is_spare=True)] * (lines - _LEAST_LINES)
                else:
                    yield from [line] * (lines - 1)
                    yield replace(line, height=40)
            case str():
                height = setter.paragraph(block, 0, 0, palette.text)
                if height <= _TALL_PARAGRAPH:
                    yield replace(strip, height=height + 5)
                else:
                    yield from _lines(block, width, palette)


def _lines(text: str, width: float, palette: Palette) -> Iterator[Strip]:
    layout = wrapped(text, width - 4, _BODY)
    for place in range(layout.lineCount()):
        height = layout.lineAt(place).height() + 7 * (place == layout.lineCount() - 1)
        yield Strip(height, partial(_paint_line, layout, place, palette.text))


def _paint_line(layout: QTextLayout, place: int, colour: str, painter: QPainter) -> None:
    line = layout.lineAt(place)
    painter.setPen(QColor(colour))
    line.draw(painter, QPointF(0, -line.y()))


def _caption(text: str, width: float, palette: Palette, below: float) -> Strip:
    setter = Typesetter(width, palette)
    left = max((width - line_width(text, _SMALL)) / 2 - 4, 0)
    return Strip(setter.paragraph(text, left, 3, palette.text, _SMALL) + below, setter.paint)


def _table(table: CountTable, width: float, palette: Palette, centred: bool) -> Iterator[Strip]:
    for start in range(0, len(table.rows) or 1, _TABLE_ROWS):
        setter, stop = Typesetter(width, palette), start + _TABLE_ROWS
        total = table.total if stop >= len(table.rows) else ()
        across, height = setter.table(replace(table, rows=table.rows[start:stop], total=total), 0)
        scale = min(1, (width - _INDENT) / across)
        left = (width - across * scale) / 2 if centred else _INDENT
        yield Strip(height * scale + 8, partial(_placed, setter.paint, left, scale))


def _picture(block: Picture, width: float, palette: Palette, centred: bool) -> Iterator[Strip]:
    if isinstance(block, Chart):
        setter, natural = Typesetter(width, palette), natural_size(block)
        across = min(natural.width(), width - _INDENT)
        area = QRectF(
            (width - across) / 2 if centred else _INDENT, 6 * centred, across, natural.height()
        )
        yield Strip(setter.chart(block, area) + 6, setter.paint)
        return
    diagram = diagram_of(block)
    page = page_of(diagram)
    scale = min(0.85, width / page.width(), _TREE_HEIGHT / page.height())
    left = (width - page.width() * scale) / 2
    paint = partial(_placed, partial(paint_page, diagram=diagram), left, scale)
    yield Strip(page.height() * scale, paint, keeps_next=True)
    if note := folded_note(diagram):
        yield from strips([Note(note)], width, palette)


def diagram_of(block: Tree | NamedTree) -> Diagram:
    if isinstance(block, NamedTree):
        names = {node: with_low_digits(node_name(n)) for node, n in block.numbers.items()}
        direction: Direction = "across" if block.across else "down"
        return Diagram(block.tree, Folding(), direction=direction, names=names)
    return Diagram(block, Folding())


def folded_note(diagram: Diagram) -> str:
    if len(diagram.box_of) == len(diagram.tree):
        return ""
    return _(
        "The picture shows the top {shown} nodes; the rest are folded away.",
        shown=len(diagram.box_of),
    )


def _placed(
    paint: Callable[[QPainter], None], left: float, scale: float, painter: QPainter
) -> None:
    painter.translate(left, 0)
    painter.scale(scale, scale)
    paint(painter)


def paint_strip(painter: QPainter, strip: Strip, x: float, y: float) -> None:
    painter.save()
    painter.translate(x, y)
    strip.paint(painter)
    painter.restore()
