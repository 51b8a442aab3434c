"""The coefficients and their tests, against the definitions and against scipy."""

from math import factorial, sqrt

import numpy as np
import pytest
import statsmodels.api as sm
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import corrreg
from corrreg.stats.kernels.cross_tables import cross_table
from corrreg.stats.kernels.leave_one_out import leave_one_out
from corrreg.stats.ranks import rank
from corrreg.stats.variables import Variable
from tests.support import exact

approx = pytest.approx
ALTERNATIVES = ["two-sided", "greater", "less"]


def pairs(most_rows, values=st.integers(-4, 4) | st.integers(-1000, 1000)):  # noqa: B008
    rows = st.lists(st.tuples(values, values), min_size=2, max_size=most_rows)
    columns = rows.map(lambda rows: tuple(map(list, zip(*rows, strict=True))))
    return columns.filter(lambda pair: all(len(set(column)) > 1 for column in pair))


def sample(n, levels, seed=0):
    """Two correlated columns, each with about so many distinct values, or none tied."""
    random = np.random.default_rng(seed)
    values = random.normal(size=(2, n)) + 0.3 * random.normal(size=n)
    return [
        v if k is None else np.rint(v * k / 6) * 0.1 for v, k in zip(values, levels, strict=True)
    ]


@given(pairs(30))
def test_coefficients_follow_their_definitions(pair):
    x, y = pair
    n, score, side = len(x), exact.kendall_score(x, y), min(len(set(x)), len(set(y)))
    untied = exact.kendall_score(x, x) * exact.kendall_score(y, y)

    assert corrreg.pearson_r(x, y) == approx(exact.pearson(x, y), abs=1e-14)
    ranks = map(exact.average_ranks, pair)
    assert corrreg.spearman_rs(x, y) == approx(exact.pearson(*ranks), abs=1e-14)
    assert corrreg.kendall_tau(x, y) == approx(score / sqrt(untied), abs=1e-14)
    assert corrreg.kendall_tau(x, y, "a") == approx(2 * score / (n * (n - 1)))
    assert corrreg.kendall_tau(x, y, "c") == approx(2 * score * side / (n * n * (side - 1)))


@pytest.mark.parametrize("method", ["spearman", "kendall"])
@given(pairs(6, st.integers(0, 5)), st.sampled_from(ALTERNATIVES))
def test_small_rank_tests_equal_a_count_of_all_pairings(method, pair, alternative):
    expected = exact.permutation_p(*pair, method, alternative)

    assert corrreg.corr_p(*pair, method, alternative) == approx(expected, rel=1e-12)


@pytest.mark.parametrize("method", ["spearman", "kendall"])
def test_twelve_tied_rows_are_exact_and_thirteen_are_not(method):
    x, y = [0] * 6 + [1] * 6, [0] * 5 + [1, 0] + [1] * 5
    # With two values on each side, the permutation test is Fisher's exact test.
    assert corrreg.corr_p(x, y, method) == approx(stats.fisher_exact([[5, 1], [1, 5]]).pvalue)
    assert "approximation" in corrreg.corr_test([*x, 1], [*y, 1], method).rows[5][1]


@pytest.mark.parametrize("method", ["spearman", "kendall"])
@pytest.mark.parametrize("alternative", ALTERNATIVES)
@given(st.permutations(range(12)), st.integers(1, 11))
def test_two_groups_of_twelve_rows_give_the_exact_mann_whitney_test(method, alternative, y, cut):
    x = [0] * cut + [1] * (12 - cut)
    expected = stats.mannwhitneyu(y[cut:], y[:cut], alternative=alternative, method="exact").pvalue

    assert corrreg.corr_p(x, y, method, alternative) == approx(expected, rel=1e-12)


@pytest.mark.parametrize("method", ["spearman", "kendall"])
def test_uneven_ties_in_both_variables_equal_a_count_of_all_pairings(method):
    x, y = [1, 1, 1, 2, 3, 3, 4, 5], [2, 1, 4, 3, 3, 5, 5, 5]
    expected = exact.permutation_p(x, y, method, "greater")

    assert corrreg.corr_p(x, y, method, "greater") == approx(expected, rel=1e-12)


@pytest.mark.parametrize(("n", "kind"), [(13, "exact"), (49, "exact"), (50, "asymptotic")])
@pytest.mark.parametrize("alternative", ALTERNATIVES)
def test_untied_kendall_is_exact_below_50_rows(n, kind, alternative):
    x, y = sample(n, (None, None))
    expected = stats.kendalltau(x, y, method=kind, alternative=alternative).pvalue

    assert corrreg.corr_p(x, y, "kendall", alternative) == approx(expected, rel=1e-9)


@pytest.mark.parametrize("n", [64, 65, 300, 2100, 8192, 8193, 70_000])
@pytest.mark.parametrize(
    "levels", [(None, None), (5, None), (None, 2), (None, 300), (5, 5), (5, 900), (900, 900)]
)
def test_every_size_and_kind_of_ties_agrees_with_scipy(n, levels):
    x, y = sample(n, levels, seed=n)
    for method, peer in (
        ("pearson", stats.pearsonr),
        ("spearman", stats.spearmanr),
        ("kendall", stats.kendalltau),
    ):
        found, expected = dict(corrreg.corr_test(x, y, method).rows), peer(x, y)
        assert found["estimate"] == approx(expected.statistic, abs=1e-13)
        assert found["p"] == approx(expected.pvalue, rel=1e-8, abs=1e-300)


@pytest.mark.parametrize(
    "values",
    [
        lambda random: random.integers(-3, 900, 5000) * 1.0,
        lambda random: np.append(1.0, random.integers(0, 9, 4999) + 0.5),
        lambda random: random.normal(-70, 9, 5000).round(1),
        lambda random: np.append(random.normal(size=4999).round(2), 0.005),
        lambda random: np.append(1e15, random.normal(size=4999)),
        lambda random: np.append(-1.0, 1e6 + random.permutation(4999) * 1e-5),
        lambda random: random.uniform(-1, 1, 5000) * 1.7e308,
        lambda random: random.normal(size=5000) * 1e-300,
        lambda random: random.lognormal(0, 30, 5000),
    ],
)
def test_awkward_values_are_ranked_as_scipy_ranks_them(values):
    random = np.random.default_rng(1)
    x = values(random)

    assert corrreg.spearman_rs(x, stats.rankdata(x)) == 1
    assert corrreg.kendall_tau(x, stats.rankdata(x)) == 1


def test_untied_values_that_skip_a_step_of_their_grid_are_ranked_without_it():
    x = np.delete(np.arange(10, 411), 7) / 100
    y = sample(x.size, (None, None))[0]

    assert corrreg.spearman_rs(x, y) == approx(stats.spearmanr(x, y).statistic, abs=1e-13)
    assert corrreg.kendall_tau(x, y) == approx(stats.kendalltau(x, y).statistic, abs=1e-13)


def test_a_full_sheet_works():
    x, y = sample(1_048_576, (None, None))

    assert corrreg.kendall_tau(x, y) == approx(stats.kendalltau(x, y).statistic, abs=1e-13)
    x, y = x.round(4), y.round(4)
    assert corrreg.kendall_tau(x, y) == approx(stats.kendalltau(x, y).statistic, abs=1e-13)


@pytest.mark.parametrize("alternative", ALTERNATIVES)
def test_one_sided_pearson_agrees_with_scipy(alternative):
    x, y = sample(25, (None, None))
    expected = stats.pearsonr(x, y, alternative=alternative)
    found = dict(corrreg.corr_test(x, y, "pearson", 0.9, alternative).rows)

    assert found["p"] == approx(expected.pvalue)
    assert (found["ci_low"], found["ci_high"]) == approx(tuple(expected.confidence_interval(0.9)))


def test_an_approximate_p_stops_at_the_perfect_pairings():
    x = list(range(14))

    assert corrreg.corr_p(x, x, "spearman") == 2 / factorial(14)
    assert corrreg.corr_p(x, x, "spearman", "greater") == 1 / factorial(14)


@pytest.mark.parametrize(("method", "rows"), [("pearson", 3), ("spearman", 3), ("kendall", 4)])
def test_an_interval_needs_enough_rows(method, rows):
    x, y = [1, 2, 3, 4, 5], [2, 1, 4, 3, 6]

    assert corrreg.corr_test(x[:rows], y[:rows], method).rows[1][1].code == "#DIV/0!"
    assert corrreg.corr_test(x[: rows + 1], y[: rows + 1], method).rows[1][1] > -1


@pytest.mark.parametrize("method", ["pearson", "spearman"])
def test_partial_correlation_follows_the_textbook_formula(method):
    x, y = sample(40, (None, None))
    z = x + sample(40, (None, None), seed=1)[0]
    r = np.corrcoef([x, y, z] if method == "pearson" else stats.rankdata([x, y, z], axis=1))
    expected = (r[0, 1] - r[0, 2] * r[1, 2]) / sqrt((1 - r[0, 2] ** 2) * (1 - r[1, 2] ** 2))
    spread = sqrt((1 if method == "pearson" else 1 + expected**2 / 2) / 36)

    # The copy and the constant hold nothing more fixed, and so cost no degree of freedom.
    found = dict(corrreg.corr_partial(x, y, np.c_[z, z, np.ones(40)], method).rows)

    assert found["estimate"] == approx(expected)
    assert found["p"] == approx(2 * stats.t.sf(abs(expected) * sqrt(37 / (1 - expected**2)), 37))
    assert found["ci_high"] == approx(np.tanh(np.arctanh(expected) + 1.959964 * spread))


def test_controls_that_determine_a_variable_leave_nothing():
    with pytest.raises(corrreg.DataError, match="controls determine x") as caught:
        corrreg.corr_partial([0.1, 0.2, 0.4, 0.7], [3, 1, 4, 1], [1.3, 2.3, 4.3, 7.3])
    assert caught.value.code == "#DIV/0!"


@pytest.mark.parametrize(("groups", "rows_alike"), [(1, 2), (7, 1)])
def test_a_partial_rank_test_has_a_floor_too(groups, rows_alike):
    x, y, control = [1] + [0] * 29, [1, 1] + [0] * 28, [i % groups for i in range(30)]

    # The one x that is not 0 falls on a row like its own by chance that often.
    assert corrreg.corr_partial(x, y, control, "spearman").rows[3][1] == approx(rows_alike / 30)


def test_the_floor_does_not_hide_a_link_that_only_the_controls_reveal():
    # Treated or not, half recover, but the treated do better among the mild and among the severe.
    counts = {(0, 0, 0): 30, (0, 0, 1): 50, (0, 1, 1): 20, (1, 0, 0): 20, (1, 1, 0): 50}
    counts[1, 1, 1] = 30
    severe, treated, recovered = np.repeat(list(counts), list(counts.values()), axis=0).T
    fit = sm.OLS(recovered, sm.add_constant(np.c_[treated, severe])).fit()

    assert corrreg.spearman_rs(treated, recovered) == 0
    found = dict(corrreg.corr_partial(treated, recovered, severe, "spearman").rows)
    assert found["p"] == approx(fit.pvalues[1])


def test_close_values_are_not_tied_where_the_range_is_small_too():
    x = 1e13 + np.arange(40.0)

    assert corrreg.spearman_rs(x, np.arange(40)) == 1


PEERS = {"spearman": stats.spearmanr, "kendall": stats.kendalltau}


@pytest.mark.parametrize("method", PEERS)
@pytest.mark.parametrize("levels", [(3, 3), (5, None), (None, 2), (40, 9), (300, 300)])
@pytest.mark.parametrize("n", [15, 230])
def test_a_tied_interval_takes_the_larger_of_the_usual_variance_and_the_jackknifes(
    method, levels, n
):
    x, y = (np.maximum(values, 0) for values in sample(n, levels, seed=n))
    r = PEERS[method](x, y).statistic
    z = np.arctanh([PEERS[method](np.delete(x, i), np.delete(y, i)).statistic for i in range(n)])
    usual = (1 + r * r / 2) / (n - 3) if method == "spearman" else 0.437 / (n - 4)
    margin = stats.t.ppf(0.975, n - 2) * sqrt(max(usual, (n - 1) * z.var()))

    found = dict(corrreg.corr_test(x, y, method).rows)

    assert (found["ci_low"], found["ci_high"]) == approx(
        np.tanh(np.arctanh(r) + np.array([-margin, margin]))
    )
    assert found["method"].endswith("widened for ties")


@pytest.mark.parametrize("scale", [1e-300, 1, 1e307])
def test_a_long_column_is_ranked_rightly_where_values_differ_only_in_their_last_digits(scale):
    random = np.random.default_rng(3)
    values = scale * (random.integers(-9, 10, 9000) + random.integers(0, 50, 9000) * 4e-11)

    codes = rank(Variable("", values)).codes

    assert (codes == stats.rankdata(values, "dense")).all()


@pytest.mark.parametrize("method", PEERS)
def test_one_row_that_spoils_a_perfect_order_leaves_a_useful_interval(method):
    x = np.arange(100) // 20

    found = dict(corrreg.corr_test(x, np.append(1, x[1:]), method).rows)

    assert 0.9 < found["ci_low"] < found["estimate"] < found["ci_high"] < 1


@pytest.mark.parametrize("method", PEERS)
def test_a_coefficient_that_rests_on_one_row_has_zero_in_its_interval(method):
    found = dict(corrreg.corr_test([0] * 59 + [1], [0] * 57 + [1] * 3, method).rows)

    assert found["ci_low"] < 0 < found["estimate"]


@pytest.mark.parametrize("method", PEERS)
def test_rows_are_left_out_rightly_among_more_values_than_16_bits_hold(method):
    x, y = (values.round(5) for values in sample(90_000, (None, None)))
    xs, ys = (rank(Variable("", values)) for values in (x, y))
    cells = cross_table(xs, ys)

    found = leave_one_out(xs, ys, cells, method)

    for i in 0, 777:
        is_its_cell = (cells.x == xs.codes[i]) & (cells.y == ys.codes[i]) & (cells.sizes > 0)
        expected = PEERS[method](np.delete(x, i), np.delete(y, i)).statistic
        assert found[is_its_cell].item() == approx(expected, abs=1e-12)


@pytest.mark.parametrize("method", PEERS)
@pytest.mark.parametrize(
    ("cells", "ranks"),
    [
        (["<1", "<1", 3, 2, 5, 4], [0, 0, 3, 2, 5, 4]),
        (["< 0,5", "<1", 1, "> 90", 90, ">90"], [0, 0, 1, 3, 2, 3]),
        (["≤0", 0.1, "<=0", 7, "≥8", 2], [0, 1, 0, 3, 4, 2]),
        (["<-2", -2, -1, "<-2", ">0", 0], [0, 1, 2, 0, 4, 3]),
    ],
)
def test_results_past_a_detection_limit_rank_lowest_or_highest(method, cells, ranks):
    age = [30, 40, 50, 60, 70, 80]
    expected = approx(PEERS[method](age, ranks).statistic)
    alone = corrreg.spearman_rs if method == "spearman" else corrreg.kendall_tau

    assert alone(age, cells) == expected
    assert corrreg.corr_test(cells, age, method).rows == corrreg.corr_test(ranks, age, method).rows
    assert corrreg.corr_matrix(list(zip(age, cells, strict=True)), method).rows[0][1] == expected


@pytest.mark.parametrize(("cell", "method"), [("<3", "spearman"), ("≤2", "kendall"), ("<1", None)])
def test_a_limit_is_refused_where_its_rank_is_unknown_or_a_value_is_needed(cell, method):
    with pytest.raises(corrreg.DataError, match=f"row 2 of y holds '{cell}'"):
        corrreg.corr_test([1, 2, 3, 4, 5], [3, cell, 2, 5, 4], method)


def test_pearsons_r_of_a_skewed_column_comes_with_spearmans():
    age, crp = list(range(10)), [1, 3, 2, 2.5, 4, 3.5, 6, 5, 9, 40]

    text = corrreg.corr_explain(["age", *age], ["crp", *crp])

    assert f"skewness of crp ({stats.skew(crp, bias=False):.1f})" in text
    assert f"rs = {stats.spearmanr(age, crp).statistic:.2f}, 95% CI" in text
    assert "skewness" not in corrreg.corr_explain(age, crp, "spearman")
    assert "skewness" not in corrreg.corr_explain(age * 3, [1] * 26 + [2, 3, 4, 5])
