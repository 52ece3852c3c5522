"""Pruning as a teacher goes through it, one decision at a time."""

from dataclasses import replace

import numpy as np

from id3desk.engine.grown import GrownTree
from id3desk.engine.predict.bulk import held_loss
from id3desk.engine.pruning.methods import pruner_of, while_growing
from id3desk.engine.pruning.midway import grafted, pruned_alone
from id3desk.engine.same_node import nearest
from id3desk.engine.search.candidates import candidate_of
from id3desk.engine.search.ranking import Ranking, rank_at
from id3desk.engine.tree import ROOT, Pruning, Reason, evidence_at
from id3desk.explain import (
    about_node,
    about_pruning,
    about_tree,
    rounding,
)
from id3desk.explain.formula import Formula
from id3desk.explain.pruning_working import decision_working
from id3desk.explain.step import Stage, Step, Trial
from id3desk.explain.working import node_working
from id3desk.i18n import _, ngettext, sentences
from id3desk.progress import Progress

_MOST_PRUNING_STEPS = 40
_MOST_RAISED = 20
"""Of the raisings that are skipped, only so many are drawn, from the root down."""


def grown_first(tree: GrownTree) -> GrownTree:
    """The tree to step through: most pruning starts only once growing is done."""
    return tree if while_growing(tree.settings) else tree.unpruned


def _trial(with_it: GrownTree, node: int, progress: Progress) -> Trial:
    without = with_it.cut(np.arange(len(with_it)) == node, Reason.PRUNED)

    def figure(tree: GrownTree) -> str:
        loss = held_loss(tree, progress) / (tree.data.held.weight or 1)
        if tree.schema.is_regression:
            return rounding.amount(loss**0.5)
        return rounding.percent(1 - loss)

    figures = figure(with_it), figure(without)
    return Trial(with_it.split_feature(node).name, (with_it, without), figures, node)


def _outcome(trial: Trial) -> str:
    name, (kept, cut) = trial.feature, trial.figures
    if trial.trees[0].schema.is_regression:
        return _(
            "Validation RMSE: {kept} with the split on {name}, {cut} without.",
            name=name,
            kept=kept,
            cut=cut,
        )
    return _(
        "Validation accuracy: {kept} with the split on {name}, {cut} without.",
        name=name,
        kept=kept,
        cut=cut,
    )


def check_step(tree: GrownTree, node: int, choice: Step, progress: Progress) -> Step:
    """Pre-pruning's decision at a node, tested with the tree as far as it has grown."""
    record, full = tree.pruning, tree.unpruned
    assert record
    origin = record.origin.item(node)
    with_it = full.cut(record.pruned & (full.preorder < full.preorder[origin]), Reason.PRUNED)
    here = nearest(full, with_it, origin)
    with_it = with_it.cut(with_it.preorder > with_it.preorder[here], Reason.UNDECIDED)
    trial = _trial(with_it, nearest(full, with_it, origin), progress)
    verdict = _("So the split is made.")
    if tree.is_leaf(node):
        verdict = _("Splitting does not improve it, so the split is refused.")
    return replace(
        choice, sentence=sentences([_outcome(trial), verdict]), stage=Stage.CHECK, trial=trial
    )


def _opening(record: Pruning, skipped: int) -> tuple[str, ...]:
    notes = (
        _(about_pruning.PRUNINGS[record.unpruned.settings.prune].principle),
        about_pruning.origin_of_alpha(record) if "alpha" in record.summary else "",
        ngettext(
            "To be brief, {n} decision has already been made.",
            "To be brief, the first {n} decisions have already been made.",
            skipped,
        )
        * bool(skipped),
    )
    return tuple(filter(None, notes))


def _decision(record: Pruning, node: int, trial: Trial | None) -> str:
    """The evidence, and then what follows from it. The tree shows which node it is."""
    full, figures = record.unpruned, evidence_at(record.evidence, node) or {}
    if trial:
        evidence = _outcome(trial)
    elif "g" in figures:
        evidence = _(
            "The weakest link has g(t) = {g}, and α = {alpha}.",
            g=rounding.amount(figures["g"]),
            alpha=rounding.amount(figures["alpha"]),
        )
    else:
        evidence = about_pruning.PRUNINGS[full.settings.prune].evidence(figures, full.settings)
    if figures.get("raised"):
        verdict = _("So the split gives way to its heaviest branch.")
    elif record.pruned[node]:
        verdict = _("So the split is pruned.")
    elif trial:
        verdict = _("Pruning does not improve it, so the split is kept.")
    else:
        verdict = _("So the split is kept.")
    return sentences([evidence, verdict])


def _after_raising(branch: GrownTree) -> str:
    if branch.is_leaf(ROOT):
        return _("Counted and pruned again, the raised branch is only a leaf.")
    return _(
        "The split on {name} now stands here and takes all {rows}. "
        "Counted and pruned again, it has {leaves}.",
        name=branch.split_feature(ROOT).name,
        rows=about_node.rows_text(branch.weight[ROOT]),
        leaves=ngettext("{n} leaf", "{n} leaves", branch.leaves),
    )


def _with_raised_split(ranking: Ranking, branch: GrownTree) -> Ranking:
    if branch.is_leaf(ROOT):
        return replace(ranking, reason=Reason.PRUNED)
    index, split = branch.feature.item(ROOT), branch.split(ROOT)
    if made := candidate_of(ranking.data, ranking.settings, ranking.node, index, split):
        ranking, made = ranking.with_split(made)
    return replace(ranking, raised=made)


def _told(
    sentence: str,
    ranking: Ranking,
    view: tuple[GrownTree, int],
    formulas: tuple[Formula, ...] = (),
    notes: tuple[str, ...] = (),
) -> Step:
    working = replace(node_working(ranking), lead=sentence, remarks=notes)
    if formulas:
        working = replace(working, basis=(), steps=formulas)
    return Step(
        sentence, ranking, working, view=view, stage=Stage.PRUNING, formulas=formulas, notes=notes
    )


def pruning_steps(tree: GrownTree, progress: Progress) -> list[Step]:
    """The principle, the last decisions in the order in which they are made, and the result."""
    full, record, pruner = grown_first(tree), tree.pruning, pruner_of(tree.settings)
    if full is tree or not record or not pruner or full.is_leaf(ROOT):
        return []
    order = about_pruning.in_order_of_weighing(record)
    skipped, shown = order[:-_MOST_PRUNING_STEPS], order[-_MOST_PRUNING_STEPS:]
    done = np.zeros(len(full), dtype=bool)
    done[skipped] = True
    is_raised = record.evidence.get("raised", np.zeros(len(full))) == 1
    highest = full.survivors(done & (is_raised | record.pruned))
    raised = {
        node: pruned_alone(full, node, progress)
        for node in highest[(done & is_raised)[highest]][:_MOST_RAISED].tolist()
    }

    def so_far(node: int) -> tuple[GrownTree, int]:
        ended = done & record.pruned
        cut, kept = full.cut(ended, Reason.PRUNED), full.survivors(ended)
        if places := np.flatnonzero(np.isin(kept, list(raised))).tolist():
            cut = grafted(cut, {place: raised[kept.item(place)] for place in places})
        return cut, nearest(full, cut, node)

    method = _(about_pruning.PRUNINGS[tree.settings.prune].short_title)
    said, notes = _("{method} begins.", method=method), _opening(record, len(skipped))
    steps = [_told(said, rank_at(full, ROOT, progress), so_far(ROOT), notes=notes)]
    for node in shown.tolist():
        view, trial = so_far(node), None
        done[node] = True  # Only now, so that the branches are still there to be talked about.
        if pruner.needs_validation and len(tree.data.held) and not view[0].is_leaf(view[1]):
            trial = _trial(*view, progress)
        said, ranking = _decision(record, node, trial), rank_at(full, node, progress)
        step = _told(said, ranking, view, *decision_working(record, node))
        steps.append(replace(step, trial=trial))
        if is_raised[node]:
            raised[node] = branch = pruned_alone(full, node, progress)
            ranking = _with_raised_split(ranking, branch)
            steps.append(_told(_after_raising(branch), ranking, so_far(node)))
    ranking = rank_at(tree, ROOT, progress)
    sentence = _("The pruned tree is complete: {size}.", size=about_tree.tree_size(tree))
    return [
        *steps,
        Step(sentence, ranking, node_working(ranking), view=(tree, ROOT), stage=Stage.PRUNING),
    ]
