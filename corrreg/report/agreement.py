"""The report on the agreement of two methods."""

import math

import numpy as np

from corrreg.analysis.agreement import AgreementAnalysis
from corrreg.analysis.descriptives import summarize
from corrreg.document.blocks import Figure, Row, Table
from corrreg.document.charts import Axis, Layer, Level, ScatterPlot
from corrreg.document.entries import Entry, Interval, MeanSD, Number, PValue
from corrreg.i18n import Translator, clipped
from corrreg.report.content import Content
from corrreg.report.formula import FormulaWriter
from corrreg.report.naming import row_namer
from corrreg.report.plots import case_points, note_if_sampled
from corrreg.stats.agreement import Agreement
from corrreg.text.agreement import (
    difference_text,
    explain_agreement,
    have_different_units,
    rounded_limits,
)
from corrreg.text.correlation import rounded_coefficient
from corrreg.text.estimates import estimate_text, rounded_difference, summary_decimals
from corrreg.text.figures import joined, quoted, some
from corrreg.text.units import quantity, split_unit

_MOST_NAMED_ROWS = 3


def agreement_content(analysis: AgreementAnalysis, _: Translator) -> Content:
    x, y = analysis.variables
    formula = FormulaWriter(analysis, _)
    first, second, *subject = map(formula.spanning, analysis.columns)
    level = ['""'] if subject else []
    remarks = [
        _("The intervals allow for several pairs from one subject.") if subject else "",
        _("Whether the agreement is close enough depends on the use."),
    ]
    return Content(
        analysis,
        title=_("Agreement report"),
        subtitle=_("{y} is compared with {x}.", x=quoted(x.name, _), y=quoted(y.name, _)),
        findings=explain_agreement(analysis.result, analysis.trend, x.name, y.name, _),
        remarks=remarks,
        cautions=_cautions(analysis, _),
        results=_results(analysis, _),
        methods=_methods(analysis, _),
        tables=[_measurements(analysis, _), _table(analysis, _)],
        figures=[_bland_altman(analysis, _), _scatter(analysis, _)],
        details=formula.blocks("AGREEMENT", first, second, *level, *subject),
    )


def _cautions(analysis: AgreementAnalysis, _: Translator) -> list[str]:
    found = []
    if have_different_units(*(variable.name for variable in analysis.variables)):
        finding = _("The two are in different units, so their differences mean nothing.")
        found.append(joined(finding, _("Convert one of them first.")))
    if without := analysis.without_outliers:
        cases, name = analysis.outliers, row_namer(analysis)
        bias, low, high = (each.numbers[0].text(_) for each in rounded_limits(without))
        finding = _.plural(
            "{n} difference lies far from the rest. Without it, the bias is {bias}, and the "
            "limits are {low} and {high}.",
            "{n} differences lie far from the rest. Without them, the bias is {bias}, and the "
            "limits are {low} and {high}.",
            len(cases),
            bias=bias,
            low=low,
            high=high,
        )
        advice = _.plural(
            "Check row {rows} at its source.",
            "Check rows {rows} at their source.",
            len(cases),
            rows=some([name(case) for case in cases], _, _MOST_NAMED_ROWS),
        )
        found.append(joined(finding, advice))
    if analysis.has_uneven_spread:
        advice = _("Compare the logarithms of the two as well.")
        found.append(joined(_uneven_spread(_), advice))
    line = _rounded_line(analysis.result)
    # In rounded data a limit is often exactly 1, but for the floats' own rounding.
    is_sloped = line and (round(line[0].low, 9) > 1 or round(line[0].high, 9) < 1)
    if is_sloped and not analysis.is_proportional:
        finding = _(
            "The Passing–Bablok slope, which outliers affect less, does suggest a proportional "
            "bias: {slope}.",
            slope=estimate_text(line[0], _),
        )
        found.append(finding)
    return found


def _uneven_spread(_: Translator) -> str:
    return _(
        "The spread of the differences changes with the size of the measurement, so the "
        "limits are too wide at one end and too narrow at the other."
    )


def _rounded_line(result: Agreement) -> list[Interval]:
    """Passing and Bablok's slope and intercept, if any. An interval of no width is left out."""
    slope, low, high = result.slope
    if not math.isfinite(slope):
        return []
    if round(high - low, 9) > 0:
        return [rounded_difference(*result.slope), rounded_difference(*result.intercept)]
    decimals = rounded_limits(result)[0].decimals
    intercept = Interval(result.intercept.estimate, math.nan, math.nan, decimals)
    return [Interval(slope, math.nan, math.nan, 2), intercept]


def _methods(analysis: AgreementAnalysis, _: Translator) -> list[str]:
    sentences = [
        _(
            "Agreement was assessed by Bland and Altman's bias and 95% limits of agreement, and "
            "by Lin's concordance correlation."
        )
    ]
    if analysis.subject:
        sentences.append(
            _(
                "Subjects gave several pairs, so the bias was the mean of the subjects' mean "
                "differences, and the limits and their intervals followed Zou (2013)."
            )
        )
    if not math.isnan(analysis.trend.p):
        sentences.append(
            _("Proportional bias was tested by regressing each subject's difference on their mean.")
            if analysis.subject
            else _("Proportional bias was tested by regressing the differences on the means.")
        )
    if _rounded_line(analysis.result):
        sentences.append(_("A Passing–Bablok line was also fitted."))
    return sentences


def _results(analysis: AgreementAnalysis, _: Translator) -> list[str]:
    result, (x, y) = analysis.result, (variable.name for variable in analysis.variables)
    bias, low, high = (
        estimate_text(found, _, value=difference_text(found.numbers[0], x, y, _))
        for found in rounded_limits(result)
    )
    sentences = [
        _(
            "The mean difference, {y} minus {x}, was {bias}, with 95% limits of agreement of "
            "{low} and {high}.",
            x=quantity(x, _).name,
            y=quantity(y, _).name,
            bias=bias,
            low=low,
            high=high,
        )
    ]
    if not math.isnan(result.concordance.estimate):
        rc = estimate_text(rounded_coefficient(*result.concordance), _)
        sentences.append(_("Lin's concordance correlation was {rc}.", rc=rc))
    if not math.isnan(p := analysis.trend.p):
        slope = estimate_text(rounded_difference(*analysis.trend.slope), _, p)
        sentences += [
            _("The slope of the differences on the means was {slope}.", slope=slope),
            _("The bias was proportional, so one pair of limits does not hold throughout.")
            * analysis.is_proportional,
        ]
    return [*sentences, _uneven_spread(_) * analysis.has_uneven_spread]


def _measurements(analysis: AgreementAnalysis, _: Translator) -> Table:
    """Both methods described alike, with the range over which they were compared."""
    summaries = [summarize(variable.values) for variable in analysis.variables]
    decimals, rows = max(map(summary_decimals, summaries)), []
    for variable, found in zip(analysis.variables, summaries, strict=True):
        entries: list[Entry] = [Number(found.n), MeanSD(found.mean, found.sd, decimals)]
        rows.append(Row(variable.name, entries + [Number(v, decimals) for v in variable.extremes]))
    titles = [_("Method"), "n", _("Mean (SD)"), _("Minimum"), _("Maximum")]
    return Table(_("The measurements"), titles, rows)


def _table(analysis: AgreementAnalysis, _: Translator) -> Table:
    result, trend, line = analysis.result, analysis.trend, _rounded_line(analysis.result)
    bias, lower, upper = rounded_limits(result)
    rows = [
        Row(_with_unit(_("Bias (mean difference)"), analysis), [bias]),
        Row(_with_unit(_("Lower limit of agreement"), analysis), [lower]),
        Row(_with_unit(_("Upper limit of agreement"), analysis), [upper]),
        Row(_("Lin's concordance"), [rounded_coefficient(*result.concordance)]),
    ]
    if not math.isnan(trend.p):
        entries = rounded_difference(*trend.slope), PValue(trend.p)
        rows.append(Row(_("Slope of the differences on the means"), entries))
    if line:
        rows.append(Row(_("Passing–Bablok slope"), line[:1]))
        rows.append(Row(_with_unit(_("Passing–Bablok intercept"), analysis), line[1:]))
    x, y = (quantity(variable.name, _).name for variable in analysis.variables)
    note = _(
        "Differences are {y} minus {x}, and the limits are the bias ± 1.96 SD. Perfect agreement "
        "has a concordance of 1, and a Passing–Bablok line with slope 1 and intercept 0.",
        x=x,
        y=y,
    )
    titles = [_("Measure"), _("Estimate (95% CI)"), "p"][: 2 if math.isnan(trend.p) else 3]
    caption = _("Agreement of {y} with {x}", x=x, y=y)
    return Table(caption, titles, rows, joined(note, _why_no_interval(result, _)))


def _why_no_interval(result: Agreement, _: Translator) -> str:
    """Why the Passing–Bablok line or its interval is missing, if either is."""
    if math.isinf(result.slope.estimate):
        return _("The Passing–Bablok line is not fitted to more than 5,000 rows.")
    if math.isnan(result.slope.estimate):
        return _("There is no Passing–Bablok line, since the two do not rise together.")
    if result.subjects:
        return _(
            "With several pairs from one subject, the concordance and that line have no interval."
        )
    if not _rounded_line(result)[0].has_limits:
        return _("That line has no interval, since there are too few distinct values.")
    return ""


def _with_unit(title: str, analysis: AgreementAnalysis) -> str:
    x, y = (split_unit(variable.name)[1] for variable in analysis.variables)
    return f"{title}, {y or x}" if y or x else title


def _bland_altman(analysis: AgreementAnalysis, _: Translator) -> Figure:
    x, y = (clipped(split_unit(variable.name)[0], 30) for variable in analysis.variables)
    bias, lower, upper = (found.numbers[0] for found in rounded_limits(analysis.result))
    levels = [Level(0), Level(bias.value, f"{_('Bias')}: {bias.text(_)}", "fit")]
    for sign, limit in (("+", upper), ("−", lower)) if lower.value < upper.value else ():
        label = f"{sign}{_.fixed(1.96, 2)} {_('SD')}: {limit.text(_)}"
        levels.append(Level(limit.value, label, "confidence"))
    titles = _("Mean of {x} and {y}", x=x, y=y), f"{y} − {x}"
    along, up = (Axis(_with_unit(title, analysis)) for title in titles)
    points = case_points(analysis.means, analysis.differences, analysis.outliers, _)
    caption = _(
        "Bland–Altman plot: each difference against the mean of its two measurements, with the "
        "bias and the 95% limits of agreement."
    )
    plot = ScatterPlot(along, up, points, levels=levels)
    return Figure([plot], joined(caption, note_if_sampled(analysis.result.n, _)))


def _scatter(analysis: AgreementAnalysis, _: Translator) -> Figure:
    (x, y), result = analysis.variables, analysis.result
    ends = [min(x.extremes[0], y.extremes[0]), max(x.extremes[1], y.extremes[1])]
    lines = [Layer("guide", ends, ends, _("Exact agreement"))]
    if math.isfinite(result.slope.estimate):
        values = result.intercept.estimate + result.slope.estimate * np.array(x.extremes)
        lines.append(Layer("fit", x.extremes, values.tolist(), _("Passing–Bablok line")))
    points = case_points(x.values, y.values, analysis.outliers, _)
    caption = _("Scatter plot of {y} against {x}.", x=quoted(x.name, _), y=quoted(y.name, _))
    plot = ScatterPlot(Axis(x.name), Axis(y.name), [*points, *lines])
    return Figure([plot], joined(caption, note_if_sampled(result.n, _)))
