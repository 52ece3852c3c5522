"""What each pruning method is called, and how it explains its decision at a node."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np

from id3desk.engine.pruning.methods import while_growing
from id3desk.engine.settings import Settings
from id3desk.engine.tree import Pruning
from id3desk.explain import rounding
from id3desk.i18n import N_, _, ngettext, sentences
from id3desk.table.arrays import Ints

Figures = Mapping[str, float]


def _validation(figures: Figures, settings: Settings) -> str:
    if settings.impurity.for_numbers:
        return _(
            "Squared error on the validation rows that reach this node: "
            "{leaf} as a leaf, {split} when split.",
            leaf=rounding.amount(figures["as_leaf"]),
            split=rounding.amount(figures["as_split"]),
        )
    return _(
        "Validation rows that reach this node and come out wrong: "
        "{leaf} as a leaf, {split} when split.",
        leaf=rounding.weight(figures["as_leaf"]),
        split=rounding.weight(figures["as_split"]),
    )


def _estimates(figures: Figures, settings: Settings) -> str:
    if "wrong_as_leaf" in figures:
        return _(
            "Its branches get no fewer training rows wrong ({split}) than a leaf would ({leaf}).",
            leaf=rounding.weight(figures["wrong_as_leaf"]),
            split=rounding.weight(figures["wrong_as_split"]),
        )
    leaf, split = map(rounding.score, (figures["as_leaf"], figures["as_split"]))
    if "as_raised" not in figures:
        return _("Estimated errors: {leaf} as a leaf, {split} when split.", leaf=leaf, split=split)
    return _(
        "Estimated errors: {leaf} as a leaf, {split} when split, "
        "{raised} with its heaviest branch raised.",
        leaf=leaf,
        split=split,
        raised=rounding.score(figures["as_raised"]),
    )


def weakest_link(figures: Figures) -> tuple[str, str]:
    """The formula for g(t) with the figures put in, and its value."""
    as_leaf, as_split = figures["as_leaf"], figures["as_split"]
    # R(Tₜ) comes of a subtraction, which leaves a tiny number in place of 0.
    as_split = as_split if as_split > 1e-12 * as_leaf else 0.0
    leaf, split, g = map(rounding.amount, (as_leaf, as_split, figures["g"]))
    return f"({leaf} − {split}) ÷ ({figures['leaves']:.0f} − 1)", g


def _cost(figures: Figures, settings: Settings) -> str:
    return _(
        "Each extra leaf here lowers the cost R by {formula}, and a leaf's price is α = {alpha}.",
        formula=" = ".join(["g(t)", *weakest_link(figures)]),
        alpha=rounding.amount(figures["alpha"]),
    )


def _chi_squared(figures: Figures, settings: Settings) -> str:
    return ngettext(
        "χ² = {statistic} with {n} degree of freedom, so p = {chance}; "
        "a split needs p ≤ {level:g}.",
        "χ² = {statistic} with {n} degrees of freedom, so p = {chance}; "
        "a split needs p ≤ {level:g}.",
        figures["freedom"],
        statistic=rounding.score(figures["chi_squared"]),
        chance=rounding.amount(figures["p_value"]),
        level=settings.significance,
    )


@dataclass(frozen=True)
class Column:
    """Of the table of decisions. It shows the first of its figures that a node has."""

    title: str
    names: tuple[str, ...]
    show: Callable[[float], str] = rounding.weight

    def text(self, figures: Figures) -> str:
        return next((self.show(figures[name]) for name in self.names if name in figures), "")


def _validation_layout(settings: Settings) -> tuple[str, list[Column]]:
    if settings.impurity.for_numbers:
        caption, show = _("The figures are squared errors on the validation rows."), rounding.amount
        leaf, split = _("SSE as leaf"), _("SSE if split")
    else:
        caption, show = _("The figures are validation rows that come out wrong."), rounding.weight
        leaf, split = _("Errors as leaf"), _("Errors if split")
    return caption, [Column(leaf, ("as_leaf",), show), Column(split, ("as_split",), show)]


def _estimates_layout(settings: Settings) -> tuple[str, list[Column]]:
    caption = _(
        "The figures are estimated errors. A subtree that is no better than a leaf even on the "
        "training rows is collapsed first, and its figures are the rows that it gets wrong."
    )
    return caption, [
        Column(_("As a leaf"), ("wrong_as_leaf", "as_leaf"), rounding.score),
        Column(_("When split"), ("wrong_as_split", "as_split"), rounding.score),
        Column(_("Raised"), ("as_raised",), rounding.score),
    ]


def _chi_squared_layout(settings: Settings) -> tuple[str, list[Column]]:
    return _("A split is tested only once all its branches are leaves."), [
        Column("χ²", ("chi_squared",), rounding.score),
        Column(_("df"), ("freedom",)),
        Column("p", ("p_value",), rounding.amount),
    ]


@dataclass(frozen=True)
class PruningWording:
    title: str
    short_title: str
    """For the toolbar."""
    line: str
    """What it does and who uses it, beside the choice."""
    principle: str
    evidence: Callable[[Figures, Settings], str]
    settings: tuple[str, ...] = ()
    """The names of the settings that only matter under it."""
    layout: Callable[[Settings], tuple[str, list[Column]]] = lambda _settings: ("", [])
    """The caption and the columns of its table of decisions."""


PRUNINGS = {
    "none": PruningWording(
        N_("None"),
        N_("None"),
        N_("The tree is kept as it was grown, as in ID3."),
        N_("The tree is kept as it was grown."),
        lambda *_any: "",
    ),
    "pre": PruningWording(
        N_("Pre-pruning"),
        N_("Pre-pruning"),
        N_("Refuses a split that does no better on the validation rows, as in Zhou Zhihua."),
        N_("Pre-pruning refuses a split unless it does better on the validation rows than a leaf."),
        _validation,
        ("validation_share", "seed"),
        _validation_layout,
    ),
    "post": PruningWording(
        N_("Post-pruning"),
        N_("Post-pruning"),
        N_("Cuts a subtree where a leaf does better on the validation rows, as in Zhou Zhihua."),
        N_(
            "Post-pruning goes from the bottom up, and makes a node a leaf "
            "where that does better on the validation rows than its subtree."
        ),
        _validation,
        ("validation_share", "seed"),
        _validation_layout,
    ),
    "error": PruningWording(
        N_("Error-based (C4.5)"),
        N_("Error-based pruning"),
        N_("Cuts by the errors that it expects on new rows, as in C4.5 and Weka's J48."),
        N_(
            "From the bottom up, C4.5 estimates the errors of a node as a leaf, with its branches, "
            "and with its heaviest branch raised in its place. "
            "It takes the simplest that is within 0.1 of the others."
        ),
        _estimates,
        ("confidence",),
        _estimates_layout,
    ),
    "cost": PruningWording(
        N_("Cost-complexity (CART)"),
        N_("Cost-complexity pruning"),
        N_("Cuts the weakest link again and again, as in Breiman and Li Hang."),
        N_(
            "Cost-complexity pruning charges α for each leaf. g(t) is how much each extra leaf "
            "under a node lowers the cost R. The node with the least g(t), the weakest link, "
            "is pruned for as long as that is at most α."
        ),
        _cost,
        ("alpha", "cost", "seed"),
    ),
    "chi": PruningWording(
        N_("χ² test"),
        N_("χ² pruning"),
        N_("Cuts the splits that chance could explain, as in Russell and Norvig."),
        N_(
            "From the bottom up, a split whose branches are all leaves is removed "
            "unless a χ² test finds that chance would seldom part the classes so well."
        ),
        _chi_squared,
        ("significance",),
        _chi_squared_layout,
    ),
}


def decision(settings: Settings, figures: Figures, pruned: bool) -> str:
    """In one word."""
    if figures.get("raised"):
        return _("raise")
    if not pruned:
        return _("keep")
    if "wrong_as_leaf" in figures:
        return _("collapse")
    return _("refuse") if while_growing(settings) else _("prune")


def verdict(settings: Settings, figures: Figures, pruned: bool) -> str:
    if figures.get("raised"):
        outcome = _(
            "This split gives way to its heaviest branch, which is counted and pruned again."
        )
    elif not pruned:
        outcome = _("This split is kept.")
    elif while_growing(settings) and settings.impurity.for_numbers:
        outcome = _("Pre-pruning refuses to split this node, as the error would not fall.")
    elif while_growing(settings):
        outcome = _("Pre-pruning refuses to split this node.")
    else:
        outcome = _("This node is pruned.")
    return sentences([outcome, PRUNINGS[settings.prune].evidence(figures, settings)])


def origin_of_alpha(record: Pruning) -> str:
    alpha = rounding.amount(record.summary["alpha"][0])
    if "test_loss" not in record.summary:
        return _("α is set to {alpha}.", alpha=alpha)
    return _(
        "α = {alpha} was chosen by testing: "
        "it gives the smallest subtree with the least test error.",
        alpha=alpha,
    )


def in_order_of_weighing(record: Pruning) -> Ints:
    """The nodes of the unpruned tree that pruning decides on."""
    full, evidence = record.unpruned, record.evidence
    if "order" in record.summary:
        order = record.summary["order"].astype(np.intp)
        # The weakest link that is kept ends the pruning.
        return order[: np.count_nonzero(record.pruned[order]) + 1]
    is_weighed = np.asarray(~np.isnan(list(evidence.values())).all(axis=0))
    # Pre-pruning, and C4.5's collapsing, go from the top and never look under what they remove.
    if while_growing(full.settings):
        reached = full.survivors(record.pruned)
        return np.asarray(reached[is_weighed[reached]])
    collapsed = ~np.isnan(evidence.get("wrong_as_leaf", np.full(len(full), np.nan)))
    reached = full.survivors(collapsed)
    rest = reached[(is_weighed & ~collapsed)[reached]]
    return np.append(
        reached[collapsed[reached]], rest[np.argsort(-full.depth[rest], kind="stable")]
    )
