"""From columns of text to a table, by what the file declares and else by guessing."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from id3desk.i18n import N_, _
from id3desk.progress import Progress
from id3desk.table.cells import Cells
from id3desk.table.guess import headed_as_class, new_table, why_not_target
from id3desk.table.notice import Notice, Remedy
from id3desk.table.numerals import Numerals
from id3desk.table.roles import in_role
from id3desk.table.table import Decider, Heading, Kind, Role, Table, find_column, usable_names
from id3desk.table.weights import is_headed_as_weights, names_two_classes, plainly_weighs

_ASIDE = (Role.IGNORED, Role.WEIGHT)

LAST_COLUMN = "last"
"""The key of the notice that says why the last column is not the target."""


@dataclass(frozen=True)
class Declaration:
    """What a file says about one of its columns. None leaves it to be guessed."""

    kind: Kind | None = None
    role: Role | None = None
    values: tuple[str, ...] = ()


def make_table(
    names: list[str],
    columns: list[Cells],
    target: str | None,
    declared: Sequence[Declaration],
    progress: Progress,
) -> tuple[Table, tuple[Notice, ...]]:
    """`target` is the user's choice of column. `declared` is empty, or has one entry a column."""
    roles = [each.role for each in declared]
    chosen = roles.index(Role.TARGET) if Role.TARGET in roles else None
    if target is not None:
        chosen = find_column(target, usable_names(names))
    given = {n: role for n, role in enumerate(roles) if role in _ASIDE and n != chosen}
    if Role.WEIGHT not in roles:
        for index, name in enumerate(names):
            if is_headed_as_weights(name) and index != chosen and index not in given:
                weighted = given | {index: Role.WEIGHT}
                table, notices = _with_roles(names, columns, chosen, weighted, declared, progress)
                if plainly_weighs(table, index):
                    return table, notices
    return _with_roles(names, columns, chosen, given, declared, progress)


def _with_roles(
    names: list[str],
    columns: list[Cells],
    target: int | None,
    given: dict[int, Role],
    declared: Sequence[Declaration],
    progress: Progress,
) -> tuple[Table, tuple[Notice, ...]]:
    """`given` has the roles of the columns that are neither features nor the target."""
    notices: tuple[Notice, ...] = ()
    is_chosen, passed_over = target is not None, list[tuple[int, str]]()
    if target is None:
        in_use = [n for n in range(len(columns)) if n not in given] or [len(columns) - 1]
        target, passed_over = _last_usable(names, columns, in_use)
        last, usable = target, usable_names(names)
        headed = headed_as_class(names, columns, last)
        if headed is not None and headed != last and headed in in_use:
            target, notices = headed, (_headed(usable[headed], usable[last]),)
        elif passed_over:
            index, reason = passed_over[-1]
            notices = (_passed_over(usable[index], reason, usable[target]),)
    table = new_table(names, columns, target, progress)
    roles = {index: Role.IGNORED for index, _reason in passed_over} | given
    made = []
    for index, column in enumerate(table.columns):
        heading = column.heading
        if index in roles and index != target:
            heading = replace(heading, role=roles[index], identifier=False)
        if declared:
            heading = _as_declared(heading, declared[index])
        if not any(names):
            heading = replace(heading, place=(index, len(columns)))
        heading = in_role(column := column.headed(heading), heading.role)
        made.append(column.headed(replace(heading, role_chosen=is_chosen and index == target)))
    return Table(tuple(made), table.rows), notices


def _last_usable(
    names: list[str], columns: list[Cells], in_use: list[int]
) -> tuple[int, list[tuple[int, str]]]:
    """The target, and from the right each column passed over with the reason."""
    passed_over: list[tuple[int, str]] = []
    for index in in_use[:0:-1]:
        reason = why_not_target(names[index], columns[index])
        # After Yes, the heading No is not short for number.
        if not reason or names_two_classes(names[index - 1 : index + 1]):
            return index, passed_over
        passed_over.append((index, reason))
    return in_use[-1], []  # Passing over the rest would leave no feature.


def _as_declared(heading: Heading, declared: Declaration) -> Heading:
    if declared.values:
        heading = replace(heading, declared=frozenset(declared.values), order=declared.values)
    if declared.kind is Kind.NUMBER:  # Programs write such files, with decimal points.
        heading = replace(heading, numerals=Numerals())
    if declared.kind and not heading.identifier:
        heading = replace(heading, kind=declared.kind, kind_by=Decider.FILE, kind_as_feature=None)
    return heading


def _headed(target: str, last: str) -> Notice:
    return Notice(
        LAST_COLUMN,
        lambda: _("'{target}' is headed as the class, so it is the target.", target=target),
        (_as_target(last),),
    )


def _passed_over(last: str, reason: str, target: str) -> Notice:
    template = {
        "empty": N_("'{last}' is empty, so the target is '{target}'."),
        "remarks": N_("'{last}' is headed as remarks, so the target is '{target}'."),
        "identifier": N_("'{last}' is headed as an identifier, so the target is '{target}'."),
        "split": N_("'{last}' marks training and test rows, so the target is '{target}'."),
    }[reason]
    return Notice(
        LAST_COLUMN,
        lambda: _(template, last=last, target=target),
        (_as_target(last),),
    )


def _as_target(name: str) -> Remedy:
    return Remedy(
        lambda: _("Use {name}", name=name), options={"target": name}, arguments=("--target", name)
    )
