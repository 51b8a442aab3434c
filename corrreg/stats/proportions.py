"""95% intervals for a share, and for the difference and the ratio of two independent shares."""

import math

from corrreg.stats.distributions import z_margin
from corrreg.stats.interval import Interval, difference_interval


def share(events: int, n: int) -> Interval:
    """events / n, with Wilson's score interval."""
    z = z_margin(0.95)
    centre = (events + z * z / 2) / (n + z * z)
    margin = z * math.sqrt(events * (n - events) / n + z * z / 4) / (n + z * z)
    low, high = centre - margin if events else 0.0, centre + margin if events < n else 1.0
    return Interval(events / n, low, high)


def risk_difference(events: int, n: int, reference_events: int, reference_n: int) -> Interval:
    """One share less the reference share, with Newcombe's interval from their Wilson intervals."""
    return difference_interval(share(events, n), share(reference_events, reference_n))


def risk_ratio(events: int, n: int, reference_events: int, reference_n: int) -> Interval | None:
    """One share over the reference share, with the log interval. None if either has no events."""
    if not events or not reference_events:
        return None
    ratio = (events / n) / (reference_events / reference_n)
    variance = (1 / events - 1 / n) + (1 / reference_events - 1 / reference_n)
    # If every case has the event, the variance is 0, which must not pass for certainty.
    factor = math.exp(z_margin(0.95) * math.sqrt(variance)) if variance else math.nan
    return Interval(ratio, ratio / factor, ratio * factor)
