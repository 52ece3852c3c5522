"""The version, and the licences of what the program is built with."""

from PySide6.QtWidgets import QComboBox, QDialog, QLabel, QPlainTextEdit, QWidget

from id3desk import __version__
from id3desk.drawing.fonts import font
from id3desk.gui.toolkit.look import translated
from id3desk.gui.toolkit.widgets import button, column, label, row
from id3desk.i18n import N_
from id3desk.paths import RESOURCES


class AboutDialog(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setObjectName("about")
        translated(self, self.setWindowTitle, N_("About ID3 Desk"))
        logo, name = QLabel(), label(style="display")
        logo.setPixmap(parent.windowIcon().pixmap(56, 56))
        name.setText(f"ID3 Desk {__version__}")
        motto = label(N_("For learning and teaching decision trees. It never uses the network."))
        # A build adds one for each library that it holds.
        paths = sorted((RESOURCES / "licences").iterdir(), key=lambda path: path.name.casefold())
        self.components, self.licence = QComboBox(), QPlainTextEdit(readOnly=True)
        self.licence.setTabChangesFocus(True)
        self.licence.setFont(font(12))
        translated(self, self.components.setAccessibleName, N_("Built with"))
        translated(self, self.licence.setAccessibleName, N_("Licence"))
        self.components.currentIndexChanged.connect(
            lambda place: self.licence.setPlainText(paths[place].read_text(encoding="utf-8"))
        )
        self.components.addItems([path.stem for path in paths])
        self.components.setCurrentText("Qt")
        self.setLayout(
            column(
                row(logo, column(name, motto, spacing=0), None, spacing=14),
                row(label(N_("Built with")), self.components, None),
                self.licence,
                row(None, button(N_("Close"), self.close)),
                spacing=10,
                margins=(16, 14, 16, 14),
            )
        )
        self.resize(700, 440)
