"""A regression's warnings, and the checks that its question calls for."""

import math
from collections.abc import Iterator

import numpy as np

from corrreg.analysis.effects import Effect
from corrreg.analysis.regression import RegressionAnalysis
from corrreg.document.blocks import Block, Figure, Row, Table
from corrreg.document.charts import Axis, Level, Line, ScatterPlot
from corrreg.document.entries import Number, PValue
from corrreg.i18n import Translator
from corrreg.report import advice
from corrreg.report.naming import names, note_if_capped, row_namer, same_measure_text
from corrreg.report.plots import case_points
from corrreg.stats.correlation.skewness import check_skewness
from corrreg.stats.distributions import normal_quantile
from corrreg.stats.models.inference import Estimate
from corrreg.stats.variables import extremes
from corrreg.text.cautions import Caution, CautionWriter
from corrreg.text.checks import CHECKS
from corrreg.text.correlation import skewness_caution
from corrreg.text.effects import EffectWriter
from corrreg.text.figures import joined, p_text, quoted, some
from corrreg.text.names import group_text
from corrreg.text.regression import is_straight_line

_FEWEST_IN_A_GROUP = 4
_ENOUGH_FOR_ANY_SHAPE = 100
_MOST_FLAGS = 10


def cautions(analysis: RegressionAnalysis, _: Translator) -> list[str]:
    """What changes how the answer is to be read, the gravest first."""
    on_checks = _writer(analysis, _).cautions() if analysis.fit.df_resid else []
    return [
        *_exact_fit(analysis, _),
        *_redundant(analysis, _),
        *_small_groups(analysis, _),
        *_differing_courses(analysis, _),
        *_about_the_line(analysis, _),
        *(_with_consequence(analysis, one, _) for one in on_checks if _matters(analysis, one.name)),
    ]


def check_blocks(analysis: RegressionAnalysis, _: Translator) -> list[Block]:
    """The verdicts, the rows that stand out, and for a number fitted on numbers the residuals."""
    fit = analysis.fit
    if fit.is_perfect or not fit.df_resid:
        return []
    blocks: list[Block] = [table for table in [_verdicts(analysis, _)] if table.rows]
    if analysis.diagnosis.flags:
        blocks += [_flags(analysis, _), *_comparison(analysis, _)]
    if fit.defines("s") and analysis.arms is None:
        blocks.append(_residual_figure(analysis, _))
    return blocks


def _writer(analysis: RegressionAnalysis, _: Translator) -> CautionWriter:
    return CautionWriter(
        analysis.diagnosis,
        row_namer(analysis),
        _,
        try_model=lambda model: advice.try_model(analysis.plan, model, _),
    )


def _matters(analysis: RegressionAnalysis, check: str) -> bool:
    """Whether a check bears on this question, with the errors that it has."""
    fit, checks = analysis.fit, analysis.diagnosis.checks
    match check:
        # The findings say that a few rows carry the slope, and these only follow from that.
        case "linearity" | "normality" if any(map(analysis.cases_carrying, analysis.asked)):
            return False
        case "linearity" if analysis.differing_courses:  # That warning names the interaction.
            return False
        case "equal_variance":
            return fit.covariance.method == "classic"
        case "normality":  # With many rows only an interval for one new case needs it.
            return not fit.cluster and (fit.n < _ENOUGH_FOR_ANY_SHAPE or bool(analysis.measurement))
        case "independence":
            return any(analysis.column(x).is_date for x in fit.predictors) and not fit.cluster
        case "collinearity":  # Among the columns that are only adjusted for, it does no harm.
            asked = {x.name for x in analysis.asked}
            involved = {
                f.name for column in analysis.diagnosis.collinear for f in column.term.factors
            }
            return len(fit.predictors) > 1 and (not involved or bool(involved & asked))
    return check not in checks or checks[check].statistic is not None


def _exact_fit(analysis: RegressionAnalysis, _: Translator) -> Iterator[str]:
    if analysis.fit.is_perfect:
        finding = _(
            "The fit is exact, so there are no intervals or p-values. A column of the model may "
            "be the outcome in another form."
        )
        yield joined(finding, _("If so, leave that column out."))


def _redundant(analysis: RegressionAnalysis, _: Translator) -> Iterator[str]:
    if analysis.redundant:
        yield _(
            "The model leaves out {names}, for being constant or repeating another of its columns. "
            "Nothing is adjusted for that.",
            names=names(analysis.redundant, _),
        )


def _small_groups(analysis: RegressionAnalysis, _: Translator) -> Iterator[str]:
    small = [
        f"{group_text(x.variable, value, _, is_named=True)} (n = {n})"
        for x in analysis.asked
        if x.has_groups
        for value in x.values
        if (n := np.count_nonzero(x.variable.values == value)) < _FEWEST_IN_A_GROUP
    ]
    if small and not analysis.fit.frame.exposure:  # A rate rests on its events, not on its rows.
        yield _(
            "No interval is safe for a group of under 4 rows: {groups}.", groups=some(small, _, 4)
        )


def _differing_courses(analysis: RegressionAnalysis, _: Translator) -> Iterator[str]:
    for term, p in analysis.differing_courses:
        finding = _(
            "The groups change differently within subjects ({term}, {p}), which this model "
            "leaves out. Its estimates are averages, and can hide a difference between them.",
            term=quoted(term.name, _),
            p=p_text(p, _),
        )
        better = analysis.fit.model.plus(term)
        yield joined(finding, advice.try_model(analysis.plan, better, _))


def _about_the_line(analysis: RegressionAnalysis, _: Translator) -> Iterator[str]:
    """For one number fitted on another: what would make its correlation mislead."""
    x, y = analysis.measurement, analysis.fit.y
    if x and (text := same_measure_text(analysis, analysis.bias, x, y, _)):
        yield text
    is_line = is_straight_line(analysis.fit, analysis.effects)
    # Where a few rows carry the slope, the findings have given the rank correlation already.
    is_told = bool(analysis.cases_carrying(analysis.asked[0]))
    if x and is_line and not is_told and (skewed := check_skewness(x, y)):
        yield skewness_caution(skewed, _)


def _without_flagged(analysis: RegressionAnalysis) -> list[tuple[Effect, Estimate]]:
    """Each effect, and what it becomes without the rows that stand out."""
    refit = analysis.without_flagged
    effects = [effect for term in analysis.effects for effect in term.effects]
    return [(effect, effect.contrast.estimate(refit)) for effect in effects if refit]


def _with_consequence(analysis: RegressionAnalysis, caution: Caution, _: Translator) -> str:
    """The warning on the rows that stand out also says if the conclusion rests on them."""

    def side(found: Estimate) -> int:
        return (found.ci_low > 0) - (found.ci_high < 0)

    pairs = _without_flagged(analysis) if caution.name == "influence" else []
    if any(side(e.estimate) != side(rest) and not math.isnan(rest.p) for e, rest in pairs):
        note = _("Without the rows that stand out, the conclusion changes.")
        return joined(caution.finding, note, caution.advice)
    return caution.text


def _verdicts(analysis: RegressionAnalysis, _: Translator) -> Table:
    writer, rows = _writer(analysis, _), []
    for name, check in analysis.diagnosis.checks.items():
        if _matters(analysis, name):
            statistic = None if check.statistic is None else Number(check.statistic, 2)
            p = None if check.p is None else PValue(check.p)
            is_warned = check.warns and not check.blames
            verdict = _("See the warning.") if is_warned else writer.verdict(name)
            rows.append(Row(_(CHECKS[name].title), [statistic, p, verdict]))
    titles = [_("Check"), _("Statistic"), "p", _("Verdict")]
    return Table("", titles, rows, _("A test warns at p below 0.01."))


def _flags(analysis: RegressionAnalysis, _: Translator) -> Table:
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
    return Table(
        _("Rows that stand out"),
        [_("Sheet row"), _("Leverage"), _("Studentized residual"), _("Cook's D")],
        rows,
        joined(note, note_if_capped(len(rows), len(flags), _)),
    )


def _comparison(analysis: RegressionAnalysis, _: Translator) -> list[Table]:
    writer = EffectWriter(analysis.fit, _)
    rows = [
        Row(
            writer.label(effect.contrast), [writer.interval(effect.estimate), writer.interval(rest)]
        )
        for effect, rest in _without_flagged(analysis)
    ]
    titles = [_("Predictor"), _("All rows (95% CI)"), _("Without them (95% CI)")]
    return [Table(_("The result with and without these rows"), titles, rows)] if rows else []


def _residual_figure(analysis: RegressionAnalysis, _: Translator) -> Figure:
    cases, n = analysis.fit.residuals(), analysis.fit.n
    flagged, up = [flag.case for flag in analysis.diagnosis.flags], Axis(_("Residual"))
    against_fitted = ScatterPlot(
        Axis(_("Fitted value")),
        up,
        case_points(cases.fitted, cases.residual, flagged, _),
        levels=[Level(0)],
        title=_("Residuals against fitted values"),
    )
    ranks = np.empty(n)
    ranks[cases.residual.argsort(kind="stable")] = np.arange(1, n + 1)
    expected = normal_quantile((ranks - 0.375) / (n + 0.25))  # Blom's plotting positions.
    points = case_points(expected, cases.residual, flagged, _)
    # The line passes through the quartiles, so that an outlier cannot tilt it.
    lower, upper = np.quantile(cases.residual, [0.25, 0.75])
    reach = np.array(extremes(np.concatenate([one.x for one in points])))
    normal = (lower + upper) / 2 + (upper - lower) / 2 / normal_quantile(0.75) * reach
    guide = Line(reach.tolist(), normal.tolist(), kind="guide")
    quantiles = ScatterPlot(
        Axis(_("Normal quantile")), up, points, [guide], title=_("Normal Q–Q plot")
    )
    caption = _(
        "A residual is the observed value less the fitted one. On the left, the points should "
        "form a level band with no curve or funnel. On the right, they should follow the line."
    )
    return Figure([against_fitted, quantiles], caption)
