"""The report on the agreement of two methods."""

import math

from corrreg.analysis.agreement import AgreementAnalysis
from corrreg.analysis.descriptives import summarize
from corrreg.document.blocks import Figure, Row, Table
from corrreg.document.charts import Axis, Layer, Level, ScatterPlot
from corrreg.document.entries import Entry, Interval, MeanSD, Number, PValue
from corrreg.i18n import N_, _, clipped
from corrreg.report.content import Content
from corrreg.report.formula import FormulaWriter
from corrreg.report.naming import row_namer
from corrreg.report.plots import case_points, note_if_sampled
from corrreg.stats.agreement import Agreement
from corrreg.text.agreement import bias_sentence, difference_text, have_different_units
from corrreg.text.estimates import (
    estimate_text,
    named_estimate_text,
    rounded_difference,
    summary_decimals,
)
from corrreg.text.figures import joined, quoted, rounded_coefficient, some
from corrreg.text.units import quantity, split_unit

_MOST_NAMED_ROWS = 3


def agreement_content(analysis: AgreementAnalysis) -> Content:
    """Each topic adds its own sentences and warnings, and gives its rows of the main table."""
    (x, y), result = analysis.variables, analysis.result
    formula = FormulaWriter(analysis)
    first, second, *subject = map(formula.spanning, analysis.columns)
    content = Content(
        analysis,
        title=_("Agreement report"),
        subtitle=_("{y} is compared with {x}.", x=quoted(x.name), y=quoted(y.name)),
        figures=[_bland_altman(analysis), _scatter(analysis)],
        details=formula.blocks("AGREEMENT", first, second, *(['""', *subject] if subject else [])),
    )
    rows = _add_limits(content, analysis)
    concordance = rounded_coefficient(*result.concordance)
    rows.append(Row(_("Lin's concordance"), [concordance]))
    if not math.isnan(concordance.estimate):
        rc = estimate_text(concordance)
        content.results.append(_("Lin's concordance correlation was {rc}.", rc=rc))
    titles = [_("Measure"), _("Estimate (95% CI)")]
    if not math.isnan(result.trend.p):
        rows.append(_add_trend(content, result))
        titles.append("p")
    _add_cautions(content, analysis)
    if math.isfinite(result.slope.estimate):
        rows += _add_line(content, analysis)
    names = {"x": quantity(x.name).name, "y": quantity(y.name).name}
    note = _(
        "Differences are {y} minus {x}, and the limits are the bias ± 1.96 SD. Perfect agreement "
        "has a concordance of 1, and a Passing–Bablok line with slope 1 and intercept 0.",
        **names,
    )
    caption, note = _("Agreement of {y} with {x}", **names), joined(note, _line_note(result))
    content.tables += [_measurements(analysis), Table(caption, titles, rows, note)]
    return content


def _add_limits(content: Content, analysis: AgreementAnalysis) -> list[Row]:
    """The bias and the limits of agreement."""
    x, y = (variable.name for variable in analysis.variables)
    names = {"x": quantity(x).name, "y": quantity(y).name}
    bias, lower, upper = limits = _rounded_limits(analysis.result)
    values = [difference_text(found.numbers[0], x, y) for found in limits]
    if lower.estimate == upper.estimate == 0:
        content.findings.append(_("{x} and {y} are the same in every row.", **names))
    elif lower.estimate == upper.estimate:
        constant = _("The difference is the same in every row.")
        content.findings += [bias_sentence(bias, x, y), constant]
    else:
        spread = _(
            "For 95% of cases, {y} minus {x} is expected to lie between {low} and {high}, the "
            "limits of agreement.",
            low=lower.figure,
            high=values[2],
            **names,
        )
        content.findings += [bias_sentence(bias, x, y), spread]
    result = _(
        "The mean difference, {y} minus {x}, was {bias}, with 95% limits of agreement of "
        "{low} and {high}.",
        bias=estimate_text(bias, value=values[0]),
        low=estimate_text(lower, value=values[1]),
        high=estimate_text(upper, value=values[2]),
        **names,
    )
    content.results.append(result)
    method = _(
        "Agreement was assessed by Bland and Altman's bias and 95% limits of agreement, and "
        "by Lin's concordance correlation."
    )
    content.methods.append(method)
    if analysis.result.subject:
        method = _(
            "Subjects gave several pairs, so the bias was the mean of the subjects' mean "
            "differences, and the limits and their intervals followed Zou (2013)."
        )
        content.methods.append(method)
        content.remarks.append(_("The intervals allow for several pairs from one subject."))
    content.remarks.append(_("Whether the agreement is close enough depends on the use."))
    return [
        Row(_with_unit(_("Bias (mean difference)"), analysis), [bias]),
        Row(_with_unit(_("Lower limit of agreement"), analysis), [lower]),
        Row(_with_unit(_("Upper limit of agreement"), analysis), [upper]),
    ]


def _add_trend(content: Content, result: Agreement) -> Row:
    """The test for a proportional bias."""
    slope, p = rounded_difference(*result.trend.slope), result.trend.p
    content.methods.append(
        _("Proportional bias was tested by regressing each subject's difference on their mean.")
        if result.subject
        else _("Proportional bias was tested by regressing the differences on the means.")
    )
    figures = estimate_text(slope, p)
    content.results.append(
        _("The slope of the differences on the means was {slope}.", slope=figures)
    )
    finding = N_("There is no clear evidence of a proportional bias ({slope}).")
    if result.is_proportional:
        finding = N_(
            "There is a proportional bias ({slope}), so one pair of limits does not hold "
            "throughout."
        )
        content.results.append(
            _("The bias was proportional, so one pair of limits does not hold throughout.")
        )
    figures = named_estimate_text(_("slope of the differences on the means"), slope, p)
    content.findings.append(_(finding, slope=figures))
    return Row(_("Slope of the differences on the means"), [slope, PValue(p)])


def _add_cautions(content: Content, analysis: AgreementAnalysis) -> None:
    if have_different_units(*(variable.name for variable in analysis.variables)):
        finding = _("The two are in different units, so their differences mean nothing.")
        content.cautions.append(joined(finding, _("Convert one of them first.")))
    outliers = analysis.result.outliers
    if outliers and (without := analysis.without(outliers)):
        rows = list(map(row_namer(analysis), outliers))
        bias, low, high = (each.figure for each in _rounded_limits(without))
        finding = _.plural(
            "{n} difference lies far from the rest. Without it, the bias is {bias}, and the "
            "limits are {low} and {high}.",
            "{n} differences lie far from the rest. Without them, the bias is {bias}, and the "
            "limits are {low} and {high}.",
            len(rows),
            bias=bias,
            low=low,
            high=high,
        )
        advice = _.plural(
            "Check row {rows} at its source.",
            "Check rows {rows} at their source.",
            len(rows),
            rows=some(rows, _MOST_NAMED_ROWS),
        )
        content.cautions.append(joined(finding, advice))
    if analysis.result.has_uneven_spread:
        finding = _(
            "The spread of the differences changes with the size of the measurement, so the "
            "limits are too wide at one end and too narrow at the other."
        )
        content.results.append(finding)
        content.cautions.append(joined(finding, _("Compare the logarithms of the two as well.")))


def _add_line(content: Content, analysis: AgreementAnalysis) -> list[Row]:
    """Passing and Bablok's slope and intercept. An interval of no width is left out."""
    result = analysis.result
    slope, intercept = rounded_difference(*result.slope), rounded_difference(*result.intercept)
    if not _line_has_interval(result):
        decimals = _rounded_limits(result)[0].decimals
        slope = Interval(slope.estimate, math.nan, math.nan, 2)
        intercept = Interval(intercept.estimate, math.nan, math.nan, decimals)
    # In rounded data a limit is often exactly 1, but for the floats' own rounding.
    elif (round(slope.low, 9) > 1 or round(slope.high, 9) < 1) and not result.is_proportional:
        finding = _(
            "The Passing–Bablok slope, which outliers affect less, does suggest a proportional "
            "bias: {slope}.",
            slope=estimate_text(slope),
        )
        content.cautions.append(finding)
    content.methods.append(_("A Passing–Bablok line was also fitted."))
    return [
        Row(_("Passing–Bablok slope"), [slope]),
        Row(_with_unit(_("Passing–Bablok intercept"), analysis), [intercept]),
    ]


def _line_has_interval(result: Agreement) -> bool:
    return round(result.slope.ci_high - result.slope.ci_low, 9) > 0


def _line_note(result: Agreement) -> str:
    """Why the Passing–Bablok line or its interval is missing, if either is."""
    if math.isinf(result.slope.estimate):
        return _("The Passing–Bablok line is not fitted to more than 5,000 rows.")
    if math.isnan(result.slope.estimate):
        return _("There is no Passing–Bablok line, since the two do not rise together.")
    if result.subject:
        return _(
            "With several pairs from one subject, the concordance and that line have no interval."
        )
    if not _line_has_interval(result):
        return _("That line has no interval, since there are too few distinct values.")
    return ""


def _rounded_limits(result: Agreement) -> list[Interval]:
    """The bias and the lower and upper limits of agreement, all to the same decimals."""
    found = [rounded_difference(*interval) for interval in result.limits]
    return [interval._replace(decimals=found[0].decimals) for interval in found]


def _measurements(analysis: AgreementAnalysis) -> Table:
    """Both methods described alike, with the range over which they were compared."""
    summaries = [summarize(variable.values) for variable in analysis.variables]
    decimals, rows = max(map(summary_decimals, summaries)), []
    for variable, found in zip(analysis.variables, summaries, strict=True):
        entries: list[Entry] = [Number(found.n), MeanSD(found.mean, found.sd, decimals)]
        rows.append(Row(variable.name, entries + [Number(v, decimals) for v in variable.extremes]))
    titles = [_("Method"), "n", _("Mean (SD)"), _("Minimum"), _("Maximum")]
    return Table(_("The measurements"), titles, rows)


def _with_unit(title: str, analysis: AgreementAnalysis) -> str:
    x, y = (split_unit(variable.name)[1] for variable in analysis.variables)
    return f"{title}, {y or x}" if y or x else title


def _bland_altman(analysis: AgreementAnalysis) -> Figure:
    result = analysis.result
    x, y = (clipped(split_unit(variable.name)[0], 30) for variable in analysis.variables)
    bias, lower, upper = (found.numbers[0] for found in _rounded_limits(result))
    levels = [Level(0), Level(bias.value, f"{_('Bias')}: {bias}", "fit")]
    for sign, limit in (("+", upper), ("−", lower)) if lower.value < upper.value else ():
        label = f"{sign}{_.fixed(1.96, 2)} {_('SD')}: {limit}"
        levels.append(Level(limit.value, label, "confidence"))
    titles = _("Mean of {x} and {y}", x=x, y=y), f"{y} − {x}"
    along, up = (Axis(_with_unit(title, analysis)) for title in titles)
    means, differences = result.unit * result.means, result.unit * result.differences
    points = case_points(means, differences, result.outliers)
    caption = _(
        "Bland–Altman plot: each difference against the mean of its two measurements, with the "
        "bias and the 95% limits of agreement."
    )
    plot = ScatterPlot(along, up, points, levels=levels)
    return Figure([plot], joined(caption, note_if_sampled(result.n)))


def _scatter(analysis: AgreementAnalysis) -> Figure:
    (x, y), result = analysis.variables, analysis.result
    ends = [min(x.extremes[0], y.extremes[0]), max(x.extremes[1], y.extremes[1])]
    lines = [Layer("guide", ends, ends, _("Exact agreement"))]
    if math.isfinite(result.slope.estimate):
        values = [result.intercept.estimate + result.slope.estimate * end for end in x.extremes]
        lines.append(Layer("fit", x.extremes, values, _("Passing–Bablok line")))
    points = case_points(x.values, y.values, result.outliers)
    caption = _("Scatter plot of {y} against {x}.", x=quoted(x.name), y=quoted(y.name))
    plot = ScatterPlot(Axis(x.name), Axis(y.name), [*points, *lines])
    return Figure([plot], joined(caption, note_if_sampled(result.n)))
