"""The notice about a split on a feature with very many values, which the gain favours."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from id3desk.engine.data import Dataset
from id3desk.engine.grown import GrownTree
from id3desk.engine.sampling import size_of
from id3desk.engine.settings import Settings
from id3desk.i18n import _
from id3desk.table.arrays import distinct
from id3desk.table.edits import set_role
from id3desk.table.notice import Notice, Remedy
from id3desk.table.table import Role, Table
from id3desk.table.values import Categories

_MANY, _MANY_FOR_FEW_ROWS = 20, 8
"""How many values are very many: 20, or from 8 if each has only about two rows."""


@dataclass(frozen=True, kw_only=True)
class SettingsRemedy(Remedy):
    change: Callable[[Settings], Settings]


def about_splits(table: Table, tree: GrownTree) -> list[Notice]:
    """Splits made by hand are passed over: no other criterion would change them."""
    chosen = set(distinct(np.delete(tree.feature, list(tree.hand))).tolist())
    names = (tree.schema.names[index] for index in tree.used if index in chosen)
    return about_chosen(table, tree.data, tree.settings, names)


def about_chosen(
    table: Table, data: Dataset, settings: Settings, names: Iterable[str]
) -> list[Notice]:
    """One notice at most, about the first of these features that gets very many branches."""
    if data.is_regression or settings.rule.uses_split_info or settings.binary or settings.subsets:
        return []
    features = dict(zip(data.names, data.features, strict=True))
    least = min(_MANY, max(_MANY_FOR_FEW_ROWS, size_of(data.training) / 2))
    for name in names:
        feature = features[name]
        if isinstance(feature, Categories) and not feature.ordinal and len(feature.values) >= least:
            return [_notice(name, len(feature.values), table.names.index(name))]
    return []


def _notice(name: str, values: int, column: int) -> Notice:
    return Notice(
        f"many values {name}",
        lambda: _(
            "{name} is chosen for a split, but with {count:,} values it may score well by chance.",
            name=name,
            count=values,
        ),
        (
            SettingsRemedy(
                lambda: _("Use gain ratio"),
                arguments=("--criterion", "ratio"),
                change=partial(replace, criterion="ratio"),
            ),
            # Where the gain is far above all others, even the gain ratio picks the feature.
            Remedy(
                lambda: _("Ignore it"),
                partial(set_role, indexes=[column], role=Role.IGNORED),
                arguments=("--ignore", name),
            ),
        ),
        tells_a_split=True,
    )
