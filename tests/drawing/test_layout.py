from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import example, table_of, tree_of

from id3desk.drawing.diagram import Diagram, Shape
from id3desk.drawing.folding import Folding
from id3desk.drawing.layout import tidy_layout
from id3desk.drawing.palette import class_colours


@given(st.lists(st.tuples(st.integers(0, 2), st.integers(10, 200)), max_size=80))
def test_nothing_overlaps_or_crosses_and_parents_are_centred(steps):
    parents, widths, depths = [-1], [50], [0]
    for advance, width in steps:
        parents.append(min(max(parents[-1] + advance, 0), len(parents) - 1))
        widths.append(width)
        depths.append(depths[parents[-1]] + 1)
    xs = tidy_layout(parents, widths, 8)
    for left, right in pairwise(range(len(xs))):
        if depths[left] == depths[right]:
            assert xs[right] - xs[left] >= (widths[left] + widths[right]) / 2 + 8 - 1e-6
    for parent in set(parents[1:]):
        family = [x for x, p in zip(xs, parents, strict=True) if p == parent]
        assert xs[parent] == pytest.approx((family[0] + family[-1]) / 2, abs=1e-6)


def test_empty_branches_are_drawn_and_many_fold_into_one(qapp):
    def empty(table):
        boxes = Diagram(tree_of(table), Folding()).boxes
        return [(box.label, box.title) for box in boxes if box.shape is Shape.EMPTY]

    assert empty(example("watermelon-2.csv")) == [("浅白", "是")]
    rows = [f"p,{v},1" for v in "abcde" * 2] + ["q,a,2"] * 8 + ["q,b,3", "p,a,1"]
    assert empty(table_of("\n".join(["x,v,y", *rows]))) == [("other values", "2")]


def test_a_class_keeps_its_colour_whatever_the_order():
    assert class_colours(("No", "Yes")) == class_colours(("Yes", "No"))[::-1]


def test_a_pruned_question_has_one_question_mark(qapp):
    table = table_of("a?,b?,y\np,p,n\np,q,y\nq,p,y\nq,q,n\n")
    tree = tree_of(table, prune="cost", alpha=9)
    boxes = Diagram(tree, Folding(ghosts=True)).boxes
    assert [box.title for box in boxes if box.depth == 1] == ["b?", "b?"]
