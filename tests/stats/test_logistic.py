"""Logistic regression against statsmodels, and separation against a search of every line."""

from itertools import combinations

import numpy as np
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

import corrreg
from corrreg.stats.models.families.separation import Separation
from tests.support.trial import by_heading, close, refusal, trial

DATA = trial()
MODEL = "logistic: arm + age + ln(dose)"


def glm(terms="arm + age + np.log(dose)", data=DATA):
    model = smf.glm(f"event ~ {terms}", data, family=sm.families.Binomial())
    return model.fit(start_params=model.fit(tol=1e-13).params)


def test_the_table_agrees_with_statsmodels():
    fit, table = glm(), by_heading(corrreg.reg_table(DATA.event, DATA, MODEL, 0.9))
    ends = fit.conf_int(0.1).to_numpy().T
    figures = (
        fit.params,
        fit.bse,
        fit.tvalues,
        fit.pvalues,
        *ends,
        np.exp(fit.params),
        *np.exp(ends),
    )

    assert " ".join(table) == "term estimate se z p ci_low ci_high odds_ratio or_low or_high"
    np.testing.assert_allclose(list(table.values())[1:], figures, rtol=1e-8)
    assert corrreg.reg_a(DATA.event, DATA, MODEL) == close(fit.params.iloc[0])
    assert corrreg.reg_beta(DATA.event, DATA.age, "logistic") == close(glm("age").params.iloc[1])


def test_the_summary_agrees_with_statsmodels():
    fit, n = glm(), len(DATA)
    gain = fit.null_deviance - fit.deviance
    events, others = (fit.mu[DATA.event == value] for value in (1, 0))
    expected = {
        "n": n,
        "events": events.size,
        "r2": fit.pseudo_rsquared("cs") / (1 - np.exp(-fit.null_deviance / n)),
        "auc": stats.mannwhitneyu(events, others).statistic / events.size / others.size,
        "statistic": gain,
        "p": stats.chi2.sf(gain, 4),
        "df_model": 4,
        "deviance": fit.deviance,
        "null_deviance": fit.null_deviance,
        "aic": fit.aic,
    }

    assert corrreg.reg_fit(DATA.event, DATA, MODEL).rows[:-2] == [
        [k, close(v)] for k, v in expected.items()
    ]
    assert corrreg.reg_r2(DATA.event, DATA, MODEL) == close(expected["r2"])
    assert "#VALUE!" in refusal(corrreg.reg_s, DATA.event, DATA, MODEL)


def test_tied_probabilities_count_half_in_the_auc():
    y, x = [1] * 2 + [0] * 8 + [1] * 6 + [0] * 4, [0] * 10 + [1] * 10

    assert dict(corrreg.reg_fit(y, x, "logistic").rows)["auc"] == close((6 / 8 + 8 / 12) / 2)


def test_terms_are_tested_by_the_likelihood_ratio():
    gain = glm("age + np.log(dose)").deviance - glm().deviance

    assert corrreg.reg_terms(DATA.event, DATA, MODEL).rows[1] == [
        "arm",
        2,
        close(gain),
        close(stats.chi2.sf(gain, 2)),
    ]


def test_hc3_gives_z_and_walds_chi_square():
    fit = glm()
    leverage = fit.get_influence().hat_matrix_diag
    changes = (
        fit.model.exog
        @ fit.cov_params().to_numpy()
        * (fit.resid_response.to_numpy() / (1 - leverage))[:, None]
    )
    covariance, b = changes.T @ changes, fit.params.to_numpy()
    wald = b[1:3] @ np.linalg.solve(covariance[1:3, 1:3], b[1:3])

    table = by_heading(corrreg.reg_table(DATA.event, DATA, MODEL, None, "hc3"))
    assert table["z"] == close(b / np.sqrt(covariance.diagonal()))
    assert table["p"] == close(2 * stats.norm.sf(np.abs(table["z"])))
    assert corrreg.reg_terms(DATA.event, DATA, MODEL, "hc3").rows[1][2:] == close(
        [wald, stats.chi2.sf(wald, 2)]
    )


def test_predictions_and_residuals_agree_with_statsmodels():
    fit, cases = glm(), by_heading(corrreg.reg_residuals(DATA.event, DATA, MODEL))
    band = fit.get_prediction(DATA.head(3)).summary_frame().iloc[:, [0, 2, 3]]

    np.testing.assert_allclose(
        corrreg.reg_predict(DATA.event, DATA, DATA.head(3), MODEL, "confidence").rows,
        band,
        rtol=1e-8,
    )
    assert "#VALUE!" in refusal(corrreg.reg_predict, DATA.event, DATA, DATA, MODEL, "prediction")
    assert [*cases["fitted"], *cases["residual"]] == close([*fit.mu, *fit.resid_deviance])
    assert cases["leverage"] == close(fit.get_influence().hat_matrix_diag)
    h = np.array(cases["leverage"])
    assert np.square(cases["studentized"]).tolist() == close(
        fit.resid_deviance**2 + fit.resid_pearson**2 * h / (1 - h)
    )
    assert cases["cooks_d"] == close(fit.get_influence().cooks_distance[0])


def test_the_checks():
    fit = glm()
    wider = glm(
        "arm + age + np.log(dose) + square", DATA.assign(square=fit.predict(which="linear") ** 2)
    )
    checks = {row[0]: row[1:] for row in corrreg.reg_checks(DATA.event, DATA, MODEL).rows[1:]}
    few = corrreg.reg_checks(DATA.event[:60], DATA[:60], MODEL).rows[4]

    assert list(checks) == ["linearity", "collinearity", "influence", "events"]
    assert checks["linearity"][0] == close(fit.deviance - wider.deviance, 1e-6)
    assert checks["events"][0] == DATA.event.value_counts().min() / 4
    assert [row[-1].startswith("Warning") for row in (checks["events"], few)] == [False, True]


@pytest.mark.parametrize(
    ("other", "event", "model"),
    [
        (False, True, "logistic"),
        ("No", "YES", "logistic"),
        ("не", "Да", "logistic"),
        ("nie", "tak", "logistic"),
        ("0", "1", "logistic"),
        (2, 1, "logistic(1)"),
        (1, 0, "logistic(0)"),
        (True, False, "logistic(false)"),
        ("alive", "Dead", "logistic(dead)"),
        (0, "died", "logistic(died)"),
        (1.5, 0.5, "logistic(0,5)"),
    ],
)
def test_the_event_is_the_usual_or_the_named_one(other, event, model):
    y = [event if value else other for value in DATA.event]

    assert corrreg.reg_beta(y, DATA.age, model) == close(glm("age").params.iloc[1])


@pytest.mark.parametrize(
    ("values", "model", "message"),
    [
        ((1, 2), "logistic", "#VALUE! y holds 1, 2, and nothing shows"),
        (("home", "ward"), "logistic", "as in logistic(ward)"),
        (("yes", "unknown"), "logistic", "which is the event"),
        (("alive", "dead"), "logistic(died)", "#VALUE! 'died' is not a level of y"),
        ((0, 1, 2), "logistic(1)", "#VALUE! A logistic model needs a y with two values"),
        ((0, 1, 0, 1, 0, "?"), "logistic", "row 6 of y holds '?'"),
        ((1,), "logistic", "#DIV/0!"),
    ],
)
def test_any_other_outcome_is_refused(values, model, message):
    assert message in refusal(corrreg.reg_table, (list(values) * 12)[:12], range(12), model)


def test_y_among_the_columns_of_x_is_skipped():
    table = corrreg.reg_table(DATA.event, DATA[["event", "age"]], "logistic")

    assert by_heading(table)["term"] == ["constant", "age"]


@pytest.mark.parametrize(
    ("event", "model", "message"),
    [
        (DATA.age > 50, "sex + age", "age separates"),
        (DATA.event * (DATA.arm != "high"), "age + arm", "0 in every row with arm = high"),
        (DATA.event | (DATA.race == 2), "category(race)", "1 in every row with race = 2"),
        (DATA.event | (DATA.arm + DATA.sex == "lowM"), "arm * sex", "arm = low, sex = M"),
        (DATA.age > 30 + 10 * DATA.race, "dose + age + sex + race", "in age, race together"),
        (abs(DATA.age - 55) > 9, "age^2 + sex", "in age, age^2 together"),
    ],
)
def test_separation_names_its_cause(event, model, message):
    found = refusal(corrreg.reg_table, 1 * event, DATA, f"logistic: {model}")

    assert found.startswith("#DIV/0!")
    assert message in found


def is_separated(points, y):
    """In the plane, if any line separates, one through two of the points does."""
    for a, b in combinations(points, 2):
        sides = ((points - a) @ [b[1] - a[1], a[0] - b[0]]) * (2 * y - 1)
        if sides.any() and ((sides >= 0).all() or (sides <= 0).all()):
            return True
    return False


@settings(max_examples=150)
@given(st.integers(0, 10**6), st.sampled_from([0, 1e9]), st.sampled_from([1, 0.1, 1e-30]))
def test_separation_is_found_exactly_where_it_is(seed, offset, unit):
    random = np.random.default_rng(seed)
    points = np.vstack(
        [[[0, 0], [0, 1], [1, 0]], random.integers(-3, 4, (random.integers(3, 14), 2))]
    )
    y = 1 * (points @ random.normal(size=2) + random.logistic(size=len(points)) > 0)
    y[:2] = 0, 1
    try:
        corrreg.reg_table(y, points + offset if offset else points * unit, "logistic")
    except Separation:
        assert is_separated(points, y)
    else:
        assert not is_separated(points, y)


def test_predictors_near_a_billion_converge():
    far = corrreg.reg_table(DATA.event, DATA.assign(age=DATA.age + 1e9), "logistic: age + race")
    fit = glm("age + race")

    assert far.rows[2][1:3] == close([fit.params.iloc[1], fit.bse.iloc[1]])


def test_three_events_in_100000_rows_converge():
    x = np.random.default_rng(1).normal(size=100_000)
    y = np.isin(np.arange(x.size), x.argsort()[[-2, -30, -500]]) * 1.0
    fit = sm.Logit(y, sm.add_constant(x)).fit(disp=0, tol=1e-12)

    assert corrreg.reg_table(y, x, "logistic").rows[2][1:3] == close([fit.params[1], fit.bse[1]])


@pytest.mark.parametrize("far", [1e3, 1e6, 1e9])
def test_a_probability_of_1_at_a_far_row_is_not_separation(far):
    y, x = [0, 0, 1, 0, 1, 0, 1, 1], [1, 2, 3, 4, 5, 6, 7, 8]
    fit = sm.Logit(y, sm.add_constant(x)).fit(disp=0)

    assert corrreg.reg_table([*y, 1], [*x, far], "logistic").rows[2][1:3] == close(
        [fit.params[1], fit.bse[1]], 1e-6
    )


def test_the_slightest_overlap_is_fitted():
    y, x = np.array([0, 0, 1, 0, 1, 1]), np.array([1, 2, 3, 3 + 1e-7, 4, 5])
    fitted = np.array(corrreg.reg_predict(y, x, x, "logistic").rows)[:, 0]

    # At the maximum, the score is zero.
    assert [sum(y - fitted), (x - 3) @ (y - fitted)] == pytest.approx([0, 0], abs=1e-13)


def test_one_row_among_thousands_is_enough_to_overlap():
    x = np.append(np.linspace(-1, 1, 3000), 1e9)
    y = 1.0 * (x > 0)
    y[1503] = 0
    fit = sm.Logit(y[1400:1600], sm.add_constant(x[1400:1600])).fit(disp=0)

    assert corrreg.reg_beta(y, x, "logistic") == close(fit.params[1], 1e-6)


def test_a_step_that_overshoots_is_halved():
    """With few events, nearly all in a rare group, plain Newton steps leap away."""
    exposed = [1] * 10 + [0] * 5000
    y = [1] * 9 + [0, 1] + [0] * 4999

    assert corrreg.reg_beta(y, exposed, "logistic") == close(np.log(9 * 4999))
