"""Finding the same node again after the tree has regrown."""

from collections.abc import Iterable

from id3desk.engine.hand import branch_for, branch_key
from id3desk.engine.tree import ROOT, Tree


def counterparts(old: Tree, new: Tree, nodes: Iterable[int]) -> dict[int, int]:
    """For these nodes and their ancestors, the new node that the same answers lead to."""
    found: dict[int, int | None] = {ROOT: ROOT}
    for node in nodes:
        climbed = []
        while node not in found:
            climbed.append(node)
            node = int(old.parent[node])
        for step in reversed(climbed):
            parent = found[int(old.parent[step])]
            found[step] = None if parent is None else _follow(old, step, new, parent)
    return {node: match for node, match in found.items() if match is not None}


def nearest(old: Tree, new: Tree, node: int) -> int:
    """The node's counterpart, or else that of its closest ancestor."""
    found = counterparts(old, new, [node])
    return found[max(found)]


def _follow(old: Tree, step: int, new: Tree, parent: int) -> int | None:
    if new.is_leaf(parent):
        return None
    before, after = old.split_feature(old.parent[step]), new.split_feature(parent)
    if before.name != after.name or type(before) is not type(after):
        return None
    key = branch_key(before, old.threshold[old.parent[step]], old.branch[step])
    branch = branch_for(after, new.threshold[parent], key)
    return None if branch is None else new.child(parent, branch)
