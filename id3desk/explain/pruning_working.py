"""The arithmetic behind one decision of pruning, for the steps and for the table alike."""

from statistics import NormalDist

import numpy as np

from id3desk.engine.pruning.error_based import estimated_errors
from id3desk.engine.tree import Pruning, evidence_at
from id3desk.explain import about_pruning, rounding
from id3desk.explain.formula import Formula, Result, Script, added, equation
from id3desk.i18n import _

_G = ("(R(t) − R(T", Script("t"), ")) ÷ (|T", Script("t"), "| − 1)")
_MOST_LEAVES = 6


def decision_working(record: Pruning, node: int) -> tuple[tuple[Formula, ...], tuple[str, ...]]:
    """The formulas at a node of the unpruned tree, and notes on their symbols."""
    figures = evidence_at(record.evidence, node) or {}
    if "g" in figures:
        filled, g = about_pruning.weakest_link(figures)
        return (equation(("g(t)",), [_G, ("= " + filled,)], Result(g)),), ()
    settings = record.unpruned.settings
    if settings.prune == "error" and "as_leaf" in figures:
        formulas = _as_leaf(record, node, figures), _when_split(record, node, figures)
        return formulas, _about_the_limit(settings.confidence)
    return (), ()


def _estimate(record: Pruning, node: int) -> str:
    statistics = record.unpruned.statistics.take(np.array([node]))
    rows, wrong = map(rounding.weight, (statistics.weight.item(), statistics.loss.item()))
    return f"{rows} × U({wrong}, {rows})"


def _as_leaf(record: Pruning, node: int, figures: about_pruning.Figures) -> Formula:
    rows, errors = record.unpruned.weight[node], figures["as_leaf"]
    product = f"= {rounding.weight(rows)} × {errors / rows:.5f}"
    terms = [("N × U(E, N)",), ("= ", _estimate(record, node)), (product,)]
    return equation((_("As a leaf"),), terms, Result(rounding.score(errors)))


def _when_split(record: Pruning, node: int, figures: about_pruning.Figures) -> Formula:
    """The branches that are still split have been worked out already, and make one term."""
    full, total = record.unpruned, figures["as_split"]
    children = full.children(node)
    leaves = [each for each in children if full.is_leaf(each) or record.pruned[each]]
    leaves = leaves[:_MOST_LEAVES]
    statistics = full.statistics.take(np.array(leaves, dtype=np.intp))
    errors = estimated_errors(statistics, full.settings.confidence).tolist() if leaves else []
    parts = [_estimate(record, leaf) for leaf in leaves]
    if len(leaves) < len(children):
        parts.append(_("the other branches") if leaves else _("the sum over its branches"))
        errors.append(total - sum(errors))
    filled = [("=",), *added((rounding.score(each),) for each in errors)] if leaves else []
    terms = [*added((part,) for part in parts), *filled]
    return equation((_("When split"),), terms, Result(rounding.score(total)))


def _about_the_limit(confidence: float) -> tuple[str, str]:
    exact = f"1 − {confidence:g}^(1/N)"
    return (
        _(
            "A leaf gets E of its N rows wrong. U is the upper limit of its error rate "
            "at a confidence of {confidence:g}.",
            confidence=confidence,
        ),
        _(
            "U = {limit}, where f = (E + 0.5) ÷ N and z = {z}. "
            "For E = 0 it is {exact}, and it is interpolated up to E = 1.",
            limit="(f + z²/(2N) + z√(f(1 − f)/N + z²/(4N²))) ÷ (1 + z²/N)",
            z=rounding.score(-NormalDist().inv_cdf(confidence)),
            exact=exact,
        ),
    )
