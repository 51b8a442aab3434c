"""A regression's answer in sentences, for the findings and for a paper's Results."""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from corrreg.analysis.predictors import Predictor
from corrreg.analysis.regression import RegressionAnalysis
from corrreg.errors import DataError
from corrreg.i18n import _
from corrreg.report import advice
from corrreg.report.content import Content
from corrreg.report.naming import names, row_namer
from corrreg.report.regression.group_results import Group, group_results, groups_of
from corrreg.stats.correlation.significance import correlation_test
from corrreg.text.cautions import redundant_terms
from corrreg.text.correlation import correlation_figures
from corrreg.text.effects import EffectWriter, unclear_sentences
from corrreg.text.estimates import named_estimate_text
from corrreg.text.figures import quoted, some
from corrreg.text.regression import fit_quality, outcome_sentences

_MOST_TERMS = 4
_MOST_GROUPS = 3
_MOST_GROUPS_IN_A_PAPER = 8
_MOST_NAMED_ROWS = 3


def add_findings(content: Content, analysis: RegressionAnalysis) -> None:
    """The findings and the paper are made of the same sentences, of which the paper has more."""
    fit, arms, terms = analysis.fit, analysis.arms, analysis.terms
    unsafe = [term for term in terms if term.x.carrying_cases]
    notes = [*_units(analysis), *redundant_terms(fit)]
    overall = []
    if fit.event is not None and arms is None:
        overall = [group_results(fit, [Group("", np.ones(fit.n, np.bool_))]).clause + "."]

    content.findings += _estimates(analysis, EffectWriter(fit, _MOST_TERMS, _MOST_GROUPS))
    if unsafe and not fit.is_perfect:
        content.findings += _unsafe_slope(analysis, unsafe[0].x)
    content.findings += notes

    content.remarks += _each_group(analysis, _MOST_GROUPS)
    # Where a few rows carry a slope, its interval is no ground for any verdict.
    content.remarks += unclear_sentences([term for term in terms if term not in unsafe])
    if not (fit.frame.exposure and arms):  # The groups' rates give their unit.
        content.remarks += outcome_sentences(fit)
    if not (arms or unsafe or fit.is_perfect):
        is_measured = fit.defines("s") and not fit.cluster
        content.remarks += fit_quality(fit) if is_measured else overall

    content.results += [*overall, *_estimates(analysis, EffectWriter(fit))]
    content.results += [*_each_group(analysis, _MOST_GROUPS_IN_A_PAPER), *notes]


def _estimates(analysis: RegressionAnalysis, writer: EffectWriter) -> list[str]:
    """Two groups get their results with the estimate in brackets, as in a trial's abstract."""
    if analysis.compared_groups != 2:
        sentences = writer.sentences(analysis.terms, has_converse=False)
        return [*sentences, *_adjustment(analysis, writer)]
    fit, (term,) = analysis.fit, analysis.terms
    results = group_results(fit, groups_of(term.x)[::-1])
    name = writer.wording.adjusted_name if len(fit.predictors) > 1 else writer.wording.name
    figures = named_estimate_text(_(name), writer.interval(term.effects[0].estimate), term.p)
    return [f"{results.clause} ({figures}).", *_adjustment(analysis, writer), *results.further]


def _adjustment(analysis: RegressionAnalysis, writer: EffectWriter) -> Iterator[str]:
    """What is adjusted for, with the crude estimates if there are only a few."""
    if not analysis.adjusted_for:
        return
    listed, (term, *others) = names(analysis.adjusted_for, 4), analysis.terms
    crude = [analysis.crude[effect] for effect in term.effects if effect in analysis.crude]
    if others or not 0 < len(crude) <= _MOST_GROUPS:
        yield _("The model adjusts for {names}; the table has the crude estimates.", names=listed)
    elif len(crude) == 1:
        value = writer.estimate(crude[0])
        yield _("Without adjustment for {names}, it was {value}.", names=listed, value=value)
    else:
        values = _.join([writer.interval(one).figure for one in crude])
        facts = {"names": listed, "values": values}
        yield _("Without adjustment for {names}, the estimates were {values}.", **facts)


def _each_group(analysis: RegressionAnalysis, most: int) -> list[str]:
    """The results of a few groups. Those of two are in the opening sentence."""
    if not 2 < analysis.compared_groups <= most:
        return []
    results = group_results(analysis.fit, groups_of(analysis.terms[0].x))
    return [f"{results.clause}.", *results.further]


def _unsafe_slope(analysis: RegressionAnalysis, x: Predictor) -> Iterator[str]:
    """Where a slope rests on a row of high leverage: the rows, and two safer analyses."""
    fit = analysis.fit
    yield _.plural(
        "The slope for {x} rests on row {rows}, far from the rest, so no interval is safe.",
        "The slope for {x} rests on rows {rows}, far from the rest, so no interval is safe.",
        len(x.carrying_cases),
        rows=some(list(map(row_namer(analysis), x.carrying_cases)), _MOST_NAMED_ROWS),
        x=quoted(x.name),
    )
    # Ranks would misread censored times, and their test assumes independent rows.
    if not (fit.frame.status or fit.frame.exposure or fit.cluster):
        with suppress(DataError):
            figures = correlation_figures(correlation_test(x, fit.y, "spearman"))
            yield _("The rank correlation is less affected ({figures}).", figures=figures)
    if x.extremes[0] > 0 and not x.is_logged:
        logs_y = fit.defines("s") and fit.y.extremes[0] > 0
        model = (fit.model.logged() if logs_y else fit.model).with_logarithm(x.name)
        yield _("Logarithms may suit these data better.")
        yield advice.try_model(analysis.plan, model)


def _units(analysis: RegressionAnalysis) -> Iterator[str]:
    """What one unit is, for a date or a time of day."""
    for x in analysis.fit.y, *(term.x for term in analysis.terms if not term.x.has_groups):
        if analysis.column(x).is_date:
            yield _("{name} is a date, so its unit is one day.", name=quoted(x.name))
        elif analysis.column(x).is_time:
            yield _("{name} is a time, so its unit is 24 hours.", name=quoted(x.name))
