import pytest
from support import TEXTBOOK, example, tree_of

from id3desk.engine.search.ranking import rank_at
from id3desk.explain import slips
from id3desk.explain.practice import questions_at
from id3desk.explain.questions import Mark
from id3desk.explain.steps import steps_at
from id3desk.exports.plain import working_text


def questions(name, node=0, **settings):
    tree = tree_of(example(name), **settings)
    return questions_at(tree, node, rank_at(tree, node), rank_at(tree, 0), ["Day"])


@pytest.mark.parametrize("criterion", ["gain", "ratio", "gini"])
@pytest.mark.parametrize("name", TEXTBOOK)
def test_the_engines_figure_is_right_a_wrong_one_is_not_and_every_step_has_a_sentence(
    name, criterion
):
    tree = tree_of(example(name), criterion=criterion)
    for node in range(min(len(tree), 3)):
        steps = steps_at(tree, node, rank_at(tree, node))
        assert all(step.sentence.endswith(".") for step in steps)
        assert [step.node_shown for step in steps] == [False] * (len(steps) - 1) + [True]
        for question in questions(name, node, criterion=criterion):
            assert question.mark(question.answer) == Mark(True)
            if not question.options and question.topic != "threshold":
                assert question.answer in working_text(question.solution)
                assert question.solution.steps[-1] not in question.before.working.steps
                assert not question.mark(f"{float(question.answer) + 0.08:.3f}").right


@pytest.mark.parametrize(
    ("place", "typed"),
    [
        (0, "0.94"),
        (0, "0.9403"),
        (0, "０．９４"),
        (0, "47/50"),
        (0, "0,940"),
        (0, "0.943"),
        (1, "0.693"),
        (1, "0.69"),
        (2, "0.246"),
        (2, "0.25"),
    ],
)
def test_honest_rounding_is_right(place, typed):
    assert questions("play-tennis.csv")[place].mark(typed) == Mark(True)


@pytest.mark.parametrize(
    ("node", "place", "typed", "slip"),
    [
        (0, 0, "0.652", slips.NATURAL_LOG),
        (0, 0, "0.283", slips.COMMON_LOG),
        (0, 0, "-0.94", slips.SIGN),
        (0, 0, "0.9", slips.ROUGH),
        (0, 0, "0.97", None),
        (0, 1, "1.942", slips.ADDED),
        (0, 1, "0.647", slips.AVERAGED),
        (0, 2, "0.306", slips.ONE_MINUS),
        (0, 2, "0.694", slips.REMAINDER),
        (0, 2, "-0.247", slips.REVERSED),
        (1, 0, "0.940", slips.WHOLE_TABLE),
        (1, 4, "0.152", slips.WHOLE_TABLE),
        (0, -1, "Temperature", slips.LOWEST_GAIN),
        (0, -1, "Day", slips.IDENTIFIER),
        (3, -1, "Humidity", slips.WHOLE_TABLE),
    ],
)
def test_slips_are_named(node, place, typed, slip):
    assert questions("play-tennis.csv", node)[place].mark(typed) == Mark(False, slip)


def test_slips_about_majorities_unseen_values_and_gaps():
    assert questions("majority.csv")[0].mark("1") == Mark(False, slips.LAST_CLASS)
    assert questions("watermelon-2.csv", 5)[-1].mark("No answer") == Mark(False, slips.NO_ANSWER)
    assert questions("watermelon-2-alpha.csv")[2].mark("0.306") == Mark(False, slips.UNSCALED)
    assert [questions("fish.csv")[0].mark(text) for text in ("", "abc", "1/0")] == [None] * 3


def test_a_guess_is_seldom_taken_for_a_slip():
    asked = [each for each in questions("watermelon-2.csv") if not each.options]
    named = [each.mark(f"0.{n:02}").slip for each in asked for n in range(1, 100, 2)]
    assert sum(map(bool, named)) < 0.09 * len(named)


def test_another_features_figure_is_named_only_from_three_decimals():
    gain_of_outlook = questions("play-tennis.csv")[2]
    assert gain_of_outlook.mark("0.152").mistaken_for == "Gain(D, Humidity)"
    assert gain_of_outlook.mark("0.15") == Mark(False)
