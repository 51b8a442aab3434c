"""Correlations compared between groups, as a table and in sentences."""

import math
from collections.abc import Mapping, Sequence

from corrreg.document.blocks import Row, Table
from corrreg.document.entries import Interval, Number, PValue
from corrreg.i18n import _
from corrreg.report.content import Content
from corrreg.stats.correlation.comparison import homogeneity_p, zou_interval
from corrreg.stats.correlation.significance import SIGNIFICANT, Correlation
from corrreg.text.figures import (
    SYMBOLS,
    joined,
    level_text,
    p_text,
    quoted,
    r_text,
    rounded_coefficient,
    some,
)

_MOST_IN_A_SENTENCE = 5


def add_groups(
    content: Content, pairs: Sequence[Mapping[str, Correlation]], *, is_tested: bool
) -> list[str]:
    """Add each pair's correlations by group to the paper, and give the sentence on each pair.

    Intervals and tests are left out unless `is_tested`, since they assume independent rows.
    """
    plan, rows, sentences = content.analysis.plan, [], []
    for tests in filter(None, pairs):
        first = next(iter(tests.values()))
        rows.append(Row(_.join([first.x.name, first.y.name])))
        for level, test in tests.items():
            found = test.interval() if is_tested else [test.estimate]
            rows.append(Row(level, [Number(test.n), rounded_coefficient(*found)], is_indented=True))
        p = homogeneity_p(tests.values()) if is_tested else math.nan
        if is_tested:
            rows.append(_difference_row(tests, p))
        sentences.append(joined(_estimates(tests, first), _verdict(p)))
    if not plan.by or not rows:
        return []
    if is_tested:
        note = _("The groups are compared by Fisher's z, and no other variable is held fixed.")
        content.methods.append(_("Correlations were compared between groups by Fisher's z."))
    else:
        note = _("Rows of one subject are related, so these have no tests.")
    caption = _("Correlation within each group of {by}", by=quoted(plan.by.name))
    titles = [plan.by.name, "n", f"{SYMBOLS[plan.method]} ({_('95% CI')})", "p"]
    content.tables.append(Table(caption, titles, rows, note))
    content.results += sentences
    return sentences


def _estimates(tests: Mapping[str, Correlation], pair: Correlation) -> str:
    each = [
        _("{value} for {group}", value=r_text(test.estimate), group=level_text(level))
        for level, test in tests.items()
        if not math.isnan(test.estimate)
    ]
    values = some(each, _MOST_IN_A_SENTENCE)
    facts = {"x": quoted(pair.x.name), "y": quoted(pair.y.name), "values": values}
    return _("The correlation of {x} and {y} is {values}.", **facts) if each else ""


def _verdict(p: float) -> str:
    if math.isnan(p):
        return ""
    if p < SIGNIFICANT:
        return _("It differs between the groups ({p}).", p=p_text(p))
    return _("There is no clear evidence that it differs between the groups ({p}).", p=p_text(p))


def _difference_row(tests: Mapping[str, Correlation], p: float) -> Row:
    if len(tests) != 2 or any(math.isnan(test.estimate) for test in tests.values()):
        return Row(_("Test of a difference"), [None, None, PValue(p)], is_indented=True)
    first, second = tests
    title = _("Difference, {second} minus {first}", first=first, second=second)
    difference = Interval(*zou_interval(tests[second], tests[first]), decimals=2)
    return Row(title, [None, difference, PValue(p)], is_indented=True)
