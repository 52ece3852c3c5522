"""Drop-down lists, kept in step with choices that come and go."""

from collections.abc import Iterable, Mapping

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QComboBox

from id3desk.gui.toolkit.look import translated


def drop_down(name: str, title: str) -> QComboBox:
    made = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
    made.setObjectName(name)
    translated(made, made.setAccessibleName, title)
    return made


def offer(combo: QComboBox, choices: Mapping[str, str] | Iterable[str], chosen: str | None) -> bool:
    """Show these titles, by their keys if they have any, and send no signal.

    Says whether the list had to change. One that is the same is left alone, as it may be open.
    """
    pairs = list(choices.items()) if isinstance(choices, Mapping) else [(t, t) for t in choices]
    differs = pairs != [(combo.itemData(n), combo.itemText(n)) for n in range(combo.count())]
    with QSignalBlocker(combo):
        if differs:
            combo.clear()
            for key, title in pairs:
                combo.addItem(title, key)
        keys = [key for key, _title in pairs]
        if chosen is None or chosen in keys:
            combo.setCurrentIndex(-1 if chosen is None else keys.index(chosen))
        elif combo.isEditable():
            combo.setEditText(chosen)
    return differs
