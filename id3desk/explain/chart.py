"""A chart as data. `drawing.chart` paints it, on screen, in documents and in pictures."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from id3desk.table.arrays import Floats


class Ink(Enum):
    """A colour of the light or dark palette, by its name there."""

    TEXT = "text"
    MUTED = "muted"
    ACCENT = "accent"


@dataclass(frozen=True)
class ClassColour:
    """The colour that the tree and the table give to `classes[label]`."""

    classes: tuple[str, ...]
    label: int


@dataclass(frozen=True)
class ScaleColour:
    """The colour of a target that is a number: 0 for the lowest, and 1 for the highest."""

    share: float


@dataclass(frozen=True)
class ScaleKey:
    name: str
    low: float
    high: float


Colour = Ink | ClassColour | ScaleColour | int
"""0, 1, 2... are colours that are easy to tell apart, for series that are compared."""


@dataclass(frozen=True)
class Axis:
    title: str = ""
    low: float | None = None
    high: float | None = None
    """An end that is None is set to take in the series and the marks."""
    ticks: tuple[float, ...] | None = None
    """None for round numbers, as many as there is room for."""
    format: Callable[[float], str] = "{:,.10g}".format
    banded: bool = False
    """Whether lines part the ticks, which are the values of a category."""

    @staticmethod
    def of_names(title: str, names: Sequence[str]) -> Axis:
        """One band for each name, with their middles at 0, 1, 2..."""
        ticks = tuple(range(len(names)))
        return Axis(title, -0.5, len(names) - 0.5, ticks, lambda place: names[round(place)])


class Style(Enum):
    LINE = auto()
    DASHES = auto()
    PATH = auto()
    """A line with no dots on it."""
    SEGMENTS = auto()
    """Thin lines, each between a pair of points."""
    STEPS = auto()
    """Each y holds until the next x."""
    POINTS = auto()
    SQUARES = auto()
    RINGS = auto()
    """To single out some of another series' points."""
    BARS = auto()
    """Across, from 0 to each x."""


@dataclass(frozen=True, eq=False)
class Series:
    x: Floats
    y: Floats
    """A point with NaN for either is left out."""
    style: Style = Style.LINE
    colour: Colour = Ink.MUTED
    name: str = ""
    """The legend lists the series that have one."""
    sizes: Floats | None = None
    """How many times as wide as usual each point is."""
    faint: bool = False


@dataclass(frozen=True)
class Mark:
    """A highlighted point; or with no `y`, a rule from the top to the bottom."""

    x: float
    y: float | None = None
    label: str = ""
    colour: Colour = Ink.ACCENT


@dataclass(frozen=True)
class Region:
    """A shaded box behind the series. An infinite side reaches the edge of the chart."""

    x: tuple[float, float] = (float("-inf"), float("inf"))
    y: tuple[float, float] = (float("-inf"), float("inf"))
    colour: Colour = Ink.ACCENT
    outlined: bool = False
    """Only its edge is drawn, and over the series."""


@dataclass(frozen=True, eq=False)
class Tiles:
    """Many shaded boxes of one colour, each as its left, right, bottom and top."""

    boxes: Floats
    colour: Colour
    faint: bool = False


@dataclass(frozen=True, eq=False)
class Chart:
    x: Axis
    y: Axis
    series: tuple[Series, ...]
    marks: tuple[Mark, ...] = ()
    regions: tuple[Region, ...] = ()
    compact: bool = False
    """Small enough to stand beside a formula: no grid, and only the axes' ends are numbered."""
    description: str = ""
    """What it shows, for a screen reader."""
    tiles: tuple[Tiles, ...] = ()
    key: tuple[str, ...] | ScaleKey | None = None
    """What the colours mean: the classes, or the scale of a number."""
    is_map: bool = False
    """No grid, larger points, and no room kept for text that it lacks."""
    caption: str = ""
    """Written underneath."""
