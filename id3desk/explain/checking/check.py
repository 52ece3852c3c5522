"""Checking a student's result: the verdict, the first difference, and the slip behind it."""

from collections.abc import Iterator
from dataclasses import dataclass

from id3desk.engine.fit import fit
from id3desk.engine.grown import GrownTree
from id3desk.engine.settings import Route
from id3desk.engine.tree import ROOT, Tree
from id3desk.errors import InputError
from id3desk.explain.blocks import Block, Heading, working_blocks
from id3desk.explain.checking.figures import compare_figures
from id3desk.explain.checking.finding import Finding, Verdict
from id3desk.explain.checking.orders import compare_order
from id3desk.explain.checking.programs import Program, columns_in_play, slipping
from id3desk.explain.checking.reading import Answer, read_answer
from id3desk.explain.checking.their_tree import heading_of, is_split, split_name
from id3desk.explain.checking.trees import compare_tree
from id3desk.explain.formula import CountTable, Working
from id3desk.explain.slips import SMALLEST, Slip
from id3desk.explain.working import feature_working, node_working
from id3desk.i18n import _, named, sentences, translate
from id3desk.progress import Progress, unwatched
from id3desk.table.table import Table


@dataclass(frozen=True)
class Checked:
    verdict: Verdict
    where: Route
    slip: Slip | None
    remarks: tuple[str, ...]
    table: CountTable | None
    """Theirs beside ours."""
    workings: tuple[Working, ...]
    node: int
    """The node of the given tree that is at `where`, or else the last one on the way there."""
    is_complete: bool
    headline: str

    def record(self) -> dict[str, object]:
        return {
            "verdict": self.verdict.name.lower(),
            "where": [list(step) for step in self.where],
            "cause": self.slip.cause if self.slip else None,
            "complete": self.is_complete,
        }

    def blocks(self) -> Iterator[Block]:
        yield self.headline
        yield from self.remarks
        if self.table:
            yield self.table
        for working in self.workings:
            yield Heading(working.subject)
            yield from working_blocks(working)


def check(table: Table, tree: GrownTree, text: str, progress: Progress = unwatched) -> Checked:
    """Choices made by hand play no part: the right result is the algorithm's own."""
    names = [table.names[index] for index in columns_in_play(table)]
    answer = read_answer(text, names, tree.data.classes, tree.settings.criterion)
    if answer.tree and is_split(answer.tree):
        title = split_name(answer.tree)
        if heading_of(title, table.names)[0] is None:
            raise InputError(
                _(
                    "Your tree starts with {name}, but this table's features are {names}.",
                    name=title[:60],
                    names=named(tree.data.names, 12),
                )
            )
    settings = tree.settings.unaided
    ours = tree if settings == tree.settings else fit(tree.data, settings, progress)
    right = Program(ours.data, settings, progress)
    findings = list(_findings(answer, right, ours))
    first = min(findings, key=lambda each: (-each.verdict, len(_where(each))))
    slip = None
    if first.verdict is Verdict.DIFFERS:
        slip = next((p.slip for p in slipping(right, table) if _reproduces(p, answer)), None)
        remarks = _about_difference(first, findings, slip, settings.criterion)
    else:
        remarks = [sentences(each.sentence for each in findings if each.verdict is Verdict.SAME)]
        remarks += [first.sentence] * (first.verdict is Verdict.TIE)
        remarks += [e.sentence for e in findings if e.headline and e.verdict and e is not first]
    where = _where(first)
    return Checked(
        first.verdict,
        where,
        slip,
        tuple(filter(None, remarks)),
        first.table,
        _workings(first),
        _node_at(tree, where),
        all(each.is_complete for each in findings),
        _headline(first.verdict, findings),
    )


def _headline(verdict: Verdict, findings: list[Finding]) -> str:
    if verdict is Verdict.DIFFERS:
        return _("Different")
    usual = _("The same") if verdict is Verdict.SAME else _("Right: different only by a tie")
    return next((each.headline for each in findings if each.headline), usual)


def _about_difference(
    first: Finding, findings: list[Finding], slip: Slip | None, criterion: str
) -> list[str]:
    """What is right and what is wrong in one sentence, and then the cause."""
    fault = first.sentence
    if first.is_explained:
        cause = ""
    elif slip:
        cause = translate(slip.diagnosis or slip.advice)
    else:
        cause = _("The cause is none of the usual ones; compare your steps with the working below.")
    if first.rivals and slip is SMALLEST and criterion == "gain":
        fault, cause = (
            _(
                "The split at {node} is wrong: you chose {theirs} ({their_score}), which has the "
                "smallest gain, instead of {ours} ({our_score}), which has the largest.",
                **first.rivals,
            ),
            "",
        )
    elif first.rivals:
        fault = _(
            "The split at {node} is wrong: you chose {theirs} ({their_score}) "
            "instead of {ours} ({our_score}).",
            **first.rivals,
        )
    right = [each for each in findings if each.verdict is Verdict.SAME]
    if conceded := next((each for each in right if each.concession), None):
        fault = _(conceded.concession, fault=fault[:1].lower() + fault[1:])
    return [fault, cause, sentences(each.sentence for each in right if each is not conceded)]


def _findings(answer: Answer, program: Program, ours: GrownTree | None) -> Iterator[Finding]:
    """The gains come first, since the tree follows from them."""
    if answer.figures:
        yield compare_figures(answer.figures, program)
    if answer.tree is not None:
        yield compare_tree(answer.tree, program, ours)
    for called, names in answer.orders.items():
        yield compare_order(names, called, program, ours)


def _reproduces(program: Program, answer: Answer) -> bool:
    return all(each.verdict is not Verdict.DIFFERS for each in _findings(answer, program, None))


def _where(finding: Finding) -> Route:
    route = finding.place.route if finding.place else ()
    return (*route, finding.branch) if finding.branch else route


def _workings(finding: Finding) -> tuple[Working, ...]:
    if not finding.place:
        return ()
    ranking = finding.place.ranking
    return tuple(feature_working(ranking, each) for each in finding.worked) or (
        node_working(ranking),
    )


def _node_at(tree: Tree, route: Route) -> int:
    node = ROOT
    for name, key in route:
        if tree.is_leaf(node) or tree.split_feature(node).name != name:
            break
        branch = tree.split(node).branch_for(key)
        if branch is None or (child := tree.child(node, branch)) is None:
            break
        node = child
    return node
