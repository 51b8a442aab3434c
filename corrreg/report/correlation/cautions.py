"""The warnings of a correlation report, about the pairs that its sentences describe."""

import math
from collections.abc import Iterator
from dataclasses import replace

from corrreg.analysis.correlation import CorrelationAnalysis, Pair
from corrreg.data.cells.detection_limits import detection_limits
from corrreg.i18n import Translator
from corrreg.report import advice
from corrreg.report.naming import names, row_namer
from corrreg.stats.correlation.skewness import Skewed, check_skewness
from corrreg.text.correlation import scatter_cautions, skewness_caution
from corrreg.text.figures import joined, level_text, r_text, some

_FEWEST_IN_A_GROUP = 4


def cautions(analysis: CorrelationAnalysis, _: Translator) -> list[str]:
    found = [*_small_groups(analysis, _)]
    if analysis.plan.method == "pearson":
        doubts = [*_limits(analysis, _), *skewness(analysis, _), *_scatter(analysis, _)]
        remedy = advice.choose_method(analysis.plan, "spearman", _)
        found += [joined(first, remedy) for first in doubts[:1]] + doubts[1:]
    return found


def skewness(analysis: CorrelationAnalysis, _: Translator) -> list[str]:
    """One warning for all the skewed variables whose intervals are shown, with the first's rs."""
    pairs = analysis.listed if analysis.plan.method == "pearson" else []
    found = [(pair, skewed) for pair in pairs if (skewed := check_skewness(pair.x, pair.y))]
    if not found:
        return []
    pair, first = found[0]
    merged = {name: value for _pair, skewed in found for name, value in skewed.skewness.items()}
    if not analysis.is_pairwise:
        return [skewness_caution(first, _)]
    # Every p in the report on a matrix is adjusted, so this unadjusted one is left out.
    skewed = Skewed(merged, replace(first.spearman, p=math.nan))
    return [skewness_caution(skewed, _, names([pair.x, pair.y], _))]


def _limits(analysis: CorrelationAnalysis, _: Translator) -> Iterator[str]:
    if limits := [limit.text for column in analysis.columns for limit in detection_limits(column)]:
        yield _("A rank correlation can use results such as {text}.", text=limits[0])


def _scatter(analysis: CorrelationAnalysis, _: Translator) -> Iterator[str]:
    """A curve or an influential row, either of which makes Pearson's r mislead."""
    pairs = analysis.described
    if not analysis.is_pairwise:
        if sentences := scatter_cautions(pairs[0].scatter, row_namer(analysis), _):
            yield joined(*sentences)
        return
    if curved := "; ".join(names([pair.x, pair.y], _) for pair in pairs if pair.scatter.is_curved):
        yield _("The relation was curved, which r does not show, for {pairs}.", pairs=curved)
    if flagged := [_without_its_row(analysis, pair, _) for pair in pairs if pair.scatter.flag]:
        yield _("One row is outlying or influential for {pairs}.", pairs="; ".join(flagged))


def _without_its_row(analysis: CorrelationAnalysis, pair: Pair, _: Translator) -> str:
    assert pair.scatter.flag
    both, r = names([pair.x, pair.y], _), pair.scatter.r_without
    row = row_namer(analysis, among=pair.cases)(pair.scatter.flag.case)
    if math.isnan(r):
        return _("{pair} (row {row})", pair=both, row=row)
    return _("{pair} (r = {r} without row {row})", pair=both, r=r_text(r, _), row=row)


def _small_groups(analysis: CorrelationAnalysis, _: Translator) -> Iterator[str]:
    small = dict.fromkeys(
        level_text(level, _)
        for found in analysis.groups
        for level, test in found.tests.items()
        if test.n < _FEWEST_IN_A_GROUP
    )
    if small:
        yield _(
            "A group of under 4 rows has no interval, and cannot be compared: {groups}.",
            groups=some(list(small), _, 5),
        )
