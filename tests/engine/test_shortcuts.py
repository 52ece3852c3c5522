"""The quicker ways that large or many tables take must give what the plain ways give."""

from dataclasses import replace

import generated
import numpy as np
import pytest
from generated import dataset, near, outline

from id3desk.engine.data import Dataset
from id3desk.engine.fit import fit, fit_each, suited
from id3desk.engine.predict.bulk import answers
from id3desk.engine.sampling import folds_of
from id3desk.engine.search import branch_table
from id3desk.engine.search.variance_cuts import VarianceCuts
from id3desk.engine.settings import METHODS, Settings
from id3desk.progress import unwatched
from id3desk.table.values import Numbers


def test_folds_grown_together_are_the_trees_grown_apart():
    for seed in range(60):
        problem = generated.problem(seed, (4, 30))
        data = dataset(problem)
        settings = suited(generated.settings_for(problem, seed, prune="none"), data)
        parts = [replace(data, training=rest) for rest, _fold in folds_of(data, 3, seed)]
        for part, (tree, _report) in zip(
            parts, fit_each(parts, 3, settings, unwatched), strict=True
        ):
            alone = fit(part, settings)
            assert tree.data is part
            assert outline(tree) == outline(alone), seed
            assert tree.parent.tolist() == alone.parent.tolist()
            assert tree.weight == near(alone.weight)


def test_a_fold_of_one_class_is_a_leaf_beside_folds_that_split():
    target = generated.category("y", np.arange(6) // 5, 2)
    data = Dataset.of((Numbers("x", numbers=np.arange(6.0)),), target)
    parts = [replace(data, training=data.training.take(np.arange(n, n + 4))) for n in (0, 2, 1)]
    assert [tree.leaves for tree, _ in fit_each(parts, 3, Settings(), unwatched)] == [1, 2, 1]


@pytest.mark.parametrize("method", ["id3", "cart"])
@pytest.mark.parametrize("is_regression", [False, True])
def test_features_counted_jointly_grow_the_same_tree(monkeypatch, method, is_regression):
    rng = np.random.default_rng(0)
    codes = [rng.integers(0, width, 3000) for width in (2, 4, 3, 3, 2)]
    features = tuple(generated.category(f"f{n}", c, c.max() + 1) for n, c in enumerate(codes))
    y = (codes[0] + codes[1] * codes[2] + rng.integers(0, 2, 3000)) % 3
    target = Numbers("y", numbers=y * 1.5) if is_regression else generated.category("y", y, 3)
    data = Dataset.of(features, target, rng.random(3000) + 1)
    plain = fit(data, METHODS[method])
    monkeypatch.setattr(branch_table, "BLOCK", 1)  # As if the table were long.
    joint = fit(data, METHODS[method])
    assert outline(joint) == outline(plain)
    assert joint.decrease == near(plain.decrease)


def test_a_long_run_of_cases_is_answered_as_the_same_cases_shuffled():
    rng = np.random.default_rng(0)
    x, order = rng.normal(size=3000), rng.permutation(2000)
    target = generated.category("y", (np.sin(5 * x) > 0).astype(int), 2)
    data = Dataset.of((Numbers("x", numbers=x),), target)
    tree, run = fit(data, Settings()), np.arange(500, 2500)
    for cases in (run, run[order]):
        assert (answers(tree, data.columns, cases) == target.codes[cases]).all()


@pytest.mark.parametrize("offset", [0, 1e9])
@pytest.mark.parametrize("min_leaf", [0, 7])
def test_the_short_way_to_a_regressions_cuts_grows_the_same_tree(monkeypatch, offset, min_leaf):
    random = np.random.default_rng(3)
    columns = random.normal(size=(3, 1500))
    columns[1] = columns[1].round(1)
    features = tuple(Numbers(f"f{n}", numbers=each) for n, each in enumerate(columns))
    # One huge value leaves the others' residuals tiny, and the offset leaves their mean inexact.
    truth = offset + columns[0] + np.append(1e6, random.normal(size=1499))
    data = Dataset.of(features, Numbers("y", numbers=truth))
    settings = Settings("variance", min_leaf=min_leaf)
    short = fit(data, settings)
    monkeypatch.setattr(VarianceCuts, "of", lambda *_arguments: None)
    plain = fit(data, settings)
    assert (short.feature == plain.feature).all()
    assert (short.operand == plain.operand).all()
    assert short.merit == pytest.approx(plain.merit, rel=1e-6)


def test_numbers_known_at_different_nodes_are_each_cut_in_the_right_place():
    """Only one of them has repeats, so the two are scored apart."""
    group, gap = (np.arange(14) >= 8).astype(int), np.nan
    one = Numbers("one", numbers=np.array([*range(8), *[gap] * 6]))
    other = Numbers("other", numbers=np.array([*[gap] * 8, 0, 0, 1, 2, 3, 4]))
    target = Numbers("y", numbers=np.repeat([0.0, 1, 100, 101], [3, 5, 4, 2]))
    data = Dataset.of((generated.category("group", group, 2), one, other), target)
    tree = fit(data, Settings("variance"))
    assert tree.feature.tolist() == [0, 1, 2, -1, -1, -1, -1]
    assert tree.operand[1:3].tolist() == [2.5, 2.5]
