"""Cluster errors, against fitting again without each cluster."""

import tracemalloc

import numpy as np
import pytest
import statsmodels.formula.api as smf
from scipy import stats

import corrreg
from corrreg.data.cells.arguments import read_model, read_regression
from corrreg.stats.models.assumptions import essential_clusters, scarce_groups
from corrreg.stats.models.diagnosis import diagnose
from tests.support.cases import DIV0
from tests.support.trial import by_heading, close, refusal, trial

DATA = trial()
MODEL = "arm + sex * age + cluster(patient)"
FORMULA = "~ arm + sex + age + sex:age"


def by_refitting(fit, clusters):
    x, y = fit.model.exog, fit.model.endog
    changes = [
        np.linalg.lstsq(x[clusters != g], y[clusters != g])[0] - fit.params.to_numpy()
        for g in clusters.unique()
    ]
    return np.transpose(changes) @ changes


def diagnosis_of(data, model):
    return diagnose(read_regression(data.score, data, read_model(model)).fit())


def test_errors_tests_and_intervals_come_from_leaving_each_cluster_out():
    fit = smf.ols(f"score {FORMULA}", DATA).fit()
    b, covariance = fit.params.to_numpy(), by_refitting(fit, DATA.patient)
    se, margin = np.sqrt(covariance.diagonal()), stats.t.ppf(0.975, 39)

    def wald(part):
        f = b[part] @ np.linalg.solve(covariance[part, part], b[part]) / len(b[part])
        return close([f, stats.f.sf(f, len(b[part]), 39)])

    table = by_heading(corrreg.reg_table(DATA.score, DATA, MODEL, None, "hc3"))
    assert [*table["se"], *table["ci_high"]] == close([*se, *(b + margin * se)])
    assert table["p"] == close(2 * stats.t.sf(abs(b / se), 39))
    assert corrreg.reg_terms(DATA.score, DATA, MODEL).rows[1][2:] == wald(slice(1, 3))
    rows = corrreg.reg_fit(DATA.score, DATA, MODEL).rows
    assert [dict(rows)["f"], dict(rows)["p"]] == wald(slice(1, None))
    assert (dict(rows)["df_resid"], rows[-1]) == (39, ["clusters", 40])
    x = fit.model.exog[0]
    assert corrreg.reg_predict(DATA.score, DATA, DATA.head(1), MODEL, "confidence").rows[
        0
    ] == close(x @ b + np.array([0, -1, 1]) * margin * np.sqrt(x @ covariance @ x))


def test_a_logistic_fit_takes_one_newton_step_without_each_cluster():
    fit = smf.logit(f"event {FORMULA}", DATA).fit(disp=0, tol=1e-12)
    x, p = fit.model.exog, fit.predict()
    steps = [
        np.linalg.solve((x.T * p * (1 - p) * rest) @ x, x.T @ ((fit.model.endog - p) * rest))
        for rest in (DATA.patient.to_numpy() != g for g in range(40))
    ]
    table = by_heading(corrreg.reg_table(DATA.event, DATA, f"logistic: {MODEL}"))

    assert table["se"] == close(np.linalg.norm(steps, axis=0))
    assert table["p"] == close(2 * stats.t.sf(np.abs(table["t"]), 39))


def test_a_cluster_for_each_row_is_hc3():
    data = DATA.assign(row=DATA.index)

    assert by_heading(corrreg.reg_table(data.score, data, "arm + age + cluster(row)"))[
        "se"
    ] == close(smf.ols("score ~ arm + age", data).fit().HC3_se)


def test_clusters_may_be_words_and_a_row_needs_one():
    named = DATA.assign(patient=[f"P-{g:03}" if g else None for g in DATA.patient])
    rest = DATA[DATA.patient > 0]
    found, expected = (by_heading(corrreg.reg_table(d.score, d, MODEL)) for d in (named, rest))

    assert found["se"] == close(expected["se"])


def test_alone_it_leaves_every_other_column_a_predictor():
    table = corrreg.reg_table(
        DATA.score, DATA[["age", "patient", "score", "sex"]], "cluster(patient)"
    )

    assert by_heading(table)["term"] == ["constant", "age", "sex: M vs F"]


@pytest.mark.parametrize("patient", [0, DATA.patient.value_counts().idxmin()])
def test_a_coefficient_that_rests_on_one_cluster_has_no_error_and_the_others_stand(patient):
    data = DATA.assign(treated=1 * (DATA.patient == patient))
    model = "age + treated + cluster(patient)"
    se = np.sqrt(
        by_refitting(smf.ols("score ~ age + treated", data).fit(), data.patient).diagonal()
    )

    assert by_heading(corrreg.reg_table(data.score, data, model))["se"] == [
        *map(close, se[:2]),
        DIV0,
    ]
    assert corrreg.reg_terms(data.score, data, model).rows[2][2:] == [DIV0, DIV0]
    fit = diagnosis_of(data, model).fit
    assert [(name, c.name) for name, c in essential_clusters(fit)] == [(str(patient), "treated")]
    assert [(x.name, *rest) for x, *rest in scarce_groups(fit)] == [("treated", 1, 1)]
    assert (
        f"cluster {patient} alone" in corrreg.data_check(data.score, data, None, model).rows[0][0]
    )


def test_what_too_few_clusters_cannot_give():
    model = "age^2 + dose + cluster(race)"

    assert dict(corrreg.reg_fit(DATA.score, DATA, model).rows)["f"] == DIV0
    assert corrreg.reg_terms(DATA.score, DATA, model).rows[1][2] > 0
    assert "only 3 clusters" in corrreg.data_check(DATA.score, DATA, None, model).rows[0][0]
    assert "under the usual 15" in corrreg.reg_explain(DATA.score, DATA, model)
    assert "under the usual 15" not in corrreg.reg_explain(DATA.score, DATA, MODEL)
    assert "#DIV/0! race has" in refusal(corrreg.reg_table, DATA.score, DATA.assign(race=1), model)
    assert "#VALUE!" in refusal(corrreg.reg_predict, DATA.score, DATA, DATA, model, "prediction")


def test_no_check_has_a_p_and_a_curve_is_still_found():
    curved = DATA.assign(score=DATA.score + (DATA.age - 55) ** 2 / 100)
    straight, bent = (diagnosis_of(d, "age + cluster(patient)").checks for d in (DATA, curved))
    wider = smf.ols(
        "score ~ age + I(age**2) + I(age**3)", curved.assign(age=curved.age / 55 - 1)
    ).fit()
    b, covariance = wider.params.to_numpy()[2:], by_refitting(wider, curved.patient)[2:, 2:]

    assert {check.p for check in bent.values()} == {None}
    assert (straight["linearity"].warns, bent["linearity"].warns) == (False, True)
    assert bent["linearity"].statistic == close(b @ np.linalg.solve(covariance, b) / 2)


@pytest.mark.parametrize("clusters", [2, 10_000])
def test_memory_is_proportional_to_the_data(clusters):
    random = np.random.default_rng(0)
    data = np.c_[random.normal(size=(100_000, 4)), random.integers(0, clusters, 100_000)]
    corrreg.reg_table(data[:99, 0], data[:99], "cluster(x5)")
    tracemalloc.start()
    corrreg.reg_table(data[:, 0], data, "cluster(x5)")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()

    assert peak < 7 * data.nbytes
