"""The families of models, one in each module, and which of them fits a given model."""

from corrreg.stats.models.families.cox import Cox
from corrreg.stats.models.families.firth import Firth
from corrreg.stats.models.families.least_squares import LeastSquares
from corrreg.stats.models.families.logistic import Logistic
from corrreg.stats.models.families.ordinal import Ordinal
from corrreg.stats.models.families.poisson import Poisson
from corrreg.stats.models.families.random_intercept import RandomIntercept
from corrreg.stats.models.fit import Fit
from corrreg.stats.models.frame import ModelFrame
from corrreg.stats.models.notation import Model

_BY_KIND: dict[str, type[Fit]] = {
    "logistic": Logistic,
    "firth": Firth,
    "poisson": Poisson,
    "ordinal": Ordinal,
    "cox": Cox,
}


def fit_model(frame: ModelFrame, model: Model, errors: str = "classic") -> Fit:
    """Fit the model to a frame whose variables are named as the model names them."""
    if model.kind.is_least_squares:
        return (RandomIntercept if model.random else LeastSquares)(frame, model, errors)
    return _BY_KIND[model.kind.name](frame, model, errors)
