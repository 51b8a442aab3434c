"""The account of every row: how many were analysed, and why each of the others was not."""

from collections.abc import Iterator

import numpy as np

from corrreg.analysis.base import Analysis
from corrreg.analysis.predictors import Predictor
from corrreg.data.cells.columns import as_category, occupied
from corrreg.data.cells.texts import Fault
from corrreg.data.table.column_types import names_subject
from corrreg.data.table.table import TableColumn
from corrreg.document.blocks import Row, Table
from corrreg.document.entries import Number
from corrreg.i18n import _, shortened
from corrreg.report.naming import note_if_capped
from corrreg.stats.variables import Integers, Mask, Vector
from corrreg.text.figures import joined, quoted
from corrreg.text.names import group_text

_MOST_ROWS = 50
_MOST_COLUMNS = 30
_MOST_ROWS_OF_A_COLUMN = 20
_MOST_GROUPS = 4
_WORRYING_SHARE = 0.25


def row_account(analysis: Analysis, arms: Predictor | None) -> tuple[str, str]:
    """The counts by group, briefly and in full. Only the latter has the analysed groups' sizes."""
    used, losses = int(analysis.used.sum()), _losses(analysis)
    total = used + sum(int(rows.sum()) for rows in losses.values())
    groups = _groups_of_rows(analysis, arms if losses else None)
    lost = [text + _by_group(arms, groups[rows]) for text, rows in losses.items()]

    def counts(sizes: str) -> str:
        if not lost:
            return _.plural(
                "The {n} row was analysed{groups}.",
                "All {n} rows were analysed{groups}.",
                used,
                groups=sizes,
            )
        fates = _.join([_.plural("{n} was analysed", "{n} were analysed", used) + sizes, *lost])
        return _.plural("Of {n} row, {fates}.", "Of {n} rows, {fates}.", total, fates=fates)

    # The groups' sizes are given once: for the subjects if possible, else for cases or rows.
    sizes, cases = _by_group(arms, arms.values) if arms else "", ""
    if analysis.plan.only("frequency"):
        cases = _.plural(
            "They stand for {n} case{groups}.",
            "They stand for {n} cases{groups}.",
            analysis.places.size,
            groups=sizes,
        )
    subjects, has_sizes = _subjects(analysis, arms)
    full = counts("" if cases or has_sizes else sizes)
    return joined(counts(""), cases, subjects), joined(full, cases, subjects)


def missing_method(analysis: Analysis) -> str:
    """How missing values were handled, for a paper's Methods."""
    if analysis.is_pairwise:
        return _("Each pair used the rows that had both of its values.")
    if analysis.plan.is_screening:
        return _("Each model used the rows that had all of its values.")
    if not _missing(analysis).any():
        return _("No value in the analysis was missing.")
    return _("Rows with a missing value were left out (a complete-case analysis).")


def gap_warnings(analysis: Analysis) -> Iterator[str]:
    if faults := _faults(analysis):
        finding = _.plural(
            "{n} row has a value that cannot be read, which counts as missing.",
            "{n} rows have a value that cannot be read, which counts as missing.",
            len(faults),
        )
        risk = _("Such values are often the lowest or the highest, which biases the results.")
        yield joined(finding, risk, _fault_text(*faults[min(faults)]))
    missing = _missing(analysis).sum()
    if not analysis.is_pairwise and missing > _WORRYING_SHARE * (missing + analysis.used.sum()):
        yield _(
            "More than a quarter of the rows have a missing value, most often in {name}. If "
            "they differ from the rest, the results do not speak for them.",
            name=quoted(next(iter(_gaps(analysis)))),
        )


def left_out_tables(analysis: Analysis) -> Iterator[Table]:
    """The missing values by column, and the other rows that were left out."""
    if gaps := _gaps(analysis):
        rows = []
        for name, found in list(gaps.items())[:_MOST_COLUMNS]:
            numbers = [str(row) for row in found[: _MOST_ROWS_OF_A_COLUMN + 1]]
            rows.append(Row(name, [Number(found.size), shortened(numbers, _MOST_ROWS_OF_A_COLUMN)]))
        yield Table(
            _("Missing values, by column"),
            [_("Column"), _("Missing"), _("Sheet rows")],
            rows,
            note_if_capped(len(rows), len(gaps)),
        )
    left_out, faults = analysis.plan.table.layout.left_out, _faults(analysis)
    reasons = {row: _(why.text) for row, why in left_out.items()}
    reasons |= {row: _fault_text(*faults[row]) for row in sorted(faults)[:_MOST_ROWS]}
    if rows := [Row(str(row), [reasons[row]]) for row in sorted(list(reasons)[:_MOST_ROWS])]:
        yield Table(
            _("Rows that were left out, or that hold an unreadable value"),
            [_("Sheet row"), _("Reason")],
            rows,
            note_if_capped(len(rows), len(left_out) + len(faults)),
        )


def _missing(analysis: Analysis) -> Mask:
    return analysis.plan.table.is_case & ~analysis.used


def _faults(analysis: Analysis) -> dict[int, tuple[TableColumn, Fault]]:
    """The first cell of each sheet row that cannot be read."""
    columns = reversed(analysis.columns)
    return {c.first_row + fault.place: (c, fault) for c in columns for fault in c.faults}


def _fault_text(column: TableColumn, fault: Fault) -> str:
    text = _.error(column.error(fault))
    return text[:1].upper() + text[1:]


def _gaps(analysis: Analysis) -> dict[str, Integers]:
    """The sheet rows with no usable value in each column that has some, the emptiest first."""
    table = analysis.plan.table
    found = [(c.name, np.flatnonzero(table.is_case & ~c.filled)) for c in analysis.columns]
    found.sort(key=lambda pair: -pair[1].size)
    return {name: table.first_row + places for name, places in found if places.size}


def _losses(analysis: Analysis) -> dict[str, Mask]:
    """Each reason that kept rows out, as a phrase with their count, and those rows."""
    table, missing, found = analysis.plan.table, _missing(analysis), {}
    # The table has gaps in place of the filtered and the excluded rows, so the grid is asked.
    rows = np.array(table.layout.rows)
    filled = occupied(table.grid.columns(table.layout.rows).values(), rows.size)
    filtered = filled & np.isin(rows, list(table.layout.filtered))
    excluded = filled & np.isin(rows, analysis.plan.setup.rows.drop)
    if n := int(missing.sum()):
        found[_.plural("{n} had a missing value", "{n} had a missing value", n)] = missing
    if n := int(filtered.sum()):
        found[_.plural("{n} was filtered out", "{n} were filtered out", n)] = filtered
    if n := int(excluded.sum()):
        text = _.plural("{n} was excluded by the analyst", "{n} were excluded by the analyst", n)
        found[text] = excluded
    return found


def _groups_of_rows(analysis: Analysis, arms: Predictor | None) -> Vector:
    """Each row's group, or NaN. A row that was not analysed joins those with the same value."""
    table = analysis.plan.table
    groups = np.full(table.is_case.size, np.nan)
    if arms:
        groups[analysis.places], column = arms.values, analysis.column(arms)
        as_typed = as_category(table.grid.columns(table.layout.rows)[column.index])
        for values in column.values, as_typed.values:
            is_known = ~np.isnan(groups + values)
            distinct, first = np.unique(values[is_known], return_index=True)
            for value, group in zip(distinct, groups[is_known][first], strict=True):
                groups[values == value] = group
    return groups


def _subjects(analysis: Analysis, arms: Predictor | None) -> tuple[str, bool]:
    """How many subjects there are, and whether that is by group, as it is if none changes group."""
    column, count, sizes = analysis.plan.subject, analysis.subjects, ""
    if not column or not count:
        return "", False
    if arms and (first := analysis.first_cases(arms)) is not None:
        sizes = _by_group(arms, arms.values[first])
    if names_subject(column.name):
        text = _.plural(
            "The analysed rows came from {n} subject{groups}.",
            "The analysed rows came from {n} subjects{groups}.",
            count,
            groups=sizes,
        )
    else:
        text = _.plural(
            "The analysed rows came from {n} cluster, by {name}{groups}.",
            "The analysed rows came from {n} clusters, by {name}{groups}.",
            count,
            name=quoted(column.name),
            groups=sizes,
        )
    return text, bool(sizes)


def _by_group(arms: Predictor | None, groups: Vector) -> str:
    """Such as ` (3 with drug and 1 with placebo)`, or nothing unless there are a few groups."""
    counts = {v: n for v in (arms.compared if arms else ()) if (n := int((groups == v).sum()))}
    if arms is None or not 0 < len(counts) <= _MOST_GROUPS:
        return ""
    each = [
        _("{value} with {group}", value=_.count(n), group=group_text(arms, value))
        for value, n in counts.items()
    ]
    if unknown := groups.size - sum(counts.values()):
        each.append(_("{n} in no group", n=_.count(unknown)))
    return f" ({_.join(each)})"
