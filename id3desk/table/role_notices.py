"""The notices about which column is the target, the weight or an identifier."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from id3desk.i18n import N_, _, listed, ngettext
from id3desk.table.arrays import distinct
from id3desk.table.edits import Batch, Edit, set_kind, set_role
from id3desk.table.guess import holds_fare_classes, target_likeness
from id3desk.table.notice import Notice, Remedy, showing
from id3desk.table.table import MAX_CLASSES, Column, Decider, Kind, Role, Table
from id3desk.table.weights import class_count_columns, from_class_counts, may_weigh

_LEAST_COPIED_ROWS = 10
_OPTIONS = {
    Role.FEATURE: "--use",
    Role.TARGET: "--target",
    Role.IGNORED: "--ignore",
    Role.WEIGHT: "--weight",
}


def _giving(label: str, name: str, index: int, role: Role) -> Remedy:
    edit = partial(set_role, indexes=[index], role=role)
    return Remedy(partial(_, label), edit, arguments=(_OPTIONS[role], name))


def about_target(table: Table, target: int) -> Iterator[Notice]:
    column = table.columns[target]
    likeness = list(map(target_likeness, table.names))
    likelier = (index for index, each in enumerate(likeness) if each > likeness[target])
    if not column.heading.role_chosen:
        for index in likelier:
            if not (likeness[target] and holds_fare_classes(table.columns[index].cells)):
                yield _other_target(table, target, index)
    yield from _classes_or_number(column, target)
    if table.is_regression:
        return
    classes = len(column.categories.values)
    if classes == table.rows >= 5:
        yield _useless_target(table, target, _DISTINCT)
    elif classes == 1 and table.rows > 1 and column.heading.settled:
        yield _useless_target(table, target, _CONSTANT)
    yield from _copied_target(table, target)


def _classes_or_number(column: Column, index: int) -> Iterator[Notice]:
    heading, census, name = column.heading, column.census, column.name
    is_number = heading.kind is Kind.NUMBER
    if heading.kind_by is Decider.USER or heading.bins or not census.has_many_numbers:
        return
    if not (is_number or census.measures or heading.kind_as_feature is Kind.NUMBER):
        return
    kind = Kind.CATEGORY if is_number else Kind.NUMBER
    other = Remedy(
        partial(_, N_("Use as classes") if is_number else N_("Use as a number")),
        partial(set_kind, index=index, kind=kind),
        arguments=(f"--{kind}", name),
    )
    bins = Remedy(lambda: _("Bin it..."), column=index, opens_bins=True)
    values = len(distinct(census.numbers[~np.isnan(census.numbers)]))
    template = (
        N_("The target, {name}, is taken as a number, so this is a regression tree.")
        if is_number
        else N_("The {count:,} numbers in the target, {name}, are taken as classes.")
    )
    yield Notice(
        f"kind {name}",
        partial(_, template, name=name, count=values),
        (bins,) if is_number and values > MAX_CLASSES else (other, bins),
    )


def about_weights(table: Table) -> Iterator[Notice]:
    if table.weight is not None:
        yield from _weights_in_use(table.columns[table.weight], table.weight)
        return
    if counts := class_count_columns(table):
        names = [table.names[index] for index in counts]
        yield Notice(
            "class counts",
            lambda: _("The columns {names} may count the rows of each class.", names=listed(names)),
            (
                Remedy(
                    lambda: _("Use as counts"),
                    partial(from_class_counts, indexes=counts),
                    arguments=(f"--class-counts={','.join(names)}",),
                ),
            ),
        )
    for index, column in enumerate(table.columns):
        heading, name = column.heading, column.name
        guessed = heading.role in (Role.FEATURE, Role.TARGET) and not heading.role_chosen
        if guessed and may_weigh(table, index):
            yield Notice(
                f"weights {name}",
                partial(_, N_("'{name}' may say how many times each row counts."), name=name),
                (_giving(N_("Use as weights"), name, index, Role.WEIGHT),),
            )


def _weights_in_use(column: Column, index: int) -> Iterator[Notice]:
    name, census = column.name, column.census
    if not column.heading.role_chosen:
        yield Notice(
            f"weighted {name}",
            lambda: _("'{name}' is taken as the rows' weights.", name=name),
            (
                _giving(N_("Make it the target"), name, index, Role.TARGET),
                _giving(N_("Make it a feature"), name, index, Role.FEATURE),
            ),
        )
    if (total := float(np.nansum(census.numbers[column.cells.codes]))) < len(column.cells) / 2:
        yield Notice(
            "light weights",
            lambda: _(
                "The weights add up to {total:g}. Limits, C4.5 and χ² take that for the number "
                "of rows, so scale the weights up before you use those.",
                total=total,
            ),
        )
    is_gap = np.isnan(census.numbers) & ~census.is_word
    if len(rows := np.flatnonzero(is_gap[column.cells.codes])):
        yield Notice(
            "unweighted",
            lambda: ngettext(
                "{n} row has no weight, so it counts once.",
                "{n} rows have no weight, so each counts once.",
                len(rows),
            ),
            (showing(rows, index),),
        )


def _copied_target(table: Table, target: int) -> Iterator[Notice]:
    """A class is often coded, or predicted, in the next column. The tree then asks only that."""
    classes = table.columns[target].categories
    # In a small table a true feature may well agree with the class.
    if not _LEAST_COPIED_ROWS <= table.rows > 2 * len(classes.values) > 2:
        return
    for index in table.having(Role.FEATURE):
        column = table.columns[index]
        if abs(index - target) > 1 or column.heading.kind is not Kind.CATEGORY:
            continue
        ours = column.categories
        if len(ours.values) != len(classes.values):
            continue
        partner = np.full(len(classes.values) + 1, -1)
        partner[classes.codes] = ours.codes
        if (partner[classes.codes] == ours.codes).all():
            yield Notice(
                f"copy {column.name}",
                partial(
                    _,
                    N_("{name} matches the target, {target}, on every row; it may be a copy."),
                    name=column.name,
                    target=classes.name,
                ),
                (_giving(N_("Ignore it"), column.name, index, Role.IGNORED),),
            )


def about_identifier(name: str, index: int) -> Notice:
    return Notice(
        f"identifier {name}",
        lambda: _("'{name}' only identifies the rows, so it is not a feature.", name=name),
        (_giving(N_("Use it anyway"), name, index, Role.FEATURE),),
    )


_DISTINCT = N_("The target, {name}, differs on every row; another column may be meant.")
_CONSTANT = N_("The target, {name}, is the same on every row; another column may be meant.")


def _useless_target(table: Table, target: int, template: str) -> Notice:
    name = table.names[target]
    remedies = tuple(
        Remedy(
            partial(_, N_("Use {name}"), name=table.names[index]),
            partial(_other_column_instead, index=index, old=target),
        )
        for index in [index for index in table.having(Role.FEATURE) if index < target][-1:]
    )
    return Notice(f"distinct {name}", lambda: _(template, name=name), remedies)


def _other_column_instead(table: Table, index: int, old: int) -> Edit:
    return Batch((set_role(table, [index], Role.TARGET), set_role(table, [old], Role.IGNORED)))


def _other_target(table: Table, target: int, index: int) -> Notice:
    name, current = table.names[index], table.names[target]
    return Notice(
        f"target {name}",
        lambda: _("The target is {target}, but {name} might be it.", target=current, name=name),
        (_giving(N_("Make it the target"), name, index, Role.TARGET),),
    )
