"""The menu bar."""

from __future__ import annotations

from functools import partial

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from id3desk.explain.notation import DECIMALS, NOTATIONS
from id3desk.gui.classroom.controls import Classroom
from id3desk.gui.dialogs.launcher import Dialogs
from id3desk.gui.exporting import Exporter
from id3desk.gui.filing.examples import EXAMPLES
from id3desk.gui.filing.opening import Opener
from id3desk.gui.filing.pasting import Paster
from id3desk.gui.filing.saving import Saver
from id3desk.gui.panels.desk import Desk
from id3desk.gui.state.document import Document
from id3desk.gui.state.methods import choose_method, method_in_force, methods_offered
from id3desk.gui.toolkit import storage
from id3desk.gui.toolkit.actions import Entry, action, add_choice, live_menu, menu, menu_text
from id3desk.gui.toolkit.look import SYSTEM, follow, look, translated
from id3desk.i18n import LANGUAGES, N_, _

_Key = QKeySequence.StandardKey


class Menus:
    def __init__(
        self,
        window: QMainWindow,
        document: Document,
        desk: Desk,
        opener: Opener,
        paster: Paster,
        saver: Saver,
        exporter: Exporter,
        classroom: Classroom,
        dialogs: Dialogs,
        stop: QAction,
    ) -> None:
        self._window, self._document, self._desk, self._opener = (
            window,
            document,
            desk,
            opener,
        )
        act, data = partial(action, window), desk.data
        self.open = act(N_("&Open..."), opener.choose_file, _Key.Open)
        self.undo = act(N_("&Undo"), self._document.undo, _Key.Undo)
        self.redo = act(N_("&Redo"), self._document.redo, "Ctrl+Y", _Key.Redo, "Ctrl+Shift+Z")
        self.examples = menu(
            window,
            N_("E&xamples"),
            (act(each.title, partial(opener.open_example, each)) for each in EXAMPLES),
        )
        for each, title in (
            (self.open, N_("Open")),
            (self.examples.menuAction(), N_("Examples")),
            (saver.save, N_("Save")),
            (self.undo, N_("Undo")),
            (self.redo, N_("Redo")),
        ):
            translated(each, each.setIconText, title)
        leave = act(N_("&Quit"), window.close, _Key.Quit, "Ctrl+Q")
        leave.setMenuRole(QAction.MenuRole.QuitRole)
        self._reread = live_menu(window, N_("Rea&d Again"), opener.fill_reread_menu)
        file: list[Entry] = [
            act(N_("&New Table"), opener.open_empty, _Key.New),
            act(N_("New from the &Clipboard"), paster.open_clipboard, "Ctrl+Shift+V"),
            self.open,
            live_menu(window, N_("Open &Recent"), self._fill_recent),
            self.examples,
            self._reread,
            None,
            *saver.actions,
            exporter.menu,
            None,
            leave,
        ]
        editing: list[Entry] = [
            *data.on_cells,
            None,
            *data.finding,
            None,
            menu(window, N_("Copy &Results"), desk.working.copies),
        ]
        moving: list[Entry] = [
            *desk.tree.zoom_actions,
            live_menu(window, N_("Tree &Direction"), desk.tree.fill_directions),
            None,
            desk.fill_action,
        ]
        keys_alone = [
            act(N_("&Next Panel"), partial(desk.focus_next_panel, 1), "F6"),
            act(N_("&Previous Panel"), partial(desk.focus_next_panel, -1), "Shift+F6"),
            dialogs.open_unseen,
        ]
        window.addActions(keys_alone)
        column = live_menu(window, N_("This &Column"), self._fill_column)
        table: list[Entry] = [
            *data.commands.on_rows,
            None,
            *data.commands.on_columns,
            column,
            None,
            *data.showing,
        ]
        method = live_menu(window, N_("&Method"), self._fill_methods)
        tree: list[Entry] = [
            dialogs.open_predict,
            dialogs.open_evaluate,
            dialogs.open_settings,
            method,
            None,
            *desk.tree.fold_actions,
        ]
        language = live_menu(window, N_("&Language / 语言"), self._fill_languages)
        bar: dict[str, list[Entry]] = {
            N_("&File"): file,
            N_("&Edit"): [self.undo, self.redo, None, *editing],
            N_("T&able"): table,
            N_("&Tree"): [*tree, None, stop],
            N_("&Learn"): [
                dialogs.open_entropy,
                None,
                classroom.step,
                classroom.present,
                classroom.build,
                classroom.practise,
                dialogs.open_check,
                None,
                *exporter.for_a_class,
            ],
            N_("&View"): [
                *moving,
                None,
                language,
                live_menu(window, N_("&Colours"), self._fill_themes),
                live_menu(window, N_("No&tation and Decimals"), self._fill_notations),
            ],
            N_("&Help"): [dialogs.open_guide, dialogs.open_about],
        }
        for title, entries in bar.items():
            window.menuBar().addMenu(menu(window, title, entries))
        needing = (*editing, *moving, *table, *tree, *keys_alone)
        self._needing_a_table = [each for each in needing if each and each is not data.paste]
        # A group disables its actions without forgetting their own reasons to be disabled.
        self._changing = QActionGroup(window)
        self._changing.setExclusive(False)
        submenus = (self._reread.menuAction(), method.menuAction())
        for change in (self.undo, self.redo, dialogs.open_settings, *submenus, *data.changing):
            self._changing.addAction(change)
        saving = QActionGroup(window)
        saving.setExclusive(False)
        for each in (*saver.actions, exporter.menu.menuAction(), *exporter.menu.actions()):
            saving.addAction(each)
        lesson = classroom.lesson
        lesson.changed.connect(lambda: saving.setEnabled(lesson.allowed.saving))
        self._document.lock_changed.connect(self._follow_lock)
        self._allow()
        self._document.replaced.connect(self._allow)
        saver.saved.connect(self._allow_rereading)
        self._document.changed.connect(self._name_steps)
        follow(window, self._name_steps)

    def _allow(self) -> None:
        for each in self._needing_a_table:
            each.setEnabled(self._document.is_open)
        self._allow_rereading()

    def _follow_lock(self) -> None:
        self._changing.setDisabled(self._document.locked)

    def _allow_rereading(self) -> None:
        document = self._document
        self._reread.setEnabled(
            bool(document.source.read and document.table.rows and not document.reading.project)
        )

    def _name_steps(self) -> None:
        history = self._document.history
        self.undo.setEnabled(history.canUndo())
        self.redo.setEnabled(history.canRedo())
        self.undo.setText(f"{_('&Undo')} {menu_text(history.undoText())}".strip())
        self.redo.setText(f"{_('&Redo')} {menu_text(history.redoText())}".strip())

    def _fill_recent(self, recent: QMenu) -> None:
        for path in storage.recent_files():
            recent.addAction(menu_text(path.name), partial(self._opener.open_path, path))
        if recent.isEmpty():
            recent.addAction(_("No recent files")).setEnabled(False)

    def _fill_column(self, target: QMenu) -> None:
        data = self._desk.data
        data.fill_column_menu(target, max(data.view.currentIndex().column(), 0))

    def _fill_methods(self, target: QMenu) -> None:
        document = self._document
        for name, title in methods_offered(document).items():
            is_chosen = method_in_force(document) == name
            add_choice(target, title, is_chosen, partial(choose_method, document, name))

    @staticmethod
    def _fill_languages(target: QMenu) -> None:
        for code, name in {SYSTEM: _("Follow the System"), **LANGUAGES}.items():
            add_choice(
                target, name, look().language == code, partial(look().choose, "language", code)
            )

    @staticmethod
    def _fill_themes(target: QMenu) -> None:
        for code, name in {
            SYSTEM: _("Follow the System"),
            "light": _("Light"),
            "dark": _("Dark"),
        }.items():
            add_choice(target, name, look().theme == code, partial(look().choose, "theme", code))

    @staticmethod
    def _fill_notations(target: QMenu) -> None:
        for code, each in NOTATIONS.items():
            add_choice(
                target,
                _(each.title),
                look().notation == code,
                partial(look().choose, "notation", code),
            )
        target.addSeparator()
        for count in DECIMALS:
            text = _("{count} Decimals", count=count)
            add_choice(
                target,
                text,
                look().decimals == str(count),
                partial(look().choose, "decimals", str(count)),
            )
