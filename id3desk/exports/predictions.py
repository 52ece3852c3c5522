"""From a table of cases to a table of predictions."""

from collections.abc import Iterable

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
    columns = {}
    for index, name in enumerate(tree.data.names):
        if (found := find_name(name, table.names)) is not None:
            columns[index] = table.columns[found].cells.texts()
        elif index not in tree.never_used:
            raise InputError(_("The cases have no column {name}; add it.", name=name))
    return [{index: texts[row] for index, texts in columns.items()} for row in range(table.rows)]


def prediction_table(tree: Tree, predictions: Iterable[Prediction]) -> Table:
    data = tree.data
    shares = [f"P({label})" for label in data.classes]
    names = [*data.names, data.target.name, *shares, _("Path"), _("Note")]
    rows = (
        [
            *(each.case.get(index, "") for index in range(len(data.features))),
            each.answer,
            *(f"{share:.6g}" for share in each.probabilities),
            phrases.prediction_path(each),
            phrases.prediction_note(each),
        ]
        for each in predictions
    )
    return new_table(names, columns_of(rows) or [Cells.of([])] * len(names), len(data.features))
