"""Bring the Chinese catalogue up to date with the source, and compile it."""

import ast
import sys
from pathlib import Path

from babel.messages import mofile, pofile
from babel.messages.catalog import Catalog

ROOT = Path(__file__).resolve().parent.parent
CATALOGUE = ROOT / "resources" / "locale" / "zh_CN" / "LC_MESSAGES" / "id3desk.po"
_TEMPLATES = {"_": 1, "N_": 1, "ngettext": 2}
"""How many of each function's arguments are to be translated."""


def source_messages() -> list[str | tuple[str, ...]]:
    """Babel's own reader misses nested calls, and before Python 3.12 those in f-strings."""
    messages: dict[str | tuple[str, ...], None] = {}
    for path in sorted((ROOT / "id3desk").rglob("*.py"), key=Path.as_posix):
        nodes = ast.walk(ast.parse(path.read_bytes()))
        calls = (node for node in nodes if isinstance(node, ast.Call))
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            given = call.args[: _TEMPLATES.get(getattr(call.func, "id", ""), 0)]
            if texts := [str(each.value) for each in given if isinstance(each, ast.Constant)]:
                messages[texts[0] if len(texts) == 1 else tuple(texts)] = None
    return list(messages)


def read_catalogue() -> Catalog:
    with CATALOGUE.open("rb") as stream:
        return pofile.read_po(stream)


def main() -> int:
    catalogue, template = read_catalogue(), Catalog()
    for message in source_messages():
        template.add(message)
    catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
    with CATALOGUE.open("wb") as stream:
        pofile.write_po(stream, catalogue, width=0, no_location=True, ignore_obsolete=True)
    with CATALOGUE.with_suffix(".mo").open("wb") as stream:
        mofile.write_mo(stream, catalogue)
    untranslated = [each.id for each in catalogue if each.id and not any(each.string or "")]
    for text in untranslated:
        print("Untranslated:", repr(text))
    return 1 if untranslated else 0


if __name__ == "__main__":
    sys.exit(main())
