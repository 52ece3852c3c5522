"""From arrays and DataFrames to the engine's columns."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from id3desk.engine.data import Dataset
from id3desk.errors import InputError
from id3desk.table.arrays import Floats, Ints, code_type
from id3desk.table.cells import Cells, Vocabulary
from id3desk.table.census import look_like_codes
from id3desk.table.guess import read_column
from id3desk.table.table import MAX_CELLS, MAX_CLASSES, Column, Heading
from id3desk.table.text import spell_value
from id3desk.table.values import (
    Attribute,
    Categories,
    Feature,
    Matching,
    Numbers,
    Numeric,
    categories,
)


def frame_of(X: Any) -> pd.DataFrame:
    if isinstance(X, pd.DataFrame):
        return X
    if hasattr(X, "toarray"):  # A sparse matrix, as OneHotEncoder gives.
        if X.shape[0] * X.shape[-1] > MAX_CELLS:
            raise InputError(f"A sparse X may have {MAX_CELLS:,} cells; leave categories uncoded.")
        X = X.toarray()
    rows = np.asarray(X) if hasattr(X, "__array__") else list(X)
    if rows.ndim != 2 if isinstance(rows, np.ndarray) else any(map(np.isscalar, rows[:1])):
        raise InputError(
            "X must have two dimensions: a row per case, a column per feature. "
            "Reshape your data with X.reshape(1, -1) if it is one case."
        )
    if isinstance(rows, np.ndarray) and rows.dtype.kind in "iuf" and not rows.flags.f_contiguous:
        # Columns are read many times over. Turning a few rows at a time stays within the cache.
        turned = np.empty_like(rows, order="F")
        for start in range(0, len(rows), 1024):
            turned[start : start + 1024] = rows[start : start + 1024]
        rows = turned
    return pd.DataFrame(rows, copy=False)


def has_names(frame: pd.DataFrame) -> bool:
    return frame.columns.is_unique and all(isinstance(name, str) for name in frame.columns)


def column_of(y: Any, rows: int, name: str = "y") -> pd.Series[Any]:
    if y is None:
        raise InputError("A tree requires y to be passed, but the target y is None.")
    if not isinstance(y, pd.Series):
        has_none = isinstance(y, list | tuple) and any(label is None for label in y)
        given = y if isinstance(y, pd.DataFrame | list | tuple) else np.atleast_1d(np.asarray(y))
        frame = pd.DataFrame(given, dtype=object if has_none else None)  # Or 1 would become 1.0.
        if frame.shape[1] > 1:
            raise InputError(f"{name} must have one value per row.")
        if not isinstance(y, pd.DataFrame):
            frame = frame.rename(columns={0: name})
        y = frame.iloc[:, 0] if frame.shape[1] else pd.Series([])
    if len(y) != rows:
        raise InputError(f"X has {rows} rows but {name} has {len(y)}.")
    return y  # type: ignore[no-any-return]


def weights_of(sample_weight: Any, rows: int) -> Floats | None:
    if sample_weight is None:
        return None
    given = np.full(rows, sample_weight) if np.isscalar(sample_weight) else sample_weight
    weights: Floats = column_of(given, rows, "sample_weight").to_numpy(np.float64)
    if not (np.isfinite(weights) & (weights >= 0)).all():
        raise InputError("Every sample_weight must be a number of 0 or more.")
    return weights


def class_target(y: pd.Series[Any]) -> tuple[Categories, NDArray[Any]]:
    """The target, and its classes as the labels that were given."""
    codes, classes = y.factorize(sort=isinstance(y.dtype, pd.CategoricalDtype))
    name = str(y.name or "y")
    numbers = _numbers(name, y).numbers if y.dtype.kind in "iufc" else None
    is_continuous = numbers is not None and (
        len(classes) > MAX_CLASSES or np.nan_to_num(numbers % 1).any()
    )
    if is_continuous and len(classes) > 2:
        raise InputError(
            "Unknown label type: y is continuous. Use ID3Regressor for a number, "
            "or give y a categorical dtype if its values are classes."
        )
    texts = tuple(map(str, classes))
    codes = codes.astype(code_type(len(texts)))
    return Categories(name, texts, Matching(), codes=codes), np.asarray(classes)


def number_target(y: pd.Series[Any]) -> Numbers:
    if y.dtype.kind in "mM":
        raise InputError("y holds dates or durations; turn them into numbers, such as days.")
    try:
        numbers = pd.to_numeric(y.astype(object) if y.dtype.kind == "O" else y).astype(float)
    except (TypeError, ValueError) as error:
        raise InputError("y must hold numbers; use ID3Classifier for classes.") from error
    return _numbers(str(y.name or "y"), numbers)


def dataset(frame: pd.DataFrame, target: Feature, sample_weight: Any = None) -> Dataset:
    if not frame.shape[1]:
        raise InputError(
            f"X has 0 feature(s) (shape={frame.shape}) while a minimum of 1 is required."
        )
    mark = "x" if isinstance(frame.columns, pd.RangeIndex) else ""
    features = tuple(_feature(f"{mark}{name}", column) for name, column in frame.items())
    weights = weights_of(sample_weight, len(frame))
    if weights is not None and abs(weights.sum() - 1) < 1e-9 and weights.max() < 1:
        # Shares, as AdaBoost gives. Limits count weight, and by them no split would be allowed.
        weights = weights * np.count_nonzero(weights)
    return Dataset.of(features, target, weights)


def _floats(column: pd.Series[Any]) -> Floats | None:
    """The column's numbers, if its dtype says that it holds only those."""
    if column.dtype.kind == "M":
        seconds = (column.dt.tz_localize(None) - pd.Timestamp(0)).dt.total_seconds()
        return np.asarray(np.floor(seconds.to_numpy(np.float64, na_value=np.nan)))
    if column.dtype.kind == "m":
        return np.asarray(column.dt.total_seconds().to_numpy(np.float64, na_value=np.nan))
    if column.dtype.kind == "c":
        raise InputError("Complex data not supported; a tree needs numbers that have an order.")
    if column.dtype.kind not in "iuf":
        return None
    # Only pandas's own dtypes need their gaps looked for, which takes a pass over the column.
    is_plain = isinstance(column.dtype, np.dtype)
    numbers: Floats = (
        np.asarray(column.array, np.float64)
        if is_plain
        else column.to_numpy(np.float64, na_value=np.nan)
    )
    return numbers


def _is_narrow(column: pd.Series[Any]) -> bool:
    """Whether it holds whole numbers so close together that they are their own codes."""
    if not isinstance(column.dtype, np.dtype) or column.dtype.kind not in "iu" or not len(column):
        return False
    numbers = column.to_numpy()
    return int(numbers.max()) - int(numbers.min()) < 100


def _cells(column: pd.Series[Any]) -> Cells:
    codes: NDArray[Any]
    values: Any
    if isinstance(column.dtype, pd.CategoricalDtype):
        codes, values = column.cat.codes.to_numpy(), column.cat.categories
    elif _is_narrow(column):
        numbers = column.to_numpy()
        low = numbers.min()
        codes = np.subtract(numbers, low, dtype=np.int8, casting="unsafe")
        return Cells(codes, Vocabulary([str(int(low) + step) for step in range(codes.max() + 1)]))
    else:
        try:
            codes, values = column.factorize()
        except TypeError as error:
            raise InputError(f"Each cell of {column.name} must hold one value: {error}") from error
    # Code -1, for a missing value, picks the empty text at the end.
    return Cells.merged(np.asarray(codes), [*map(spell_value, values.tolist()), ""])


def _feature(name: str, column: pd.Series[Any]) -> Feature:
    if column.dtype.kind in "fcmM":
        return _numbers(name, column)
    is_short = len(column) <= 1000
    head = _floats(column if is_short else column.iloc[:1000])
    known = np.empty(0) if head is None else head[~np.isnan(head)]
    if known.size and not look_like_codes(known, len(known if is_short else column)):
        return _numbers(name, column)
    cells = _cells(column)
    if isinstance(column.dtype, pd.CategoricalDtype):
        # Declared categories are kept apart, unless read as cells they would stay apart too.
        order = tuple(map(spell_value, column.cat.categories.tolist()))
        found = Column(Heading(name, order=order), cells).categories
        if len(found.values) < np.count_nonzero(cells.counts):
            exact = categories(name, cells, Matching(frozenset([""]), keep_case=True), order)
            found = found if len(found.values) == len(exact.values) else exact
        return replace(found, cells=None, ordinal=bool(column.cat.ordered))
    if known.size and is_short:  # All of it looks like codes, so there is nothing left to guess.
        return Column(Heading(name), cells).categories
    feature = read_column(Heading(name), cells).feature
    return _numbers(name, column) if isinstance(feature, Numbers) and head is not None else feature


def _numbers(name: str, column: pd.Series[Any]) -> Numbers:
    if np.isinf(numbers := np.array(_floats(column))).any():
        raise InputError(f"{name} holds infinity; replace it with a number or NaN.")
    return Numbers(name, numbers=numbers, are_dates=column.dtype.kind == "M")


def as_fitted(column: pd.Series[Any], fitted: Any) -> pd.Series[Any]:
    """The column in the terms of the dtype that it had in fitting, where the two differ."""
    kind, was = column.dtype.kind, fitted.kind
    if kind == "b" and was in "iuf":
        return column.astype("Int8")
    if was == "b" and kind in "iuf" and column.dropna().isin([0, 1]).all():
        return column.astype("boolean")
    if kind == "M" and was in "iuf":
        raise InputError(f"{column.name} holds dates, but held numbers when the tree was fitted.")
    if isinstance(column.dtype, pd.DatetimeTZDtype) and isinstance(fitted, pd.DatetimeTZDtype):
        return column.astype(pd.DatetimeTZDtype(column.dtype.unit, fitted.tz))
    return column


def encoded(feature: Attribute, column: pd.Series[Any]) -> Ints | Floats:
    if isinstance(feature, Numeric) and (numbers := _floats(column)) is not None:
        return numbers
    return feature.encode_cells(_cells(column))
