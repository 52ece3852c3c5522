from dataclasses import replace
from itertools import islice

import pytest
from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QImage, QPainter
from support import EXAMPLES, alternating, example, table_of, tree_of

from id3desk.drawing.legend import key_of
from id3desk.drawing.palette import DARK
from id3desk.drawing.slide import _rows_that_fit, paint_slide
from id3desk.drawing.slide_parts import readable_rows, slide_diagram, table_scale
from id3desk.engine.search.ranking import rank_at
from id3desk.explain import slides
from id3desk.explain.slide_rows import number_line
from id3desk.explain.step import Stage
from id3desk.explain.steps import steps_at
from id3desk.files.project import read_project
from id3desk.progress import unwatched


def deck(table, **settings):
    return slides.deck(tree_of(table, **settings), unwatched)


def at_root(name, **settings):
    tree = tree_of(example(name), **settings)
    steps = steps_at(tree, 0, rank_at(tree, 0))
    return [(step, slides.slide_of(tree, 0, steps, place)) for place, step in enumerate(steps)]


def first(pairs, stage):
    return next(slide for step, slide in pairs if step.stage is stage)


def test_every_textbook_table_is_whole_and_readable_on_a_small_screen(qapp):
    for path in EXAMPLES.glob("*.csv"):
        tree = tree_of(example(path.name))
        if len(tree.data.rows) < 100:
            rows = next(slides.deck(tree, unwatched)).rows
            assert (len(rows.cells), rows.target) == (
                len(tree.data.rows),
                len(tree.data.features) + 1,
            )
            assert 18 * table_scale(rows, QRectF(0, 0, 515, 634)) >= 11, path.name


def test_a_larger_table_says_what_is_cut_and_has_bars():
    rows = [["pq"[row >> (bit % 5) & 1] for bit in range(15)] for row in range(30)]
    slide = next(deck(table_of("\n".join(map(",".join, [list("ABCDEFGHIJKLMNy"), *rows])))))
    assert slide.rows.note == "The first 24 of 30 rows are shown. 12 of 14 features are shown."
    assert (slide.parent.chips, sum(weight for _, weight in slide.parent.parts)) == ((), 30)


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("watermelon-3-alpha.csv", {"criterion": "ratio"}),
        ("watermelon-2-alpha.csv", {"criterion": "gini", "binary": True}),
        ("watermelon-2-alpha.csv", {"missing": "commonest", "prune": "pre"}),
        ("employees.csv", {"criterion": "error"}),
        ("regression.csv", {"criterion": "deviation", "prune": "pre"}),
    ],
)
def test_the_area_is_the_fall_in_impurity_and_each_stage_lights_a_line(qapp, name, settings):
    pairs = at_root(name, **settings)
    for step, slide in pairs:
        assert any(line.is_lit for line in slide.code)
        if areas := slide.areas:
            bars = zip(areas.widths, areas.heights, strict=True)
            area = sum(width * (areas.before - height) for width, height in bars)
            assert area == pytest.approx(step.candidate.decrease, abs=1e-12)
    image = QImage(200, 150, QImage.Format_RGB32)
    with QPainter(image) as painter:
        for slide in {step.stage: slide for step, slide in pairs}.values():
            paint_slide(painter, slide, QSizeF(200, 150), DARK, True)
    assert image.pixelColor(0, 0).name() == DARK.card


def test_a_number_goes_from_its_sorted_values_to_the_best_midpoint():
    pairs = at_root("watermelon-3.csv")
    assert first(pairs, Stage.SORTED).line.values[:3] == ("0.243", "0.245", "0.343")
    assert first(pairs, Stage.MIDPOINTS).line.midpoints[:3] == ("0.244", "0.294", "0.3515")
    curve = first(pairs, Stage.CURVE)
    assert curve.line.midpoints[curve.line.best] == "0.3815"
    assert curve.chart.marks[0].label == "threshold 0.3815: gain 0.262"


def test_a_row_with_a_gap_is_shared_out_and_keeps_its_weight_below():
    shared = first(at_root("watermelon-2-alpha.csv"), Stage.SHARES)
    assert [group.figure for group in shared.branches] == ["7/15", "5/15", "3/15"]
    eighth = [chip.share for group in shared.branches for chip in group.chips if chip.row == 7]
    assert eighth == pytest.approx([7 / 15, 5 / 15, 3 / 15])
    below = next(each for each in deck(example("watermelon-2-alpha.csv")) if each.rows.absent)
    assert (below.rows.header[-1], below.rows.cells[7][-1]) == ("Weight", "7/15")


def test_the_areas_are_labelled_as_the_formula_is_where_values_are_missing():
    areas = first(at_root("watermelon-2-alpha.csv"), Stage.SCORE).areas
    assert (areas.labels, areas.missing) == (("6/14", "4/14", "4/14"), "missing: 3/17")


def test_a_number_that_cannot_pay_its_charge_is_said_to_be_ruled_out():
    lines = (f"{n}.5,{'ab'[n % 2]},{'pq'[n % 2]}" for n in range(12))
    made = deck(table_of("\n".join(["x,z,y", *lines])), criterion="ratio", charge=True)
    slide = next(each for each in made if each.areas)
    assert slide.title.endswith("for trying its thresholds, so it is ruled out.")
    assert ("-" in slide.title, slide.scores[0].text, len(slide.formulas)) == (
        False,
        "ruled out",
        2,
    )


def test_the_table_gives_way_before_the_formulas_get_small(qapp):
    body, slide = QRectF(0, 0, 972, 634), first(at_root("play-tennis.csv"), Stage.SCORE)
    key = key_of(slide.tree.schema)
    assert _rows_that_fit(slide, body, DARK, key) is slide.rows
    crowded = replace(slide, formulas=slide.formulas * 8)
    assert _rows_that_fit(crowded, body, DARK, key) is None


def test_a_split_in_two_lists_every_value():
    tried = first(at_root("loan.csv", criterion="gini", binary=True), Stage.VALUES).tried
    assert [row[1] for row in tried.rows] == ["0.440", "0.480", "0.440"]


def test_pre_pruning_names_the_splits_that_it_refuses_as_the_book_does():
    project = read_project((EXAMPLES / "watermelon-2-pruned-en.id3").read_bytes())
    trials = [
        s
        for s in deck(project.table, prune="pre", hand=project.settings.hand)
        if s.branches and not s.parent
    ]
    assert [[group.figure for group in each.branches] for each in trials] == [
        ["71.4%", "42.9%"],
        ["57.1%", "71.4%"],
        ["71.4%", "71.4%"],
    ]
    assert trials[1].title.endswith(
        "71.4% without. Splitting does not improve it, so the split is refused."
    )
    assert [sum(chip.is_wrong for chip in group.chips) for group in trials[0].branches] == [2, 4]


def test_a_large_tree_gives_a_bounded_deck_that_says_so(monkeypatch):
    monkeypatch.setattr(slides, "MOST_SLIDES", 10)
    made = list(islice(deck(table_of(alternating(40))), 50))
    assert len(made) < 20
    assert "only the first 2 of 79 nodes" in made[-1].title


def test_the_command_writes_a_page_for_each_slide(qapp, run, tmp_path):
    assert run("slides", EXAMPLES / "fish-en.csv", "-o", tmp_path / "s.pdf", "--pseudocode")[0] == 0
    pages = (tmp_path / "s.pdf").read_bytes().count(b"/Type /Page\n")
    assert pages == len(list(deck(example("fish-en.csv"))))
    assert run("slides", EXAMPLES / "fish-en.csv", "-o", tmp_path / "s.txt")[0] == 2


def test_long_names_cost_features_and_not_the_size_of_the_type(qapp):
    names = [f"wage increase in year {year}" for year in range(9)]
    tree = tree_of(table_of(",".join([*names, "y"]) + "\n" + "a," * 9 + "p\n" + "b," * 9 + "q"))
    steps, area = steps_at(tree, 0, rank_at(tree, 0)), QRectF(0, 0, 515, 634)
    for year, name in enumerate(names):
        rows = readable_rows(slides.slide_of(tree, 0, steps, 2 + year).rows, area)
        assert (rows.header[rows.lit], rows.header[rows.target]) == (name, "y")
        assert 18 * table_scale(rows, area) >= 14
        assert rows.note == f"{len(rows.header) - 2} of 9 features are shown."


@pytest.mark.parametrize(("low", "places"), [(30, "19 to 42"), (58, "37 to 60")])
def test_the_sorted_rows_of_a_long_table_take_in_the_best_threshold(low, places):
    table = table_of("x,y\n" + "\n".join(f"{n}.5,{'pq'[n >= low]}" for n in range(59, -1, -1)))
    curve = next(slide for slide in deck(table) if slide.chart)
    assert curve.line.midpoints[curve.line.best] == str(low)
    assert tuple(line[1] for line in curve.rows.cells) == curve.line.values
    assert curve.rows.note == f"Of the 60 sorted rows, {places} are shown."


def test_a_threshold_that_is_one_of_the_values_lights_the_gap_after_it():
    table = table_of("x,y\n" + "".join(f"{n}.5,{'ab'[n > 3]}\n" for n in range(8)))
    tree = tree_of(table, criterion="ratio", charge=True)
    ranking = rank_at(tree, 0)
    assert ranking.chosen.threshold == 3.5
    line = number_line(ranking, ranking.chosen, Stage.CURVE)
    assert float(line.midpoints[line.best]) == 4


def test_the_scores_say_how_many_features_they_leave_out():
    lines = [",".join("pq"[row >> bit % 4 & 1] for bit in range(15)) for row in range(16)]
    table = table_of("\n".join([",".join("ABCDEFGHIJKLMNy"), *lines]))
    slide = next(slide for slide in deck(table) if slide.scores)
    assert (len(slide.scores), slide.scores_note) == (12, "and 2 more features")


def test_the_finished_tree_is_folded_until_it_can_be_read(qapp):
    tree = tree_of(table_of("x,y\n" + "\n".join(f"{n}.5,{n}.25" for n in range(20))))
    slide = replace(next(slides.deck(tree, unwatched)), tree=tree, parent=None)
    assert len(slide_diagram(slide, QRectF(0, 0, 4000, 2000)).boxes) == len(tree)
    folded = slide_diagram(slide, QRectF(0, 0, 972, 634))
    assert len(folded.boxes) > 3
    assert folded.bounds.width() * 0.75 <= 972
