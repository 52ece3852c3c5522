"""The menu under a column's heading."""

from PySide6.QtWidgets import QMenu

from id3desk.gui.state.document import Document
from id3desk.gui.toolkit.actions import add_choice
from id3desk.i18n import _
from id3desk.table.edits import describe, set_role
from id3desk.table.table import Kind, Role


def add_role_and_kind(menu: QMenu, document: Document, index: int) -> None:
    column = document.table.columns[index]
    heading = column.heading

    def give(role: Role) -> None:
        if role is not heading.role:
            document.edit(_("Change Role"), set_role(document.table, [index], role))

    def read_as(kind: Kind) -> None:
        if kind is not heading.kind or not heading.settled:
            document.edit(_("Change Kind"), describe(document.table, index, kind=kind))

    add_choice(menu, _("&Feature"), heading.role is Role.FEATURE, lambda: give(Role.FEATURE))
    add_choice(menu, _("&Target"), heading.role is Role.TARGET, lambda: give(Role.TARGET))
    add_choice(menu, _("&Ignored"), heading.role is Role.IGNORED, lambda: give(Role.IGNORED))
    add_choice(
        menu,
        _("Marks the &Held-out Rows"),
        heading.role is Role.HELD_OUT,
        lambda: give(Role.HELD_OUT),
    )
    menu.addSeparator()
    # A target's values are always classes.
    free = heading.role is not Role.TARGET
    number = free and heading.kind is Kind.NUMBER
    could = free and (number or column.census.number_rows > 0 or not column.census.word_rows)
    add_choice(menu, _("&Category"), not number, lambda: read_as(Kind.CATEGORY), free)
    add_choice(menu, _("&Number"), number, lambda: read_as(Kind.NUMBER), could)

    def switch(text: str, **change: bool) -> None:
        edit = describe(document.table, index, **change)
        add_choice(
            menu, text, not all(change.values()), lambda: document.edit(_("Change Kind"), edit)
        )

    if not number:
        switch(_("&Keep Letter Case"), keep_case=not column.categories.matching.keep_case)
    elif column.census.decimal_comma or heading.decimal_comma is not None:
        switch(_("Decimal Commas"), decimal_comma=not column.census.decimal_comma)
