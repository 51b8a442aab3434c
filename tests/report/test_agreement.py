import numpy as np
import pytest
from scipy import stats

from corrreg.errors import UserError
from tests.report.studies import two_methods
from tests.support.reports import Composed, rows_of, warnings_in


def agreement_of(frame):
    return Composed(rows_of(frame), is_agreement=True)


def test_the_table_plot_and_paragraph_have_the_bias_and_its_limits():
    frame = two_methods()
    differences = frame.reported - frame.measured
    bias, ends = differences.mean(), stats.ttest_1samp(differences, 0).confidence_interval()
    low, high = stats.norm.interval(0.95, bias, differences.std())

    report = agreement_of(frame)

    assert report.entries("Agreement", "Bias (mean difference)") == pytest.approx([bias, *ends])
    assert report.entries("Agreement", "Lower limit of agreement")[0] == pytest.approx(low)
    described = frame.reported.agg(["size", "mean", "std", "min", "max"]).tolist()
    assert report.entries("The measurements", "reported") == pytest.approx(described)
    plot = report.plots[0]
    assert plot.layers[0].x == pytest.approx(frame.mean(axis=1).tolist())
    assert plot.layers[0].y == pytest.approx(differences.tolist())
    assert [level.y for level in plot.levels] == pytest.approx([0, bias, high, low])
    assert plot.y.title == "reported − measured"
    paragraph = report.paragraph("Results").replace("−", "-")
    assert f"was {bias:.2f} (95% CI {ends.low:.2f} to {ends.high:.2f})" in paragraph
    assert f"limits of agreement of {low:.2f} (" in paragraph
    assert f"and {high:.2f} (" in paragraph
    assert not warnings_in(report)


def test_the_scatter_has_the_line_of_an_exact_relation():
    frame = two_methods()
    frame["reported"] = 5 + 1.1 * frame.measured

    line = agreement_of(frame).plots[1].layers[-1]

    assert line.y == pytest.approx([5 + 1.1 * x for x in line.x])


def test_a_slip_of_the_pen_is_named_and_the_bias_given_without_it():
    frame = two_methods()
    frame.loc[10, "reported"] -= 100
    bias = (frame.reported - frame.measured).drop(10).mean()

    report = agreement_of(frame)

    assert "Check row 12 at its source" in report.text
    assert f"Without it, the bias is {bias:.2f}" in report.text
    assert "Without it" not in report.paragraph("Results")


def test_differences_that_grow_with_the_size_are_a_warning():
    frame = two_methods() - 140
    frame["reported"] = frame.measured * (1 + frame.measured / 300 * (-1) ** frame.index.to_numpy())

    assert "spread of the differences changes" in agreement_of(frame).paragraph("Results")


def test_different_units_are_a_warning():
    frame = two_methods().set_axis(["height (cm)", "weight (kg)"], axis=1)

    assert "different units" in warnings_in(agreement_of(frame))[0]


def test_a_number_whose_differences_would_overflow_is_refused():
    frame = two_methods()
    frame.loc[3, "reported"] = 1.7e308

    with pytest.raises(UserError, match="row 5 of reported holds a number that is too large"):
        agreement_of(frame)


@pytest.mark.parametrize("is_uneven", [False, True])
def test_a_proportional_bias_is_told_from_uneven_spread(is_uneven):
    random = np.random.default_rng(2)
    lab = random.lognormal(2, 0.6, 150)
    meter = 1.3 * lab + random.normal(0, lab / 20 if is_uneven else 0.2, lab.size)

    report = Composed([["lab", "meter"], *np.c_[lab, meter].tolist()], is_agreement=True)

    assert "The bias was proportional" in report.paragraph("Results")
    assert ("The spread of the differences changes" in report.text) == is_uneven


def test_a_slope_interval_of_no_width_gives_way_to_the_slope_of_the_differences():
    old = np.repeat([0.6, 0.8, 1, 1.2, 1.4], 8)
    new = old + 0.1 * np.isin(np.arange(40), [30, 31, 36, 37, 38, 39])
    line = stats.linregress((old + new) / 2, new - old)

    report = Composed([["old", "new"], *np.c_[old, new].round(1).tolist()], is_agreement=True)

    slope, *_ends, p = report.entries("Agreement", "Slope of the differences on the means")
    assert (slope, p) == pytest.approx((line.slope, line.pvalue))
    assert "There is a proportional bias" in report.findings[0]
    np.testing.assert_allclose(
        report.entries("Agreement", "Passing–Bablok slope"), [1, *[np.nan] * 2]
    )


def test_repeated_pairs_count_as_their_subjects():
    a = [4, 4.2, 4.4, 5, 5.1, 5.3, 6, 6.3, 6.1, 7, 7.2, 7.1]
    b = [4.9, 5.2, 5.5, 5.1, 5.1, 5.5, 6.6, 6.8, 6.8, 6.9, 7.2, 6.9]
    rows = [["patient", "a", "b"], *([1 + i // 3, a[i], b[i]] for i in range(12))]
    means = np.subtract(b, a).reshape(4, 3).mean(axis=1)

    report = Composed(rows, is_agreement=True)

    ends = report.entries("Agreement", "Bias (mean difference)")[1:]
    assert ends == pytest.approx(stats.ttest_1samp(means, 0).confidence_interval())
    assert "4 subjects" in report.findings[0]
    assert "Zou" in report.paragraph("Methods")
    assert report.formula == '=AGREEMENT(B1:B13, C1:C13, "", A1:A13)'
