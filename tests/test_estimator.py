import pickle
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone, is_classifier
from sklearn.ensemble import AdaBoostClassifier
from sklearn.feature_selection import RFE
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder
from sklearn.tree import DecisionTreeRegressor
from sklearn.utils.estimator_checks import check_estimator
from support import EXAMPLES, TEXTBOOK

from id3desk import ID3Classifier, ID3Regressor, rank_features, read_table


def split(name):
    frame = read_table(EXAMPLES / name)
    return frame.iloc[:, :-1], frame.iloc[:, -1]


@pytest.mark.parametrize("name", TEXTBOOK)
def test_rank_features_gives_the_textbook_gains(name):
    ranking, expected = rank_features(*split(name)), TEXTBOOK[name]["features"]
    assert ranking["name"].tolist() == [feature["name"] for feature in expected]
    assert ranking["gain"].tolist() == pytest.approx([feature["gain"] for feature in expected])


def test_columns_are_matched_by_name_and_gaps_are_blended():
    X, y = split("play-tennis.csv")
    model = ID3Classifier().fit(X, y)
    assert model.score(X[X.columns[::-1]], y) == 1
    assert model.predict_proba([["sunny", None, np.nan, "Weak"]]).tolist() == [[0.6, 0.4]]
    with pytest.raises(ValueError, match="Wind"):
        model.predict(X.drop(columns="Wind"))


@pytest.mark.parametrize(
    "labels", [[7, 3, 3, 7], [True, False, False, True], list("baab"), [0.5, 2.0, 2.0, 0.5]]
)
def test_labels_keep_their_type_and_classes_are_sorted(labels):
    X = [[0, 0], [0, 1], [1, 0], [1, 1]]
    model = pickle.loads(pickle.dumps(ID3Classifier().fit(X, labels)))
    predicted = model.predict(np.array(X)).tolist()
    assert (predicted, type(predicted[0])) == (labels, type(labels[0]))
    assert model.classes_.tolist() == sorted(set(labels))
    assert model.classes_[model.predict_proba(X).argmax(axis=1)].tolist() == labels


def test_a_categorical_dtype_overrules_the_guess():
    numbers, y = np.arange(10) / 2, [0, 1] * 5
    assert rank_features(pd.DataFrame({"a": numbers}), y)["threshold"][0] == 0.25
    assert rank_features(pd.DataFrame({"a": pd.Categorical(numbers)}), y)["gain"][0] == 1


def test_it_works_inside_scikit_learn():
    X, y = split("watermelon-3.csv")
    assert is_classifier(ID3Classifier())
    assert clone(ID3Classifier(max_depth=2)).get_params()["max_depth"] == 2
    assert len(cross_val_score(ID3Classifier(), X, y, cv=3, error_score="raise")) == 3
    grid = {"criterion": ["gain", "gini"], "max_depth": [0, None]}
    search = GridSearchCV(ID3Classifier(), grid, cv=2, scoring="roc_auc", error_score="raise")
    assert search.fit(*split("loan.csv")).best_params_["max_depth"] is None


@pytest.mark.parametrize(
    ("X", "y", "cause"),
    [
        ([1, 2], [0, 1], "two dimensions"),
        ([[1], [2]], [0], "2 rows"),
        ([[np.inf], [1]], [0, 1], "infinity"),
        ([[1], [2], [3]], [0.5, 1.5, 2.25], "ID3Regressor"),
    ],
)
def test_bad_input_names_the_cause(X, y, cause):
    with pytest.raises(ValueError, match=cause):
        ID3Classifier().fit(X, y)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("model", [ID3Classifier(), ID3Regressor()], ids=repr)
def test_scikit_learns_own_checks(model):
    results = check_estimator(model, on_fail=None)
    assert {each["check_name"] for each in results if each["status"] == "failed"} == {
        "check_supervised_y_2d"
    }


def test_it_follows_an_encoder_and_serves_selection_and_boosting():
    X, y = split("play-tennis.csv")
    assert make_pipeline(OneHotEncoder(), ID3Classifier()).fit(X, y).score(X, y) == 1
    X, y = split("iris.csv")
    assert RFE(ID3Classifier(), n_features_to_select=2).fit(X, y).support_.tolist() == [0, 0, 1, 1]
    boosted = AdaBoostClassifier(ID3Classifier(max_depth=1), n_estimators=8).fit(X, y)
    assert boosted.score(X, y) > 0.9


def test_the_regressor_equals_scikit_learns():
    rng = np.random.default_rng(1)
    X, weights = rng.normal(size=(200, 3)).astype(np.float32), rng.uniform(1, 3, 200)
    y = X[:, 0] + X[:, 1] ** 2 + rng.normal(size=200) / 5
    ours, theirs = (
        kind(max_depth=3).fit(X, y, weights) for kind in (ID3Regressor, DecisionTreeRegressor)
    )
    assert ours.score(X, y, weights) == pytest.approx(theirs.score(X, y, weights))
    assert ours.apply(X).tolist() == theirs.apply(X).tolist()
    assert (ours.decision_path(X) != theirs.decision_path(X)).nnz == 0
    assert (ours.get_depth(), ours.get_n_leaves()) == (3, theirs.get_n_leaves())
    paths = [each.cost_complexity_pruning_path(X, y, weights) for each in (ours, theirs)]
    assert paths[0].ccp_alphas == pytest.approx(paths[1].ccp_alphas)
    assert paths[0].impurities == pytest.approx(paths[1].impurities)


@pytest.mark.parametrize(
    ("name", "kind", "options", "words"),
    [
        ("employees.csv", ID3Classifier, {}, []),
        ("regression.csv", ID3Regressor, {}, []),
        ("majority.csv", ID3Classifier, {}, []),
        (
            "play-tennis.csv",
            ID3Classifier,
            {"ordinal": "Outlook", "order": {"Outlook": ["Overcast"], 6: ["Yes"]}},
            ["--ordinal", "Outlook", "--order", "Outlook=Overcast", "--order", "6=Yes"],
        ),
    ],
)
def test_reading_and_fitting_gives_the_commands_tree(run, name, kind, options, words):
    frame = read_table(EXAMPLES / name, **options)
    model = kind().fit(frame.iloc[:, :-1], frame.iloc[:, -1], frame.attrs["weights"])
    for format in ("text", "rules", "json", "dot"):
        assert model.export(format) == run("tree", EXAMPLES / name, "--format", format, *words)[1]


def test_a_fitted_tree_draws_itself_and_holds_no_rows(qapp, tmp_path):
    model = ID3Classifier().fit(*split("play-tennis.csv"))
    assert "Outlook?" in "".join(ElementTree.fromstring(model._repr_svg_()).itertext())
    assert ID3Classifier()._repr_svg_() is None
    model.save(tmp_path / "tree.png")
    assert (tmp_path / "tree.png").read_bytes().startswith(b"\x89PNG")
    exec(model.export("python"), module := {})
    assert module["predict"]({"Outlook": "Overcast"}) == "Yes"
    X = np.random.default_rng(1).normal(size=(20_000, 2))
    assert len(pickle.dumps(ID3Classifier(max_depth=1).fit(X, X[:, 0] > 0))) < 10_000


def test_limits_still_allow_splits_under_adaboosts_shares():
    X, y = split("iris.csv")
    boosted = AdaBoostClassifier(ID3Classifier(max_depth=1, min_leaf=5), n_estimators=10)
    assert boosted.fit(X, y).score(X, y) > 0.9


HOURS = pd.Series(pd.date_range("2024-01-01", periods=4, freq="h", tz="Asia/Shanghai"))
FLAGS = pd.Series([True, True, False, False])


@pytest.mark.parametrize(
    ("fitted", "asked"),
    [
        ({0: [0.0, 0, 1, 1], 1: [1.0, 1, 0, 0]}, {1: [1.0, 1, 0, 0], 0: [0.0, 0, 1, 1]}),
        ({"x": FLAGS}, {"x": FLAGS * 1.0}),
        ({"x": FLAGS * 1}, {"x": FLAGS}),
        ({"x": FLAGS * 1.0}, {"x": FLAGS}),
        ({"x": HOURS}, {"x": HOURS.dt.tz_convert("UTC")}),
        ({"x": HOURS - HOURS[0]}, {"x": HOURS - HOURS[0] + pd.Timedelta(minutes=1)}),
    ],
)
def test_the_same_cases_in_another_form_get_the_same_answers(fitted, asked):
    model = ID3Classifier().fit(pd.DataFrame(fitted), list("aabb"))
    assert model.predict(pd.DataFrame(asked)).tolist() == list("aabb")


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [({"max_leaves": 12}, {"max_leaf_nodes": 12}), ({"alpha": 0.02}, {"ccp_alpha": 0.02})],
)
def test_one_wild_value_does_not_upset_the_rest_of_a_regression(ours, theirs):
    X = np.random.default_rng(2).normal(size=(200, 2)).astype(np.float32)
    y = X[:, 0] + X[:, 1] ** 2.0
    wild = np.where(X[:, 0] == X[:, 0].max(), 1e10, y.astype(float))
    answers = ID3Regressor(**ours).fit(X, wild).predict(X)
    expected = DecisionTreeRegressor(**theirs).fit(X, np.minimum(wild, 1e3)).predict(X)
    assert np.minimum(answers, 1e3) == pytest.approx(expected)


def test_mistakes_are_named():
    X = pd.DataFrame({"x": [1.0, 2, 3, 4]})
    for model, cases, truth, words in (
        (ID3Classifier("variance"), X, list("aabb"), "is for ID3Regressor"),
        (ID3Regressor(), X, HOURS, "dates or durations"),
        (ID3Regressor(), X, [1, 2, 3, np.inf], "y holds infinity"),
        (ID3Classifier(), pd.DataFrame({"tags": [[1]] * 4}), list("aabb"), "cell of tags"),
    ):
        with pytest.raises(ValueError, match=words):
            model.fit(cases, truth)
    model = ID3Classifier("entropy").fit(X.to_numpy(), list("aabb"))
    assert model.export("rules").startswith("IF x0 ≤ 2.5")
    assert ID3Regressor().fit(X, X.x).score(X[:3], [0.1] * 3) == 0


def test_a_first_picture_drawn_on_a_thread_lets_the_program_end():
    script = (
        "import threading, id3desk; model = id3desk.ID3Classifier().fit([[1.], [2.]], ['a', 'b']);"
        "thread = threading.Thread(target=model._repr_svg_); thread.start(); thread.join();"
        "print(model._repr_svg_()[:5])"
    )
    assert subprocess.check_output([sys.executable, "-c", script]).strip() == b"<?xml"
