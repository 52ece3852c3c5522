"""The shapes that a slide is made of. The screen and the PDF only paint them."""

from dataclasses import dataclass, replace

from id3desk.engine.grown import GrownTree
from id3desk.explain.chart import Chart
from id3desk.explain.formula import CountTable, Formula
from id3desk.i18n import _, sentences


@dataclass(frozen=True)
class Chip:
    """A row, or a share of one."""

    row: int
    target: float
    """Its class's code or its number, which gives its colour."""
    share: float = 1
    is_wrong: bool = False


@dataclass(frozen=True)
class Rows:
    """The table, with one chip for each of its lines."""

    header: tuple[str, ...]
    cells: tuple[tuple[str, ...], ...]
    chips: tuple[Chip, ...]
    target: int
    """The target's column."""
    lit: int | None
    """The column that is spoken of."""
    absent: frozenset[int]
    """The rows that do not reach the node."""
    total: int
    """How many rows there are to show."""
    features: int
    """How many features there are to show."""
    skipped: int = 0
    """How many rows come before these in a number's order."""

    @property
    def note(self) -> str:
        """What is left out."""
        notes, shown, rows = [], len(self.cells), self.total
        if self.skipped:
            said = _(
                "Of the {rows:,} sorted rows, {first:,} to {last:,} are shown.",
                first=self.skipped + 1,
                last=self.skipped + shown,
                rows=rows,
            )
            notes.append(said)
        elif rows > shown:
            notes.append(_("The first {shown} of {rows:,} rows are shown.", shown=shown, rows=rows))
        if (features := self.features) > (shown := self.target - 1):
            notes.append(
                _("{shown} of {features:,} features are shown.", shown=shown, features=features)
            )
        return sentences(notes)

    def narrower(self) -> "Rows":
        """Without the last feature that is not spoken of."""
        gone = self.target - 1 - (self.lit == self.target - 1)
        header, *cells = (line[:gone] + line[gone + 1 :] for line in (self.header, *self.cells))
        lit = self.lit and min(self.lit, self.target - 2)
        return replace(self, header=header, cells=tuple(cells), target=self.target - 1, lit=lit)


@dataclass(frozen=True)
class Group:
    """The rows at a node or in a branch."""

    label: str
    chips: tuple[Chip, ...]
    """Empty where the rows are too many; then `parts` make a bar."""
    parts: tuple[tuple[float, float], ...]
    """Each class's code and weight; or the mean and the whole weight."""
    caption: str
    figure: str


@dataclass(frozen=True)
class NumberLine:
    """Rows in the order of a number."""

    chips: tuple[Chip, ...]
    values: tuple[str, ...]
    midpoints: tuple[str, ...] = ()
    """One between each two chips, empty where their values are equal."""
    best: int | None = None


@dataclass(frozen=True)
class Areas:
    """A bar for each branch. What lies between the bars and `before` is the fall in impurity."""

    widths: tuple[float, ...]
    """Shares of all the node's rows, so less than 1 together where values are missing."""
    heights: tuple[float, ...]
    labels: tuple[str, ...]
    before: float
    caption: str
    name: str
    missing: str = ""
    """What the width that is left over stands for."""


@dataclass(frozen=True)
class Score:
    name: str
    text: str
    """Empty until it has been worked out."""
    length: float
    is_lit: bool


@dataclass(frozen=True)
class CodeLine:
    text: str
    indent: int
    is_lit: bool


@dataclass(frozen=True, eq=False)
class Slide:
    title: str
    position: str
    rows: Rows
    code: tuple[CodeLine, ...]
    tree: GrownTree
    node: int
    shows_rows: bool = True
    shows_tree: bool = False
    parent: Group | None = None
    branches: tuple[Group, ...] = ()
    moves: bool = False
    """Whether this is the step in which the chips go down into the branches."""
    line: NumberLine | None = None
    chart: Chart | None = None
    tried: CountTable | None = None
    areas: Areas | None = None
    formulas: tuple[Formula, ...] = ()
    notes: tuple[str, ...] = ()
    scores_title: str = ""
    scores: tuple[Score, ...] = ()
    scores_note: str = ""
    """How many features the scores leave out."""
