"""Exercises on paper: the worksheet, and the answer key."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from id3desk.engine.grown import GrownTree
from id3desk.engine.predict.path import predict
from id3desk.engine.search.ranking import Ranking, rank_at
from id3desk.engine.splits import Cut
from id3desk.engine.tree import ROOT
from id3desk.explain import about_node, about_prediction, about_sitting, about_tree
from id3desk.explain.about_ranking import candidate_name, columns, in_column_order, node_impurity
from id3desk.explain.blocks import (
    Block,
    Heading,
    Note,
    Together,
    WritingRoom,
    data_table,
    name_line,
)
from id3desk.explain.criteria import telling_of
from id3desk.explain.exercises import Exercise
from id3desk.explain.formula import CountTable
from id3desk.explain.notation import inline, signs_of
from id3desk.explain.solution import outcome, worked_solution
from id3desk.explain.tasks import ASKS, Task, tasks_of, topics_of
from id3desk.i18n import _, clauses, listed, ngettext, sentences
from id3desk.progress import Progress

_FRONT_LINES, _BACK_LINES = 26, 31
"""Ruled lines that fit under each side's heading, with some to spare for Word."""
_SHARE_OF_ROOM = {Task.IMPURITY: 1, Task.SCORES: 6, Task.BRANCHES: 10}
_SHARE_OVERLEAF, _SHARE_OF_DRAWING = 4, 7
_EMPTY_LINE = "\N{NO-BREAK SPACE}"


@dataclass(frozen=True)
class Paper:
    """How the sheets of a set are printed."""

    suffix: str = ".pdf"
    sides: int = 1
    worked: bool = False
    """Whether the key goes on to a worked solution of every exercise."""


@dataclass(frozen=True, eq=False)
class Sheet:
    exercise: Exercise
    topics: tuple[str, ...] = topics_of(ASKS)
    title: str = ""
    student: str = ""

    @property
    def tasks(self) -> list[Task]:
        return tasks_of(self.topics, self.exercise.tree.height)

    @property
    def name(self) -> str:
        return self.student or _("Exercise {number}", number=self.exercise.number)


def _numbered(exercise: Exercise) -> CountTable:
    table = exercise.table
    return data_table(table, list(range(len(table.columns))), table.rows)


def _case(exercise: Exercise) -> str:
    return listed(
        f"{exercise.tree.schema.names[index]} = {text}" for index, text in exercise.case.items()
    )


def _blank_scores(ranking: Ranking) -> CountTable:
    has_numbers = any(isinstance(each.split, Cut) for each in ranking.candidates)
    titles = [*[_("Threshold")] * has_numbers, *(figure.title for figure in columns(ranking))]
    rows = []
    for each in in_column_order(ranking.candidates):
        threshold = ["________" if isinstance(each.split, Cut) else "—"] * has_numbers
        rows.append((each.name, *threshold, *["________"] * len(columns(ranking))))
    return CountTable((_("Feature"), *titles), tuple(rows))


def _prompt(sheet: Sheet, task: Task) -> str:
    tree = sheet.exercise.tree
    match task:
        case Task.IMPURITY:
            impurity = inline(signs_of(tree.settings.impurity).impurity)
            return _("Work out {impurity} for all the rows.", impurity=impurity)
        case Task.SCORES:
            return _("Fill in the table for all the rows, and show your working.")
        case Task.CHOICE:
            return sentences(
                [_("Which feature is at the root?"), _("Draw the tree.") * (tree.height == 1)]
            )
        case Task.BRANCHES:
            drawing = _("Draw the whole tree, and give the order of selection.")
            return sentences(
                [_("Do the same in each branch that splits."), drawing * ("choice" in sheet.topics)]
            )
    target = tree.schema.target.name
    return _("Predict {target} for: {case}.", target=target, case=_case(sheet.exercise))


def _marks(count: int) -> str:
    return ngettext("[{n}\u00a0mark]", "[{n}\u00a0marks]", count)


def _has_drawing(sheet: Sheet, task: Task) -> bool:
    last = Task.CHOICE if sheet.exercise.tree.height == 1 else Task.BRANCHES
    return task is last and "choice" in sheet.topics


def _side(
    sheet: Sheet, tasks: Sequence[Task], lines: int, carried_over: int = 0
) -> Iterator[Block]:
    """`carried_over` is the share of the room that goes on with the front's last task."""
    tree = sheet.exercise.tree
    # A row of a table takes two thirds of a line. Each task has its prompt, and a line at least.
    blanks = 2 * len(tree.schema.names) // 3 * (Task.SCORES in tasks)
    spare = max(lines - blanks - 2 * len(tasks), 0)
    shares = [
        (_SHARE_OF_ROOM.get(task, 0), _SHARE_OF_DRAWING * _has_drawing(sheet, task))
        for task in tasks
    ]
    per_share = spare / (carried_over + sum(map(sum, shares)) or 1)
    if carried_over:
        yield WritingRoom(int(carried_over * per_share))
    for task, (writing, drawing) in zip(tasks, shares, strict=True):
        yield f"{sheet.tasks.index(task) + 1}. {_prompt(sheet, task)}  {_marks(task.marks)}"
        if task is Task.SCORES:
            yield _blank_scores(rank_at(tree, ROOT))
        yield WritingRoom(1 + int(writing * per_share))
        # An empty line is not as tall as a ruled one.
        yield from [_EMPTY_LINE] * int(drawing * per_share * 5 / 4)


def worksheet(sheet: Sheet, sides: int) -> Iterator[Block]:
    exercise, tasks = sheet.exercise, sheet.tasks
    tree = exercise.tree
    if sheet.student:
        yield Heading(title := f"{sheet.title} · {sheet.student}", 0)
    else:
        yield Heading(title := _("Decision Tree Exercise {number}", number=exercise.number), 0)
        yield name_line()
    yield sentences(
        [
            _("The target is {target}.", target=tree.schema.target.name),
            _("Criterion: {name}.", name=_(telling_of(tree.settings).title)),
            _("A ? is a missing value.") * rank_at(tree, ROOT).has_gaps,
            _("Total marks: {count}.", count=sum(task.marks for task in tasks)),
        ]
    )
    on_screen = _("In the program: {rule}", rule=about_sitting.rule_on_tries())
    yield Note(sentences([about_sitting.precision(), on_screen * bool(sheet.student)]))
    yield _numbered(exercise)
    lines = _FRONT_LINES - 2 * exercise.table.rows // 3
    if sides == 1:
        yield from _side(sheet, tasks, lines)
        return
    front = [task for task in tasks if task in (Task.IMPURITY, Task.SCORES)] or tasks[:1]
    back = tasks[len(front) :]
    yield from _side(sheet, front, lines)
    yield Heading(_("{title} (continued)", title=title), 0)
    yield from _side(sheet, back, _BACK_LINES, _SHARE_OVERLEAF * (Task.SCORES in front or not back))


def _scores(ranking: Ranking) -> str:
    shown = columns(ranking)
    scores = (
        _(
            "{feature} ({figures})",
            feature=candidate_name(each),
            figures=clauses(figure.text(each) for figure in shown),
        )
        for each in in_column_order(ranking.candidates)
    )
    titles = listed(figure.title for figure in shown)
    return _("{titles}: {scores}.", titles=titles, scores=listed(scores))


def _in_one_line(tree: GrownTree, node: int = ROOT) -> str:
    if tree.is_leaf(node):
        return about_node.answer(tree, node)
    branches = [
        f"{about_node.condition(tree, child)} → {_in_one_line(tree, child)}"
        for child in tree.children(node)
    ] + [
        f"{tree.split(node).condition(branch)} → {about_node.answer(tree, node)}"
        for branch in tree.empty_branches(node)
    ]
    return f"[{'; '.join(branches)}]"


def _below_the_root(sheet: Sheet) -> Iterator[str]:
    tree = sheet.exercise.tree
    for node in tree.walk():
        if node != ROOT and not tree.is_leaf(node):
            ranking = rank_at(tree, node)
            yield sentences(
                [
                    _("Under {test}:", test=about_node.condition(tree, node)),
                    _("{answer}.", answer=node_impurity(ranking)) * ("impurity" in sheet.topics),
                    _scores(ranking) * ("scores" in sheet.topics),
                    _("Split on {name}.", name=tree.split(node).title),
                ]
            )
    if "choice" in sheet.topics:
        yield _("Tree: {tree}", tree=_in_one_line(tree))
        yield _("Order of selection: {order}", order=about_tree.order_of_selection(tree))


def _answer(sheet: Sheet, task: Task, root: Ranking) -> list[str]:
    tree = sheet.exercise.tree
    match task:
        case Task.IMPURITY:
            return [node_impurity(root)]
        case Task.SCORES:
            return [_scores(root)]
        case Task.CHOICE:
            drawn = _("Tree: {tree}", tree=_in_one_line(tree))
            return [tree.split(ROOT).title, *[drawn] * (tree.height == 1)]
        case Task.BRANCHES:
            return list(_below_the_root(sheet))
    return [f"{tree.schema.target.name} = {predict(tree, sheet.exercise.case).answer}"]


def overview(sheets: Sequence[Sheet], progress: Progress) -> Iterator[Block]:
    """For marking at a glance: all that each sheet asks, under the sheet's own numbers."""
    yield Heading(" · ".join(filter(None, [sheets[0].title, _("Answers at a Glance")])), 0)
    settings = sheets[0].exercise.tree.settings
    yield Note(
        "  ·  ".join(
            f"{number}. {about_sitting.task_title(task, settings)} {_marks(task.marks)}"
            for number, task in enumerate(sheets[0].tasks, 1)
        )
    )
    for place, sheet in enumerate(sheets):
        progress(place / len(sheets))
        lines: list[str] = []
        root = rank_at(sheet.exercise.tree, ROOT)
        for number, task in enumerate(sheet.tasks, 1):
            first, *rest = _answer(sheet, task, root)
            lines += [f"{number}.  {first}", *("\u00a0" * 5 + line for line in rest)]
        yield Together(Heading(sheet.name, 2), tuple(lines))


def answers(sheet: Sheet) -> Iterator[Block]:
    exercise = sheet.exercise
    prediction = predict(exercise.tree, exercise.case)
    yield Heading(_("Worked Solution: {name}", name=sheet.name), 0)
    yield _numbered(exercise)
    yield from worked_solution(exercise.tree)
    yield from outcome(exercise.tree)
    yield Heading(_("Predictions"), 2)
    yield sentences(
        [f"{_case(exercise)} → {prediction.answer}.", about_prediction.prediction_note(prediction)]
    )
