"""Following a student's tree from the root, a level at a time, to the first node that is wrong."""

from collections import deque
from dataclasses import dataclass, field, replace

import numpy as np

from id3desk.engine.criteria import TIE
from id3desk.engine.fit import fit
from id3desk.engine.grown import GrownTree
from id3desk.engine.search.candidates import Candidate, candidate_of
from id3desk.engine.settings import Choice
from id3desk.engine.splits import Split, Threshold
from id3desk.engine.tree import ROOT
from id3desk.explain import about_node, about_ranking
from id3desk.explain.checking.dictionaries import Value
from id3desk.explain.checking.finding import Finding, Verdict, agrees, spot
from id3desk.explain.checking.programs import Place, Program
from id3desk.explain.checking.their_tree import (
    TheirSplit,
    code_of,
    is_split,
    leaf_text,
    split_name,
    their_split,
)
from id3desk.explain.formula import CountTable
from id3desk.i18n import N_, _, named
from id3desk.table.values import Nominal

_NO_ANSWER = ("", "none", "null", "nan")


def compare_tree(theirs: Value, program: Program, ours: GrownTree | None) -> Finding:
    """`ours` is the program's tree, which alone knows what pruning and a limit on leaves cut."""
    walk = _Walk(program, ours)
    found = walk.run(theirs)
    first_tie = walk.ties[:1]
    while ours and walk.turns and (ours.pruning or ours.settings.max_leaves):
        # What is cut depends on the whole tree, so it is grown again with their choices.
        if not (turns := [each for each in walk.turns if each not in ours.settings.hand]):
            break
        settings = replace(ours.settings, hand=(*ours.settings.hand, *turns))
        ours = fit(ours.data, settings, program.progress)
        walk = _Walk(program, ours)
        found = walk.run(theirs)
    same = Finding(
        Verdict.SAME,
        _("Your tree is the same as ours."),
        concession=N_("Your tree is right, but {fault}"),
    )
    return found or next(iter(first_tie), same)


def _beside(theirs: str, ours: str) -> CountTable:
    return CountTable((_("Yours"), _("Ours")), ((theirs, ours),), labels=2)


def _splits_on(title: str) -> str:
    return _("Splits on {name}", name=title)


def _leaf(answer: str) -> str:
    return _("Leaf: {answer}", answer=answer)


def _answer(place: Place) -> str:
    data = place.program.data
    return about_node.spell_answer(data, place.statistics.answer.item())


def _counterparts(place: Place, index: int, theirs: Split, ours: Split) -> dict[int, int] | None:
    """Our branch for each of theirs, if the two splits part the node's rows alike."""
    both = np.stack([place.branches(index, theirs), place.branches(index, ours)]).astype(np.int64)
    _codes, first = np.unique((both[0] << 32) + both[1], return_index=True)
    pairs = both[:, first].T.tolist()
    found = dict(pairs)
    return found if len(pairs) == len(found) == len(set(found.values())) else None


def _unrounded(theirs: TheirSplit, ours: Split) -> Split:
    assert theirs.split
    is_ours = isinstance(ours, Threshold) and agrees(theirs.threshold, ours.threshold)
    return ours if is_ours else theirs.split


@dataclass
class _Walk:
    program: Program
    ours: GrownTree | None
    ties: list[Finding] = field(default_factory=list)
    turns: list[Choice] = field(default_factory=list)
    """Where a tie took them off our tree."""
    waiting: deque[tuple[Value, Place, int | None]] = field(default_factory=deque)
    """Their node, its rows, and its number in our tree while the two still agree."""

    def run(self, root: Value) -> Finding | None:
        self.waiting.append((root, self.program.root, ROOT if self.ours else None))
        while self.waiting:
            self.program.progress(0)
            value, place, node = self.waiting.popleft()
            theirs = their_split(value, self.program.data)
            if found := (
                self._split(theirs, place, node) if theirs else self._stop(value, place, node)
            ):
                return found
        return None

    def _may_stop(self, place: Place, node: int | None) -> bool:
        return self.ours.is_leaf(node) if self.ours and node is not None else place.may_stop

    def _wrong(
        self, sentence: str, theirs: str, place: Place, node: int | None, *worked: Candidate
    ) -> Finding:
        if self.program.slip or self._may_stop(place, node) or not place.choices:
            return Finding(Verdict.DIFFERS, sentence, place, _beside(theirs, _leaf(_answer(place))))
        best = place.choices[0]
        table = _beside(theirs, _splits_on(best.split.title))
        rivals = None
        if worked:
            figure = about_ranking.columns(place.ranking)[-1]
            scores = tuple(f"{figure.title} = {figure.text(each)}" for each in (worked[0], best))
            table = replace(table, rows=(*table.rows, scores))
            rivals = {
                "node": spot(place),
                "theirs": worked[0].split.title,
                "ours": best.split.title,
                "their_score": figure.text(worked[0]),
                "our_score": figure.text(best),
            }
        return Finding(Verdict.DIFFERS, sentence, place, table, (best, *worked), rivals=rivals)

    def _stop(self, value: Value, place: Place, node: int | None) -> Finding | None:
        text = leaf_text(value)
        if not self._may_stop(place, node):
            sentence = _(
                "Your tree stops at {node}, whose rows can still be split.", node=spot(place)
            )
            return self._wrong(sentence, _leaf(text), place, node)
        return self._label(text, place, None)

    def _label(self, text: str, place: Place, branch: tuple[str, str] | None) -> Finding | None:
        """A leaf's answer. An empty `branch` takes that of the node which it leaves."""
        target = self.program.data.schema.target
        table = _beside(_leaf(text), _leaf(_answer(place)))
        sentence = _(
            "The answer at {node} should be {ours}, not {theirs}.",
            node=spot(place, branch),
            ours=_answer(place),
            theirs=text[:60],
        )
        if not isinstance(target, Nominal):
            if agrees(text, place.statistics.answer.item(), least_decimals=1):
                return None
        elif (code := code_of(target, text)) in place.classes:
            if code != place.classes[0]:
                tied = _(
                    "The classes at {node} are equally common, so your answer is right too.",
                    node=spot(place, branch),
                )
                self.ties.append(Finding(Verdict.TIE, tied, place, table, branch=branch))
            return None
        elif code < 0:
            sentence = _no_value(target, text)
        elif branch:
            sentence = _empty(place, branch)
        return Finding(Verdict.DIFFERS, sentence, place, table, branch=branch)

    def _split(self, theirs: TheirSplit, place: Place, node: int | None) -> Finding | None:
        index, shown = theirs.index, _splits_on(theirs.title)
        if index is None:
            sentence = _(
                "Your tree splits {node} on {name}, which is not one of the features.",
                node=spot(place),
                name=theirs.title[:60],
            )
            return self._wrong(sentence, shown, place, node)
        feature = self.program.data.schema.features[index]
        if not theirs.split:
            sentence = _(
                "Your tree splits {node} on the number {name} without a threshold.",
                node=spot(place),
                name=feature.name,
            )
            return self._wrong(sentence, shown, place, node)
        if self.ours and node is not None and self.ours.feature[node] == index:
            split = _unrounded(theirs, own := self.ours.split(node))
            if branches := _counterparts(place, index, split, own):
                nodes = {their: self.ours.child(node, our) for their, our in branches.items()}
                return self._descend(theirs, index, split, place, nodes)
        return self._other_split(theirs, index, place, node)

    def _other_split(
        self, theirs: TheirSplit, index: int, place: Place, node: int | None
    ) -> Finding | None:
        """One that our tree does not have here, and that only a tie can make right."""
        program, best = self.program, place.candidates[index]
        split = _unrounded(theirs, best.split)
        shown, stops = _splits_on(split.title), self._may_stop(place, node)
        is_cut_off = stops and not place.may_stop
        is_legal = best in place.choices and not is_cut_off
        is_best_split = _counterparts(place, index, split, best.split) is not None
        made: Candidate | None = best
        if not is_best_split:
            made = candidate_of(program.data, program.settings, place.ranking.node, index, split)
            made = made and replace(made, charge=best.charge)
            is_alike = made and type(split) is type(best.split)
            slack = TIE * max(best.impurity, 1)
            is_legal &= bool(made and is_alike and abs(made.merit - best.merit) <= slack)
        worked = (made,) if made and len(made.branches) > 1 else ()
        if not is_legal:
            sentence = (
                _("Your tree splits {node}, which should be a leaf.", node=spot(place))
                if stops
                else _(
                    "Your split at {node}, on {name}, is not the best.",
                    node=spot(place),
                    name=split.title,
                )
            )
            return self._wrong(sentence, shown, place, node, *worked)
        if stops or not is_best_split or best is not place.choices[0]:
            sentence = (
                _(
                    "Your split at {node} leaves its rows together, so it changes nothing.",
                    node=spot(place),
                )
                if len(best.branches) == 1
                else _(
                    "Your split at {node}, on {name}, scores as well as ours, so it is right too. "
                    "The rest was checked with your choice.",
                    node=spot(place),
                    name=split.title,
                )
            )
            tie = self._wrong(sentence, shown, place, node, *worked)
            self.ties.append(replace(tie, verdict=Verdict.TIE))
            if node is not None and worked:
                self.turns.append(Choice(place.route, best.name, worked[0].threshold))
        return self._descend(theirs, index, split, place, {})

    def _descend(
        self,
        theirs: TheirSplit,
        index: int,
        split: Split,
        place: Place,
        nodes: dict[int, int | None],
    ) -> Finding | None:
        name = split.feature.name
        if theirs.strays and isinstance(split.feature, Nominal):
            return Finding(Verdict.DIFFERS, _no_value(split.feature, theirs.strays[0]), place)
        taken = {each for each in np.unique(place.branches(index, split)).tolist() if each >= 0}
        for branch in sorted(taken | theirs.children.keys()):
            child = theirs.children.get(branch)
            if child is None:
                lacking = place.below(index, split, branch)
                sentence = _("Your tree lacks {node}, which some rows reach.", node=spot(lacking))
                return Finding(Verdict.DIFFERS, sentence, lacking)
            if branch in taken:
                self.waiting.append((child, place.below(index, split, branch), nodes.get(branch)))
                continue
            step = name, split.key(branch)
            if is_split(child):
                sentence = _empty(place, step)
                table = _beside(_splits_on(split_name(child)), _leaf(_answer(place)))
                return Finding(Verdict.DIFFERS, sentence, place, table, branch=step)
            text = leaf_text(child)
            if text.lower() not in _NO_ANSWER and (found := self._label(text, place, step)):
                return found
        return None


def _empty(place: Place, branch: tuple[str, str]) -> str:
    return _(
        "No row reaches {node}, so it should be a leaf with the answer of the node above, {ours}.",
        node=spot(place, branch),
        ours=_answer(place),
    )


def _no_value(feature: Nominal, text: str) -> str:
    return _(
        "Your tree has '{value}', which is no value of {name}; its values are {values}.",
        name=feature.name,
        value=text,
        values=named(feature.values, 12),
    )
