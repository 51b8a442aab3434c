"""A setup applied to a table: each column with its role and as it is read, and the model to fit."""

import math
from dataclasses import dataclass, field
from functools import cached_property

from corrreg.analysis.setup import ColumnSetup, Role, Setup
from corrreg.data.cells.levels import known_order
from corrreg.data.frame import model_cases
from corrreg.data.table.table import DataTable, TableColumn
from corrreg.stats.models.families.separation import Separation
from corrreg.stats.models.fit import Fit
from corrreg.stats.models.inference import coefficients
from corrreg.stats.models.notation import Model
from corrreg.stats.models.terms import KINDS, Kind, Term
from corrreg.stats.variables import is_binary

_FEWEST_FOR_ROBUST_LINE = 15


@dataclass(eq=False, kw_only=True)
class Choice(ColumnSetup):
    """The entries of one of the table's columns. `column` is `source`, read as they say."""

    source: TableColumn
    column: TableColumn
    is_filled: bool = False


@dataclass(eq=False)
class Plan:
    """What to analyse. `settle` fills it in, so after a failure it shows how far that came.

    `setup` is the plan's own copy, and takes the proposals. `choices` has every column by its
    index, the named ones in the order of their naming. `terms` are those that the user typed.
    `separation` is what stopped a logistic fit, where Firth's method took over.
    """

    table: DataTable
    setup: Setup
    choices: dict[int, Choice] = field(default_factory=dict)
    terms: tuple[Term, ...] = ()
    subgroups: Choice | None = None
    method: str = "pearson"
    model: Model = field(default_factory=Model)
    separation: Separation | None = None

    def having(self, *roles: Role | None) -> list[Choice]:
        """The choices that have those roles, role by role."""
        return [c for role in roles for c in self.choices.values() if c.role == role]

    def only(self, role: Role) -> Choice | None:
        return next(iter(self.having(role)), None)

    def columns_of(self, *roles: Role | None) -> list[TableColumn]:
        return [choice.column for choice in self.having(*roles)]

    def column_of(self, role: Role) -> TableColumn | None:
        return next(iter(self.columns_of(role)), None)

    @property
    def outcome(self) -> TableColumn | None:
        return self.column_of("outcome")

    @property
    def subject(self) -> TableColumn | None:
        """None also where a model has no need to allow for the subject."""
        return None if self.has_model and not self.setup.repeats else self.column_of("subject")

    @property
    def by(self) -> TableColumn | None:
        return self.subgroups.column if self.subgroups else None

    @property
    def predictors(self) -> list[TableColumn]:
        """What the question is about. With no outcome, these are the columns to relate."""
        columns = self.columns_of("predictor", "screened")
        return columns if self.outcome else [c for c in columns if c is not self.by]

    @property
    def named(self) -> list[Choice]:
        """The columns that have the role of predictor, other than that of the subgroups."""
        return [choice for choice in self.having("predictor") if choice is not self.subgroups]

    @property
    def adjusted_for(self) -> list[TableColumn]:
        return self.columns_of("adjust")

    @property
    def variables(self) -> list[TableColumn]:
        return [*self.predictors, *self.adjusted_for]

    @property
    def x(self) -> list[TableColumn]:
        """The columns that the model names."""
        special = self.columns_of("event", "exposure", "frequency")
        return [*self.variables, *special, *filter(None, [self.subject])]

    @property
    def columns(self) -> list[TableColumn]:
        """Every column that is used."""
        used = [self.outcome, *self.x, self.by, *self.columns_of("describe")]
        return list(dict.fromkeys(filter(None, used)))

    @property
    def is_correlation(self) -> bool:
        return not (self.outcome or self.setup.is_agreement)

    @property
    def has_model(self) -> bool:
        """Whether it is a regression, and so neither correlation nor agreement."""
        return self.outcome is not None and not self.setup.is_agreement

    @property
    def is_screening(self) -> bool:
        """Whether each predictor is fitted on its own."""
        return self.has_model and bool(self.having("screened"))

    @property
    def has_rates(self) -> bool:
        """Whether each row is a rate. Those rest on their events, so that two rows are enough."""
        return bool(self.having("exposure"))

    @property
    def kind(self) -> Kind:
        return KINDS[self.setup.kind or "linear"]

    def rank_order(self, choice: Choice) -> tuple[str, ...] | None:
        """The order of a column's words, if it is known and a rank correlation is to use it."""
        is_ranked = self.method != "pearson" and choice.column.levels and self.is_correlation
        is_ranked = is_ranked and choice is not self.subgroups
        return known_order(choice.column.levels) if is_ranked else None

    @property
    def has_choice_of_errors(self) -> bool:
        """Whether it is ordinary least squares. Every other model has errors of its own."""
        return self.has_model and self.kind.is_least_squares and not self.subject

    @cached_property
    def fit(self) -> Fit:
        """The model, fitted to the complete rows.

        Unless they were chosen, its errors are HC3, but not for a short plain line or if undefined.
        """
        assert self.outcome and not self.is_screening
        fit = model_cases(self.model, self.outcome, self.x, strict=False).fit()
        if not self.has_choice_of_errors or self.setup.errors == "classic":
            return fit
        robust, (x, *others) = fit.with_errors("hc3"), fit.predictors
        is_short_line = fit.n < _FEWEST_FOR_ROBUST_LINE and not (others or x.levels or is_binary(x))
        if self.setup.errors == "robust":
            return robust
        is_undefined = any(math.isnan(row.p) for row in coefficients(robust).values())
        return fit if is_short_line or is_undefined else robust
