from support import example

from id3desk.engine.data import Dataset
from id3desk.engine.evaluate.findings import Findings
from id3desk.engine.evaluate.plans import Plan
from id3desk.engine.settings import Settings
from id3desk.explain.exhibits import exhibit_of
from id3desk.progress import unwatched


def exhibit(topic, name):
    data, settings = Dataset.from_table(example(name)), Settings()
    found = Findings().completed([topic], data, settings, Plan("folds", folds=3), unwatched)
    return exhibit_of(topic, found, settings, None)


def test_the_curve_by_depth_names_its_best_depth_and_whose_scores_it_shows():
    curve = exhibit("depth", "iris.csv")
    best = int(curve.columns[-1].values.argmax())
    assert curve.caption.startswith(f"Depth = {best} does best")
    assert (curve.in_view, "means over the folds' trees" in curve.caption) == (best, True)


def test_a_regression_tree_goes_by_its_criterion_as_in_the_toolbar():
    assert exhibit("methods", "regression.csv").columns[0].values == ["Variance", "CART"]
