"""Warnings about a fit, with what to do about each, and the verdict of each check."""

import math
from collections.abc import Callable, Iterator
from typing import TypeAlias

import numpy as np

from corrreg.i18n import _, clipped, shortened
from corrreg.stats.models.assumptions import (
    FEWEST_CLUSTERS,
    MOST_VIF,
    essential_clusters,
    scarce_groups,
)
from corrreg.stats.models.diagnosis import MOST_LEVERAGE, MOST_NAMED_ROWS, Diagnosis, Flag
from corrreg.stats.models.fit import Fit
from corrreg.stats.models.remedies import has_two_values
from corrreg.text.figures import amount, joined, quoted, some
from corrreg.text.names import group_text
from corrreg.text.wording import CHECKS

RowName: TypeAlias = Callable[[int], str]
"""Gives the number by which the user knows a case, from its index among the fit's cases."""

_CHECKS_OF_RESIDUALS = ("linearity", "normality", "equal_variance")
_LONGEST_ENTRY = 255  # Excel rejects a formula's whole table if one entry is longer.


def faults(diagnosis: Diagnosis, row_name: RowName) -> dict[str, str]:
    """What each failed check found, by its `fault_name`, with the rows that stand out first."""
    fit, checks = diagnosis.fit, diagnosis.checks
    failed = [name for name, check in checks.items() if check.warns and not check.blames]
    found = {}
    if has_two_values(fit):
        found["two_values"] = _(
            "{y} has only two values, so least squares can predict impossible ones, and its "
            "intervals may be off.",
            y=quoted(fit.y.name),
        )
    if "influence" in failed:
        found["influence"] = joined(*_influence(diagnosis, row_name))
    collinear = some([quoted(clipped(c.name, 22)) for c in diagnosis.collinear], 3)
    for name in failed:
        if fault_name(fit, name) not in found:
            figure = amount(np.floor(10 * (checks[name].statistic or 0)) / 10)
            found[name] = _(CHECKS[name].failed, names=collinear, figure=figure)
    if fit.clusters and (on_clusters := joined(*_clusters(fit, fit.clusters))):
        found["clusters"] = on_clusters
    return found


def fault_name(fit: Fit, check: str) -> str:
    """The check's name, or `two_values` where that is why a check of the residuals must fail."""
    return "two_values" if check in _CHECKS_OF_RESIDUALS and has_two_values(fit) else check


def usual_advice(name: str) -> str:
    """What to do about a fault for which no better model was found."""
    return _(CHECKS[name].advice) if name in CHECKS and CHECKS[name].advice else ""


def formula_advice(diagnosis: Diagnosis, name: str) -> str:
    """What the user of a formula can do about a fault."""
    better = diagnosis.remedies.get(name)
    advice = _('Try the model "{model}".', model=better) if better else usual_advice(name)
    if name == "equal_variance":
        return joined(_('REG_TABLE and REG_TERMS allow for that with "hc3" as errors.'), advice)
    return advice


def verdict(diagnosis: Diagnosis, name: str, row_name: RowName) -> str:
    """One check's result in words, short enough for an entry of a formula's table."""
    fit, check, wording = diagnosis.fit, diagnosis.checks[name], CHECKS[name]
    if check.warns:
        return _warning(diagnosis, name, row_name)
    if fit.is_perfect and fit.df_resid:
        return _("Nothing to check: the model fits every row exactly.")
    if fit.clusters and wording.with_clusters:
        return _(wording.with_clusters)
    if name == "collinearity" and fit.df_resid:
        if len(fit.predictors) == 1:
            return _("Does not apply: there is only one predictor.")
        if fit.redundant:
            return redundant_terms(fit)[0]
        if (check.statistic or 0) > MOST_VIF:
            return _("The VIF is high only among a predictor's own terms, which does no harm.")
    if not fit.df_resid or math.isnan(check.statistic or 0):
        return _("There are too few rows for this check.")
    return _(wording.skipped if check.statistic is None else wording.passed)


def flag_sentence(flag: Flag, row_name: RowName) -> str:
    """Why one row stands out."""
    row = row_name(flag.case)
    if flag.is_outlier:
        return _("Row {row} is an outlier: it lies far from the pattern of the others.", row=row)
    facts = {"row": row, "leverage": _.fixed(flag.leverage, 2), "d": amount(flag.cooks_d)}
    if flag.leverage == 1:
        return _(
            "Row {row} is the only one of its kind, so part of the fit rests on it alone "
            "(leverage {leverage}).",
            **facts,
        )
    if flag.leverage > MOST_LEVERAGE:
        return _(
            "Row {row} is far from the others in x, so the fit leans heavily on it "
            "(leverage {leverage}).",
            **facts,
        )
    return _("Row {row} sways the fit by itself (Cook's D {d}).", **facts)


def redundant_terms(fit: Fit) -> list[str]:
    """Sentences that name the terms that were left out of the fit, if there are any."""
    if not fit.redundant:
        return []
    names = some([quoted(column.name) for column in fit.redundant])
    if cells := list(_empty_combinations(fit)):
        return [
            _("These terms cannot be estimated, and are left out: {names}.", names=names),
            _(
                "These combinations occur in no row, so they have no prediction: {cells}.",
                cells=some(cells),
            ),
        ]
    sentences = [_("Left out for adding nothing to the terms before: {names}.", names=names)]
    if aliased := [quoted(column.name) for column in fit.aliased]:
        sentences.append(
            _(
                "One predictor partly repeats another, so these coefficients cannot be read "
                "alone: {names}.",
                names=some(aliased),
            )
        )
    return sentences


def _empty_combinations(fit: Fit) -> Iterator[str]:
    """The combinations of two categories' levels that occur in no row."""
    crossed = (
        tuple(coding.predictor for coding in c.codings)
        for c in fit.redundant
        if len(c.codings) == 2
    )
    for positions in dict.fromkeys(crossed):
        a, b = (fit.predictors[position] for position in positions)
        if a.has_groups and b.has_groups:
            for one in np.unique(a.values).tolist():
                for other in np.setdiff1d(b.values, b.values[a.values == one]).tolist():
                    cell = (a, one), (b, other)
                    yield " × ".join(group_text(x, value, is_named=True) for x, value in cell)


def _warning(diagnosis: Diagnosis, name: str, row_name: RowName) -> str:
    """The verdict of a failed check. If a few rows alone make it fail, it blames them."""
    found, blames = faults(diagnosis, row_name), diagnosis.checks[name].blames
    name = fault_name(diagnosis.fit, name)
    if name not in found:
        rows = _.sense("because of", "the rows that stand out")
        if len(blames) == 1:
            rows = _.sense("because of", "row {row}").format(row=row_name(blames[0]))
        finding = _("This check fails only because of {rows}.", rows=rows)
        return _("Warning: {finding}", finding=finding)
    if name == "influence":  # Its reasons are too long for an entry.
        flagged = [row_name(flag.case) for flag in diagnosis.flags[: MOST_NAMED_ROWS + 1]]
        rows = shortened(flagged, MOST_NAMED_ROWS)
        found[name] = _.plural(
            "Row {rows} stands out.", "Rows {rows} stand out.", len(flagged), rows=rows
        )
    opening = _("Warning: {finding}", finding=found[name])
    text = joined(opening, formula_advice(diagnosis, name))
    is_whole = clipped(text, _LONGEST_ENTRY) == text
    return text if is_whole else joined(opening, _("REG_EXPLAIN says what to do."))


def _influence(diagnosis: Diagnosis, row_name: RowName) -> Iterator[str]:
    """Each of the first rows that stand out, with what a lone slope would be without it."""
    fit, flags = diagnosis.fit, diagnosis.flags[:MOST_NAMED_ROWS]
    slope = amount(fit.estimates[fit.kept[-1]])
    is_slope = not (fit.is_ratio or fit.predictors[0].has_groups)
    outliers = [row_name(flag.case) for flag in flags if flag.is_outlier]
    if len(outliers) > 1:
        flags = [flag for flag in flags if not flag.is_outlier]
        yield _(
            "Rows {rows} are outliers: they lie far from the pattern of the others.",
            rows=_.join(outliers),
        )
    for flag in flags:
        yield flag_sentence(flag, row_name)
        without = diagnosis.slopes_without.get(flag.case, math.nan)
        if is_slope and not math.isnan(without) and amount(without) != slope:
            facts = {"with_it": slope, "without_it": amount(without)}
            yield _("The slope is {with_it} with it and {without_it} without it.", **facts)
    if (more := len(diagnosis.flags) - MOST_NAMED_ROWS) > 0:
        yield _.plural("{n} more row stands out.", "{n} more rows stand out.", more)


def _clusters(fit: Fit, clusters: int) -> Iterator[str]:
    if clusters < FEWEST_CLUSTERS:
        yield _(
            "With only {n} clusters, under the usual 15, intervals and p-values are unreliable.",
            n=clusters,
        )
    elif scarce := [
        f"{group_text(x, value, is_named=True)} ({_.plural('{n} cluster', '{n} clusters', count)})"
        for x, value, count in scarce_groups(fit)
    ]:
        yield _(
            "Some groups occur in under 8 clusters, so comparisons with them can look clear by "
            "chance far more often than their p-values say: {groups}.",
            groups=some(scarce, 4),
        )
    if names := list(dict.fromkeys(quoted(c.name) for _cluster, c in essential_clusters(fit))):
        yield _(
            "The estimate for {terms} rests on a single cluster, so it has no interval or p-value.",
            terms=some(names, 3),
        )
