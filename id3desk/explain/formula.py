"""The few shapes that the working is made of."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from id3desk.explain.chart import Chart


@dataclass(frozen=True)
class Fraction:
    top: str
    bottom: str


@dataclass(frozen=True)
class Script:
    """A subscript or a superscript on whatever comes before it."""

    text: str
    raised: bool = False


@dataclass(frozen=True)
class Result:
    """The figure that a formula is there for."""

    text: str


Atom = str | Fraction | Script | Result
Term = tuple[Atom, ...]
Formula = tuple[Term, ...]
"""A line may break between terms."""

_MOST_TERMS = 20


def added(terms: Iterable[Term]) -> Iterator[Term]:
    """With a plus before each but the first."""
    return (("+ " * bool(place), *term) for place, term in enumerate(terms))


def equation(name: Term, terms: Iterable[Term], value: str | Result) -> Formula:
    """name = terms = value, with the terms cut short where they are too many to read."""
    shown = list(islice(terms, _MOST_TERMS + 1))
    shown[_MOST_TERMS:] = [("…",)] * (len(shown) > _MOST_TERMS)
    return ((*name, " ="), *shown, ("= ", value))


@dataclass(frozen=True)
class CountTable:
    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    total: tuple[str, ...] = ()
    labels: int = 1
    """How many columns hold text. The rest hold figures, and are set to the right."""

    @property
    def lines(self) -> list[tuple[str, ...]]:
        return [self.header, *self.rows, *([self.total] if self.total else [])]


@dataclass(frozen=True, eq=False)
class Working:
    subject: str
    lead: str
    """What happens at this node, and why."""
    table: CountTable
    steps: tuple[Formula, ...]
    """From the node's impurity to the feature's score."""
    givens: int
    """How many of the table's columns, after the first, are data and not worked out."""
    basis: tuple[Formula, ...] = ()
    """What the node's impurity is worked out from."""
    details: tuple[Formula, ...] = ()
    """Where the branches' figures come from."""
    remarks: tuple[str, ...] = ()
    chart: Chart | None = None
    tried: CountTable | None = None
    """Every value or set that a split in two was tried on."""

    @property
    def of_node(self) -> tuple[Formula, ...]:
        return (*self.basis, *self.steps[:1])

    @property
    def of_split(self) -> tuple[Formula, ...]:
        return (*self.details, *self.steps[1:])

    @property
    def in_order(self) -> tuple[Formula, ...]:
        """Every formula, in the order in which they are worked out."""
        return (*self.of_node, *self.of_split)
