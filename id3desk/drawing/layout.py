"""A tidy tree layout in linear time, after Reingold and Tilford, without recursion."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(slots=True)
class _Edge:
    """One side of a subtree: its x at each depth, deepest first, less `offset`."""

    xs: list[float]
    offset: float = 0.0

    def at(self, depth: int) -> float:
        return self.xs[-1 - depth] + self.offset


def _cover(near: _Edge, far: _Edge) -> _Edge:
    """The side of two subtrees together: `near` wherever it reaches, `far` below that."""
    if len(near.xs) >= len(far.xs):
        return near
    far.xs[-len(near.xs) :] = [x + near.offset - far.offset for x in near.xs]
    return far


def tidy_layout(parents: Sequence[int], widths: Sequence[float], gap: float) -> list[float]:
    """The centre of each node. Parents come before children, and siblings are in order."""
    children: list[list[int]] = [[] for _node in parents]
    for node in range(1, len(parents)):
        children[parents[node]].append(node)
    xs = [0.0] * len(parents)
    outlines: dict[int, tuple[_Edge, _Edge]] = {}
    for node in reversed(range(len(parents))):
        left, right = _Edge([]), _Edge([])
        for child in children[node]:
            next_left, next_right = outlines.pop(child)
            shared = range(min(len(right.xs), len(next_left.xs)))
            xs[child] = max((right.at(d) - next_left.at(d) + gap for d in shared), default=0.0)
            next_left.offset += xs[child]
            next_right.offset += xs[child]
            left = _cover(left, next_left) if left.xs else next_left
            right = _cover(next_right, right)
        if family := children[node]:
            _spread_leaves(family, children, xs, widths)
            middle = xs[family[-1]] / 2
            left.offset -= middle
            right.offset -= middle
            for child in family:
                xs[child] -= middle
        left.xs.append(-widths[node] / 2 - left.offset)
        right.xs.append(widths[node] / 2 - right.offset)
        outlines[node] = left, right
    for node in range(1, len(parents)):
        xs[node] += xs[parents[node]]
    return xs


def _spread_leaves(
    family: list[int], children: list[list[int]], xs: list[float], widths: Sequence[float]
) -> None:
    """Leaves between two wide subtrees share the room evenly instead of leaning left."""
    start = 0
    for stop in range(1, len(family)):
        if children[family[stop]] or stop == len(family) - 1:
            first, last, between = family[start], family[stop], family[start + 1 : stop]
            x = xs[first] + widths[first] / 2
            room = xs[last] - widths[last] / 2 - x - sum(widths[leaf] for leaf in between)
            for leaf in between:
                x += room / (len(between) + 1) + widths[leaf]
                xs[leaf] = x - widths[leaf] / 2
            start = stop
