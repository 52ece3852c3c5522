"""The working and the rules of a tree, which a lab report and an answer key share."""

import sys
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import numpy as np

from id3desk.engine.grown import GrownTree
from id3desk.engine.search.candidates import Candidate
from id3desk.engine.search.ranking import rank_at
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
from id3desk.i18n import _
from id3desk.progress import Progress, unwatched

_NODES, _RANKED, _RULES, _LEAVES = 6, 12, 30, 6
MOST_NAMED = 40
"""Of the features in an order of selection."""


def node_numbers(tree: GrownTree) -> dict[int, int]:
    """The splits that are worked out, each with the number in its name."""
    splits = np.flatnonzero(tree.feature >= 0)[:_NODES].tolist()
    return {node: number for number, node in enumerate(splits)}


def _split_blocks(working: Working, node: str, impurity: bool) -> Iterator[Block]:
    def caption(block: CountTable | Chart) -> str:
        if block is working.table:
            return _("{node} split by {feature}", node=node, feature=working.subject)
        return _("The splits of {node} tried on {feature}", node=node, feature=working.subject)

    for each in working_blocks(working, impurity):
        yield Captioned(each, caption(each)) if isinstance(each, CountTable | Chart) else each


def worked_solution(tree: GrownTree) -> Iterator[Block]:
    """For an answer key: the working of every candidate, without captions."""
    for block in split_sections(tree, unwatched, room=sys.maxsize):
        yield block.content if isinstance(block, Captioned) else block


def split_sections(tree: GrownTree, progress: Progress, room: int) -> Iterator[Block]:
    """The working at the top splits, in about `room` lines."""
    splits = np.flatnonzero(tree.feature >= 0).tolist()
    if not splits:
        yield about_node.leaf_reason(tree, ROOT)
    said: set[str] = set()
    for place, node in enumerate(splits[:_NODES]):
        progress(place / _NODES)
        ranking = rank_at(tree, node)
        assert ranking.chosen
        name = node_name(place)
        yield Heading(_("Node {node}: {trail}", node=name, trail=about_node.trail(tree, node)), 2)
        yield rows_sentence(tree, node)
        yield from map(Equation, at_node(node_working(ranking), place).of_node)
        # The best candidates get the room that is left, and the chosen one always gets some.
        share = room if len(splits) == place + 1 else room // 2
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
            yield Captioned(ranked, _("The features ranked at {node}", node=name))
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
        for child in tree.children(node):
            if child in splits[:_NODES]:
                yield _(
                    "The branch {test} is split further, as node {node}.",
                    test=about_node.condition(tree, child),
                    node=node_name(splits.index(child)),
                )
    if len(splits) > _NODES:
        yield Note(
            _(
                "The working is shown for the top {shown} of the tree's {count:,} splits.",
                shown=_NODES,
                count=len(splits),
            )
        )


def outcome(tree: GrownTree) -> Iterator[Block]:
    yield Heading(_("Order of selection"), 2)
    yield about_tree.order_of_selection(tree, most=MOST_NAMED)
    yield Heading(_("Tree"), 2)
    yield NamedTree(tree, node_numbers(tree))
    yield Note(about_tree.tree_size(tree))
    yield from rules_section(tree)


def rules_section(tree: GrownTree) -> Iterator[Block]:
    yield Heading(_("Rules"), 2)
    yield from (rule[:600] for rule in islice(rules(tree), _RULES))
    if tree.leaves > _RULES:
        yield Note(
            _("These are the first {shown} of {count:,} rules.", shown=_RULES, count=tree.leaves)
        )
