"""What every kind of analysis has: its plan, and the rows that it used."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from corrreg.analysis.plan import Plan
from corrreg.data.table.table import TableColumn
from corrreg.stats.variables import Integers, Mask, Variable


@dataclass(frozen=True)
class Analysis:
    """`variables` are on the table's `used` rows, which are its cases. Only a matrix keeps gaps."""

    plan: Plan
    used: Mask
    variables: list[Variable]

    @property
    def columns(self) -> list[TableColumn]:
        """Those in which a gap costs a row, or in a matrix a row of some pairs."""
        return [self.column(variable) for variable in self.variables]

    @property
    def is_pairwise(self) -> bool:
        return False

    @cached_property
    def places(self) -> Integers:
        """Where each case is in the table's columns."""
        return self.used.nonzero()[0]

    @cached_property
    def subjects(self) -> int | None:
        """How many subjects the cases come from, if a column tells them apart."""
        if not self.plan.subject:
            return None
        values = self.plan.subject.values[self.used]
        return np.unique(values[~np.isnan(values)]).size

    def first_cases(self, *variables: Variable) -> Mask | None:
        """Marks each subject's first case, unless one of the variables changes within a subject.

        It is None too if there are no subjects. A gap counts as a value.
        """
        if not self.plan.subject:
            return None
        subjects = self.plan.subject.values[self.places]
        _names, first, subject = np.unique(subjects, return_index=True, return_inverse=True)
        if all(
            np.array_equal(x.values, x.values[first][subject], equal_nan=True) for x in variables
        ):
            return np.isin(np.arange(subjects.size), first)
        return None

    def column(self, variable: Variable) -> TableColumn:
        return self._columns_by_name[variable.name]

    def sheet_row(self, case: int) -> int:
        return self.plan.table.first_row + int(self.places[case])

    @cached_property
    def _columns_by_name(self) -> dict[str, TableColumn]:
        return {column.name: column for column in self.plan.columns}


def rows_with(needed: int, columns: list[TableColumn]) -> Mask:
    """The rows with a value in at least so many of the columns."""
    return np.asarray(np.sum([column.filled for column in columns], axis=0) >= needed)
