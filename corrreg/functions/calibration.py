"""The cell function for a standard curve."""

from typing import Annotated

import numpy as np

from corrreg.data.cells.arguments import read_level, read_model, read_readings, read_regression
from corrreg.functions.declare import Cells, Example, Level, Word, cell_function
from corrreg.functions.examples import AGE, NEW_PRESSURES, PRESSURE
from corrreg.functions.regression_tables import beside_input
from corrreg.functions.table import Table, entries
from corrreg.i18n import N_
from corrreg.stats.models.calibration import inverse_prediction


@cell_function(
    summary=N_("Reads x from y on a standard curve: x and its interval for each row of new_y."),
    example=Example(
        (PRESSURE, AGE, NEW_PRESSURES),
        gives=[[49.9593, 27.3584, 69.6632], [63.1266, 44.3153, 87.8579]],
    ),
)
def reg_inverse(
    y: Annotated[Cells, N_("The standards' readings: a column or a row.")],
    x: Annotated[Cells, N_("The standards' known values, such as concentrations.")],
    new_y: Annotated[Cells, N_("The samples' readings: a row for each, with replicates across.")],
    model: Annotated[Word, N_("linear (default), origin, log, exp or power.")] = "linear",
    level: Level = 0.95,
) -> Table:
    level = read_level(level)
    fit, readings = read_regression(y, x, read_model(model)).fit(), read_readings(new_y)
    is_read = np.asarray(np.isfinite(readings).any(axis=1))
    found = inverse_prediction(fit, readings[is_read], level)
    return Table(beside_input(entries(found), is_read, 3))
