import numpy as np
import pytest
from scipy import stats
from statsmodels.stats.multitest import multipletests

from corrreg.errors import UserError
from tests.report.studies import trial, two_methods
from tests.support.data import textbook_rows
from tests.support.reports import Composed, rows_of, warnings_in

TESTS = {"pearson": stats.pearsonr, "spearman": stats.spearmanr, "kendall": stats.kendalltau}


@pytest.mark.parametrize("method", TESTS)
def test_a_pair_of_a_matrix_has_one_p_throughout(method):
    frame = trial()[["age", "stage", "sbp"]]
    frame["stage"] += frame.age // 20
    pairs = [("age", "stage"), ("age", "sbp"), ("stage", "sbp")]
    tests = [TESTS[method](frame[x], frame[y]) for x, y in pairs]
    holm = multipletests([test.pvalue for test in tests], method="holm")[1]

    report = Composed(rows_of(frame), method=method)

    for (x, y), test, p in zip(pairs, tests, holm, strict=True):
        n, r, low, high, shown, *others = report.entries("The pairs", f"{x} and {y}")
        assert (n, r, shown) == pytest.approx((90, test.statistic, p))
        assert low < r < high
        rest = [TESTS[other](frame[x], frame[y]).statistic for other in TESTS if other != method]
        assert others == pytest.approx(rest)
    assert report.entries("every pair", "sbp") == pytest.approx([t.statistic for t in tests[1:]])


def test_the_paper_gives_the_adjusted_p_too():
    head, *rows = textbook_rows("storks")
    columns = np.array([row[1:] for row in rows]).T
    ps = [stats.pearsonr(columns[i], columns[j]).pvalue for i in range(4) for j in range(i)]
    raw, holm = (f"p = {p:.3f}" for p in (ps[4], multipletests(ps, method="holm")[1][4]))

    report = Composed([head, *rows])

    assert holm in report.paragraph("Results")
    assert raw not in report.paragraph("Results") + report.text


def test_pearsons_interval_is_scipys():
    frame = trial()[["age", "sbp"]]
    test = stats.pearsonr(frame.age, frame.sbp)

    figures = Composed(rows_of(frame)).entries("Correlation", "Pearson r")[1:5]

    assert figures == pytest.approx([test.statistic, *test.confidence_interval(), test.pvalue])


def test_a_large_matrix_makes_no_finding_by_chance():
    noise = np.random.default_rng(1).normal(size=(40, 15))
    ps = [stats.pearsonr(noise[:, i], noise[:, j]).pvalue for i in range(15) for j in range(i)]

    report = Composed([[f"v{i}" for i in range(15)], *noise.tolist()])

    assert min(ps) < 0.05
    assert report.findings[0].startswith("There is no clear evidence")
    assert f"p = {multipletests(ps, method='holm')[1].min():.3f}" in report.findings[0]
    assert "Shown: 28 of 105." in report.table("The pairs").note


def test_the_storks_correlation_shrinks_once_area_is_held_fixed():
    report = Composed(textbook_rows("storks"))

    text = " ".join(getattr(block, "text", "") for block in report.blocks)
    assert "stork_pairs and births_thousands, from 0.62 to 0.27 with area_km2" in text


def test_a_row_is_named_in_the_warning_but_not_in_the_paper():
    report = Composed(textbook_rows("storks"))

    assert "(r = 0.86 without row 18)" in report.text
    assert "without" not in report.paragraph("Results")
    assert "Turkey" not in str(report.blocks)


def test_three_groups_are_compared_by_fishers_z():
    frame = trial()[["arm", "age", "sbp"]]
    scores = [np.arctanh(group.age.corr(group.sbp)) for _arm, group in frame.groupby("arm")]

    report = Composed(rows_of(frame), by="arm")

    expected = stats.chi2.sf(27 * 3 * np.var(scores), 2)
    assert report.entries("within each", "Test of a difference") == pytest.approx([expected])
    assert [points.name for points in report.plots[0].layers] == ["high", "low", "placebo"]


@pytest.mark.parametrize("y", [None, "reported"])
def test_one_thing_measured_twice_gets_its_mean_difference_and_a_pointer(y):
    frame = two_methods()

    text = Composed(rows_of(frame), y).text

    assert f"reported is {(frame.reported - frame.measured).mean():.2f} higher" in text
    assert "“Agreement”" in text


DETECTED = [["age", "crp"], [30, "<1"], [40, "<1"], [50, 3], [60, 2], [70, 5], [80, 4]]


def test_results_below_a_detection_limit_are_ranked_but_never_averaged():
    rs = stats.spearmanr(range(6), [0, 0, 3, 2, 5, 4]).statistic

    report = Composed(DETECTED, method="spearman")

    assert report.entries("Correlation", "Spearman rs")[:2] == pytest.approx([6, rs])
    assert [row[0] for row in report.rows("Correlation")] == ["Spearman rs", "Kendall τ"]
    assert report.entries("Characteristics", "<1") == [2, 6]
    assert "detection limit (crp <1)" in report.paragraph("Methods")
    assert "From <1 to 5" in str(report.document.form)
    assert not report.warnings


def test_pearsons_r_cannot_use_a_detection_limit_and_says_what_can():
    assert "A rank correlation can use results such as <1" in Composed(DETECTED).text


@pytest.mark.parametrize("columns", [["age", "crp"], ["age", "crp", "sbp"]])
def test_a_skewed_column_puts_spearmans_beside_pearsons(columns):
    frame = trial()
    frame["crp"] = np.exp(frame.age / 6 + np.random.default_rng(0).normal(size=len(frame)))

    report = Composed(rows_of(frame[columns]))

    for text in warnings_in(report)[0], report.paragraph("Results"):
        assert f"skewness of crp ({frame.crp.skew():.1f})" in text
        assert f"rs = {stats.spearmanr(frame.age, frame.crp).statistic:.2f}, 95% CI" in text
    assert "--" not in report.text


def test_a_group_of_three_rows_draws_a_warning():
    frame = trial()[["arm", "age", "sbp"]]
    frame.loc[:2, "arm"], frame.loc[3, "arm"] = "pilot", None

    report = Composed(rows_of(frame), by="arm")

    assert "under 4 rows" in report.text
    assert "1 in no group" in report.paragraph("Results")


def test_a_pair_whose_rows_are_in_no_group_is_left_out_of_the_comparison():
    frame = trial()[["arm", "age", "sbp"]]
    frame["twin"] = (frame.age + frame.index % 2).where(frame.index < 30)
    frame.loc[:29, "arm"] = None

    report = Composed(rows_of(frame), by="arm")

    assert "age and twin" in report.findings[0]
    assert [row[0] for row in report.rows("within each") if not row[1:]] == ["age and sbp"]


@pytest.mark.parametrize("name", ["storks", "mammals", "anxiety", "dose"])
@pytest.mark.parametrize("method", TESTS)
def test_findings_open_with_the_estimate_and_keep_to_100_words(name, method):
    findings = Composed(textbook_rows(name), method=method).findings[0]

    assert "95% CI" in findings.partition(").")[0]
    assert len(findings.split()) <= 100


def test_a_far_detection_limit_is_not_taken_for_a_missing_code():
    rows = [["age", "load"], *([30 + i, 20 + i * 7 % 11] for i in range(12)), [50, ">9000"]]

    assert not Composed(rows, method="spearman").warnings


AGES, GRADES = [30, 40, 50, 60, 70, 80, 35, 45, 55], [2, 1, 3, 2, 4, 4, 1, 3, 2]
PAIN = [["", "none", "mild", "moderate", "severe"][grade] for grade in GRADES]
GRADED = [["age", "pain"], *map(list, zip(AGES, PAIN, strict=True))]


@pytest.mark.parametrize("x", [[], ["age", "pain"]])
def test_a_rank_correlation_takes_words_in_their_known_order_and_says_which(x):
    report = Composed(GRADED, x=x, method="spearman")

    rs = stats.spearmanr(AGES, GRADES).statistic
    assert report.entries("Correlation", "Spearman rs")[:2] == pytest.approx([9, rs])
    assert [row[0] for row in report.rows("Correlation")] == ["Spearman rs", "Kendall τ"]
    assert report.entries("Characteristics", "mild") == [3, 9]
    assert "none = 1; mild = 2; moderate = 3; severe = 4" in report.text


def test_words_with_no_known_order_are_not_ranked():
    rows = [[age, {"none": "itch"}.get(pain, pain)] for age, pain in GRADED]

    with pytest.raises(UserError, match="holds words"):
        Composed(rows, x=["age", "pain"], method="spearman")
