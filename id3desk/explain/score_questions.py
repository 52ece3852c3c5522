"""The questions about one candidate: its threshold, and each figure up to its score."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, partial

import numpy as np

from id3desk.engine.search.candidates import Candidate, candidate_of
from id3desk.engine.splits import Cut, Threshold, ValueSet
from id3desk.explain import rounding, slips
from id3desk.explain.asked_node import MOST_OPTIONS, AskedNode
from id3desk.explain.by_pencil import (
    methods_of,
    parting_of,
    scale_of,
    slips_of,
)
from id3desk.explain.criteria import Quantity, telling_of
from id3desk.explain.formula import Working
from id3desk.explain.marking import Method, Pencil
from id3desk.explain.notation import inline, is_written_out, signs_of
from id3desk.explain.questions import (
    BestThreshold,
    Figure,
    Named,
    Own,
    Question,
)
from id3desk.explain.step import Step
from id3desk.explain.working import counts_only, feature_working
from id3desk.i18n import N_, _, listed, sentences
from id3desk.table.values import Numeric

_HINTS = {
    Quantity.REMAINDER: N_(
        "Work out each branch's {impurity}, weight it by the branch's share of the rows, "
        "and add up."
    ),
    Quantity.DECREASE: N_("Subtract the {remainder} from the {impurity} before the split."),
    Quantity.SPLIT_INFO: N_(
        "It is the entropy of the branches' sizes. Missing values are one more branch."
    ),
    Quantity.RATIO: N_("Divide the gain by the split information."),
}


def _mix_ups(at: AskedNode, candidate: Candidate) -> tuple[Named, Named]:
    """What its figures may be taken for: its own and the node's, and then those further off."""
    scale, sign = scale_of(at.ranking) or 1, inline(signs_of(candidate.measure).impurity)
    own = [(name, value) for each, name, value in at.figures if each is candidate]
    rivals = [(name, value) for each, name, value in at.figures if each is not candidate]
    branches = [
        (_("{name} where {test}", name=sign, test=candidate.split.condition(branch)), value / scale)
        for branch, value in zip(
            candidate.branches[:MOST_OPTIONS].tolist(), candidate.impurities, strict=False
        )
    ]
    return [*own, (sign, at.ranking.impurity / scale)], rivals + branches


def _asks_threshold(at: AskedNode, candidate: Candidate) -> bool:
    feature = candidate.feature
    return at.asks_thresholds and isinstance(feature, Numeric) and not feature.are_dates


def _cut_at(at: AskedNode, candidate: Candidate, threshold: float) -> Candidate | None:
    ranking, split = at.ranking, Threshold(candidate.feature, threshold)
    found = candidate_of(ranking.data, ranking.settings, ranking.node, candidate.index, split)
    return replace(found, charge=candidate.charge) if found else None


def _threshold(
    at: AskedNode, candidate: Candidate, working: Callable[[], Working], board: Callable[[], Step]
) -> Question:
    def is_best(threshold: float) -> bool:
        cut = _cut_at(at, candidate, threshold)
        return bool(cut and abs(cut.remainder - candidate.remainder) <= 1e-9 * cut.impurity)

    return BestThreshold(
        key=at.key("threshold", candidate.name),
        topic="threshold",
        node=at.node,
        name=_("Threshold of {name}", name=candidate.name),
        prompt=_("At which threshold is {name} best cut?", name=candidate.name),
        hint=_(
            "Sort the values and try the midpoint between each pair of neighbours. "
            "The best has the lowest {remainder}.",
            remainder=_(telling_of(at.ranking.settings).wording.remainder),
        ),
        answer=candidate.feature.spell(candidate.threshold or 0.0),
        solve=lambda: replace(counts_only(working()), chart=working().chart),
        set_out=board,
        cell=(candidate.name, _("Threshold")),
        is_best=is_best,
    )


def _prompt(at: AskedNode, quantity: Quantity, candidate: Candidate) -> str:
    name, split = at.name(quantity, candidate), candidate.split
    prompt = _("What is {name}?", name=name)
    if _asks_threshold(at, candidate):
        prompt = _("What is {name}, cutting at that threshold?", name=name)
    elif isinstance(split, Cut):
        prompt = _("What is {name}, cutting at {threshold}?", name=name, threshold=split.text)
    elif isinstance(split, ValueSet):
        values = listed(split.values)
        prompt = _("What is {name}, parting {value} from the rest?", name=name, value=values)
    charge = _("Take off C4.5's charge of {charge}.", charge=rounding.score(candidate.charge))
    is_charged = bool(candidate.charge) and quantity is Quantity.DECREASE
    of_known = bool(candidate.missing) and quantity is Quantity.REMAINDER
    is_unnamed = is_written_out(telling_of(at.ranking.settings).sign(quantity))
    return sentences(
        [
            _("Suppose a split on {name}.", name=candidate.name) * is_unnamed,
            prompt,
            charge * is_charged,
            _("D′ is the rows whose value is known.") * of_known,
        ]
    )


def _from_own(at: AskedNode, quantity: Quantity, candidate: Candidate, own: Own) -> Method | None:
    """How a figure is worked out from the student's own.

    None if it rests on none of them, or if a wrong 0 or 1 leaves nothing to work out.
    """
    threshold = own.get(at.key("threshold", candidate.name))
    cut = None if threshold is None else _cut_at(at, candidate, threshold)
    split, measure = parting_of(cut or candidate, at.ranking), candidate.measure
    methods = methods_of(split, measure)

    def theirs(each: Quantity) -> float | None:
        return own.get(at.key(each.value, candidate.name))

    def noted(figure: float | None, otherwise: Method) -> Method:
        return lambda pencil: pencil.noted(otherwise(pencil)) if figure is None else figure

    if quantity is Quantity.DECREASE:
        # With gaps, the impurity before the split is not the node's.
        first = None if candidate.missing else own.get(at.key("impurity"))
        if 0 in (first, second := theirs(Quantity.REMAINDER)):
            return None
        if (first, second) != (None, None):
            before = noted(first, partial(Pencil.impurity, part=split.known, measure=measure))
            after = noted(second, methods[Quantity.REMAINDER])
            share = candidate.known_share
            return lambda pencil: share * (before(pencil) - after(pencil)) - split.charge
    if quantity is Quantity.RATIO:
        first, second = theirs(Quantity.DECREASE), theirs(Quantity.SPLIT_INFO)
        if second == 1:
            return None
        if (first, second) != (None, None):
            gain = noted(first, methods[Quantity.DECREASE])
            sizes = noted(second, methods[Quantity.SPLIT_INFO])
            return lambda pencil: gain(pencil) / (sizes(pencil) or np.nan)
    return methods[quantity] if cut else None


def score_questions(
    at: AskedNode, each: Candidate, board: Callable[[], Step]
) -> Iterator[Question]:
    ranking, telling = at.ranking, telling_of(at.ranking.settings)
    split, at_root = parting_of(each, ranking), at.at_root.get(each.index)
    methods, likely = methods_of(split, each.measure), slips_of(split, each.measure)
    of_whole_table = methods_of(parting_of(at_root, ranking), each.measure) if at_root else {}
    scaling = _("Then multiply by the share of the rows whose value is known.")
    terms = {"impurity": _(telling.wording.name), "remainder": _(telling.wording.remainder)}
    working = cache(lambda: feature_working(board().ranking, each))
    others, distant = _mix_ups(at, each)

    def solve(place: int) -> Working:
        """The working up to one figure, so that it gives no later one away."""
        steps = working().steps[: place + 2]
        return replace(working(), steps=steps, remarks=(), chart=None, tried=None)

    def set_out(place: int) -> Step:
        """Each figure is worked out from the one before."""
        return replace(board(), working=solve(place - 1)) if place else board()

    if _asks_threshold(at, each):
        yield _threshold(at, each, working, board)
    for place, quantity in enumerate(at.quantities):
        is_scaled = bool(each.missing) and quantity is Quantity.DECREASE
        whole = [(slips.WHOLE_TABLE, of_whole_table[quantity])] if at_root else []
        yield Figure(
            key=at.key(quantity.value, each.name),
            topic="scores",
            node=at.node,
            name=at.name(quantity, each),
            prompt=_prompt(at, quantity, each),
            hint=sentences([_(_HINTS[quantity], **terms), scaling * is_scaled]),
            answer=telling.show(quantity.of(each)),
            solve=partial(solve, place),
            set_out=partial(set_out, place),
            cell=(each.name, inline(telling.sign(quantity))),
            value=at.value(quantity, each),
            method=methods[quantity],
            slips=[*likely[quantity], *whole],
            others=others,
            distant=distant,
            from_own=partial(_from_own, at, quantity, each),
            scale=scale_of(ranking),
        )
