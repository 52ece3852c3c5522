"""The two estimators. They follow scikit-learn's conventions without needing it."""

from __future__ import annotations

import os
import sys
from abc import ABC, abstractmethod
from dataclasses import dataclass, fields, replace
from pathlib import Path
from types import SimpleNamespace
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from id3desk.api import frames
from id3desk.engine.data import Dataset
from id3desk.engine.fit import fit, methods_for, require_suited
from id3desk.engine.predict.bulk import answers, outputs
from id3desk.engine.predict.routing import Columns, Router
from id3desk.engine.pruning.cost_complexity import WeakestLinks
from id3desk.engine.search.ranking import rank
from id3desk.engine.settings import METHODS, PARAMETERS, Settings, require_one_of
from id3desk.engine.tree import Tree
from id3desk.errors import InputError
from id3desk.i18n import _
from id3desk.progress import unwatched
from id3desk.table.arrays import Floats, Ints

_SCIKIT_CRITERIA = {"entropy": "gain", "log_loss": "gain", "squared_error": "variance"}


class NotFittedError(ValueError, AttributeError):
    """Has the same bases as scikit-learn's error of this name, which is used where it is loaded."""


def rank_features(X: Any, y: Any, criterion: str = "gain") -> pd.DataFrame:
    """The candidates at the root, best first, with the columns of `id3desk gains --json`."""
    from id3desk.exports.records import CANDIDATE_KEYS, candidate_record

    settings = Settings(_SCIKIT_CRITERIA.get(criterion, criterion))
    kind = ID3Regressor if settings.impurity.for_numbers else ID3Classifier
    ranking = rank(kind()._dataset(frames.frame_of(X), y, None)[0], settings)
    return pd.DataFrame(map(candidate_record, ranking.candidates), columns=list(CANDIDATE_KEYS))


@dataclass(repr=False, eq=False)
class _Estimator(ABC):
    criterion: str = "gain"
    max_depth: int | None = None
    min_leaf: float = 0
    min_gain: float = 0
    binary: bool = False
    min_branch: float = 0
    charge: bool = False
    prune: str = "none"
    confidence: float = 0.25
    seed: int = 1
    mean_filter: bool = True
    subsets: bool = False
    min_split: float = 0
    max_leaves: int | None = None
    missing: str = "share"
    alpha: float | None = None
    cost: str = "impurity"
    significance: float = 0.05
    validation_share: float = 1 / 3

    @abstractmethod
    def _dataset(self, frame: pd.DataFrame, y: Any, weights: Any) -> tuple[Dataset, NDArray[Any]]:
        """With the classes as the labels that were given."""

    @classmethod
    def of_method(cls, method: str) -> Self:
        """With the settings of `id3`, `c4.5` or `cart`."""
        is_number = Settings(cls.criterion).impurity.for_numbers
        require_one_of("method", method, methods_for(is_number))
        preset = replace(METHODS[method], criterion=cls.criterion) if is_number else METHODS[method]
        return cls(**{name: getattr(preset, name) for name in PARAMETERS})

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {name: getattr(self, name) for name in PARAMETERS}

    def set_params(self, **params: Any) -> Self:
        if unknown := params.keys() - set(PARAMETERS):
            raise ValueError(f"{type(self).__name__} has no parameter {min(unknown)!r}")
        vars(self).update(params)
        return self

    def __repr__(self) -> str:
        given = ((each.name, getattr(self, each.name), each.default) for each in fields(self))
        changed = (f"{name}={own!r}" for name, own, usual in given if repr(own) != repr(usual))
        return f"{type(self).__name__}({', '.join(changed)})"

    def __sklearn_tags__(self) -> Any:
        # Only scikit-learn calls this, so it is there to import.
        from sklearn.utils import ClassifierTags, InputTags, RegressorTags, Tags, TargetTags

        inputs = InputTags(allow_nan=True, string=True, categorical=True, sparse=True)
        if isinstance(self, ID3Classifier):
            return Tags("classifier", TargetTags(True), None, ClassifierTags(), input_tags=inputs)
        return Tags(
            "regressor", TargetTags(True), regressor_tags=RegressorTags(), input_tags=inputs
        )

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        frame = frames.frame_of(X)
        data, labels = self._dataset(frame, y, sample_weight)
        self.tree_ = fit(data, self._settings(data)).without_rows()
        self._learn_labels(labels)
        self._dtypes = frame.dtypes
        self.n_features_in_ = frame.shape[1]
        vars(self).pop("feature_names_in_", None)
        if frames.has_names(frame):
            self.feature_names_in_ = np.array(frame.columns, dtype=object)
        return self

    def _settings(self, data: Dataset) -> Settings:
        criterion = _SCIKIT_CRITERIA.get(self.criterion, self.criterion)
        # As with scikit-learn's ccp_alpha, to give the price of a leaf is to ask for the pruning.
        prune = "cost" if self.prune == "none" and self.alpha is not None else self.prune
        given = self.get_params()
        given.update(criterion=criterion, prune=prune)
        settings = Settings(**given)
        if settings.impurity.for_numbers != data.is_regression:
            other = "ID3Classifier" if data.is_regression else "ID3Regressor"
            raise InputError(f"The criterion {self.criterion} is for {other}.")
        return require_suited(settings, data)

    def _learn_labels(self, labels: NDArray[Any]) -> None:  # noqa: B027
        """A regression has none."""

    @property
    def _tree(self) -> Tree:
        if "tree_" not in vars(self):
            error = getattr(sys.modules.get("sklearn.exceptions"), "NotFittedError", NotFittedError)
            raise error(f"This {type(self).__name__} is not fitted yet; call fit first.")
        return self.tree_

    def _encode(self, X: Any) -> Columns:
        features, frame = self._tree.schema.features, frames.frame_of(X)
        if hasattr(self, "feature_names_in_") and frames.has_names(frame):
            if absent := [name for name in self.feature_names_in_ if name not in frame.columns]:
                raise InputError(_("The cases have no column {name}; add it.", name=absent[0]))
            if not frame.columns.equals(self._dtypes.index):
                frame = frame[list(self.feature_names_in_)]
        elif frame is X and frame.columns.is_unique and set(frame) == set(self._dtypes.index):
            frame = frame.loc[:, self._dtypes.index]  # Names that are numbers.
        if frame.shape[1] != len(features):
            raise InputError(
                f"X has {frame.shape[1]} features, but {type(self).__name__} "
                f"is expecting {len(features)} features as input."
            )
        columns = (column for _name, column in frame.items())
        return list(map(frames.encoded, features, map(frames.as_fitted, columns, self._dtypes)))

    @property
    def feature_importances_(self) -> Floats:
        return self._tree.importances

    def get_depth(self) -> int:
        return self._tree.height

    def get_n_leaves(self) -> int:
        return self._tree.leaves

    def apply(self, X: Any) -> Ints:
        """The node where each case ends; with a gap, the one that gets most of it.

        Nodes are numbered as in scikit-learn: each before its children.
        """
        columns = self._encode(X)
        cases = np.arange(len(columns[0]))
        node, most = np.zeros(len(cases), dtype=np.intp), np.zeros(len(cases))
        for visit in Router(self.tree_).visits(columns, cases):
            ends = np.flatnonzero(visit.ends & (visit.share > most[visit.case]))
            ends = ends[np.argsort(visit.share[ends], kind="stable")]  # The last one written wins.
            node[visit.case[ends]], most[visit.case[ends]] = visit.node[ends], visit.share[ends]
        return self.tree_.preorder[node]

    def decision_path(self, X: Any) -> Any:
        """A sparse matrix of cases × nodes, with 1 at each node that a case passes. Needs scipy."""
        from scipy.sparse import csr_matrix  # type: ignore[import-untyped]

        columns = self._encode(X)
        tree, cases = self.tree_, np.arange(len(columns[0]))
        steps = [(each.case, each.node) for each in Router(tree).visits(columns, cases)]
        case, node = map(np.concatenate, zip(*steps, strict=True))
        ones = np.ones(len(case), dtype=np.intp)
        return csr_matrix((ones, (case, tree.preorder[node])), shape=(len(cases), len(tree)))

    def cost_complexity_pruning_path(
        self, X: Any, y: Any, sample_weight: Any = None
    ) -> SimpleNamespace:
        """`ccp_alphas`, the least α of each subtree, and `impurities`, each one's cost R."""
        data = self._dataset(frames.frame_of(X), y, sample_weight)[0]
        settings = replace(self._settings(data), prune="none")
        links = WeakestLinks.of(fit(data, settings), unwatched)
        alphas = links.alphas
        # Each step up to the root trades leaves for cost at the rate α.
        rises = alphas[1:] * -np.diff(links.leaves_at(alphas))
        costs = links.as_leaf[0] - np.append(np.cumsum(rises[::-1])[::-1], 0)
        return SimpleNamespace(ccp_alphas=alphas, impurities=np.maximum(costs, 0))

    def export(self, format: str = "text") -> str:
        """The tree in one of the formats of `id3desk tree --format`."""
        from id3desk.exports.formats import TREE_FORMATS

        require_one_of("format", format, TREE_FORMATS)
        return TREE_FORMATS[format].render(self._tree)

    def save(self, path: str | os.PathLike[str]) -> None:
        """A picture of the whole tree, as .png, .svg or .pdf."""
        from id3desk.exports import pictures

        pictures.write_picture(pictures.whole_diagram(self._tree), Path(path))

    def _repr_svg_(self) -> str | None:
        """For a notebook. A large tree is folded, as it is when the window opens it."""
        if "tree_" not in vars(self):
            return None
        from id3desk.drawing.diagram import Diagram
        from id3desk.drawing.folding import Folding
        from id3desk.exports import pictures

        pictures.ensure_application()
        svg = pictures.PICTURE_FORMATS[".svg"].write(Diagram(self.tree_, Folding()), unwatched)
        return svg.decode()


@dataclass(repr=False, eq=False)
class ID3Classifier(_Estimator):
    """A decision tree for classes. Its parameters are the options of `id3desk tree`."""

    _estimator_type = "classifier"

    def _dataset(self, frame: pd.DataFrame, y: Any, weights: Any) -> tuple[Dataset, NDArray[Any]]:
        target, labels = frames.class_target(frames.column_of(y, len(frame)))
        return frames.dataset(frame, target, weights), labels

    def _learn_labels(self, labels: NDArray[Any]) -> None:
        self._labels, self._sorted = labels, pd.Index(labels).factorize(sort=True)[0].argsort()
        self.classes_, self.n_classes_ = labels[self._sorted], len(labels)

    def predict(self, X: Any) -> NDArray[Any]:
        columns = self._encode(X)
        return self._labels.take(answers(self.tree_, columns))

    def predict_proba(self, X: Any) -> Floats:
        """Cases × classes, in the order of `classes_`."""
        columns = self._encode(X)
        return outputs(self.tree_, columns)[:, self._sorted]

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """Accuracy on the rows that have a class."""
        truth, predicted, weights = _tested(self.predict(X), y, sample_weight)
        return float(np.average(predicted == truth.to_numpy(), weights=weights))


@dataclass(repr=False, eq=False)
class ID3Regressor(_Estimator):
    """A regression tree. Its parameters are the options of `id3desk tree`."""

    criterion: str = "variance"
    _estimator_type = "regressor"

    def _dataset(self, frame: pd.DataFrame, y: Any, weights: Any) -> tuple[Dataset, NDArray[Any]]:
        target = frames.number_target(frames.column_of(y, len(frame)))
        return frames.dataset(frame, target, weights), np.empty(0)

    def predict(self, X: Any) -> Floats:
        columns = self._encode(X)
        return answers(self.tree_, columns)

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """R² on the rows that have a value. Where those are all equal it is 1 or 0."""
        given, predicted, weights = _tested(self.predict(X), y, sample_weight)
        truth = frames.number_target(given).numbers
        error, spread = (
            float(np.average((truth - each) ** 2, weights=weights))
            for each in (predicted, np.average(truth, weights=weights))
        )
        return 1 - error / spread if np.ptp(truth) else float(not error)


def _tested(
    predicted: NDArray[Any], y: Any, sample_weight: Any
) -> tuple[pd.Series[Any], NDArray[Any], Floats | None]:
    """The truth, the answers and the weights of the rows whose target is known."""
    truth, weights = (
        frames.column_of(y, len(predicted)),
        frames.weights_of(sample_weight, len(predicted)),
    )
    known = truth.notna().to_numpy()
    return truth[known], predicted[known], None if weights is None else weights[known]
