"""Kaplan–Meier curves, and the log-rank test that compares them. NaN marks what is undefined."""

import math
from collections.abc import Sequence

import numpy as np

from corrreg.stats.distributions import chi_square_p, z_margin
from corrreg.stats.interval import Interval
from corrreg.stats.ranks import merge_near_ties, tabulate_events
from corrreg.stats.variables import NOISE, Integers, Numbers, Variable, Vector, split_by

_TIMES_AT_ONCE = 8192


class SurvivalCurve:
    """One group's curve. `status` is 1 where a time ended in the event, and 0 for censoring.

    `follow_up` has every case's time in order, and `censored` the distinct times that ended without
    the event. The other arrays have an entry for each time with an event. Intervals use Greenwood's
    variance on the log–log scale, and are NaN where survival is 0.
    """

    def __init__(self, group: str, time: Vector, status: Vector, level: float) -> None:
        times, cases, events = tabulate_events(time, status)
        self.group, self.follow_up, self.censored = (
            group,
            times.repeat(cases),
            times[cases > events],
        )
        steps = events.nonzero()[0]
        self.times, self.events = times[steps], events[steps]
        self.at_risk = cases[::-1].cumsum()[::-1][steps]
        hazard = self.events / self.at_risk
        self.survival = (1 - hazard).cumprod()
        with np.errstate(divide="ignore", invalid="ignore"):
            variance = (hazard / (self.at_risk - self.events)).cumsum()
            factor = np.exp(z_margin(level) * np.sqrt(variance) / -np.log(self.survival))
            self.ci_low, self.ci_high = self.survival**factor, self.survival ** (1 / factor)

    @property
    def median(self) -> Interval:
        """The median survival time with Brookmeyer and Crowley's interval. NaN is not reached."""
        return Interval(*map(self._time_to_half, (self.survival, self.ci_low, self.ci_high)))

    def at_risk_at(self, times: Numbers) -> Integers:
        """How many cases were still followed just before each of these times."""
        return np.asarray(self.follow_up.size - self.follow_up.searchsorted(times))

    def _time_to_half(self, curve: Vector) -> float:
        """When a curve first falls to a half. If it stays exactly there, that step's middle."""
        reached, passed = self.times[curve < 0.5 + NOISE], self.times[curve < 0.5 - NOISE]
        if not reached.size:
            return math.nan
        return float(reached[0] / 2 + passed[0] / 2 if passed.size else reached[0])


def kaplan_meier(
    time: Vector, status: Vector, group: Variable | None = None, *, level: float = 0.95
) -> list[SurvivalCurve]:
    """A curve for each group, in level order."""
    if group is None:
        return [SurvivalCurve("", time, status, level)]
    time = merge_near_ties(time)  # So that rounding cannot part one group's time from another's.
    return [SurvivalCurve(name, time[rows], status[rows], level) for name, rows in split_by(group)]


def log_rank_p(curves: Sequence[SurvivalCurve]) -> float:
    """The p-value of the log-rank test that all the groups have one curve."""
    times, places = np.unique(np.concatenate([c.times for c in curves]), return_inverse=True)
    events = np.bincount(places, np.concatenate([curve.events for curve in curves]))
    excess = np.array([curve.events.sum() for curve in curves], np.float64)
    covariance = np.zeros((len(curves), len(curves)))
    for start in range(0, times.size, _TIMES_AT_ONCE):
        part = slice(start, start + _TIMES_AT_ONCE)
        at_risk = np.array([curve.at_risk_at(times[part]) for curve in curves])
        total = at_risk.sum(axis=0)
        shares = at_risk / total
        weights = events[part] * (total - events[part]) / np.maximum(total - 1, 1)
        excess -= shares @ events[part]
        covariance += np.diag(shares @ weights) - (shares * weights) @ shares.T
    # The excesses sum to zero, so one group is left out, as is any that was never at risk.
    kept = (covariance.diagonal() > NOISE).nonzero()[0][1:]
    if not kept.size:
        return math.nan
    statistic = excess[kept] @ np.linalg.solve(covariance[np.ix_(kept, kept)], excess[kept])
    return chi_square_p(float(statistic), kept.size)
