"""A slow, plain ID3, written from the textbook, for the engine to agree with.

An example is (row, weight). A row is a list of values with the class last; None is missing.
"""

from itertools import pairwise
from math import log2

TIE = 1e-9


def total(examples):
    return sum(weight for _, weight in examples)


def class_counts(examples):
    counts = {}
    for row, weight in examples:
        counts[row[-1]] = counts.get(row[-1], 0) + weight
    return counts


def information(weights):
    return -sum(w / sum(weights) * log2(w / sum(weights)) for w in weights if w > 0)


def entropy(examples):
    return information(list(class_counts(examples).values()))


def gini(examples):
    return 1 - sum((w / total(examples)) ** 2 for w in class_counts(examples).values())


def branch_of(value, threshold):
    if isinstance(threshold, str):
        return "=" if value == threshold else "!="
    return value if threshold is None else "<=" if value <= threshold else ">"


def partition(known, feature, threshold):
    parts = {}
    for row, weight in known:
        parts.setdefault(branch_of(row[feature], threshold), []).append((row, weight))
    return parts


def best_split(examples, feature, numeric, impurity, settings):
    """(decrease, split information, threshold), or None if no split is allowed."""
    known = [(row, weight) for row, weight in examples if row[feature] is not None]
    values = sorted({row[feature] for row, _ in known})
    thresholds = [(a + b) / 2 for a, b in pairwise(values)] if numeric else [None]
    if settings.binary and not numeric:
        thresholds = sorted(values, key=settings.order[feature].index)
    splits = []
    for threshold in thresholds if len(values) > 1 else []:
        parts = list(partition(known, feature, threshold).values())
        share = total(known) / total(examples)
        large = sum(total(part) >= settings.min_branch - TIE for part in parts)
        if min(map(total, parts)) / share >= settings.min_leaf - TIE and large >= 2:
            remainder = sum(total(part) / total(known) * impurity(part) for part in parts)
            sizes = [*map(total, parts), total(examples) - total(known)]
            splits.append((share * (impurity(known) - remainder), information(sizes), threshold))
    top = max((split[0] for split in splits), default=None)
    best = next((split for split in splits if split[0] >= top - TIE), None)
    if best and numeric and settings.charge and impurity is entropy:
        left = best[0] - log2(len(splits)) / total(examples)
        return (left, *best[1:]) if left > TIE else None
    return best


def choose_feature(examples, numeric, settings):
    criterion = settings.criterion
    impurity = gini if criterion == "gini" else entropy
    splits = {f: best_split(examples, f, n, impurity, settings) for f, n in enumerate(numeric)}
    splits = {feature: split for feature, split in splits.items() if split}
    if not splits:
        return None, None
    merits = {feature: split[0] for feature, split in splits.items()}
    if criterion == "ratio":
        mean = sum(merits.values()) / len(merits)
        merits = {f: gain / splits[f][1] for f, gain in merits.items() if gain >= mean - TIE}
    feature = next(f for f, merit in merits.items() if merit >= max(merits.values()) - TIE)
    return feature, splits[feature]


def plurality(counts, classes):
    return next(c for c in classes if counts.get(c, 0) >= max(counts.values()) - TIE)


def id3(examples, numeric, classes, settings, depth=0):
    counts = class_counts(examples)
    node = {"class": plurality(counts, classes), "counts": counts}
    if len(counts) == 1 or total(examples) <= 1 + TIE or depth == settings.max_depth:
        return node
    feature, split = choose_feature(examples, numeric, settings)
    if feature is None or split[0] < settings.min_gain - TIE:
        return node
    known = [(row, weight) for row, weight in examples if row[feature] is not None]
    unknown = [(row, weight) for row, weight in examples if row[feature] is None]
    branches = {}
    for branch, part in partition(known, feature, split[2]).items():
        shared = [(row, weight * total(part) / total(known)) for row, weight in unknown]
        branches[branch] = id3(part + shared, numeric, classes, settings, depth + 1)
    cut = {"value" if isinstance(split[2], str) else "threshold": split[2]}
    return node | {"feature": f"f{feature}", "threshold": None, "branches": branches} | cut


def probabilities(node, row):
    weight = sum(node["counts"].values())
    if "branches" in node:
        value = row[int(node["feature"][1:])]
        if value is None:
            blend = {}
            for child in node["branches"].values():
                share = sum(child["counts"].values()) / weight
                for label, p in probabilities(child, row).items():
                    blend[label] = blend.get(label, 0) + share * p
            return blend
        if child := node["branches"].get(branch_of(value, node.get("value", node["threshold"]))):
            return probabilities(child, row)
    return {label: count / weight for label, count in node["counts"].items()}
