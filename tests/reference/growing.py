"""Growing a tree one node at a time, and predicting with it.

A row is a list of values. A category's value, like a class, is its place in the order of values.
None is missing.
"""

from dataclasses import dataclass, field
from itertools import combinations, pairwise
from math import inf, log2, sqrt
from typing import NamedTuple

TIE = 1e-9


class Example(NamedTuple):
    row: list
    target: float
    weight: float = 1
    share: float = 1

    def part(self, share):
        return self._replace(weight=self.weight * share, share=self.share * share)


@dataclass
class Problem:
    kinds: list
    """For each feature: number, ordinal or category."""
    widths: list
    """How many values each category has."""
    classes: int
    """0 for a regression."""
    examples: list
    held: list = field(default_factory=list)


class Split(NamedTuple):
    feature: int
    test: object
    """None for a branch for every value, a threshold, or a tuple of values against the rest."""
    decrease: float = 0
    charge: float = 0
    split_info: float = 0


@dataclass(eq=False)
class Node:
    examples: list
    split: Split = None
    children: dict = field(default_factory=dict)
    rivals: list = field(default_factory=list)

    def nodes(self):
        """Level by level."""
        found = [self]
        for node in found:
            found += node.children.values()
        return found

    def leaves(self):
        return [node for node in self.nodes() if not node.children]

    def make_leaf(self):
        self.split, self.children, self.rivals = None, {}, []

    def copy(self):
        children = {branch: child.copy() for branch, child in self.children.items()}
        return Node(self.examples, self.split, children, self.rivals)


def total(examples):
    return sum(each.weight for each in examples)


def grouped(examples, key):
    groups = {}
    for each in examples:
        groups.setdefault(key(each), []).append(each)
    return dict(sorted(groups.items()))


def class_counts(examples):
    return {label: total(part) for label, part in grouped(examples, lambda e: e.target).items()}


def class_shares(examples):
    weight = total(examples)
    return {label: count / weight for label, count in class_counts(examples).items()}


def mean(examples):
    return sum(each.weight * each.target for each in examples) / total(examples)


def information(weights):
    return -sum(w / sum(weights) * log2(w / sum(weights)) for w in weights if w > 0)


def variance(examples):
    if len({each.target for each in examples}) == 1:
        return 0
    centre = mean(examples)
    return sum(each.weight * (each.target - centre) ** 2 for each in examples) / total(examples)


IMPURITIES = {
    "gain": lambda examples: information(class_counts(examples).values()),
    "ratio": lambda examples: information(class_counts(examples).values()),
    "gini": lambda examples: 1 - sum(p**2 for p in class_shares(examples).values()),
    "error": lambda examples: 1 - max(class_shares(examples).values()),
    "variance": variance,
    "deviation": lambda examples: sqrt(variance(examples)),
}


def first_best(items, score, tie=TIE):
    top = max(map(score, items))
    return next(item for item in items if score(item) >= top - tie)


def plurality(counts):
    return first_best(sorted(counts), counts.get, TIE * min(max(counts.values()), 1))


def branch_of(value, test):
    if test is None:
        return value
    return int(value not in test if isinstance(test, tuple) else value > test)


class Learner:
    def __init__(self, problem, settings):
        self.problem, self.settings = problem, settings
        self.impurity = IMPURITIES[settings.criterion]
        self.is_c45 = settings.charge and settings.criterion in ("gain", "ratio")
        self.equal = 1e-6 if self.is_c45 else TIE

    def tie(self, examples):
        return self.equal * (1 if self.problem.classes else self.impurity(examples))

    # Missing values

    def commonest(self, examples, feature):
        """The heaviest value, the first of equals, or the median; None if no row has a value."""
        known = [each for each in examples if each.row[feature] is not None]
        weights = {v: total(part) for v, part in grouped(known, lambda e: e.row[feature]).items()}
        if not weights:
            return None
        if self.problem.kinds[feature] != "number":
            return first_best(list(weights), weights.get)
        half = total(known) / 2 * (1 - TIE)
        low = min(v for v in weights if sum(w for u, w in weights.items() if u <= v) >= half)
        high = max(v for v in weights if sum(w for u, w in weights.items() if u >= v) >= half)
        return (low + high) / 2

    def values(self, examples, feature):
        """Each example's value, with the gaps filled if the rule fills them."""

        def filling(example):
            if self.settings.missing == "share":
                return None
            if self.settings.missing == "commonest-in-class" and self.problem.classes:
                alike = [each for each in examples if each.target == example.target]
                if (value := self.commonest(alike, feature)) is not None:
                    return value
            return self.commonest(examples, feature)

        return [filling(e) if e.row[feature] is None else e.row[feature] for e in examples]

    def known_parts(self, examples, values, test):
        parts = {}
        for example, value in zip(examples, values, strict=True):
            if value is not None:
                parts.setdefault(branch_of(value, test), []).append(example)
        return dict(sorted(parts.items()))

    def divide(self, examples, split):
        values = self.values(examples, split.feature)
        parts = self.known_parts(examples, values, split.test)
        gaps = [each for each, value in zip(examples, values, strict=True) if value is None]
        known = sum(map(total, parts.values()))
        for part in parts.values():
            shares = [each.part(total(part) / known) for each in gaps]
            part.extend(each for each in shares if each.share >= 0.01 * (1 - TIE))
        return parts

    # Choosing a split

    def tests(self, feature, by_value):
        """Every way to split on a feature, in the order that breaks ties."""
        kind, values = self.problem.kinds[feature], list(by_value)
        if len(values) < 2:
            return []
        if kind == "ordinal":
            return [(low + high) // 2 for low, high in pairwise(values)]
        if kind == "number":
            pairs = [(a, b) for a, b in pairwise(values) if not self.is_c45 or b > a + 1e-5]
            return [self.threshold(feature, low, high) for low, high in pairs]
        if not self.settings.subsets:
            return [(value,) for value in values] if self.settings.binary else [None]
        if len(values) <= 10:
            sizes = range(1, len(values) // 2 + 1)
            sets = [each for size in sizes for each in combinations(values, size)]
            return [each for each in sets if 2 * len(each) < len(values) or values[0] in each]
        if self.problem.classes:
            label = plurality(class_counts([e for part in by_value.values() for e in part]))
            values.sort(key=lambda v: round(class_shares(by_value[v]).get(label, 0), 10))
        else:
            values.sort(key=lambda v: round(mean(by_value[v]), 10))
        cuts = [(sorted(values[:n]), sorted(values[n:])) for n in range(1, len(values))]
        return sorted((tuple(min(cut, key=lambda s: (len(s), s))) for cut in cuts), key=len)

    def threshold(self, feature, low, high):
        middle = (low + high) / 2
        if not self.is_c45:
            return middle
        # A median that fills gaps counts as one of the table's values.
        column = [low, *(each.row[feature] for each in self.problem.examples)]
        return max(value for value in column if value is not None and value <= middle + 1e-6)

    def measure(self, examples, feature, test, parts):
        known = [each for part in parts for each in part]
        remainder = sum(total(part) * self.impurity(part) for part in parts) / total(known)
        decrease = total(known) / total(examples) * (self.impurity(known) - remainder)
        sizes = [*map(total, parts), total(examples) - total(known)]
        return Split(feature, test, decrease, 0, information(sizes))

    def allowed_splits(self, examples, feature):
        values, settings, splits = self.values(examples, feature), self.settings, []
        by_value = self.known_parts(examples, values, None)
        known, least = sum(map(total, by_value.values())), settings.min_branch
        if not self.problem.classes and settings.missing == "share":
            least = least or min(1, *(each.weight for each in self.problem.examples))
        if self.is_c45 and self.problem.kinds[feature] != "category":
            least = max(least, min(0.1 * known / self.problem.classes, 25))
        for test in self.tests(feature, by_value):
            parts = list(self.known_parts(examples, values, test).values())
            sizes = [total(part) + self.equal for part in parts]
            # A branch will also get its share of the rows with a gap.
            fits_leaves = min(sizes) * total(examples) / known >= settings.min_leaf
            if fits_leaves and sum(size >= least for size in sizes) >= 2:
                splits.append(self.measure(examples, feature, test, parts))
        return splits

    def best_split(self, examples, feature):
        if not (splits := self.allowed_splits(examples, feature)):
            return None
        best = first_best(splits, lambda split: split.decrease, self.tie(examples))
        if self.is_c45 and self.problem.kinds[feature] != "category":
            best = best._replace(charge=log2(len(splits)) / total(examples))
            return best if best.decrease - best.charge > self.equal else None
        return best

    def merit(self, split):
        gain = split.decrease - split.charge
        return gain / split.split_info if self.settings.criterion == "ratio" else gain

    def has_many_values(self, feature):
        limit = 0.3 * total(self.problem.examples) - self.equal
        return self.problem.kinds[feature] != "number" and self.problem.widths[feature] >= limit

    def leaders(self, examples):
        """The best splits, which tie, from the leftmost feature."""
        features = range(len(self.problem.kinds))
        splits = [split for f in features if (split := self.best_split(examples, f))]
        if self.settings.criterion == "ratio" and self.settings.mean_filter:
            counted = splits
            if self.is_c45 and not all(map(self.has_many_values, features)):
                counted = [each for each in splits if not self.has_many_values(each.feature)]
            gains = [each.decrease - each.charge for each in counted]
            least = sum(gains) / len(gains) - (1e-3 if self.is_c45 else TIE) if gains else inf
            splits = [each for each in splits if each.decrease - each.charge >= least]
        if self.settings.criterion == "ratio" and self.is_c45:
            splits = [each for each in splits if self.merit(each) > self.equal]
        top = max(map(self.merit, splits), default=0)
        return [each for each in splits if self.merit(each) >= top - self.tie(examples)]

    # Growing

    def stops(self, examples, depth):
        lightest = min(1, *(each.weight for each in self.problem.examples))
        return (
            len({each.target for each in examples}) == 1
            or total(examples) <= lightest * (1 + TIE)
            or total(examples) < self.settings.min_split * (1 - TIE)
            or depth == self.settings.max_depth
        )

    def grow(self):
        """Best first. With no limit on the leaves, the order makes no difference."""
        root, waiting = Node(self.problem.examples), {}

        def consider(node, depth):
            if not self.stops(node.examples, depth) and (best := self.leaders(node.examples)):
                gain = best[0].decrease - best[0].charge
                if gain >= self.settings.min_gain - self.tie(node.examples):
                    waiting[node] = best, depth

        def fall(node):
            return total(node.examples) * waiting[node][0][0].decrease

        consider(root, 0)
        tie = TIE * total(root.examples) * self.impurity(root.examples)
        while waiting:
            node = first_best([each for each in root.nodes() if each in waiting], fall, tie)
            (split, *rivals), depth = waiting.pop(node)
            parts = self.divide(node.examples, split)
            if len(root.leaves()) + len(parts) - 1 <= (self.settings.max_leaves or inf):
                node.split, node.rivals = split, [each.feature for each in rivals]
                node.children = {branch: Node(part) for branch, part in parts.items()}
                for child in node.children.values():
                    consider(child, depth + 1)
        return root

    # Predicting

    def onward(self, node, row):
        """The children that a case goes to, each with its share. It ends here if there is none."""
        if not node.children:
            return []
        value = row[node.split.feature]
        if value is None and self.settings.missing == "share":
            weights = {child: total(child.examples) for child in node.children.values()}
            return [(child, weight / sum(weights.values())) for child, weight in weights.items()]
        if value is None:
            value = self.commonest(node.examples, node.split.feature)
        child = node.children.get(branch_of(value, node.split.test))
        return [(child, 1)] if child else []

    def outputs(self, node, row=None):
        """Each class's probability, or the one mean. With no row, those of the node as a leaf."""
        if row is not None and (onward := self.onward(node, row)):
            parts = [[share * p for p in self.outputs(child, row)] for child, share in onward]
            return list(map(sum, zip(*parts, strict=True)))
        if not self.problem.classes:
            return [mean(node.examples)]
        shares = class_shares(node.examples)
        return [shares.get(label, 0) for label in range(self.problem.classes)]

    def answer(self, node, row=None):
        outputs = self.outputs(node, row)
        return plurality(dict(enumerate(outputs))) if self.problem.classes else outputs[0]

    def loss(self, answer, example):
        miss = answer != example.target if self.problem.classes else (answer - example.target) ** 2
        return example.weight * miss

    def importances(self, root):
        falls = [0] * len(self.problem.kinds)
        for node in root.nodes():
            if node.split:
                falls[node.split.feature] += total(node.examples) * node.split.decrease
        return [fall / sum(falls) if sum(falls) > 1e-12 else 0 for fall in falls]
