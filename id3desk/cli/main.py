"""The `id3desk` command: opens the window, or runs a subcommand with no display."""

import errno
import gc
import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from id3desk.cli.options import parse
from id3desk.errors import InputError
from id3desk.i18n import _, language_of, set_language, system_locale


def prepare_process() -> None:
    """Before numpy loads: its linear algebra is not used, and those threads would only spin."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(200_000)


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    prepare_process()
    words = list(sys.argv[1:] if argv is None else argv)
    set_language(language_of(system_locale()))
    try:
        command, args = parse(words)
        if not command and args.self_test:
            from id3desk.cli.self_test import self_test

            return self_test()
        if not command:
            from id3desk.gui.app import run

            return run(Path(args.file) if args.file else None, args.lang)
        from id3desk.cli import commands
        from id3desk.explain.notation import set_notation

        set_notation(args.notation, args.decimals)
        code = getattr(commands, "draw_map" if command == "map" else command)(args)
        sys.stdout.flush()
        return int(code or 0)
    except InputError as error:
        print(f"id3desk: {' '.join(str(error).split())}", file=sys.stderr)
        return 2
    except MemoryError:
        print("id3desk: " + _("There is not enough memory; use a smaller table."), file=sys.stderr)
        return 2
    except OSError as error:
        # Python would try to write the rest on exit, and complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        # These say that a reader such as `head` has had enough; the second on Windows.
        if error.errno not in (errno.EPIPE, errno.EINVAL):
            problem = _("The output could not be written: {reason}.", reason=error.strerror)
            print(f"id3desk: {problem}", file=sys.stderr)
            return 2
    except KeyboardInterrupt:
        return 130
    return 0
