"""The order of a category's values, which sets its branches, its legend and its ties."""

import re
from collections.abc import Sequence

from id3desk.errors import InputError
from id3desk.i18n import _
from id3desk.table.edits import Edit, describe
from id3desk.table.numerals import Form
from id3desk.table.table import Column, Kind, Table
from id3desk.table.text import key_of

_NUMBER = re.compile(r"(?<![\d.])-?\d+(?:\.\d+)?")
_BELOW = re.compile(r"^(<|≤|under|below|less|[小低]于|不足)|以[下内]")
_ABOVE = re.compile(r"^(>|≥|over|above|more|[大高]于|超过)|以上|\+$")


def alphabetical(text: str) -> bytes:
    """GB 18030 puts the common characters in pinyin order, as Chinese spreadsheets sort them."""
    return text.casefold().encode("gb18030", "replace")


def sorted_values(column: Column) -> list[str]:
    """Numbers and ranges such as <=30, 31...40 and >40 by size, and words by the alphabet."""
    found = column.categories
    if found.binned:
        places = {found.matching.key(name): n for n, name in enumerate(found.binned[1].names)}
        return sorted(found.values, key=lambda v: places.get(found.matching.key(v), len(places)))
    if numerals := found.matching.numerals:
        return sorted(found.values, key=lambda value: numerals.read(value, Form.PLAIN))
    return sorted(found.values, key=_natural)


def _natural(value: str) -> tuple[bool, list[float], int, bytes]:
    key = key_of(value)
    numbers = list(map(float, _NUMBER.findall(re.sub(r"\.{2,}", " ", key))))
    if numbers and _BELOW.search(key):
        return False, numbers[:1], -1, alphabetical(key)
    return not numbers, numbers, bool(numbers and _ABOVE.search(key)), alphabetical(key)


def order_values(table: Table, index: int, values: Sequence[str], ordinal: bool) -> Edit:
    """Make the column a category in which these values come first."""
    column = table.columns[index]
    found, named = column.categories, dict[str, None]()
    for text in values:
        if (value := found.values[found.code_of(text)]) in named:
            raise InputError(
                _("The order of {name} has '{value}' twice.", name=column.name, value=text)
            )
        named[value] = None
    return describe(table, index, kind=Kind.CATEGORY, order=tuple(named), ordinal=ordinal)
