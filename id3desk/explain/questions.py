"""The kinds of question, and how each marks what is typed."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from id3desk.explain import slips
from id3desk.explain.formula import Working
from id3desk.explain.marking import Entry, Method, Pencil, honest_values, steady_values
from id3desk.explain.slips import Slip
from id3desk.explain.step import Step
from id3desk.i18n import N_, _

TOPICS = ("impurity", "scores", "threshold", "choice", "leaf", "prediction")
NO_CLASS = N_("No answer")
"""An option that is kept in English, so that any language marks it alike."""

Own = Mapping[str, float]
"""The student's own earlier figures, where they may differ from ours, by the question's key."""

Named = Sequence[tuple[str, float]]
"""Figures, each after its name."""
_ROUNDING_REACH = 0.03
"""A slip's figure is not tried with roundings if it is further off than this."""


@dataclass(frozen=True)
class Mark:
    right: bool
    slip: Slip | None = None
    mistaken_for: str = field(default="", compare=False)
    """The quantity that the figure would be right for."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Question:
    key: str
    """The same in every language, notation and sitting."""
    topic: str
    node: int
    name: str
    """What is asked for, in a symbol or a few words."""
    prompt: str
    hint: str
    answer: str
    solve: Callable[[], Working]
    set_out: Callable[[], Step]
    """These two are functions, so that marking, which needs neither, does not pay for them."""
    cell: tuple[str, str] | None = None
    """Its feature and its column, if it belongs in the node's table of scores."""

    @cached_property
    def solution(self) -> Working:
        return self.solve()

    @cached_property
    def before(self) -> Step:
        """What may be shown while it is open."""
        return self.set_out()

    @property
    def aside(self) -> str:
        """What to add to a right answer."""
        return ""

    @property
    def options(self) -> Sequence[str]:
        return ()

    def label(self, text: str) -> str:
        """An answer as it is shown."""
        return text

    def mark(self, text: str) -> Mark | None:
        """None if the text is no answer at all."""
        raise NotImplementedError

    def follows(self, text: str, own: Own) -> bool:
        """Whether it is what the student's own earlier figures lead to."""
        return False

    def carried(self, text: str, right: bool) -> float | None:
        """The figure that the student goes on with, unless it is as good as ours."""
        return None


@dataclass(frozen=True, eq=False, kw_only=True)
class Figure(Question):
    value: float
    method: Method
    slips: Sequence[tuple[Slip, Method]] = ()
    others: Named = ()
    """The quantities that it is easily mixed up with."""
    distant: Named = ()
    """The node's other quantities. They are so many that a guess with two decimals may hit one."""
    from_own: Callable[[Own], Method | None] = lambda _own: None
    scale: float | None = None
    """For a figure in the target's unit: what the values and the methods count as 1."""

    def _entry(self, text: str) -> Entry | None:
        entry = Entry.parse(text)
        return entry.in_units_of(self.scale) if entry and self.scale else entry

    def mark(self, text: str) -> Mark | None:
        if (entry := self._entry(text)) is None:
            return None
        if entry.matches(self.value) or any(map(entry.matches, honest_values(self.method))):
            return Mark(True)
        return self._slip(entry, loosely=False)

    def _slip(self, entry: Entry, loosely: bool) -> Mark:
        """The slip behind a wrong figure. `loosely` also takes matches that may well be chance."""
        ways = [
            *((slip, method, math.log2) for slip, method in self.slips),
            (slips.SIGN, lambda pencil: -self.method(pencil), math.log2),
            (slips.NATURAL_LOG, self.method, math.log),
            (slips.COMMON_LOG, self.method, math.log10),
        ]
        tried = [(slip, method, log, method(Pencil(log=log))) for slip, method, log in ways]
        for slip, _method, _log, exact in tried:
            if entry.matches(exact):
                return Mark(False, slip)
        if entry.unit > 0.01 and abs(entry.value - self.value) <= 0.05:
            return Mark(False, slips.ROUGH)
        # A round guess such as 0.5 is near something by chance, and too many things are 0 or 1.
        if entry.unit <= 0.01 and entry.value not in (0, 1):
            distant = self.distant if loosely or entry.unit <= 0.001 else ()
            for name, value in (*self.others, *distant):
                if entry.matches(value):
                    return Mark(False, slips.OTHER_QUANTITY, name)
        rounded = honest_values if loosely else steady_values
        for slip, method, log, exact in tried:
            is_near = abs(exact - entry.value) <= _ROUNDING_REACH * max(1, abs(exact))
            if is_near and any(map(entry.matches, rounded(method, log))):
                return Mark(False, slip)
        return Mark(False)

    def follows(self, text: str, own: Own) -> bool:
        entry, method = self._entry(text), self.from_own(own)
        # 0 - 0 and 1 / 1 follow too, but need no working.
        if not entry or not method or entry.value in (0, 1):
            return False
        return any(map(entry.matches, honest_values(method)))

    def carried(self, text: str, right: bool) -> float | None:
        entry = self._entry(text)
        if not entry or right:
            return None
        # A figure that is out by more than a whole bit is no attempt, unless a slip explains it.
        is_near = abs(entry.value - self.value) <= max(1, abs(self.value))
        return entry.value if is_near or self._slip(entry, loosely=True).slip else None


@dataclass(frozen=True, eq=False, kw_only=True)
class BestThreshold(Question):
    """Any threshold is right that parts the rows as well as the best."""

    is_best: Callable[[float], bool]

    def mark(self, text: str) -> Mark | None:
        entry = Entry.parse(text)
        return Mark(self.is_best(entry.value)) if entry else None

    def carried(self, text: str, right: bool) -> float | None:
        entry = Entry.parse(text)
        return entry.value if entry else None


@dataclass(frozen=True, eq=False, kw_only=True)
class Pick(Question):
    marks: Mapping[str, Mark]
    from_own: Callable[[Own], Sequence[str]] = lambda _own: ()

    @property
    def aside(self) -> str:
        tied = sum(mark.right for mark in self.marks.values()) > 1
        return _("There was a tie, and ID3 takes the first in the table.") if tied else ""

    @property
    def options(self) -> Sequence[str]:
        return list(self.marks)

    def label(self, text: str) -> str:
        return _(NO_CLASS) if self.mark(text) == Mark(False, slips.NO_ANSWER) else text

    def mark(self, text: str) -> Mark | None:
        return self.marks.get(text)

    def follows(self, text: str, own: Own) -> bool:
        return text in self.from_own(own)
