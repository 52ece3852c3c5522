"""The tree as PNG, SVG or PDF, drawn by the painter that draws it on screen."""

import math
from functools import cache
from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSize, QSizeF
from PySide6.QtGui import (
    QColor,
    QGuiApplication,
    QImage,
    QPageSize,
    QPaintDevice,
    QPainter,
    QPdfWriter,
)
from PySide6.QtSvg import QSvgGenerator

from id3desk.drawing.diagram import Diagram
from id3desk.drawing.folding import Folding
from id3desk.drawing.painter import TreePainter, paint_legend
from id3desk.drawing.palette import LIGHT
from id3desk.engine.tree import Tree
from id3desk.errors import InputError
from id3desk.files.atomic import replacing
from id3desk.i18n import _

_LEGEND_HEIGHT = 30
_LEAST_WIDTH = 240
_PNG_SCALE, _PNG_SIDE, _PNG_PIXELS = 2.0, 32_000, 120_000_000
_LEAST_PNG_SCALE = 0.5
_PDF_SIDE = 14_400
"""In points: the largest page that PDF readers open."""


@cache
def ensure_application() -> object:
    """Fonts need an application, which the command line makes without a display."""
    return QGuiApplication.instance() or QGuiApplication(["id3desk", "-platform", "offscreen"])


def _page(diagram: Diagram) -> QRectF:
    spare = max(_LEAST_WIDTH - diagram.bounds.width(), 0) / 2
    return diagram.bounds.adjusted(-spare, -_LEGEND_HEIGHT, spare, 0)


def _paint(device: QPaintDevice, diagram: Diagram, scale: float) -> None:
    page = _page(diagram)
    with QPainter(device) as painter:
        painter.scale(scale, scale)
        painter.translate(-page.topLeft())
        painter.fillRect(page, QColor(LIGHT.card))
        legend = QRectF(page.x(), page.y() + 6, page.width(), _LEGEND_HEIGHT - 6)
        paint_legend(painter, legend, diagram.tree.data.classes, LIGHT)
        TreePainter(diagram, LIGHT).paint(painter, page)


def _png(diagram: Diagram, buffer: QBuffer) -> None:
    width, height = _page(diagram).width(), _page(diagram).height()
    scale = min(_PNG_SCALE, _PNG_SIDE / max(width, height), math.sqrt(_PNG_PIXELS / width / height))
    if scale < _LEAST_PNG_SCALE:
        raise InputError(
            _("The tree is too large to read in a PNG; use SVG or PDF, or set a maximum depth.")
        )
    image = QImage(
        math.floor(width * scale), math.floor(height * scale), QImage.Format.Format_RGB32
    )
    _paint(image, diagram, scale)
    image.save(buffer, "PNG")  # type: ignore[call-overload]


def _svg(diagram: Diagram, buffer: QBuffer) -> None:
    page = _page(diagram)
    generator = QSvgGenerator()
    generator.setOutputDevice(buffer)
    generator.setResolution(96)
    generator.setSize(QSize(math.ceil(page.width()), math.ceil(page.height())))
    generator.setViewBox(QRectF(0, 0, page.width(), page.height()))
    generator.setTitle(diagram.tree.data.target.name)
    generator.setDescription("")
    _paint(generator, diagram, 1)


def _pdf(diagram: Diagram, buffer: QBuffer) -> None:
    page = _page(diagram)
    scale = min(1, _PDF_SIDE / max(page.width(), page.height()))
    writer = QPdfWriter(buffer)
    writer.setResolution(72)
    size = QSizeF(max(page.width() * scale, 72), max(page.height() * scale, 72))
    writer.setPageSize(
        QPageSize(size, QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch)
    )
    writer.setPageMargins(QMarginsF())
    _paint(writer, diagram, scale)


def write_picture(tree: Tree, path: Path) -> None:
    ensure_application()
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    draw = {".png": _png, ".svg": _svg, ".pdf": _pdf}[path.suffix.lower()]
    draw(Diagram(tree, Folding(everything=True)), buffer)
    with replacing(path) as stream:
        stream.write(buffer.data().data())
