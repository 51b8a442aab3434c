"""Each kind of effect in words, with figures from statsmodels."""

import inspect
import re
from typing import get_args

import numpy as np
import pytest
import statsmodels.formula.api as smf
from scipy import stats

import corrreg
from corrreg.data.cells.arguments import read_regression
from corrreg.i18n import in_language
from corrreg.stats.models.covariance import Method
from corrreg.stats.models.family import Family, Measure
from corrreg.stats.models.notation import parse_model
from corrreg.stats.models.terms import KINDS
from corrreg.text.equation import equation
from corrreg.text.estimates import rounded_difference, rounded_ratio
from corrreg.text.figures import amount
from corrreg.text.wording import FAMILIES, INFERENCE, MEASURES, kind_names
from tests.support.cases import beside, column
from tests.support.data import shared_json

NUMBER = r"(−?[\d.]+)"


def explained(data, y, model, language="en"):
    return corrreg.reg_explain(data[y], data, model, language)


def assert_says(text, wording, test, back=lambda value: value):
    """That the wording has the figures of statsmodels' t test where it has a #.

    All three figures must have the same decimals.
    """
    figures = rf"{NUMBER}[\w ]*(?: \(|, )95% CI {NUMBER} to {NUMBER}(?:, p [=<] {NUMBER})?\)"
    found = re.search(re.escape(wording).replace(r"\#", figures), text)
    assert found, text
    estimate, *ends = map(back, [test.effect.item(), *test.conf_int()[0]])
    expected = estimate, *sorted(ends), max(0.001, test.pvalue.item())
    decimals = [len(shown.partition(".")[2]) for shown in found.groups() if shown]
    assert len(set(decimals[:3])) == 1
    for shown, value, places in zip(found.groups(), expected, decimals, strict=False):
        assert float(shown.replace("−", "-")) == pytest.approx(value, abs=0.51 * 10**-places)


def test_a_category_has_an_estimate_for_each_level_and_one_p(trial):
    fit = smf.ols("sbp ~ age + C(arm, Treatment('placebo'))", trial).fit()
    text = explained(trial, "sbp", "age + category(arm, placebo)")

    assert_says(
        text, "placebo, the mean difference in sbp was # with high", fit.t_test([0, 1, 0, 0])
    )
    assert_says(text, "and # with low. For arm as a whole, p < 0.001.", fit.t_test([0, 0, 1, 0]))


def test_a_category_can_matter_while_no_contrast_does():
    text = corrreg.reg_explain(
        [0, 1, *[-1.5, 0.5] * 20, *[0.5, 2.5] * 20], list("aa" + "b" * 40 + "c" * 40)
    )

    assert "For x as a whole, p < 0.001." in text
    assert "no clear evidence" not in text


def test_one_small_p_among_many_levels_is_not_taken_at_its_word():
    y = np.tile([-1.0, 0, 1], 12) + np.repeat([0, 2.2, *[1.1] * 10], 3)
    text = corrreg.reg_explain(y, np.repeat(list("abcdefghijkl"), 3).tolist())

    assert "no clear evidence of an association with x" in text
    assert text.count(" p ") == 1
    assert re.search(
        r"was 1\.1 \(.*?\) with x = c, 2\.2 \(.*?\) with x = b and in between with 9", text
    )


def test_zero_and_one_are_two_groups(trial):
    fit = smf.ols("sbp ~ smoker", trial).fit()
    text = explained(trial, "sbp", "smoker")

    wording = "smoker = 1 compared with smoker = 0, the mean difference in sbp was #"
    assert_says(text, wording, fit.t_test([0, 1]))
    assert "additional" not in text


def test_an_interaction_is_each_groups_slope_and_the_difference_at_the_mean(trial):
    fit = smf.ols("sbp ~ sex * age", trial).fit()
    text = explained(trial, "sbp", "sex * age")

    assert_says(text, "age, the mean difference in sbp was # with sex = F", fit.t_test("age"))
    assert_says(text, "and # with sex = M", fit.t_test([0, 0, 1, 1]))
    assert_says(text, "interaction, sex = M minus sex = F, was #", fit.t_test([0, 0, 0, 1]))
    at_the_mean = fit.t_test([0, 1, 0, trial.age.mean()])
    assert_says(text, f"was # with age = {trial.age.mean():.1f}", at_the_mean)
    assert "where age is 0" not in text


def test_two_categories_are_each_compared_within_the_other(trial):
    fit = smf.ols("sbp ~ sex * smoker", trial).fit()
    text = explained(trial, "sbp", "sex * smoker")

    assert_says(text, "smoker = 1 minus smoker = 0, was #", fit.t_test([0, 0, 0, 1]))
    assert_says(text, "and # with smoker = 1", fit.t_test([0, 1, 0, 1]))
    assert_says(text, "and # with sex = M", fit.t_test([0, 0, 1, 1]))


def test_two_numbers_have_their_slopes_at_each_others_quartiles(trial):
    fit = smf.ols("sbp ~ dose * age", trial).fit()
    low, high = trial.age.quantile([0.25, 0.75], "nearest")

    text = explained(trial, "sbp", "dose * age")

    assert_says(text, f"and # with age = {high:g}", fit.t_test([0, 1, 0, high]))
    assert_says(text, f"minus age = {low:g}, was #", fit.t_test([0, 0, 0, high - low]))


def test_a_second_interaction_says_where_it_is_held(trial):
    fit = smf.ols("sbp ~ sex + smoker + age + sex:age + smoker:age", trial).fit()
    text = explained(trial, "sbp", "sex * age + smoker * age")

    assert_says(text, "in sbp was # with sex = F", fit.t_test("age"))
    assert "These figures are for smoker = 0." in text


def test_an_empty_cell_is_named_and_gets_no_figure(trial):
    data = trial[(trial.arm != "placebo") | (trial.sex == "M")]
    men = data[data.sex == "M"].groupby("arm").sbp.mean()

    text = explained(data, "sbp", "category(arm, placebo) * sex")

    assert "no prediction: arm = placebo × sex = F." in text
    assert f"placebo, the mean difference in sbp was −{men.placebo - men.high:.1f} (" in text
    assert ") with sex = F" not in text


def test_a_curve_is_tested_whole_and_read_at_its_quartiles(trial):
    fit = smf.ols("sbp ~ age + I(age**2)", trial).fit()
    middle, high = trial.age.quantile([0.5, 0.75], "nearest")
    text = explained(trial, "sbp", "age^2")

    assert f"Compared with age = {middle:g}," in text
    expected = fit.t_test([0, high - middle, high**2 - middle**2])
    assert_says(text, f"and # with age = {high:g}. For age as a whole", expected)


def test_a_logged_outcome_gives_ratios(trial):
    fit = smf.ols("np.log(crp) ~ sex + np.log(dose)", trial).fit()
    text = explained(trial, "crp", "exp: sex + ln(dose)")

    ratio = "the ratio of geometric means of crp was #"
    assert_says(text, f"doubling of dose, {ratio}", fit.t_test([0, 0, np.log(2)]), np.exp)
    assert_says(text, f"with sex = F, {ratio}", fit.t_test([0, 1, 0]), np.exp)


def test_a_logistic_model_names_its_event_and_speaks_of_odds(trial):
    fit = smf.logit("dead ~ sex + age", trial).fit(disp=False)
    data = trial.assign(status=np.where(trial.dead, "died", "alive"))
    text = explained(data, "status", "logistic(died): sex + age")

    assert f"The event is status = died, in {trial.dead.sum()} of 160 rows." in text
    assert_says(text, "age, the odds ratio for status = died was #", fit.t_test("age"), np.exp)
    assert_says(text, "F, the odds ratio for status = died was #", fit.t_test([0, 1, 0]), np.exp)
    pairs = stats.mannwhitneyu(*(fit.fittedvalues[trial.dead == dead] for dead in (1, 0))).statistic
    assert f"AUC of {pairs / trial.dead.value_counts().prod():.2f}," in text
    assert not re.search("risk|likely|on average", text)


def test_a_cox_model_speaks_of_hazards_and_lists_what_is_censored(trial):
    data = trial.assign(status=np.where(trial.dead, "died", np.where(trial.smoker, "lost", "well")))
    fit = smf.phreg("dose ~ age", data, status=trial.dead, ties="efron").fit()

    text = explained(data, "dose", "cox: age + event(status, died)")

    assert_says(text, "the hazard ratio for status = died was #", fit.t_test([1]), np.exp)
    assert "censored where status is lost, well." in text
    assert not re.search("risk|odds|on average", text)


@pytest.mark.parametrize(
    ("y", "model", "phrases"),
    [
        ("visits", "poisson: age + exposure(dose)", ["rate ratio for visits", "per unit of dose"]),
        ("dead", "poisson: age", ["risk ratio for dead = 1", "robust (HC3)"]),
        ("dead", "firth: age", ["odds ratio for dead = 1", "profile penalized likelihood"]),
        ("arm", "ordinal(placebo, low, high): age", ["higher level of arm", "placebo up to high"]),
        ("sbp", "age + random(patient)", ["160 rows from 40 clusters", "intraclass correlation"]),
    ],
)
def test_each_family_names_its_measure(trial, y, model, phrases):
    text = explained(trial.assign(visits=trial.crp.round()), y, model)

    assert [phrase for phrase in phrases if phrase not in text] == []
    assert ("on average" in text) == (y == "sbp")


def test_two_rates_say_that_their_errors_are_the_models_own():
    table = [["arm", "years"], ["placebo", 100], ["drug", 120]]

    text = corrreg.reg_explain(
        ["falls", 30, 18], table, "poisson: category(arm, placebo) + exposure(years)"
    )

    # 18/120 over 30/100, and the log ratio's error is √(1/18 + 1/30).
    assert "rate ratio for falls was 0.50 (95% CI 0.28 to 0.90" in text
    assert "the model's own errors" in text


def test_every_family_measure_and_method_has_its_wording():
    def concrete(family):
        is_ours = family.__module__.startswith("corrreg.") and family is not Family
        return {family} if is_ours and not inspect.isabstract(family) else set()

    def descendants(family):
        return concrete(family).union(*map(descendants, family.__subclasses__()))

    assert descendants(Family) == FAMILIES.keys()
    assert kind_names().keys() == KINDS.keys()
    assert (set(get_args(Measure)), set(get_args(Method))) == (MEASURES.keys(), INFERENCE.keys())


def test_units_in_headings_follow_the_figures(trial):
    data = trial.rename(columns={"sbp": "SBP (mmHg)", "age": "Age (years)"})
    text = explained(data, "SBP (mmHg)", "[Age (years)]")

    fit = smf.ols("sbp ~ age", trial).fit()
    assert f"about {fit.scale**0.5:.3g} mmHg from the fit" in text
    wording = (
        f"additional year of Age, SBP was on average {fit.params.age:.3f} mmHg higher (slope #"
    )
    assert_says(text, wording, fit.t_test("age"))


@pytest.mark.parametrize(("unit", "step"), [(1e6, "10,000,000"), (1e-3, "0.01")])
def test_a_unit_too_small_or_large_to_read_gives_way_to_a_power_of_ten(trial, unit, step):
    test = smf.logit("dead ~ age", trial).fit(disp=False).t_test([0, 10])
    text = explained(trial.assign(x=trial.age * unit), "dead", "logistic: x")

    assert_says(text, f"increase of {step} in x, the odds ratio for dead = 1 was #", test, np.exp)


def test_rounding_noise_is_printed_as_zero():
    x = [["a", "b"], *([0.1 * i, (i * 7) % 5 / 3] for i in range(9))]

    text = corrreg.reg_explain(["y", *(0.3 * a for a, _b in x[1:])], x)

    assert "y = 0 + 0.3·a + 0·b" in text
    assert "10⁻" not in text


@pytest.mark.parametrize(
    ("name", "phrase"),
    [
        ("cats", "difference in Hwt was 0.40 (95% CI"),
        ("cats", "p = 0.047). For Sex = M"),
        ("stage", "For stage as a whole, p < 0.001"),
        ("children", "108 rows from 27 clusters (Subject)"),
        ("children", "2.3 (95% CI 0.6 to 4.0, p = 0.009)"),
        ("low_weight", "only 8.4 events for each coefficient"),
    ],
)
def test_the_studies_from_r(name, phrase):
    study = shared_json("reference/r/models.json")["models"][name]
    data = {label: column(label, *values) for label, values in study["columns"].items()}

    assert phrase in corrreg.reg_explain(data[study["y"]], beside(*data.values()), study["model"])


@pytest.mark.parametrize("language", ["bg", "pl"])
@pytest.mark.parametrize(
    ("y", "model"),
    [
        ("sbp", "arm * sex + age * sex + dose^2 + cluster(patient)"),
        ("crp", "exp: arm + ln(dose) + smoker"),
        ("crp", "dose + sex"),
        ("dead", "logistic: arm + age * dose + sex * smoker"),
        ("dead", "firth: sex + age"),
        ("dose", "cox: arm + age + event(dead)"),
        ("crp", "poisson: arm + exposure(dose)"),
        ("arm", "ordinal(placebo, low, high): age + sex"),
        ("sbp", "age + random(patient)"),
    ],
)
def test_other_languages_leave_no_english(trial, y, model, language):
    text = explained(trial, y, model, language)

    assert not re.search(r"\d\.\d|[{}]|\b(the|is|of|with|for|and|rows?)\b", text, re.IGNORECASE)


@pytest.mark.parametrize("degree", range(1, 8))
def test_an_equation_gives_the_fit_when_retyped_or_is_not_shown(degree):
    years, y = np.arange(2005.0, 2021), np.random.default_rng(2).normal(100, 10, 16)
    fit = read_regression(y, years, parse_model(f"x^{degree}")).fit()

    text = equation(fit)

    assert (text is None) == (degree > 4)
    if text:
        figures = re.findall(r"([−+]?) ?([\d.]+)", text)
        typed = [float(figure) * (-1 if sign == "−" else 1) for sign, figure in figures]
        expected = np.polynomial.Polynomial.fit(years, y, degree)(years)
        assert np.polyval(typed[::-1], years) == pytest.approx(expected, abs=fit.s / 20)


def test_figures_are_written_as_prose_has_them():
    with in_language("pl"):
        assert amount(-5.64e-6) == "−5,64 × 10⁻⁶"
    assert str(rounded_ratio(*np.log([1.5, 1.004, 2.25]))) == "1.500 (1.004 to 2.250)"
    assert str(rounded_ratio(*np.log([0.9838, 0.9707, 0.9972]))) == "0.984 (0.971 to 0.997)"
    assert str(rounded_difference(-0.5, -1.0049, 0.0449)) == "−0.50 (−1.00 to 0.04)"


@pytest.mark.parametrize(
    ("figures", "text"),
    [
        ([1.8e-7, 3.93e-22, 81779585.1546877], "1.80 × 10⁻⁷ (3.93 × 10⁻²² to 81,779,585)"),
        ([1e-21, 2e-42, 0.5], "1.00 × 10⁻²¹ (2.00 × 10⁻⁴² to 0.500)"),
        ([0.2, 2e-9, 20.0], "0.20000 (0.00000 to 20.00000)"),
    ],
)
def test_the_far_limit_of_a_tiny_ratio_shows_no_noise(figures, text):
    assert str(rounded_ratio(*np.log(figures))) == text


def test_an_exact_p_and_an_approximate_interval_are_reconciled():
    # Of the 720 orders of six, 20 have at most two swaps, so p = 40/720.
    text = corrreg.corr_explain([1, 2, 3, 4, 5, 6], [2, 1, 3, 4, 6, 5], "kendall")

    assert "95% CI 0.02 to 0.95, p = 0.056" in text
    assert "the p-value is exact and the interval is an approximation" in text
    assert "disagree" not in corrreg.corr_explain(range(6), range(6), "kendall")


def test_a_constant_predictor_through_the_origin_has_an_equation():
    assert "y = 2·x" in corrreg.reg_explain([3, 4, 5], [2, 2, 2], "origin")


def test_a_term_with_no_test_is_not_said_to_lack_evidence():
    x = np.random.default_rng(3).normal(size=(20, 13))

    assert "The model also holds x13." in corrreg.reg_explain(x.sum(axis=1), x)


@pytest.mark.parametrize(
    ("heading", "model", "phrase"),
    [
        ("dose_mg", "linear", "each additional mg of dose_mg, time_s was on average 10.0 s higher"),
        ("visit (weeks)", "category(visit)", "Compared with visit = 1 week, "),
        (
            "race (1=white, 2=black, 3=other)",
            "category(race)",
            "was 10.0 s (95% CI 5.5 to 14.5) with race = black",
        ),
    ],
)
def test_a_headings_unit_or_legend_is_used(heading, model, phrase):
    y, x = ["time_s", 9, 11, 19, 21, 29, 31], [heading, 1, 1, 2, 2, 3, 3]

    assert phrase in corrreg.reg_explain(y, x, model)


def test_a_second_interactions_partner_is_held_at_its_mean(trial):
    fit = smf.ols("sbp ~ age * sex + age * dose", trial).fit()
    text = explained(trial, "sbp", "age * sex + age * dose")

    at_the_mean = fit.t_test(f"age + {trial.dose.mean()} * age:dose")
    assert_says(text, "of age, the mean difference in sbp was # with sex = F", at_the_mean)


def test_a_number_and_its_logarithm_are_tested_together(trial):
    p = smf.ols("sbp ~ sex + dose + np.log(dose)", trial).fit().f_test(np.eye(4)[2:]).pvalue

    assert f"For dose as a whole, p = {p:.3f}." in explained(trial, "sbp", "sex + dose + ln(dose)")


def test_an_effect_within_many_groups_is_told_by_its_lowest_and_highest(trial):
    data = trial.assign(site=[f"s{i % 12}" for i in trial.index])
    slopes = {site: np.polyfit(own.age, own.sbp, 1)[0] for site, own in data.groupby("site")}

    text = explained(data, "sbp", "age * site")

    lowest, highest = min(slopes, key=slopes.get), max(slopes, key=slopes.get)
    assert re.search(rf"site = {lowest}, [^=]* with site = {highest} and in between with 10", text)
