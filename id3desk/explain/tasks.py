"""The numbered questions that the worksheet, the key and the gradebook share, and their marks."""

from collections.abc import Collection, Iterable
from enum import Enum

from id3desk.i18n import N_

ASKS = {
    # name: (what the teacher ticks, the topics of Practise that it brings)
    "impurity": (N_("The impurity of each node"), ("impurity",)),
    "scores": (N_("Each feature's scores and threshold"), ("scores", "threshold")),
    "choice": (N_("The feature chosen at each node"), ("choice", "leaf")),
    "prediction": (N_("A prediction"), ("prediction",)),
}


class Task(Enum):
    IMPURITY = N_("{impurity} at the root"), 1
    SCORES = N_("{score} at the root"), 3
    CHOICE = N_("Choice at the root"), 1
    BRANCHES = N_("Below the root"), 4
    PREDICTION = N_("Prediction"), 1

    def __init__(self, template: str, marks: int) -> None:
        self.template, self.marks = template, marks


def topics_of(asks: Collection[str]) -> tuple[str, ...]:
    return tuple(topic for name in ASKS if name in asks for topic in ASKS[name][1])


def task_of(topic: str, at_root: bool, depth: int) -> Task:
    """Where a question of Practise counts, in a tree of this depth."""
    if topic == "prediction":
        return Task.PREDICTION
    if depth > 1 and (topic == "leaf" or not at_root):
        return Task.BRANCHES
    own = {"impurity": Task.IMPURITY, "scores": Task.SCORES, "threshold": Task.SCORES}
    return own.get(topic, Task.CHOICE)


def tasks_of(topics: Collection[str], depth: int) -> list[Task]:
    found = {task_of(topic, at_root, depth) for topic in topics for at_root in (True, False)}
    return [task for task in Task if task in found]


Shares = Iterable[tuple[Task, float]]
"""For each part that is asked: its task, and the share of the part that was earned."""


def marks_on(task: Task, shares: Shares) -> float:
    """A task's parts share its marks equally."""
    earned = [share for each, share in shares if each is task]
    return round(task.marks * sum(earned) / (len(earned) or 1), 2)


def total_marks(shares: Shares) -> float:
    shares = list(shares)
    return round(sum(marks_on(task, shares) for task in Task), 2)
