"""The one reader behind the window, the command line and `read_table`."""

from __future__ import annotations

from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from id3desk.engine.settings import Settings
from id3desk.errors import InputError
from id3desk.files.areas import Area
from id3desk.files.arff import is_arff, parse_arff
from id3desk.files.atomic import system_reason
from id3desk.files.columns import make_table
from id3desk.files.dialects import with_row_names
from id3desk.files.findings import about_header, about_leavings, about_place
from id3desk.files.grid import Grid
from id3desk.files.locate import Finder
from id3desk.files.project import Project, read_project
from id3desk.files.raw import MAX_BYTES, too_large
from id3desk.files.sources import decode, open_sheets, text_sheets, unwrapped
from id3desk.i18n import _, listed
from id3desk.progress import Progress, stage, unwatched
from id3desk.table.edits import set_role
from id3desk.table.guess import empty_table
from id3desk.table.notice import Notice, Remedy
from id3desk.table.table import Role, Table, find_column, find_name

if TYPE_CHECKING:
    from id3desk.files.workbooks import Workbook


@dataclass(frozen=True)
class ReadOptions:
    """Each overrules one guess."""

    sheet: str | None = None
    encoding: str | None = None
    header: bool | None = None
    whole: bool = False
    """Keep the rows and columns that look like titles, notes or scratch work."""
    target: str | None = None
    range: str | None = None
    """The cells that hold the table, such as B3:G17."""
    transpose: bool = False
    as_it_is: bool = False
    """Make no table, but give the sheet's `grid` and the `area` that looks most like one."""


@dataclass(frozen=True, eq=False)
class Reading:
    table: Table
    notices: tuple[Notice, ...] = ()
    has_header: bool = True
    sheets: tuple[str, ...] = ()
    sheet: str | None = None
    encoding: str | None = None
    project: Project | None = None
    area: Area | None = None
    """Where on its sheet the table is."""
    grid: Grid | None = None

    @property
    def settings(self) -> Settings:
        return self.project.settings if self.project else Settings()


def load_bytes(path: Path) -> bytes:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise too_large()
        with path.open("rb") as stream:
            return stream.read() if path.is_file() else stream.read(MAX_BYTES)
    except FileNotFoundError:
        raise InputError(
            _("There is no file {path}; check its name and folder.", path=path)
        ) from None
    except OSError as error:
        if path.is_dir():
            raise InputError(_("{path} is a folder; choose a file in it.", path=path)) from None
        raise InputError(
            _(
                "{name} is locked or may not be read ({reason}); "
                "close it in other programs, or open a copy.",
                name=path.name,
                reason=system_reason(error),
            )
        ) from None


def read_bytes(data: bytes, options: ReadOptions, progress: Progress = unwatched) -> Reading:
    if project := read_project(data, progress):
        table = project.table
        if options.target is not None:
            target = find_column(options.target, table.names)
            table = set_role(table, [target], Role.TARGET).apply(table)[0]
        return Reading(table, project=project)
    if workbook := open_sheets(data):
        return _read_sheets(workbook, options, progress)
    text, encoding = decode(data, options.encoding)
    reading = replace(read_text(text, options, progress), encoding=encoding)
    if options.encoding or encoding.lower().startswith(("ascii", "utf")):
        return reading
    guessed = Notice(
        "encoding",
        lambda: _("The text was read as {encoding}.", encoding=encoding),
        (Remedy(lambda: _("Other encoding..."), options={"encoding": ""}),),
    )
    return replace(reading, notices=(*reading.notices, guessed))


def read_text(text: str, options: ReadOptions, progress: Progress = unwatched) -> Reading:
    if is_arff(text := unwrapped(text)):
        relation = parse_arff(text, progress)
        return Reading(
            *make_table(
                relation.names, relation.columns, options.target, relation.declared, progress
            )
        )
    return _read_sheets(text_sheets(text, stage(progress, 0, 0.8)), options, progress)


def _read_sheets(source: Grid | Workbook, options: ReadOptions, progress: Progress) -> Reading:
    names = () if isinstance(source, Grid) else tuple(source.names)
    wanted = names or ("",)
    if names and options.sheet is not None:
        wanted = (_find_sheet(options.sheet, list(names)),)

    def load(name: str) -> Grid:
        if isinstance(source, Grid):
            return with_row_names(source)
        return source.grid(name, stage(progress, 0, 0.8))

    finder = Finder(wanted, load, options.header, options.transpose, stage(progress, 0.8, 0.8))
    if options.as_it_is:
        sheet, grid, area = finder.survey()
        return Reading(empty_table(), sheets=names, sheet=sheet or None, area=area, grid=grid)
    if options.range:
        located = finder.within(Area.named(options.range))
    else:
        located = finder.everything() if options.whole else finder.best()
    block = located.block
    table, guesses = make_table(
        block.names or [""] * len(block.columns),
        located.cells(),
        options.target,
        located.declared,
        stage(progress, 0.8, 1),
    )
    notices = (
        *about_place(located, names if options.sheet is None else ()),
        *guesses,
        *(about_header(block) if options.header is None else ()),
        *about_leavings(located, table),
    )
    return Reading(
        table,
        notices,
        has_header=block.names is not None,
        sheets=names,
        sheet=located.sheet or None,
        area=located.area,
    )


def _find_sheet(wanted: str, names: list[str]) -> str:
    found = find_name(wanted, names, numbered=True)
    if found is None:
        raise InputError(
            _(
                "There is no sheet '{name}'; the sheets are {names}.",
                name=wanted,
                names=listed(names, 20),
            )
        )
    return names[found]
