"""How each impurity is written and spoken of, in every working, exercise and report."""

from dataclasses import dataclass

from id3desk.engine.criteria import DEVIATION, ENTROPY, ERROR, GINI, VARIANCE, Impurity
from id3desk.i18n import N_


@dataclass(frozen=True)
class Wording:
    symbol: str
    name: str
    remainder: str
    """The name of what a split leaves of it."""
    decrease: str
    """The name of what a split removes."""
    definition: str
    hint: str
    lead: str = ""
    each: str = ""
    """Follows `lead` for each class's share p, and starts with its sign. [x] is low, [^x] high."""
    in_sheet: str = ""
    """The same for a spreadsheet, from a range of counts and their total."""


WORDINGS: dict[Impurity, Wording] = {
    ENTROPY: Wording(
        symbol="H",
        name=N_("entropy"),
        remainder=N_("conditional entropy"),
        decrease=N_("gain"),
        definition=N_(
            "Entropy measures how mixed the classes of a set of rows D are. It is 0 for a single "
            "class, and 1 for two classes of equal size. Below, p is each class's share."
        ),
        hint=N_("For each class take its share p of the rows, and add up −p log₂ p."),
        each="− p log[2] p",
        in_sheet="-SUMPRODUCT({counts}/{total}*LN({counts}/{total}+({counts}=0)))/LN(2)",
    ),
    GINI: Wording(
        symbol="Gini",
        name=N_("Gini impurity"),
        remainder=N_("Gini index"),
        decrease=N_("Gini decrease"),
        definition=N_(
            "Gini impurity is the chance that two rows drawn from D differ in class. A feature's "
            "Gini index weights it over the branches {branch}, and the lowest wins. "
            "Below, p is each class's share."
        ),
        hint=N_("For each class take its share p of the rows. Add up p² and subtract that from 1."),
        lead="1",
        each="− (p)[^2]",
        in_sheet="1-SUMSQ({counts})/{total}^2",
    ),
    ERROR: Wording(
        symbol="E",
        name=N_("classification error"),
        remainder=N_("weighted error"),
        decrease=N_("fall in error"),
        definition=N_(
            "The classification error of a set of rows D is the share that its majority class "
            "gets wrong. The split that lowers it most wins. Below, p is each class's share."
        ),
        hint=N_("Take the largest class's share of the rows, and subtract it from 1."),
        lead="1",
        each="− p",
        in_sheet="1-MAX({counts})/{total}",
    ),
    VARIANCE: Wording(
        symbol="Var",
        name=N_("variance"),
        remainder=N_("weighted variance"),
        decrease=N_("fall in variance"),
        definition=N_(
            "A regression tree answers with the mean of a leaf's rows. The squared error SSE adds "
            "up each value's squared distance from that mean, and the variance divides it by the "
            "rows. The split that lowers the variance most is the one with the least squared error."
        ),
        hint=N_(
            "Find the mean. Add up each value's squared distance from it, "
            "and divide by the number of rows."
        ),
    ),
    DEVIATION: Wording(
        symbol="SD",
        name=N_("standard deviation"),
        remainder=N_("weighted deviation"),
        decrease=N_("fall in deviation"),
        definition=N_(
            "A regression tree answers with the mean of a leaf's rows. The squared error SSE adds "
            "up each value's squared distance from that mean. Divided by the rows, its square root "
            "is the standard deviation. The split that lowers that most wins."
        ),
        hint=N_(
            "Find the mean. Add up each value's squared distance from it, "
            "divide by the number of rows, and take the square root."
        ),
    ),
}
