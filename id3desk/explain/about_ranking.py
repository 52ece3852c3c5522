"""The ranking at a node as a reader sees it: its columns, its places and a remark."""

from collections.abc import Iterable

from id3desk.engine.search.candidates import Candidate, Standing
from id3desk.engine.search.ranking import Ranking
from id3desk.engine.tree import Reason
from id3desk.explain import about_choice, about_node, rounding
from id3desk.explain.criteria import Column, telling_of
from id3desk.explain.notation import inline, notation, signs_of
from id3desk.i18n import _, sentences


def columns(ranking: Ranking) -> list[Column]:
    """The last is the one that decides."""
    return telling_of(ranking.settings).columns(ranking.has_gaps)


def remark(ranking: Ranking) -> str:
    """What a reader needs to make sense of the ranking."""
    if (chosen := ranking.chosen) is None:
        return "" if ranking.reason is Reason.UNDECIDED else about_node.ranking_leaf_reason(ranking)
    gaps = mean = fooled = ""
    if ranking.has_gaps and ranking.settings.impurity.in_bits:
        gaps = _(
            "Gain = ρ × ({before} − {after}), where D′ leaves out the missing values.",
            before=inline(notation().entropy, rows="D′"),
            after=inline(notation().conditional, rows="D′"),
        )
    if any(each.standing is Standing.BELOW_MEAN for each in ranking.candidates):
        mean = _(
            "A gain below the mean, {mean}, is ruled out.",
            mean=rounding.score(ranking.mean_gain or 0),
        )
    # A row of a table of counts stands for many, which do share their branch.
    one_each = len(chosen.branches) == len(ranking.sample) >= max(5, ranking.weight - 1e-9)
    if one_each and not (ranking.data.is_regression or ranking.settings.rule.uses_split_info):
        fooled = _(
            "{name} gives each row its own branch, and so says nothing of new rows. "
            "The gain ratio holds back features with many values.",
            name=chosen.name,
        )
    raised = about_choice.verdict(ranking, chosen) if ranking.raised else ""
    return sentences([raised, about_choice.tie(ranking), mean, gaps, fooled])


def places(ranking: Ranking) -> list[str]:
    """Each candidate's place. Those that tie share one."""
    if ranking.reason is Reason.UNDECIDED:
        return [""] * len(ranking.candidates)
    found: list[str] = []
    for tier in ranking.tiers:
        found += [str(len(found) + 1)] * len(tier)
    return found


def node_impurity(ranking: Ranking) -> str:
    name = inline(signs_of(ranking.settings.impurity).impurity)
    return f"{name} = {telling_of(ranking.settings).show(ranking.impurity)}"


def candidate_name(candidate: Candidate) -> str:
    return candidate.split.title


def in_column_order(candidates: Iterable[Candidate]) -> list[Candidate]:
    return sorted(candidates, key=lambda each: each.index)
