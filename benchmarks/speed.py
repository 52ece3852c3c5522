"""Time ID3 Desk and its peers in one run, and print how many times faster it is.

Peers that are not installed are left out: `pip install ydf scikit-learn`, and Debian's `weka`.
Run: python benchmarks/speed.py
"""

import importlib.util
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from id3desk import ID3Classifier

WEKA = Path("/usr/share/java/weka.jar")
FEATURES, NOISE, REPEATS = 20, 0.05, 3

DRAW_AND_LEAVE = """
import os, sys
from id3desk.gui.tree import view
paint = view.TreePainter.paint
view.TreePainter.paint = lambda *arguments: (paint(*arguments), os._exit(0))
from id3desk.cli.main import main
main(sys.argv[1:])
"""

Timings = dict[str, float]


def seconds(work: Callable[[], object], repeats: int = REPEATS) -> float:
    times = []
    for _repeat in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def table(rows: int, numbers: bool) -> tuple[pd.DataFrame, np.ndarray]:
    """A hidden rule, and a share of rows with a random class."""
    rng = np.random.default_rng(0)
    if numbers:
        X = rng.normal(size=(rows, FEATURES))
        y, classes = (X[:, 0] + X[:, 1] * X[:, 2] > 0).astype(int), 2
    else:
        X = rng.integers(0, 4, (rows, FEATURES))
        y, classes = (X[:, 0] + X[:, 1] * X[:, 2] + (X[:, 3] > 1)) % 3, 3
    noisy = rng.random(rows) < NOISE
    y[noisy] = rng.integers(0, classes, noisy.sum())
    return pd.DataFrame(np.asfortranarray(X)).add_prefix("f"), y


def in_memory(rows: int, numbers: bool) -> tuple[Timings, Timings]:
    """The times to fit, and to predict the same rows."""
    X, y = table(rows, numbers)
    models: dict[str, Any] = {"ID3 Desk": ID3Classifier()}
    if importlib.util.find_spec("sklearn"):
        from sklearn.tree import DecisionTreeClassifier

        models["scikit-learn"] = DecisionTreeClassifier(criterion="entropy")
    fit = {name: seconds(lambda m=model: m.fit(X, y)) for name, model in models.items()}
    predict = {name: seconds(lambda m=model: m.predict(X)) for name, model in models.items()}
    if importlib.util.find_spec("ydf"):
        import ydf

        ydf.verbose(0)
        semantic = ydf.Semantic.NUMERICAL if numbers else ydf.Semantic.CATEGORICAL
        features = [(name, semantic) for name in X.columns]
        learner = ydf.CartLearner(
            "y", features=features, max_depth=-1, min_examples=1, validation_ratio=0.0
        )
        labelled = X.assign(y=y)
        fit["YDF"] = seconds(lambda: learner.train(labelled))
    return fit, predict


def write_words(rows: int, path: Path) -> None:
    X, y = table(rows, numbers=False)
    words = pd.DataFrame(np.array(["low", "mid", "high", "top"])[X], columns=X.columns)
    words.assign(y=np.array(list("ABC"))[y]).to_csv(path, index=False)


def process(*command: object, repeats: int = REPEATS) -> float:
    words = list(map(str, command))
    return seconds(lambda: subprocess.run(words, check=True, capture_output=True), repeats)


def report(work: str, timings: Timings) -> None:
    ours = timings.pop("ID3 Desk")
    peers = ", ".join(f"{name} {taken:.2f} s" for name, taken in timings.items())
    ratio = f"{min(timings.values()) / ours:.1f}×" if timings else ""
    print(f"| {work} | {ours:.2f} s | {peers} | {ratio} |", flush=True)


def main() -> None:
    print("| Work | ID3 Desk | Peers | Against the fastest |\n| --- | --- | --- | --- |")
    fit, predict = in_memory(1_000_000, numbers=False)
    report("`fit`, 1,000,000 rows of categories", fit)
    report("`predict`, the same rows", predict)
    report("`fit`, 100,000 rows of numbers", in_memory(100_000, numbers=True)[0])
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(ID3DESK_HOME=folder, QT_QPA_PLATFORM="offscreen")
        # As in an installed copy, the source is compiled once and not on every start.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        path = Path(folder) / "table.csv"
        write_words(1_000_000, path)
        timings = {"ID3 Desk": process(sys.executable, "-m", "id3desk", "tree", path)}
        if WEKA.exists():
            id3 = ("java", "-Xmx8g", "-cp", WEKA, "weka.classifiers.trees.Id3")
            timings["Weka Id3"] = process(*id3, "-t", path, "-no-cv", "-v", repeats=1)
        report("`id3desk tree`, 1,000,000-row CSV, whole process", timings)
        for rows in (14, 100_000):
            write_words(rows, path)
            drawn = process(sys.executable, "-c", DRAW_AND_LEAVE, path)
            report(f"Process start to a drawn tree, {rows:,}-row CSV", {"ID3 Desk": drawn})


if __name__ == "__main__":
    main()
