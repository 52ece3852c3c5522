"""The tree as it stands part of the way through pruning, for showing each step."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from id3desk.engine.grown import GrownTree
from id3desk.engine.pruning.methods import prune
from id3desk.engine.tree import ROOT
from id3desk.progress import Progress


def pruned_alone(full: GrownTree, node: int, progress: Progress) -> GrownTree:
    """What pruning from the bottom up makes of one subtree, before it looks any higher."""
    data = replace(full.data, training=full.sample(node))
    return prune(replace(grafted(full, {}, node), data=data, root_scores=None), progress)


def grafted(tree: GrownTree, subtrees: Mapping[int, GrownTree], top: int = ROOT) -> GrownTree:
    """The tree from `top` down, with `subtrees` in the place of some of its nodes."""
    others = list(subtrees.values())
    roots = np.cumsum([0, *map(len, others)])[:-1]
    return tree.spliced(others, np.array(list(subtrees), dtype=np.intp), roots, top)
