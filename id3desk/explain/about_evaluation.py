"""An evaluation in words and tables."""

import math
from collections.abc import Mapping

import numpy as np

from id3desk.engine.evaluate.metrics import ClassEvaluation, Evaluation, NumberEvaluation
from id3desk.engine.grown import GrownTree
from id3desk.engine.pruning.methods import validates
from id3desk.engine.tree import ROOT
from id3desk.explain import rounding
from id3desk.explain.about_node import rows_text
from id3desk.explain.criteria import telling_of
from id3desk.explain.curves import predicted_chart
from id3desk.explain.exhibit import Exhibit, Figures, Names
from id3desk.i18n import _, listed, sentences


def _is_validation(result: Evaluation) -> bool:
    return result.plan.kind == "marked" and validates(result.settings)


def score_name(result: Evaluation) -> str:
    """Accuracy, or for a number R². Rows that pruning has seen are never called test rows."""
    is_number = isinstance(result, NumberEvaluation)
    if result.plan.kind == "training":
        return _("Training R²") if is_number else _("Training accuracy")
    if _is_validation(result):
        return _("Validation R²") if is_number else _("Validation accuracy")
    return _("Test R²") if is_number else _("Test accuracy")


def _figure(value: float) -> str:
    return "–" if math.isnan(value) else rounding.score(value)


def _score(result: Evaluation) -> str:
    if isinstance(result, NumberEvaluation):
        return _figure(result.errors(result.predicted)[2])
    assert isinstance(result, ClassEvaluation)
    return rounding.percent(result.accuracy)


def headline(result: Evaluation) -> str:
    if isinstance(result, NumberEvaluation):
        return _(
            "{name}: {score}, with an RMSE of {error}. "
            "Always answering the mean has an RMSE of {baseline}.",
            name=score_name(result),
            score=_score(result),
            error=rounding.amount(result.errors(result.predicted)[0]),
            baseline=rounding.amount(result.errors(result.usual)[0]),
        )
    assert isinstance(result, ClassEvaluation)
    return _(
        "{name}: {share} ({right} of {rows}). Always answering the majority class gets {baseline}.",
        name=score_name(result),
        share=_score(result),
        right=rounding.count(result.right),
        rows=rounding.count(result.weight),
        baseline=rounding.percent(result.baseline),
    )


def further(result: Evaluation) -> str:
    """Cohen's kappa, and how many answers a tie decided."""
    if not isinstance(result, ClassEvaluation):
        return ""
    ties = _(
        "A tie between classes decided the answer for {rows}, by the order of values.",
        rows=rows_text(result.ties),
    )
    kappa = _("Cohen's kappa: {kappa}.", kappa=_figure(result.kappa))
    return sentences([kappa, ties * bool(result.ties)])


def unmatched(names: list[str]) -> str:
    if not names:
        return ""
    return _(
        "Most of the cases' values in {names} are not in the table, so these answers mean little; "
        "check that both spell them alike.",
        names=listed(names, 6),
    )


def procedure(result: Evaluation) -> str:
    plan, rows = result.plan, len(result.rows)
    rows = round(result.weight) if (result.weights % 1 == 0).all() else rows
    one_out = _(
        "Each of the {rows:,} rows was tested on a tree grown from the others (leave-one-out).",
        rows=rows,
    )
    if plan.kind == "folds" and result.trials < plan.folds:
        return sentences(
            [_("There are too few rows for {folds} folds.", folds=plan.folds), one_out]
        )
    if isinstance(result, NumberEvaluation) and plan.kind == "holdout":
        return _("{rows:,} rows were held out, with seed {seed}.", rows=rows, seed=plan.seed)
    if isinstance(result, NumberEvaluation) and plan.kind == "folds":
        return _(
            "{folds}-fold cross-validation, with seed {seed}.", folds=result.trials, seed=plan.seed
        )
    return {
        "training": _("The tree was tested on the rows that it was grown from, which flatters it."),
        "holdout": _(
            "{rows:,} rows were held out, stratified by class, with seed {seed}.",
            rows=rows,
            seed=plan.seed,
        ),
        "marked": _(
            "The tree was tested on the {rows:,} rows that are marked as held out.", rows=rows
        ),
        "file": sentences(
            [
                _(
                    "The tree was tested on the {rows:,} rows of the test file "
                    "whose target is given.",
                    rows=rows,
                ),
                unmatched(result.unmatched),
            ]
        ),
        "folds": _(
            "Stratified {folds}-fold cross-validation, with seed {seed}.",
            folds=result.trials,
            seed=plan.seed,
        ),
        "loo": one_out,
    }[plan.kind]


def _errors(rows: list[tuple[float, float, float]], name: str = "R²") -> list[Figures]:
    rmse, mae, r2 = np.transpose(rows)
    amount = rounding.amount
    return [Figures("RMSE", rmse, amount), Figures("MAE", mae, amount), Figures(name, r2)]


def exhibit(result: Evaluation) -> Exhibit:
    """The confusion matrix with each true class's scores beside it, or a number's errors."""
    if isinstance(result, NumberEvaluation):
        return Exhibit(
            _("Errors of the predictions"),
            (
                Names(_("Answer"), [_("The tree"), _("Always the mean")]),
                *_errors([result.errors(result.predicted), result.errors(result.usual)]),
            ),
            predicted_chart(result.truth, result.predicted),
            _("Each point is a tested row. On the diagonal, the prediction is exact."),
        )
    assert isinstance(result, ClassEvaluation)
    counts = zip(result.classes, result.confusion.T, strict=True)
    return Exhibit(
        _("Confusion matrix"),
        (
            Names(_("True ↓  Predicted →"), result.classes),
            *(Figures(name, column, rounding.weight) for name, column in counts),
            *map(Figures, (_("Precision"), _("Recall"), "F1"), result.scores.T),
            Figures("AUC", result.auc),
        ),
    )


def _method_name(method: str, tree: GrownTree) -> str:
    """ID3 has no regression trees, so those go by their criterion, as in the toolbar."""
    if method == "id3" and tree.schema.is_regression:
        return _(telling_of(tree.settings).title)
    return method.upper()


def comparison(results: Mapping[str, tuple[GrownTree, Evaluation]]) -> Exhibit:
    trees, tests = zip(*results.values(), strict=True)
    name = score_name(tests[0])
    if isinstance(tests[0], NumberEvaluation):
        scores = _errors([each.errors(each.predicted) for each in tests], name)
    else:
        scores = [Figures(name, np.array([each.accuracy for each in tests]), rounding.percent)]
    roots = ["–" if tree.is_leaf(ROOT) else tree.split_feature(ROOT).name for tree in trees]
    sizes = np.transpose([(len(tree), tree.leaves, tree.height) for tree in trees])
    return Exhibit(
        _("Methods"),
        (
            Names(_("Method"), list(map(_method_name, results, trees))),
            Names(_("Root"), roots),
            *(
                Figures(title, size, rounding.count)
                for title, size in zip((_("Nodes"), _("Leaves"), _("Depth")), sizes, strict=True)
            ),
            *scores,
        ),
        caption=_("Each method with its own usual settings, on the same rows and folds."),
    )
