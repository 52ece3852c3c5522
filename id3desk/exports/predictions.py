"""From a table of cases to a table of predictions."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from id3desk.engine.predict import find_columns, predict_each
from id3desk.engine.tree import Tree
from id3desk.errors import InputError
from id3desk.explain import figures, phrases
from id3desk.files.grid import columns_of
from id3desk.i18n import _, ngettext
from id3desk.progress import Progress, unwatched
from id3desk.table.cells import Cells
from id3desk.table.table import Column, Heading, Table, find_name, usable_names
from id3desk.table.values import Numbers


@dataclass(frozen=True, eq=False)
class BulkResult:
    table: Table
    """The cases' own columns, then the answers."""
    given: int
    summary: str

    @property
    def answers_first(self) -> Table:
        """For a narrow view: the class and its chances, then the case, then the rule and note."""
        columns, given = self.table.columns, self.given
        return Table((*columns[given:-2], *columns[:given], *columns[-2:]), self.table.rows)


def _check_numbers(feature: Numbers, cells: Cells) -> None:
    words = np.isnan(cells.vocabulary.numbers(feature.matching.decimal_comma)) & (cells.counts > 0)
    for code in np.flatnonzero(words):
        try:
            feature.encode([cells.vocabulary.texts[code]])
        except InputError as error:
            row = int(np.argmax(cells.codes == code)) + 1
            raise InputError(_("Case {row}: {problem}", row=row, problem=error)) from None


def cases_in(table: Table, tree: Tree) -> list[dict[int, str]]:
    found = find_columns(table, tree.data, (index for group in tree.order for index in group))
    for index, cells in found.items():
        if isinstance(feature := tree.data.features[index], Numbers):
            _check_numbers(feature, cells)
    columns = {index: cells.texts() for index, cells in found.items()}
    return [{index: texts[row] for index, texts in columns.items()} for row in range(table.rows)]


def _plain_table(names: list[str], columns: list[Cells]) -> Table:
    pairs = zip(usable_names(names), columns, strict=True)
    return Table(tuple(Column(Heading(name), cells) for name, cells in pairs), len(columns[0]))


def case_table(tree: Tree, case: Mapping[int, str]) -> Table:
    names = tree.data.names
    return _plain_table(names, [Cells.of([case.get(index, "")]) for index in range(len(names))])


def predict_table(tree: Tree, cases: Table, progress: Progress = unwatched) -> BulkResult:
    target = tree.data.target
    shares = [f"P({label})" for label in target.values]
    names = [_("Predicted {name}", name=target.name), *shares, _("Rule used"), _("Note")]
    rows = (
        [
            each.answer,
            *(f"{share:.6g}" for share in each.probabilities),
            phrases.prediction_path(each),
            phrases.prediction_note(each),
        ]
        for each in predict_each(tree, cases_in(cases, tree))
    )
    answers = columns_of(rows, tick=lambda done: progress(done / cases.rows)) or [
        Cells.of([])
    ] * len(names)
    summary = ngettext("{n} case.", "{n} cases.", cases.rows)
    if (index := find_name(target.name, cases.names)) is not None:
        truth, said = (
            target.encode(cells.vocabulary.texts)[cells.codes]
            for cells in (cases.columns[index].cells, answers[0])
        )
        if known := int(np.count_nonzero(truth != -1)):
            right = int(np.count_nonzero(truth == said))
            summary = _(
                "Right for {right:,} of the {known:,} cases whose class is given ({share}).",
                right=right,
                known=known,
                share=figures.percent(right / known),
            )
    table = _plain_table(
        [*cases.names, *names], [*(column.cells for column in cases.columns), *answers]
    )
    return BulkResult(table, len(cases.columns), summary)
