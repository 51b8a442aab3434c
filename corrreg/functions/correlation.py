"""The cell functions for correlation."""

from typing import Annotated

from corrreg.data.cells.arguments import (
    read_level,
    read_matrix,
    read_number,
    read_option,
    read_pair,
)
from corrreg.data.cells.detection_limits import detection_limits
from corrreg.data.cells.ranges import as_area
from corrreg.data.cells.sample import complete_cases, read_sample, require_readable
from corrreg.errors import Unreadable
from corrreg.functions.answers import is_omitted, number, paragraph, read_language, row_namer
from corrreg.functions.declare import Cells, Example, Language, Level, Word, cell_function
from corrreg.functions.examples import AGE, PRESSURE, SEX, WEIGHT, beside
from corrreg.functions.table import Entry, Table, entries, entry, table
from corrreg.i18n import N_, clipped, in_language
from corrreg.stats.correlation.coefficients import METHODS, kendall, pearson, spearman
from corrreg.stats.correlation.comparison import compare_columns, compare_groups
from corrreg.stats.correlation.fisher_z import sample_size
from corrreg.stats.correlation.matrix import CorrelationMatrix
from corrreg.stats.correlation.partial import PARTIAL_METHODS, partial_correlation
from corrreg.stats.correlation.significance import Correlation, correlation_test
from corrreg.stats.distributions import ALTERNATIVES
from corrreg.stats.variables import Variable
from corrreg.text.correlation import explain_correlation

X = Annotated[Cells, N_("One variable: a column or a row, with or without its heading.")]
Y = Annotated[Cells, N_("The other variable, with as many cells as x.")]
Method = Annotated[Word, N_("pearson (default), spearman or kendall.")]
Alternative = Annotated[Word, N_("two-sided (default), greater or less.")]

_INTERVALS = {"pearson": "Fisher's z", "spearman": "Bonett–Wright", "kendall": "Fieller's"}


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
    return spearman(*read_pair(x, y, "spearman").variables)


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
    return kendall(first, second, kind)


@cell_function(
    summary=N_(
        "The p-value of a correlation. Rank tests are exact for small samples, ties included."
    ),
    example=Example((AGE, PRESSURE, "spearman"), gives=0.0123016),
)
def corr_p(x: X, y: Y, method: Method = "pearson", alternative: Alternative = "two-sided") -> float:
    method = read_option("method", method, METHODS)
    alternative = read_option("alternative", alternative, ALTERNATIVES)
    first, second = read_pair(x, y, method).variables
    return number(correlation_test(first, second, method, alternative).p)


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
    level, method = read_level(level), read_option("method", method, METHODS)
    alternative = read_option("alternative", alternative, ALTERNATIVES)
    first, second = read_pair(x, y, method).variables
    return _test_table(correlation_test(first, second, method, alternative), level, alternative)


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
    return _test_table(partial_correlation(first, second, held, method), level)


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
    method = read_option("method", method, METHODS)
    show = read_option("show", show, ("r", "p", "p_holm", "n", "ci_low", "ci_high"))
    is_listwise = read_option("missing", missing, ("pairwise", "listwise")) == "listwise"
    columns = read_matrix(data, method)
    variables = complete_cases(columns).variables if is_listwise else columns
    matrix = CorrelationMatrix(variables, method)
    rows = entries(matrix.interval()[show == "ci_high"] if "ci" in show else getattr(matrix, show))
    if show not in ("r", "n"):
        for i, row in enumerate(rows):
            row[i] = None  # Nothing is tested against itself.
    if columns[0].heading is None:
        return Table(rows)
    names = [entry(variable.name) for variable in variables]
    return Table([[None, *names], *([name, *row] for name, row in zip(names, rows, strict=True))])


@cell_function(
    summary=N_("What a correlation means, in plain sentences."),
    example=Example(
        (AGE, PRESSURE),
        gives="There is a very strong positive association between age and pressure (r = 0.92, …",
    ),
)
def corr_explain(x: X, y: Y, method: Method = "pearson", language: Language = "en") -> str:
    method = read_option("method", method, METHODS)
    with in_language(read_language(language)):
        cases = read_pair(x, y, method)
        first, second = cases.variables
        pair = correlation_test(first, second, method)
        has_limits = method != "pearson" and any(map(detection_limits, cases.columns))
        sentences = explain_correlation(pair, row_namer(cases), is_measured=not has_limits)
        return paragraph(sentences, cases)


@cell_function(
    summary=N_("Whether two correlations differ: those of two groups, or of two columns with y."),
    example=Example(
        (AGE, WEIGHT, SEX),
        gives=[
            ["r1", 0.832972],
            ["r2", 0.135415],
            ["difference", 0.697557],
            ["ci_low", -0.997599],
            ["ci_high", 1.79442],
            ["p", 0.452892],
            ["n1", 4],
            ["n2", 4],
            ["method", "Pearson: 1 is sex = F, 2 is sex = M; Fisher's z test; Zou's interval"],
        ],
    ),
)
def corr_compare(
    x: Annotated[Cells, N_("One column if there is a group, or else the two columns to compare.")],
    y: Annotated[Cells, N_("The other variable, with as many rows as x.")],
    group: Annotated[Cells, N_("A column with two values, which splits the rows in two.")] = None,
    method: Method = "pearson",
    level: Level = 0.95,
) -> Table:
    method, level = read_option("method", method, METHODS), read_level(level)
    if is_omitted(group):
        outcome, first, second = _read_outcome_and_two(x, y)
        if method != "pearson":
            raise Unreadable("Two columns can be compared only by Pearson's r.")
        found = compare_columns(first, second, outcome, level)
        prefix, test = "", f"Williams's t with {max(0, found.first.n - 3)} df"
    else:
        first, second, groups, *more = read_pair(x, y, method, group=group).variables
        if more:
            raise Unreadable("{name} must be one column or one row.", name="group")
        found = compare_groups(first, second, groups, method, level)
        prefix, test = f"{clipped(groups.name, 40)} = ", "Fisher's z test"
    one, two = (prefix + clipped(name, 40) for name in found.names)
    labels = ("r1", "r2", "difference", "ci_low", "ci_high", "p", "n1", "n2", "method")
    values: list[Entry] = [found.first.estimate, found.second.estimate, *found.difference, found.p]
    values += [found.first.n, found.second.n]
    values.append(f"{method.title()}: 1 is {one}, 2 is {two}; {test}; Zou's interval")
    return table(zip(labels, values, strict=True))


@cell_function(
    summary=N_("How many cases a study needs to detect a correlation of r, in a two-sided test."),
    example=Example((0.3,), gives=85),
)
def corr_n(
    r: Annotated[float | Word, N_("The smallest correlation that matters, such as 0.3.")],
    power: Annotated[float | Word, N_("The chance of detecting it. The default is 0.8.")] = 0.8,
    alpha: Annotated[float | Word, N_("Significance level. The default is 0.05.")] = 0.05,
    method: Method = "pearson",
) -> float:
    r, method = read_number("r", r, 0.3), read_option("method", method, METHODS)
    power, alpha = read_level(power, "power", 0.8), read_level(alpha, "alpha", 0.05)
    return number(sample_size(r, power, alpha, method))


def _test_table(result: Correlation, level: float, alternative: str = "two-sided") -> Table:
    if result.is_exact:
        test = "exact permutation test"
    elif result.method == "kendall":
        test = "normal approximation corrected for ties"
    else:
        df = result.n - 2 - result.controls
        test = f"t {'test' if result.method == 'pearson' else 'approximation'} with {df} df"
    name = f"{result.method.title()}{', partial' if result.controls else ''}"
    sides = "two-sided" if alternative == "two-sided" else f"one-sided ({alternative})"
    widened = ", widened for ties" if result.has_tied_ranks else ""
    method = f"{name}: {sides} {test}; {_INTERVALS[result.method]} interval{widened}"
    values: list[Entry] = [*result.interval(level, alternative), result.p, result.n, method]
    return table(zip(("estimate", "ci_low", "ci_high", "p", "n", "method"), values, strict=True))


def _read_outcome_and_two(x: Cells, y: Cells) -> list[Variable]:
    """y and the two columns of x, on their complete rows."""
    outcome = as_area(y)
    columns = read_sample({"y": outcome, "x": x})
    if len(columns) != 3 or min(outcome.length, outcome.width) > 1:
        raise Unreadable("With no group, x must have two columns, and y one.")
    require_readable(columns, numeric=3)
    return complete_cases(columns).variables
