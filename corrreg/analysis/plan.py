"""A setup applied to some cells: every proposal made, and every column read as its role needs."""

import math
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from corrreg.analysis.model_choice import build_model, read_columns, settle_kind
from corrreg.analysis.moved_rows import follow
from corrreg.analysis.question import Choice, Question
from corrreg.analysis.requirements import require_data, require_roles
from corrreg.analysis.roles import propose_roles
from corrreg.analysis.setup import Role, Setup
from corrreg.data.cells.arguments import read_option
from corrreg.data.frame import model_cases
from corrreg.data.table.grid import Grid
from corrreg.data.table.layout import NoSuchRow, NotFound, Reason
from corrreg.data.table.legends import read_legend
from corrreg.data.table.selection import Selection, selections_in
from corrreg.data.table.table import DataTable, TableColumn, read
from corrreg.errors import DataError
from corrreg.i18n import N_
from corrreg.stats.models.families.separation import Separation
from corrreg.stats.models.fit import Fit
from corrreg.stats.models.inference import coefficients
from corrreg.stats.models.notation import Model
from corrreg.stats.models.terms import KINDS, Factor, Term
from corrreg.stats.variables import is_binary

SEPARATED = Reason(N_("A group or range has only one outcome."), is_sure=False)
FEW_EVENTS = Reason(N_("Under 10 events for each coefficient."), is_sure=False)

ERRORS = {"robust": "hc3", "classic": "classic"}
"""The setup's word for each kind of standard error, and the name that the fits know it by."""

_EVENTS_PER_COEFFICIENT = 10
_FEWEST_FOR_ROBUST_LINE = 15


@dataclass(frozen=True)
class Plan:
    """What to analyse. With no outcome, `predictors` are the numbers to relate.

    With an outcome, `by` is one of the variables. When screening, `predictors` are the columns to
    fit one at a time, and `model` has no terms. `kind_reason` is None if the kind was chosen.
    `separation` is what stopped a logistic fit, where Firth's method took over.
    """

    question: Question
    choices: list[Choice]
    model: Model
    kind_reason: Reason | None
    is_screening: bool = False
    separation: Separation | None = None

    @property
    def table(self) -> DataTable:
        return self.question.table

    @cached_property
    def setup(self) -> Setup:
        """The complete setup, which lists every column of the table."""
        setup = self.question.settled()
        reasons = {**setup.reasons, **({"kind": self.kind_reason} if self.kind_reason else {})}
        return replace(setup, kind=self.model.kind.name, reasons=reasons)

    @property
    def method(self) -> str:
        return self.question.method

    @property
    def is_agreement(self) -> bool:
        return self.question.setup.is_agreement

    @property
    def is_command(self) -> bool:
        return self.question.setup.is_command

    @cached_property
    def outcome(self) -> TableColumn | None:
        return self._only("outcome")

    @cached_property
    def event(self) -> TableColumn | None:
        return self._only("event")

    @cached_property
    def exposure(self) -> TableColumn | None:
        return self._only("exposure")

    @cached_property
    def frequency(self) -> TableColumn | None:
        return self._only("frequency")

    @cached_property
    def subject(self) -> TableColumn | None:
        is_idle = self.outcome and not self.is_agreement and not self.model.subject
        return None if is_idle else self._only("subject")

    @property
    def by(self) -> TableColumn | None:
        return self.question.by.column if self.question.by else None

    @cached_property
    def predictors(self) -> list[TableColumn]:
        return [choice.column for choice in self.choices if choice.role != "adjust"]

    @cached_property
    def adjusted_for(self) -> list[TableColumn]:
        return [choice.column for choice in self.choices if choice.role == "adjust"]

    @cached_property
    def described(self) -> list[TableColumn]:
        return [choice.column for choice in self.question.having("describe")]

    @property
    def variables(self) -> list[TableColumn]:
        return [*self.predictors, *self.adjusted_for]

    @property
    def x(self) -> list[TableColumn]:
        """The columns that the model names."""
        special = (self.event, self.exposure, self.frequency, self.subject)
        return [*self.variables, *filter(None, special)]

    @property
    def columns(self) -> list[TableColumn]:
        """Every column that is used."""
        return list(dict.fromkeys(filter(None, [self.outcome, *self.x, self.by, *self.described])))

    @cached_property
    def fit(self) -> Fit:
        """The model, fitted to the complete rows."""
        assert self.outcome and not self.is_screening
        return model_cases(self.model, self.outcome, self.x, strict=False).fit()

    @property
    def has_choice_of_errors(self) -> bool:
        """Whether it is ordinary least squares. Every other model has errors of its own."""
        is_model = self.outcome is not None and not self.is_agreement
        return is_model and self.model.kind.response == "numeric" and not self.model.subject

    @cached_property
    def errors(self) -> str:
        """The chosen errors, or else HC3 unless it is undefined or this is a short plain line."""
        if not self.has_choice_of_errors:
            return "classic"
        if chosen := self.question.setup.errors:
            return ERRORS[read_option("errors", chosen, ERRORS)]
        if self.is_screening:
            return "hc3"
        with suppress(DataError):
            fit, (x, *others) = self.fit, self.fit.predictors
            is_line = not (others or x.levels or is_binary(x))
            if is_line and fit.n < _FEWEST_FOR_ROBUST_LINE:
                return "classic"
            if not any(math.isnan(row.p) for row in coefficients(fit.with_errors("hc3")).values()):
                return "hc3"
        return "classic"

    def alone(self, column: TableColumn) -> "Plan":
        """The plan for that one predictor. A screened one is adjusted as the user asked."""
        kept = [column, *(self.adjusted_for if self.is_screening else ())]
        return _plan_on(self.question, [c for c in self.choices if c.column in kept])

    def in_cells(self, model: Model) -> Model:
        """The model with headings and levels as the cells have them, for a formula."""
        headings = {column.name: column.heading or column.name for column in self.columns}

        def code(name: str | None, level: str) -> str:
            labels = read_legend(headings.get(name or "", "")).labels
            return next((code for code, label in labels.items() if label == level), level)

        def factor(old: Factor) -> Factor:
            reference = old.reference and code(old.name, old.reference)
            return old._replace(name=headings[old.name], reference=reference)

        outcome = self.outcome.name if self.outcome else None
        special: dict[str, Any] = {k: headings[name] for k, name in model.special_columns.items()}
        return replace(
            model,
            terms=tuple(Term(tuple(map(factor, term.factors))) for term in model.terms),
            event=model.event and code(model.status or outcome, model.event),
            levels=tuple(code(outcome, level) for level in model.levels),
            **special,
        )

    def _only(self, role: Role) -> TableColumn | None:
        return choice.column if (choice := self.question.only(role)) else None


def plan_for_file(path: Path, sheet: str | None, setup: Setup) -> Plan:
    """The plan for the named sheet, or else for the first that has the table."""
    misses: dict[int, NotFound | NoSuchRow] = {}
    for selection in selections_in(path, sheet):
        try:
            return settle(selection, setup)
        except (NotFound, NoSuchRow) as error:
            misses.setdefault(len(selection.areas[0].rows), error)
    # The longest sheet is the likeliest to be the one that was meant.
    raise misses[max(misses)]


def settle(selection: Selection, setup: Setup) -> Plan:
    """Propose what the setup leaves open. An impossible choice raises, and names its cell."""
    return plan_for(question_for(selection, setup))


def question_for(selection: Selection, setup: Setup) -> Question:
    """The question about the table in those cells, with nothing proposed yet."""
    grid, wanted = Grid(selection), next((column.name for column in setup.columns), "")
    try:
        rows = follow(grid, setup, wanted)
        table = read(grid, rows, wanted)
    except NoSuchRow as error:
        with setup.blame(str(error.facts["entry"])):
            raise
    return Question(table, replace(setup, rows=rows))


def plan_for(question: Question) -> Plan:
    setup = question.setup
    with setup.blame("errors"):
        read_option("errors", setup.errors, ERRORS)
    question.read_choices()
    propose_roles(question)
    kind = settle_kind(question)
    require_roles(question, kind)
    read_columns(question, kind)
    variables = question.having("predictor", "screened", "adjust")
    if not question.only("outcome"):
        variables = [choice for choice in variables if choice is not question.by]
    elif question.having("screened"):
        model = build_model(question, kind, [])
        with setup.blame("kind"):
            model.validate()
        return Plan(question, variables, model, question.reasons.get("kind"), is_screening=True)
    return _plan_on(question, variables)


def _plan_on(question: Question, variables: list[Choice]) -> Plan:
    has_outcome = question.only("outcome") is not None
    kind = KINDS[question.kind or "linear"]
    model = build_model(question, kind, variables if has_outcome else [])
    require_data(question, model, variables)
    plan = Plan(question, variables, model, question.reasons.get("kind"))
    is_open = plan.kind_reason is not None and kind.response == "binary" and not model.subject
    return _with_firth_if_needed(plan) if is_open else plan


def _with_firth_if_needed(logistic: Plan) -> Plan:
    """Firth's method takes over where an ordinary logistic fit would be infinite or biased."""
    firth = replace(logistic, model=replace(logistic.model, kind=KINDS["firth"]))
    try:
        fit = logistic.fit
    except Separation as separation:
        return replace(firth, kind_reason=SEPARATED, separation=separation)
    except DataError:
        return logistic
    events = int(np.count_nonzero(fit.y.values))
    is_few = min(events, fit.n - events) < _EVENTS_PER_COEFFICIENT * fit.df_model
    return replace(firth, kind_reason=FEW_EVENTS) if is_few else logistic
