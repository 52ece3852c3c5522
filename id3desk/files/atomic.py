"""Writing a file so that a failure leaves the old one whole and no half-written one."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from id3desk.errors import InputError
from id3desk.i18n import _


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A stream whose content takes the place of `path` only once all of it is on disk."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{secrets.token_hex(6)}.tmp")
    try:
        if target.exists():
            if not target.is_file() and not target.is_dir():
                with target.open("wb") as device:  # Such as a pipe, which must not be replaced.
                    yield device
                return
            target.open("ab").close()  # Renaming would go round a read-only or locked file.
        with draft.open("xb") as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        with suppress(OSError):  # There may be no old file, and USB sticks have no modes.
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise InputError(
            _(
                "{name} could not be written ({reason}); free some space, "
                "close it in other programs, or choose another folder.",
                name=path.name,
                reason=error.strerror or error,
            )
        ) from error
    finally:
        with suppress(OSError):
            draft.unlink()


def write_text(path: Path, text: str) -> None:
    with replacing(path) as stream:
        stream.write(text.encode())
