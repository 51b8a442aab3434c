"""The report on a regression of any family. Each module adds its own topic to the content."""

from corrreg.analysis.regression import RegressionAnalysis
from corrreg.data.table.column_types import names_subject
from corrreg.document.blocks import Table
from corrreg.i18n import _
from corrreg.report.baseline import baseline_tables
from corrreg.report.content import Content
from corrreg.report.naming import question
from corrreg.report.regression.charts import add_charts
from corrreg.report.regression.checks import add_checks, cautions
from corrreg.report.regression.correlations import add_correlations, add_group_correlations
from corrreg.report.regression.details import detail_blocks
from corrreg.report.regression.findings import add_findings
from corrreg.report.regression.main_table import main_table
from corrreg.report.regression.methods import methods
from corrreg.report.regression.risks import add_risks
from corrreg.report.regression.roc import add_roc
from corrreg.text.figures import only_association
from corrreg.text.wording import FAMILIES


def regression_content(analysis: RegressionAnalysis) -> Content:
    plan, fit, arms = analysis.plan, analysis.fit, analysis.arms
    content = Content(
        analysis,
        title=_(FAMILIES[type(fit)].title),
        subtitle=question(fit.y, plan.predictors, analysis.adjusted_for),
        cautions=list(cautions(analysis)),
        methods=list(methods(analysis)),
        tables=[*_baseline(analysis), main_table(analysis)],
        details=detail_blocks(analysis),
        arms=arms,
    )
    add_findings(content, analysis)
    add_charts(content, analysis)
    if arms and fit.event is not None and not (fit.frame.status or fit.frame.exposure):
        add_risks(content, analysis, arms)
    # The intervals of the ROC curve assume independent rows.
    if fit.kind.response == "binary" and len(analysis.asked) == 1 and not (arms or fit.cluster):
        add_roc(content, fit, analysis.asked[0])
    if analysis.is_simple:
        add_correlations(content, analysis)
    if plan.by and fit.defines("s"):
        add_group_correlations(content, analysis, plan.by.select(analysis.places))
    if fit.df_resid:
        add_checks(content, analysis)
    if arms is None:
        content.remarks.append(only_association())
    return content


def _baseline(analysis: RegressionAnalysis) -> list[Table]:
    """The columns that the user named, by the groups that are compared."""
    plan, arms, places = analysis.plan, analysis.arms, analysis.places
    described = plan.columns_of("describe")
    if arms is None:
        outcome = [analysis.column(analysis.fit.y)] if analysis.is_simple else []
        return baseline_tables(analysis, [*outcome, *plan.variables, *described])
    columns = [column for column in plan.variables if column.name != arms.name]
    if plan.subject and names_subject(plan.subject.name):
        # What changes within a patient is no baseline value.
        columns = [c for c in columns if analysis.first_cases(c.select(places)) is not None]
    return baseline_tables(analysis, [*columns, *described], arms)
