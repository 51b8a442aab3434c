"""The agreement of two methods, on the rows that have both."""

import math
from dataclasses import dataclass

import numpy as np

from corrreg.analysis.base import Analysis, rows_with
from corrreg.analysis.plan import Plan
from corrreg.data.cells.texts import Fault
from corrreg.data.table.table import TableColumn
from corrreg.errors import Undefined
from corrreg.stats.agreement import Agreement

_LARGEST = 1e300  # Past this, differences and their limits overflow.


@dataclass(frozen=True)
class AgreementAnalysis(Analysis):
    """`variables` are the reference method, x, and then the other, y."""

    result: Agreement

    @property
    def columns(self) -> list[TableColumn]:
        return [*super().columns, *filter(None, [self.plan.subject])]

    def without(self, cases: list[int]) -> Agreement | None:
        """The agreement in the other cases. None if only one subject would be left."""
        rows = np.isin(np.arange(self.result.n), cases, invert=True)
        x, y = (variable.select(rows) for variable in self.variables)
        subject = self.result.subject
        try:
            return Agreement(x, y, subject=subject and subject.select(rows))
        except Undefined:
            return None


def analyse_agreement(plan: Plan) -> AgreementAnalysis:
    columns = [*plan.variables, plan.outcome] if plan.outcome else list(plan.variables)
    needed = [*columns, *filter(None, [plan.subject])]
    used = rows_with(len(needed), needed)
    for column in columns:
        for place in (np.abs(column.values) > _LARGEST).nonzero()[0].tolist():
            raise column.error(Fault(place, math.inf))
    x, y = (column.select(used) for column in columns)
    subject = plan.subject.select(used) if plan.subject else None
    return AgreementAnalysis(plan, used, [x, y], Agreement(x, y, subject=subject))
