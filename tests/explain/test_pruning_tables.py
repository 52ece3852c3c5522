import re

import numpy as np
import pytest
from support import EXAMPLES, example, table_of, tree_of

from id3desk.engine.data import Dataset
from id3desk.engine.fit import fit
from id3desk.engine.settings import METHODS
from id3desk.explain.about_node import trail
from id3desk.explain.chart import Chart
from id3desk.explain.formula import CountTable
from id3desk.explain.node_names import conditions_to_name
from id3desk.explain.pruning_steps import pruning_steps
from id3desk.explain.pruning_tables import pruning_blocks, pruning_table
from id3desk.explain.report import lab_report
from id3desk.explain.subscripts import subscript
from id3desk.exports.plain import tree_text
from id3desk.exports.plain_blocks import blocks_text
from id3desk.progress import unwatched


def noisy(rows, seed=0, unit=None):
    """Classes, or with a `unit` numbers, that two of four features partly explain."""
    rng = np.random.default_rng(seed)
    x = rng.integers(0, [3, 4, 9, 9], (rows, 4))
    y = x[:, 0] + x[:, 2] / 4 + rng.normal(0, 1, rows)
    target = [f"{value * unit:.6e}" if unit else "ny"[int(value > 2)] for value in y]
    lines = (f"a{a},b{b},{c}.5,{d}.5,{t}" for (a, b, c, d), t in zip(x, target, strict=True))
    return table_of("\n".join(["A,B,C,D,Y", *lines]))


def said(tree):
    return [step.sentence for step in pruning_steps(tree, unwatched)]


def test_the_restaurants_chi_squared_tests_are_worked_out():
    tree = tree_of(example("restaurant.csv"), prune="chi")
    found = pruning_table(tree, 30)
    assert found.table.rows[2:] == (
        ("Pat = Full", "1.500", "1", "0.221", "prune"),
        ("All rows", "6.667", "2", "0.0357", "keep"),
    )
    text = blocks_text(found.working(3))
    assert ["Full", "2", "(3)", "4", "(3)", "6"] in map(str.split, text.splitlines())
    terms = re.findall(r"\((\d) − (\d)\)²/(\d)", text)
    assert sum((int(o) - int(e)) ** 2 / int(by) for o, e, by in terms) == pytest.approx(20 / 3)
    assert "(3 − 1) × (2 − 1) = 2" in text
    assert "with 1 degree of freedom" in said(tree)[1]


def test_alpha_is_also_given_in_counts_and_as_cp():
    # Tennis has 5 rows wrong as a leaf and none with its 5 leaves: 1.25 rows for each extra leaf.
    found = pruning_table(
        tree_of(example("play-tennis.csv"), prune="cost", cost="error", alpha=0), 9
    )
    assert found.table.header == ("", "α", "α × 14", "cp", "Leaves", "Training")
    assert found.table.rows[-1] == ("T" + subscript("1"), "0.0893", "1.250", "0.250", "1", "35.7%")
    assert "(0.357 − 0.000) ÷ (5 − 1) = 0.0893" in blocks_text(found.working(1))


@pytest.mark.parametrize("unit", [None, 1e-9, 1e9])
def test_each_rows_alpha_gives_that_rows_subtree(unit):
    table = noisy(50, unit=unit)
    tree = tree_of(table, prune="cost")
    found = pruning_table(tree, 12)
    assert found.table.header[-1] == "Test"
    assert int(found.table.rows[found.current][4]) == tree.leaves
    for place, row in enumerate(found.table.rows):
        again = tree_of(table, prune="cost", alpha=float(f"{found.alpha_for(place):.6g}"))
        assert again.leaves == int(row[4])
        assert not place or f"= {row[1]}\n" in blocks_text(found.working(place))


def test_pre_pruning_lists_nothing_under_a_refused_split():
    tree = tree_of(noisy(300), prune="pre")
    decisions = [row[-1] for row in pruning_table(tree, 1000).table.rows]
    assert decisions.count("keep") == len(tree) - tree.leaves
    assert 0 < decisions.count("refuse") <= tree.leaves


@pytest.mark.parametrize("prune", ["cost", "chi", "post", "error"])
def test_the_report_explains_a_large_trees_pruning_briefly(prune):
    table = noisy(1500)
    tree = tree_of(table, prune=prune)
    blocks = list(pruning_blocks(tree))
    text = blocks_text(blocks)
    assert "These are" in text
    assert text.count("\n") < 150
    assert any(isinstance(block, Chart) for block in blocks) == (prune == "cost")
    first = next(block for block in blocks if isinstance(block, CountTable))
    report = lab_report(table, "noisy", tree, [], None, [], unwatched)
    assert first in [getattr(block, "content", None) for block in report]


@pytest.mark.parametrize("seed", range(6))
def test_stepping_through_c45_ends_at_its_tree(seed):
    tree = fit(Dataset.from_table(noisy(250, seed)), METHODS["c4.5"])
    steps = pruning_steps(tree, unwatched)
    raisings = [n for n, step in enumerate(steps) if "gives way" in step.sentence]
    for place in raisings:
        (before, node), (after, same) = steps[place].view, steps[place + 1].view
        assert after.weight[same] == before.weight[node]
        assert after.leaves < before.leaves
    assert "the split is kept" in steps[-2].sentence or raisings[-1] == len(steps) - 3
    assert tree_text(steps[-2].view[0], counts=True) == tree_text(tree, counts=True)
    collapses = ["no fewer training rows" in step.sentence for step in steps[1:]]
    assert collapses == sorted(collapses, reverse=True)


def test_stepping_through_the_weakest_links():
    lines = said(tree_of(example("watermelon-2-en.csv"), prune="cost", alpha=0.1))
    assert ["is pruned" in line for line in lines if "weakest link has" in line] == [True, False]
    opening = pruning_steps(tree_of(noisy(1500), prune="post"), unwatched)[0]
    assert "decisions have already been made" in opening.notes[-1]


def test_c45s_estimates_are_worked_out():
    found = pruning_table(tree_of(example("play-tennis.csv"), prune="error"), 9)
    text = " ".join(blocks_text(found.working(len(found.nodes) - 1)).split())
    assert "14 × U(5, 14) = 14 × 0.48294 = 6.761" in text
    assert "4 × U(0, 4) + the other branches = 1.172 + 4.220 = 5.392" in text


def test_the_chart_gives_the_small_subtrees_room():
    found = pruning_table(tree_of(noisy(300, unit=1), prune="cost", alpha=0.1), 1000)
    places, leaves = found.chart.series[0].x, [int(row[4]) for row in found.table.rows]
    small = places[np.array(leaves) <= 10]
    assert np.ptp(small) > np.ptp(places) / 3


def test_the_command_prints_the_counts_and_the_working(run):
    file = EXAMPLES / "restaurant.csv"
    code, out, _err = run("tree", file, "--prune", "chi", "--working", "--counts")
    assert (code, out.splitlines()[0]) == (0, "WillWait  [Yes 6, No 6]")
    assert out.index("Order of selection") < out.index("(4 − 2)²/2")
    assert "no pruning to explain" in run("tree", file, "--working")[2]
    code, out, err = run("tree", file, "--counts", "--format", "json")
    assert (code != 0, out, "for the text format" in err) == (True, "", True)


def test_no_two_splits_have_one_name():
    tree = tree_of(noisy(400))
    splits = np.flatnonzero(tree.feature >= 0).tolist()
    assert len({trail(tree, node, 2) for node in splits}) < len(splits)
    names = {trail(tree, node, conditions_to_name(tree, node)) for node in splits}
    assert len(names) == len(splits)


def test_errors_of_shared_rows_are_not_called_the_training_error():
    found = pruning_table(tree_of(example("watermelon-2-alpha.csv"), prune="cost"), 9)
    assert found.table.header[-2:] == ("Leaf error", "Leaf test")
    assert "not that of the predictions" in found.lead


def test_post_pruning_says_why_a_split_is_kept():
    kept = [line for line in said(tree_of(noisy(60), prune="post")) if "is kept" in line]
    assert kept
    assert all("Pruning does not improve it" in line for line in kept)
