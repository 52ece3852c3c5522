"""The arguments that each subcommand takes."""

import argparse
from argparse import ArgumentParser
from pathlib import Path

from id3desk.engine.criteria import CRITERIA
from id3desk.engine.pruning.methods import PRUNERS
from id3desk.engine.settings import COSTS, METHODS, MISSING_RULES
from id3desk.explain import notation
from id3desk.exports.formats import TREE_FORMATS
from id3desk.i18n import _


def add_arguments(parser: ArgumentParser, command: str) -> None:
    about = _("a table or a saved project")
    if command == "mark":
        _mark(parser)
        _showing(parser)
        return
    if sets_exercises := command in ("exercise", "assign"):
        parser.add_argument("file", type=Path, nargs="?", metavar="FILE", help=about)
        parser.set_defaults(method=None, validation=None)
    else:
        parser.add_argument("file", type=Path, metavar="FILE", help=about)
    _OWN[command](parser)
    _reading(parser)
    _growing(parser, only_criterion=sets_exercises)
    _showing(parser)


def _output(parser: ArgumentParser, about: str, required: bool = False) -> None:
    parser.add_argument("-o", "--output", type=Path, required=required, metavar="OUT", help=about)


def _json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help=_("print JSON"))


def _gains(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--at",
        action="append",
        default=[],
        metavar="COLUMN=VALUE",
        help=_("only these rows; for a number, COLUMN<=X or COLUMN>X"),
    )
    add("--working", action="store_true", help=_("show the arithmetic"))
    _json(parser)


def _tree(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--format", choices=TREE_FORMATS, help=_("by default text, or what OUT's ending says"))
    add("--counts", action="store_true", help=_("show the class counts at every node"))
    add("--working", action="store_true", help=_("show the figures behind the pruning"))
    add("--direction", choices=("down", "across"), help=_("which way a picture's tree runs"))
    _output(parser, _("write a file; .png, .svg and .pdf are pictures"))


def _check(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "answer",
        metavar="ANSWER",
        help=_("a file of your program's output, or - for standard input"),
    )
    _json(parser)


def _map(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--across", metavar="COLUMN", help=_("a feature; by default the most important"))
    add("--up", metavar="COLUMN", help=_("another feature, or the target"))
    _output(parser, _("a .png, .svg or .pdf file"), required=True)


def _predict(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "values",
        nargs="*",
        metavar="COLUMN=VALUE",
        help=_("the case; a feature left out is unknown"),
    )
    add(
        "--cases",
        type=Path,
        metavar="FILE",
        help=_("a table of cases, with columns matched by name"),
    )
    add(
        "--keep",
        action="append",
        default=[],
        metavar="COLUMN",
        help=_("only this column of the cases, and the answer"),
    )
    _output(parser, _("write a file; .csv and .xlsx are tables"))
    _json(parser)


def _testing(parser: ArgumentParser) -> None:
    from id3desk.engine.evaluate.curves import CURVES

    group = parser.add_argument_group(_("testing the tree"))
    add, way = group.add_argument, group.add_mutually_exclusive_group().add_argument
    way("--folds", type=int, metavar="K", help=_("cross-validation with this many folds"))
    way("--holdout", type=float, metavar="SHARE", help=_("test on this share of the rows"))
    way("--test", type=Path, metavar="FILE", help=_("test on another table"))
    way(
        "--leave-one-out",
        action="store_const",
        const="loo",
        dest="kind",
        help=_("test each row in turn"),
    )
    way(
        "--training",
        action="store_const",
        const="training",
        dest="kind",
        help=_("test on the training rows"),
    )
    add(
        "--by",
        action="append",
        default=[],
        choices=CURVES,
        help=_("the curve by depth, by α or by training rows"),
    )
    add(
        "--roc",
        nargs="?",
        const="",
        metavar="CLASS",
        help=_("the ROC curve, with this class as the positive one"),
    )
    add("--importance", action="store_true", help=_("each feature's importance"))
    add("--compare", action="store_true", help=_("ID3, C4.5 and CART side by side"))


def _evaluate(parser: ArgumentParser) -> None:
    _testing(parser)
    _output(parser, _("write a file; .csv and .xlsx are tables, and .png, .svg and .pdf charts"))
    _json(parser)


def _report(parser: ArgumentParser) -> None:
    _testing(parser)
    add = parser.add_argument
    add(
        "values",
        nargs="*",
        metavar="COLUMN=VALUE",
        help=_("a case whose prediction to include"),
    )
    for option, about in (
        ("--student-name", _("the name under the title")),
        ("--student-number", _("the student number under the title")),
        ("--student-class", _("the student's class under the title")),
        ("--conclusion", _("the conclusions; by default the project's, or ruled lines")),
    ):
        add(option, metavar="TEXT", help=about)
    _output(parser, _("the file to write"), required=True)


def _slides(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--pseudocode", action="store_true", help=_("show the pseudocode beside the steps"))
    _output(parser, _("the file to write"), required=True)


def _exercise(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--count", type=int, default=1, metavar="N", help=_("how many students"))
    add("--seed", type=int, default=1, metavar="N", help=_("the same seed gives the same set"))
    _sheets(parser, sides=1)


def _assign(parser: ArgumentParser) -> None:
    from id3desk.explain.tasks import ASKS

    add = parser.add_argument
    add(
        "--roster",
        type=Path,
        required=True,
        metavar="FILE",
        help=_("a table of student numbers and names"),
    )
    add("--title", default="", metavar="TEXT", help=_("what the assignment is called"))
    add("--ask", action="append", choices=ASKS, help=_("what to ask, repeated; by default all"))
    add("--seed", type=int, metavar="N", help=_("by default random; the teacher's file keeps it"))
    add("--tables", action="store_true", help=_("write each student's table as CSV too"))
    _sheets(parser, sides=2)


def _mark(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("teacher", type=Path, metavar="TEACHER", help=_("the teacher's file, ending in .id3t"))
    add("hand_ins", type=Path, metavar="HAND-INS", help=_("a folder or a zip"))
    _output(parser, _("the file to write"), required=True)


def _sheets(parser: ArgumentParser, sides: int) -> None:
    from id3desk.explain.exercise_tables import THEMES

    add = parser.add_argument
    add("--sides", type=int, choices=(1, 2), default=sides, help=_("pages for each worksheet"))
    add("--worked", action="store_true", help=_("add worked solutions to the key"))
    add(
        "--depth",
        type=int,
        default=2,
        metavar="N",
        help=_("the depth of each tree; by default 2"),
    )
    add(
        "--theme",
        choices=THEMES,
        default="weather",
        help=_("what the tables are about, with no FILE"),
    )
    add("--format", choices=("pdf", "docx"), default="pdf", help=_("by default pdf"))
    add(
        "-o",
        "--output",
        type=Path,
        required=True,
        metavar="FOLDER",
        help=_("the folder to write in"),
    )


_OWN = {
    "gains": _gains,
    "tree": _tree,
    "check": _check,
    "map": _map,
    "predict": _predict,
    "evaluate": _evaluate,
    "report": _report,
    "slides": _slides,
    "exercise": _exercise,
    "assign": _assign,
}


def _reading(parser: ArgumentParser) -> None:
    add = parser.add_argument_group(_("reading the table")).add_argument
    add(
        "--target",
        metavar="COLUMN",
        help=_("the class column, by name or number; by default the last"),
    )
    add("--ignore", action="append", default=[], metavar="COLUMN", help=_("leave a column out"))
    add(
        "--use",
        action="append",
        default=[],
        metavar="COLUMN",
        help=_("use a column that is ignored"),
    )
    for option, metavar, about in (
        (
            "--number",
            "COLUMN",
            _("read a column as a number; as the target, for a regression tree"),
        ),
        ("--category", "COLUMN", _("read a column as a category; as the target, as classes")),
        ("--ordinal", "COLUMN", _("a category that splits in two along its order")),
        (
            "--order",
            "COLUMN=a,b,c",
            _("the order of a column's values; the earlier class wins a tie"),
        ),
        ("--class-counts", "COLUMN,COLUMN", _("one column of counts for each class, named for it")),
    ):
        add(option, action="append", default=[], metavar=metavar, help=about)
    add("--weight", metavar="COLUMN", help=_("the column that says how many times each row counts"))
    add("--sheet", help=_("a workbook's sheet, by name or number"))
    add("--range", metavar="CELLS", help=_("the cells that hold the table, such as B3:G17"))
    add("--transpose", action="store_true", help=_("the table lies on its side, a case a column"))
    add("--encoding", help=_("the text's encoding, such as gb18030"))
    add(
        "--header",
        action=argparse.BooleanOptionalAction,
        help=_("whether the first row names the columns"),
    )
    add(
        "--keep-all",
        action="store_true",
        help=_("keep what looks like titles, notes or scratch work"),
    )


def _growing(parser: ArgumentParser, only_criterion: bool) -> None:
    add = parser.add_argument_group(_("growing the tree")).add_argument
    add(
        "--criterion",
        choices=CRITERIA,
        help=_("how features are chosen; by default gain, or variance for a number"),
    )
    if only_criterion:
        return
    add("--method", choices=METHODS, help=_("a preset, which the other options adjust"))
    add(
        "--binary",
        action=argparse.BooleanOptionalAction,
        help=_("split a category into one value and the rest"),
    )
    add("--min-branch", type=float, metavar="N", help=_("the least rows in each of two branches"))
    add(
        "--charge",
        action=argparse.BooleanOptionalAction,
        help=_("charge a number for the thresholds tried"),
    )
    add(
        "--subsets",
        action=argparse.BooleanOptionalAction,
        help=_("split a category into two sets of values"),
    )
    add(
        "--mean-filter",
        action=argparse.BooleanOptionalAction,
        help=_("under the gain ratio, rule out a gain below the mean"),
    )
    add("--missing", choices=MISSING_RULES, help=_("what stands in for a missing value"))
    add("--prune", choices=PRUNERS, help=_("how the tree is pruned"))
    add("--confidence", type=float, metavar="X", help=_("for error-based pruning; by default 0.25"))
    add(
        "--alpha",
        type=float,
        metavar="X",
        help=_("the price of a leaf; by default the best in testing"),
    )
    add("--cost", choices=COSTS, help=_("what cost-complexity pruning counts"))
    add("--significance", type=float, metavar="X", help=_("for χ² pruning; by default 0.05"))
    add(
        "--validation-share",
        type=float,
        metavar="SHARE",
        help=_("the share to set aside for pruning; by default a third"),
    )
    add("--seed", type=int, metavar="N", help=_("the same seed gives the same set"))
    add("--validation", metavar="ROWS", help=_("rows to hold out, such as 4,5,8"))
    add("--max-depth", type=int, metavar="N", help=_("the most questions on a path"))
    add("--max-leaves", type=int, metavar="N", help=_("the most leaves"))
    add("--min-split", type=float, metavar="N", help=_("the least rows in a node that is split"))
    add("--min-leaf", type=float, metavar="N", help=_("the least rows in a leaf"))
    add("--min-gain", type=float, metavar="X", help=_("the least gain for a split"))


def _showing(parser: ArgumentParser) -> None:
    shown = parser.add_argument_group(_("showing the figures")).add_argument
    shown(
        "--notation",
        choices=notation.NOTATIONS,
        default=notation.DEFAULT,
        help=_("the textbook's symbols"),
    )
    shown(
        "--decimals",
        type=int,
        choices=notation.DECIMALS,
        default=notation.DEFAULT_DECIMALS,
        help=_("by default 3"),
    )
