"""Tail areas and quantiles. scipy is imported on first need, so that a slope starts quickly."""

from functools import cache, lru_cache
from typing import Any

import numpy as np

from corrreg.stats.variables import Numbers

ALTERNATIVES = ("two-sided", "greater", "less")


def t_p(t: Numbers, df: Numbers, alternative: str = "two-sided") -> Numbers:
    edge, tails = _lower_tail(t, alternative)
    return tails * _special().stdtr(df, edge)


def normal_p(z: Numbers, alternative: str = "two-sided") -> Numbers:
    edge, tails = _lower_tail(z, alternative)
    return tails * _special().ndtr(edge)


def f_p(f: float, df_model: int, df_resid: float) -> float:
    return float(_special().fdtrc(df_model, df_resid, f))


def chi_square_p(statistic: float, df: int) -> float:
    return float(_special().chdtrc(df, statistic))


@lru_cache(maxsize=256)
def t_margin(level: float, df: float, sides: int = 2) -> float:
    """The quantile of t by which an interval multiplies the standard error. z if df is infinite."""
    return -float(_special().stdtrit(df, (1 - level) / sides))


def z_margin(level: float) -> float:
    """The normal quantile of a two-sided interval: 1.96 for a level of 0.95."""
    return t_margin(level, np.inf)


def normal_quantile(share: Numbers) -> Numbers:
    return _special().ndtri(share)


def chi_square_quantile(share: float, df: Numbers) -> Numbers:
    return 2 * _special().gammaincinv(df / 2, share)


def log_factorial(n: Numbers) -> Numbers:
    return _special().gammaln(n + 1.0)


@cache
def _special() -> Any:
    import scipy.special

    return scipy.special


def _lower_tail(statistic: Numbers, alternative: str) -> tuple[Numbers, int]:
    """The point whose lower tail gives p in a symmetric distribution, and the number of tails."""
    if alternative == "two-sided":
        return -np.abs(statistic), 2
    return (-statistic if alternative == "greater" else statistic), 1
