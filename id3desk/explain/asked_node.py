"""What the questions at one node share: their keys, their candidates and the board so far."""

import json
from dataclasses import dataclass, replace
from functools import cached_property

from id3desk.engine.grown import GrownTree
from id3desk.engine.search.candidates import Candidate
from id3desk.engine.search.ranking import Ranking
from id3desk.explain import about_ranking
from id3desk.explain.by_pencil import (
    scale_of,
)
from id3desk.explain.criteria import Quantity, telling_of
from id3desk.explain.notation import inline
from id3desk.explain.step import Step
from id3desk.explain.working import counts_only, node_working

MOST_OPTIONS = 12


def key_for(*parts: object) -> str:
    """A question's key. Hand-ins store their answers under it, so its form must not change."""
    return json.dumps(parts, ensure_ascii=False, separators=(",", ":"))


@dataclass(frozen=True, eq=False)
class AskedNode:
    tree: GrownTree
    node: int
    ranking: Ranking
    root: Ranking | None
    """None at the root itself."""
    asks_thresholds: bool

    def key(self, quantity: str, feature: str = "") -> str:
        return key_for(self._route, quantity, feature)

    @cached_property
    def _route(self) -> object:
        return self.tree.route(self.node)

    @cached_property
    def asked(self) -> list[Candidate]:
        """In the columns' order, so that the ranking does not point at the answer."""
        return about_ranking.in_column_order(self.ranking.candidates[:MOST_OPTIONS])

    @cached_property
    def at_root(self) -> dict[int, Candidate]:
        return {each.index: each for each in self.root.candidates} if self.root else {}

    @cached_property
    def blank(self) -> Ranking:
        return self.ranking.undecided(())

    @cached_property
    def quantities(self) -> tuple[Quantity, ...]:
        return telling_of(self.ranking.settings).quantities(self.ranking.has_gaps)

    def value(self, quantity: Quantity, candidate: Candidate) -> float:
        return quantity.of(candidate) / (scale_of(self.ranking) or 1)

    def board(self, known: int) -> Step:
        """Once this many candidates have been worked out."""
        so_far = replace(self.blank, tiers=tuple((each,) for each in self.asked[:known]))
        return Step("", so_far, counts_only(node_working(self.blank)))

    def start(self) -> Step:
        return replace(self.board(0), impurity_shown=False)

    def name(self, quantity: Quantity, candidate: Candidate) -> str:
        rows = "D′" if candidate.missing and quantity is Quantity.REMAINDER else "D"
        return inline(telling_of(self.ranking.settings).sign(quantity), candidate.name, rows)

    @cached_property
    def figures(self) -> list[tuple[Candidate, str, float]]:
        """Every candidate's every figure, with its name."""
        return [
            (each, self.name(quantity, each), self.value(quantity, each))
            for each in self.asked
            for quantity in dict.fromkeys([*self.quantities, Quantity.DECREASE])
        ]
