"""The algorithm in a few lines, worded for the settings in force."""

from id3desk.engine.grown import GrownTree
from id3desk.engine.pruning.methods import pruner_of, while_growing
from id3desk.explain.criteria import Quantity, telling_of
from id3desk.explain.slide import CodeLine
from id3desk.explain.step import Stage
from id3desk.i18n import _
from id3desk.table.values import Numeric


def pseudocode(tree: GrownTree, stage: Stage, deciding: Quantity) -> tuple[CodeLine, ...]:
    """Only the lines that this table and these settings can reach."""
    settings, features, pruner = tree.settings, tree.data.features, pruner_of(tree.settings)
    has_numbers = any(isinstance(each, Numeric) for each in features)
    in_two = settings.binary or settings.subsets or stage is Stage.VALUES
    has_shares = settings.missing == "share" and any(each.has_missing for each in features)
    checks = while_growing(settings)
    if tree.schema.is_regression:
        leaf = _("return a leaf with the mean of D")
    else:
        leaf = _("return a leaf with the majority class of D")
    telling = telling_of(settings)
    impurity, score = _(telling.wording.name), telling.deciding_name(deciding)
    lines: list[tuple[bool, int, str, tuple[Stage, ...]]] = [
        (True, 0, _("grow(rows D):"), (Stage.ROWS,)),
        (True, 1, _("if D is pure, or may not be split:"), (Stage.LEAF,)),
        (True, 2, leaf, (Stage.LEAF,)),
        (True, 1, _("work out the {figure} of D", figure=impurity), (Stage.IMPURITY,)),
        (True, 1, _("for each feature A:"), ()),
        (has_numbers, 2, _("if A is a number, sort D by it"), (Stage.SORTED,)),
        (has_numbers, 3, _("take the midpoints"), (Stage.MIDPOINTS,)),
        (has_numbers, 3, _("keep the best threshold"), (Stage.CURVE,)),
        (in_two, 2, _("try each split of A's values in two"), (Stage.VALUES,)),
        (True, 2, _("work out the {figure} of A", figure=score), (Stage.SCORE,)),
        (True, 1, _("choose the best feature"), (Stage.CHOICE,)),
        (checks, 1, _("if validation is no better, return a leaf"), (Stage.CHECK,)),
        (has_shares, 1, _("share out the rows that lack its value"), (Stage.SHARES,)),
        (True, 1, _("split D, and grow each branch"), (Stage.SPLIT,)),
        (bool(pruner) and not checks, 0, _("prune the grown tree"), (Stage.PRUNING,)),
    ]
    return tuple(CodeLine(text, indent, stage in at) for shown, indent, text, at in lines if shown)
