"""The subcommands. Results go to standard output; notices and questions to standard error."""

import sys
from argparse import Namespace
from collections.abc import Collection
from functools import partial
from itertools import islice
from pathlib import Path

from id3desk.cli.inputs import load, read, tell
from id3desk.cli.progress_bar import progress_bar
from id3desk.engine.fit import with_validation
from id3desk.engine.grown import GrownTree
from id3desk.engine.tree import ROOT
from id3desk.errors import InputError
from id3desk.explain import about_node
from id3desk.explain.authorship import Authorship
from id3desk.explain.many_values import about_chosen
from id3desk.exports import plain, records
from id3desk.exports.formats import TREE_FORMATS
from id3desk.files.atomic import write_bytes
from id3desk.i18n import _, listed
from id3desk.progress import stage
from id3desk.table.choices import parted
from id3desk.table.table import Role, find_column
from id3desk.table.values import Nominal

_NOT_TEXT = {".png", ".svg", ".pdf", ".jpg", ".jpeg", ".gif", ".xls", ".ods", ".docx", ".id3"}


def gains(args: Namespace) -> None:
    from id3desk.cli.conditions import select
    from id3desk.engine.search.ranking import rank, rank_at
    from id3desk.explain.working import feature_working

    inputs = load(args)
    if inputs.settings.hand and not args.at:
        ranking = rank_at(inputs.grow(), ROOT)
    else:
        data = with_validation(inputs.data, inputs.settings)
        ranking = rank(data, inputs.settings, select(inputs, data, args.at))
        if ranking.chosen:
            tell(about_chosen(inputs.table, data, inputs.settings, [ranking.chosen.name]))
    tell(inputs.notices)
    workings = [
        plain.working_text(feature_working(ranking, candidate))
        for candidate in (ranking.candidates if args.working else ())
    ]
    if args.json:
        if ranking.chosen is None:
            print(plain.one_line(about_node.ranking_leaf_reason(ranking)), file=sys.stderr)
        ignored = [inputs.table.names[index] for index in inputs.table.having(Role.IGNORED)]
        record = records.ranking_record(ranking, ignored)
        for feature, working in zip(record["features"], workings, strict=False):
            feature["working"] = working
        sys.stdout.write(records.as_json(record))
    else:
        sys.stdout.write("\n".join([plain.ranking_text(ranking), *workings]))


def _output_suffix(args: Namespace, writable: Collection[str]) -> str:
    """The ending of `-o`, unless it names an input or promises a format that will not come."""
    if not args.output:
        return ""
    sources = filter(None, (getattr(args, name, None) for name in ("file", "cases", "test")))
    if args.output.exists() and any(
        path.exists() and args.output.samefile(path) for path in sources
    ):
        raise InputError(_("{name} is an input; write to another file.", name=args.output.name))
    suffix: str = args.output.suffix.lower()
    from id3desk.exports.tables import TABLE_FORMATS

    if suffix in {*_NOT_TEXT, *TABLE_FORMATS} and suffix not in writable:
        raise InputError(
            _(
                "The file name must end in one of {suffixes}.",
                suffixes=listed([".txt", ".json", *writable]),
            )
        )
    return suffix


def tree(args: Namespace) -> None:
    by_ending = {each.suffix: name for name, each in reversed(TREE_FORMATS.items())} | {
        ".txt": "text"
    }
    drawable: Collection[str] = ()
    if args.output and args.output.suffix.lower() not in by_ending:
        from id3desk.exports import pictures  # Here, because text needs no Qt.

        drawable = pictures.PICTURE_FORMATS
    suffix = _output_suffix(args, drawable)
    name = args.format or by_ending.get(suffix, "text")
    if (args.counts or args.working) and (suffix in drawable or name != "text"):
        raise InputError(_("--counts and --working are for the text format; leave them out."))
    if args.direction and suffix not in drawable:
        raise InputError(_("--direction is for pictures; add -o with a .png, .svg or .pdf file."))
    inputs = load(args)
    grown = inputs.grow()
    if suffix in drawable:
        with progress_bar(_("Writing...")) as progress:
            diagram = pictures.whole_diagram(
                grown, stage(progress, 0, 0.3), args.direction or "down"
            )
            pictures.write_picture(diagram, args.output, stage(progress, 0.3, 1))
    elif name == "text":
        working = _pruning_text(grown) if args.working else ""
        _deliver(plain.tree_text(grown, args.counts) + working, args.output)
        if args.working and not working:
            print(_("There is no pruning to explain; see --prune."), file=sys.stderr)
    else:
        _deliver(TREE_FORMATS[name].render(grown), args.output)
        _tell_ties(grown)
    tell(inputs.notices)
    if len(inputs.data.classes) == 1:
        print(about_node.leaf_reason(grown, ROOT), file=sys.stderr)


def check(args: Namespace) -> int:
    from id3desk.cli.checking import check_answer

    return check_answer(args)


def draw_map(args: Namespace) -> None:
    from id3desk.explain.map.picture import decision_map
    from id3desk.explain.map.plane import plane_of
    from id3desk.exports import pictures
    from id3desk.exports.file_format import writer_for

    writer_for(args.output, pictures.PICTURE_FORMATS)
    _output_suffix(args, pictures.PICTURE_FORMATS)
    inputs = load(args)
    grown = inputs.grow()
    with progress_bar(_("Writing...")) as progress:
        mapped = decision_map(grown, plane_of(grown, args.across, args.up), progress=progress)
        pictures.write_picture(mapped.captioned, args.output)
    tell(inputs.notices)


def _pruning_text(grown: GrownTree) -> str:
    from id3desk.explain.pruning_tables import pruning_blocks
    from id3desk.exports.plain_blocks import blocks_text

    return blocks_text(pruning_blocks(grown, most=200, worked=200))


def _tell_ties(grown: GrownTree) -> None:
    ties = (
        (node, tie)
        for node in range(min(len(grown), 200))
        if (tie := about_node.node_tie(grown, node))
    )
    for node, tie in islice(ties, 10):
        print(plain.one_line(f"{about_node.trail(grown, node)}: {tie}"), file=sys.stderr)


def predict(args: Namespace) -> None:
    from id3desk.cli.conditions import case_of
    from id3desk.exports.predictions import case_table, explained, predict_table, unmatched_note
    from id3desk.exports.tables import TABLE_FORMATS, write_table
    from id3desk.files.cases import read_cases

    if args.cases and args.values:
        raise InputError(_("Give either COLUMN=VALUE or --cases, not both."))
    suffix = _output_suffix(args, TABLE_FORMATS)
    if args.keep and (not args.cases or args.json or suffix == ".json"):
        raise InputError(_("--keep makes a table of --cases; give those, and do not ask for JSON."))
    inputs = load(args)
    grown = inputs.grow()
    notices = inputs.notices
    if args.cases:
        reading = read_cases(partial(read, args.cases), inputs.table, whole=True)
        cases, notices = reading.table, notices + reading.notices
    else:
        cases = case_table(
            grown, case_of(inputs, args.values) if args.values else _interview(grown)
        )
    kept = dict.fromkeys(find_column(name, cases.names) for name in parted(args.keep, cases.names))
    summary = ""
    with progress_bar(_("Predicting...")) as progress:
        if args.json or suffix == ".json":
            found = map(records.prediction_record, explained(grown, cases, progress)[0])
            text = records.as_json_list(found) if args.cases else records.as_json(next(found))
            summary = unmatched_note(grown, cases) if args.cases else ""
        elif args.cases or suffix in TABLE_FORMATS:
            result = predict_table(grown, cases, stage(progress, 0, 0.7))
            summary, text = result.summary, ""
            table = result.to_submit([*kept], grown.schema.target.name) if kept else result.table
            if suffix in TABLE_FORMATS:
                write_table(table, args.output, stage(progress, 0.7, 1))
            else:
                text = plain.table_text(table)
        else:
            text = plain.prediction_text(next(explained(grown, cases)[0]))
    if text:
        _deliver(text, args.output)
    if summary:
        print(summary, file=sys.stderr)
    tell(notices)


def evaluate(args: Namespace) -> None:
    from id3desk.cli.evaluating import Answers, topics_of
    from id3desk.explain import about_evaluation
    from id3desk.exports.exhibits import SHEET_FORMATS, write_figures

    topic, *others = topics_of(args) or ["result"]
    if others:
        raise InputError(_("Give only one of --by, --roc, --importance and --compare."))
    drawable: Collection[str] = ()
    if args.output and args.output.suffix.lower() not in (".txt", ".json", *SHEET_FORMATS):
        from id3desk.exports import pictures  # Here, because text needs no Qt.

        drawable = pictures.PICTURE_FORMATS
    suffix = _output_suffix(args, [*SHEET_FORMATS, *drawable])
    inputs = load(args)
    has_chart = topic != "methods" and (topic != "result" or inputs.data.is_regression)
    if suffix in drawable and not has_chart:
        raise InputError(
            _("This result has no chart; write .csv or .xlsx, or add --by, --roc or --importance.")
        )
    as_json = args.json or suffix == ".json"
    if as_json and suffix in (*SHEET_FORMATS, *drawable):
        raise InputError(_("JSON does not go in {name}; drop --json.", name=args.output.name))
    topics = [topic, "result"] if as_json and topic != "methods" else [topic]
    # Only the tree itself knows the α that testing chose for it.
    needs_tree = topic == "importance" or (topic == "alpha" and suffix in drawable)
    answers = Answers.find(topics, args, inputs, inputs.grow() if needs_tree else None)
    exhibit, tested = answers.exhibit(topic), answers.findings.tested(topic)
    how = about_evaluation.procedure(tested) if tested else ""
    tell(inputs.notices)
    if as_json:
        _deliver(records.as_json(answers.record(topic)), args.output)
    elif suffix in SHEET_FORMATS:
        write_figures(exhibit, args.output)
    elif exhibit.chart and suffix in drawable:
        pictures.write_picture(exhibit.chart, args.output)
    else:
        _deliver(plain.findings_text(topic, exhibit, tested), args.output)
        return
    if how:
        print(plain.one_line(how), file=sys.stderr)


def report(args: Namespace) -> None:
    from id3desk.cli.conditions import case_of
    from id3desk.cli.evaluating import Answers, names_a_plan, topics_of
    from id3desk.engine.predict import path as one_case
    from id3desk.exports.documents import DOCUMENT_FORMATS, REPORT_FORMATS, write_report

    suffix = _output_suffix(args, REPORT_FORMATS)
    topics = [topic for topic in topics_of(args) if topic != "importance"]  # That is always in.
    is_tested = bool(topics) or names_a_plan(args)
    if (is_tested or args.importance) and suffix not in DOCUMENT_FORMATS:
        raise InputError(_("Only a .docx or .pdf report holds an evaluation."))
    student = args.student_name, args.student_number, args.student_class
    if (any(student) or args.conclusion) and suffix not in DOCUMENT_FORMATS:
        raise InputError(_("Only a .docx or .pdf report holds a name and conclusions."))
    inputs = load(args)
    name, number, class_name = (each or "" for each in student)
    conclusion = inputs.conclusion if args.conclusion is None else args.conclusion
    grown = inputs.grow()
    predictions = [one_case.predict(grown, case_of(inputs, args.values))] if args.values else []
    answers = Answers.find(["result"] * is_tested + topics, args, inputs, grown)
    with progress_bar(_("Writing...")) as progress:
        write_report(
            inputs.table,
            args.file.name,
            grown,
            predictions,
            args.output,
            progress,
            answers.findings.result,
            list(map(answers.exhibit, topics)),
            authorship=Authorship(name, number, class_name, conclusion),
        )
    tell(inputs.notices)


def slides(args: Namespace) -> None:
    from id3desk.exports.slides import SLIDE_FORMATS, write_slides

    _output_suffix(args, SLIDE_FORMATS)
    inputs = load(args)
    grown = inputs.grow()
    with progress_bar(_("Writing...")) as progress:
        write_slides(grown, args.output, progress, args.pseudocode)
    tell(inputs.notices)


def exercise(args: Namespace) -> None:
    from id3desk.explain.exercises import make_exercises
    from id3desk.explain.worksheets import Paper
    from id3desk.exports.documents import write_exercises

    inputs = load(args) if args.file else None
    criterion = inputs.settings.criterion if inputs else args.criterion or "gain"
    made = make_exercises(
        inputs.data if inputs else args.theme, args.count, args.seed, args.depth, criterion
    )
    with progress_bar(_("Writing...")) as progress:
        paper = Paper("." + args.format, args.sides, args.worked)
        write_exercises(made, args.output, paper, progress)
    tell(inputs.notices if inputs else ())


def assign(args: Namespace) -> None:
    from id3desk.cli import assignments

    assignments.assign(args)


def mark(args: Namespace) -> None:
    from id3desk.cli import assignments

    assignments.mark(args)


def _interview(grown: GrownTree) -> dict[int, str]:
    """Ask only what the tree needs. An empty answer means unknown."""
    from id3desk.engine.predict import path as one_case

    case: dict[int, str] = {}
    while (node := one_case.next_question(one_case.predict(grown, case))) is not None:
        feature = grown.split_feature(node)
        choices = listed(feature.values, 12) if isinstance(feature, Nominal) else _("a number")
        print(plain.one_line(f"{feature.name}? ({choices}) "), end="", file=sys.stderr, flush=True)
        line = sys.stdin.readline() if sys.stdin else ""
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
        write_bytes(output, text.encode())
    else:
        sys.stdout.write(text)
