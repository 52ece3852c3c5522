"""Actions and menus, with their keys and their translated titles."""

import sys
from collections.abc import Callable, Iterable

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import (
    QMenu,
    QWidget,
)

from id3desk.gui.toolkit.look import translated

Shortcut = QKeySequence.StandardKey | str
Entry = QAction | QMenu | None
"""None stands for a separator."""
# Qt turns Ctrl into Command there. Command-H hides, Command-M minimises, and F11 shows the desktop.
_ON_A_MAC: dict[Shortcut, tuple[str, ...]] = {
    "Ctrl+H": ("Ctrl+Alt+F",),
    "Ctrl+M": ("Ctrl+Shift+M",),
    "Ctrl+Y": (),
    "Ctrl+Del": ("Ctrl+Backspace",),
    "F11": ("Ctrl+Meta+F",),
}


def menu_text(text: str) -> str:
    """Users' text for a menu or button, where & would otherwise mark a shortcut."""
    line = " ".join(text.split())
    return (line if len(line) <= 60 else line[:59] + "…").replace("&", "&&")


def action(owner: QObject, template: str, run: Callable[[], object], *keys: Shortcut) -> QAction:
    made = QAction(owner)
    translated(made, made.setText, template)
    made.triggered.connect(lambda: run())
    # Or macOS would move it to the program's own menu if its text starts like "Set up" or "Exit".
    made.setMenuRole(QAction.MenuRole.NoRole)
    if sys.platform == "darwin":
        keys = tuple(each for key in keys for each in _ON_A_MAC.get(key, (key,)))
    sequences = [
        sequence
        for key in keys
        for sequence in (
            [QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key)
        )
    ]
    # A sequence that is listed twice would be ambiguous, and never fire.
    made.setShortcuts(list({sequence.toString(): sequence for sequence in sequences}.values()))
    return made


def add_choice(
    menu: QMenu, text: str, chosen: bool, run: Callable[[], object], enabled: bool = True
) -> None:
    choice = menu.addAction(text)
    choice.setCheckable(True)
    choice.setChecked(chosen)
    choice.setEnabled(enabled)
    choice.triggered.connect(lambda: run())


def add_entries(menu: QMenu, entries: Iterable[Entry]) -> None:
    for entry in entries:
        if entry is None:
            menu.addSeparator()
        else:
            menu.addAction(entry.menuAction() if isinstance(entry, QMenu) else entry)


def menu(parent: QWidget, title: str, entries: Iterable[Entry] = ()) -> QMenu:
    made = QMenu(parent)
    translated(made, made.setTitle, title)
    add_entries(made, entries)
    return made


def live_menu(parent: QWidget, title: str, fill: Callable[[QMenu], object]) -> QMenu:
    """A menu that is filled anew each time it opens."""
    made = menu(parent, title)

    def refill() -> None:
        for submenu in made.findChildren(QMenu):
            submenu.deleteLater()
        made.clear()
        fill(made)

    made.aboutToShow.connect(refill)
    return made
