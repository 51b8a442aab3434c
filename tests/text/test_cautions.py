"""Warnings, and advice that can be followed."""

import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import corrreg
from tests.support.cases import textbook_columns


def advised(text):
    return re.findall(r'Try the model "(.*?)"\.', text)


def verdicts(*args):
    return {row[0]: row[3] for row in corrreg.reg_checks(*args).rows[1:]}


@pytest.mark.parametrize(
    ("truth", "model", "better"),
    [
        ("(age - 55) ** 2 / 9", "age + sex", "age^2 + sex"),
        ("(age - 55) ** 3 / 99 + age * 2", "poly2: age", "age^3"),
        ("40 * log(dose)", "smoker + dose", "smoker + ln(dose)"),
    ],
)
def test_a_missed_curve_gets_the_model_that_made_the_data(trial, truth, model, better):
    y = trial.eval(truth) + np.random.default_rng(1).normal(size=160)

    assert advised(corrreg.reg_explain(y, trial, model)) == [better]
    assert advised(verdicts(y, trial, model)["linearity"]) == [better]
    assert advised(corrreg.reg_explain(y, trial, better)) == []


def test_no_logarithm_is_advised_for_a_column_with_a_zero_in_any_row():
    """Advice is tried on a sample of the rows, which is likely to miss any one of them."""
    x = np.linspace(1, 300, 100_000)
    y = np.log(x) + np.random.default_rng(1).normal(size=x.size) / 10
    x[0] = 0

    assert advised(verdicts(y, x)["linearity"]) == ["x^2"]


def test_a_skewed_outcome_is_sent_to_its_logarithm(trial):
    text = corrreg.reg_explain(trial.crp, trial, "dose + sex")

    assert [model.partition(":")[0] for model in advised(text)] == ["exp"]
    assert '"hc3"' in text


def test_a_predictor_that_shows_nothing_is_not_logged_along_with_the_outcome():
    random = np.random.default_rng(0)
    x = pd.DataFrame(random.uniform(20, 50, (80, 3)), columns=["a", "b", "c"])

    assert advised(corrreg.reg_explain(random.lognormal(0, 1, 80), x)) == ["exp: a + b + c"]


def test_the_mammals_are_sent_to_a_power_law():
    _, body, brain, *_ = textbook_columns("mammals")

    assert advised(corrreg.reg_explain(brain, body)) == [f"exp: ln({body[0][0]})"]


@pytest.mark.parametrize(("shift", "better"), [(0, "logistic: age"), (1, "logistic(2): age")])
def test_a_yes_or_no_outcome_is_sent_to_logistic_once(trial, shift, better):
    text = corrreg.reg_explain(trial.dead + shift, trial, "age")

    assert advised(text) == [better]
    assert "normally" not in text


def test_a_logistic_model_that_would_not_fit_is_not_advised():
    text = corrreg.reg_explain([0, 0, 0, 1, 1, 1], range(6))

    assert "only two values" in text
    assert advised(text) == []


def test_of_two_collinear_predictors_the_later_goes(trial):
    data = trial.assign(months=trial.age * 12 + trial.patient % 12)

    assert advised(corrreg.reg_explain(data.sbp, data, "age + months + sex")) == ["age + sex"]


@given(
    st.integers(0, 999),
    st.sampled_from(["a", "Weight (kg)", "log", "a + b", "x^2", "ż; [n]"]),
    st.sampled_from(
        ["", "exp", "origin", "c + ln(b)", "c * b + cluster(d)", "poly2: b", "power: b"]
    ),
)
def test_advised_text_fits_and_is_never_the_model_already_fitted(seed, heading, model):
    random = np.random.default_rng(seed)
    a, b = random.lognormal(0, 0.6, (2, 60))
    c = random.integers(0, 2, 60)
    x = pd.DataFrame({heading: a, "b": b, "c": np.where(c, "u", "v"), "d": np.arange(60) // 3})
    shapes = [a**2, np.log(b) + 4, a * b, c * b + 1, np.exp(b), 1 / a, (a > b) + 1.0]
    y = shapes[seed % 7] * (random.lognormal(0, 0.1, 60) if seed % 7 < 6 else 1)

    before = corrreg.reg_explain(y, x, model)

    for better in advised(before):
        assert corrreg.reg_explain(y, x, better).split(". ")[0] != before.split(". ")[0]


def test_a_row_takes_the_blame_for_the_curve_that_it_alone_makes():
    x, y = [*range(1, 13), 40], [1, 2.4, 2.7, 4, 5.3, 5.8, 7.1, 8, 8.6, 10.4, 11, 11.9, 5]
    text = corrreg.reg_explain(y, x)

    assert f"and {np.polyfit(x[:-1], y[:-1], 1)[0]:.3f} without it" in text
    assert f"Without it, r = {np.corrcoef(x[:-1], y[:-1])[0, 1]:.3f}" in corrreg.corr_explain(x, y)
    assert "only because of row 13" in verdicts(y, x)["linearity"]
    assert "misses a curve" not in text
    assert advised(text) == []


def test_several_outliers_share_a_sentence(trial):
    y = trial.sbp + 90 * trial.index.isin([4, 9])

    assert re.search(
        "Rows (5 and 10|10 and 5) are outliers", corrreg.reg_explain(y, trial, "age + sex")
    )


@pytest.mark.parametrize(
    ("rows", "treated", "phrases"),
    [
        (160, 20, ["160 rows from 40 clusters (patient)"]),
        (56, 7, ["only 14 clusters"]),
        (160, 7, ["under 8 clusters", "treated = 1 (7 clusters)"]),
        (160, 1, ["estimate for treated rests on a single cluster"]),
    ],
)
def test_clusters_are_counted_and_too_few_are_a_warning(trial, rows, treated, phrases):
    data = trial[:rows].assign(treated=trial.patient < treated)

    text = corrreg.reg_explain(data.sbp, data, "treated + cluster(patient)")

    assert [phrase for phrase in phrases if phrase not in text] == []


@pytest.mark.parametrize(("clusters", "treated"), [(14, 7), (15, 7), (15, 8), (16, 8)])
def test_the_warnings_end_at_15_clusters_and_at_8_for_each_value(trial, clusters, treated):
    data = trial[: 4 * clusters].assign(treated=trial.patient < treated)

    text = corrreg.reg_explain(data.sbp, data, "treated + cluster(patient)")

    assert ("under the usual 15" in text) == (clusters < 15)
    assert ("under 8 clusters" in text) == (clusters >= 15 and min(treated, clusters - treated) < 8)


@pytest.mark.parametrize(("events", "warns"), [(19, True), (20, False)])
def test_under_ten_events_for_each_coefficient_is_a_warning(trial, events, warns):
    text = corrreg.reg_explain(trial.index >= events, trial, "logistic: age + sex")

    assert ("only 9.5 events for each coefficient" in text) == ("the usual 10" in text) == warns


@pytest.mark.parametrize("language", ["en", "bg", "pl"])
def test_a_verdict_never_holds_half_of_a_model(trial, language):
    x = trial[["age", "dose"]].set_axis(["a" * 120, "b" * 120], axis=1)

    text = verdicts((trial.age - 55) ** 2 + trial.sbp, x, "", language)["linearity"]

    assert "REG_EXPLAIN" in text
    assert "…" not in text


def test_no_row_is_blamed_for_the_residuals_of_a_yes_no_outcome():
    text = corrreg.reg_explain([0] * 19 + [1], [*range(1, 11), *range(9), 5])

    assert "only two values" in text
    assert "only because of" not in text
