"""How well one measurement tells the two values of a yes/no outcome apart."""

from typing import NamedTuple

import numpy as np

from corrreg.analysis.regression import RegressionAnalysis
from corrreg.document.blocks import Figure, Row, Table
from corrreg.document.charts import Axis, Line, ScatterPlot
from corrreg.document.entries import Interval
from corrreg.i18n import Translator
from corrreg.report.naming import cell_text
from corrreg.stats.roc import RocCurve, roc_curve
from corrreg.text.effects import event_name
from corrreg.text.estimates import estimate_text
from corrreg.text.figures import quoted

_MOST_POINTS = 500
_CUTOFF_QUANTILES = (0.1, 0.25, 0.5, 0.75, 0.9)


class _Roc(NamedTuple):
    """`sign` is −1 if lower values go with the event. The curve is of the values times it."""

    curve: RocCurve
    sign: int

    @property
    def auc(self) -> Interval:
        return Interval(*self.curve.auc(), decimals=3)


def has_roc(analysis: RegressionAnalysis) -> bool:
    """Whether the question is of a yes/no outcome on one number. The intervals need no clusters."""
    fit, (x, *others) = analysis.fit, analysis.asked
    return fit.kind.response == "binary" and not (x.has_groups or others or fit.cluster)


def auc_sentences(analysis: RegressionAnalysis, _: Translator) -> list[str]:
    if not has_roc(analysis):
        return []
    x, auc = quoted(analysis.asked[0].name, _), estimate_text(_roc(analysis).auc, _)
    return [_("The area under the ROC curve of {x} was {auc}.", x=x, auc=auc)]


def roc_blocks(analysis: RegressionAnalysis, _: Translator) -> tuple[list[Table], list[Figure]]:
    """The table of sensitivity and specificity, and the ROC curve, where they apply."""
    if not has_roc(analysis):
        return [], []
    roc = _roc(analysis)
    return [_table(analysis, roc, _)], [_figure(analysis, roc, _)]


def _roc(analysis: RegressionAnalysis) -> _Roc:
    x, y = analysis.asked[0].variable.values, analysis.fit.y.values
    curve = roc_curve(x, y)
    return _Roc(curve, 1) if curve.auc().estimate >= 0.5 else _Roc(roc_curve(-x, y), -1)


def _table(analysis: RegressionAnalysis, roc: _Roc, _: Translator) -> Table:
    x, best = analysis.asked[0].variable, roc.curve.best_score
    scores = np.quantile(roc.sign * x.values, _CUTOFF_QUANTILES, method="nearest").tolist()
    rows = []
    for score in sorted({*scores, best}):
        cutoff = roc.curve.cutoff(score)
        value = cell_text(analysis, x, roc.sign * score, _, digits=8)
        label = f"{x.name} {'≥' if roc.sign > 0 else '≤'} {value}" + " *" * (score == best)
        shares = (cutoff.sensitivity, cutoff.specificity)
        rows.append(Row(label, [Interval(100 * a, 100 * b, 100 * c, 1) for a, b, c in shares]))
    return Table(
        _("Sensitivity and specificity for {event}", event=event_name(analysis.fit, _)),
        [_("Cut-off"), _("Sensitivity, % (95% CI)"), _("Specificity, % (95% CI)")],
        rows,
        _(
            "* The cut-off with the largest sum of the two (Youden's). It was chosen on these "
            "data, so it will do less well on others. The intervals are Wilson's."
        ),
    )


def _figure(analysis: RegressionAnalysis, roc: _Roc, _: Translator) -> Figure:
    false_alarms, hits = roc.curve.points
    drawn = np.unique(np.linspace(0, hits.size - 1, _MOST_POINTS).round().astype(np.intp))
    lines = [
        Line([0, 1], [0, 1], kind="guide"),
        Line(false_alarms[drawn].tolist(), hits[drawn].tolist()),
    ]
    axes = Axis(_("1 − specificity"), "share"), Axis(_("Sensitivity"), "share")
    caption = _(
        "ROC curve of {x} for {event}. The area under it is {auc}.",
        x=quoted(analysis.asked[0].name, _),
        event=event_name(analysis.fit, _),
        auc=estimate_text(roc.auc, _),
    )
    return Figure([ScatterPlot(*axes, lines=lines)], caption)
