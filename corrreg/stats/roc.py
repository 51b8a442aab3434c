"""How well a score tells the cases with an event from the rest. NaN marks what is undefined."""

import math

import numpy as np

from corrreg.stats.distributions import z_margin
from corrreg.stats.interval import Interval
from corrreg.stats.proportions import share
from corrreg.stats.ranks import tabulate_events
from corrreg.stats.variables import Vector


class RocCurve:
    """The curve of a score that is higher where the outcome is 1. Both 0 and 1 must occur.

    `scores` are the distinct ones from the highest down, and `events` and `others` count the cases
    with each. `points` are 1 − specificity and sensitivity, from (0, 0) to (1, 1).
    """

    def __init__(self, score: Vector, outcome: Vector) -> None:
        scores, cases, events = tabulate_events(score, outcome)
        self.scores, self.events, self.others = scores[::-1], events[::-1], (cases - events)[::-1]
        self.points = [np.append(0, c.cumsum()) / c.sum() for c in (self.others, self.events)]

    @property
    def best_score(self) -> float:
        """The cut-off with the greatest sensitivity + specificity (Youden's index)."""
        false, true = self.points
        return float(self.scores[(true - false)[1:].argmax()])

    def auc(self) -> Interval:
        """The area under the curve, with DeLong's 95% interval, cut off at 0 and 1.

        The interval is NaN when it would have no width, as it has when the groups do not overlap.
        """
        false, true = self.points
        # A case's placement is the share of the other group that it is in order with.
        placements = 1 - (false[1:] + false[:-1]) / 2, (true[1:] + true[:-1]) / 2
        area = float(np.average(placements[0], weights=self.events))
        variance = sum(
            float(np.average((values - area) ** 2, weights=counts)) / (counts.sum() - 1 or math.nan)
            for values, counts in zip(placements, (self.events, self.others), strict=True)
        )
        if not variance > 0:
            return Interval(area, math.nan, math.nan)
        margin = z_margin(0.95) * math.sqrt(variance)
        return Interval(area, max(0.0, area - margin), min(1.0, area + margin))

    def sensitivity_and_specificity(self, cutoff: float) -> tuple[Interval, Interval]:
        """For a test that calls a score of `cutoff` or more positive."""
        is_positive = self.scores >= cutoff
        sensitivity = share(int(self.events[is_positive].sum()), int(self.events.sum()))
        return sensitivity, share(int(self.others[~is_positive].sum()), int(self.others.sum()))
