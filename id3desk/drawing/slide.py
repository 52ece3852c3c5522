"""The one painter of slides, behind the full screen and the PDF."""

from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QColor, QPainter, QPicture

from id3desk.drawing import slide_parts as parts
from id3desk.drawing.chart import ChartPainter
from id3desk.drawing.chips import paint_groups, paint_line
from id3desk.drawing.fonts import LEFT
from id3desk.drawing.legend import Key, key_of, paint_legend
from id3desk.drawing.palette import Palette
from id3desk.drawing.pencil import Pencil
from id3desk.drawing.typeset import Typesetter, term_width
from id3desk.explain.slide import Rows, Slide

_HEIGHT, _LEAST_WIDTH = 768, 1024
"""A slide is laid out at least this large, and then scaled to its page."""
_MARGIN, _TOP, _FOOT, _GUTTER, _CODE_WIDTH = 26, 96, 38, 24, 270
_LEAST_SCENE = 440
_FEW_ROWS = 10
"""So few validation rows leave room for their chips underneath."""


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
        if slide.branches and not slide.parent and len(slide.rows.cells) <= _FEW_ROWS:
            _trial(pencil, slide, body)
            return
        if rows := _rows_that_fit(slide, body, palette, key):
            parts.paint_rows(pencil, rows, _table_area(body))
            body = _beside(rows, body)
        _scene(pencil, slide, body, moment if slide.moves else 1)


def _table_area(body: QRectF) -> QRectF:
    width = min(body.width() * 0.53, body.width() - _LEAST_SCENE)
    return QRectF(body.x(), body.y(), width, body.height())


def _beside(rows: Rows, body: QRectF) -> QRectF:
    return body.adjusted(parts.table_width(rows, _table_area(body)) + _GUTTER, 0, 0, 0)


def _rows_that_fit(slide: Slide, body: QRectF, palette: Palette, key: Key) -> Rows | None:
    """The table gives up the other features, and then its place, before formulas get small."""
    if not slide.areas:
        return slide.rows if slide.shows_rows else None
    narrow = slide.rows
    while narrow.target > 2:
        narrow = narrow.narrower()
    draft = QPicture()
    with QPainter(draft) as painter:
        for rows in (narrow,) if narrow is slide.rows else (slide.rows, narrow):
            if _scene(Pencil(painter, palette, key), slide, _beside(rows, body), 1) >= 1:
                return rows
    return None


def _trial(pencil: Pencil, slide: Slide, body: QRectF) -> None:
    """The validation rows over their chips, and beside them the tree at its full height."""
    table = _table_area(body)
    table.setHeight(34 * (len(slide.rows.cells) + 1) + 40 * bool(slide.rows.note))
    table.setWidth(max(parts.table_width(slide.rows, table), _LEAST_SCENE))
    parts.paint_rows(pencil, slide.rows, table)
    chips = table.translated(0, table.height() + 20)
    chips.setBottom(body.bottom())
    paint_groups(pencil, slide, chips, 1)
    parts.paint_tree(pencil, slide, body.adjusted(table.width() + _GUTTER, 0, 0, 0))


def _title(pencil: Pencil, title: str, right: float) -> float:
    for size in (28, 25, 22, 19):
        words = Typesetter(right, pencil.palette)
        below = words.paragraph(title, _MARGIN, 16, pencil.palette.text, size, bold=True)
        if below <= _TOP:
            break
    words.paint(pencil.painter)
    return below


def _scene(pencil: Pencil, slide: Slide, area: QRectF, moment: float) -> float:
    """The rows above, and under them what is worked out. Returns the scale of the formulas."""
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
    scale = 1.0
    if slide.formulas or slide.notes or slide.tried:
        room = area.adjusted(0, 0, 0, -0.66 * area.height() * slide.shows_tree)
        scale, below = _working(pencil, slide, room)
        area.setTop(below + 8)
    if slide.chart:
        with pencil.at(area.x(), area.y(), 1.3):
            frame = QRectF(0, 0, area.width() / 1.3, area.height() / 1.3)
            ChartPainter(slide.chart, frame, pencil.palette).paint(pencil.painter)
    if slide.shows_tree:
        parts.paint_tree(pencil, slide, area)
    return scale


def _working(pencil: Pencil, slide: Slide, area: QRectF) -> tuple[float, float]:
    """As large as fits, and the last remarks give way first. Returns its scale and its bottom."""
    terms = [term_width(term) + 24 for formula in slide.formulas for term in formula]
    notes = slide.notes
    for scale in (1.5, 1.35, 1.2, 1.1, *[1] * (len(notes) + 1), 0.9, 0.8, 0.7, 0.6, 0.5, 0.4):
        setter = Typesetter(area.width() / scale, pencil.palette)
        width, y = setter.table(slide.tried, 0) if slide.tried else (max(terms, default=0), 0.0)
        for formula in slide.formulas:
            y = setter.formula(formula, 0, y)
        for note in notes:
            y = setter.paragraph(note, 0, y + 2, pencil.palette.muted, 14)
        if y * scale <= area.height() and width * scale <= area.width():
            break
        if scale == 1:
            notes = notes[:-1]
    with pencil.at(area.x(), area.y(), scale):
        setter.paint(pencil.painter)
    return scale, area.y() + y * scale
