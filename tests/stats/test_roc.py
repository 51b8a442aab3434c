"""The ROC curve, and the intervals for shares."""

import math

import numpy as np
import pytest
from scipy.stats import mannwhitneyu
from statsmodels.stats.proportion import confint_proportions_2indep, proportion_confint

from corrreg.stats.proportions import risk_difference, risk_ratio, share
from corrreg.stats.roc import RocCurve
from tests.support.data import shared_json


def test_the_auc_of_glucose_has_the_interval_of_proc():
    study = shared_json("reference/r/families.json")["auc"]["glucose"]
    glucose, kind = study["columns"]["glu"], study["columns"]["type"]

    curve = RocCurve(np.array(glucose, float), (np.array(kind) == "Yes") * 1.0)

    assert curve.auc() == pytest.approx(tuple(study["answer"].values()), rel=1e-9)


@pytest.mark.parametrize("seed", range(10))
def test_the_auc_is_mann_and_whitneys_share_of_pairs(seed):
    rng = np.random.default_rng(seed)
    ill, well = rng.integers(2, 9, 15) * 1.0, rng.integers(0, 7, 25) * 1.0

    curve = RocCurve(np.append(ill, well), np.repeat([1.0, 0.0], [15, 25]))

    assert curve.auc().estimate == pytest.approx(mannwhitneyu(ill, well).statistic / (15 * 25))
    sensitivity, specificity = curve.sensitivity_and_specificity(4)
    assert (sensitivity.estimate, specificity.estimate) == (np.mean(ill >= 4), np.mean(well < 4))


@pytest.mark.parametrize(("score", "area"), [([1, 2, 3, 4], 1), ([0.3, 0.3, 0.3, 0.1 + 0.2], 0.5)])
def test_an_auc_never_has_an_interval_of_no_width(score, area):
    estimate, low, high = RocCurve(np.array(score, float), np.array([0, 0, 1, 1.0])).auc()

    assert estimate == area
    assert math.isnan(low) and math.isnan(high)


def test_the_best_cutoff_separates_groups_that_do_not_overlap():
    assert RocCurve(np.array([1, 2, 5, 7.0]), np.array([0, 0, 1, 1.0])).best_score == 5


@pytest.mark.parametrize("counts", [(27, 295, 52, 307), (1, 3, 9, 10), (5, 5, 2, 7)])
def test_shares_agree_with_statsmodels(counts):
    wilson = proportion_confint(*counts[:2], method="wilson")
    newcombe = confint_proportions_2indep(*counts, method="newcomb")
    log = confint_proportions_2indep(*counts, method="log", compare="ratio")

    assert share(*counts[:2])[1:] == pytest.approx(wilson)
    assert risk_difference(*counts)[1:] == pytest.approx(newcombe)
    assert risk_ratio(*counts)[1:] == pytest.approx(log)


def test_a_group_with_no_events_has_a_difference_but_no_ratio():
    newcombe = confint_proportions_2indep(0, 40, 12, 40, method="newcomb")

    assert risk_difference(0, 40, 12, 40) == pytest.approx((-0.3, *newcombe))
    assert risk_ratio(0, 40, 12, 40) is None
