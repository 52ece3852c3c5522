import io
import zipfile

import numpy as np
import pytest
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QImage, QPainter
from support import example, tree_of

from id3desk.drawing.chart import ChartPainter
from id3desk.drawing.pages import strips
from id3desk.drawing.palette import DARK, LIGHT, mix
from id3desk.drawing.scales import round_ticks, thinned_line
from id3desk.drawing.typeset import Sheet
from id3desk.engine.search.ranking import rank
from id3desk.explain.chart import Axis, Chart, ClassColour, Ink, Mark, Region, Series, Style
from id3desk.explain.working import feature_working
from id3desk.exports.pictures import write_picture
from id3desk.exports.word import word_document

pytestmark = pytest.mark.usefixtures("qapp")
BLUE = "#0072b2"


def series(x, y, *style):
    return Series(np.array(x, dtype=float), np.array(y, dtype=float), *style)


def image_of(paint, palette=LIGHT):
    image = QImage(900, 500, QImage.Format_RGB32)
    image.fill(QColor(palette.card))
    with QPainter(image) as painter:
        paint(painter)
    return image


def painted(chart, palette=LIGHT):
    """A function from a point's values to the colour that is painted there."""
    laid_out = ChartPainter(chart, QRectF(0, 0, 900, 500), palette)
    image = image_of(laid_out.paint, palette)

    def colour_at(x, y):
        spot = laid_out.to_pixel(x, y)
        return image.pixelColor(int(spot.x()), int(spot.y())).name()

    return colour_at


def pixels_of(image, colour):
    image = image.convertToFormat(QImage.Format_RGB32)
    return np.count_nonzero(np.frombuffer(image.constBits(), np.uint32) == QColor(colour).rgb())


@pytest.mark.parametrize(
    ("low", "high", "most", "ticks"),
    [
        (0, 1, 5, [0, 0.2, 0.4, 0.6, 0.8, 1]),
        (0.7, 1, 3, [0.7, 0.8, 0.9, 1]),
        (-130, 270, 4, [-100, 0, 100, 200]),
    ],
)
def test_ticks_are_round(low, high, most, ticks):
    assert round_ticks(low, high, most) == ticks


def test_a_long_line_is_thinned_but_keeps_every_peak():
    x, y = np.linspace(0, 200, 100_000), np.random.default_rng(1).random(100_000)
    y[[777, 50_001]], y[90_003] = (5, 3), -4
    kept = thinned_line(x, y)
    assert len(kept) <= 4 * 201
    assert {0, 777, 50_001, 90_003, 99_999} <= set(kept)
    colour_at = painted(Chart(Axis(), Axis(), (Series(x, y, colour=0),)))
    assert colour_at(x[50_001], 2.1) != LIGHT.card == colour_at(x[60_000], 2.1)


@pytest.mark.parametrize(
    ("style", "inked", "blank"),
    [
        (Style.LINE, (2, 2.5), (2, 1.5)),
        (Style.STEPS, (2, 1.5), (2, 2.5)),
        (Style.POINTS, (3, 3.5), (2, 2.5)),
        (Style.BARS, (2, 3.5), (2, 1.5)),
    ],
)
def test_each_style_paints_where_its_data_is(style, inked, blank):
    axis = Axis(low=0, high=4, ticks=(0, 4))
    data = series([1, 3, np.nan], [1.5, 3.5, 1], style, 1)
    colour_at = painted(Chart(axis, axis, (data,)))
    assert QColor(colour_at(*inked)).blue() < 90  # Orange, perhaps blended at its edge.
    assert colour_at(*blank) == LIGHT.card


@pytest.mark.parametrize("palette", [LIGHT, DARK])
def test_marks_and_regions_take_their_colours_from_the_palette_and_the_classes(palette):
    axis, yes = Axis(low=0, high=4, ticks=()), ClassColour(("No", "Yes"), 1)
    chart = Chart(axis, axis, (), (Mark(3, 3),), (Region(x=(-np.inf, 2), colour=yes),))
    colour_at = painted(chart, palette)
    assert [colour_at(3, 3), colour_at(0.1, 3.9), colour_at(2.1, 1)] == [
        palette.accent,
        mix(BLUE, palette.card, 0.22).name(),
        palette.card,
    ]


@pytest.mark.parametrize("compact", [False, True])
@pytest.mark.parametrize("x", [[5], [0], [-1e308, 1e308], [1e-320, 2e-320], [1e15, 1e15 + 1]])
def test_any_range_can_be_painted(x, compact):
    chart = Chart(Axis(), Axis(), (series(x, x, Style.POINTS, Ink.TEXT),), compact=compact)
    assert painted(chart)(x[0], x[0]) == LIGHT.text


def test_pixels_map_back_to_values_and_to_the_nearest_point():
    line, points = (series([0, 1, 10], [0, 9, 0], style) for style in (Style.LINE, Style.POINTS))
    laid_out = ChartPainter(Chart(Axis(), Axis(), (line,)), QRectF(20, 30, 400, 300), LIGHT)
    spot = laid_out.to_pixel(0.9, 1)
    assert laid_out.to_values(spot) == pytest.approx((0.9, 1))
    assert laid_out.to_values(spot + QPointF(0, -5))[1] > 1
    assert (laid_out.nearest(line, spot), laid_out.nearest(points, spot)) == (1, 0)


def test_the_threshold_chart_reaches_the_panel_documents_and_pictures(tmp_path):
    tree = tree_of(example("watermelon-3.csv"))
    ranking = rank(tree.data, tree.settings)
    working = feature_working(ranking, ranking.candidates[1])
    chart = working.chart
    assert (chart.marks[0].label, chart.marks[0].y) == ("0.126", pytest.approx(0.3493, abs=1e-4))
    panel = image_of(Sheet(working, 900, LIGHT).paint).copy(0, 0, 250, 500)
    (strip,) = strips([chart], 600, LIGHT)
    with zipfile.ZipFile(io.BytesIO(word_document([chart]))) as word:
        in_word = QImage.fromData(word.read("word/media/image1.png"))
    for suffix in (".png", ".svg", ".pdf"):
        write_picture(chart, tmp_path / f"chart{suffix}")
    files = (QImage(str(tmp_path / f"chart{suffix}")) for suffix in (".png", ".svg"))
    for image in (panel, image_of(strip.paint), in_word, *files):
        assert pixels_of(image, LIGHT.accent) > 15
    assert ">0.126</text>" in (tmp_path / "chart.svg").read_text(encoding="utf-8")
    assert (tmp_path / "chart.pdf").read_bytes().startswith(b"%PDF")


def test_a_marks_label_stands_above_the_frame_where_no_curve_can_cross_it():
    curve, area = series([0, 1, 2], [9, 1, 9], Style.LINE, 0), QRectF(0, 0, 900, 500)
    long, short = (
        ChartPainter(Chart(Axis(), Axis(), (curve,), (Mark(1, 1, label),)), area, LIGHT)
        for label in ("α = 0.125", "α")
    )
    one, other, inside = image_of(long.paint), image_of(short.paint), long.frame.toRect()
    assert one != other
    assert one.copy(inside) == other.copy(inside)
