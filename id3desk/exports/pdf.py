"""A document on A4 pages, with a bookmark for each heading."""

import io
from collections.abc import Iterable, Iterator
from functools import partial

from pypdf import PdfWriter
from pypdf.generic import Fit, IndirectObject
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPageSize, QPainter

from id3desk.drawing.fonts import CENTRE, font
from id3desk.drawing.pages import Strip, paint_strip, strips
from id3desk.drawing.palette import LIGHT
from id3desk.explain.blocks import Block, Heading
from id3desk.explain.node_names import with_low_digits
from id3desk.exports.in_memory import POINTS_PER_INCH, pdf_of
from id3desk.exports.pictures import ensure_application
from id3desk.exports.plain import one_line

_DPI = 100
_MARGIN, _WIDTH, _HEIGHT = 72, 683, 1020
_DEEPEST_BOOKMARK = 2


def _runs(all_strips: Iterable[Strip]) -> Iterator[list[Strip]]:
    """The strips that share a page. Ruled lines that end a document stay with what is above."""
    last: list[Strip] = []
    run: list[Strip] = []
    for strip in all_strips:
        if _height([*run, strip]) > _HEIGHT:  # No page can hold them all.
            yield last
            last, run = run, []
        run.append(strip)
        if strip.keeps_next:
            continue
        if strip.keeps_previous and _height(last + run) <= _HEIGHT:
            last += run
        else:
            yield last
            last = run
        run = []
    yield from (last, run)


def _height(run: list[Strip]) -> float:
    return sum(each.height for each in run)


def _pages(all_strips: Iterable[Strip]) -> Iterator[list[Strip]]:
    page: list[Strip] = []
    for run in filter(None, _runs(all_strips)):
        is_full = _height(page + run) > _HEIGHT
        if is_full and run[0].is_spare:
            continue
        if page and (is_full or run[0].starts_page):
            yield page
            page = []
        page += run
    yield page


def pdf_document(blocks: Iterable[Block], numbered: bool = True) -> bytes:
    ensure_application()
    headings: list[tuple[Heading, int, float]] = []

    def paint(place: int, page: list[Strip], painter: QPainter) -> None:
        y: float = _MARGIN
        for strip in page:
            if strip.heading and strip.heading.level <= _DEEPEST_BOOKMARK:
                headings.append((strip.heading, place, y))
            paint_strip(painter, strip, _MARGIN, y)
            y += strip.height
        if not numbered:
            return
        painter.setFont(font(11))
        painter.setPen(QColor(LIGHT.muted))
        foot = QRectF(_MARGIN, _MARGIN + _HEIGHT + 14, _WIDTH, 20)
        painter.drawText(foot, CENTRE, str(place + 1))

    pages = enumerate(_pages(strips(blocks, _WIDTH, LIGHT)))
    paper = QPageSize(QPageSize.PageSizeId.A4)
    content = pdf_of((partial(paint, place, page) for place, page in pages), paper, _DPI)
    return _with_bookmarks(content, headings)


def _with_bookmarks(content: bytes, headings: list[tuple[Heading, int, float]]) -> bytes:
    """Qt writes none. Each heading comes with its page, and how far down that it is."""
    writer = PdfWriter(clone_from=io.BytesIO(content))
    top = float(writer.pages[0].mediabox.top)
    is_one_document = sum(not heading.level for heading, _page, _y in headings) == 1
    above: dict[int, IndirectObject] = {}
    for heading, page, y in headings:
        above = {level: mark for level, mark in above.items() if level < heading.level}
        above[heading.level] = writer.add_outline_item(
            title=one_line(with_low_digits(heading.text)),
            page_number=page,
            parent=above[max(above)] if above else None,
            fit=Fit.xyz(top=top - y * POINTS_PER_INCH / _DPI),
            is_open=is_one_document,
        )
    writer.page_mode = "/UseOutlines"
    writer.write(stream := io.BytesIO())
    return stream.getvalue()
