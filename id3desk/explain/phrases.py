"""Sentences about a tree: its branches, leaves, order of selection and predictions."""

from collections.abc import Sequence

from id3desk.engine.criteria import TIE
from id3desk.engine.dataset import Dataset, is_multiway
from id3desk.engine.predict import Prediction
from id3desk.engine.ranking import Candidate, Ranking, Standing
from id3desk.engine.settings import PRUNINGS, Settings
from id3desk.engine.stopping import Reason
from id3desk.engine.tree import ROOT, Tree, majority
from id3desk.engine.what_if import Change
from id3desk.explain import figures
from id3desk.i18n import _, listed, ngettext, sentences
from id3desk.table.arrays import Floats
from id3desk.table.values import Categories, Feature

SIDES = ("≤", ">")


def branch_name(feature: Feature, threshold: float | None, branch: int) -> str:
    """`Sunny`, `≠ Sunny` or `≤ 0.3815`."""
    if not isinstance(feature, Categories):
        return f"{SIDES[branch]} {figures.threshold(threshold or 0.0)}"
    if is_multiway(feature, threshold):
        return feature.values[branch]
    return f"{'=≠'[branch]} {feature.values[int(threshold or 0)]}"


def test(feature: Feature, threshold: float | None, branch: int) -> str:
    """`Outlook = Sunny`, or `密度 ≤ 0.3815`."""
    return (
        feature.name
        + (" = " if is_multiway(feature, threshold) else " ")
        + branch_name(feature, threshold, branch)
    )


def branch_label(tree: Tree, node: int) -> str:
    parent = tree.parent.item(node)
    return branch_name(
        tree.split_feature(parent), tree.threshold.item(parent), tree.branch.item(node)
    )


def condition(tree: Tree, node: int) -> str:
    parent = tree.parent.item(node)
    return test(tree.split_feature(parent), tree.threshold.item(parent), tree.branch.item(node))


def trail(tree: Tree, node: int, most: int = 4) -> str:
    """The way to a node: `All rows › Outlook = Sunny`."""
    path = tree.path(node)[1:]
    steps = [condition(tree, step) for step in path[-most:]]
    return " › ".join([_("All rows"), *(["…"] if len(path) > most else []), *steps])


def merit_name(settings: Settings) -> str:
    """What a split's merit is called."""
    rule = settings.rule
    return _("gain ratio") if rule.is_ratio else _(rule.impurity.wording.decrease)


def _share(right: float, everything: float) -> str:
    return _("{right} of {all}", right=figures.weight(right), all=figures.weight(everything))


def leaf_share(tree: Tree, node: int) -> str:
    return _share(tree.majorities.item(node), tree.weight.item(node))


def leaf_caption(tree: Tree, node: int) -> str:
    share = leaf_share(tree, node)
    return _("{figure} (tie)", figure=share) if node_class_tie(tree, node) else share


def split_caption(tree: Tree, node: int) -> str:
    rule, merit = tree.settings.rule, tree.merit[node]
    figure = _("gain {score}", score=figures.score(merit))
    if rule.is_ratio:
        figure = _("ratio {score}", score=figures.score(merit))
    elif rule.by_index and tree.split_feature(node).has_missing:
        figure = f"Δ{rule.impurity.wording.symbol} {figures.score(merit)}"
    elif rule.by_index:
        index = rule.impurity.of(tree.counts(node)) - merit
        figure = f"{rule.impurity.wording.symbol} {figures.score(index)}"
    return _("{figure} (tie)", figure=figure) if tree.rivals(node) else figure


def order_of_selection(tree: Tree, most: int | None = None) -> str:
    """With `most`, no more than that many features are named."""
    names, groups = tree.data.names, []
    room = len(names) if most is None else most
    for number, group in enumerate(tree.order, 1):
        if room <= 0:
            break
        groups.append(f"{number}.\u00a0{listed((names[index] for index in group), room)}")
        room -= len(group)
        if room == 0 and number < len(tree.order):
            groups.append("…")
    unfinished = (tree.reason == Reason.UNDECIDED).any()
    if not tree.order:
        return "" if unfinished else _("none; the root is a leaf")
    if tree.never_used and not unfinished:
        unused = listed((names[index] for index in tree.never_used), max(room, 3))
        groups.append(_("never used: {names}", names=unused))
    return " · ".join(groups)


def tree_size(tree: Tree) -> str:
    leaves = ngettext("{n} leaf", "{n} leaves", tree.leaves)
    if tree.empty_leaves:
        leaves = _("{leaves} (and {count:,} with no rows)", leaves=leaves, count=tree.empty_leaves)
    return listed(
        [
            ngettext("{n} node", "{n} nodes", len(tree)),
            leaves,
            _("depth {depth:,}", depth=tree.height),
        ]
    )


def accuracy(tree: Tree, right: int) -> str:
    return _("{right:,} of {rows:,} training rows right", right=right, rows=len(tree.data.rows))


def held_accuracy(tree: Tree, right: int) -> str:
    rows = len(tree.data.held)
    if tree.settings.validates:
        return _("{right:,} of {rows:,} validation rows right", right=right, rows=rows)
    return _("{right:,} of {rows:,} held-out rows right", right=right, rows=rows)


def limits(settings: Settings) -> str:
    parts = [
        _("Maximum depth: {depth}.", depth=settings.max_depth) * (settings.max_depth is not None),
        _("Least rows in a leaf: {least:g}.", least=settings.min_leaf) * bool(settings.min_leaf),
        _("Least gain: {least:g}.", least=settings.min_gain) * bool(settings.min_gain),
        _("Categories split in two.") * settings.binary,
        _("Two branches need {least:g} rows each.", least=settings.min_branch)
        * bool(settings.min_branch),
        _("A number's gain is charged for the thresholds tried.") * settings.charge,
        _("Pruning: {name}.", name=_(PRUNINGS[settings.prune])) * (settings.prune != "none"),
        _("Confidence: {level:g}.", level=settings.confidence) * (settings.prune == "error"),
    ]
    return sentences(parts)


def standing(ranking: Ranking, candidate: Candidate) -> str:
    """A word or two beside a candidate in the ranking."""
    if ranking.reason is Reason.UNDECIDED:
        return ""
    if ranking.by_hand and (candidate is ranking.by_hand or candidate in ranking.leaders):
        return _("by hand") if candidate is ranking.by_hand else _("best")
    if candidate in ranking.leaders:
        return _("chosen") if candidate is ranking.chosen else _("tied")
    return _("ruled out") if candidate.ruled_out else ""


def tied_features(tree: Tree, node: int) -> list[str]:
    """The features that tied at a node, the chosen one first; none if there was no tie."""
    rivals = tree.rivals(node)
    return [tree.data.features[i].name for i in (tree.feature[node], *rivals)] if rivals else []


def feature_tie(names: list[str]) -> str:
    if len(names) < 2:
        return ""
    return _(
        "{names} tie; {first} wins as the leftmost column.", names=listed(names, 8), first=names[0]
    )


def tie(ranking: Ranking) -> str:
    return (
        "" if ranking.by_hand else feature_tie([leader.feature.name for leader in ranking.leaders])
    )


def verdict(ranking: Ranking, candidate: Candidate) -> str:
    """Why a candidate is chosen or not."""
    name, merit = candidate.feature.name, merit_name(ranking.settings)
    if ranking.reason is Reason.UNDECIDED:
        return ""
    if ranking.by_hand:
        return _("This node was split on {name} by hand.", name=ranking.by_hand.name)
    if candidate.standing is Standing.SMALL_BRANCH and not ranking.settings.min_leaf:
        return _(
            "{name} is ruled out: its branches are too small, "
            "or its gain does not pay for the thresholds tried.",
            name=name,
        )
    if candidate.standing is Standing.SMALL_BRANCH:
        return _(
            "{name} is ruled out: a branch would have fewer than {least} rows.",
            name=name,
            least=figures.weight(ranking.settings.min_leaf),
        )
    if candidate.standing is Standing.BELOW_MEAN:
        return _(
            "{name} is ruled out: its gain is below the candidates' mean of {mean}.",
            name=name,
            mean=figures.score(ranking.mean_gain),
        )
    if ranking.chosen is None:
        return ranking_leaf_reason(ranking)
    # With no gaps, the largest decrease is the lowest index, which the textbooks compare.
    lowest = ranking.settings.rule.by_index and not ranking.has_gaps
    index = _(ranking.settings.rule.impurity.wording.index)
    if candidate not in ranking.leaders:
        best = ranking.chosen.name
        if lowest:
            return _(
                "{name} is not chosen: {best} has a lower {index}.",
                name=name,
                best=best,
                index=index,
            )
        return _(
            "{name} is not chosen: {best} has a higher {merit}.", name=name, best=best, merit=merit
        )
    if len(ranking.leaders) > 1:
        return tie(ranking)
    if len(ranking.candidates) == 1:
        return _("{name} is chosen: it is the only feature that still varies here.", name=name)
    if any(each.merit > candidate.merit for each in ranking.candidates):
        return _("{name} is chosen: it is the best of those that are not ruled out.", name=name)
    if lowest:
        return _("{name} is chosen: it has the lowest {index}.", name=name, index=index)
    return _("{name} is chosen: it has the highest {merit}.", name=name, merit=merit)


def class_tie(classes: list[str]) -> str:
    if len(classes) < 2:
        return ""
    return _(
        "The classes {names} tie; {first} wins as the first in the table.",
        names=listed(classes, 8),
        first=classes[0],
    )


def node_class_tie(tree: Tree, node: int) -> str:
    if 2 * tree.majorities.item(node) > tree.weight.item(node) + 1e-6:
        return ""
    least = tree.majorities.item(node) - TIE
    return class_tie([name for name, weight in tree.class_weights(node).items() if weight >= least])


def node_tie(tree: Tree, node: int) -> str:
    """The tie between features at a split, or between classes at a leaf, if there was one."""
    return (
        node_class_tie(tree, node) if tree.is_leaf(node) else feature_tie(tied_features(tree, node))
    )


def pruning_verdict(settings: Settings, costs: tuple[float, float], pruned: bool) -> str:
    leaf, split = map(figures.weight, costs)
    if settings.prune == "error":
        facts = _(
            "As a leaf it is expected to make {leaf} errors, and with its branches {split}.",
            leaf=leaf,
            split=split,
        )
    else:
        facts = _(
            "Validation rows that it gets wrong: {leaf} as a leaf, {split} when split.",
            leaf=leaf,
            split=split,
        )
    return sentences([_("This node is pruned.") if pruned else _("This split is kept."), facts])


def _changed(change: Change) -> str:
    if change.threshold is None:
        return test(change.feature, None, change.branch)
    name, threshold = change.feature.name, figures.threshold(change.threshold)
    return (
        _("{name} just above {threshold}", name=name, threshold=threshold)
        if change.branch
        else f"{name} = {threshold}"
    )


def what_if(changes: Sequence[Change]) -> str:
    said = (
        _(
            "With {test} instead, the answer would be {label}.",
            test=_changed(each),
            label=each.answer,
        )
        for each in changes[:2]
    )
    return sentences(said) or _("No single change was found that alters the answer.")


def leaf_reason(tree: Tree, node: int) -> str:
    return _leaf_reason(
        tree.data,
        tree.settings,
        tree.reason[node],
        tree.counts(node),
        node == ROOT,
        tree.costs(node),
    )


def ranking_leaf_reason(ranking: Ranking) -> str:
    return _leaf_reason(
        ranking.data,
        ranking.settings,
        ranking.reason,
        ranking.counts,
        not ranking.sample.depth,
        ranking.pruning,
    )


def _leaf_reason(
    data: Dataset,
    settings: Settings,
    reason: int,
    counts: Floats,
    is_root: bool,
    costs: tuple[float, float] | None,
) -> str:
    leading = [data.classes[each] for each in majority(counts)]
    label = leading[0]
    if reason == Reason.UNDECIDED:
        return _("This node is not decided yet.")
    if reason == Reason.ONE_CLASS and is_root:
        return _(
            "Every row has the class {label}, so there is nothing to split; "
            "add rows of another class or choose another target.",
            label=label,
        )
    if reason == Reason.ONE_CLASS:
        return _("This is a leaf: every row here has the class {label}.", label=label)
    if reason == Reason.MIN_LEAF and not settings.min_leaf:
        reason = -1
    why: dict[int, str] = {
        -1: _("This is a leaf: no split has branches large enough and a gain that pays for it."),
        Reason.PRUNED: pruning_verdict(settings, costs, True) if costs else "",
        Reason.NO_CANDIDATE: _("This is a leaf: no feature tells these rows apart."),
        Reason.BY_HAND: _("This is a leaf: it was made one by hand."),
        Reason.LIGHT: _("This is a leaf: its rows together weigh no more than one row."),
        Reason.MAX_DEPTH: _(
            "This is a leaf: it is at the maximum depth of {depth}.", depth=settings.max_depth
        ),
        Reason.MIN_LEAF: _(
            "This is a leaf: every split would leave a branch fewer than {least} rows.",
            least=figures.weight(settings.min_leaf),
        ),
        Reason.MIN_GAIN: _(
            "This is a leaf: the best split gains less than {least:g}.", least=settings.min_gain
        ),
    }
    answer = _(
        "It answers with the majority, {label} ({share}).",
        label=label,
        share=_share(counts.max(), counts.sum()),
    )
    return sentences([why[reason], class_tie(leading) or answer])


def node_summary(tree: Tree, node: int) -> str:
    """A few lines for a tooltip or a screen reader."""
    counts = tree.class_weights(node).items()
    lines = [trail(tree, node), listed((f"{c} {figures.weight(w)}" for c, w in counts), 12)]
    if tree.is_leaf(node):
        return "\n".join([*lines, leaf_reason(tree, node)])
    split = _(
        "Splits on {name}, whose {merit} is {score}.",
        name=tree.split_feature(node).name,
        merit=merit_name(tree.settings),
        score=figures.score(tree.merit[node]),
    )
    return "\n".join([*lines, sentences([split, feature_tie(tied_features(tree, node))])])


def prediction_path(prediction: Prediction) -> str:
    """The tests that the case passed before anything was unknown."""
    tree = prediction.tree
    path = prediction.path[1:]
    steps = [condition(tree, node) for node in path[-12:]]
    return " → ".join(["…", *steps] if len(path) > 12 else steps)


def prediction_note(prediction: Prediction) -> str:
    """What was unusual on the way: unknown values, values with no branch, a tie."""
    tree = prediction.tree
    unknown = [tree.data.features[index].name for index in prediction.unknown]
    stops = {tree.split_feature(node).name: node for node in prediction.stopped}
    notes = [
        _(
            "{name} = {value} has no branch, so that node's own class counts.",
            name=name,
            value=prediction.value(node),
        )
        for name, node in stops.items()
    ]
    if unknown:
        notes.append(
            _(
                "With {names} unknown, the answers of all branches are blended by their rows.",
                names=listed(unknown, 6),
            )
        )
    return sentences([*notes, class_tie([tree.data.classes[label] for label in prediction.labels])])


def prediction_reason(prediction: Prediction) -> str:
    tree, evidence = prediction.tree, ""
    if not len(prediction.blended):
        evidence = _(
            "{share} training rows there have the class {label}.",
            share=leaf_share(tree, prediction.ends.item(0)),
            label=prediction.answer,
        )
    return sentences([evidence, prediction_note(prediction)])
