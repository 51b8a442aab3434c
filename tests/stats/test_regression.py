"""Models against exact fractions and statsmodels."""

from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from statsmodels.stats.diagnostic import het_breuschpagan, linear_reset

import corrreg
from tests.support import exact
from tests.support.cases import DIV0, NA, NUM, textbook_columns

seeds = st.integers(0, 10_000)


def close(expected, rel=1e-9):
    return pytest.approx(np.asarray(expected).tolist(), rel=rel, abs=0)


def columns_of(table, skip=1):
    return [list(column) for column in zip(*table.rows[skip:], strict=True)]


def assert_exact(y, x, model, design, rel):
    b, se, leverage = exact.least_squares(design, y)
    _, found_b, found_se, *_ = columns_of(corrreg.reg_table(y, x, model))

    assert found_se == close(se, rel)
    assert all(abs(f - e) <= rel * (abs(e) + s) for f, e, s in zip(found_b, b, se, strict=True))
    assert columns_of(corrreg.reg_residuals(y, x, model), skip=0)[2] == close(leverage, 1e-10)


@given(seeds, st.sampled_from([1, 0.2, 1e-3, 1e-8]), st.sampled_from([0, 50, 1e3]), st.booleans())
def test_several_predictors_keep_13_digits_however_collinear(seed, own, offset, has_constant):
    random = np.random.default_rng(seed)
    x = offset + random.normal(size=(12, 1)) + own * random.normal(size=(12, 3))
    y = x @ [1, -2, 3] + random.choice([1, 1e-2, 1e-6]) * random.normal(size=12)
    design = sm.add_constant(x) if has_constant else x

    assert_exact(y, x, "linear" if has_constant else "origin", design, rel=2e-13)


@given(seeds, st.integers(2, 7), st.sampled_from([0, 10, 2000, 1e6]))
def test_polynomials_keep_13_digits_far_from_zero(seed, degree, offset):
    random = np.random.default_rng(seed)
    x, y = offset + random.lognormal(size=14), random.normal(size=14)
    design = [[Fraction(value) ** k for k in range(degree + 1)] for value in x]

    assert_exact(y, x, f"poly{degree}", design, rel=1e-13)


@given(seeds, st.sampled_from([0, 1e3, 1e9]), st.sampled_from([10, 1, 0.1, 1e-3, 1e-5]))
def test_a_lines_r2_and_s_keep_13_digits_however_close_the_fit(seed, offset, scatter):
    random = np.random.default_rng(seed)
    x = offset + random.normal(size=9)
    y = x + scatter * random.normal(size=9)
    xx, xy, yy = (exact.centred_product(*pair) for pair in ((x, x), (x, y), (y, y)))

    assert corrreg.reg_r2(y, x) == pytest.approx(float(xy**2 / xx / yy), rel=1e-13, abs=1e-16)
    assert corrreg.reg_s(y, x) == close(float((yy - xy**2 / xx) / 7) ** 0.5, 1e-13)


def test_a_constant_near_zero_keeps_its_digits():
    x = [1000.1, 1001.7, 1003.2, 1004.9, 1010.3]
    y = [3 * value + noise for value, noise in zip(x, [1e-6, -2e-6, 0, 3e-6, -1e-6], strict=True)]

    assert corrreg.reg_a(y, x) == close(exact.least_squares([[1, v] for v in x], y)[0][0], 1e-13)
    assert corrreg.reg_a([2, 4, 6], [1, 2, 3]) == 0


@pytest.mark.parametrize("n", [30, 5000])
@pytest.mark.parametrize("model", ["linear", "origin", "poly3", "log", "exp", "power"])
def test_each_model_agrees_with_statsmodels(model, n):
    random = np.random.default_rng(n)
    x = random.uniform(1, 5, n)
    y, new = np.exp(0.3 * x + random.normal(0, 0.3, n)), np.array([0.5, 2, 7])
    back = np.exp if model in ("exp", "power") else np.asarray

    def design(v):
        v = np.log(v) if model in ("log", "power") else v
        return v[:, None] if model == "origin" else np.vander(v, 4 if model == "poly3" else 2, True)

    fit = sm.OLS(np.log(y) if back is np.exp else y, design(x)).fit()
    _, b, se, t, p, low, high, *_ = columns_of(corrreg.reg_table(y, x, model, 0.9))
    assert [*b, *se, *t] == close([*fit.params, *fit.bse, *fit.tvalues])
    assert [*p, *low, *high] == close([*fit.pvalues, *fit.conf_int(0.1).T.flat], 1e-7)
    assert columns_of(corrreg.reg_table(y, x, model, errors="hc3"))[2] == close(fit.HC3_se)
    assert corrreg.reg_a(y, x, model) == close(0 if model == "origin" else back(fit.params[0]))
    summary = dict(corrreg.reg_fit(y, x, model).rows)
    assert [summary[key] for key in ("r2", "adj_r2", "f", "ssr", "sse", "aic")] == close(
        [fit.rsquared, fit.rsquared_adj, fit.fvalue, fit.ess, fit.ssr, fit.aic + 2]
    )
    frame = fit.get_prediction(design(new)).summary_frame(0.2)
    for interval, prefix in ("confidence", "mean"), ("prediction", "obs"):
        expected = back(frame[["mean", f"{prefix}_ci_lower", f"{prefix}_ci_upper"]].to_numpy())
        found = corrreg.reg_predict(y, x, new, model, interval, 0.8).rows
        np.testing.assert_allclose(found, expected, rtol=1e-9)
    checks = {row[0]: row[1:3] for row in corrreg.reg_checks(y, x, model).rows}
    reset = linear_reset(fit, 3, use_f=True)
    assert checks["linearity"] == close([reset.fvalue, reset.pvalue], 1e-5)
    assert checks["equal_variance"] == close(
        het_breuschpagan(fit.resid, sm.add_constant(design(x)))[:2]
    )
    assert checks["normality"] == close(list(stats.shapiro(fit.resid)), 1e-5)


def test_a_polynomial_has_the_vif_of_its_plain_powers_and_no_standardized_coefficient():
    x, y = np.arange(1.0, 9), np.array([3, 1, 4, 1, 5, 9, 2, 6.0])
    *_, standardized, vif = columns_of(corrreg.reg_table(y, x, "poly2"), skip=2)

    assert vif == close([1 / (1 - np.corrcoef(x, x**2)[0, 1] ** 2)] * 2)
    assert standardized == [None, None]


def test_categories_compare_with_the_first_level_in_the_complete_rows():
    y, group = ["y", 1, 3, 10, 12, 5, 7, None], ["arm", "b", " B", "C", "c ", "d", "D", "a"]

    terms, estimates, *_ = columns_of(corrreg.reg_table(y, group))
    assert (terms, estimates) == (["constant", "arm: C vs B", "arm: D vs B"], close([2, 9, 4]))
    terms, estimates, *_ = columns_of(corrreg.reg_table(y, group, "origin"))
    assert (terms, estimates) == (["arm: B", "arm: C", "arm: D"], close([2, 11, 6]))
    assert corrreg.reg_predict(y, group, ["D", None, "b"]).rows == [[close(6)], [None], [close(2)]]
    with pytest.raises(corrreg.DataError, match="'a', which is not a level of arm"):
        corrreg.reg_predict(y, group, "a")


def test_new_values_are_matched_by_heading():
    y, x = ["y", 3, 4, 8, 7], [["a", "b"], [1, 1], [2, 1], [2, 3], [3, 2]]
    expected = close(5 + 2 * 10)  # y is a + 2b.

    assert corrreg.reg_predict(y, x, [5, 10]) == expected
    assert corrreg.reg_predict(y, x, [["B", "a"], [10, 5]]).rows == [[None], [expected]]


def test_a_polynomial_drops_a_term_only_for_too_few_distinct_x():
    x = [36.8 - 36.5, 37.4 - 37.1, 1, 1, 2, 2]

    assert corrreg.reg_beta([1, 1, 2, 3, 9, 8], x, "poly4").rows[0][2:] == [NA, NA]


@pytest.mark.parametrize(("remainder", "is_kept"), [(1e-10, True), (1e-14, False)])
def test_a_predictor_is_redundant_below_a_trillionth_of_its_norm(remainder, is_kept):
    first = np.arange(1.0, 7)
    second = first + remainder * np.array([1, -1, -1, 1, 1, -1])

    assert (corrreg.reg_beta([3, 1, 4, 1, 5, 9], np.c_[first, second]).rows[0][1] != NA) == is_kept


def test_a_constant_y_has_slope_zero_and_no_r2():
    y, x = [36.8 - 36.5, 37.4 - 37.1, 38.1 - 37.8], [1, 2, 4]

    assert (corrreg.reg_beta(y, x), corrreg.reg_s(y, x)) == (0, 0)
    assert dict(corrreg.reg_fit(y, x).rows)["r2"] == DIV0


def test_rounding_noise_in_a_perfect_fit_is_not_checked():
    x = [1000 + 0.1 * i for i in (1, 2, 3, 5, 8, 13, 21, 400)]
    y = [0.7 * value - 700 for value in x]

    assert corrreg.reg_s(y, x) == 0
    assert all("exactly" in row[3] for row in corrreg.reg_checks(y, x).rows[1:])


def test_a_huge_outlier_is_studentized_without_cancellation():
    x, y = np.arange(8.0), np.array([0.1, 1.0, 2.2, 2.9, 1e9, 5.1, 5.8, 7.1])
    # Its t in a model that gives that row a term of its own.
    b, se, _ = exact.least_squares([[1, v, int(v == 4)] for v in x], y)

    assert corrreg.reg_residuals(y, x).rows[4][3] == close(b[2] / se[2], 1e-5)


def test_only_undefined_entries_are_errors():
    *_, x4, y4 = textbook_columns("anscombe")

    assert corrreg.reg_residuals(y4, x4).rows[8][2:] == [1, DIV0, DIV0]
    assert corrreg.reg_predict([1, 2, 3], [1, 2, 4], [0, 8], "log").rows == [[NUM], [close(4)]]


def warned(y, x):
    return {row[0] for row in corrreg.reg_checks(y, x).rows if row[3].startswith("Warning")}


def test_each_check_warns_of_its_own_fault():
    x1, y1, x2, y2, x3, y3, x4, y4 = textbook_columns("anscombe")
    random = np.random.default_rng(2)
    x, noise = random.uniform(1, 10, 300), random.normal(size=300)

    assert warned(y1, x1) == set()
    assert warned(y2, x2) == {"linearity"}
    assert warned(y3, x3) == {"influence", "normality"}
    assert warned(y4, x4) == {"influence"}
    assert "linearity" in warned([9, 4, 1, 0, 1, 4, 9], [-3, -2, -1, 0, 1, 2, 3])
    assert "equal_variance" in warned(x + x * noise, x)
    assert warned(x + noise, np.c_[x, x + 0.5 * random.normal(size=300)]) == {"collinearity"}
    assert warned(x + noise, np.c_[x, x + 1.2 * random.normal(size=300)]) == set()


def test_a_duration_adds_nothing_to_its_start_and_end():
    hours = [3, 1, 4, 1, 5, 9]
    x = [(45000 + i / 24, 45000 + (i + d) / 24, d) for i, d in enumerate(hours)]
    y = [1, 2, 3, 4, 5, 7]

    assert corrreg.reg_beta(y, x).rows[0][2] == NA
    assert corrreg.reg_r2(y, x) == close(
        sm.OLS(y, np.c_[np.ones(6), range(6), hours]).fit().rsquared
    )


def test_an_exponential_on_dates_has_no_constant_that_a_cell_can_hold():
    y, days = [10, 13, 15, 21, 24, 33], np.arange(45292, 45298)

    with pytest.raises(corrreg.DataError) as caught:
        corrreg.reg_a(y, days, "exp")
    assert caught.value.code == "#NUM!"
    assert f"y = e^(−{-np.polyfit(days, np.log(y), 1)[1]:.1f}"[:-1] in corrreg.reg_explain(
        y, days, "exp"
    )


def test_new_values_are_read_as_their_predictor_is():
    y = [1, 2, 3, 4]

    assert corrreg.reg_predict(y, ["1.000", "2.000", "3.000", "4.000,0"], "2.500") == close(2.5)
    assert corrreg.reg_predict(y, list("++--"), "-") == close(3.5)


def test_labelled_new_values_never_go_to_the_wrong_predictor():
    y, x = [3, 4, 8, 7], pd.DataFrame({"a": [1, 2, 2, 3], "b": [1, 1, 3, 2]})

    assert corrreg.reg_predict(y, x, pd.Series({"b": 10, "a": 5})) == close(25)
    with pytest.raises(corrreg.DataError, match="these headings: a, b"):
        corrreg.reg_predict(y, x, pd.DataFrame({"b": [10], "c": [5]}))


def test_new_values_of_the_wrong_width_are_not_turned_to_fit():
    y, x = [3, 4, 8, 7, 9], pd.DataFrame({"a": [1, 2, 2, 3, 5], "b": [1, 1, 3, 2, 2]})

    for new in [[1, 2, 3], [4, 5, 6]], x.assign(c=1).head(2), x[["a"]].head(2):
        with pytest.raises(corrreg.DataError, match=r"same columns as x.*: a, b"):
            corrreg.reg_predict(y, x, new)
    with pytest.raises(corrreg.DataError, match="same columns as x"):
        corrreg.reg_predict(y, x["a"], x.head(1))


def test_a_level_that_is_spelt_like_its_heading_is_predicted():
    y, x = ["y", 1, 2, 5, 6], ["smoker", "non-smoker", "non-smoker", "smoker", "smoker"]

    assert corrreg.reg_predict(y, x, ["smoker", "non-smoker"]).rows == [[close(5.5)], [close(1.5)]]


def test_a_rare_reference_level_is_not_collinearity():
    random = np.random.default_rng(4)
    y, age = random.normal(size=(2, 80))
    group = ["A"] * 2 + ["B"] * 39 + ["C"] * 39
    nearly_b = [(level == "B") + value / 50 for level, value in zip(group, age, strict=True)]

    assert "collinearity" not in warned(y, group) | warned(y, list(zip(group, age, strict=True)))
    assert "collinearity" in warned(y, list(zip(group, nearly_b, strict=True)))


def test_nothing_is_warned_of_that_only_the_design_or_rounding_made():
    x = np.arange(1.0, 7)

    assert "normality" not in warned([5, 1, 9], [1, 2, 3])
    assert corrreg.reg_s(1.00001**x, x, "exp") == 0


@given(seeds)
def test_a_constant_that_is_a_small_difference_of_large_parts(seed):
    random = np.random.default_rng(seed)
    x = 1e6 + random.normal(size=12)
    noise = sm.OLS(random.normal(size=12), sm.add_constant(x - 1e6)).fit().resid
    y = 3 * x + 0.1 * noise + 5e3

    assert corrreg.reg_a(y, x) == close(exact.least_squares([[1, v] for v in x], y)[0][0], 1e-13)


@given(seeds)
def test_mildly_collinear_slopes_keep_14_digits(seed):
    random = np.random.default_rng(seed)
    x = random.normal(size=(40, 1)) + 0.13 * random.normal(size=(40, 3))
    y = x @ [1, 1, 1] + 0.02 * random.normal(size=40)

    assert corrreg.reg_beta(y, x, "origin").rows[0] == close(exact.least_squares(x, y)[0], 1e-14)


def test_cooks_d_alone_can_flag_a_row():
    x, y = [1, 2, 3, 4, 5, 6, 7, 14], [1.5, 1.4, 3.6, 3.5, 5.4, 5.6, 7.3, 10.5]

    assert "Row 8 sways the fit by itself" in corrreg.reg_explain(y, x)


def test_checks_that_do_not_apply_stay_quiet():
    random = np.random.default_rng(3)
    x = random.uniform(10, 20, 5001)
    rows = corrreg.reg_checks(x**2 + random.normal(size=5001), x, "poly2").rows

    assert rows[2][:3] == ["normality", None, None]
    assert rows[5][1] > 10
    assert not rows[5][3].startswith("Warning")


def test_only_the_first_category_keeps_every_level_through_the_origin():
    table = corrreg.reg_table([1, 2, 4, 7, 3], list(zip("ababa", "ccddd", strict=True)), "origin")

    assert columns_of(table)[0] == ["x1: a", "x1: b", "x2: d vs c"]


@pytest.mark.parametrize(("model", "y", "x"), [("log", 1, 0), ("exp", 0, 1), ("power", -1, 1)])
def test_a_logarithm_needs_values_above_zero(model, y, x):
    with pytest.raises(corrreg.DataError, match="above 0") as caught:
        corrreg.reg_beta([y, 2, 5], [x, 2, 3], model)
    assert caught.value.code == "#NUM!"


def test_residuals_stand_row_for_row_beside_a_title():
    rows = corrreg.reg_residuals(
        ["Ward 3", None, "y", 1, None, 3, 2], [None, None, "x", 1, 2, 3, 2]
    ).rows

    assert [row[0] for row in rows] == [None, None, "fitted", close(1), None, close(3), close(2)]
