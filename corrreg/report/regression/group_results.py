"""What happened in each group of cases, summed up as suits the outcome, with no model."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from corrreg.analysis.descriptives import summarize
from corrreg.analysis.predictors import Predictor
from corrreg.document.entries import Entry, Interval, MeanSD, Number, Percent
from corrreg.i18n import _
from corrreg.stats.models.fit import Fit
from corrreg.stats.survival import kaplan_meier
from corrreg.stats.variables import Mask, Variable
from corrreg.text.effects import event_name
from corrreg.text.estimates import decimals_for, rounded_quartiles, summary_decimals
from corrreg.text.figures import level_text, quoted
from corrreg.text.names import group_text, quantity_of, value_label


class Group(NamedTuple):
    """Some of a fit's cases, and what a sentence calls them, if anything."""

    name: str
    cases: Mask


class GroupResults(NamedTuple):
    """A table's `columns` by their titles, a sentence with no full stop, and `further` ones."""

    columns: dict[str, Sequence[Entry]]
    clause: str
    further: Sequence[str] = ()


def groups_of(x: Predictor) -> list[Group]:
    """Its groups, the reference first."""
    return [Group(group_text(x, v), x.values == v) for v in x.compared]


def group_results(fit: Fit, groups: Sequence[Group]) -> GroupResults:
    """The groups' results, all to the same decimals."""
    if fit.frame.status:
        return _survival(fit, fit.frame.status, groups)
    if fit.frame.exposure:
        return _rates(fit.y, fit.frame.exposure, groups)
    if fit.event is not None:
        return _events(fit, fit.y, groups)
    return _median_levels(fit.y, groups) if fit.y.levels else _means(fit.y, groups)


def _means(y: Variable, groups: Sequence[Group]) -> GroupResults:
    found, outcome = [summarize(y.values[group.cases]) for group in groups], quantity_of(y)
    decimals, texts = max(map(summary_decimals, found)), []
    for one in found:
        mean, sd = str(Number(one.mean, decimals)), Number(one.sd, decimals)
        texts.append(_("{mean} (SD {sd})", mean=outcome.with_unit(mean), sd=sd))
    return GroupResults(
        {
            "n": [Number(one.n) for one in found],
            _("Mean (SD)"): [MeanSD(one.mean, one.sd, decimals) for one in found],
            _("Median (quartiles)"): [rounded_quartiles(one, decimals) for one in found],
        },
        _("Mean {y} was {values}", y=outcome.name, values=_by_group(texts, groups)),
    )


def _median_levels(y: Variable, groups: Sequence[Group]) -> GroupResults:
    own = [y.values[group.cases] for group in groups]
    medians = [value_label(y, np.quantile(levels, 0.5, method="lower")) for levels in own]
    values = _by_group([level_text(median) for median in medians], groups)
    clause = _("The median of {y} was {values}", y=quantity_of(y).name, values=values)
    return GroupResults(
        {"n": [Number(levels.size) for levels in own], _("Median"): medians}, clause
    )


def _events(fit: Fit, status: Variable, groups: Sequence[Group]) -> GroupResults:
    own = [status.values[group.cases] for group in groups]
    shares, texts = [Percent(int(one.sum()), one.size, shows_total=True) for one in own], []
    for one in shares:
        counts = {"events": _.count(one.cases), "n": _.count(one.total)}
        texts.append(_("{events} of {n} ({share}%)", share=one.percentage, **counts))
    values = _by_group(texts, groups)
    clause = _("The event ({event}) occurred in {values}", event=event_name(fit), values=values)
    return GroupResults({_("Events, n/N (%)"): shares}, clause)


def _rates(y: Variable, time: Variable, groups: Sequence[Group]) -> GroupResults:
    sums = [(float(y.values[g.cases].sum()), float(time.values[g.cases].sum())) for g in groups]
    decimals = max(decimals_for(events / exposure, 3) for events, exposure in sums)
    rates = [Number(events / exposure, decimals) for events, exposure in sums]
    facts = {"y": quantity_of(y).name, "time": quoted(time.name)}
    values = _by_group([str(rate) for rate in rates], groups)
    return GroupResults(
        {
            _("Events"): [Number(events) for events, _exposure in sums],
            _("Exposure"): [Number(total, decimals_for(total, 3)) for _events, total in sums],
            _("Rate"): rates,
        },
        _("The rate of {y} per unit of {time} was {values}", values=values, **facts),
    )


def _survival(fit: Fit, status: Variable, groups: Sequence[Group]) -> GroupResults:
    """The events, and after them the median times."""
    y, unreached = quantity_of(fit.y), _("not reached")
    curves = [kaplan_meier(fit.y.values[g.cases], status.values[g.cases])[0] for g in groups]
    shortest = min(curve.follow_up[-1] for curve in curves)
    decimals = decimals_for(shortest, 3) if (fit.y.values % 1).any() else int(shortest < 100)
    medians = [None if math.isnan(c.median[0]) else Interval(*c.median, decimals) for c in curves]
    sentence = _("The median time to the event was not reached.")
    if any(medians):
        texts = [y.with_unit(one.figure) if one else unreached for one in medians]
        values = _by_group(texts, groups)
        sentence = _("The median time to the event ({y}) was {values}.", y=y.name, values=values)
    columns, clause, _further = _events(fit, status, groups)
    columns[_("Median time (95% CI)")] = [median or unreached for median in medians]
    return GroupResults(columns, clause, [sentence])


def _by_group(texts: Sequence[str], groups: Sequence[Group]) -> str:
    each = [
        _("{value} with {group}", value=text, group=group.name) if group.name else text
        for text, group in zip(texts, groups, strict=True)
    ]
    return _.join(each)
