"""The questions at one node: its impurity, the scores and the choice, or a leaf's answer."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from id3desk.engine.criteria import DEVIATION, ENTROPY, GINI
from id3desk.engine.search.candidates import Candidate, Standing
from id3desk.engine.search.ranking import Ranking
from id3desk.engine.statistics import majority
from id3desk.engine.tree import Reason
from id3desk.explain import about_node, about_ranking, rounding, slips
from id3desk.explain.asked_node import MOST_OPTIONS, AskedNode
from id3desk.explain.by_pencil import (
    parts_of,
    power_of_ten,
    scale_of,
)
from id3desk.explain.criteria import Quantity, telling_of
from id3desk.explain.marking import Method, Pencil, exactly
from id3desk.explain.notation import inline, signs_of
from id3desk.explain.questions import (
    NO_CLASS,
    Figure,
    Mark,
    Own,
    Pick,
    Question,
)
from id3desk.explain.score_questions import score_questions
from id3desk.explain.slips import Slip
from id3desk.explain.working import feature_working, node_working
from id3desk.i18n import N_, _

_MAJORITY_HINT = N_("Take the class that most of the node's rows have.")


def node_questions(at: AskedNode, identifiers: Sequence[str]) -> Iterator[Question]:
    tree, node = at.tree, at.node
    if tree.is_leaf(node):
        if tree.reason[node] != Reason.PURE:
            yield _mean(at) if tree.schema.is_regression else _majority(at)
        return
    yield _impurity(at)
    for place, each in enumerate(at.asked):
        yield from score_questions(at, each, partial(at.board, place))
    yield _choice(at, identifiers)
    if tree.empty_branches(node, 1) and not tree.schema.is_regression:
        yield _empty_branch(at)


def _impurity(at: AskedNode) -> Question:
    ranking, scale = at.ranking, scale_of(at.ranking)
    measure, telling = ranking.settings.impurity, telling_of(ranking.settings)
    value, size = ranking.impurity / (scale or 1), ranking.weight

    def method(node: Ranking) -> Method:
        part = parts_of(node.statistics, ranking)[0]
        return partial(Pencil.impurity, part=part, measure=measure)

    likely = [(slips.WHOLE_TABLE, method(at.root))] if at.root else []
    if scale and size > 1:
        power = 0.5 if measure is DEVIATION else 1
        likely.append((slips.SAMPLE, exactly(value * (size / (size - 1)) ** power)))
        likely.append((slips.UNDIVIDED, exactly(ranking.statistics.loss.item() / scale)))
    name = inline(signs_of(measure).impurity)
    return Figure(
        key=at.key("impurity"),
        topic="impurity",
        node=at.node,
        name=name,
        prompt=_(
            "What is this node's {impurity}, {name}?", impurity=_(telling.wording.name), name=name
        ),
        hint=_(telling.wording.hint),
        answer=telling.show(ranking.impurity),
        solve=partial(node_working, at.blank),
        set_out=at.start,
        value=value,
        method=method(ranking),
        slips=likely,
        others=[
            (inline(signs_of(other).impurity), ranking.statistics.impurity(other).item())
            for other in (() if scale else (ENTROPY, GINI))
        ],
        scale=scale,
    )


def _best_by_own(at: AskedNode, own: Own) -> list[str]:
    deciding = at.quantities[-1]
    keys = {each: at.key(deciding.value, each.name) for each in at.asked if not each.ruled_out}
    if not own.keys() & set(keys.values()):
        return []
    figures = {each.name: own.get(key, at.value(deciding, each)) for each, key in keys.items()}
    best = (min if deciding is Quantity.REMAINDER else max)(figures.values())
    leaders = [name for name, figure in figures.items() if figure == best]
    # One figure typed for several features would make any of them follow.
    return leaders if len(leaders) == 1 < len(figures) else []


def _slip_in_choosing(at: AskedNode, each: Candidate, chosen: Candidate) -> Slip | None:
    asked = {other.index: other for other in at.asked}
    if each.ruled_out and each.standing is not Standing.BELOW_MEAN:
        return slips.LIMITED
    if each.standing is Standing.BELOW_MEAN and each.merit > chosen.merit:
        return slips.BELOW_MEAN
    most_gain = max(other.decrease for other in at.asked)
    if at.ranking.settings.rule.uses_split_info and each.decrease == most_gain:
        return slips.PLAIN_GAIN
    if each.index == next((index for index in at.at_root if index in asked), None):
        return slips.WHOLE_TABLE
    is_worst = each.merit <= min(other.merit for other in at.asked) + 1e-9
    worst = slips.LOWEST_GAIN if at.ranking.settings.criterion == "gain" else slips.SMALLEST
    return worst if is_worst else None


def _choice(at: AskedNode, identifiers: Sequence[str]) -> Question:
    ranking, chosen = at.ranking, at.ranking.chosen
    assert chosen
    marks = dict.fromkeys(identifiers[:1], Mark(False, slips.IDENTIFIER))
    for each in at.asked:
        is_best = each in ranking.leaders
        marks[each.name] = Mark(is_best, None if is_best else _slip_in_choosing(at, each, chosen))
    return Pick(
        key=at.key("choice"),
        topic="choice",
        node=at.node,
        name=_("Feature"),
        prompt=_("Which feature should split this node?"),
        hint=_(
            "Compare the column headed {title}.", title=about_ranking.columns(ranking)[-1].title
        ),
        answer=chosen.name,
        solve=partial(feature_working, ranking, chosen),
        set_out=partial(at.board, len(at.asked)),
        marks=marks,
        from_own=partial(_best_by_own, at),
    )


def _class_marks(at: AskedNode) -> dict[str, Mark]:
    tree = at.tree
    counts = tree.class_counts.of(at.node)
    last = tree.data.target.array[at.ranking.sample.rows[-1]]
    present = [label for label in range(len(counts)) if counts[label]]
    shown = sorted(sorted(present, key=lambda label: -counts[label])[:MOST_OPTIONS])
    return {
        tree.schema.classes[label]: Mark(True)
        if label in majority(counts)
        else Mark(False, slips.LAST_CLASS if label in (last, present[-1]) else None)
        for label in shown
    }


def _mean(at: AskedNode) -> Question:
    mean = at.ranking.statistics.answer.item()
    scale = power_of_ten(mean)
    return Figure(
        key=at.key("leaf"),
        topic="leaf",
        node=at.node,
        name=_("Leaf"),
        prompt=_("This node is not split further. Which number does it answer with?"),
        hint=_("Take the mean of the node's rows."),
        answer=rounding.amount(mean),
        solve=partial(node_working, at.ranking),
        set_out=at.start,
        value=mean / scale,
        method=exactly(mean / scale),
        scale=scale,
    )


def _majority(at: AskedNode) -> Question:
    return Pick(
        key=at.key("leaf"),
        topic="leaf",
        node=at.node,
        name=_("Leaf"),
        prompt=_("This node is not split further. Which class does it answer with?"),
        hint=_(_MAJORITY_HINT),
        answer=about_node.answer(at.tree, at.node),
        solve=partial(node_working, at.ranking),
        set_out=at.start,
        marks=_class_marks(at),
    )


def _empty_branch(at: AskedNode) -> Question:
    tree, node = at.tree, at.node
    test = tree.split(node).condition(tree.empty_branches(node, 1)[0])
    return Pick(
        key=at.key("empty branch"),
        topic="leaf",
        node=node,
        name=test,
        prompt=_("No row here has {test}. Which class does that branch answer with?", test=test),
        hint=_(_MAJORITY_HINT),
        answer=about_node.answer(tree, node),
        solve=lambda: replace(at.board(0).working, lead=_(slips.NO_ANSWER.advice)),
        set_out=lambda: replace(at.board(0), ranking=at.ranking),
        marks={NO_CLASS: Mark(False, slips.NO_ANSWER), **_class_marks(at)},
    )
