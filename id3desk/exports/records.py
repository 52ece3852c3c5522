"""Results as the JSON that scripts rely on, and as the tutorials' nested dictionary."""

from __future__ import annotations

import json
import math
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from id3desk.engine.criteria import CRITERIA, ENTROPY
from id3desk.engine.search.candidates import Candidate
from id3desk.engine.splits import Cut
from id3desk.engine.statistics import ClassCounts
from id3desk.engine.tree import ROOT, Tree
from id3desk.errors import InputError
from id3desk.explain import about_node
from id3desk.explain.rounding import unrounded
from id3desk.i18n import _

if TYPE_CHECKING:
    from id3desk.engine.evaluate.curves import Curve
    from id3desk.engine.evaluate.metrics import ClassEvaluation, Evaluation
    from id3desk.engine.predict.path import Prediction
    from id3desk.engine.search.ranking import Ranking

Record = dict[str, Any]

# Each level nests twice. Python parses 200 brackets, and common JSON readers under 1,000.
MAX_DICT_DEPTH = 95
MAX_JSON_DEPTH = 400


def as_json(record: object) -> str:
    return json.dumps(record, ensure_ascii=False) + "\n"


def as_json_list(items: Iterable[Record]) -> str:
    """One at a time, since records take many times the memory of their text."""
    return f"[{', '.join(as_json(item)[:-1] for item in items)}]\n"


def _figure(value: float) -> float | None:
    return None if math.isnan(value) else value


_OF_CLASSES = ("conditional_entropy", "gain", "split_info", "gain_ratio", "gini")
CANDIDATE_KEYS = ("name", *_OF_CLASSES, "threshold", "value", "ruled_out", "decrease", "values")


def candidate_record(candidate: Candidate) -> Record:
    """It has the figures of gain, gain ratio and Gini, whichever criterion is in force."""
    record: Record = dict.fromkeys(CANDIDATE_KEYS) | candidate.split.record()
    if not candidate.measure.for_numbers:
        gain, gini = (candidate.under(CRITERIA[name]) for name in ("gain", "gini"))
        figures = gain.remainder, gain.decrease, gain.split_info, gain.ratio, gini.remainder
        record |= zip(_OF_CLASSES, figures, strict=True)
    own = {"name": candidate.name, "ruled_out": candidate.ruled_out, "decrease": candidate.decrease}
    return record | own


def ranking_record(ranking: Ranking, ignored: list[str]) -> Record:
    node = ranking.statistics
    return {
        "target": ranking.data.target.name,
        "rows": unrounded(ranking.weight),
        "entropy": node.impurity(ENTROPY).item() if isinstance(node, ClassCounts) else None,
        "impurity": ranking.impurity,
        "ignored": ignored,
        "chosen": ranking.chosen and ranking.chosen.feature.name,
        "tied": [each.feature.name for each in ranking.leaders] if ranking.leaders[1:] else [],
        "features": [candidate_record(candidate) for candidate in ranking.candidates],
    }


def _check_depth(tree: Tree, most: int, name: str) -> None:
    if tree.height > most:
        raise InputError(
            _(
                "The tree is {depth:,} levels deep and {name} can nest only {most}; "
                "use the rules or Python format, or set a maximum depth.",
                depth=tree.height,
                name=name,
                most=most,
            )
        )


def _nested(
    tree: Tree,
    key: Callable[[int], str],
    leaf: Callable[[int], str],
    split: Callable[[int], str],
) -> str:
    """Nested braces without recursion. `split` leaves two braces open."""
    parts: list[str] = []
    depth = 0
    for node in tree.walk():
        parts.append("}}" * (depth - tree.depth[node]))
        depth = tree.depth[node]
        if node != ROOT:
            first = node == tree.child_start[tree.parent[node]]
            parts.append(f"{'' if first else ', '}{key(node)}: ")
        parts.append(leaf(node) if tree.is_leaf(node) else split(node))
    return "".join(parts) + "}}" * depth


def tree_json(tree: Tree) -> str:
    _check_depth(tree, MAX_JSON_DEPTH, "JSON")
    dump = json.JSONEncoder(ensure_ascii=False).encode

    def leaf(node: int) -> Record:
        if tree.schema.is_regression:
            mean, variance = tree.moments.mean.item(node), tree.moments.variance.item(node)
            return {"mean": mean, "variance": variance, "rows": unrounded(tree.weight[node])}
        counts = about_node.class_weights(tree, node)
        return {"class": about_node.answer(tree, node), "counts": counts}

    def split(node: int) -> str:
        own = {"feature": tree.split_feature(node).name, "threshold": None}
        return dump(leaf(node) | own | tree.split(node).record() | {"branches": {}})[:-2]

    def key(node: int) -> str:
        return dump(tree.split(tree.parent.item(node)).sign(tree.branch.item(node)))

    names = tree.schema.names
    order = [[names[index] for index in group] for group in tree.order]
    head = dump({"target": tree.schema.target.name, "order": order})[:-1]
    body = _nested(tree, key, lambda n: dump(leaf(n)), split)
    return f'{head}, "tree": {body}}}\n'


def tree_dict(tree: Tree) -> str:
    _check_depth(tree, MAX_DICT_DEPTH, _("a Python dictionary"))

    def key(node: int) -> str:
        split = tree.split(tree.parent.item(node))
        return repr(tree.key(node) + (f" {split.text}" if isinstance(split, Cut) else ""))

    def leaf(node: int) -> str:
        is_number = tree.schema.is_regression
        return repr(tree.moments.mean.item(node) if is_number else about_node.answer(tree, node))

    text = _nested(
        tree,
        key,
        leaf,
        lambda n: f"{{{tree.split_feature(n).name!r}: {{",
    )
    return text + "\n"


def evaluation_record(result: Evaluation) -> Record:
    from id3desk.engine.evaluate.metrics import ClassEvaluation, NumberEvaluation

    if isinstance(result, NumberEvaluation):
        own, usual = (
            dict(zip(("rmse", "mae", "r2"), map(_figure, errors), strict=True))
            for errors in (result.errors(result.predicted), result.errors(result.usual))
        )
        return own | {"baseline": usual}
    assert isinstance(result, ClassEvaluation)
    scores = [list(map(_figure, each)) for each in result.scores.T.tolist()]
    return {
        "accuracy": result.accuracy,
        "baseline": result.baseline,
        "classes": result.classes,
        "confusion": [list(map(unrounded, row)) for row in result.confusion.tolist()],
        **dict(zip(("precision", "recall", "f1"), scores, strict=True)),
        "kappa": _figure(result.kappa),
        "auc": list(map(_figure, result.auc.tolist())),
        "ties": unrounded(result.ties),
    }


def curve_record(curve: Curve) -> list[Record]:
    columns = (each.tolist() for each in (curve.x, curve.leaves, curve.training, curve.test))
    return [
        {curve.by: unrounded(x), "leaves": unrounded(n), "train": _figure(a), "test": _figure(b)}
        for x, n, a, b in zip(*columns, strict=True)
    ]


def roc_record(result: ClassEvaluation, positive: str) -> Record:
    from id3desk.explain.exhibits import positive_class

    label = positive_class(result, positive)
    thresholds, false, true = (each.tolist() for each in result.roc(label) or ())
    points = [
        {"threshold": threshold if math.isfinite(threshold) else None, "fpr": fpr, "tpr": tpr}
        for threshold, fpr, tpr in zip(thresholds, false, true, strict=True)
    ]
    return {"class": result.classes[label], "auc": result.auc.item(label), "points": points}


def importance_record(tree: Tree) -> Record:
    from id3desk.explain.exhibits import importance

    names, shares = importance(tree).columns
    return dict(zip(names.values, map(float, shares.values), strict=True))


def method_record(tree: Tree, result: Evaluation) -> Record:
    root = None if tree.is_leaf(ROOT) else tree.split_feature(ROOT).name
    return {"root": root, "nodes": len(tree), "depth": tree.height, **evaluation_record(result)}


def prediction_record(prediction: Prediction) -> Record:
    from id3desk.explain import about_prediction

    tree = prediction.tree
    path = [
        {"feature": tree.split_feature(node).name, "value": prediction.value(node)}
        for node in prediction.path
        if not tree.is_leaf(node)
    ]
    answer: Record
    if tree.schema.is_regression:
        answer = {"mean": prediction.mean}
    else:
        chances = dict(zip(tree.schema.classes, prediction.outputs.tolist(), strict=True))
        answer = {"class": prediction.answer, "probabilities": chances}
    return answer | {"path": path, "note": about_prediction.prediction_note(prediction)}
