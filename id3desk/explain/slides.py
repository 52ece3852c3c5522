"""The slide for each step, and the deck of them all."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from id3desk.engine.grown import GrownTree
from id3desk.engine.search.candidates import Candidate, Standing
from id3desk.engine.search.ranking import Ranking, rank_at
from id3desk.engine.tree import Reason
from id3desk.explain import about_ranking, rounding, slide_rows
from id3desk.explain.chart import Axis
from id3desk.explain.criteria import Quantity, telling_of
from id3desk.explain.formula import CountTable, Formula, Fraction, Script, equation
from id3desk.explain.pruning_steps import grown_first
from id3desk.explain.pseudocode import pseudocode
from id3desk.explain.slide import Areas, Score, Slide
from id3desk.explain.step import Stage, Step
from id3desk.explain.steps import closing_steps, position, steps_at, tree_so_far
from id3desk.i18n import _, ngettext, sentences
from id3desk.progress import Progress, stage

MOST_SLIDES = 200
"""Once a deck is this long, it goes on to the finished tree."""
_MOST_BARS, _MOST_SCORES, _MOST_TRIED = 24, 12, 15


def _areas(ranking: Ranking, candidate: Candidate) -> Areas:
    telling = telling_of(ranking.settings)
    wording, sign = telling.wording, telling.sign(Quantity.DECREASE).partition("(")[0]
    sizes, heights = candidate.sizes, candidate.impurities
    if len(sizes) > _MOST_BARS:  # One bar with the same area stands for the rest.
        rest = sizes[_MOST_BARS:]
        heights = np.append(heights[:_MOST_BARS], rest @ heights[_MOST_BARS:] / rest.sum())
        sizes = np.append(sizes[:_MOST_BARS], rest.sum())
    known, whole = rounding.weight(sizes.sum()), rounding.weight(ranking.weight)
    share = f"{rounding.weight(candidate.missing)}/{whole}"
    return Areas(
        tuple((sizes / ranking.weight).tolist()),
        tuple(heights.tolist()),
        tuple(f"{rounding.weight(size)}/{known}" for size in sizes),
        candidate.impurity,
        _("Width: share of the rows. Height: {impurity}.", impurity=_(wording.name)),
        _(wording.decrease) + f" = {sign}" * sign.startswith("Δ"),
        _("missing: {share}", share=share) * bool(candidate.missing),
    )


def _scores(step: Step, every: Sequence[Candidate], deciding: Quantity) -> tuple[Score, ...]:
    """In column order, with an empty bar for those still to come."""
    shown = list(every[:_MOST_SCORES])
    if step.candidate and step.candidate not in shown:
        shown[-1] = step.candidate
    show, known = telling_of(step.ranking.settings).show, step.ranking.candidates
    # The node's impurity is the most that a split can remove or leave.
    most = 1 if deciding is Quantity.RATIO else step.ranking.impurity
    most = max([most, *map(deciding.of, known)]) or 1
    return tuple(
        Score(
            each.name,
            _("ruled out") if each.standing is Standing.UNPAID else show(deciding.of(each)),
            max(deciding.of(each), 0) / most,
            each is step.candidate,
        )
        if each in known
        else Score(each.name, "", 0, False)
        for each in about_ranking.in_column_order(shown)
    )


def _shortened(tried: CountTable) -> CountTable:
    """The first ways that were tried, and the best wherever it comes."""
    if len(tried.rows) <= _MOST_TRIED:
        return tried
    best = [row for row in tried.rows[_MOST_TRIED:] if row[-1]]
    return replace(tried, rows=(*tried.rows[:_MOST_TRIED], ("…", "…", "…", ""), *best))


def _new_weights(candidate: Candidate) -> Iterator[Formula]:
    """What a missing value leaves of a row's weight w in each branch."""
    known = float(candidate.sizes.sum())
    for branch, size in zip(candidate.branches[:6].tolist(), candidate.sizes[:6], strict=True):
        share = Fraction(rounding.weight(size), rounding.weight(known))
        name = ("w", Script(candidate.split.label(branch)))
        yield equation(name, [(share, " × w")], f"{rounding.score(size / known)} × w")


def _about_feature(slide: Slide, step: Step, candidate: Candidate) -> Slide:
    ranking, working = step.ranking, step.working
    if step.stage in slide_rows.ALONG_A_NUMBER:
        slide = replace(slide, line=slide_rows.number_line(ranking, candidate, step.stage))
        if step.stage is not Stage.CURVE or not working.chart:
            return slide
        # Its ticks are round numbers, and 180.000 would be read as thousands.
        up = replace(working.chart.y, format=Axis().format)
        (peak,), show = working.chart.marks, telling_of(ranking.settings).show
        label = _(
            "threshold {threshold}: {merit} {score}",
            threshold=peak.label,
            merit=up.title,
            score=show(peak.y or 0),
        )
        marks = (replace(peak, label=label),)
        return replace(slide, chart=replace(working.chart, y=up, marks=marks, compact=False))
    slide = replace(slide, parent=slide_rows.node_group(ranking))
    if step.stage is Stage.VALUES and working.tried:
        return replace(slide, tried=_shortened(working.tried))
    shared_out = step.stage in (Stage.SHARES, Stage.SPLIT)
    slide = replace(
        slide,
        branches=tuple(slide_rows.branch_groups(ranking, candidate, shared_out)),
        moves=step.stage in (Stage.SCORE, Stage.SHARES),
    )
    if step.stage is Stage.SHARES:
        return replace(slide, formulas=tuple(_new_weights(candidate)))
    if shared_out:
        return replace(slide, shows_tree=True)
    # With gaps, the impurity of the known rows is not yet on the slide.
    formulas = working.steps[0 if candidate.missing else 1 :]
    if candidate.standing is Standing.UNPAID:  # It gets no further than its gain.
        formulas = formulas[: 2 + bool(candidate.missing)]
    return replace(
        slide, areas=_areas(ranking, candidate), formulas=formulas, notes=working.remarks
    )


def slide_of(tree: GrownTree, node: int, steps: Sequence[Step], place: int) -> Slide:
    """For one of a node's steps."""
    step = steps[place]
    ranking, working = step.ranking, step.working
    decided = [each.ranking for each in steps if each.ranking.reason is not Reason.UNDECIDED]
    whole = decided[0] if decided else ranking
    deciding = telling_of(tree.settings).quantities(whole.has_gaps)[-1]
    slide = Slide(
        step.sentence,
        position(tree, node, steps, place),
        slide_rows.training_rows(step),
        pseudocode(tree, step.stage, deciding),
        *tree_so_far(tree, node, step),
    )
    if trial := step.trial:
        rows, groups = slide_rows.validation_rows(trial)
        slide = replace(slide, rows=rows, branches=groups, shows_tree=True)
        return replace(slide, tree=trial.trees[0], node=trial.node)
    if step.view:
        return replace(
            slide, shows_rows=False, shows_tree=True, formulas=step.formulas, notes=step.notes
        )
    if step.candidate:
        if step.stage in (Stage.SCORE, Stage.CHOICE):
            title = telling_of(tree.settings).deciding_name(deciding)
            scores = _scores(step, whole.candidates, deciding)
            slide = replace(slide, scores_title=title[:1].upper() + title[1:], scores=scores)
            if more := len(whole.candidates) - len(scores):
                note = ngettext("and {n} more feature", "and {n} more features", more)
                slide = replace(slide, scores_note=note)
        return _about_feature(slide, step, step.candidate)
    group = slide_rows.node_group(ranking)
    if step.stage is Stage.IMPURITY:
        hint = _(telling_of(tree.settings).wording.hint)
        notes = (hint.replace(" log₂ ", "\u00a0log₂\u00a0"),)  # A line must not break in a term.
        return replace(slide, parent=group, formulas=working.of_node, notes=notes)
    group = group if step.impurity_shown else replace(group, figure="")
    return replace(slide, parent=group, shows_tree=True)


def deck(tree: GrownTree, progress: Progress) -> Iterator[Slide]:
    """Every step, or for a large tree those of the first nodes; then the finished tree."""
    full, made, nodes = grown_first(tree), 0, 0
    for node in full.walk()[:MOST_SLIDES]:
        if made >= MOST_SLIDES:
            break
        done = 0.8 * max(made / MOST_SLIDES, nodes / len(full))
        waiting = stage(progress, done, done)
        steps = steps_at(full, node, rank_at(full, node, waiting), waiting)
        for place in range(len(steps)):
            waiting(0)
            yield slide_of(full, node, steps, place)
        made, nodes = made + len(steps), nodes + 1
    steps = closing_steps(tree, stage(progress, 0.8, 0.8))
    if nodes < len(full):
        skipped = _(
            "These slides go through only the first {shown:,} of {nodes:,} nodes.",
            shown=nodes,
            nodes=len(full),
        )
        steps[0] = replace(steps[0], sentence=sentences([skipped, steps[0].sentence]))
    for place in range(len(steps)):
        progress(0.8 + 0.2 * place / len(steps))
        yield slide_of(full, node, steps, place)
