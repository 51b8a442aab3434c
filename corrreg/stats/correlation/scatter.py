"""What would make Pearson's r mislead: a curve, one row, or a skewed variable."""

import math
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from corrreg.errors import Undefined
from corrreg.stats.correlation.coefficients import pearson
from corrreg.stats.correlation.skewness import Skewed, check_skewness
from corrreg.stats.models.assumptions import reset_test
from corrreg.stats.models.diagnosis import Flag, influence
from corrreg.stats.models.families.least_squares import LeastSquares
from corrreg.stats.models.frame import ModelFrame
from corrreg.stats.models.notation import Model
from corrreg.stats.variables import Variable


class Scatter(NamedTuple):
    """`flag` is the row that stands out most. `r_without` is NaN if r is undefined without it."""

    is_curved: bool = False
    flag: Flag | None = None
    r_without: float = math.nan
    skewed: Skewed | None = None


def check_scatter(x: Variable, y: Variable) -> Scatter:
    scatter = Scatter(skewed=check_skewness(x, y))
    with suppress(Undefined):
        fit = LeastSquares(ModelFrame(y, [x], lambda: np.arange(y.values.size)), Model())
        for flag in influence(fit)[1][:1]:
            scatter = scatter._replace(flag=flag)
            fit = LeastSquares(fit.frame.take(np.arange(fit.n) != flag.case), Model())
            scatter = scatter._replace(r_without=pearson(fit.predictors[0], fit.y))
        # Curvature is judged without that row, since one stray point also looks like a bend.
        return scatter._replace(is_curved=reset_test(fit, 3, is_robust=False).warns)
    return scatter
