"""The account of every row: how many were analysed, and why each of the others was not."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from corrreg.analysis.base import Analysis
from corrreg.analysis.predictors import Predictor
from corrreg.analysis.regression import is_constant_within
from corrreg.analysis.row_flow import RowFlow, trace_rows
from corrreg.data.cells.texts import Fault
from corrreg.data.table.column_types import names_subject
from corrreg.data.table.table import TableColumn
from corrreg.document.blocks import Block, Row, Table
from corrreg.document.entries import Number
from corrreg.i18n import Translator, shortened
from corrreg.report.naming import note_if_capped
from corrreg.stats.variables import Integers, Mask, Vector
from corrreg.text.figures import joined, quoted
from corrreg.text.names import group_text

_MOST_ROWS = 50
_MOST_COLUMNS = 30
_MOST_ROWS_OF_A_COLUMN = 20
_MOST_GROUPS = 4
_WORRYING_SHARE = 0.25


@dataclass(frozen=True)
class RowAccount:
    """The counts are given for each of the `arms`, if there are any."""

    analysis: Analysis
    arms: Predictor | None
    translator: Translator

    def sentences(self, *, is_brief: bool = False) -> list[str]:
        """The counts, by group. A brief account leaves out the sizes of the analysed groups."""
        _, flow, plan = self.translator, self._flow, self.analysis.plan
        used = int(flow.analysed.sum())
        is_by_row = not (is_brief or plan.only("frequency") or self._subjects_arms is not None)
        by_group = self._by_group(flow.groups[flow.analysed]) if is_by_row else ""
        if used == flow.total:
            sentences = [
                _.plural(
                    "The {n} row was analysed{groups}.",
                    "All {n} rows were analysed{groups}.",
                    used,
                    groups=by_group,
                )
            ]
        else:
            fates = [_.plural("{n} was analysed", "{n} were analysed", used) + by_group]
            fates += [text + self._by_group(flow.groups[rows]) for text, rows in self._losses()]
            sentences = [
                _.plural(
                    "Of {n} row, {fates}.", "Of {n} rows, {fates}.", flow.total, fates=_.join(fates)
                )
            ]
        return [*sentences, *self._units()]

    def method(self) -> str:
        """How missing values were handled, for a paper's Methods."""
        _ = self.translator
        if self.analysis.is_pairwise:
            return _("Each pair used the rows that had both of its values.")
        if self.analysis.plan.is_screening:
            return _("Each model used the rows that had all of its values.")
        if not self._flow.missing.any():
            return _("No value in the analysis was missing.")
        return _("Rows with a missing value were left out (a complete-case analysis).")

    def cautions(self) -> list[str]:
        _, found = self.translator, []
        if self._faults:
            finding = _.plural(
                "{n} row has a value that cannot be read, which counts as missing.",
                "{n} rows have a value that cannot be read, which counts as missing.",
                len(self._faults),
            )
            risk = _("Such values are often the lowest or the highest, which biases the results.")
            example = self._fault_text(next(iter(self._faults)))
            found.append(joined(finding, risk, example))
        missing, analysed = self._flow.missing.sum(), self._flow.analysed.sum()
        if not self.analysis.is_pairwise and missing > _WORRYING_SHARE * (missing + analysed):
            finding = _(
                "More than a quarter of the rows have a missing value, most often in {name}. If "
                "they differ from the rest, the results do not speak for them.",
                name=quoted(next(iter(self._gaps)).name, _),
            )
            found.append(finding)
        return found

    def tables(self) -> list[Block]:
        """The missing values by column, and the other rows that were left out."""
        return [table for table in (self._gaps_table(), self._rows_table()) if table.rows]

    @cached_property
    def _flow(self) -> RowFlow:
        return trace_rows(self.analysis, self.arms.variable if self.arms else None)

    @cached_property
    def _faults(self) -> dict[int, tuple[TableColumn, Fault]]:
        """The first cell of each row that cannot be read, by the row's place in the table."""
        columns = reversed(self.analysis.columns)
        found = {fault.place: (column, fault) for column in columns for fault in column.faults}
        return dict(sorted(found.items()))

    @cached_property
    def _gaps(self) -> dict[TableColumn, Integers]:
        """The places with no usable value in each column that has some, the emptiest first."""
        is_case = self.analysis.plan.table.is_case
        found = [
            (column, np.flatnonzero(is_case & ~column.filled)) for column in self.analysis.columns
        ]
        found.sort(key=lambda pair: -pair[1].size)
        return {column: places for column, places in found if places.size}

    def _losses(self) -> Iterator[tuple[str, Mask]]:
        """Each reason that kept rows out, with their count, and those rows."""
        _, flow = self.translator, self._flow
        if n := int(flow.missing.sum()):
            yield _.plural("{n} had a missing value", "{n} had a missing value", n), flow.missing
        if n := int(flow.filtered.sum()):
            yield _.plural("{n} was filtered out", "{n} were filtered out", n), flow.filtered
        if n := int(flow.excluded.sum()):
            text = _.plural(
                "{n} was excluded by the analyst", "{n} were excluded by the analyst", n
            )
            yield text, flow.excluded

    @cached_property
    def _subjects_arms(self) -> Vector | None:
        """Each subject's group, if there are subjects and none of them changes group."""
        column, arms = self.analysis.plan.subject, self.arms
        if not column or not arms:
            return None
        subjects = column.select(self.analysis.places)
        first_rows = np.unique(subjects.values, return_index=True)[1]
        is_fixed = is_constant_within(arms.variable, subjects)
        return arms.variable.values[first_rows] if is_fixed else None

    def _units(self) -> Iterator[str]:
        """How many cases or subjects the rows stand for, where that is not one each."""
        _, analysis = self.translator, self.analysis
        if analysis.plan.only("frequency"):
            groups = self._by_group(self.arms.variable.values) if self.arms else ""
            yield _.plural(
                "They stand for {n} case{groups}.",
                "They stand for {n} cases{groups}.",
                analysis.places.size,
                groups=groups,
            )
        if (column := analysis.plan.subject) and (count := analysis.subjects):
            groups = "" if self._subjects_arms is None else self._by_group(self._subjects_arms)
            if names_subject(column.name):
                yield _.plural(
                    "The analysed rows came from {n} subject{groups}.",
                    "The analysed rows came from {n} subjects{groups}.",
                    count,
                    groups=groups,
                )
            else:
                yield _.plural(
                    "The analysed rows came from {n} cluster, by {name}{groups}.",
                    "The analysed rows came from {n} clusters, by {name}{groups}.",
                    count,
                    name=quoted(column.name, _),
                    groups=groups,
                )

    def _by_group(self, groups: Vector) -> str:
        """Such as ` (3 with drug and 1 with placebo)`, or nothing if there are no few groups."""
        _, arms = self.translator, self.arms
        counts = {v: n for v in (arms.values if arms else ()) if (n := int((groups == v).sum()))}
        if arms is None or not 0 < len(counts) <= _MOST_GROUPS:
            return ""
        each = [
            _("{value} with {group}", value=_.count(n), group=group_text(arms.variable, value, _))
            for value, n in counts.items()
        ]
        if unknown := groups.size - sum(counts.values()):
            each.append(_("{n} in no group", n=_.count(unknown)))
        return f" ({_.join(each)})"

    def _gaps_table(self) -> Table:
        _, first_row = self.translator, self.analysis.plan.table.first_row
        rows = []
        for column, places in list(self._gaps.items())[:_MOST_COLUMNS]:
            numbers = [str(first_row + place) for place in places[: _MOST_ROWS_OF_A_COLUMN + 1]]
            entries = Number(places.size), shortened(numbers, _MOST_ROWS_OF_A_COLUMN)
            rows.append(Row(column.name, entries))
        return Table(
            _("Missing values, by column"),
            [_("Column"), _("Missing"), _("Sheet rows")],
            rows,
            note_if_capped(len(rows), len(self._gaps), _),
        )

    def _rows_table(self) -> Table:
        _, table = self.translator, self.analysis.plan.table
        reasons = {row: _(why.text) for row, why in table.layout.left_out.items()}
        for place in list(self._faults)[:_MOST_ROWS]:
            reasons[table.first_row + place] = self._fault_text(place)
        rows = [Row(str(row), [reasons[row]]) for row in sorted(list(reasons)[:_MOST_ROWS])]
        return Table(
            _("Rows that were left out, or that hold an unreadable value"),
            [_("Sheet row"), _("Reason")],
            rows,
            note_if_capped(len(rows), len(table.layout.left_out) + len(self._faults), _),
        )

    def _fault_text(self, place: int) -> str:
        column, fault = self._faults[place]
        text = self.translator.error(column.error(fault))
        return text[:1].upper() + text[1:]
