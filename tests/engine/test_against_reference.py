"""On generated tables, the engine gives what the plain reference gives."""

import random
from dataclasses import replace

import generated
import numpy as np
import pytest
from generated import as_test, assert_matches, dataset, examples_of, learner_of, near
from reference import evaluating, pruning
from reference.growing import Example, Learner, Node, Problem

from id3desk.engine.evaluate.curves import by_alpha, by_depth, by_rows
from id3desk.engine.evaluate.metrics import evaluate
from id3desk.engine.evaluate.plans import Plan
from id3desk.engine.fit import fit, with_validation
from id3desk.engine.predict import bulk
from id3desk.engine.predict.path import predict_each
from id3desk.engine.sampling import folds_of, set_aside, size_of
from id3desk.engine.search.ranking import rank_at
from id3desk.engine.settings import METHODS, Settings
from id3desk.engine.tree import Reason
from id3desk.exports.python import tree_python


@pytest.fixture(params=[0, 1], ids=["usual", "as if large"])
def seeds(request, monkeypatch):
    """Gives a number of seeds. Half of the runs take the paths that large tables take."""
    if request.param:
        for module in ("branch_table", "sorted_columns", "value_sets"):
            monkeypatch.setattr(f"id3desk.engine.search.{module}.BLOCK", 40)
        for module in ("branch_table", "cuts"):
            monkeypatch.setattr(f"id3desk.engine.search.{module}.FEW_CLASSES", 2)
        monkeypatch.setattr("id3desk.engine.predict.routing._MOST_FRAGMENTS", 4)
        monkeypatch.setattr("id3desk.engine.predict.bulk._FEW", 0)
        monkeypatch.setattr("id3desk.parallel._THREADS", 1)  # Threads for so little are slow.
    return lambda count: range(request.param * count, (request.param + 1) * count)


def check_predictions(tree, learner, root, problem):
    examples, data = problem.examples + problem.held, tree.data
    expected = np.array([learner.outputs(root, each.row) for each in examples])
    answers = [learner.answer(root, each.row) for each in examples]
    assert bulk.outputs(tree, data.columns) == near(expected)
    assert bulk.answers(tree, data.columns) == near(answers)
    traced = predict_each(tree, data.columns, np.arange(len(examples)), lambda _case: {})
    assert np.array([each.outputs for each in traced]) == near(expected)
    losses = [learner.loss(learner.answer(root, e.row), e) for e in learner.problem.examples]
    assert bulk.training_loss(tree) == near(sum(losses))


def check_exported_code(tree, learner, root, problem):
    exec(tree_python(tree), module := {})
    for example in problem.held:
        case = {
            f"f{index}": value if value is None or kind == "number" else f"v{value}"
            for index, (value, kind) in enumerate(zip(example.row, problem.kinds, strict=True))
        }
        answer = learner.answer(root, example.row)
        assert module["predict"](case) == (f"v{answer}" if problem.classes else near(answer))


def check_ranking(tree, learner, number, node):
    ranking = rank_at(tree, number)
    assert ranking.weight == near(tree.weight[number])
    if not node.split:
        assert ranking.chosen is None
        return
    assert (ranking.chosen.index, ranking.chosen.split) == (node.split.feature, tree.split(number))
    assert ranking.chosen.merit == near(tree.merit[number])
    if ranking.raised:
        return
    assert [each.index for each in ranking.leaders] == [node.split.feature, *node.rivals]
    for candidate in ranking.candidates:
        if not (best := learner.best_split(node.examples, candidate.index)):
            assert candidate.ruled_out
            continue
        assert as_test(candidate.split) == best.test
        figures = [best.decrease - best.charge, best.split_info]
        assert [candidate.decrease, candidate.split_info] == near(figures)
        if tried := ranking.tried(candidate):
            allowed = np.flatnonzero(tried.decrease > -np.inf)
            splits = learner.allowed_splits(node.examples, candidate.index)
            assert [as_test(tried.split(place)) for place in allowed] == [s.test for s in splits]
            assert tried.decrease[allowed] == near([each.decrease for each in splits])


def check_growing(seed):
    problem = generated.problem(seed, held=8)
    settings = generated.settings_for(problem, seed)
    tree, learner = fit(dataset(problem), settings), Learner(problem, settings)
    assert_matches(tree, learner, root := learner.grow())
    assert tree.importances == near(learner.importances(root))
    check_predictions(tree, learner, root, problem)
    check_exported_code(tree, learner, root, problem)
    nodes = list(enumerate(root.nodes()))
    for number, node in [nodes[0], *random.Random(seed).choices(nodes, k=3)]:
        check_ranking(tree, learner, number, node)


def test_trees_rankings_and_predictions(seeds):
    for seed in seeds(100):
        check_growing(seed)


def reference_fit(problem, data, settings):
    """Only the drawing of rows is the engine's, and `test_sampling` checks that."""
    data = with_validation(data, settings)

    def folds(_problem):
        count = min(10, size_of(data.training))
        parts = folds_of(data, count, settings.seed) if count > 1 else ()
        return [[examples_of(problem, sample) for sample in pair] for pair in parts]

    learner = learner_of(problem, data, settings)
    return learner, pruning.fit(learner, folds)


def check_pruning(seed, method):
    rng = random.Random(seed)
    classes = (2, 2, 3) if method in ("error", "chi") else (0, 2, 3)
    rows = (40, 90) if method == "error" else (2, 24) if method == "cost" else (2, 45)
    problem = generated.problem(seed, rows, classes, held=rng.choice([0, 25, 25]))
    settings = replace(
        METHODS["c4.5"]
        if method == "error" and seed % 3 == 0
        else generated.settings_for(problem, seed),
        prune=method,
        confidence=rng.choice([0.05, 0.25, 0.5]),
        significance=rng.choice([0.05, 0.3]),
        cost=rng.choice(["impurity", "error"]),
        alpha=rng.choice([None, None, 0, 0.01, 0.04]),
    )
    tree = fit(data := dataset(problem), settings)
    learner, root = reference_fit(problem, data, settings)
    assert_matches(tree, learner, root)
    check_predictions(tree, learner, root, problem)
    for number, node in list(enumerate(root.nodes()))[:3]:
        check_ranking(tree, learner, number, node)
    if method == "error":
        pruning.collapse(grown := learner.grow())
        collapsed = ~np.isnan(tree.pruning.evidence["wrong_as_leaf"])
        assert_matches(tree.unpruned.cut(collapsed, Reason.PRUNED), learner, grown)
    if method == "cost":
        subtrees = pruning.subtrees(learner, learner.grow())
        assert tree.pruning.summary["alphas"] == near(list(subtrees))
        assert tree.pruning.summary["leaves"] == near([len(t.leaves()) for t in subtrees.values()])
    return tree


@pytest.mark.parametrize("method", ["pre", "post", "cost", "chi"])
def test_pruning(method):
    trees = [check_pruning(seed, method) for seed in range(50)]
    assert sum(1 < len(tree) < len(tree.unpruned) for tree in trees) > 3


def test_pruning_by_estimated_errors():
    # Tables that turn on a rule which seldom decides: each slack, the last of equal branches,
    # and a raised branch with a charge or with gaps to fill afresh.
    rare = [40, 100, 920, 295, 147, 165, 817]
    trees = [check_pruning(seed, "error") for seed in [*range(25), *rare]]
    assert sum(tree.pruning.recounted.any() for tree in trees) > 3


def test_a_raised_branch_may_leave_one_of_its_splits_no_known_value():
    problem = generated.problem(245, (30, 60), classes=[2])
    data, settings = dataset(problem), Settings(prune="error", missing="commonest", confidence=0.5)
    assert_matches(fit(data, settings), *reference_fit(problem, data, settings))


def trials(seed, data):
    """A plan, and for each of its trials the dataset to grow from and the rows to test."""
    plan = Plan(["folds", "holdout", "marked"][seed % 3], folds=3, share=0.25, seed=seed)
    parts = {
        "folds": folds_of(data, 3, seed),
        "holdout": [set_aside(data, 0.25, seed)],
        "marked": [(data.training, data.held)],
    }
    return plan, [(replace(data, training=rest), cases) for rest, cases in parts[plan.kind]]


def evaluated_problem(seed):
    problem = generated.problem(seed, (8, 24), (0, 2, 3), held=8 * (seed % 3 == 2))
    prune = random.Random(seed).choice(["none", "none", "post", "cost"])
    return problem, generated.settings_for(problem, seed, prune=prune, alpha=0.02), dataset(problem)


def check_evaluation(seed):
    problem, settings, data = evaluated_problem(seed)
    plan, parts = trials(seed, data)
    found, results = evaluate(data, settings, plan), []
    for part, cases in parts:
        learner, root = reference_fit(problem, part, settings)
        results += evaluating.results(learner, root, examples_of(problem, cases))
    usual = Learner(problem, settings).answer(Node(problem.examples))
    baseline = [(case, None, usual) for case, *_ in results]
    if not problem.classes:
        assert found.errors(found.predicted) == near(evaluating.rmse_mae_r2(results))
        assert found.errors(found.usual) == near(evaluating.rmse_mae_r2(baseline))
        return
    labels = range(problem.classes)
    assert found.confusion == near(np.array(evaluating.confusion(results, problem.classes)))
    assert found.accuracy == near(evaluating.accuracy(results))
    assert found.baseline == near(evaluating.accuracy(baseline))
    assert found.scores == near(
        np.array([evaluating.precision_recall_f1(results, c) for c in labels])
    )
    assert found.kappa == near(evaluating.kappa(results))
    assert found.auc == near([evaluating.auc(results, label) for label in labels])
    assert found.ties == near(evaluating.ties(results))


def test_evaluation():
    for seed in range(45):
        check_evaluation(seed)


def check_curves(seed):
    problem, settings, data = evaluated_problem(seed)
    plan, parts = trials(seed, data)

    def check_point(curve, place, settings, share=1):
        training, test = [], []
        for part, cases in parts:
            if share < 1:
                part = replace(part, training=set_aside(part, share, seed)[1])
            learner, root = reference_fit(problem, part, settings)
            training.append(evaluating.results(learner, root, learner.problem.examples))
            test += evaluating.results(learner, root, examples_of(problem, cases))
        score = evaluating.accuracy if problem.classes else lambda r: evaluating.rmse_mae_r2(r)[2]
        assert curve.test[place] == near(score(test))
        assert curve.training[place] == near(evaluating.over_trials(training, problem.classes))

    curve = by_depth(data, settings, plan)
    for depth in range(len(curve.x))[:4]:
        check_point(curve, depth, limited := replace(settings, max_depth=depth))
        assert curve.leaves[depth] == len(reference_fit(problem, data, limited)[1].leaves())

    curve, learner = by_alpha(data, settings, plan), Learner(problem, settings)
    subtrees = pruning.subtrees(learner, learner.grow())
    assert curve.x == near(list(subtrees))
    assert curve.leaves == near([len(each.leaves()) for each in subtrees.values()])
    for place, alpha in list(enumerate(pruning.middles(list(subtrees))))[-3:]:
        check_point(curve, place, replace(settings, prune="cost", alpha=min(alpha, 1e9)))

    curve = by_rows(data, settings, plan)
    for place in (1, len(curve.x) - 1):
        check_point(curve, place, settings, (place + 1) / len(curve.x))


def test_curves():
    for seed in range(15):
        check_curves(seed)


def one_number(values, labels):
    examples = [Example([value], label) for value, label in zip(values, labels, strict=True)]
    return Problem(["number"], [0], 2, examples)


@pytest.mark.parametrize(
    ("problem", "threshold"),
    [
        (one_number(range(200), [1] * 5 + [0] * 195), 9),  # A tenth of the rows ÷ the classes,
        (one_number(range(600), [1] * 15 + [0] * 585), 24),  # but no more than 25.
        (one_number([0] * 6 + [1e-6] * 2 + [1] * 8, [1] * 6 + [0] * 10), 1e-6),
    ],
)
def test_where_c45_may_cut(problem, threshold):
    settings = replace(METHODS["c4.5"], prune="none", max_depth=1)
    tree, learner = fit(dataset(problem), settings), Learner(problem, settings)
    assert_matches(tree, learner, learner.grow())
    assert tree.split(0).threshold == threshold
