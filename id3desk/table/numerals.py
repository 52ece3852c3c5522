"""How one column writes its numbers or dates: the decimal mark, the unit, the order of a date."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto

import numpy as np

from id3desk.table.arrays import Floats
from id3desk.table.cells import Cells, Vocabulary
from id3desk.table.dates import day_order, moment_of
from id3desk.table.text import number_of, tidy

_SAMPLE = 2000
_BOUND = re.compile(r"[<>]=?|[≤≥≦≧]")
_BRACKETED = re.compile(r"\(([^-+]+)\)")
_MONEY = r"rp|rs|rm|kr|r\$|us\$|hk\$|nt\$|a\$|c\$|s\$|usd|eur|gbp|cny|rmb|jpy|inr|idr|chf|aud|cad"
_WITH_UNIT = re.compile(
    rf"(?P<before>{_MONEY})\.? ?(?P<price>[-+]?\d[\d.,' ]*?)(?:[.,]-)?"
    r"|[$€£¥₹]?(?P<amount>[-+−]?[\d.,' ]{0,30}\d) ?"
    r"(?P<after>(?:[^\W\d_]|[°℃℉㎡‰])[^\d,;()+-]{0,11}?(?:/?m2)?)\.?",
    re.IGNORECASE,
)
_MULTIPLES = frozenset(["k", "m", "b", "w", "千", "万", "亿", "万元", "亿元"])
"""Units that a column's bare numbers cannot be assumed to have too."""
_TWO_POINTS = re.compile(r"\.\d{3}\.")
_GROUP = re.compile(r"\d[.,]\d{3}(?!\d)")
_THOUSANDS_OF_MONEY = re.compile(r"[$£¥￥] ?\d+,\d{3}")
"""No price in these currencies has three decimals after a comma."""
_DIGIT = re.compile(r"\d")


class Form(Enum):
    """What is taken for a number."""

    PLAIN = auto()
    LOOSE = auto()
    """Also a bound such as <0.5, an accountant's (200), and a number with the column's unit."""
    DATE = auto()


@dataclass(frozen=True)
class Numerals:
    """Decided once, so that editing one cell never changes how another is read."""

    decimal_comma: bool = False
    unit: str = ""
    day_first: bool = False
    in_doubt: bool = False
    """Whether some cells could be read either way, and the column does not prove which."""

    def read(self, text: str, form: Form) -> float:
        """NaN for what is no number."""
        if form is Form.DATE:
            return moment_of(text, self.day_first)
        number = number_of(text, self.decimal_comma)
        if form is Form.PLAIN or not math.isnan(number):
            return number
        text, sign = _undressed(text)
        unit, amount = _unit_and_amount(text)
        return sign * number_of(amount if unit == self.unit else text, self.decimal_comma)

    def read_all(self, cells: Cells, form: Form) -> Floats:
        """One number for each text of the vocabulary; NaN for those that no row holds."""
        texts, used = cells.vocabulary.texts, cells.counts > 0
        if form is Form.DATE:
            numbers = cells.vocabulary.moments(self.day_first).copy()
        else:
            numbers = cells.vocabulary.numbers(self.decimal_comma).copy()
        if form is Form.LOOSE:
            words = np.flatnonzero(used & np.isnan(numbers))
            numbers[words] = [self.read(text, form) for text in texts[words]]
        numbers[~used] = np.nan
        return numbers

    def lacks_multiple(self, text: str) -> bool:
        """Whether it is a bare number where the column counts in thousands or the like."""
        return self.unit in _MULTIPLES and not math.isnan(number_of(text, self.decimal_comma))

    @property
    def other_mark(self) -> Numerals:
        return replace(self, decimal_comma=not self.decimal_comma, in_doubt=False)

    def is_ambiguous(self, text: str) -> bool:
        """Whether it is one number with a decimal point, and another with a decimal comma."""
        return abs(self.read(text, Form.LOOSE) - self.other_mark.read(text, Form.LOOSE)) > 0


def _undressed(text: str) -> tuple[str, int]:
    """The text without a bound's sign or an accountant's brackets, and -1 for the latter."""
    text = tidy(text)
    if bound := _BOUND.match(text):
        return text[bound.end() :].lstrip(), 1
    bracketed = _BRACKETED.fullmatch(text)
    return (bracketed[1], -1) if bracketed else (text, 1)


def _unit_and_amount(text: str) -> tuple[str | None, str]:
    found = _WITH_UNIT.fullmatch(text)
    if not found:
        return None, text
    unit = (found["before"] or found["after"]).casefold()
    return unit.removesuffix("s") if len(unit) > 3 else unit, found["price"] or found["amount"]


def sampled(cells: Cells) -> list[str]:
    """Some distinct texts, from all over the column."""
    used = np.flatnonzero(cells.counts)
    return list(cells.vocabulary.texts[used[:: len(used) // _SAMPLE + 1]])


def _shared_unit(texts: list[str]) -> str:
    units: dict[str | None, int] = {}
    for text in filter(_DIGIT.search, texts):
        bare = _undressed(text)[0]
        unit = _unit_and_amount(bare)[0] if math.isnan(number_of(bare)) else ""
        units[unit] = units.get(unit, 0) + 1
        if unit is None or len(units) > 2:
            return ""
    without = units.pop("", 0)
    if len(units) != 1:
        return ""
    ((unit, count),) = units.items()
    return "" if without and (unit in _MULTIPLES or without > count) else unit or ""


def _marks_shown(cells: Cells, numerals: Numerals) -> dict[str, int]:
    """How many cells prove each decimal mark. Counting stops once more would change nothing."""
    shown, stored = {".": 0, ",": 0}, cells.vocabulary.stored

    def telling() -> Iterator[tuple[str, int]]:
        start = 0
        for chunk in cells.vocabulary.chunks():
            joined, counts = "\n".join(chunk), cells.counts[start : start + len(chunk)]
            start += len(chunk)
            contrary = "," in joined or bool(_TWO_POINTS.search(joined))
            for text, count in zip(chunk, counts, strict=True):
                if shown["."] > 1 and not contrary:
                    break
                if (shown[","] > 1 or not contrary) and "." not in joined:
                    break
                if count and text not in stored and ("." in text or "," in text):
                    yield text, int(count)

    for text, count in telling():
        marks = re.findall(r"[.,](?=\d)", text)
        if not marks or math.isnan(numerals.read(text, Form.LOOSE)):
            continue
        if not numerals.is_ambiguous(text):
            # A mark that is repeated groups thousands, so the decimal mark is the other one.
            repeated = marks.count(marks[-1]) > 1
            shown[".,".replace(marks[-1], "") if repeated else marks[-1]] += count
            if all(shown.values()):
                break
    return shown


def proven_comma(cells: Cells, numerals: Numerals) -> bool | None:
    """The mark that two or more cells show with none against: True for a comma. Else None."""
    points, commas = _marks_shown(cells, numerals).values()
    return commas > 0 if min(points, commas) == 0 and points + commas > 1 else None


def guess_numerals(cells: Cells) -> Numerals:
    texts = sampled(cells)
    words = [text for text in texts[:200] if _DIGIT.search(text) and math.isnan(number_of(text))]
    if 2 * sum(not math.isnan(moment_of(text)) for text in words) > len(words):
        day_first, in_doubt = day_order(texts)
        return Numerals(day_first=day_first, in_doubt=in_doubt)
    numerals = Numerals(unit=_shared_unit(texts) if words else "")
    if (comma := proven_comma(cells, numerals)) is not None:
        return replace(numerals, decimal_comma=comma)
    return _nearer_reading(cells, numerals)


def _nearer_reading(cells: Cells, numerals: Numerals) -> Numerals:
    """1.200 and 1,125 take the reading that is nearer, by ratio, to the other values."""
    if not any(_GROUP.search("\n".join(chunk)) for chunk in cells.vocabulary.chunks()):
        return numerals
    point, comma_read = (
        abs(each.read_all(cells, Form.LOOSE)) for each in (numerals, numerals.other_mark)
    )
    either = abs(point - comma_read) > 0
    if cells.vocabulary.stored and either.any():
        either &= [text not in cells.vocabulary.stored for text in cells.vocabulary.texts]
    if not either.any():
        return numerals
    doubtful = cells.vocabulary.texts[np.flatnonzero(either)[:200]]
    if all(map(_THOUSANDS_OF_MONEY.search, doubtful)):
        return numerals
    others = point[~either & (point > 0)]
    # Counts that run into the hundreds go on to 1,200, however small most of them are.
    counts_on = len(others) and others.max() >= 100 and not (others % 1).any()
    if not len(others) or (counts_on and (point > comma_read)[either].all()):
        return replace(numerals, in_doubt=True)
    middle = np.sort(others)[len(others) // 2]
    by_point, by_comma = (abs(np.log(each[either] / middle)).sum() for each in (point, comma_read))
    return replace(numerals, decimal_comma=bool(by_comma < by_point), in_doubt=True)


def unmistakable(cells: Cells) -> Cells:
    """The cells with a stored 1.125 spelled 1.1250, which no decimal mark can make 1125."""
    stored = cells.vocabulary.stored
    if not stored:
        return cells
    texts = [text + "0" * (text in stored) for text in cells.vocabulary.texts]
    if len(set(texts)) < len(texts):
        return Cells.merged(cells.codes, texts)
    return Cells(cells.codes, Vocabulary(texts))
