"""A regression as a report needs it: its effects, its results by group, and reasons for doubt."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, product
from typing import NamedTuple

import numpy as np

from corrreg.analysis.base import Analysis
from corrreg.analysis.effects import TermEffects, tabulate_effects, without_redundant_predictors
from corrreg.analysis.groups import GroupCorrelations, correlate_by_group
from corrreg.analysis.outcomes import Events, GroupResult, group_result
from corrreg.analysis.plan import Plan
from corrreg.analysis.predictors import Predictor, predictors_of
from corrreg.data.frame import model_cases
from corrreg.data.table.table import TableColumn
from corrreg.errors import DataError, UserError
from corrreg.i18n import shortened
from corrreg.stats.agreement import same_measure
from corrreg.stats.correlation.coefficients import METHODS
from corrreg.stats.correlation.significance import SIGNIFICANT, Correlation, correlation_test
from corrreg.stats.interval import Interval
from corrreg.stats.models.diagnosis import Diagnosis, diagnose
from corrreg.stats.models.families import fit_model
from corrreg.stats.models.families.separation import Separation
from corrreg.stats.models.fit import Fit
from corrreg.stats.models.inference import term_test
from corrreg.stats.models.means import marginal_means
from corrreg.stats.models.terms import Term
from corrreg.stats.proportions import risk_difference, risk_ratio
from corrreg.stats.survival import kaplan_meier, log_rank_p
from corrreg.stats.variables import Integers, Variable, is_binary, varying_extremes

_MOST_COMPARED = 6
_HIGH_LEVERAGE = 0.5


class AbsoluteEffect(NamedTuple):
    """A group's risk against the reference group's. A group with no events has no ratio."""

    group: float
    difference: Interval
    ratio: Interval | None


@dataclass(frozen=True)
class RegressionAnalysis(Analysis):
    """Every estimate is on the same rows, and has the plan's errors."""

    fit: Fit

    @cached_property
    def places(self) -> Integers:
        return self.fit.frame.rows - self.plan.table.first_row

    @property
    def columns(self) -> list[TableColumn]:
        return [self.column(self.fit.y), *self.plan.x]

    @cached_property
    def effects(self) -> list[TermEffects]:
        """Those of the predictors that the question is about."""
        asked = [column.name for column in self.plan.predictors]
        return tabulate_effects(self.fit, asked)

    @cached_property
    def diagnosis(self) -> Diagnosis:
        return diagnose(self.fit)

    @cached_property
    def asked(self) -> list[Predictor]:
        """The predictors that the question is about, in the order in which it names them."""
        named = {x.name: x for x in predictors_of(self.fit)}
        return [named[column.name] for column in self.plan.predictors if column.name in named]

    @property
    def adjusted_for(self) -> list[TableColumn]:
        return [column for column in self.plan.adjusted_for if column not in self.redundant]

    @cached_property
    def redundant(self) -> list[TableColumn]:
        """The columns that were named, but that the fit lacks since they add nothing to it."""
        fitted = {x.name for x in self.fit.predictors}
        return [column for column in self.plan.variables if column.name not in fitted]

    @property
    def arms(self) -> Predictor | None:
        """The groups that the report compares, such as a trial's arms."""
        return next((x for x in self.asked if x.has_groups), None)

    def results_by(self, x: Predictor) -> dict[float, GroupResult]:
        """The outcome in each of its groups, the reference first."""
        return {value: group_result(self.fit, x.variable.values == value) for value in x.values}

    @property
    def are_risks_counted(self) -> bool:
        """Whether risks are compared by their counts, since the model allows for nothing else."""
        return len(self.fit.predictors) == 1 and not self.fit.cluster

    @cached_property
    def absolute_effects(self) -> list[AbsoluteEffect]:
        """For a yes/no outcome in groups, each group's risk difference and risk ratio."""
        if not (x := self.arms):
            return []
        counts = [one for one in self.results_by(x).values() if isinstance(one, Events)]
        if not counts:
            return []
        if self.are_risks_counted:
            return [
                AbsoluteEffect(
                    value, risk_difference(*one, *counts[0]), risk_ratio(*one, *counts[0])
                )
                for value, one in zip(x.values[1:], counts[1:], strict=True)
            ]
        means = marginal_means(self.fit, x.position)
        return [
            AbsoluteEffect(value, mean.difference, mean.ratio)
            for value, mean in zip(x.values, means, strict=True)
            if mean.difference
        ]

    @cached_property
    def measurement(self) -> Variable | None:
        """The predictor, if this is the textbook's case of one number fitted on another."""
        fit, x = self.fit, self.asked[0]
        is_alone = len(fit.predictors) == 1 and not x.has_groups and not fit.cluster
        return x.variable if is_alone and fit.defines("s") else None

    @cached_property
    def correlations(self) -> list[Correlation]:
        """In the textbook's case, the correlation by each method."""
        x = self.measurement
        return [correlation_test(x, self.fit.y, method) for method in METHODS] if x else []

    @cached_property
    def bias(self) -> Interval | None:
        """The mean difference, if the predictor looks like the outcome measured again."""
        return same_measure(self.measurement, self.fit.y) if self.measurement else None

    @cached_property
    def group_correlations(self) -> list[GroupCorrelations]:
        """Each measured predictor's correlation with the outcome in each of the plan's groups."""
        if not self.plan.by or not self.fit.defines("s"):
            return []
        by, numbers = self.plan.by.select(self.places), [x for x in self.asked if not x.has_groups]
        return [
            correlate_by_group(x.variable, self.fit.y, by, self.plan.method)
            for x in numbers[:_MOST_COMPARED]
        ]

    def cases_carrying(self, x: Predictor) -> list[int]:
        """The cases far out in x, if one of them has a leverage above 0.5 on its slope."""
        if not x.is_slope:
            return []
        values = np.log(x.variable.values) if x.is_logged else x.variable.values
        values = values / np.abs(values).max()
        squares = (values - values.mean()) ** 2
        leverages, mean_leverage = 1 / values.size + squares / squares.sum(), 2 / values.size
        # Among a few evenly spaced rows, the outermost pass 0.5 without being far out.
        if leverages.max() <= max(_HIGH_LEVERAGE, min(2 * mean_leverage, 0.9)):
            return []
        far = np.flatnonzero(leverages > min(3 * mean_leverage, _HIGH_LEVERAGE))
        return [int(case) for case in far[np.argsort(-leverages[far])]]

    @cached_property
    def without_flagged(self) -> Fit | None:
        """The same model without the rows that stand out, if there are any and it can be fitted."""
        cases = [flag.case for flag in self.diagnosis.flags]
        return self.fit.without(cases) if cases else None

    @cached_property
    def differing_courses(self) -> list[tuple[Term, float]]:
        """The clear interactions that the model lacks, between subjects' groups and their visits.

        That is what most studies with visits ask about. Each comes with its p.
        Bonferroni's correction is applied.
        """
        fit, tests = self.fit, []
        if not fit.cluster or any(term.is_interaction for term in fit.model.terms):
            return []
        factors = {term.factors[0].name: term.factors[0] for term in fit.model.terms}
        fixed = {x.name: x for x in fit.predictors if is_constant_within(x, fit.cluster)}
        asked = {x.name for x in self.asked}
        groups = [name for name, x in fixed.items() if name in asked and (x.levels or is_binary(x))]
        changing = [name for name in factors if name not in fixed]
        for group, visit in islice(product(groups, changing), _MOST_COMPARED):
            with suppress(DataError):
                wider = fit_model(fit.frame, fit.model.plus(Term((factors[group], factors[visit]))))
                if test := term_test(wider, -1):
                    tests.append((wider.design.terms[-1], test.p))
        return [(term, p) for term, p in tests if p * len(tests) < SIGNIFICANT]


def analyse_regression(plan: Plan) -> RegressionAnalysis:
    try:
        fit = without_redundant_predictors(plan.fit.with_errors(plan.errors))
    except Separation as separation:
        raise _with_log_rank(separation, plan) from separation
    varying_extremes(fit.y)
    if fit.df_resid < 1 and not plan.exposure:
        with plan.setup.blame("terms" if plan.setup.terms else "by" if plan.by else "kind"):
            raise UserError(
                "There are only {rows} complete rows, too few for a model with {terms} terms. "
                "Choose fewer predictors or a simpler model.",
                rows=fit.n,
                terms=len(fit.columns),
            )
    used = np.all([column.filled for column in (plan.outcome, *plan.x) if column], axis=0)
    analysis = RegressionAnalysis(plan, used, [fit.y, *fit.predictors], fit)
    if not any(term.effects for term in analysis.effects):
        raise UserError(
            "{name} does not vary apart from the rest of the model, so it has no estimate.",
            name=plan.predictors[0].name,
        )
    return analysis


def _with_log_rank(separation: Separation, plan: Plan) -> UserError:
    """An arm with no events has no hazard ratio, but the error can say what the data do show."""
    arms = plan.predictors[0]
    if not (plan.outcome and plan.event and arms.levels) or plan.subject:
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


def is_constant_within(x: Variable, subjects: Variable) -> bool:
    """Whether each subject has one value of x in all of its rows. A gap counts as a value."""
    _names, first, subject = np.unique(subjects.values, return_index=True, return_inverse=True)
    return np.array_equal(x.values, x.values[first][subject], equal_nan=True)
