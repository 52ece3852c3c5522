"""The slips that Practise, marking and Check My Result can name."""

from dataclasses import dataclass

from id3desk.i18n import N_


@dataclass(frozen=True)
class Slip:
    cause: str
    """Its name in JSON."""
    advice: str
    name: str = ""
    """What it is called when a sitting is summed up. Those that only a program makes have none."""
    diagnosis: str = ""
    """What Check My Result says, where the advice is worded for one answer by hand."""


NATURAL_LOG = Slip(
    "natural-log",
    N_("That is what natural logarithms give. Use base 2."),
    N_("Used natural logarithms"),
    N_("Your program seems to use natural logarithms. Use base 2."),
)
COMMON_LOG = Slip(
    "log10",
    N_("That is what base-10 logarithms give. Use base 2."),
    N_("Used base-10 logarithms"),
    N_("Your program seems to use base-10 logarithms. Use base 2."),
)
SIGN = Slip(
    "sign",
    N_("The sign is lost: each term has a minus sign, so the result cannot be negative."),
    N_("Lost the minus sign"),
    N_(
        "Your program seems to lose the entropy's minus sign, or to subtract the wrong way "
        "round. A gain is never negative."
    ),
)
REVERSED = Slip(
    "sign",
    N_("That is the wrong way round. Subtract the figure after the split from the one before."),
    N_("Subtracted the wrong way round"),
)
ADDED = Slip(
    "unweighted",
    N_("The branches were added up. Weight each by its share of the rows first."),
    N_("Added the branches without weights"),
    N_(
        "Your program seems to add the branches up without weights. Weight each by its share "
        "of the rows."
    ),
)
AVERAGED = Slip(
    "unweighted",
    N_("The branches were averaged equally. Weight each by its share of the rows."),
    N_("Averaged the branches equally"),
    N_(
        "Your program seems to take the plain mean of the branches. Weight each by its share "
        "of the rows."
    ),
)
ONE_MINUS = Slip(
    "one-minus",
    N_("That is 1 minus the conditional entropy. Subtract it from the node's entropy instead."),
    N_("Subtracted from 1, not from the node's impurity"),
    N_(
        "Your program seems to subtract the conditional entropy from 1. Subtract it from the "
        "node's entropy."
    ),
)
REMAINDER = Slip(
    "remainder",
    N_("That is the conditional entropy. Subtract it from the node's entropy."),
    N_("Stopped at the conditional entropy"),
    N_(
        "Your figures seem to be conditional entropies. For the gain, subtract each from the "
        "node's entropy."
    ),
)
OTHER_REMAINDER = Slip(
    "remainder",
    N_("That is what is left after the split. Subtract it from the node's own figure."),
    N_("Stopped at what the split leaves"),
)
WHOLE_TABLE = Slip(
    "whole-table",
    N_("That comes from the whole table. Use only the rows that reach this node."),
    N_("Used the whole table, not the node's rows"),
    N_(
        "Your program seems to use the whole table below the root too. At each node, use only"
        " the rows that reach it."
    ),
)
UNSCALED = Slip(
    "unscaled",
    N_("Scale that by the share of the rows whose value is known."),
    N_("Did not scale by the known rows' share"),
)
SMALLEST = Slip(
    "smallest-gain",
    N_("That is the worst candidate. The best one leaves the least impurity."),
    N_("Chose the worst candidate"),
    N_(
        "Your program seems to take the worst feature instead of the best. See whether min "
        "and max are swapped."
    ),
)
LOWEST_GAIN = Slip(
    "smallest-gain",
    N_("That one has the lowest gain. Take the highest."),
    N_("Chose the lowest gain"),
)
IDENTIFIER = Slip(
    "identifier",
    N_("That column only identifies the rows. It fits them perfectly and predicts nothing."),
    N_("Chose a column that identifies the rows"),
    N_(
        "Your program seems to take the column that identifies the rows for a feature. Leave "
        "it out: it predicts nothing."
    ),
)
PLAIN_GAIN = Slip(
    "plain-gain",
    N_("That one has the highest gain, but the gain ratio decides here."),
    N_("Chose by gain, not by gain ratio"),
)
BELOW_MEAN = Slip(
    "below-mean",
    N_("Its gain is below the candidates' mean, which rules it out."),
    N_("Chose a feature whose gain is below the mean"),
)
LAST_CLASS = Slip(
    "last-class",
    N_("That is the last class, not the majority. Count the rows of each class."),
    N_("Took the last class, not the majority"),
    N_(
        "Your program seems to give a leaf the last class, not the commonest. Count the rows "
        "of each class."
    ),
)
NO_ANSWER = Slip(
    "no-answer",
    N_("A tree always answers. A branch with no rows takes the majority of the node above."),
    N_("Gave an empty branch no answer"),
)
LIMITED = Slip(
    "limited",
    N_("The limits that are set rule that one out."),
    N_("Chose a feature that the limits rule out"),
)
GAPS_LEFT_OUT = Slip(
    "gaps-left-out",
    N_("The rows whose value is missing count as one more branch here."),
    N_("Left out the branch of missing values"),
)
SAMPLE = Slip(
    "sample",
    N_("That divides by one less than the rows. A tree divides by the rows themselves."),
    N_("Divided by one less than the rows"),
)
UNDIVIDED = Slip(
    "undivided",
    N_("That is the squared error. Divide it by the number of rows."),
    N_("Did not divide by the number of rows"),
)
OTHER_QUANTITY = Slip(
    "other-quantity",
    N_("That figure is right for another quantity, not the one asked for."),
    N_("Gave another quantity than the one asked for"),
)
ROUGH = Slip(
    "rough",
    N_("That is close, but too rough. Give at least two decimals."),
    N_("Gave too few decimals"),
)
OTHER_CRITERIA = {
    "ratio": Slip(
        "gain-ratio",
        N_("Your program seems to use the gain ratio, which is not the criterion set here."),
    ),
    "gini": Slip(
        "gini", N_("Your program seems to use the Gini index, which is not the criterion set here.")
    ),
    "gain": Slip(
        "gain",
        N_("Your program seems to use the information gain, which is not the criterion set here."),
    ),
    "error": Slip(
        "error",
        N_(
            "Your program seems to use the classification error, which is not the criterion set "
            "here."
        ),
    ),
}
NUMBER_AS_CATEGORY = Slip(
    "number-as-category",
    N_(
        "Your program seems to give each value of a number its own branch. Split a number at "
        "a threshold."
    ),
)
ZERO_GAIN = Slip(
    "zero-gain",
    N_(
        "Your program seems to stop where the best gain is 0. A later split may still part "
        "the classes."
    ),
)
COLUMN_ORDER = Slip(
    "column-order",
    N_(
        "Your program seems to take the features by their place in the table. Compare their scores."
    ),
)
