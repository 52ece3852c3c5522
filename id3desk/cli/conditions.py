"""The rows that --at selects, and the case that COLUMN=VALUE arguments give."""

import math
import re
import sys
from collections import Counter

from id3desk.cli.inputs import Inputs, find_sign
from id3desk.engine.data import Dataset, Sample
from id3desk.engine.partition import narrow
from id3desk.engine.splits import OrdinalCut, Split, Threshold, ValueSet
from id3desk.errors import InputError
from id3desk.exports.plain import one_line
from id3desk.i18n import _
from id3desk.table.table import Role, Table, find_column
from id3desk.table.values import Categories, Numbers


def _split(text: str, table: Table, signs: str) -> tuple[int, str, str]:
    """A column, a sign and a value. Names and values may hold signs too, as in age=<=30."""
    if not (mark := find_sign(text, table, signs)):
        raise InputError(_("Write '{text}' as COLUMN=VALUE.", text=text))
    return find_column(text[: mark.start()], table.names), mark[0], text[mark.end() :]


def select(inputs: Inputs, data: Dataset, conditions: list[str]) -> Sample:
    sample = data.training
    split: Split
    for text in conditions:
        index, sign, value = _split(text, inputs.table, "<=|>=|!=|[≠≤≥<>=＝]")
        column = inputs.table.columns[index]
        feature = column.feature
        if isinstance(feature, Numbers) and (side := re.match("<=|>", value)) and sign in "=＝":
            sign, value = side[0], value[side.end() :]
        if sign in (">=", "≥", "<"):
            raise InputError(
                _("A tree compares a number by <= or >; write '{text}' with one.", text=text)
            )
        if sign in ("=", "＝", "!=", "≠"):
            feature = column.categories
            split = ValueSet(feature, (feature.code_of(value),))
            branch = int(sign not in "=＝")
        elif (
            isinstance(feature, Categories) and feature.ordinal and feature.encode([value])[0] >= 0
        ):
            split, branch = OrdinalCut(feature, float(feature.encode([value])[0])), int(sign == ">")
        elif isinstance(feature, Numbers) and not math.isnan(cut := feature.encode([value])[0]):
            split, branch = Threshold(feature, cut), int(sign == ">")
        elif isinstance(feature, Categories) and not feature.ordinal:
            raise InputError(
                _(
                    "{name} is read as a category, so write '{text}' as COLUMN=VALUE, "
                    "or give it an order with --number or --ordinal.",
                    name=column.name,
                    text=text,
                )
            )
        else:
            raise InputError(
                _(
                    "In '{text}', '{value}' is no value of {name}.",
                    text=text,
                    value=value,
                    name=column.name,
                )
            )
        if not (split.branches(feature.array[sample.rows]) == branch).any():
            raise InputError(_("No row meets every --at condition; drop one."))
        sample = narrow(data, sample, feature, split, branch, inputs.settings.missing)
    return sample


def case_of(inputs: Inputs, values: list[str]) -> dict[int, str]:
    """The typed values by feature."""
    features = inputs.table.having(Role.FEATURE)
    given = [_split(text, inputs.table, "[=＝]") for text in values]
    for index, times in Counter(index for index, _sign, _value in given).items():
        name = inputs.table.names[index]
        if times > 1:
            raise InputError(_("{name} is given more than once; give one value.", name=name))
        if index not in features:
            print(
                one_line(_("{name} is not a feature, so it plays no part.", name=name)),
                file=sys.stderr,
            )
    return {features.index(index): value for index, _sign, value in given if index in features}
