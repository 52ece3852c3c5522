"""From arguments to a dataset and its settings."""

import csv
import re
import sys
from argparse import Namespace
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from id3desk.cli.progress_bar import progress_bar
from id3desk.engine.data import Dataset
from id3desk.engine.fit import fit, require_suited, suited
from id3desk.engine.grown import GrownTree
from id3desk.engine.settings import PARAMETERS, Settings
from id3desk.errors import InputError
from id3desk.explain.authorship import CONCLUSION_RECORD
from id3desk.explain.many_values import about_splits
from id3desk.exports.plain import one_line
from id3desk.files.read import Reading, ReadOptions, load_bytes, read_bytes
from id3desk.i18n import _, sentences
from id3desk.table.arrays import Ints
from id3desk.table.choices import ColumnChoices, with_choices
from id3desk.table.edits import set_role
from id3desk.table.notice import Notice
from id3desk.table.notices import notices_about
from id3desk.table.operations import hold_out
from id3desk.table.table import Role, Table, find_name

_PRUNING_OF = {"alpha": "cost", "cost": "cost", "significance": "chi", "confidence": "error"}
"""The options that only one kind of pruning reads."""


@dataclass(frozen=True)
class Inputs:
    table: Table
    data: Dataset
    settings: Settings
    notices: tuple[Notice, ...]
    conclusion: str = ""
    """For the lab report, as a project kept it."""

    def grow(self) -> GrownTree:
        with progress_bar(_("Growing the tree...")) as progress:
            tree = fit(self.data, self.settings, progress)
        tell(about_splits(self.table, tree))
        return tree


def tell(notices: Iterable[Notice]) -> None:
    for notice in notices:
        ways = (
            _(
                "({remedy}: {arguments})",
                remedy=remedy.label(),
                arguments=" ".join(
                    f'"{word}"' if " " in word else word for word in remedy.arguments
                ),
            )
            for remedy in notice.remedies
            if remedy.arguments
        )
        print(one_line(sentences([notice.say(), *ways])), file=sys.stderr)


def read(path: Path, options: ReadOptions) -> Reading:
    data = load_bytes(path)
    try:
        with progress_bar(_("Reading the table...")) as progress:
            return read_bytes(data, options, progress)
    except InputError as error:
        raise InputError(f"{path.name}: {error}") from error


def load(args: Namespace) -> Inputs:
    options = ReadOptions(
        sheet=args.sheet,
        encoding=args.encoding,
        header=args.header,
        whole=args.keep_all,
        target=args.target,
        range=args.range,
        transpose=args.transpose,
    )
    reading = read(args.file, options)
    choices = ColumnChoices(
        use=args.use,
        ignore=args.ignore,
        number=args.number,
        category=args.category,
        ordinal=args.ordinal,
        order=dict(_order(text, reading.table) for text in args.order),
        weight=args.weight,
        class_counts=args.class_counts,
    )
    table = with_choices(reading.table, choices, target_is_given=args.target is not None)
    if args.validation:
        table = set_role(table, table.having(Role.HELD_OUT), Role.IGNORED).apply(table)[0]
        table = hold_out(table, _row_numbers(args.validation, table.rows)).apply(table)[0]
    data = Dataset.from_table(table)
    settings = _settings(args, reading.settings, data)
    kept = reading.project.view.get(CONCLUSION_RECORD) if reading.project else None
    notices = (*reading.notices, *notices_about(table))
    return Inputs(table, data, settings, notices, kept if isinstance(kept, str) else "")


def _settings(args: Namespace, saved: Settings, data: Dataset) -> Settings:
    """A project's settings and a preset give way to the target; an option does not."""
    given = {name: value for name in PARAMETERS if (value := getattr(args, name, None)) is not None}
    if given.get("binary") is False:
        given.setdefault("subsets", False)
    preset = saved.as_method(args.method) if args.method else saved
    if args.method == "c4.5":
        require_suited(preset, data)
    settings = suited(require_suited(replace(suited(preset, data.schema), **given), data), data)
    for name, pruning in _PRUNING_OF.items():
        if name in given and settings.prune != pruning and not _tries_other_prunings(args):
            idle = _(
                "--{name} plays no part without --prune {pruning}.", name=name, pruning=pruning
            )
            print(idle, file=sys.stderr)
    return settings


def _tries_other_prunings(args: Namespace) -> bool:
    return bool(getattr(args, "compare", False) or "alpha" in getattr(args, "by", ()))


def _row_numbers(text: str, rows: int) -> Ints:
    parts = [part.strip() for part in re.split("[,，]", text)]
    if not all(part.isdecimal() and 1 <= int(part) <= rows for part in parts):
        raise InputError(
            _("--validation takes row numbers from 1 to {rows}, such as 4,5,8.", rows=rows)
        )
    return np.unique([int(part) - 1 for part in parts])


def find_sign(text: str, table: Table, signs: str) -> re.Match[str] | None:
    """The first of the `signs` that follows a column's name, or else the first of all."""
    marks = list(re.finditer(signs, text))
    named = (mark for mark in marks if find_name(text[: mark.start()], table.names) is not None)
    return next(named, marks[0] if marks else None)


def _order(text: str, table: Table) -> tuple[str, list[str]]:
    """A column and its values. One that holds a comma is written in double quotes."""
    mark = find_sign(text, table, "[=＝]")
    if mark is None or not (values := " ".join(text[mark.end() :].splitlines())):
        raise InputError(_("Write '{text}' as COLUMN=a,b,c.", text=text))
    parts = csv.reader([values], delimiter="," if "," in values else "，", skipinitialspace=True)
    return text[: mark.start()], next(parts)
