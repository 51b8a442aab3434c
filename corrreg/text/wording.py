"""The words for each family of models, each measure of effect and each check.

A new family adds an entry to `FAMILIES` and `kind_names`, and one to `MEASURES` or `CHECKS` if it
brings a new one. Nothing has a default, so a missing entry cannot give a wrong sentence.
"""

from typing import NamedTuple

from corrreg.i18n import N_, _
from corrreg.stats.models.covariance import Method
from corrreg.stats.models.families.cox import Cox
from corrreg.stats.models.families.firth import Firth
from corrreg.stats.models.families.least_squares import LeastSquares
from corrreg.stats.models.families.logistic import Logistic
from corrreg.stats.models.families.ordinal import Ordinal
from corrreg.stats.models.families.poisson import Poisson
from corrreg.stats.models.families.random_intercept import RandomIntercept
from corrreg.stats.models.family import Family, Measure
from corrreg.stats.models.terms import KINDS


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


class CheckWording(NamedTuple):
    """`advice` is given where no better model was found. `skipped` says why it may not be run."""

    title: str
    passed: str
    failed: str = ""
    advice: str = ""
    skipped: str = N_("Does not apply to this model.")
    with_clusters: str = ""


CHECKS = {
    "linearity": CheckWording(
        N_("Linearity"),
        N_("No sign that the model misses a curve."),
        N_("The model misses a curve or an interaction."),
        N_("Plot the outcome against each predictor."),
        N_("Does not apply: the predictors take too few values to show a curve."),
    ),
    "normality": CheckWording(
        N_("Normal residuals (Shapiro–Wilk)"),
        N_("No sign that the residuals depart from a normal distribution."),
        N_(
            "The residuals are not normally distributed, so prediction intervals may be off, and "
            "with few rows p-values too."
        ),
        skipped=N_(
            "Not tested above 5,000 rows, where the test flags departures too small to matter for "
            "the coefficients."
        ),
        with_clusters=N_("Not tested: the test assumes independent rows."),
    ),
    "equal_variance": CheckWording(
        N_("Equal variance (Breusch–Pagan)"),
        N_("No sign that the scatter changes with the predictors."),
        N_("The residual variance is unequal, so these intervals and p-values may be off."),
        skipped=N_("Does not apply: the predictor does not vary."),
        with_clusters=N_("Not needed: clustered errors allow for unequal variance."),
    ),
    "independence": CheckWording(
        N_("Independence (Durbin–Watson)"),
        N_(
            "Not judged: this matters only for rows in time order. There, a value near 2 is good, "
            "and one near 0 or 4 means that neighbouring rows are related."
        ),
        with_clusters=N_(
            "Rows of one cluster may be related, which the errors allow for. The clusters "
            "themselves must be independent."
        ),
    ),
    "collinearity": CheckWording(
        N_("Collinearity (largest VIF)"),
        N_("No predictor is close to a combination of the others."),
        N_(
            "Some predictors carry nearly the same information, so their separate coefficients "
            "are imprecise (above all: {names})."
        ),
    ),
    "influence": CheckWording(
        N_("Influence (largest Cook's D)"),
        N_("No row is an outlier or sways the fit by itself."),
        advice=N_("Check such values at their source, and leave none out without a reason."),
    ),
    "events": CheckWording(
        N_("Events for each coefficient"),
        N_("There are at least 10 events for each coefficient."),
        N_(
            "There are only {figure} events for each coefficient, under the usual 10, so the "
            "estimates are imprecise and may be exaggerated."
        ),
    ),
    "proportional_hazards": CheckWording(
        N_("Proportional hazards"),
        N_("No sign that a hazard ratio changes over time."),
        N_("A hazard ratio changes over time, so it is only an average over the follow-up."),
        N_("Compare the Kaplan–Meier curves, early and late."),
    ),
    "proportional_odds": CheckWording(
        N_("Proportional odds (Brant)"),
        N_("No sign that an odds ratio differs between the levels of the outcome."),
        N_("An odds ratio differs between the levels of the outcome, so it is only an average."),
        N_("Compare the shares at each level."),
    ),
}


def kind_names() -> dict[str, str]:
    """What the list in a report's setup calls each kind of model."""
    powers = {name: kind.degree for name, kind in KINDS.items() if kind.degree > 2}
    return {
        "linear": _.sense("model", "linear"),
        "exp": _("log of the outcome"),
        "logistic": _("yes/no (logistic)"),
        "firth": _("yes/no, few events (Firth)"),
        "ordinal": _("ordered levels (ordinal)"),
        "poisson": _("counts or rates (Poisson)"),
        "cox": _("time to event (Cox)"),
        "log": _("log of the predictor"),
        "power": _("logs of both"),
        "origin": _("line through zero"),
        "poly2": _("curve (quadratic)"),
        **{name: _("polynomial of degree {n}", n=degree) for name, degree in powers.items()},
    }
