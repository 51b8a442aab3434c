"""Correlations beside a regression: of one number fitted on another, and within subgroups."""

from corrreg.analysis.regression import RegressionAnalysis
from corrreg.document.blocks import Paragraph
from corrreg.i18n import _
from corrreg.report.advice import ask_for_agreement
from corrreg.report.content import Content
from corrreg.report.correlation.tables import methods_table
from corrreg.report.groups import add_groups
from corrreg.stats.correlation.coefficients import METHODS
from corrreg.stats.correlation.comparison import correlate_by_group
from corrreg.stats.correlation.scatter import check_skewness
from corrreg.stats.correlation.significance import SIGNIFICANT, correlation_test
from corrreg.stats.variables import Variable
from corrreg.text.agreement import measured_twice
from corrreg.text.correlation import skewness_caution
from corrreg.text.equation import constant_meaning, equation
from corrreg.text.figures import SYMBOLS, amount, quoted, r_text
from corrreg.text.regression import is_straight_line
from corrreg.text.strength import strength

_MOST_COMPARED = 6


def add_correlations(content: Content, analysis: RegressionAnalysis) -> None:
    """The textbook's summary: the equation, R², S and the three correlations, with any doubts."""
    fit, plan, (term,) = analysis.fit, analysis.plan, analysis.terms
    x, y, r2 = term.x, fit.y, r_text(fit.r2)
    tests = {method: correlation_test(x, y, method) for method in METHODS}
    figures = [equation(fit), f"R² = {r2}", f"S = {amount(fit.s)}"]
    constant = constant_meaning(fit)
    if fit.kind.has_constant and analysis.column(x).is_date:
        constant = _(
            "{name} counts days from 30 December 1899, as spreadsheets do, so the constant only "
            "positions the fit.",
            name=quoted(x.name),
        )
    content.summary += [
        Paragraph(_.separated(filter(None, figures)), "equation"),
        Paragraph(constant, "note"),
        methods_table(list(tests.values()), is_beside_model=plan.fit.errors != "classic"),
    ]
    if twice := measured_twice(x, y, ask_for_agreement(plan)):
        content.cautions.append(twice)
    if not is_straight_line(fit, [term]):
        return
    r = r_text(tests["pearson"].estimate)
    content.results.append(_("Pearson's r was {r}, and R² was {r2}.", r=r, r2=r2))
    if term.x.carrying_cases:  # The findings have given the rank correlation instead.
        return
    if term.p < SIGNIFICANT:
        chosen = tests[plan.method].estimate
        facts = {"strength": strength(chosen), "r": f"{SYMBOLS[plan.method]} = {r_text(chosen)}"}
        content.remarks.insert(0, _("The correlation is {strength} ({r}).", **facts))
    if skewed := check_skewness(tests["pearson"]):
        content.cautions.append(skewness_caution(skewed))


def add_group_correlations(content: Content, analysis: RegressionAnalysis, by: Variable) -> None:
    """Each measured predictor's correlation with the outcome in each group."""
    numbers = [x for x in analysis.asked if not x.has_groups][:_MOST_COMPARED]
    found = [correlate_by_group(x, analysis.fit.y, by, analysis.plan.method) for x in numbers]
    content.remarks += add_groups(content, found, is_tested=not analysis.fit.cluster)
