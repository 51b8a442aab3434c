"""The checks of a model's assumptions, of which each family takes those that apply to it."""

import math
from collections.abc import Iterator
from itertools import compress

import numpy as np

from corrreg.stats.distributions import chi_square_p
from corrreg.stats.kernels.jackknife import jackknife
from corrreg.stats.kernels.least_squares import solve
from corrreg.stats.models.covariance import Covariance, rests_on
from corrreg.stats.models.design import DesignColumn
from corrreg.stats.models.family import Check
from corrreg.stats.models.fit import Fit, MeanFit
from corrreg.stats.shapiro_wilk import shapiro_wilk
from corrreg.stats.variables import Matrix, Variable, Vector

# Strict enough that sound data seldom warn: a check that always fires gets ignored.
WARNING_P = 0.01
MOST_VIF = 10
MOST_NORMALITY_ROWS = 5000

UNDEFINED = Check(math.nan, math.nan)
FEWEST_CLUSTERS = 15
FEWEST_CLUSTERS_PER_GROUP = 8


def tested(statistic: float, p: float) -> Check:
    return Check(statistic, p, p < WARNING_P)


def chi_square_check(statistic: float, df: int) -> Check:
    return tested(statistic, chi_square_p(statistic, df))


def reset_test(fit: MeanFit, degree: int, is_robust: bool) -> Check:
    """Ramsey's RESET: do the powers of the linear predictor, up to `degree`, explain any more?

    It is the F test, or if `is_robust`, Wald's F with jackknife errors.
    """
    powers = None if fit.is_perfect or not fit.df_resid else fitted_powers(fit, degree)
    if powers is None:
        return UNDEFINED
    rows, residuals = fit.weighted_rows, fit.weighted_residuals
    added = new_directions(rows, fit.weighted(powers))
    df_left = fit.df_resid - len(added)
    if not len(added):
        return Check(None)
    if df_left < 1 or not residuals.any():
        return UNDEFINED
    gained = added @ residuals
    errors = residuals - gained @ added
    left = float(errors @ errors)
    if left <= 1e-20 * residuals.dot(residuals):
        return Check(math.nan, 0.0, warns=True)
    covariance = Covariance("classic", left / df_left, df_left)
    directions = np.eye(len(added), len(added) + len(rows))
    if is_robust:
        wider = jackknife(np.vstack([added, rows]), errors, fit.frame.clusters)
        covariance = Covariance("hc3", 0.0, fit.clusters - 1 if fit.clusters else df_left, wider)
    _, statistic, p = covariance.wald_test(directions, gained @ directions)
    return tested(statistic, p)


def fitted_powers(fit: Fit, degree: int) -> Matrix | None:
    """The centred linear predictor's powers from the square on. None if it does not vary."""
    rows = fit.basis.rows[-fit.df_model :]
    coordinates = (fit.solution.effects @ fit.change)[-fit.df_model :]
    # One term is the linear predictor in other units, and still is when its slope is 0, as in a U.
    fitted = rows[0] if len(rows) == 1 else coordinates @ rows
    if not fitted.any():
        return None
    return np.array([fitted / np.abs(fitted).max()] * degree).cumprod(axis=0)[1:]


def new_directions(rows: Matrix, candidates: Matrix) -> Matrix:
    """What the candidates add to these orthonormal rows, as more such rows."""
    added = np.empty((0, rows.shape[1]))
    for candidate in candidates:
        rest = candidate
        for _ in range(2):  # The second pass removes the rounding errors of the first.
            rest = rest - (rows @ rest) @ rows - (added @ rest) @ added
        if np.linalg.norm(rest) > 1e-10 * np.linalg.norm(candidate):
            added = np.vstack([added, rest / np.linalg.norm(rest)])
    return added


def normality(fit: MeanFit) -> Check:
    """Shapiro–Wilk on the residuals. With clusters it has no p, and never warns."""
    if not _has_pattern(fit):
        return UNDEFINED
    if fit.n > MOST_NORMALITY_ROWS:
        return Check(None)
    errors = _unit_residuals(fit)
    if np.ptp(errors) < 1e-10:
        return UNDEFINED
    w, p = shapiro_wilk(errors)
    return Check(w) if fit.cluster else tested(w, p)


def equal_variance(fit: MeanFit) -> Check:
    """Koenker's Breusch–Pagan test: n times the R² of the squared residuals on the predictors."""
    if fit.cluster:  # Clustered errors do not assume it.
        return Check(None)
    if not _has_pattern(fit):
        return UNDEFINED
    rows, n = fit.weighted_rows, fit.n
    if not fit.kind.has_constant:
        rows = np.vstack([rows, new_directions(rows, np.ones((1, n)))])
    if len(rows) == 1:
        return Check(None)
    squares = _unit_residuals(fit) ** 2 - 1 / n
    total = float(squares @ squares)
    if total <= 1e-20 / n:
        return Check(0.0, 1.0)
    explained = rows @ squares
    return chi_square_check(n * float(explained @ explained) / total, len(rows) - 1)


def independence(fit: MeanFit) -> Check:
    """Durbin–Watson. It never warns, since it means something only for rows in time order."""
    if fit.is_perfect:
        return Check(math.nan)
    steps = np.diff(_unit_residuals(fit))
    return Check(float(steps @ steps))


def collinearity(fit: Fit) -> Check:
    """The largest VIF."""
    return Check(max(fit.vif[-fit.df_model :]), None, bool(collinear_columns(fit)))


def collinear_columns(fit: Fit) -> list[DesignColumn]:
    """Those whose VIF is high for another reason than their own powers, interactions or levels."""
    solution, columns = fit.solution, fit.columns
    if fit.is_perfect or len(fit.predictors) == 1 or solution.vif.max() <= MOST_VIF:
        return []
    if fit.design.products:
        is_plain = [not column.is_product for column in columns]
        solution = solve(fit.basis.matrix[is_plain], np.zeros(fit.n), fit.kind.has_constant)
        columns = list(compress(columns, is_plain))
    return [
        columns[i]
        for i, vif in zip(solution.kept, solution.vif.tolist(), strict=True)
        if columns[i].codings and vif > MOST_VIF * _own_inflation(fit, columns[i])
    ]


def scarce_groups(fit: Fit) -> Iterator[tuple[Variable, float, int]]:
    """Each group that occurs in few clusters: its predictor, its value, and how many they are."""
    if clusters := fit.frame.clusters:
        for x in fit.predictors:
            values = np.unique(x.values).tolist() if x.has_groups else []
            for value in values if len(values) > 1 else []:
                count = np.count_nonzero(np.bincount(clusters.codes[x.values == value]))
                if count < FEWEST_CLUSTERS_PER_GROUP:
                    yield x, value, int(count)


def essential_clusters(fit: Fit) -> Iterator[tuple[str, DesignColumn]]:
    """Each cluster's name, with each column whose coefficient is undetermined without it."""
    if fit.cluster and (robust := fit.covariance.robust):
        rests = rests_on(fit.solution.r_inverse, robust.undetermined)
        for case in sorted(set(robust.cases)):
            for i in np.flatnonzero(rests[:, np.equal(robust.cases, case)].any(axis=1)):
                yield fit.cluster.text(case), fit.columns[fit.kept[i]]


def _own_inflation(fit: Fit, column: DesignColumn) -> float:
    """The VIF that a level owes to the other levels of its category, which is no fault."""
    (coding,) = column.codings
    if coding.reference is None:
        return 1.0
    values = fit.predictors[coding.predictor].values
    own, reference = (np.count_nonzero(values == i) for i in (coding.level, coding.reference))
    return float((1 - own / fit.n) * (1 + own / reference))


def _has_pattern(fit: Fit) -> bool:
    """With one degree of freedom, the predictors alone fix the pattern of the residuals."""
    return fit.df_resid > 1 and not fit.is_perfect


def _unit_residuals(fit: MeanFit) -> Vector:
    return fit.weighted_residuals / np.linalg.norm(fit.weighted_residuals)
