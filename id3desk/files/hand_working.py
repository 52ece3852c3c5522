"""Telling a student's working (counts, entropies, gains) from cases. Rows are lists of keys."""

import re
from collections.abc import Sequence

from id3desk.files.pattern import ENOUGH_ROWS, Row, columns_in, is_number

_MEASURE = re.compile(
    r"entrop|энтроп|熵|增益|基尼|信息量|\bgini|(^|info\w* ?|\d\W* )gain\b|^ganancia|^ganho|"
    r"\bsplit ?info|\blog ?2"
    r"|^(h|e|i|g|ig|gr|p|ent|info|gain)[ _]?\w{0,12}[(\[].*[)\]] ?[=:]?$|^(ig|info|ent)$"
)
_COUNT = re.compile(
    r"(#|n|no\.? of|number of|p)? ?\(?(yes|no|true|false|pos(itive)?|neg(ative)?|ya|tidak|sí|si"
    r"|sim|não|[-+ynphe]|[pn]i)\)?|all|totals?|sum|counts?|prob(ability)?|proportion|weighted.*"
    r"|(jumlah|jml)\b.*|[是否]|[正反负]例数?|[合总小]计|[总个]数|数量|样本数|概率|比例|占比"
)
_TOTAL = re.compile(
    r"((grand|sub) ?)?totals?|sum|jumlah|合 ?计|总 ?计|小计|总和|总数|汇总|求和"
    r"|(?P<value>average|mean|count|平均值?)"
)


def names_measure(key: str) -> bool:
    """Such as Entropy, 信息增益 or H(S)."""
    return bool(_MEASURE.search(key[:80]))


def lists_measures(keys: Sequence[str]) -> bool:
    """Whether a column names what was worked out. A category may repeat Gain among its values."""
    known = [key for key in keys if key]
    repeats = len(known) > 5 and 3 * len(set(known)) <= len(known)
    is_category = repeats and not all(map(names_measure, known))
    return 3 * sum(map(names_measure, keys)) >= len(keys) > 0 and not is_category


def names_count(key: str) -> bool:
    """Such as Yes, Total or 正例, which head counts when numbers stand under them."""
    return bool(_COUNT.fullmatch(key))


def total_word(key: str) -> re.Match[str] | None:
    """Its group `value` is set for words that may also be a value, such as Average."""
    return _TOTAL.fullmatch(key.rstrip(":"))


def is_working(rows: Sequence[Row]) -> bool:
    """Whether a block, with its headings if it has any, is counts or entropies."""
    if len(rows) < 2:
        return any(any(map(is_number, row)) and any(map(names_measure, row)) for row in rows)
    columns, height = columns_in(rows[1:]), len(rows) - 1
    if not any(values.numbers for values in columns):
        return False
    cells = list(zip(*rows, strict=True))
    # A table may have a feature called entropy or total, but then it ends in a class.
    last = next((v for v in reversed(columns) if 2 * v.known >= height), columns[-1])
    if 2 * last.known >= height and not last.numbers:
        return False
    if any(lists_measures(keys[1:]) for keys in cells) or _ends_in_sums(rows):
        return True
    has_class = last.known > 0.8 * height and last.repeats and not last.fractions
    if has_class and len(last.counts) <= 3 and last.known > 2 * len(last.counts) + 3:
        return False
    tops = [
        [key for key in keys[:3] if key and not is_number(key)]
        for keys, values in zip(cells, columns, strict=True)
        if 2 * values.numbers >= values.known > 0
    ]
    counted = [top for top in tops if any(map(names_count, top))]
    # Single letters also name the columns of truth tables.
    worded = sum(any(len(key) > 1 or not key.isascii() for key in top) for top in counted)
    measures = [
        values
        for keys, values in zip(cells, columns, strict=True)
        if names_measure(keys[0]) or (worded and keys[0] in ("h", "e"))
    ]
    measured = any(values.fractions or (worded and values is last) for values in measures)
    if measured and (not has_class or (worded > 1 and last in measures)):
        return True
    if not has_class and any(names_measure(key) for row in rows[1:] for key in set(row)):
        return True
    # Counts of each combination of several features are cases, grouped.
    features = sum(v.repeats and not v.numbers and v.known == height for v in columns)
    return worded > 1 and features < 2 and 3 * len(counted) >= 2 * len(tops)


def _ends_in_sums(rows: Sequence[Row]) -> bool:
    """Whether each row is a label, some counts and their total, whatever the classes are called."""
    heading, body = rows[0][-1], rows[1:]
    # A target may be a sum too. Then it is headed y, or has many rows and a name of its own.
    has_own_name = heading and not is_number(heading) and not names_count(heading)
    if heading == "y" or (has_own_name and len(body) >= ENOUGH_ROWS):
        return False
    return len(body) > 1 and all(
        len(counts := row[1:]) > 2
        and not is_number(row[0])
        and all(key.isdecimal() and len(key) < 9 for key in counts)
        and sum(map(int, counts[:-1])) == int(counts[-1]) > 1
        for row in body
    )
