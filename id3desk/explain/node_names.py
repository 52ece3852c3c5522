"""A name for the rows at each node that is worked out: D at the root, then D₁, D₂ and so on."""

import re
from collections.abc import Mapping
from dataclasses import astuple, replace

import numpy as np

from id3desk.engine.splits import Threshold
from id3desk.engine.tree import ROOT, Tree
from id3desk.explain.formula import Atom, CountTable, Formula, Fraction, Script, Working
from id3desk.explain.notation import notation, symbol
from id3desk.explain.subscripts import runs, subscript


def node_name(number: int) -> str:
    return "D" + subscript(str(number)) if number else "D"


def conditions_to_name(tree: Tree, node: int) -> int:
    """How many of the last conditions on the way to a split tell it from every other split."""
    alike, count = np.flatnonzero(tree.feature >= 0), 0
    while node != ROOT and (count < 2 or len(alike) > 1):
        alike, parent = alike[alike != ROOT], tree.parent.item(node)
        parents = tree.parent[alike]
        is_same = tree.feature[parents] == tree.feature[parent]
        is_same &= tree.branch[alike] == tree.branch[node]
        if isinstance(tree.split(parent), Threshold):
            is_same &= tree.operand[parents] == tree.operand[parent]
        alike, node, count = parents[is_same], parent, count + 1
    return count


def with_low_digits(text: str) -> str:
    """For bookmarks and a tree's boxes, which cannot lower their type."""
    low = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
    return "".join(part.translate(low) if is_low else part for part, is_low in runs(text))


def carried_over(numbers: Mapping[int, int], tree: Tree, to_pruned: bool) -> dict[int, int]:
    """From one side of a tree's pruning to the other, for the nodes that keep their rows."""
    assert tree.pruning
    full = tree.pruning.unpruned
    pairs = (
        (old, new) if to_pruned else (new, old)
        for new, old in enumerate(tree.pruning.origin.tolist())
        if old >= 0 and abs(full.weight[old] - tree.weight[new]) < 1e-9
    )
    return {to: numbers[source] for source, to in pairs if source in numbers}


def headed_for(table: CountTable, number: int) -> CountTable:
    """A table whose header holds only symbols, with this node's number on each D in them."""
    if not number:
        return table
    branch = subscript("v")

    def name(found: re.Match[str]) -> str:
        return "D" + subscript(f"{number},v") if found[1] else node_name(number)

    header = (re.sub(rf"(?<=[(|])D({branch})?", name, title) for title in table.header)
    return replace(table, header=tuple(header))


def at_node(working: Working, number: int) -> Working:
    """The working, which calls any node D, with this node's number on each D."""
    if not number:
        return working
    # In Gain(A), a D could only be the feature's own name.
    without_rows = {
        (*symbol(template, working.subject), " =")
        for template in astuple(notation())
        if isinstance(template, str) and "{A}" in template and "{D}" not in template
    }

    def renamed(formulas: tuple[Formula, ...]) -> tuple[Formula, ...]:
        return tuple(each if each[0] in without_rows else _named(each, number) for each in formulas)

    return replace(
        working,
        tried=working.tried and headed_for(working.tried, number),
        steps=renamed(working.steps),
        basis=renamed(working.basis),
        details=renamed(working.details),
        remarks=tuple(
            each.replace("D′", "D′" + subscript(str(number)), 1) for each in working.remarks
        ),
    )


def _named(formula: Formula, number: int) -> Formula:
    atoms: list[Atom] = []
    for atom in formula[0]:
        if isinstance(atom, Fraction):  # |Dv| over |D|, where a book writes the sum out.
            top = atom.top.replace(subscript("v"), subscript(f"{number},v"))
            atoms.append(Fraction(top, f"{atom.bottom[:-1]}{subscript(str(number))}|"))
        elif isinstance(atom, Script) and atoms[-1] == Script(str(number)):
            atoms[-1] = Script(f"{number},{atom.text}")
        elif isinstance(atom, str) and "(D" in atom:
            rows = "(D′" if atom.partition("(")[2].startswith("D′") else "(D"
            before, _rows, after = atom.partition(rows)
            atoms += [before + rows, Script(str(number)), *filter(None, [after])]
        else:
            atoms.append(atom)
    return (tuple(atoms), *formula[1:])
