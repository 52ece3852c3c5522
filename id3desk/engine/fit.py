"""From a dataset and settings to the finished tree. Everything outside the engine starts here."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from id3desk.engine.criteria import CRITERIA
from id3desk.engine.data import Dataset, Schema
from id3desk.engine.grown import GrownTree
from id3desk.engine.growth.batches import grow_each
from id3desk.engine.growth.grower import Watcher, grow_unpruned
from id3desk.engine.pruning.methods import PRUNERS, prune, pruner_of
from id3desk.engine.sampling import set_aside
from id3desk.engine.settings import METHODS, Settings
from id3desk.errors import InputError
from id3desk.i18n import _, listed
from id3desk.progress import Progress, stage, unwatched
from id3desk.table.table import Table


def criteria_for(is_regression: bool) -> list[str]:
    """The default first."""
    return [name for name, rule in CRITERIA.items() if rule.impurity.for_numbers == is_regression]


def methods_for(is_regression: bool) -> list[str]:
    return [name for name, each in METHODS.items() if not (is_regression and each.charge)]


def prunings_for(is_regression: bool) -> list[str]:
    return [
        name for name, each in PRUNERS.items() if not (each and is_regression) or each.for_numbers
    ]


def suited(settings: Settings, schema: Schema | Table) -> Settings:
    """The settings, with a default in place of whatever does not suit this kind of target."""
    criteria, pruner = criteria_for(schema.is_regression), pruner_of(settings)
    if settings.criterion not in criteria:
        settings = replace(settings, criterion=criteria[0])
    if schema.is_regression and pruner and not pruner.for_numbers:
        settings = replace(settings, prune="none")
    if isinstance(schema, Dataset) and _shares_numbers(schema, settings):
        # Or a sliver of one row could get a leaf, and answer for every case that comes there.
        settings = replace(settings, min_branch=settings.min_branch or schema.lightest)
    return settings


def _shares_numbers(data: Dataset, settings: Settings) -> bool:
    """Whether gaps will divide the rows of a regression."""
    is_shared = data.is_regression and settings.missing == "share"
    return is_shared and any(feature.has_missing for feature in data.features)


def require_suited(settings: Settings, schema: Schema) -> Settings:
    """For settings that were asked for by name, where a silent default would mislead."""
    is_number, name = schema.is_regression, schema.target.name
    for own, allowed in (
        (settings.criterion, criteria_for(is_number)),
        (settings.prune if pruner_of(settings) else "none", prunings_for(is_number)),
    ):
        if own not in allowed:
            raise InputError(
                _(
                    "{name} is read as a number, and {choice} needs classes; "
                    "use one of {choices}, or make {name} a category.",
                    name=name,
                    choice=own,
                    choices=listed(allowed),
                )
                if is_number
                else _(
                    "{name} is read as classes, and {choice} needs a number; "
                    "use one of {choices}, or make {name} a number.",
                    name=name,
                    choice=own,
                    choices=listed(allowed),
                )
            )
    return settings


def with_validation(data: Dataset, settings: Settings) -> Dataset:
    """Where pruning needs validation rows and none is held out, a share is set aside."""
    pruner = pruner_of(settings)
    if not (pruner and pruner.needs_validation) or len(data.held):
        return data
    training, held = set_aside(data, settings.validation_share, settings.seed)
    return replace(data, training=training, held=held)


def fit(
    data: Dataset,
    settings: Settings,
    progress: Progress = unwatched,
    earlier: GrownTree | None = None,
    watch: Watcher | None = None,
) -> GrownTree:
    """Grow the tree, and prune it. `watch` sees it only while it grows."""
    settings = suited(settings, data)
    middle = 0.5 if pruner_of(settings) else 1
    data = with_validation(data, settings)
    full = grow_unpruned(data, settings, stage(progress, 0, middle), earlier, watch)
    return prune(full, stage(progress, middle, 1))


def fit_each(
    datasets: Iterable[Dataset], count: int, settings: Settings, progress: Progress
) -> Iterator[tuple[GrownTree, Progress]]:
    """As `grow_each`, with each tree pruned. The settings must suit the target."""
    parts = (with_validation(data, settings) for data in datasets)
    for full, report in grow_each(parts, count, settings, progress):
        yield prune(full, stage(report, 0, 0.7)), stage(report, 0.7, 1)
