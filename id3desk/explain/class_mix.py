"""Some class counts that the user sets, with their impurities as formulas and on curves."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from id3desk.engine.criteria import ENTROPY, ERROR, GINI, ClassImpurity
from id3desk.explain import rounding
from id3desk.explain.chart import Axis, Chart, Colour, Ink, Mark, Series
from id3desk.explain.formula import Formula, Result, Script, Term, equation
from id3desk.explain.impurities import WORDINGS
from id3desk.explain.impurity_working import class_terms
from id3desk.explain.notation import class_term, inline, signs_of, symbol
from id3desk.i18n import _, listed
from id3desk.table.arrays import Floats

FEWEST_CLASSES, MOST_CLASSES = 2, 4
MEASURES: dict[ClassImpurity, Colour] = {ENTROPY: Ink.ACCENT, GINI: Ink.TEXT, ERROR: 5}
"""With their curves' colours, which none of the classes has."""
_CURVE_POINTS = 121
"""Halves, thirds and quarters are among them, so the peaks are not cut off."""


def general_terms(measure: ClassImpurity) -> list[Term]:
    """The right side of an impurity's definition."""
    first, *rest = class_term(measure, ("p", Script("k")))
    sign, opening = str(first)[:2], str(first)[2:]
    over = ("Σ" if measure.combine is np.add else "max", Script("k"), " ")
    lead: list[Term] = [(WORDINGS[measure].lead,)] if WORDINGS[measure].lead else []
    return [*lead, (sign, *over, *filter(None, [opening]), *rest)]


@dataclass(frozen=True)
class ClassMix:
    counts: tuple[float, ...] = (9, 5)
    given_names: tuple[str, ...] = ()
    """Of the first classes. The rest go by their numbers."""

    @staticmethod
    def of_node(classes: Sequence[str], counts: Floats) -> ClassMix:
        """Where the classes are too many, the empty ones go, and then the smallest are merged."""
        labels = np.arange(len(classes))
        if len(labels) > MOST_CLASSES:
            labels = np.flatnonzero(counts)
        merged: tuple[float, ...] = ()
        if len(labels) > MOST_CLASSES:
            by_size = np.argsort(-counts, kind="stable")
            labels = np.sort(by_size[: MOST_CLASSES - 1])
            merged = (float(counts[by_size[MOST_CLASSES - 1 :]].sum()),)
        own = (*counts[labels].tolist(), *merged)
        names = [classes[label] for label in labels.tolist()] + [_("All the rest")] * len(merged)
        return ClassMix(own + (0,) * (FEWEST_CLASSES - len(own)), tuple(names))

    @property
    def names(self) -> tuple[str, ...]:
        numbers = range(len(self.given_names) + 1, len(self.counts) + 1)
        return *self.given_names, *(_("Class {number}", number=each) for each in numbers)

    @property
    def total(self) -> float:
        return sum(self.counts)

    @property
    def share(self) -> float:
        """The first class's, which is the curves' x."""
        return self.counts[0] / self.total if self.total else 0.0

    @property
    def _rest(self) -> Floats:
        """How the other classes divide what the first leaves."""
        rest = np.array(self.counts[1:], dtype=np.float64)
        return rest / rest.sum() if rest.any() else np.full(len(rest), 1 / len(rest))

    def with_count(self, label: int, count: float) -> ClassMix:
        return replace(self, counts=(*self.counts[:label], count, *self.counts[label + 1 :]))

    def with_another_class(self) -> ClassMix:
        return replace(self, counts=(*self.counts, max(round(self.total / len(self.counts)), 1)))

    def without_last_class(self) -> ClassMix:
        return ClassMix(self.counts[:-1], self.given_names[: len(self.counts) - 1])

    def with_share(self, share: float) -> ClassMix:
        """Whole rows move to or from the first class, and the others keep their proportions."""
        total = max(round(self.total), 1)
        first = round(min(max(share, 0), 1) * total)
        # Rounding the running sum, and not each count, keeps the total.
        rest = np.diff(np.round(np.cumsum(self._rest) * (total - first)), prepend=0)
        return replace(self, counts=(first, *rest.tolist()))

    def impurity(self, measure: ClassImpurity) -> float:
        return measure.of(np.array(self.counts, dtype=np.float64))

    def formula(self, measure: ClassImpurity) -> Formula:
        """The definition, and then the same with the counts filled in."""
        name, terms = symbol(signs_of(measure).impurity), general_terms(measure)
        if not self.total:
            return ((*name, " ="), *terms)
        filled = class_terms(measure, np.array(self.counts, dtype=np.float64))
        value = Result(rounding.score(self.impurity(measure)))
        return equation(name, [*terms, ("=",), *filled], value)

    def figure(self, measure: ClassImpurity) -> str:
        name = inline(signs_of(measure).impurity)
        return f"{name} = {rounding.score(self.impurity(measure))}" if self.total else name

    def chart(self) -> Chart:
        shares, rest = np.linspace(0, 1, _CURVE_POINTS), self._rest
        sums = [shares, *(part * (1 - shares) for part in rest)]
        curves = (
            Series(
                shares, each.mass(np.ones(len(shares)), sums), colour=ink, name=self.figure(each)
            )
            for each, ink in MEASURES.items()
        )
        marks = (
            Mark(self.share, self.impurity(each), colour=ink) for each, ink in MEASURES.items()
        )
        title = (
            _("Share p of {name}", name=self.names[0])
            if len(rest) == 1
            else _("Share p of {name}; the others keep their proportions", name=self.names[0])
        )
        return Chart(
            Axis(title, 0, 1),
            Axis("", 0, math.ceil(5 * math.log2(len(self.counts))) / 5),
            tuple(curves),
            tuple(marks) if self.total else (),
            description=listed(map(self.figure, MEASURES)),
        )

    def remark(self) -> str:
        """What there is to notice about these counts."""
        present = [count for count in self.counts if count]
        if not present:
            return _("There are no rows. Give a class some.")
        if len(present) == 1:
            return _("Every row has the same class. Nothing is uncertain, so all three are 0.")
        bits = rounding.score(self.impurity(ENTROPY))
        if min(self.counts) == max(self.counts):
            return _(
                "The classes are equally likely, so the entropy is at its highest: "
                "log₂ {classes} = {bits}.",
                classes=len(present),
                bits=bits,
            )
        return _(
            "Draw a row at random. Learning its class tells you {bits} bits on average. "
            "The more evenly the classes are mixed, the more it tells you.",
            bits=bits,
        )
