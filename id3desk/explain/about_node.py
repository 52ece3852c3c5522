"""What is said of one node: the way to it, its answer, its ties, and why it is a leaf."""

import math
from collections.abc import Mapping

import numpy as np

from id3desk.engine.data import Schema
from id3desk.engine.search.ranking import Ranking
from id3desk.engine.settings import Settings
from id3desk.engine.statistics import ClassCounts, Moments, Statistics, majority
from id3desk.engine.tree import ROOT, Reason, Tree
from id3desk.explain import about_pruning, rounding
from id3desk.explain.criteria import telling_of
from id3desk.i18n import _, clauses, listed, named, ngettext, sentences


def branch_label(tree: Tree, node: int) -> str:
    return tree.split(tree.parent.item(node)).label(tree.branch.item(node))


def condition(tree: Tree, node: int) -> str:
    return tree.split(tree.parent.item(node)).condition(tree.branch.item(node))


def trail(tree: Tree, node: int, most: int = 4) -> str:
    """The way to a node: `All rows › Outlook = Sunny`."""
    path = tree.path(node)[1:]
    steps = [condition(tree, step) for step in path[-most:]]
    return " › ".join([_("All rows"), *(["…"] if len(path) > most else []), *steps])


def spell_answer(schema: Schema, answer: float) -> str:
    """A class's name from its code, or a mean."""
    return rounding.amount(answer) if schema.is_regression else schema.classes[int(answer)]


def answer(tree: Tree, node: int) -> str:
    return spell_answer(tree.schema, tree.statistics.answer.item(node))


def deviation(tree: Tree, node: int) -> str:
    """The standard deviation at a node of a regression tree."""
    return rounding.amount(tree.moments.variance[node] ** 0.5)


def class_weights(tree: Tree, node: int) -> dict[str, float]:
    """The classes that a node has, by name. A whole weight is an int."""
    counts = tree.class_counts
    span = counts.present.span(node)
    pairs = zip(counts.present.items[span].tolist(), counts.count[span].tolist(), strict=True)
    return {tree.schema.classes[label]: rounding.unrounded(each) for label, each in pairs}


def rows_text(weight: float) -> str:
    return ngettext("{n} row", "{n} rows", weight)


def make_up(tree: Tree, node: int, most: int = 8) -> str:
    """A node's classes with their weights, or its mean and spread."""
    if tree.schema.is_regression:
        if tree.reason[node] == Reason.UNDECIDED:  # Practise is about to ask for the spread.
            return _("mean {mean}", mean=answer(tree, node))
        spread = deviation(tree, node)
        return _("mean {mean}, standard deviation {spread}", mean=answer(tree, node), spread=spread)
    counts = class_weights(tree, node).items()
    return listed((f"{name} {rounding.weight(weight)}" for name, weight in counts), most)


def make_up_in_words(tree: Tree, node: int, most: int = 8) -> str:
    """As `make_up`, for a sentence."""
    if tree.schema.is_regression:
        return make_up(tree, node)
    counts = class_weights(tree, node).items()
    return clauses(
        (_("{label} {count}", label=name, count=rounding.weight(each)) for name, each in counts),
        most,
    )


def _support(statistics: Statistics, place: int) -> str:
    weight = statistics.weight.item(place)
    if isinstance(statistics, ClassCounts):
        right = rounding.weight(statistics.largest.item(place))
        return _("{right} of {all}", right=right, all=rounding.weight(weight))
    assert isinstance(statistics, Moments)
    if not (variance := statistics.variance.item(place)):
        return rows_text(weight)
    return f"± {rounding.amount(variance**0.5)} · {rows_text(weight)}"


def support(tree: Tree, node: int) -> str:
    """What an answer rests on: `3 of 4`, or `± 1.250 · 4 rows`."""
    return _support(tree.statistics, node)


def leaf_caption(tree: Tree, node: int) -> str:
    figure = support(tree, node)
    return _("{figure} (tie)", figure=figure) if node_class_tie(tree, node) else figure


def shows_counts(tree: Tree, node: int) -> bool:
    """Whether a split's box has room for each class's count, and not only for their sum."""
    return len(tree.schema.classes) <= 3 and bool(tree.weight[node] < 1000)


def split_caption(tree: Tree, node: int) -> str:
    if math.isnan(tree.merit[node]):
        return ""
    figure = telling_of(tree.settings).caption(tree, node)
    return _("{figure} (tie)", figure=figure) if tree.rivals(node) else figure


def tied_features(tree: Tree, node: int) -> list[str]:
    """The features that tied at a node, the chosen one first; none if there was no tie."""
    rivals = tree.rivals(node)
    return [tree.schema.features[i].name for i in (tree.feature[node], *rivals)] if rivals else []


def feature_tie(names: list[str]) -> str:
    if len(names) < 2:
        return ""
    return _(
        "{names} tie; {first} wins as the leftmost column.", names=named(names, 8), first=names[0]
    )


def class_tie(classes: list[str]) -> str:
    if len(classes) < 2:
        return ""
    fields = {"names": named(classes, 8), "first": classes[0]}
    if len(classes) == 2:
        return _(
            "The classes {names} tie; {first} wins as the first in the order of values.", **fields
        )
    return _(
        "The classes {names} all tie; {first} wins as the first in the order of values.", **fields
    )


def _tie_at(schema: Schema, statistics: Statistics, place: int) -> str:
    if not isinstance(statistics, ClassCounts):
        return ""
    if 2 * statistics.largest.item(place) > statistics.weight.item(place) * (1 + 1e-6):
        return ""
    return class_tie([schema.classes[label] for label in majority(statistics.of(place))])


def node_class_tie(tree: Tree, node: int) -> str:
    return _tie_at(tree.schema, tree.statistics, node)


def leaves_that_may_tie(tree: Tree) -> list[int]:
    """Those where no class has more than half."""
    if tree.schema.is_regression:
        return []
    is_close = 2 * tree.class_counts.largest <= tree.weight * (1 + 1e-6)
    return list(np.flatnonzero(is_close & (tree.feature < 0)).tolist())


def node_tie(tree: Tree, node: int) -> str:
    """The tie between features at a split, or between classes at a leaf, if there was one."""
    return (
        node_class_tie(tree, node) if tree.is_leaf(node) else feature_tie(tied_features(tree, node))
    )


def leaf_reason(tree: Tree, node: int) -> str:
    statistics, reason = tree.statistics.take(np.array([node])), Reason(tree.reason[node])
    return _leaf_reason(
        tree.schema, tree.settings, reason, statistics, node == ROOT, tree.evidence(node)
    )


def branch_ending(tree: Tree, leaf: int) -> str:
    """Why a branch is a leaf, told from the split above it."""
    test, label = condition(tree, leaf), answer(tree, leaf)
    if tree.reason[leaf] != Reason.PURE:
        return sentences([_("The branch {test} ends.", test=test), leaf_reason(tree, leaf)])
    if tree.schema.is_regression:
        return _(
            "Every row with {test} has the value {label}, so that branch is a leaf.",
            test=test,
            label=label,
        )
    return _(
        "Every row with {test} has the class {label}, so that branch is a leaf.",
        test=test,
        label=label,
    )


def ranking_leaf_reason(ranking: Ranking) -> str:
    is_root = not ranking.sample.depth
    return _leaf_reason(
        ranking.data,
        ranking.settings,
        ranking.reason,
        ranking.statistics,
        is_root,
        ranking.evidence,
    )


def _leaf_reason(
    schema: Schema,
    settings: Settings,
    reason: Reason,
    statistics: Statistics,
    is_root: bool,
    evidence: Mapping[str, float] | None,
) -> str:
    label = spell_answer(schema, statistics.answer.item())
    if reason is Reason.UNDECIDED:
        return _("This node is not decided yet.")
    if reason is Reason.GROWING:
        return _("The tree is still growing here.")
    if reason is Reason.PURE:
        return _all_alike(schema, label, is_root)
    why = _why_it_stopped(settings, reason)
    if reason is Reason.PRUNED and evidence:
        why = about_pruning.verdict(settings, evidence, True)
    share = _support(statistics, 0)
    if schema.is_regression:
        return sentences(
            [why, _("It answers with the mean, {label} ({share}).", label=label, share=share)]
        )
    said = _("It answers with the majority, {label} ({share}).", label=label, share=share)
    return sentences([why, _tie_at(schema, statistics, 0) or said])


def _all_alike(schema: Schema, label: str, is_root: bool) -> str:
    if schema.is_regression and is_root:
        return _(
            "Every row has the value {label}, so there is nothing to split; "
            "add rows with other values or choose another target.",
            label=label,
        )
    if schema.is_regression:
        return _("This is a leaf: every row here has the value {label}.", label=label)
    if is_root:
        return _(
            "Every row has the class {label}, so there is nothing to split; "
            "add rows of another class or choose another target.",
            label=label,
        )
    return _("This is a leaf: every row here has the class {label}.", label=label)


def _why_it_stopped(settings: Settings, reason: Reason) -> str:
    match reason:
        case Reason.NO_CANDIDATE:
            return _("This is a leaf: no feature tells these rows apart.")
        case Reason.BY_HAND:
            return _("This is a leaf: it was made one by hand.")
        case Reason.LIGHT:
            return _("This is a leaf: its rows together weigh no more than one row.")
        case Reason.MAX_DEPTH:
            return _(
                "This is a leaf: it is at the maximum depth of {depth}.", depth=settings.max_depth
            )
        case Reason.MAX_LEAVES:
            return _(
                "This is a leaf: splitting it would give the tree more than {most} leaves.",
                most=settings.max_leaves,
            )
        case Reason.MIN_SPLIT:
            return _(
                "This is a leaf: it has fewer than the {least:g} rows that a split needs.",
                least=settings.min_split,
            )
        case Reason.MIN_GAIN:
            return _(
                "This is a leaf: the best split gains less than {least:g}.", least=settings.min_gain
            )
        case Reason.RULED_OUT if settings.min_branch or settings.follows_c45:
            return _(
                "This is a leaf: no split has branches large enough and a gain that pays for it."
            )
        case Reason.RULED_OUT:
            return _(
                "This is a leaf: every split would leave a branch fewer than {least} rows.",
                least=rounding.weight(settings.min_leaf),
            )
        case Reason.RAISED:
            return _(
                "This is a leaf of a branch that pruning raised, so its rows were counted again."
            )
    return ""


def node_summary(tree: Tree, node: int) -> str:
    """A few lines for a tooltip or a screen reader."""
    lines = [trail(tree, node), make_up_in_words(tree, node, 12)]
    telling = telling_of(tree.settings)
    if tree.is_leaf(node):
        return "\n".join([*lines, leaf_reason(tree, node)])
    if math.isnan(tree.merit[node]):
        return "\n".join([*lines, _("Splits on {name}", name=tree.split_feature(node).name)])
    split = _(
        "Splits on {name}, whose {merit} is {score}.",
        name=tree.split_feature(node).name,
        merit=telling.merit_name,
        score=telling.show(tree.merit[node]),
    )
    return "\n".join([*lines, sentences([split, feature_tie(tied_features(tree, node))])])
