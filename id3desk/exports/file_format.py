"""A kind of file that can be written, and choosing one by a name's ending."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

from id3desk.errors import InputError
from id3desk.i18n import _, listed

Writer = TypeVar("Writer")


@dataclass(frozen=True)
class FileFormat(Generic[Writer]):
    title: str
    write: Writer


def writer_for(path: Path, formats: Mapping[str, FileFormat[Writer]]) -> Writer:
    if path.suffix.lower() not in formats:
        raise InputError(
            _("The file name must end in one of {suffixes}.", suffixes=listed(formats))
        )
    return formats[path.suffix.lower()].write
