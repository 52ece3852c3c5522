"""One-line notices about guesses that change the result, each with a way to overrule it."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from id3desk.i18n import N_, _, listed, ngettext
from id3desk.table.arrays import Ints, first_rows, run_starts
from id3desk.table.edits import Edit, describe, set_role
from id3desk.table.guess import sounds_like_target
from id3desk.table.table import Column, Kind, Role, Table
from id3desk.table.text import key_of, number_of
from id3desk.table.values import Categories, Numbers


@dataclass(frozen=True)
class Remedy:
    """One click: an edit, rows to show, or reading the file again with other options."""

    label: Callable[[], str]
    edit: Callable[[Table], Edit] | None = None
    rows: Ints | None = None
    options: Mapping[str, Any] | None = None
    column: int = 0
    """Where in the `rows` to start."""


@dataclass(frozen=True)
class Notice:
    key: str
    """Stays the same across edits, so that a dismissed notice stays dismissed."""
    say: Callable[[], str]
    """Called when the notice is shown, so that it follows the language."""
    remedies: tuple[Remedy, ...] = ()


def notices_about(table: Table) -> list[Notice]:
    target = table.target
    if target is None or not table.rows:
        return []
    notices: list[Notice] = []
    for index, column in enumerate(table.columns):
        if column.heading.role in (Role.FEATURE, Role.TARGET):
            notices += _about_values(column, index)
        elif column.heading.identifier and column.heading.role is Role.IGNORED:
            notices.append(_identifier(column.name, index))
    if not sounds_like_target(table.names[target]):
        named = (index for index, name in enumerate(table.names) if sounds_like_target(name))
        notices += [_other_target(table, target, index) for index in named]
    classes = table.columns[target].categories
    if len(classes.values) == table.rows >= 5:
        notices.append(_identifying_target(classes.name))
    return [*notices, *_unlabelled(table, classes), *_conflicts(table, classes)]


def _identifier(name: str, index: int) -> Notice:
    return Notice(
        f"identifier {name}",
        lambda: _("'{name}' only identifies the rows, so it is not a feature.", name=name),
        (Remedy(lambda: _("Use it anyway"), lambda table: set_role(table, [index], Role.FEATURE)),),
    )


def _identifying_target(name: str) -> Notice:
    return Notice(
        f"distinct {name}",
        lambda: _(
            "The target, {name}, differs on every row; another column may be meant.", name=name
        ),
    )


def _other_target(table: Table, target: int, index: int) -> Notice:
    name, current = table.names[index], table.names[target]
    return Notice(
        f"target {name}",
        lambda: _("The target is {target}, but {name} might be it.", target=current, name=name),
        (
            Remedy(
                lambda: _("Make it the target"), lambda table: set_role(table, [index], Role.TARGET)
            ),
        ),
    )


def _about_values(column: Column, index: int) -> Iterator[Notice]:
    heading, census, name = column.heading, column.census, column.name
    texts = column.cells.vocabulary.texts
    if heading.kind is Kind.NUMBER and heading.role is Role.FEATURE:
        if census.word_rows:
            words = texts[census.is_word][:4].tolist()
            yield Notice(
                f"words {name}",
                lambda: ngettext(
                    "{n} cell in {name} is not a number ({words}), so it counts as missing.",
                    "{n} cells in {name} are not numbers ({words}), so they count as missing.",
                    census.word_rows,
                    name=name,
                    words=listed(words, 3),
                ),
                (
                    Remedy(
                        lambda: _("Show"),
                        rows=np.flatnonzero(census.is_word[column.cells.codes]),
                        column=index,
                    ),
                    Remedy(
                        lambda: _("Make it a category"),
                        partial(describe, index=index, kind=Kind.CATEGORY),
                    ),
                ),
            )
        if heading.decimal_comma is None and not census.decimal_comma:
            yield from _ambiguous_comma(column, index)
    elif heading.keep_case is None:
        yield from _spellings(column, index)


def _ambiguous_comma(column: Column, index: int) -> Iterator[Notice]:
    """1,234 is a thousand and more in one country, and just over 1 in the next."""
    sample = column.cells.take(slice(1000)).texts().tolist()
    if any("." in text for text in sample):
        return
    for text in sample:
        if "," in text and abs(number_of(text, False)) > abs(number_of(text, True)):
            yield Notice(
                f"comma {column.name}",
                partial(
                    _,
                    N_("In {name}, the comma in {text} is read as a thousands separator."),
                    name=column.name,
                    text=text,
                ),
                (
                    Remedy(
                        lambda: _("It is a decimal comma"),
                        partial(describe, index=index, decimal_comma=True),
                    ),
                ),
            )
            return


def _spellings(column: Column, index: int) -> Iterator[Notice]:
    """Values that were merged across letter case, or that differ only in a final stop."""
    feature, cells = column.categories, column.cells
    used = np.flatnonzero(cells.counts)
    if feature.matching.numeric or len(used) > 1000:
        return
    codes = feature.codes[first_rows(cells.codes, used)].tolist()
    for text, code in zip(cells.vocabulary.texts[used], codes, strict=True):
        if code >= 0 and key_of(text, True) != key_of(feature.values[code], True):
            yield Notice(
                f"case {column.name}",
                partial(
                    _,
                    N_("In {name}, '{text}' counts as '{value}'."),
                    name=column.name,
                    text=text.strip(),
                    value=feature.values[code],
                ),
                (
                    Remedy(
                        lambda: _("Keep them apart"), partial(describe, index=index, keep_case=True)
                    ),
                ),
            )
            break
    values = set(feature.values)
    for code, value in enumerate(feature.values):
        if value[-1] in ".。,，;；" and value[:-1] in values:
            yield Notice(
                f"stop {column.name}",
                partial(
                    _,
                    N_("In {name}, '{text}' and '{value}' count as different values."),
                    name=column.name,
                    text=value,
                    value=value[:-1],
                ),
                (
                    Remedy(
                        lambda: _("Show"), rows=np.flatnonzero(feature.codes == code), column=index
                    ),
                ),
            )
            break


def _unlabelled(table: Table, classes: Categories) -> Iterator[Notice]:
    rows = np.flatnonzero(classes.codes < 0)
    if 0 < len(rows) < table.rows:
        yield Notice(
            "unlabelled",
            lambda: ngettext(
                "{n} row has no {target}, so it is left out.",
                "{n} rows have no {target}, so they are left out.",
                len(rows),
                target=classes.name,
            ),
            (Remedy(lambda: _("Show"), rows=rows),),
        )


def _conflicts(table: Table, classes: Categories) -> Iterator[Notice]:
    features = [table.columns[index].feature for index in table.having(Role.FEATURE)]
    rows = np.flatnonzero(classes.codes >= 0)
    if not features or not len(rows):
        return
    # A 64-bit hash stands for each row; two different rows sharing one is too rare to matter.
    hashes = np.zeros(table.rows, dtype=np.int64)
    for feature in features:
        if isinstance(feature, Numbers):
            hashes += (feature.numbers + 0.0).view(np.int64)  # Adding 0 turns -0.0 into 0.0.
        else:
            hashes += feature.codes
        hashes *= 0x2545F4914F6CDD1D
        hashes ^= (hashes.view(np.uint64) >> 29).view(np.int64)
    rows = rows[np.argsort(hashes[rows])]
    starts, labels = run_starts(hashes[rows]), classes.codes[rows]
    mixed = np.minimum.reduceat(labels, starts) != np.maximum.reduceat(labels, starts)
    found = np.sort(rows[np.repeat(mixed, np.diff(starts, append=len(rows)))])
    if len(found):
        yield Notice(
            "conflicts",
            lambda: _(
                "{count:,} rows match another on every feature but differ in class.",
                count=len(found),
            ),
            (Remedy(lambda: _("Show"), rows=found),),
        )
