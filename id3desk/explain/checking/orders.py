"""Comparing an order of features with the order of selection, and with the root's ranking."""

from itertools import islice, pairwise, zip_longest

from id3desk.engine.criteria import TIE
from id3desk.engine.grown import GrownTree
from id3desk.explain.checking.finding import Finding, Verdict
from id3desk.explain.checking.programs import Place, Program
from id3desk.explain.checking.reading import Called
from id3desk.explain.formula import CountTable
from id3desk.i18n import N_, _, named, sentences

_MOST_NODES, _MOST_DEPTH, _MOST_WAYS = 1000, 50, 200
"""Ties can multiply without end, so the search among them is bounded."""
_MOST_NAMED = 12
_CONCESSIONS = {
    Called.SELECTION: N_("Your order of selection is right, but {fault}"),
    Called.RANKING: N_("Your ranking is right, but {fault}"),
}


def compare_order(
    names: list[str], called: Called, program: Program, ours: GrownTree | None
) -> Finding:
    """An order must be what the text calls it. One that it does not name may be either."""
    known = program.data.names
    selected = ranked = Verdict.DIFFERS
    if set(names) <= set(known):
        order = [known.index(name) for name in names]
        selected, ranked = _as_selection(order, program, ours), _as_ranking(order, program)
    verdicts = {Called.SELECTION: selected, Called.RANKING: ranked}
    verdict = verdicts.get(called, min(selected, ranked))
    if not ours:
        return Finding(verdict, "")
    selection = [known[index] for index in ours.used]
    ranking = [each.name for each in program.root.ranking.candidates]
    if verdict is Verdict.DIFFERS:
        rows = zip_longest(names, selection, ranking, fillvalue="")
        header = _("Yours"), _("Order of selection"), _("Ranking at the root")
        place = _first_other(names, program)
        worked = tuple(each for each in place.choices[:1] if len(each.branches) > 1)
        table = CountTable(header, tuple(islice(rows, 50)), labels=3)
        is_other = min(selected, ranked) is not Verdict.DIFFERS
        right = _the_ranking(ranking) if called is Called.RANKING else _the_selection(selection)
        sentence = sentences([_fault(called, is_other), right * (called is not Called.NEITHER)])
        return Finding(verdict, sentence, place, table, worked, is_explained=is_other)
    is_whole = len(names) >= len(ranking)
    if called is not Called.RANKING and selected is verdict:
        said, other = _("Your order matches the order of selection."), _the_ranking(ranking)
        headline = _("Matches the order of selection")
    else:
        said = (
            _("Your order matches the ranking at the root.")
            if is_whole
            else _("Your order matches the start of the ranking at the root.")
        )
        headline, other = _("Matches the ranking at the root"), _the_selection(selection)
    tied = _("Features that tie were taken in another order, which is just as right.")
    is_both = selected is ranked and is_whole
    if called is not Called.NEITHER or is_both:
        headline, other = "", _("Here the order of selection and the ranking agree.") * is_both
    sentence = sentences([said, tied * (verdict is Verdict.TIE), other])
    return Finding(verdict, sentence, concession=_CONCESSIONS.get(called, ""), headline=headline)


def _the_selection(names: list[str]) -> str:
    if not names:
        return _("No feature is selected, since the root is a leaf.")
    return _(
        "The order of selection, in which the tree first uses its features, is {names}.",
        names=named(names, _MOST_NAMED),
    )


def _the_ranking(names: list[str]) -> str:
    return _(
        "The ranking at the root, which compares the features on all the rows, is {names}.",
        names=named(names, _MOST_NAMED),
    )


def _fault(called: Called, is_other: bool) -> str:
    if called is Called.SELECTION and is_other:
        return _(
            "You gave the ranking at the root, not the order of selection: "
            "each branch must score the features again, on its own rows."
        )
    if called is Called.RANKING and is_other:
        return _("You gave the order of selection, not the ranking at the root.")
    return _("Your order is neither the order of selection nor the ranking at the root.")


def _as_selection(order: list[int], program: Program, ours: GrownTree | None) -> Verdict:
    turns = {index: turn for turn, index in enumerate(order)}
    if ours and _is_selection(turns, ours):
        return Verdict.SAME
    # Without a tie there is only our own tree, and pruning may have cut that short.
    has_ties = not ours or any(ours.rivals(node) for node in range(len(ours)))
    is_way = has_ties and frozenset(order) in _Search(turns).ways(program.root, -1)
    return Verdict.TIE if is_way else Verdict.DIFFERS


def _first_other(names: list[str], program: Program) -> Place:
    """The root, unless that is right and a node just below it takes a feature that they lack."""
    root = program.root
    for choice in root.choices:
        if choice.name == names[0]:
            for child in root.children(choice):
                if not child.may_stop and not {c.name for c in child.choices} & set(names):
                    return child
    return root


def _as_ranking(order: list[int], program: Program) -> Verdict:
    root = program.root
    if program.prefers:
        scores = {index: program.prefers(each) for index, each in root.candidates.items()}
        usual = []
    else:
        tiers = root.ranking.tiers
        scores = dict.fromkeys(root.candidates, -float(len(tiers)))
        scores |= {each.index: -place for place, tier in enumerate(tiers) for each in tier}
        usual = sorted(scores, key=lambda index: -scores[index])
    if order == usual[: len(order)]:
        return Verdict.SAME
    rest = max((scores[index] for index in scores.keys() - set(order)), default=-float("inf"))
    falls = all(a >= b - TIE for a, b in pairwise([*(scores[index] for index in order), rest]))
    return Verdict.TIE if falls else Verdict.DIFFERS


def _is_selection(turns: dict[int, int], tree: GrownTree) -> bool:
    """By level or depth first: each feature is used somewhere below only earlier ones."""
    if turns.keys() != set(tree.used):
        return False
    latest, in_turn = [-1] * (len(tree) + 1), set()
    pairs = zip(tree.parent.tolist(), tree.feature.tolist(), strict=True)
    for node, (parent, index) in enumerate(pairs):
        if index >= 0:
            above = latest[parent] if node else -1
            latest[node] = max(above, turns[index])
            if turns[index] > above:
                in_turn.add(index)
    return in_turn == turns.keys()


class _Search:
    """The same test, over all the trees that ties allow."""

    def __init__(self, turns: dict[int, int]) -> None:
        self._turns, self._nodes = turns, 0

    def ways(self, place: Place, latest: int) -> set[frozenset[int]]:
        """For each subtree that uses only their features, those that it brings in in turn."""
        self._nodes += 1
        if self._nodes > _MOST_NODES or len(place.route) > _MOST_DEPTH:
            return set()
        found: set[frozenset[int]] = {frozenset()} if place.may_stop else set()
        for choice in place.choices:
            turn = self._turns.get(choice.index)
            if turn is None or (len(choice.branches) == 1 and turn <= latest):
                continue
            ways = {frozenset([choice.index] if turn > latest else [])}
            for child in place.children(choice):
                below = self.ways(child, max(latest, turn)) if ways else set()
                ways = set(islice({own | other for own in ways for other in below}, _MOST_WAYS))
            found |= ways
        return found
