"""What is said of a whole tree: its order of selection, size, accuracy and settings."""

from id3desk.engine.data import Sample
from id3desk.engine.grown import GrownTree
from id3desk.engine.pruning.methods import validates
from id3desk.engine.settings import Settings
from id3desk.engine.tree import Reason, Tree
from id3desk.explain import rounding
from id3desk.explain.about_pruning import PRUNINGS
from id3desk.i18n import N_, _, clauses, listed, ngettext, sentences

Losses = tuple[float, float]
"""What a tree's answers cost on its training rows, and on its held-out rows."""


def levels_of(tree: Tree) -> list[int]:
    """Where each group of the order of selection is first used. The root is level 1."""
    return [int(tree.depth[(tree.feature == group[0]).argmax()]) + 1 for group in tree.order]


def order_of_selection(tree: Tree, most: int | None = None, two_lines: bool = False) -> str:
    """With `most`, no more than that many features are named.

    With `two_lines`, those that are never used have a line of their own.
    """
    names, groups, levels = tree.schema.names, [], levels_of(tree)
    # Bare numbers would seem to miscount where a level brings no new feature.
    skips = levels != list(range(1, len(levels) + 1))
    template = N_("Level\u00a0{level}: {names}") if skips else N_("{level}.\u00a0{names}")
    room = len(names) if most is None else most
    for number, group in enumerate(tree.order, 1):
        if room <= 0:
            break
        chosen = listed((names[index] for index in group), room)
        groups.append(_(template, level=levels[number - 1], names=chosen))
        room -= len(group)
        if room == 0 and number < len(tree.order):
            groups.append("…")
    unfinished = tree.is_growing or (tree.reason == Reason.UNDECIDED).any()
    if not tree.order:
        return "" if unfinished else _("none; the root is a leaf")
    between = _(" · ")
    order = between.join(groups)
    if tree.never_used and not unfinished:
        unused = listed((names[index] for index in tree.never_used), max(room, 3))
        order += ("\n" if two_lines else between) + _("never used: {names}", names=unused)
    return order


def tree_size(tree: Tree) -> str:
    leaves = ngettext("{n} leaf", "{n} leaves", tree.leaves)
    if tree.empty_leaves:
        leaves = _("{leaves} (and {count:,} with no rows)", leaves=leaves, count=tree.empty_leaves)
    nodes = ngettext("{n} node", "{n} nodes", len(tree))
    return clauses([nodes, leaves, _("depth {depth:,}", depth=tree.height)])


def _figures(sample: Sample, loss: float) -> dict[str, str]:
    """For a sentence about either kind of target."""
    return {
        "right": rounding.count(sample.weight - loss),
        "rows": rounding.count(sample.weight),
        "error": rounding.amount((loss / (sample.weight or 1)) ** 0.5),
    }


def on_training_rows(tree: GrownTree, loss: float) -> str:
    figures = _figures(tree.data.training, loss)
    if tree.schema.is_regression:
        return _("RMSE {error} on {rows} training rows", **figures)
    return _("{right} of {rows} training rows right", **figures)


def on_held_rows(tree: GrownTree, loss: float) -> str:
    figures, seen = _figures(tree.data.held, loss), validates(tree.settings)
    if tree.schema.is_regression and seen:
        return _("RMSE {error} on {rows} validation rows", **figures)
    if tree.schema.is_regression:
        return _("RMSE {error} on {rows} held-out rows", **figures)
    if seen:
        return _("{right} of {rows} validation rows right", **figures)
    return _("{right} of {rows} held-out rows right", **figures)


def on_own_rows(tree: GrownTree, losses: Losses) -> list[str]:
    """On the training rows, and on the held-out rows if there are any."""
    held = [on_held_rows(tree, losses[1])] if len(tree.data.held) else []
    return [on_training_rows(tree, losses[0]), *held]


def limits(settings: Settings) -> str:
    """Every setting that is not the default, for a report."""
    own = PRUNINGS[settings.prune].settings
    parts = [
        _("Maximum depth: {depth}.", depth=settings.max_depth) * (settings.max_depth is not None),
        _("Most leaves: {most}.", most=settings.max_leaves) * (settings.max_leaves is not None),
        _("Least rows to split: {least:g}.", least=settings.min_split) * bool(settings.min_split),
        _("Least rows in a leaf: {least:g}.", least=settings.min_leaf) * bool(settings.min_leaf),
        _("Least gain: {least:g}.", least=settings.min_gain) * bool(settings.min_gain),
        _("Categories split in two.") * (settings.binary and not settings.subsets),
        _("Categories split into two sets of values.") * settings.subsets,
        _("Least rows in two branches: {least:g}.", least=settings.min_branch)
        * bool(settings.min_branch),
        _("A number's gain is charged for the thresholds tried.") * settings.follows_c45,
        _("A gain below the mean is not ruled out.")
        * (settings.rule.uses_split_info and not settings.mean_filter),
        _("A missing value counts as the node's commonest.") * (settings.missing == "commonest"),
        _("A missing value counts as the commonest in its class.")
        * (settings.missing == "commonest-in-class"),
        _("Pruning: {name}.", name=_(PRUNINGS[settings.prune].title)) * (settings.prune != "none"),
        _("Confidence: {level:g}.", level=settings.confidence) * ("confidence" in own),
        _("The price of a leaf: α = {alpha:g}.", alpha=settings.alpha or 0)
        * ("alpha" in own and settings.alpha is not None),
        _("Share set aside for validation: {share:g}.", share=settings.validation_share)
        * ("validation_share" in own and settings.validation_share != Settings.validation_share),
        _("Significance: {level:g}.", level=settings.significance) * ("significance" in own),
        _("The cost is the share of rows wrong.") * ("cost" in own and settings.cost == "error"),
    ]
    return sentences(parts)
