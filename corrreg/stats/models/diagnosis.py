"""All the checks of a fit, the cases that deserve a second look, and advice on what failed."""

import math
from typing import NamedTuple

import numpy as np

from corrreg.stats.distributions import t_margin
from corrreg.stats.models.assumptions import WARNING_P, collinear_columns, collinearity
from corrreg.stats.models.design import DesignColumn
from corrreg.stats.models.family import Check
from corrreg.stats.models.fit import Fit
from corrreg.stats.models.notation import Model
from corrreg.stats.models.remedies import remedies

FEWEST_EVENTS = 10  # For each coefficient besides the constant.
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
    largest_cooks_d, flags = influence(fit) if fit.defines("residuals") else (None, [])
    cases = tuple(flag.case for flag in flags)
    checks = _checks_with_blame(fit, cases)
    if fit.clusters:
        checks = {name: check._replace(p=None) for name, check in checks.items()}
    if largest_cooks_d is not None:
        checks["influence"] = Check(largest_cooks_d, None, bool(flags))
    if fit.limiting_events:
        each = fit.limiting_events / fit.df_model
        checks["events"] = Check(each, None, each < FEWEST_EVENTS)
    failed = [name for name, check in checks.items() if check.warns and not check.blames]
    collinear = collinear_columns(fit) if checks["collinearity"].warns else []
    slopes = {}
    for case in cases[:MOST_NAMED_ROWS] if fit.df_model == 1 else []:
        if without := fit.without([case]):
            slopes[case] = float(without.estimates[without.kept[-1]])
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


def _checks(fit: Fit) -> dict[str, Check]:
    return fit.checks() | {"collinearity": collinearity(fit)}


def _checks_with_blame(fit: Fit, cases: tuple[int, ...]) -> dict[str, Check]:
    """A check that fails blames one of the first flagged cases, or all, if it passes without."""
    checks = _checks(fit)
    failed = {name for name, check in checks.items() if check.warns}
    for suspects in dict.fromkeys([*((case,) for case in cases[:MOST_NAMED_ROWS]), cases]):
        if suspects and failed and (without := fit.without(suspects)):
            for name, check in _checks(without).items():
                # A test that has too few rows left to run has not passed.
                has_passed = not check.warns and not math.isnan(check.statistic or 0)
                if name in failed and (without.df_resid > 1 if without.is_perfect else has_passed):
                    checks[name] = checks[name]._replace(blames=suspects)
                    failed.remove(name)
    return checks
