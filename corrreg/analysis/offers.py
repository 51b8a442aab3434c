"""What the button's dialog can offer in each role, and what it proposes."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from corrreg.analysis.named_columns import find_named_columns
from corrreg.analysis.plan import Plan
from corrreg.analysis.proposals.follow_up import may_be_status
from corrreg.analysis.roles import propose_roles
from corrreg.analysis.setup import Role, setup_for
from corrreg.data.table.column_types import MAYBE_INDEX
from corrreg.data.table.table import DataTable, TableColumn
from corrreg.errors import UserError
from corrreg.stats.models.design import MAX_LEVELS

_PROPOSED: tuple[Role, ...] = ("event", "subject", "frequency")


def offers(table: DataTable) -> dict[Role, list[str]]:
    """The columns that could have each role, in the sheet's order. Selected ones are screened."""
    distinct = {column: column.distinct.size for column in table.columns}
    varying = [column for column in table.columns if distinct[column] > 1]
    predictors = [
        column
        for column in varying
        if column.type.content != "identifier" or column.type == MAYBE_INDEX
        if column.type.content != "label" or distinct[column] < min(MAX_LEVELS, column.filled.sum())
    ]
    chosen = table.selection.chosen

    def names(columns: Iterable[TableColumn]) -> list[str]:
        return [column.name for column in columns]

    return {
        "outcome": names(c for c in predictors if c.type.content != "label"),
        "predictor": names(predictors),
        "adjust": names(predictors),
        "event": names(filter(may_be_status, varying)),
        "subject": names(c for c in varying if 2 < distinct[c] < c.filled.sum()),
        "screened": names(c for c in predictors if chosen is None or c.index in chosen),
    }


def proposed_roles(
    table: DataTable, y: str | None, x: Sequence[str] = (), adjust: Sequence[str] = ()
) -> dict[Role, str]:
    """The columns that a report on that question would take as event, subject and frequency."""
    plan = Plan(table, setup_for(y, x, adjust=adjust))
    with suppress(UserError):
        find_named_columns(plan)
        propose_roles(plan)
    return {role: choice.name for role in _PROPOSED if (choice := plan.only(role))}
