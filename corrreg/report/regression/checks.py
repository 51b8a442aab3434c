"""A regression's warnings, and the checks that its question calls for."""

import math
from collections.abc import Collection, Iterator

import numpy as np

from corrreg.analysis.regression import RegressionAnalysis
from corrreg.document.blocks import Figure, Row, Table
from corrreg.document.charts import Axis, Layer, Level, ScatterPlot
from corrreg.document.entries import Number, PValue
from corrreg.i18n import _
from corrreg.report import advice
from corrreg.report.content import Content
from corrreg.report.naming import names, note_if_capped, row_namer
from corrreg.report.plots import case_points
from corrreg.stats.distributions import normal_quantile
from corrreg.stats.interval import Estimate
from corrreg.stats.variables import extremes
from corrreg.text.cautions import fault_name, faults, usual_advice, verdict
from corrreg.text.effects import EffectWriter, effect_label
from corrreg.text.figures import joined, p_text, quoted, some
from corrreg.text.names import group_text
from corrreg.text.wording import CHECKS

_FEWEST_IN_A_GROUP = 4
_ENOUGH_FOR_ANY_SHAPE = 100
_MOST_FLAGS = 10


def cautions(analysis: RegressionAnalysis) -> Iterator[str]:
    """What the model cannot answer, the gravest first. The failed checks follow these."""
    fit, plan = analysis.fit, analysis.plan
    if fit.is_perfect:
        yield _(
            "The fit is exact, so there are no intervals or p-values. A column of the model may "
            "be the outcome in another form. If so, leave that column out."
        )
    fitted = {x.name for x in fit.predictors}
    if redundant := [column for column in plan.variables if column.name not in fitted]:
        yield _(
            "The model leaves out {names}, for being constant or repeating another of its columns. "
            "Nothing is adjusted for that.",
            names=names(redundant),
        )
    small = [
        f"{group_text(x, value, is_named=True)} (n = {n})"
        for x in analysis.asked
        if x.has_groups
        for value in x.compared
        if (n := np.count_nonzero(x.values == value)) < _FEWEST_IN_A_GROUP
    ]
    if small and not analysis.plan.has_rates:
        groups = some(small, 4)
        yield _("No interval is safe for a group of under 4 rows: {groups}.", groups=groups)
    for term, p in analysis.differing_courses:
        finding = _(
            "The groups change differently within subjects ({term}, {p}), which this model "
            "leaves out. Its estimates are averages, and can hide a difference between them.",
            term=quoted(term.name),
            p=p_text(p),
        )
        yield joined(finding, advice.try_model(plan, fit.model.plus(term)))


def add_checks(content: Content, analysis: RegressionAnalysis) -> None:
    """A warning for each failed check, the verdicts, the rows that stand out, and the residuals."""
    fit, diagnosis = analysis.fit, analysis.diagnosis
    found = faults(diagnosis, row_namer(analysis))
    for name, fault in found.items():
        if _matters(analysis, name):
            note = _if_conclusion_changes(analysis) if name == "influence" else ""
            better = diagnosis.remedies.get(name)
            remedy = advice.try_model(analysis.plan, better) if better else usual_advice(name)
            content.cautions.append(joined(fault, note, remedy))
    if not fit.is_perfect:
        tables = _verdicts(analysis, found), _flags(analysis), _comparison(analysis)
        content.checks += [table for table in tables if table.rows]
        if fit.defines("s") and analysis.arms is None:
            content.checks.append(_residual_figure(analysis))


def _matters(analysis: RegressionAnalysis, check: str) -> bool:
    """Whether a check bears on this question, with the errors that it has."""
    fit, diagnosis = analysis.fit, analysis.diagnosis
    match check:
        # The findings say that a few rows carry the slope, and these only follow from that.
        case "linearity" | "normality" if any(x.carrying_cases for x in analysis.asked):
            return False
        case "linearity" if analysis.differing_courses:  # That warning names the interaction.
            return False
        case "equal_variance":
            return fit.covariance.method == "classic"
        case "normality":  # With many rows only an interval for one new case needs it.
            return not fit.cluster and (fit.n < _ENOUGH_FOR_ANY_SHAPE or analysis.is_simple)
        case "independence":
            return any(analysis.column(x).is_date for x in fit.predictors) and not fit.cluster
        case "collinearity":  # Among the columns that are only adjusted for, it does no harm.
            asked = {x.name for x in analysis.asked}
            involved = {f.name for column in diagnosis.collinear for f in column.term.factors}
            return len(fit.predictors) > 1 and (not involved or bool(involved & asked))
    return check not in diagnosis.checks or diagnosis.checks[check].statistic is not None


def _if_conclusion_changes(analysis: RegressionAnalysis) -> str:
    """A sentence if some interval excludes 0 only with the rows that stand out, or only without."""

    def side(found: Estimate) -> int:
        return (found.ci_low > 0) - (found.ci_high < 0)

    for effect, rest in analysis.without_flagged.items():
        if side(effect.estimate) != side(rest) and not math.isnan(rest.p):
            return _("Without the rows that stand out, the conclusion changes.")
    return ""


def _verdicts(analysis: RegressionAnalysis, warned: Collection[str]) -> Table:
    diagnosis, rows = analysis.diagnosis, []
    for name, check in diagnosis.checks.items():
        if _matters(analysis, name):
            statistic = None if check.statistic is None else Number(check.statistic, 2)
            p = None if check.p is None else PValue(check.p)
            words = _("See the warning.")
            if not check.warns or fault_name(analysis.fit, name) not in warned:
                words = verdict(diagnosis, name, row_namer(analysis))
            rows.append(Row(_(CHECKS[name].title), [statistic, p, words]))
    titles = [_("Check"), _("Statistic"), "p", _("Verdict")]
    return Table("", titles, rows, _("A test warns at p below 0.01."))


def _flags(analysis: RegressionAnalysis) -> Table:
    flags, name = analysis.diagnosis.flags, row_namer(analysis)
    rows = [
        Row(name(f.case), [Number(f.leverage, 2), Number(f.studentized, 2), Number(f.cooks_d, 2)])
        for f in flags[:_MOST_FLAGS]
    ]
    note = _(
        "Leverage near 1 means that the fit is forced through the row. The studentized "
        "residual is its distance from the fit to the other rows, in standard errors. Cook's D "
        "above 1 means that it moves the fit a lot. Every other result includes these rows."
    )
    titles = [_("Sheet row"), _("Leverage"), _("Studentized residual"), _("Cook's D")]
    capped = note_if_capped(len(rows), len(flags))
    return Table(_("Rows that stand out"), titles, rows, joined(note, capped))


def _comparison(analysis: RegressionAnalysis) -> Table:
    interval = EffectWriter(analysis.fit).interval
    rows = [
        Row(effect_label(effect), [interval(effect.estimate), interval(rest)])
        for effect, rest in analysis.without_flagged.items()
    ]
    titles = [_("Predictor"), _("All rows (95% CI)"), _("Without them (95% CI)")]
    return Table(_("The result with and without these rows"), titles, rows)


def _residual_figure(analysis: RegressionAnalysis) -> Figure:
    cases, n = analysis.fit.residuals(), analysis.fit.n
    flagged, up = [flag.case for flag in analysis.diagnosis.flags], Axis(_("Residual"))
    against_fitted = ScatterPlot(
        Axis(_("Fitted value")),
        up,
        case_points(cases.fitted, cases.residual, flagged),
        levels=[Level(0)],
        title=_("Residuals against fitted values"),
    )
    ranks = np.empty(n)
    ranks[cases.residual.argsort(kind="stable")] = np.arange(1, n + 1)
    expected = normal_quantile((ranks - 0.375) / (n + 0.25))  # Blom's plotting positions.
    points = case_points(expected, cases.residual, flagged)
    # The line passes through the quartiles, so that an outlier cannot tilt it.
    lower, upper = np.quantile(cases.residual, [0.25, 0.75])
    reach = np.array(extremes(np.concatenate([one.x for one in points])))
    normal = (lower + upper) / 2 + (upper - lower) / 2 / normal_quantile(0.75) * reach
    guide = Layer("guide", reach.tolist(), normal.tolist())
    quantiles = ScatterPlot(
        Axis(_("Normal quantile")), up, [*points, guide], title=_("Normal Q–Q plot")
    )
    caption = _(
        "A residual is the observed value less the fitted one. On the left, the points should "
        "form a level band with no curve or funnel. On the right, they should follow the line."
    )
    return Figure([against_fitted, quantiles], caption)
