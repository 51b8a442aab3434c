"""The table that describes the cases: a paper's Table 1."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from corrreg.analysis.base import Analysis
from corrreg.analysis.descriptives import summarize
from corrreg.analysis.predictors import Predictor
from corrreg.data.table.table import TableColumn
from corrreg.document.blocks import Row, Table
from corrreg.document.entries import Date, Entry, MeanSD, Number, Percent
from corrreg.i18n import _
from corrreg.report.naming import note_if_capped
from corrreg.stats.variables import Mask, Variable
from corrreg.text.estimates import rounded_quartiles, summary_decimals
from corrreg.text.figures import joined, quoted
from corrreg.text.names import group_label, value_label

_MOST_VARIABLES = 60
_MOST_LEVELS = 20
_MOST_GROUPS = 5


def baseline_tables(
    analysis: Analysis, columns: Sequence[TableColumn], by: Predictor | None = None
) -> list[Table]:
    """These columns among the analysed cases, in each group of `by` if it has only a few."""
    if not columns:
        return []
    groups = {_("All"): np.ones(analysis.places.size, np.bool_)}
    caption = _("Characteristics of the analysed rows")
    if by and len(by.compared) <= _MOST_GROUPS:
        groups = {group_label(by, value): by.values == value for value in by.compared}
        caption = _("Baseline characteristics, by {name}", name=quoted(by.name))
    variables = [column.select(analysis.places) for column in columns[:_MOST_VARIABLES]]
    first, note = analysis.first_cases(*variables, *filter(None, [by])), ""
    if first is not None:
        groups = {name: members & first for name, members in groups.items()}
        note = _("Each subject counts once.")
    elif analysis.subjects:
        note = _("Each row of the data counts once, so a subject can count several times.")
    rows = [row for x in variables for row in _rows(x, groups, analysis.column(x).is_date)]
    titles = [f"{name} (n = {_.count(int(members.sum()))})" for name, members in groups.items()]
    note = joined(note, note_if_capped(len(variables), len(columns)))
    return [Table(caption, [_("Characteristic"), *titles, _("Missing")], rows, note)]


def _rows(x: Variable, groups: Mapping[str, Mask], is_date: bool) -> Iterator[Row]:
    is_known = ~np.isnan(x.values)
    missing = Number(sum(int((members & ~is_known).sum()) for members in groups.values()))
    if x.levels or np.isin(x.values[is_known], (0, 1)).all():
        yield Row(_("{name}, n (%)", name=x.name), [*[None] * len(groups), missing])
        for label, has_level in _commonest_levels(x):
            shares = [
                Percent(int((members & has_level).sum()), int((members & is_known).sum()))
                for members in groups.values()
            ]
            yield Row(label, shares, is_indented=True)
        return
    whole, each = summarize(x.values), [summarize(x.values[members]) for members in groups.values()]
    decimals, entries = summary_decimals(whole), list[Entry]()
    if is_date:
        label = _("{name}, median", name=x.name)
        entries += [Date(one.median) for one in each]
    elif whole.is_skewed:
        label = _("{name}, median (quartiles)", name=x.name)
        entries += [rounded_quartiles(one, decimals) for one in each]
    else:
        label = _("{name}, mean (SD)", name=x.name)
        entries += [MeanSD(one.mean, one.sd, decimals) for one in each]
    yield Row(label, [*entries, missing])


def _commonest_levels(x: Variable) -> list[tuple[str, Mask]]:
    """The cases of each level, and then of all the rarer ones together."""
    is_known = ~np.isnan(x.values)
    levels, sizes = np.unique(x.values[is_known], return_counts=True)
    shown = np.sort(levels[np.argsort(-sizes, kind="stable")[:_MOST_LEVELS]])
    found = [(value_label(x, level), x.values == level) for level in shown.tolist()]
    if shown.size < levels.size:
        found.append((_("Others"), is_known & ~np.isin(x.values, shown)))
    return found
