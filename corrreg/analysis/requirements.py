"""What each analysis needs, checked before any fit so that a message can name its cell."""

from corrreg.analysis.base import rows_with
from corrreg.analysis.plan import Choice, Plan
from corrreg.analysis.proposals.follow_up import entry_times
from corrreg.analysis.setup import NO_REASON
from corrreg.data.cells.arguments import check_matrix_width
from corrreg.data.cells.levels import known_order
from corrreg.data.cells.sample import require_complete_rows, require_numbers
from corrreg.data.table.column_types import MANY_GROUPS, UNREADABLE
from corrreg.data.table.layout import NotFound
from corrreg.errors import UserError
from corrreg.i18n import N_
from corrreg.stats.variables import Mask, require_positive, require_rows

_FEWEST_ROWS = 3


def require_roles(plan: Plan) -> None:
    """Raise if the roles, the kind of model and the other choices do not go together."""
    setup, outcome = plan.setup, plan.outcome
    if plan.by and plan.has_model and not plan.named:
        with setup.blame("by"):
            raise UserError(
                "Subgroups show whether a predictor's effect differs between them, so they need a "
                "named predictor. To compare the groups of {name} with each other, make {name} "
                "the predictor.",
                name=plan.by.name,
            )
    related = len(plan.predictors) + bool(outcome)
    if related < 2:
        raise _nothing_to_relate(plan)
    for_models = plan.having("adjust", "describe", "event", "exposure", "frequency")
    asks_for_model = plan.terms or not plan.kind.is_plain
    with setup.blame("is_agreement"):
        if setup.is_agreement and (plan.by or asks_for_model or for_models):
            raise UserError("Agreement takes two columns and a subject, and no model or subgroups.")
        if setup.is_agreement and related != 2:
            raise UserError(
                "Agreement compares two columns of numbers. {advice}",
                advice=setup.hint(
                    N_("In the setup, make one the outcome and the other the predictor."),
                    N_("Name those two with --y and --x."),
                ),
            )
    if not outcome and (asks_for_model or for_models):
        entry = "terms" if plan.terms else "kind"
        with setup.blame(entry) if asks_for_model else for_models[0].blame("role"):
            raise UserError(
                "That choice is part of a model, and a model needs an outcome. {advice}",
                advice=setup.hint(
                    N_("In the setup, give one column the role “outcome”."),
                    N_("Name it with --y."),
                ),
            )
    if not outcome:
        check_matrix_width(related)
    others = [choice.source for choice in plan.having("unused")]
    if outcome and plan.only("event") and (start := entry_times(outcome, others)):
        raise UserError(
            "{start} and {time} look like the start and the stop of intervals. A Cox model here "
            "follows everyone from time 0, so its result would be wrong. Use one row for each "
            "subject, with the time from their start to their first event.",
            start=start.name,
            time=outcome.name,
        )
    if plan.kind.response == "survival" and not plan.only("event"):
        raise UserError(
            "A Cox model needs the column that says whether each time ended in the event. {advice}",
            advice=setup.hint(
                N_("In the setup, give the right one the role “event”."),
                N_("Name it with --event."),
            ),
        )


def require_data(plan: Plan) -> None:
    """Raise if the columns, once they are read, cannot give that analysis."""
    if (by := plan.by) and len(by.levels) < 2:
        with plan.setup.blame("by"):
            raise UserError("{name} has only one group, so none can be compared.", name=by.name)
    variables = [plan.choices[column.index] for column in plan.variables]
    needed = [*plan.having("outcome", "event", "exposure"), *variables]
    for choice in *needed, *plan.having("frequency", "describe"):
        with choice.blame("role"):
            choice.column.require_unambiguous()
    columns, fewest = [choice.column for choice in needed], 2 if plan.has_rates else _FEWEST_ROWS
    rows = rows_with(len(columns) if plan.outcome else 2, columns)
    worst = max(needed, key=lambda choice: len(choice.column.faults))
    if rows.sum() < fewest and worst.column.faults:
        with worst.blame("role"):
            raise worst.column.error(worst.column.faults[0])
    if plan.outcome or len(columns) == 2:
        require_complete_rows(columns, fewest)
    require_rows(int(rows.sum()), fewest)
    if plan.has_model:
        _require_transformable(plan, rows)
    else:
        _require_numbers_or_ranks(plan, needed)


def _require_transformable(plan: Plan, rows: Mask) -> None:
    """Raise if the model's kind or its terms take a power or logarithm of an unsuitable column."""
    kind, numbers = plan.kind, [column for column in plan.variables if not column.levels]
    with plan.setup.blame("kind"):
        if kind.is_short_form and (len(plan.variables) > 1 or not numbers or plan.terms):
            raise UserError(
                "The {model} model takes one predictor, a number, and nothing to adjust for.",
                model=kind.name,
            )
        for column in plan.columns_of("outcome") * kind.logs_y + numbers * kind.logs_x:
            require_positive(column.select(rows))
    logged = {factor.name for term in plan.terms for factor in term.factors if factor.is_logged}
    with plan.setup.blame("terms"):
        for column in numbers:
            if column.name in logged:
                require_positive(column.select(rows))


def _require_numbers_or_ranks(plan: Plan, choices: list[Choice]) -> None:
    words = [c.column for c in choices if c.column.levels and not plan.rank_order(c)]
    if words and plan.is_correlation and all(known_order(column.levels) for column in words):
        raise UserError(
            "{name} holds ordered words, which only a rank correlation can use. {advice}",
            name=words[0].name,
            advice=plan.setup.hint(
                N_("In the setup, set “Correlation” to “Spearman”."), N_("Try --method spearman.")
            ),
        )
    require_numbers(words)


def _nothing_to_relate(plan: Plan) -> UserError:
    """The error for too few columns, which says why a likely one was left out."""
    reasons = {c.column: c.reasons.get("role", NO_REASON) for c in plan.having("unused")}
    # Measurements tend to come after a table's timestamps and codes.
    left_out = [column for column in reversed(reasons) if reasons[column].text]
    for column in left_out:
        if reasons[column] == UNREADABLE.reason:
            return column.error(column.faults[0])
    advice = plan.setup.hint(
        N_("Select more columns, or give one the role “predictor” in the setup."),
        N_("Name a column with --x."),
    )
    if spare := [column for column in left_out if column.is_numeric or column.type == MANY_GROUPS]:
        return NotFound(
            "A report needs two columns of measurements, and {name} is left out. {reason} {advice}",
            name=spare[0].name,
            reason=UserError(reasons[spare[0]].text),
            advice=advice,
        )
    return NotFound(
        "A report needs two columns of measurements; names and identifiers do not count. {advice}",
        advice=advice,
    )
