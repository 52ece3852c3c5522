"""Where the bundled examples, translations, icon and font are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent

# A wheel carries resources/ inside the package; a checkout has it alongside.
RESOURCES = (_PACKAGE if (_PACKAGE / "resources").is_dir() else _PACKAGE.parent) / "resources"
