"""The agreement of two methods, and whether one pair of limits describes their differences."""

import math
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from corrreg.analysis.base import Analysis, rows_with
from corrreg.analysis.plan import Plan
from corrreg.data.cells.texts import Fault
from corrreg.data.table.table import TableColumn
from corrreg.errors import Undefined
from corrreg.stats.agreement import Agreement, subject_means
from corrreg.stats.correlation.significance import SIGNIFICANT, correlation_test
from corrreg.stats.distributions import t_margin
from corrreg.stats.models.assumptions import WARNING_P
from corrreg.stats.variables import NOISE, Variable, Vector

_LARGEST = 1e300  # Past this, differences and their limits overflow.


@dataclass(frozen=True)
class AgreementAnalysis(Analysis):
    """`variables` are the reference method, x, and then the other, y."""

    result: Agreement

    @property
    def columns(self) -> list[TableColumn]:
        return [*super().columns, *filter(None, [self.plan.subject])]

    @cached_property
    def differences(self) -> Vector:
        x, y = self.variables
        return y.values - x.values

    @cached_property
    def means(self) -> Vector:
        x, y = self.variables
        return x.values / 2 + y.values / 2

    @property
    def is_proportional(self) -> bool:
        return self.result.trend.p < SIGNIFICANT

    @cached_property
    def outliers(self) -> list[int]:
        """The cases whose difference fails Grubbs's test, the farthest first."""
        n, distances = self.result.n, np.abs(self.differences - self.differences.mean())
        if self._is_noise(distances):
            return []
        distances /= distances.max()
        t = t_margin(1 - WARNING_P / n, n - 2)
        critical = math.sqrt(distances @ distances * (n - 1) / n * t * t / (n - 2 + t * t))
        cases = (distances > critical).nonzero()[0]
        return [int(case) for case in cases[np.argsort(-distances[cases], kind="stable")]]

    @cached_property
    def without_outliers(self) -> Agreement | None:
        """None if there are none, or if only one subject would be left."""
        rows = np.isin(np.arange(self.result.n), self.outliers, invert=True)
        (x, y), subject = (
            (variable.select(rows) for variable in self.variables),
            self.result.subject,
        )
        if self.outliers:
            with suppress(Undefined):
                return Agreement(x, y, subject=subject and subject.select(rows))
        return None

    @cached_property
    def has_uneven_spread(self) -> bool:
        """Whether the differences spread with the size of the measurement, by Spearman's test."""
        # A proportional bias would pass for spread, or hide it, so it is taken out first.
        slope = self.result.trend.slope.estimate if self.is_proportional else 0
        residuals = self.differences - slope * self.means
        distances = np.abs(residuals - np.median(residuals))
        if not self._is_noise(distances):
            x, y = (subject_means(v, self.result.subject) for v in (self.means, distances))
            with suppress(Undefined):
                return correlation_test(Variable("", x), Variable("", y), "spearman").p < WARNING_P
        return False

    def _is_noise(self, distances: Vector) -> bool:
        return bool(distances.max() <= NOISE * np.abs(self.means).max())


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
