"""A cell as it is written between delimiters, so that it comes back as the same text."""

import re

import numpy as np

from id3desk.table.text import number_of

_FORMULA = re.compile(r"'*[=+\-@\t\r]")
_HARMLESS = re.compile(r"-?[0-9]+(?:\.[0-9]+)?|\w+")


def _guard_formula(text: str) -> str:
    """Put ' before text that a spreadsheet would run as a formula."""
    return "'" + text if _looks_like_formula(text) else text


def unguard_formula(text: str) -> str:
    return text[1:] if text[:1] == "'" and _looks_like_formula(text) else text


def field(text: str, delimiter: str) -> str:
    """A cell as it is written between delimiters, to come back as the same text."""
    if _HARMLESS.fullmatch(text):
        return text
    text = _guard_formula(text)
    # In a file, any other separator could be taken for the real one.
    quoted = '"\r\n' if delimiter == "\t" else '"\r\n\t;|，；'
    if delimiter in text or text[:1] == " " or any(mark in text for mark in quoted):
        return '"' + text.replace('"', '""') + '"'
    return text


def _looks_like_formula(text: str) -> bool:
    if not _FORMULA.match(text):
        return False
    bare = text.lstrip("'")
    return bare not in ("+", "-") and bool(np.isnan(number_of(bare)))
