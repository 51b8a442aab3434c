"""Warnings about a fit, with what to do about each, and the verdict of each check."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from corrreg.i18n import Translator, clipped, shortened
from corrreg.stats.models.assumptions import MOST_VIF
from corrreg.stats.models.cluster_checks import FEWEST_CLUSTERS, essential_clusters, scarce_groups
from corrreg.stats.models.diagnosis import MOST_LEVERAGE, MOST_NAMED_ROWS, Diagnosis, Flag
from corrreg.stats.models.notation import Model
from corrreg.stats.models.remedies import has_two_values
from corrreg.stats.variables import is_binary
from corrreg.text.checks import CHECKS
from corrreg.text.figures import amount, joined, quoted, some
from corrreg.text.names import group_text
from corrreg.text.redundancy import redundant_terms

RowName: TypeAlias = Callable[[int], str]
"""Gives the number by which the user knows a case, from its index among the fit's cases."""

_CHECKS_OF_RESIDUALS = ("linearity", "normality", "equal_variance")
_LONGEST_ENTRY = 255  # Excel rejects a formula's whole table if one entry is longer.


class Caution(NamedTuple):
    """A warning: what was found, and what to do about it, if anything."""

    name: str
    finding: str
    advice: str = ""

    @property
    def text(self) -> str:
        return joined(self.finding, self.advice)


@dataclass(frozen=True)
class CautionWriter:
    """A report passes `try_model`, which says how to try another model. A formula does not."""

    diagnosis: Diagnosis
    row_name: RowName
    translator: Translator
    try_model: Callable[[Model], str] | None = None

    def cautions(self) -> list[Caution]:
        """One for each failed check, the rows that stand out first, and one for the clusters."""
        fit, checks = self.diagnosis.fit, self.diagnosis.checks
        failed = [name for name, check in checks.items() if check.warns and not check.blames]
        found = []
        if has_two_values(fit):  # Its residuals are bound to fail, and one remedy serves for all.
            failed = [name for name in failed if name not in _CHECKS_OF_RESIDUALS]
            found.append(self._two_values())
        if "influence" in failed:
            found.append(self._influence())
        found += [self._failure(name) for name in failed if name != "influence"]
        if fit.clusters and (sentences := list(self._on_clusters(fit.clusters))):
            found.append(Caution("clusters", joined(*sentences)))
        return found

    def verdict(self, name: str) -> str:
        """One check's result in words, short enough for an entry of a formula's table."""
        _, fit, check = self.translator, self.diagnosis.fit, self.diagnosis.checks[name]
        wording = CHECKS[name]
        if check.warns:
            caution = self._failure(name)
            text = _("Warning: {finding}", finding=caution.text)
            if clipped(text, _LONGEST_ENTRY) == text:
                return text
            advice = "" if self.try_model else _("REG_EXPLAIN says what to do.")
            return _("Warning: {finding}", finding=joined(caution.finding, advice))
        if fit.is_perfect and fit.df_resid:
            return _("Nothing to check: the model fits every row exactly.")
        if fit.clusters and wording.with_clusters:
            return _(wording.with_clusters)
        if name == "collinearity" and fit.df_resid:
            return self._collinearity_passed()
        if not fit.df_resid or (check.statistic is not None and math.isnan(check.statistic)):
            return _("There are too few rows for this check.")
        return _(wording.skipped if check.statistic is None else wording.passed)

    def _collinearity_passed(self) -> str:
        _, fit = self.translator, self.diagnosis.fit
        if len(fit.predictors) == 1:
            return _("Does not apply: there is only one predictor.")
        if fit.redundant:
            return redundant_terms(fit, _)[0]
        if (self.diagnosis.checks["collinearity"].statistic or 0) > MOST_VIF:
            return _("The VIF is high only among a predictor's own terms, which does no harm.")
        return _(CHECKS["collinearity"].passed)

    def _failure(self, name: str) -> Caution:
        """What one failed check means. If a few rows alone make it fail, it names them."""
        _, checks, wording = self.translator, self.diagnosis.checks, CHECKS[name]
        if name in _CHECKS_OF_RESIDUALS and has_two_values(self.diagnosis.fit):
            return self._two_values()
        if cases := checks[name].blames:
            return Caution(
                name, _("This check fails only because of {rows}.", rows=self._rows(cases))
            )
        advice = self._remedy(name) or (wording.advice and _(wording.advice))
        if name == "influence":
            rows = [
                self.row_name(flag.case) for flag in self.diagnosis.flags[: MOST_NAMED_ROWS + 1]
            ]
            finding = _.plural(
                "Row {rows} stands out.",
                "Rows {rows} stand out.",
                len(rows),
                rows=shortened(rows, MOST_NAMED_ROWS),
            )
            return Caution(name, finding, advice)
        if name == "equal_variance" and not self.try_model:
            advice = joined(
                _('REG_TABLE and REG_TERMS allow for that with "hc3" as errors.'), advice
            )
        finding = _(
            wording.failed,
            names=some([quoted(clipped(c.name, 22), _) for c in self.diagnosis.collinear], _, 3),
            figure=amount(math.floor(10 * _finite(checks[name].statistic)) / 10, _),
        )
        return Caution(name, finding, advice)

    def _two_values(self) -> Caution:
        _ = self.translator
        finding = _(
            "{y} has only two values, so least squares can predict impossible ones, and its "
            "intervals may be off.",
            y=quoted(self.diagnosis.fit.y.name, _),
        )
        return Caution("two_values", finding, self._remedy("two_values"))

    def _remedy(self, name: str) -> str:
        _ = self.translator
        if (better := self.diagnosis.remedies.get(name)) is None:
            return ""
        return (
            self.try_model(better)
            if self.try_model
            else _('Try the model "{model}".', model=better)
        )

    def _influence(self) -> Caution:
        """Each of the first rows that stand out, with what a lone slope would be without it."""
        _, fit = self.translator, self.diagnosis.fit
        flags, sentences = self.diagnosis.flags[:MOST_NAMED_ROWS], []
        slope = amount(fit.estimates[fit.kept[-1]], _)
        is_slope = not (fit.is_ratio or fit.predictors[0].levels or is_binary(fit.predictors[0]))
        outliers = [self.row_name(flag.case) for flag in flags if flag.is_outlier]
        if len(outliers) > 1:
            flags = [flag for flag in flags if not flag.is_outlier]
            sentences.append(
                _(
                    "Rows {rows} are outliers: they lie far from the pattern of the others.",
                    rows=_.join(outliers),
                )
            )
        for flag in flags:
            sentences.append(flag_sentence(flag, self.row_name, _))
            without = self.diagnosis.slopes_without.get(flag.case, math.nan)
            if is_slope and not math.isnan(without) and amount(without, _) != slope:
                sentences.append(
                    _(
                        "The slope is {with_it} with it and {without_it} without it.",
                        with_it=slope,
                        without_it=amount(without, _),
                    )
                )
        if (more := len(self.diagnosis.flags) - MOST_NAMED_ROWS) > 0:
            sentences.append(_.plural("{n} more row stands out.", "{n} more rows stand out.", more))
        return Caution("influence", joined(*sentences), _(CHECKS["influence"].advice))

    def _rows(self, cases: Sequence[int]) -> str:
        _ = self.translator
        if len(cases) == 1:
            return _.sense("because of", "row {row}").format(row=self.row_name(cases[0]))
        return _.sense("because of", "the rows that stand out")

    def _on_clusters(self, clusters: int) -> Iterator[str]:
        _, fit = self.translator, self.diagnosis.fit
        if clusters < FEWEST_CLUSTERS:
            yield _(
                "With only {n} clusters, under the usual 15, intervals and p-values are "
                "unreliable.",
                n=clusters,
            )
        elif scarce := [
            f"{group_text(x, value, _, is_named=True)} "
            f"({_.plural('{n} cluster', '{n} clusters', count)})"
            for x, value, count in scarce_groups(fit)
        ]:
            yield _(
                "Some groups occur in under 8 clusters, so comparisons with them can look clear by "
                "chance far more often than their p-values say: {groups}.",
                groups=some(scarce, _, 4),
            )
        columns = (column for _cluster, column in essential_clusters(fit))
        if names := list(dict.fromkeys(quoted(column.name, _) for column in columns)):
            yield _(
                "The estimate for {terms} rests on a single cluster, so it has no interval or "
                "p-value.",
                terms=some(names, _, 3),
            )


def flag_sentence(flag: Flag, row_name: RowName, _: Translator) -> str:
    """Why one row stands out."""
    row = row_name(flag.case)
    if flag.is_outlier:
        return _("Row {row} is an outlier: it lies far from the pattern of the others.", row=row)
    facts = {"row": row, "leverage": _.fixed(flag.leverage, 2)}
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
    return _(
        "Row {row} sways the fit by itself (Cook's D {d}).", row=row, d=amount(flag.cooks_d, _)
    )


def _finite(statistic: float | None) -> float:
    return statistic if statistic is not None and math.isfinite(statistic) else 0.0
