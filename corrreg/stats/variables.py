"""A named variable, checks on its values, and the threshold for rounding noise."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from corrreg.errors import OutOfRange, Undefined

Vector: TypeAlias = NDArray[np.float64]
Matrix: TypeAlias = NDArray[np.float64]
Integers: TypeAlias = NDArray[np.signedinteger]
Mask: TypeAlias = NDArray[np.bool_]
Numbers: TypeAlias = Any
"""A float or an array, for formulas that serve one pair and a whole matrix alike."""

NOISE = 1e-12
"""Differences this small, relative to the numbers' size, come from rounding."""

ROWS_IN_CACHE = 8192
"""Work in blocks of this many rows stays in the processor's cache, and on one BLAS thread."""


@dataclass(frozen=True)
class Variable:
    """Named values. In a category they are indexes into `levels`."""

    name: str
    values: Vector
    levels: tuple[str, ...] = ()

    @cached_property
    def extremes(self) -> tuple[float, float]:
        """The least and greatest value. NaN if there is a gap, or no value."""
        return extremes(self.values) if self.values.size else (math.nan, math.nan)

    @cached_property
    def mean(self) -> float:
        """Each value is divided by n before the sum, which then cannot overflow."""
        return float((self.values / self.values.size).sum())

    @property
    def is_finite(self) -> bool:
        low, high = self.extremes
        return -math.inf < low <= high < math.inf

    @cached_property
    def has_groups(self) -> bool:
        """Whether it is a category, or a number with only two values."""
        return bool(self.levels) or is_binary(self)

    def text(self, case: int) -> str:
        """That case's value, as text for a message."""
        value = self.values[case]
        return self.levels[int(value)] if self.levels else f"{value:z.15g}"

    def select(self, rows: Mask | Integers) -> "Variable":
        return Variable(self.name, self.values[rows], self.levels)


def blocks(n: int, size: int = ROWS_IN_CACHE) -> list[slice]:
    return [slice(start, start + size) for start in range(0, n, size)]


def extremes(values: Vector) -> tuple[float, float]:
    # On a short array, argmin is several times faster than min.
    return values.item(values.argmin()), values.item(values.argmax())


def is_constant(low: float, high: float) -> bool:
    """Whether a range is only noise, as that of 36.8 − 36.5 and 37.4 − 37.1 is."""
    return high - low <= NOISE * max(-low, high)


def is_binary(variable: Variable) -> bool:
    """Whether it has exactly two values, as a column of 0 and 1 has."""
    (low, high), values = variable.extremes, variable.values
    return low < high and bool(((values == low) | (values == high)).all())


def varying_extremes(variable: Variable) -> tuple[float, float]:
    """The least and greatest value. A constant variable raises `Undefined`."""
    require_rows(variable.values.size, 2)
    low, high = variable.extremes
    if is_constant(low, high):
        raise constant(variable)
    return low, high


def constant(variable: Variable) -> Undefined:
    return Undefined("{name} has the same value in every complete row.", name=variable.name)


def require_rows(found: int, needed: int) -> None:
    if found < needed:
        raise Undefined(
            "Too few complete rows: found {found}, need at least {needed}.",
            found=found,
            needed=needed,
        )


def magnitude(low: float, high: float) -> int:
    """The exponent e for which values / 2^e lie within (−1, 1). That division is exact."""
    return math.frexp(max(-low, high))[1]


def categorical(variable: Variable) -> Variable:
    """A complete variable as a category. Numbers become its levels, in their order."""
    if variable.levels:
        return variable
    values, codes = np.unique(variable.values, return_inverse=True)
    return Variable(variable.name, codes.astype(np.float64), tuple(f"{v:z.15g}" for v in values))


def split_by(group: Variable) -> list[tuple[str, Integers]]:
    """Each value of a complete variable in order, as text, with the cases that have it."""
    order = group.values.argsort(kind="stable")
    ordered = group.values[order]
    parts = np.split(order, (ordered[1:] != ordered[:-1]).nonzero()[0] + 1)
    return [(group.text(cases[0]), cases) for cases in parts if cases.size]


def require_positive(variable: Variable) -> None:
    if (low := variable.extremes[0]) <= 0:
        raise OutOfRange(
            "This model takes the logarithm of {name}, which holds {value}. "
            "Every value must be above 0.",
            name=variable.name,
            value=format(low, "g"),
        )


def logarithm(variable: Variable) -> Variable:
    require_positive(variable)
    low, high = variable.extremes
    # The logarithms of a constant near 1 would be pure rounding noise, and would seem to vary.
    values = np.full_like(variable.values, low) if is_constant(low, high) else variable.values
    return Variable(variable.name, np.log(values))
