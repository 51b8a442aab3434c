"""The report on a pair of variables, or on a matrix of them."""

from dataclasses import replace

import numpy as np

from corrreg.analysis.correlation import CorrelationAnalysis
from corrreg.analysis.predictors import Predictor
from corrreg.data.table.table import TableColumn
from corrreg.document.blocks import Figure, Paragraph
from corrreg.document.charts import ScatterPlot
from corrreg.i18n import N_, _
from corrreg.report import plots
from corrreg.report.advice import ask_for_agreement
from corrreg.report.baseline import baseline_tables
from corrreg.report.content import Content
from corrreg.report.correlation.answers import add_matrix, add_pair
from corrreg.report.correlation.cautions import add_cautions
from corrreg.report.naming import names
from corrreg.stats.correlation.scatter import Scatter
from corrreg.stats.correlation.significance import Correlation
from corrreg.text.agreement import measured_twice
from corrreg.text.correlation import pair_name
from corrreg.text.figures import SYMBOLS, joined, only_association, quoted, r_text, some
from corrreg.text.names import group_label
from corrreg.text.strength import scale

_METHODS = {
    "pearson": N_("We computed Pearson's r, with Fisher's z interval."),
    "spearman": N_("We computed Spearman's rank correlation, with Bonett and Wright's interval."),
    "kendall": N_("We computed Kendall's tau-b, with Fieller's interval."),
}


def correlation_content(analysis: CorrelationAnalysis) -> Content:
    by = analysis.by
    arms = Predictor(by.name, by.values, by.levels) if by else None
    content = Content(
        analysis,
        title=_("Correlation report"),
        subtitle=_("Variables: {names}.", names=names(analysis.variables)),
        remarks=[_measured_twice(analysis)],
        tables=baseline_tables(analysis, _columns_to_describe(analysis), arms),
        figures=_figures(analysis),
        arms=arms,
    )
    _add_methods(content, analysis)
    _add_third_variables(content, analysis)
    add_answer = add_matrix if analysis.is_pairwise else add_pair
    add_answer(content, analysis)
    add_cautions(content, analysis)
    if analysis.plan.subject:
        content.methods.append(_("Rows of one subject were treated as independent."))
    if analysis.clear:
        content.remarks += [only_association(), scale()]
    return content


def _measured_twice(analysis: CorrelationAnalysis) -> str:
    """A remark on the first clear pair that looks like one thing measured twice, or else ""."""
    pairs = [pair for pair in analysis.listed if pair.is_clear and analysis.is_measured(pair)]
    advice = ask_for_agreement(analysis.plan)
    return next(filter(None, (measured_twice(pair.x, pair.y, advice) for pair in pairs)), "")


def _add_methods(content: Content, analysis: CorrelationAnalysis) -> None:
    content.methods.append(_(_METHODS[analysis.plan.method]))
    limits = analysis.limits.items()
    if cells := [f"{quoted(name)} {limit.text}" for name, found in limits for limit in found]:
        ranked = _(
            "Results beyond a detection limit ({cells}) were ranked lowest or highest, as ties.",
            cells=some(cells, 4),
        )
        content.methods.append(ranked)
        content.remarks.append(ranked)
    if any(pair.has_tied_ranks for pair in analysis.listed):
        content.methods.append(
            _("With tied values, an interval used the jackknife's variance if that was larger.")
        )
    if any(pair.is_exact for pair in analysis.listed):
        content.methods.append(_("In small samples, p came from an exact permutation test."))


def _add_third_variables(content: Content, analysis: CorrelationAnalysis) -> None:
    """The correlations that shrink once a third variable is held fixed. The findings name one."""
    pairs = [
        _(
            "{pair}, from {whole} to {partial} with {z} held fixed",
            pair=pair_name(whole),
            z=quoted(control.name),
            whole=r_text(whole.estimate),
            partial=r_text(partial.estimate),
        )
        for control, whole, partial in analysis.shrinkages
    ]
    if pairs:
        message = N_("A third variable may account for correlations that shrink by half: {pairs}.")
        content.remarks.append(_(message, pairs=pairs[0]))
        content.summary.append(Paragraph(_(message, pairs="; ".join(pairs))))


def _columns_to_describe(analysis: CorrelationAnalysis) -> list[TableColumn]:
    """A column with results past a limit has no mean, so it is described by counts instead."""
    columns = []
    for column in analysis.columns:
        if limits := analysis.limits.get(column.name):
            codes = np.where(column.filled, 0.0, np.nan)
            for code, limit in enumerate(limits, 1):
                codes[limit.places] = code
            levels = _("Measured"), *(limit.text for limit in limits)
            column = replace(column, values=codes, levels=levels)
        columns.append(column)
    return columns


def _figures(analysis: CorrelationAnalysis) -> list[Figure]:
    """The leading pairs, two to a figure. A third without a fourth is not drawn."""
    leading, figures = analysis.leading, []
    for shown in [leading] if len(leading) == 1 else zip(leading[::2], leading[1::2], strict=False):
        pairs = [pair for pair, _scatter in shown]
        captions = [
            _("Scatter plot of {y} against {x}.", x=quoted(p.x.name), y=quoted(p.y.name))
            for p in pairs
        ]
        if any(p.x.name in analysis.limits or p.y.name in analysis.limits for p in pairs):
            captions.append(_("Results beyond a detection limit are drawn at that limit."))
        captions.append(plots.note_if_sampled(max(pair.n for pair in pairs)))
        figures.append(Figure([_plot(analysis, *each) for each in shown], joined(*captions)))
    return figures


def _plot(analysis: CorrelationAnalysis, pair: Correlation, scatter: Scatter) -> ScatterPlot:
    x, y = pair.x, pair.y
    points = plots.case_points(x.values, y.values, [scatter.flag.case] if scatter.flag else [])
    if by := analysis.by:
        values = by.values[analysis.cases(pair)]
        if len(groups := np.unique(values[~np.isnan(values)]).tolist()) <= plots.MOST_GROUPS:
            named = {value: group_label(by, value) for value in groups}
            points = plots.group_points(x.values, y.values, values, named)
    along, up = plots.variable_axis(analysis, x), plots.variable_axis(analysis, y)
    title = f"{SYMBOLS[pair.method]} = {r_text(pair.estimate)}"
    return ScatterPlot(along, up, points, title=title)
