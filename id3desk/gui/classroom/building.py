"""Build by hand: the user's own decision at the selected node."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QInputDialog, QMenu, QWidget

from id3desk.engine.search.candidates import Candidate
from id3desk.engine.search.ranking import Ranking
from id3desk.engine.tree import Reason
from id3desk.errors import InputError
from id3desk.explain import about_ranking
from id3desk.gui.state.deciding import decide
from id3desk.gui.state.document import Document
from id3desk.gui.state.lesson import LessonState
from id3desk.gui.state.selection import Selection
from id3desk.gui.toolkit.actions import add_choice, menu_text
from id3desk.i18n import _
from id3desk.table.values import Numeric

_MOST_LISTED = 25


def _ask_threshold(
    document: Document,
    selection: Selection,
    parent: QWidget,
    ranking: Ranking,
    candidate: Candidate,
) -> None:
    name, best, tried = candidate.name, candidate.threshold or 0.0, ranking.tried(candidate)
    dialog = QInputDialog(parent)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setWindowTitle(name)
    feature = candidate.feature
    assert isinstance(feature, Numeric) and tried and tried.thresholds is not None
    cuts = tried.thresholds
    low, high = feature.brief(cuts[0]), feature.brief(cuts[-1])
    dialog.setLabelText(_("Threshold, from {low} to {high}", low=low, high=high))
    dialog.setTextValue(feature.spell(best))

    def take(text: str) -> None:
        try:
            decide(document, selection, name, float(feature.encode([text])[0]))
        except InputError as error:
            document.refused.emit(str(error))

    dialog.textValueSelected.connect(take)
    dialog.open()


def fill_building_menu(
    document: Document,
    selection: Selection,
    lesson: LessonState,
    guess: Callable[[], object],
    menu: QMenu,
) -> None:
    focus = selection.focus
    if not focus or not lesson.allowed.building:
        menu.addAction(_("Nothing to build on now")).setEnabled(False)
        return
    ranking, settings, route = focus.ranking, document.settings, focus.tree.route(focus.node)
    figure, parent = about_ranking.columns(ranking)[-1], menu.parentWidget() or menu
    for each in ranking.candidates[:_MOST_LISTED]:
        text = (
            _("Split on {name}", name=menu_text(about_ranking.candidate_name(each)))
            + "\t"
            + figure.text(each)
        )
        add_choice(
            menu,
            text,
            each is ranking.chosen,
            partial(decide, document, selection, each.name),
            each is not ranking.chosen,
        )
    numbers = [
        each for each in ranking.candidates[:_MOST_LISTED] if isinstance(each.feature, Numeric)
    ]
    if numbers:
        thresholds = menu.addMenu(_("Split at Another &Threshold"))
        for each in numbers:
            ask = partial(_ask_threshold, document, selection, parent.window(), ranking, each)
            thresholds.addAction(menu_text(each.name) + "...", ask)
    is_leaf = focus.tree.is_leaf(focus.node) and ranking.reason is not Reason.UNDECIDED
    add_choice(
        menu, _("Make a &Leaf"), is_leaf, partial(decide, document, selection, None), not is_leaf
    )
    method = focus.tree.settings.method.upper()
    for text, wanted in (
        (
            _("&Undo the Choice at This Node"),
            settings.deciding(route, None) if focus.node in focus.tree.hand else settings,
        ),
        ("", settings),
        (_("Start from a &Bare Root"), replace(settings, hand=(), finish=False)),
        (_("Let {method} &Finish the Rest", method=method), replace(settings, finish=True)),
        (_("Back to {method}'s &Own Tree", method=method), settings.unaided),
    ):
        if text:
            change = partial(document.configure, _("Build by Hand"), wanted)
            menu.addAction(text, change).setEnabled(wanted != settings)
        else:
            menu.addSeparator()
    menu.addSeparator()
    menu.addAction(_("&Guess from a Bare Root, with the Scores Hidden"), guess)
