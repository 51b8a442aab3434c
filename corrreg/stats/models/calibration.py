"""Reading x from y on a standard curve."""

import math

import numpy as np

from corrreg.errors import Unreadable
from corrreg.stats.distributions import t_margin
from corrreg.stats.models.fit import Fit
from corrreg.stats.models.inference import coefficients
from corrreg.stats.variables import NOISE, Matrix


def inverse_prediction(fit: Fit, readings: Matrix, level: float) -> Matrix:
    """x and Fieller's interval for each row of replicate readings, in which NaN is a gap.

    A figure is NaN where undefined, and infinite where a reading has no logarithm or x overflows.
    """
    coding = fit.columns[-1].codings[0]
    x, kind = fit.predictors[0], fit.kind
    is_line = len(fit.columns) == 1 + kind.has_constant and not x.levels
    if not is_line or fit.cluster or not fit.defines("prediction intervals"):
        raise Unreadable(
            "A standard curve has one column of numbers as x, and the model linear, origin, log, "
            "exp or power."
        )
    slope = coefficients(fit)[fit.kept[-1]]
    t = t_margin(level, fit.df_resid)
    counts = np.count_nonzero(~np.isnan(readings), axis=1)
    with np.errstate(all="ignore"):
        means = np.nansum(np.log(readings) if kind.logs_y else readings, axis=1) / counts
        centre_x = centre_y = 0.0
        if kind.has_constant:
            centre_x = (np.log(x.values) if coding.is_logged else x.values).mean()
            centre_y = (np.log(fit.y.values) if kind.logs_y else fit.y.values).mean()
        b = np.float64(slope.estimate if fit.r2 > NOISE**2 else math.nan)
        offset, scatter = (means - centre_y) / b, t * fit.s / b
        root_g = abs(t * slope.se / b)  # Fieller's g is below 1 when the slope differs from 0.
        divisor = 1 - root_g**2 if root_g < 1 else math.nan
        variance = 1 / counts + kind.has_constant / fit.n
        margin = np.hypot(scatter * np.sqrt(divisor * variance), root_g * offset)
        found: Matrix = centre_x + np.column_stack(
            [offset, (offset - margin) / divisor, (offset + margin) / divisor]
        )
        if coding.is_logged:
            found = np.exp(found)
    if kind.logs_y:
        found[(readings <= 0).any(axis=1)] = math.inf
    return found
