"""The map as a chart, with the sentences that say what it shows and what it leaves out."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np

from id3desk.engine.data import Dataset
from id3desk.engine.grown import GrownTree
from id3desk.engine.predict.bulk import answers
from id3desk.engine.tree import ROOT
from id3desk.explain import about_tree
from id3desk.explain.chart import (
    Chart,
    ClassColour,
    Colour,
    Ink,
    Region,
    ScaleColour,
    ScaleKey,
    Series,
    Style,
    Tiles,
)
from id3desk.explain.map.plane import Plane, slice_of
from id3desk.explain.map.regions import Regions, boxes_of, regions_of
from id3desk.i18n import _, listed, sentences
from id3desk.progress import Progress, stage, unwatched
from id3desk.table.arrays import Bools, Floats, Ints
from id3desk.table.values import Numeric

MOST_POINTS = 3000
_SHADES, _MOST_BORDERS, _MOST_BRANCHES = 31, 400, 40


@dataclass(frozen=True, eq=False)
class DecisionMap:
    tree: GrownTree
    plane: Plane
    held: Mapping[int, float]
    """The value of each other feature that the tree asks about."""
    regions: Regions
    rows: Ints
    points: Series
    """Where those rows are drawn."""
    chart: Chart
    caption: str
    result: str
    """How well the tree does, on all rows and not only those drawn."""
    losses: about_tree.Losses

    @property
    def captioned(self) -> Chart:
        """For a picture that stands alone."""
        return replace(self.chart, caption=self.caption)


def decision_map(
    tree: GrownTree,
    plane: Plane,
    node: int = ROOT,
    row: int | None = None,
    progress: Progress = unwatched,
) -> DecisionMap:
    """`node` is outlined, and the slice goes through `row` of the table."""
    data, (across, up) = tree.data, plane
    held = slice_of(tree, plane, node, row)
    regions = regions_of(tree, plane, held, stage(progress, 0, 0.6))

    every = np.concatenate([data.rows, data.held.rows])
    weights = np.concatenate([data.training.each_weight, data.held.each_weight])
    is_held = np.arange(len(every)) >= len(data.rows)
    truth = data.truth.values[every]
    answered = answers(tree, data.columns, every, stage(progress, 0.6, 1))
    losses = data.target_kind.loss(truth, answered) * weights
    totals = float(losses[~is_held].sum()), float(losses[is_held].sum())

    drawn = placed = np.flatnonzero(across.column.known[every] & up.column.known[every])
    if len(placed) > MOST_POINTS:
        some = np.random.default_rng(0).choice(placed, MOST_POINTS, replace=False)
        drawn = np.union1d(some, placed[every[placed] == row])
    rows, weights = every[drawn], weights[drawn]
    sizes = None
    if len(rows) and weights.min() < weights.max():
        sizes = np.clip(np.sqrt(weights / np.median(weights)), 0.6, 2.5)
    points = Series(across.places(rows), up.places(rows), Style.POINTS, sizes=sizes)
    inside = np.isin(rows, tree.sample(node).rows) | _reach(tree, node, rows, is_held[drawn])
    astray = _off_the_slice(tree, held, rows, answered[drawn]) & (rows != row)
    inside &= ~astray
    wrong = (losses[drawn] > 0) & (not data.is_regression)

    has_steps = data.is_regression and up.index is None
    said = tree.statistics.answer[regions.nodes]
    outlined = boxes_of(tree, plane, node) if node != ROOT else []
    series = [
        _steps(regions, said) if has_steps else _borders(regions),
        *_dots(data, points, truth[drawn], inside, is_held[drawn]),
        _some(points, wrong & ~inside, style=Style.RINGS, colour=Ink.TEXT, faint=True),
        _some(points, wrong & inside, style=Style.RINGS, colour=Ink.TEXT),
    ]
    notes = [
        _slice_sentence(data, held, row),
        _("Faint rows have other values there, and so another answer.") * bool(astray.any()),
        _("Ringed rows are misclassified.") * bool(wrong.any()),
        _("Squares are held-out rows.") * bool(is_held[drawn].any()),
        _("Larger points weigh more.") * (sizes is not None),
        _("The points are a sample: {shown:,} of {rows:,} rows.", shown=len(rows), rows=len(placed))
        * (len(rows) < len(placed)),
        _("Rows with a gap in these columns are not drawn: {n:,}.", n=len(every) - len(placed))
        * (len(placed) < len(every)),
        _("The deepest splits are too many to draw.") * regions.is_coarse,
    ]
    title = _("{across} across and {up} up.", across=across.column.name, up=up.column.name)
    target, result = data.target, " · ".join(about_tree.on_own_rows(tree, totals))
    scale = ScaleKey(target.name, *target.extent or (0, 0)) if isinstance(target, Numeric) else None
    chart = Chart(
        across.axis,
        up.axis,
        tuple(series),
        regions=tuple(Region((a, b), (c, d), outlined=True) for a, b, c, d in outlined),
        description=sentences([title, *notes, result]),
        tiles=() if has_steps else tuple(_tiles(tree, regions, said, node)),
        key=None if has_steps else scale or data.classes,
        is_map=True,
    )
    return DecisionMap(
        tree, plane, held, regions, rows, points, chart, sentences(notes), result, totals
    )


def _off_the_slice(tree: GrownTree, held: Mapping[int, float], rows: Ints, own: Floats) -> Bools:
    """Which rows lie on another class's colour only because the map is a slice."""
    if not held or tree.schema.is_regression:
        return np.zeros(len(rows), dtype=bool)
    columns = [column[rows] for column in tree.data.columns]
    for index, value in held.items():
        if not np.isnan(value):
            columns[index][:] = value
    return np.asarray(answers(tree, columns) != own)


def _reach(tree: GrownTree, node: int, rows: Ints, among: Bools) -> Bools:
    """Which of some rows have the values that lead to a node."""
    for child in tree.path(node)[1:]:
        parent = tree.parent.item(child)
        values = tree.data.features[tree.feature[parent]].array[rows]
        among = among & (tree.split(parent).branches(values) == tree.branch[child])
    return among


def _by_colour(data: Dataset, targets: Floats) -> Iterator[tuple[Colour, Bools]]:
    if isinstance(data.target, Numeric):
        low, high = data.target.extent or (0, 0)
        shades = ((targets - low) / (high - low or 1) * _SHADES).round()
        yield from ((ScaleColour(each / _SHADES), shades == each) for each in np.unique(shades))
    else:
        for label in np.unique(targets).tolist():
            yield ClassColour(data.classes, int(label)), targets == label


def _some(
    points: Series, chosen: Bools, style: Style, colour: Colour, faint: bool = False
) -> Series:
    sizes = None if points.sizes is None else points.sizes[chosen]
    return Series(points.x[chosen], points.y[chosen], style, colour, sizes=sizes, faint=faint)


def _dots(
    data: Dataset, points: Series, truth: Floats, inside: Bools, is_held: Bools
) -> Iterator[Series]:
    for faint in (True, False):
        for colour, alike in _by_colour(data, truth):
            for style, kind in ((Style.POINTS, ~is_held), (Style.SQUARES, is_held)):
                if (chosen := alike & kind & (inside != faint)).any():
                    yield _some(points, chosen, style, colour, faint)


def _tiles(tree: GrownTree, regions: Regions, said: Floats, node: int) -> Iterator[Tiles]:
    size = tree.sum_over_subtrees(np.ones(len(tree)))[node]
    after = tree.preorder[regions.nodes] - tree.preorder[node]
    outside = (after < 0) | (after >= size)
    for colour, alike in _by_colour(tree.data, said):
        for faint in (True, False):
            yield Tiles(regions.boxes[alike & (outside == faint)], colour, faint)


def _borders(regions: Regions) -> Series:
    """Those of the top splits with few branches only, since more would hide the colours."""
    few = np.bincount(regions.splits)[regions.splits] < _MOST_BRANCHES
    lines = regions.borders[few][:_MOST_BORDERS]
    return Series(lines[:, :2].ravel(), lines[:, 2:].ravel(), Style.SEGMENTS)


def _steps(regions: Regions, means: Floats) -> Series:
    order = np.argsort(regions.boxes[:, 0])
    x, y = regions.boxes[order, :2].ravel(), np.repeat(means[order], 2)
    return Series(x, y, Style.PATH, Ink.TEXT)


def _slice_sentence(data: Dataset, held: Mapping[int, float], row: int | None) -> str:
    if not held:
        return ""
    values = listed((f"{data.names[i]} = {data.features[i].spell(v)}" for i, v in held.items()), 4)
    if row is None:
        return _("The regions are a slice through a typical row: {values}.", values=values)
    return _("The regions are a slice through row {row}: {values}.", row=row + 1, values=values)
