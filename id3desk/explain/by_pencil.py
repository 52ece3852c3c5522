"""How a node's figures are worked out by hand: rightly, and with each of the usual slips."""

import math
from dataclasses import replace
from functools import partial

from id3desk.engine.criteria import ENTROPY, Impurity
from id3desk.engine.search.candidates import Candidate
from id3desk.engine.search.ranking import Ranking
from id3desk.engine.statistics import ClassCounts, Statistics
from id3desk.explain import slips
from id3desk.explain.criteria import Quantity
from id3desk.explain.marking import Method, Part, Parting, Pencil
from id3desk.explain.slips import Slip


def power_of_ten(value: float) -> float:
    return float(10 ** math.floor(math.log10(abs(value) or 1)))


def scale_of(ranking: Ranking) -> float | None:
    return power_of_ten(ranking.impurity) if ranking.data.is_regression else None


def parts_of(statistics: Statistics, ranking: Ranking) -> list[Part]:
    if isinstance(statistics, ClassCounts):
        return [Part(sum(counts), tuple(counts)) for counts in statistics.table().tolist()]
    spreads = statistics.impurity(ranking.settings.impurity) / (scale_of(ranking) or 1)
    return [Part(size, (), each) for size, each in zip(statistics.weight, spreads, strict=True)]


def parting_of(candidate: Candidate, ranking: Ranking) -> Parting:
    (known,), branches = parts_of(candidate.known, ranking), parts_of(candidate.statistics, ranking)
    return Parting(known, branches, candidate.missing, candidate.charge)


def methods_of(split: Parting, measure: Impurity) -> dict[Quantity, Method]:
    """How each figure is worked out by hand."""
    return {
        Quantity.REMAINDER: partial(Pencil.remainder, branches=split.branches, measure=measure),
        Quantity.DECREASE: partial(Pencil.decrease, split=split, measure=measure),
        Quantity.SPLIT_INFO: partial(Pencil.split_info, split=split),
        Quantity.RATIO: partial(Pencil.ratio, split=split),
    }


def slips_of(split: Parting, measure: Impurity) -> dict[Quantity, list[tuple[Slip, Method]]]:
    remainder = methods_of(split, measure)[Quantity.REMAINDER]
    without_gaps = methods_of(replace(split, missing=0, charge=0), measure)

    def added(pencil: Pencil) -> float:
        return sum(pencil.noted(pencil.impurity(branch, measure)) for branch in split.branches)

    def taken_from_node(method: Method) -> Method:
        return lambda pencil: pencil.impurity(split.known, measure) - method(pencil)

    unweighted: list[tuple[Slip, Method]] = [
        (slips.ADDED, added),
        (slips.AVERAGED, lambda pencil: added(pencil) / len(split.branches)),
    ]
    from_one: Method = lambda pencil: 1 - remainder(pencil)  # noqa: E731
    return {
        Quantity.REMAINDER: unweighted,
        Quantity.DECREASE: [
            (slips.UNSCALED, without_gaps[Quantity.DECREASE]),
            *[(slips.ONE_MINUS, from_one)] * (not measure.for_numbers),
            (slips.REMAINDER if measure is ENTROPY else slips.OTHER_REMAINDER, remainder),
            *((slip, taken_from_node(method)) for slip, method in unweighted),
            (slips.REVERSED, lambda pencil: -pencil.decrease(split, measure)),
        ],
        Quantity.SPLIT_INFO: [(slips.GAPS_LEFT_OUT, without_gaps[Quantity.SPLIT_INFO])],
        Quantity.RATIO: [(slips.REVERSED, lambda pencil: -pencil.ratio(split))],
    }
