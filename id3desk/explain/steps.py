"""The algorithm as a teacher goes through it at the board, one sentence at a time."""

from dataclasses import dataclass, replace

import numpy as np

from id3desk.engine.classify import held_right
from id3desk.engine.matching import nearest
from id3desk.engine.ranking import Candidate, Ranking, rank_at
from id3desk.engine.stopping import Reason
from id3desk.engine.tree import ROOT, Tree
from id3desk.explain import figures, phrases, scoreboard, verdicts
from id3desk.explain.formula import Working
from id3desk.explain.working import counts_only, feature_working, node_working
from id3desk.i18n import _, listed, ngettext, sentences
from id3desk.progress import Progress

_MOST_FEATURE_STEPS = 30
_MOST_PRUNING_STEPS = 40


@dataclass(frozen=True, eq=False)
class Step:
    """What is on the board once the sentence has been said."""

    sentence: str
    ranking: Ranking
    working: Working
    candidate: Candidate | None = None
    impurity_shown: bool = True
    view: tuple[Tree, int] | None = None
    """The tree and node to show, where that is not the tree so far."""
    node_shown: bool = False
    """Whether the tree shows yet what becomes of the node."""


def rows_sentence(tree: Tree, node: int) -> str:
    counts = zip(tree.data.classes, tree.counts(node).tolist(), strict=True)
    classes = listed((f"{name} {figures.weight(count)}" for name, count in counts if count), 8)
    rows = ngettext("{n} row", "{n} rows", tree.weight[node])
    if node == ROOT and len(tree.data.held):
        return _(
            "Start with the {rows} that are not held out: {classes}.", rows=rows, classes=classes
        )
    if node == ROOT:
        return _("Start with all {rows}: {classes}.", rows=rows, classes=classes)
    return _(
        "Follow {test}, which leaves {rows}: {classes}.",
        test=phrases.condition(tree, node),
        rows=rows,
        classes=classes,
    )


def steps_at(tree: Tree, node: int, ranking: Ranking) -> list[Step]:
    blank = ranking.undecided(())
    steps = [
        Step(
            rows_sentence(tree, node), blank, counts_only(node_working(blank)), impurity_shown=False
        )
    ]
    if tree.is_leaf(node):
        return [
            *steps,
            Step(verdicts.leaf_reason(tree, node), ranking, node_working(ranking), node_shown=True),
        ]
    sentence = _(
        "Their {impurity}, which says how mixed the classes are, is {score}.",
        impurity=_(ranking.settings.rule.impurity.wording.name),
        score=figures.score(ranking.impurity),
    )
    steps.append(Step(sentence, blank, node_working(blank)))

    tried = sorted(ranking.candidates[:_MOST_FEATURE_STEPS], key=lambda each: each.index)
    for place, each in enumerate(tried, 1):
        so_far = ranking.undecided(tried[:place])
        steps.append(Step(_tried(ranking, each), so_far, feature_working(so_far, each), each))
    chosen = ranking.chosen
    assert chosen
    choice = Step(
        verdicts.verdict(ranking, chosen), ranking, feature_working(ranking, chosen), chosen
    )
    branches = listed((phrases.branch_label(tree, child) for child in tree.children(node)[:9]), 8)
    split = _(
        "Split on {name}, with a branch for each of: {branches}.",
        name=chosen.name,
        branches=branches,
    )
    steps.append(choice)
    if ranking.pruning:
        steps.append(
            replace(
                choice, sentence=verdicts.pruning_verdict(tree.settings, ranking.pruning, False)
            )
        )
    return [*steps, replace(choice, sentence=split, node_shown=True)]


def grown_first(tree: Tree) -> Tree:
    """The tree to step through: post-pruning starts only once growing is done."""
    return tree.pruning.unpruned if tree.pruning and tree.settings.prune != "pre" else tree


def pruning_steps(tree: Tree, progress: Progress) -> list[Step]:
    """The decisions from the bottom up, and then the result."""
    full, record = grown_first(tree), tree.pruning
    if full is tree or not record:
        return []
    steps, done = [], np.zeros(len(full), dtype=bool)
    splits = np.flatnonzero(full.feature >= 0)[::-1].tolist()
    done[splits[:-_MOST_PRUNING_STEPS]] = True
    for node in splits[-_MOST_PRUNING_STEPS:]:
        costs = float(record.as_leaf[node]), float(record.as_split[node])
        so_far = full.cut(done & record.pruned, Reason.PRUNED)
        done[node] = True  # Only now, so that the branches are still there to be talked about.
        ranking = rank_at(full, node, progress)
        verdict = verdicts.pruning_verdict(tree.settings, costs, bool(record.pruned[node]))
        sentence = _("At {node}: {verdict}", node=phrases.trail(full, node, 2), verdict=verdict)
        view = so_far, nearest(full, so_far, node)
        if tree.settings.validates:
            without = so_far.cut(np.arange(len(so_far)) == view[1], Reason.PRUNED)
            kept, cut = (
                figures.percent(held_right(each, progress) / max(len(tree.data.held), 1))
                for each in (so_far, without)
            )
            whole = _("Validation accuracy: {kept} with it, {cut} without.", kept=kept, cut=cut)
            sentence = sentences([sentence, whole])
        steps.append(
            Step(sentence, ranking, replace(node_working(ranking), lead=sentence), view=view)
        )
    ranking = rank_at(tree, ROOT, progress)
    sentence = _("Pruning is done, and leaves {size}.", size=phrases.tree_size(tree))
    return [*steps, Step(sentence, ranking, node_working(ranking), view=(tree, ROOT))]


def _tried(ranking: Ranking, candidate: Candidate) -> str:
    name, rule = scoreboard.candidate_name(candidate), ranking.settings.rule
    gain = figures.score(candidate.decrease)
    if rule.by_index:
        return _(
            "Splitting on {name} would give a {measure} of {index}, a decrease of {decrease}.",
            measure=_(rule.impurity.wording.index),
            name=name,
            index=figures.score(candidate.remainder),
            decrease=figures.score(candidate.decrease),
        )
    if rule.is_ratio:
        ratio = figures.score(candidate.ratio)
        return _(
            "Splitting on {name} would gain {gain}, a gain ratio of {ratio}.",
            name=name,
            gain=gain,
            ratio=ratio,
        )
    left = figures.score(candidate.remainder)
    return _(
        "Splitting on {name} would leave an entropy of {left}, a gain of {gain}.",
        name=name,
        left=left,
        gain=gain,
    )
