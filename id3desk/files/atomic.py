"""Writing a file so that a failure leaves the old one whole and no half-written one."""

import errno
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import BinaryIO

from id3desk.errors import InputError
from id3desk.files.drafts import draft_in, is_in_draft
from id3desk.i18n import _
from id3desk.progress import Progress, unwatched

_watcher: ContextVar[Progress] = ContextVar("watcher", default=unwatched)


@contextmanager
def cancellable(progress: Progress) -> Iterator[None]:
    """Within this, `progress` has a last chance to cancel just before any file is replaced."""
    token = _watcher.set(progress)
    try:
        yield
    finally:
        _watcher.reset(token)


def system_reason(error: OSError) -> str:
    known = {
        errno.ENOSPC: _("the disk is full"),
        errno.EFBIG: _("it is too large for the disk"),
        errno.EACCES: _("access is denied"),
        errno.EROFS: _("the disk is read-only"),
        errno.ENOENT: _("the folder is not there"),
    }
    return known.get(error.errno or 0, error.strerror or str(error))


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turns the system's refusals into advice."""
    try:
        yield
    except OSError as error:
        raise InputError(
            _(
                "{name} could not be written ({reason}); free some space, "
                "close it in other programs, or choose another folder.",
                name=path.name,
                reason=system_reason(error),
            )
        ) from error


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A stream whose content takes the place of `path` only once all of it is on disk."""
    target = Path(os.path.realpath(path))
    with writing(path):
        # `filling` guards its whole folder, and a device such as a pipe must not be replaced.
        if is_in_draft(path) or (path.exists() and not path.is_file()):
            with path.open("wb") as direct:
                yield direct
            return
        if target.exists():
            target.open("ab").close()  # Renaming would go round a read-only or locked file.
        with draft_in(target.parent) as draft:
            with draft.open("xb") as stream:
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            with suppress(OSError):  # There may be no old file, and USB sticks have no modes.
                shutil.copymode(target, draft)
            _watcher.get()(1)
            draft.replace(target)


@contextmanager
def filling(folder: Path) -> Iterator[Path]:
    """A hidden folder whose files move into `folder` only once all of them are written."""
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
        with draft_in(folder) as draft:
            # Not tempfile's folder: on Windows it would hand its owner-only rights to the files.
            draft.mkdir()
            yield draft
            for file in filter(Path.is_file, draft.rglob("*")):
                with file.open("ab") as written:
                    os.fsync(written.fileno())
            _watcher.get()(1)
            for file in list(draft.iterdir()):
                file.replace(folder / file.name)


def write_bytes(path: Path, content: bytes) -> None:
    with replacing(path) as stream:
        stream.write(content)
