"""Impurity measures, and the criteria that choose a feature by them."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from id3desk.i18n import N_
from id3desk.table.arrays import Bools, Floats

TIE = 1e-9
"""Scores and weights closer than this are equal."""

_TINY = 1e-300


def xlog2x(x: Floats) -> Floats:
    logs: Floats = np.log2(np.maximum(x, _TINY))
    logs *= x
    return logs


@dataclass(frozen=True)
class Impurity:
    """A measure built from one term per class, which lets sums over many nodes be shared."""

    term: Callable[[Floats], Floats]
    mass: Callable[[Floats, Floats], Floats]
    """From a weight and the sum of its classes' terms: weight × impurity."""

    def of(self, counts: Floats) -> Floats:
        """The impurity of class counts, which lie along the last axis."""
        shares = counts / np.maximum(counts.sum(axis=-1, keepdims=True), _TINY)
        terms = self.term(shares).sum(axis=-1, keepdims=True)
        return np.asarray(np.maximum(self.mass(np.ones_like(terms), terms), 0.0)[..., 0] + 0.0)


ENTROPY = Impurity(xlog2x, lambda weight, terms: xlog2x(weight) - terms)
GINI = Impurity(np.square, lambda weight, terms: weight - terms / np.maximum(weight, _TINY))


@dataclass(frozen=True)
class Criterion:
    title: str
    impurity: Impurity
    is_ratio: bool = False

    def merits(self, decrease: Floats, split_info: Floats, allowed: Bools) -> tuple[Floats, Bools]:
        """Each feature's merit and whether it may be chosen. Features lie along the first axis."""
        if not self.is_ratio:
            return decrease, allowed
        mean = np.where(allowed, decrease, 0).sum(axis=0) / np.maximum(allowed.sum(axis=0), 1)
        return decrease / np.maximum(split_info, _TINY), allowed & (decrease >= mean - TIE)


CRITERIA = {
    "gain": Criterion(N_("Information gain (ID3)"), ENTROPY),
    "ratio": Criterion(N_("Gain ratio"), ENTROPY, is_ratio=True),
    "gini": Criterion(N_("Gini index"), GINI),
}


def best(merit: Floats, eligible: Bools) -> Bools:
    """The eligible features that share the highest merit. The first of them is chosen."""
    top = np.where(eligible, merit, -np.inf).max(axis=0, initial=-np.inf)
    return np.asarray(eligible & (merit >= top - TIE))
