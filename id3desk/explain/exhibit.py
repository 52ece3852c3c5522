"""A result to hand in: a table of figures, and often their chart."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from id3desk.explain import rounding
from id3desk.explain.chart import Chart
from id3desk.explain.formula import CountTable
from id3desk.i18n import _
from id3desk.table.arrays import Floats


@dataclass(frozen=True, eq=False)
class Names:
    title: str
    values: Sequence[str]

    def text(self, row: int) -> str:
        return self.values[row]


@dataclass(frozen=True, eq=False)
class Figures:
    """They are rounded where they are shown, and not in a spreadsheet."""

    title: str
    values: Floats
    show: Callable[[float], str] = rounding.score

    def text(self, row: int) -> str:
        value = float(self.values[row])
        return "–" if math.isnan(value) else "∞" if value == math.inf else self.show(value)


@dataclass(frozen=True, eq=False)
class Exhibit:
    title: str
    columns: tuple[Names | Figures, ...] = ()
    """Names come before figures."""
    chart: Chart | None = None
    caption: str = ""
    """What it shows, or how to read it."""
    head: float = 0
    tail: float = 0
    """Where only some rows fit: the shares of the room for the first and for the last ones."""
    in_view: int | None = None
    """The row to scroll to."""

    @property
    def size(self) -> int:
        """How many rows it has."""
        return len(self.columns[0].values) if self.columns else 0

    def rows(self, most: int | None = None) -> list[int]:
        """The rows that stand for it where there is room for only `most`."""
        if most is None or self.size <= most:
            return list(range(self.size))
        first, last = int(self.head * most), int(self.tail * most)
        between = np.linspace(first, self.size - last - 1, most - first - last).round().astype(int)
        return [*range(first), *between.tolist(), *range(self.size - last, self.size)]

    def table(self, most: int | None = None) -> CountTable:
        return CountTable(
            tuple(each.title for each in self.columns),
            tuple(tuple(each.text(row) for each in self.columns) for row in self.rows(most)),
            labels=sum(isinstance(each, Names) for each in self.columns),
        )

    def left_out(self, most: int) -> str:
        if self.size <= most:
            return ""
        return _(
            "The table shows {shown:,} of its {count:,} rows; export it for all of them.",
            shown=most,
            count=self.size,
        )
