"""The design: a column for each of a model's coefficients, and its values for any cases."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from corrreg.errors import OutOfRange, Unreadable
from corrreg.i18n import clipped, shortened
from corrreg.stats.models.notation import Model
from corrreg.stats.models.terms import Factor, Term, check_term_count, needs_numbers
from corrreg.stats.variables import (
    Matrix,
    Variable,
    categorical,
    logarithm,
    magnitude,
    require_positive,
)

MAX_LEVELS = 50
_LEAST_EXPONENT = -1000  # Its reciprocal power of two is still a float.


class Coding(NamedTuple):
    """How the predictor at a position is coded: as a power, a logarithm or a level's indicator."""

    predictor: int
    power: int = 1
    is_logged: bool = False
    level: int | None = None
    reference: int | None = None


class DesignColumn(NamedTuple):
    """What one coefficient multiplies: the product of a coding for each factor of its term."""

    name: str
    term: Term
    codings: tuple[Coding, ...] = ()

    @property
    def is_product(self) -> bool:
        """Whether it is an interaction or a higher power, and so is made of other columns."""
        return len(self.codings) > 1 or (bool(self.codings) and self.codings[0].power > 1)

    @property
    def has_level(self) -> bool:
        return any(coding.level is not None for coding in self.codings)


CONSTANT = DesignColumn("constant", Term())


class Design:
    """The columns of a model whose names and levels are spelt as the predictors have them.

    The constant comes first, and `positions` has the columns of each of `terms`. `encode` divides
    each column by 2 to the power of its entry in `exponents`, to bring it within ±1. `products`
    has, for each column that is made of others, their positions and powers.
    """

    def __init__(self, predictors: Sequence[Variable], model: Model) -> None:
        self.kind, lacks_constant = model.kind, not model.kind.has_constant
        self.predictors, self.terms, indexes = _terms_and_indexes(predictors, model)
        self.columns, self.positions = [] if lacks_constant else [CONSTANT], []
        for term, (first, *others) in zip(self.terms, indexes, strict=True):
            # With no constant, the first category's levels take its place, as in R.
            every_level = lacks_constant and not others and bool(self.predictors[first].levels)
            lacks_constant &= not every_level
            found = _columns(term, term.factors[0], self.predictors[first], first, every_level)
            for second in others:
                found = [
                    DesignColumn(f"{a.name} × {b.name}", term, a.codings + b.codings)
                    for b in _columns(term, term.factors[1], self.predictors[second], second, False)
                    for a in found
                ]
            self.positions.append(range(len(self.columns), len(self.columns) + len(found)))
            self.columns += found
            check_term_count(len(self.columns) - self.kind.has_constant)
        self.products, self.exponents = _scaling(self.predictors, self.columns)

    @property
    def curved(self) -> set[int]:
        """The columns of numbers that are multiplied by themselves or by other numbers."""
        products = self.products.items()
        return {j for i, made in products if not self.columns[i].has_level for j in made}

    @property
    def references(self) -> dict[int, int]:
        """The reference level of each category that has one, by the predictor's position."""
        codings = (coding for column in self.columns for coding in column.codings)
        return {c.predictor: c.reference for c in codings if c.reference is not None}

    def encode(self, new_x: Sequence[Variable] | None = None) -> Matrix:
        """The scaled values of each column as a row, for new cases or else for the design's own."""
        predictors = new_x or self.predictors
        matrix = np.empty((len(self.columns), predictors[0].values.size))
        for i, (_, _, codings) in enumerate(self.columns):
            if not codings:
                matrix[i] = 1
            elif i in self.products:
                matrix[i] = math.prod(matrix[j] ** power for j, power in self.products[i].items())
            elif (coding := codings[0]).level is not None:
                matrix[i] = predictors[coding.predictor].values == coding.level
            else:
                values = (x := predictors[coding.predictor]).values
                if coding.is_logged:
                    values = np.log(values) if new_x else logarithm(x).values
                np.multiply(values, 2.0 ** -self.exponents[i], matrix[i])
        return matrix


def _scaling(
    predictors: Sequence[Variable], columns: Sequence[DesignColumn]
) -> tuple[dict[int, dict[int, int]], list[int]]:
    """A design's `products` and `exponents`."""
    products, exponents = {}, [0] * len(columns)
    plain: dict[tuple[int, bool, int | None], int] = {}
    for i, column in enumerate(columns):
        codings = column.codings
        if column.is_product:
            products[i] = {plain[c.predictor, c.is_logged, c.level]: c.power for c in codings}
            exponents[i] = sum(exponents[j] * power for j, power in products[i].items())
        elif codings:
            predictor, _, is_logged, level, _ = codings[0]
            plain[predictor, is_logged, level] = i
            if level is None:
                ends = predictors[predictor].extremes
                size = magnitude(*map(math.log, ends)) if is_logged else magnitude(*ends)
                exponents[i] = max(size, _LEAST_EXPONENT)
    return products, exponents


def present_levels(x: Variable) -> list[int]:
    """The levels of a category that occur, if they are few enough for a model."""
    levels: list[int] = np.bincount(x.values.astype(np.intp)).nonzero()[0].tolist()
    if len(levels) > MAX_LEVELS:
        raise too_many_levels(x, len(levels))
    return levels


def too_many_levels(x: Variable, count: int) -> OutOfRange:
    return OutOfRange(
        "{name} has {count} different values, past the limit of 50 levels in a category.",
        name=x.name,
        count=count,
    )


def unknown_level(name: str, text: str, levels: Sequence[str]) -> Unreadable:
    return Unreadable(
        "'{text}' is not a level of {name} in the complete rows. Its levels are: {levels}.",
        text=clipped(text, 40),
        name=name,
        levels=shortened(levels, 8, 30),
    )


def _terms_and_indexes(
    predictors: Sequence[Variable], model: Model
) -> tuple[Sequence[Variable], list[Term], list[list[int]]]:
    """The predictors that the model uses, its terms, and each factor's position among them."""
    kind, terms = model.kind, model.terms
    if terms:
        names, by_name = model.names, {x.name: x for x in predictors}
        categories = {f.name for term in terms for f in term.factors if f.is_category}
        predictors = [categorical(by_name[n]) if n in categories else by_name[n] for n in names]
    if kind.is_short_form:
        is_plain = terms in ((), (Term((Factor(predictors[0].name),)),))
        if len(predictors) > 1 or predictors[0].levels or not is_plain:
            raise Unreadable("The {model} model takes one column of numbers as x.", model=kind.name)
    elif terms:
        return predictors, list(terms), [[names.index(f.name) for f in t.factors] for t in terms]
    # Predictors are matched by position, since two columns may have one heading.
    each = [Term((Factor(x.name, kind.degree, kind.logs_x),)) for x in predictors]
    return predictors, each, [[i] for i in range(len(each))]


def _columns(
    term: Term, factor: Factor, x: Variable, predictor: int, every_level: bool
) -> list[DesignColumn]:
    """The design columns for one factor of a term: its powers, its logarithm or its levels."""
    if not x.levels:
        if factor.is_logged:
            require_positive(x)
            return [DesignColumn(factor.label, term, (Coding(predictor, is_logged=True),))]
        powers = [DesignColumn(x.name, term, (Coding(predictor),))]
        for k in range(2, factor.degree + 1):
            powers.append(DesignColumn(f"{x.name}^{k}", term, (Coding(predictor, k),)))
        return powers
    if factor.is_logged or factor.degree > 1:
        raise needs_numbers(factor)
    levels = present_levels(x)
    if factor.reference is not None:
        levels.sort(key=lambda level: x.levels[level] != factor.reference)
        if x.levels[levels[0]] != factor.reference:
            raise unknown_level(x.name, factor.reference, [x.levels[i] for i in levels])
    reference = None if every_level or len(levels) == 1 else levels.pop(0)
    versus = "" if reference is None else f" vs {x.levels[reference]}"
    return [
        DesignColumn(
            f"{x.name}: {x.levels[i]}{versus}", term, (Coding(predictor, 1, False, i, reference),)
        )
        for i in levels
    ]
