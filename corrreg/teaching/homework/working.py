"""Evaluate the lessons' formulas on one sample, with any of its figures replaced by a student's.

Marking evaluates a few hundred formulas for each student, and the spreadsheet engine is too slow
for that. So each formula is translated to Python once. Only corrreg's own formulas come here:
what a student typed is never evaluated.
"""

import math
import operator
import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any

import numpy as np

from corrreg.teaching.homework.topics import STEPS
from corrreg.teaching.lessons.methods import METHODS
from corrreg.teaching.lessons.steps import link

_COMPARISONS = {"<": operator.lt, ">": operator.gt, "<>": operator.ne}
_FORMULAS = {
    topic: {one.key: one.formula for one in (*METHODS[topic].stated, *steps.values())}
    | {column.key: column.formula for column in METHODS[topic].columns}
    for topic, steps in STEPS.items()
}


def average_ranks(values: Sequence[float]) -> Any:
    """Return each value's rank, from 1 for the smallest. Ties share the average of their ranks."""
    ordered = np.sort(values)
    return (ordered.searchsorted(values, "left") + ordered.searchsorted(values, "right") + 1) / 2


def _count_rows(*conditions: Any) -> Any:
    """COUNTIFS for every row at once. Each condition is a column, a comparison and a column."""
    triples = zip(conditions[::3], conditions[1::3], conditions[2::3], strict=True)
    holds = [_COMPARISONS[sign](column, own[:, None]) for column, sign, own in triples]
    return np.all(holds, axis=0).sum(axis=1)


_FUNCTIONS = {
    "ABS": abs,
    "CORREL": lambda x, y: float(np.corrcoef(x, y)[0, 1]),
    "COUNT": lambda column: float(len(column)),
    "COUNTIFS": _count_rows,
    "INTERCEPT": lambda y, x: np.mean(y) - np.mean(x) * np.cov(x, y)[0, 1] / np.var(x, ddof=1),
    "RANK": lambda column, _all, _ascending: average_ranks(column),
    "ROUND": round,
    "SIGN": lambda figure: (figure > 0) - (figure < 0),
    "SLOPE": lambda y, x: np.cov(x, y)[0, 1] / np.var(x, ddof=1),
    "SQRT": math.sqrt,
    "SUM": lambda column: float(sum(column.tolist())),
}


class Working(dict[str, Any]):
    """A sample's figures and columns by key. One that is not `known` is computed on first use.

    `decimals` rounds the columns, as a table filled in by hand does: those that are not summed to
    the first number of decimals, and the others to the second.
    """

    def __init__(self, topic: str, known: Mapping[str, Any], decimals: Sequence[int] = ()) -> None:
        super().__init__(known)
        self.topic, self._decimals = topic, decimals

    @classmethod
    def of(
        cls, topic: str, x: Sequence[float], y: Sequence[float], new_x: float | None = None
    ) -> "Working":
        return cls(topic, {"x": np.array(x, float), "y": np.array(y, float), "new_x": new_x or 0})

    def __missing__(self, key: str) -> Any:
        value = self.evaluate(_FORMULAS[self.topic][key])
        if not isinstance(value, np.ndarray):
            value = float(value)
        elif self._decimals:
            value = value.round(self._decimals[f"sum_{key}" in STEPS[self.topic]])
        self[key] = value
        return value

    def evaluate(self, formula: str) -> Any:
        """Return the formula's value, or NaN where a spreadsheet would show an error."""
        try:
            return _compiled(formula)(self)
        except (ArithmeticError, ValueError):
            return math.nan


@cache
def _compiled(formula: str) -> Callable[[Working], Any]:
    source = link(formula, lambda key, _part: f"working[{key!r}]")
    source = source.replace("^", "**").replace("&", ",").replace("_xlfn.RANK.AVG", "RANK")
    function: Callable[[Working], Any] = eval(f"lambda working: {source}", _FUNCTIONS)
    return function


@cache
def inputs(topic: str, formula: str) -> tuple[str, ...]:
    """Return the keys of the figures that a formula uses, directly or through table columns."""
    columns = {column.key for column in METHODS[topic].columns}
    found: list[str] = []
    for key in re.findall(r"\{(\w+)", formula):
        if key in columns:
            found += inputs(topic, _FORMULAS[topic][key])
        elif key in _FORMULAS[topic]:
            found.append(key)
    return tuple(dict.fromkeys(found))
