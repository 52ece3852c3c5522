"""Which figures the ranking shows under each criterion."""

from collections.abc import Callable
from dataclasses import dataclass

from id3desk.engine.criteria import GINI
from id3desk.engine.ranking import Candidate, Ranking
from id3desk.explain import figures
from id3desk.i18n import _


@dataclass(frozen=True)
class Figure:
    title: str
    meaning: str
    of: Callable[[Candidate], float]

    def text(self, candidate: Candidate) -> str:
        return figures.score(self.of(candidate))


def figures_shown(ranking: Ranking) -> list[Figure]:
    """The last is the one that the criterion is known by."""
    if ranking.settings.rule.impurity is GINI:
        return [
            Figure(
                "ΔGini", _("The decrease in impurity; the largest wins"), lambda c: c.gini_decrease
            ),
            Figure(_("Gini"), _("The Gini index: impurity after the split"), lambda c: c.gini),
        ]
    shown = [
        Figure(
            "H(D|A)",
            _("Conditional entropy: what is left after the split"),
            lambda c: c.conditional_entropy,
        ),
        Figure(_("Gain"), _("Information gain: H(D) − H(D|A)"), lambda c: c.gain),
    ]
    if ranking.settings.rule.is_ratio:
        shown.append(
            Figure(_("Ratio"), _("Gain divided by split information"), lambda c: c.gain_ratio)
        )
    return shown


def places(ranking: Ranking) -> list[str]:
    """Each candidate's place. Those that tie share one, as in 2=."""
    found: list[str] = []
    for tier in ranking.tiers:
        found += [f"{len(found) + 1}{'=' * (len(tier) > 1)}"] * len(tier)
    return found


def node_impurity(ranking: Ranking) -> str:
    if ranking.settings.rule.impurity is GINI:
        return f"Gini(D) = {figures.score(ranking.impurity)}"
    return f"H(D) = {figures.score(ranking.entropy)}"


def candidate_name(candidate: Candidate) -> str:
    cut = "" if candidate.threshold is None else f" ≤ {figures.threshold(candidate.threshold)}"
    return candidate.feature.name + cut
