"""What comparing one part of an answer found."""

from dataclasses import dataclass
from decimal import Decimal, InvalidOperation
from enum import IntEnum

from id3desk.engine.search.candidates import Candidate
from id3desk.explain.checking.programs import Place
from id3desk.explain.formula import CountTable
from id3desk.i18n import _


class Verdict(IntEnum):
    SAME = 0
    TIE = 1
    DIFFERS = 2


@dataclass(frozen=True)
class Finding:
    verdict: Verdict
    sentence: str
    """A fault's first letter may be lowered after a "but", so it must not be of a user's name."""
    place: Place | None = None
    """The node of the tie or the difference."""
    table: CountTable | None = None
    """Theirs beside ours."""
    worked: tuple[Candidate, ...] = ()
    """The splits whose working shows who is right."""
    branch: tuple[str, str] | None = None
    """The branch of that node, where one with no rows is at fault."""
    is_complete: bool = True
    """False if some of their nodes were passed over."""
    concession: str = ""
    """For a part that is right: the template that says so, and goes on to another's {fault}."""
    headline: str = ""
    """Where the verdict alone would not say what was matched."""
    is_explained: bool = False
    """Whether the sentence gives the cause too."""
    rivals: dict[str, str] | None = None
    """Their split and ours with the scores, as a sentence's fields."""


def spot(place: Place, branch: tuple[str, str] | None = None) -> str:
    """A node, as a sentence names it."""
    steps = [*place.conditions, *([" = ".join(branch)] if branch else [])]
    return _("the node {path}", path=" → ".join(steps)) if steps else _("the root")


def decimals_of(text: str) -> int:
    """Without the noise in the last digits of a float, as in 0.24670000000000003."""
    try:
        number = Decimal(text)
        exponent = number.as_tuple().exponent
        if isinstance(exponent, int) and exponent < -12:
            exponent = round(number, 12).normalize().as_tuple().exponent if number else -12
            exponent = min(int(exponent), -3)
    except InvalidOperation:
        return 12
    return max(-exponent, 0) if isinstance(exponent, int) else 0


def agrees(text: str, value: float, least_decimals: int = 2) -> bool:
    """Whether it is the value, rounded or cut off. Textbooks may be one out in a third decimal."""
    try:
        error = value - float(text)
    except ValueError:
        return False
    decimals = max(decimals_of(text), least_decimals)
    unit = max(10.0**-decimals, 1e-6 * max(abs(value), 1))
    if decimals > 2:
        return bool(abs(error) < unit)
    return bool(abs(error) <= unit / 2 + 1e-12 or (decimals == 2 and 0 <= error < unit))
