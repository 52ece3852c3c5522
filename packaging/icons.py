"""The Windows and macOS icon files, drawn from the one SVG. Each is a list of PNGs."""

import struct
from pathlib import Path

from PySide6.QtCore import QBuffer, QRectF
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from steps import ROOT


def _png(side: int, margin: float = 0) -> bytes:
    image = QImage(side, side, QImage.Format.Format_ARGB32)
    image.fill(0)
    with QPainter(image) as painter:
        area = QRectF(margin * side, margin * side, *[(1 - 2 * margin) * side] * 2)
        QSvgRenderer(str(ROOT / "resources" / "icons" / "id3desk.svg")).render(painter, area)
    image.save(buffer := QBuffer(), "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def write_ico(path: Path) -> Path:
    images = {side: _png(side) for side in (16, 24, 32, 48, 64, 256)}
    head, offset = struct.pack("<3H", 0, 1, len(images)), 6 + 16 * len(images)
    for side, image in images.items():
        head += struct.pack("<4B2H2I", side % 256, side % 256, 0, 0, 1, 32, len(image), offset)
        offset += len(image)
    path.write_bytes(head + b"".join(images.values()))
    return path


def write_icns(path: Path) -> Path:
    def chunk(kind: bytes, content: bytes) -> bytes:
        return kind + struct.pack(">I", len(content) + 8) + content

    sides = {b"ic11": 32, b"ic12": 64, b"ic07": 128, b"ic08": 256, b"ic09": 512, b"ic10": 1024}
    # Dock icons leave a margin round their shape.
    images = (chunk(kind, _png(side, margin=0.07)) for kind, side in sides.items())
    path.write_bytes(chunk(b"icns", b"".join(images)))
    return path
