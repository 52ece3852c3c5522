"""Array types and helpers shared by the table and the engine."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.signedinteger[Any]]
Floats = NDArray[np.float64]
Bools = NDArray[np.bool_]
Objects = NDArray[np.object_]


def code_type(size: int) -> np.dtype[np.signedinteger[Any]]:
    """The smallest signed type that holds every code from -1 to `size`."""
    return np.dtype(np.int8 if size < 2**7 else np.int16 if size < 2**15 else np.int32)


def first_rows(codes: Ints, wanted: Ints) -> Ints:
    """The first row that holds each of the `wanted` codes, which are all that occur."""
    first = np.full(int(wanted.max(initial=0)) + 1, len(codes))
    # A column of few values shows them all within its first rows.
    for head in (codes[:4096], codes):
        np.minimum.at(first, head, np.arange(len(head)))
        if (first[wanted] < len(codes)).all():
            break
    return first[wanted]


def ranges(starts: Ints, lengths: Ints) -> Ints:
    """`range(start, start + length)` for each pair, end to end."""
    offsets = np.cumsum(lengths) - lengths
    return np.asarray(np.repeat(starts - offsets, lengths) + np.arange(lengths.sum()))


def run_starts(keys: Ints) -> Ints:
    """Where each run of equal keys begins."""
    changes = np.ones(len(keys), dtype=bool)
    np.not_equal(keys[1:], keys[:-1], out=changes[1:])
    return np.flatnonzero(changes)
