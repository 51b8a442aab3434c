"""The cell function for survival curves."""

from typing import Annotated

import numpy as np

from corrreg.data.cells.arguments import read_columns, read_level
from corrreg.data.cells.columns import as_category
from corrreg.data.cells.events import event_status
from corrreg.data.cells.sample import Cases, complete_cases, require_readable
from corrreg.errors import OutOfRange, Undefined, Unreadable
from corrreg.functions.answers import is_omitted
from corrreg.functions.declare import Cells, Example, Level, cell_function
from corrreg.functions.examples import MONTHS, RELAPSED, SEX
from corrreg.functions.table import Entry, Table, entries, entry
from corrreg.i18n import N_
from corrreg.stats import survival
from corrreg.stats.variables import Variable, Vector, is_binary, require_rows

_HEADING = ("group", "time", "at_risk", "events", "survival", "ci_low", "ci_high")


@cell_function(
    summary=N_("Kaplan–Meier survival at each time with an event, with its interval, by group."),
    example=Example(
        (MONTHS, RELAPSED, SEX),
        gives=[
            list(_HEADING),
            ["F", 9, 4, 1, 0.75, 0.127947, 0.960549],
            ["F", 20, 2, 1, 0.375, 0.0109711, 0.808001],
            ["M", 4, 4, 2, 0.5, 0.0578471, 0.844861],
            ["M", 15, 1, 1, 0, None, None],
        ],
    ),
)
def kaplan_meier(
    time: Annotated[Cells, N_("How long each case was followed: 0 or more.")],
    event: Annotated[
        Cells,
        N_(
            "Whether that time ended in the event: 1 or 0, TRUE or FALSE, yes or no. "
            "For other codes, write a comparison such as C2:C99=2."
        ),
    ],
    group: Annotated[Cells, N_("Each case's group, for a curve in each group.")] = None,
    level: Level = 0.95,
) -> Table:
    level, cases = read_level(level), _read_cases(time, event, group)
    times, events, *groups = cases.variables
    rows: list[list[Entry]] = [list(_HEADING)]
    for curve in survival.kaplan_meier(times.values, _status(events), *groups[:1], level=level):
        figures = curve.times, curve.at_risk, curve.events, curve.survival
        # The first column only keeps a place for the group's name.
        found = entries(np.column_stack([curve.times, *figures, curve.ci_low, curve.ci_high]))
        name = entry(curve.group or None)
        for row in found:
            row[0] = name
        rows += found
        if curve.times.size and curve.survival[-1] == 0:
            rows[-1][-2:] = None, None
    return Table(rows)


def _read_cases(time: Cells, event: Cells, group: Cells) -> Cases:
    given = {} if is_omitted(group) else {"group": group}
    times, *labels = read_columns(time=time, event=event, **given)
    columns = [times, *(as_category(column) if column.texts else column for column in labels)]
    require_readable(columns, numeric=1)
    cases = complete_cases(columns)
    used = cases.variables[0]
    require_rows(used.values.size, 1)
    if used.extremes[0] < 0:
        case = int((used.values < 0).argmax())
        raise OutOfRange(
            "row {row} of {name} holds {value}, but a time must be 0 or more.",
            row=int(cases.rows[case]),
            name=used.name,
            value=used.text(case),
        )
    return cases


def _status(event: Variable) -> Vector:
    """1 where the event happened and 0 elsewhere. Every case may have had it."""
    if not event.levels and event.extremes == (0, 1) and is_binary(event):
        return event.values
    try:
        status, _ = event_status(event, None)
    except Unreadable as error:
        raise Unreadable(
            "{name} holds {values}, and nothing shows which is the event. Give a comparison in its "
            "place, such as C2:C99=2.",
            name=event.name,
            values=error.facts["values"],
        ) from None
    if not status.values.any():
        raise Undefined("{name} has no events in the complete rows.", name=event.name)
    return status.values
