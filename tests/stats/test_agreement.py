"""Agreement, against the papers' own recipes in exact fractions, and by simulation."""

from fractions import Fraction
from itertools import combinations
from math import isinf, sqrt
from statistics import NormalDist, median

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import corrreg
from corrreg.stats.agreement import Agreement, same_measure
from corrreg.stats.variables import Variable
from tests.support.cases import DIV0, NUM
from tests.support.data import shared_json


def agree(x, y, level=0.95):
    return Agreement(
        Variable("x", np.asarray(x, float)), Variable("y", np.asarray(y, float)), level
    )


def passing_bablok_1983(x, y, level):
    """The paper's steps one by one. None where a rank falls outside the finite slopes."""
    slopes = []
    for (x1, y1), (x2, y2) in combinations(zip(x, y, strict=True), 2):
        if x1 != x2:
            slopes.append(Fraction(y2 - y1, x2 - x1))
        elif y1 != y2:
            slopes.append(float("inf") * (y2 - y1))
    slopes = sorted(slope for slope in slopes if slope != -1)
    n, count, shift = len(x), len(slopes), sum(slope < -1 for slope in slopes)
    reach = NormalDist().inv_cdf((1 + level) / 2) * sqrt(n * (n - 1) * (2 * n + 5) / 18)
    first = round((count - reach) / 2)

    def ranked(place):
        is_inside = 1 <= place <= count - shift and not isinf(slopes[place + shift - 1])
        return float(slopes[place + shift - 1]) if is_inside else np.nan

    middle = (ranked((count + 1) // 2) + ranked(count // 2 + 1)) / 2
    return middle, ranked(first), ranked(count - first + 1)


@given(st.integers(0, 9999), st.integers(6, 70), st.sampled_from([0.8, 0.95]))
def test_the_line_on_rounded_data_is_the_papers(seed, n, level):
    random = np.random.default_rng(seed)
    x = np.append(random.integers(30, 60, n - 2), [10, 90])
    y = x + random.integers(-3, 4, n)
    slope, low, high = passing_bablok_1983(x.tolist(), y.tolist(), level)

    found = agree(x / 10, y / 10, level)

    assert found.slope == pytest.approx((slope, low, high), nan_ok=True)
    intercepts = [median(y - b * x) / 10 for b in (slope, high, low)]
    assert found.intercept == pytest.approx(intercepts, nan_ok=True, abs=1e-9)


def test_the_level_moves_the_intervals_and_not_the_limits():
    x, y = np.random.default_rng(1).normal(50, 5, (2, 30))

    found = agree(x, y, 0.8)

    assert found.limits[0][1:] == pytest.approx(stats.ttest_rel(y, x).confidence_interval(0.8))
    assert found.limits[2].estimate == pytest.approx(np.mean(y - x) + 1.959964 * stats.tstd(y - x))


@pytest.mark.parametrize("level", [0.8, 0.95])
def test_each_interval_covers_about_as_often_as_it_claims(level):
    random, hits = np.random.default_rng(2), []
    # Each method adds an error of SD 3 to a true value of SD 10, and y reads 4 high.
    reach = 1.959964 * sqrt(18)
    truths = 4, 4 - reach, 4 + reach, 200 / (218 + 16), 1, 4
    for _ in range(600):
        x, y = random.normal(100, 10, 50) + random.normal([[0], [4]], 3, (2, 50))
        found = agree(x, y, level)
        intervals = *found.limits, found.concordance, found.slope, found.intercept
        hits.append([i.ci_low <= t <= i.ci_high for i, t in zip(intervals, truths, strict=True)])

    assert np.mean(hits, axis=0) == pytest.approx(
        [level] * 6, abs=3 * sqrt(level * (1 - level) / 600)
    )


@pytest.mark.parametrize("unit", [1e-200, 1e200])
def test_units_change_only_the_figures_that_have_them(unit):
    x, y = np.random.default_rng(3).normal(50, [[5], [1]], (2, 20)).cumsum(axis=0)
    plain, scaled = agree(x, y), agree(x * unit, y * unit)

    assert scaled.concordance + scaled.slope == pytest.approx(plain.concordance + plain.slope)
    assert np.divide(scaled.limits[1] + scaled.intercept, unit) == pytest.approx(
        plain.limits[1] + plain.intercept
    )


def test_the_intercept_has_its_ends_in_order_below_zero():
    x, y = np.random.default_rng(4).normal(0, [[5], [1]], (2, 40)).cumsum(axis=0)
    above, below = agree(x + 50, y + 50).intercept, agree(-x - 50, -y - 50).intercept

    assert below == pytest.approx((-above.estimate, -above.ci_high, -above.ci_low))


@pytest.mark.parametrize("mean", [0, 7, -10])
def test_the_intercept_is_covered_where_x_lies_around_zero(mean):
    random, hits = np.random.default_rng(5), 0
    for _ in range(400):
        x, y = random.normal(mean, 10, 40) + random.normal([[0], [4]], 2, (2, 40))
        _estimate, low, high = agree(x, y).intercept
        hits += low <= 4 <= high

    # The published interval covers in about 30%, 65% and 80% of these.
    assert hits / 400 == pytest.approx(0.95, abs=0.035)


def test_uncorrelated_methods_have_a_concordance_of_zero_with_an_interval():
    rc, low, high = agree([1, 2, 3, 4], [2, 4, 1, 3]).concordance

    # With equal means and SDs, Lin's variance at r = 0 is 1 / (n − 2).
    assert (rc, low, high) == pytest.approx((0, -np.tanh(1.959964 / 2**0.5), -low))


def test_a_constant_method_has_a_bias_and_no_line():
    rows = corrreg.agreement([1, 2, 3], [5, 5, 5]).rows

    assert (rows[1][1], rows[4][2], rows[5][1]) == (3, DIV0, DIV0)


def test_past_5000_rows_only_the_line_is_refused():
    rows = corrreg.agreement(np.arange(5001), np.arange(5001) + 2).rows

    assert rows[1][1] == 2
    assert rows[5][1:] == rows[6][1:] == [NUM] * 3


HEIGHTS = np.random.default_rng(5).normal(170, 9, 60)
ERRORS = np.random.default_rng(6).normal(0, 2, 60)


@pytest.mark.parametrize(
    ("x", "y", "is_same"),
    [
        (HEIGHTS, HEIGHTS + ERRORS - 2, True),
        (HEIGHTS, HEIGHTS + ERRORS - ERRORS.mean(), True),
        (HEIGHTS, HEIGHTS + ERRORS - 100, False),
        (HEIGHTS, 170 + (HEIGHTS + ERRORS - 170) * 2, False),
        (HEIGHTS, 170 + 4.5 * ERRORS, False),
        (HEIGHTS, 340 - HEIGHTS, False),
        (stats.rankdata(HEIGHTS), stats.rankdata(HEIGHTS + ERRORS), False),
        (HEIGHTS > 170, HEIGHTS > 171, False),
    ],
)
def test_which_columns_look_like_one_thing_measured_twice(x, y, is_same):
    assert (same_measure(Variable("x", x * 1.0), Variable("y", y * 1.0)) is not None) == is_same


def test_several_pairs_for_each_subject_give_zous_limits():
    given = shared_json("reference/r/families.json")["agreement"]["repeated"]
    x, y, subject = map(given["columns"].get, ("x", "y", "subject"))

    rows = corrreg.agreement(x, y, subject=[f"P{i}" for i in subject]).rows

    np.testing.assert_allclose([row[1:] for row in rows[1:4]], list(given["answer"].values()))
    assert [row[1:] for row in rows[4:7]] == [
        [row[1], None, None] for row in corrreg.agreement(x, y).rows[4:7]
    ]


def test_the_bias_of_repeated_pairs_is_a_t_interval_on_the_subjects_means():
    x, y, subject = [1, 2, 3, 4, 5, 6, 7], [2, 4, 3, 7, 9, 7, 0], [1, 1, 2, 3, 3, 3, None]

    rows = corrreg.agreement(x, y, 0.9, subject).rows

    assert rows[1][2:] == pytest.approx(
        stats.ttest_1samp([1.5, 0, 8 / 3], 0).confidence_interval(0.9)
    )
    assert rows[7][1] == 6


def test_one_pair_for_each_subject_changes_no_estimate():
    plain, named = (corrreg.agreement(HEIGHTS, HEIGHTS + ERRORS, 0.95, s) for s in (None, ERRORS))

    estimates = [row[1] for row in plain.rows[1:]]
    assert [row[1] for row in named.rows[1:]] == pytest.approx(estimates, rel=1e-4)


def test_one_subject_is_too_few():
    with pytest.raises(corrreg.DataError, match="at least two subjects"):
        corrreg.agreement([1, 2, 3], [2, 2, 5], subject=[7, 7, 7])


@pytest.mark.parametrize("repeats", [1, 3])
def test_the_trend_is_the_line_of_each_subjects_difference_on_their_mean(repeats):
    x, y = HEIGHTS, 1.1 * HEIGHTS + ERRORS
    subject = Variable("", np.arange(60.0) // repeats) if repeats > 1 else None
    line = stats.linregress(*(v.reshape(-1, repeats).mean(axis=1) for v in ((x + y) / 2, y - x)))

    (slope, low, _high), p = Agreement(Variable("", x), Variable("", y), subject=subject).trend

    margin = stats.t.ppf(0.975, 60 // repeats - 2) * line.stderr
    assert (slope, low, p) == pytest.approx((line.slope, line.slope - margin, line.pvalue))
