"""Rankings, workings, trees and predictions as plain text."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

import numpy as np

from id3desk.engine.grown import GrownTree
from id3desk.engine.predict.bulk import held_loss
from id3desk.engine.tree import ROOT, Tree
from id3desk.explain import about_many_nodes, about_node, about_tree, rounding
from id3desk.explain.formula import Atom, CountTable, Formula, Fraction, Result, Script, Working
from id3desk.explain.subscripts import as_plain, runs
from id3desk.files.fields import field
from id3desk.i18n import _, listed
from id3desk.table.table import MAX_CLASSES, Table

if TYPE_CHECKING:
    from id3desk.engine.evaluate.metrics import Evaluation
    from id3desk.engine.predict.path import Prediction
    from id3desk.engine.search.ranking import Ranking
    from id3desk.explain.exhibit import Exhibit

_MOST_INDENTS = 40
_WIDEST_COLUMN = 80
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ufffe\uffff]")


def one_line(text: str) -> str:
    """A cell may hold line breaks or terminal codes, which must not act."""
    return text if text.isprintable() else _CONTROL.sub(" ", text)


def _lines(lines: Sequence[str]) -> str:
    return "\n".join(one_line(as_plain(line)) for line in lines) + "\n"


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in text)


def _column_width(widths: Iterable[int]) -> int:
    """A very long cell juts out of its column, or every row would be padded to its length."""
    return max((width for width in widths if width <= _WIDEST_COLUMN), default=0)


def columns_text(rows: Sequence[Sequence[str]], left: Sequence[int] = (0,)) -> list[str]:
    rows = [list(map(as_plain, row)) for row in rows]
    widths = [_column_width(map(_width, column)) for column in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        pads = [" " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True)]
        cells = [cell + pads[n] if n in left else pads[n] + cell for n, cell in enumerate(row)]
        lines.append("  ".join(cells).rstrip())
    return lines


def table_text(table: Table) -> str:
    """As `columns_text` would set it, but padding each distinct text only once."""
    columns = []
    for column in table.columns:
        cells = column.cells.compact()
        texts = [*cells.vocabulary.texts, column.name]
        widths = list(map(_width, texts))
        widest = _column_width(widths)
        padded = [one_line(t) + " " * (widest - w) for t, w in zip(texts, widths, strict=True)]
        columns.append(np.array(padded, dtype=object)[np.append(-1, cells.codes)])
    return "".join("  ".join(row).rstrip() + "\n" for row in zip(*columns, strict=True))


def ranking_text(ranking: Ranking) -> str:
    from id3desk.explain import about_ranking
    from id3desk.explain.blocks import ranking_table

    rows = about_node.rows_text(ranking.weight)
    target = _("Target: {name}", name=ranking.data.target.name)
    lines = [f"{target}  ·  {rows}  ·  {about_ranking.node_impurity(ranking)}", ""]
    if not ranking.candidates:
        return _lines([*lines, about_ranking.remark(ranking)])
    table = ranking_table(ranking)
    lines += columns_text(table.lines, left=(0, 1, len(table.header) - 1))
    if remark := about_ranking.remark(ranking):
        lines += ["", remark]
    return _lines(lines)


def table_cells(table: CountTable) -> str:
    """Tab-separated, for a spreadsheet or a word processor's table."""
    lines = ("\t".join(field(as_plain(cell), "\t") for cell in row) for row in table.lines)
    return "".join(line + "\n" for line in lines)


def ranking_cells(ranking: Ranking) -> str:
    from id3desk.explain.blocks import ranking_table

    return table_cells(ranking_table(ranking))


def _atom_text(atom: Atom, after_log: bool) -> str:
    match atom:
        case Fraction(top, bottom):
            return "".join(f"[{part}]" if low else part for part, low in runs(f"{top}/{bottom}"))
        case Script(text, raised) if text.isdecimal() and (raised or after_log):
            return text.translate(
                str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹" if raised else "₀₁₂₃₄₅₆₇₈₉")
            )
        case Script(text):
            return f"[{text}]"
        case Result(text):
            return text
    return str(atom)


def formula_text(formula: Formula) -> str:
    return " ".join("".join(_atom_text(atom, " log" in term) for atom in term) for term in formula)


def working_text(working: Working) -> str:
    lines = [working.lead, ""]
    for table in filter(None, [working.tried, working.table]):
        lines += [*columns_text(table.lines), ""]
    lines += map(formula_text, working.in_order)
    return _lines([*lines, *working.remarks])


def tree_text(tree: Tree, counts: bool = False) -> str:
    """With `counts`, every node shows its class counts, or its mean and spread."""
    nodes, leaves = np.arange(len(tree)), np.flatnonzero(tree.feature < 0)
    texts = about_many_nodes.of_branches(
        tree, nodes, lambda node: one_line(about_node.condition(tree, node))
    )
    texts[ROOT] = one_line(tree.schema.target.name)
    texts[leaves] += about_many_nodes.of_counts(
        tree,
        leaves,
        lambda n: one_line(f": {about_node.answer(tree, n)} ({about_node.support(tree, n)})"),
    )
    for node in nodes.tolist() if counts else ():
        texts[node] += one_line(f"  [{about_node.make_up(tree, node, MAX_CLASSES)}]")
    texts[list(tree.hand)] += "  [" + _("by hand") + "]"
    tied, ties = about_many_nodes.feature_ties(
        tree, lambda names: one_line("  " + _("[tie: {names}]", names=listed(names, 8)))
    )
    texts[tied] += ties
    for node in about_node.leaves_that_may_tie(tree):
        texts[node] += (
            one_line(f"  [{tie}]") if (tie := about_node.node_class_tie(tree, node)) else ""
        )

    is_last = (np.diff(tree.parent, append=len(tree)) != 0).astype(np.intp)
    forks, trunks = np.array([["├─ ", "└─ "], ["│  ", "   "]], dtype=object)
    indents = np.full(len(tree), "", dtype=object)
    for depth, level in enumerate(tree.levels()[1:], 1):
        indent = indents[level] = indents[tree.parent[level]]
        # Past this, indents would make the text grow with the square of the depth.
        if depth > _MOST_INDENTS:
            texts[level] = indent + f"[{depth}] " + texts[level]
        else:
            texts[level] = indent + (forks[is_last[level]] + texts[level])
            splits = nodes[level][tree.feature[level] >= 0]
            indents[splits] += trunks[is_last[splits]]
    order = _("Order of selection: {order}", order=about_tree.order_of_selection(tree))
    held = (
        [about_tree.on_held_rows(tree, held_loss(tree))]
        if isinstance(tree, GrownTree) and len(tree.data.held)
        else []
    )
    ending = _lines(["", order, about_tree.tree_size(tree), *held])
    return "\n".join([*texts[tree.walk()], ending])


def findings_text(topic: str, exhibit: Exhibit, tested: Evaluation | None) -> str:
    """How the figures were tested, and then their table."""
    from id3desk.explain import about_evaluation

    table = exhibit.table()
    lines = columns_text(table.lines, left=range(table.labels))
    if tested and topic == "result":
        further = filter(None, [about_evaluation.further(tested)])
        lines = [about_evaluation.headline(tested), "", *lines, *further]
    elif topic == "roc":
        lines = [exhibit.caption, "", *lines]
    return _lines([about_evaluation.procedure(tested), *lines] if tested else lines)


def rules_text(tree: Tree) -> str:
    from id3desk.explain.rules import rules

    return _lines(list(rules(tree)))


def prediction_text(prediction: Prediction) -> str:
    from id3desk.explain import about_prediction

    data = prediction.tree.schema
    shares = zip(data.classes, prediction.outputs, strict=False)
    lines = [
        f"{data.target.name}: {about_prediction.answer(prediction)}",
        listed(f"{name} {rounding.percent(p)}" for name, p in shares if p or len(data.classes) < 9),
        about_prediction.prediction_path(prediction),
        about_prediction.prediction_reason(prediction),
    ]
    return _lines([line for line in lines if line])
