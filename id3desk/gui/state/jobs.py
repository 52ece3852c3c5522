"""Work off the window's thread. A new job cancels the one before it."""

import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal, Slot

from id3desk.errors import Cancelled, InputError
from id3desk.i18n import _
from id3desk.progress import Progress

T = TypeVar("T")

_TURN = 0.008
"""The seconds for which a job runs before it makes way for the window."""


@dataclass(eq=False)
class Job:
    title: str
    """A template for the status bar."""
    done: Callable[[Any], object]
    failed: Callable[[str], object]
    share: float = 0.0
    """Polled by the window, so that no flood of signals can slow it."""
    cancelled: bool = False
    _next_pause: float = 0.0

    def report(self, share: float) -> None:
        if self.cancelled:
            raise Cancelled
        self.share = share
        # Many small numpy calls drop and retake the interpreter too fast for the window to get it.
        if time.monotonic() > self._next_pause:
            time.sleep(0.0001)
            self._next_pause = time.monotonic() + _TURN


class Worker(QObject):
    """One thread. Only its latest job is ever answered, and on the window's thread."""

    busy_changed = Signal()
    stopped = Signal()
    """The user cancelled the job."""
    _finished = Signal(object, object, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.job: Job | None = None
        self._thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="id3desk")
        self._closed = False
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def start(
        self,
        title: str,
        work: Callable[[Progress], T],
        done: Callable[[T], object],
        failed: Callable[[str], object],
        at_once: bool = False,
    ) -> None:
        """`at_once` does work that is known to be quick on this thread, before returning."""
        if self._closed:
            return
        if self.job:
            self.job.cancelled = True
        self.job = Job(title, done, failed)
        if at_once:
            self._run(self.job, work, self._deliver)
        else:
            self._thread.submit(self._run, self.job, work, self._finished.emit)
            self.busy_changed.emit()

    def cancel(self) -> None:
        if self.job:
            self.job.cancelled = True
            self.job = None
            self.busy_changed.emit()

    def stop(self) -> None:
        if self.job:
            self.job.cancelled, self.job = True, None
            self.stopped.emit()
            self.busy_changed.emit()

    def close(self) -> None:
        self._closed = True
        self.cancel()
        self._thread.shutdown(wait=True, cancel_futures=True)

    def _run(
        self, job: Job, work: Callable[[Progress], object], answer: Callable[..., object]
    ) -> None:
        try:
            job.report(0)
            result = work(job.report)
        except Cancelled:
            pass
        except BaseException as error:
            answer(job, None, error)
        else:
            answer(job, result, None)

    @Slot(object, object, object)
    def _deliver(self, job: Job, result: object, error: BaseException | None) -> None:
        if job is not self.job:
            return
        self.job = None
        try:
            if error is None:
                job.done(result)
            elif isinstance(error, InputError):
                job.failed(str(error))
            elif isinstance(error, MemoryError):
                job.failed(_("There is not enough memory; use a smaller table."))
            else:
                self.stopped.emit()
                sys.excepthook(type(error), error, error.__traceback__)
        finally:
            self.busy_changed.emit()
