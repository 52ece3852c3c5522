"""What a command or a script says about a table's columns, in place of the guesses."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from id3desk.errors import InputError
from id3desk.i18n import _
from id3desk.table.edits import set_kind, set_role
from id3desk.table.ordering import order_values, sorted_values
from id3desk.table.recoding import has_numbers
from id3desk.table.table import Kind, Role, Table, find_column, find_name
from id3desk.table.weights import from_class_counts


@dataclass(frozen=True)
class ColumnChoices:
    """A column goes by name or by number from 1. An entry may list several, with commas."""

    use: Sequence[str] = ()
    ignore: Sequence[str] = ()
    number: Sequence[str] = ()
    category: Sequence[str] = ()
    ordinal: Sequence[str] = ()
    order: Mapping[str, Sequence[str]] = field(default_factory=dict)
    weight: str | None = None
    class_counts: Sequence[str] = ()


def with_choices(table: Table, choices: ColumnChoices, target_is_given: bool) -> Table:
    names = table.names
    if choices.class_counts:
        if target_is_given or choices.weight is not None:
            raise InputError(
                _("Counts by class give both the target and the weights; name neither of those.")
            )
        counts = [find_column(each, names) for each in parted(choices.class_counts, names)]
        table = from_class_counts(table, counts).apply(table)[0]
    now = table.names

    def find(text: str) -> int:
        """A number counts the file's columns, of which the counts by class may be gone."""
        place = find_name(text, names, numbered=True)
        return find_column(text if place is None else names[place], now)

    def find_all(texts: Iterable[str]) -> list[int]:
        return list(map(find, parted(texts, [*names, *now])))

    if choices.weight is not None:
        if target_is_given:
            _spare_target(table, [find(choices.weight)])
        table = set_role(table, [find(choices.weight)], Role.WEIGHT).apply(table)[0]
    orders = {find(name): values for name, values in choices.order.items()}
    numbers, ordinals = find_all(choices.number), find_all(choices.ordinal)
    categories = [*find_all(choices.category), *ordinals, *orders]
    # Whoever gives an identifier a kind means it to be used.
    revived = [
        index
        for index in table.having(Role.IGNORED)
        if index in (*numbers, *categories) and table.columns[index].heading.identifier
    ]
    used = [*revived, *find_all(choices.use)]
    for role, indexes in ((Role.FEATURE, used), (Role.IGNORED, find_all(choices.ignore))):
        _spare_target(table, indexes)
        table = set_role(table, indexes, role).apply(table)[0]
    for index in numbers:
        if not has_numbers(table.columns[index]):
            raise InputError(_("{name} holds no numbers; leave it a category.", name=now[index]))
        table = set_kind(table, index, Kind.NUMBER).apply(table)[0]
    for index in dict.fromkeys(categories):
        if index in numbers or index == table.weight:
            raise InputError(
                _("{name} cannot be both a number and a category; choose one.", name=now[index])
            )
        table = _as_category(table, index, orders.get(index), index in ordinals)
    return table


def _as_category(table: Table, index: int, order: Sequence[str] | None, ordinal: bool) -> Table:
    heading = table.columns[index].heading
    if heading.kind is not Kind.CATEGORY or not (ordinal or order or heading.bins):
        table = set_kind(table, index, Kind.CATEGORY).apply(table)[0]
    column = table.columns[index]
    if order is None:
        found = column.categories
        by_size = ordinal and found.matching.numerals and not heading.order
        placed = [found.values[code] for code in found.encode(heading.order) if code >= 0]
        order = sorted_values(column) if by_size else list(dict.fromkeys(placed))
    return order_values(table, index, order, ordinal or column.heading.ordinal).apply(table)[0]


def parted(texts: Iterable[str], names: list[str]) -> list[str]:
    return [
        part
        for text in texts
        for part in ([text] if find_name(text, names) is not None else re.split("[,，]", text))
    ]


def _spare_target(table: Table, indexes: list[int]) -> None:
    if table.target is not None and table.target in indexes:
        raise InputError(
            _("{name} is the target; name another with --target.", name=table.names[table.target])
        )
