"""How a sitting has gone, in words."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass

from id3desk.engine.settings import Settings
from id3desk.explain.criteria import telling_of
from id3desk.explain.questions import Question
from id3desk.explain.sitting import Attempt, Grade
from id3desk.explain.subscripts import as_plain
from id3desk.explain.tasks import Task
from id3desk.i18n import _, ngettext, sentences


@dataclass(frozen=True)
class Outcome:
    """Of one question."""

    where: str
    name: str
    attempt: Attempt
    grade: Grade

    @property
    def is_at_once(self) -> bool:
        return self.grade.marks == 1 and not self.attempt.hints


def task_title(task: Task, settings: Settings) -> str:
    """In the criterion's own words, as the questions are."""
    telling = telling_of(settings)
    score = telling.deciding_name(telling.quantities(has_gaps=False)[-1])
    title = _(task.template, impurity=_(telling.wording.name), score=score)
    return title[:1].upper() + title[1:]


def precision() -> str:
    return _("Give figures to at least two decimals.")


def rule_on_tries() -> str:
    return _("After a wrong try, a figure earns half and a choice nothing. Hints are free.")


def reason_for_marks(question: Question, attempt: Attempt, grade: Grade) -> str:
    """In the same words for the student and for the teacher."""
    if not attempt.tries:
        return _("Not answered.")
    if not grade.right:
        return _("No try was right.")
    follows = _("It follows rightly from an earlier wrong figure.") * grade.followed
    if grade.marks < 1 and question.options:
        return sentences([follows, _("The first choice was wrong, so it earns no marks.")])
    if grade.marks < 1:
        return sentences([follows, _("The first try was wrong, so it earns half marks.")])
    return sentences([follows, _("It earns full marks.")])


def summary(outcomes: Collection[Outcome]) -> str:
    at_once = sum(each.is_at_once for each in outcomes)
    right = sum(each.grade.right for each in outcomes)
    shown = sum(each.attempt.shown for each in outcomes)
    counts = _(
        "Questions: {count}. Right at once: {at_once}. "
        "Right after another try or a hint: {later}. Shown: {shown}.",
        count=right + shown,
        at_once=at_once,
        later=right - at_once,
        shown=shown,
    )
    slips = Counter(each.grade.slip for each in outcomes if each.grade.slip)
    commonest = (
        ngettext("{slip} ({n} time)", "{slip} ({n} times)", count, slip=_(slip.name))
        for slip, count in slips.most_common(3)
    )
    return "\n".join([counts, *commonest])


def summary_in_full(title: str, outcomes: Collection[Outcome]) -> str:
    """With a line for each question, under its node."""
    lines, where = [title, "", summary(outcomes)], None
    for each in outcomes:
        if each.where != where:
            lines += ["", where := each.where]
        notes = [
            " → ".join(each.attempt.tries),
            _("Hint") * bool(each.attempt.hints),
            _("The answer was shown") * each.attempt.shown,
            _(each.grade.slip.name) if each.grade.slip else "",
        ]
        sign = "√" if each.grade.right else "×"
        lines.append(f"  {sign} " + "  ·  ".join(filter(None, [as_plain(each.name), *notes])))
    return "\n".join(lines) + "\n"
