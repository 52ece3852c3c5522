"""Having Qt write a file into memory, and the one set-up of its PDF writer."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QBuffer, QMarginsF, QSizeF
from PySide6.QtGui import QPageSize, QPainter, QPdfWriter

POINTS_PER_INCH = 72


class Buffer(QBuffer):
    """Something for Qt to write a file into."""

    def __init__(self) -> None:
        super().__init__()
        self.open(QBuffer.OpenModeFlag.WriteOnly)

    @property
    def content(self) -> bytes:
        return bytes(self.data().data())


def page_size(points: QSizeF) -> QPageSize:
    """Exactly that, where Qt would take the nearest standard size."""
    return QPageSize(points, QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch)


def pdf_of(
    pages: Iterable[Callable[[QPainter], None]], size: QPageSize, dpi: int = POINTS_PER_INCH
) -> bytes:
    """Each of the `pages` paints itself, on paper with no margins."""
    writer = QPdfWriter(buffer := Buffer())
    writer.setResolution(dpi)
    writer.setPageSize(size)
    writer.setPageMargins(QMarginsF())
    with QPainter(writer) as painter:
        for place, paint in enumerate(pages):
            if place:
                writer.newPage()
            paint(painter)
    return buffer.content
