"""The algorithm as a teacher goes through it at the board, one sentence at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from id3desk.engine.grown import GrownTree
from id3desk.engine.pruning.methods import while_growing
from id3desk.engine.same_node import nearest
from id3desk.engine.search.candidates import Candidate, Standing
from id3desk.engine.search.ranking import Ranking, rank_at
from id3desk.engine.tree import ROOT, Reason
from id3desk.explain import (
    about_choice,
    about_node,
    about_ranking,
    about_tree,
    rounding,
)
from id3desk.explain.criteria import Quantity, telling_of
from id3desk.explain.formula import Working
from id3desk.explain.pruning_steps import check_step, grown_first, pruning_steps
from id3desk.explain.step import Stage, Step
from id3desk.explain.working import counts_only, feature_working, node_working
from id3desk.i18n import _, listed, sentences
from id3desk.progress import Progress, unwatched
from id3desk.table.values import Numeric

_MOST_FEATURE_STEPS = 30


def rows_sentence(tree: GrownTree, node: int) -> str:
    classes = about_node.make_up_in_words(tree, node)
    rows = about_node.rows_text(tree.weight[node])
    if node == ROOT and len(tree.data.held):
        return _(
            "Start with the {rows} that are not held out: {classes}.", rows=rows, classes=classes
        )
    if node == ROOT:
        return _("Start with all {rows}: {classes}.", rows=rows, classes=classes)
    return _(
        "Follow {test}, which leaves {rows}: {classes}.",
        test=about_node.condition(tree, node),
        rows=rows,
        classes=classes,
    )


def _impurity_sentence(tree: GrownTree, ranking: Ranking) -> str:
    telling = telling_of(ranking.settings)
    impurity, score = _(telling.wording.name), telling.show(ranking.impurity)
    if tree.schema.is_regression:
        return _(
            "Their {impurity}, which says how far the values spread, is {score}.",
            impurity=impurity,
            score=score,
        )
    return _(
        "Their {impurity}, which says how mixed the classes are, is {score}.",
        impurity=impurity,
        score=score,
    )


def _search_steps(
    ranking: Ranking, candidate: Candidate, working: Working, in_full: bool
) -> Iterator[Step]:
    """How a feature's best split is found. `in_full` starts a number from its sorted values."""
    name, merit = candidate.name, _(telling_of(ranking.settings).wording.decrease)
    found = Step("", ranking, working, candidate)
    if working.chart and isinstance(candidate.feature, Numeric):
        if in_full:
            said = _("{name} is a number, so sort the rows by it.", name=name)
            yield replace(found, sentence=said, stage=Stage.SORTED)
            said = _(
                "Each midpoint between neighbouring values of {name} is a possible threshold.",
                name=name,
            )
            yield replace(found, sentence=said, stage=Stage.MIDPOINTS)
        said = _(
            "Work out the {merit} at each threshold of {name}, and take the best.",
            merit=merit,
            name=name,
        )
        yield replace(found, sentence=said, stage=Stage.CURVE)
    elif working.tried:
        said = _(
            "{name} can be split in two in several ways: try each, and take the best.", name=name
        )
        yield replace(found, sentence=said, stage=Stage.VALUES)


def _charged(ranking: Ranking, candidate: Candidate) -> str:
    """A number's gain before and after C4.5's charge."""
    telling = telling_of(ranking.settings)
    figures = {
        "name": about_ranking.candidate_name(candidate),
        "gain": telling.show(candidate.decrease + candidate.charge),
        "charge": telling.show(candidate.charge),
    }
    if candidate.standing is Standing.UNPAID:
        return _(
            "Splitting on {name} would gain {gain}. C4.5 charges {charge} for trying "
            "its thresholds, so it is ruled out.",
            **figures,
        )
    said = _(
        "Splitting on {name} would gain {gain}, or {left} after C4.5's charge of {charge}.",
        left=telling.show(candidate.decrease),
        **figures,
    )
    ratio = _("Its gain ratio is {ratio}.", ratio=telling.show(candidate.ratio))
    return sentences([said, ratio * (Quantity.RATIO in telling.quantities(ranking.has_gaps))])


def _scoring_steps(ranking: Ranking) -> Iterator[Step]:
    telling, has_sorted = telling_of(ranking.settings), False
    tried = about_ranking.in_column_order(ranking.candidates[:_MOST_FEATURE_STEPS])
    for place, each in enumerate(tried, 1):
        so_far = ranking.undecided(tried[:place])
        working = feature_working(so_far, each)
        if each is not ranking.by_hand:
            yield from _search_steps(so_far, each, working, not has_sorted)
            has_sorted |= working.chart is not None
        said = telling.tried(about_ranking.candidate_name(each), each)
        if each.charge:
            said = _charged(ranking, each)
        elif each.missing:
            known = _(
                "{name} is known in {known} of {all} rows, and only those are scored.",
                name=each.name,
                known=rounding.weight(each.sizes.sum()),
                all=rounding.weight(ranking.weight),
            )
            said = sentences([known, said])
        yield Step(said, so_far, working, each, stage=Stage.SCORE)


def branch_shares(candidate: Candidate) -> list[str]:
    """What each branch gets of a row whose value is missing, such as 7/15."""
    known = rounding.weight(candidate.sizes.sum())
    return [f"{rounding.weight(size)}/{known}" for size in candidate.sizes[:9]]


def _splitting_steps(tree: GrownTree, node: int, choice: Step, chosen: Candidate) -> Iterator[Step]:
    if chosen.missing:
        said = _(
            "A row whose {name} is missing goes down every branch, in shares of {shares}.",
            name=chosen.name,
            shares=listed(branch_shares(chosen), 8),
        )
        yield replace(choice, sentence=said, stage=Stage.SHARES)
    labels = (about_node.branch_label(tree, child) for child in tree.children(node)[:9])
    said = _(
        "Split on {name}, with a branch for each of: {branches}.",
        name=chosen.name,
        branches=listed(labels, 8),
    )
    yield replace(choice, sentence=said, node_shown=True, stage=Stage.SPLIT)


def steps_at(
    tree: GrownTree, node: int, ranking: Ranking, progress: Progress = unwatched
) -> list[Step]:
    blank = ranking.undecided(())
    working = node_working(blank)
    steps = [Step(rows_sentence(tree, node), blank, counts_only(working), impurity_shown=False)]
    is_checked = while_growing(tree.settings) and bool(ranking.evidence)
    grown = ranking
    if is_checked and tree.pruning and tree.is_leaf(node):
        # The split that was refused is found first, as any other is.
        grown = rank_at(tree.unpruned, tree.pruning.origin.item(node), progress)
    if chosen := grown.chosen:
        steps.append(Step(_impurity_sentence(tree, grown), blank, working, stage=Stage.IMPURITY))
        steps += _scoring_steps(grown)
        said, working = about_choice.verdict(grown, chosen), feature_working(grown, chosen)
        steps.append(choice := Step(said, grown, working, chosen, stage=Stage.CHOICE))
        if is_checked:
            steps.append(check_step(tree, node, choice, progress))
        if not tree.is_leaf(node):
            return [*steps, *_splitting_steps(tree, node, choice, chosen)]
    said = about_node.leaf_reason(tree, node)
    return [*steps, Step(said, ranking, node_working(ranking), node_shown=True, stage=Stage.LEAF)]


def closing_steps(tree: GrownTree, progress: Progress) -> list[Step]:
    """The grown tree, and then the pruning decisions, if they are made last."""
    full = grown_first(tree)
    ranking = rank_at(full, ROOT, progress)
    said = _("The tree is complete: {size}.", size=about_tree.tree_size(full))
    grown = Step(said, ranking, node_working(ranking), view=(full, ROOT), stage=Stage.GROWN)
    return [grown, *pruning_steps(tree, progress)]


def tree_so_far(tree: GrownTree, node: int, step: Step) -> tuple[GrownTree, int]:
    """The tree that a step at a node shows, and the node in it."""
    if step.view:
        return step.view
    hidden = tree.preorder >= int(tree.preorder[node]) + step.node_shown
    so_far = tree.cut(hidden, Reason.UNDECIDED)
    return so_far, nearest(tree, so_far, node)


def position(tree: GrownTree, node: int, steps: Sequence[Step], place: int) -> str:
    if steps[place].stage is Stage.PRUNING:
        return _("Pruning")
    if steps[place].stage is Stage.GROWN:
        return _("The whole tree")
    return _(
        "Node {node:,}, step {step} of {steps}",
        node=tree.preorder[node] + 1,
        step=place + 1,
        steps=sum(not step.view for step in steps),
    )
