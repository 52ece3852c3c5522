"""Time ID3 Desk and its peers in one run, and print how many times faster it is.

The peers are installed into build/ when first needed. Weka is Debian's `weka`, if installed.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from functools import cache
from pathlib import Path

import tables
from learners import TOOLS

from id3desk import read_table

HERE = Path(__file__).resolve().parent
OURS, BINNED, INEXACT = "ID3 Desk", "oneDAL binned", "oneDAL binned (not exact)"
HEADING = "\n| Work | ID3 Desk | Peers | Against the fastest |\n| --- | --- | --- | --- |"
WEKA = Path("/usr/share/java/weka.jar")

DRAW_AND_LEAVE = """
import os, sys
wanted = sys.argv.pop()
from id3desk.cli.main import main

class Watcher:  # Steps in late, so that the program loads in its own order.
    def find_spec(self, name, *_where):
        if name == "id3desk.gui.window":
            from id3desk.drawing.painter import TreePainter
            paint = TreePainter.paint
            from id3desk.engine.tree import Reason

            def paint_and_leave(painter, *arguments):
                paint(painter, *arguments)
                if wanted == "top" or Reason.GROWING not in painter.diagram.tree.reason:
                    os._exit(0)

            TreePainter.paint = paint_and_leave

sys.meta_path.insert(0, Watcher())
main(sys.argv[1:])
"""


@cache
def environment(name: str) -> Path:
    """The Python that has the packages of `name`.txt. Orange brings its own Qt and pandas."""
    folder = HERE.parent / "build" / name
    if not folder.exists():
        subprocess.check_call([sys.executable, "-m", "venv", folder])
    subprocess.check_call([folder / "bin" / "pip", "install", "-qr", HERE / f"{name}.txt"])
    return folder / "bin" / "python"


class Learner:
    """A tool in a process of its own, which waits for its turn."""

    def __init__(self, name: str, stack: ExitStack) -> None:
        python = sys.executable if name == OURS else environment("peers")
        words = [python, HERE / "learners.py", name]
        self._process = stack.enter_context(
            subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        )

    def ask(self, *words: object) -> str:
        print(*words, sep="\t", file=self._process.stdin, flush=True)
        return self._process.stdout.readline() or sys.exit(f"Failed: {self._process.args}")


def best_process(*command: object, repeats: int = 1) -> tuple[float, float]:
    """The seconds and megabytes of the quickest run."""
    taken, megabytes, code = min(tables.process(*command) for _repeat in range(repeats))
    if code:
        sys.exit(f"Failed: {command}")
    return taken, megabytes


def compare(work: str, ours: float, peers: dict[str, float]) -> None:
    theirs = ", ".join(f"{name} {taken:.3g} s" for name, taken in peers.items())
    exact = [taken for name, taken in peers.items() if name != INEXACT]
    ratio = f"{min(exact) / ours:.2g}×" if exact else ""
    print(f"| {work} | {ours:.3g} s | {theirs} | {ratio} |", flush=True)


def in_turns(learners: dict[str, Learner], work: str) -> dict[str, float]:
    """Each tool's best time, the quickest first. Taking turns cancels the machine's drift."""
    best = {name: float(learner.ask(work)) for name, learner in learners.items()}
    fastest = min(taken for name, taken in best.items() if name not in (OURS, INEXACT))
    # A slow peer that is far behind runs only once.
    close = [name for name in best if name == OURS or best[name] < max(1.5 * fastest, 1)]
    for _turn in range(2 if fastest > 0.3 else 6):
        for name in close:
            best[name] = min(best[name], float(learners[name].ask(work)))
    return dict(sorted(best.items(), key=lambda item: item[1]))


def learning(_folder: Path) -> None:
    print(HEADING)
    with ExitStack() as stack:
        learners = {name: Learner(name, stack) for name in TOOLS}
        for rows, shape, works in (
            (1_000_000, "categories", ["fit", "predict"]),
            (100_000, "numbers", ["fit", "predict"]),
            (100_000, "regression", ["fit"]),
            *(
                (rows, shape, ["cross-validate"])
                for shape in ("categories", "numbers")
                for rows in (150, 1_000, 10_000)
            ),
        ):
            can = {name: each.ask("load", rows, shape).split() for name, each in learners.items()}
            # Categories get a bin for each value, so on them the binned method is exact too.
            names = {BINNED: INEXACT} if tables.SHAPES[shape].numbers else {}
            for work in works:
                able = {names.get(name, name): learners[name] for name in can if work in can[name]}
                times = in_turns(able, work)
                compare(f"{work.capitalize()}, {rows:,} rows, {shape}", times.pop(OURS), times)


def table_file(folder: Path, rows: int, shape: str, suffix: str = ".csv") -> Path:
    path = folder / f"{shape}-{rows}{suffix}"
    return (
        path if path.exists() else tables.written(tables.worded(rows, tables.SHAPES[shape]), path)
    )


def starting(folder: Path) -> None:
    print(HEADING)
    for rows in (14, 100_000):
        path = table_file(folder, rows, "categories")
        orange = (environment("orange"), HERE / "peer_orange.py", "draw", path)
        ours = {"whole": [], "top": []} if rows > 100 else {"whole": []}
        theirs = []
        for turn in range(5):
            for wanted, times in ours.items():
                times.append(best_process(sys.executable, "-c", DRAW_AND_LEAVE, path, wanted)[0])
            if rows < 100 or not turn:
                theirs.append(best_process(*orange)[0])
        for wanted, times in ours.items():
            work = f"Process start to a drawn tree ({wanted}), {rows:,}-row CSV"
            compare(work, min(times), {"Orange": min(theirs)})


def command(folder: Path) -> None:
    print(HEADING)
    path, peers = table_file(folder, 1_000_000, "categories"), {}
    taken, megabytes = best_process(sys.executable, "-m", "id3desk", "tree", path, repeats=3)
    if WEKA.exists():
        # Weka gets ARFF, which it reads three times faster than CSV.
        id3 = ("java", "-Xmx8g", "-cp", WEKA, "weka.classifiers.trees.Id3", "-no-cv", "-v", "-t")
        theirs = best_process(*id3, table_file(folder, 1_000_000, "categories", ".arff"))
        peers = {f"Weka Id3 ({theirs[1]:,.0f} MB)": theirs[0]}
    compare(f"`id3desk tree`, 1,000,000 rows, whole process ({megabytes:.0f} MB)", taken, peers)


def opening(folder: Path) -> None:
    print(HEADING)
    for shape in ("categories", "numbers"):
        path = table_file(folder, 100_000, shape, ".xlsx")
        ours = tables.seconds(lambda path=path: read_table(path))
        words = [environment("orange"), HERE / "peer_orange.py", "open", path]
        (theirs,) = json.loads(subprocess.check_output(words).splitlines()[-1])
        compare(f"Open a 100,000-row .xlsx of {shape}", ours, {"Orange": theirs})


def window(folder: Path) -> None:
    from stopwatch import Stopwatch

    print("\n| In the window | Categories | Numbers |\n| --- | --- | --- |")
    results: dict[str, list[str]] = {}
    for shape in ("categories", "numbers"):
        watch = Stopwatch()
        for rows in (14, 1_000, 100_000):
            watch.open(table_file(folder, rows, shape))
            taken = statistics.median(watch.edit(row).seconds for row in range(11))
            name = f"Cell edit to repainted result, {rows:,} rows"
            results.setdefault(name, []).append(f"{taken * 1000:.0f} ms")
        nodes = len(watch.workspace.selection.tree)
        rate = f"{watch.frames_a_second():.0f} frames a second ({nodes:,} nodes)"
        results.setdefault("Pan and zoom, all unfolded", []).append(rate)
        watch.close()
    for name, cells in results.items():
        print(f"| {name} | {' | '.join(cells)} |")


def freezes(folder: Path) -> None:
    from sweep import window_timings

    for shape in ("categories", "numbers"):
        timings = window_timings(table_file(folder, 1_000_000, shape))
        freeze, during = max((each.freeze, name) for name, each in timings if each)
        print(f"Longest freeze on 1,000,000 rows of {shape}: {freeze * 1000:.0f} ms ({during})")


PARTS = {part.__name__: part for part in (learning, starting, command, opening, window, freezes)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=list(PARTS))
    with tempfile.TemporaryDirectory() as folder:
        os.environ["ID3DESK_HOME"] = folder
        for name in parser.parse_args().parts:
            PARTS[name](Path(folder))


if __name__ == "__main__":
    main()
