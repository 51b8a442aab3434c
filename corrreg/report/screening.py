"""The report on an outcome with no predictor named: each column on its own."""

from collections.abc import Iterator

from corrreg.analysis.screening import Screened, ScreeningAnalysis
from corrreg.document.blocks import Row, Table
from corrreg.document.entries import Number, PValue
from corrreg.i18n import _
from corrreg.report import advice
from corrreg.report.content import Content
from corrreg.report.naming import names, question
from corrreg.report.plots import forest_figures
from corrreg.stats.correlation.significance import SIGNIFICANT
from corrreg.stats.variables import Variable
from corrreg.text.effects import EffectWriter, effect_label
from corrreg.text.figures import joined, quoted
from corrreg.text.regression import outcome_sentences
from corrreg.text.wording import FAMILIES

_MOST_NAMED = 5
_MOST_DRAWN = 10
_MOST_LEVELS = 8


def screening_content(analysis: ScreeningAnalysis) -> Content:
    plan, fit = analysis.plan, analysis.results[0].fit
    writer = EffectWriter(fit)
    results = list(_results(analysis, writer))
    opening = _("No predictor was named, so each column was fitted on its own.")
    effects = [effect for one in analysis.results for effect in one.term.effects[:_MOST_LEVELS]]
    return Content(
        analysis,
        title=_("Each column on its own"),
        subtitle=question(fit.y, [], plan.adjusted_for),
        findings=[opening, *results, advice.name_predictor(plan)],
        remarks=[_("A column that was measured after the outcome may be a result of it.")],
        results=[*results, *outcome_sentences(fit)],
        methods=list(_methods(analysis, quoted(fit.y.name))),
        tables=[_table(analysis, writer)],
        figures=forest_figures(effects, writer, _MOST_DRAWN),
    )


def _results(analysis: ScreeningAnalysis, writer: EffectWriter) -> Iterator[str]:
    clear = [one.term.x for one in analysis.results if one.term.p < SIGNIFICANT]
    facts = {"tested": _.count(len(analysis.results)), "y": writer.y.name}
    if clear:
        yield _(
            "Allowing for the number of columns tested ({tested}), there is clear evidence of an "
            "association of {y} with {names}.",
            names=names(clear, _MOST_NAMED),
            **facts,
        )
    else:
        yield _(
            "Allowing for the number of columns tested ({tested}), there is no clear evidence that "
            "any is associated with {y}.",
            **facts,
        )
    if failed := len(analysis.failures):
        yield _.plural(
            "{n} more column could not be fitted.", "{n} more columns could not be fitted.", failed
        )


def _table(analysis: ScreeningAnalysis, writer: EffectWriter) -> Table:
    rows = [row for one in analysis.results for row in _rows(one, writer)]
    for name, error in analysis.failures.items():
        rows += [Row(name, [None, _("not fitted")]), Row(_.error(error), is_indented=True)]
    # Columns that needed another family, such as Firth's, are named.
    others: dict[str, list[Variable]] = {}
    for fit, term in analysis.results:
        if fit.kind != analysis.plan.model.kind:
            others.setdefault(_(FAMILIES[type(fit)].title), []).append(term.x)
    note = _(
        "The smallest p comes first. Each p is adjusted by Holm's method for the number of "
        "columns, and each interval is not."
    )
    note = joined(note, *(f"{title}: {names(columns)}." for title, columns in others.items()))
    titles = [_("Column"), "n", _("Estimate (95% CI)"), _("Holm's p")]
    return Table(writer.title, titles, rows, note)


def _rows(screened: Screened, writer: EffectWriter) -> Iterator[Row]:
    fit, term = screened
    n, p = Number(fit.n), PValue(term.p)
    if term.is_single:
        (effect,) = term.effects
        yield Row(effect_label(effect), [n, writer.interval(effect.estimate), p])
        return
    yield Row(term.x.name, [n, None, p])
    for effect in term.effects:
        label = effect_label(effect).removeprefix(f"{term.x.name}: ")
        yield Row(label, [None, writer.interval(effect.estimate)], is_indented=True)


def _methods(analysis: ScreeningAnalysis, y: str) -> Iterator[str]:
    fits, plan = [one.fit for one in analysis.results], analysis.plan
    families = dict.fromkeys(_(FAMILIES[type(fit)].title) for fit in fits)
    yield _(
        "We modelled {y} on each of {n} variables in turn ({models}).",
        y=y,
        n=_.count(len(fits)),
        models="; ".join(families),
    )
    if plan.adjusted_for:
        yield _("Estimates were adjusted for {names}.", names=names(plan.adjusted_for, 30))
    if plan.subject:
        subject = quoted(plan.subject.name)
        yield _("Errors allowed for the rows of one {subject} being related.", subject=subject)
    yield _("The p-values, but not the intervals, were adjusted by Holm's method.")
