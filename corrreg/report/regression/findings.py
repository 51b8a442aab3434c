"""A regression's answer in sentences, for the findings and for a paper's Results."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from corrreg.analysis.effects import TermEffects
from corrreg.analysis.outcomes import group_result
from corrreg.analysis.regression import AbsoluteEffect, RegressionAnalysis
from corrreg.errors import DataError
from corrreg.i18n import Translator
from corrreg.report import advice
from corrreg.report.groups import groups_sentence
from corrreg.report.naming import names, row_namer
from corrreg.report.regression.roc import auc_sentences
from corrreg.report.regression.tables import risk_difference_entry, risk_ratio_entry
from corrreg.stats.correlation.significance import SIGNIFICANT, correlation_test
from corrreg.stats.models.notation import Model
from corrreg.stats.models.terms import Term
from corrreg.text.correlation import correlation_figures
from corrreg.text.effects import EffectWriter, held_sentences, term_name, unclear_sentences
from corrreg.text.estimates import estimate_text
from corrreg.text.figures import SYMBOLS, only_association, quoted, r_text, some
from corrreg.text.group_results import GroupResultWriter
from corrreg.text.names import group_text
from corrreg.text.redundancy import redundant_terms
from corrreg.text.regression import fit_quality, is_straight_line, outcome_sentences
from corrreg.text.strength import strength

_MOST_TERMS = 4
_MOST_TERMS_IN_A_PAPER = 12
_MOST_LEVELS = 2
_MOST_GROUPS = 3
_MOST_NAMED_ROWS = 3


class Findings:
    """The findings and the paper are made of the same sentences, of which the paper has more."""

    def __init__(self, analysis: RegressionAnalysis, _: Translator) -> None:
        self.analysis, self.translator = analysis, _
        self.fit, self.terms = analysis.fit, analysis.effects
        self.writer = EffectWriter(analysis.fit, _)
        self.only = self.terms[0] if len(self.terms) == 1 else None
        self.unsafe = [term for term in self.terms if analysis.cases_carrying(term.x)]

    def answer(self) -> list[str]:
        """The estimates, what they are adjusted for, and each group's own result."""
        sentences = [*self._estimates(_MOST_TERMS, _MOST_LEVELS), *self._unsafe_slope()]
        return [*sentences, *self._units(), *redundant_terms(self.fit, self.translator)]

    def remarks(self) -> list[str]:
        """What the findings add if they have room."""
        _, analysis, fit = self.translator, self.analysis, self.fit
        # Where a few rows carry a slope, its interval is no ground for any verdict.
        safe = [term for term in self.terms if term not in self.unsafe]
        found = [*self._group_results(), *unclear_sentences(safe, _), *self._outcome()]
        if analysis.arms is None and not fit.is_perfect and not self.unsafe:
            found += [*self._strength(), *self._whole_group()]
            found += auc_sentences(analysis, _)
            found += fit_quality(fit, _) if fit.defines("s") and not fit.cluster else []
        found += self._correlations_by_group()
        return [*found, only_association(_)] if analysis.arms is None else found

    def for_paper(self) -> list[str]:
        _, analysis, fit = self.translator, self.analysis, self.fit
        sentences = [*self._estimates(_MOST_TERMS_IN_A_PAPER, 8), *self._group_results(8)]
        if analysis.arms is None:
            sentences = [*self._whole_group(), *sentences, *auc_sentences(analysis, _)]
        if is_straight_line(fit, self.terms):
            r, r2 = r_text(analysis.correlations[0].estimate, _), r_text(fit.r2, _)
            sentences.append(_("Pearson's r was {r}, and R² was {r2}.", r=r, r2=r2))
        return [
            *sentences,
            *self._correlations_by_group(),
            *self._units(),
            *redundant_terms(fit, _),
        ]

    def _estimates(self, most_terms: int, most_levels: int) -> Iterator[str]:
        _, writer = self.translator, self.writer
        if self.only and self.only.is_single and self.only.x.has_groups and self.only.effects:
            yield from self._two_groups(self.only)
            return
        clearest = sorted(self.terms, key=lambda term: 1 if math.isnan(term.p) else term.p)
        for term in self.terms:
            if term in clearest[:most_terms]:
                yield from writer.sentences(term, most_levels + bool(term.by))
                yield from held_sentences(term, _)
        if rest := [term_name(term, _) for term in self.terms if term in clearest[most_terms:]]:
            yield _("The table also has {terms}.", terms=some(rest, _))
        yield from self._adjustment()

    def _two_groups(self, term: TermEffects) -> Iterator[str]:
        """Both groups' results with the estimate in brackets, as a trial's abstract has them."""
        _, (effect,) = self.translator, term.effects
        results = GroupResultWriter(self.fit, self.analysis.results_by(term.x), _)
        groups = {value: group_text(term.x.variable, value, _) for value in term.x.values[::-1]}
        is_adjusted = len(self.fit.predictors) > 1
        figures = self.writer.in_brackets(effect.estimate, term.p, is_adjusted=is_adjusted)
        yield f"{results.clause(groups)} ({figures})."
        yield from self._adjustment()
        yield from results.further_sentences(groups)
        yield from map(self._absolute, self.analysis.absolute_effects)

    def _adjustment(self) -> Iterator[str]:
        _, adjusted_for = self.translator, self.analysis.adjusted_for
        if len(self.terms) > 1:
            yield _("Each estimate is adjusted for the other predictors.")
        if not adjusted_for:
            return
        listed = names(adjusted_for, _, 4)
        effects = self.only.effects if self.only else []
        crude = [effect.crude for effect in effects if effect.crude]
        if len(crude) == 1:
            value = self.writer.estimate(crude[0])
            yield _("Without adjustment for {names}, it was {value}.", names=listed, value=value)
        elif 1 < len(crude) <= _MOST_GROUPS:
            values = _.join([self.writer.interval(one).numbers[0].text(_) for one in crude])
            yield _(
                "Without adjustment for {names}, the estimates were {values}.",
                names=listed,
                values=values,
            )
        else:
            yield _(
                "The model adjusts for {names}; the table has the crude estimates.", names=listed
            )

    def _absolute(self, effect: AbsoluteEffect) -> str:
        _ = self.translator
        difference = risk_difference_entry(effect)
        points = _("{figure} percentage points", figure=difference.numbers[0].text(_))
        facts = {"difference": estimate_text(difference, _, value=points)}
        is_adjusted = len(self.fit.predictors) > 1
        ratio = risk_ratio_entry(effect)
        if ratio is None or self.fit.measure == "risk ratio":
            if is_adjusted:
                return _("The adjusted risk difference was {difference}.", **facts)
            return _("The risk difference was {difference}.", **facts)
        facts["ratio"] = estimate_text(ratio, _)
        if is_adjusted:
            return _(
                "The adjusted risk difference was {difference}, and risk ratio {ratio}.", **facts
            )
        return _("The risk difference was {difference}, and the risk ratio {ratio}.", **facts)

    def _group_results(self, most: int = _MOST_GROUPS) -> list[str]:
        """The results of a few groups, where the opening sentence has not given them."""
        _, term = self.translator, self.only
        if not term or term.by or not term.x.has_groups or not 2 < len(term.x.values) <= most:
            return []
        results = GroupResultWriter(self.fit, self.analysis.results_by(term.x), _)
        groups = {value: group_text(term.x.variable, value, _) for value in term.x.values}
        return [f"{results.clause(groups)}.", *results.further_sentences(groups)]

    def _whole_group(self) -> list[str]:
        """How many of all the cases had the event, if there is one."""
        if self.fit.event is None:
            return []
        everyone = group_result(self.fit, self.fit.y.values == self.fit.y.values)
        return [GroupResultWriter(self.fit, {0: everyone}, self.translator).clause({0: ""}) + "."]

    def _outcome(self) -> list[str]:
        if self.fit.frame.exposure and self.analysis.arms:  # The groups' rates give their unit.
            return []
        return outcome_sentences(self.fit, self.translator, counts_events=False)

    def _strength(self) -> Iterator[str]:
        _, analysis = self.translator, self.analysis
        if is_straight_line(self.fit, self.terms) and self.terms[0].p < SIGNIFICANT:
            test = next(t for t in analysis.correlations if t.method == analysis.plan.method)
            figure = f"{SYMBOLS[test.method]} = {r_text(test.estimate, _)}"
            word = strength(test.estimate, _)
            yield _("The correlation is {strength} ({r}).", strength=word, r=figure)

    def _unsafe_slope(self) -> Iterator[str]:
        """Where a slope rests on a row of high leverage: the rows, and two safer analyses."""
        _, analysis, fit = self.translator, self.analysis, self.fit
        if not self.unsafe or fit.is_perfect:
            return
        predictor = self.unsafe[0].x
        x, cases = predictor.variable, analysis.cases_carrying(predictor)
        yield _.plural(
            "The slope for {x} rests on row {rows}, far from the rest, so no interval is safe.",
            "The slope for {x} rests on rows {rows}, far from the rest, so no interval is safe.",
            len(cases),
            rows=some(list(map(row_namer(analysis), cases)), _, _MOST_NAMED_ROWS),
            x=quoted(x.name, _),
        )
        # Ranks would misread censored times, and their test assumes independent rows.
        if not (fit.frame.status or fit.frame.exposure or fit.cluster):
            with suppress(DataError):
                figures = correlation_figures(correlation_test(x, fit.y, "spearman"), _)
                yield _("The rank correlation is less affected ({figures}).", figures=figures)
        if x.extremes[0] > 0 and not predictor.is_logged:
            yield _("Logarithms may suit these data better.")
            yield advice.try_model(analysis.plan, self._with_logarithms(x.name), _)

    def _with_logarithms(self, name: str) -> Model:
        """The model with that predictor's logarithm, and the outcome's where that is an option."""
        model = self.fit.model.expanded()
        terms = tuple(
            Term(tuple(f._replace(is_logged=True) if f.name == name else f for f in term.factors))
            for term in model.terms
        )
        takes_logs = self.fit.defines("s") and self.fit.y.extremes[0] > 0
        return replace(model.logged() if takes_logs else model, terms=terms)

    def _correlations_by_group(self) -> list[str]:
        found, is_tested = self.analysis.group_correlations, not self.fit.cluster
        return [groups_sentence(one, self.translator, is_tested=is_tested) for one in found]

    def _units(self) -> Iterator[str]:
        """What one unit is, for a date or a time of day."""
        _ = self.translator
        slopes = [term for term in self.terms if not term.x.has_groups]
        for x in self.fit.y, *(term.x.variable for term in slopes):
            if self.analysis.column(x).is_date:
                yield _("{name} is a date, so its unit is one day.", name=quoted(x.name, _))
            elif self.analysis.column(x).is_time:
                yield _("{name} is a time, so its unit is 24 hours.", name=quoted(x.name, _))
