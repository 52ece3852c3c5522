"""A palette as Qt's widgets take it."""

from PySide6.QtGui import QColor, QPalette

from id3desk.drawing.palette import Palette, mix
from id3desk.paths import RESOURCES


def qt_palette(colours: Palette) -> QPalette:
    palette, role = QPalette(QColor(colours.card), QColor(colours.window)), QPalette.ColorRole
    inks = (role.WindowText, role.Text, role.ButtonText, role.ToolTipText, role.HighlightedText)
    for roles, colour in (
        (inks, colours.text),
        ((role.Base, role.AlternateBase, role.ToolTipBase), colours.card),
        ((role.Highlight,), colours.selected),
        ((role.Link, role.Accent), colours.accent),
        ((role.PlaceholderText,), colours.muted),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for ink in inks:
        palette.setColor(QPalette.ColorGroup.Disabled, ink, QColor(colours.edge))
    return palette


def style_sheet(c: Palette) -> str:
    arrow = (RESOURCES / "icons" / "arrow-down.svg").as_posix()
    return f"""
    QMenuBar, QToolBar {{ background: {c.card}; border: none; }}
    QMenuBar::item {{ padding: 3px 9px; }}
    QMenuBar::item:selected, QMenu::item:selected {{ background: {c.selected}; }}
    QMenu {{ background: {c.card}; border: 1px solid {c.edge}; padding: 4px; }}
    QMenu::item {{ padding: 5px 22px 5px 14px; }}
    QMenu::item:disabled {{ color: {c.edge}; }}
    QMenu::separator {{ height: 1px; background: {c.rule}; margin: 4px 6px; }}
    QToolBar {{ border-bottom: 1px solid {c.rule}; padding: 2px 8px 5px; spacing: 4px; }}
    QToolButton {{ border: 1px solid transparent; border-radius: 6px; padding: 4px 7px; }}
    QToolButton:hover, QPushButton:hover {{ background: {c.marked}; }}
    QToolButton[popupMode="2"] {{ padding-right: 18px; }}
    QToolButton::menu-indicator {{
        image: url("{arrow}"); subcontrol-position: right center; right: 4px; width: 10px;
    }}
    QPushButton, QComboBox, QLineEdit {{
        background: {c.card}; border: 1px solid {c.rule}; border-radius: 6px; padding: 4px 10px;
    }}
    QPushButton:focus, QToolButton:focus, QComboBox:focus, QLineEdit:focus {{
        border-color: {c.accent}; outline: none;
    }}
    QLineEdit, QComboBox QAbstractItemView {{
        selection-background-color: {c.selected}; selection-color: {c.text};
    }}
    QComboBox {{ combobox-popup: 0; selection-background-color: {c.selected}; }}
    QComboBox::drop-down {{ border: none; width: 22px; }}
    QComboBox::down-arrow {{ image: url("{arrow}"); width: 10px; }}
    QTableView QLineEdit {{ border: 2px solid {c.accent}; border-radius: 0; padding: 0 4px; }}
    *[look="primary"] {{ background: {c.accent}; color: {c.on_accent}; padding: 4px 14px; }}
    *[look="primary"]:hover {{ background: {mix(c.accent, c.text, 0.85).name()}; }}
    *[look="primary"]:focus {{ border-color: {c.text}; }}
    *[look="primary"]:disabled {{ background: {c.rule}; color: {c.muted}; }}
    QPushButton[look="link"] {{
        background: transparent; border-color: transparent; color: {c.accent};
        padding: 1px 4px; font-size: 13px; text-align: left;
    }}
    QPushButton[look="link"]:hover {{ text-decoration: underline; }}
    QPushButton[look="link"]:focus {{ border-color: {c.accent}; }}
    QPushButton[look="small"] {{ padding: 2px 9px; font-size: 13px; }}
    QPushButton[look="menu"] {{ padding: 2px 22px 2px 9px; font-size: 13px; }}
    QPushButton::menu-indicator {{
        image: url("{arrow}"); subcontrol-position: right center; right: 7px; width: 10px;
    }}
    QLabel[look="sentence"] {{ font-size: 15px; color: {c.accent}; }}
    QPushButton[look="tile"] {{ padding: 0; border-radius: 8px; }}
    QFrame[look="card"] {{
        background: {c.card}; border: 1px solid {c.rule}; border-radius: 8px;
    }}
    QFrame[look="card"][focused="true"] {{ border-color: {c.accent}; }}
    QCheckBox::indicator:unchecked {{
        width: 12px; height: 12px; border: 1px solid {c.edge}; background: {c.card};
    }}
    QComboBox QAbstractItemView {{ border: 1px solid {c.edge}; }}
    QFrame[look="notice"] {{ background: {c.notice}; border-radius: 6px; }}
    QFrame[look="drop"] {{
        background: {c.card}; border: 2px dashed {c.edge}; border-radius: 12px;
    }}
    QLabel[look="title"] {{ font-size: 15px; font-weight: bold; }}
    QLabel[look="display"] {{ font-size: 26px; font-weight: bold; }}
    QLabel[look="muted"] {{ color: {c.muted}; font-size: 13px; }}
    QLabel[look="small"] {{ font-size: 13px; }}
    QTableView, QGraphicsView, QScrollArea, QPlainTextEdit {{ border: none; }}
    QScrollArea, QScrollArea > QWidget > QWidget[look="plain"] {{ background: transparent; }}
    QHeaderView, QHeaderView::section, QTableCornerButton::section {{
        background: {c.card}; color: {c.muted}; border: none; font-size: 12px;
    }}
    QHeaderView::section {{ padding: 0 4px; }}
    QTabWidget::pane {{ border: none; }}
    QTabBar {{ font-size: 15px; font-weight: bold; }}
    QTabBar::tab {{
        color: {c.muted}; padding: 4px 0; margin-right: 16px; border-bottom: 2px solid transparent;
    }}
    QTabBar::tab:selected {{ color: {c.text}; border-color: {c.accent}; }}
    QTabBar::tab:disabled:!selected {{ color: {c.rule}; }}
    QDialogButtonBox {{ dialogbuttonbox-buttons-have-icons: 0; }}
    QDialogButtonBox QPushButton {{ padding: 4px 16px; }}
    QPlainTextEdit#code {{ font-family: Consolas, Menlo, "DejaVu Sans Mono"; font-size: 13px; }}
    QDialog {{ background: {c.card}; }}
    QSplitter::handle {{ background: transparent; }}
    QStatusBar::item {{ border: none; }}
    QProgressBar {{ background: {c.rule}; border: none; border-radius: 3px; max-height: 6px; }}
    QProgressBar::chunk {{ background: {c.accent}; border-radius: 3px; }}
    #map-depth {{ min-height: 20px; }}
    #map-depth::groove:horizontal {{ height: 4px; border-radius: 2px; background: {c.edge}; }}
    #map-depth::sub-page:horizontal {{ border-radius: 2px; background: {c.accent}; }}
    #map-depth::handle:horizontal {{
        width: 12px; margin: -6px 0; border-radius: 8px;
        background: {c.card}; border: 2px solid {c.accent};
    }}
    #map-depth::handle:horizontal:focus {{ background: {c.accent}; }}
    QScrollBar {{ background: transparent; width: 12px; height: 12px; }}
    QScrollBar::handle {{ background: {c.edge}; border-radius: 3px; margin: 3px; }}
    QScrollBar::handle:vertical {{ min-height: 28px; }}
    QScrollBar::handle:horizontal {{ min-width: 28px; }}
    QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
    QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
    QAbstractScrollArea::corner {{ background: transparent; border: none; }}
    QToolTip {{ background: {c.card}; color: {c.text}; border: 1px solid {c.edge}; padding: 4px; }}
    """
