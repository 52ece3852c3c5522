"""Picking a tree, gains and an order of features out of whatever a program printed."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from id3desk.errors import InputError
from id3desk.explain.checking.dictionaries import Value, dictionaries
from id3desk.explain.checking.their_tree import is_split
from id3desk.i18n import _
from id3desk.table.text import key_of, tidy

MOST_CHARACTERS = 1_000_000
_MOST_LINES = 20_000

Figures = dict[str | int, list[str]]
"""One node's figures as printed, by each feature's name or number. A line may hold several."""

_NAME = "\0"
"""Stands in a line for a feature, so that no name is taken for a word or a number."""
_NUMBER = re.compile(r"(?<![A-Za-z\d_.])-?(?:\d{1,20}\.\d{1,60}|\.\d{1,60}|\d{1,20})(?:e-?\d\d?)?")
_NUMBERED = (
    r"第\s?(\d{1,4})\s?[个列维](?:特征|属性)?"
    r"|(?:feature|attribute|column|特征|属性)[ _#\[]{0,2}(\d{1,4})(?![\d.])"
    r"|(?<![a-z\d])[ax]\[?(\d{1,4})(?![\d.])|(?<![\d.])(\d{1,4})(?:st|nd|rd|th) feature"
)
_QUANTITIES = re.compile(
    r"(?P<ratio>gain[ _]?ratio|增益[率比])|(?P<gini>gini|基尼)|(?P<gain>gain|增益|\bi?g\b)"
    r"|(?P<other>entropy|熵|split[ _]?info|固有值|\b(?:iv|h|ent)\b|threshold|阈值|划分[点值]"
    r"|accuracy|准确率|正确率|importance|重要性)",
    re.IGNORECASE,
)
_CHOICE = re.compile(r"best|chosen|choose|select|max|最优|最佳|最好|最大|选择|选取", re.IGNORECASE)
_ORDER = re.compile(r"order|rank|featlabels|顺序|次序|排序|排名", re.IGNORECASE)
_SELECTION = re.compile(r"select|chosen|choose|featlabels|选择|选取|选用", re.IGNORECASE)
_RANKING = re.compile(r"rank|sort|排名|排序", re.IGNORECASE)
_CONDITION = re.compile(r"^\s?(?:[<>]=?|[≤≥])\s?-?[\d.]+")


class Called(Enum):
    """What a text says that its order of features is."""

    SELECTION = auto()
    RANKING = auto()
    NEITHER = auto()


@dataclass(frozen=True)
class Answer:
    tree: Value | None
    figures: list[Figures]
    orders: dict[Called, list[str]]


@dataclass(frozen=True)
class _Line:
    features: list[str | int]
    text: str
    """With `_NAME` for each of them."""
    title: str = ""
    """The line above, if that announces an order."""


def require_short(length: int) -> None:
    if length > MOST_CHARACTERS:
        raise InputError(
            _(
                "The answer is over {most:,} characters long; give only the result.",
                most=MOST_CHARACTERS,
            )
        )


def read_answer(text: str, names: Sequence[str], classes: Sequence[str], criterion: str) -> Answer:
    """`names` are the columns that may be meant as features, in the table's order."""
    require_short(len(text))
    text = tidy(text).replace("\r", "").replace(_NAME, "").replace("−", "-")
    tree, text = _take_tree(text, names)
    lines = list(_lines(text, names))
    figures = _figures(lines, names, criterion) or _bare_figures(text, len(names))
    orders = _orders(lines, must_be_called_one=bool(tree or figures))
    if not (tree or figures or orders):
        # A tree that is one leaf prints as its class alone.
        tree = re.split("[:=\n]", text)[-1].strip(" '\"‘’“”")
        if key_of(tree) not in map(key_of, classes):
            raise InputError(
                _(
                    "No result for this table was found. Give a nested dictionary, lines of "
                    "features and their gains, or the features in order, with the table's names."
                )
            )
    return Answer(tree, figures, orders)


def _take_tree(text: str, names: Sequence[str]) -> tuple[Value | None, str]:
    """The largest tree, since programs print subtrees on the way; and the rest of the text."""
    trees: list[tuple[int, int, Value]] = []
    rest, end = [], 0
    for found in dictionaries(text):
        if found.value is None:
            start = key_of(text[found.start : found.start + 200])
            if text.count("{", found.start, found.end) > 1 and any(
                key_of(name) in start for name in names
            ):
                raise InputError(
                    _(
                        "The dictionary breaks off after '{text}'; check its quotes and braces.",
                        text=" ".join(text[max(found.end - 30, found.start) : found.end].split()),
                    )
                )
            continue
        is_our_json = found.value.keys() >= {"target", "tree"}
        tree = found.value["tree"] if is_our_json else found.value
        if is_our_json or is_split(tree):
            trees.append((found.end - found.start, found.start, tree))
            rest.append(text[end : found.start])
            end = found.end
    largest = max(trees, key=lambda each: each[:2])[2] if trees else None
    return largest, "\n".join([*rest, text[end:]])


def _lines(text: str, names: Sequence[str]) -> Iterator[_Line]:
    if text.count("\n") > _MOST_LINES:
        raise InputError(
            _("The answer has over {most:,} lines; give only the result.", most=_MOST_LINES)
        )
    spelled = {" ".join(tidy(name).split()): name for name in names}
    folded = {text.casefold(): name for text, name in spelled.items()}
    any_name = "|".join(map(re.escape, sorted(spelled, key=len, reverse=True)))
    named = re.compile(rf"(?<![a-z\d_.])(?:{any_name})(?![a-z\d_]|\.\d)", re.IGNORECASE)
    numbered = re.compile(_NUMBERED, re.IGNORECASE)
    for line in text.split("\n"):
        line = " ".join(line.split())
        features: list[str | int]
        if found := named.findall(line):
            features = [spelled.get(each) or folded.get(each.casefold(), each) for each in found]
            yield _Line(features, named.sub(_NAME, line))
        else:
            features = [int("".join(groups)) for groups in numbered.findall(line)]
            yield _Line(features, numbered.sub(_NAME, line))


def _labelled(text: str, quantity: str) -> dict[str, list[str]]:
    """The numbers of a text, by the quantity that was last named before each."""
    found: dict[str, list[str]] = defaultdict(list)
    start = 0
    for word in (*_QUANTITIES.finditer(text), None):
        numbers = _NUMBER.findall(text, start, word.start() if word else len(text))
        decimals = [each for each in numbers if "." in each or "e" in each]
        found[quantity] += decimals or [each for each in numbers[-1:] if each in ("0", "1")]
        if word:
            quantity, start = word.lastgroup or "", word.end()
    return {name: numbers[:8] for name, numbers in found.items() if numbers}


def _entries(lines: list[_Line]) -> Iterator[tuple[int, str | int, str, list[str]]]:
    """Each figure's line, feature, quantity and numbers."""
    waiting: str | int | None = None
    for number, line in enumerate(lines):
        features, parts = line.features, line.text.split(_NAME)
        if len(features) <= 1 and _CHOICE.search(line.text):
            waiting = None
            continue
        if not features and waiting is not None:
            # The feature was named on a line of its own.
            for quantity, numbers in _labelled(line.text, "other").items():
                yield number, waiting, quantity, numbers
        if not features:
            continue
        waiting = features[0] if len(features) == 1 else None
        comes_first = "." in "".join(_NUMBER.findall(parts[0])) and not _NUMBER.search(parts[-1])
        quantity = ""
        for place, feature in enumerate(features):
            words = [word.lastgroup or "" for word in _QUANTITIES.finditer(parts[place])]
            quantity = words[-1] if words else quantity
            own = parts[place] if comes_first else _CONDITION.sub("", parts[place + 1])
            for name, numbers in _labelled(own, quantity).items():
                waiting = None if name == "gain" else waiting
                yield number, feature, name, numbers


def _figures(lines: list[_Line], names: Sequence[str], criterion: str) -> list[Figures]:
    """Of the one quantity that decides, node by node."""
    entries = list(_entries(lines))
    printed = Counter(
        quantity
        for _line, _feature, quantity, numbers in entries
        if quantity or any("." in each for each in numbers)
    )
    # A lone figure is more likely part of a remark, if there are others.
    quantities = (criterion, "gain", "ratio", "gini", "")
    wanted = max(quantities, key=lambda quantity: min(printed[quantity], 2))
    if not printed[wanted]:
        return []
    places = {name: place for place, name in enumerate(names)}
    nodes: list[Figures] = []
    by_column, last_line, last_place = True, 0, -1
    for line, feature, quantity, numbers in entries:
        if quantity != wanted:
            continue
        place = feature if isinstance(feature, int) else places.get(feature, -1)
        # The root shows whether a node's features come in the table's order, or sorted.
        is_next = len(nodes) > 1 and (place < last_place if by_column else line > last_line + 1)
        if not nodes or feature in nodes[-1] or is_next:
            nodes.append({})
        elif place < last_place:
            by_column = False
        nodes[-1][feature] = numbers
        last_line, last_place = line, place
    return nodes


def _bare_figures(text: str, most: int) -> list[Figures]:
    """A text that is only a list of gains, in the order of the columns."""
    items = re.split(r"[\s,\[\]()]+", re.split("[:=]", text)[-1].replace("np.float64", ""))
    numbers = list(filter(None, items))
    if 1 < len(numbers) <= most and all("." in n and _NUMBER.fullmatch(n) for n in numbers):
        return [{place: [number] for place, number in enumerate(numbers)}]
    return []


def _called(label: str, names: int) -> Called:
    # "Selected: Outlook" names the root, and claims to be no order.
    selects = bool(_SELECTION.search(label) and (names > 1 or _ORDER.search(label)))
    if selects == bool(_RANKING.search(label)):
        return Called.NEITHER
    return Called.SELECTION if selects else Called.RANKING


def _orders(lines: list[_Line], must_be_called_one: bool) -> dict[Called, list[str]]:
    """The last of each kind. Beside other results, a plain list is more likely the header."""
    named, title = [], ""
    for line in lines:
        if line.features and isinstance(line.features[0], str):
            has_label = re.search("[:：]", line.text)
            named.append(line if has_label else replace(line, title=title))
            title = ""
        elif line.text:
            title = line.text if _ORDER.search(line.text) else ""
    several = [line for line in named if line.features[1:]]
    groups = [[line] for line in several if _ORDER.search(line.text)]
    if not groups and not must_be_called_one:
        one_a_line = [line for line in named if not line.features[1:]]
        said = [line for line in one_a_line if _CHOICE.search(line.text)]
        groups = [said or several[-1:] or one_a_line]
    elif not groups:
        groups = [[line] for line in several if line.title and not _NUMBER.search(line.text)]
    found = {}
    for group in filter(None, groups):
        names = list(dict.fromkeys(str(name) for line in group for name in line.features))
        found[_called(group[0].title + group[0].text, len(names))] = names
    return found
