"""A document for Word and WPS, with equations that they can edit."""

import io
import re
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any
from xml.sax.saxutils import escape

import docx
from docx.document import Document
from docx.enum.table import WD_TABLE_ALIGNMENT
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_TAB_LEADER
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml.ns import nsdecls, qn
from docx.oxml.parser import parse_xml
from docx.shared import Cm, Pt, RGBColor
from docx.text.paragraph import Paragraph

from id3desk.drawing.chart import natural_size
from id3desk.drawing.fonts import text_width
from id3desk.drawing.pages import diagram_of, folded_note
from id3desk.drawing.painter import page_of
from id3desk.drawing.typeset import term_width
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
from id3desk.explain.formula import Atom, CountTable, Formula, Fraction, Result, Script, Term
from id3desk.explain.subscripts import runs
from id3desk.exports.pictures import ensure_application, picture_png
from id3desk.exports.plain import one_line
from id3desk.i18n import language

_TEXT_CM = 16.6
_PIXELS_PER_CM = 42
_CHART_PIXELS_PER_CM = 36
_EQUATION_PIXELS = 700
_CELL_POINTS, _LEAST_CELL_POINTS = 9, 5
_CELL_MARGINS, _WIDEST_CELL = 18, 230
"""In pixels."""
_LANGUAGE_TAGS = {"en": "en-US", "zh": "zh-CN"}
_DATE = re.compile(r"(\b\d{4}-\d\d-\d\d\b)")
_CURRENT_WORD = "15"
"""Word 2013 and all since. An earlier one opens in Compatibility Mode."""


def _run(text: str, bold: bool = False) -> str:
    """Upright text, in which no sign that a user typed can act as an operator."""
    weight = "<w:rPr><w:b/></w:rPr>" if bold else ""
    content = f'<m:t xml:space="preserve">{escape(one_line(text))}</m:t>'
    return f"<m:r><m:rPr><m:nor/></m:rPr>{weight}{content}</m:r>"


def _atom(atom: Atom) -> str:
    if isinstance(atom, Fraction):
        top, bottom = (
            _term(tuple(Script(part) if is_low else part for part, is_low in runs(text)))
            for text in (atom.top, atom.bottom)
        )
        return f"<m:f><m:num>{top}</m:num><m:den>{bottom}</m:den></m:f>"
    return _run(atom.text, bold=True) if isinstance(atom, Result) else _run(str(atom))


def _term(term: Term) -> str:
    parts: list[str] = []
    for atom in filter(None, term):
        if isinstance(atom, Script):
            outer, inner = ("sSup", "sup") if atom.raised else ("sSub", "sub")
            parts[-1] = (
                f"<m:{outer}><m:e>{parts[-1]}</m:e><m:{inner}>{_run(atom.text)}</m:{inner}></m:{outer}>"
            )
        else:
            parts.append(_atom(atom))
    return "".join(parts)


def _add_equation(document: Document, formula: Formula) -> None:
    # Not every word processor wraps an equation, so a long one is set as several.
    lines: list[list[Term]] = [[]]
    for term in formula:
        if lines[-1] and sum(map(term_width, (*lines[-1], term))) > 0.8 * _EQUATION_PIXELS:
            lines.append([])
        lines[-1].append(term)
    for place, line in enumerate(lines):
        paragraph = document.add_paragraph()
        paragraph.paragraph_format.left_indent = Cm(1.2 if place else 0.4)
        content = _run(" ").join(map(_term, line))
        left = '<m:oMathParaPr><m:jc m:val="left"/></m:oMathParaPr>'
        paragraph._p.append(
            parse_xml(
                f"<m:oMathPara {nsdecls('m', 'w')}>{left}<m:oMath>{content}</m:oMath></m:oMathPara>"
            )
        )


def _add_text(document: Document, text: str, style: str | None = None) -> Paragraph:
    paragraph = document.add_paragraph(style=style)
    for part, is_low in runs(one_line(text)):
        run = paragraph.add_run()
        for place, piece in enumerate(_DATE.split(part)):
            # A line must not break within a date.
            first, *rest = piece.split("-") if place % 2 else [piece]
            run.add_text(first)
            for digits in rest:
                run._r.append(parse_xml(f"<w:noBreakHyphen {nsdecls('w')}/>"))
                run.add_text(digits)
        if is_low:
            run.font.subscript = True
    return paragraph


def _add_heading(document: Document, heading: Heading) -> Paragraph:
    style = f"Heading {heading.level}" if heading.level else "Title"
    return _add_text(document, heading.text, style)


def _add_note(document: Document, text: str) -> None:
    for run in _add_text(document, text).runs:
        run.font.size, run.font.color.rgb = Pt(9), RGBColor(0x5F, 0x67, 0x78)


def _add_picture(document: Document, block: Picture, caption: str = "") -> None:
    if isinstance(block, Chart):
        picture, note = picture_png(block), ""
        width = min(natural_size(block).width() / _CHART_PIXELS_PER_CM, _TEXT_CM)
    else:
        diagram = diagram_of(block)
        picture, page = picture_png(diagram), page_of(diagram)
        note = folded_note(diagram)
        width = min(
            page.width() / _PIXELS_PER_CM * 0.85, _TEXT_CM, 14 * page.width() / page.height()
        )
    paragraph = document.add_paragraph()
    paragraph.add_run().add_picture(io.BytesIO(picture), width=Cm(width))
    if caption:
        paragraph.alignment = WD_ALIGN_PARAGRAPH.CENTER
        paragraph.paragraph_format.keep_with_next = True
        _add_text(document, caption, "Caption")
    if note:
        _add_note(document, note)


def _add_together(document: Document, block: Together) -> None:
    _add_heading(document, block.heading)  # Its style keeps it with the next paragraph.
    for number, text in enumerate(block.paragraphs, 1):
        layout = _add_text(document, text).paragraph_format
        layout.keep_together, layout.keep_with_next = True, number < len(block.paragraphs)


def _add_writing_room(document: Document, room: WritingRoom) -> None:
    if room.is_last:
        # Its heading, and the table, picture or words above that, move to a new page with it.
        for above in document.element.body.xpath(
            "(w:p | w:tbl)[position() > last() - 3]//self::w:p"
        ):
            Paragraph(above, document).paragraph_format.keep_with_next = True
    for line in range(1, room.lines + 1):
        ruled = document.add_paragraph("\t").paragraph_format
        ruled.tab_stops.add_tab_stop(Cm(_TEXT_CM), leader=WD_TAB_LEADER.LINES)
        ruled.space_before = Pt(6)
        ruled.keep_with_next = room.is_last and line < room.lines


def _cell_runs(text: str, bold: bool, points: float) -> str:
    size = f'<w:sz w:val="{int(2 * points)}"/>' * (points < _CELL_POINTS)
    low = '<w:vertAlign w:val="subscript"/>'
    return "".join(
        f'<w:r><w:rPr><w:b w:val="{bold:d}"/>{size}{low * is_low}</w:rPr>'
        f'<w:t xml:space="preserve">{escape(part)}</w:t></w:r>'
        for part, is_low in runs(text)
    )


def _column_widths(rows: list[list[str]]) -> tuple[list[float], float]:
    """In pixels, with the size of type at which each column holds its longest word."""

    def widest(texts: Iterable[str], size: int) -> float:
        return min(max((text_width(each, size, True) for each in texts), default=0), _WIDEST_CELL)

    columns, page = list(zip(*rows, strict=True)), _TEXT_CM * _PIXELS_PER_CM
    roomy = [widest(column, 17) + 26 for column in columns]
    if sum(roomy) <= page:
        return roomy, _CELL_POINTS
    words = [widest(" ".join(column).split(), 15) + 1 for column in columns]
    room = max(page - _CELL_MARGINS * len(columns), page / 2)
    if sum(words) > room:
        scale, margins = room / sum(words), (page - room) / len(columns)
        points = max(_CELL_POINTS * scale, _LEAST_CELL_POINTS)
        return [each * scale + margins for each in words], points
    least = [each + (page - room) / len(columns) for each in words]
    share = (page - sum(least)) / (sum(roomy) - sum(least))
    return [a + share * (b - a) for a, b in zip(least, roomy, strict=True)], _CELL_POINTS


def _add_table(document: Document, table: CountTable, centred: bool = False) -> None:
    rows = [[one_line(text[:120]) for text in row] for row in table.lines]
    widths, points = _column_widths(rows)
    sizes = [Cm(width / _PIXELS_PER_CM) for width in widths]
    grid = document.add_table(0, len(widths), "Table Grid")
    grid.autofit = False
    grid.alignment = WD_TABLE_ALIGNMENT.CENTER if centred else None
    for column, size in zip(grid.columns, sizes, strict=True):
        column.width = size
    # As XML, because the library searches all the styles again for every cell.
    for place, texts in enumerate(rows):
        is_last = place == len(rows) - 1
        keep, bold = "<w:keepNext/>" * (not is_last), not place or (is_last and bool(table.total))
        cells = (
            f'<w:tc><w:tcPr><w:tcW w:type="dxa" w:w="{size.twips}"/></w:tcPr>'
            f'<w:p><w:pPr><w:pStyle w:val="TableText"/>{keep}'
            f'<w:jc w:val="{"left" if index < table.labels else "right"}"/></w:pPr>'
            f"{_cell_runs(text, bold, points)}</w:p></w:tc>"
            for index, (size, text) in enumerate(zip(sizes, texts, strict=True))
        )
        grid._tbl.append(parse_xml(f"<w:tr {nsdecls('w')}>{''.join(cells)}</w:tr>"))
    document.add_paragraph(style="Table Text")


def _blank_document() -> Document:
    """The library's template, without what it kept from the Mac that saved it in 2013."""
    document = docx.Document()
    about, settings = document.core_properties, document.settings.element
    about.author = about.comments = ""
    about.created = about.modified = datetime.now(UTC)
    about.language = _LANGUAGE_TAGS[language()]
    for tag in (*document.styles.element.xpath("//w:lang"), settings.find(qn("w:themeFontLang"))):
        tag.set(qn("w:val"), about.language)
        tag.set(qn("w:eastAsia"), _LANGUAGE_TAGS["zh"])  # A table may be Chinese in either.
    (mode,) = settings.xpath("//w:compatSetting[@w:name='compatibilityMode']")
    mode.set(qn("w:val"), _CURRENT_WORD)
    for name in ("w:zoom", "w:proofState", "w:savePreviewPicture", "w:rsids", "w14:docId"):
        settings.remove(settings.find(qn(name)))
    links = document.part.package.rels
    for key, link in list(links.items()):
        if link.reltype in (RELATIONSHIP_TYPE.THUMBNAIL, RELATIONSHIP_TYPE.EXTENDED_PROPERTIES):
            del links[key]
    return document


def _new_document() -> Document:
    document = _blank_document()
    page = document.sections[0]
    page.page_width, page.page_height = Cm(21), Cm(29.7)
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Cm(
        (21 - _TEXT_CM) / 2
    )
    styles: Any = document.styles
    styles.add_style("Table Text", styles["Normal"].type).base_style = styles["Normal"]
    for name, points, after in (
        ("Normal", 10.5, 4),
        ("Table Text", _CELL_POINTS, 0),
        ("Caption", 9, 4),
        ("Title", 20, 10),
        ("Heading 1", 15, 4),
        ("Heading 2", 12.5, 3),
        ("Heading 3", 10.5, 2),
    ):
        style = styles[name]
        style.font.size, style.font.color.rgb = Pt(points), RGBColor(0, 0, 0)
        style.paragraph_format.space_after, style.paragraph_format.line_spacing = Pt(after), 1.05
        fonts = style.element.get_or_add_rPr().get_or_add_rFonts()
        fonts.attrib.pop(qn("w:eastAsiaTheme"), None)
        fonts.set(qn("w:eastAsia"), "SimSun" if points < 11 else "SimHei")
    styles["Caption"].font.bold = False
    styles["Caption"].paragraph_format.alignment = WD_ALIGN_PARAGRAPH.CENTER
    return document


def _number_pages(document: Document) -> None:
    footer = document.sections[0].footer.paragraphs[0]
    footer.alignment = WD_ALIGN_PARAGRAPH.CENTER
    number = f'<w:fldSimple {nsdecls("w")} w:instr="PAGE"><w:r><w:t>1</w:t></w:r></w:fldSimple>'
    footer._p.append(parse_xml(number))


def word_document(blocks: Iterable[Block], numbered: bool = True) -> bytes:
    ensure_application()
    document = _new_document()
    if numbered:
        _number_pages(document)
    titles = []
    for place, block in enumerate(blocks):
        match block:
            case Heading(level=level):
                heading = _add_heading(document, block)
                heading.paragraph_format.page_break_before = place > 0 and not level
                titles += [heading.text] * (not level)
            case Note(text):
                _add_note(document, text)
            case Equation(formula):
                _add_equation(document, formula)
            case CountTable():
                _add_table(document, block)
            case Captioned(CountTable() as table, caption):
                _add_text(document, caption, "Caption").paragraph_format.keep_with_next = True
                _add_table(document, table, centred=True)
            case Captioned(Chart() | NamedTree() as picture, caption):
                _add_picture(document, picture, caption)
            case Chart() | Tree() | NamedTree():
                _add_picture(document, block)
            case Together():
                _add_together(document, block)
            case WritingRoom():
                _add_writing_room(document, block)
            case str():
                _add_text(document, block)
    if len(titles) == 1:  # Worksheets have one each, and none names the whole file.
        document.core_properties.title = titles[0][:255]
    document.save(stream := io.BytesIO())
    return stream.getvalue()
