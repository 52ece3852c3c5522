"""The working and the rules of a tree, which a lab report and an answer key share."""

import sys
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import numpy as np

from id3desk.engine.grown import GrownTree
from id3desk.engine.search.candidates import Candidate
from id3desk.engine.search.ranking import Ranking, rank_at
from id3desk.engine.tree import ROOT
from id3desk.explain import (
    about_choice,
    about_node,
    about_ranking,
    about_tree,
)
from id3desk.explain.blocks import (
    Block,
    Captioned,
    Equation,
    Heading,
    NamedTree,
    Note,
    ranking_table,
    working_blocks,
)
from id3desk.explain.chart import Chart
from id3desk.explain.formula import CountTable, Working
from id3desk.explain.node_names import at_node, headed_for, node_name
from id3desk.explain.rules import rules
from id3desk.explain.steps import rows_sentence
from id3desk.explain.working import feature_working, node_working
from id3desk.i18n import N_, _, clauses, named, sentences
from id3desk.progress import Progress, unwatched

_NODES, _RANKED, _RULES, _LEAVES = 6, 12, 30, 6
_MANY_ROWS = 200
"""Nobody follows a larger table by hand, so its root alone is worked out."""
MOST_NAMED = 40
"""Of the features in an order of selection."""


def node_numbers(tree: GrownTree) -> dict[int, int]:
    """The splits that are worked out, each with the number in its name."""
    most = 1 if len(tree.data.rows) > _MANY_ROWS else _NODES
    splits = np.flatnonzero(tree.feature >= 0)[:most].tolist()
    return {node: number for number, node in enumerate(splits)}


def _heading(tree: GrownTree, node: int, name: str) -> Heading:
    tests = clauses(about_node.condition(tree, step) for step in tree.path(node)[1:])
    return Heading(_("Node {node}: {trail}", node=name, trail=tests or _("the root")), 2)


def _split_blocks(working: Working, node: str, impurity: bool) -> Iterator[Block]:
    def caption(block: CountTable | Chart) -> str:
        if block is working.table:
            return _("{node} split by {feature}", node=node, feature=working.subject)
        return _("The splits of {node} tried on {feature}", node=node, feature=working.subject)

    if tried := working.tried:
        working = replace(working, tried=replace(tried, header=(*tried.header[:-1], _("Choice"))))
    for each in working_blocks(working, impurity):
        yield Captioned(each, caption(each)) if isinstance(each, CountTable | Chart) else each


def _unranked(tree: GrownTree, node: int, ranking: Ranking) -> list[str]:
    """The features that have one value at a node, though no split above it has used them."""
    rows = ranking.sample.rows
    accounted_for = {each.index for each in ranking.candidates}
    accounted_for.update(tree.feature[tree.path(node)].tolist())
    return [
        feature.name
        for index, feature in enumerate(tree.data.features)
        if index not in accounted_for
        and len(np.unique(feature.array[rows[feature.known[rows]]])) == 1
    ]


def _empty_branch(tree: GrownTree, node: int, branch: int, name: str) -> str:
    test, label = tree.split(node).condition(branch), about_node.answer(tree, node)
    template = (
        N_(
            "No row of {node} has {test}, so that branch is a leaf "
            "with the mean of {node}, {label}."
        )
        if tree.schema.is_regression
        else N_(
            "No row of {node} has {test}, so that branch is a leaf "
            "with the majority of {node}, {label}."
        )
    )
    return _(template, node=name, test=test, label=label)


def worked_solution(tree: GrownTree) -> Iterator[Block]:
    """For an answer key: the working of every candidate, without captions."""
    for block in split_sections(tree, unwatched, room=sys.maxsize):
        yield block.content if isinstance(block, Captioned) else block


def split_sections(tree: GrownTree, progress: Progress, room: int) -> Iterator[Block]:
    """The working at the top splits, in about `room` lines."""
    numbers, splits = node_numbers(tree), int(np.count_nonzero(tree.feature >= 0))
    if not splits:
        yield about_node.leaf_reason(tree, ROOT)
    said: set[str] = set()
    for node, place in numbers.items():
        progress(place / len(numbers))
        ranking = rank_at(tree, node)
        assert ranking.chosen
        name = node_name(place)
        yield _heading(tree, node, name)
        yield rows_sentence(tree, node)
        yield from map(Equation, at_node(node_working(ranking), place).of_node)
        # The best candidates get the room that is left, and the chosen one always gets some.
        share = room if splits == place + 1 else room // 2
        workings: dict[Candidate, Working] = {}
        for each in dict.fromkeys([ranking.chosen, *ranking.candidates]):
            working = feature_working(ranking, each)
            if each is not ranking.chosen or tree.weight[node] <= 2:
                working = replace(working, chart=None)  # Two rows have one threshold to plot.
            lines = (
                sum(1 + len(formula) // 7 for formula in (*working.steps, *working.details))
                + len(working.table.rows)
                + 3 * bool(working.chart)
                + (len(working.tried.rows) if working.tried else 0)
            )
            if workings and lines > share:
                break
            workings[each], share, room = working, share - lines, room - lines
        for each in about_ranking.in_column_order(workings):
            yield Heading(about_ranking.candidate_name(each), 3)
            fresh = tuple(remark for remark in workings[each].remarks if remark not in said)
            said.update(fresh)
            working = at_node(replace(workings[each], remarks=fresh), place)
            yield from _split_blocks(working, name, impurity=bool(each.missing))
        yield Heading(_("The choice at {node}", node=name), 3)
        if len(ranking.candidates) > 1:
            ranked = headed_for(ranking_table(ranking, _RANKED), place)
            ranked = replace(ranked, header=(_("Rank"), *ranked.header[1:-1], _("Choice")))
            yield Captioned(ranked, _("The features ranked at {node}", node=name))
        if unranked := _unranked(tree, node, ranking):
            yield Note(
                _(
                    "Not ranked, for having only one value at {node}: {names}.",
                    node=name,
                    names=named(unranked, _RANKED),
                )
            )
        if len(workings) < len(ranking.candidates):
            yield Note(
                _(
                    "The working is shown for the best {worked} of {count:,} candidates.",
                    count=len(ranking.candidates),
                    worked=len(workings),
                )
            )
        if len(ranking.leaders) < 2 and (remark := about_ranking.remark(ranking)):
            yield Note(remark)
        yield about_choice.verdict(ranking, ranking.chosen)
        for leaf in islice(filter(tree.is_leaf, tree.children(node)), _LEAVES):
            yield about_node.branch_ending(tree, leaf)
        for branch in tree.empty_branches(node, _LEAVES):
            yield _empty_branch(tree, node, branch, name)
        for child in tree.children(node):
            if child in numbers:
                yield _(
                    "The branch {test} is split further, as node {node}.",
                    test=about_node.condition(tree, child),
                    node=node_name(numbers[child]),
                )
    if splits > len(numbers) == 1:
        yield Note(_("The working is shown for the root alone; the other splits are chosen alike."))
    elif splits > len(numbers):
        yield Note(
            _(
                "The working is shown for the top {shown} of the tree's {count:,} splits.",
                shown=len(numbers),
                count=splits,
            )
        )


def outcome(tree: GrownTree) -> Iterator[Block]:
    yield Heading(_("Order of selection"), 2)
    yield about_tree.order_of_selection(tree, most=MOST_NAMED)
    yield Heading(_("Tree"), 2)
    yield NamedTree(tree, node_numbers(tree))
    yield Note(about_tree.tree_size(tree))
    yield key_to_boxes(tree)
    yield from rules_section(tree)


def key_to_boxes(tree: GrownTree) -> Note:
    if tree.schema.is_regression:
        return Note(_("A node shows the mean of its rows, ± their standard deviation."))
    leaves = _("A leaf shows how many of its rows have its class.")
    if not tree.used or not about_node.shows_counts(tree, ROOT):
        return Note(leaves)
    classes = " : ".join(tree.schema.classes)
    splits = _("A split counts its rows of each class, as {classes}.", classes=classes)
    return Note(sentences([splits, leaves]))


def rules_section(tree: GrownTree) -> Iterator[Block]:
    yield Heading(_("Rules"), 2)
    yield Note(
        _("In brackets are the standard deviation and the number of the rule's training rows.")
        if tree.schema.is_regression
        else _("In brackets is how many of the rule's training rows have its class.")
    )
    yield from (rule[:600] for rule in islice(rules(tree), _RULES))
    if tree.leaves > _RULES:
        yield Note(
            _("These are the first {shown} of {count:,} rules.", shown=_RULES, count=tree.leaves)
        )
