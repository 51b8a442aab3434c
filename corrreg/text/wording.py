"""The words for each family of models, and for each measure of effect.

A new family adds an entry to `FAMILIES`, and one to `MEASURES` if its measure is new. Nothing has
a default, so a missing entry raises an error and cannot give a wrong sentence.
"""

from typing import NamedTuple

from corrreg.i18n import N_
from corrreg.stats.models.covariance import Method
from corrreg.stats.models.families.cox import Cox
from corrreg.stats.models.families.firth import Firth
from corrreg.stats.models.families.least_squares import LeastSquares
from corrreg.stats.models.families.logistic import Logistic
from corrreg.stats.models.families.ordinal import Ordinal
from corrreg.stats.models.families.poisson import Poisson
from corrreg.stats.models.families.random_intercept import RandomIntercept
from corrreg.stats.models.family import Family, Measure


class FamilyWording(NamedTuple):
    """A report's title, and the sentence that opens its Methods."""

    title: str
    method: str


class MeasureWording(NamedTuple):
    """`{y}` is the outcome, `{event}` its event, and `{values}` one or more estimates."""

    name: str
    adjusted_name: str
    title: str
    clause: str
    equation: str
    """What stands before the sum of the terms."""


FAMILIES: dict[type[Family], FamilyWording] = {
    LeastSquares: FamilyWording(
        N_("Linear regression"), N_("We fitted a least-squares regression of {y} on {x}.")
    ),
    RandomIntercept: FamilyWording(
        N_("Linear mixed model"),
        N_(
            "We fitted a linear mixed model of {y} on {x}, with a random intercept for each "
            "{subject}, by restricted maximum likelihood."
        ),
    ),
    Logistic: FamilyWording(
        N_("Logistic regression"), N_("We fitted a logistic regression of {event} on {x}.")
    ),
    Firth: FamilyWording(
        N_("Logistic regression with Firth's correction"),
        N_("We fitted a logistic regression of {event} on {x}, by Firth's penalized likelihood."),
    ),
    Poisson: FamilyWording(
        N_("Poisson regression"), N_("We fitted a Poisson regression of {y} on {x}.")
    ),
    Ordinal: FamilyWording(
        N_("Ordinal regression"),
        N_("We fitted a proportional-odds logistic regression of {y} on {x}."),
    ),
    Cox: FamilyWording(
        N_("Cox regression"),
        N_(
            "We fitted a Cox proportional-hazards model of the time to {event} ({y}) on {x}, with "
            "Efron's method for ties."
        ),
    ),
}

MEASURES: dict[Measure, MeasureWording] = {
    "mean difference": MeasureWording(
        N_("mean difference"),
        N_("adjusted mean difference"),
        N_("Mean difference in {y}"),
        N_("the mean difference in {y} was {values}"),
        "{y} =",
    ),
    "geometric mean ratio": MeasureWording(
        N_("ratio of geometric means"),
        N_("adjusted ratio of geometric means"),
        N_("Ratio of geometric means of {y}"),
        N_("the ratio of geometric means of {y} was {values}"),
        "ln({y}) =",
    ),
    "odds ratio": MeasureWording(
        N_("odds ratio"),
        N_("adjusted odds ratio"),
        N_("Odds ratio for {event}"),
        N_("the odds ratio for {event} was {values}"),
        "logit P({event}) =",
    ),
    "cumulative odds ratio": MeasureWording(
        N_("odds ratio for a higher level"),
        N_("adjusted odds ratio for a higher level"),
        N_("Odds ratio for a higher level of {y}"),
        N_("the odds ratio for a higher level of {y} was {values}"),
        "logit P({y} > k) = −θ(k) +",
    ),
    "rate ratio": MeasureWording(
        N_("rate ratio"),
        N_("adjusted rate ratio"),
        N_("Rate ratio for {y}"),
        N_("the rate ratio for {y} was {values}"),
        "ln rate({y}) =",
    ),
    "risk ratio": MeasureWording(
        N_("risk ratio"),
        N_("adjusted risk ratio"),
        N_("Risk ratio for {event}"),
        N_("the risk ratio for {event} was {values}"),
        "ln P({event}) =",
    ),
    "hazard ratio": MeasureWording(
        N_("hazard ratio"),
        N_("adjusted hazard ratio"),
        N_("Hazard ratio for {event}"),
        N_("the hazard ratio for {event} was {values}"),
        "ln h(t) = ln h₀(t) +",
    ),
}

INFERENCE: dict[Method, str] = {
    "classic": N_("Intervals and tests use the classic standard errors."),
    "hc3": N_("Intervals and tests use robust (HC3) standard errors."),
    "wald": N_("Intervals and tests of single coefficients use the model's own errors (Wald's z)."),
    "profile": N_("Intervals and tests come from the profile penalized likelihood."),
    "cr3": N_("Intervals and tests use cluster-robust (CR3) errors, by {subject}, on {df} df."),
    "sandwich": N_(
        "Intervals and tests use cluster-robust (sandwich) errors, by {subject}, on {df} df."
    ),
}
"""How intervals and tests were made, by `Covariance.method`."""
