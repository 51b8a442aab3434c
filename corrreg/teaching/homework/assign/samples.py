"""Which samples are fit to hand out."""

import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

import numpy as np

from corrreg.i18n import N_
from corrreg.teaching.homework.mistakes import WRONG_FORMULAS
from corrreg.teaching.homework.topics import COEFFICIENTS, STEPS, right_options
from corrreg.teaching.homework.working import Working
from corrreg.teaching.lessons.methods import METHODS
from corrreg.teaching.lessons.tolerances import is_close

ROWS = {"regression": 10, "pearson": 10, "spearman": 10, "kendall": 8, "fit": 10}
_NO_DIRECTION = 0.01


@dataclass(frozen=True)
class Story:
    """What a sample is about, untranslated."""

    text: str
    x_name: str
    y_name: str


@dataclass(frozen=True)
class Sample:
    story: Story
    x: list[float]
    y: list[float]

    def answers(self, topic: str) -> dict[str, float]:
        """Return the right figure for each of the method's steps."""
        working = Working.of(topic, self.x, self.y)
        return {step.key: working[step.key] for step in METHODS[topic].steps}

    def flaw(self, topic: str, direction: float) -> str:
        """Return why it is unfit, untranslated, or "". Its trend must have `direction`'s sign."""
        if len(set(self.x)) == 1 or len(set(self.y)) == 1:
            return N_("all the values of x or of y are equal")
        right = Working.of(topic, self.x, self.y)
        r = (
            right[COEFFICIENTS[topic]]
            if topic in COEFFICIENTS
            else np.corrcoef(self.x, self.y)[0, 1]
        )
        if abs(r) < _NO_DIRECTION or r * direction < 0:
            return N_("the direction differs from that of the whole table")
        if topic in COEFFICIENTS and len(right_options(topic, r)["strength"]) > 1:
            return N_("the strength is on the boundary between two words")
        for _name, formulas in WRONG_FORMULAS[topic]:
            for key, formula in formulas.items():
                wrong = right.evaluate(formula)
                # Rounding can bring a wrong figure halfway. An equal one is no mistake here.
                if not math.isclose(wrong, right[key]) and is_close(
                    (wrong + right[key]) / 2, right[key], exact=STEPS[topic][key].exact
                ):
                    return N_("a typical mistake would pass for the right answer")
        return ""


def x_to_predict_at(x: Sequence[float], random: Random) -> float:
    """Return a round x inside the sample's range, away from its mean and 0, where ŷ is ȳ or a."""
    low, high, mean = min(x), max(x), statistics.fmean(x)
    places = 1 - math.floor(math.log10(high - low))
    grid = {round(low + (high - low) * twentieths / 20, places) for twentieths in range(1, 20)}
    far = [at for at in sorted(grid) if abs(at - mean) > (high - low) / 5]
    return random.choice([at for at in far if at and at not in x] or far)
