import json

import pytest
from support import example, tree_of

from id3desk.errors import InputError
from id3desk.explain import slips
from id3desk.explain.arithmetic import value_of
from id3desk.explain.practice import all_questions
from id3desk.explain.sitting import Attempt, Grade, Sitting, grade

FOLLOWED = Grade(1, None, True, True)


def graded(questions, *tries):
    sitting = Sitting({q.key: Attempt(t.split()) for q, t in zip(questions, tries, strict=False)})
    copied = Sitting.from_record(json.loads(json.dumps(sitting.record())))
    return list(grade(questions, copied).values())


def test_every_question_has_its_own_key_and_its_answer_earns_the_mark():
    tree = tree_of(example("watermelon-3.csv"))
    questions = all_questions(tree, cases=[{}])
    assert len({each.key for each in questions}) == len(questions)
    assert {each.marks for each in graded(questions, *(q.answer for q in questions))} == {1}
    assert {each.topic for each in all_questions(tree, topics=["choice"])} == {"choice"}


def test_a_step_that_follows_from_a_wrong_figure_earns_its_mark():
    questions = all_questions(tree_of(example("play-tennis.csv")))
    tries = "0.652", "0.694", "-0.042", "0.5 0.911", "0.4", "", "", "", "", "Temperature"
    found = graded(questions, *tries)
    assert found[:3] == [Grade(0, slips.NATURAL_LOG), Grade(1, None, True), FOLLOWED]
    assert [found[3].marks, found[4].marks, found[9]] == [0.5, 0, FOLLOWED]
    assert graded(questions, *[""] * 9, "Wind Outlook")[9].marks == 0


def test_a_threshold_is_asked_for_and_a_wrong_one_is_followed():
    tree = tree_of(example("watermelon-3.csv"))
    questions = all_questions(tree)
    cut = next(place for place, each in enumerate(questions) if each.topic == "threshold")
    asked = questions[cut : cut + 2]
    assert asked[0].answer not in asked[1].prompt
    assert any(asked[0].answer in each.prompt for each in all_questions(tree, topics=["scores"]))
    assert graded(asked, "0.381")[0].right
    assert graded(asked, "0.244", "0.941") == [Grade(), FOLLOWED]


def test_a_right_figure_for_the_wrong_quantity_is_named():
    mark = all_questions(tree_of(example("play-tennis.csv")))[1].mark("0.247")
    assert (mark.slip, mark.mistaken_for) == (slips.OTHER_QUANTITY, "Gain(D, Outlook)")


@pytest.mark.parametrize(
    "change", [{"tries": "1"}, {"tries": [1]}, {"hints": -1}, {"hints": True}, {"marks": 1}]
)
def test_a_damaged_record_is_refused(change):
    with pytest.raises(InputError):
        Sitting.from_record({"key": {"tries": [], "hints": 0, "shown": False} | change})


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("-5/14*log2(5/14)-9/14*log2(9/14)", 0.9403),
        ("−（5/14）log₂（5/14）", 0.5305),
        ("1-(9/14)²-(5/14)**2", 0.4592),
        ("=-[1×log(1)+0×log(0)]", 0),
        ("-2^2", -4),
    ],
)
def test_sums_are_worked_out(typed, value):
    assert value_of(typed) == pytest.approx(value, abs=1e-4)


@pytest.mark.parametrize(
    "typed", ["9^9^9^9", "(" * 150 + "1" + ")" * 150, "log2(0)", "(1", "1 2", "abs(1)", "1+", "log"]
)
def test_what_is_no_sum_has_no_value(typed):
    assert value_of(typed) is None


def test_figures_that_show_no_working_earn_nothing_by_following():
    for criterion in ("gain", "ratio"):
        questions = all_questions(tree_of(example("play-tennis.csv"), criterion=criterion))
        at_root = [each for each in questions if each.node == 0]
        for typed in ("0", "1"):
            tries = [typed] * (len(at_root) - 1) + ["Temperature"]
            assert not any(each.followed for each in graded(at_root, *tries))
    questions = all_questions(tree_of(example("play-tennis.csv")))
    assert graded(questions, "100", "0.694", "99.306")[2].marks == 0
    assert graded(questions, "0.940", "1.942", "-1.002")[2] == FOLLOWED


def test_a_wrong_zero_subtracted_earns_nothing_and_a_round_guess_is_not_praised():
    questions = all_questions(tree_of(example("play-tennis.csv")))
    found = graded(questions, "0.5", *["0", "0.5"] * 3, "0", "0.4", "Temperature")
    assert not any(each.marks for each in found)
    balanced = all_questions(tree_of(example("watermelon-2.csv")))[0]
    assert (balanced.mark("0.5").slip, balanced.mark("0.498").slip) == (None, slips.OTHER_QUANTITY)


def test_a_wrong_figure_is_not_followed_once_the_right_one_has_been_shown():
    questions = all_questions(tree_of(example("play-tennis.csv")))[:3]
    for shown, last in ((False, FOLLOWED), (True, Grade())):
        attempts = Attempt(["0.652"], shown=shown), Attempt(["0.694"]), Attempt(["-0.042"])
        sitting = Sitting({q.key: each for q, each in zip(questions, attempts, strict=True)})
        assert grade(questions, sitting)[questions[2].key] == last
