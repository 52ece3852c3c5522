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
class Wording:
    """How an impurity is written and spoken of, in every working, exercise and report."""

    symbol: str
    lead: str
    each: str
    """Follows `lead` for each class's share p, and starts with its sign. [x] is low, [^x] high."""
    in_sheet: str
    """The same for a spreadsheet, from a range of counts and their total."""
    name: str
    index: str
    """The name of what is left after a split."""
    decrease: str
    definition: str
    hint: str


@dataclass(frozen=True, eq=False)
class Impurity:
    """A measure built from one term per class, which lets sums over many nodes be shared."""

    term: Callable[[Floats], Floats]
    mass: Callable[[Floats, Floats], Floats]
    """From a weight and the sum of its classes' terms: weight × impurity."""
    wording: Wording

    def of(self, counts: Floats) -> Floats:
        """The impurity of class counts, which lie along the last axis."""
        shares = counts / np.maximum(counts.sum(axis=-1, keepdims=True), _TINY)
        terms = self.term(shares).sum(axis=-1, keepdims=True)
        return np.asarray(np.maximum(self.mass(np.ones_like(terms), terms), 0.0)[..., 0] + 0.0)


ENTROPY = Impurity(
    xlog2x,
    lambda weight, terms: xlog2x(weight) - terms,
    Wording(
        symbol="H",
        lead="",
        each="− p log[2] p",
        in_sheet="-SUMPRODUCT({counts}/{total}*LN({counts}/{total}+({counts}=0)))/LN(2)",
        name=N_("entropy"),
        index=N_("conditional entropy"),
        decrease=N_("gain"),
        definition=N_(
            "Entropy measures how mixed the classes of a set of rows D are, where p is each "
            "class's share. It is 0 for a single class, and 1 for two classes of equal size."
        ),
        hint=N_("For each class take its share p of the rows, and add up −p log₂ p."),
    ),
)
GINI = Impurity(
    np.square,
    lambda weight, terms: weight - terms / np.maximum(weight, _TINY),
    Wording(
        symbol="Gini",
        lead="1",
        each="− (p)[^2]",
        in_sheet="1-SUMSQ({counts})/{total}^2",
        name=N_("Gini impurity"),
        index=N_("Gini index"),
        decrease=N_("Gini decrease"),
        definition=N_(
            "Gini impurity is the chance that two rows drawn from D differ in class, where p is "
            "each class's share. A feature's Gini index weights it over the branches Dv, and the "
            "lowest wins."
        ),
        hint=N_("For each class take its share p of the rows. Add up p² and subtract that from 1."),
    ),
)


@dataclass(frozen=True)
class Criterion:
    title: str
    impurity: Impurity
    is_ratio: bool = False

    @property
    def by_index(self) -> bool:
        """Textbooks compare gains under entropy, but otherwise the impurity that a split leaves."""
        return self.impurity is not ENTROPY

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
