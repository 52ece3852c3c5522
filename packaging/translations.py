"""Bring the Chinese catalogue up to date with the source, and compile it."""

import sys
from pathlib import Path

from babel.messages import extract, mofile, pofile
from babel.messages.catalog import Catalog

ROOT = Path(__file__).resolve().parent.parent
CATALOGUE = ROOT / "resources" / "locale" / "zh_CN" / "LC_MESSAGES" / "id3desk.po"


def source_messages() -> list[str | tuple[str, ...]]:
    found = extract.extract_from_dir(
        ROOT / "id3desk", keywords={"_": None, "N_": None, "ngettext": (1, 2)}
    )
    return list(dict.fromkeys(message for _file, _line, message, _comments, _context in found))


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
