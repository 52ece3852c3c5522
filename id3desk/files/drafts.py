"""The hidden files and folders in which writing is done, and clearing those left by a kill.

Beside each draft is a lock file, which its writer holds. The system frees it however the writer
ends, so a draft with a free lock is abandoned, whichever computer made it.
"""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

_PREFIX, _DIGITS = ".id3desk-", 12
_PATTERN = f"{_PREFIX}{'[0-9a-f]' * _DIGITS}.tmp"


def _hold(lock: BinaryIO) -> None:
    """Raises OSError if another has the lock, which lasts until the file is closed."""
    if sys.platform == "win32":
        import msvcrt

        msvcrt.locking(lock.fileno(), msvcrt.LK_NBLCK, 1)
    else:
        import fcntl

        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)


def _remove(draft: Path) -> None:
    with suppress(OSError):
        if draft.is_dir():
            shutil.rmtree(draft)
        else:
            draft.unlink(missing_ok=True)
        draft.with_suffix(".lock").unlink()


def is_in_draft(path: Path) -> bool:
    return any(folder.match(_PATTERN) for folder in path.parents)


def clear_abandoned(folder: Path) -> None:
    with suppress(OSError):
        for draft in list(folder.glob(_PATTERN)):
            with suppress(OSError):
                with suppress(FileNotFoundError), draft.with_suffix(".lock").open("r+b") as lock:
                    _hold(lock)
                _remove(draft)


@contextmanager
def draft_in(folder: Path) -> Iterator[Path]:
    """A free name for a file or a folder. Whatever has that name at the end is removed."""
    clear_abandoned(folder)
    draft = folder / f"{_PREFIX}{os.urandom(_DIGITS // 2).hex()}.tmp"
    try:
        with draft.with_suffix(".lock").open("xb") as lock:
            with suppress(OSError):  # A disk that has no locks can still be written to.
                _hold(lock)
            yield draft
    finally:
        _remove(draft)
