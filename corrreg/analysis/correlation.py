"""Correlations: every pair, the strongest in detail, and third variables that account for them."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import NamedTuple

import numpy as np

from corrreg.analysis.base import Analysis, rows_with
from corrreg.analysis.plan import Plan
from corrreg.data.cells.detection_limits import Limit, detection_limits
from corrreg.errors import DataError
from corrreg.stats.correlation.coefficients import METHODS
from corrreg.stats.correlation.comparison import correlate_by_group
from corrreg.stats.correlation.matrix import CorrelationMatrix
from corrreg.stats.correlation.partial import PARTIAL_METHODS, partial_correlation
from corrreg.stats.correlation.scatter import Scatter, check_scatter
from corrreg.stats.correlation.significance import SIGNIFICANT, Correlation, correlation_test
from corrreg.stats.variables import Integers, Variable, varying_extremes

_MOST_LISTED = 28
_MOST_LEADING = 4
_MOST_SHRINKAGES = 3
_MOST_SEARCHED = 200


class Shrinkage(NamedTuple):
    """A correlation before and after a third variable is held fixed, on the same rows."""

    control: Variable
    whole: Correlation
    partial: Correlation


@dataclass(frozen=True)
class CorrelationAnalysis(Analysis):
    @property
    def is_pairwise(self) -> bool:
        return len(self.variables) > 2

    @cached_property
    def limits(self) -> dict[str, list[Limit]]:
        """The detection limits that were ranked, by the name of their column."""
        columns = self.columns if self.plan.method != "pearson" else []
        return {column.name: found for column in columns if (found := detection_limits(column))}

    @cached_property
    def matrix(self) -> CorrelationMatrix:
        return CorrelationMatrix(self.variables, self.plan.method)

    @cached_property
    def tested(self) -> list[tuple[int, int]]:
        """The pairs that have a p-value: the clear ones and then the rest, the strongest first."""
        first, second = np.triu(~np.isnan(self.matrix.p)).nonzero()
        size, p = np.abs(self.matrix.r[first, second]), self.matrix.p_holm[first, second]
        order = np.lexsort((-size, p >= SIGNIFICANT))
        return list(zip(first[order].tolist(), second[order].tolist(), strict=True))

    @cached_property
    def clear(self) -> list[tuple[int, int]]:
        """The pairs that stay significant after Holm's adjustment."""
        return [pair for pair in self.tested if self.matrix.p_holm[pair] < SIGNIFICANT]

    @cached_property
    def listed(self) -> list[Correlation]:
        """The first of the tested pairs, each with its p adjusted by Holm's method."""
        p = self.matrix.p_holm
        return [
            replace(self.matrix.pair(i, j), p=p.item(i, j)) for i, j in self.tested[:_MOST_LISTED]
        ]

    @cached_property
    def leading(self) -> list[tuple[Correlation, Scatter]]:
        """The pairs that are drawn and compared between groups, with what their plots show."""
        return [(pair, check_scatter(pair)) for pair in self.listed[:_MOST_LEADING]]

    @property
    def described(self) -> list[tuple[Correlation, Scatter]]:
        """The leading pairs that are clear, or else the strongest pair."""
        return self.leading[: max(1, len(self.clear))]

    def cases(self, pair: Correlation) -> Integers:
        """The cases that have both of the pair's values."""
        return rows_with(2, [self.column(pair.x), self.column(pair.y)])[self.used].nonzero()[0]

    def is_measured(self, pair: Correlation) -> bool:
        """False if only the order of some values is known, as for `<1` or for ordered words."""
        return not any(x.name in self.limits or self.column(x).levels for x in (pair.x, pair.y))

    def by_other_methods(self, pair: Correlation) -> list[Correlation]:
        methods = METHODS if self.is_measured(pair) else METHODS[1:]
        return [correlation_test(pair.x, pair.y, m) for m in methods if m != pair.method]

    @cached_property
    def by(self) -> Variable | None:
        return self.plan.by.select(self.used) if self.plan.by else None

    @cached_property
    def groups(self) -> list[dict[str, Correlation]]:
        """For each leading pair, its correlation in each group."""
        return [
            correlate_by_group(pair.x, pair.y, self.by.select(self.cases(pair)), pair.method)
            for pair in self.listed[:_MOST_LEADING]
            if self.by
        ]

    @cached_property
    def shrinkages(self) -> list[Shrinkage]:
        """Clear correlations that lose half of their size once a third variable is held fixed."""
        searched = self.clear[:_MOST_SEARCHED] if self.plan.method in PARTIAL_METHODS else []
        found = (
            min(halved, key=lambda shrinkage: abs(shrinkage.partial.estimate))
            for i, j in searched
            if (halved := list(self._halved(i, j)))
        )
        return list(islice(found, _MOST_SHRINKAGES))

    def _halved(self, i: int, j: int) -> Iterator[Shrinkage]:
        # With gaps, the matrix's entries rest on different rows, so they only suggest a control.
        r, method = self.matrix.r, self.plan.method
        with np.errstate(divide="ignore", invalid="ignore"):
            left = np.abs(r[i, j] - r[i] * r[j]) / np.sqrt((1 - r[i] ** 2) * (1 - r[j] ** 2))
        left[[i, j]] = np.inf
        best = int(np.nan_to_num(left, nan=np.inf).argmin())
        likeliest = self.variables[best] if left[best] < 0.75 * abs(r[i, j]) else None
        for control in filter(None, (likeliest, self.by)):
            three = self.variables[i], self.variables[j], control
            is_complete = ~np.isnan([variable.values for variable in three]).any(axis=0)
            x, y, held = (variable.select(np.flatnonzero(is_complete)) for variable in three)
            with suppress(DataError):
                whole = correlation_test(x, y, method)
                partial = partial_correlation(x, y, [held], method)
                if whole.is_clear and abs(partial.estimate) <= abs(whole.estimate) / 2:
                    yield Shrinkage(held, whole, partial)


def analyse_correlation(plan: Plan) -> CorrelationAnalysis:
    """Each pair uses the rows that have both of its values. Ordered words count as 1, 2, 3…"""
    used = rows_with(2, plan.variables)
    variables = [column.select(used) for column in plan.variables]
    variables = [Variable(x.name, x.values + 1) if x.levels else x for x in variables]
    if len(variables) == 2:
        for variable in variables:
            varying_extremes(variable)
    return CorrelationAnalysis(plan, used, variables)
