"""The arguments that several cell functions share, each with its help."""

from typing import Annotated

from corrreg.functions.declare import Cells, Word
from corrreg.i18n import N_

Outcome = Annotated[
    Cells, N_("The variable to explain: a column or a row, with or without its heading.")
]
Predictors = Annotated[
    Cells, N_("The predictors, a column for each. A column of words is a category.")
]
ModelName = Annotated[
    Word,
    N_(
        "A kind: linear (default), logistic, firth, poisson, ordinal, cox, origin, exp, log, "
        "power or poly2 to poly10. Or terms, such as age + arm * week + random(id). Or kind: terms."
    ),
]
Level = Annotated[float | Word, N_("Confidence level, between 0 and 1. The default is 0.95.")]
Language = Annotated[Word, N_("en (default), bg or pl.")]
