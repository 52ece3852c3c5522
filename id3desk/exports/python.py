"""The tree as a Python module that needs no imports and predicts as the product does."""

import math
import unicodedata

from id3desk.engine.tree import Tree
from id3desk.table.text import key_of
from id3desk.table.values import Categories, Feature, Numbers

_HEAD = '''"""A decision tree from ID3 Desk. Call predict({"feature": value, ...})."""

'''

_BODY = '''
_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {0x3000: 32, 0xA0: 32}


def _number(text, decimal_comma):
    """The number in a text such as 0.5, 45%, $1,200 or 0,5; None if there is none."""
    digits = "".join(char for char in text.replace("−", "-") if char not in "$€£¥￥₹₩₽元' ")
    whole, *groups = digits.lstrip("+-").rstrip("%").split("." if decimal_comma else ",")
    tail = "," if decimal_comma else "."
    threes = groups and all(len(group.split(tail)[0]) == 3 for group in groups)
    if threes and 0 < len(whole) < 4 and whole.isdigit() and whole[0] != "0":
        digits = digits.replace("." if decimal_comma else ",", "")
    try:
        return float(digits.replace(",", ".").replace("%", "e-2"))
    except ValueError:
        return None


def _read(case, name):
    """A case's value in the form that the branches use; None if it is unknown."""
    missing, keep_case, numeric, decimal_comma = FEATURES[name]
    value = case.get(name)
    if value is None or value != value:
        return None
    text = str(value).translate(_NARROW).strip()
    if text.casefold() in missing:
        return None
    if numeric:
        number = _number(text, decimal_comma and isinstance(value, str))
        if number is not None:
            return number
    return text if keep_case else text.casefold()


def probabilities(case):
    """Each class's probability. An unknown value follows every branch."""
    result = dict.fromkeys(CLASSES, 0.0)
    stack = [(0, 1.0)]
    while stack:
        node, share = stack.pop()
        counts, name, threshold, branches = NODES[node]
        total = sum(counts.values())
        if name is not None:
            value = _read(case, name)
            if value is None:
                for child in set(branches.values()):
                    stack.append((child, share * sum(NODES[child][0].values()) / total))
                continue
            if threshold is not None:
                value = "<=" if float(value) <= threshold else ">"
            child = branches.get(value, branches.get(None))  # None stands for any other value.
            if child is not None:
                stack.append((child, share))
                continue
        for label, count in counts.items():
            result[label] += share * count / total
    return result


def predict(case: dict) -> str:
    """The likeliest class; the table's first among equals."""
    result = probabilities(case)
    best = max(result.values())
    return next(label for label in CLASSES if result[label] >= best - 1e-9)
'''


def _spellings(feature: Categories, code: int) -> list[object]:
    """The module has no Unicode tables, so it gets each form that a value may come in."""
    text, matching = feature.values[code], feature.matching
    forms = [text, unicodedata.normalize("NFD", text)]
    keys = [form if matching.keep_case else form.casefold() for form in forms]
    if isinstance(key := matching.key(text), float):
        return [key]
    return list(dict.fromkeys([key_of(text, matching.keep_case), *keys]))


def _branches(tree: Tree, node: int, feature: Feature) -> dict[object, int]:
    children = tree.children(node)
    if isinstance(feature, Numbers):
        return {"<=": children[0], ">": children[1]}
    if not math.isnan(code := tree.threshold[node]):
        return {**dict.fromkeys(_spellings(feature, int(code)), children[0]), None: children[1]}
    return {key: child for child in children for key in _spellings(feature, tree.branch[child])}


def tree_python(tree: Tree) -> str:
    data = tree.data
    lines = [f"CLASSES = {list(data.classes)!r}", ""]
    lines += ["# name: (texts that mean unknown, case matters, holds numbers, decimal comma)"]
    lines += ["FEATURES = {"]
    for index in sorted(tree.used):
        name, rules = data.names[index], data.features[index].matching
        fields = (sorted(rules.missing), rules.keep_case, rules.numeric, rules.decimal_comma)
        lines.append(f"    {name!r}: {fields!r},")
    lines += [
        "}",
        "",
        "# node: (class counts, feature, threshold, {value: next node})",
        "NODES = {",
    ]
    for node in range(len(tree)):
        split: tuple[object, ...] = (None, None, {})
        if not tree.is_leaf(node):
            feature = tree.split_feature(node)
            threshold = float(tree.threshold[node]) if isinstance(feature, Numbers) else None
            split = (feature.name, threshold, _branches(tree, node, feature))
        lines.append(f"    {node}: {(tree.class_weights(node), *split)!r},")
    return _HEAD + "\n".join([*lines, "}\n"]) + _BODY
