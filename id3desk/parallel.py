"""Sharing numpy work among the cores. numpy lets go of the interpreter while it runs."""

import math
import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")

_THREADS = min(os.cpu_count() or 1, 4)
"""More would mostly wait for memory, and each holds its own working arrays."""


def even_share(total: int, most: int) -> int:
    """A size of batch, up to `most`, that gives each core the same number of them."""
    if total <= most:
        return most
    return math.ceil(total / (math.ceil(total / most / _THREADS) * _THREADS))


def each(work: Callable[[T], R], items: Sequence[T]) -> list[R]:
    """The results in order. If one raises, the rest are not started."""
    if len(items) < 2 or _THREADS < 2:
        return [work(item) for item in items]
    with ThreadPoolExecutor(_THREADS, "id3desk-engine") as pool:
        return list(pool.map(work, items))
