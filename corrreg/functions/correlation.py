"""The cell functions for correlation."""

from typing import Annotated

from corrreg.data.cells.arguments import read_level, read_matrix, read_option, read_pair
from corrreg.data.cells.detection_limits import detection_limits
from corrreg.data.cells.sample import complete_cases
from corrreg.functions.answers import number, paragraph, read_language, row_namer
from corrreg.functions.arguments import Alternative, Language, Level, Method, X, Y
from corrreg.functions.correlation_tables import SHOWS, correlation_table, matrix_table
from corrreg.functions.declare import Cells, Example, Word, cell_function
from corrreg.functions.examples import AGE, PRESSURE, WEIGHT, beside
from corrreg.functions.table import Table
from corrreg.i18n import N_
from corrreg.stats.agreement import same_measure
from corrreg.stats.correlation.coefficients import METHODS, kendall, pearson, spearman
from corrreg.stats.correlation.matrix import CorrelationMatrix
from corrreg.stats.correlation.partial import PARTIAL_METHODS, partial_correlation
from corrreg.stats.correlation.scatter import Scatter, check_scatter
from corrreg.stats.correlation.significance import Correlation, correlation_test
from corrreg.stats.distributions import ALTERNATIVES
from corrreg.stats.ranks import rank
from corrreg.text.correlation import explain_correlation


@cell_function(
    summary=N_("Pearson's r: how closely two variables follow a straight line, from -1 to 1."),
    example=Example((AGE, PRESSURE), gives=0.916776),
)
def pearson_r(x: X, y: Y) -> float:
    return pearson(*read_pair(x, y).variables)


@cell_function(
    summary=N_("Spearman's rank correlation, from -1 to 1. Tied values get their average rank."),
    example=Example((AGE, PRESSURE), gives=0.892857),
)
def spearman_rs(x: X, y: Y) -> float:
    return spearman(*map(rank, read_pair(x, y, "spearman").variables))


@cell_function(
    summary=N_(
        "Kendall's tau: how many more pairs of rows agree in order than disagree, from -1 to 1."
    ),
    example=Example((AGE, PRESSURE), gives=0.714286),
)
def kendall_tau(
    x: X,
    y: Y,
    kind: Annotated[Word, N_("b (default, allows for ties), a or c (Stuart's).")] = "b",
) -> float:
    kind = read_option("kind", kind, ("b", "a", "c"))
    first, second = read_pair(x, y, "kendall").variables
    return kendall(rank(first), rank(second), kind)


@cell_function(
    summary=N_(
        "The p-value of a correlation. Rank tests are exact for small samples, ties included."
    ),
    example=Example((AGE, PRESSURE, "spearman"), gives=0.0123016),
)
def corr_p(x: X, y: Y, method: Method = "pearson", alternative: Alternative = "two-sided") -> float:
    return number(_test(x, y, method, alternative).p)


@cell_function(
    summary=N_("A correlation with its confidence interval, p-value and number of rows."),
    example=Example(
        (AGE, PRESSURE),
        gives=[
            ["estimate", 0.916776],
            ["ci_low", 0.528781],
            ["ci_high", 0.987842],
            ["p", 0.00366799],
            ["n", 7],
            ["method", "Pearson: two-sided t test with 5 df; Fisher's z interval"],
        ],
    ),
)
def corr_test(
    x: X,
    y: Y,
    method: Method = "pearson",
    level: Level = 0.95,
    alternative: Alternative = "two-sided",
) -> Table:
    level = read_level(level)
    return correlation_table(_test(x, y, method, alternative), level)


@cell_function(
    summary=N_("The correlation that is left when other variables are held fixed, with its test."),
    example=Example(
        (WEIGHT, PRESSURE, AGE),
        gives=[
            ["estimate", 0.857766],
            ["ci_low", 0.152054],
            ["ci_high", 0.984198],
            ["p", 0.028907],
            ["n", 7],
            ["method", "Pearson, partial: two-sided t test with 4 df; Fisher's z interval"],
        ],
    ),
)
def corr_partial(
    x: X,
    y: Y,
    controls: Annotated[Cells, N_("The variables to hold fixed, a column for each.")],
    method: Annotated[Word, N_("pearson (default) or spearman.")] = "pearson",
    level: Level = 0.95,
) -> Table:
    method, level = read_option("method", method, PARTIAL_METHODS), read_level(level)
    first, second, *held = read_pair(x, y, method, controls=controls).variables
    return correlation_table(partial_correlation(first, second, held, method), level)


@cell_function(
    summary=N_(
        "The correlation of every pair of columns, or its p-value, interval or number of rows."
    ),
    example=Example(
        (beside(WEIGHT, PRESSURE, AGE),),
        gives=[
            [None, "weight", "pressure", "age"],
            ["weight", 1, 0.819834, 0.594313],
            ["pressure", 0.819834, 1, 0.916776],
            ["age", 0.594313, 0.916776, 1],
        ],
    ),
)
def corr_matrix(
    data: Annotated[Cells, N_("The variables, a column for each. Headings become labels.")],
    method: Method = "pearson",
    show: Annotated[Word, N_("r (default), p, p_holm, n, ci_low or ci_high.")] = "r",
    missing: Annotated[
        Word,
        N_("pairwise (default) uses all rows that have the pair; listwise only complete rows."),
    ] = "pairwise",
) -> Table:
    method, show = read_option("method", method, METHODS), read_option("show", show, SHOWS)
    is_listwise = read_option("missing", missing, ("pairwise", "listwise")) == "listwise"
    columns = read_matrix(data, method)
    variables = complete_cases(columns).variables if is_listwise else columns
    is_headed = columns[0].heading is not None
    return matrix_table(CorrelationMatrix(variables, method), show, labelled=is_headed)


@cell_function(
    summary=N_("What a correlation means, in plain sentences."),
    example=Example(
        (AGE, PRESSURE),
        gives="There is a very strong positive association between age and pressure (r = 0.92, …",
    ),
)
def corr_explain(x: X, y: Y, method: Method = "pearson", language: Language = "en") -> str:
    method, _ = read_option("method", method, METHODS), read_language(language)
    cases = read_pair(x, y, method)
    first, second = cases.variables
    result = correlation_test(first, second, method)
    scatter = check_scatter(first, second) if method == "pearson" and result.n > 2 else Scatter()
    has_limits = method != "pearson" and any(map(detection_limits, cases.columns))
    names, bias = (first.name, second.name), None if has_limits else same_measure(first, second)
    sentences = explain_correlation(result, names, scatter, bias, row_namer(cases, _), _)
    return paragraph(sentences, cases, _)


def _test(x: Cells, y: Cells, method: Word, alternative: Word) -> Correlation:
    method = read_option("method", method, METHODS)
    alternative = read_option("alternative", alternative, ALTERNATIVES)
    first, second = read_pair(x, y, method).variables
    return correlation_test(first, second, method, alternative)
