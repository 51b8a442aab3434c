"""How well one measurement tells the two values of a yes/no outcome apart."""

import numpy as np

from corrreg.document.blocks import Figure, Row, Table
from corrreg.document.charts import Axis, Layer, ScatterPlot
from corrreg.document.entries import Interval
from corrreg.i18n import _
from corrreg.report.content import Content
from corrreg.report.naming import cell_text
from corrreg.report.plots import thinned
from corrreg.stats.models.fit import Fit
from corrreg.stats.roc import RocCurve
from corrreg.stats.variables import Variable
from corrreg.text.effects import event_name
from corrreg.text.estimates import estimate_text
from corrreg.text.figures import quoted

_MOST_POINTS = 500
_CUTOFF_QUANTILES = (0.1, 0.25, 0.5, 0.75, 0.9)


def add_roc(content: Content, fit: Fit, x: Variable) -> None:
    """The area under the ROC curve, the table of sensitivity and specificity, and the curve."""
    sign, curve = 1, RocCurve(x.values, fit.y.values)
    if curve.auc().estimate < 0.5:  # Lower values go with the event.
        sign, curve = -1, RocCurve(-x.values, fit.y.values)
    auc = estimate_text(Interval(*curve.auc(), decimals=3))
    facts = {"x": quoted(x.name), "event": event_name(fit), "auc": auc}
    sentence = _("The area under the ROC curve of {x} was {auc}.", **facts)
    content.remarks.append(sentence)
    content.results.append(sentence)
    content.methods.append(_("The area under the ROC curve has DeLong's interval."))

    scores = np.quantile(sign * x.values, _CUTOFF_QUANTILES, method="nearest").tolist()
    rows = []
    for score in sorted({*scores, curve.best_score}):
        star = " *" if score == curve.best_score else ""
        value = cell_text(content.analysis, x, sign * score, digits=8)
        shares = curve.sensitivity_and_specificity(score)
        entries = [Interval(100 * a, 100 * b, 100 * c, 1) for a, b, c in shares]
        rows.append(Row(f"{x.name} {'≥' if sign > 0 else '≤'} {value}{star}", entries))
    titles = [_("Cut-off"), _("Sensitivity, % (95% CI)"), _("Specificity, % (95% CI)")]
    note = _(
        "* The cut-off with the largest sum of the two (Youden's). It was chosen on these data, so "
        "it will do less well on others. The intervals are Wilson's."
    )
    caption = _("Sensitivity and specificity for {event}", **facts)
    content.tables.append(Table(caption, titles, rows, note))
    caption = _("ROC curve of {x} for {event}. The area under it is {auc}.", **facts)
    content.figures.append(Figure([_plot(curve)], caption))


def _plot(curve: RocCurve) -> ScatterPlot:
    false_alarms, hits = (thinned(values, _MOST_POINTS) for values in curve.points)
    axes = Axis(_("1 − specificity"), "share"), Axis(_("Sensitivity"), "share")
    return ScatterPlot(*axes, [Layer("guide", [0, 1], [0, 1]), Layer("fit", false_alarms, hits)])
