"""From a table of cases to a table of predictions."""

from collections.abc import Iterable, Mapping

from id3desk.engine.predict import Prediction
from id3desk.engine.tree import Tree
from id3desk.errors import InputError
from id3desk.explain import phrases
from id3desk.files.grid import columns_of
from id3desk.i18n import _
from id3desk.table.cells import Cells
from id3desk.table.guess import new_table
from id3desk.table.table import Table, find_name


def cases_in(table: Table, tree: Tree) -> list[dict[int, str]]:
    """The rows as cases, with columns matched by name. Those that the tree uses must be there."""
    columns, unused = {}, set(tree.never_used)
    for index, name in enumerate(tree.data.names):
        if (found := find_name(name, table.names)) is not None:
            columns[index] = table.columns[found].cells.texts()
        elif index not in unused:
            raise InputError(_("The cases have no column {name}; add it.", name=name))
    return [{index: texts[row] for index, texts in columns.items()} for row in range(table.rows)]


def case_table(tree: Tree, case: Mapping[int, str]) -> Table:
    names = tree.data.names
    return new_table(names, [Cells.of([case.get(index, "")]) for index in range(len(names))])


def prediction_table(tree: Tree, cases: Table, predictions: Iterable[Prediction]) -> Table:
    """The cases' own columns, then the answers."""
    shares = [f"P({label})" for label in tree.data.classes]
    names = [_("Predicted {name}", name=tree.data.target.name), *shares, _("Path"), _("Note")]
    rows = (
        [
            each.answer,
            *(f"{share:.6g}" for share in each.probabilities),
            phrases.prediction_path(each),
            phrases.prediction_note(each),
        ]
        for each in predictions
    )
    answers = columns_of(rows) or [Cells.of([])] * len(names)
    given = [column.cells for column in cases.columns]
    return new_table([*cases.names, *names], [*given, *answers], len(given))
