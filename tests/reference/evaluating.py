"""The figures of an evaluation, from a list of (example, outputs, answer)."""

from math import nan, sqrt

from reference.growing import TIE, total, variance


def results(learner, root, cases):
    return [
        (case, learner.outputs(root, case.row), learner.answer(root, case.row)) for case in cases
    ]


def average(results, figure):
    weight = total([case for case, *_ in results])
    return sum(case.weight * figure(case.target, answer) for case, _, answer in results) / weight


def accuracy(results):
    return average(results, lambda truth, answer: truth == answer)


def over_trials(trials, classes):
    """Accuracy or R² on each trial's own training rows, which spread about their own mean."""
    together = [result for results in trials for result in results]
    if classes:
        return accuracy(together)
    each = [[case for case, *_ in results] for results in trials]
    spread = sum(total(cases) * variance(cases) for cases in each)
    error = sum(case.weight * (case.target - answer) ** 2 for case, _, answer in together)
    return 1 - error / spread if spread else nan


def confusion(results, classes):
    table = [[0] * classes for _ in range(classes)]
    for case, _, answer in results:
        table[case.target][answer] += case.weight
    return table


def precision_recall_f1(results, label):
    hits = average(results, lambda truth, answer: truth == answer == label)
    said = average(results, lambda _, answer: answer == label)
    were = average(results, lambda truth, _: truth == label)
    return [hits / divisor if divisor else nan for divisor in (said, were, (said + were) / 2)]


def kappa(results):
    chance = average(results, lambda truth, _: average(results, lambda _, other: other == truth))
    return (accuracy(results) - chance) / (1 - chance) if chance < 1 - TIE else nan


def auc(results, label):
    """The chance that a case of the class is thought likelier to be of it than another case is."""
    won = pairs = 0
    for one, high, _ in results:
        for other, low, _ in results:
            if one.target == label != other.target:
                lead, weight = high[label] - low[label], one.weight * other.weight
                won += weight * (0.5 if abs(lead) < TIE else lead > 0)
                pairs += weight
    return won / pairs if pairs else nan


def ties(results):
    return total([c for c, shares, _ in results if sum(p > max(shares) - TIE for p in shares) > 1])


def rmse_mae_r2(results):
    squared = average(results, lambda truth, answer: (truth - answer) ** 2)
    absolute = average(results, lambda truth, answer: abs(truth - answer))
    spread = variance([case for case, *_ in results])
    return sqrt(squared), absolute, 1 - squared / spread if spread else nan
