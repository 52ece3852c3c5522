"""How long work reports progress and is cancelled."""

from collections.abc import Callable

Progress = Callable[[float], None]
"""Called often with the share done. It cancels the work by raising `Cancelled`."""


def unwatched(share: float) -> None:
    """The progress callback for work that nobody watches."""


def stage(progress: Progress, start: float, stop: float) -> Progress:
    """A callback for the part of a job that runs from `start` to `stop`."""
    return lambda share: progress(start + (stop - start) * share)
