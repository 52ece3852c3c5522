"""Marking a class. Only what a student typed comes from a hand-in; the rest is the teacher's."""

from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from id3desk.engine.data import Dataset
from id3desk.engine.fit import fit
from id3desk.engine.grown import GrownTree
from id3desk.engine.settings import Settings
from id3desk.engine.tree import ROOT
from id3desk.errors import InputError
from id3desk.explain import about_node
from id3desk.explain.about_sitting import reason_for_marks
from id3desk.explain.practice import all_questions
from id3desk.explain.sitting import Grade, Sitting, grade
from id3desk.explain.subscripts import as_plain
from id3desk.explain.tasks import Task, marks_on, task_of, tasks_of, total_marks
from id3desk.files.assignment import (
    ASSIGNMENT_SUFFIX,
    HAND_IN_SUFFIX,
    SET_SUFFIX,
    Assignment,
    HandIn,
    Student,
    parse_assignment,
    parse_hand_in,
    read_set,
)
from id3desk.files.hand_ins import Found, gather
from id3desk.files.student_work import WORK_SUFFIX
from id3desk.i18n import _, listed, ngettext
from id3desk.progress import Progress, unwatched

_MOST_NAMED = 20
_EXPECTED = (HAND_IN_SUFFIX, WORK_SUFFIX, ASSIGNMENT_SUFFIX, SET_SUFFIX, ".zip")


@dataclass(frozen=True)
class Script:
    """A hand-in that belongs to the set."""

    file: str
    student: Student
    time: datetime
    sitting: Sitting


@dataclass(frozen=True)
class Part:
    """One question of Practise, as it was answered."""

    task: Task
    where: str
    name: str
    answer: str
    tries: list[str]
    hints: int
    grade: Grade
    reason: str


@dataclass(frozen=True)
class StudentMarks:
    student: Student
    scripts: list[Script] = field(default_factory=list)
    """The latest, which is the one marked, comes last."""
    parts: list[Part] = field(default_factory=list)
    has_original: bool = False
    """Whether the file that the student was given is among the hand-ins."""

    @property
    def _shares(self) -> list[tuple[Task, float]]:
        return [(each.task, each.grade.marks) for each in self.parts]

    def on(self, task: Task) -> float:
        return marks_on(task, self._shares)

    @property
    def total(self) -> float:
        return total_marks(self._shares)


@dataclass(frozen=True)
class ClassMarks:
    title: str
    settings: Settings
    tasks: list[Task]
    students: list[StudentMarks]
    refused: list[tuple[str, str]]
    """Each file that was not marked, and why."""

    @property
    def marked(self) -> list[StudentMarks]:
        return [each for each in self.students if each.scripts]

    @property
    def most(self) -> int:
        return sum(task.marks for task in self.tasks)

    def slips(self) -> list[tuple[str, int, int]]:
        """Each slip's name, by how many students and how often; the commonest first."""
        own = [[p.grade.slip for p in each.parts if p.grade.slip] for each in self.students]
        students = Counter(slip for slips in own for slip in dict.fromkeys(slips))
        times = Counter(slip for slips in own for slip in slips)
        return [(_(slip.name), n, times[slip]) for slip, n in students.most_common()]

    def summary(self) -> list[str]:
        marked = self.marked
        lines = [_("Handed in: {count} of {all}.", count=len(marked), all=len(self.students))]
        if marked:
            mean = sum(each.total for each in marked) / len(marked)
            lines.append(
                _(
                    "Mean mark of those handed in: {mean:g} of {most}.",
                    mean=round(mean, 2),
                    most=self.most,
                )
            )
        if missing := [each.student for each in self.students if not each.scripts]:
            names = listed(missing, _MOST_NAMED)
            lines.append(_("Missing ({count}): {names}", count=len(missing), names=names))
        if mistaken := [e.student for e in self.students if e.has_original and not e.scripts]:
            names = listed(mistaken, _MOST_NAMED)
            lines.append(_("Sent the .id3a, which holds no answers: {names}", names=names))
        if twice := [each.student for each in marked if len(each.scripts) > 1]:
            lines.append(_("Handed in more than once: {names}", names=listed(twice, _MOST_NAMED)))
        if commonest := [
            ngettext("{slip} ({n} student)", "{slip} ({n} students)", count, slip=name)
            for name, count, _times in self.slips()[:3]
        ]:
            lines.append(_("Commonest slips: {slips}", slips=_("; ").join(commonest)))
        lines += ["", _("Files not marked:")] * bool(self.refused)
        lines += [
            _("{name}: {reason}", name=name, reason=reason)
            for name, reason in self.refused[:_MOST_NAMED]
        ]
        if len(self.refused) > _MOST_NAMED:
            count = len(self.refused)
            lines.append(_("The gradebook lists all {count} files not marked.", count=count))
        return lines


def mark_class(teacher: Path, hand_ins: Path, progress: Progress = unwatched) -> ClassMarks:
    try:
        whole = read_set(teacher)
    except InputError as error:
        raise InputError(f"{teacher.name}: {error}") from error
    numbers = {each.student.number for each in whole.assignments}
    scripts: dict[str, list[Script]] = defaultdict(list)
    refused, originals = [], set()
    for found in gather(hand_ins, progress):
        try:
            script = _script(found.name, _hand_in(found), whole.set_id, numbers)
            scripts[script.student.number].append(script)
        except InputError as error:
            refused.append((found.name, str(error)))
            with suppress(InputError):
                given = parse_assignment(_content(found))
                originals.add((given.set_id, given.student.number))
    students = []
    for place, each in enumerate(whole.assignments):
        progress(place / len(whole.assignments))
        own = _in_order(scripts[each.student.number])
        parts = _parts(each, own[-1].sitting) if own else []
        has_original = (whole.set_id, each.student.number) in originals
        students.append(StudentMarks(each.student, own, parts, has_original))
    first = whole.assignments[0]
    tasks = tasks_of(first.topics, _tree(first).height)
    return ClassMarks(whole.title, first.settings, tasks, students, refused)


def _content(found: Found) -> bytes:
    if isinstance(found.content, InputError):
        raise found.content
    return found.content


def _hand_in(found: Found) -> HandIn:
    try:
        return parse_hand_in(_content(found))
    except InputError as error:
        if found.name.lower().endswith(_EXPECTED):
            raise
        raise InputError(_("It is not a hand-in, and was skipped.")) from error


def _in_order(scripts: list[Script]) -> list[Script]:
    """Work in progress comes along with a student's folder, and counts only for want of more."""
    handed_in = [each for each in scripts if not each.file.lower().endswith(WORK_SUFFIX)]
    return sorted(handed_in or scripts, key=lambda script: script.time)


def _script(file: str, hand_in: HandIn, set_id: str, numbers: set[str]) -> Script:
    if hand_in.set_id != set_id:
        raise InputError(_("It belongs to another assignment."))
    if hand_in.student.number not in numbers:
        raise InputError(_("{name} is not on the roster.", name=str(hand_in.student)[:80]))
    return Script(file, hand_in.student, hand_in.time, Sitting.from_record(hand_in.sitting))


def _tree(assignment: Assignment) -> GrownTree:
    return fit(Dataset.from_table(assignment.table), assignment.settings)


def _parts(assignment: Assignment, sitting: Sitting) -> list[Part]:
    tree = _tree(assignment)
    questions = all_questions(tree, topics=assignment.topics, cases=assignment.named_cases)
    grades = grade(questions, sitting)
    return [
        Part(
            task_of(each.topic, each.node == ROOT, tree.height),
            "" if each.node == ROOT else about_node.condition(tree, each.node),
            as_plain(each.name),
            each.answer,
            list(map(each.label, sitting.at(each.key).tries)),
            sitting.at(each.key).hints,
            grades[each.key],
            reason_for_marks(each, sitting.at(each.key), grades[each.key]),
        )
        for each in questions
    ]
