"""Fisher's z = atanh r, the scale on which intervals and sample sizes are found."""

import math

import numpy as np

from corrreg.errors import OutOfRange
from corrreg.stats.distributions import normal_quantile
from corrreg.stats.variables import Numbers


def usual_variance(method: str, r: Numbers, n: Numbers) -> Numbers:
    """The variance of z for data without ties. It is NaN where there are too few rows."""
    factor, lost_rows = _variance_terms(method, r)
    return factor / np.where(n > lost_rows, n - lost_rows, math.nan)


def limits(r: Numbers, margin: Numbers) -> tuple[Numbers, Numbers]:
    """z − margin and z + margin, taken back to the scale of r."""
    with np.errstate(divide="ignore", invalid="ignore"):
        z = np.arctanh(r)
        return np.tanh(z - margin), np.tanh(z + margin)


def sample_size(r: float, power: float, alpha: float, method: str) -> float:
    """The least whole n at which a two-sided test of z has that power. It may be infinite."""
    if not 0 < abs(r) < 1:
        raise OutOfRange("r must lie between −1 and 1, and must not be 0.")
    if power <= alpha:
        raise OutOfRange("power must be greater than alpha, as 0.8 is greater than 0.05.")
    factor, lost_rows = _variance_terms(method, r)
    ratio = float(normal_quantile(power) - normal_quantile(alpha / 2)) / math.atanh(r)
    return lost_rows + float(np.ceil(factor * ratio * ratio))


def _variance_terms(method: str, r: Numbers) -> tuple[Numbers, int]:
    """c and k in the variance of z, c / (n − k): Fisher's, Bonett and Wright's, or Fieller's."""
    return {"pearson": (1.0, 3), "spearman": (1 + r * r / 2, 3), "kendall": (0.437, 4)}[method]
