"""From a table of cases to a table of predictions."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from id3desk.engine.predict.cases import encoded, find_columns, mostly_unmatched
from id3desk.engine.predict.path import Prediction, alike, predict_each
from id3desk.engine.tree import Tree
from id3desk.errors import InputError
from id3desk.explain import about_evaluation, about_prediction, rounding
from id3desk.files.cell_columns import columns_of
from id3desk.i18n import _, ngettext, sentences
from id3desk.progress import Progress, stage, unwatched
from id3desk.table.arrays import Ints
from id3desk.table.cells import Cells
from id3desk.table.table import Column, Heading, Table, find_name, usable_names
from id3desk.table.values import UNKNOWN, Attribute, Numeric


@dataclass(frozen=True, eq=False)
class BulkResult:
    table: Table
    """The cases' own columns, then the answers."""
    given: int
    summary: str
    identifiers: list[int]
    """The cases' columns that may name them in a file to submit."""

    @property
    def answers_first(self) -> Table:
        """For a narrow view: the class and its chances, then the case, then the rule and note."""
        columns, given = self.table.columns, self.given
        return Table((*columns[given:-2], *columns[:given], *columns[-2:]), self.table.rows)

    def to_submit(self, kept: Sequence[int], target: str) -> Table:
        """Only these of the cases' columns, and then the answer under the target's own name."""
        columns = [self.table.columns[index] for index in kept]
        if find_name(target, [each.name for each in columns]) is not None:
            raise InputError(_("The answers go under {name}; keep another column.", name=target))
        answers = Column(Heading(target), self.table.columns[self.given].cells)
        return Table((*columns, answers), self.table.rows)


def unmatched_note(tree: Tree, cases: Table) -> str:
    return about_evaluation.unmatched(
        mostly_unmatched(find_columns(cases, tree.schema, ()), tree.schema, tree.used)
    )


def explained(
    tree: Tree, cases: Table, progress: Progress = unwatched, grouped: bool = False
) -> tuple[Iterator[Prediction], Ints]:
    """Predictions, and which is each case's. If `grouped`, those that go the same way share one."""
    found = find_columns(cases, tree.schema, tree.used)
    columns = encoded(found, tree.schema, cases.rows)
    examples = groups = np.arange(cases.rows)
    if grouped:
        examples, groups = alike(tree, columns, stage(progress, 0, 0.1))

    def texts(row: int) -> Mapping[int, str]:
        progress(0.1 + 0.9 * groups.item(row) / len(examples))
        return {index: cells[row] for index, cells in found.items()}

    return predict_each(tree, columns, examples, texts), groups


def _plain_table(names: list[str], columns: list[Cells]) -> Table:
    pairs = zip(usable_names(names), columns, strict=True)
    return Table(tuple(Column(Heading(name), cells) for name, cells in pairs), len(columns[0]))


def case_table(tree: Tree, case: Mapping[int, str]) -> Table:
    names = tree.schema.names
    return _plain_table(names, [Cells.of([case.get(index, "")]) for index in range(len(names))])


def _how_well(target: Attribute, given: Cells, answers: Cells) -> str:
    """Empty unless some cases come with their target."""
    if isinstance(target, Numeric):
        cells, numbers = target.read_cells(given)
        said = np.array(answers.vocabulary.texts, dtype=object)[answers.codes].astype(float)
        errors = numbers[cells.codes] - said
        if not len(errors := errors[~np.isnan(errors)]):
            return ""
        return _(
            "The RMSE is {error} on the {known:,} cases whose value is given.",
            error=rounding.amount(float(np.mean(errors**2)) ** 0.5),
            known=len(errors),
        )
    truth, labels = map(target.encode_cells, (given, answers))
    if not (known := int(np.count_nonzero(truth != UNKNOWN))):
        return ""
    right = int(np.count_nonzero(truth == labels))
    return _(
        "Right for {right:,} of the {known:,} cases whose class is given ({share}).",
        right=right,
        known=known,
        share=rounding.percent(right / known),
    )


def _identifiers(tree: Tree, cases: Table) -> list[int]:
    """The columns that the tree does not know; if some differ in every case, only those."""
    known = [*tree.schema.names, tree.schema.target.name]
    others = [index for index, name in enumerate(cases.names) if find_name(name, known) is None]
    return [i for i in others if cases.columns[i].cells.counts.max(initial=0) <= 1] or others


def predict_table(tree: Tree, cases: Table, progress: Progress = unwatched) -> BulkResult:
    target = tree.schema.target
    shares = [f"P({label})" for label in tree.schema.classes]
    names = [_("Predicted {name}", name=target.name), *shares, _("Rule used"), _("Note")]
    predictions, groups = explained(tree, cases, progress, grouped=True)
    rows = (
        [
            each.answer if shares else f"{each.mean:.15g}",
            *(f"{share:.6g}" for share in each.outputs[: len(shares)].tolist()),
            about_prediction.rule_used(each),
            about_prediction.prediction_note(each),
        ]
        for each in predictions
    )
    answers = [cells.take(groups) for cells in columns_of(rows) or [Cells.of([])] * len(names)]
    summary = ngettext("{n} case.", "{n} cases.", cases.rows)
    if (index := find_name(target.name, cases.names)) is not None:
        summary = _how_well(target, cases.columns[index].cells, answers[0]) or summary
    added = _plain_table(usable_names(names, cases.names), answers)
    table = Table((*cases.columns, *added.columns), cases.rows)
    summary = sentences([summary, unmatched_note(tree, cases)])
    return BulkResult(table, len(cases.columns), summary, _identifiers(tree, cases))
