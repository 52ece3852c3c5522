"""One peer doing one piece of work. It runs in the peers' own environment, for `speed.py`."""

import json
import sys

import tables


def scikit_learn(rows: str, shape: str) -> list[float]:
    from sklearn.tree import DecisionTreeClassifier

    X, y = tables.coded(int(rows), tables.SHAPES[shape])
    model = DecisionTreeClassifier(criterion="entropy")
    return [tables.seconds(lambda: model.fit(X, y)), tables.seconds(lambda: model.predict(X))]


def ydf(rows: str, shape: str) -> list[float]:
    import ydf

    X, y = tables.coded(int(rows), tables.SHAPES[shape])
    ydf.verbose(0)
    kind = ydf.Semantic.NUMERICAL if tables.SHAPES[shape].numbers else ydf.Semantic.CATEGORICAL
    learner = ydf.CartLearner(
        "y",
        features=[(name, kind) for name in X.columns],
        max_depth=-1,
        min_examples=1,
        validation_ratio=0.0,
    )
    labelled = X.assign(y=y)
    return [tables.seconds(lambda: learner.train(labelled))]


if __name__ == "__main__":
    print(json.dumps(globals()[sys.argv[1]](*sys.argv[2:])), flush=True)
