"""The arithmetic behind a score, with the real counts put in. Every figure is the engine's."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

import numpy as np

from id3desk.engine.criteria import ENTROPY, GINI
from id3desk.engine.partition import LEAST_SHARE
from id3desk.engine.search.candidates import Candidate
from id3desk.engine.search.ranking import Ranking
from id3desk.engine.search.scores import Tried
from id3desk.engine.splits import ValueSet
from id3desk.engine.tree import Reason
from id3desk.explain import about_choice, about_node
from id3desk.explain.criteria import Quantity, telling_of
from id3desk.explain.formula import (
    CountTable,
    Formula,
    Fraction,
    Result,
    Term,
    Working,
    added,
    equation,
)
from id3desk.explain.impurity_working import Rows, class_terms, impurity_working
from id3desk.explain.notation import symbol
from id3desk.explain.rounding import count, score, weight
from id3desk.i18n import _
from id3desk.table.values import Numeric

if TYPE_CHECKING:
    from id3desk.explain.chart import Chart

_MOST_BRANCHES = 20
_MOST_TRIED = 511
"""As many as there are ways to part ten values in two."""
_KNOWN = "D′"


def counts_only(working: Working) -> Working:
    """The table with nothing worked out."""
    table, width = working.table, 1 + working.givens
    rows = tuple(row[:width] for row in table.rows)
    return Working(
        working.subject,
        "",
        CountTable(table.header[:width], rows, table.total[:width]),
        (),
        working.givens,
    )


def node_working(ranking: Ranking) -> Working:
    """A node's own impurity, and why it is a leaf if it is one."""
    part, rows = impurity_working(ranking), Rows(ranking.statistics, 0, slice(None))
    is_leaf = ranking.reason not in (Reason.SPLIT, Reason.UNDECIDED)
    return Working(
        _("Leaf") if is_leaf else _("Node"),
        about_node.ranking_leaf_reason(ranking) if is_leaf else "",
        CountTable(("", *part.header()), (), (_("All"), *part.cells(rows))),
        (part.formula(rows, is_result=True),),
        part.givens,
        basis=tuple(part.basis(rows)),
    )


def feature_working(ranking: Ranking, candidate: Candidate) -> Working:
    part, split = impurity_working(ranking), candidate.split
    data = _KNOWN if candidate.missing else "D"
    taken = split.branches(ranking.node.values(ranking.data.features[candidate.index]))
    known = Rows(candidate.known, 0, taken >= 0, data)
    shown = candidate.branches[:_MOST_BRANCHES].tolist()
    statistics = candidate.statistics.take(np.arange(len(shown)))
    branches = [
        Rows(statistics, place, taken == branch, data, split.label(branch))
        for place, branch in enumerate(shown)
    ]
    header = candidate.name, *part.header()
    lines = [(each.branch, *part.cells(each)) for each in branches]
    if hidden := len(candidate.branches) - len(shown):
        lines.append((_("{count:,} more", count=hidden), *["…"] * (len(header) - 1)))
    total = _("Known") if candidate.missing else _("All"), *part.cells(known)
    details = [formula for each in branches for formula in (*part.basis(each), part.formula(each))]
    tried = ranking.tried(candidate)
    chart = _chart(ranking, candidate, tried) if tried else None
    return Working(
        candidate.name,
        about_choice.verdict(ranking, candidate),
        CountTable(header, tuple(lines), total),
        (part.formula(known), *_steps(ranking, candidate, data)),
        part.givens,
        tuple(part.basis(known)),
        (*details, *part.totals(candidate.statistics, data, candidate.name)),
        tuple(filter(None, _remarks(ranking, candidate, tried))),
        chart,
        _listed(ranking, candidate, tried) if tried and not chart else None,
    )


def _steps(ranking: Ranking, candidate: Candidate, data: str) -> Iterator[Formula]:
    telling = telling_of(ranking.settings)
    show, quantities = telling.show, telling.quantities(ranking.has_gaps)
    known = weight(candidate.sizes.sum())
    difference = f"{show(candidate.impurity)} − {show(candidate.remainder)}"
    scaled: Term = (Fraction(known, weight(ranking.weight)), f" × ({difference})")
    charged = [(f"− {score(candidate.charge)}",)] if candidate.charge else []
    terms: dict[Quantity, Iterable[Term]] = {
        Quantity.REMAINDER: added(
            (Fraction(weight(size), known), f" × {show(impurity)}")
            for size, impurity in zip(candidate.sizes, candidate.impurities, strict=True)
        ),
        Quantity.DECREASE: [scaled if candidate.missing else (difference,), *charged],
        Quantity.SPLIT_INFO: class_terms(ENTROPY, np.append(candidate.sizes, candidate.missing)),
        Quantity.RATIO: [(Fraction(score(candidate.decrease), score(candidate.split_info)),)],
    }
    # The decrease is always shown, even where a textbook would stop before it.
    for each in dict.fromkeys([*quantities[:1], Quantity.DECREASE, *quantities]):
        name = symbol(
            telling.sign(each), candidate.name, data if each is Quantity.REMAINDER else "D"
        )
        value = show(each.of(candidate))
        yield equation(name, terms[each], Result(value) if each is quantities[-1] else value)


def _chart(ranking: Ranking, candidate: Candidate, tried: Tried) -> Chart | None:
    from id3desk.explain.curves import threshold_chart

    if tried.thresholds is None or not isinstance(feature := candidate.feature, Numeric):
        return None
    telling, cut = telling_of(ranking.settings), candidate.threshold or 0.0
    best = cut, candidate.decrease + candidate.charge
    return threshold_chart(
        feature, _(telling.wording.decrease), tried.thresholds, tried.decrease, best, telling.show
    )


def _listed(ranking: Ranking, candidate: Candidate, tried: Tried) -> CountTable | None:
    """Every value or set that was tried. Two values can be parted in only one way."""
    if len(tried.decrease) <= (2 if isinstance(candidate.split, ValueSet) else 1):
        return None
    telling = telling_of(ranking.settings)
    titles = {each.quantity: each.title for each in telling.columns(ranking.has_gaps)}
    lines = []
    for place, decrease in enumerate(tried.decrease[:_MOST_TRIED].tolist()):
        split, remainder = tried.split(place), candidate.impurity - decrease / candidate.known_share
        figures = map(telling.show, (max(remainder, 0), decrease)) if decrease >= 0 else ("–", "–")
        lines.append((split.label(0), *figures, "√" * (split.record() == candidate.split.record())))
    if len(tried.decrease) > _MOST_TRIED:
        lines.append((_("{count:,} more", count=len(tried.decrease) - _MOST_TRIED), "…", "…", ""))
    return CountTable(
        (_("Tried"), titles[Quantity.REMAINDER], titles[Quantity.DECREASE], ""), tuple(lines)
    )


def _remarks(ranking: Ranking, candidate: Candidate, tried: Tried | None) -> Iterator[str]:
    settings, show = ranking.settings, telling_of(ranking.settings).show
    yield from _about_gaps(ranking, candidate)
    if candidate.charge:
        yield _(
            "C4.5 takes {charge} off the gain: log₂ of the thresholds tried, divided by the rows.",
            charge=score(candidate.charge),
        )
    if isinstance(candidate.split, ValueSet) and not settings.subsets:
        yield _("This is a two-way split, as in CART: the best value against the rest.")
    elif isinstance(candidate.split, ValueSet):
        yield _("This is a two-way split, as in CART: the best set of values against the rest.")
    if tried and not tried.is_exact:
        yield _(
            "With more than 10 values, only cuts along their sorted order are tried, "
            "so a better set may exist."
        )
    if settings.rule.uses_split_info:
        yield _(
            "The split information is the entropy of the branches' sizes; "
            "missing values are one more branch."
        )
    is_own = candidate is not ranking.by_hand and candidate is not ranking.raised
    if tried and isinstance(candidate.feature, Numeric) and is_own:
        yield _about_thresholds(ranking, candidate, len(tried.decrease))
    if settings.impurity is GINI and len(candidate.branches) > 2:
        yield _("Each value has its own branch here. CART's two-way splits give other figures.")
    if ranking.sample.shares is not None and (ranking.sample.shares < 1).any():
        yield _("Weights are not whole, because rows with a missing value were divided higher up.")
    before, after = (float(show(each)) for each in (candidate.impurity, candidate.remainder))
    if show(before - after) != show(candidate.decrease) and not (
        candidate.missing or candidate.charge
    ):
        yield _("The last digit differs because each figure is rounded only for display.")


def _about_gaps(ranking: Ranking, candidate: Candidate) -> Iterator[str]:
    if candidate.filled:
        rows, name = about_node.rows_text(candidate.filled), candidate.name
        if ranking.settings.missing == "commonest" or ranking.data.is_regression:
            (value,) = ranking.node.commonest(ranking.data.features[candidate.index]).tolist()
            yield _(
                "{name} is missing in {rows}, which count as {value}: "
                "the commonest value or the median here.",
                name=name,
                rows=rows,
                value=candidate.feature.spell(value),
            )
        else:
            yield _(
                "{name} is missing in {rows}, which take the commonest value "
                "or the median of their own class here.",
                name=name,
                rows=rows,
            )
    if not candidate.missing:
        return
    yield _(
        "D′ is the {known} of {all} rows whose {name} is known; "
        "the result is scaled by their share, ρ.",
        known=count(candidate.sizes.sum()),
        all=count(ranking.weight),
        name=candidate.name,
    )
    sample, feature = ranking.sample, ranking.data.features[candidate.index]
    least = 1 if sample.shares is None else sample.shares[~feature.known[sample.rows]].min()
    if least * candidate.sizes.min() / candidate.sizes.sum() < LEAST_SHARE * (1 - 1e-9):
        yield _("A share of less than 1% of a row counts here, but is not passed to a branch.")


def _about_thresholds(ranking: Ranking, candidate: Candidate, count: int) -> str:
    best = candidate.feature.spell(candidate.threshold or 0.0)
    if not ranking.settings.restricts_splits or not candidate.is_within_limits:
        return _(
            "Each midpoint between neighbouring values is tried ({count:,} in all); "
            "{best} is the best.",
            count=count,
            best=best,
        )
    if ranking.settings.follows_c45:
        return _(
            "Each cut that leaves enough rows on both sides is tried ({count:,} in all). "
            "C4.5 puts the best at {best}, "
            "the table's largest value that is not above the midpoint.",
            count=count,
            best=best,
        )
    return _(
        "Each midpoint that leaves enough rows on both sides is tried ({count:,} in all); "
        "{best} is the best.",
        count=count,
        best=best,
    )
