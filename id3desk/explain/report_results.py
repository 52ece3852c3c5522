"""The results in a lab report: the tree, its map, its predictions and how well it does."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from id3desk.engine.evaluate.metrics import Evaluation
from id3desk.engine.grown import GrownTree
from id3desk.engine.predict.bulk import held_loss, training_loss
from id3desk.engine.predict.path import Prediction
from id3desk.engine.pruning.methods import validates
from id3desk.engine.tree import ROOT
from id3desk.explain import (
    about_evaluation,
    about_prediction,
    about_tree,
    rounding,
)
from id3desk.explain.about_tree import Losses
from id3desk.explain.blocks import (
    Block,
    Captioned,
    Heading,
    NamedTree,
    Note,
)
from id3desk.explain.exhibit import Exhibit
from id3desk.explain.exhibits import importance
from id3desk.explain.formula import CountTable
from id3desk.explain.map.picture import decision_map
from id3desk.explain.map.plane import plane_of
from id3desk.explain.node_names import carried_over
from id3desk.explain.solution import MOST_NAMED, key_to_boxes, node_numbers, rules_section
from id3desk.i18n import _, clauses, named, sentences
from id3desk.progress import Progress

_NAMED_AT_ONCE = 12
_MOST_CLASSES = 12
"""In a confusion matrix that fits a page."""
_MOST_DRAWN = 45
"""A tree with more nodes is drawn folded, and its top looks the same after pruning."""
_POINTS = 20
"""The most rows in the table of a curve."""


def results(
    tree: GrownTree,
    worked: GrownTree,
    predictions: Sequence[Prediction],
    evaluation: Evaluation | None,
    estimate: Evaluation | None,
    exhibits: Sequence[Exhibit],
    across: bool,
    progress: Progress,
) -> Iterator[Block]:
    """`worked` is the tree whose nodes the working has named. `estimate` is the status bar's."""
    mapped = None
    # In a slice through other features, rows that the tree gets right lie on the wrong colour.
    plane = plane_of(tree) if tree.used else None
    if plane and set(tree.used) <= {side.index for side in plane}:
        mapped = decision_map(tree, plane, progress=progress)
    # The map has predicted every row, which on a large table is too slow to do again.
    losses = mapped.losses if mapped else _losses(tree, progress)
    yield Heading(_("Results"))
    yield Heading(_("Order of selection"), 2)
    yield _order_sentence(tree)
    yield from _trees(tree, worked, losses, across, progress)
    yield from rules_section(tree)
    if tree.used and len(tree.schema.names) > 1:
        yield from _exhibited(replace(importance(tree), chart=None))
    if mapped:
        yield Heading(_("Map"), 2)
        yield Captioned(mapped.chart, _("The rows, and what the tree predicts in each region"))
        yield from map(Note, filter(None, [mapped.caption]))
    yield from _predictions(tree, predictions)
    yield Heading(_("Evaluation"), 2)
    result = clauses(about_tree.on_own_rows(tree, losses))
    yield _("{result}. On new rows the tree is likely to do less well.", result=result)
    if estimate and not (evaluation and evaluation.plan.kind == estimate.plan.kind):
        yield sentences([about_evaluation.procedure(estimate), about_evaluation.headline(estimate)])
    if evaluation:
        yield from _evaluated(evaluation)
    for exhibit in exhibits:
        yield from _exhibited(exhibit)


def _losses(tree: GrownTree, progress: Progress) -> Losses:
    return training_loss(tree, progress), held_loss(tree, progress) if len(tree.data.held) else 0


def _used_again(tree: GrownTree) -> list[int]:
    """The features that split at more than one level."""
    is_split = tree.feature >= 0
    uses = set(zip(tree.feature[is_split].tolist(), tree.depth[is_split].tolist(), strict=True))
    levels = Counter(feature for feature, _depth in uses)
    return [feature for feature in tree.used if levels[feature] > 1]


def _order_sentence(tree: GrownTree) -> str:
    if not tree.order:
        return _("No feature is selected, since the root is a leaf.")
    names = tree.schema.names
    steps: list[str] = []
    for group, level in zip(tree.order[:MOST_NAMED], about_tree.levels_of(tree), strict=False):
        chosen = named((names[index] for index in group), _NAMED_AT_ONCE)
        steps.append(
            _("{names} at level {level}", names=chosen, level=level)
            if steps
            else _("{names} at the root", names=chosen)
        )
    steps += ["…"] * (len(tree.order) > MOST_NAMED)
    again = named((names[index] for index in _used_again(tree)), _NAMED_AT_ONCE)
    unused = named((names[index] for index in tree.never_used), _NAMED_AT_ONCE)
    return sentences(
        [
            _("The features are selected in this order: {order}.", order=_("; ").join(steps))
            if len(steps) > 1
            else _("Only {name} is selected.", name=named([tree.split_feature(ROOT).name])),
            _(
                "A feature is listed only where it is first used; deeper levels use {names} again.",
                names=again,
            )
            * bool(again),
            _("The tree does not use {names}.", names=unused) if tree.never_used else "",
        ]
    )


def _score(tree: GrownTree, loss: float, weight: float) -> str:
    if tree.schema.is_regression:
        return rounding.amount((loss / weight) ** 0.5)
    right, rows = rounding.count(weight - loss), rounding.count(weight)
    return f"{rounding.percent(1 - loss / weight)} ({right}/{rows})"


def _before_and_after(tree: GrownTree, losses: Losses, progress: Progress) -> CountTable:
    data = tree.data
    titles = (
        (_("Training RMSE"), _("Validation RMSE"), _("Test RMSE"))
        if data.is_regression
        else (_("Training accuracy"), _("Validation accuracy"), _("Test accuracy"))
    )
    header = [_("Tree"), _("Leaves"), _("Depth"), titles[0]]
    header += [titles[1 if validates(tree.settings) else 2]] * bool(len(data.held))
    rows = []
    for title, each, (training, held) in (
        (_("Before pruning"), tree.unpruned, _losses(tree.unpruned, progress)),
        (_("After pruning"), tree, losses),
    ):
        scores = [_score(each, training, data.training.weight)]
        if len(data.held):
            scores.append(_score(each, held, data.held.weight))
        rows.append((title, f"{each.leaves:,}", f"{each.height:,}", *scores))
    return CountTable(tuple(header), tuple(rows))


def _trees(
    tree: GrownTree, worked: GrownTree, losses: Losses, across: bool, progress: Progress
) -> Iterator[Block]:
    yield Heading(_("Tree"), 2)
    numbers, size = node_numbers(worked), about_tree.tree_size(tree)
    if len(tree.unpruned) > len(tree):
        carried = carried_over(numbers, tree, to_pruned=worked is not tree)
        before, after = (carried, numbers) if worked is tree else (numbers, carried)
        if len(tree.unpruned) <= _MOST_DRAWN:
            yield Captioned(
                NamedTree(tree.unpruned, before, across),
                _("The tree before pruning: {size}", size=about_tree.tree_size(tree.unpruned)),
            )
        yield Captioned(
            NamedTree(tree, after, across), _("The tree after pruning: {size}", size=size)
        )
        yield key_to_boxes(tree)
        yield _(
            "Pruning takes the number of leaves from {before:,} to {after:,}.",
            before=tree.unpruned.leaves,
            after=tree.leaves,
        )
        yield Captioned(_before_and_after(tree, losses, progress), _("Before and after pruning"))
    else:
        if tree.settings.prune != "none":
            yield _("Pruning removes nothing, so the tree is the same before and after.")
        yield Captioned(NamedTree(tree, numbers, across), _("The tree: {size}", size=size))
        yield key_to_boxes(tree)


def _predictions(tree: GrownTree, predictions: Sequence[Prediction]) -> Iterator[Block]:
    data = tree.data
    if predictions:
        yield Heading(_("Predictions"), 2)
    for each in predictions:
        given = (f"{data.names[index]} = {text}" for index, text in each.case.items() if text)
        answer = _(
            "For a case with {case}, the tree predicts that {target} is {label}.",
            case=clauses(given),
            target=data.target.name,
            label=about_prediction.answer(each),
        )
        if not len(each.blended):
            path = about_prediction.prediction_path(each)
            way = (
                _("The case ends at the node {path}.", path=path)
                if path
                else _("The case ends at the root.")
            )
        elif data.is_regression:
            way = ""
        else:
            way = _("Its probability is {share}.", share=rounding.percent(each.outputs.max()))
        yield sentences([answer, way, about_prediction.prediction_reason(each)])


def _evaluated(result: Evaluation) -> Iterator[Block]:
    told = about_evaluation.procedure, about_evaluation.headline, about_evaluation.further
    yield sentences(tell(result) for tell in told)
    exhibit = about_evaluation.exhibit(result)
    if exhibit.size <= _MOST_CLASSES:
        yield Captioned(exhibit.table(), exhibit.title)
    else:
        yield Note(_("The confusion matrix is too wide for a page; export it as a table."))
    if exhibit.chart:
        yield Captioned(exhibit.chart, exhibit.title)


def _exhibited(exhibit: Exhibit) -> Iterator[Block]:
    yield Heading(exhibit.title, 2)
    yield from filter(None, [exhibit.caption])
    if exhibit.size:
        yield Captioned(exhibit.table(_POINTS), exhibit.title)
    yield from map(Note, filter(None, [exhibit.left_out(_POINTS)]))
    if exhibit.chart:
        yield Captioned(exhibit.chart, exhibit.title)
