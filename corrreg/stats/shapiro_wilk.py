"""Shapiro and Wilk's test of normality, by Royston's approximations (1992; AS R94, 1995).

scipy has the same test, but importing `scipy.stats` takes longer than a whole report.
"""

import math
from functools import lru_cache

import numpy as np

from corrreg.stats.distributions import normal_p, normal_quantile
from corrreg.stats.variables import Vector

# Polynomials, the highest power first: in 1/√n for the two outermost weights, then in n or ln n.
_OUTER_WEIGHTS = (
    (-2.706056, 4.434685, -2.07119, -0.147981, 0.221157, 0),
    (-3.582633, 5.682633, -1.752461, -0.293762, 0.042981, 0),
)
_FEW_MEAN, _FEW_LOG_SD = (
    (-6.714e-4, 0.025054, -0.39978, 0.544),
    (-0.0020322, 0.062767, -0.77857, 1.3822),
)
_MANY_MEAN, _MANY_LOG_SD = (
    (0.0038915, -0.083751, -0.31082, -1.5861),
    (0.0030302, -0.082676, -0.4803),
)


def shapiro_wilk(values: Vector) -> tuple[float, float]:
    """W and its p-value, for 3 to 5,000 values that vary."""
    n, centred = values.size, np.sort(values) - values.mean()
    w = min(1.0, float(_weights(n) @ centred) ** 2 / float(centred @ centred))
    if w == 1:
        return w, 1.0
    if n == 3:
        return w, max(0.0, 6 / math.pi * math.asin(math.sqrt(w)) - 2)
    score = math.log1p(-w)
    if n < 12:
        score = -math.log(0.459 * n - 2.273 - score)
        mean, log_sd = np.polyval(_FEW_MEAN, n), np.polyval(_FEW_LOG_SD, n)
    else:
        mean, log_sd = np.polyval(_MANY_MEAN, math.log(n)), np.polyval(_MANY_LOG_SD, math.log(n))
    return w, float(normal_p((score - mean) / math.exp(log_sd), "greater"))


@lru_cache(maxsize=2)  # The fits without each flagged row all have the same n.
def _weights(n: int) -> Vector:
    """W's coefficients: Blom's normal scores, scaled to length 1, with the outermost corrected."""
    scores: Vector = normal_quantile((np.arange(1, n + 1) - 0.375) / (n + 0.25))
    scores /= np.linalg.norm(scores)
    if n == 3:
        return scores
    ends = 2 if n > 5 else 1
    outer = np.array([scores[-1 - i] + np.polyval(_OUTER_WEIGHTS[i], n**-0.5) for i in range(ends)])
    inner = scores[ends:-ends]
    inner *= math.sqrt((1 - 2 * outer @ outer) / (inner @ inner))
    return np.concatenate([-outer, inner, outer[::-1]])
