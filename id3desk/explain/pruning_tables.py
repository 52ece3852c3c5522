"""Pruning's decisions as a table with a working for each row, and the subtrees as a chart."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from decimal import ROUND_CEILING, Context

import numpy as np

from id3desk.engine.criteria import TIE
from id3desk.engine.tree import ROOT, Pruning, Tree, evidence_at
from id3desk.explain import about_node, about_pruning, rounding
from id3desk.explain.blocks import Block, Equation, Heading, Note
from id3desk.explain.chart import Axis, Chart, Mark, Series, Style
from id3desk.explain.formula import CountTable, Fraction, Result, added, equation
from id3desk.explain.node_names import conditions_to_name
from id3desk.explain.pruning_working import decision_working
from id3desk.explain.subscripts import subscript
from id3desk.i18n import _, listed, ngettext, sentences
from id3desk.table.arrays import Floats, Ints

_MOST_LINKS, _MOST_BRANCHES, _MOST_CLASSES, _TICKS = 3, 12, 6, 10


def _subtree_name(subtree: int) -> str:
    return "T" + subscript(str(subtree))


class PruningTable(ABC):
    """Of a long table only some rows are kept, and `note` then says so."""

    table: CountTable
    lead: str
    note: str
    current: int
    """The row to look at first."""

    def __init__(self, record: Pruning) -> None:
        self.record, self.full = record, record.unpruned

    @abstractmethod
    def working(self, row: int) -> Iterator[Block]: ...

    def _figures(self, node: int) -> about_pruning.Figures:
        return evidence_at(self.record.evidence, node) or {}


class DecisionTable(PruningTable):
    """One row for each split that was weighed. A node's last condition is its short name."""

    def __init__(self, record: Pruning, most: int, short_names: bool) -> None:
        super().__init__(record)
        weighed = about_pruning.in_order_of_weighing(record)
        nearest_root = np.sort(np.argsort(weighed)[:most])
        self.nodes: list[int] = weighed[nearest_root].tolist()
        self._short_names = short_names
        settings = self.full.settings
        self.lead, columns = about_pruning.PRUNINGS[settings.prune].layout(settings)
        self.table = CountTable(
            (_("Node"), *(each.title for each in columns), _("Decision")),
            tuple(self._row(node, columns) for node in self.nodes),
        )
        self.note = _(
            "These are the {shown:,} of {count:,} decisions that are nearest the root.",
            shown=most,
            count=len(weighed),
        ) * (len(weighed) > most)
        self.current = 0

    def _row(self, node: int, columns: list[about_pruning.Column]) -> tuple[str, ...]:
        count = 1 if self._short_names else conditions_to_name(self.full, node)
        path = self.full.path(node)[1:][-count:]
        steps = (about_node.condition(self.full, each) for each in path)
        figures = self._figures(node)
        return (
            _("All rows") if node == ROOT else " › ".join(steps),
            *(each.text(figures) for each in columns),
            about_pruning.decision(self.full.settings, figures, bool(self.record.pruned[node])),
        )

    def working(self, row: int) -> Iterator[Block]:
        node, full = self.nodes[row], self.full
        figures = self._figures(node)
        yield Heading(about_node.trail(full, node, conditions_to_name(full, node)), 3)
        if "chi_squared" in figures:
            yield from _chi_squared_working(full, node, figures)
        formulas, notes = decision_working(self.record, node)
        yield from map(Equation, formulas)
        yield about_pruning.verdict(full.settings, figures, bool(self.record.pruned[node]))
        yield from map(Note, notes)


def _chi_squared_working(tree: Tree, node: int, figures: about_pruning.Figures) -> Iterator[Block]:
    children = np.array(tree.children(node))
    counts = tree.class_counts.take(children)
    labels = np.unique(counts.present.items)
    totals = np.bincount(counts.present.items, counts.count)[labels]
    shown = range(min(len(children), _MOST_BRANCHES))
    observed = np.array([counts.of(place)[labels] for place in shown])
    expected = np.outer(counts.weight[: len(shown)], totals) / totals.sum()
    number, few = rounding.weight, slice(_MOST_CLASSES)
    rows = (
        (
            about_node.branch_label(tree, children[place]),
            *(
                f"{number(seen)} ({number(due)})"
                for seen, due in zip(observed[place, few], expected[place, few], strict=True)
            ),
            number(counts.weight[place]),
        )
        for place in shown
    )
    names = (tree.schema.classes[label] for label in labels[few])
    yield CountTable(
        (tree.split_feature(node).name, *names, _("Total")),
        tuple(rows),
        (_("Total"), *map(number, totals[few]), number(totals.sum())),
    )
    is_cut = len(children) > _MOST_BRANCHES or len(labels) > _MOST_CLASSES
    yield Note(
        sentences(
            [
                _(
                    "Each count has its expected count in brackets: "
                    "the branch's total × the class's total ÷ {total}.",
                    total=number(totals.sum()),
                ),
                _("Only the first branches and classes are shown; χ² uses them all.") * is_cut,
            ]
        )
    )
    terms = added(
        (Fraction(f"({number(seen)} − {number(due)})²", number(due)),)
        for seen, due in zip(observed.flat, expected.flat, strict=True)
    )
    yield Equation(equation(("χ²",), terms, Result(rounding.score(figures["chi_squared"]))))
    product = f"({len(children)} − 1) × ({len(labels)} − 1)"
    yield Equation(equation((_("degrees of freedom"),), [(product,)], f"{figures['freedom']:.0f}"))


class SubtreeTable(PruningTable):
    """One row for each subtree of cost-complexity pruning, from the largest to the root alone.

    `test_loss` stands in where α was given, and so nothing was tested.
    """

    def __init__(self, record: Pruning, most: int, test_loss: Floats | None = None) -> None:
        super().__init__(record)
        summary = record.summary
        self._alphas, self._links = summary["alphas"], summary["order"].astype(np.intp)
        full = self.full
        self._shares_rows = full.settings.missing == "share" and any(
            full.schema.features[index].has_missing for index in full.used
        )
        # Shares of rows are scored each in its own leaf, which is not how a row is predicted.
        self._losses = {
            _("Leaf error") if self._shares_rows else _("Training"): summary["training_loss"]
        }
        if (tested := summary.get("test_loss", test_loss)) is not None:
            self._losses[_("Leaf test") if self._shares_rows else _("Test")] = tested
        count = len(self._alphas)
        self._taken = int(self._alphas.searchsorted(summary["alpha"][0] * (1 + TIE), "right")) - 1
        self._taken = max(self._taken, 0)
        self.subtrees = _spread_around(self._taken, count, most)
        self.current = int(self.subtrees.searchsorted(self._taken))
        weight = rounding.weight(self.full.weight[ROOT])
        self.table = CountTable(
            ("", "α", f"α × {weight}", "cp", _("Leaves"), *self._losses),
            tuple(map(self._row, self.subtrees.tolist())),
        )
        self.lead = sentences(list(self._about_columns(weight)))
        self.note = _(
            "These are {shown:,} of the {count:,} subtrees.", shown=len(self.subtrees), count=count
        ) * (count > most)

    def _about_columns(self, weight: str) -> Iterator[str]:
        if self._shares_rows:
            yield _(
                "Leaf error: the {error} inside the leaves, which share the rows with gaps. "
                "It is not that of the predictions.",
                error=self._error_name,
            )
        else:
            yield _("Training: the {error} on the training rows.", error=self._error_name)
        for name in list(self._losses)[1:]:
            yield _("{name}: the same on the rows that choose α, so a little low.", name=name)
        yield _(
            "α: the least price that gives the subtree. α × {weight}: that price in counts. "
            "cp: α ÷ the root's cost, as in rpart.",
            weight=weight,
        )

    @property
    def _error_name(self) -> str:
        return _("RMSE") if self.full.schema.is_regression else _("error rate")

    def _errors(self, losses: Floats) -> Floats:
        return np.sqrt(np.maximum(losses, 0)) if self.full.schema.is_regression else losses

    def _show(self, error: float) -> str:
        if self.full.schema.is_regression:
            return rounding.amount(error)
        return rounding.percent(round(error, 12))

    def _row(self, subtree: int) -> tuple[str, ...]:
        alpha, of_root = self._alphas[subtree], self.record.evidence["as_leaf"][ROOT]
        return (
            _subtree_name(subtree),
            *map(rounding.amount, (alpha, alpha * self.full.weight[ROOT], alpha / of_root)),
            f"{self.record.summary['leaves'][subtree]:,.0f}",
            *(self._show(self._errors(each[subtree]).item()) for each in self._losses.values()),
        )

    def alpha_for(self, row: int) -> float:
        """A short α that gives a row's subtree, so that it can be written down and typed again."""
        least, beyond = np.append(self._alphas, np.inf)[self.subtrees[row] :][:2].tolist()
        rounded_up = (
            float(Context(digits, ROUND_CEILING).create_decimal(f"{least:.13g}"))
            for digits in range(6, 13)
        )
        return next((each for each in rounded_up if each * (1 + 2 * TIE) < beyond), float(least))

    def working(self, row: int) -> Iterator[Block]:
        subtree, strengths = self.subtrees[row], self.record.evidence["g"][self._links]
        bounds = np.append(-1, self._alphas * (1 + TIE))[subtree : subtree + 2]
        links = self._links[slice(*strengths.searchsorted(bounds, "right"))].tolist()
        if not links:
            yield _("{name} is the tree as it was grown.", name=_subtree_name(0))
        for node in links[:_MOST_LINKS]:
            yield _(
                "To get {name}, prune the weakest link: {node}.",
                name=_subtree_name(subtree),
                node=about_node.trail(self.full, node, conditions_to_name(self.full, node)),
            )
            yield from map(Equation, decision_working(self.record, node)[0])
        if (others := len(links) - _MOST_LINKS) > 0:
            yield Note(
                ngettext(
                    "{n} more link is as weak, and is pruned too.",
                    "{n} more links are as weak, and are pruned too.",
                    others,
                )
            )

    @property
    def chart(self) -> Chart:
        """The leaves have a logarithmic scale, since each step matters among the small trees."""
        leaves = self.record.summary["leaves"][self.subtrees]
        places, ticks = -np.log10(leaves), leaves
        if len(leaves) > _TICKS:
            ticks = np.outer(10.0 ** np.arange(9, -1, -1), [5, 2, 1]).ravel()
            ticks = ticks[ticks <= leaves[0]]
        errors = {name: self._errors(each[self.subtrees]) for name, each in self._losses.items()}
        series = [
            Series(places, each, colour=colour, name=name)
            for colour, (name, each) in enumerate(errors.items())
        ]
        if len(leaves) < 3 * _TICKS:
            series += [Series(each.x, each.y, Style.POINTS, each.colour) for each in list(series)]
        alpha = "α = " + rounding.amount(self._alphas[self._taken])
        return Chart(
            Axis(
                _("Leaves (logarithmic scale)"),
                ticks=tuple((-np.log10(ticks)).tolist()),
                format=lambda place: f"{10.0**-place:,.0f}",
            ),
            Axis(
                self._error_name,
                low=0,
                format="{:,.10g}".format if self.full.schema.is_regression else rounding.percent,
            ),
            tuple(series),
            (Mark(places[self.current], series[len(errors) - 1].y[self.current], alpha),),
            description=listed(
                f"{title} {cell}".strip()
                for title, cell in zip(
                    self.table.header, self.table.rows[self.current], strict=True
                )
            ),
        )


def _spread_around(place: int, count: int, most: int) -> Ints:
    """At most `most` of `count` places: the neighbours of one, and others, closer near the end."""
    if count <= most:
        return np.arange(count)
    near = np.arange(max(place - most // 4, 0), min(place + most // 4 + 1, count))
    return np.union1d(
        near, count - np.geomspace(1, count, most - len(near)).round().astype(np.intp)
    )


def pruning_table(
    tree: Tree, most: int, short_names: bool = True, test_loss: Floats | None = None
) -> PruningTable | None:
    """None where there was no pruning, or no split to prune."""
    if not tree.pruning or tree.pruning.unpruned.is_leaf(ROOT):
        return None
    if "alphas" in tree.pruning.summary:
        return SubtreeTable(tree.pruning, most, test_loss)
    return DecisionTable(tree.pruning, most, short_names)


def pruning_blocks(tree: Tree, most: int = 30, worked: int = 6) -> Iterator[Block]:
    """A section on the pruning: `most` rows of its table, and `worked` of them worked out."""
    if not (found := pruning_table(tree, most, short_names=False)):
        return
    yield Heading(_("Pruning"), 2)
    yield found.lead
    yield found.table
    yield from [Note(found.note)] * bool(found.note)
    rows = range(len(found.table.rows))
    if isinstance(found, SubtreeTable):
        yield found.chart
        yield sentences(
            [
                about_pruning.origin_of_alpha(found.record),
                _("That gives the subtree {name}.", name=found.table.rows[found.current][0]),
            ]
        )
        shown = rows[max(min(found.current + 2, len(rows)) - worked, 0) :][:worked]
    elif "chi_squared" in found.record.evidence:
        shown = rows[-worked:]
    else:
        return  # The table holds every figure.
    for row in shown:
        yield from found.working(row)
    if len(shown) < len(rows):
        yield Note(_("The working is shown for {count} of these rows.", count=len(shown)))
