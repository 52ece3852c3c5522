"""Each topic of an evaluation as an exhibit, for the dialog, the terminal and the report."""

import numpy as np

from id3desk.engine.criteria import TIE
from id3desk.engine.evaluate.curves import Curve
from id3desk.engine.evaluate.findings import Findings
from id3desk.engine.evaluate.metrics import ClassEvaluation, Evaluation, NumberEvaluation
from id3desk.engine.settings import Settings
from id3desk.engine.tree import Tree
from id3desk.explain import about_evaluation, rounding
from id3desk.explain.curves import curve_chart, importance_chart, roc_chart
from id3desk.explain.exhibit import Exhibit, Figures, Names
from id3desk.i18n import N_, _, sentences

_POSITIVE = frozenset(["yes", "y", "true", "positive", "+", "1", "是", "好", "正例"])
_CURVE_WORDS = {
    "depth": (
        N_("Depth"),
        N_("{score} by depth"),
        N_("Where the training line rises and the test line falls, the tree is overfitting."),
    ),
    "alpha": (
        "α",
        N_("{score} by α"),
        N_("Each point is a subtree of cost-complexity pruning, from the least α that gives it."),
    ),
    "rows": (
        N_("Training rows"),
        N_("{score} by training rows"),
        N_("If the test line is still rising at the right, more rows would help."),
    ),
}
"""The heading of the first column, the title and the caption."""


def exhibit_of(
    topic: str, findings: Findings, settings: Settings, tree: Tree | None, positive: str = ""
) -> Exhibit:
    """Of a topic that has been found. `positive` is the class that the ROC curve is for."""
    if topic == "importance" and tree:
        return importance(tree)
    if topic == "methods" and findings.methods:
        return about_evaluation.comparison(findings.methods)
    if topic in findings.curves:
        return _curve(*findings.curves[topic], in_force(topic, settings, tree))
    assert findings.result
    if isinstance(findings.result, ClassEvaluation) and topic == "roc":
        return _roc(findings.result, positive)
    return about_evaluation.exhibit(findings.result)


def in_force(by: str, settings: Settings, tree: Tree | None) -> float | None:
    """The depth or the α that the tree is held to, if it is."""
    if by != "alpha" or settings.prune != "cost":
        return settings.max_depth if by == "depth" else None
    if settings.alpha is None and tree and tree.pruning and "alpha" in tree.pruning.summary:
        return float(tree.pruning.summary["alpha"][0])
    return settings.alpha


def _curve(curve: Curve, result: Evaluation, chosen: float | None) -> Exhibit:
    heading, title, caption = _CURVE_WORDS[curve.by]
    is_number = isinstance(result, NumberEvaluation)
    show = rounding.score if is_number else rounding.percent
    training = _("Training R²") if is_number else _("Training accuracy")
    # Tested on the training rows, the two lines are one, and so are their names.
    lines = {training: curve.training, about_evaluation.score_name(result): curve.test}
    places = Figures(_(heading), curve.x, rounding.amount if curve.by == "alpha" else _count)
    best, verdict = None, ""
    if len(lines) > 1 and curve.by != "rows" and not np.isnan(curve.test).all():
        # Of equally good trees, the smallest.
        tied = np.flatnonzero(curve.test >= np.nanmax(curve.test) - TIE)
        best = int(tied[0 if curve.by == "depth" else -1])
        verdict = _(
            "{setting} = {value} does best: {score}.",
            setting=places.title,
            value=places.text(best),
            score=show(curve.test[best]),
        )
    reading = _(caption) if len(lines) > 1 or curve.by == "alpha" else ""
    return Exhibit(
        _(title, score="R²" if is_number else _("Accuracy")),
        (
            places,
            Figures(_("Mean leaves") if curve.by == "rows" else _("Leaves"), curve.leaves, _count),
            *(Figures(name, scores, show) for name, scores in lines.items()),
        ),
        curve_chart(curve, lines, is_number, chosen),
        sentences([verdict, reading, _whose_scores(result)]),
        # Each step matters most among the small trees.
        head=0.5 * (curve.by == "depth"),
        tail=0.5 * (curve.by == "alpha"),
        in_view=best if chosen is None else None,
    )


def _whose_scores(result: Evaluation) -> str:
    """They need not be those of the whole table's tree."""
    if result.trials > 1:
        return _("Both lines are means over the folds' trees.")
    if result.plan.kind == "holdout":
        return _("Both lines are of trees grown without the test rows.")
    return ""


def _count(value: float) -> str:
    return f"{value:,.1f}".removesuffix(".0")


def positive_class(result: ClassEvaluation, name: str) -> int:
    """For a name that is not there: the class that says yes, or else the first."""
    if name in result.classes:
        return result.classes.index(name)
    return int(np.argmax([each.casefold() in _POSITIVE for each in result.classes]))


def _roc(result: ClassEvaluation, positive: str) -> Exhibit:
    """It is empty where there is no curve, and its caption says why."""
    label = positive_class(result, positive)
    name = result.classes[label]
    title = _("ROC curve of {name}", name=name)
    if result.probabilities is None:
        return Exhibit(title, caption=_("There are too many rows and classes for an ROC curve."))
    if not (points := result.roc(label)):
        why = _("An ROC curve needs test rows both of {name} and of another class.", name=name)
        return Exhibit(title, caption=why)
    thresholds, false, true = points
    auc = rounding.score(result.auc[label])
    return Exhibit(
        title,
        (
            Figures(f"P({name}) ≥", thresholds),
            Figures(_("False positive rate"), false),
            Figures(_("True positive rate"), true),
        ),
        roc_chart(false, true, name, auc),
        sentences(
            [
                _("With {name} as the positive class, the AUC is {auc}.", name=name, auc=auc),
                _("All the other classes count as negative.") * (len(result.classes) > 2),
                _("Guessing gets 0.5, along the diagonal."),
            ]
        ),
    )


def importance(tree: Tree) -> Exhibit:
    shares = tree.importances
    order = np.argsort(-shares.round(12), kind="stable")
    names = np.array(tree.schema.names, dtype=object)[order].tolist()
    return Exhibit(
        _("Feature importance"),
        (Names(_("Feature"), names), Figures(_("Importance"), shares[order])),
        importance_chart(names, shares[order]),
        _("A feature's importance is its share of the tree's whole weighted fall in impurity.")
        if shares.any()
        else _("No split of this tree lowers the impurity, so no feature has any importance."),
        head=1,
    )
