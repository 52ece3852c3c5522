"""The command line's grammar."""

import argparse
from pathlib import Path
from typing import NoReturn

from id3desk import __version__
from id3desk.errors import InputError
from id3desk.i18n import LANGUAGES, N_, _, set_language, translate

COMMANDS = {
    "gains": N_("Rank the features at the root, or among the rows that --at selects."),
    "tree": N_("Print the tree, or save it as text, code or a picture."),
    "predict": N_(
        "Predict a case or a file of cases. With no values, answer the tree's questions."
    ),
    "evaluate": N_("Test the tree: accuracy, precision, recall and the confusion matrix."),
    "report": N_(
        "Write a lab report as .docx or .pdf, or the working as an .xlsx of live formulas."
    ),
    "exercise": N_("Write worksheets, one table per student, and an answer key."),
}

# argparse's own texts, so that the catalogue has them.
_ARGPARSE_TEXTS = (
    N_("usage: "),
    N_("positional arguments"),
    N_("options"),
    N_("show this help message and exit"),
    N_("show program's version number and exit"),
    N_("argument %(argument_name)s: %(message)s"),
    N_("invalid choice: %(value)r (choose from %(choices)s)"),
    N_("invalid %(type)s value: %(value)r"),
    N_("expected one argument"),
    N_("unrecognized arguments: %s"),
    N_("the following arguments are required: %s"),
)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(_("{problem}; see {command} --help.", problem=message, command=self.prog))


def parse(words: list[str]) -> tuple[str, argparse.Namespace]:
    """The subcommand, empty for the window, and its arguments."""
    vars(argparse)["_"] = translate  # It has no other way to be given a catalogue.
    # The language comes first, because the help and the errors are in it.
    early = _Parser(prog="id3desk", add_help=False, allow_abbrev=False)
    early.add_argument("--lang", choices=LANGUAGES)
    known, rest = early.parse_known_args(words)
    if known.lang:
        set_language(known.lang)
    command = rest.pop(0) if rest and rest[0] in COMMANDS else ""
    parser = _command_parser(command) if command else _window_parser()
    parser.add_argument(
        "--lang", choices=LANGUAGES, help=_("the language; by default the system's")
    )
    return command, parser.parse_intermixed_args(rest, known)


def _window_parser() -> _Parser:
    commands = "\n".join(f"  id3desk {name:8} {_(text)}" for name, text in COMMANDS.items())
    parser = _Parser(
        prog="id3desk",
        description=_("Open a table in the window, with its tree and every number explained."),
        epilog=commands,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("file", nargs="?", metavar="FILE", help=_("a table or a saved project"))
    parser.add_argument("--version", action="version", version=f"ID3 Desk {__version__}")
    parser.add_argument(
        "--self-test", action="store_true", help=_("check that this copy of the program works")
    )
    return parser


def _command_parser(command: str) -> _Parser:
    from id3desk.engine.criteria import CRITERIA
    from id3desk.engine.settings import METHODS, PRUNINGS
    from id3desk.explain import notation
    from id3desk.explain.exercises import THEMES
    from id3desk.exports.formats import TREE_FORMATS

    parser = _Parser(
        prog=f"id3desk {command}", description=_(COMMANDS[command]), allow_abbrev=False
    )
    add = parser.add_argument
    optional = {"nargs": "?"} if command == "exercise" else {}
    add("file", type=Path, metavar="FILE", help=_("a table or a saved project"), **optional)  # type: ignore[arg-type]
    if command == "evaluate":
        way = parser.add_mutually_exclusive_group().add_argument
        way("--folds", type=int, metavar="K", help=_("stratified cross-validation"))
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
        add("--seed", type=int, metavar="N", help=_("the same seed gives the same set"))
        add("--compare", action="store_true", help=_("ID3, C4.5 and CART side by side"))
    if command == "report":
        add(
            "values",
            nargs="*",
            metavar="COLUMN=VALUE",
            help=_("a case whose prediction to include"),
        )
        add("-o", "--output", type=Path, required=True, metavar="OUT", help=_("the file to write"))
    if command == "exercise":
        add("--count", type=int, default=1, metavar="N", help=_("how many students"))
        add("--seed", type=int, default=1, metavar="N", help=_("the same seed gives the same set"))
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
    if command == "gains":
        add(
            "--at",
            action="append",
            default=[],
            metavar="COLUMN=VALUE",
            help=_("only these rows; for a number, COLUMN<=X or COLUMN>X"),
        )
        add("--working", action="store_true", help=_("show the arithmetic"))
    if command == "tree":
        add("--format", choices=TREE_FORMATS, help=_("by default text, or what OUT's ending says"))
        add(
            "-o",
            "--output",
            type=Path,
            metavar="OUT",
            help=_("write a file; .png, .svg and .pdf are pictures"),
        )
    if command in ("gains", "predict", "evaluate"):
        add("--json", action="store_true", help=_("print JSON"))
    if command == "predict":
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
            "-o",
            "--output",
            type=Path,
            metavar="OUT",
            help=_("write a file; .csv and .xlsx are tables"),
        )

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
    add("--sheet", help=_("a workbook's sheet, by name or number"))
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

    add = parser.add_argument_group(_("growing the tree")).add_argument
    add("--criterion", choices=CRITERIA, help=_("how features are chosen; by default gain"))
    shown = parser.add_argument_group(_("showing the figures")).add_argument
    shown(
        "--notation",
        choices=notation.NOTATIONS,
        default=notation.DEFAULT,
        help=_("the textbook's symbols"),
    )
    places = range(1, notation.MOST_DECIMALS + 1)
    shown(
        "--decimals",
        type=int,
        choices=places,
        default=notation.DEFAULT_DECIMALS,
        help=_("by default 3"),
    )
    if command == "exercise":
        parser.set_defaults(method=None, validation=None)
        return parser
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
    add("--prune", choices=PRUNINGS, help=_("how the tree is pruned"))
    add("--confidence", type=float, metavar="X", help=_("for error-based pruning; by default 0.25"))
    add("--validation", metavar="ROWS", help=_("rows to hold out, such as 4,5,8"))
    add("--max-depth", type=int, metavar="N", help=_("the most questions on a path"))
    add("--min-leaf", type=float, metavar="N", help=_("the least rows in a leaf"))
    add("--min-gain", type=float, metavar="X", help=_("the least gain for a split"))
    return parser
