"""Which rows the checks flag, and when a failed check is the fault of such a row."""

import numpy as np
import pytest

import corrreg
from corrreg.data.cells.arguments import read_model, read_regression
from corrreg.stats.models.assumptions import scarce_groups
from corrreg.stats.models.diagnosis import diagnose
from tests.support.cases import textbook_columns
from tests.support.trial import trial


def diagnosis_of(y, x, model=None):
    return diagnose(read_regression(y, x, read_model(model)).fit())


@pytest.mark.parametrize(("last_y", "flagged"), [(14.4, [11]), (15.5, [])])
def test_a_far_row_is_flagged_from_half_of_cooks_limit(last_y, flagged):
    x = [*range(1, 12), 21]
    y = [0.75 * value + (-1) ** value * 0.7 for value in x[:-1]] + [last_y]
    found = diagnosis_of(y, x)

    assert [flag.case for flag in found.flags] == flagged
    assert found.checks["influence"].statistic < 1


def test_a_check_that_fails_for_one_flagged_row_blames_it():
    x = np.arange(1.0, 31)
    y = x + np.random.default_rng(0).normal(size=30)
    y[-1] += 25
    found = diagnosis_of(y, x)

    failed = {name: check.blames for name, check in found.checks.items() if check.warns}
    assert failed == {
        "linearity": (29,),
        "normality": (29,),
        "influence": (),
    }


def test_a_fit_without_a_row_loses_every_case_of_its_frequency():
    x = [[1, 2], [2, 1], [3, 3], [9, 4]]
    fit = diagnosis_of([1, 3, 2, 30], x, "frequency(x2)").fit.without([9])

    assert fit.n == 6
    assert fit.estimates[::-1] == pytest.approx(
        np.polyfit([1, 1, 2, 3, 3, 3], [1, 1, 3, 2, 2, 2], 1)
    )


def test_a_real_curve_is_not_blamed_on_its_last_row():
    x = np.array([*range(1, 30), 45.0])
    found = diagnosis_of(x**2 + np.random.default_rng(0).normal(size=30), x)

    assert [flag.case for flag in found.flags] == [29]
    assert found.checks["linearity"][2:] == (True, ())


def test_anscombes_outlier_is_blamed_for_the_residuals():
    x, y = textbook_columns("anscombe")[4:6]
    found = diagnosis_of(y, x)

    assert found.checks["normality"].blames == (found.flags[0].case,)


def test_powers_and_interactions_are_not_collinearity():
    data = trial().assign(twin=lambda d: d.age + d.dose / 10)
    own, shared = (diagnosis_of(data.score, data, f"sex * age^2 + {x}") for x in ("dose", "twin"))

    assert own.checks["collinearity"].statistic > 100
    assert not own.checks["collinearity"].warns
    assert [regressor.name for regressor in shared.collinear] == ["age", "twin"]


@pytest.mark.parametrize(("n", "last_x", "shift"), [(8, 12, 1.8), (30, 58, 2.2)])
def test_half_of_cooks_limit_counts_only_with_both_kinds_of_leverage(n, last_x, shift):
    """The leverage is under 3k/n in the first, and under 0.6 in the second."""
    x = np.array([*range(1, n), last_x], float)
    y = x + 0.7 * (-1) ** np.arange(n) + shift * (x == last_x)
    found = diagnosis_of(y, x)

    assert 0.5 < found.checks["influence"].statistic < 1
    assert found.flags == []


def test_a_row_is_not_blamed_where_too_few_are_left_to_tell():
    found = diagnosis_of([1, 4, 9, 16, 400], [1, 2, 3, 4, 20])

    assert found.flags
    assert found.checks["linearity"][2:] == (True, ())


@pytest.mark.parametrize(("events", "warns"), [(9, True), (10, False)])
def test_ten_events_for_each_coefficient_are_enough(events, warns):
    y = [1] * events + [0] * (40 - events)

    assert diagnosis_of(y, [0, 1] * 20, "logistic").checks["events"][::2] == (events, warns)


@pytest.mark.parametrize(
    ("clusters", "is_few", "scarce"), [(14, True, 2), (15, False, 1), (16, False, 0)]
)
def test_15_clusters_are_enough_and_8_for_a_level(clusters, is_few, scarce):
    x = [[g, g % 2] for g in range(clusters)] * 2
    found = diagnosis_of(range(len(x)), x, "cluster(x1)")

    assert ("under the usual 15" in corrreg.reg_explain(range(len(x)), x, "cluster(x1)")) == is_few
    assert len(list(scarce_groups(found.fit))) == scarce
