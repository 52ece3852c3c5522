"""The language, colours and notation in force, and keeping widgets in step with them."""

from collections.abc import Callable
from functools import cache

from PySide6.QtCore import QLibraryInfo, QLocale, QObject, Qt, QTranslator, Signal, Slot
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication

from id3desk.drawing.fonts import font
from id3desk.drawing.palette import DARK, LIGHT, Palette
from id3desk.explain.notation import DECIMALS, DEFAULT, DEFAULT_DECIMALS, NOTATIONS, set_notation
from id3desk.gui.toolkit.storage import preferences
from id3desk.gui.toolkit.style import qt_palette, style_sheet
from id3desk.i18n import LANGUAGES, _, language_of, set_language

SYSTEM = "system"


class Look(QObject):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.palette: Palette = LIGHT
        self.language = self.theme = SYSTEM
        self.notation, self.decimals = DEFAULT, str(DEFAULT_DECIMALS)
        self._qt_texts = QTranslator(self)
        QApplication.setStyle("Fusion")
        QApplication.setFont(font(14))
        # Windows and macOS give these fonts of their own.
        for kind in ("QMenuBar", "QMenu", "QHeaderView", "QAbstractItemView", "QMessageBox"):
            QApplication.setFont(font(14), kind)  # type: ignore[arg-type]
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply)

    def restore(self, language: str | None = None) -> None:
        """Take up the saved choices. `language` overrules them for this run only."""
        self.language = language or str(preferences().value("language", SYSTEM))
        self.theme = str(preferences().value("theme", SYSTEM))
        self.notation = str(preferences().value("notation", DEFAULT))
        self.decimals = str(preferences().value("decimals", DEFAULT_DECIMALS))
        self._apply()

    def choose(self, setting: str, choice: str) -> None:
        """Set and remember `language`, `theme`, `notation` or `decimals`."""
        setattr(self, setting, choice)
        preferences().setValue(setting, choice)
        self._apply()

    @Slot()
    def _apply(self) -> None:
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        system = language_of(next(iter(QLocale.system().uiLanguages()), ""))
        language = self.language if self.language in LANGUAGES else system
        set_language(language)
        digits = int(self.decimals) if self.decimals in map(str, DECIMALS) else DEFAULT_DECIMALS
        set_notation(self.notation if self.notation in NOTATIONS else DEFAULT, digits)
        app.removeTranslator(self._qt_texts)
        folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
        if language == "zh" and self._qt_texts.load("qtbase_zh_CN", folder):
            app.installTranslator(self._qt_texts)
        system_dark = app.styleHints().colorScheme() == Qt.ColorScheme.Dark
        self.palette = (
            DARK if self.theme == "dark" or (self.theme == SYSTEM and system_dark) else LIGHT
        )
        if app.styleSheet() != (sheet := style_sheet(self.palette)):
            app.setPalette(qt_palette(self.palette))
            app.setStyleSheet(sheet)
        self.changed.emit()


@cache
def look() -> Look:
    return Look()


class _Follower(QObject):
    """Lives and dies with its owner, which ends the connection."""

    def __init__(self, owner: QObject, update: Callable[[], object]) -> None:
        super().__init__(owner)
        self._update = update
        look().changed.connect(self.run)

    @Slot()
    def run(self) -> None:
        self._update()


def follow(owner: QObject, update: Callable[[], object]) -> None:
    """Call `update` now, and whenever the language or the colours change."""
    _Follower(owner, update).run()


def translated(owner: QObject, setter: Callable[[str], object], template: str) -> None:
    follow(owner, lambda: setter(_(template)))
