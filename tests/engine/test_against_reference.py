import json
import random
from types import SimpleNamespace

import numpy as np
import pytest
import reference
from support import assert_close

from id3desk.engine import classify, level, number_splits, predict
from id3desk.engine.dataset import Dataset
from id3desk.engine.pruning import grow
from id3desk.engine.ranking import rank
from id3desk.engine.settings import Settings
from id3desk.exports.python import tree_python
from id3desk.exports.records import tree_json
from id3desk.table.cells import Cells
from id3desk.table.table import Column, Heading, Kind, Role, Table


def generate(seed):
    rng = random.Random(seed)
    numeric = [rng.random() < 0.5 for _ in range(rng.randint(1, 5))]
    spreads = [rng.choice([1, 2, 3, 6, 40]) for _ in numeric]
    gaps = [rng.choice([0, 0, 0.15, 0.5]) if seed % 2 else 0 for _ in numeric]
    classes = rng.choice([2, 2, 3, 9])

    def row():
        codes = [rng.randrange(spread) for spread in spreads]
        label = codes[0] % classes if rng.random() < 0.5 else rng.randrange(classes)
        values = [code / 4 if n else f"v{code}" for code, n in zip(codes, numeric, strict=True)]
        values = [None if rng.random() < g else v for v, g in zip(values, gaps, strict=True)]
        return [*values, f"c{label}"]

    settings = Settings(
        criterion=rng.choice(["gain", "ratio", "gini"]),
        max_depth=rng.choice([None, None, None, 0, 2]),
        min_leaf=rng.choice([0, 0, 0, 1, 2, 5]),
        binary=seed % 3 == 0,
        min_branch=2 * (seed % 5 == 0),
        charge=seed % 7 == 0,
        min_gain=rng.choice([0, 0, 0, 0.05]),
    )
    return [row() for _ in range(rng.randint(1, 45))], [row() for _ in range(12)], numeric, settings


def spelled(value):
    return "" if value is None else str(value)


def dataset(rows, numeric):
    headings = [
        Heading(f"f{i}", kind=Kind.NUMBER if n else Kind.CATEGORY) for i, n in enumerate(numeric)
    ]
    columns = [
        Column(heading, Cells.of([spelled(row[index]) for row in rows]))
        for index, heading in enumerate([*headings, Heading("y", Role.TARGET)])
    ]
    return Dataset.from_table(Table(tuple(columns), len(rows)))


@pytest.mark.parametrize("batch", range(8))
def test_trees_rankings_and_predictions_match_the_plain_id3(batch, monkeypatch):
    if batch % 2:  # Tiny blocks take the paths that large tables take.
        monkeypatch.setattr(level, "BLOCK", 40)
        monkeypatch.setattr("id3desk.engine.sorted_numbers.BLOCK", 40)
        monkeypatch.setattr(number_splits, "_FEW_CLASSES", batch - 1)
        monkeypatch.setattr("id3desk.engine.routing._MOST_FRAGMENTS", 4)
    for seed in range(batch * 60, batch * 60 + 60):
        rows, cases, numeric, settings = generate(seed)
        data = dataset(rows, numeric)
        tree = grow(data, settings)
        plain = SimpleNamespace(**vars(settings), order=list(zip(*rows, strict=True)))
        expected = reference.id3([(row, 1) for row in rows], numeric, data.classes, plain)
        assert_close(json.loads(tree_json(tree))["tree"], expected)

        for node in np.flatnonzero(tree.feature >= 0)[:6]:
            ranking = rank(data, settings, tree.sample(node))
            assert [c.index for c in ranking.leaders] == [tree.feature[node], *tree.rivals(node)]
            assert ranking.candidates[0] is ranking.chosen
            assert ranking.counts == pytest.approx(tree.counts(node))
            shown = ranking.chosen.ratio if settings.rule.is_ratio else ranking.chosen.decrease
            assert shown == pytest.approx(tree.merit[node], abs=1e-9)

        for node in np.flatnonzero(tree.feature < 0)[:4]:
            ranking = rank(data, settings, tree.sample(node))
            assert (ranking.reason, ranking.chosen) == (tree.reason[node], None)

        module = {}
        exec(tree_python(tree), module)
        typed = [dict(enumerate(map(spelled, case[:-1]))) for case in cases]
        columns = [f.encode(case[i] for case in typed) for i, f in enumerate(data.features)]
        bulk = classify.probabilities(tree, columns)
        explained = predict.predict_each(tree, columns, np.arange(len(typed)), typed.__getitem__)
        for case, one, many in zip(cases, explained, bulk, strict=True):
            shares = reference.probabilities(expected, case)
            assert one.probabilities == pytest.approx([shares.get(c, 0) for c in data.classes])
            assert many == pytest.approx(one.probabilities)
            assert one.answer == reference.plurality(shares, data.classes)
            assert one.answer == module["predict"](dict(zip(data.names, case, strict=False)))

        answers = [
            reference.plurality(reference.probabilities(expected, r), data.classes) for r in rows
        ]
        assert classify.rows_right(tree) == sum(
            a == r[-1] for a, r in zip(answers, rows, strict=True)
        )
