"""The report on a pair of variables, or on a matrix of them."""

from dataclasses import replace

import numpy as np

from corrreg.analysis.correlation import CorrelationAnalysis, Pair
from corrreg.analysis.predictors import Predictor
from corrreg.data.table.table import TableColumn
from corrreg.document.blocks import Block, Figure, Paragraph, Table
from corrreg.document.charts import ScatterPlot
from corrreg.i18n import Translator
from corrreg.report.baseline import baseline_tables
from corrreg.report.content import Content
from corrreg.report.correlation import sentences
from corrreg.report.correlation.cautions import cautions, skewness
from corrreg.report.correlation.tables import matrix_table, pair_table, pairs_table
from corrreg.report.formula import FormulaWriter, literal
from corrreg.report.groups import groups_tables
from corrreg.report.naming import names
from corrreg.report.plots import (
    MOST_GROUPS,
    case_points,
    group_points,
    note_if_sampled,
    variable_axis,
)
from corrreg.text.figures import SYMBOLS, joined, quoted, r_text
from corrreg.text.names import group_label

_COEFFICIENTS = {"pearson": "PEARSON_R", "spearman": "SPEARMAN_RS", "kendall": "KENDALL_TAU"}


def correlation_content(analysis: CorrelationAnalysis, _: Translator) -> Content:
    third_variables = sentences.third_variables(analysis.shrinkages, _)
    return Content(
        analysis,
        title=_("Correlation report"),
        subtitle=_("Variables: {names}.", names=names(analysis.variables, _)),
        findings=sentences.findings(analysis, _),
        remarks=sentences.remarks(analysis, _),
        cautions=cautions(analysis, _),
        results=[*sentences.results(analysis, _), *skewness(analysis, _)],
        methods=sentences.methods(analysis, _),
        tables=[
            *baseline_tables(analysis, _columns_to_describe(analysis, _), _, analysis.by),
            *_correlations(analysis, _),
            *groups_tables(analysis.groups, _, is_tested=not analysis.plan.subject),
        ],
        figures=_figures(analysis, _),
        summary=[Paragraph(third_variables)] if third_variables else [],
        details=_formula(analysis, _),
        arms=Predictor(0, analysis.by) if analysis.by else None,
    )


def _columns_to_describe(analysis: CorrelationAnalysis, _: Translator) -> list[TableColumn]:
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


def _correlations(analysis: CorrelationAnalysis, _: Translator) -> list[Table]:
    if not analysis.is_pairwise:
        return [pair_table(analysis.listed[0], _)]
    pairs = [pairs_table(analysis, _)] if analysis.listed else []
    return [matrix_table(analysis.matrix, _), *pairs]


def _formula(analysis: CorrelationAnalysis, _: Translator) -> list[Block]:
    formula = FormulaWriter(analysis, _)
    if analysis.is_pairwise:
        return _matrix_formula(analysis, formula, _)
    ranges = map(formula.spanning, analysis.columns)
    return formula.blocks("CORR_TEST", *ranges, literal(analysis.plan.method))


def _matrix_formula(
    analysis: CorrelationAnalysis, formula: FormulaWriter, _: Translator
) -> list[Block]:
    """Only the newest hosts can join ranges, so columns that stand apart get one pair's formula."""
    method, columns = analysis.plan.method, analysis.columns
    places = [column.index for column in columns]
    if max(places) - min(places) < len(places):
        return formula.blocks("CORR_MATRIX", formula.spanning(*columns), literal(method))
    note = _(
        "It is for {pair}. CORR_MATRIX gives every pair at once, if the columns are adjacent.",
        pair=names(analysis.variables[:2], _),
    )
    return formula.blocks(_COEFFICIENTS[method], *map(formula.spanning, columns[:2]), note=note)


def _figures(analysis: CorrelationAnalysis, _: Translator) -> list[Figure]:
    """The leading pairs, two to a figure. A third without a fourth is not drawn."""
    pairs = analysis.leading
    figures = []
    for shown in [pairs] if len(pairs) == 1 else zip(pairs[::2], pairs[1::2], strict=False):
        captions = [
            _("Scatter plot of {y} against {x}.", x=quoted(p.x.name, _), y=quoted(p.y.name, _))
            for p in shown
        ]
        if any(pair.has_limits for pair in shown):
            captions.append(_("Results beyond a detection limit are drawn at that limit."))
        captions.append(note_if_sampled(max(pair.cases.size for pair in shown), _))
        figures.append(Figure([_scatter(analysis, pair, _) for pair in shown], joined(*captions)))
    return figures


def _scatter(analysis: CorrelationAnalysis, pair: Pair, _: Translator) -> ScatterPlot:
    x, y, flag = pair.x, pair.y, pair.scatter.flag
    points = case_points(x.values, y.values, [flag.case] if flag else [], _)
    if by := analysis.by:
        values = by.values[pair.cases]
        if len(groups := np.unique(values[~np.isnan(values)]).tolist()) <= MOST_GROUPS:
            named = {value: group_label(by, value, _) for value in groups}
            points = group_points(x.values, y.values, values, named)
    title = f"{SYMBOLS[pair.test.method]} = {r_text(pair.test.estimate, _)}"
    return ScatterPlot(variable_axis(analysis, x), variable_axis(analysis, y), points, title=title)
