"""The model in detail: every coefficient, how well it fits, and its predictions."""

import math

import numpy as np

from corrreg.analysis.effects import coefficient_noise, without_noise
from corrreg.analysis.predictors import Predictor
from corrreg.analysis.regression import RegressionAnalysis
from corrreg.document.blocks import Block, Row, Table
from corrreg.document.entries import Entry, Interval, Number, PValue
from corrreg.document.ticks import powers_of_ten, round_steps
from corrreg.i18n import N_, _
from corrreg.report.formula import FormulaWriter, literal
from corrreg.report.naming import cell_text
from corrreg.stats.models.fit import Fit
from corrreg.stats.models.inference import coefficients
from corrreg.text.estimates import decimals_for, rounded_difference
from corrreg.text.figures import joined, quoted
from corrreg.text.regression import inference_sentence

_MEASURES = {
    "r2": (N_("R²"), N_("How much of the outcome the model accounts for, from 0 to 1.")),
    "adj_r2": (N_("Adjusted R²"), N_("The same, allowing for the number of terms.")),
    "s": (N_("S"), N_("The typical distance of a value from the fit.")),
    "icc": (N_("ICC"), N_("The share of the unexplained variation that lies between subjects.")),
    "auc": (N_("AUC"), N_("The area under the model's ROC curve: 0.5 is chance, 1 perfect.")),
    "concordance": (N_("Concordance"), N_("How often the model orders two events rightly.")),
    "dispersion": (N_("Dispersion"), N_("The variance, as a multiple of a Poisson count's.")),
    "deviance": (N_("Deviance"), N_("How badly the model fits. Among models, lower is better.")),
}
"""The title and the meaning of each figure of a fit's summary that is shown."""


def detail_blocks(analysis: RegressionAnalysis) -> list[Block]:
    fit, classic = analysis.fit, analysis.fit.with_errors("classic")
    formula, (y, *x) = FormulaWriter(analysis), analysis.columns
    ranges = formula.spanning(y), formula.spanning(*x)
    arguments = *ranges, formula.model(analysis.plan.fit.model, x)
    blocks: list[Block] = [_coefficients(fit, _("Coefficients"))]
    if fit.covariance.method == classic.covariance.method:
        blocks += formula.blocks("REG_TABLE", *arguments)
    else:
        blocks += formula.blocks("REG_TABLE", *arguments, "95%", literal(fit.errors))
        caption = _("The same with classic errors, as in a textbook and in LINEST")
        blocks.append(_coefficients(classic, caption))
    summary = {k: v for k, v in fit.summary().items() if v is not None}
    if classic.covariance.method == "classic" and analysis.arms is None:
        blocks.append(_analysis_of_variance(summary))
    blocks.append(_measures(summary))
    return [*blocks, _predictions(analysis)] if analysis.is_simple else blocks


def _coefficients(fit: Fit, caption: str) -> Table:
    noise, named = coefficient_noise(fit).tolist(), []
    for i, found in coefficients(fit).items():
        name = fit.columns[i].name if fit.columns[i].codings else _("Constant")
        named.append((name.replace(" vs ", f" {_('vs')} "), without_noise(found, noise[i])))
    rows = []
    for name, found in [*named, *fit.thresholds().items()]:
        interval = rounded_difference(found.estimate, found.ci_low, found.ci_high)
        # One more digit than in the findings, for a reader who compares it with another program's.
        interval = interval._replace(decimals=interval.decimals + interval.has_limits)
        se = Number(found.se or math.nan, interval.decimals)
        rows.append(Row(name, [interval, se, Number(found.t, 2), PValue(found.p)]))
    statistic = "z" if fit.covariance.df == math.inf else "t"
    has_interaction = any(term.is_interaction for term in fit.design.terms)
    note = joined(
        inference_sentence(fit),
        _("Each coefficient is the logarithm of its ratio.") * fit.is_ratio,
        _("A term that is part of an interaction describes the point where its partner is 0.")
        * has_interaction,
    )
    titles = [_("Term"), _("Estimate (95% CI)"), _("SE"), statistic, "p"]
    return Table(caption, titles, rows, note)


def _analysis_of_variance(summary: dict[str, float]) -> Table:
    decimals = decimals_for(summary["sst"], 5)

    def entries(squares: float, df: float) -> list[Entry]:
        return [Number(squares, decimals), Number(df), Number(squares / df, decimals)]

    model_df, residual_df = summary["df_model"], summary["df_resid"]
    test = Number(summary["f"], 2), PValue(summary["p"])
    return Table(
        _("Analysis of variance, with the classic F test"),
        [_("Variation"), _("Sum of squares"), "df", _("Mean square"), "F", "p"],
        [
            Row(_("Explained (SSR)"), [*entries(summary["ssr"], model_df), *test]),
            Row(_("Residual (SSE)"), entries(summary["sse"], residual_df)),
            Row(_("Total (SST)"), entries(summary["sst"], model_df + residual_df)[:2]),
        ],
    )


def _measures(summary: dict[str, float]) -> Table:
    rows = []
    for key, (title, meaning) in _MEASURES.items():
        if (value := summary.get(key)) is not None:
            decimals = decimals_for(value, 4) if key in ("s", "deviance") else 3
            rows.append(Row(_(title), [Number(value, decimals), _(meaning)]))
    return Table(_("How well the model fits"), [_("Measure"), _("Value"), _("Meaning")], rows)


def _predictions(analysis: RegressionAnalysis) -> Table:
    fit, x = analysis.fit, analysis.asked[0]
    at, rows = _round_values(x), []
    mean, single = analysis.predict({x.name: at}), analysis.predict({x.name: at}, "prediction")
    for i in np.flatnonzero(np.isfinite(mean.value)).tolist():
        size = mean.value[i] if fit.is_ratio else (fit.y.extremes[1] - fit.y.extremes[0]) / 10
        decimals = decimals_for(size, 2)
        intervals = [Interval(a[i], b[i], c[i], decimals) for a, b, c in (mean, single)]
        rows.append(Row(cell_text(analysis, x, at[i], digits=8), intervals))
    note = joined(
        _("Predictions outside the range of the data are not reliable."),
        _("These predictions are geometric means.") * fit.is_ratio,
    )
    titles = [x.name, _("The mean (95% CI)"), _("One new case (95% interval)")]
    return Table(_("Predictions of {y}", y=quoted(fit.y.name)), titles, rows, note)


def _round_values(x: Predictor) -> list[float]:
    """A few round values inside the data, or the values themselves where there are few."""
    distinct: list[float] = np.unique(x.values).tolist()
    if len(distinct) <= 4:
        return distinct
    low, high = x.extremes
    steps = (x.is_logged and powers_of_ten(low, high)) or round_steps(low, high, 7)
    inside = [value for value in steps if low <= value <= high]
    return inside[:: 1 + len(inside) // 8]
