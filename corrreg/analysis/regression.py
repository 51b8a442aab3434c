"""All the fitting for a regression's report: its effects, and the refits that put them in doubt."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, product

import numpy as np
from numpy.typing import ArrayLike

from corrreg.analysis.base import Analysis
from corrreg.analysis.effects import (
    Effect,
    TermEffects,
    fit_on,
    tabulate_effects,
    without_redundant_predictors,
)
from corrreg.analysis.plan import Plan
from corrreg.analysis.predictors import Predictor, held_at, predictors_of
from corrreg.data.frame import model_cases
from corrreg.data.table.table import TableColumn
from corrreg.errors import DataError, UserError
from corrreg.i18n import shortened
from corrreg.stats.correlation.significance import SIGNIFICANT
from corrreg.stats.interval import Estimate
from corrreg.stats.models.diagnosis import Diagnosis, diagnose
from corrreg.stats.models.families import fit_model
from corrreg.stats.models.families.separation import Separation
from corrreg.stats.models.fit import Fit
from corrreg.stats.models.inference import Prediction, predict, term_test
from corrreg.stats.models.terms import Term
from corrreg.stats.survival import kaplan_meier, log_rank_p
from corrreg.stats.variables import Integers, Variable, varying_extremes

_MOST_COMPARED = 6


@dataclass(frozen=True)
class RegressionAnalysis(Analysis):
    """Every estimate is on the same rows, and has the plan's errors.

    `asked` has the predictors that the question is about, in its order, and `terms` their effects.
    """

    fit: Fit
    asked: list[Predictor]
    terms: list[TermEffects]

    @cached_property
    def places(self) -> Integers:
        return self.fit.frame.rows - self.plan.table.first_row

    @property
    def columns(self) -> list[TableColumn]:
        return [self.column(self.fit.y), *self.plan.x]

    @property
    def adjusted_for(self) -> list[TableColumn]:
        """Without any that the fit lacks, for adding nothing to it."""
        fitted = {x.name for x in self.fit.predictors}
        return [column for column in self.plan.adjusted_for if column.name in fitted]

    @property
    def arms(self) -> Predictor | None:
        """The groups that the report compares, such as a trial's arms."""
        return next((x for x in self.asked if x.has_groups), None)

    @property
    def compared_groups(self) -> int:
        """How many groups there are, if comparing them is the whole question, and otherwise 0."""
        term, *others = self.terms
        return len(term.x.compared) if term.x.has_groups and not (term.by or others) else 0

    @property
    def is_simple(self) -> bool:
        """Whether this is the textbook's case of one number fitted on another."""
        fit = self.fit
        return len(fit.predictors) == 1 and fit.defines("s") and not (self.arms or fit.cluster)

    @cached_property
    def diagnosis(self) -> Diagnosis:
        return diagnose(self.fit)

    @cached_property
    def crude(self) -> dict[Effect, Estimate]:
        """Each effect with nothing adjusted for, where anything is and that fit exists."""
        found: dict[Effect, Estimate] = {}
        for term in self.terms:
            effects = [*term.effects, *term.converse]
            needed = {term.x.position} | {x.position for e in effects for x, _at in e.conditions}
            if len(needed) < len(self.fit.predictors):
                with suppress(DataError):
                    alone = fit_on(self.fit, needed)
                    found |= {one: one.estimate_in(alone) for one in effects}
        return found

    @cached_property
    def without_flagged(self) -> dict[Effect, Estimate]:
        """Each effect without the rows that stand out, if there are any and that fit exists."""
        cases = [flag.case for flag in self.diagnosis.flags]
        if not cases or not (rest := self.fit.without(cases)):
            return {}
        return {one: one.estimate_in(rest) for term in self.terms for one in term.effects}

    def predict(self, at: Mapping[str, ArrayLike], interval: str = "confidence") -> Prediction:
        """At these values of the named predictors, with each of the others `held_at` its own."""
        old_x = self.fit.predictors
        columns = np.broadcast_arrays(*(at.get(x.name, held_at(x)) for x in old_x))
        new_x = [Variable(x.name, c.astype(float)) for x, c in zip(old_x, columns, strict=True)]
        return predict(self.fit, new_x, interval)

    @cached_property
    def differing_courses(self) -> list[tuple[Term, float]]:
        """The clear interactions that the model lacks, between subjects' groups and their visits.

        That is what most studies with visits ask about. Each comes with its p, and is clear even
        after Bonferroni's correction.
        """
        fit, tests = self.fit, []
        if not fit.cluster or any(term.is_interaction for term in fit.model.terms):
            return []
        factors = {term.factors[0].name: term.factors[0] for term in fit.model.terms}
        fixed = [x.name for x in fit.predictors if self.first_cases(x) is not None]
        groups = [x.name for x in self.asked if x.has_groups and x.name in fixed]
        changing = [name for name in factors if name not in fixed]
        for group, visit in islice(product(groups, changing), _MOST_COMPARED):
            with suppress(DataError):
                wider = fit_model(fit.frame, fit.model.plus(Term((factors[group], factors[visit]))))
                if test := term_test(wider, -1):
                    tests.append((wider.design.terms[-1], test.p))
        return [(term, p) for term, p in tests if p * len(tests) < SIGNIFICANT]


def analyse_regression(plan: Plan) -> RegressionAnalysis:
    try:
        fit = without_redundant_predictors(plan.fit)
    except Separation as separation:
        raise _with_log_rank(separation, plan) from separation
    varying_extremes(fit.y)
    if fit.df_resid < 1 and not plan.has_rates:
        with plan.setup.blame("terms" if plan.terms else "by" if plan.by else "kind"):
            raise UserError(
                "There are only {rows} complete rows, too few for a model with {terms} terms. "
                "Choose fewer predictors or a simpler model.",
                rows=fit.n,
                terms=len(fit.columns),
            )
    names = [column.name for column in plan.predictors]
    terms = tabulate_effects(fit, names)
    if not any(term.effects for term in terms):
        raise UserError(
            "{name} does not vary apart from the rest of the model, so it has no estimate.",
            name=names[0],
        )
    fitted = {x.name: x for x in predictors_of(fit)}
    asked = [fitted[name] for name in names if name in fitted]
    used = np.all([column.filled for column in (plan.outcome, *plan.x) if column], axis=0)
    return RegressionAnalysis(plan, used, [fit.y, *fit.predictors], fit, asked, terms)


def _with_log_rank(separation: Separation, plan: Plan) -> UserError:
    """An arm with no events has no hazard ratio, but the error can say what the data do show."""
    arms = plan.predictors[0]
    if not (plan.outcome and plan.only("event") and arms.levels) or plan.subject:
        return separation
    frame = model_cases(plan.model, plan.outcome, plan.x, strict=False).frame
    if not frame.status or separation.names != [arms.name]:
        return separation
    curves = kaplan_meier(frame.y.values, frame.status.values, frame.predictors[0])
    counts = [f"{c.group} {int(c.events.sum())}/{c.follow_up.size}" for c in curves]
    return UserError(
        "A group of {name} has no events, so its hazard ratio has no finite estimate. The events "
        "were: {counts}. The log-rank test gives p = {p}, and KAPLAN_MEIER gives the curves.",
        name=arms.name,
        counts=shortened(counts, _MOST_COMPARED),
        p=f"{log_rank_p(curves):.2g}",
    )
