"""The principle behind ID3, for reports; and the chapters of the guide that F1 opens."""

from collections.abc import Callable, Iterator

from id3desk.engine.criteria import (
    DEVIATION,
    ENTROPY,
    VARIANCE,
    ClassImpurity,
    Impurity,
)
from id3desk.engine.settings import Settings
from id3desk.explain import about_sitting
from id3desk.explain import guide_pictures as pictures
from id3desk.explain.about_pruning import PRUNINGS
from id3desk.explain.blocks import Block, Equation, Heading
from id3desk.explain.class_mix import ClassMix, general_terms
from id3desk.explain.formula import Fraction, Script, Term
from id3desk.explain.guide_pictures import Examples
from id3desk.explain.impurities import WORDINGS
from id3desk.explain.notation import BRANCH, is_written_out, notation, signs_of, symbol
from id3desk.i18n import N_, _, sentences

_SHARE = Fraction(f"|{BRANCH}|", "|D|")


def _line(name: Term, *terms: Term) -> Equation:
    return Equation(((*name, " ="), *terms))


def _sum(index: str) -> Term:
    return ("Σ", Script(index), " ")


def _definition(measure: Impurity) -> Iterator[Block]:
    wording, name = WORDINGS[measure], symbol(signs_of(measure).impurity)
    yield _(wording.definition, branch=BRANCH)
    if not isinstance(measure, ClassImpurity):
        yield _line(("SSE(D)",), (*_sum("i"), "(y", Script("i"), " − m)", Script("2", raised=True)))
        variance = Fraction("SSE(D)", "|D|")
        yield _line(name, ("√(", variance, ")") if measure is DEVIATION else (variance,))
        return
    yield _line(name, *general_terms(measure))


def _entropy_and_gain() -> Iterator[Block]:
    signs = notation()
    yield from _definition(ENTROPY)
    yield _(
        "A feature A parts D into one branch {branch} per value. "
        "The conditional entropy is what remains: "
        "the branches' entropies, weighted by their sizes.",
        branch=BRANCH,
    )
    if not is_written_out(signs.conditional):
        branches = (*_sum("v"), _SHARE, " ", *symbol(signs.entropy, branch="v"))
        yield _line(symbol(signs.conditional), branches)
    yield _("The information gain is the entropy that the split removes. ID3 picks the highest.")
    yield _line(symbol(signs.gain), symbol(signs.entropy), ("− ", *symbol(signs.conditional)))


def _ratio(mean_filter: bool = True) -> Iterator[Block]:
    signs = notation()
    yield (
        _(
            "Gain favours features with many values. The gain ratio divides it by the entropy "
            "of the branches' sizes, and the highest ratio wins "
            "among the features with at least the mean "
            "gain."
        )
        if mean_filter
        else _(
            "Gain favours features with many values. The gain ratio divides it by the entropy "
            "of the branches' sizes, and the highest ratio wins."
        )
    )
    yield _line(
        symbol(signs.split_info), ("− ", *_sum("v"), _SHARE, " log", Script("2"), " ", _SHARE)
    )
    yield _line(symbol(signs.ratio), symbol(signs.gain), ("/ ", *symbol(signs.split_info)))


def _index(measure: Impurity) -> Iterator[Block]:
    signs = signs_of(measure)
    yield from _definition(measure)
    branches = (*_sum("v"), _SHARE, " ", *symbol(signs.impurity, branch="v"))
    yield _line(symbol(signs.remainder), branches)


def _growing(is_regression: bool = False) -> str:
    if is_regression:
        return _(
            "The same is then done in each branch, on that branch's rows alone, until a node's "
            "values are all equal or no feature tells its rows apart. "
            "Such a leaf answers with their mean."
        )
    return _(
        "The same is then done in each branch, on that branch's rows alone, "
        "until a node's rows have one "
        "class or no feature tells them apart. Such a leaf answers with its majority class."
    )


def _numbers() -> str:
    return _(
        "A number is cut in two at the best midpoint between neighbouring values, "
        "and may be used again."
    )


def _gaps() -> str:
    return _(
        "A feature with missing values is scored on the rows that know it, "
        "and the score is scaled by "
        "their share. The other rows go down every branch with part of their weight."
    )


def principle(settings: Settings, numbers: bool, gaps: bool) -> Iterator[Block]:
    measure = settings.impurity
    yield from _entropy_and_gain() if measure is ENTROPY else _index(measure)
    if settings.rule.uses_split_info:
        yield from _ratio(settings.mean_filter)
    yield _growing(measure.for_numbers)
    yield from [_numbers()] * numbers + [_gaps()] * (gaps and settings.missing == "share")
    yield from [_(PRUNINGS[settings.prune].principle)] * (settings.prune != "none")


def _on_gain(examples: Examples) -> Iterator[Block]:
    yield from _entropy_and_gain()
    yield _growing()
    yield from pictures.first_tree(examples)
    yield _(
        "The ranking compares the features at one node. The order of selection is another thing: "
        "the order in which the whole tree first uses them."
    )


def _on_using(_examples: Examples) -> Iterator[Block]:
    yield _(
        "Open a table whose last column is the class. Edit any cell and everything follows; "
        "Ctrl+Z undoes it."
    )
    yield _(
        "Click a node to see its rows and its ranking. "
        "Click a feature in the ranking to see its arithmetic."
    )
    yield _(
        "Step Through (F8) goes through the algorithm a sentence at a time. "
        "F11 shows it full screen, where PageDown and PageUp move on and back."
    )
    yield _(
        "Build by Hand splits the selected node your way, "
        "and compares the result with ID3's own tree."
    )
    yield _(
        "Practise (F9) hides the answers and asks you for them. "
        "Predict (F5) follows a new case down the tree."
    )
    yield _(
        "Export writes a lab report or a picture of the tree, and Learn sets and marks "
        "assignments. "
        "View sets the notation and the decimals."
    )


def _on_criteria(_examples: Examples) -> Iterator[Block]:
    yield Heading(_("Gain ratio"), 2)
    yield from _ratio()
    yield Heading(_("Gini impurity and classification error"), 2)
    for measure in WORDINGS:
        yield from () if measure is ENTROPY or measure.for_numbers else _index(measure)
    yield _(
        "All three are 0 for a single class and highest for equal shares. "
        "Entropy from Zero, in the Learn menu, lets you move along their curves."
    )
    yield ClassMix().chart()


def _on_values(_examples: Examples) -> Iterator[Block]:
    yield from (_numbers(), _gaps())


def _on_overfitting(examples: Examples) -> Iterator[Block]:
    yield _(
        "A full tree gets nearly every training row right, because it has learnt their accidents "
        "too. That is overfitting. Only rows that the tree has not seen tell how good it is."
    )
    yield _(
        "In the example Iris, each further level raises the training accuracy. "
        "The test accuracy, by 10-fold cross-validation, soon stops rising:"
    )
    yield pictures.depth_curve(examples)
    yield _(
        "From 50 rows, the status bar gives the accuracy on unseen rows. "
        "Click it to open Evaluate (F7), which draws this curve for your own table."
    )


def _on_pruning(examples: Examples) -> Iterator[Block]:
    yield _(
        "Pruning replaces subtrees with leaves. The tree gets more training rows wrong, "
        "but it is simpler, and often does better on new rows. Choose a method with Ctrl+L."
    )
    yield Heading(_("Before pruning"), 2)
    yield _(
        "The example Watermelon 2.0, pruned, keeps some rows aside to check the tree with. "
        "Two features tie at the root, so the textbook's choice is made by hand."
    )
    yield from pictures.pruned_tree(examples, "none")
    for name, each in PRUNINGS.items():
        if name != "none":
            yield from (Heading(_(each.title), 2), _(each.principle))
        if name in ("pre", "post"):
            yield from pictures.pruned_tree(examples, name)


def _on_regression(examples: Examples) -> Iterator[Block]:
    yield from _index(VARIANCE)
    yield _growing(is_regression=True)
    yield from pictures.regression(examples)
    yield _(
        "In place of accuracy there is the RMSE: the square root of the mean squared error, "
        "in the target's own unit. Lower is better."
    )
    yield Heading(_("Splitting by standard deviation"), 2)
    yield from _index(DEVIATION)


def _on_assignments(_examples: Examples) -> Iterator[Block]:
    yield _(
        "Open the .id3a file from your teacher, answer the questions and press Hand In. "
        "Give your teacher the .id3h file that this writes. "
        "Your work is saved as you go, but you cannot return to an earlier part."
    )
    yield Heading(_("How it is marked"), 2)
    yield _(
        "A question's parts share its marks equally. If a question of 3 marks has 8 parts, "
        "and one is put right after one or more wrong tries, it earns 3 × 7.5 / 8 = 2.81."
    )
    yield sentences([about_sitting.precision(), about_sitting.rule_on_tries()])
    yield _(
        "A mistake costs marks once: a later step that follows rightly from your wrong figure "
        "still earns its marks. A wrong 0 or 1 is an exception. For example, if you wrongly give 0 "
        "for a conditional entropy and then copy the entropy as the gain, neither earns marks."
    )
    yield _("After the last question you are told the mark that your teacher will see.")


CHAPTERS: dict[str, Callable[[Examples], Iterator[Block]]] = {
    N_("Entropy and information gain"): _on_gain,
    N_("Using the program"): _on_using,
    N_("Other criteria"): _on_criteria,
    N_("Numbers and missing values"): _on_values,
    N_("Overfitting and testing"): _on_overfitting,
    N_("Pruning"): _on_pruning,
    N_("Regression trees"): _on_regression,
    N_("Assignments"): _on_assignments,
}
"""The guide, by title."""
