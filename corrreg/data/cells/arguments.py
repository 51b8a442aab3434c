"""A formula's arguments, read strictly: its ranges in their roles, and its options."""

import math
from collections.abc import Collection, Sequence

import numpy as np

from corrreg.data.cells.area import Area
from corrreg.data.cells.columns import Column, read_column
from corrreg.data.cells.detection_limits import with_limits_ranked
from corrreg.data.cells.names import matching_names
from corrreg.data.cells.numerals import is_quantity
from corrreg.data.cells.ranges import as_area
from corrreg.data.cells.raw_columns import read_area
from corrreg.data.cells.sample import (
    Cases,
    complete_cases,
    read_sample,
    require_complete_rows,
    require_readable,
)
from corrreg.data.cells.texts import spells_error
from corrreg.data.frame import ModelCases, model_cases
from corrreg.errors import CellError, ErrorInCell, OutOfRange, Unreadable
from corrreg.i18n import shortened
from corrreg.stats.models.notation import Model, parse_model
from corrreg.stats.models.terms import check_term_count
from corrreg.stats.variables import Matrix

MAX_MATRIX_COLUMNS = 1000


def read_pair(x: object, y: object, method: str = "pearson", **controls: object) -> Cases:
    """Two numeric variables to correlate, then any controls, which may be categories."""
    ranges = {"x": _single("x", x), "y": _single("y", y)}
    for role, cells in controls.items():
        ranges[role] = _predictors(cells, beside=ranges["x"])
    columns = _for_method(read_sample(ranges), method)
    require_readable(columns, numeric=2)
    cases = complete_cases(columns)
    if cases.variables[0].values.size < 2:
        require_complete_rows(columns, 2)
    return cases


def read_columns(**ranges: object) -> list[Column]:
    """One column from each range, with its gaps and its unreadable cells."""
    return read_sample({role: _single(role, cells) for role, cells in ranges.items()})


def read_model(given: object) -> Model:
    return parse_model(_option_text("model", given))


def read_regression(y: object, x: object, model: Model) -> ModelCases:
    """The cases that the model takes from the ranges."""
    outcome, *predictors = read_outcome_and_predictors(y, x, model)
    return model_cases(model, outcome, predictors)


def read_outcome_and_predictors(y: object, x: object, model: Model) -> list[Column]:
    """y and then every column of x. There may be many if the model names only some."""
    outcome = _single("y", y)
    may_use_few = model.terms or model.special_columns or model.kind.response != "numeric"
    ranges = {"y": outcome, "x": x if may_use_few else _predictors(x, beside=outcome)}
    named = [*model.names, *model.special_columns.values()] if model.terms else []
    return read_sample(ranges, only=named)


def read_matrix(data: object, method: str = "pearson") -> list[Column]:
    """Numeric columns, gaps and all. Under headings, a column of words is labels, left out."""
    area = as_area(data)
    # Which columns are labels shows only on reading, so the quick refusal leaves room for them.
    check_matrix_width(0 if area.is_one_row else area.width // 2)
    found = read_sample({"column ": area})
    columns = [column for column in found if not _is_labels(column)]
    check_matrix_width(len(columns))
    columns = _for_method(columns or found, method)
    require_readable(columns, numeric=len(columns))
    return columns


def read_readings(new_y: object) -> Matrix:
    """A row for each sample and a column for each replicate, with NaN for gaps and headings."""
    area = as_area(new_y)
    columns = read_sample({"new_y": area})
    require_readable(columns, numeric=len(columns))
    readings = np.column_stack([column.values for column in columns])
    if not readings.size:
        return np.full((1, 1), np.nan)
    if area.is_one_row:
        return readings.T
    return np.vstack([np.full((columns[0].leading_rows, len(columns)), np.nan), readings])


def check_matrix_width(columns: int) -> None:
    if columns > MAX_MATRIX_COLUMNS:
        raise OutOfRange("The data pass the limit of 1,000 columns in a matrix.")


def read_option(name: str, given: object, choices: Collection[str]) -> str:
    """One of the option's words. When it is omitted or empty, the first."""
    word = _option_text(name, given).lower() or next(iter(choices))
    if word not in choices:
        raise _not_a_choice(name, word, ", ".join(choices))
    return word


def read_predictor(name: str, given: object, predictors: Sequence[str]) -> int:
    """The position of the one predictor that the option names."""
    text = _option_text(name, given)
    if len(places := matching_names(text, predictors)) != 1:
        raise _not_a_choice(name, text, shortened(predictors, 8, 30))
    return places[0]


def read_level(given: object, name: str = "level", usual: float = 0.95) -> float:
    """A confidence level or another probability: 0.95, or "95%". When omitted, the usual one."""
    if (isinstance(given, float) and given == usual) or not (text := _option_text(name, given)):
        return usual
    level = read_number(name, given, usual)
    if not 0 < level < 1:
        raise OutOfRange(
            "{option} must lie between 0 and 1, as {example} does, not {given}.",
            option=name,
            example=usual,
            given=text,
        )
    return level


def read_number(name: str, given: object, example: float) -> float:
    """One number, perhaps typed as text."""
    if isinstance(given, float):
        return given
    text = _option_text(name, given)
    area = Area([[given]])
    column = read_column(read_area(area)[0], area)
    if column.levels or math.isnan(column.values[0]):
        raise Unreadable(
            "{option} must be a number such as {example}, not '{given}'.",
            option=name,
            example=example,
            given=text[:40],
        )
    return float(column.values[0])


def _option_text(name: str, given: object) -> str:
    if isinstance(given, CellError):
        raise ErrorInCell("{option} holds the error {error}.", option=name, error=given)
    return "" if given is None else str(given).strip()


def _not_a_choice(option: str, given: str, choices: str) -> Unreadable:
    facts = {"option": option, "given": given[:40], "choices": choices}
    return Unreadable("{option} must be one of {choices}, not '{given}'.", **facts)


def _for_method(columns: list[Column], method: str) -> list[Column]:
    return columns if method == "pearson" else list(map(with_limits_ranked, columns))


def _single(role: str, cells: object) -> Area:
    area = as_area(cells)
    if area.length > 1 and area.width > 1:
        raise Unreadable("{name} must be one column or one row.", name=role)
    return area


def _predictors(cells: object, *, beside: Area) -> Area:
    area = as_area(cells)
    if min(area.length, area.width) > 1:
        check_term_count(area.length if beside.is_one_row else area.width)
    return area


def _is_labels(column: Column) -> bool:
    """Whether headings stand over words, of which a few may look like quantities, as 3M does."""
    words = int(column.filled.sum()) if column.levels and column.heading is not None else 0
    return words > len(column.faults) and all(
        isinstance(cell, str) and (is_quantity(cell) or spells_error(cell))
        for _, cell in column.faults
    )
