"""Tail areas and quantiles. scipy is imported on first need, so that a slope starts quickly."""

from functools import lru_cache

import numpy as np

from corrreg.stats.variables import Numbers

ALTERNATIVES = ("two-sided", "greater", "less")


def t_p(t: Numbers, df: Numbers, alternative: str = "two-sided") -> Numbers:
    from scipy.special import stdtr

    edge, tails = _lower_tail(t, alternative)
    return tails * stdtr(df, edge)


def normal_p(z: Numbers, alternative: str = "two-sided") -> Numbers:
    from scipy.special import ndtr

    edge, tails = _lower_tail(z, alternative)
    return tails * ndtr(edge)


def f_p(f: float, df_model: int, df_resid: float) -> float:
    from scipy.special import fdtrc

    return float(fdtrc(df_model, df_resid, f))


def chi_square_p(statistic: float, df: int) -> float:
    from scipy.special import chdtrc

    return float(chdtrc(df, statistic))


@lru_cache(maxsize=256)
def t_margin(level: float, df: float, sides: int = 2) -> float:
    """The quantile of t by which an interval multiplies the standard error. z if df is infinite."""
    from scipy.special import stdtrit

    return -float(stdtrit(df, (1 - level) / sides))


def z_margin(level: float) -> float:
    """The normal quantile of a two-sided interval: 1.96 for a level of 0.95."""
    return t_margin(level, np.inf)


def normal_quantile(share: Numbers) -> Numbers:
    from scipy.special import ndtri

    return ndtri(share)


def chi_square_quantile(share: float, df: Numbers) -> Numbers:
    from scipy.special import gammaincinv

    return 2 * gammaincinv(df / 2, share)


def log_factorial(n: Numbers) -> Numbers:
    from scipy.special import gammaln

    return gammaln(n + 1.0)


def _lower_tail(statistic: Numbers, alternative: str) -> tuple[Numbers, int]:
    """The point whose lower tail gives p in a symmetric distribution, and the number of tails."""
    if alternative == "two-sided":
        return -np.abs(statistic), 2
    return (-statistic if alternative == "greater" else statistic), 1
