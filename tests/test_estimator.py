import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone, is_classifier
from sklearn.model_selection import GridSearchCV, cross_val_score
from support import EXAMPLES, TEXTBOOK

from id3desk import ID3Classifier, rank_features, read_table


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
    ],
)
def test_bad_input_names_the_cause(X, y, cause):
    with pytest.raises(ValueError, match=cause):
        ID3Classifier().fit(X, y)
