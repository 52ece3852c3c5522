"""Time every feature through the window, the command line and the API, on tables of many shapes.

Each cell is seconds. For the window, the longest freeze follows in milliseconds; for the command
line, the peak memory in megabytes. "refused" is work that stopped with a message.
To keep it short, most shapes go through the API alone, unless --through says otherwise.
"""

import argparse
import os
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from unittest.mock import patch

import tables
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QMenu, QPushButton, QTabBar
from stopwatch import Stopwatch, Timing

import id3desk
from id3desk.errors import InputError
from id3desk.exports.formats import TREE_FORMATS
from id3desk.gui.panels.data.arrangement import Arrangement

Results = Iterator[tuple[str, str]]


def window_timings(path: Path) -> Iterator[tuple[str, Timing | None]]:
    """None stands for work that was refused."""
    watch = Stopwatch()
    window, data, document = watch.window, watch.window.desk.data, watch.document
    workspace = watch.workspace

    def choose(text: str) -> None:
        entries = (each for menu in window.findChildren(QMenu) for each in menu.actions())
        next(each for each in entries if each.text().replace("&", "") == text).trigger()

    def writing(command: str, name: str) -> None:
        answer = (str(path.with_name(name)), "")
        with patch.object(QFileDialog, "getSaveFileName", return_value=answer):
            choose(command)
            for asking in window.findChildren(QDialog, "lab-report"):
                if asking.isVisible():
                    asking.accept()

    def press(text: str, root: object = window) -> None:
        next(each for each in root.findChildren(QPushButton) if each.text() == text).click()

    def replace_all() -> None:
        watch.table.clearSelection()
        choose("Find and Replace...")
        watch.find("find").setText(document.table.columns[0].cells[0] or "low")
        watch.find("replace").setText("1")
        press("Replace All")

    def predict_many() -> None:
        choose("Predict...")
        dialog = window.dialogs.predict
        dialog.bulk.parent().parent().setCurrentWidget(dialog.bulk)
        with patch.object(QFileDialog, "getOpenFileName", return_value=(str(path), "")):
            press("Open Cases...", dialog)

    def tab(title: str) -> None:
        tabs = window.desk.tree.findChild(QTabBar)
        tabs.setCurrentIndex([tabs.tabText(n) for n in range(tabs.count())].index(title))

    def method(name: str) -> None:
        document.configure("", document.settings.as_method(name))

    def step() -> None:
        window.classroom.step.trigger()
        for _step in range(5):
            window.classroom.stepper.step(1)

    opening = watch.open(path)
    yield "open", None if workspace.results.problem else opening
    if workspace.results.problem:  # Do as its message says.
        limited = replace(document.settings, max_depth=4)
        yield "set a maximum depth", watch.time(lambda: document.configure("", limited))
    yield "edit a cell", watch.edit()
    works: dict[str, Callable[[], object] | None] = {
        "undo": document.undo,
        "select a node": lambda: workspace.selection.select_node(
            min(1, len(workspace.selection.tree or "-") - 1)
        ),
        "another working": lambda: workspace.selection.select_feature(document.table.names[-2]),
        "sort": lambda: data.arrange(Arrangement(sort=document.table.names[0])),
        "unsort": lambda: data.arrange(Arrangement()),
        "summary": lambda: data.summary.present(len(document.table.columns) - 2),
        "close the summary": lambda: data.summary.close(),
        "copy all": lambda: (watch.table.setFocus(), watch.table.selectAll(), choose("Copy")),
        "paste all": lambda: (watch.table.select(0, 0, 0, 0), choose("Paste")),
        "copy in another program": None,
        "paste it": lambda: (watch.table.select(0, 0, 0, 0), choose("Paste")),
        "replace all": replace_all,
        "undo the replacing": document.undo,
        "delete a row": lambda: (watch.table.select(1, 1, 0, 0), choose("Delete Rows")),
        "save": partial(writing, "Save As...", "saved.id3"),
        "open the project": lambda: window.opener.open_path(path.with_name("saved.id3")),
        **{f"{title} tab": partial(tab, title) for title in ("Rules", "Code", "Map", "Tree")},
        "unfold all": watch.tree.unfold_all,
        "fold": watch.tree.fold_all,
        "step through": step,
        "stop stepping": workspace.lesson.end,
        **{f"export {s}": partial(writing, "Table...", f"out{s}") for s in (".csv", ".arff")},
        "export .xlsx": partial(writing, "Table...", "out.xlsx"),
        "export .png": partial(writing, "Picture of the Tree...", "out.png"),
        **{
            f"report {s}": partial(writing, "Lab Report...", f"report{s}")
            for s in (".docx", ".pdf", ".xlsx")
        },
        "slides": partial(writing, "Slides...", "slides.pdf"),
        "predict a file": predict_many,
        "close Predict": lambda: window.dialogs.predict.close(),
        "cross-validate": lambda: (choose("Evaluate..."), watch.find("test-on").setCurrentIndex(0)),
        "close Evaluate": lambda: window.dialogs.evaluate.close(),
        "C4.5": partial(method, "c4.5"),
        "CART": partial(method, "cart"),
    }
    for name, work in works.items():
        if work is None:
            QApplication.clipboard().setText(QApplication.clipboard().text())
            continue
        watch.problems.clear()
        timing = watch.time(work)
        yield name, None if any(watch.problems) else timing
    QApplication.clipboard().clear()
    watch.close()


def through_window(path: Path) -> Results:
    for name, timing in window_timings(path):
        yield name, f"{timing.seconds:.2f} ({timing.freeze * 1000:.0f})" if timing else "refused"


def through_command_line(path: Path) -> Results:
    out = path.with_name("out")
    commands = {
        "gains": ["gains", path, "--working"],
        **{
            f"tree {name}": ["tree", path, "--format", name]
            for name in TREE_FORMATS
            if name != "program"
        },
        **{f"tree {s}": ["tree", path, "-o", out.with_suffix(s)] for s in (".svg", ".pdf", ".png")},
        "post-pruning": ["tree", path, "--prune", "post"],
        "C4.5": ["tree", path, "--method", "c4.5"],
        "CART": ["tree", path, "--method", "cart"],
        "cross-validate": ["evaluate", path, "--folds", "10"],
        "curve by depth": ["evaluate", path, "--by", "depth"],
        "map": ["map", path, "-o", out.with_suffix(".png")],
        "slides": ["slides", path, "-o", out.with_suffix(".pdf")],
        "predict .csv": ["predict", path, "--cases", path, "-o", out.with_suffix(".csv")],
        "predict JSON": ["predict", path, "--cases", path, "--json"],
        **{
            f"report {s}": ["report", path, "-o", out.with_suffix(s)]
            for s in (".docx", ".pdf", ".xlsx")
        },
        **{f"open {s}": ["gains", path.with_suffix(s)] for s in (".xlsx", ".arff")},
    }
    for name, words in commands.items():
        taken, megabytes, code = tables.process(sys.executable, "-m", "id3desk", *words)
        yield name, {0: f"{taken:.2f} ({megabytes:.0f})", 2: "refused"}[code]


def through_api(path: Path) -> Results:
    frame = id3desk.read_table(path)
    X, y = frame.iloc[:, :-1], frame.iloc[:, -1]
    kind = id3desk.ID3Regressor if y.dtype == float else id3desk.ID3Classifier
    model = kind()
    works = {
        "read_table": partial(id3desk.read_table, path),
        "rank_features": partial(id3desk.rank_features, X, y, model.criterion),
        "fit": partial(model.fit, X, y),
        "predict": partial(model.predict, X),
    }
    if X.dtypes.iloc[0].kind != "f":
        works["fit with sets of values"] = partial(kind(subsets=True).fit, X, y)
        works["fit with one value against the rest"] = partial(kind(binary=True).fit, X, y)
    for name, work in works.items():
        try:
            yield name, f"{tables.seconds(work, 1):.3f}"
        except InputError:
            yield name, "refused"


INTERFACES = {"window": through_window, "command": through_command_line, "api": through_api}
USUAL = {"categories": list(INTERFACES), "numbers": ["window", "api"]}
"""What a shape goes through by default, if more than the API."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, nargs="+", default=[14, 10_000])
    parser.add_argument(
        "--shapes",
        nargs="+",
        choices=tables.SHAPES,
        default=list(tables.SHAPES),
        metavar="SHAPE",
        help=" ".join(map(repr, tables.SHAPES)).replace("%", "%%"),
    )
    parser.add_argument("--through", nargs="+", choices=INTERFACES)
    args = parser.parse_args()
    print(__doc__)
    for shape in args.shapes:
        results: dict[str, list[str]] = {}
        through = args.through or USUAL.get(shape, ["api"])
        sizes = sorted({min(rows, tables.SHAPES[shape].most_rows) for rows in args.rows})
        for rows in sizes:
            with tempfile.TemporaryDirectory() as folder:
                os.environ["ID3DESK_HOME"] = folder
                frame = tables.worded(rows, tables.SHAPES[shape])
                path = tables.written(frame, Path(folder) / "table.csv")
                for suffix in (".xlsx", ".arff") * ("command" in through):
                    tables.written(frame, path.with_suffix(suffix))
                del frame
                for interface in through:
                    for name, result in INTERFACES[interface](path):
                        print(shape, rows, interface, name, result, file=sys.stderr)
                        results.setdefault(f"{interface}: {name}", []).append(result)
        print(f"\n| {shape} | {' | '.join(f'{rows:,} rows' for rows in sizes)} |")
        print("| --- " * (len(sizes) + 1) + "|")
        for name, cells in results.items():
            print(f"| {name} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
