"""Firth, Poisson, ordinal, Cox and mixed models, against statsmodels and by brute force."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from scipy import optimize, special, stats
from statsmodels.miscmodels.ordinal_model import OrderedModel
from statsmodels.tools.numdiff import approx_fprime

import corrreg
from corrreg.data.cells.arguments import read_model, read_regression
from corrreg.stats.models.families.separation import Separation
from corrreg.stats.models.inference import coefficients, contrast
from tests.support.trial import by_heading, close, refusal

SEEDS = range(4)
TERMS = "arm + age + dose + total"
"""`total` is the sum of the two before it, so it is redundant."""
MODELS = {
    "firth": ("died", "firth: {}"),
    "poisson": ("visits", "poisson: {} + exposure(years)"),
    "ordinal": ("grade", "ordinal: {}"),
    "cox": ("time", "cox: event(died) + {}"),
    "random": ("score", "{} + random(ward)"),
}


def study(seed, n=90):
    """Made-up patients with tied times, and gaps in age."""
    random = np.random.default_rng(seed)
    data = pd.DataFrame(
        {
            "ward": random.integers(0, 18, n),
            "arm": random.choice(["a", "b", "c"], n),
            "age": random.normal(55, 12, n).round(),
            "dose": random.integers(0, 9, n) / 4,
            "years": random.uniform(0.5, 3, n),
        }
    )
    signal = 0.03 * (data.age - 55) + 0.6 * (data.arm == "b") + random.normal(0, 0.6, 18)[data.ward]
    data["visits"] = random.poisson(data.years * np.exp(signal))
    data["grade"] = np.digitize(signal + random.logistic(size=n), [-1, 0.3, 1.5])
    data["time"] = (random.exponential(8, n) / np.exp(signal)).round()
    data["died"] = 1 * (signal + random.logistic(size=n) > -0.5)
    data["score"] = 20 + 2 * signal + random.normal(size=n)
    data.loc[random.choice(n, 4), "age"] = np.nan
    return data.assign(total=data.age + data.dose)


DATA = study(0)


def call(function, family, data=DATA, terms=TERMS, *options):
    y, model = MODELS[family]
    return function(data[y], data, model.format(terms), *options)


def estimates(family, data, terms=TERMS):
    """The table's columns, without the redundant row."""
    table = call(corrreg.reg_table, family, data, terms)
    lost = [row[0] for row in table.rows if isinstance(row[1], corrreg.CellError)]
    assert lost == ["total"]
    return by_heading(corrreg.Table([row for row in table.rows if row[0] != "total"]))


def complete(data):
    """The complete rows, and their design with no constant."""
    rows = data.dropna()
    return rows, np.column_stack([rows.arm == "b", rows.arm == "c", rows.age, rows.dose]) * 1.0


def left_out_shifts(x, residuals, groups):
    """How far least squares moves without each group, by fitting again."""
    others = (np.asarray(groups) != group for group in np.unique(groups))
    return np.array([np.linalg.lstsq(x[rows], residuals[rows])[0] for rows in others])


def sandwich_errors(bread, scores, groups):
    totals = pd.DataFrame(scores).groupby(np.asarray(groups)).sum().to_numpy()
    return np.linalg.norm(totals @ bread, axis=0) * np.sqrt(len(totals) / (len(totals) - 1))


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("cluster", ["", " + cluster(ward)"])
def test_poisson_agrees_with_statsmodels_and_its_errors_with_refitting(seed, cluster):
    rows, x = complete(data := study(seed))
    model = sm.GLM(rows.visits, sm.add_constant(x), sm.families.Poisson(), exposure=rows.years)
    fit, groups = model.fit(tol=1e-13), rows.ward if cluster else rows.index
    weighted = model.exog * np.sqrt(np.asarray(fit.mu))[:, None]
    se = np.linalg.norm(left_out_shifts(weighted, fit.resid_pearson.to_numpy(), groups), axis=0)
    df = rows.ward.nunique() - 1 if cluster else fit.df_resid

    table = estimates("poisson", data, TERMS + cluster)
    assert (table["estimate"], table["se"]) == (close(fit.params, 1e-7), close(se, 1e-7))
    assert table["p"] == close(2 * stats.t.sf(np.abs(fit.params / se), df), 1e-6)
    assert table["rate_ratio"] == close(np.exp(fit.params), 1e-7)
    summary = dict(call(corrreg.reg_fit, "poisson", data).rows)
    assert [summary["deviance"], summary["dispersion"]] == close(
        [fit.deviance, fit.pearson_chi2 / fit.df_resid]
    )


def test_poisson_predicts_a_rate_and_has_deviance_residuals():
    rows, x = complete(DATA)
    fit = sm.GLM(rows.visits, sm.add_constant(x), sm.families.Poisson(), exposure=rows.years).fit()
    model = MODELS["poisson"][1].format(TERMS)
    cases = by_heading(corrreg.reg_residuals(rows.visits, rows, model))

    assert corrreg.reg_predict(rows.visits, rows, rows, model).rows == [
        [close(rate, 1e-6)] for rate in fit.mu / rows.years
    ]
    assert cases["fitted"] == close(fit.mu, 1e-6)
    assert cases["residual"] == close(fit.resid_deviance, 1e-5)


@pytest.mark.parametrize("seed", range(8))
def test_a_level_with_one_row_leaves_poisson_the_models_own_errors(seed):
    data = study(seed, 40).assign(alone=lambda d: 1 * (d.index == d.visits.argmax()))

    assert call(corrreg.reg_table, "poisson", data, "dose + alone").rows[0][3] == "z"


def test_two_rates_have_the_models_own_errors():
    table = by_heading(
        corrreg.reg_table([41, 15], [[0, 2800], [1, 1900]], "poisson: x1 + exposure(x2)")
    )

    assert table["rate_ratio"][1] == close(15 / 1900 / (41 / 2800))
    assert table["z"][1] == close(np.log(table["rate_ratio"][1]) / np.sqrt(1 / 41 + 1 / 15))


def test_poisson_on_yes_and_no_gives_the_risk_ratio():
    y, x = ["no", "yes", "no", "yes"], [["a", 80], ["a", 20], ["b", 55], ["b", 45]]
    fit = read_regression(y, x, read_model("poisson: frequency(x2)")).fit()

    assert (fit.measure, fit.event, fit.n) == ("risk ratio", "yes", 200)
    assert np.exp(fit.estimates[1]) == close(45 / 20)
    assert corrreg.reg_beta(y, x, "poisson(no): frequency(x2)") == close(np.log(55 / 80))


@pytest.mark.parametrize("seed", SEEDS)
def test_ordinal_agrees_with_statsmodels(seed):
    rows, x = complete(data := study(seed))
    model = OrderedModel(rows.grade.to_numpy(), x - x.mean(axis=0), distr="logit")
    fit = model.fit(method="newton", disp=0)
    cuts = model.transform_threshold_params(fit.params)[1:-1] + x.mean(axis=0) @ fit.params[:4]
    robust = sandwich_errors(fit.cov_params(), model.score_obs(fit.params), rows.ward)

    table = estimates("ordinal", data)
    assert table["term"][4:] == ["0|1", "1|2", "2|3"]
    assert table["odds_ratio"][4:] == [None] * 3
    assert table["estimate"] == pytest.approx([*fit.params[:4], *cuts], abs=1e-5)
    assert table["se"][:4] == close(fit.bse[:4], 1e-4)
    assert estimates("ordinal", data, TERMS + "+ cluster(ward)")["se"][:4] == close(
        robust[:4], 1e-4
    )
    assert dict(call(corrreg.reg_fit, "ordinal", data).rows)["statistic"] == close(fit.llr, 1e-6)
    np.testing.assert_allclose(
        corrreg.reg_predict(rows.grade, rows, rows, f"ordinal: {TERMS}").rows,
        fit.predict(),
        atol=1e-6,
    )


def test_fifty_levels_can_be_fitted():
    grades = (DATA.score.rank() * 50 // (len(DATA) + 1)).to_numpy()
    predicted = np.array(corrreg.reg_predict(grades, DATA.dose, [0, 2], "ordinal").rows)

    assert predicted.shape == (2, 50)
    assert predicted.sum(axis=1).tolist() == close([1, 1])


def test_an_ordinal_model_of_two_levels_is_logistic():
    for terms in "age + arm", "age + cluster(ward)":
        constant, *slopes = corrreg.reg_table(DATA.died, DATA, f"logistic: {terms}").rows[1:]
        *found, cut = corrreg.reg_table(DATA.died, DATA, f"ordinal: {terms}").rows[1:]
        same = slice(1, 2 if "cluster" in terms else 3)

        assert [row[same] for row in found] == [close(row[same]) for row in slopes]
        assert np.abs(cut[same]).tolist() == close(np.abs(constant[same]))


def test_brants_test_follows_its_definition():
    rows, x = complete(DATA)
    x = sm.add_constant(x)
    fits = [sm.Logit(rows.grade > cut, x).fit(disp=0) for cut in range(3)]
    p, v = [fit.predict() for fit in fits], [fit.cov_params().to_numpy() for fit in fits]
    covariance = np.block(
        [
            [(v[i] @ (x.T * (p[max(i, j)] - p[i] * p[j])) @ x @ v[j])[1:, 1:] for j in range(3)]
            for i in range(3)
        ]
    )
    d = np.kron([[1, -1, 0], [1, 0, -1]], np.identity(4))
    gaps = d @ np.concatenate([fit.params.to_numpy()[1:] for fit in fits])
    statistic = gaps @ np.linalg.solve(d @ covariance @ d.T, gaps)

    assert call(corrreg.reg_checks, "ordinal").rows[1][:3] == [
        "proportional_odds",
        close(statistic, 1e-6),
        close(stats.chi2.sf(statistic, 8), 1e-6),
    ]


@pytest.mark.parametrize(
    ("labels", "model", "first"),
    [
        (["1_none", "2_some", "3_much", "10_all"], "ordinal", "1_none|2_some"),
        ([0, "1+", "2+", "3+"], "ordinal", "0|1+"),
        (["none", "Some", "a, b", "all"], "ordinal(NONE; some; unseen; [a, b]; all)", "none|Some"),
        ([-1, 0.3, 1e3, 1e20], "ordinal", "-1|0.3"),
        ([9, 3, 2, 1], "ordinal(9, 3, 2, 1)", "9|3"),
    ],
)
def test_levels_order_themselves_or_as_listed(labels, model, first):
    table = corrreg.reg_table([labels[grade] for grade in DATA.grade], DATA.dose, model).rows

    assert table[1][1] == close(corrreg.reg_beta(DATA.grade, DATA.dose, "ordinal"))
    assert (len(table), table[2][0]) == (5, first)


@pytest.mark.parametrize("seed", SEEDS)
def test_cox_agrees_with_statsmodels(seed):
    rows, x = complete(data := study(seed))
    fit = sm.PHReg(rows.time, x, rows.died, ties="efron").fit()
    without_arm = sm.PHReg(rows.time, x[:, 2:], rows.died, ties="efron").fit()
    time, died, risk = rows.time.to_numpy(), rows.died.to_numpy() == 1, (x @ fit.params).round(9)
    outlived = died[:, None] & ((time > time[:, None]) | ((time == time[:, None]) & ~died))

    table = estimates("cox", data)
    assert (table["estimate"], table["se"]) == (close(fit.params, 1e-6), close(fit.bse, 1e-6))
    assert call(corrreg.reg_terms, "cox", data).rows[1][2] == close(2 * (fit.llf - without_arm.llf))
    assert dict(call(corrreg.reg_fit, "cox", data).rows)["concordance"] == close(
        (1 + np.sign(risk[:, None] - risk)[outlived].mean()) / 2
    )


def test_clustered_cox_errors_follow_from_each_rows_share_of_the_score():
    rows, x = complete(DATA)
    time, died = rows.time.to_numpy(), rows.died.to_numpy() == 1
    fit = sm.PHReg(time, x, died, ties="efron").fit()

    def score(weights):
        risks, total = weights * np.exp((x - x.mean(axis=0)) @ fit.params), weights[died] @ x[died]
        for tied in (died & (time == t) for t in np.unique(time[died])):
            for share in np.arange(tied.sum()) / tied.sum():
                at_risk = risks * ((time >= time[tied][0]) - share * tied)
                total -= weights[tied].mean() * at_risk @ x / at_risk.sum()
        return total

    shares = approx_fprime(np.ones(len(x)), score, 1e-4, centered=True).T

    assert estimates("cox", DATA, TERMS + " + cluster(ward)")["se"] == close(
        sandwich_errors(fit.cov_params(), shares, rows.ward), 1e-5
    )


@pytest.mark.parametrize("family", ["ordinal", "cox", "poisson"])
def test_a_coefficient_that_rests_on_one_cluster_has_no_error(family):
    data = DATA.assign(alone=1 * (DATA.ward == DATA.ward.mode()[0]))
    table = by_heading(call(corrreg.reg_table, family, data, "alone + age + cluster(ward)"))

    undefined = [
        term for term, se in zip(table["term"], table["se"], strict=True) if type(se) is not float
    ]
    assert undefined == ["alone"]


@pytest.mark.parametrize(
    ("labels", "term"),
    [
        (["alive", "alive", "dead"], "event(died)"),
        ([False, False, True], "event(died)"),
        ([1, 1, 0], "event(died, 0)"),
        ([1, 3, 2], "event(died, 2)"),
        ([0, "lost", 1], "event(died, 1)"),
        (["lost", 0, "relapse"], "event(died; Relapse)"),
    ],
)
def test_every_value_but_the_event_is_censored(labels, term):
    status = [labels[2 if died else i % 2] for i, died in enumerate(DATA.died)]

    assert corrreg.reg_beta(DATA.time, DATA.assign(died=status), f"cox: {term} + age") == close(
        call(corrreg.reg_beta, "cox", DATA, "age")
    )


def test_no_time_need_be_censored():
    fit = sm.PHReg(DATA.time, DATA[["dose"]], ties="efron").fit()

    assert call(corrreg.reg_beta, "cox", DATA.assign(died="yes"), "dose") == close(fit.params[0])


@pytest.mark.parametrize("seed", SEEDS)
def test_a_random_intercept_agrees_with_statsmodels_and_its_errors_with_refitting(seed):
    rows, x = complete(data := study(seed))
    x, summary = sm.add_constant(x), dict(call(corrreg.reg_fit, "random", data).rows)
    fit = sm.MixedLM(rows.score.to_numpy(), x, rows.ward).fit(method="bfgs", gtol=1e-7)
    between = fit.cov_re[0, 0]
    same_ward = rows.ward.to_numpy()[:, None] == rows.ward.to_numpy()
    whiten = np.linalg.inv(
        np.linalg.cholesky(np.identity(len(x)) + between / fit.scale * same_ward)
    )
    shifts = left_out_shifts(whiten @ x, whiten @ (rows.score - x @ fit.fe_params), rows.ward)

    table = estimates("random", data)
    assert table["estimate"] == close(fit.fe_params, 1e-4)
    assert table["se"] == close(np.linalg.norm(shifts, axis=0), 1e-4)
    assert [summary["icc"], summary["s"] ** 2] == close(
        [between / (between + fit.scale), between + fit.scale], 1e-4
    )


def test_a_prediction_interval_under_random_is_for_a_new_subject():
    args = DATA.score, DATA, DATA.head(1), "dose + random(ward)"
    (fitted, _, mean_high), (_, _, high) = (
        corrreg.reg_predict(*args, interval).rows[0] for interval in ("confidence", "prediction")
    )
    margin = stats.t.ppf(0.975, DATA.ward.nunique() - 1) * corrreg.reg_s(*args[:2], args[3])

    assert high - fitted == close(np.hypot(mean_high - fitted, margin))


def test_with_no_variance_between_subjects_random_is_cluster():
    level = DATA.score - DATA.score.groupby(DATA.ward).transform("mean")
    for y, x in (level, DATA), (DATA.score, DATA.assign(ward=DATA.index)):
        mixed, plain = (corrreg.reg_table(y, x, f"dose + {t}(ward)") for t in ("random", "cluster"))

        assert mixed.rows[2][1:] == close(plain.rows[2][1:])


def penalized_log_likelihood(b, x, y):
    p = special.expit(x @ b)
    penalty = np.linalg.slogdet((x.T * p * (1 - p)) @ x)[1] / 2
    return special.log_expit((2 * y - 1) * (x @ b)).sum() + penalty


@pytest.mark.parametrize("is_separated", [False, True])
def test_firth_agrees_with_a_search_of_the_penalized_likelihood(is_separated):
    random = np.random.default_rng(3)
    x = sm.add_constant(random.normal(size=(25, 2)))
    y = 1 * (x[:, 1] + (0 if is_separated else random.logistic(size=25)) > 0.7)

    def most(held=None):
        def loss(b):
            return -penalized_log_likelihood(b if held is None else np.insert(b, 1, held), x, y)

        # Far from the estimate, the penalized likelihood has more than one peak.
        size = 2 + (held is None)
        starts = random.normal(0, 1 + abs(held or 0) / 2, (400, size))
        return optimize.minimize(loss, min(starts, key=loss), tol=1e-9)

    best, table = most(), by_heading(corrreg.reg_table(y, x[:, 1:], "firth", 0.9))
    lost = [
        2 * (most(held).fun - best.fun) for held in (0, table["ci_low"][1], table["ci_high"][1])
    ]

    assert table["estimate"] == pytest.approx(best.x, abs=1e-4)
    assert lost == close([table["z"][1] ** 2, *[stats.chi2.ppf(0.9, 1)] * 2], 1e-6)
    assert corrreg.reg_terms(y, x[:, 1:], "firth").rows[1][3] == close(table["p"][1])


def test_firth_adds_a_half_to_each_cell_of_a_table():
    y, x = [1, 0, 1, 0], [[1, 0], [1, 40], [0, 12], [0, 28]]

    assert corrreg.reg_beta(y, x, "firth: frequency(x2)") == close(np.log(0.5 / 40.5 / 12.5 * 28.5))


@pytest.mark.parametrize("family", MODELS)
def test_a_contrast_or_slope_that_is_one_coefficient_has_its_interval(family):
    y, model = MODELS[family]
    fit = read_regression(DATA[y], DATA, read_model(model.format("arm + age"))).fit()
    *_, arm, age = coefficients(fit).values()

    assert list(contrast(fit, {0: 2}, {0: 0})) == close(arm, 1e-6)
    assert list(contrast(fit, {1: 41}, {1: 40})) == close(age, 1e-6)


@pytest.mark.parametrize("family", MODELS)
@pytest.mark.parametrize("age", [DATA.age * 1e-6, DATA.age + 1e9], ids=["scaled", "shifted"])
def test_the_unit_and_origin_of_x_change_no_test(family, age):
    for function in corrreg.reg_terms, corrreg.reg_checks:
        found, usual = (
            by_heading(call(function, family, data, "arm * age + dose"))["p"]
            for data in (DATA.assign(age=age), DATA)
        )

        assert found == [p and close(p, 1e-5) for p in usual]


@pytest.mark.parametrize("family", MODELS)
def test_a_frequency_is_the_row_repeated(family):
    data = DATA.assign(count=np.arange(len(DATA)) % 3)
    repeated = data.loc[data.index.repeat(data["count"])]
    found = call(corrreg.reg_table, family, data, "age + frequency(count)").rows[1:]

    assert [row[1:7] for row in found] == [
        close(row[1:7]) for row in call(corrreg.reg_table, family, repeated, "age").rows[1:]
    ]


def test_residuals_with_a_frequency_stay_beside_their_rows():
    x = [[1, 2], [2, 0], [3, 1], [4, 3]]
    slope_, a = np.polyfit([1, 1, 3, 4, 4, 4], [5, 5, 6, 9, 9, 9], 1)

    fitted = [row[0] for row in corrreg.reg_residuals([5, 7, 6, 9], x, "frequency(x2)").rows]
    assert fitted == [close(a + slope_), None, close(a + 3 * slope_), close(a + 4 * slope_)]


def test_the_means_of_a_model_of_ln_y_are_geometric():
    rows = DATA.dropna()
    fit = smf.ols("np.log(score) ~ C(arm, Treatment('b')) + age", rows).fit(
        cov_type="HC3", use_t=True
    )
    first = fit.t_test([1, 0, 0, rows.age.mean()])
    model = "exp: category(arm, b) + age"

    b, a, _ = corrreg.reg_means(DATA.score, DATA, "ARM", model, 0.9, "hc3").rows[1:]
    assert b[:2] == ["b", sum(rows.arm == "b")]
    assert b[2:5] == close(np.exp([*first.effect, *first.conf_int(0.1)[0]]))
    assert b[5:] + a[5:8] == [None] * 9
    assert a[8:] == close(np.exp([fit.params.iloc[1], *fit.conf_int(0.1).iloc[1]]))


def test_a_mean_that_needs_an_empty_cell_is_not_given():
    data = DATA[(DATA.arm != "c") | (DATA.died == 0)]
    rows = corrreg.reg_means(data.score, data, "died", "arm * died").rows

    assert [type(row[2]) for row in rows[1:]] == [float, corrreg.CellError]


def with_value(column, value, row=6):
    values = DATA[column].tolist()
    values[row] = value
    return DATA.assign(**{column: values})


@pytest.mark.parametrize(
    ("family", "data", "terms", "message"),
    [
        ("cox", with_value("time", -2), "dose", "#NUM! row 7 of time holds -2. A time cannot"),
        ("cox", DATA.assign(died=0), "dose", "#DIV/0! There are no events at all: died is 0"),
        ("cox", DATA.assign(died=DATA.died + 1), "dose", "as in event(died, 2)"),
        ("cox", DATA.assign(died=DATA.died * (DATA.arm != "c")), "arm", "row with arm = c"),
        ("cox", DATA.assign(time=DATA.time + 999 * (DATA.arm == "b")), "arm", "arm: b vs a separ"),
        ("cox", DATA.assign(time=DATA.age), "dose + age", "#DIV/0! age separates"),
        ("cox", DATA, "dose + exposure(years)", "#VALUE! The cox model cannot have exposure()"),
        ("poisson", with_value("visits", -1), "dose", "#NUM! row 7 of visits holds -1. A count"),
        ("poisson", with_value("years", 0), "dose", "#NUM! row 7 of years holds 0. An exposure"),
        ("poisson", DATA.assign(years="long"), "dose", "#VALUE! years holds words"),
        ("poisson", DATA.assign(visits=0), "dose", "#DIV/0! There are no events at all"),
        (
            "poisson",
            DATA.assign(visits=1 * (DATA.arm != "a")),
            "arm",
            "0 in every row with arm = a",
        ),
        ("poisson", DATA.assign(visits=1 * (DATA.dose == 2)), "dose", "#DIV/0! dose separates"),
        ("ordinal", DATA.assign(grade=DATA.arm), "dose", "#VALUE! grade holds words, and nothing"),
        ("ordinal", DATA.assign(grade=DATA.score), "dose", "#NUM! grade has 90 different values"),
        ("ordinal", DATA.assign(grade=DATA.dose // 1), "dose", "#DIV/0! dose separates"),
        ("ordinal", DATA.assign(grade=DATA.grade * (DATA.arm != "c")), "arm", "row with arm = c"),
        ("ordinal", DATA.assign(grade=1), "dose", "#DIV/0! grade has the same value"),
        ("firth", DATA, "dose + cluster(ward)", "#VALUE! The firth model cannot have cluster()"),
        ("firth", with_value("grade", 1.5), "dose + frequency(grade)", "row 7 of grade holds 1.5"),
        ("firth", DATA.assign(n=1e6), "dose + frequency(n)", "#NUM! The frequencies in n add up"),
        ("random", DATA, "dose + cluster(ward)", "#VALUE! A model can have cluster() or random()"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_is_named_by_the_error_and_by_data_check(family, data, terms, message):
    y, model = MODELS[family]
    found = refusal(call, corrreg.reg_table, family, data, terms)

    assert message in found
    assert [found.partition(" ")[2]] in corrreg.data_check(
        data[y], data, "en", model.format(terms)
    ).rows


@pytest.mark.parametrize(
    ("function", "y", "options", "message"),
    [
        (corrreg.reg_table, "time", ["cox: age"], "needs the column that says whether"),
        (corrreg.reg_table, "arm", ["ordinal(a, c): age"], "holds 'b', which is not among"),
        (corrreg.reg_table, "arm", ["ordinal(a, b, c, A): age"], "lists the level 'A' twice"),
        (corrreg.reg_table, "time", ["cox: event(died, 7) + age"], "'7' is not a level of died"),
        (corrreg.reg_a, "time", ["cox: event(died) + age"], "A Cox model compares"),
        (corrreg.reg_predict, "time", [DATA, "cox: event(died) + age"], "A Cox model compares"),
        (corrreg.reg_residuals, "grade", ["ordinal: age"], "An ordinal model has"),
        (corrreg.reg_predict, "grade", [DATA, "ordinal: age", "confidence"], "An ordinal model"),
        (corrreg.reg_means, "grade", ["arm", "ordinal: arm"], "An ordinal model has"),
        (corrreg.reg_r2, "visits", ["poisson: age"], "A Poisson model has no R²"),
        (corrreg.reg_means, "score", ["age", "arm + age"], "age is a number"),
        (corrreg.reg_means, "score", ["dose", "arm + age"], "group must be one of arm, age"),
    ],
)
def test_what_a_model_does_not_define_is_refused(function, y, options, message):
    found = refusal(function, DATA[y], DATA, *options)

    assert found.startswith("#VALUE!")
    assert message in found


def test_data_check_says_what_a_family_does_not_define():
    lines = corrreg.data_check(DATA.time, DATA, "en", "cox: event(died) + dose").rows

    assert [line[:16] for (line,) in lines] == ["No problem found", "A Cox model comp"]


def is_unbounded(family, x, y, died):
    """By the definition, for one predictor: whether a slope of either sign never loses."""
    for z in x, -x:
        higher = z[:, None] - z
        if family == "poisson":
            margins = higher[y > 0]
        else:
            margins = higher[
                (y[:, None] <= y) & died[:, None] if family == "cox" else y[:, None] > y
            ]
        if margins.min() >= 0 and margins.max() > 0:
            return True
    return False


@pytest.mark.parametrize("family", ["poisson", "ordinal", "cox"])
def test_an_infinite_estimate_is_found_exactly_where_it_is(family):
    model, outcomes = "cox: event(x2) + x1" if family == "cox" else f"{family}: x1", set()
    for seed in range(60):
        random = np.random.default_rng(seed)
        x, died = (
            np.append([0, 2], random.integers(0, 4, 4)),
            np.append([1, 1], random.random(4) < 0.6),
        )
        y = np.append([0, 1], random.poisson(np.exp(x[2:] - 2.5)))
        try:
            corrreg.reg_table(y, np.column_stack([x + 1e9 * (seed % 2), died]), model)
        except Separation:
            outcomes.add((True, is_unbounded(family, x, y, died == 1)))
        else:
            outcomes.add((False, is_unbounded(family, x, y, died == 1)))

    assert outcomes == {(True, True), (False, False)}
