"""The report on a regression of any family."""

from corrreg.analysis.regression import RegressionAnalysis, is_constant_within
from corrreg.data.table.column_types import names_subject
from corrreg.data.table.table import TableColumn
from corrreg.document.blocks import Table
from corrreg.i18n import Translator
from corrreg.report.baseline import baseline_tables
from corrreg.report.content import Content
from corrreg.report.groups import groups_tables
from corrreg.report.naming import names
from corrreg.report.regression.charts import main_figures
from corrreg.report.regression.checks import cautions, check_blocks
from corrreg.report.regression.details import detail_blocks, line_summary
from corrreg.report.regression.findings import Findings
from corrreg.report.regression.methods import methods
from corrreg.report.regression.roc import roc_blocks
from corrreg.report.regression.tables import absolute_tables, level_tables, main_table
from corrreg.text.figures import joined, quoted
from corrreg.text.wording import FAMILIES


def regression_content(analysis: RegressionAnalysis, _: Translator) -> Content:
    findings, (roc_tables, roc_figures) = Findings(analysis, _), roc_blocks(analysis, _)
    return Content(
        analysis,
        title=_(FAMILIES[type(analysis.fit)].title),
        subtitle=_question(analysis, _),
        findings=findings.answer(),
        remarks=findings.remarks(),
        cautions=cautions(analysis, _),
        results=findings.for_paper(),
        methods=list(methods(analysis, _)),
        tables=[
            *_baseline(analysis, _),
            main_table(analysis, _),
            *absolute_tables(analysis, _),
            *level_tables(analysis, _),
            *groups_tables(analysis.group_correlations, _, is_tested=not analysis.fit.cluster),
            *roc_tables,
        ],
        figures=[*main_figures(analysis, _), *roc_figures],
        summary=line_summary(analysis, _),
        details=detail_blocks(analysis, _),
        checks=check_blocks(analysis, _),
        arms=analysis.arms,
    )


def _question(analysis: RegressionAnalysis, _: Translator) -> str:
    plan, others, count = analysis.plan, analysis.adjusted_for, len(analysis.plan.predictors)
    return joined(
        _("Outcome: {y}.", y=quoted(analysis.fit.y.name, _)),
        _.plural("Predictor: {x}.", "Predictors: {x}.", count, x=names(plan.predictors, _)),
        _("Adjusted for: {names}.", names=names(others, _)) if others else "",
    )


def _baseline(analysis: RegressionAnalysis, _: Translator) -> list[Table]:
    """The columns that the user named, by the groups that are compared."""
    plan, arms = analysis.plan, analysis.arms
    columns = [*plan.predictors, *plan.adjusted_for, *plan.described]
    if arms:
        columns = [c for c in columns if c.name != arms.name and not _changes(analysis, c)]
        return baseline_tables(analysis, columns, _, arms.variable, arms.values)
    if analysis.measurement:
        columns.insert(0, analysis.column(analysis.fit.y))
    return baseline_tables(analysis, columns, _)


def _changes(analysis: RegressionAnalysis, column: TableColumn) -> bool:
    """Whether it is in the model and changes within patients, and so is no baseline value."""
    subject, places = analysis.plan.subject, analysis.places
    if not subject or not names_subject(subject.name) or column in analysis.plan.described:
        return False
    return not is_constant_within(column.select(places), subject.select(places))
