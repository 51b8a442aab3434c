"""The cell function that compares two correlations."""

from typing import Annotated

from corrreg.data.cells.arguments import read_level, read_option, read_pair
from corrreg.data.cells.ranges import as_area
from corrreg.data.cells.sample import complete_cases, read_sample, require_readable
from corrreg.errors import Unreadable
from corrreg.functions.answers import is_omitted
from corrreg.functions.arguments import Level, Method
from corrreg.functions.comparison_tables import comparison_table
from corrreg.functions.declare import Cells, Example, cell_function
from corrreg.functions.examples import AGE, SEX, WEIGHT
from corrreg.functions.table import Table
from corrreg.i18n import N_
from corrreg.stats.correlation.coefficients import METHODS
from corrreg.stats.correlation.comparison import compare_columns, compare_groups
from corrreg.stats.variables import Variable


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
        outcome, first, second = _read_columns(x, y)
        if method != "pearson":
            raise Unreadable("Two columns can be compared only by Pearson's r.")
        return comparison_table(compare_columns(first, second, outcome, level), None)
    first, second, groups, *more = read_pair(x, y, method, group=group).variables
    if more:
        raise Unreadable("{name} must be one column or one row.", name="group")
    return comparison_table(compare_groups(first, second, groups, method, level), groups.name)


def _read_columns(x: Cells, y: Cells) -> list[Variable]:
    """y and the two columns of x, on their complete rows."""
    outcome = as_area(y)
    columns = read_sample({"y": outcome, "x": x})
    if len(columns) != 3 or min(outcome.length, outcome.width) > 1:
        raise Unreadable("With no group, x must have two columns, and y one.")
    require_readable(columns, numeric=3)
    return complete_cases(columns).variables
