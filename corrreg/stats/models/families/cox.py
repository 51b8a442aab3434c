"""Cox's proportional hazards model, with Efron's method for tied times.

The cases are sorted from the longest time to the shortest, with the censored before the events at
each time. Every risk set is then the cases up to some position, and its sums are cumulative sums.
"""

import math
from collections.abc import Iterator

import numpy as np

from corrreg.errors import OutOfRange
from corrreg.i18n import N_
from corrreg.stats.kernels.cross_tables import kendall_sums
from corrreg.stats.kernels.newton import Derivatives, weighted_gram
from corrreg.stats.models import assumptions
from corrreg.stats.models.covariance import wald_statistic
from corrreg.stats.models.families.likelihood import Semiparametric
from corrreg.stats.models.families.separation import no_events
from corrreg.stats.models.family import RESULTS, Check, Summary
from corrreg.stats.ranks import merge_near_ties, rank, run_lengths
from corrreg.stats.variables import Matrix, Variable, Vector, extremes


class Cox(Semiparametric):
    """`places` are the events' positions. `starts` and `ends` bound the events tied with each.

    Efron's method takes a growing `share` of the tied events out of their own risk set.
    """

    measure = "hazard ratio"
    ratio_headings = ("hazard_ratio", "hr_low", "hr_high")
    lacks = RESULTS
    limitation = N_(
        "A Cox model compares hazards without estimating them, so it has no constant, R², S, "
        "predictions, residuals or means. KAPLAN_MEIER gives survival."
    )

    def read_outcome(self) -> None:
        status = self.frame.status
        assert status is not None
        self.frame.refuse(self.y, self.y.values < 0, OutOfRange("A time cannot be negative."))
        times, self.event = merge_near_ties(self.y.values), status.text(int(status.values.argmax()))
        self.order = np.lexsort((status.values, -times))
        self.is_event = status.values[self.order]
        self.places = self.is_event.nonzero()[0]
        if not self.places.size:
            raise no_events(status)
        self.limiting_events = self.places.size
        event_times = times[self.order[self.places]]
        ties = run_lengths(event_times[1:] != event_times[:-1])
        self.starts, self.ties = self.places[ties.cumsum() - ties].repeat(ties), ties.repeat(ties)
        self.ends, self.share = self.starts + self.ties, (self.places - self.starts) / self.ties

    def null_parameters(self) -> Vector:
        return np.zeros(len(self.rows))

    def derivatives(self, rows: Matrix, predictor: Vector, thresholds: Vector) -> Derivatives:
        predictor, risks, totals, means = self._risk_sets(rows, predictor)
        expected = risks * self._sum_over_events(1 / totals)
        log_likelihood = float(self.is_event.dot(predictor) - np.log(totals).sum())
        information = weighted_gram(rows, expected) - means.dot(means.T)
        return log_likelihood, rows.dot(self.is_event - expected), information

    def margins(self, rows: Matrix) -> Matrix:
        """An event's predictor must reach that of all at risk. Neighbours are enough to ask."""
        rows, tied = self.arranged(rows), self.places[self.share > 0]
        following = self.places[self.places.searchsorted(np.arange(self.places[-1]), "right")]
        rises = rows[:, following] - rows[:, : following.size]
        return np.hstack([rises, rows[:, tied - 1] - rows[:, tied]])

    def checks(self) -> dict[str, Check]:
        return self._checks("proportional_hazards", self._time_test)

    def summary(self) -> Summary:
        return self._summary(events=self.places.size, concordance=self._concordance())

    def _risk_sets(self, rows: Matrix, predictor: Vector) -> tuple[Vector, Vector, Vector, Matrix]:
        """The centred predictor, the risks, and each event's total risk and mean of the rows."""
        predictor = predictor - sum(extremes(predictor)) / 2
        sums = np.zeros((len(rows) + 1, predictor.size + 1))
        sums[0, 1:] = risks = np.exp(predictor)
        np.multiply(rows, risks, sums[1:, 1:])
        np.add.accumulate(sums, axis=1, out=sums)
        at_risk = sums.take(self.ends, axis=1)
        if self.share.any():
            at_risk += self.share * (sums.take(self.starts, axis=1) - at_risk)
        return predictor, risks, at_risk[0], at_risk[1:] / at_risk[0]

    def _sum_over_events(self, values: Vector) -> Vector:
        """For each case, the sum of these values over the events at which it is at risk."""
        size, withdrawn = self.n + 1, values * self.share
        steps = np.bincount(self.ends, values - withdrawn, size)
        steps += np.bincount(self.starts, withdrawn, size)
        return np.asarray(np.add.accumulate(steps[:0:-1])[::-1], np.float64)

    def case_scores(self) -> Iterator[Vector]:
        _, risks, totals, means = self._risk_sets(self.rows, self.maximum.predictor)
        scores = self.rows * (self.is_event - risks * self._sum_over_events(1 / totals))
        for score, mean in zip(scores, means, strict=True):
            score += risks * self._sum_over_events(mean / totals)
            score[self.places] -= np.bincount(self.starts, mean)[self.starts] / self.ties
            yield score

    def _time_test(self) -> Check:
        """The score test that no coefficient drifts with time (Grambsch and Therneau, 1994).

        As in R's `cox.zph`, time is measured by the Kaplan–Meier estimate just before each event.
        """
        factors = np.ones(self.n + 1)
        factors[self.places] = self.places / (self.places + 1)
        times = factors[::-1].cumprod()[::-1][self.ends]
        times -= times.mean()
        rows = self.maximum.change @ self.rows  # Their information is the identity.
        _, risks, totals, means = self._risk_sets(rows, self.maximum.predictor)
        crossed, own = (
            weighted_gram(rows, risks * self._sum_over_events(weights / totals))
            - weighted_gram(means, weights)
            for weights in (times, times**2)
        )
        score = (rows[:, self.places] - means) @ times
        statistic = wald_statistic(score, own - crossed @ crossed, least_variance=1e-10)
        return assumptions.chi_square_check(statistic, len(rows))

    def _concordance(self) -> float:
        """Harrell's C: of the pairs of an event and a case that outlived it, the share in order.

        The count follows from Kendall's score among all cases, the events and the censored, and
        between the status and the predictor. A pair with equal predictors counts half.
        """
        positions, is_event = np.arange(float(self.n)), self.is_event == 1
        positions[self.places], predictor = self.starts, self.maximum.predictor
        score = _kendall_score(positions, predictor) + _kendall_score(self.is_event, predictor)
        score += _kendall_score(positions[is_event], predictor[is_event])
        score -= _kendall_score(positions[~is_event], predictor[~is_event])
        return 0.5 + score / 4 / (int(self.starts.sum(dtype=np.int64)) or math.nan)


def _kendall_score(x: Vector, y: Vector) -> int:
    """The number of concordant pairs less the number of discordant ones."""
    if x.size < 2:
        return 0
    return int(kendall_sums(rank(Variable("x", x)), rank(Variable("y", y)))[0])
