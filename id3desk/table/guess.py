"""Guessing each column's role and kind from its heading and its cells."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from id3desk.progress import Progress, unwatched
from id3desk.table.cells import Cells
from id3desk.table.census import MOST_CODES, Census
from id3desk.table.numerals import Form, guess_numerals, sampled, unmistakable
from id3desk.table.roles import in_role
from id3desk.table.table import Column, Heading, Kind, Role, Table, usable_names
from id3desk.table.text import ANY_GAP, key_of, tidy

_LEAST_IDENTIFIER_ROWS = 5
_BLANK_FEATURES = 5
_LEAST_NAMES = 10
_NEARLY_ALWAYS = 0.8
_ID_HEADING = re.compile(
    r"(?i:[rt]?id|nim|npm|stt|roll ?no\.?|sample code number"
    r"|no\.?|nr\.?|#|index|idx|unnamed: 0|serial|s/n|s\.? ?no\.?|.*[ _.-]id|id[ _.-].*)"
    r"|.*[a-z]I[Dd]|.*(编号|序号|学号|工号|行号|[\u4e00-\u9fff](?i:id))"
)
_COUNTER_HEADING = re.compile(
    r"(example|ex|day|sample|instance|case|row|record|item|obs|observation|number|num|n°)s?\.?"
    r"( ?(no\.?|number|#))?|样本|样例|实例|例子|示例|日期|天数?|记录|样本号"
)
_ROW_HEADING = re.compile("example|day|sample|instance|case|row|record|样本|样例|实例|例子")
_NAME_HEADING = re.compile("name|nama|nome|nombre|姓名|名字|名称")
_MEASURE_HEADING = re.compile(
    r"\b(age|hours?|years|experience|height|weight|temp(erature)?|score|size)\b"
    r"|年龄|工龄|时长|小时|身高|体重|温度|分数|成绩"
)
_TARGET_HEADING = re.compile("class(es)?|labels?|target|类别|标签|分类|类标|目标")
_WELL_KNOWN_TARGET = re.compile(
    r"survived|diagnosis|outcome|decision|species|churn|play[ _]?(tennis|golf)?\??"
    r"|好瓜|是否(幸存|生还|存活)"
)
_ANSWER_HEADING = re.compile(r"y|result|output|.*\?|.*(是否|结果).*")
_FARE_CLASS = re.compile(r"1st|2nd|3rd|first|second|third|business|eco(nomy)?|.*舱")
_SPLIT = re.compile(r"train(ing)?|test(ing)?|val(id(ation)?)?|(训练|测试|验证)集?")
_CLASS_HEADING = re.compile("class|label|target|categor|类|标签|目标")
_REMARKS = re.compile("notes?|remarks?|comments?|备注|说明|注释|附注")
_VERDICT = re.compile("pass(ed)?|fail(ed)?|yes|no|不?[合及]格")
_COUNTER = re.compile(r"(\D{0,12})(\d{1,9})(\D{0,3})")
_SEASON = re.compile(r"(\d{4})-(\d\d)")
_SCHOOL_CLASS = re.compile(r"([1-9]|1[0-3])[A-F]|\d+ ?[班组]")
_RANGE = re.compile(
    r"[(\[$]?-?[\d.]{1,7}k? ?(-|–|~|\.\.\.?|…|,|to|至|到) ?[-$]?[\d.]{1,7}\D{0,6}"
    r"|([<>≤≥]|under|over|below|above|less than|more than|[大小高低]于|不足|超过).*\d.*"
    r"|\d.*(以[上下内]|\+|(or|and) (more|less|over|under|above|below))"
)


def new_table(
    names: Sequence[str], cells: Sequence[Cells], target: int = -1, progress: Progress = unwatched
) -> Table:
    """A table with its roles and kinds guessed."""
    roles = [Role.FEATURE] * len(cells)
    roles[target] = Role.TARGET
    columns = [
        Column(Heading(name, role), column)
        for name, role, column in zip(usable_names(names), roles, cells, strict=True)
    ]
    guessed = []
    for index, column in enumerate(columns):
        progress(index / len(columns))
        # pandas writes its index first and gives it no heading.
        is_index = index == 0 and not names[0].strip() and any(names)
        guessed.append(_guessed(column, index == 0, is_index, len(columns) <= 2))
    return Table(tuple(guessed), len(cells[0]))


def empty_table() -> Table:
    """A table to type into."""
    names = usable_names([""] * (_BLANK_FEATURES + 1))
    roles = [Role.FEATURE] * _BLANK_FEATURES + [Role.TARGET]
    return Table(tuple(empty_column(n, 0, r) for n, r in zip(names, roles, strict=True)), 0)


def empty_column(name: str, rows: int, role: Role = Role.FEATURE) -> Column:
    return Column(Heading(name, role, settled=False), Cells.repeated("", rows))


def read_column(heading: Heading, cells: Cells) -> Column:
    """The column with its kind guessed, and with the way that it writes numbers decided."""
    numerals = guess_numerals(cells)
    if numerals.decimal_comma or numerals.in_doubt:
        cells = unmistakable(cells)
    plain = census = Census(cells, heading.missing, numerals)
    kind = Kind.NUMBER if plain.measures else Kind.CATEGORY
    words = sampled(cells.take(np.flatnonzero(plain.is_word[cells.codes])[:500]))
    for form in (Form.LOOSE, Form.DATE):
        # Going through a long column of names again would be slow, and find nothing.
        if all(math.isnan(numerals.read(text, form)) for text in words):
            continue
        readable = (text for text in sampled(cells) if not math.isnan(numerals.read(text, form)))
        if all(map(_is_label, readable)):
            continue
        other = Census(cells, heading.missing, numerals, form)
        # As a category, a few amounts that all differ would only name the rows.
        amounts = numerals.unit and other.all_numbers and cells.counts.max() == 1 < len(cells)
        enough = other.has_many_numbers or plain.measures or amounts
        if form is Form.LOOSE and enough and other.measures:
            kind, census = Kind.NUMBER, other
        elif form is Form.DATE and other.number_rows >= _NEARLY_ALWAYS * other.filled_rows:
            kind, census = Kind.DATE, other
    if plain.filled_rows:
        heading = replace(heading, kind=kind, numerals=numerals, numeric=plain.all_numbers)
    vars(column := Column(heading, cells))["census"] = census
    return column


def _is_label(text: str) -> bool:
    """Whether it may be a season such as 2009-10 or a class such as 1A, and no month or amount."""
    if season := _SEASON.fullmatch(text := tidy(text)):
        return (int(season[1]) + 1) % 100 == int(season[2])
    return bool(_SCHOOL_CLASS.fullmatch(text))


def _guessed(column: Column, first: bool, is_index: bool, only_feature: bool) -> Column:
    column = read_column(replace(column.heading, kind_as_feature=None), column.cells)
    heading = column.heading
    if heading.role is Role.TARGET:
        return column.headed(in_role(column, Role.TARGET))
    if not only_feature and _identifies(column, first, is_index):
        return column.headed(
            replace(heading, role=Role.IGNORED, kind=Kind.CATEGORY, identifier=True)
        )
    heading = replace(heading, role=Role.FEATURE, identifier=False)
    is_coded = heading.settled and heading.kind is Kind.CATEGORY and heading.numeric
    # Bedrooms 3, 4, 2, 1 would read badly on branches and on the map.
    if is_coded and 2 < len(values := column.categories.values) <= MOST_CODES:
        number = partial(column.census.numerals.read, form=Form.PLAIN)
        heading = replace(heading, order=tuple(sorted(values, key=number)))
    return column.headed(heading)


def _identifies(column: Column, first: bool, is_index: bool) -> bool:
    census, kind, name = column.census, column.heading.kind, column.name
    known = census.filled_rows
    if known < 2:
        return False
    distinct = np.count_nonzero(census.is_word | ~np.isnan(census.numbers))
    if (is_index or _ID_HEADING.fullmatch(tidy(name))) and distinct >= _NEARLY_ALWAYS * known:
        return not (kind is Kind.NUMBER and (np.nan_to_num(census.numbers) % 1).any())
    if distinct == known and _COUNTER_HEADING.fullmatch(key_of(name)) and _counts_up(column):
        return True
    if first and distinct == known and _names_rows(column):
        return True
    if known < _LEAST_IDENTIFIER_ROWS:
        return False
    if kind is not Kind.CATEGORY:
        counts = first and not _MEASURE_HEADING.search(key_of(name)) and _counts_up(column)
        return bool(first and distinct == known and (kind is Kind.DATE or counts))
    if 2 * distinct <= known:
        return False
    values = column.categories.values
    if all(_RANGE.fullmatch(key) for key in map(key_of, values[:100])):
        return False
    return len(values) == known or (len(values) >= _LEAST_NAMES and 2 * len(values) > known)


def _names_rows(column: Column) -> bool:
    """Names, or the row numbers that are left in a part of a table: Day 1, 2, 8, 9, 11."""
    key, census = key_of(column.name), column.census
    if _NAME_HEADING.fullmatch(key):
        return not census.number_rows
    numbers = census.numbers[column.cells.codes]
    return bool(
        _ROW_HEADING.fullmatch(key) and (np.diff(numbers) > 0).all() and not (numbers % 1).any()
    )


def _counts_up(column: Column) -> bool:
    """By one a row, as 1, 2, 3 or D1, D2, D3 do."""
    census, numbers = column.census, column.census.numbers.copy()
    for code in np.flatnonzero(census.is_word).tolist():
        counter = _COUNTER.fullmatch(census.keys[code])
        numbers[code] = int(counter[2]) if counter else np.nan
    numbers = numbers[column.cells.codes]
    rows = np.flatnonzero(~np.isnan(numbers))
    steady = len(rows) > 1 and (np.diff(numbers[rows]) == np.diff(rows)).all()
    return bool(steady and numbers[rows[0]] % 1 == 0)


def is_empty(column: Column) -> bool:
    return not column.census.filled_rows


def guess_unsettled(table: Table) -> dict[int, Heading]:
    """New headings for the columns being typed in. The last with values is the target."""
    unsettled = [index for index, column in enumerate(table.columns) if not column.heading.settled]
    headings = {
        index: _guessed(table.columns[index], index == 0, False, len(table.columns) <= 2).heading
        for index in unsettled
    }
    used = [index for index in unsettled if not is_empty(table.columns[index])]
    if table.target in unsettled and len(used) > 1:
        for index in unsettled:
            if index >= used[-1] or index == table.target:
                role = (
                    Role.TARGET
                    if index == used[-1]
                    else Role.IGNORED
                    if index > used[-1]
                    else Role.FEATURE
                )
                column = table.columns[index].headed(headings[index])
                headings[index] = replace(in_role(column, role), identifier=False)
    return headings


def why_not_target(name: str, cells: Cells) -> str:
    """`empty`, `remarks`, `identifier` or `split` for a last column to pass over; else nothing."""
    texts = cells.vocabulary.texts[cells.counts > 0]
    # Mark sheets head their Pass or Fail as Remarks.
    if len(texts) > 1 and all(_VERDICT.fullmatch(key_of(text)) for text in texts):
        return ""
    if _REMARKS.fullmatch(key_of(name)):
        return "remarks"
    if _ID_HEADING.fullmatch(tidy(name)) and not _CLASS_HEADING.search(key_of(name)):
        return "identifier"
    if all(key_of(text) in ANY_GAP for text in texts):
        return "empty"
    # Train alone is also a way to travel.
    return "split" if len(texts) > 1 and all(_SPLIT.fullmatch(key_of(t)) for t in texts) else ""


def target_likeness(name: str) -> int:
    """2 for a heading such as Class, 1 for the target of a well-known table, else 0."""
    key = key_of(name)
    return 2 if _TARGET_HEADING.fullmatch(key) else int(bool(_WELL_KNOWN_TARGET.fullmatch(key)))


def headed_as_class(names: Sequence[str], columns: Sequence[Cells], last: int) -> int | None:
    """The one column headed Class or the like, if nothing else is headed as the target."""
    likely = [index for index, name in enumerate(names) if target_likeness(name)]
    key = key_of(names[last])
    if len(likely) != 1 or _CLASS_HEADING.search(key) or _ANSWER_HEADING.fullmatch(key):
        return None
    (index,), cells = likely, columns[likely[0]]
    if target_likeness(names[index]) < 2 or why_not_target(names[index], cells):
        return None
    # A label may also be a row's name.
    names_rows = cells.counts.max() == 1 and not Census(cells).measures
    is_constant = np.count_nonzero(cells.counts) < 2
    return None if names_rows or holds_fare_classes(cells) or is_constant else index


def holds_fare_classes(cells: Cells) -> bool:
    """A column headed Class may be the one that a passenger travels in."""
    texts = cells.vocabulary.texts[cells.counts > 0]
    return any(_FARE_CLASS.fullmatch(key_of(text)) for text in texts[:10])
