"""The cell function for two methods that measure one thing."""

from typing import Annotated

from corrreg.data.cells.arguments import read_columns, read_level, read_pair
from corrreg.data.cells.columns import as_clusters
from corrreg.data.cells.sample import complete_cases, require_readable
from corrreg.functions.answers import is_omitted
from corrreg.functions.declare import Cells, Example, Level, cell_function
from corrreg.functions.examples import REPORTED, WEIGHT
from corrreg.functions.table import Entry, Table, table
from corrreg.i18n import N_
from corrreg.stats.agreement import Agreement

_MEASURES = ("bias", "lower_limit", "upper_limit", "concordance", "slope", "intercept")


@cell_function(
    summary=N_(
        "How well two methods agree: bias, limits of agreement, Lin's concordance and the "
        "Passing–Bablok line."
    ),
    example=Example(
        (WEIGHT, REPORTED),
        gives=[
            ["measure", "estimate", "ci_low", "ci_high"],
            ["bias", -2.125, -3.56871, -0.681285],
            ["lower_limit", -5.50964, -8.09026, -2.92901],
            ["upper_limit", 1.25964, -1.32099, 3.84026],
            ["concordance", 0.944687, 0.836032, 0.982045],
            ["slope", 0.788889, 0.75, 0.928571],
            ["intercept", 13.9444, 3.35714, 17],
            ["n", 8, None, None],
        ],
    ),
)
def agreement(
    x: Annotated[Cells, N_("The reference method's measurements: a column or a row.")],
    y: Annotated[Cells, N_("The other method's measurements, in the same units.")],
    level: Level = 0.95,
    subject: Annotated[
        Cells, N_("Whose each pair is, if some subjects were measured more than once.")
    ] = None,
) -> Table:
    level = read_level(level)
    if is_omitted(subject):
        cases = read_pair(x, y)
    else:
        columns = read_columns(x=x, y=y, subject=subject)
        columns[2] = as_clusters(columns[2])
        require_readable(columns, numeric=2)
        cases = complete_cases(columns)
    first, second, *subjects = cases.variables
    found = Agreement(first, second, level, *subjects)
    intervals = [*found.limits, found.concordance, found.slope, found.intercept]
    rows: list[list[Entry]] = [[name, *i] for name, i in zip(_MEASURES, intervals, strict=True)]
    if subjects:  # Only the bias and the limits then have an interval.
        for row in rows[3:]:
            row[2:] = None, None
    return table([["measure", "estimate", "ci_low", "ci_high"], *rows, ["n", found.n, None, None]])
