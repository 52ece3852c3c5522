import json

import numpy as np
import pytest
from scipy.stats import chi2
from support import EXAMPLES, TENNIS, example, table_of, tree_of

from id3desk.engine.data import Dataset
from id3desk.engine.evaluate import metrics
from id3desk.engine.evaluate.plans import Plan
from id3desk.engine.predict.bulk import held_loss
from id3desk.engine.predict.path import predict
from id3desk.engine.predict.what_if import changes
from id3desk.engine.pruning.chi_squared import p_value
from id3desk.engine.search.ranking import rank_at
from id3desk.engine.settings import METHODS, Choice, Settings
from id3desk.explain import about_prediction
from id3desk.explain.rules import rules
from id3desk.table.operations import hold_out


def melons():
    table = example("watermelon-2.csv")
    return hold_out(table, np.array([4, 5, 8, 9, 11, 12, 13]) - 1).apply(table)[0]


def noisy(rows=120):
    rng = np.random.default_rng(3)
    x, c = rng.normal(size=rows).round(2), rng.choice(list("pqr?"), rows)
    y = (x > 0) ^ (rng.random(rows) < 0.2)
    return Dataset.from_table(
        table_of("x,c,y\n" + "".join(f"{a},{b},{d}\n" for a, b, d in zip(x, c, y, strict=True)))
    )


@pytest.mark.parametrize(("prune", "right"), [("none", 3), ("post", 5), ("pre", 5)])
def test_the_watermelon_check(prune, right):
    tree = tree_of(melons(), prune=prune, hand=(Choice((), "脐部"),))
    assert [(c.name, round(c.decrease, 3)) for c in rank_at(tree, 0).leaders] == [
        ("色泽", 0.275),
        ("脐部", 0.275),
    ]
    assert (len(tree.data.rows), len(tree.data.held), 7 - held_loss(tree)) == (10, 7, right)
    assert prune != "pre" or len(tree) == 4


def test_the_loan_check(run):
    def indexes(*words):
        found = json.loads(run("gains", EXAMPLES / "loan.csv", "--json", *words)[1])["features"]
        return [
            round(each["gini"], 3)
            for name in ("年龄", "信贷情况")
            for each in found
            if each["name"] == name
        ]

    assert (indexes("--method", "cart"), indexes("--criterion", "gini")) == (
        [0.44, 0.32],
        [0.427, 0.284],
    )
    assert (
        "two-way split" in run("gains", EXAMPLES / "loan.csv", "--method", "cart", "--working")[1]
    )


def test_a_category_split_in_two_is_used_again_and_takes_unseen_values():
    tree = tree_of(table_of("c,y\na,1\nb,2\nc,3\na,1\nb,2\nc,3\n"), binary=True)
    assert [rule.split(" THEN")[0] for rule in rules(tree)] == [
        "IF c = a",
        "IF c = b",
        "IF c ≠ a AND c ≠ b",
    ]
    assert predict(tree, {0: "new"}).answer == "3"


def test_error_based_pruning_gives_quinlans_figures():
    # The example in "C4.5: Programs for Machine Learning": leaves of 6, 9 and 1 rows.
    tree = tree_of(table_of("a,y\n" + "n,d\n" * 6 + "y,d\n" * 9 + "u,r\n"), prune="error")
    figures = tree.evidence(0)
    assert (len(tree), figures["as_split"], figures["as_leaf"]) == (
        1,
        pytest.approx(3.273, abs=0.002),
        pytest.approx(2.5, abs=0.05),
    )


@pytest.mark.parametrize("freedom", [1, 2, 7, 40, 1000, 5000])
def test_the_chance_of_a_chi_squared(freedom):
    chances = [0.9, 0.05, 0.001]
    found = [p_value(statistic, freedom) for statistic in chi2.isf(chances, freedom)]
    assert found == pytest.approx(chances, rel=1e-3)


def test_test_rows_reach_neither_growing_nor_pruning(monkeypatch):
    trees, ask = [], metrics.outputs
    monkeypatch.setattr(
        metrics, "outputs", lambda tree, *rest: trees.append(tree) or ask(tree, *rest)
    )
    result = metrics.evaluate(noisy(), Settings(prune="post"), Plan(folds=4))
    for tree, tested in zip(trees, np.split(result.rows, 4), strict=True):
        assert (len(tree.data.rows), len(tree.data.held)) == (60, 30)
        assert len({*tree.data.rows, *tree.data.held.rows, *tested}) == 120


def test_the_command_says_what_it_did(run, tmp_path):
    _, out, err = run("evaluate", EXAMPLES / "hair-voice.csv", "--folds", 10, "--json")
    assert (np.sum(json.loads(out)["confusion"]), "too few rows for 10 folds" in err) == (8, True)
    assert json.loads(run("evaluate", EXAMPLES / "xor.csv", "--json")[1])["baseline"] == 0.5
    melon = ["evaluate", EXAMPLES / "watermelon-2.csv", "--validation", "4,5,8,9,11,12,13"]
    assert "Validation accuracy" in run(*melon, "--prune", "post")[1]
    assert [line.split()[0] for line in run(*melon, "--compare")[1].splitlines()[2:]] == [
        "ID3",
        "C4.5",
        "CART",
    ]
    (test := tmp_path / "test.csv").write_text(TENNIS.replace("Weak,No", "Weak,Maybe"))
    found = json.loads(run("evaluate", EXAMPLES / "play-tennis.csv", "--test", test, "--json")[1])
    assert (found["classes"], found["confusion"]) == (
        ["No", "Yes", "Maybe"],
        [[3, 0, 0], [0, 9, 0], [2, 0, 0]],
    )
    assert (found["precision"], found["recall"], found["baseline"]) == (
        [0.6, 1, None],
        [1, 1, 0],
        9 / 14,
    )
    for words in (["--folds", 1], ["--holdout", 2], ["--validation", "99"], ["--confidence", 1]):
        assert run("evaluate", EXAMPLES / "fish.csv", *words)[0] == 2


def test_a_half_built_tree_is_not_pruned():
    settings = vars(METHODS["c4.5"]) | {"finish": False, "hand": (Choice((), "Outlook"),)}
    assert len(tree_of(example("play-tennis.csv"), **settings)) == 4


def test_a_change_is_also_sought_below_an_unknown_value():
    found = changes(predict(tree_of(example("loan-en.csv")), {1: "yes"}))
    assert [(each.feature.name, each.answer) for each in found] == [("Has job", 0)]


def test_one_change_that_alters_the_answer():
    tree = tree_of(example("watermelon-3.csv"))
    said = about_prediction.what_if(predict(tree, {3: "清晰", 6: "0.5"}))
    assert said.startswith("With 密度 = 0.3815 instead, the answer would be 否.\nWith 纹理 = 稍糊")


def test_a_subtrees_loss_on_held_rows_is_a_mean_by_weight():
    rows = "p,4,a\nq,3,b\np,1,a\np,2,b\nq,5,b\n"
    table = table_of(f"x,sample_weight,y\n{rows}")
    tree = tree_of(hold_out(table, np.arange(2, 5)).apply(table)[0], prune="cost")
    assert tree.pruning.summary["test_loss"] == pytest.approx([2 / 8, 7 / 8])
