"""Rankings, workings, trees and predictions as plain text."""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from itertools import islice

import numpy as np

from id3desk.engine.evaluation import Evaluation
from id3desk.engine.predict import Prediction, held_right
from id3desk.engine.ranking import Ranking
from id3desk.engine.stopping import Reason
from id3desk.engine.tree import ROOT, Tree
from id3desk.explain import assessment, figures, phrases, scoreboard
from id3desk.explain.blocks import ranking_table
from id3desk.explain.formula import Atom, Formula, Fraction, Result, Script, Working
from id3desk.explain.rules import rules
from id3desk.files.delimited import field
from id3desk.i18n import _, listed, ngettext
from id3desk.table.arrays import Floats, Ints
from id3desk.table.table import Table

_MOST_INDENTS = 40
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ufffe\uffff]")


def one_line(text: str) -> str:
    """A cell may hold line breaks or terminal codes, which must not act."""
    return text if text.isprintable() else _CONTROL.sub(" ", text)


def _lines(lines: Sequence[str]) -> str:
    return "\n".join(map(one_line, lines)) + "\n"


def _width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in text)


def columns_text(rows: Sequence[Sequence[str]], left: Sequence[int] = (0,)) -> list[str]:
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        pads = [" " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True)]
        cells = [cell + pads[n] if n in left else pads[n] + cell for n, cell in enumerate(row)]
        lines.append("  ".join(cells).rstrip())
    return lines


def table_text(table: Table) -> str:
    rows = zip(*(column.cells.texts() for column in table.columns), strict=True)
    return _lines(columns_text([table.names, *rows], left=range(len(table.columns))))


def ranking_text(ranking: Ranking) -> str:
    rows = ngettext("{n} row", "{n} rows", ranking.counts.sum())
    target = _("Target: {name}", name=ranking.data.target.name)
    lines = [f"{target}  ·  {rows}  ·  {scoreboard.node_impurity(ranking)}", ""]
    if not ranking.candidates:
        return _lines([*lines, scoreboard.remark(ranking)])
    table = ranking_table(ranking)
    lines += columns_text(table.lines, left=(0, 1, len(table.header) - 1))
    if remark := scoreboard.remark(ranking):
        lines += ["", remark]
    return _lines(lines)


def ranking_cells(ranking: Ranking) -> str:
    """Tab-separated, for a spreadsheet or a word processor's table."""
    return "".join(
        "\t".join(field(cell, "\t") for cell in row) + "\n" for row in ranking_table(ranking).lines
    )


def _atom_text(atom: Atom, after_log: bool) -> str:
    match atom:
        case Fraction(top, bottom):
            return f"{top}/{bottom}"
        case Script("2", raised) if raised or after_log:
            return "²" if raised else "₂"
        case Script(text):
            return f"[{text}]"
        case Result(text):
            return text
    return str(atom)


def formula_text(formula: Formula) -> str:
    return " ".join("".join(_atom_text(atom, " log" in term) for atom in term) for term in formula)


def working_text(working: Working) -> str:
    lines = [working.lead, "", *columns_text(working.table.lines), ""]
    lines += map(formula_text, working.in_order)
    return _lines([*lines, *working.remarks])


def tree_text(tree: Tree) -> str:
    # A large tree says the same few things again and again, so each is worded once.
    def worded_once(say: Callable[[int], str], *keys: Ints | Floats) -> list[str]:
        rows = list(zip(*(np.nan_to_num(key, nan=np.inf).tolist() for key in keys), strict=True))
        texts = {
            row: say(node) for row, node in dict(zip(rows, range(len(tree)), strict=True)).items()
        }
        return [texts[row] for row in rows]

    def answer(node: int) -> str:
        return f": {tree.class_of(node)} ({phrases.leaf_share(tree, node)})" * tree.is_leaf(node)

    above, is_leaf = np.maximum(tree.parent, ROOT), tree.feature < 0
    tests = worded_once(
        lambda node: phrases.condition(tree, node) if node else tree.data.target.name,
        tree.feature[above],
        tree.threshold[above],
        tree.branch,
    )
    answers = worded_once(
        answer, tree.label * is_leaf, tree.majorities * is_leaf, tree.weight * is_leaf
    )
    for node in tree.hand:
        answers[node] += "  [" + _("by hand") + "]"
    for node in np.unique(tree.rival_node).tolist():
        answers[node] += "  " + _(
            "[tie: {names}]", names=listed(phrases.tied_features(tree, node), 8)
        )
    for node in np.flatnonzero(is_leaf & (tree.reason != Reason.ONE_CLASS)).tolist():
        answers[node] += f"  [{tie}]" if (tie := phrases.node_class_tie(tree, node)) else ""

    depths, is_last = tree.depth.tolist(), (np.diff(tree.parent, append=len(tree)) != 0).tolist()
    lines, indents = [tests[ROOT] + answers[ROOT]], [""] * (tree.height + 2)
    for node in islice(tree.walk(), 1, None):
        depth = depths[node]
        indent = indents[depth + 1] = indents[depth]
        # Past this, indents would make the text grow with the square of the depth.
        if depth > _MOST_INDENTS:
            fork = f"[{depth}] "
        else:
            fork, indents[depth + 1] = (
                ("└─ ", indent + "   ") if is_last[node] else ("├─ ", indent + "│  ")
            )
        lines.append(indent + fork + tests[node] + answers[node])
    order = _("Order of selection: {order}", order=phrases.order_of_selection(tree))
    held = [phrases.held_accuracy(tree, held_right(tree))] if len(tree.data.held) else []
    return _lines([*lines, "", order, phrases.tree_size(tree), *held])


def evaluation_text(result: Evaluation) -> str:
    return _lines([assessment.headline(result), "", *columns_text(assessment.matrix(result).lines)])


def comparison_text(results: Mapping[str, tuple[Tree, Evaluation]]) -> str:
    return _lines(columns_text(assessment.comparison(results).lines, left=(0, 1)))


def rules_text(tree: Tree) -> str:
    return _lines(list(rules(tree)))


def prediction_text(prediction: Prediction) -> str:
    data = prediction.tree.data
    shares = zip(data.classes, prediction.probabilities, strict=True)
    lines = [
        f"{data.target.name}: {prediction.answer}",
        listed(f"{name} {figures.percent(p)}" for name, p in shares if p or len(data.classes) < 9),
        phrases.prediction_path(prediction),
        phrases.prediction_reason(prediction),
    ]
    return _lines([line for line in lines if line])
