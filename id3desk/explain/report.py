"""The lab report: its sections in order, and the wording of those before the results."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

from id3desk.engine.data import Dataset
from id3desk.engine.evaluate.metrics import Evaluation
from id3desk.engine.grown import GrownTree
from id3desk.engine.predict.path import Prediction
from id3desk.explain import (
    about_tree,
    rounding,
)
from id3desk.explain.authorship import Authorship
from id3desk.explain.blocks import (
    Block,
    Captioned,
    Heading,
    Note,
    WritingRoom,
    data_table,
)
from id3desk.explain.chart import Chart
from id3desk.explain.criteria import telling_of
from id3desk.explain.exhibit import Exhibit
from id3desk.explain.formula import CountTable
from id3desk.explain.guide import principle
from id3desk.explain.numbering import numbered
from id3desk.explain.pruning_steps import grown_first
from id3desk.explain.pruning_tables import pruning_blocks
from id3desk.explain.report_results import results
from id3desk.explain.solution import split_sections
from id3desk.i18n import _, listed, named, sentences
from id3desk.progress import Progress
from id3desk.table.table import Role, Table
from id3desk.table.values import Numbers

_ROWS, _COLUMNS = 30, 12
_SAMPLE = 15
"""The rows that stand for a table of more than `_ROWS`."""
_LINES = 220
"""About nine pages of working."""
_UNSIGNED = Authorship()


def lab_report(
    table: Table,
    source: str,
    tree: GrownTree,
    predictions: Sequence[Prediction],
    evaluation: Evaluation | None,
    exhibits: Sequence[Exhibit],
    progress: Progress,
    authorship: Authorship = _UNSIGNED,
    across: bool = False,
    estimate: Evaluation | None = None,
) -> Iterator[Block]:
    # The working follows what the algorithm did: it grows the whole tree, unless it prunes first.
    worked = grown_first(tree)
    return numbered(
        chain(
            _opening(tree, authorship),
            _data(table, source, tree),
            split_sections(worked, progress, _LINES),
            _pruning(tree),
            results(tree, worked, predictions, evaluation, estimate, exhibits, across, progress),
            [Heading(_("Conclusions"))],
            authorship.paragraphs() or [WritingRoom(7, is_last=True)],
        )
    )


def _opening(tree: GrownTree, authorship: Authorship) -> Iterator[Block]:
    data = tree.data
    title = _("Lab Report: Decision Trees with {method}", method=tree.settings.method.upper())
    yield Heading(_("Lab Report: Regression Trees") if data.is_regression else title, 0)
    yield authorship.byline()
    yield Heading(_("Purpose"))
    yield _(
        "To understand how a decision tree measures impurity and chooses its features; "
        "to grow one by that method; and to use it to predict {target}.",
        target=data.target.name,
    )
    yield Heading(_("Principle"))
    numbers = any(isinstance(each, Numbers) for each in data.features)
    yield from principle(tree.settings, numbers, any(each.has_missing for each in data.features))


def _data(table: Table, source: str, tree: GrownTree) -> Iterator[Block]:
    data = tree.data
    yield Heading(_("Procedure"))
    yield Heading(_("Data"), 2)
    ignored = [table.names[index] for index in table.having(Role.IGNORED)]
    unanswered = table.rows - int(data.target.known.sum())
    yield sentences(
        [
            _(
                "{source} has {rows:,} rows to learn from. The target is {target}, "
                "and the features are {features}.",
                source=source,
                rows=len(data.rows) + len(data.held),
                target=data.target.name,
                features=named(data.names, 20),
            ),
            _(
                "Rows left out for having no {target}: {count:,}.",
                target=data.target.name,
                count=unanswered,
            )
            * bool(unanswered),
            _about_weights(table, data),
            _("Not used: {names}.", names=named(ignored, 8)) if ignored else "",
            _(
                "Rows held out, and not grown from: {rows}.",
                rows=listed(data.held.rows[:41] + 1, 40),
            )
            if len(data.held)
            else "",
        ]
    )
    yield sentences(
        [
            _("Criterion: {name}.", name=_(telling_of(tree.settings).title)),
            about_tree.limits(tree.settings),
            _("Nodes made by hand: {count}.", count=len(tree.hand)) if tree.hand else "",
        ]
    )
    yield from _sample(table)


def _sample(table: Table) -> Iterator[Block]:
    is_long = table.rows > _ROWS
    left_out = {table.target, *(table.having(Role.IGNORED) if is_long else ())}
    others = [index for index in range(len(table.columns)) if index not in left_out]
    columns = sorted([*others[: _COLUMNS - 1], table.target or 0])
    shown = data_table(table, columns, _SAMPLE if is_long else _ROWS)
    if all(row[0] in row[1:3] for row in shown.rows):  # The table numbers its own rows.
        shown = CountTable(shown.header[1:], tuple(row[1:] for row in shown.rows), (), len(columns))
    else:
        shown = replace(shown, header=(_("Row"), *shown.header[1:]))
    yield Captioned(shown, _("The data"))
    rows = _(
        "Shown are {shown} of the {rows:,} rows, evenly spaced.", shown=_SAMPLE, rows=table.rows
    )
    width = _(
        "There is room for {shown} of the {width:,} columns.",
        shown=len(columns),
        width=len(table.columns),
    )
    if note := sentences([rows * is_long, width * (len(others) >= _COLUMNS)]):
        yield Note(note)


def _about_weights(table: Table, data: Dataset) -> str:
    if table.weight is None:
        return ""
    return _(
        "Each row counts as many times as {name} says, so every count below is a sum of weights; "
        "the tree is grown from a weight of {total}.",
        name=table.names[table.weight],
        total=rounding.weight(data.training.weight),
    )


def _pruning(tree: GrownTree) -> Iterator[Block]:
    subject = ""
    for block in pruning_blocks(tree):
        if isinstance(block, Heading) and block.level > 2:
            subject = block.text
        if isinstance(block, Chart):
            yield Captioned(block, _("The error of each subtree"))
        elif isinstance(block, CountTable) and subject:
            yield Captioned(block, _("Observed and expected counts: {node}", node=subject))
        elif isinstance(block, CountTable):
            yield Captioned(block, _("The figures that decide the pruning"))
        else:
            yield block
