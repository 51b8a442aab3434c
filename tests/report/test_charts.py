"""What a regression's charts draw, against statsmodels on the same rows."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from scipy import stats
from statsmodels.duration.survfunc import SurvfuncRight, survdiff

from tests.report.studies import ARM, figures_of, funnel, trial
from tests.support.data import textbook_rows
from tests.support.reports import Composed, rows_of


def with_deaths():
    return trial().assign(dead=lambda frame: (frame.died == "yes") * 1)


def test_the_forest_plot_draws_the_adjusted_intervals():
    frame = trial()
    fit = smf.ols(f"sbp ~ {ARM} + age", frame).fit()

    plot = Composed(rows_of(frame), "sbp", x=["arm", "age"], errors="classic").plots[0]

    rows = dict(plot.rows)
    assert rows["arm: high vs placebo"][:3] == pytest.approx(figures_of(fit, f"{ARM}[T.high]")[:3])
    assert rows["age, per 20"][:3] == pytest.approx(20 * np.array(figures_of(fit, "age")[:3]))
    assert plot.null == 0


def test_a_forest_plot_of_odds_ratios_has_its_null_line_at_one():
    frame = with_deaths()
    fit = smf.logit("dead ~ smokes + age", frame).fit(disp=0)

    plot = Composed(rows_of(frame), "died", x=["smokes", "age"]).plots[0]

    assert plot.null == 1
    assert plot.rows[0][1][:3] == pytest.approx(np.exp(figures_of(fit, "smokes")[:3]))


@pytest.mark.parametrize("errors", ["classic", "robust"])
def test_the_bands_and_predictions_are_those_of_the_errors_used(errors):
    frame, options = funnel(), {"cov_type": "HC3", "use_t": True} if errors == "robust" else {}
    fit = smf.ols("response ~ dose", frame).fit(**options)
    report = Composed(rows_of(frame), "response", errors=errors)

    def expected(at):
        found = fit.get_prediction(pd.DataFrame({"dose": at})).summary_frame()
        return found.drop(columns="mean_se").to_numpy()

    lines = report.plots[0].layers[-5:]
    assert np.transpose([line.y for line in lines]) == pytest.approx(expected(lines[0].x))
    assert (lines[0].x[0], lines[0].x[-1]) == (frame.dose.min(), frame.dose.max())
    predictions = np.array(report.rows("Predictions"), float)
    assert predictions[:, [1, 2, 3, 5, 6]] == pytest.approx(expected(predictions[:, 0]))


def test_a_yes_or_no_outcome_on_a_number_has_its_curve_and_its_roc_curve():
    frame = with_deaths()
    fit = smf.logit("dead ~ age", frame).fit(disp=0)

    plot, roc = Composed(rows_of(frame), "died", x=["age"]).plots

    *_cases, binned = plot.layers[:-3]
    lines = plot.layers[-3:]
    expected = fit.get_prediction(pd.DataFrame({"age": lines[0].x})).summary_frame()
    drawn = np.transpose([line.y for line in lines])
    assert drawn == pytest.approx(expected.drop(columns="se").to_numpy())
    shares = frame.dead.groupby(pd.qcut(frame.age, 6), observed=True).mean()
    assert binned.y == pytest.approx(shares.tolist())
    pairs = stats.mannwhitneyu(*(frame.age[frame.dead == dead] for dead in (1, 0))).statistic
    area = np.trapezoid(roc.layers[-1].y, roc.layers[-1].x)
    assert area == pytest.approx(pairs / frame.dead.value_counts().prod())


def test_groups_are_drawn_as_their_cases_and_means():
    frame = trial()[["arm", "sbp"]]
    fit = smf.ols("sbp ~ 0 + arm", frame).fit()

    plot = Composed(rows_of(frame), "sbp", errors="classic").plots[0]

    (series,) = plot.series
    assert plot.groups == ["placebo", "high", "low"]
    for arm, estimate, cases in zip(plot.groups, series.estimates, series.cases, strict=True):
        assert estimate[:3] == pytest.approx(figures_of(fit, f"arm[{arm}]")[:3])
        assert cases == frame.sbp[frame.arm == arm].tolist()


def test_survival_is_drawn_with_numbers_at_risk_and_the_log_rank_p():
    frame = with_deaths().assign(months=lambda f: f.age - 20)

    plot = Composed(rows_of(frame), "months", x=["arm"], event="died").plots[0]

    for curve in plot.curves:
        own = frame[frame.arm == curve.name]
        assert curve.survival == pytest.approx(SurvfuncRight(own.months, own.dead).surv_prob)
        assert curve.at_risk == [(own.months >= tick).sum() for tick in plot.ticks]
    assert plot.note == f"Log-rank p = {survdiff(frame.months, frame.dead, frame.arm)[1]:.3f}"


def test_an_ordered_outcome_is_drawn_as_stacked_bars_by_thirds_of_a_number():
    frame = trial()
    low, high = np.quantile(frame.age, [1 / 3, 2 / 3], method="lower")
    thirds = pd.cut(frame.age, [0, low, high, 100])

    plot = Composed(rows_of(frame), "stage", x=["age"], model="ordinal").plots[0]

    assert plot.groups == [f"age ≤ {low:g}", f"{low:g} < age ≤ {high:g}", f"age > {high:g}"]
    shares = pd.crosstab(thirds, frame.stage, normalize="index").to_numpy()
    assert np.array(plot.shares) == pytest.approx(shares)


def test_a_power_law_gives_a_ratio_for_each_doubling_on_logarithmic_axes():
    rows = textbook_rows("mammals")
    body, brain = np.log([row[1:3] for row in rows[1:]]).T

    report = Composed(rows, "brain_g", x=["body_kg"], model="power")

    ratio = report.entries("Ratio of geometric", "body_kg, per doubling")[0]
    assert ratio == pytest.approx(2 ** stats.linregress(body, brain).slope)
    assert (report.plots[0].x.scale, report.plots[0].y.scale) == ("log", "log")
    assert [float(row[0]) for row in report.rows("Predictions")] == [0.01, 0.1, 1, 10, 100, 1000]


def test_each_groups_line_has_its_confidence_band():
    frame = trial()[["smokes", "age", "sbp"]]
    fit = smf.ols("sbp ~ smokes * age", frame).fit()

    report = Composed(rows_of(frame), "sbp", x=["age"], by="smokes", errors="classic")

    *_others, low, high = report.plots[0].layers
    band = fit.get_prediction(pd.DataFrame({"age": low.x, "smokes": 1})).conf_int()
    assert np.transpose([low.y, high.y]) == pytest.approx(band)


def test_the_plots_of_residuals():
    frame = trial()[["age", "sbp"]]
    fit = smf.ols("sbp ~ age", frame).fit()

    _fit, spread, quantiles = (plot.layers[0] for plot in Composed(rows_of(frame), "sbp").plots)

    assert np.array([spread.x, spread.y]) == pytest.approx(np.array([fit.fittedvalues, fit.resid]))
    blom = stats.norm.ppf((stats.rankdata(quantiles.y, "ordinal") - 3 / 8) / (90 + 1 / 4))
    assert quantiles.x == pytest.approx(blom)
