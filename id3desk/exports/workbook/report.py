"""What goes into the workbook, and the notes that say what was left out."""

from id3desk.engine.criteria import ClassImpurity
from id3desk.engine.data import Dataset
from id3desk.engine.search.ranking import rank
from id3desk.engine.settings import Settings
from id3desk.engine.splits import OrdinalCut
from id3desk.errors import InputError
from id3desk.explain import about_ranking
from id3desk.exports.workbook.book import Book, Formula
from id3desk.exports.workbook.data_sheet import DataSheet
from id3desk.exports.workbook.tally import ClassCounts, Sums, Tally
from id3desk.exports.workbook.threshold_sheet import best_threshold
from id3desk.exports.workbook.working_sheet import WorkingSheet, first_table_row
from id3desk.i18n import _, listed
from id3desk.progress import Progress
from id3desk.table.values import Nominal, Numbers

_MOST_ROWS, _MOST_FEATURES, _MOST_VALUES, _MOST_CLASSES = 5000, 25, 40, 12
_MOST_SEARCHED_ROWS = 300
"""The search for a threshold costs the square of the rows."""


def formula_workbook(data: Dataset, settings: Settings, progress: Progress) -> bytes:
    if len(data.classes) > _MOST_CLASSES:
        raise InputError(
            _(
                "A workbook of formulas takes at most {count} classes; use .docx or .pdf.",
                count=_MOST_CLASSES,
            )
        )
    sample = data.training.take(slice(_MOST_ROWS))
    rows, plain = sample.rows, Settings(settings.criterion, mean_filter=settings.mean_filter)
    ranked = rank(data, plain, sample, progress).candidates
    usable = [
        each
        for each in ranked
        if not isinstance(each.feature, Nominal) or len(each.feature.values) <= _MOST_VALUES
    ]
    candidates = about_ranking.in_column_order(usable[:_MOST_FEATURES])
    searches = len(rows) <= _MOST_SEARCHED_ROWS
    notes = [
        _(
            "Change a cell on the Data sheet, and every figure here follows. "
            "Leave a missing value empty."
        )
    ]
    if len(rows) < len(data.rows):
        notes.append(
            _(
                "Only the first {shown:,} of {rows:,} rows are here, so the figures are theirs.",
                shown=len(rows),
                rows=len(data.rows),
            )
        )
    if left_out := [name for name in data.names if name not in {each.name for each in candidates}]:
        notes.append(_("Left out: {names}.", names=listed(left_out, 12)))
    if not searches and any(each.threshold is not None for each in candidates):
        notes.append(
            _("With this many rows the thresholds are fixed numbers, which you can overtype.")
        )
    if settings != plain or any(isinstance(each.split, OrdinalCut) for each in candidates):
        notes.append(
            _(
                "This is the plain criterion, without the tree's limits, "
                "other rules or choices by hand."
            )
        )
    if any(each.missing for each in candidates):
        notes.append(
            _(
                "With missing values, a feature is scored on the Known rows, "
                "and scaled by their share."
            )
        )
    book = Book()
    sheet = book.add_sheet(_("Working"))
    features = [data.features[each.index] for each in candidates]
    data_sheet = DataSheet(book.add_sheet(_("Data")), [*features, data.target], sample)
    top = first_table_row(len(notes), len(candidates))
    tally: Tally
    if isinstance(data.target, Numbers):
        tally = Sums(data_sheet, data.target, settings.impurity)
    else:
        assert isinstance(settings.impurity, ClassImpurity)
        tally = ClassCounts(data_sheet, data.target, settings.impurity, sheet, top)
    working = WorkingSheet(sheet, tally, plain, notes, top)
    scores = []
    for place, (each, feature) in enumerate(zip(candidates, features, strict=True)):
        progress(place / len(candidates))
        cut: Formula | float | None = each.threshold
        if searches and isinstance(feature, Numbers):
            trials = book.add_sheet(_("Thresholds") + f" {place + 1}")
            cut = best_threshold(trials, feature, tally)
        scores.append(working.add_feature(feature, cut))
    working.add_ranking([each.name for each in candidates], scores)
    return book.content()
