"""The list of pruning methods, and applying one."""

from dataclasses import replace

import numpy as np

from id3desk.engine.grown import GrownTree
from id3desk.engine.pruning.chi_squared import CHI_SQUARED
from id3desk.engine.pruning.cost_complexity import COST_COMPLEXITY
from id3desk.engine.pruning.error_based import ERROR_BASED
from id3desk.engine.pruning.pruner import Pruner, Rebuilt
from id3desk.engine.pruning.validation import POST_PRUNING, PRE_PRUNING
from id3desk.engine.settings import Settings, require_one_of
from id3desk.engine.tree import Pruning, Reason
from id3desk.progress import Progress, unwatched

PRUNERS: dict[str, Pruner | None] = {
    "none": None,
    "pre": PRE_PRUNING,
    "post": POST_PRUNING,
    "error": ERROR_BASED,
    "cost": COST_COMPLEXITY,
    "chi": CHI_SQUARED,
}


def pruner_of(settings: Settings) -> Pruner | None:
    require_one_of("prune", settings.prune, PRUNERS)
    return PRUNERS[settings.prune]


def validates(settings: Settings) -> bool:
    """Whether pruning looks at the held-out rows."""
    pruner = pruner_of(settings)
    return pruner is not None and pruner.uses_held(settings)


def while_growing(settings: Settings) -> bool:
    """Whether pruning decides on each split before it is made."""
    pruner = pruner_of(settings)
    return pruner is not None and pruner.while_growing


def prune(tree: GrownTree, progress: Progress = unwatched) -> GrownTree:
    pruner = pruner_of(tree.settings)
    if pruner is None or not tree.settings.finish:  # A half-built tree cannot be judged.
        return tree
    decisions = pruner.decide(tree, progress)
    outcome = decisions.rebuilt or Rebuilt(
        tree.cut(decisions.pruned, Reason.PRUNED),
        tree.survivors(decisions.pruned),
        decisions.evidence,
        np.zeros(len(tree), dtype=bool),
    )
    record = Pruning(
        tree.without_rows(),
        decisions.pruned,
        decisions.evidence,
        outcome.origin,
        outcome.latest,
        outcome.recounted,
        decisions.summary,
    )
    return replace(outcome.tree, pruning=record)
