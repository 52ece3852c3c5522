"""The subcommands. Results go to standard output; notices and questions to standard error."""

import sys
from argparse import Namespace
from pathlib import Path

from id3desk.cli.inputs import case_of, load, read, select, tell
from id3desk.engine import predict as engine
from id3desk.engine.grow import grow
from id3desk.engine.ranking import rank
from id3desk.engine.tree import ROOT, Tree
from id3desk.errors import InputError
from id3desk.explain import phrases
from id3desk.explain.working import feature_working
from id3desk.exports import plain, records
from id3desk.exports.formats import PICTURE_SUFFIXES, TREE_FORMATS
from id3desk.exports.predictions import cases_in, prediction_table
from id3desk.exports.tables import TABLE_FORMATS, write_table
from id3desk.files.atomic import write_text
from id3desk.files.read import ReadOptions
from id3desk.i18n import _, listed
from id3desk.table.table import Role
from id3desk.table.values import Categories


def gains(args: Namespace) -> None:
    inputs = load(args)
    ranking = rank(inputs.data, inputs.settings, select(inputs, args.at))
    tell(inputs.notices)
    if len(inputs.data.classes) == 1:
        print(phrases.leaf_reason(grow(inputs.data, inputs.settings), ROOT), file=sys.stderr)
    workings = [
        plain.working_text(feature_working(ranking, candidate))
        for candidate in (ranking.candidates if args.working else ())
    ]
    if args.json:
        ignored = [inputs.table.names[index] for index in inputs.table.having(Role.IGNORED)]
        record = records.ranking_record(ranking, ignored)
        for feature, working in zip(record["features"], workings, strict=False):
            feature["working"] = working
        sys.stdout.write(records.as_json(record))
    else:
        sys.stdout.write("\n".join([plain.ranking_text(ranking), *workings]))


def tree(args: Namespace) -> None:
    inputs = load(args)
    grown = grow(inputs.data, inputs.settings)
    suffix = args.output.suffix.lower() if args.output else ""
    if suffix in PICTURE_SUFFIXES:
        from id3desk.exports.pictures import write_picture

        write_picture(grown, args.output)
    else:
        implied = next(
            (name for name, each in TREE_FORMATS.items() if each.suffix == suffix), "text"
        )
        _deliver(TREE_FORMATS[args.format or implied].render(grown), args.output)
    tell(inputs.notices)
    if len(inputs.data.classes) == 1:
        print(phrases.leaf_reason(grown, ROOT), file=sys.stderr)


def predict(args: Namespace) -> None:
    if args.cases and args.values:
        raise InputError(_("Give either COLUMN=VALUE or --cases, not both."))
    inputs = load(args)
    grown = grow(inputs.data, inputs.settings)
    notices = inputs.notices
    if args.cases:
        reading = read(args.cases, ReadOptions(header=True, whole=True))
        cases, notices = cases_in(reading.table, grown), notices + reading.notices
    else:
        cases = [case_of(inputs, args.values) if args.values else _interview(grown)]
    predictions = engine.predict_each(grown, cases)
    suffix = args.output.suffix.lower() if args.output else ""
    if args.json or suffix == ".json":
        found = [records.prediction_record(each) for each in predictions]
        _deliver(records.as_json(found if args.cases else found[0]), args.output)
    elif suffix in TABLE_FORMATS:
        write_table(prediction_table(grown, predictions), args.output)
    elif args.cases:
        _deliver(plain.table_text(prediction_table(grown, predictions)), args.output)
    else:
        _deliver(plain.prediction_text(next(predictions)), args.output)
    tell(notices)


def _interview(grown: Tree) -> dict[int, str]:
    """Ask only what the tree needs. An empty answer means unknown."""
    case: dict[int, str] = {}
    while (node := engine.next_question(engine.predict(grown, case))) is not None:
        feature = grown.split_feature(node)
        choices = listed(feature.values, 12) if isinstance(feature, Categories) else _("a number")
        print(plain.one_line(f"{feature.name}? ({choices}) "), end="", file=sys.stderr, flush=True)
        line = sys.stdin.readline()
        if not line:
            print(file=sys.stderr)
            raise InputError(
                _("No answer came for {name}; give it as COLUMN=VALUE.", name=feature.name)
            )
        try:
            feature.encode([line.strip()])
        except InputError as error:
            print(error, file=sys.stderr)
        else:
            case[int(grown.feature[node])] = line.strip()
    return case


def _deliver(text: str, output: Path | None) -> None:
    if output:
        write_text(output, text)
    else:
        sys.stdout.write(text)
