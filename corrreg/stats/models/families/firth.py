"""Logistic regression by Firth's penalized likelihood, whose estimates are always finite.

The penalty is half the log determinant of the information. Tests and profile intervals hold some
coefficients fixed under the penalty of the full model (Heinze and Schemper, 2002).
"""

import math
from collections.abc import Sequence
from functools import partial

import numpy as np

from corrreg.stats.distributions import t_margin
from corrreg.stats.interval import Estimate
from corrreg.stats.kernels.newton import Derivatives, Maximum, maximize, weighted_gram
from corrreg.stats.models.covariance import Covariance
from corrreg.stats.models.families.logistic import Logistic, logistic_terms
from corrreg.stats.variables import Matrix, Vector

_MOST_TRIALS = 100
_TOLERANCE = 1e-8
_MOST_PRODUCTS = 200_000


class Firth(Logistic):
    covariance = Covariance("profile", 1.0, math.inf)
    pure_outcomes = ()  # The penalty falls without end in every direction.

    def null_parameters(self) -> Vector:
        return self._constant_only((self.events + len(self.rows) / 2) / (self.n + len(self.rows)))

    def derivatives(self, rows: Matrix, predictor: Vector, thresholds: Vector) -> Derivatives:
        return self._penalized(self.rows, 0.0, rows, predictor, thresholds)

    def estimate(
        self, values: Vector, directions: Matrix, level: float, per: Sequence[int] = ()
    ) -> list[Estimate]:
        """With profile intervals. z is the signed root of the likelihood ratio test."""
        found = super().estimate(values, directions, level, per)
        for i, (value, se, *_) in enumerate(found):
            if se > 0:
                unit = directions[i] / np.hypot.reduce(directions[i])
                _, statistic, p = self.test(np.linalg.solve(self.change, unit)[None])
                z = math.copysign(math.sqrt(statistic), value)
                down, up = (se * self._profile_limit(side, level) for side in (-unit, unit))
                found[i] = Estimate(value, se, z, p, value - down, value + up)
        return found

    def _profile_limit(self, unit: Vector, level: float) -> float:
        """How many standard errors along this direction the interval reaches.

        The root of the likelihood ratio is nearly linear in that distance, so the secant method
        finds it in a few steps.
        """
        rows, target = self.change @ self.rows, t_margin(level, math.inf)
        along, rest = unit @ rows, np.linalg.svd(unit[None])[2][1:] @ rows
        inside, outside, distance = 0.0, math.inf, target
        last, last_root, path = 0.0, 0.0, np.zeros(len(rest))
        for _ in range(_MOST_TRIALS):
            offset = self.maximum.predictor + distance * along
            found = maximize(partial(self._penalized, self.rows, offset), rest, path * distance)
            root = math.sqrt(2 * max(0.0, self.maximum.log_likelihood - found.log_likelihood))
            if abs(root - target) < _TOLERANCE:
                return distance
            if root > target:
                outside = distance
            else:
                inside, path = distance, found.parameters / distance
                # The likelihood can have several peaks, and a far trial may have found a low one.
                if outside - inside < inside / 100 and target - root > 0.02:
                    outside = math.inf
            step = (target - root) * (distance - last) / (root - last_root or math.nan)
            last, last_root, distance = distance, root, distance + step
            if not inside < distance < min(outside, 2 * last):
                distance = min(2 * last, (inside + outside) / 2)
        return math.nan

    def _penalized(
        self, full: Matrix, offset: Vector | float, rows: Matrix, predictor: Vector, _: Vector
    ) -> Derivatives:
        """The derivatives along `rows`, under the penalty of the model that has the `full` rows."""
        from scipy.linalg.lapack import dpotrf, dtrtri

        log_likelihood, missed, weights = logistic_terms(self.signs * (predictor + offset))
        lower, is_singular = dpotrf(weighted_gram(full, weights), lower=True)
        turned = dtrtri(lower, lower=True)[0].dot(full)
        leverages = weights * np.einsum("ji,ji->i", turned, turned)
        penalty = -math.inf if is_singular else float(np.log(lower.diagonal()).sum())
        score = rows.dot(self.signs * (missed + leverages * (missed - 0.5)))
        # This is the information where leverages are small, or are those of separate groups.
        information = weighted_gram(rows, weights * (1 + leverages))
        if turned.size * len(full) <= _MOST_PRODUCTS:
            pairs = (turned[:, None] * turned).reshape(-1, weights.size)
            third = (rows * (self.signs * weights * (2 * missed - 1))).dot(pairs.T)
            exact = weighted_gram(rows, weights - leverages * (0.5 - 3 * weights))
            exact += third.dot(third.T) / 2
            if not dpotrf(exact)[1]:
                information = exact
        return log_likelihood + penalty, score, information

    def _gain(self, wider: Matrix) -> float:
        derivatives = partial(self._penalized, wider, 0.0)
        narrow = maximize(derivatives, wider[:-1], self.maximum.parameters)
        wide = maximize(derivatives, wider, np.append(narrow.parameters, 0))
        return wide.log_likelihood - narrow.log_likelihood

    def _first_guess(self) -> Vector:
        return self.null_parameters()

    def _maximum(self) -> Maximum:
        """With the effects scaled by Fisher's information, which gives the standard errors."""
        found = super()._maximum()
        weights = logistic_terms(self.signs * found.weighted_at)[2]
        lower = np.linalg.cholesky(weighted_gram(found.change @ self.rows, weights))
        change = np.linalg.solve(lower, found.change)
        return found._replace(effects=found.effects @ lower, change=change)
