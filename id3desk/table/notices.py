"""One-line notices about guesses that change the result, each with a way to overrule it."""

import re
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from id3desk.i18n import N_, _, listed, named, ngettext
from id3desk.table.arrays import distinct, first_rows, run_starts
from id3desk.table.cells import Cells
from id3desk.table.dates import spell_moment
from id3desk.table.edits import Batch, Edit, SetCells, describe, set_kind
from id3desk.table.notice import Notice, Remedy, showing
from id3desk.table.numerals import Numerals
from id3desk.table.role_notices import about_identifier, about_target, about_weights
from id3desk.table.table import Column, Kind, Role, Table
from id3desk.table.text import DASHES, MISSING_AMONG_NUMBERS, key_of
from id3desk.table.values import Categories, Feature, Numbers

_SLIP = re.compile(r"[.。,，;；]$|[\s_]|^\*\*|\*\*$")
"""What two spellings of one value may differ in."""


def notices_about(table: Table) -> list[Notice]:
    target = table.target
    if target is None or not table.rows:
        return []
    feature = table.columns[target].feature
    # What decides the whole tree comes first, as only the first few may be seen.
    notices = [*about_weights(table), *about_target(table, target), *_unlabelled(table, feature)]
    lesser: list[Notice] = []
    dashed = {}
    for index, column in enumerate(table.columns):
        if column.heading.role in (Role.FEATURE, Role.TARGET):
            notices += _possible_gaps(column, index)
            lesser += _about_values(column, index)
            dashed[index] = _dash_taken_for_gap(column)
        elif column.heading.role is Role.WEIGHT and column.census.numerals.in_doubt:
            lesser += _decimal_mark(column, index)
        elif column.heading.identifier and column.heading.role is Role.IGNORED:
            lesser.append(about_identifier(column.name, index))
    notices += lesser
    notices += _dashes(table, {index: text for index, text in dashed.items() if text})
    # Numbers are expected to scatter, and a table of counts to list a case under each class.
    if isinstance(feature, Categories) and table.weight is None:
        notices += _conflicts(table, feature)
    return notices


def _about_values(column: Column, index: int) -> Iterator[Notice]:
    heading = column.heading
    if heading.bins or heading.kind is not Kind.CATEGORY:
        yield from _stray_words(column, index)
        if column.census.numerals.in_doubt:
            yield from (_day_order if heading.kind is Kind.DATE else _decimal_mark)(column, index)
    elif not heading.declared:
        yield from _telling_blanks(column, index)
        if heading.keep_case is None:
            yield from _spellings(column, index)
    if heading.ordinal and heading.role is Role.FEATURE and not heading.bins:
        yield from _unordered(column)


def _unordered(column: Column) -> Iterator[Notice]:
    """Values that the user has not placed come last, which may be the wrong end."""
    found, name = column.categories, column.name
    if np.count_nonzero(distinct(found.encode(column.heading.order)) >= 0) < len(found.values):
        yield Notice(
            f"order {name}",
            lambda: _(
                "{name} is ordinal, and its order is taken to be {values}.",
                name=name,
                values=listed(found.values, 12),
            ),
        )


def _stray_words(column: Column, index: int) -> Iterator[Notice]:
    census, name, cells = column.census, column.name, column.cells
    strays = census.is_word[cells.codes]
    if column.heading.bins:
        strays &= column.categories.codes < 0
    if not len(rows := np.flatnonzero(strays)):
        return
    words = listed(dict.fromkeys(cells.take(rows[:1000]).texts()), 3)

    def say() -> str:
        if column.heading.kind is Kind.DATE:
            return ngettext(
                "{n} cell in {name} is not a date ({words}), so it counts as missing.",
                "{n} cells in {name} are not dates ({words}), so they count as missing.",
                len(rows),
                name=name,
                words=words,
            )
        return ngettext(
            "{n} cell in {name} is not a number ({words}), so it counts as missing.",
            "{n} cells in {name} are not numbers ({words}), so they count as missing.",
            len(rows),
            name=name,
            words=words,
        )

    to_category = partial(set_kind, index=index, kind=Kind.CATEGORY)
    show = showing(rows, index)
    yield Notice(f"words {name}", say, (show, Remedy(lambda: _("Make it a category"), to_category)))


def _read_otherwise(
    column: Column, index: int, other: Numerals, spell: Callable[[float], str]
) -> Iterator[Notice]:
    """A notice with the first cell that `other` would read differently."""
    census, cells = column.census, column.cells
    numbers = other.read_all(cells, census.form)
    for row in np.flatnonzero((abs(numbers - census.numbers) > 0)[cells.codes])[:1]:
        code = cells.codes[row]
        yield Notice(
            f"comma {column.name}",
            partial(
                _,
                N_("In {name}, {text} is read as {number}."),
                name=column.name,
                text=cells[row].strip(),
                number=spell(float(census.numbers[code])),
            ),
            (
                Remedy(
                    partial(_, N_("It is {number}"), number=spell(float(numbers[code]))),
                    partial(describe, index=index, numerals=other),
                ),
            ),
        )


def _decimal_mark(column: Column, index: int) -> Iterator[Notice]:
    """1,234 is a thousand and more in one country, and just over 1 in the next."""

    def spell(number: float) -> str:
        return f"{number:.0f}" if abs(number) >= 1000 else f"{number:.4f}"

    return _read_otherwise(column, index, column.census.numerals.other_mark, spell)


def _day_order(column: Column, index: int) -> Iterator[Notice]:
    other = Numerals(day_first=not column.census.numerals.day_first)
    return _read_otherwise(column, index, other, partial(spell_moment, with_time=False))


def _holds_words(column: Column) -> bool:
    """Whether it is a category of words, whose gaps were guessed and not declared."""
    heading = column.heading
    is_guessed = heading.kind is Kind.CATEGORY and not (heading.bins or heading.declared)
    return is_guessed and not column.categories.matching.numerals


def _dash_taken_for_gap(column: Column) -> str:
    census = column.census
    if not _holds_words(column) or not census.word_rows:
        return ""
    dashes = (DASHES & column.categories.matching.missing) - column.heading.missing
    met = column.cells.vocabulary.texts[census.having(dashes.__contains__)]
    return str(met[0]).strip() if len(met) else ""


def _dashes(table: Table, dashes: dict[int, str]) -> Iterator[Notice]:
    """Among words, a dash is taken for a gap. One notice speaks for all such columns."""
    if not dashes:
        return
    names, text = [table.names[index] for index in dashes], next(iter(dashes.values()))

    def as_value(now: Table) -> Edit:
        return Batch(tuple(describe(now, index, dash_is_value=True) for index in dashes))

    yield Notice(
        f"dash {names[0]}",
        lambda: _("In {name}, '{text}' counts as missing.", name=named(names, 3), text=text),
        (Remedy(lambda: _("It is a value"), as_value),),
    )


def _possible_gaps(column: Column, index: int) -> Iterator[Notice]:
    """Among words, NA is taken for a value, and may be a gap."""
    if not _holds_words(column):
        return
    census, matching, name = column.census, column.categories.matching, column.name
    texts = column.cells.vocabulary.texts
    doubtful = MISSING_AMONG_NUMBERS - matching.missing
    if found := texts[census.having(doubtful.__contains__)].tolist():
        marked = column.heading.missing | set(map(key_of, found))
        yield Notice(
            f"gap {name}",
            lambda: _("In {name}, '{text}' counts as a value.", name=name, text=found[0].strip()),
            (Remedy(lambda: _("It is missing"), partial(describe, index=index, missing=marked)),),
        )


def _telling_blanks(column: Column, index: int) -> Iterator[Notice]:
    """Blanks that say something: no, in a column of ticks, or ditto under a group's name."""
    feature, cells, name = column.categories, column.cells, column.name
    if not column.heading.settled or not feature.values:
        return
    blank = column.census.having("".__eq__)[cells.codes]
    rows, filled = np.flatnonzero(blank), np.flatnonzero(~blank)
    if len(rows) < 2:
        return
    if len(feature.values) == 1:
        crosses = Cells.repeated("○" if feature.values[0] in "×✗xX" else "×", len(rows))
        remedy = Remedy(
            partial(_, N_("Write {text} in them"), text=crosses[0]),
            lambda _table: SetCells(rows, {index: crosses}),
        )
    elif not blank[0] and len(feature.values) == len(filled) <= len(rows):
        above = cells.take(filled[np.searchsorted(filled, rows) - 1])
        remedy = Remedy(
            lambda: _("Fill them from above"), lambda _t: SetCells(rows, {index: above})
        )
    else:
        return
    yield Notice(
        f"blanks {name}",
        lambda: _("In {name}, empty cells count as missing.", name=name),
        (remedy,),
    )


def _spellings(column: Column, index: int) -> Iterator[Notice]:
    """Values that were merged across letter case, or that differ only in spaces or a final stop."""
    feature, cells = column.categories, column.cells
    used = np.flatnonzero(cells.counts)
    if feature.matching.numerals or len(used) > 1000:
        return
    codes = feature.codes[first_rows(cells.codes, used)].tolist()
    for text, code in zip(cells.vocabulary.texts[used], codes, strict=True):
        value = feature.values[code] if code >= 0 else text
        if key_of(text) == key_of(value) and key_of(text, True) != key_of(value, True):
            yield Notice(
                f"case {column.name}",
                partial(
                    _,
                    N_("In {name}, '{text}' counts as '{value}'."),
                    name=column.name,
                    text=text.strip(),
                    value=value,
                ),
                (
                    Remedy(
                        lambda: _("Keep them apart"), partial(describe, index=index, keep_case=True)
                    ),
                ),
            )
            break
    met: dict[str, str] = {}
    for code, value in sorted(enumerate(feature.values), key=lambda pair: len(pair[1])):
        if (plain := met.setdefault(_SLIP.sub("", value), value)) != value:
            yield Notice(
                f"stop {column.name}",
                partial(
                    _,
                    N_("In {name}, '{text}' and '{value}' count as different values."),
                    name=column.name,
                    text=value,
                    value=plain,
                ),
                (showing(np.flatnonzero(feature.codes == code), index),),
            )
            break


def _unlabelled(table: Table, target: Feature) -> Iterator[Notice]:
    rows = np.flatnonzero(~target.known)
    if 0 < len(rows) < table.rows:
        yield Notice(
            "unlabelled",
            lambda: ngettext(
                "{n} row has no {target}, so it is left out.",
                "{n} rows have no {target}, so they are left out.",
                len(rows),
                target=target.name,
            ),
            (showing(rows),),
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
            (showing(found),),
        )
