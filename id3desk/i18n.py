"""One gettext catalogue for the window, the command line and exports."""

import gettext
import os
import re
import sys
from collections.abc import Iterable, Mapping

from id3desk.paths import RESOURCES

LANGUAGES = {"en": "English", "zh": "简体中文"}

_language = "en"
_catalogue = gettext.NullTranslations()
_terms: Mapping[str, str] = {}


def set_language(code: str) -> None:
    global _language, _catalogue
    _language = code
    _catalogue = (
        gettext.translation("id3desk", RESOURCES / "locale", ["zh_CN"])
        if code == "zh"
        else gettext.NullTranslations()
    )


def set_terms(terms: Mapping[str, str]) -> None:
    """Have a textbook's own words stand for some of the catalogue's."""
    global _terms
    _terms = terms


def _in_terms(template: str) -> str:
    """Done before the fields are filled in, so that the user's own text is never reworded."""
    terms = _terms
    return re.sub("|".join(terms), lambda found: terms[found[0]], template) if terms else template


def language() -> str:
    return _language


def system_locale() -> str:
    """The system's own locale, such as `zh_CN.UTF-8`, whatever language is being spoken."""
    variables = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    return next(filter(None, variables), None) or _locale_in_settings()


def _locale_in_settings() -> str:
    """Windows and the Finder start a program without those variables."""
    name = ""
    if sys.platform == "win32":
        import ctypes

        # The "language for non-Unicode programs", which is also how Excel encodes a CSV file.
        buffer = ctypes.create_unicode_buffer(85)
        ctypes.windll.kernel32.GetSystemDefaultLocaleName(buffer, len(buffer))
        name = buffer.value
    elif sys.platform == "darwin":
        import subprocess

        command = ["/usr/bin/defaults", "read", "-g", "AppleLocale"]
        name = subprocess.run(command, capture_output=True, text=True).stdout.strip()
    return name


def language_of(locale_name: str) -> str:
    """The language to speak for a locale such as `zh_CN` or `zh-Hant-TW`."""
    return "zh" if locale_name.lower().startswith("zh") else "en"


def is_simplified_chinese(locale_name: str) -> bool:
    return bool(re.match(r"zh(?![-_](hant|tw|hk|mo))", locale_name, re.IGNORECASE))


def translate(text: str) -> str:
    return _in_terms(_catalogue.gettext(text))


def _(template: str, /, **fields: object) -> str:
    """Translate a template and fill in its `{fields}`."""
    return translate(template).format(**fields)


def ngettext(singular: str, plural: str, n: float, /, **fields: object) -> str:
    """As `_`, for a template whose wording depends on `{n}`."""
    count = f"{n:,.0f}" if n == round(n) else f"{n:,.3f}".rstrip("0").rstrip(".")
    template = _catalogue.ngettext(singular, plural, 1 if count == "1" else 2)
    return _in_terms(template).format(n=count, **fields)


def N_(template: str) -> str:
    """Mark a template for the catalogue, to be translated when it is shown."""
    return template


def _cut_short(items: Iterable[object], most: int | None) -> list[str]:
    texts = [str(item) for item in items]
    return [*texts[:most], "…"] if most is not None and len(texts) > most else texts


def listed(items: Iterable[object], most: int | None = None) -> str:
    """Items with the language's list comma between them, cut short after `most`."""
    return ("、" if _language == "zh" else ", ").join(_cut_short(items, most))


def named(names: Iterable[str], most: int | None = None) -> str:
    """The user's names within a sentence. Chinese quotes each, and so needs no comma."""
    if _language == "zh":
        quoted = _cut_short((f"“{name}”" for name in names), most)
        # A line can break between two Chinese characters or at a space, but not between quotes.
        needs_spaces = len(quoted) > 2 and not re.search("[一-鿿]{2}", "".join(quoted))
        return (" " * needs_spaces).join(quoted)
    return listed(names, most)


def clauses(parts: Iterable[str], most: int | None = None) -> str:
    """As `listed`, for parts that each say something: Chinese has another comma for those."""
    return ("，" if _language == "zh" else ", ").join(_cut_short(parts, most))


def sentences(parts: Iterable[str]) -> str:
    """Sentences run together as the language does it."""
    return ("" if _language == "zh" else " ").join(part for part in parts if part)
