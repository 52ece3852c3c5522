import io
import json
import pprint
import sys
import time

import pytest
import student_program
from support import AWKWARD, EXAMPLES, example, table_of, tree_of

from id3desk.cli.main import main
from id3desk.errors import InputError
from id3desk.explain.checking.check import check
from id3desk.exports.formats import TREE_FORMATS
from id3desk.i18n import set_language

TENNIS, MELON, NUMBERS = "play-tennis.csv", "watermelon-2.csv", "watermelon-3.csv"
RAIN = {"Wind": {"Weak": "Yes", "Strong": "No"}}
SUNNY = {"Humidity": {"High": "No", "Normal": "Yes"}}
TREE = {"Outlook": {"Sunny": SUNNY, "Overcast": "Yes", "Rain": RAIN}}
MELON_TREE = (
    "{'纹理': {'清晰': {'根蒂': {'蜷缩': '是', '硬挺': '否', '稍蜷': {'色泽': {'青绿': '是', %s"
    "'乌黑': {'触感': {'硬滑': '是', '软粘': '否'}}}}}}, "
    "'稍糊': {'触感': {'硬滑': '否', '软粘': '是'}}, '模糊': '否'}}"
)


def checked(name, text, **settings):
    table = table_of(name) if "\n" in name else example(name)
    return check(table, tree_of(table, **settings), text)


def outcome(name, text, **settings):
    return tuple(checked(name, text, **settings).record().values())[:3]


def printed(capsys, name, slip="", log_gains=True):
    student_program.main(EXAMPLES / name, slip, log_gains)
    return capsys.readouterr().out


@pytest.mark.parametrize("name", [TENNIS, MELON, "loan.csv", "fish.csv", "buys-computer.csv"])
def test_a_right_program_is_the_same(capsys, name):
    assert outcome(name, printed(capsys, name)) == ("same", [], None)


@pytest.mark.parametrize("name", [TENNIS, MELON, "loan.csv"])
@pytest.mark.parametrize(
    "slip",
    [
        *("smallest-gain", "whole-table", "natural-log", "log10", "unweighted"),
        *("identifier", "gain-ratio", "gini", "one-minus"),
    ],
)
def test_a_buggy_programs_slip_is_named(capsys, name, slip):
    verdict, _where, cause = outcome(name, printed(capsys, name, slip))
    assert (verdict, cause) == ("differs", slip)


@pytest.mark.parametrize(
    ("name", "slip", "where"),
    [
        (TENNIS, "smallest-gain", []),
        (TENNIS, "whole-table", [["Outlook", "Rain"]]),
        (TENNIS, "identifier", []),
        ("majority.csv", "last-class", [["A", "1"]]),
    ],
)
def test_the_tree_alone_shows_the_slip(capsys, name, slip, where):
    assert outcome(name, printed(capsys, name, slip, False)) == ("differs", where, slip)


def test_a_tie_is_followed_down_and_checked_below(capsys):
    text = printed(capsys, MELON, "last-of-a-tie", False)
    assert outcome(MELON, text) == ("tie", [["纹理", "清晰"]], None)
    assert outcome(MELON, printed(capsys, MELON, "last-of-a-tie"))[0] == "tie"
    wrong = text.replace("'硬滑': '是'", "'硬滑': '否'", 1)
    assert outcome(MELON, wrong) == ("differs", [["纹理", "清晰"], ["触感", "硬滑"]], None)


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(TREE, indent=2),
        "loading {data}\n{'Yes': 9, 'No': 5}\nmyTree = " + pprint.pformat(TREE, width=20) + "\nok",
        f"{SUNNY}\n{TREE}\n{RAIN}",
        str(TREE).replace("'Yes'", "np.str_('Yes')").replace("'Rain'", "np.str_('Rain')"),
        str(TREE).replace("{'", "{‘").replace(" '", " ‘").replace("'", "’"),
        "决策树：" + str(TREE).translate(str.maketrans("{}:,", "｛｝：，")).lower(),
        "Gain(S, Outlook) = 0.246\nGain(S, Humidity) = 0.151\nGain(S, Wind) = 0.048",
        "{'Outlook': np.float64(0.24674981977443933), 'Wind': 0.04812703040826949}",
        "[(0.25, 'Outlook'), (0.15, 'Humidity')]",
        "Feature: Outlook\nentropy 0.694\ngain 0.2467\nFeature: Wind\nentropy 0.892\ngain 0.0481",
        "Outlook 条件熵 0.694 信息增益 0.247 增益率 0.156",
        "Temperature 0.571\nHumidity 0.971\nWind 0.020",
        "[0.247, 0.029, 0.152, 0.048]",
    ],
)
def test_the_ways_of_printing_are_read(text):
    assert outcome(TENNIS, text) == ("same", [], None)


def test_a_tie_is_followed_under_a_limit_on_leaves():
    rest = "'稍糊': '否', '模糊': '否'"
    tied = "{'脐部': {'凹陷': '是', '稍凹': '是', '平坦': '否'}}"
    text = f"{{'纹理': {{'清晰': {tied}, {rest}}}}}"
    assert outcome(MELON, text, max_leaves=5) == ("tie", [["纹理", "清晰"]], None)


def test_a_tree_that_is_one_leaf():
    assert outcome("a,y\nu,no\nu,yes\n", "tree: yes")[0] == "tie"
    assert outcome("a,b,y\nu,u,n\nu,v,p\nv,u,p\nv,v,n\n", "n") == ("differs", [], "zero-gain")


def test_values_match_whatever_their_type():
    fish = "{'水下': {np.int64(0): 0, 1: {'脚蹼': {0.0: 0, 1: np.int64(1)}}}}"
    assert outcome("水下,脚蹼,鱼\n1,1,1\n1,1,1\n1,0,0\n0,1,0\n0,1,0\n", fish)[0] == "same"
    windy = "{'windy': {True: 'no', np.False_: 'yes'}}"
    assert outcome("windy,play\nTRUE,no\nFALSE,yes\nFALSE,yes\n", windy)[0] == "same"


def test_empty_branches_may_be_there_but_must_be_right():
    for branch in ("", "'浅白': '是', ", "'浅白': None, "):
        assert outcome(MELON, MELON_TREE % branch)[0] == "same"
    verdict, where, _cause = outcome(MELON, MELON_TREE % "'浅白': '否', ")
    assert (verdict, where[-1]) == ("differs", ["色泽", "浅白"])


@pytest.mark.parametrize(
    ("node", "verdict"),
    [
        ("{'密度<=0.381': {'yes': '否', 'no': '是'}}", "same"),
        ("{'密度>0.38?': {'是': '是', '否': '否'}}", "same"),
        ("{'密度': {'<=0.3815': '否', '>0.3815': '是'}}", "same"),
        ("{'密度≤0.382': {'<=': '否', '>': '是'}}", "same"),
        ("{'密度<=0.5': {'yes': '否', 'no': '是'}}", "differs"),
        ("{'密度<=0.381': {'yes': '是', 'no': '否'}}", "differs"),
    ],
)
def test_thresholds(node, verdict):
    rest = "'稍糊': {'触感': {'硬滑': '否', '软粘': '是'}}, '模糊': '否'"
    assert outcome(NUMBERS, f"{{'纹理': {{'清晰': {node}, {rest}}}}}")[0] == verdict


@pytest.mark.parametrize("name", [NUMBERS, "watermelon-2-alpha.csv", "regression.csv", AWKWARD])
@pytest.mark.parametrize("settings", [{}, {"binary": True, "subsets": True}, {"max_leaves": 3}])
def test_our_own_formats_are_the_same(name, settings):
    table = table_of(name) if "\n" in name else example(name)
    tree = tree_of(table, **settings)
    for form in ("dict", "json"):
        assert check(table, tree, TREE_FORMATS[form].render(tree)).record()["verdict"] == "same"


@pytest.mark.parametrize(
    ("text", "verdict", "said"),
    [
        ("纹理 → 根蒂 → 触感 → 色泽", "same", "matches the order of selection"),
        ("['纹理', '根蒂', '色泽', '触感', '触感']", "same", "matches the order of selection"),
        ("纹理 > 脐部 > 根蒂 > 敲声 > 色泽 > 触感", "same", "matches the ranking"),
        ("最优特征：纹理\n最优特征：触感\n最优特征：色泽\n最优特征：根蒂", "tie", "of selection"),
        ("触感、色泽、敲声、根蒂、脐部、纹理", "differs", "worst feature"),
        ("根蒂, 纹理", "differs", "none of the usual ones"),
    ],
)
def test_an_order_is_told_which_it_matches(text, verdict, said):
    result = checked(MELON, text)
    assert result.record()["verdict"] == verdict
    assert said in " ".join(result.remarks)


LOAN_RANKING = "['有自己的房子', '信贷情况', '有工作', '年龄']"
LOAN_SELECTION = "['有自己的房子', '有工作']"


@pytest.mark.parametrize(
    ("text", "headline", "said"),
    [
        (f"特征选择顺序： {LOAN_RANKING}", "Different", "features, is 有自己的房子, 有工作."),
        (f"Order of selection:\n{LOAN_RANKING}", "Different", "You gave the ranking"),
        (f"选择顺序：{LOAN_RANKING}\n排名：{LOAN_RANKING}", "Different", "right, but you gave"),
        (f"ranking: {LOAN_SELECTION}", "Different", "You gave the order of selection"),
        (LOAN_RANKING, "Matches the ranking at the root", "is 有自己的房子, 有工作."),
        (
            LOAN_SELECTION,
            "Matches the order of selection",
            "is 有自己的房子, 信贷情况, 有工作, 年龄.",
        ),
        (f"选择顺序：{LOAN_SELECTION}\n排名：{LOAN_RANKING}", "The same", "matches the ranking"),
    ],
)
def test_an_order_must_be_what_it_is_called(text, headline, said):
    result = checked("loan.csv", text)
    assert result.headline == headline
    assert said in " ".join(result.remarks)


def test_the_smallest_gain_is_told_in_one_sentence(capsys):
    tree = printed(capsys, "loan.csv", "smallest-gain", False)
    assert checked("loan.csv", "年龄 0.083\n有工作 0.324\n" + tree).remarks == (
        "Your gains are right, but the split at the root is wrong: you chose 年龄 (0.083), which "
        "has the smallest gain, instead of 有自己的房子 (0.420), which has the largest.",
    )


def test_no_cause_is_named_that_does_not_reproduce_the_whole_answer(capsys):
    assert outcome(TENNIS, "Outlook 0.171\nWind 0.033")[2] == "natural-log"
    assert outcome(TENNIS, "Outlook 0.171\nWind 0.048") == ("differs", [], None)
    text = printed(capsys, TENNIS, "smallest-gain", False).replace("'Yes'", "'No'", 1)
    assert outcome(TENNIS, text) == ("differs", [], None)
    assert outcome(TENNIS, "Outlook 0.1")[2] == "log10"  # 0.074 rounds to it; 0.171 does not.
    lacking = {"Outlook": {"Sunny": SUNNY, "Rain": RAIN}}
    assert outcome(TENNIS, str(lacking)) == ("differs", [["Outlook", "Overcast"]], None)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("x" * 2_000_000, "characters long"),
        ("{'Outlook': " * 50_000, "nest"),
        ("{'" * 400_000, "braces"),
        (str(TREE)[:-3], "breaks off"),
        ("__import__('os').getcwd()", "No result"),
        ("{'age': {1: 'No'}}", "starts with age"),
    ],
    ids=range(6),
)
def test_what_cannot_be_checked_is_refused_at_once(text, said):
    start = time.process_time()
    with pytest.raises(InputError, match=said):
        checked(TENNIS, text)
    assert time.process_time() - start < 1


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize(
    "name", [TENNIS, MELON, "restaurant.csv", "majority.csv", "xor.csv", AWKWARD]
)
def test_the_plain_program_runs_and_agrees(capsys, name, language):
    table = table_of(name) if "\n" in name else example(name)
    tree, module = tree_of(table), {"__name__": "__main__"}
    set_language(language)
    try:
        exec(TREE_FORMATS["program"].render(tree), module)
    finally:
        set_language("en")
    assert module["tree"] == eval(TREE_FORMATS["dict"].render(tree))
    assert check(table, tree, capsys.readouterr().out).record()["verdict"] == "same"


def test_the_plain_program_refuses_numbers():
    with pytest.raises(InputError, match="密度"):
        TREE_FORMATS["program"].render(tree_of(example(NUMBERS)))


def test_the_command(capsys, tmp_path, monkeypatch):
    (answer := tmp_path / "out.txt").write_bytes((MELON_TREE % "").encode("gb18030"))
    assert main(["check", str(EXAMPLES / MELON), str(answer), "--json", "--lang", "en"]) == 0
    assert json.loads(capsys.readouterr().out) == {
        "verdict": "same",
        "where": [],
        "cause": None,
        "complete": True,
    }
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"Outlook: 0.171")))
    assert main(["check", str(EXAMPLES / TENNIS), "-", "--lang", "en"]) == 1
    assert "natural logarithms" in capsys.readouterr().out
    assert main(["check", str(EXAMPLES / TENNIS), str(tmp_path / "none"), "--lang", "en"]) == 2


def test_the_roots_gains_are_not_right_for_a_branch():
    rest = "Temperature 0.029\nHumidity 0.152\nWind 0.048\n"
    root = "Outlook 0.247\n" + rest
    verdict, _where, cause = outcome(TENNIS, root + rest)
    assert (verdict, cause) == ("differs", "whole-table")
    assert outcome(TENNIS, root + root)[0] == outcome(TENNIS, rest)[0] == "same"


def test_the_record_says_when_some_nodes_were_not_checked(capsys, monkeypatch):
    text = printed(capsys, MELON)
    assert checked(MELON, text).record()["complete"]
    monkeypatch.setattr("id3desk.explain.checking.figures._MOST_NODES", 2)
    assert not checked(MELON, text).record()["complete"]


def test_of_two_differences_the_one_nearer_the_root_is_named():
    swapped = {"Wind": {"Weak": "No", "Strong": "Yes"}}
    tree = repr({"Outlook": TREE["Outlook"] | {"Rain": swapped}})
    assert checked(TENNIS, tree).where[0] == ("Outlook", "Rain")
    gains = "Outlook 0.247\nTemperature 0.029\nHumidity 0.111\nWind 0.048\n"
    assert outcome(TENNIS, gains + tree)[:2] == ("differs", [])


@pytest.mark.parametrize(
    "text",
    [
        "Feature selection ranking: Outlook, Humidity, Wind, Temperature",
        "特征选择：按信息增益从大到小排序 Outlook, Humidity, Wind, Temperature",
        "Feature selection order\nFeatures: Outlook, Temperature, Humidity, Wind\n"
        "Outlook 0.247\nTemperature 0.029\nHumidity 0.152\nWind 0.048",
    ],
)
def test_a_loose_label_does_not_make_a_right_answer_wrong(text):
    assert outcome(TENNIS, text)[0] == "same"
