"""Making the questions that a student answers to grow the tree, node by node."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

import numpy as np

from id3desk.engine.grown import GrownTree
from id3desk.engine.predict.path import predict_named
from id3desk.engine.search.ranking import Ranking, rank_at
from id3desk.engine.tree import ROOT, Reason
from id3desk.explain import about_prediction
from id3desk.explain.asked_node import MOST_OPTIONS, AskedNode, key_for
from id3desk.explain.by_pencil import (
    power_of_ten,
)
from id3desk.explain.formula import CountTable, Working
from id3desk.explain.marking import exactly
from id3desk.explain.node_questions import node_questions
from id3desk.explain.questions import (
    TOPICS,
    Figure,
    Mark,
    Pick,
    Question,
)
from id3desk.explain.step import Step
from id3desk.i18n import _, listed
from id3desk.progress import Progress, stage, unwatched


def all_questions(
    tree: GrownTree,
    identifiers: Sequence[str] = (),
    topics: Collection[str] = TOPICS,
    progress: Progress = unwatched,
    cases: Sequence[Mapping[str, str]] = (),
) -> list[Question]:
    """In the order asked. `cases` are to be predicted, and give each feature's text by its name."""
    root, questions = rank_at(tree, ROOT, stage(progress, 0, 0)), []
    nodes = asked_nodes(tree)
    for place, node in enumerate(nodes):
        part = stage(progress, place / len(nodes), (place + 1) / len(nodes))
        ranking = root if node == ROOT else rank_at(tree, node, part)
        questions += questions_at(tree, node, ranking, root, identifiers, topics)
    if "prediction" in topics:
        questions += [_prediction(tree, root, case, n) for n, case in enumerate(cases, 1)]
    return questions


def asked_nodes(tree: GrownTree) -> list[int]:
    """The nodes that there is something to ask about, depth first."""
    is_mixed = (tree.reason != Reason.PURE).tolist()
    return [node for node in tree.walk() if is_mixed[node]]


def questions_at(
    tree: GrownTree,
    node: int,
    ranking: Ranking,
    root: Ranking,
    identifiers: Sequence[str],
    topics: Collection[str] = TOPICS,
) -> list[Question]:
    """`root` is the root's ranking, from which a common slip takes its figures."""
    at = AskedNode(tree, node, ranking, None if node == ROOT else root, "threshold" in topics)
    return [each for each in node_questions(at, identifiers) if each.topic in topics]


def _prediction(tree: GrownTree, root: Ranking, case: Mapping[str, str], number: int) -> Question:
    prediction, name = predict_named(tree, case), _("Prediction")
    given = Working(
        name, "", CountTable(tuple(case), (tuple(case.values()),), (), len(case)), (), 0
    )
    values = listed(f"{feature} = {text}" for feature, text in case.items())
    asked = Question(
        key=key_for((), "prediction", number),
        topic="prediction",
        node=ROOT,
        name=name,
        prompt=_("Predict {target} for: {case}.", target=tree.schema.target.name, case=values),
        hint=_("Start at the root, and follow the case's value at each node."),
        answer=about_prediction.answer(prediction),
        solve=lambda: replace(given, lead=about_prediction.prediction_path(prediction)),
        set_out=lambda: Step("", root.undecided(()), given, impurity_shown=False),
    )
    if tree.schema.is_regression:
        scale = power_of_ten(prediction.mean)
        mean = prediction.mean / scale
        return Figure(**vars(asked), value=mean, method=exactly(mean), scale=scale)
    likeliest = np.argsort(-prediction.outputs, kind="stable")[:MOST_OPTIONS].tolist()
    marks = {
        tree.schema.classes[each]: Mark(each in prediction.labels) for each in sorted(likeliest)
    }
    return Pick(**vars(asked), marks=marks)
