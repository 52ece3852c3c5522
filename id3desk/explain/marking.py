"""Marking a student's figure: honest rounding is right, at any step."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

import numpy as np

from id3desk.engine.criteria import ENTROPY, ClassImpurity, Impurity
from id3desk.explain.arithmetic import value_of
from id3desk.table.text import number_of, tidy


@dataclass(frozen=True)
class Part:
    """Some rows as a student sums them up: by their class counts, or for a number by its spread."""

    size: float
    counts: tuple[float, ...] = ()
    spread: float = 0


@dataclass(frozen=True)
class Parting:
    """What a split's figures are worked out from."""

    known: Part
    branches: Sequence[Part]
    missing: float
    charge: float


@dataclass(frozen=True)
class Entry:
    value: float
    unit: float
    """The place of its last digit; 0 for a fraction or a sum."""

    @staticmethod
    def parse(text: str) -> "Entry | None":
        typed, text = text, tidy(text).replace("。", ".")
        text = text.replace(",", "" if "." in text and "/" not in text else ".")
        if "/" in text or not math.isfinite(value := number_of(text)):
            return None if (result := value_of(typed)) is None else Entry(result, 0)
        digits = re.search(r"\.(\d*)", text)
        return Entry(value, 10.0 ** -((len(digits[1]) if digits else 0) + 2 * text.endswith("%")))

    def in_units_of(self, scale: float) -> "Entry":
        """For a figure that may be of any size, where four digits are always enough."""
        return Entry(self.value / scale, max(self.unit / scale, 0.001))

    def matches(self, value: float) -> bool:
        """Whether it is `value`, rounded or cut off. 0.5 stands for 0.50, never for 0.54."""
        unit = min(self.unit, 0.01) or 0.001
        return -unit / 2 - 1e-12 <= value - self.value <= unit / 2 + 1e-12 or (
            self.unit <= 0.001 and 0 <= value - self.value < unit
        )


def _round(value: float, digits: int | None) -> float:
    return value if digits is None else math.floor(value * 10**digits + 0.5 + 1e-9) / 10**digits


# A class's exercises have the same few counts over and over.
@lru_cache(maxsize=1 << 14)
def _shares(counts: tuple[float, ...], digits: int | None) -> tuple[float, ...]:
    return tuple(_round(count / sum(counts), digits) for count in counts)


@lru_cache(maxsize=1 << 14)
def _entropy(
    counts: tuple[float, ...], shares: int | None, logs: int | None, log: Callable[[float], float]
) -> float:
    return sum(p * _round(-log(p), logs) for p in _shares(counts, shares) if p)


@dataclass(frozen=True)
class Pencil:
    """One way of doing the arithmetic by hand. None keeps every digit."""

    shares: int | None = None
    logs: int | None = None
    results: int | None = None
    log: Callable[[float], float] = math.log2

    def _shares(self, counts: Sequence[float]) -> tuple[float, ...]:
        return _shares(tuple(counts), self.shares)

    def _entropy(self, counts: Sequence[float]) -> float:
        return _entropy(tuple(counts), self.shares, self.logs, self.log)

    def impurity(self, part: Part, measure: Impurity) -> float:
        if not isinstance(measure, ClassImpurity):
            return part.spread
        if measure is ENTROPY:
            return self._entropy(part.counts)
        terms = [_round(t, self.logs) for t in measure.term(np.array(self._shares(part.counts)))]
        return measure.from_terms(np.ones(1), measure.combine.reduce(terms, keepdims=True)).item()

    def noted(self, value: float) -> float:
        """A result as it is written down for the next step."""
        return _round(value, self.results)

    def remainder(self, branches: Sequence[Part], measure: Impurity) -> float:
        shares = self._shares([each.size for each in branches])
        return sum(
            share * self.noted(self.impurity(each, measure))
            for share, each in zip(shares, branches, strict=True)
        )

    def decrease(self, split: Parting, measure: Impurity) -> float:
        before, after = self.impurity(split.known, measure), self.remainder(split.branches, measure)
        known_share = self._shares([split.known.size, split.missing])[0]
        return known_share * (self.noted(before) - self.noted(after)) - self.noted(split.charge)

    def split_info(self, split: Parting) -> float:
        return self._entropy([*(each.size for each in split.branches), split.missing])

    def ratio(self, split: Parting) -> float:
        sizes = self.split_info(split)
        return self.noted(self.decrease(split, ENTROPY)) / (self.noted(sizes) or sizes or 1)


Method = Callable[[Pencil], float]


def exactly(value: float) -> Method:
    return lambda _pencil: value


def honest_values(method: Method, log: Callable[[float], float] = math.log2) -> Iterator[float]:
    """What the method gives with any of the usual roundings along the way."""
    digits = (None, 4, 3, 2)
    return (
        method(Pencil(shares, logs, results, log))
        for shares, logs, results in product(digits, repeat=3)
    )


def steady_values(method: Method, log: Callable[[float], float]) -> Iterator[float]:
    """The few of `honest_values` that keep to one number of decimals at every step."""
    return (method(Pencil(digits, digits, digits, log)) for digits in (4, 3, 2))
