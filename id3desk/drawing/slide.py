"""The one painter of slides, behind the full screen and the PDF."""

from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QColor, QPainter

from id3desk.drawing import slide_parts as parts
from id3desk.drawing.chart import ChartPainter
from id3desk.drawing.chips import paint_groups, paint_line
from id3desk.drawing.fonts import LEFT
from id3desk.drawing.legend import key_of, paint_legend
from id3desk.drawing.palette import Palette
from id3desk.drawing.pencil import Pencil
from id3desk.drawing.typeset import Typesetter, term_width
from id3desk.explain.slide import Slide

_HEIGHT, _LEAST_WIDTH = 768, 1024
"""A slide is laid out at least this large, and then scaled to its page."""
_MARGIN, _TOP, _FOOT, _GUTTER, _CODE_WIDTH = 26, 96, 38, 24, 270
_LEAST_SCENE = 440


def paint_slide(
    painter: QPainter,
    slide: Slide,
    size: QSizeF,
    palette: Palette,
    with_code: bool = False,
    moment: float = 1,
    hint: str = "",
) -> None:
    """`moment` runs from 0 to 1 as the chips move into their branches."""
    scale = min(size.height() / _HEIGHT, size.width() / (_LEAST_WIDTH + with_code * _CODE_WIDTH))
    page = QRectF(0, 0, size.width() / scale, size.height() / scale)
    key = key_of(slide.tree.schema)
    pencil = Pencil(painter, palette, key)
    with pencil.at(0, 0, scale):
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.fillRect(page, QColor(palette.card))
        body = page.adjusted(_MARGIN, _TOP, -_MARGIN, -_FOOT)
        body.setTop(max(_title(pencil, slide.title, body.right()) + 6, _TOP))
        foot = QRectF(_MARGIN, body.bottom() + 8, body.width() * 0.66, 22)
        words = "  ·  ".join(filter(None, (slide.position, hint)))
        pencil.text(words, foot, 14, palette.muted, align=LEFT)
        legend = QRectF(foot.right(), foot.y(), body.right() - foot.right(), foot.height())
        paint_legend(painter, legend, key, palette)
        if with_code:
            parts.paint_code(pencil, slide.code, body.adjusted(body.width() - _CODE_WIDTH, 0, 0, 0))
            body.setRight(body.right() - _CODE_WIDTH - _GUTTER / 2)
        room = min(body.width() * 0.53, body.width() - _LEAST_SCENE)
        table = QRectF(body.x(), body.y(), room, body.height())
        # A piece of a large table says nothing about a whole tree, which needs the room.
        if not (slide.rows.note and slide.shows_tree) or slide.parent or slide.branches:
            body.setLeft(parts.paint_rows(pencil, slide.rows, table) + _GUTTER)
        _scene(pencil, slide, body, moment if slide.moves else 1)


def _title(pencil: Pencil, title: str, right: float) -> float:
    for size in (28, 25, 22, 19):
        words = Typesetter(right, pencil.palette)
        below = words.paragraph(title, _MARGIN, 16, pencil.palette.text, size, bold=True)
        if below <= _TOP:
            break
    words.paint(pencil.painter)
    return below


def _scene(pencil: Pencil, slide: Slide, area: QRectF, moment: float) -> None:
    """The rows above, and under them what is worked out."""
    upper = QRectF(area.x(), area.y(), area.width(), area.height() * 0.53)
    if slide.scores and area.width() >= 720:
        upper.setWidth(area.width() - parts.SCORE_WIDTH - _GUTTER)
        parts.paint_scores(pencil, slide, area.adjusted(upper.width() + _GUTTER, 0, 0, 0))
        upper.setHeight(max(upper.height(), parts.scores_height(slide, parts.SCORE_WIDTH)))
    elif slide.scores:
        area.setBottom(area.bottom() - parts.scores_height(slide, area.width()))
        parts.paint_scores(pencil, slide, QRectF(area.x(), area.bottom(), area.width(), 0))
        upper.setHeight(area.height() * 0.56)
    if slide.line:
        area.setTop(paint_line(pencil, slide.line, upper if slide.chart else area) + 10)
    elif slide.parent or slide.branches:
        below = paint_groups(pencil, slide, upper, moment)
        # The areas keep their place from one feature to the next.
        area.setTop(max(below, upper.bottom() if slide.areas else 0) + 12)
    if slide.areas:
        width = min(area.width() * 0.33, 290)
        parts.paint_areas(pencil, slide.areas, QRectF(area.x(), area.y(), width, area.height()))
        area.setLeft(area.x() + width + _GUTTER)
    if slide.formulas or slide.notes or slide.tried:
        area.setTop(_working(pencil, slide, area))
    if slide.chart:
        with pencil.at(area.x(), area.y(), 1.3):
            frame = QRectF(0, 0, area.width() / 1.3, area.height() / 1.3)
            ChartPainter(slide.chart, frame, pencil.palette).paint(pencil.painter)
    if slide.shows_tree:
        parts.paint_tree(pencil, slide, area)


def _working(pencil: Pencil, slide: Slide, area: QRectF) -> float:
    """As large as fits. The last remarks give way before the formulas get too small to read."""
    terms = [term_width(term) + 24 for formula in slide.formulas for term in formula]
    notes = slide.notes
    for scale in (1.5, 1.35, 1.2, 1.1, 1, 0.9, 0.9, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4):
        setter = Typesetter(area.width() / scale, pencil.palette)
        width, y = setter.table(slide.tried, 0) if slide.tried else (max(terms, default=0), 0.0)
        for formula in slide.formulas:
            y = setter.formula(formula, 0, y)
        for note in notes:
            y = setter.paragraph(note, 0, y + 2, pencil.palette.muted, 12)
        if y * scale <= area.height() and width * scale <= area.width():
            break
        if scale < 1:
            notes = notes[:-1]
    with pencil.at(area.x(), area.y(), scale):
        setter.paint(pencil.painter)
    return area.y() + y * scale
