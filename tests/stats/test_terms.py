"""Categories, interactions and powers, against statsmodels's formulas and exact fractions."""

from fractions import Fraction

import numpy as np
import pytest
import statsmodels.formula.api as smf
from hypothesis import given, settings
from hypothesis import strategies as st

import corrreg
from corrreg.data.cells.arguments import read_model, read_regression
from corrreg.stats.models.inference import contrast
from tests.support import exact
from tests.support.cases import NA
from tests.support.trial import by_heading, close, refusal, trial

DATA = trial()
# statsmodels puts categories first, so each formula comes with the places of our terms in its own.
MODELS = [
    ("category(race) + age", "score ~ C(race) + age"),
    ("category(arm, Placebo) * sex", "score ~ C(arm, Treatment('placebo')) * sex"),
    ("sex * age", "score ~ sex + age + sex:age"),
    ("age * ln(dose)", "score ~ age * np.log(dose)"),
    ("exp: arm + age^2 + ln(dose)", "np.log(score) ~ arm + age + I(age**2) + np.log(dose)"),
    ("origin: sex + age^2", "score ~ 0 + sex + age + I(age**2)"),
    ("poly2: age", "score ~ age + I(age**2)"),
]


def fitted(model, data=DATA):
    return read_regression(data.score, data, read_model(model)).fit()


@pytest.mark.parametrize(("model", "formula"), MODELS)
def test_coefficients_and_predictions_agree_with_statsmodels(model, formula):
    theirs = smf.ols(formula, DATA).fit()
    ours = by_heading(corrreg.reg_table(DATA.score, DATA, model))
    band = theirs.get_prediction(DATA.head(4)).summary_frame().iloc[:, [0, 4, 5]].to_numpy()

    assert [*ours["estimate"], *ours["se"]] == close([*theirs.params, *theirs.bse])
    assert by_heading(corrreg.reg_table(DATA.score, DATA, model, None, "hc3"))["se"] == close(
        theirs.HC3_se
    )
    np.testing.assert_allclose(
        corrreg.reg_predict(DATA.score, DATA, DATA.head(4), model, "prediction").rows,
        np.exp(band) if model.startswith("exp") else band,
        rtol=1e-9,
    )


def test_regressors_are_named_and_ordered_as_in_r():
    table = by_heading(corrreg.reg_table(DATA.score, DATA, "arm * age^2 + ln(dose)"))

    assert table["term"] == [
        *("constant", "arm: low vs high", "arm: placebo vs high", "age", "age^2", "ln(dose)"),
        *("arm: low vs high × age", "arm: placebo vs high × age"),
        *("arm: low vs high × age^2", "arm: placebo vs high × age^2"),
    ]
    assert [i for i, value in enumerate(table["standardized"]) if value is not None] == [5]


def dropped(full, reduced, data=DATA):
    """df, F and p by fitting both models."""
    f, p, df = smf.ols(full, data).fit().compare_f_test(smf.ols(reduced, data).fit())
    return close([df, f, p], 1e-7)


def test_each_term_is_tested_by_dropping_it_whole():
    rows = corrreg.reg_terms(DATA.score, DATA, "age^3 + category(race) + arm * sex").rows
    age, race, crossed = "age + I(age**2) + I(age**3)", "C(race)", "arm * sex"
    full = f"score ~ {age} + {race} + {crossed}"

    assert [row[0] for row in rows] == ["term", "age^3", "race", "arm", "sex", "arm × sex"]
    assert rows[1][1:] == dropped(full, f"score ~ {race} + {crossed}")
    assert rows[2][1:] == dropped(full, f"score ~ {age} + {crossed}")
    assert rows[3][1:] == rows[4][1:] == [None] * 3
    assert rows[5][1:] == dropped(full, f"score ~ {age} + {race} + arm + sex")


def test_a_term_is_tested_by_walds_f_with_hc3_errors():
    test = smf.ols("score ~ arm + age", DATA).fit(cov_type="HC3").f_test(np.eye(4)[1:3])

    assert corrreg.reg_terms(DATA.score, DATA, "arm + age", "hc3").rows[1][1:] == close(
        [2, test.fvalue, test.pvalue]
    )


def test_term_tests_do_not_depend_on_offsets():
    far = DATA.assign(age=DATA.age + 1e9, score=(DATA.score * 64).round() + 1e9)
    near = DATA.assign(score=far.score - 1e9)

    for model in "age^4 + arm", "sex * age^2 + race", "age * race":
        found, expected = (corrreg.reg_terms(d.score, d, model).rows for d in (far, near))
        assert [row[2] or 0 for row in found[1:]] == close([row[2] or 0 for row in expected[1:]])


@pytest.mark.filterwarnings("ignore:The design matrix")
def test_a_term_counts_only_for_what_the_others_cannot_supply():
    data = DATA.assign(ward=DATA.arm + DATA.sex)
    rows = corrreg.reg_terms(data.score, data, "arm + ward").rows

    assert rows[1] == ["arm", 0, NA, NA]
    assert rows[2][1:] == dropped("score ~ ward", "score ~ arm", data)


@pytest.mark.parametrize("empty", [("high", "F"), ("low", "F"), ("placebo", "M")])
def test_an_empty_cell_of_an_interaction_has_no_prediction(empty):
    data = DATA[(DATA.arm != empty[0]) | (DATA.sex != empty[1])]
    means = data.groupby(["arm", "sex"]).score.mean()
    new = [["arm", "sex"], *map(list, means.index), list(empty)]

    assert corrreg.reg_beta(data.score, data, "arm * sex").rows[0].count(NA) == 1
    assert corrreg.reg_terms(data.score, data, "arm * sex").rows[3][1] == 1
    *found, missing = corrreg.reg_predict(data.score, data, new, "arm * sex").rows[1:]
    assert ([row[0] for row in found], missing) == (close(means), [NA])
    assert "#N/A" in refusal(corrreg.reg_predict, data.score, data, empty, "arm * sex")


def test_a_power_stands_when_its_first_power_is_redundant():
    data = DATA.assign(months=12 * DATA.age)
    constant, months, square = smf.ols("score ~ months + I(age**2)", data).fit().params

    assert by_heading(corrreg.reg_table(data.score, data, "months + age^2"))["estimate"] == [
        *map(close, (constant, months)),
        NA,
        close(square),
    ]


def test_a_power_of_a_two_valued_column_is_redundant():
    assert corrreg.reg_beta(DATA.score, DATA, "event^2 + age").rows[0][1] == NA


@settings(max_examples=20)
@given(st.integers(0, 10_000), st.sampled_from([0, 2000, 1e9]))
def test_products_keep_13_digits_far_from_zero(seed, offset):
    random = np.random.default_rng(seed)
    (a, b), y, g = offset + random.normal(size=(2, 20)), random.normal(size=20), np.arange(20) % 2
    design = [
        [1, v, u, u * u, w, w * u, w * u * u, v * u]
        for u, v, w in zip(map(Fraction, a), map(Fraction, b), g.tolist(), strict=True)
    ]
    estimates, errors, _ = exact.least_squares(design, y)

    table = by_heading(
        corrreg.reg_table(y, np.c_[a, b, g], "x2 + x1^2 + category(x3) * x1^2 + x2 * x1")
    )
    assert [*table["estimate"], *table["se"]] == pytest.approx(estimates + errors, rel=1e-13, abs=0)


def slope(fit, sex):
    return contrast(fit, {0: sex, 1: 41}, {0: sex, 1: 40})


def test_a_groups_slope_and_the_difference_at_the_mean():
    data = DATA.assign(centred=DATA.age - DATA.age.mean())
    theirs = smf.ols("score ~ C(sex, Treatment('M')) * centred + dose", data).fit()
    fit = fitted("sex * age + dose")

    assert slope(fit, sex=1)[:2] == close([theirs.params.iloc[2], theirs.bse.iloc[2]])
    assert contrast(fit, {0: 0}, {0: 1})[:2] == close([theirs.params.iloc[1], theirs.bse.iloc[1]])
    assert contrast(fitted("ln(dose)"), {0: np.e}, {0: 1}).estimate == close(
        np.polyfit(np.log(DATA.dose), DATA.score, 1)[0]
    )


def test_a_group_with_one_value_of_x_has_no_slope():
    fit = fitted("sex * age", DATA.assign(age=DATA.age.where(DATA.sex == "F", 40)))

    assert np.isnan(slope(fit, sex=1).estimate)
    assert not np.isnan(slope(fit, sex=0).estimate)
