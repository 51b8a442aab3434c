"""The warnings of a correlation report, about the pairs that its sentences describe."""

import math
from collections.abc import Iterator
from dataclasses import replace

from corrreg.analysis.correlation import CorrelationAnalysis
from corrreg.data.cells.detection_limits import detection_limits
from corrreg.i18n import _
from corrreg.report import advice
from corrreg.report.content import Content
from corrreg.report.naming import row_namer
from corrreg.stats.correlation.scatter import Skewed, check_skewness
from corrreg.text.correlation import pair_name, scatter_cautions, skewness_caution
from corrreg.text.figures import joined, level_text, r_text, some

_FEWEST_IN_A_GROUP = 4


def add_cautions(content: Content, analysis: CorrelationAnalysis) -> None:
    small = dict.fromkeys(
        level_text(level)
        for tests in analysis.groups
        for level, test in tests.items()
        if test.n < _FEWEST_IN_A_GROUP
    )
    if small:
        warning = _(
            "A group of under 4 rows has no interval, and cannot be compared: {groups}.",
            groups=some(list(small), 5),
        )
        content.cautions.append(warning)
    if analysis.plan.method != "pearson":
        return
    limits = [limit.text for column in analysis.columns for limit in detection_limits(column)]
    doubts = [_("A rank correlation can use results such as {text}.", text=t) for t in limits[:1]]
    if skewness := _skewness(analysis):
        content.results.append(skewness)
        doubts.append(skewness)
    if analysis.is_pairwise:
        doubts += _scatters(analysis)
    elif sentences := scatter_cautions(analysis.leading[0][1], row_namer(analysis)):
        doubts.append(joined(*sentences))
    if doubts:
        remedy = advice.choose(analysis.plan, "method", "spearman")
        content.cautions += [joined(doubts[0], remedy), *doubts[1:]]


def _skewness(analysis: CorrelationAnalysis) -> str:
    """One warning for all the skewed variables whose intervals are shown, with the first's rs."""
    if not (found := list(filter(None, map(check_skewness, analysis.listed)))):
        return ""
    if not analysis.is_pairwise:
        return skewness_caution(found[0])
    merged = {name: value for skewed in found for name, value in skewed.skewness.items()}
    # Every p in the report on a matrix is adjusted, so this unadjusted one is left out.
    spearman = replace(found[0].spearman, p=math.nan)
    return skewness_caution(Skewed(merged, spearman), pair_name(spearman))


def _scatters(analysis: CorrelationAnalysis) -> Iterator[str]:
    """The pairs with a curve, and those with an influential row. Either makes r mislead."""
    curved, flagged = [], []
    for pair, scatter in analysis.described:
        both, row_name = pair_name(pair), row_namer(analysis, among=analysis.cases(pair))
        if scatter.is_curved:
            curved.append(both)
        if scatter.flag and math.isnan(scatter.r_without):
            flagged.append(_("{pair} (row {row})", pair=both, row=row_name(scatter.flag.case)))
        elif scatter.flag:
            r, row = r_text(scatter.r_without), row_name(scatter.flag.case)
            flagged.append(_("{pair} (r = {r} without row {row})", pair=both, r=r, row=row))
    if curved:
        yield _(
            "The relation was curved, which r does not show, for {pairs}.", pairs="; ".join(curved)
        )
    if flagged:
        yield _("One row is outlying or influential for {pairs}.", pairs="; ".join(flagged))
