"""How each of a fit's predictors is compared: by its groups, along a slope, or along a curve."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from corrreg.stats.models.fit import Fit
from corrreg.stats.variables import Variable

_HIGH_LEVERAGE = 0.5


@dataclass(frozen=True, eq=False)
class Predictor(Variable):
    """A column of a model, at `position` among the fit's predictors.

    It is a curve if it enters with a power, or both plain and logged. `reference` is the code of a
    category's reference level.
    """

    position: int = 0
    is_logged: bool = False
    is_curve: bool = False
    reference: int | None = None

    @property
    def is_slope(self) -> bool:
        return not self.has_groups and not self.is_curve

    @cached_property
    def compared(self) -> list[float]:
        """Where it is compared, the reference first: its groups, or its median and quartiles."""
        if self.has_groups:
            groups = np.unique(self.values[~np.isnan(self.values)])
            return sorted(groups.tolist(), key=lambda value: value != self.reference)
        values = np.quantile(self.values, [0.5, 0.25, 0.75], method="nearest")
        if len(set(values)) < values.size:  # Most rows share one value.
            distinct = np.unique(self.values)
            values = distinct[[distinct.size // 2, 0, -1]]
        # Rounded as they are shown, so that a reader can repeat the comparison.
        return [float(f"{value:.{digits_for(self)}g}") for value in values.tolist()]

    @property
    def strata(self) -> list[float]:
        """Where an interaction is examined: in each of its groups, or at its two quartiles."""
        return self.compared if self.has_groups else self.compared[1:]

    @property
    def typical(self) -> float:
        """Where it is held while another is compared: at its reference, or at its mean."""
        return self.compared[0] if self.has_groups else self.mean

    @cached_property
    def carrying_cases(self) -> list[int]:
        """The cases that are far out, if one of them has a leverage above 0.5 on its slope."""
        if not self.is_slope:
            return []
        values = np.log(self.values) if self.is_logged else self.values
        values = values / np.abs(values).max()
        squares = (values - values.mean()) ** 2
        leverages, mean_leverage = 1 / values.size + squares / squares.sum(), 2 / values.size
        # Among a few evenly spaced rows, the outermost pass 0.5 without being far out.
        if leverages.max() <= max(_HIGH_LEVERAGE, min(2 * mean_leverage, 0.9)):
            return []
        far = np.flatnonzero(leverages > min(3 * mean_leverage, _HIGH_LEVERAGE))
        return [int(case) for case in far[np.argsort(-leverages[far])]]

    def position_in(self, fit: Fit) -> int:
        """Its position in a fit to other rows or with fewer terms. Headings can repeat."""
        names = [x.name for x in fit.predictors]
        return self.position if names.count(self.name) > 1 else names.index(self.name)


def predictors_of(fit: Fit) -> list[Predictor]:
    """One for each of the fit's predictors, in their order."""
    main_effects = [column.codings[0] for column in fit.columns if len(column.codings) == 1]
    found = []
    for position, x in enumerate(fit.predictors):
        codings = [coding for coding in main_effects if coding.predictor == position]
        is_curve = len(codings) > 1 and not x.levels
        is_logged = all(coding.is_logged for coding in codings)
        coding = position, is_logged, is_curve, codings[0].reference
        found.append(Predictor(x.name, x.values, x.levels, *coding))
    return found


def held_at(x: Variable) -> float:
    """Where a chart holds a predictor that it does not show: its commonest level, or its median."""
    if x.levels:
        return float(np.bincount(x.values.astype(np.intp)).argmax())
    # One of the values themselves, so that a 0/1 variable is never held at 0.5.
    return float(np.quantile(x.values, 0.5, method="lower"))


def digits_for(x: Variable) -> int:
    """Three significant digits, or more where the values differ little for their size."""
    low, high = x.extremes
    closeness = max(-low, high) / (high - low) if high > low else 1
    return min(15, 3 + round(math.log10(max(1, closeness))))
