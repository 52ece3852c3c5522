"""A progress bar on standard error, shown only in a terminal and only once work has run a while."""

import shutil
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from id3desk.progress import Progress, unwatched

_PATIENCE, _INTERVAL = 0.4, 0.1
_WIDTH = 24


@contextmanager
def progress_bar(title: str) -> Iterator[Progress]:
    """The bar is wiped at the end, so that results and messages start on a clean line."""
    if not sys.stderr.isatty():
        yield unwatched
        return
    due, furthest, drawn, lock = time.monotonic() + _PATIENCE, 0.0, 0, threading.Lock()

    def draw(share: float) -> None:
        nonlocal due, furthest, drawn
        with lock:
            furthest = min(max(furthest, share), 1)
            if time.monotonic() >= due:
                due, filled = time.monotonic() + _INTERVAL, round(furthest * _WIDTH)
                line = f"[{'#' * filled:-<{_WIDTH}}] {furthest:4.0%} {title}"
                # Chinese takes two columns a character.
                drawn = min(len(line) + len(title), shutil.get_terminal_size().columns - 1)
                print("\r" + line, end="", file=sys.stderr, flush=True)

    try:
        yield draw
    finally:
        if drawn:
            print("\r" + " " * drawn + "\r", end="", file=sys.stderr, flush=True)
