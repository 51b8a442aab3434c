"""What a fit predicts along one predictor, with the others held at typical values."""

from collections.abc import Mapping, Sequence

import numpy as np

from corrreg.stats.models.fit import Fit
from corrreg.stats.models.inference import Prediction, predict
from corrreg.stats.variables import Variable


def predict_along(
    fit: Fit,
    along: int,
    values: Sequence[float],
    at: Mapping[int, float] | None = None,
    interval: str = "confidence",
) -> Prediction:
    """The predictions at these values of the predictor at position `along`.

    Another predictor is held where `at` says, or else at its commonest level or its median.
    """
    new_x = []
    for position, x in enumerate(fit.predictors):
        column = (
            values if position == along else [(at or {}).get(position, held_at(x))] * len(values)
        )
        new_x.append(Variable(x.name, np.array(column, np.float64), x.levels))
    return predict(fit, new_x, interval)


def held_at(x: Variable) -> float:
    """The commonest level, or the median."""
    if x.levels:
        return float(np.bincount(x.values.astype(np.intp)).argmax())
    # One of the values themselves, so that a 0/1 variable is never held at 0.5.
    return float(np.quantile(x.values, 0.5, method="lower"))
