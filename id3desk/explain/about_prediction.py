"""Sentences about a prediction: its way through the tree, and what would alter it."""

from id3desk.engine.predict.path import Prediction
from id3desk.engine.predict.what_if import changes
from id3desk.explain import rounding
from id3desk.explain.about_node import (
    class_tie,
    condition,
    deviation,
    rows_text,
    spell_answer,
    support,
)
from id3desk.i18n import _, named, sentences


def answer(prediction: Prediction) -> str:
    is_number = prediction.tree.schema.is_regression
    return rounding.amount(prediction.mean) if is_number else prediction.answer


def what_if(prediction: Prediction) -> str:
    """Which single changes to the case would alter the answer, a line for each."""
    said = []
    for each in changes(prediction)[:2]:
        name, value = each.feature.name, each.feature.spell(each.value)
        above = _("{name} just above {threshold}", name=name, threshold=value)
        test = above if each.is_above else f"{name} = {value}"
        said.append(
            _(
                "With {test} instead, the answer would be {label}.",
                test=test,
                label=spell_answer(prediction.tree.schema, each.answer),
            )
        )
    return "\n".join(said) or _("No single change was found that alters the answer.")


def prediction_path(prediction: Prediction) -> str:
    """The tests that the case passed before anything was unknown."""
    tree = prediction.tree
    path = prediction.path[1:]
    steps = [condition(tree, node) for node in path[-12:]]
    return " → ".join(["…", *steps] if len(path) > 12 else steps)


def rule_used(prediction: Prediction) -> str:
    """The path, and the unknown value at which it forks."""
    steps = [prediction_path(prediction)]
    if len(prediction.blended):
        name = prediction.tree.split_feature(prediction.blended.item(0)).name
        steps.append(_("{name} unknown: all branches", name=name))
    return " → ".join(filter(None, steps)) or _("All rows")


def prediction_note(prediction: Prediction) -> str:
    """What was unusual on the way: unknown values, values with no branch, a tie."""
    tree = prediction.tree
    unknown = [tree.schema.features[index].name for index in prediction.unknown]
    stops = {tree.split_feature(node).name: node for node in prediction.stopped}
    notes = [
        _(
            "{name} = {value} has no branch, so that node's own answer counts.",
            name=name,
            value=prediction.value(node),
        )
        for name, node in stops.items()
    ]
    if unknown and not len(prediction.blended):
        notes.append(
            _(
                "With {names} unknown, the node's commonest value or its median stands in.",
                names=named(unknown, 6),
            )
        )
    elif unknown:
        notes.append(
            _(
                "With {names} unknown, the answers of all branches are blended by their rows.",
                names=named(unknown, 6),
            )
        )
    if tree.schema.is_regression:
        return sentences(notes)
    best = [tree.schema.classes[label] for label in prediction.labels]
    if len(best) > 1 and len(prediction.blended):
        tie = _(
            "The classes {names} tie in probability; "
            "{first} wins as the first in the order of values.",
            names=named(best, 8),
            first=best[0],
        )
        return sentences([*notes, tie])
    return sentences([*notes, class_tie(best)])


def prediction_reason(prediction: Prediction) -> str:
    tree, evidence = prediction.tree, ""
    if tree.schema.is_regression and not len(prediction.blended):
        end = prediction.ends.item(0)
        evidence = _(
            "That is the mean of the {rows} there, whose standard deviation is {spread}.",
            rows=rows_text(tree.weight[end]),
            spread=deviation(tree, end),
        )
    elif not len(prediction.blended):
        evidence = _(
            "{share} training rows there have the class {label}.",
            share=support(tree, prediction.ends.item(0)),
            label=prediction.answer,
        )
    return sentences([evidence, prediction_note(prediction)])
