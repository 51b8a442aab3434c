"""A regression's findings, tables and paragraphs, against statsmodels on the same rows."""

import re
import shlex

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from scipy import stats
from statsmodels.duration.hazard_regression import PHReg
from statsmodels.duration.survfunc import survdiff
from statsmodels.miscmodels.ordinal_model import OrderedModel
from statsmodels.stats.anova import anova_lm
from statsmodels.stats.multitest import multipletests
from statsmodels.stats.proportion import confint_proportions_2indep

from corrreg.errors import UserError
from tests.report.studies import ARM, figures_of, funnel, trial, visits
from tests.support.data import shared_json, textbook_rows
from tests.support.reports import Composed, rows_of

ROBUST = {"cov_type": "HC3", "use_t": True}


def two_arms():
    frame = trial()
    return frame[frame.arm != "low"].assign(dead=lambda f: (f.died == "yes") * 1)


def diverging_visits():
    frame = visits()
    return frame.assign(size=frame["size"] + 0.8 * (frame.age - 11) * (frame.sex == "boy"))


def test_nothing_is_adjusted_for_unless_it_is_named():
    frame = two_arms()
    means, sds = frame.groupby("arm").sbp.mean(), frame.groupby("arm").sbp.std()
    b, low, high, _p = figures_of(smf.ols(f"sbp ~ {ARM}", frame).fit(**ROBUST), f"{ARM}[T.high]")

    report = Composed(rows_of(frame), "sbp", x=["arm"])

    assert report.findings[0].replace("−", "-") == (
        f"Mean sbp was {means.high:.1f} (SD {sds.high:.1f}) with high and {means.placebo:.1f} "
        f"(SD {sds.placebo:.1f}) with placebo (mean difference {b:.1f}, 95% CI {low:.1f} to "
        f"{high:.1f}, p < 0.001). All 60 rows were analysed (30 with placebo and 30 with high)."
    )


def test_the_main_table_has_each_groups_result_and_crude_and_adjusted_estimates():
    frame, name = trial(), f"{ARM}[T.high]"
    crude, fit = (smf.ols(f"sbp ~ {ARM}{x}", frame).fit(**ROBUST) for x in ("", " + age"))
    own = frame.sbp[frame.arm == "high"]

    report = Composed(rows_of(frame), "sbp", x=["arm"], adjust=["age"])

    described = [30, own.mean(), own.std(), *own.quantile([0.5, 0.25, 0.75])]
    estimates = [*figures_of(crude, name)[:3], *figures_of(fit, name)[:3]]
    assert report.entries("Mean difference", "high") == pytest.approx(described + estimates)
    assert report.entries("Mean difference", "placebo")[-2:] == ["reference"] * 2
    overall = fit.wald_test(np.eye(4)[1:3], scalar=True).pvalue
    assert report.entries("Mean difference", "arm") == pytest.approx([overall])
    assert [row[0] for row in report.rows("Mean difference")] == ["arm", "placebo", "high", "low"]
    assert report.entries("Coefficients", "age")[:3] == pytest.approx(figures_of(fit, "age")[:3])
    assert f"estimates were −{-crude.params.iloc[1]:.1f} and" in report.findings[0]


def test_a_term_has_one_p_in_the_findings_the_table_and_the_paragraph():
    frame = two_arms()
    p = smf.logit("dead ~ smokes + age", frame).fit(disp=0).pvalues["smokes"]

    report = Composed(rows_of(frame), "died", x=["smokes"], adjust=["age"], model="logistic")

    assert report.entries("Odds ratio", "1")[-1] == pytest.approx(p)
    for text in report.findings[0], report.paragraph("Results"):
        assert re.findall(r"p = (0\.\d+)", text) == [f"{p:.3f}"]


def test_the_details_have_the_errors_used_and_the_classic_table():
    frame = funnel()
    robust, classic = (smf.ols("response ~ dose", frame).fit(**e) for e in (ROBUST, {}))

    report = Composed(rows_of(frame), "response")

    assert report.entries("Coefficients", "dose")[3] == pytest.approx(robust.bse.dose)
    assert report.entries("classic errors", "dose")[3] == pytest.approx(classic.bse.dose)
    assert f"p = {robust.pvalues.dose:.3f}" in report.findings[0]
    assert report.entries("Correlation", "Pearson r")[4] == pytest.approx(classic.pvalues.dose)
    assert "classic tests" in report.table("Correlation").note
    explained, left, total = (row[1:] for row in report.rows("Analysis of variance"))
    assert explained == pytest.approx(
        [classic.ess, 1, classic.ess, classic.fvalue, classic.f_pvalue]
    )
    assert left + total == pytest.approx([classic.ssr, 78, classic.scale, classic.centered_tss, 79])
    measures = [classic.rsquared, classic.rsquared_adj, classic.scale**0.5]
    assert [row[1] for row in report.rows("How well")] == pytest.approx(measures)


def test_the_textbooks_case_has_its_equation_and_correlations_near_the_top():
    report = Composed(textbook_rows("anxiety"), "anxiety")

    equation = next(b for b in report.blocks[:5] if getattr(b, "kind", "") == "equation")
    assert equation.text == "anxiety = −12.29 + 0.9318·study_minutes, R² = 0.93, S = 8.94"
    assert report.table("Correlation") in report.blocks[:7]
    assert len(report.rows("Correlation")) == 3


def test_a_comparison_of_groups_leaves_out_what_it_does_not_need():
    report = Composed(rows_of(two_arms()), "sbp", x=["arm"])

    assert not re.search("VIF|Durbin|Analysis of variance|Predictions", str(report.blocks))
    assert not re.search("R²|AUC|changing one variable|found nothing", report.text)


def test_baseline_characteristics_are_by_group_and_their_gaps_cost_no_row():
    frame = two_arms().assign(crp=lambda f: np.exp(f.age / 8))
    frame.iloc[:3, 1] = np.nan
    placebo, high = (frame[frame.arm == arm] for arm in ("placebo", "high"))

    report = Composed(rows_of(frame), "sbp", x=["arm"], describe=["age", "crp", "smokes"])

    assert "All 60 rows were analysed" in report.findings[0]
    assert report.table("Baseline").columns[1:] == ["placebo (n = 30)", "high (n = 30)", "Missing"]
    ages = [figure for arm in (placebo, high) for figure in (arm.age.mean(), arm.age.std())]
    assert report.entries("Baseline", "age, mean (SD)") == pytest.approx([*ages, 3])
    quartiles = placebo.crp.quantile([0.5, 0.25, 0.75]).tolist()
    assert report.entries("Baseline", "crp, median (quartiles)")[:3] == pytest.approx(quartiles)
    assert report.entries("Baseline", "1") == [placebo.smokes.sum(), 30, high.smokes.sum(), 30]


def test_a_yes_or_no_outcome_has_percentages_within_the_arms_and_absolute_effects():
    frame = two_arms()
    high, placebo = frame.groupby("arm").dead.sum()
    counts = high, 30, placebo, 30
    difference = confint_proportions_2indep(*counts, method="newcomb", correction=False)
    ratio = confint_proportions_2indep(*counts, method="log", compare="ratio")

    report = Composed(rows_of(frame), "died", x=["arm"])

    assert (
        f"occurred in {high} of 30 ({high / 0.3:.1f}%) with high and {placebo} of 30" in report.text
    )
    assert report.entries("Risk difference", "arm: high vs placebo") == pytest.approx(
        [(high - placebo) / 0.3, *(100 * np.array(difference)), high / placebo, *ratio]
    )
    assert "case–control" in report.table("Risk difference").note


def test_adjusted_risks_are_the_models_averaged_over_the_rows():
    frame = two_arms()
    fit = smf.logit("dead ~ arm + age", frame).fit(disp=0)
    high, placebo = (fit.predict(frame.assign(arm=arm)).mean() for arm in ("high", "placebo"))

    report = Composed(rows_of(frame), "died", x=["arm"], adjust=["age"], model="logistic")

    figures = report.entries("Risk difference", "arm: high vs placebo")
    assert figures[::3] == pytest.approx([100 * (high - placebo), high / placebo])
    assert "The adjusted risk difference" in report.findings[0]


def test_sensitivity_and_specificity_follow_the_direction_of_the_association():
    frame = trial().assign(youth=lambda f: 100 - f.age)
    died = frame.died == "yes"

    report = Composed(rows_of(frame), "died", x=["youth"])

    for label, sensitivity, _low, _high, specificity, *_limits in report.rows("Sensitivity"):
        positive = frame.youth <= float(re.fullmatch(r"youth ≤ (\d+)( \*)?", label)[1])
        expected = 100 * positive[died].mean(), 100 * (~positive)[~died].mean()
        assert (sensitivity, specificity) == pytest.approx(expected)
    pairs = stats.mannwhitneyu(frame.age[died], frame.age[~died]).statistic
    assert f"of youth was {pairs / died.sum() / (~died).sum():.3f} (95% CI" in report.findings[0]


def test_survival_is_given_by_group_with_its_medians():
    months = [3.0, 5, 8, 11, 14, 20, 9, 15, 22, 30, 34, 40]
    status = [1.0, 1, 1, 1, 0, 1, 1, 0, 1, 0, 0, 0]
    rows = [
        ["arm", "months", "died"],
        *zip(["placebo"] * 6 + ["drug"] * 6, months, status, strict=True),
    ]

    report = Composed(list(map(list, rows)), "months", x=["arm"], event="died")

    assert (
        "occurred in 2 of 6 (33.3%) with drug and 5 of 6 (83.3%) with placebo (hazard"
        in report.text
    )
    # Survival is exactly one half from 8 to 11 months, so the median is midway, as R gives it.
    assert "the event (months) was not reached with drug and 9.5 with placebo" in report.text
    assert "risk" not in report.text


def test_rates_are_per_unit_of_exposure():
    frame = two_arms().assign(falls=lambda f: (f.sbp % 5).round(), years=lambda f: f.age / 20)
    sums = frame.groupby("arm")[["falls", "years"]].sum()

    report = Composed(rows_of(frame), "falls", x=["arm"], exposure="years")

    falls, years = sums.loc["high"]
    rates = sums.falls / sums.years
    expected = [falls, years, rates.high, rates.high / rates.placebo]
    assert report.entries("Rate ratio", "high")[:4] == pytest.approx(expected)


def test_with_no_predictor_each_column_is_fitted_on_its_own_rows():
    frame = trial()[["age", "smokes", "sbp"]].assign(noise=np.sin(np.arange(90)))
    frame.iloc[:10, 0] = np.nan
    fits = {x: smf.ols(f"sbp ~ {x}", frame).fit(**ROBUST) for x in ("age", "smokes", "noise")}
    holm = multipletests([fit.pvalues.iloc[1] for fit in fits.values()], method="holm")[1]

    report = Composed(rows_of(frame), "sbp")

    labels = "age, per 1", "smokes: 1 vs 0", "noise, per 1"
    for label, (x, fit), p in zip(labels, fits.items(), holm, strict=True):
        expected = [fit.nobs, *figures_of(fit, x)[:3], p]
        assert report.entries("Mean difference", label) == pytest.approx(expected)
    assert "on its own" in report.findings[0]
    assert "role “predictor”" in report.findings[0]


def test_one_columns_failure_costs_only_its_row():
    frame = trial()[["age", "smokes"]].assign(falls=lambda f: (f.age % 4) * f.smokes)

    report = Composed(rows_of(frame), "falls", model="poisson")

    assert report.entries("Rate ratio", "smokes") == ["not fitted"]
    assert report.entries("Rate ratio", "age, per 1")[0] == 90
    assert "1 more column could not be fitted" in report.findings[0]


def test_groups_get_their_own_slope_and_correlation():
    frame = trial()[["smokes", "age", "sbp"]]
    fit = smf.ols("sbp ~ smokes * age", frame).fit(**ROBUST)

    report = Composed(rows_of(frame), "sbp", x=["age"], by="smokes")

    for smokes, group in frame.groupby("smokes"):
        own = stats.linregress(group.age, group.sbp)
        label = f"age, per 1, where smokes = {smokes:.0f}"
        assert report.entries("Mean difference", label)[0] == pytest.approx(own.slope)
        assert report.entries("within each group", f"{smokes:.0f}")[1] == pytest.approx(own.rvalue)
    interaction = figures_of(fit, "smokes:age")
    assert report.entries("Mean difference", "age × smokes") == pytest.approx(interaction)


def test_a_curve_is_told_by_its_quartiles_against_its_median():
    frame = trial()[["age", "sbp"]]
    fit = smf.ols("sbp ~ age + I(age**2)", frame).fit()
    low, middle = np.quantile(frame.age, [0.25, 0.5], method="nearest")
    expected = fit.t_test([0, low - middle, low**2 - middle**2])

    report = Composed(rows_of(frame), "sbp", model="poly2", errors="classic")

    figures = [*expected.effect, *expected.conf_int()[0]]
    label = f"age: {low:.0f} vs {middle:.0f}"
    assert report.entries("Mean difference", label) == pytest.approx(figures)
    assert report.entries("Mean difference", "age") == pytest.approx([fit.f_pvalue])


def test_a_category_of_codes_has_its_overall_p_and_no_trend():
    frame = trial()
    p = anova_lm(smf.ols("sbp ~ C(stage)", frame).fit()).iloc[0, -1]

    report = Composed(rows_of(frame), "sbp", x=["stage"], errors="classic")

    assert report.entries("Mean difference", "stage") == pytest.approx([p])
    assert "for each step" not in str(report.blocks)


def test_wards_within_hospitals_give_no_false_contrast():
    noise = np.random.default_rng(0).normal(size=24).tolist()
    rows = [["AB"[i % 4 // 2], "pqrs"[i % 4], 6 * (i % 4) + e] for i, e in enumerate(noise)]

    report = Composed([["hospital", "ward", "y"], *rows], "y", x=["hospital", "ward"])

    sizes = [len(report.entries("Mean difference", level)) for level in "qrB"]
    assert sizes == [12, 6, 6]  # Only q has estimates beside its own result.


def test_a_column_that_repeats_the_predictor_is_not_said_to_be_adjusted_for():
    frame = two_arms().assign(mg=lambda f: (f.arm == "high") * 50.0)
    means = frame.groupby("arm").sbp.mean()

    report = Composed(rows_of(frame), "sbp", x=["arm"], adjust=["mg"])

    assert report.entries("Mean difference", "high")[6] == pytest.approx(means.high - means.placebo)
    assert "leaves out mg" in report.warnings[0]
    assert "djust" not in report.findings[0] + report.document.subtitle


def test_a_slope_that_rests_on_two_elephants_gets_no_verdict():
    head, *rows = textbook_rows("mammals")
    rs = stats.spearmanr(*np.transpose([row[1:3] for row in rows])).statistic

    report = Composed([head, *rows], "brain_g", x=["body_kg"], is_command=True)

    assert "no clear evidence" not in report.text + report.paragraph("Results")
    assert "rests on rows 2 and 6" in report.findings[0]
    assert f"rs = {rs:.2f}" in report.findings[0]
    assert '--model "exp: ln(body_kg)"' in report.findings[0]
    assert "elephant" not in str(report.document)


def test_a_row_that_stands_out_is_named_and_left_out_for_comparison():
    noise = np.random.default_rng(1).normal(size=(12, 2))
    rest = stats.linregress(*noise.T)

    report = Composed([["x", "y"], *noise.tolist(), [5.0, 6.0]], "y")

    assert "Row 14 " in " ".join(report.warnings)
    assert "the conclusion changes" in " ".join(report.warnings)
    assert report.entries("with and without", "x, per 1")[3] == pytest.approx(rest.slope)
    assert "stand out" not in report.paragraph("Results")


def test_a_group_of_under_four_rows_is_a_warning():
    frame = trial()[["arm", "sbp"]]

    def warnings(size):
        kept = frame[(frame.arm != "low") | (frame.index < 3 * size)]
        return " ".join(Composed(rows_of(kept), "sbp").warnings)

    assert "under 4 rows: arm = low (n = 3)" in warnings(3)
    assert "under 4 rows" not in warnings(4)


def test_an_exact_fit_is_a_warning_and_shows_no_rounding_noise():
    frame = trial().assign(kpa=lambda f: f.sbp / 7.5)

    report = Composed(rows_of(frame), "sbp", x=["smokes"], adjust=["kpa"])

    assert "(adjusted mean difference 0)" in report.findings[0]
    assert "the outcome in another form" in report.warnings[0]
    assert report.entries("Coefficients", "Constant")[0] == 0


def test_an_interval_that_is_only_rounding_noise_is_not_printed():
    report = Composed(rows_of(visits().assign(age=lambda f: f.age / 10)), "age", x=["sex"])

    assert "(mean difference 0)" in report.findings[0]
    assert str(report.table("Coefficients").rows[1].entries[0]) == "0"


def test_groups_that_change_differently_are_a_warning_with_advice_that_works():
    rows, question = rows_of(diverging_visits()), {"x": ["sex"], "adjust": ["age"]}

    warning = Composed(rows, "size", is_command=True, **question).warnings[0]

    assert "change differently within subjects (sex × age, p < 0.001)" in warning
    _option, model = shlex.split(re.search(r"Try (--model .*)\.$", warning)[1])
    mended = Composed(rows, "size", model=model, **question)
    assert "The interaction, sex = girl minus sex = boy, was −" in mended.text
    assert "20 subjects (10 with sex = boy and 10 with sex = girl)" in mended.text
    assert "change differently" not in Composed(rows_of(visits()), "size", **question).text


def test_sound_visits_seldom_warn_of_differing_changes_however_many_are_tested():
    random, subject = np.random.default_rng(1), np.repeat(np.arange(24), 3)
    warned = 0
    for _ in range(30):
        groups = {name: random.permutation(24)[subject] % 2 for name in ("a", "b", "c")}
        frame = pd.DataFrame({"Subject": [f"S{i}" for i in subject], **groups})
        frame[["u", "v", "y"]] = random.normal(size=(subject.size, 3))
        warned += "change differently" in Composed(rows_of(frame), "y", x=[*"abcuv"]).text

    assert warned <= 3


def test_a_slope_on_a_time_says_what_one_unit_is():
    rows = [["labour", "loss"], ["6:00", 7], ["12:00", 11], ["18:00", 19], ["30:00", 29]]

    assert "labour is a time, so its unit is 24 hours." in Composed(rows, "loss").text


def test_the_cats_slopes_differ_as_in_r():
    study = shared_json("reference/r/models.json")["models"]["cats"]
    rows = [list(study["columns"]), *map(list, zip(*study["columns"].values(), strict=True))]

    report = Composed(rows, "Hwt", x=["Bwt"], by="Sex", errors="classic")

    expected = [study[figure][-1] for figure in ("coef", "ci_low", "ci_high", "p")]
    assert report.entries("Mean difference", "Bwt × Sex") == pytest.approx(expected)
    assert "p = 0.047" in report.findings[0]


@pytest.mark.parametrize("options", [{"event": "died"}, {"model": "ordinal"}])
def test_an_interaction_is_its_own_coefficient_in_a_model_with_no_constant(options):
    frame = two_arms().assign(
        high=lambda f: (f.arm == "high") * 1, both=lambda f: f.high * f.smokes
    )
    x = frame[["high", "smokes", "both"]]
    if "event" in options:
        fit = PHReg(frame.stage, x, frame.dead, ties="efron").fit()
    else:
        fit = OrderedModel(frame.stage, x, distr="logit").fit(method="newton", disp=0)

    report = Composed(rows_of(frame), "stage", x=["arm"], by="smokes", **options)

    ratio, _low, _high, p = report.entries("ratio for", "arm × smokes")
    expected = np.exp(np.array(fit.params)[2]), np.array(fit.pvalues)[2]
    assert (ratio, p) == pytest.approx(expected, rel=1e-3)


def test_a_table_of_two_rates_gets_the_models_own_interval():
    rows = [["arm", "deaths", "years"], ["drug", 18.0, 120.0], ["placebo", 30.0, 100.0]]

    report = Composed(rows, "deaths", x=["arm"], exposure="years")

    # 18/120 over 30/100, and the log ratio's error is √(1/18 + 1/30).
    assert "(rate ratio 0.50, 95% CI 0.28 to 0.90" in report.findings[0]
    assert not report.warnings


def test_an_arm_with_no_events_in_time_gets_its_counts_and_the_log_rank_test():
    frame = two_arms().assign(dead=lambda f: f.dead * (f.arm == "placebo"))
    p = survdiff(frame.age, frame.dead, frame.arm)[1]

    with pytest.raises(UserError, match=f"high 0/30, placebo {frame.dead.sum()}/30.*p = {p:.2g}"):
        Composed(rows_of(frame), "age", x=["arm"], event="dead")


def test_a_table_of_counts_under_an_unknown_heading_is_told_of_the_frequency():
    cells = [["yes", "yes", 30.0], ["yes", "no", 70.0], ["no", "yes", 10.0], ["no", "no", 90.0]]

    report = Composed([["smoker", "ill", "n"], *cells], "ill", x=["smoker"])

    assert "give n the role “frequency”" in report.warnings[0]


def test_baseline_characteristics_of_visits_count_patients():
    frame = visits().assign(height=lambda f: 120.0 + f.index // 4)

    report = Composed(rows_of(frame), "size", x=["sex"], adjust=["age", "height"])

    assert report.table("Baseline").columns[1:3] == ["sex = boy (n = 10)", "sex = girl (n = 10)"]
    assert [row[:2] for row in report.rows("Baseline")] == [["height, mean (SD)", 130]]


def test_a_risk_ratio_that_the_data_cannot_bound_runs_from_zero_to_infinity():
    report = Composed(rows_of(trial()[12:39]), "died", model="poisson: age^3 * smokes")

    assert report.entries("Risk difference", "smokes: 1 vs 0")[-2:] == [0, np.inf]
