"""Comparing printed gains with the program's own, at the root and at the nodes below."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, tee

from id3desk.engine.search.candidates import Candidate
from id3desk.explain.checking.finding import Finding, Verdict, agrees, decimals_of, spot
from id3desk.explain.checking.programs import Place, Program
from id3desk.explain.checking.reading import Figures
from id3desk.explain.formula import CountTable
from id3desk.explain.rounding import score
from id3desk.i18n import N_, _, sentences

_MOST_NODES = 300


@dataclass(frozen=True)
class _Pair:
    name: str
    theirs: str
    candidate: Candidate | None = None
    ours: float = 0
    is_right: bool = False


def compare_figures(printed: list[Figures], program: Program) -> Finding:
    """A log seldom says which node its figures are for, so each set may be that of any node."""
    first = 0 if any(0 in figures for figures in printed) else 1
    (nodes,) = tee(islice(_places(program), _MOST_NODES), 1)
    same = _("Your figures are the same as ours.")
    for number, figures in enumerate(printed):
        nodes, places = tee(nodes)
        lacks_root = _leaves_out_the_root(figures, program)
        is_root = number == 0 and not lacks_root
        # The root's gains again, for the features that are left, come from the whole table.
        are_left = figures.keys() < printed[0].keys() if program.slip else lacks_root
        is_below = number > 0 and are_left and any(islice(_places(program), 1, 2))
        readings: list[tuple[Place, list[_Pair]]] = []
        for count, place in enumerate([program.root] if is_root else places, 1):
            own = list(_readings(figures, place, first))
            fits = any(all(pair.is_right for pair in pairs) for pairs in own)
            if fits and (place.route or not is_below):
                break
            if count == _MOST_NODES and number and not program.slip:
                rest = _(
                    "The tree is large, so only the first {count} of your nodes were checked.",
                    count=number,
                )
                return Finding(Verdict.SAME, sentences([same, rest]), is_complete=False)
            readings += [(place, pairs) for pairs in own]
        else:
            # The root's own figures have been dealt with, so later ones belong below it.
            below = [each for each in readings if each[0].route] if number else []
            return _difference(*min(below or readings, key=lambda each: _distance(*each)))
    concession = (
        N_("Your gains are right, but {fault}")
        if program.settings.criterion == "gain"
        else N_("Your figures are right, but {fault}")
    )
    return Finding(Verdict.SAME, same, concession=concession)


def _leaves_out_the_root(figures: Figures, program: Program) -> bool:
    """Then they may be for a branch alone."""
    names = {each.name for each in program.root.choices}
    is_named = all(isinstance(key, str) for key in figures)
    return is_named and len(figures) > 1 and not names & figures.keys()


def _places(program: Program) -> Iterator[Place]:
    """Every node that is scored, whichever way the ties go."""
    waiting, seen = deque([program.root]), set()
    while waiting:
        yield (place := waiting.popleft())
        for choice in place.choices:
            for child in place.children(choice):
                # Tied features often part the rows alike, in whichever order they are taken.
                key = child.used, hash(child.sample.rows.tobytes())
                if key not in seen and not child.statistics.is_pure.item():
                    seen.add(key)
                    waiting.append(child)


def _readings(figures: Figures, place: Place, first: int) -> Iterator[list[_Pair]]:
    """A feature's number counts either the columns that are left, or all of them."""
    least = min(max(max(decimals_of(n) for each in figures.values() for n in each), 1), 2)
    everything = list(place.candidates.values())
    for counted in (place.remaining, everything):
        known: dict[str | int, Candidate] = {each.name: each for each in everything}
        known.update(enumerate(counted, first))
        for measure in place.program.measures:
            pairs = []
            for key, numbers in figures.items():
                if not (candidate := known.get(key)):
                    pairs.append(_Pair(str(key), numbers[-1]))
                    continue
                ours = measure(candidate)
                right = [each for each in numbers if agrees(each, ours, least)]
                pairs.append(
                    _Pair(candidate.name, (right or numbers)[-1], candidate, ours, bool(right))
                )
            yield pairs


def _distance(place: Place, pairs: list[_Pair]) -> tuple[int, int, float]:
    unknown = sum(not each.candidate or each.candidate.index in place.used for each in pairs)
    error = sum(abs(float(each.theirs) - each.ours) for each in pairs)
    return unknown + abs(len(place.remaining) - len(pairs)), len(place.route), error


def _difference(place: Place, pairs: list[_Pair]) -> Finding:
    wrong = next(each for each in pairs if not each.is_right)
    rows = tuple(
        (
            each.name,
            each.theirs[:10] if "e" not in each.theirs else each.theirs,
            score(each.ours) if each.candidate else "–",
            "" if each.is_right else "≠",
        )
        for each in pairs[:50]
    )
    table = CountTable((_("Feature"), _("Yours"), _("Ours"), ""), rows)
    if not wrong.candidate:
        sentence = _(
            "You gave a figure for {name}, which is not one of the features.", name=wrong.name
        )
        return Finding(Verdict.DIFFERS, sentence, place, table)
    sentence = _(
        "Your figure for {name} at {node} is {theirs}, and should be {ours}.",
        name=wrong.name,
        node=spot(place),
        theirs=wrong.theirs if len(wrong.theirs) < 8 else score(float(wrong.theirs)),
        ours=score(wrong.ours),
    )
    worked = (wrong.candidate,) if len(wrong.candidate.branches) > 1 else ()
    return Finding(Verdict.DIFFERS, sentence, place, table, worked)
