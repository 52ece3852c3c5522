"""The steps of the algorithm as a PDF, one slide to a page."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSizeF

from id3desk.drawing.palette import LIGHT
from id3desk.drawing.slide import paint_slide
from id3desk.engine.grown import GrownTree
from id3desk.explain.slide import Slide
from id3desk.explain.slides import deck
from id3desk.exports.file_format import FileFormat, writer_for
from id3desk.exports.in_memory import page_size, pdf_of
from id3desk.exports.pictures import ensure_application
from id3desk.files.atomic import write_bytes
from id3desk.i18n import N_
from id3desk.progress import Progress

_PAGE = QSizeF(960, 540)
"""In points: the usual wide slide."""


def _pdf(slides: Iterable[Slide], with_code: bool) -> bytes:
    ensure_application()
    paint = partial(paint_slide, size=_PAGE, palette=LIGHT, with_code=with_code)
    return pdf_of((partial(paint, slide=slide) for slide in slides), page_size(_PAGE))


SLIDE_FORMATS = {".pdf": FileFormat(N_("PDF document"), _pdf)}


def write_slides(tree: GrownTree, path: Path, progress: Progress, with_code: bool = False) -> None:
    write_bytes(path, writer_for(path, SLIDE_FORMATS)(deck(tree, progress), with_code))
