"""Compare C4.5's accuracy with Weka's J48, and ID3's splits with Weka's Id3.

Needs Debian's `weka` package. Run: python benchmarks/weka.py
"""

import re
import subprocess
import tempfile
from pathlib import Path
from statistics import mean

import numpy as np

from id3desk.engine.dataset import Dataset, Sample
from id3desk.engine.evaluation import Plan, evaluate
from id3desk.engine.ranking import rank
from id3desk.engine.settings import METHODS, Settings
from id3desk.exports.tables import write_table
from id3desk.files.read import ReadOptions, read_bytes
from id3desk.table.table import Column, Table

SAMPLES = Path("/usr/share/doc/weka/examples")
CATEGORICAL = ["contact-lenses", "vote", "soybean", "breast-cancer"]
NUMERIC = ["credit-g", "diabetes", "glass", "ionosphere", "iris", "labor", "segment-challenge"]
SEEDS = (1, 2, 3)


def weka(classifier: str, path: Path, *options: str) -> str:
    command = ["java", "-cp", "/usr/share/java/weka.jar", f"weka.classifiers.trees.{classifier}"]
    return subprocess.run(
        [*command, "-t", path, *options], capture_output=True, text=True, check=True
    ).stdout


def load(name: str) -> Table:
    return read_bytes((SAMPLES / f"{name}.arff").read_bytes(), ReadOptions()).table


def accuracies(name: str) -> tuple[float, float]:
    data = Dataset.from_table(load(name))
    ours = mean(100 * evaluate(data, METHODS["c4.5"], Plan(seed=seed)).accuracy for seed in SEEDS)
    reports = (weka("J48", SAMPLES / f"{name}.arff", "-s", str(seed)) for seed in SEEDS)
    theirs = mean(
        float(re.findall(r"Correctly Classified Instances +\d+ +([\d.]+)", text)[-1])
        for text in reports
    )
    return ours, theirs


def splits(name: str) -> tuple[int, int, int]:
    """Of Id3's splits: how many are our choice, how many tie with it, and how many differ."""
    table = load(name)
    rows = np.flatnonzero(
        np.all([column.categories.codes >= 0 for column in table.columns], axis=0)
    )
    complete = Table(tuple(Column(c.heading, c.cells.take(rows)) for c in table.columns), len(rows))
    with tempfile.TemporaryDirectory() as folder:
        write_table(complete, path := Path(folder) / "complete.arff")
        text = weka("Id3", path, "-no-cv")
    data = Dataset.from_table(complete)
    samples, seen, counts = [Sample(data.rows)], set(), [0, 0, 0]
    for bars, asked, value in re.findall(r"(?m)^((?:\|  )*)([^\s|=]+) = ([^:\n]+)", text):
        sample = samples[len(bars) // 3]
        if sample not in seen:
            seen.add(sample)
            leaders = [each.name for each in rank(data, Settings(), sample).leaders]
            counts[0 if leaders[:1] == [asked] else 1 if asked in leaders else 2] += 1
        feature = data.features[data.names.index(asked)]
        samples[len(bars) // 3 + 1 :] = [sample.narrow(feature, None, feature.encode([value])[0])]
    return counts[0], counts[1], counts[2]


def main() -> None:
    print("| Sample | C4.5 | J48 |\n| --- | --- | --- |")
    results = []
    for name in CATEGORICAL + NUMERIC:
        results.append(accuracies(name))
        print(f"| {name} | {results[-1][0]:.1f} | {results[-1][1]:.1f} |", flush=True)
    ours, theirs = map(mean, zip(*results, strict=True))
    print(f"| Mean | {ours:.1f} | {theirs:.1f} |\n")
    print("| Sample | Same split | Tied with ours | Different |\n| --- | --- | --- | --- |")
    for name in [*CATEGORICAL, "weather.nominal"]:
        print("|", " | ".join(map(str, (name, *splits(name)))), "|")


if __name__ == "__main__":
    main()
