"""Which single change to a case would alter the answer."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from id3desk.engine.classify import classify
from id3desk.engine.dataset import sides
from id3desk.engine.predict import Prediction
from id3desk.table.values import Categories, Feature

_MOST_FEATURES, _MOST_VALUES, _MOST_TRIED = 30, 5000, 200


@dataclass(frozen=True, eq=False)
class Change:
    """The feature takes a `branch`: a value's code, or a side of the `threshold`."""

    feature: Feature
    threshold: float | None
    branch: int
    answer: str


def changes(prediction: Prediction) -> list[Change]:
    """At most one for each feature that the case was asked about, the last asked first."""
    tree = prediction.tree
    case = [
        each.encode([prediction.case.get(index, "")])
        for index, each in enumerate(tree.data.features)
    ]
    asked = [index for index in tree.feature[prediction.visited[::-1]].tolist() if index >= 0]
    found = []
    for index in list(dict.fromkeys(asked))[:_MOST_FEATURES]:
        feature, now = tree.data.features[index], case[index][0]
        if isinstance(feature, Categories):
            values = branches = np.arange(len(feature.values))[:_MOST_VALUES]
            cuts = None
        else:
            # Just across each threshold that the tree uses, the nearest first.
            cuts = np.unique(tree.threshold[tree.feature == index])
            cuts = cuts[np.argsort(abs(cuts - now), kind="stable")][:_MOST_TRIED]
            if np.isnan(now):
                cuts, branches = np.repeat(cuts, 2), np.tile([0, 1], len(cuts))
            else:
                branches = 1 - sides(np.full(len(cuts), now), cuts)
            values = np.where(branches, np.nextafter(cuts, np.inf), cuts)
        columns: list[Any] = [
            values if place == index else np.broadcast_to(each, len(values))
            for place, each in enumerate(case)
        ]
        labels = classify(tree, columns)
        for place in np.flatnonzero(labels != prediction.labels[0])[:1]:
            threshold = None if cuts is None else float(cuts[place])
            found.append(
                Change(feature, threshold, int(branches[place]), tree.data.classes[labels[place]])
            )
    return found
