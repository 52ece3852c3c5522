"""The parts of a document. Word, PDF and the help window each only render them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from id3desk.engine.search.ranking import Ranking
from id3desk.engine.tree import Tree
from id3desk.explain import about_choice, about_ranking
from id3desk.explain.chart import Chart
from id3desk.explain.formula import CountTable, Formula, Working
from id3desk.i18n import _
from id3desk.table.table import Table


@dataclass(frozen=True)
class Heading:
    text: str
    level: int = 1
    """0 is the title, which starts a page."""


@dataclass(frozen=True)
class Note:
    """A remark in smaller, paler type."""

    text: str


@dataclass(frozen=True)
class Equation:
    formula: Formula


@dataclass(frozen=True)
class WritingRoom:
    lines: int
    is_last: bool = False
    """It ends the document, and must not have a page to itself."""


@dataclass(frozen=True)
class NamedTree:
    """A tree whose picture has the names that the working gave to its nodes."""

    tree: Tree
    numbers: Mapping[int, int]
    """By node: 0 for D, 1 for D₁."""
    across: bool = False


@dataclass(frozen=True)
class Captioned:
    """A table under its caption, or a picture above it."""

    content: CountTable | Chart | NamedTree
    caption: str


@dataclass(frozen=True)
class Together:
    """A heading and its paragraphs, which stay on one page if they fit on one."""

    heading: Heading
    paragraphs: tuple[str, ...]


Picture = Chart | Tree | NamedTree
Block = str | Heading | Note | Equation | CountTable | Picture | Captioned | Together | WritingRoom


def name_line() -> str:
    return _("Name: ______________    Number: ______________    Date: ______________")


def data_table(table: Table, columns: list[int], rows: int) -> CountTable:
    """If there are more `rows`, they come from all over the table, which may be sorted by class."""
    shown = min(rows, table.rows)
    header = ("", *(table.names[index] for index in columns))
    body = (
        (str(row + 1), *(table.columns[i].shown[row] for i in columns))
        for row in (place * table.rows // shown for place in range(shown))
    )
    return CountTable(header, tuple(body), labels=len(header))


def ranking_table(ranking: Ranking, most: int | None = None) -> CountTable:
    shown = about_ranking.columns(ranking)
    rows = (
        (
            place,
            about_ranking.candidate_name(each),
            *(figure.text(each) for figure in shown),
            about_choice.standing(ranking, each),
        )
        for place, each in zip(
            about_ranking.places(ranking), ranking.candidates[:most], strict=False
        )
    )
    return CountTable(
        ("", _("Feature"), *(figure.title for figure in shown), ""), tuple(rows), labels=2
    )


def working_blocks(working: Working, impurity: bool = True) -> Iterator[Block]:
    """In the order in which it is done, with or without the lines for the node's `impurity`."""
    yield from filter(None, [working.tried, working.table])
    yield from map(Equation, working.in_order if impurity else working.of_split)
    if working.chart:
        yield working.chart
    yield from map(Note, working.remarks)
