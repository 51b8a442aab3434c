"""What each topic asks: its figures, which of them are results, and its drop-down questions."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from corrreg.i18n import N_, _
from corrreg.teaching.lessons.methods import METHODS, PREDICTION
from corrreg.teaching.lessons.steps import Step
from corrreg.text.strength import STRENGTHS

TITLES = {
    "regression": N_("Linear regression"),
    "pearson": N_("Pearson's correlation"),
    "spearman": N_("Spearman's rank correlation"),
    "kendall": N_("Kendall's rank correlation"),
    "fit": N_("Goodness of fit"),
}
RANK_TOPICS = ("spearman", "kendall")
COEFFICIENTS = {"regression": "r", "pearson": "r", "spearman": "rs", "kendall": "tau"}
RESULTS = frozenset({"slope", "intercept", "r2", "r", "prediction", "rs", "tau", "s"})
"""The figures that a task is for. The others are its working."""
DIVISIBLE = {
    "kendall": ("pairs", "concordant", "discordant", "difference"),
    "regression": ("numerator", "denominator", "spread_y"),
}
"""What other books divide by 2, counting each pair once, or by n, as in Σ(x·y) − Σx·Σy / n."""
RULE = N_(
    "Each right answer earns one mark. An answer that follows from your own wrong figures earns "
    "one mark after one slip, half a mark after two, and nothing after three. A missing sum or "
    "column of ranks counts as a slip. Impossible figures earn nothing."
)

_PREDICTION = replace(PREDICTION, hint=N_("Put the given x into the equation of your line."))
STEPS = {topic: {step.key: step for step in METHODS[topic].steps} for topic in TITLES}
STEPS["regression"]["prediction"] = _PREDICTION
_NEAR_A_BOUNDARY = 0.01


@dataclass(frozen=True)
class DropDown:
    """A multiple-choice question. `options` maps each option's name to its untranslated text.

    A question on the direction lists the option for a rising line first, and a falling one second.
    Excel allows no commas in a drop-down list, and 255 characters in all.
    """

    label: str
    options: Mapping[str, str]
    hint: str

    def words(self, option: object) -> str:
        """An option in the reader's language. Anything else that was typed stays as it is."""
        return _(self.options[str(option)]) if option in self.options else str(option or "")


QUESTIONS = {
    "direction": DropDown(
        N_("Direction of the association"),
        {
            "positive": N_("positive (y rises as x rises)"),
            "negative": N_("negative (y falls as x rises)"),
        },
        N_("The sign of the coefficient gives the direction."),
    ),
    "strength": DropDown(
        N_("Strength of the association"),
        {word: word for _least, word in STRENGTHS},
        N_("Find the coefficient on the scale, ignoring its sign."),
    ),
    "meaning": DropDown(
        N_("What β means"),
        {
            "y_rises": N_("y rises by |β| on average per unit of x"),
            "y_falls": N_("y falls by |β| on average per unit of x"),
            "x_rises": N_("x rises by |β| on average per unit of y"),
            "x_falls": N_("x falls by |β| on average per unit of y"),
            "at_zero": N_("the expected y at x = 0"),
            "strength": N_("the strength of the association"),
        },
        N_("Compare the line's ŷ at x and at x + 1."),
    ),
}


def right_options(topic: str, coefficient: float) -> dict[str, list[str]]:
    """Return each question's right options for this r, rs or τ. A boundary has two strengths."""
    size, is_falling = abs(coefficient), coefficient < 0
    words = (
        [word for least, word in STRENGTHS if near >= least][-1]
        for near in (size, size + _NEAR_A_BOUNDARY, abs(size - _NEAR_A_BOUNDARY))
    )
    options = {
        "direction": ["negative" if is_falling else "positive"],
        "strength": list(dict.fromkeys(words)),
    }
    if topic == "regression":
        options["meaning"] = ["y_falls" if is_falling else "y_rises"]
    return options


def asked(topic: str, key: str) -> Step | DropDown:
    return QUESTIONS[key] if key in QUESTIONS else STEPS[topic][key]


def title(topic: str) -> str:
    return _("{topic}: homework", topic=_(TITLES[topic]))
