"""From a setup and some cells to a plan, with a proposal for whatever the setup leaves open."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from corrreg.analysis.model_choice import build_model, propose_kind, read_columns
from corrreg.analysis.moved_rows import follow
from corrreg.analysis.named_columns import find_named_columns
from corrreg.analysis.plan import Plan
from corrreg.analysis.proposals.subjects import UNIT, is_fixed_within
from corrreg.analysis.requirements import require_data, require_roles
from corrreg.analysis.roles import propose_roles
from corrreg.analysis.setup import Setup
from corrreg.data.cells.arguments import read_option
from corrreg.data.table.grid import Grid
from corrreg.data.table.layout import NoSuchRow, Reason
from corrreg.data.table.selection import Selection, from_first_table
from corrreg.data.table.table import TableColumn, read
from corrreg.errors import DataError
from corrreg.i18n import N_
from corrreg.stats.correlation.coefficients import METHODS
from corrreg.stats.models.families.separation import Separation
from corrreg.stats.models.terms import KINDS

SEPARATED = Reason(N_("A group or range has only one outcome."), is_sure=False)
FEW_EVENTS = Reason(N_("Under 10 events for each coefficient."), is_sure=False)

_EVENTS_PER_COEFFICIENT = 10


def plan_for_file(path: Path, sheet: str | None, setup: Setup) -> Plan:
    """The plan for the named sheet, or else for the first that has the table."""
    return from_first_table(path, sheet, lambda selection: settle(selection, setup))


def settle(selection: Selection, setup: Setup) -> Plan:
    """The complete plan. An impossible choice raises, and names its cell."""
    return complete(draft(selection, setup))


def draft(selection: Selection, setup: Setup) -> Plan:
    """The plan for the table in those cells, with no column found or proposed yet."""
    grid, wanted = Grid(selection), next((column.name for column in setup.columns), "")
    try:
        rows = follow(grid, setup, wanted)
        table = read(grid, rows, wanted)
    except NoSuchRow as error:
        with setup.blame(str(error.facts["entry"])):
            raise
    return Plan(table, replace(setup, rows=rows, reasons=dict(setup.reasons)))


def complete(plan: Plan) -> Plan:
    """The draft after every step of settling, each of which changes it in place."""
    setup = plan.setup
    with setup.blame("kind"):
        setup.kind = setup.kind and read_option("model", setup.kind, KINDS)
    with setup.blame("method"):
        plan.method = read_option("method", setup.method, METHODS)
    setup.errors = setup.errors and read_option("errors", setup.errors, ("robust", "classic"))
    find_named_columns(plan)
    propose_roles(plan)
    propose_kind(plan)
    require_roles(plan)
    read_columns(plan)
    return _with_model(plan)


def plan_alone(screening: Plan, column: TableColumn) -> Plan:
    """The plan for one screened column, adjusted as the user asked."""
    choices = {i: choice for i, choice in screening.choices.items() if choice.role != "screened"}
    choices[column.index] = replace(screening.choices[column.index], role="predictor")
    setup = replace(screening.setup, reasons=dict(screening.setup.reasons))
    plan = replace(screening, setup=setup, choices=choices)
    # Only the columns that were given to whole wards or litters need to allow for them.
    unit = next((c.column for c in plan.having("subject") if UNIT in c.reasons.values()), None)
    if unit and not any(is_fixed_within(x, unit) for x in plan.variables):
        setup.repeats = None
    return _with_model(plan)


def _with_model(plan: Plan) -> Plan:
    """The plan with its model, in which Firth's method may replace a proposed logistic fit."""
    plan.model = build_model(plan)
    if not plan.is_screening:
        require_data(plan)
        is_open = plan.kind.response == "binary" and "kind" in plan.setup.reasons
        if is_open and not plan.subject and (why := _why_firth(plan)):
            plan.setup.kind, plan.setup.reasons["kind"] = "firth", why
            plan.model = build_model(plan)
    return plan


def _why_firth(plan: Plan) -> Reason | None:
    """Why the logistic fit would be infinite or biased, if it would. That fit is then not kept."""
    try:
        fit = plan.fit
    except DataError as error:
        plan.separation = error if isinstance(error, Separation) else None
        return SEPARATED if plan.separation else None
    events = int(np.count_nonzero(fit.y.values))
    if min(events, fit.n - events) >= _EVENTS_PER_COEFFICIENT * fit.df_model:
        return None
    del plan.fit
    return FEW_EVENTS
