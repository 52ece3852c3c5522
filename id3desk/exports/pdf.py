"""A document on A4 pages."""

from collections.abc import Iterable

from PySide6.QtCore import QMarginsF, QRectF, Qt
from PySide6.QtGui import QColor, QPageSize, QPainter, QPdfWriter

from id3desk.drawing.fonts import font
from id3desk.drawing.pages import Strip, paint_strip, strips
from id3desk.drawing.palette import LIGHT
from id3desk.explain.blocks import Block
from id3desk.exports.pictures import Buffer, ensure_application

_DPI = 100
_MARGIN, _WIDTH, _HEIGHT = 72, 683, 1020


def pdf_document(blocks: Iterable[Block]) -> bytes:
    ensure_application()
    writer = QPdfWriter(buffer := Buffer())
    writer.setResolution(_DPI)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF())
    page, y = 0, 0.0
    together: list[Strip] = []
    with QPainter(writer) as painter:
        for strip in strips(blocks, _WIDTH, LIGHT):
            together.append(strip)
            if strip.keeps_next:
                continue
            full = y + sum(each.height for each in together) > _HEIGHT
            if not page or together[0].starts_page or (y and full):
                if page:
                    writer.newPage()
                page, y = page + 1, 0
                painter.setFont(font(11))
                painter.setPen(QColor(LIGHT.muted))
                painter.drawText(
                    QRectF(_MARGIN, _MARGIN + _HEIGHT + 14, _WIDTH, 20),
                    Qt.AlignmentFlag.AlignCenter,
                    str(page),
                )
            for each in together:
                paint_strip(painter, each, _MARGIN, _MARGIN + y)
                y += each.height
            together = []
    return buffer.content
