"""Every setting in the dialog: its group, its words, its values, and when it applies."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from id3desk.engine.data import Dataset
from id3desk.engine.fit import prunings_for
from id3desk.engine.settings import Settings
from id3desk.explain.about_pruning import PRUNINGS
from id3desk.i18n import N_
from id3desk.table.table import Role, Table
from id3desk.table.values import Categories


@dataclass(frozen=True)
class Situation:
    """What decides whether a setting applies."""

    settings: Settings
    is_regression: bool
    has_categories: bool = True
    has_numbers: bool = True
    """An ordinal category counts as a number here, since it is cut as one."""
    has_gaps: bool = True
    has_held_rows: bool = False

    @staticmethod
    def of(settings: Settings, table: Table, data: Dataset | None) -> Situation:
        """With no tree, and so no `data`, nothing is ruled out."""
        if data is None:
            return Situation(settings, table.is_regression)
        unordered = [isinstance(each, Categories) and not each.ordinal for each in data.features]
        marks = (table.columns[index].categories for index in table.having(Role.HELD_OUT))
        return Situation(
            settings,
            table.is_regression,
            any(unordered),
            not all(unordered),
            any(each.has_missing for each in data.features),
            any(each.known.any() for each in marks),
        )

    def prunes_with(self, name: str) -> bool:
        return name in PRUNINGS[self.settings.prune].settings

    @property
    def draws_rows(self) -> bool:
        """Whether pruning picks its own rows to test on."""
        is_priced = self.prunes_with("alpha") and self.settings.alpha is not None
        return self.prunes_with("seed") and not self.has_held_rows and not is_priced


@dataclass(frozen=True)
class Number:
    low: float = 0
    high: float = 1e300
    step: float = 1
    """0 for steps in proportion to the value."""
    whole: bool = False
    is_limit: bool = False
    """Then `low` stands for no limit, which for a whole number is the setting None."""


@dataclass(frozen=True)
class Option:
    title: str
    values: Mapping[str, object]
    """What it sets."""
    line: str
    applies: Callable[[Situation], bool] = lambda _now: True


@dataclass(frozen=True)
class Field:
    name: str
    title: str
    control: Number | tuple[Option, ...] | None
    """None for a switch."""
    line: str = ""
    """What it does and who uses it. A choice has a line for each option instead."""
    applies: Callable[[Situation], bool] = lambda _now: True
    is_minor: bool = False
    """Seldom changed, so it stands under the figures."""


def _pruning(name: str) -> Option:
    wording = PRUNINGS[name]
    return Option(
        wording.title,
        {"prune": name},
        wording.line,
        lambda now: name in prunings_for(now.is_regression),
    )


_WEIGHT = Number(is_limit=True)

PRUNING = (
    Field("prune", N_("&Pruning"), tuple(map(_pruning, PRUNINGS))),
    Field(
        "alpha",
        N_("Price of a le&af, α"),
        Number(step=0),
        N_("A higher price gives a smaller tree. scikit-learn's ccp_alpha."),
        lambda now: now.prunes_with("alpha"),
    ),
    Field(
        "cost",
        N_("C&ost R"),
        (
            Option(
                N_("Impurity"),
                {"cost": "impurity"},
                N_("A leaf costs its impurity, as in Li Hang and scikit-learn."),
            ),
            Option(
                N_("Error"),
                {"cost": "error"},
                N_("A leaf costs its training error, as in Breiman and rpart."),
            ),
        ),
        # Under these criteria the two costs are the same.
        applies=lambda now: (
            now.prunes_with("cost") and now.settings.criterion not in ("error", "variance")
        ),
        is_minor=True,
    ),
    Field(
        "confidence",
        N_("Con&fidence"),
        Number(1e-6, 0.5, 0.05),
        N_("A lower one prunes more. C4.5 and Weka's J48 (-C) use 0.25."),
        lambda now: now.prunes_with("confidence"),
    ),
    Field(
        "significance",
        N_("Si&gnificance"),
        Number(1e-12, 0.999, 0.01),
        N_("A split stays if p is at most this. Russell and Norvig use 0.05."),
        lambda now: now.prunes_with("significance"),
    ),
    Field(
        "validation_share",
        N_("&Validation share"),
        Number(0.001, 0.999, 0.05),
        N_(
            "The share of the rows that is set aside; Mitchell suggests a third. "
            "To pick them yourself, hold out rows in the table."
        ),
        lambda now: now.prunes_with("validation_share") and now.draws_rows,
    ),
    Field(
        "seed",
        N_("S&eed"),
        Number(-1e15, 1e15, whole=True),
        N_("The same seed draws the same rows to test on, as in Weka."),
        lambda now: now.draws_rows,
        is_minor=True,
    ),
)

LIMITS = (
    Field(
        "max_depth",
        N_("Maximum &depth"),
        Number(-1, 1e9, whole=True, is_limit=True),
        N_("The most questions on the way to a leaf. scikit-learn's max_depth, rpart's maxdepth."),
    ),
    Field(
        "max_leaves",
        N_("&Most leaves"),
        Number(0, 1e9, whole=True, is_limit=True),
        N_(
            "The best splits are made first, up to this many leaves. scikit-learn's max_leaf_nodes."
        ),
    ),
    Field(
        "min_split",
        N_("Least rows t&o split"),
        _WEIGHT,
        N_("A node with fewer is a leaf. scikit-learn's min_samples_split, rpart's minsplit."),
    ),
    Field(
        "min_leaf",
        N_("Least &rows in a leaf"),
        _WEIGHT,
        N_("Every branch must get this many. scikit-learn's min_samples_leaf, rpart's minbucket."),
    ),
    Field(
        "min_branch",
        N_("Least rows in &two branches"),
        _WEIGHT,
        N_("At least two branches must get this many. C4.5 and Weka's J48 (-M) use 2."),
    ),
    Field(
        "min_gain",
        N_("Least &gain"),
        Number(step=0.01, is_limit=True),
        N_("A split must lower the node's impurity by this much. The threshold ε in Li Hang."),
    ),
)

SPLITS = (
    Field(
        "categories",
        N_("A c&ategory splits into"),
        (
            Option(
                N_("A branch for each value"),
                {"subsets": False, "binary": False},
                N_("It is then not asked about again, as in ID3 and C4.5."),
            ),
            Option(
                N_("One value and the rest"),
                {"subsets": False, "binary": True},
                N_("It may be asked about again. This is CART as Li Hang has it."),
            ),
            Option(
                N_("Two sets of values"),
                {"subsets": True},
                N_("It may be asked about again. This is CART as Breiman and rpart have it."),
            ),
        ),
        applies=lambda now: now.has_categories,
    ),
    Field(
        "missing",
        N_("A &missing value"),
        (
            Option(
                N_("Goes down every branch"),
                {"missing": "share"},
                N_("Each branch gets a share of the row, as in C4.5 and Zhou Zhihua."),
            ),
            Option(
                N_("Is the node's commonest"),
                {"missing": "commonest"},
                N_("The commonest value at the node, as in Mitchell; for a number, the median."),
            ),
            Option(
                N_("Is its class's commonest"),
                {"missing": "commonest-in-class"},
                N_("The commonest among the node's rows of the same class, as in Mitchell."),
                lambda now: not now.is_regression,
            ),
        ),
        applies=lambda now: now.has_gaps,
    ),
    Field(
        "mean_filter",
        N_("A feature needs at least the mean &gain"),
        None,
        N_(
            "On in C4.5 and Zhou Zhihua. Off, the highest gain ratio wins outright, "
            "as in Li Hang and Kelleher."
        ),
        lambda now: now.settings.rule.uses_split_info,
    ),
    Field(
        "charge",
        N_("Follow C4.5's &rules for thresholds"),
        None,
        N_(
            "A number's gain is charged for the thresholds tried, and the mean gain "
            "leaves out categories with very many values, as in Weka's J48."
        ),
        lambda now: (
            now.settings.impurity.in_bits and (now.has_numbers or now.settings.rule.uses_split_info)
        ),
    ),
)
