"""Least squares on powers and products. Taken about the median, they are far less collinear."""

import decimal
import math
from collections.abc import Mapping, Sequence
from decimal import Decimal
from functools import partial, reduce
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from corrreg.errors import OutOfRange
from corrreg.stats.kernels.extended import Doubled, difference, product
from corrreg.stats.kernels.normal_equations import DIGITS, is_redundant, solve_exactly
from corrreg.stats.kernels.solution import Solution
from corrreg.stats.variables import Matrix, Vector, extremes

Monomial: TypeAlias = Mapping[int, int]
"""The rows that a regressor is a product of, each with its power."""
_Shifts: TypeAlias = Mapping[int, tuple[float, float]]
"""For each row that is centred, its centre and its unit."""


def solve_polynomial(
    regressors: Matrix,
    y: Vector,
    products: Mapping[int, Monomial],
    degrees: Mapping[int, int],
    has_constant: bool,
) -> Solution:
    """As `solve`, where some rows are `products` of others, and are formed again to 32 digits.

    `degrees` has the rows to centre, each with the highest power that its distinct values allow.
    Every lower power of a product must be among the regressors too.
    """
    monomials = [products.get(i, {i: 1}) for i in range(len(regressors))]
    shifts = {}
    if has_constant:
        monomials[0] = {}
        shifts = {row: _shift(regressors[row]) for row in degrees}
    possible = [all(k <= degrees.get(row, 1) for row, k in m.items()) for m in monomials]
    is_one_curve = has_constant and {row for m in monomials for row in m} == {1}

    def solve(shifts: _Shifts) -> Solution:
        with decimal.localcontext(DIGITS):
            exact = {row: tuple(map(Decimal, shift)) for row, shift in shifts.items()}
            to_real = _change(monomials, {row: (-c / u, 1 / u) for row, (c, u) in exact.items()})
            from_real = _change(monomials, exact)
        working = partial(_centred, monomials, possible, shifts)
        is_lost = _is_unresolved if is_one_curve else is_redundant
        return solve_exactly(regressors, y, working, to_real, from_real, has_constant, is_lost)

    solution = solve(shifts)
    if len(solution.kept) == sum(possible):
        return solution
    if is_one_curve:
        raise OutOfRange(
            "x is spread too unevenly for a polynomial of degree {degree}. "
            "Use a lower degree, or the logarithm of x.",
            degree=sum(possible) - 1,
        )
    # A centred power holds the lower ones, so it cannot stand where one of those is left out.
    lost = [monomials[i] for i, can in enumerate(possible) if can and i not in solution.kept]
    return solve({}) if any(row in shifts for m in lost for row in m) else solution


def _shift(x: Vector) -> tuple[float, float]:
    centre = float(np.median(x))
    low, high = extremes(x)
    return centre, 2.0 ** math.frexp(max(centre - low, high - centre))[1]


def _centred(
    monomials: Sequence[Monomial], possible: Sequence[bool], shifts: _Shifts, block: Matrix
) -> Doubled:
    """The centred regressors of these cases. One that is not possible is all zeros."""
    powers: dict[tuple[int, int], Doubled] = {}
    high, low = np.zeros((2, *block.shape))
    for i, monomial in enumerate(monomials):
        if not monomial:
            high[i] = 1
        elif possible[i]:
            for row, k in monomial.items():
                if (row, k) in powers:
                    continue
                if k == 1:
                    powers[row, 1] = difference(block[row], *shifts.get(row, (0.0, 1.0)))
                else:
                    powers[row, k] = product(powers[row, k - 1], powers[row, 1])
            high[i], low[i] = reduce(product, (powers[part] for part in monomial.items()))
    return Doubled(high, low)


def _change(monomials: Sequence[Monomial], lines: Mapping[int, Sequence[Decimal]]) -> NDArray[Any]:
    """Column j expands monomial j, with shift + scale·t for each row t that has such a line."""
    change = np.zeros((len(monomials),) * 2, dtype=object)
    for j, monomial in enumerate(monomials):
        for i, lower in enumerate(monomials):
            if lower.keys() <= monomial.keys():
                change[i, j] = math.prod(
                    _binomial(power, lower.get(row, 0), *lines.get(row, (0, 1)))
                    for row, power in monomial.items()
                )
    return change


def _binomial(power: int, k: int, shift: Any, scale: Any) -> Any:
    """The coefficient of t^k in (shift + scale·t)^power. Decimal would refuse 0 ** 0."""
    return math.comb(power, k) * math.prod([scale] * k + [shift] * (power - k))


def _is_unresolved(remainder: float, parts: Vector) -> bool:
    """Whether a power's residual on the lower ones is too small for 32 digits to resolve."""
    return bool(remainder <= 1e-22 * parts[-1])
