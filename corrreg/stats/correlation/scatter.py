"""What would make Pearson's r mislead: a curve, one row, or a skewed variable."""

import math
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from corrreg.errors import Undefined
from corrreg.stats.correlation.coefficients import pearson
from corrreg.stats.correlation.moments import safely_scaled
from corrreg.stats.correlation.significance import Correlation, correlation_test
from corrreg.stats.models.assumptions import reset_test
from corrreg.stats.models.diagnosis import Flag, influence
from corrreg.stats.models.families.least_squares import LeastSquares
from corrreg.stats.models.frame import ModelFrame
from corrreg.stats.models.notation import Model
from corrreg.stats.variables import Variable

_MOST_SKEWNESS = 1.5
_MOST_POINTS_OF_A_SCALE = 5


class Scatter(NamedTuple):
    """`flag` is the row that stands out most. `r_without` is NaN if r is undefined without it."""

    is_curved: bool = False
    flag: Flag | None = None
    r_without: float = math.nan


class Skewed(NamedTuple):
    """The skewness of each skewed variable by its name, and Spearman's coefficient of the pair."""

    skewness: dict[str, float]
    spearman: Correlation


def check_scatter(pair: Correlation) -> Scatter:
    """A rank correlation needs no such check, so nothing is found for it."""
    scatter = Scatter()
    if pair.method == "pearson" and pair.n > 2:
        with suppress(Undefined):
            fit = LeastSquares(ModelFrame(pair.y, [pair.x], lambda: np.arange(pair.n)), Model())
            for flag in influence(fit)[1][:1]:
                scatter = Scatter(flag=flag)
                fit = LeastSquares(fit.frame.take(np.arange(fit.n) != flag.case), Model())
                scatter = Scatter(flag=flag, r_without=pearson(fit.predictors[0], fit.y))
            # Curvature is judged without that row, since one stray point also looks like a bend.
            return scatter._replace(is_curved=reset_test(fit, 3, is_robust=False).warns)
    return scatter


def check_skewness(pair: Correlation) -> Skewed | None:
    """None unless Pearson's r has a variable of over five values with a skewness beyond ±1.5."""
    if pair.method != "pearson" or pair.n <= _MOST_POINTS_OF_A_SCALE:
        return None
    found = {
        variable.name: value
        for variable in (pair.x, pair.y)
        if abs(value := _skewness(variable)) > _MOST_SKEWNESS
        and np.unique(variable.values).size > _MOST_POINTS_OF_A_SCALE
    }
    return Skewed(found, correlation_test(pair.x, pair.y, "spearman")) if found else None


def _skewness(variable: Variable) -> float:
    """The sample skewness, as a spreadsheet's SKEW gives it."""
    values, n = safely_scaled(variable), variable.values.size
    scores = (values - values.mean()) / values.std(ddof=1)
    return n * float(np.sum(scores * scores * scores)) / ((n - 1) * (n - 2))
