"""The full report: the answer first, then the evidence, then what to be careful about."""

from corrreg.analysis.agreement import analyse_agreement
from corrreg.analysis.correlation import analyse_correlation
from corrreg.analysis.plan import Plan
from corrreg.analysis.regression import analyse_regression
from corrreg.analysis.screening import analyse_screening
from corrreg.i18n import in_language
from corrreg.report.agreement import agreement_content
from corrreg.report.content import Content
from corrreg.report.correlation import correlation_content
from corrreg.report.outline import Report, arrange
from corrreg.report.regression import regression_content
from corrreg.report.screening import screening_content


def make_report(plan: Plan, language: str = "en") -> Report:
    """The report that answers the plan's question. It raises UserError if nothing can be fitted."""
    with in_language(language):
        return arrange(_content(plan))


def _content(plan: Plan) -> Content:
    if plan.setup.is_agreement:
        return agreement_content(analyse_agreement(plan))
    if plan.is_screening:
        return screening_content(analyse_screening(plan))
    if plan.outcome:
        return regression_content(analyse_regression(plan))
    return correlation_content(analyse_correlation(plan))
