"""The guide's pictures, which the engine makes from the bundled examples."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from id3desk.engine.data import Dataset
from id3desk.engine.evaluate.curves import by_depth
from id3desk.engine.evaluate.plans import Plan
from id3desk.engine.fit import fit
from id3desk.engine.grown import GrownTree
from id3desk.engine.predict.bulk import answers, held_loss, training_loss
from id3desk.engine.search.ranking import rank_at
from id3desk.engine.settings import Settings
from id3desk.engine.tree import ROOT
from id3desk.explain import about_tree
from id3desk.explain.blocks import Block, Note, ranking_table
from id3desk.explain.chart import Axis, Chart, Ink, Series, Style
from id3desk.explain.curves import curve_chart
from id3desk.i18n import _
from id3desk.progress import unwatched

Examples = Callable[[str], tuple[Dataset, Settings]]
"""Reads a bundled example in the language in force, given the name of its English file."""


def _captioned(tree: GrownTree) -> Iterator[Block]:
    losses = training_loss(tree), held_loss(tree)
    figures = [about_tree.tree_size(tree), *about_tree.on_own_rows(tree, losses)]
    yield from (tree, Note("  ·  ".join(figures)))


def first_tree(examples: Examples) -> Iterator[Block]:
    tree = fit(*examples("play-tennis.csv"))
    yield _("In the example Play tennis, this is the ranking at the root, and the tree that grows:")
    yield ranking_table(rank_at(tree, ROOT))
    yield from _captioned(tree)


def pruned_tree(examples: Examples, method: str) -> Iterator[Block]:
    data, settings = examples("watermelon-2-pruned-en.id3")
    yield from _captioned(fit(data, replace(settings, prune=method)))


def depth_curve(examples: Examples) -> Chart:
    curve = by_depth(*examples("iris.csv"), Plan())
    lines = {_("Training accuracy"): curve.training, _("Test accuracy"): curve.test}
    return curve_chart(curve, lines, is_number=False, chosen=None)


def regression(examples: Examples) -> Iterator[Block]:
    data, settings = examples("regression.csv")
    trees = {depth: fit(data, replace(settings, max_depth=depth)) for depth in (1, 2)}
    yield _("The example Ten points, grown to a depth of 2:")
    yield from _captioned(trees[2])
    yield _(
        "Its answers form a staircase, with one step for each leaf. "
        "A deeper tree follows the points more closely, and in the end follows their noise too."
    )
    x = np.asarray(data.features[0].array, dtype=np.float64)
    grid = np.linspace(x.min(), x.max(), 500)
    steps = (
        Series(
            grid,
            answers(tree, [grid], np.arange(len(grid)), unwatched),
            Style.STEPS,
            colour,
            _("depth {depth:,}", depth=depth),
        )
        for colour, (depth, tree) in enumerate(trees.items())
    )
    points = Series(x, np.asarray(data.target.array, dtype=np.float64), Style.POINTS, Ink.TEXT)
    yield Chart(Axis(data.names[0]), Axis(data.target.name), (*steps, points))
