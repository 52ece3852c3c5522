"""What `evaluate` and `report` share: from their options to the tests, and on to exhibits."""

from argparse import Namespace
from dataclasses import dataclass, replace
from functools import partial

from id3desk.cli.inputs import Inputs, read, tell
from id3desk.cli.progress_bar import progress_bar
from id3desk.engine.data import Dataset
from id3desk.engine.evaluate.findings import TOPICS, Findings
from id3desk.engine.evaluate.metrics import ClassEvaluation
from id3desk.engine.evaluate.plans import Plan
from id3desk.engine.grown import GrownTree
from id3desk.engine.settings import Settings
from id3desk.errors import InputError
from id3desk.explain.exhibit import Exhibit
from id3desk.explain.exhibits import exhibit_of
from id3desk.exports import records
from id3desk.files.cases import read_cases
from id3desk.i18n import _
from id3desk.table.values import Nominal


def topics_of(args: Namespace) -> list[str]:
    """What the options ask for besides the plain result."""
    flags = {"roc": args.roc is not None, "importance": args.importance, "methods": args.compare}
    return [topic for topic in TOPICS if topic in args.by or flags.get(topic)]


def names_a_plan(args: Namespace) -> bool:
    return any(each is not None for each in (args.test, args.folds, args.holdout, args.kind))


def _plan(args: Namespace, inputs: Inputs) -> Plan:
    plan = Plan.suiting(len(inputs.data.rows), bool(len(inputs.data.held)), inputs.settings.seed)
    if args.test:
        reading = read_cases(partial(read, args.test), inputs.table, whole=False)
        tell(reading.notices)
        return replace(plan, kind="file", test=reading.table)
    if args.folds is not None:
        return replace(plan, kind="folds", folds=args.folds)
    if args.holdout is not None:
        return replace(plan, kind="holdout", share=args.holdout)
    return replace(plan, kind=args.kind or plan.kind)


def _positive_class(name: str | None, data: Dataset) -> str:
    if name is not None and data.is_regression:
        raise InputError(_("An ROC curve needs classes, and the target is a number."))
    return (
        data.classes[data.target.code_of(name)] if name and isinstance(data.target, Nominal) else ""
    )


@dataclass(frozen=True, eq=False)
class Answers:
    findings: Findings
    settings: Settings
    tree: GrownTree | None
    positive: str

    @staticmethod
    def find(
        topics: list[str], args: Namespace, inputs: Inputs, tree: GrownTree | None
    ) -> "Answers":
        positive, plan = _positive_class(args.roc, inputs.data), _plan(args, inputs)
        with progress_bar(_("Testing...")) as progress:
            findings = Findings().completed(topics, inputs.data, inputs.settings, plan, progress)
        return Answers(findings, inputs.settings, tree, positive)

    def exhibit(self, topic: str) -> Exhibit:
        exhibit = exhibit_of(topic, self.findings, self.settings, self.tree, self.positive)
        if not exhibit.size:
            raise InputError(exhibit.caption)
        return exhibit

    def record(self, topic: str) -> records.Record:
        found = self.findings
        if found.methods:
            return {name: records.method_record(*each) for name, each in found.methods.items()}
        assert found.result
        record = records.evaluation_record(found.result)
        if topic in found.curves:
            record["curve"] = records.curve_record(found.curves[topic][0])
        elif topic == "roc" and isinstance(found.result, ClassEvaluation):
            record["roc"] = records.roc_record(found.result, self.positive)
        elif topic == "importance" and self.tree:
            record["importance"] = records.importance_record(self.tree)
        return record
