"""The tree as a short Python module that needs no imports."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from itertools import compress, islice

import numpy as np

from id3desk.engine.grown import GrownTree
from id3desk.engine.splits import Split, ValueSet
from id3desk.engine.tree import Tree
from id3desk.explain import about_node, rounding
from id3desk.table.values import Attribute, Categories, Nominal, Numbers

_HEAD = '''"""A decision tree from ID3 Desk. Call predict({"feature": value, ...}).

Give numbers as numbers, dates as "2024-01-31", and other values as the table spells them.
Leave out a feature that is unknown, or give None.
"""

'''

_BODY = '''

def number_of(feature, value):
    """Text may have the table's unit, and commas between its thousands."""
    text = value
    if isinstance(value, str) and feature in UNITS:
        before, after = UNITS[feature]
        text = value.removeprefix(before).removesuffix(after)
        if all(len(group) == 3 for group in text.split(".")[0].split(",")[1:]):
            text = text.replace(",", "")
    try:
        return float(text)
    except (TypeError, ValueError):
        raise ValueError(f"{feature} takes a number, not {value!r}.") from None


def value_of(case, feature):
    """A case's value as the tree knows it, or None if it is unknown."""
    value = case.get(feature)
    if value is None or value != value or value in ("", "?"):
        return None
    value = SPELLINGS.get(feature, {}).get(value, value)
    if value is not None and feature in RANGES and value not in RANGES[feature].values():
        number = number_of(feature, value)
        return next(name for top, name in RANGES[feature].items() if number <= top)
    return value


def branch_of(node, value):
    """The node that a known value leads to, or None if it has no branch."""
    branches = node["branches"]
    if "threshold" in node:
        is_date = isinstance(node["threshold"], str)
        value = str(value) if is_date else number_of(node["feature"], value)
        return branches["<=" if value <= node["threshold"] else ">"]
    text = f"{value:.15g}" if isinstance(value, float) else str(value)
    return branches.get(text, node.get("otherwise"))


def ends(case):
    """Each node where the case ends, with its share. An unknown value follows every branch."""
    waiting = [(NODES[0], 1.0)]
    while waiting:
        node, share = waiting.pop()
        child = None
        if "feature" in node:
            value = value_of(case, node["feature"])
            child = node.get("if_unknown") if value is None else branch_of(node, value)
            if value is None and child is None:
                children = {*node["branches"].values(), node.get("otherwise")} - {None}
                rows = sum(NODES[each]["rows"] for each in children)
                waiting += [(NODES[each], share * NODES[each]["rows"] / rows) for each in children]
                continue
        if child is None:
            yield node, share
        else:
            waiting.append((NODES[child], share))

'''

_FOR_CLASSES = '''
def probabilities(case):
    """Each class's probability."""
    result = dict.fromkeys(CLASSES, 0.0)
    for node, share in ends(case):
        for label, count in node["counts"].items():
            result[label] += share * count / node["rows"]
    return result


def predict(case: dict) -> str:
    """The likeliest class; the first of equals."""
    result = probabilities(case)
    best = max(result.values())
    return next(label for label in CLASSES if result[label] >= best - 1e-9)
'''

_FOR_A_NUMBER = '''
def predict(case: dict) -> float:
    """The mean of the training rows where the case ends."""
    return sum(share * node["mean"] for node, share in ends(case))
'''


_Unit = tuple[str, str]
"""What stands before a number, and after it."""
_SAMPLED = 200
"""Enough to tell the unit. Any text that it does not fit is listed among the spellings."""
_WITH_UNIT = re.compile(r"(\D*?)-?\d[\d,.]*(\D*)")


def _as_float(text: str, unit: _Unit | None = None) -> float:
    """As the module's `number_of` reads it, or NaN."""
    if unit:
        text = text.removeprefix(unit[0]).removesuffix(unit[1])
        if all(len(group) == 3 for group in text.split(".")[0].split(",")[1:]):
            text = text.replace(",", "")
    try:
        return float(text)
    except ValueError:
        return math.nan


def _unit(feature: Attribute) -> _Unit | None:
    """The column's commonest, unless taking it off changes the number, as with 5% for 0.05."""
    numbers = feature.binned[0] if isinstance(feature, Categories) and feature.binned else feature
    if not isinstance(numbers, Numbers) or numbers.are_dates or numbers.numerals.decimal_comma:
        return None
    spelled = (text for text, meant in _spellings(feature, None) if meant is not None)
    texts = list(islice(spelled, _SAMPLED))
    matches = filter(None, map(_WITH_UNIT.fullmatch, texts))
    for unit, _count in Counter((each[1], each[2]) for each in matches).most_common(1):
        read = np.array([_as_float(text, unit) for text in texts])
        known = ~np.isnan(read)
        meant = numbers.encode(compress(texts, known))
        return unit if known.any() and (read[known] == meant).all() else None
    return None


def _spellings(feature: Attribute, unit: _Unit | None) -> Iterator[tuple[str, object]]:
    """The table's texts that the module would not understand, each with what it means."""
    if not isinstance(feature, Categories | Numbers) or feature.cells is None:
        return
    cells = feature.cells
    rows = np.full(len(cells.vocabulary), -1)
    rows[cells.codes] = np.arange(len(cells))
    numbers = feature.binned[0] if isinstance(feature, Categories) and feature.binned else feature
    for text, row in zip(cells.vocabulary.texts, rows.tolist(), strict=True):
        if row < 0 or text in ("", "?"):
            continue
        if feature.is_missing(row):
            yield text, None
        elif isinstance(numbers, Numbers) and _as_float(text, unit) == numbers.numbers[row]:
            continue
        elif isinstance(feature, Numbers) and not feature.are_dates:
            yield text, float(feature.numbers[row])
        elif feature.text(row) != text:
            yield text, feature.text(row)


def _value_branches(split: Split) -> list[tuple[str, int]]:
    assert isinstance(split.feature, Nominal)
    values = split.feature.values
    return list(zip(values, split.branches(np.arange(len(values))).tolist(), strict=True))


def _node(
    tree: Tree, node: int, value_branches: Callable[[Split], list[tuple[str, int]]]
) -> dict[str, object]:
    own: dict[str, object] = {"rows": rounding.unrounded(tree.weight.item(node))}
    if tree.schema.is_regression:
        own["mean"] = tree.moments.mean.item(node)
    else:
        own["counts"] = about_node.class_weights(tree, node)
    if tree.is_leaf(node):
        return own
    split, children = tree.split(node), tree.children(node)
    test: dict[str, object] = {"feature": split.feature.name}
    if isinstance(split, ValueSet):
        test |= {"branches": dict.fromkeys(split.values, children[0]), "otherwise": children[1]}
    elif isinstance(split.feature, Nominal):
        child_of = dict(zip(tree.branch[children].tolist(), children, strict=True))
        taken = value_branches(split)
        test["branches"] = {value: child_of[each] for value, each in taken if each in child_of}
    else:
        test |= {**split.record(), "branches": {"<=": children[0], ">": children[1]}}
    if tree.gap_branch[node] >= 0:
        test["if_unknown"] = tree.child(node, tree.gap_branch.item(node))
    return test | own


def _table(comment: str, name: str, entries: dict[str, str] | dict[int, str]) -> list[str]:
    lines = [f"    {key!r}: {text}," for key, text in entries.items()]
    return ["", f"# {comment}", *([f"{name} = {{", *lines, "}"] if lines else [f"{name} = {{}}"])]


def tree_python(tree: Tree) -> str:
    columns = tree.data if isinstance(tree, GrownTree) else tree.schema
    features = [columns.features[index] for index in sorted(tree.used)]
    units = {each.name: unit for each in features if (unit := _unit(each))}
    spellings = {
        each.name: repr(found)
        for each in features
        if (found := dict(_spellings(each, units.get(each.name))))
    }
    ranges = {}
    for each in features:
        if isinstance(each, Nominal) and each.binned:
            bins = each.binned[1]
            tops = [*map(repr, bins.cuts), 'float("inf")']
            # Ranges that were merged share a name, so the keys are the bounds.
            names = (repr(each.values[c]) if c >= 0 else "None" for c in each.encode(bins.names))
            ranges[each.name] = f"{{{', '.join(map('{}: {}'.format, tops, names))}}}"
    # Many nodes share a split, and a numpy call for each would keep the window waiting.
    value_branches = cache(_value_branches)
    nodes = {node: repr(_node(tree, node, value_branches)) for node in range(len(tree))}
    classes = list(tree.schema.classes)
    lines = [
        f"CLASSES = {classes!r}" if classes else f"TARGET = {tree.schema.target.name!r}",
        *_table("The root is node 0. Each branch leads to another node.", "NODES", nodes),
        *_table("The table's other spellings of values. None is unknown.", "SPELLINGS", spellings),
        *_table(
            "What the table writes before and after a number.",
            "UNITS",
            {name: repr(unit) for name, unit in units.items()},
        ),
        *_table("For numbers in ranges: the upper bound and name of each.", "RANGES", ranges),
    ]
    return _HEAD + "\n".join(lines) + "\n" + _BODY + (_FOR_CLASSES if classes else _FOR_A_NUMBER)
