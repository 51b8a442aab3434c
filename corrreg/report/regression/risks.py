"""For a yes/no outcome in groups, each group's risk difference and risk ratio."""

import numpy as np

from corrreg.analysis.predictors import Predictor
from corrreg.analysis.regression import RegressionAnalysis
from corrreg.document.blocks import Row, Table
from corrreg.document.entries import Interval
from corrreg.i18n import _
from corrreg.report.content import Content
from corrreg.stats.models.means import marginal_means
from corrreg.stats.proportions import risk_difference, risk_ratio
from corrreg.text.effects import versus_label
from corrreg.text.estimates import estimate_text, rounded_difference, rounded_ratio
from corrreg.text.figures import joined


@np.errstate(divide="ignore")  # A ratio's lower limit can be 0.
def add_risks(content: Content, analysis: RegressionAnalysis, x: Predictor) -> None:
    """They come from the counts, unless the model allows for something else."""
    fit, is_adjusted = analysis.fit, len(analysis.fit.predictors) > 1
    note = _("A case–control study can use only the odds ratio, not these.")
    if is_adjusted or fit.cluster:
        means = marginal_means(fit, x.position)
        found = [(mean.difference, mean.ratio) for mean in means if mean.difference]
        note = joined(_("These compare the model's risks, averaged over all the rows."), note)
        method = _(
            "Risk differences and ratios compare the model's risks averaged over all the rows "
            "(standardization), with intervals by the delta method."
        )
    else:
        outcomes = [fit.y.values[x.values == value] for value in x.compared]
        first, *others = [(int(y.sum()), y.size) for y in outcomes]
        found = [(risk_difference(*one, *first), risk_ratio(*one, *first)) for one in others]
        method = _(
            "The risk difference has Newcombe's interval, and the risk ratio the log method's."
        )
    rows = []
    for value, (gap, factor) in zip(x.compared[1:], found, strict=True):
        # In percentage points, to at least one decimal, as the risks themselves are given.
        difference = rounded_difference(*(100 * figure for figure in gap))
        difference = difference._replace(decimals=max(difference.decimals, 1))
        ratio = rounded_ratio(*np.log(factor).tolist()) if factor else None
        rows.append(Row(versus_label(x, value, x.compared[0]), [difference, ratio or "–"]))
    titles = [_("Comparison"), _("Risk difference, points (95% CI)"), _("Risk ratio (95% CI)")]
    content.tables.append(Table(_("Risk difference and risk ratio"), titles, rows, note))
    content.methods.append(method)
    if analysis.compared_groups == 2:
        is_told = fit.measure == "risk ratio"
        sentence = _sentence(difference, None if is_told else ratio, is_adjusted=is_adjusted)
        content.findings.append(sentence)
        content.results.append(sentence)


def _sentence(gap: Interval, ratio: Interval | None, *, is_adjusted: bool) -> str:
    points = _("{figure} percentage points", figure=gap.figure)
    facts = {"difference": estimate_text(gap, value=points)}
    if ratio is None and is_adjusted:
        return _("The adjusted risk difference was {difference}.", **facts)
    if ratio is None:
        return _("The risk difference was {difference}.", **facts)
    facts["ratio"] = estimate_text(ratio)
    if is_adjusted:
        return _("The adjusted risk difference was {difference}, and risk ratio {ratio}.", **facts)
    return _("The risk difference was {difference}, and the risk ratio {ratio}.", **facts)
