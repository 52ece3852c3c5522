"""The arithmetic behind the impurity of some rows: from class counts, or from numbers."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from id3desk.engine.criteria import DEVIATION, ClassImpurity
from id3desk.engine.search.ranking import Ranking
from id3desk.engine.statistics import ClassCounts, Moments, Statistics
from id3desk.explain.criteria import telling_of
from id3desk.explain.formula import Formula, Fraction, Result, Script, Term, added, equation
from id3desk.explain.impurities import WORDINGS
from id3desk.explain.notation import class_term, signs_of, symbol
from id3desk.explain.rounding import amount, weight
from id3desk.i18n import _
from id3desk.table.arrays import Bools, Floats
from id3desk.table.text import spell_number

_MOST_CLASSES = 10
_MOST_VALUES = 15


@dataclass(frozen=True, eq=False)
class Rows:
    """A node's rows, those of them that know a feature, or one branch."""

    statistics: Statistics
    place: int
    members: Bools | slice
    """Which of the node's fragments they are."""
    name: str = "D"
    branch: str = ""


class ImpurityWorking(ABC):
    givens: int
    """How many columns of the table are data, and not worked out."""

    def __init__(self, ranking: Ranking) -> None:
        self._ranking, self._measure = ranking, ranking.settings.impurity
        self._show, self._sign = telling_of(ranking.settings).show, signs_of(self._measure).impurity

    @abstractmethod
    def header(self) -> tuple[str, ...]: ...

    @abstractmethod
    def cells(self, rows: Rows) -> tuple[str, ...]: ...

    @abstractmethod
    def _terms(self, rows: Rows) -> Iterable[Term]: ...

    def basis(self, rows: Rows) -> list[Formula]:
        """What must be worked out before the impurity."""
        return []

    def totals(self, branches: Statistics, rows: str, feature: str) -> list[Formula]:
        """Any other figure that textbooks give for a whole split."""
        return []

    def _impurity(self, rows: Rows) -> str:
        return self._show(rows.statistics.impurity(self._measure).item(rows.place))

    def formula(self, rows: Rows, is_result: bool = False) -> Formula:
        name, value = symbol(self._sign, rows=rows.name, branch=rows.branch), self._impurity(rows)
        return equation(name, self._terms(rows), Result(value) if is_result else value)


def class_terms(measure: ClassImpurity, counts: Floats) -> Iterator[Term]:
    if lead := WORDINGS[measure].lead:
        yield (lead,)
    total = weight(counts.sum())
    # Where terms are not added up, the largest alone counts.
    for count in counts[counts > 0] if measure.combine is np.add else [counts.max()]:
        yield class_term(measure, (Fraction(weight(count), total),))


class _OfClasses(ImpurityWorking):
    @cached_property
    def _labels(self) -> list[int]:
        """Every class, or where they are too many for a table, the node's largest."""
        counts = self._counts(Rows(self._ranking.statistics, 0, slice(None)))
        if len(counts) <= 4:
            return list(range(len(counts)))
        largest = np.argsort(-counts, kind="stable")[:_MOST_CLASSES]
        return sorted(largest[counts[largest] > 0].tolist())

    @property
    def givens(self) -> int:  # type: ignore[override]
        return len(self._labels) + 1

    @staticmethod
    def _counts(rows: Rows) -> Floats:
        assert isinstance(rows.statistics, ClassCounts)
        return rows.statistics.of(rows.place)

    def header(self) -> tuple[str, ...]:
        classes = (self._ranking.data.classes[label] for label in self._labels)
        return *classes, _("Rows"), self._sign.partition("(")[0]

    def cells(self, rows: Rows) -> tuple[str, ...]:
        counts = self._counts(rows)
        return *map(weight, counts[self._labels]), weight(counts.sum()), self._impurity(rows)

    def _terms(self, rows: Rows) -> Iterable[Term]:
        assert isinstance(self._measure, ClassImpurity)
        return class_terms(self._measure, self._counts(rows))


class _OfNumbers(ImpurityWorking):
    givens = 1

    def header(self) -> tuple[str, ...]:
        return _("Rows"), _("Mean"), "SSE", WORDINGS[self._measure].symbol

    @staticmethod
    def _figures(rows: Rows) -> tuple[float, float, float]:
        """The weight, the mean and the squared error."""
        moments = rows.statistics
        assert isinstance(moments, Moments)
        size, mean, error = (
            each.item(rows.place) for each in (moments.weight, moments.mean, moments.loss)
        )
        return size, mean, error

    def cells(self, rows: Rows) -> tuple[str, ...]:
        size, mean, error = self._figures(rows)
        return weight(size), amount(mean), amount(error), self._impurity(rows)

    def _terms(self, rows: Rows) -> Iterable[Term]:
        size, _mean, error = self._figures(rows)
        fraction = Fraction(amount(error), weight(size))
        return [("√(", fraction, ")") if self._measure is DEVIATION else (fraction,)]

    def basis(self, rows: Rows) -> list[Formula]:
        node, (size, mean, error) = self._ranking.node, self._figures(rows)
        numbers = self._ranking.data.target.array[node.row[rows.members]]
        mean_sign, error_sign = (
            symbol(sign, rows=rows.name, branch=rows.branch) for sign in ("m({D})", "SSE({D})")
        )
        total: Term = (Fraction(spell_number(float(f"{size * mean:.12g}")), weight(size)),)
        squares: Iterable[Term] = [("Σ (y − m)", Script("2", raised=True))]
        if len(numbers) <= _MOST_VALUES:
            weights = np.ones(len(numbers)) if node.weight is None else node.weight[rows.members]
            less = f"− {amount(mean)}" if mean >= 0 else f"+ {amount(-mean)}"
            squares = added(
                (
                    f"{weight(each)} × " * bool(each != 1) + f"({spell_number(number)} {less})",
                    Script("2", raised=True),
                )
                for number, each in zip(numbers.tolist(), weights, strict=True)
            )
        return [
            equation(mean_sign, [total], amount(mean)),
            equation(error_sign, squares, amount(error)),
        ]

    def totals(self, branches: Statistics, rows: str, feature: str) -> list[Formula]:
        """The squared error that Li Hang compares."""
        terms = added((amount(each),) for each in branches.loss)
        return [
            equation(symbol("SSE({D}, {A})", feature, rows), terms, amount(branches.loss.sum()))
        ]


def impurity_working(ranking: Ranking) -> ImpurityWorking:
    return (_OfNumbers if ranking.data.is_regression else _OfClasses)(ranking)
