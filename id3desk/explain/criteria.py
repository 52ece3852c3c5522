"""How each criterion is taught: which figures are worked out, and which of them decides."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum

import numpy as np

from id3desk.engine.criteria import CRITERIA, Impurity
from id3desk.engine.search.candidates import Candidate
from id3desk.engine.settings import Settings
from id3desk.engine.tree import Tree
from id3desk.explain import rounding
from id3desk.explain.impurities import WORDINGS, Wording
from id3desk.explain.notation import inline, is_written_out, notation, signs_of
from id3desk.i18n import N_, _


class Quantity(Enum):
    """A figure of a candidate, by the name of its attribute there."""

    KNOWN_SHARE = "known_share"
    REMAINDER = "remainder"
    DECREASE = "decrease"
    SPLIT_INFO = "split_info"
    RATIO = "ratio"

    def of(self, candidate: Candidate) -> float:
        return float(getattr(candidate, self.value))


@dataclass(frozen=True)
class Column:
    """Of the ranking."""

    title: str
    meaning: str
    quantity: Quantity
    show: Callable[[float], str]

    def text(self, candidate: Candidate) -> str:
        return self.show(self.quantity.of(candidate))


@dataclass(frozen=True)
class Telling:
    """Compares the splits by how much impurity they remove."""

    title: str
    criterion: str

    @property
    def impurity(self) -> Impurity:
        return CRITERIA[self.criterion].impurity

    @property
    def wording(self) -> Wording:
        return WORDINGS[self.impurity]

    def show(self, value: float) -> str:
        """An impurity. That of a number has the target's unit, and may be of any size."""
        return rounding.amount(value) if self.impurity.for_numbers else rounding.score(value)

    @property
    def merit_name(self) -> str:
        return _(self.wording.decrease)

    def deciding_name(self, quantity: Quantity) -> str:
        """The name of the figure that decides between the features."""
        return _(self.wording.remainder) if quantity is Quantity.REMAINDER else self.merit_name

    @property
    def ranking_title(self) -> str:
        return _("Gain ranking") if self.criterion == "gain" else _("Feature ranking")

    def quantities(self, has_gaps: bool) -> tuple[Quantity, ...]:
        """What a student works out for each candidate, in order. The last one decides."""
        return Quantity.REMAINDER, Quantity.DECREASE

    def sign(self, quantity: Quantity) -> str:
        """The template of its symbol."""
        signs = signs_of(self.impurity)
        return {
            Quantity.REMAINDER: signs.remainder,
            Quantity.DECREASE: signs.decrease,
            Quantity.SPLIT_INFO: notation().split_info,
            Quantity.RATIO: notation().ratio,
        }[quantity]

    def columns(self, has_gaps: bool) -> list[Column]:
        """The last is the one that decides."""
        meaning = _("The share of the rows that know this feature")
        known = [Column("ρ", meaning, Quantity.KNOWN_SHARE, rounding.score)] * has_gaps
        return known + self._columns(has_gaps)

    def _columns(self, has_gaps: bool) -> list[Column]:
        name, left = _(self.wording.remainder), _("The impurity that is left after the split")
        removed = _("The decrease in impurity; the largest wins")
        return [
            Column(name[:1].upper() + name[1:], left, Quantity.REMAINDER, self.show),
            Column("Δ" + self.wording.symbol, removed, Quantity.DECREASE, self.show),
        ]

    def caption(self, tree: Tree, node: int) -> str:
        """The figure on a split in a picture."""
        return f"Δ{self.wording.symbol} {self.show(tree.merit[node])}"

    def tried(self, name: str, candidate: Candidate) -> str:
        return _(
            "Splitting on {name} would give a {measure} of {index}, a decrease of {decrease}.",
            measure=_(self.wording.remainder),
            name=name,
            index=self.show(candidate.remainder),
            decrease=self.show(candidate.decrease),
        )

    def beaten(self, name: str, best: str, has_gaps: bool) -> str:
        return _(
            "{name} is not chosen: {best} has a higher {merit}.",
            name=name,
            best=best,
            merit=self.merit_name,
        )

    def wins(self, name: str, has_gaps: bool) -> str:
        return _("{name} is chosen: it has the highest {merit}.", name=name, merit=self.merit_name)


class ByRemainder(Telling):
    """Compares what the splits leave, as textbooks do the Gini index.

    With gaps the lowest remainder need not win, so then the decrease has the last word.
    """

    def quantities(self, has_gaps: bool) -> tuple[Quantity, ...]:
        return super().quantities(has_gaps)[: 1 + has_gaps]

    def _columns(self, has_gaps: bool) -> list[Column]:
        return super()._columns(has_gaps)[:: 1 if has_gaps else -1]

    def caption(self, tree: Tree, node: int) -> str:
        if tree.split_feature(node).has_missing:
            return super().caption(tree, node)
        before = tree.statistics.take(np.array([node])).impurity(self.impurity).item()
        left = self.show(before - tree.merit[node])
        return _("{symbol} after split {score}", symbol=self.wording.symbol, score=left)

    def beaten(self, name: str, best: str, has_gaps: bool) -> str:
        if has_gaps:
            return super().beaten(name, best, has_gaps)
        index = _(self.wording.remainder)
        return _(
            "{name} is not chosen: {best} has a lower {index}.", name=name, best=best, index=index
        )

    def wins(self, name: str, has_gaps: bool) -> str:
        if has_gaps:
            return super().wins(name, has_gaps)
        return _(
            "{name} is chosen: it has the lowest {index}.",
            name=name,
            index=_(self.wording.remainder),
        )


class ByGain(Telling):
    """Entropy, whose figures have names of their own."""

    def _columns(self, has_gaps: bool) -> list[Column]:
        left = _("Conditional entropy: what is left after the split")
        removed = _("Information gain: the entropy that the split removes")
        conditional = inline(notation().conditional, rows="D′" if has_gaps else "D")
        if is_written_out(notation().conditional) and (has_gaps or self.criterion != "gain"):
            conditional = _("Weighted")  # The sum would leave no room for the further columns.
        return [
            Column(conditional, left, Quantity.REMAINDER, self.show),
            Column(_("Gain"), removed, Quantity.DECREASE, self.show),
        ]

    def caption(self, tree: Tree, node: int) -> str:
        return _("gain {score}", score=self.show(tree.merit[node]))

    def tried(self, name: str, candidate: Candidate) -> str:
        return _(
            "Splitting on {name} would leave an entropy of {left}, a gain of {gain}.",
            name=name,
            left=self.show(candidate.remainder),
            gain=self.show(candidate.decrease),
        )


class ByRatio(ByGain):
    @property
    def merit_name(self) -> str:
        return _("gain ratio")

    def quantities(self, has_gaps: bool) -> tuple[Quantity, ...]:
        return *super().quantities(has_gaps), Quantity.SPLIT_INFO, Quantity.RATIO

    def _columns(self, has_gaps: bool) -> list[Column]:
        sign = inline(notation().split_info).removesuffix("(A)")
        sizes = _("Split information: the entropy of the branches' sizes")
        return [
            *super()._columns(has_gaps),
            Column(sign, sizes, Quantity.SPLIT_INFO, self.show),
            Column(_("Ratio"), _("Gain divided by split information"), Quantity.RATIO, self.show),
        ]

    def caption(self, tree: Tree, node: int) -> str:
        return _("ratio {score}", score=self.show(tree.merit[node]))

    def tried(self, name: str, candidate: Candidate) -> str:
        return _(
            "Splitting on {name} would gain {gain}, a gain ratio of {ratio}.",
            name=name,
            gain=self.show(candidate.decrease),
            ratio=self.show(candidate.ratio),
        )


TELLINGS = {
    each.criterion: each
    for each in (
        ByGain(N_("Information gain (ID3)"), "gain"),
        ByRatio(N_("Gain ratio"), "ratio"),
        ByRemainder(N_("Gini index"), "gini"),
        Telling(N_("Classification error"), "error"),
        Telling(N_("Variance"), "variance"),
        Telling(N_("Standard deviation"), "deviation"),
    )
}


def telling_of(settings: Settings) -> Telling:
    return TELLINGS[settings.criterion]
