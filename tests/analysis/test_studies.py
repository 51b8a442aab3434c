"""Published studies, whole: the model that is proposed, and R's estimate for the predictor."""

import math

import pytest

from corrreg.analysis.settling import plan_alone, plan_for_file
from corrreg.analysis.setup import setup_for
from corrreg.stats.models.inference import coefficients
from tests.support.data import SHARED

STUDIES = SHARED / "reference" / "studies"
pytestmark = pytest.mark.skipif(not STUDIES.exists(), reason="the reference studies are not here")


def estimate(plan):
    name = plan.predictors[0].name
    found = next(
        row for i, row in coefficients(plan.fit).items() if plan.fit.columns[i].term.name == name
    )
    return math.exp(found.estimate) if plan.fit.is_ratio else found.estimate


@pytest.mark.parametrize(
    ("study", "y", "x", "adjust", "model", "proposed", "expected"),
    [
        ("licorice_gargle", "pacu30min_throatPain", "treat", [], None, "(treat, 0)", -0.752358),
        ("indo_rct", "outcome", "rx", [], None, "logistic(1_yes)", 0.494044),
        ("indo_rct", "outcome", "rx", ["site", "risk"], None, "firth(1_yes)", 0.478298),
        ("strep_tb", "radiologic_6m", "arm", [], None, "ordinal(1_Death,", 5.43451),
        (
            "blood_storage",
            "TimeToRecurrence",
            "PreopPSA",
            ["Age"],
            None,
            "(Recurrence, 1)",
            1.08332,
        ),
        ("polyps", "number12m", "treatment", ["age"], "poisson", "(treatment, placebo)", 0.256896),
        ("epil", "y", "trt", ["lbase"], "poisson", "cluster(subject)", math.exp(-0.103246)),
    ],
)
def test_a_studys_question_gets_its_answer(study, y, x, adjust, model, proposed, expected):
    setup = setup_for(y, [x], adjust=adjust, model=model)

    plan = plan_for_file(STUDIES / f"{study}.csv", None, setup)

    assert proposed in str(plan.model)
    assert estimate(plan) == pytest.approx(expected, rel=1e-5)


@pytest.mark.parametrize(
    ("study", "y", "x", "expected"),
    [
        ("licorice_gargle", "pacu30min_throatPain", "treat", -0.752358),
        ("indo_rct", "outcome", "rx", 0.494044),
    ],
)
def test_with_only_the_outcome_named_later_outcomes_are_not_adjusted_for(study, y, x, expected):
    plan = plan_for_file(STUDIES / f"{study}.csv", None, setup_for(y))

    alone = plan_alone(plan, next(column for column in plan.predictors if column.name == x))

    assert estimate(alone) == pytest.approx(expected, rel=1e-5)
