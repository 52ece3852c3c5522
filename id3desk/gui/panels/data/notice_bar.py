"""The notices above the table, each with its one-click remedies."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QWidget

from id3desk.explain.many_values import SettingsRemedy
from id3desk.files.columns import LAST_COLUMN
from id3desk.gui.state.document import Document
from id3desk.gui.state.results import Results
from id3desk.gui.state.selection import Selection
from id3desk.gui.toolkit.actions import menu_text
from id3desk.gui.toolkit.look import follow
from id3desk.gui.toolkit.widgets import button, clear, column, label, row
from id3desk.i18n import _
from id3desk.table.notice import Notice

_SHOWN_AT_FIRST = 2
_MOST_SHOWN = 6


class NoticeBar(QWidget):
    remedy_chosen = Signal(object)

    def __init__(self, document: Document, results: Results, selection: Selection) -> None:
        super().__init__()
        self.setObjectName("notices")
        self._document, self._results, self._selection = document, results, selection
        self._dismissed: set[str] = set()
        self._page = 0
        """0 shows the first few notices; each later page shows more, and the last leads back."""
        self._notices: dict[str, Notice] = {}
        self._said: list[str] = []
        self._in_lesson = False
        self._lines = column(spacing=3, margins=(7, 0, 7, 0))
        self.setLayout(self._lines)
        document.replaced.connect(self._start_afresh)
        document.source_changed.connect(self._refresh)
        results.summary_changed.connect(self._refresh)
        selection.tree_changed.connect(self._follow_lesson)
        document.view.keep(
            "dismissed",
            lambda: sorted(self._dismissed),
            lambda keys: self._dismissed.update(map(str, keys)),
        )
        follow(self, self._refresh)

    def _start_afresh(self) -> None:
        self._dismissed, self._page, self._said = set(), 0, []
        self._refresh()

    def _follow_lesson(self) -> None:
        if self._in_lesson != self._selection.is_led:
            self._in_lesson = self._selection.is_led
            self._refresh()

    def _refresh(self) -> None:
        table, of_reading = self._document.table, self._document.reading.notices
        if table.target is not None and table.columns[table.target].heading.role_chosen:
            of_reading = tuple(each for each in of_reading if each.key != LAST_COLUMN)
        every = (*of_reading, *self._results.summary.notices)
        self._notices = {
            each.key: each
            for each in every
            if each.key not in self._dismissed and not (each.tells_a_split and self._in_lesson)
        }
        if len(self._notices) <= max((self._page - 1) * _MOST_SHOWN, _SHOWN_AT_FIRST):
            self._page = 0
        stop = self._page * _MOST_SHOWN or _SHOWN_AT_FIRST
        shown = list(self._notices.values())[max(stop - _MOST_SHOWN, 0) : stop]
        hidden = max(len(self._notices) - stop, 0)
        said = [*(notice.say() for notice in shown), str((hidden, self._page))]
        if said == self._said:
            return  # Most edits change no notice, and rebuilding would make the table jump.
        self._said = said
        clear(self._lines)
        for notice in shown:
            self._lines.addWidget(self._line(notice))
        if hidden or self._page:
            more = button("", self._expand, "link")
            more.setText(
                _("More notices: {count:,}", count=hidden) if hidden else _("Fewer notices")
            )
            self._lines.addWidget(more)
        self.setVisible(bool(shown))

    def _line(self, notice: Notice) -> QFrame:
        text = label(style="small", wrap=True)
        text.setText(notice.say()[:400])
        text.setMinimumWidth(120)
        layout = row(text, spacing=2, margins=(8, 3, 2, 3))
        layout.setStretchFactor(text, 1)
        for place, remedy in enumerate(notice.remedies):
            link = button("", partial(self._choose, notice.key, place), "link")
            link.setText(menu_text(remedy.label()))
            layout.addWidget(link)
        close = button("", partial(self._dismiss, notice.key), "link")
        close.setText("×")
        close.setAccessibleName(_("Dismiss"))
        layout.addWidget(close)
        frame = QFrame()
        frame.setProperty("look", "notice")
        frame.setLayout(layout)
        return frame

    def _choose(self, key: str, place: int) -> None:
        remedy = self._notices[key].remedies[place]
        if isinstance(remedy, SettingsRemedy):
            self._document.configure(remedy.label(), remedy.change(self._document.settings))
        else:
            self.remedy_chosen.emit(remedy)

    def _dismiss(self, key: str) -> None:
        self._dismissed.add(key)
        self._refresh()

    def _expand(self) -> None:
        self._page += 1
        self._refresh()
