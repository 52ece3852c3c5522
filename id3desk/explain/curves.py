"""The charts of the working and of an evaluation."""

import math
from collections.abc import Callable, Mapping, Sequence

import numpy as np

from id3desk.engine.evaluate.curves import Curve
from id3desk.explain import rounding
from id3desk.explain.chart import Axis, Chart, Ink, Mark, Series, Style
from id3desk.i18n import _, listed
from id3desk.table.arrays import Floats
from id3desk.table.values import Numeric

_MOST_TICKS, _MOST_BARS, _MOST_DESCRIBED = 12, 12, 30


def threshold_chart(
    feature: Numeric,
    score_name: str,
    thresholds: Floats,
    scores: Floats,
    cut: tuple[float, float],
    show: Callable[[float], str],
) -> Chart:
    """`cut` is the threshold that is taken, and its score."""
    return Chart(
        Axis(_("threshold of {name}", name=feature.name), format=feature.brief),
        Axis(
            score_name,
            low=0,
            high=float(scores.max()) or 1e-3,
            format=lambda score: show(score) if score else "0",
        ),
        (Series(thresholds, scores),),
        (Mark(*cut, feature.spell(cut[0])),),
        compact=True,
    )


def _whole_axis(title: str, low: int, high: int) -> Axis:
    steps = (n * 10**power for power in range(20) for n in (1, 2, 5))
    step = next(each for each in steps if high - low <= each * _MOST_TICKS)
    ticks = range(-(-low // step) * step, high + 1, step)
    return Axis(title, ticks=tuple(ticks))


def _alpha_axis(alphas: Floats) -> tuple[Axis, Floats]:
    """And each α's place on it. They differ by powers of ten, so the scale cannot be linear."""
    if len(alphas) <= _MOST_TICKS:
        return Axis.of_names("α", list(map(_brief, alphas))), np.arange(
            len(alphas), dtype=np.float64
        )
    powers = np.log10(alphas[1:])
    span = max(powers[-1] - powers[0], 0.1)
    zero = powers[0] - span / 8  # 0 has no logarithm, so it stands a little to the left.
    steps = np.log10([1] if span > 3 else [1, 2, 5])
    ticks = np.add.outer(np.arange(math.floor(zero), powers[-1] + 1), steps).ravel()
    ticks = ticks[(ticks >= powers[0]) & (ticks <= powers[-1])]
    axis = Axis(
        _("α (logarithmic scale)"),
        ticks=(zero, *(ticks if len(ticks) > 1 else powers[[0, -1]]).tolist()),
        format=lambda power: "0" if power == zero else _brief(10.0**power),
    )
    return axis, np.append(zero, powers)


def _brief(alpha: float) -> str:
    return f"{float(f'{alpha:.3g}'):,g}"


def point_of(curve: Curve, chosen: float | None) -> int | None:
    """The point of the curve whose tree a depth or an α gives."""
    if chosen is None:
        return None
    return max(int(curve.x.searchsorted(chosen * (1 + 1e-9), side="right")) - 1, 0)


def curve_chart(
    curve: Curve, lines: Mapping[str, Floats], is_number: bool, chosen: float | None
) -> Chart:
    """The depth or the α that is `chosen` is marked."""
    if curve.by == "alpha":
        across, places = _alpha_axis(curve.x)
    else:
        title = _("Maximum depth") if curve.by == "depth" else _("Training rows")
        places = curve.x
        across = _whole_axis(title, int(places[0]), int(places[-1]))
    lowest = np.fmin.reduce(np.concatenate([curve.training, curve.test]), initial=0.8)
    # R² has no floor, and one wild point must not flatten the rest.
    low = max(math.floor(10 * lowest) / 10, -1)
    show = "{:zg}".format if is_number else rounding.percent
    point = point_of(curve, chosen)
    return Chart(
        across,
        Axis(low=low, high=1, format=show),
        tuple(
            Series(places, scores, colour=colour, name=name)
            for colour, (name, scores) in enumerate(lines.items())
        ),
        () if point is None else (Mark(x=places[point]),),
        description=listed(
            f"{x:g}: {show(score)}"
            for x, score in zip(curve.x[:_MOST_DESCRIBED], curve.test, strict=False)
            if not math.isnan(score)
        ),
    )


def _diagonal(low: float, high: float) -> Series:
    ends = np.array([low, high])
    return Series(ends, ends, Style.DASHES, Ink.MUTED)


def roc_chart(false: Floats, true: Floats, name: str, auc: str) -> Chart:
    return Chart(
        Axis(_("False positive rate"), 0, 1),
        Axis(_("True positive rate"), 0, 1),
        (
            _diagonal(0, 1),
            Series(false, true, colour=0, name=f"AUC {auc} ({name})"),
        ),
        description=f"AUC {auc} ({name})",
    )


def importance_chart(names: Sequence[str], shares: Floats) -> Chart:
    """Of the first few features, with the first on top."""
    names, shares = names[:_MOST_BARS], shares[:_MOST_BARS]
    places = np.arange(len(names), dtype=np.float64)[::-1]
    return Chart(
        Axis(_("Importance"), low=0),
        Axis.of_names("", names[::-1]),
        (Series(shares, places, Style.BARS, 0),),
        description=listed(
            f"{name}: {rounding.score(share)}" for name, share in zip(names, shares, strict=True)
        ),
    )


def predicted_chart(truth: Floats, predicted: Floats) -> Chart:
    low, high = min(truth.min(), predicted.min()), max(truth.max(), predicted.max())
    return Chart(
        Axis(_("True value")),
        Axis(_("Predicted value")),
        (Series(truth, predicted, Style.POINTS, 0), _diagonal(low, high)),
        description=_("Predicted against true"),
    )
