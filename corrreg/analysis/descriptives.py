"""The figures that describe one variable."""

import math
from typing import NamedTuple

import numpy as np

from corrreg.stats.variables import Vector, extremes, magnitude


class Summary(NamedTuple):
    """The quartiles are those of QUARTILE.INC and R. NaN marks what is undefined."""

    n: int
    mean: float = math.nan
    sd: float = math.nan
    median: float = math.nan
    q1: float = math.nan
    q3: float = math.nan
    skewness: float = math.nan

    @property
    def is_skewed(self) -> bool:
        """Whether the median and quartiles describe it better than the mean and SD."""
        return abs(self.skewness) > 1


def summarize(values: Vector) -> Summary:
    """The summary of those values that are not missing."""
    values = values[~np.isnan(values)]
    if not values.size:
        return Summary(0)
    unit = 2.0 ** (magnitude(*extremes(values)) - 1)
    scaled = values / unit  # So that its powers cannot overflow.
    mean = unit * float(scaled.mean())
    sd = unit * float(scaled.std(ddof=1)) if values.size > 1 else math.nan
    median, q1, q3 = (unit * np.quantile(scaled, [0.5, 0.25, 0.75])).tolist()
    scores = (scaled - scaled.mean()) / (scaled.std() or 1)
    return Summary(values.size, mean, sd, median, q1, q3, float((scores**2 * scores).mean()))
