"""How numbers are shown."""

import math
from decimal import ROUND_HALF_UP, Decimal

from id3desk.explain.notation import decimals


def score(value: float) -> str:
    """An entropy, gain or probability, rounded as by hand: 0.4375 is 0.438 and 0.0625 is 0.063."""
    return _fixed(value, decimals())


def _fixed(value: float, places: int) -> str:
    nudge = 5e-10 * 10.0**-places  # So that an exact half is rounded outwards.
    return f"{value + math.copysign(nudge, value):z.{places}f}"


def amount(value: float) -> str:
    """A figure in the target's unit, which keeps its digits however large or small it is."""
    size = abs(value)
    if size >= 1e15 or 0 < size < 1e-5:
        return f"{value:.{decimals()}e}"
    if 0 < size < 0.1:
        return _fixed(value, decimals() - 1 - math.floor(math.log10(size)))
    return _fixed(value, max(decimals() - 2 * (size >= 1e4) - (size >= 1e5), 0))


def count(value: float) -> str:
    """As `weight`, for a sentence, where thousands are set apart."""
    return f"{value:,.0f}" if value >= 1000 else weight(0 if value < 1e-9 else value)


def weight(value: float) -> str:
    """A number of rows, which is not whole where missing values have divided some."""
    if (abs(value - round(value)) < 1e-9 and value > 1e-9) or value == 0:
        return f"{value:.0f}"
    return f"{value:.2g}" if value < 10 ** -decimals() else score(value).rstrip("0").rstrip(".")


def unrounded(weight: float) -> float:
    """A number of rows for JSON and code, where a whole one is written without its point."""
    return int(weight) if float(weight).is_integer() else float(weight)


def percent(share: float) -> str:
    """Never 0% or 100% for what is only nearly so."""
    if 0 < share < 0.0005 or 0.9995 <= share < 1 - 1e-12:
        return "<0.1%" if share < 0.5 else ">99.9%"
    rounded = Decimal(f"{100 * share:.10f}").quantize(Decimal("0.1"), ROUND_HALF_UP)
    return f"{rounded}%".replace(".0%", "%")
