"""Declaring a cell function once, for Python, every spreadsheet program and the docs."""

import inspect
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, TypeAlias, TypeVar, get_args

from corrreg.errors import CellError, DataError
from corrreg.functions.table import Entry, Table
from corrreg.i18n import N_

Cells: TypeAlias = object
"""A range: an `Area`, a list, rows, a numpy array, a pandas object or one value."""

Word: TypeAlias = str | None
"""An option. None or "" takes the default."""

Level = Annotated[float | Word, N_("Confidence level, between 0 and 1. The default is 0.95.")]
Language = Annotated[Word, N_("en (default), bg or pl.")]

Answer: TypeAlias = float | str | CellError | list[list[Entry]]
Declared = TypeVar("Declared", bound=Callable[..., float | str | Table])


@dataclass(frozen=True)
class Argument:
    name: str
    help: str
    is_range: bool
    is_number: bool
    optional: bool


@dataclass(frozen=True)
class Example:
    """A call and its answer. A range is a list of rows; text that ends in … is an opening."""

    args: tuple[Any, ...]
    gives: Answer

    def matches(self, answer: object) -> bool:
        """Whether an answer is the documented one, to the six digits that the docs show."""
        return _agrees(self.gives, answer)


@dataclass(frozen=True)
class CellFunction:
    name: str
    summary: str
    arguments: tuple[Argument, ...]
    example: Example
    spills: bool
    call: Callable[..., float | str | Table]

    def evaluate(self, args: Sequence[object]) -> Answer:
        """What the cell shows. An omitted optional argument is None."""
        try:
            result = self.call(*args)
        except DataError as error:
            return CellError(error.code)
        return result.rows if isinstance(result, Table) else result


FUNCTIONS: dict[str, CellFunction] = {}


def cell_function(*, summary: str, example: Example) -> Callable[[Declared], Declared]:
    """Record a function under its name in capitals. Each argument is `Annotated[type, help]`."""

    def record(function: Declared) -> Declared:
        signature = inspect.signature(function)
        arguments = tuple(map(_argument, signature.parameters.values()))
        returns = signature.return_annotation
        spills = Table in (returns, *get_args(returns))
        name = function.__name__.upper()
        FUNCTIONS[name] = CellFunction(name, summary, arguments, example, spills, function)
        function.__doc__ = "\n".join([summary, "", *(f"{a.name}: {a.help}" for a in arguments)])
        return function

    return record


def _argument(parameter: inspect.Parameter) -> Argument:
    kind, help_text = get_args(parameter.annotation)
    optional = parameter.default is not parameter.empty
    return Argument(parameter.name, help_text, kind is Cells, float in get_args(kind), optional)


def _agrees(expected: object, found: object) -> bool:
    if isinstance(expected, list):
        return (
            isinstance(found, list | tuple)
            and len(found) == len(expected)
            and all(map(_agrees, expected, found))
        )
    if isinstance(expected, int | float):
        return isinstance(found, int | float) and math.isclose(
            found, expected, rel_tol=1e-5, abs_tol=1e-12
        )
    if isinstance(expected, str) and expected.endswith("…"):
        return isinstance(found, str) and found.startswith(expected[:-1])
    # A sheet has no empty result: hosts send "" for it.
    return found == expected or (expected is None and found == "")
