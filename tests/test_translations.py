import re
import runpy
from pathlib import Path

from PySide6.QtGui import QRawFont

from id3desk import i18n
from id3desk.drawing.fonts import font

SCRIPT = runpy.run_path(Path(__file__).parent.parent / "packaging" / "translations.py")


def test_every_message_has_compiled_chinese_with_the_same_fields_in_the_bundled_font(qapp):
    i18n.set_language("zh")
    catalogue, glyphs = SCRIPT["read_catalogue"](), QRawFont.fromFont(font(14))
    for message in SCRIPT["source_messages"]():
        if isinstance(message, str):
            english, chinese = message, i18n._catalogue.gettext(message)
        else:
            english, chinese = message[0], i18n._catalogue.ngettext(*message, 2)
        assert english in catalogue, "Run packaging/translations.py"
        assert chinese == "".join(catalogue[english].string) != ""
        assert sorted(re.findall("{.*?}", english)) == sorted(re.findall("{.*?}", chinese))
        assert all(glyphs.supportsCharacter(ord(char)) for char in chinese + english if char > " ")
