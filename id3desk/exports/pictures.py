"""A tree or a chart as PNG, SVG or PDF, drawn by the painter that draws it on screen."""

import atexit
import math
import sys
import threading
from collections.abc import Callable
from functools import cache
from pathlib import Path

from PySide6 import QtCore
from PySide6.QtCore import QMarginsF, QPointF, QRectF, QSize, QSizeF
from PySide6.QtGui import (
    QColor,
    QGuiApplication,
    QImage,
    QPaintDevice,
    QPainter,
)
from PySide6.QtSvg import QSvgGenerator

from id3desk.drawing.chart import ChartPainter, natural_size
from id3desk.drawing.diagram import TITLE, Diagram, Direction
from id3desk.drawing.folding import Folding
from id3desk.drawing.fonts import font
from id3desk.drawing.painter import page_of, paint_page
from id3desk.drawing.palette import LIGHT
from id3desk.drawing.png import png_of
from id3desk.engine.tree import Tree
from id3desk.errors import InputError
from id3desk.explain.chart import Chart
from id3desk.exports.file_format import FileFormat, writer_for
from id3desk.exports.in_memory import POINTS_PER_INCH, Buffer, page_size, pdf_of
from id3desk.files.atomic import write_bytes
from id3desk.i18n import N_, _
from id3desk.progress import Progress, stage, unwatched

Picture = Diagram | Chart

_CHART_MARGINS = QMarginsF(4, 4, 4, 4)
_CHART_PNG_SCALE = 3.0
_PNG_SCALE, _PNG_SIDE, _PNG_PIXELS = 2.0, 32_000, 120_000_000
_LEAST_PNG_SCALE = 0.5
_PDF_SIDE = 14_400
"""In points: the largest page that PDF readers open."""
_FALLBACK_FONTS = "'Microsoft YaHei', 'PingFang SC', 'Noto Sans CJK SC', sans-serif"
"""An SVG only names its font, and few computers have the bundled one."""
_CONTROLS = bytes(code for code in range(32) if chr(code) not in "\t\n\r")


@cache
def ensure_application() -> object:
    """Fonts need an application, which the command line makes without a display."""
    # Windows needs none anyway, and off screen it would lack the system's fonts to fall back on.
    platform = [] if sys.platform == "win32" else ["-platform", "offscreen"]
    if not QGuiApplication.instance() and threading.current_thread() is not threading.main_thread():
        # PySide would destroy it from the main thread on exit, which crashes.
        atexit.unregister(vars(QtCore)["__moduleShutdown"])
    return QGuiApplication.instance() or QGuiApplication(["id3desk", *platform])


def _size_of(picture: Picture) -> QSizeF:
    if isinstance(picture, Chart):
        return natural_size(picture).grownBy(_CHART_MARGINS)
    return page_of(picture).size()


def _paint(painter: QPainter, picture: Picture, scale: float, progress: Progress) -> None:
    painter.scale(scale, scale)
    if isinstance(picture, Chart):
        page = QRectF(QPointF(), _size_of(picture))
        painter.fillRect(page, QColor(LIGHT.card))
        ChartPainter(picture, page.marginsRemoved(_CHART_MARGINS), LIGHT).paint(painter)
    else:
        paint_page(painter, picture, progress)


def paint_scaled(
    device: QPaintDevice, picture: Picture, scale: float, progress: Progress = unwatched
) -> bool:
    """Says whether the device could be painted on."""
    painter = QPainter()
    if not painter.begin(device):
        return False
    with painter:
        _paint(painter, picture, scale, progress)
    return True


def picture_image(picture: Picture, progress: Progress = unwatched) -> QImage:
    width, height = _size_of(picture).width(), _size_of(picture).height()
    wanted = _CHART_PNG_SCALE if isinstance(picture, Chart) else _PNG_SCALE
    scale = min(wanted, _PNG_SIDE / max(width, height), math.sqrt(_PNG_PIXELS / width / height))
    if scale < _LEAST_PNG_SCALE:
        raise InputError(
            _("The tree is too large to read in a PNG; use SVG or PDF, or set a maximum depth.")
        )
    image = QImage(
        math.floor(width * scale), math.floor(height * scale), QImage.Format.Format_RGB32
    )
    paint_scaled(image, picture, scale, progress)
    return image


def _as_valid_xml(content: bytes) -> bytes:
    """Qt passes on the characters that XML forbids even as escapes."""
    content = content.translate(bytes.maketrans(_CONTROLS, b" " * len(_CONTROLS)))
    return content.replace("\ufffe".encode(), b" ").replace("\uffff".encode(), b" ")


def _svg(picture: Picture, progress: Progress) -> bytes:
    page = _size_of(picture)
    generator = QSvgGenerator()
    generator.setOutputDevice(buffer := Buffer())
    generator.setResolution(96)
    generator.setSize(QSize(math.ceil(page.width()), math.ceil(page.height())))
    generator.setViewBox(QRectF(0, 0, page.width(), page.height()))
    generator.setTitle(
        picture.y.title or picture.x.title
        if isinstance(picture, Chart)
        else picture.tree.schema.target.name
    )
    generator.setDescription("")
    paint_scaled(generator, picture, 1, progress)
    # Qt escapes the quotation marks in users' text, so only the real attribute is matched.
    family = font(TITLE).family()
    named, listed = f'font-family="{family}"', f"font-family=\"'{family}', {_FALLBACK_FONTS}\""
    return _as_valid_xml(buffer.content).replace(named.encode(), listed.encode())


def _pdf(picture: Picture, progress: Progress) -> bytes:
    page = _size_of(picture)
    scale = min(1, _PDF_SIDE / max(page.width(), page.height()))
    size = (page * scale).expandedTo(QSizeF(POINTS_PER_INCH, POINTS_PER_INCH))
    return pdf_of([lambda painter: _paint(painter, picture, scale, progress)], page_size(size))


def picture_png(picture: Picture, progress: Progress = unwatched) -> bytes:
    return png_of(picture_image(picture, stage(progress, 0, 0.5)), stage(progress, 0.5, 1))


PICTURE_FORMATS: dict[str, FileFormat[Callable[[Picture, Progress], bytes]]] = {
    ".png": FileFormat(N_("PNG image"), picture_png),
    ".svg": FileFormat(N_("SVG drawing"), _svg),
    ".pdf": FileFormat(N_("PDF document"), _pdf),
}


def write_picture(picture: Picture, path: Path, progress: Progress = unwatched) -> None:
    ensure_application()
    write_bytes(path, writer_for(path, PICTURE_FORMATS)(picture, progress))


def whole_diagram(
    tree: Tree, progress: Progress = unwatched, direction: Direction = "down"
) -> Diagram:
    ensure_application()
    return Diagram(tree, Folding(everything=True), progress, direction)
