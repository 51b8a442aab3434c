"""All the checks of a fit, the cases that deserve a second look, and advice on what failed."""

import math
from typing import NamedTuple

import numpy as np

from corrreg.stats.distributions import t_margin
from corrreg.stats.models.assumptions import WARNING_P, collinear_columns
from corrreg.stats.models.design import DesignColumn
from corrreg.stats.models.family import Check
from corrreg.stats.models.fit import Fit
from corrreg.stats.models.notation import Model
from corrreg.stats.models.remedies import remedies

MOST_NAMED_ROWS = 3
MOST_COOKS_D = 1
MOST_LEVERAGE = 0.9
# A case that passes both of these, and three times the mean leverage, is flagged too.
HIGH_COOKS_D = 0.5
HIGH_LEVERAGE = 0.6


class Flag(NamedTuple):
    """A case that stands out, by its index among the fit's cases."""

    case: int
    leverage: float
    studentized: float
    cooks_d: float
    is_outlier: bool


class Diagnosis(NamedTuple):
    """A fit's checks in the order of their table, and a better model for each that failed.

    `flags` has the most influential case first. `slopes_without` has, if there is only one slope,
    its value without each of the first few of those cases.
    """

    fit: Fit
    checks: dict[str, Check]
    flags: list[Flag]
    collinear: list[DesignColumn]
    remedies: dict[str, Model]
    slopes_without: dict[int, float]


def diagnose(fit: Fit) -> Diagnosis:
    checks, slopes = fit.checks(), {}
    largest_cooks_d, flags = influence(fit) if fit.defines("residuals") else (None, [])
    may_blame = any(check.warns for name, check in checks.items() if name != "events")
    # The fit is repeated without each of the first few flagged cases, and then without them all.
    suspects = [[flag.case] for flag in flags[:MOST_NAMED_ROWS]]
    if len(flags) > 1 and may_blame:
        suspects.append([flag.case for flag in flags])
    for cases in suspects if may_blame or fit.df_model == 1 else []:
        if without := fit.without(cases):
            if fit.df_model == 1 and len(cases) == 1:
                slopes[cases[0]] = float(without.estimates[without.kept[-1]])
            for name in _passed(without) if may_blame else []:
                if checks[name].warns and not checks[name].blames:
                    checks[name] = checks[name]._replace(blames=tuple(cases))
    if fit.clusters:
        checks = {name: check._replace(p=None) for name, check in checks.items()}
    if largest_cooks_d is not None:
        checks["influence"] = Check(largest_cooks_d, None, bool(flags))
    checks = dict(sorted(checks.items(), key=lambda item: item[0] == "events"))  # Events come last.
    failed = [name for name, check in checks.items() if check.warns and not check.blames]
    collinear = collinear_columns(fit)
    return Diagnosis(fit, checks, flags, collinear, remedies(fit, failed, collinear), slopes)


def influence(fit: Fit) -> tuple[float, list[Flag]]:
    """The largest Cook's D, and the cases that are outliers, influential or far out in x."""
    if fit.is_perfect:
        return math.nan, []
    cases = fit.residuals()
    df = fit.df_resid - 1 if fit.defines("s") else math.inf
    is_outlier = np.abs(cases.studentized) > t_margin(1 - WARNING_P / fit.n, df)  # Bonferroni.
    is_far = cases.leverage > max(HIGH_LEVERAGE, 3 * len(fit.kept) / fit.n)
    flagged = is_outlier | (cases.cooks_d > MOST_COOKS_D) | (cases.leverage > MOST_LEVERAGE)
    flagged |= is_far & (cases.cooks_d > HIGH_COOKS_D)
    figures = (cases.leverage, cases.studentized, cases.cooks_d, is_outlier)
    flagged[1:] &= np.diff(fit.frame.rows) != 0  # A row with a frequency is flagged only once.
    flags = [Flag(int(i), *(figure[i].item() for figure in figures)) for i in flagged.nonzero()[0]]
    flags.sort(key=lambda flag: -np.nan_to_num(flag.cooks_d, nan=math.inf))
    return float(cases.cooks_d.max()), flags


def _passed(fit: Fit) -> list[str]:
    """The names of the checks that the fit passes. One with too few rows to run has not passed."""
    checks = fit.checks()
    if fit.is_perfect:
        return list(checks) if fit.df_resid > 1 else []
    return [name for name, c in checks.items() if not c.warns and not math.isnan(c.statistic or 0)]
