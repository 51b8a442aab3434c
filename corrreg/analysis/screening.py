"""An outcome with no predictor named: each other column is fitted on its own."""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from corrreg.analysis.base import Analysis
from corrreg.analysis.effects import TermEffects, tabulate_effects
from corrreg.analysis.plan import Plan
from corrreg.analysis.settling import plan_alone
from corrreg.errors import UserError
from corrreg.stats.correlation.significance import holm
from corrreg.stats.models.fit import Fit


class Screened(NamedTuple):
    """One column's own fit on its own complete rows. The p of `term` is Holm's."""

    fit: Fit
    term: TermEffects


@dataclass(frozen=True)
class ScreeningAnalysis(Analysis):
    """Its `variables` are those that every fit has.

    `results` has the smallest p first. `failures` says, by name, why a column has no result.
    """

    results: list[Screened]
    failures: dict[str, UserError]


def analyse_screening(plan: Plan) -> ScreeningAnalysis:
    """One column's failure costs only its own row. If all fail, the first failure is raised."""
    found, failures = [], {}
    for column in plan.predictors:
        try:
            alone = plan_alone(plan, column)
            terms = tabulate_effects(alone.fit, [column.name])
            own = [term for term in terms if term.x.name == column.name and term.effects]
            if not own:
                raise UserError("It adds nothing to the columns that are adjusted for.")
            found.append(Screened(alone.fit, own[0]))
        except UserError as error:
            failures[column.name] = error
    if not found:
        raise next(iter(failures.values()))
    found.sort(key=lambda one: math.inf if math.isnan(one.term.p) else one.term.p)
    adjusted = holm(np.array([one.term.p for one in found])).tolist()
    results = [Screened(fit, replace(t, p=p)) for (fit, t), p in zip(found, adjusted, strict=True)]
    screened = set(plan.predictors)
    shared = [column for column in (plan.outcome, *plan.x) if column and column not in screened]
    used = np.all([column.filled for column in shared], axis=0)
    return ScreeningAnalysis(plan, used, [c.select(used) for c in shared], results, failures)
