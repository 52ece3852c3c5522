"""Parsing the command line: the language first, and then the subcommand or the window."""

import argparse
from typing import NoReturn

from id3desk import __version__
from id3desk.errors import InputError
from id3desk.i18n import LANGUAGES, N_, _, set_language, translate

COMMANDS = {
    "gains": N_("Rank the features at the root, or among the rows that --at selects."),
    "tree": N_("Print the tree, or save it as text, code or a picture."),
    "check": N_("Compare what your own program printed with the right result."),
    "map": N_("Draw the rows and the tree's regions over two features."),
    "predict": N_(
        "Predict a case or a file of cases. With no values, answer the tree's questions."
    ),
    "evaluate": N_("Test the tree: its accuracy or its errors, with curves, ROC and importance."),
    "report": N_(
        "Write a lab report as .docx or .pdf, or the working as an .xlsx of live formulas."
    ),
    "slides": N_("Write the steps of the algorithm as slides, in a .pdf."),
    "exercise": N_("Write worksheets, one table per student, and an answer key."),
    "assign": N_("Set an assignment: a file and a sheet for each student on a roster."),
    "mark": N_("Mark a folder or a zip of hand-ins, and write a gradebook."),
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
    # Left to itself, argparse would cut off as many characters as the English heading has.
    parser.usage = parser.format_usage().removeprefix(_("usage: ")).rstrip()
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
    from id3desk.cli.arguments import add_arguments  # Here, because the window needs none of it.

    parser = _Parser(
        prog=f"id3desk {command}", description=_(COMMANDS[command]), allow_abbrev=False
    )
    add_arguments(parser, command)
    return parser
